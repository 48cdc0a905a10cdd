//! The part after the `#` of a link to the lab. Browsers never send it to a server.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use whichthread_geometry::Size;

use crate::{Exercise, FormatError, Unproved};
use whichthread_diagnose::words;

const VERSION: u64 = 1;

/// An exercise to hand out, a file to share, or a stuck student's place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub exercise: Option<LinkedExercise>,
    pub code: Option<String>,
    /// The rest of a project whose first file is `code`, as the lab spells it.
    pub project: Option<String>,
    /// The size at which to run the exercise.
    pub size: Option<Size>,
    /// The selected launch, counted from 0.
    pub launch: Option<usize>,
    /// The selected thread's number in that launch.
    pub thread: Option<u64>,
    /// Any other keys and their values.
    pub extra: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkedExercise {
    /// Its id.
    BuiltIn(String),
    /// Its whole file.
    HandedOut(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is damaged: perhaps only a part of it was copied.")]
    Damaged,
    #[error("This link was made by a newer version of whichthread.")]
    Newer,
    #[error("This link holds more than 1 MiB of text, which is too much to open.")]
    TooLarge,
    #[error("There is no exercise called {}: perhaps only a part of the link was copied.", words::code(.0))]
    NoSuchExercise(String),
    #[error("The exercise in this link cannot be read: {0}.")]
    Exercise(#[from] FormatError),
}

impl Exercise {
    /// How a link carries it, which is never with a teacher's solution.
    pub fn linked(&self) -> Result<LinkedExercise, Unproved> {
        Ok(if self.is_built_in() {
            LinkedExercise::BuiltIn(self.id.clone())
        } else if self.is_hand_out() && !self.shows_an_answer() {
            LinkedExercise::HandedOut(self.for_students())
        } else {
            LinkedExercise::HandedOut(self.hand_out()?)
        })
    }
}

impl LinkedExercise {
    pub fn open(&self) -> Result<Exercise, LinkError> {
        match self {
            Self::BuiltIn(id) => {
                Exercise::built_in(id).ok_or(LinkError::NoSuchExercise(id.clone()))
            }
            Self::HandedOut(text) => Ok(Exercise::parse(text)?),
        }
    }
}

impl Link {
    /// The most text in each of its parts.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Without the `#`.
    pub fn fragment(&self) -> String {
        let exercise = self.exercise.as_ref().map(|exercise| match exercise {
            LinkedExercise::BuiltIn(id) => ("exercise", id.clone()),
            LinkedExercise::HandedOut(text) => ("handout", pack(text)),
        });
        let pairs = [
            exercise,
            // Before the code, so that a link that is cut short never opens with a part of its files.
            self.project.as_ref().map(|project| ("project", pack(project))),
            self.code.as_ref().map(|code| ("code", pack(code))),
            self.size.map(|size| ("size", size.as_shape("*"))),
            self.launch.map(|launch| ("launch", launch.to_string())),
            self.thread.map(|thread| ("thread", thread.to_string())),
        ];
        form_urlencoded::Serializer::new(String::new())
            .append_pair("v", &VERSION.to_string())
            .extend_pairs(pairs.into_iter().flatten())
            .extend_pairs(&self.extra)
            .finish()
    }

    /// Reads a fragment, with or without its `#`.
    pub fn parse(fragment: &str) -> Result<Self, LinkError> {
        if fragment.len() > 4 * Self::MOST_BYTES {
            return Err(LinkError::TooLarge);
        }
        let pairs = form_urlencoded::parse(fragment.trim().trim_start_matches('#').as_bytes());
        for (_, version) in pairs.into_iter().filter(|(key, _)| key == "v") {
            match read(&version)? {
                VERSION => {}
                0 => return Err(LinkError::Damaged),
                _ => return Err(LinkError::Newer),
            }
        }
        let mut link = Link::default();
        for (key, value) in pairs.into_owned() {
            match key.as_str() {
                "v" => {}
                "exercise" => link.exercise = Some(LinkedExercise::BuiltIn(value)),
                "handout" => link.exercise = Some(LinkedExercise::HandedOut(unpack(&value)?)),
                "code" => link.code = Some(unpack(&value)?),
                "project" => link.project = Some(unpack(&value)?),
                "size" => link.size = Some(read(&value)?),
                "launch" => link.launch = Some(read(&value)?),
                "thread" => link.thread = Some(read(&value)?),
                _ => link.extra.push((key, value)),
            }
        }
        Ok(link)
    }
}

fn read<T: std::str::FromStr>(value: &str) -> Result<T, LinkError> {
    value.parse().map_err(|_| LinkError::Damaged)
}

fn pack(text: &str) -> String {
    BASE64.encode(compress_to_vec(text.as_bytes(), 9))
}

fn unpack(packed: &str) -> Result<String, LinkError> {
    let deflated = BASE64.decode(packed).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_with_limit(&deflated, Link::MOST_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| LinkError::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Damaged),
    }
}
