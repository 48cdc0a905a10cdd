//! An answer, with those of its author's other files that it needs. It can see no others.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use whichthread_lang::{SourceKind, SourceMap, compile, included_names};

use super::choice::latest_versions;
use super::inbox::{Content, defines};
use super::submission::{Sent, Submission};
use crate::Exercise;

/// Code that needs a verdict.
#[derive(Clone)]
pub struct Answer<'a> {
    /// A position in [`super::Assignment::exercises`].
    pub exercise: usize,
    /// The path, from the student's folder, of the file that defines `solve`.
    pub(crate) name: &'a str,
    pub code: &'a str,
    /// Each file's path and text, of those that may define what it only declares.
    pub(crate) linkable: Vec<(String, &'a str)>,
    /// The same of those that it or they may include, the nearest first.
    pub(crate) headers: Vec<(String, &'a str)>,
}

impl<'a> Answer<'a> {
    pub(super) fn new(exercise: usize, sent: &'a Sent<'a>, submission: &'a Submission<'a>) -> Self {
        let code = text(sent).unwrap_or_default();
        let mut others: Vec<_> = submission.files.iter().collect();
        others.retain(|other| other.name != sent.name && text(other).is_some());
        let nearness = |other: &Sent| {
            other.name.split('/').zip(sent.name.split('/')).take_while(|(a, b)| a == b).count()
        };
        others.sort_by_key(|other| (Reverse(nearness(other)), Reverse(other.version().1)));
        let mut names = BTreeSet::new();
        others.retain(|other| names.insert(other.own_name()));

        let texts = others.iter().filter_map(|other| text(other)).chain([code]);
        let included: BTreeSet<_> = texts.flat_map(included_names).collect();
        let is_linkable = |other: &&Sent| {
            SourceKind::of(&other.name).is_some_and(|kind| kind != SourceKind::Header)
                && !included.contains(file_name(&other.own_name()))
                && text(other).is_some_and(|text| !defines(text, "solve") && !defines(text, "main"))
        };
        let (linkable, mut others): (Vec<_>, Vec<_>) = others.into_iter().partition(is_linkable);
        let file = |sent: &'a Sent<'a>| (sent.own_name(), text(sent).unwrap_or_default());
        let linkable: Vec<_> = latest_versions(linkable).into_iter().map(file).collect();

        // A macro may hold a header's name, so any mention counts.
        let mut unread: Vec<_> = linkable.iter().map(|(_, text)| *text).chain([code]).collect();
        let mut headers = Vec::new();
        while let Some(includer) = unread.pop() {
            let is_named = |other: &mut &Sent| includer.contains(file_name(&other.own_name()));
            for header in others.extract_if(.., is_named) {
                unread.extend(text(header));
                headers.push(header);
            }
        }
        headers.sort_by_key(|header| Reverse(nearness(header)));
        let headers = headers.into_iter().map(file).collect();
        Answer { exercise, name: &sent.name, code, linkable, headers }
    }

    /// What to grade. Other files are linked only with an answer that does not compile without them.
    pub fn sources(&self, exercise: &Exercise) -> SourceMap {
        let owned = |(name, text): &(String, &str)| (name.clone(), (*text).to_owned());
        let with = |linked: &[(String, &str)]| {
            let answer = (self.name.to_owned(), self.code.to_owned());
            let headers = self.headers.iter().map(owned);
            exercise.supply(SourceMap::of_files(answer, linked.iter().map(owned), headers))
        };
        let alone = with(&[]);
        let is_whole = self.linkable.is_empty() || compile(&alone, &Default::default()).is_ok();
        if is_whole { alone } else { with(&self.linkable) }
    }

    /// The path and text of each of its other files.
    pub fn other_files(&self) -> impl Iterator<Item = (String, String)> {
        self.linkable
            .iter()
            .chain(&self.headers)
            .map(|(name, text)| (name.clone(), (*text).to_owned()))
    }
}

fn text<'s>(sent: &Sent<'s>) -> Option<&'s str> {
    match &sent.file.content {
        Content::Answer(text) | Content::Code(text) | Content::Support(text) => Some(text),
        _ => None,
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
