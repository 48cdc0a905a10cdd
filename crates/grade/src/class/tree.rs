//! A delivery's paths as a tree of folders.

use super::accents::composed;
use super::inbox::{Content, File};
use super::names::{self, CourseName, UploadKind};

/// Deeper folders count as a part of the file's name.
const MOST_PARTS: usize = 64;

pub(super) struct Leaf<'a> {
    pub(super) file: &'a File,
    /// Composed, since macOS stores an accent apart from its letter.
    pub(super) parts: Vec<String>,
}

/// In the order that [`Node`] needs.
pub(super) fn leaves<'f>(files: &'f [File]) -> Vec<Leaf<'f>> {
    let leaf = |file: &'f File| {
        let mut parts: Vec<String> = file.path.splitn(MOST_PARTS, '/').map(composed).collect();
        let name = parts.pop();
        parts.retain(|folder| !matches!(folder.as_str(), "" | "."));
        parts.extend(name);
        Leaf { file, parts }
    };
    let mut leaves: Vec<_> = files.iter().map(leaf).collect();
    leaves.sort_by(|one, other| one.parts.cmp(&other.parts));
    leaves.dedup_by(|one, other| one.parts == other.parts);
    leaves
}

/// A file, a folder or a zip: the leaves whose first `depth` parts are the same.
#[derive(Clone, Copy)]
pub(super) struct Node<'a, 'f> {
    pub(super) leaves: &'a [Leaf<'f>],
    pub(super) depth: usize,
}

impl<'a, 'f> Node<'a, 'f> {
    pub(super) fn name(self) -> &'a str {
        self.depth.checked_sub(1).map_or("", |last| &self.leaves[0].parts[last])
    }

    pub(super) fn stem(self) -> &'a str {
        let has_ending = !self.is_folder() || UploadKind::of(self.name()) == UploadKind::Zip;
        if has_ending { names::stem(self.name()) } else { self.name() }.trim()
    }

    /// As it was given.
    pub(super) fn path(self) -> String {
        let Leaf { file, parts } = &self.leaves[0];
        let below = parts.len() - self.depth;
        file.path.rsplitn(below + 1, '/').last().unwrap_or_default().to_owned()
    }

    pub(super) fn is_folder(self) -> bool {
        self.leaves.first().is_some_and(|leaf| leaf.parts.len() > self.depth)
    }

    /// Without the hidden ones.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let depth = self.depth + 1;
        let leaves = if self.is_folder() { self.leaves } else { &[] };
        let is_same = move |one: &Leaf, next: &Leaf| {
            let is_in_folder = |leaf: &Leaf| leaf.parts.len() > depth;
            one.parts[self.depth] == next.parts[self.depth]
                && is_in_folder(one)
                && is_in_folder(next)
        };
        let children = leaves.chunk_by(is_same).map(move |leaves| Node { leaves, depth });
        children.filter(|child| child.is_folder() || child.files().next().is_some())
    }

    /// At any depth, without the hidden ones.
    pub(super) fn files(self) -> impl Iterator<Item = &'f File> {
        self.leaves.iter().map(|leaf| leaf.file).filter(|file| file.content != Content::Trace)
    }

    pub(super) fn answers(self) -> usize {
        self.files().filter(|file| matches!(file.content, Content::Answer(_))).count()
    }

    pub(super) fn is_repository(self) -> bool {
        self.leaves
            .iter()
            .any(|leaf| leaf.parts.get(self.depth).is_some_and(|it| it.starts_with(".git")))
    }

    /// Each child, with its course system's name if it has one.
    pub(super) fn named_children(self) -> Vec<(Self, Option<CourseName>)> {
        let children: Vec<_> = self.children().collect();
        let canvas: Vec<_> = children.iter().map(|it| CourseName::canvas(it.name())).collect();
        // `hw_1_2_ada.cu` and `hw_1_2_bo.cu` are not two uploads by a student called `hw`.
        let alike: Vec<_> = canvas.iter().flatten().collect();
        let is_lookalike = alike.len() > 1
            && alike.iter().all(|it| it.student == alike[0].student)
            && (names::is_impersonal(&alike[0].student)
                || alike.iter().all(|it| (&it.id, it.upload) == (&alike[0].id, alike[0].upload)));
        let name = |(child, canvas): (Self, Option<_>)| {
            (child, CourseName::moodle(child.name()).or(canvas.filter(|_| !is_lookalike)))
        };
        children.into_iter().zip(canvas).map(name).collect()
    }
}
