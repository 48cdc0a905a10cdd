//! From the files that a class has sent to a mark for each student. The page and the companion
//! only fetch the bytes and show the rows, so they agree.

mod accents;
mod answer;
mod choice;
mod feedback;
mod inbox;
mod layout;
mod names;
mod roster;
mod submission;
mod table;
mod tree;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use whichthread_diagnose::words;

pub use self::answer::Answer;
pub use self::inbox::{Inbox, Upload};
pub use self::roster::{Roster, RosterError};
pub use self::table::{join_names, spell_score};

use self::choice::{Choice, Shortlist};
use self::layout::Layout;
use self::submission::{Sent, Submission};
use crate::{Exercise, Fault, Status, Verdict};

/// What was set, and to whom.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    /// At least one, each with an id of its own.
    pub exercises: &'a [Exercise],
    pub roster: Option<&'a Roster>,
    /// If all the files are one student's, as in an autograder, that student's name.
    pub only_student: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Class {
    /// In order of their names.
    pub students: Vec<Student>,
    /// The paths of the files that are no student's.
    pub skipped: Vec<String>,
    pub exercises: Vec<Exercise>,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    /// Whether there is a roster that lacks them.
    pub(crate) is_unlisted: bool,
    /// One for each exercise.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    /// The file that was graded, or else the student's folder. A zip counts as a folder.
    pub path: String,
    pub code: Option<String>,
    /// Its path from the student's folder.
    pub name: String,
    /// The path and text of each of the student's other files that it may need.
    pub other_files: Vec<(String, String)>,
    /// Whether the course system says so.
    pub is_late: bool,
    /// Which of several files was graded, as a sentence.
    pub(crate) choice: Option<String>,
    pub verdict: Verdict,
}

/// Those who did not pass for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub fault: Fault,
    pub title: String,
    pub students: Vec<String>,
}

impl Class {
    /// `grade` is called once, and gives a verdict on each answer, in order.
    pub fn grade(
        assignment: Assignment,
        inbox: &Inbox,
        grade: impl FnOnce(&[Answer]) -> Vec<Verdict>,
    ) -> Self {
        let exercises = assignment.exercises;
        let Layout { submissions, strays } = match assignment.only_student {
            Some(student) => Layout::of_one(&inbox.deliveries, student),
            None => Layout::of(&inbox.deliveries, exercises),
        };
        let mut submissions = submission::unite(submissions);
        if let Some(roster) = assignment.roster {
            submissions = roster.apply(submissions);
        }
        submissions.sort_by_cached_key(|it| names::sort_key(&it.student));

        let shortlists = |submission| -> Vec<_> {
            (0..exercises.len()).map(|at| choice::shortlist(submission, exercises, at)).collect()
        };
        let shortlists: Vec<_> = submissions.iter().map(shortlists).collect();
        let mut answers = Vec::new();
        for (submission, shortlists) in submissions.iter().zip(&shortlists) {
            for (exercise, shortlist) in shortlists.iter().enumerate() {
                let files = shortlist.iter().flatten();
                answers.extend(files.map(|sent| Answer::new(exercise, sent, submission)));
            }
        }
        let mut verdicts = grade(&answers).into_iter();
        let student = |(submission, shortlists)| {
            Student::new(submission, shortlists, exercises, &mut verdicts)
        };
        let students = submissions.iter().zip(shortlists).map(student).collect();
        let mut skipped: Vec<_> = strays.iter().map(|file| file.path.clone()).collect();
        skipped.sort();
        skipped.dedup();
        Self { students, skipped, exercises: exercises.to_vec() }
    }

    /// Each student's marks in turn.
    pub fn marks(&self) -> impl Iterator<Item = (&Student, &Exercise, &Mark)> {
        self.students.iter().flat_map(|student| {
            self.exercises.iter().zip(&student.marks).map(move |(it, mark)| (student, it, mark))
        })
    }

    /// The most that a student can score.
    pub fn points(&self) -> f64 {
        self.exercises.iter().map(Exercise::points).sum()
    }

    /// `60 answers: 41 passed, 17 failed, 2 need review`.
    pub fn summary(&self) -> String {
        let count =
            |status| self.marks().filter(|(.., mark)| mark.verdict.status == status).count();
        let [passed, failed, unsure] =
            [Status::Passed, Status::Failed, Status::NeedsReview].map(count);
        let answers = words::count((passed + failed + unsure) as u64, "answer");
        let need = words::plural(unsure as u64, "needs", "need");
        format!("{answers}: {passed} passed, {failed} failed, {unsure} {need} review")
    }

    /// The commonest fault first.
    pub fn tally(&self) -> Vec<Tally> {
        let mut by_fault = BTreeMap::<Fault, Vec<String>>::new();
        for (Student { name, .. }, exercise, mark) in self.marks() {
            if let Some(fault) = mark.verdict.fault {
                by_fault.entry(fault).or_default().push(match self.exercises.len() {
                    1 => name.clone(),
                    _ => format!("{name} ({})", exercise.id),
                });
            }
        }
        let tally = |(fault, students): (Fault, _)| Tally {
            fault,
            title: fault.title().to_owned(),
            students,
        };
        let mut tallies: Vec<_> = by_fault.into_iter().map(tally).collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.students.len()));
        tallies
    }
}

impl Student {
    fn new<'s>(
        submission: &'s Submission<'s>,
        shortlists: Vec<Shortlist<'s>>,
        exercises: &[Exercise],
        verdicts: &mut impl Iterator<Item = Verdict>,
    ) -> Self {
        let mut verdict = || verdicts.next().expect("there is a verdict on each answer");
        let mut grade = |files: Vec<&'s Sent<'s>>| -> Vec<_> {
            files.into_iter().map(|sent| (sent, verdict())).collect()
        };
        let graded: Vec<_> = shortlists.into_iter().map(|it| it.map(&mut grade)).collect();
        let passing = graded.iter().flatten().flatten().filter(|(_, verdict)| verdict.passed);
        let passing: Vec<_> = passing.map(|(sent, _)| &sent.file.path).collect();
        let has_passed = |sent: &Sent| passing.contains(&&sent.file.path);

        let mark = |(exercise, graded): (usize, Result<_, _>)| {
            let choice = graded.map(|it| choice::settle(submission, it, exercises, has_passed));
            let Choice { file, verdict } = *choice.unwrap_or_else(|review| review);
            let mut others = choice::candidates(submission, exercises, exercise);
            let code = file.and_then(choice::code);
            others.retain(|other| {
                choice::is_answer(other) && choice::code(other) != code
                    || choice::code(other).is_none() && code.is_some()
            });
            let choice = file.filter(|_| !others.is_empty()).map(|file| {
                format!("{} counts, and not {}.", choice::list(&[file]), choice::list(&others))
            });
            let answer = file.map(|sent| Answer::new(exercise, sent, submission));
            Mark {
                path: file.map_or(&submission.path, |sent| &sent.file.path).clone(),
                code: code.map(str::to_owned),
                name: file.map(|sent| sent.name.clone()).unwrap_or_default(),
                other_files: answer.iter().flat_map(Answer::other_files).collect(),
                is_late: file.or(submission.files.last()).is_some_and(|sent| sent.is_late),
                choice,
                verdict,
            }
        };
        Self {
            name: submission.student.clone(),
            id: submission.id.clone(),
            is_unlisted: submission.is_unlisted,
            marks: graded.into_iter().enumerate().map(mark).collect(),
        }
    }

    /// A person must look if any answer needs that, and otherwise all must pass.
    pub fn status(&self) -> Status {
        let has = |status| self.marks.iter().any(|mark| mark.verdict.status == status);
        [Status::NeedsReview, Status::Failed]
            .into_iter()
            .find(|&it| has(it))
            .unwrap_or(Status::Passed)
    }

    /// The total, unless an answer needs review.
    pub fn score(&self) -> Option<f64> {
        self.marks.iter().map(|mark| mark.verdict.score).sum()
    }

    /// What a teacher should know beside the marks, in sentences.
    pub fn note(&self) -> String {
        let late = self.marks.iter().any(|mark| mark.is_late).then_some("Late.");
        let unlisted = self.is_unlisted.then_some("Not on the roster.");
        let choices = self.marks.iter().filter_map(|mark| mark.choice.as_deref());
        late.into_iter().chain(unlisted).chain(choices).collect::<Vec<_>>().join(" ")
    }
}
