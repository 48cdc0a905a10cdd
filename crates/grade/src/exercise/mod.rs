//! An exercise, and its file.

mod budgets;
mod document;
mod points;
mod sizes;
mod spec;

pub use budgets::{Budget, Measure};
pub use document::FormatError;
pub(super) use document::code_blocks;
use document::{Header, Part, Section};
pub(super) use points::{Group, total};
pub(super) use sizes::{LARGE, MOST_ELEMENTS, Sizes};
pub(super) use spec::{Parameter, Printing, Rule, Spec, stored};
use whichthread_diagnose::words;
use whichthread_exercises::LESSONS;
pub use whichthread_exercises::TEMPLATE;
use whichthread_geometry::Size;
use whichthread_lang::{SourceKind, SourceMap};

use crate::case::{self, Case};
use crate::inputs;

const FORMAT: &str = "1";
const KEYS: &str = "format, id, title, topic, solve, shape, arrays, values, let, result, for, prints, \
                    tolerance, launch, sizes, hidden-sizes, further-sizes, budget, points";
/// Points stay behind with the hidden sizes, which they may name.
const TEACHERS_KEYS: [&str; 2] = ["hidden-sizes", "points"];

/// The exercises that come with whichthread, easiest first.
pub fn built_in() -> Vec<Exercise> {
    let parse = |text: &&str| Exercise::parse(text).expect("a built-in exercise is well formed");
    LESSONS.iter().flat_map(|lesson| lesson.exercises).map(parse).collect()
}

/// A task, and what it takes to grade an answer. Its prose is Markdown, for [`super::html`].
#[derive(Clone, Debug)]
pub struct Exercise {
    /// Lower-case letters, digits and hyphens, so it is safe as a file's name.
    pub id: String,
    pub title: String,
    /// The heading under which it is listed.
    pub topic: String,
    /// The function that an answer defines: `void solve(const float* in, float* out, int n)`.
    pub signature: String,
    pub task: String,
    pub starter: String,
    pub supplied: Vec<SuppliedHeader>,
    /// The gentlest first.
    pub hints: Vec<String>,
    /// A handed-out exercise has none.
    pub solution: Option<Solution>,
    pub budgets: Vec<Budget>,
    pub(super) spec: Spec,
    pub(super) sizes: Sizes,
    /// Never empty. The last takes every size that no other names.
    pub(super) groups: Vec<Group>,
    /// Without any, the budgets count with the last group.
    pub(super) budget_points: Option<f64>,
    header: Header,
    text: String,
}

/// A header that any answer may include.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuppliedHeader {
    /// It has no folder, and is safe as a file's name.
    pub name: String,
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub code: String,
    pub explanation: String,
}

impl Exercise {
    /// The longest file that [`Self::parse`] reads.
    pub const MOST_BYTES: usize = 256 * 1024;

    pub fn built_in(id: &str) -> Option<Self> {
        built_in().into_iter().find(|exercise| exercise.id == id)
    }

    /// Reads a teacher's copy or a handed-out one.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        if text.len() > Self::MOST_BYTES {
            let most = Self::MOST_BYTES / 1024;
            return Err(FormatError::at(1, format!("an exercise file holds at most {most} KiB")));
        }
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let header = document::header(&mut lines)?;
        check_keys(&header)?;
        let sections = document::sections(&mut lines)?;
        let prose = |section: &Section| section.text.trim().to_owned();
        let required = |part| {
            only(&sections, part)?
                .ok_or_else(|| FormatError::at(1, format!("there is no `## {part:?}` section")))
        };
        let solution = only(&sections, Part::Solution)?.map(Section::code_and_prose).transpose()?;
        let spec = Spec::read(&header)?;
        let mut sizes = Sizes::read(&header, spec.shape.len())?;
        if sizes.are_usual {
            // There is no largest or mean of no elements.
            sizes.all.retain(|&size| size.elements() > 0 || Case::new(&spec, size).is_ok());
        }
        let budgets = budgets::read(&header, &spec, &mut sizes)?;
        let (groups, budget_points) = points::read(&header, &spec, &sizes)?;
        Ok(Exercise {
            id: id(&header)?,
            title: header.required("title")?.value.clone(),
            topic: header
                .optional("topic")?
                .map_or("From your teacher", |entry| &entry.value)
                .to_owned(),
            signature: header.required("solve")?.value.clone(),
            task: prose(required(Part::Task)?),
            starter: required(Part::Starter)?.code_and_prose()?.0,
            supplied: supplied_headers(&sections)?,
            hints: sections
                .iter()
                .filter(|section| section.part == Part::Hint)
                .map(prose)
                .collect(),
            solution: solution.map(|(code, explanation)| Solution { code, explanation }),
            budgets,
            groups,
            budget_points,
            spec,
            sizes,
            header,
            text: text.to_owned(),
        })
    }

    /// The file that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_built_in(&self) -> bool {
        self.lesson().is_some()
    }

    /// The title of the lesson that a built-in exercise belongs to.
    pub fn lesson(&self) -> Option<&'static str> {
        Some(LESSONS.iter().find(|lesson| lesson.exercises.contains(&self.text()))?.title)
    }

    /// Whether this is a copy that was made for students. Any other file is a teacher's.
    pub fn is_hand_out(&self) -> bool {
        self.text
            .trim_start_matches('\u{feff}')
            .split_whitespace()
            .eq(self.for_students().split_whitespace())
    }

    /// Built up from the parts that students may see, so it has no solution, no hidden sizes and
    /// none of the header's comments. Only a proof lets it out of the crate.
    pub(super) fn for_students(&self) -> String {
        let shown =
            self.header.0.iter().filter(|entry| !TEACHERS_KEYS.contains(&entry.key.as_str()));
        let header: String =
            shown.map(|entry| format!("{}: {}\n", entry.key, entry.value)).collect();
        let hints: String =
            self.hints.iter().map(|hint| format!("\n## Hint\n\n{hint}\n")).collect();
        let supplied = |SuppliedHeader { name, code }: &SuppliedHeader| {
            format!("\n## Header {name}\n\n```cuda\n{code}```\n")
        };
        let supplied: String = self.supplied.iter().map(supplied).collect();
        let Self { task, starter, .. } = self;
        format!(
            "---\n{header}---\n\n## Task\n\n{task}\n\n## Starter\n\n```cuda\n{starter}```\n{supplied}{hints}"
        )
    }

    /// The task, and then each header that comes with it.
    pub fn task_with_headers(&self) -> String {
        let shown = self.supplied.iter().map(|SuppliedHeader { name, code }| {
            format!("\n\nAn answer may include `{name}`:\n\n```cuda\n{code}```")
        });
        std::iter::once(self.task.clone()).chain(shown).collect()
    }

    /// An answer's files with the exercise's headers, which hide any of the same names.
    pub fn supply(&self, mut answer: SourceMap) -> SourceMap {
        for SuppliedHeader { name, code } in &self.supplied {
            answer.add_supplied(name, code);
        }
        answer
    }

    /// Whether the lab may offer an automatic fix: only where the solution is on show anyway.
    pub fn offers_fix(&self) -> bool {
        self.solution.is_some()
    }

    /// The sizes at which every answer is run, smallest first.
    pub fn sizes(&self) -> Vec<Size> {
        self.sizes.all.clone()
    }

    /// Whether students are not to know of this size.
    pub fn is_hidden(&self, size: Size) -> bool {
        self.sizes.hidden.contains(&size)
    }

    /// What an answer that passes earns.
    pub fn points(&self) -> f64 {
        total(self.groups.iter().map(|group| group.points).chain(self.budget_points))
    }

    /// `n = 611`, or `width × height = 45 × 19`.
    pub fn name_size(&self, size: Size) -> String {
        format!("{} = {}", self.spec.shape_names().join(" × "), self.spec.spell(size))
    }

    /// The elements in a row of a matrix or a volume, to draw it as an image.
    pub fn row_length(&self, array: &str, size: Size) -> Option<u64> {
        let array = self.spec.arrays.iter().find(|known| known.name == array)?;
        let extents = case::extents(&array.extents, &inputs::variables(&self.spec, size)).ok()?;
        extents[1..].last().map(|&length| length as u64)
    }

    /// How to repeat the run that the grader makes at this size.
    pub fn entry(&self, size: Size) -> Result<whichthread_sim::Entry, String> {
        Ok(Case::new(&self.spec, size)?.entry(&self.spec))
    }
}

fn check_keys(header: &Header) -> Result<(), FormatError> {
    let format = header.required("format")?;
    if format.value != FORMAT {
        let found = words::code(&format.value);
        return Err(
            format.error(format!("this whichthread reads {FORMAT}, and {found} needs a newer one"))
        );
    }
    match header.0.iter().find(|entry| KEYS.split(", ").all(|key| key != entry.key)) {
        Some(entry) => {
            let key = words::code(&entry.key);
            Err(FormatError::at(entry.line, format!("{key} is none of the header's keys: {KEYS}")))
        }
        None => Ok(()),
    }
}

fn id(header: &Header) -> Result<String, FormatError> {
    let entry = header.required("id")?;
    let id = entry.value.to_ascii_lowercase();
    let plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if plain && (1..=64).contains(&id.len()) && !id.starts_with('-') {
        return Ok(id);
    }
    Err(entry.error("use up to 64 of a to z, digits and hyphens, such as `week-2-saxpy`"))
}

fn supplied_headers(sections: &[Section]) -> Result<Vec<SuppliedHeader>, FormatError> {
    let mut headers: Vec<SuppliedHeader> = Vec::new();
    for section in sections.iter().filter(|section| section.part == Part::Header) {
        let name = section.name.trim_matches('`');
        let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"._-".contains(&it))
            && name.starts_with(|first: char| first.is_ascii_alphanumeric());
        if !is_plain || SourceKind::of(name) != Some(SourceKind::Header) {
            let message =
                "a header has a plain name with no folder, such as `## Header common.cuh`";
            return Err(FormatError::at(section.line, message));
        }
        if headers.iter().any(|known| known.name == name) {
            return Err(FormatError::at(section.line, format!("this is a second `{name}`")));
        }
        headers.push(SuppliedHeader { name: name.to_owned(), code: section.code_and_prose()?.0 });
    }
    Ok(headers)
}

fn only(sections: &[Section], part: Part) -> Result<Option<&Section>, FormatError> {
    let mut found = sections.iter().filter(|section| section.part == part);
    match (found.next(), found.next()) {
        (_, Some(second)) => {
            Err(FormatError::at(second.line, format!("this is a second `## {part:?}`")))
        }
        (first, None) => Ok(first),
    }
}
