//! All that one student has sent.

use std::collections::{BTreeMap, BTreeSet};

use super::inbox::{Content, File};
use super::names::{self, CourseName};
use super::tree::Node;

pub(super) struct Submission<'f> {
    pub(super) student: String,
    /// The course system's, until a roster gives its own.
    pub(super) id: Option<String>,
    /// The folder around it, which tells two students of one name apart.
    pub(super) section: String,
    pub(super) delivery: usize,
    pub(super) files: Vec<Sent<'f>>,
    /// Where it was found, for a folder with nothing in it.
    pub(super) path: String,
    /// Whether there is a roster that lacks this student.
    pub(super) is_unlisted: bool,
}

/// One file, and what its path says of its place among the student's versions.
pub(super) struct Sent<'f> {
    pub(super) file: &'f File,
    /// The path from the student's own folder, or the name that they gave the file.
    pub(super) name: String,
    /// The stem of each part of that path, the student's folder first.
    pub(super) stems: Vec<String>,
    pub(super) is_late: bool,
    /// The same for all versions of one file.
    family: BTreeSet<String>,
    delivery: usize,
    upload: Option<u64>,
    stage: i32,
    number: u64,
}

impl<'f> Sent<'f> {
    pub(super) fn all_of(
        node: Node<'_, 'f>,
        delivery: usize,
        course: Option<&CourseName>,
    ) -> Vec<Self> {
        let leaves = node.leaves.iter().filter(|leaf| leaf.file.content != Content::Trace);
        let sent = leaves.map(|leaf| {
            let (above, own) = leaf.parts.split_at(node.depth.saturating_sub(1));
            let mut own = own.to_vec();
            if let Some(course) = course {
                own[0].clone_from(&course.file);
            }
            let stems: Vec<_> = own.iter().map(|part| names::stem(part).to_owned()).collect();
            let versions: Vec<_> = stems.iter().map(|stem| names::version(stem)).collect();
            let is_in_own_folder = node.is_folder() && node.stem() == node.name();
            Sent {
                file: leaf.file,
                name: own[usize::from(is_in_own_folder && node.depth > 0)..].join("/"),
                is_late: course.is_some_and(|course| course.is_late),
                family: versions.iter().flat_map(|(words, _)| words).cloned().collect(),
                delivery,
                upload: course.and_then(|course| course.upload),
                stage: above.iter().chain(&stems).map(|part| names::stage(part)).sum(),
                number: versions.iter().map(|(_, number)| number).sum(),
                stems,
            }
        });
        sent.collect()
    }

    /// The name by which the student's other files know it: Canvas calls a second `a.h` `a-1.h`.
    pub(super) fn own_name(&self) -> String {
        let parts =
            self.name.rsplit_once('.').filter(|_| self.upload.is_some() && self.stems.len() == 1);
        let unnumbered = parts.and_then(|(stem, ending)| {
            let (own, number) = stem.rsplit_once('-')?;
            number.parse::<u8>().ok().map(|_| format!("{own}.{ending}"))
        });
        unnumbered.unwrap_or_else(|| self.name.clone())
    }

    /// Its place among the versions of one file.
    pub(super) fn version(&self) -> (&BTreeSet<String>, impl Ord + Copy + use<>) {
        (&self.family, (self.delivery, self.upload, self.stage, self.number))
    }

    /// Its place among files of any names. Canvas numbers those of one upload too, in any order.
    pub(super) fn recency(&self) -> (usize, i32, u64) {
        (self.delivery, self.stage + i32::from(self.is_late), self.number)
    }
}

impl Submission<'_> {
    pub(super) fn new(student: &str) -> Self {
        Self {
            student: student.to_owned(),
            id: None,
            section: String::new(),
            delivery: 0,
            files: Vec::new(),
            path: String::new(),
            is_unlisted: false,
        }
    }
}

/// Joins those of one student, and gives different students different names.
pub(super) fn unite(submissions: Vec<Submission>) -> Vec<Submission> {
    let mut by_name = BTreeMap::<String, Vec<Submission>>::new();
    for submission in submissions {
        by_name.entry(submission.student.clone()).or_default().push(submission);
    }
    let mut united = BTreeMap::<String, Submission>::new();
    for namesakes in by_name.into_values() {
        let names = distinct_names(&namesakes);
        for (name, submission) in names.into_iter().zip(namesakes) {
            let known = united.entry(name).or_insert_with_key(|name| Submission::new(name));
            known.id = known.id.take().or(submission.id);
            known.path = submission.path;
            known.files.extend(submission.files);
        }
    }
    united.into_values().collect()
}

fn distinct_names(namesakes: &[Submission]) -> Vec<String> {
    let first = &namesakes[0];
    let ids: BTreeSet<_> = namesakes.iter().filter_map(|it| it.id.as_ref()).collect();
    let in_sections = || namesakes.iter().filter(|it| !it.section.is_empty());
    let places: BTreeSet<_> = in_sections().map(|it| (it.delivery, &it.section)).collect();
    let deliveries: BTreeSet<_> = places.iter().map(|(delivery, _)| delivery).collect();
    let name = |Submission { student, id, section, delivery, .. }: &Submission| match id {
        Some(id) if ids.len() > 1 => format!("{student} ({id})"),
        Some(_) => student.clone(),
        None if places.len() > deliveries.len() && !section.is_empty() => {
            format!("{section}/{student}")
        }
        // A second `answer.cu` is another student's.
        None if *delivery != first.delivery && names::is_impersonal(student) => {
            format!("{student}, late {delivery}")
        }
        None => student.clone(),
    };
    namesakes.iter().map(name).collect()
}
