//! One file, project or answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use whichthread_protocol::{ExerciseFile, LaunchForm, Project, ProjectExtras};

use super::names::{UNTITLED, file_name};

#[derive(Clone)]
pub(crate) struct SavedWork {
    pub(crate) name: String,
    /// The reader did not choose the name, so it gives way when another program is pasted in.
    pub(crate) is_name_provisional: bool,
    pub(crate) project: Arc<Project>,
    pub(crate) exercise: Option<ExerciseFile>,
    /// Whether any of its versions has passed.
    pub(crate) passed: bool,
    /// The version that passed, or nothing in work that was saved before this was kept.
    pub(crate) passed_code: Option<String>,
    /// How many hints have been opened.
    pub(crate) hints: usize,
    /// The launch that was last on show.
    pub(crate) form: Option<LaunchForm>,
    /// What was typed for each kernel's form, the latest first.
    pub(crate) typed: Vec<TypedValue>,
    /// When it was last saved, in milliseconds since 1970.
    pub(crate) saved: f64,
}

#[derive(Clone, PartialEq)]
pub(crate) struct TypedValue {
    pub(crate) kernel: String,
    /// That of its [`whichthread_protocol::FormField`].
    pub(crate) key: String,
    pub(crate) value: String,
}

/// A word or two on where work stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Badge {
    pub(crate) words: &'static str,
    pub(crate) is_passed: bool,
}

/// The `Work` of `site/lab/work/format.ts`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredWork {
    name: String,
    is_name_provisional: Option<bool>,
    code: String,
    project: Option<ProjectExtras>,
    exercise: Option<String>,
    handout: Option<String>,
    passed: bool,
    passed_code: Option<String>,
    hints: usize,
    launch: Vec<String>,
    typed: Vec<String>,
    saved: f64,
}

impl Badge {
    pub(crate) fn plain(words: &'static str) -> Self {
        Self { words, is_passed: false }
    }
}

impl Default for SavedWork {
    fn default() -> Self {
        Self::of_file(UNTITLED, String::new()).provisionally_named()
    }
}

impl SavedWork {
    pub(crate) fn of_project(name: &str, project: Project) -> Self {
        Self {
            name: name.to_owned(),
            is_name_provisional: false,
            project: Arc::new(project),
            exercise: None,
            passed: false,
            passed_code: None,
            hints: 0,
            form: None,
            typed: Vec::new(),
            saved: 0.0,
        }
    }

    pub(crate) fn of_file(name: &str, code: String) -> Self {
        Self::of_project(name, Project::of_one_file(&file_name(name), code))
    }

    pub(crate) fn provisionally_named(self) -> Self {
        Self { is_name_provisional: true, ..self }
    }

    /// The first file's text, which is all that an answer has.
    pub(crate) fn code(&self) -> &str {
        self.project.code()
    }

    pub(crate) fn project_mut(&mut self) -> &mut Project {
        // Older work does not say which code passed, and now it may no longer be this.
        if self.passed {
            self.passed_code.get_or_insert_default();
        }
        Arc::make_mut(&mut self.project)
    }

    pub(crate) fn set_code(&mut self, code: String) {
        let path = self.project.files[0].path.clone();
        self.project_mut().set_text(&path, code);
    }

    /// A lone file that is named after the work takes the new name too.
    pub(crate) fn rename(&mut self, name: &str) {
        if self.is_named_after_its_file() {
            self.project_mut().files[0].path = file_name(name);
        }
        self.name = name.to_owned();
    }

    pub(crate) fn is_named_after_its_file(&self) -> bool {
        matches!(&self.project.files[..], [only] if only.path == file_name(&self.name))
    }

    /// For work that has passed at some time.
    pub(crate) fn badge(&self) -> Option<Badge> {
        self.passed.then(|| match &self.passed_code {
            Some(code) if code == self.code() && !code.is_empty() => {
                Badge { words: "Passed", is_passed: true }
            }
            Some(_) => Badge::plain("An earlier try passed"),
            None => Badge::plain("Passed earlier"),
        })
    }

    pub(super) fn from_stored(stored: StoredWork) -> Option<Self> {
        let project = Project::with_extras(&file_name(&stored.name), stored.code, stored.project)?;
        let built_in = stored.exercise.map(ExerciseFile::BuiltIn);
        let mut launch = stored.launch.into_iter();
        let typed = |three: &[String]| TypedValue {
            kernel: three[0].clone(),
            key: three[1].clone(),
            value: three[2].clone(),
        };
        Some(Self {
            name: stored.name,
            is_name_provisional: stored.is_name_provisional.unwrap_or(false),
            project: Arc::new(project),
            exercise: built_in.or(stored.handout.map(ExerciseFile::Text)),
            passed: stored.passed,
            passed_code: stored.passed_code,
            hints: stored.hints,
            form: launch.next().map(|kernel| LaunchForm { kernel, values: launch.collect() }),
            typed: stored.typed.chunks_exact(3).map(typed).collect(),
            saved: stored.saved,
        })
    }

    pub(super) fn to_stored(&self) -> StoredWork {
        let (exercise, handout) = match self.exercise.clone() {
            Some(ExerciseFile::BuiltIn(id)) => (Some(id), None),
            Some(ExerciseFile::Text(text)) => (None, Some(text)),
            None => (None, None),
        };
        let launch = self.form.iter().flat_map(|it| [&it.kernel].into_iter().chain(&it.values));
        let typed = self.typed.iter().flat_map(|it| [&it.kernel, &it.key, &it.value]);
        StoredWork {
            name: self.name.clone(),
            is_name_provisional: self.is_name_provisional.then_some(true),
            code: self.code().to_owned(),
            project: self.project.extras(&file_name(&self.name)),
            exercise,
            handout,
            passed: self.passed,
            passed_code: self.passed_code.clone(),
            hints: self.hints,
            launch: launch.cloned().collect(),
            typed: typed.cloned().collect(),
            saved: self.saved,
        }
    }
}
