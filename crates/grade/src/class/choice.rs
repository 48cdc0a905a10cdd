//! Which of a student's files is their answer to an exercise.

use std::collections::BTreeMap;

use whichthread_diagnose::words;

use super::inbox::Content;
use super::names;
use super::submission::{Sent, Submission};
use crate::{Exercise, Fault, Verdict};

/// A student with more different answers than this, for each exercise, is left to a person.
const MOST_TRIED: usize = 8;
const MOST_NAMED: usize = 5;

/// The files that have to be graded to tell. Or why there is nothing to grade.
pub(super) type Shortlist<'s> = Result<Vec<&'s Sent<'s>>, Box<Choice<'s>>>;

pub(super) struct Choice<'s> {
    pub(super) file: Option<&'s Sent<'s>>,
    pub(super) verdict: Verdict,
}

impl<'s> Choice<'s> {
    fn review(file: Option<&'s Sent<'s>>, fault: Fault, message: String) -> Box<Self> {
        Box::new(Self { file, verdict: Verdict::of(Some(fault), message) })
    }
}

/// The exercise whose id stands nearest the end of the file's path.
pub(super) fn named_exercise(sent: &Sent, exercises: &[Exercise]) -> Option<usize> {
    sent.stems.iter().rev().find_map(|stem| {
        let words = names::words(stem);
        let is_named = |&at: &usize| {
            let id = names::words(&exercises[at].id);
            words.contains(&id.concat()) || words.windows(id.len().max(1)).any(|run| run == id)
        };
        (0..exercises.len()).filter(is_named).max_by_key(|&at| exercises[at].id.len())
    })
}

/// Every file that could be meant as an answer to the exercise.
pub(super) fn candidates<'s>(
    submission: &'s Submission<'s>,
    exercises: &[Exercise],
    exercise: usize,
) -> Vec<&'s Sent<'s>> {
    let is_driver = |sent: &Sent| match &sent.file.content {
        Content::Code(code) => {
            !code.contains("__global__")
                && sent.stems.last().is_some_and(|stem| names::names_staff_material(stem))
        }
        content => content.is_other(),
    };
    let mut files: Vec<_> = submission.files.iter().filter(|sent| !is_driver(sent)).collect();
    files.retain(|sent| named_exercise(sent, exercises).is_none_or(|named| named == exercise));
    files
}

pub(super) fn shortlist<'s>(
    submission: &'s Submission<'s>,
    exercises: &[Exercise],
    exercise: usize,
) -> Shortlist<'s> {
    let mut files = latest_versions(candidates(submission, exercises, exercise));
    let has_code = |sent: &Sent| code(sent).is_some_and(|code| !code.trim().is_empty());
    let latest = files.iter().filter(|sent| has_code(sent)).map(|sent| sent.recency()).max();
    let has_answer = files.iter().any(|sent| is_answer(sent));
    // A file that cannot be read may be the real answer, unless another is as recent.
    let is_missed =
        |sent: &&&Sent| code(sent).is_none() && (!has_answer || Some(sent.recency()) > latest);
    if let Some(&unread) = files.iter().find(is_missed) {
        return Err(unreadable(unread));
    }
    let empty = files.first().copied();
    files.retain(|sent| has_code(sent));
    let is_starter = |sent: &Sent| {
        let starter = exercises[exercise].starter.split_whitespace();
        code(sent).is_some_and(|code| code.split_whitespace().eq(starter))
    };
    prefer(&mut files, |sent| is_answer(sent));
    prefer(&mut files, |sent| !is_starter(sent));
    prefer(&mut files, |sent| named_exercise(sent, exercises).is_some());

    files.sort_by_key(|sent| (code(sent), std::cmp::Reverse(sent.recency())));
    files.dedup_by_key(|sent| code(sent));
    files.sort_by_key(|sent| &sent.name);
    match files.len() {
        0 => Err(nothing(submission, empty, exercises.len() > 1)),
        count if count > MOST_TRIED * exercises.len() => Err(several(&files, "")),
        _ => Ok(files),
    }
}

/// Settles a shortlist from its verdicts. No answer is chosen for having the better mark.
/// `is_for_another` says whether a file has passed another exercise of the set.
pub(super) fn settle<'s>(
    submission: &'s Submission<'s>,
    mut graded: Vec<(&'s Sent<'s>, Verdict)>,
    exercises: &[Exercise],
    is_for_another: impl Fn(&Sent) -> bool,
) -> Box<Choice<'s>> {
    let fits = |verdict: &Verdict| verdict.fault != Some(Fault::WrongSignature);
    if exercises.len() > 1 {
        // A file that is named for no exercise shows by its verdicts which one it answers.
        let is_one_each = graded.len() <= exercises.len();
        graded.retain(|(sent, verdict)| verdict.passed || !is_for_another(sent));
        prefer(&mut graded, |(_, verdict)| verdict.passed && is_one_each);
    }
    prefer(&mut graded, |(_, verdict)| fits(verdict));
    let latest = graded.iter().map(|(sent, _)| sent.recency()).max();
    graded.retain(|(sent, _)| Some(sent.recency()) == latest);

    let mark = |(_, verdict): &(&Sent, Verdict)| (verdict.status, verdict.score);
    if graded.iter().any(|other| mark(other) != mark(&graded[0])) {
        let files: Vec<_> = graded.iter().map(|(sent, _)| *sent).collect();
        return several(&files, " with different marks");
    }
    match graded.into_iter().next() {
        Some((sent, verdict)) => Box::new(Choice { file: Some(sent), verdict }),
        None => nothing(submission, None, true),
    }
}

pub(super) fn is_answer(sent: &Sent) -> bool {
    matches!(sent.file.content, Content::Answer(_))
}

pub(super) fn code<'s>(sent: &Sent<'s>) -> Option<&'s str> {
    match &sent.file.content {
        Content::Answer(code) | Content::Code(code) => Some(code),
        _ => None,
    }
}

/// Keeps those that are preferred, if any is.
fn prefer<T>(items: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if items.iter().any(&is_preferred) {
        items.retain(is_preferred);
    }
}

pub(super) fn latest_versions<'s>(mut files: Vec<&'s Sent<'s>>) -> Vec<&'s Sent<'s>> {
    let mut latest = BTreeMap::new();
    for (family, version) in files.iter().map(|sent| sent.version()) {
        let known = latest.entry(family).or_insert(version);
        *known = version.max(*known);
    }
    files.retain(|sent| latest[sent.version().0] == sent.version().1);
    files
}

/// `` `a.cu`, `b.cu` and 7 more ``.
pub(super) fn list(files: &[&Sent]) -> String {
    let mut names: Vec<_> = files.iter().take(MOST_NAMED).map(|it| words::code(&it.name)).collect();
    names.extend((files.len() > MOST_NAMED).then(|| format!("{} more", files.len() - MOST_NAMED)));
    words::list(&names)
}

fn unreadable<'s>(sent: &'s Sent<'s>) -> Box<Choice<'s>> {
    let (fault, why) = match &sent.file.content {
        Content::Unreadable(why) => (Fault::Unreadable, why.as_str()),
        _ => (Fault::Limit, "it is larger than 1 MiB"),
    };
    Choice::review(Some(sent), fault, format!("{} could not be read: {why}.", list(&[sent])))
}

fn several<'s>(files: &[&Sent], which: &str) -> Box<Choice<'s>> {
    let (count, list) = (files.len(), list(files));
    let message =
        format!("There are {count} answers{which}, and none is plainly the latest: {list}.");
    Choice::review(None, Fault::SeveralAnswers, message)
}

fn nothing<'s>(
    submission: &'s Submission<'s>,
    empty: Option<&'s Sent<'s>>,
    is_in_a_set: bool,
) -> Box<Choice<'s>> {
    let all: Vec<_> = submission.files.iter().collect();
    let message = match (empty, &all[..]) {
        (Some(sent), _) => {
            format!("{} is empty, so there is no function `solve` to grade.", list(&[sent]))
        }
        (None, []) if submission.path.is_empty() => "Nothing was sent.".to_owned(),
        (None, []) => "The folder is empty.".to_owned(),
        (None, all) if is_in_a_set => {
            format!("No file answers this exercise. There is only {}.", list(all))
        }
        (None, all) => format!("No code defines `solve`. There is only {}.", list(all)),
    };
    Choice::review(empty, Fault::NothingToGrade, message)
}
