//! What a back end hands to the judge.

/// What came of carrying out a [`super::Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Observed {
    ReadBack(ReadBack),
    /// The bytes that a sweep left zero.
    Swept {
        unwritten: u64,
        first_unwritten: Option<u64>,
    },
    /// The driver refused the launch's shape, in these words.
    Refused(String),
    /// The back end cannot run this check, for this reason.
    Skipped(String),
    /// The back end tried and reported this error.
    Broken(String),
}

impl Observed {
    /// For a plan that only CUDA can carry out.
    pub fn needs_cuda() -> Self {
        Self::Skipped("only CUDA can show this".to_owned())
    }
}

/// The output buffers after a launch, end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadBack {
    pub words: Vec<u32>,
    /// Whether an invocation played several threads.
    pub folded: bool,
}

pub(crate) fn expect_length(words: &[u32], expected: u64) -> Result<(), String> {
    if words.len() as u64 == expected {
        Ok(())
    } else {
        Err(format!("read back {} words, expected {expected}", words.len()))
    }
}
