//! `whichthread grade`: one answer, or a class's.

mod answers;
mod autograder;
mod outputs;
mod print;

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;
use whichthread_grade::{
    Assignment, Class, Exercise, Fault, Grader, Mark, Roster, Status, Student, Tally, Verdict,
};

use self::outputs::Outputs;
use crate::exercise_files;
use crate::failure::{ExitStatus, Failure};
use crate::files;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name from `whichthread exercises` or a teacher's exercise file; or a set of them, with
    /// commas between or in a folder
    exercise: PathBuf,
    /// Answers, or folders and zips of them, as from Canvas, Moodle or GitHub Classroom
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A CSV file of the class, which adds ids and those who sent nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Take all the files for this one student's
    #[arg(long, value_name = "NAME", conflicts_with = "roster")]
    student: Option<String>,
    #[command(flatten)]
    outputs: Outputs,
    /// The work allowed at each size, after which an answer needs review
    #[arg(long, value_name = "N", default_value_t = Grader::USUAL_STEPS)]
    max_steps: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    /// With commas between those of a set.
    exercise: String,
    points: f64,
    summary: String,
    results: Vec<MarkReport<'a>>,
    students: Vec<StudentReport<'a>>,
    tally: Vec<Tally>,
    skipped: &'a [String],
}

#[derive(Serialize)]
struct MarkReport<'a> {
    file: &'a str,
    student: &'a str,
    exercise: &'a str,
    late: bool,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

#[derive(Serialize)]
struct StudentReport<'a> {
    student: &'a str,
    id: Option<&'a str>,
    status: Status,
    score: Option<f64>,
    note: String,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let names = exercise_files::names_in_set(&args.exercise)?;
    let exercises = exercise_files::open_set(&names)?;
    let roster = args.roster.as_deref().map(read_roster).transpose()?;
    let chosen = args.paths.iter().filter(|path| path.extension().is_some_and(|it| it == "zip"));
    args.outputs.check(names.iter().chain(&args.roster).chain(chosen).map(PathBuf::as_path))?;

    let anonymous = args.outputs.gradescope.as_ref().map(|_| "submission");
    let only_student = args.student.as_deref().or(anonymous);
    let assignment = Assignment { exercises: &exercises, roster: roster.as_ref(), only_student };
    let grader = |exercise| Grader::new(exercise).with_steps(args.max_steps);
    let graders: Vec<_> = exercises.iter().map(grader).collect();
    let inbox = answers::fetch(&args.paths)?;
    let class = Class::grade(assignment, &inbox, |answers| answers::grade(&graders, answers));
    if class.students.is_empty() {
        return Err(Failure::Usage(format!("there is no answer in {}", args.paths[0].display())));
    }

    args.outputs.write(&class)?;
    print::class(output, &class)?;
    for path in args.outputs.paths() {
        writeln!(output, "Wrote {}", path.display())?;
    }
    output.json(report(&class))?;
    Ok(status(&class))
}

fn read_roster(path: &Path) -> Result<Roster, Failure> {
    let text = files::read_text(path, Roster::MOST_BYTES).map_err(Failure::file(path))?;
    Roster::parse(&text).map_err(|why| Failure::Usage(format!("{}: {why}", path.display())))
}

fn report<'a>(class: &'a Class) -> Report<'a> {
    let result = |(student, exercise, mark): (&'a Student, &'a Exercise, &'a Mark)| MarkReport {
        file: &mark.path,
        student: &student.name,
        exercise: &exercise.id,
        late: mark.is_late,
        verdict: &mark.verdict,
    };
    let student = |student: &'a Student| StudentReport {
        student: &student.name,
        id: student.id.as_deref(),
        status: student.status(),
        score: student.score(),
        note: student.note(),
    };
    Report {
        exercise: class.exercises.iter().map(|it| it.id.as_str()).collect::<Vec<_>>().join(","),
        points: class.points(),
        summary: class.summary(),
        results: class.marks().map(result).collect(),
        students: class.students.iter().map(student).collect(),
        tally: class.tally(),
        skipped: &class.skipped,
    }
}

/// An answer that ran and failed comes first, then one that could not run, then a limit.
fn status(class: &Class) -> ExitStatus {
    let status = |verdict: &Verdict| match verdict.fault? {
        Fault::Limit => Some(ExitStatus::Unavailable),
        Fault::CompileError => Some(ExitStatus::BadInput),
        _ if verdict.status == Status::NeedsReview => Some(ExitStatus::BadInput),
        _ => Some(ExitStatus::Mismatch),
    };
    let statuses = class.marks().filter_map(|(.., mark)| status(&mark.verdict));
    statuses.min_by_key(|status| *status as u8).unwrap_or(ExitStatus::AllWell)
}
