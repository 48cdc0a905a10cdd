//! The reader's own answer to each exercise. Any other code for an exercise is a file.

use whichthread_protocol::{ExerciseFile, Sheet};

use super::saved::SavedWork;
use super::store::Store;

const ANSWER: &str = "answer-";

pub(crate) fn answer_key(sheet: &Sheet) -> String {
    [ANSWER, &sheet.key].concat()
}

pub(crate) fn is_answer_key(key: &str) -> bool {
    key.starts_with(ANSWER)
}

/// The id of the teacher's exercise that the work under this key answers.
pub(crate) fn handout_id(key: &str) -> Option<&str> {
    Some(key.strip_prefix(ANSWER)?.split_once('.')?.0)
}

/// The saved answers to every copy of a teacher's exercise, with their keys, the latest first.
pub(crate) fn answers_to_copies(store: Store, sheet: &Sheet) -> Vec<(String, SavedWork)> {
    let mut all = leptos::prelude::untrack(|| store.all());
    all.retain(|(key, _)| handout_id(key) == Some(&sheet.id));
    all
}

/// The reader's answer and its key, or else the starter. A hand-out is saved at once, to be listed.
pub(crate) fn answer(store: Store, sheet: &Sheet) -> (String, SavedWork) {
    let key = answer_key(sheet);
    let mut work = store.load(&key).unwrap_or_else(|| SavedWork {
        exercise: Some(sheet.file.clone()),
        ..SavedWork::of_file(&sheet.title, sheet.starter.clone())
    });
    if matches!(sheet.file, ExerciseFile::Text(_)) {
        // A corrected hand-out takes up the answer where the reader left it.
        let base = work.clone();
        let copies = answers_to_copies(store, sheet).into_iter();
        let latest = copies.take_while(|(other, _)| *other != key).find(|(_, it)| is_started(it));
        if let Some((_, latest)) = latest.filter(|(_, latest)| latest.code() != work.code()) {
            if is_started(&work) {
                store.keep_copy(&work, "earlier try");
            }
            work.hints = work.hints.max(latest.hints);
            work.set_code(latest.code().to_owned());
        }
        store.save(&key, &work, &base);
    }
    (key, work)
}

/// Whether an answer to a teacher's exercise is more than the starter that its file holds.
fn is_started(work: &SavedWork) -> bool {
    let Some(ExerciseFile::Text(handout)) = &work.exercise else { return false };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    !squeezed(handout).contains(&squeezed(work.code()))
}
