//! A file or an answer, as it is saved.

use whichthread_protocol::{ExerciseFile, LaunchForm, Sheet};

use crate::host::store::{self, Stored};

#[derive(Clone, Default)]
pub(crate) struct Work {
    pub(crate) name: String,
    pub(crate) code: String,
    pub(crate) exercise: Option<ExerciseFile>,
    pub(crate) passed: bool,
    /// How many hints have been opened.
    pub(crate) hints: usize,
    pub(crate) form: Option<LaunchForm>,
}

const ANSWER: &str = "answer-";

/// Where the reader's own answer to an exercise is kept. Any other code for it is a file.
pub(crate) fn answer_key(sheet: &Sheet) -> String {
    [ANSWER, &sheet.key].concat()
}

/// The reader's answer and its key, or else the starter. A hand-out is saved at once, to be listed.
pub(crate) fn answer(sheet: &Sheet) -> (String, Work) {
    let key = answer_key(sheet);
    let work = Work::load(&key).unwrap_or_else(|| {
        let starter = Work::starter(sheet);
        if matches!(sheet.file, ExerciseFile::Text(_)) {
            starter.save(&key, &starter.code);
        }
        starter
    });
    (key, work)
}

pub(crate) fn is_answer_key(key: &str) -> bool {
    key.starts_with(ANSWER)
}

impl Work {
    pub(crate) fn file(name: &str, code: String) -> Self {
        Self { name: name.to_owned(), code, ..Self::default() }
    }

    fn starter(sheet: &Sheet) -> Self {
        Self {
            exercise: Some(sheet.file.clone()),
            ..Self::file(&sheet.title, sheet.starter.clone())
        }
    }

    /// Everything that is saved, with its key, the latest first.
    pub(crate) fn all() -> Vec<(String, Self)> {
        store::keys().into_iter().filter_map(|key| Some((key.clone(), Self::load(&key)?))).collect()
    }

    pub(crate) fn load(key: &str) -> Option<Self> {
        let stored = store::load(key)?;
        let built_in = stored.exercise().map(ExerciseFile::BuiltIn);
        let mut launch = stored.launch().into_iter();
        Some(Self {
            name: stored.name(),
            code: stored.code(),
            exercise: built_in.or_else(|| stored.handout().map(ExerciseFile::Text)),
            passed: stored.passed(),
            hints: stored.hints(),
            form: launch.next().map(|kernel| LaunchForm { kernel, values: launch.collect() }),
        })
    }

    /// `base` is the code that this tab last knew under the key.
    pub(crate) fn save(&self, key: &str, base: &str) {
        store::save(key, &self.stored(), base);
    }

    /// Saves it as a new file, with `why` after its name, and gives the key.
    pub(crate) fn keep_copy(&self, why: &str) -> String {
        store::keep_copy(&self.stored(), why)
    }

    fn stored(&self) -> Stored {
        let stored = store::blank();
        stored.set_name(&self.name);
        stored.set_code(&self.code);
        stored.set_passed(self.passed);
        stored.set_hints(self.hints);
        match &self.exercise {
            Some(ExerciseFile::BuiltIn(id)) => stored.set_exercise(id),
            Some(ExerciseFile::Text(text)) => stored.set_handout(text),
            None => {}
        }
        if let Some(LaunchForm { kernel, values }) = &self.form {
            stored.set_launch([kernel].into_iter().chain(values).cloned().collect());
        }
        stored
    }
}
