//! Grades a class, and carries it from one question to the next as text that the page stores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use whichthread_grade::{
    Answer, Assignment, Class, Exercise, Grader, Inbox, Roster, Student, Tally, Upload, Verdict,
    join_names, spell_score,
};
use whichthread_protocol::ask::{BytesWanted, GradeClass};
use whichthread_protocol::{
    ClassRow, ClassTable, Contents, DroppedFile, ExerciseFile, OrReason, Progress, ProjectFile,
};

use crate::{exercises, grading, progress};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const UNREADABLE: &str = "The class's table that this browser kept is damaged, or from a newer \
                          version. Drop the answers again to replace it.";

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    inbox: Inbox,
    roster: Option<Roster>,
    /// The text of the copy that graded it.
    exercise: String,
    /// The release that graded it. Another may judge better.
    release: String,
    /// A [`Verdicts`], as text, so that a version which cannot read them still has the files.
    verdicts: String,
}

/// By each answer's code, and then its other files.
type Verdicts = BTreeMap<String, Verdict>;

fn may_be_roster(path: &str, depth: usize) -> bool {
    depth == 0 && [".csv", ".tsv"].iter().any(|ending| path.to_lowercase().ends_with(ending))
}

pub(crate) fn bytes_wanted(BytesWanted { files }: &BytesWanted) -> Vec<u64> {
    let wanted = |(path, depth): &(String, usize)| match may_be_roster(path, *depth) {
        true => whichthread_lang::bytes_to_read(Roster::MOST_BYTES),
        false => Inbox::bytes_wanted(path, *depth),
    };
    files.iter().map(wanted).collect()
}

pub(crate) fn grade(question: GradeClass) -> OrReason<ClassTable> {
    let GradeClass { mut copies, saved, uploads, crashed } = question;
    let mut saved: Saved = match saved.map(|text| serde_json::from_str(&text)) {
        Some(Err(_)) if uploads.is_empty() => return Err(UNREADABLE.to_owned()),
        saved => saved.and_then(Result::ok).unwrap_or_default(),
    };
    saved.receive(uploads)?;

    copies.push(ExerciseFile::Text(saved.exercise.clone()));
    let exercises = [best_copy(&copies)?];
    let [exercise] = &exercises;
    let is_current = saved.exercise == exercise.text() && saved.release == RELEASE;
    let known = Some(&saved.verdicts).filter(|_| is_current);
    let mut known: Verdicts =
        known.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();

    let grader = Grader::new(exercise);
    let grade_all = |answers: &[Answer]| {
        let grade = |(position, answer): (usize, &Answer)| {
            let others = answer.other_files().flat_map(|(name, text)| [name, text]);
            let key = others.fold(answer.code.to_owned(), |key, part| key + "\0" + &part);
            let verdict = known.entry(key).or_insert_with(|| {
                progress::tell(&Progress::Grading { position, count: answers.len() });
                if crashed.contains(&position) {
                    Verdict::crashed()
                } else {
                    grader.grade(answer.sources(exercise))
                }
            });
            verdict.clone()
        };
        answers.iter().enumerate().map(grade).collect()
    };
    let assignment =
        Assignment { exercises: &exercises, roster: saved.roster.as_ref(), only_student: None };
    let class = Class::grade(assignment, &saved.inbox, grade_all);
    if class.students.is_empty() {
        return Err("There is no answer in that.".to_owned());
    }
    saved.exercise = exercise.text().to_owned();
    saved.release = RELEASE.to_owned();
    saved.verdicts = serde_json::to_string(&known).map_err(|error| error.to_string())?;
    Ok(present(&class, serde_json::to_string(&saved).map_err(|error| error.to_string())?))
}

impl Saved {
    /// Among other files, a CSV file that is no roster is only a stray.
    fn receive(&mut self, uploads: Vec<DroppedFile>) -> OrReason<()> {
        let (is_alone, mut files) = (uploads.len() == 1, Vec::new());
        for DroppedFile { path, depth, bytes } in uploads {
            let table = bytes.as_ref().ok().filter(|_| may_be_roster(&path, depth));
            match table.map(|bytes| Roster::parse(&whichthread_lang::decode(bytes))) {
                Some(Ok(roster)) => self.roster = Some(roster),
                Some(Err(why)) if is_alone => return Err(format!("{path} is no roster: {why}.")),
                _ => files.push(Upload { path, depth, bytes }),
            }
        }
        if !files.is_empty() {
            self.inbox.deliver(files);
        }
        Ok(())
    }
}

/// The first copy, unless it is a hand-out and the teacher's own is among the others.
fn best_copy(copies: &[ExerciseFile]) -> OrReason<Exercise> {
    let shown = exercises::open(copies.first().ok_or("There is no exercise.")?)?;
    let is_original = |copy: &Exercise| {
        !copy.is_hand_out() && (&copy.id, &copy.signature) == (&shown.id, &shown.signature)
    };
    let original = copies.iter().filter_map(|copy| exercises::open(copy).ok()).find(is_original);
    Ok(original.unwrap_or(shown))
}

fn describe_copy(exercise: &Exercise) -> String {
    let sizes = exercise.sizes();
    let hidden = sizes.iter().filter(|&&size| exercise.is_hidden(size)).count() as u64;
    if exercise.is_built_in() {
        "Graded with the built-in exercise.".to_owned()
    } else if exercise.is_hand_out() {
        "Graded with the students’ copy, which has no hidden sizes and no points. Drop your own \
         copy of the exercise here, and the table is graded again."
            .to_owned()
    } else if hidden == 0 {
        "Graded with the teacher’s copy, which has no hidden sizes.".to_owned()
    } else {
        let hidden = whichthread_diagnose::words::count(hidden, "hidden size");
        format!("Graded with the teacher’s copy, and its {hidden}.")
    }
}

fn present(class: &Class, saved: String) -> ClassTable {
    let file = |(path, text): &(String, String)| ProjectFile {
        path: path.clone(),
        contents: Contents::Text(text.clone()),
    };
    let row = |(student, feedback_name): (&Student, String)| {
        let (mark, cell) = (&student.marks[0], |column| class.cell(student, column));
        ClassRow {
            student: cell("student"),
            id: student.id.clone(),
            path: mark.path.clone(),
            code: mark.code.clone(),
            name: mark.name.clone(),
            other_files: mark.other_files.iter().map(file).collect(),
            standing: grading::standing(&mark.verdict),
            score: cell("score"),
            fault: cell("fault"),
            failing_size: cell("first_failing_size"),
            message: cell("message"),
            note: cell("note"),
            feedback: class.feedback(student),
            feedback_name,
        }
    };
    let tally = |Tally { title, students, .. }| {
        (format!("{} × {title}", students.len()), join_names(&students))
    };
    ClassTable {
        summary: class.summary(),
        copy: describe_copy(&class.exercises[0]),
        is_by_hand_out: class.exercises[0].is_hand_out(),
        points: class.is_weighted().then(|| spell_score(class.points())),
        rows: class.students.iter().zip(class.feedback_names()).map(row).collect(),
        tally: class.tally().into_iter().map(tally).collect(),
        skipped: class.skipped.clone(),
        csv: class.csv(),
        feedback_zip: class.feedback_zip(),
        saved,
    }
}
