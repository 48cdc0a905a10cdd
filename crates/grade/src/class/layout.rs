//! Finds the students among a delivery's folders. `docs/teaching.md` lists the layouts.

use std::collections::{BTreeMap, BTreeSet};

use super::feedback::FEEDBACK_ENDING;
use super::inbox::File;
use super::names::{self, CourseName};
use super::submission::{Sent, Submission};
use super::tree::{self, Node};
use crate::Exercise;

/// A folder with answers under this many names more than there are exercises is no one student's.
const CROWD: usize = 3;

#[derive(Default)]
pub(super) struct Layout<'f> {
    /// One for each file or folder that is a student's, so a student may have several.
    pub(super) submissions: Vec<Submission<'f>>,
    /// Those that are no student's.
    pub(super) strays: Vec<&'f File>,
}

impl<'f> Layout<'f> {
    pub(super) fn of(deliveries: &'f [Vec<File>], exercises: &[Exercise]) -> Self {
        let mut search = Search {
            exercises,
            built_in: crate::built_in().into_iter().map(|exercise| exercise.id).collect(),
            delivery: 0,
            found: Self::default(),
            prefixes: Vec::new(),
        };
        for (delivery, files) in deliveries.iter().enumerate() {
            search.delivery = delivery;
            search.visit(Node { leaves: &tree::leaves(files), depth: 0 });
        }
        let Search { mut found, prefixes, .. } = search;
        for submission in found.submissions.iter_mut().filter(|it| it.id.is_none()) {
            let rest = prefixes.iter().find_map(|prefix| submission.student.strip_prefix(prefix));
            if let Some(rest) = rest.filter(|rest| !rest.is_empty()) {
                submission.student = rest.to_owned();
            }
        }
        // With no student in sight, a `main.cu` is the answer after all.
        let is_code = |file: &&File| !file.content.is_other();
        match found.strays.iter().copied().find(is_code) {
            Some(file) if found.submissions.is_empty() => {
                Self::of_one(deliveries, names::stem(file.path.rsplit('/').next().unwrap_or("")))
            }
            _ => found,
        }
    }

    /// All the files are one student's.
    pub(super) fn of_one(deliveries: &'f [Vec<File>], student: &str) -> Self {
        let mut submission = Submission::new(student);
        for (delivery, files) in deliveries.iter().enumerate() {
            let leaves = tree::leaves(files);
            let mut node = Node { leaves: &leaves, depth: 0 };
            while let [only] = node.children().collect::<Vec<_>>()[..] {
                node = only;
            }
            submission.files.extend(Sent::all_of(node, delivery, None));
        }
        Self { submissions: vec![submission], strays: Vec::new() }
    }
}

struct Search<'e, 'f> {
    exercises: &'e [Exercise],
    /// Their ids, which name the starters that a student may have beside the answer.
    built_in: Vec<String>,
    delivery: usize,
    found: Layout<'f>,
    /// What GitHub Classroom has put before each repository's name.
    prefixes: Vec<String>,
}

impl<'f> Search<'_, 'f> {
    /// Each child of `folder` is a student's, or holds several students, or is a stray.
    fn visit(&mut self, folder: Node<'_, 'f>) {
        let children = folder.named_children();
        let is_a_download = children.iter().any(|(_, name)| name.is_some());
        let (strays, children): (Vec<_>, Vec<_>) = (children.into_iter())
            .partition(|(child, name)| name.is_none() && is_stray(*child, is_a_download));
        self.found.strays.extend(strays.iter().flat_map(|(stray, _)| stray.files()));

        let nodes: Vec<_> = children.iter().map(|(child, _)| *child).collect();
        let mut students = Vec::new();
        for ((child, name), is_group) in children.into_iter().zip(self.groups(&nodes)) {
            let is_class = match name {
                // A class's own zip may have a name like a student's: `cs_344_2026_hw.zip`.
                Some(_) => {
                    holds_a_download(child)
                        || nodes.len() == 1 && self.people(child).len() > self.crowd()
                }
                None => is_group || nodes.len() == 1 && self.is_wrapper(child),
            };
            if is_class {
                self.visit(child);
            } else {
                students.extend(name.is_none().then_some(child));
                self.found.submissions.push(self.submission(folder, child, name));
            }
        }
        self.prefixes.extend(repository_prefix(folder, &students));
    }

    fn crowd(&self) -> usize {
        self.exercises.len() + CROWD
    }

    /// Which of these neighbours hold several students, as a course's sections do. A student may
    /// have several answers too, but then few others have, or their files have the same names.
    fn groups(&self, nodes: &[Node]) -> Vec<bool> {
        let people: Vec<_> = nodes.iter().map(|&node| self.people(node)).collect();
        let mut uses = BTreeMap::<&str, usize>::new();
        people.iter().flatten().for_each(|name| *uses.entry(name).or_default() += 1);
        let is_mixed = |names: &BTreeSet<String>| {
            let unique = names.iter().filter(|name| uses[name.as_str()] == 1).count();
            names.len() > self.exercises.len() && 2 * unique >= names.len()
        };
        let answering = nodes.iter().filter(|node| node.answers() > 0).count();
        let are_most_mixed = 2 * people.iter().filter(|names| is_mixed(names)).count() >= answering;
        let is_group = |(&node, names): (&Node, &BTreeSet<String>)| {
            let is_for_exercise = self.exercise_in(node.stem()).is_some_and(|rest| rest.is_empty());
            node.is_folder()
                && (holds_a_download(node)
                    || names::names_a_class(node.stem())
                    || is_for_exercise && !names.is_empty()
                    || is_mixed(names)
                        && (names.len() > self.crowd() || are_most_mixed && !node.is_repository()))
        };
        nodes.iter().zip(&people).map(is_group).collect()
    }

    /// Whether a folder that stands alone is around a class, and not around one student's files.
    fn is_wrapper(&self, folder: Node) -> bool {
        let (people, answers) = (self.people(folder).len(), folder.answers());
        if !folder.is_folder() || folder.is_repository() && answers < 2 {
            return false;
        }
        let holds_loose_answer = folder.children().any(|it| !it.is_folder() && it.answers() > 0);
        // What comes later is more likely to be one student's.
        if self.delivery > 0 && people < 2 {
            return names::is_impersonal(folder.stem()) || people == 1 && !holds_loose_answer;
        }
        people > 0 || answers != 1 || names::is_impersonal(folder.stem())
    }

    /// The names of those in a folder who have an answer, looking through the likes of `src`, and
    /// through a folder that only wraps them. `ada/ada_part1.cu` and `ada/gelu.cu` name nobody new.
    fn people(&self, folder: Node) -> BTreeSet<String> {
        let own = names::words(folder.stem());
        let is_own = |name: &str| !own.is_empty() && names::words(name).starts_with(&own);
        let answering: Vec<_> = folder.children().filter(|child| child.answers() > 0).collect();
        let mut people = BTreeSet::new();
        for &child in &answering {
            let name = self.plain_name(child);
            let names_nobody = name.is_empty()
                || names::is_impersonal(&name)
                || !child.is_folder() && (is_own(&name) || self.built_in.contains(&name));
            let below = (names_nobody || answering.len() == 1).then(|| self.people(child));
            match below {
                Some(mut below) if names_nobody || below.len() > 1 => people.append(&mut below),
                _ => _ = people.insert(name),
            }
        }
        people
    }

    /// What is left of a name that starts or ends with an exercise's id.
    fn exercise_in<'n>(&self, stem: &'n str) -> Option<&'n str> {
        let spelled = stem.to_ascii_lowercase().replace(['_', ' '], "-");
        let rest = |Exercise { id, .. }: &Exercise| {
            let after = spelled.strip_prefix(&format!("{id}-")).map(|_| &stem[id.len() + 1..]);
            let before = spelled.strip_suffix(&format!("-{id}")).map(|it| &stem[..it.len()]);
            (spelled == *id).then_some("").or(after).or(before)
        };
        self.exercises.iter().filter_map(rest).min_by_key(|rest| rest.len())
    }

    fn plain_name(&self, node: Node) -> String {
        let mut name = names::without_version(node.stem());
        if node.is_folder() {
            // As GitHub names the zip of a branch.
            name = name.trim_end_matches("-main").trim_end_matches("-master");
        }
        self.exercise_in(name).map_or(name, |rest| rest.trim_matches([' ', '-', '_'])).to_owned()
    }

    fn submission(
        &self,
        folder: Node,
        node: Node<'_, 'f>,
        name: Option<CourseName>,
    ) -> Submission<'f> {
        let student = match (&name, self.plain_name(node)) {
            (Some(name), _) => name.student.clone(),
            (None, plain) if plain.is_empty() && self.exercises.len() > 1 => {
                Some(folder.stem()).filter(|it| !it.is_empty()).unwrap_or("answers").to_owned()
            }
            (None, plain) if plain.is_empty() || names::is_impersonal(&plain) => {
                node.stem().to_owned()
            }
            (None, plain) => plain,
        };
        let section = folder.stem();
        let is_section = !names::names_a_class(section)
            && names::stage(section) == 0
            && self.exercise_in(section).is_none();
        Submission {
            id: name.as_ref().map(|name| name.id.clone()).filter(|id| !id.is_empty()),
            section: if is_section { section.to_owned() } else { String::new() },
            delivery: self.delivery,
            path: node.path(),
            files: Sent::all_of(node, self.delivery, name.as_ref()),
            ..Submission::new(&student)
        }
    }
}

/// Whether a course system has named the students in this folder, or in one below it.
fn holds_a_download(folder: Node) -> bool {
    let children = folder.named_children();
    let names = children.iter().filter_map(|(_, name)| name.as_ref());
    let students: BTreeSet<_> = names.map(|name| (&name.student, &name.id)).collect();
    students.len() > 1
        || children.iter().any(|(child, name)| {
            CourseName::moodle(child.name()).is_some() || name.is_none() && holds_a_download(*child)
        })
}

/// A README, a driver, a roster or our own feedback. Nothing that holds an answer is a stray.
fn is_stray(node: Node, is_in_a_download: bool) -> bool {
    let is_feedback = |file: &File| file.path.ends_with(FEEDBACK_ENDING);
    let is_no_code = node.files().all(|file| file.content.is_other());
    let is_loose = !node.is_folder() && is_no_code;
    node.answers() == 0
        && (names::names_staff_material(node.stem())
            || node.files().next().is_some() && node.files().all(is_feedback)
            || is_loose && (is_in_a_download || names::is_impersonal(node.stem()))
            || is_loose && names::has_staff_ending(node.name()))
}

/// `hw2-`, for `hw2-submissions/hw2-ada` or where most of the folders' names start with it.
fn repository_prefix(folder: Node, students: &[Node]) -> Option<String> {
    let repositories: Vec<_> = students.iter().filter(|node| node.is_folder()).collect();
    let mut uses = BTreeMap::<&str, usize>::new();
    for name in repositories.iter().map(|node| node.stem()) {
        let splits = name.match_indices('-').map(|(at, _)| name.split_at(at + 1));
        for (prefix, _) in splits.filter(|(_, rest)| rest.contains(char::is_alphabetic)) {
            *uses.entry(prefix).or_default() += 1;
        }
    }
    let assignment = folder.stem().strip_suffix("submissions");
    if let Some(prefix) = assignment.filter(|prefix| uses.contains_key(prefix)) {
        return Some(prefix.to_owned());
    }
    let (prefix, count) = uses.into_iter().max_by_key(|&(prefix, count)| (count, prefix.len()))?;
    // Two folders alone may be Mary-Ann's and Mary-Jo's.
    let is_assignment = names::is_impersonal(prefix)
        || repositories.iter().any(|node| node.is_repository())
        || count > 2;
    (count > 1 && 2 * count > repositories.len() && is_assignment).then(|| prefix.to_owned())
}
