//! `whichthread exercises`: the built-in exercises, and a teacher's own.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use whichthread_grade::{
    Budget, Exercise, Link, LinkedExercise, Proof, TEMPLATE, Unproved, built_in, printable,
};

use crate::exercise_files::open;
use crate::failure::{ExitStatus, Failure};
use crate::output::Output;
use crate::style::{BAD, FAINT, GOOD, STRONG};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the built-in exercises (the default)
    List,
    /// Print an exercise's task, and on request its hints and solution
    Show {
        /// A built-in exercise's name, or an exercise file
        exercise: PathBuf,
        /// Also print this many hints
        #[arg(long, value_name = "N", default_value_t = 0)]
        hints: usize,
        /// Also print the solution
        #[arg(long)]
        solution: bool,
    },
    /// Write starters as NAME.cu, leaving alone any file that exists
    Starters {
        /// Names or exercise files [default: every built-in exercise]
        exercises: Vec<PathBuf>,
        /// Where to write them
        #[arg(long, value_name = "FOLDER", default_value = ".")]
        out: PathBuf,
    },
    /// Write a working exercise file, to change into your own
    Template {
        /// The new file
        #[arg(default_value = "my-exercise.md")]
        file: PathBuf,
    },
    /// Check that an exercise's starter fails and its solution passes
    Prove {
        /// Your exercise file
        exercise: PathBuf,
    },
    /// Prove an exercise, and make the students' copy, which has no solution
    HandOut {
        /// Your exercise file
        exercise: PathBuf,
        /// The students' file [default: ID.handout.md]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Print a link to the lesson at this address, in place of the default file
        #[arg(long, value_name = "URL")]
        link: Option<String>,
    },
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    match args.action.as_ref().unwrap_or(&Action::List) {
        Action::List => list(output)?,
        Action::Show { exercise, hints, solution } => {
            show(&open(exercise)?, *hints, *solution, output)?
        }
        Action::Starters { exercises, out } => starters(exercises, out, output)?,
        Action::Template { file } => template(file, output)?,
        Action::Prove { exercise } => return Ok(report(&open(exercise)?.prove(), output)?),
        Action::HandOut { exercise, out, link } => {
            return hand_out(&open(exercise)?, out.as_deref(), link.as_deref(), output);
        }
    }
    Ok(ExitStatus::AllWell)
}

fn list(output: &mut Output) -> io::Result<()> {
    let exercises = built_in();
    let width = exercises.iter().map(|exercise| exercise.id.len()).max().unwrap_or(0);
    for lesson in exercises.chunk_by(|ours, theirs| ours.lesson() == theirs.lesson()) {
        writeln!(output, "{STRONG}Lesson: {}{STRONG:#}\n", lesson[0].lesson().unwrap_or_default())?;
        for group in lesson.chunk_by(|ours, theirs| ours.topic == theirs.topic) {
            writeln!(output, "{STRONG}{}{STRONG:#}", group[0].topic)?;
            group.iter().try_for_each(|it| writeln!(output, "  {:width$}  {}", it.id, it.title))?;
            writeln!(output)?;
        }
    }
    writeln!(output, "Start one with `whichthread exercises starters add-index`.")?;
    let entry = |it: &Exercise| {
        json!({
            "id": it.id, "title": it.title, "lesson": it.lesson(), "topic": it.topic,
            "signature": it.signature,
        })
    };
    output.json(json!({ "exercises": exercises.iter().map(entry).collect::<Vec<_>>() }))
}

fn show(
    exercise: &Exercise,
    hints: usize,
    solution: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let Exercise { id, title, task, signature, starter, budgets, .. } = exercise;
    let hints = &exercise.hints[..hints.min(exercise.hints.len())];
    if solution && exercise.solution.is_none() {
        return Err(Failure::usage("this is a handed-out exercise, which holds no solution"));
    }
    let solution = exercise
        .solution
        .as_ref()
        .filter(|_| solution)
        .map(|it| format!("{}\n{}", it.code, it.explanation));

    let mut sections =
        vec![(title.clone(), format!("{}\n\n{signature}", exercise.task_with_headers()))];
    let budget = |Budget { measure, most, size }: &Budget| {
        format!("{}: at most {most}, at {}\n", measure.title(), exercise.name_size(*size))
    };
    if !budgets.is_empty() {
        sections.push(("Budgets".to_owned(), budgets.iter().map(budget).collect()));
    }
    sections
        .extend((1..).zip(hints).map(|(number, hint)| (format!("Hint {number}"), hint.clone())));
    sections.extend(solution.iter().map(|text| ("Solution".to_owned(), text.clone())));
    for (heading, text) in sections {
        writeln!(output, "{STRONG}{}{STRONG:#}\n", printable(&heading))?;
        prose_lines(&text).try_for_each(|line| writeln!(output, "{line}"))?;
        writeln!(output)?;
    }
    Ok(output.json(json!({
        "id": id, "title": title, "task": task, "signature": signature, "starter": starter,
        "hints": hints, "solution": solution, "budgets": budgets,
    }))?)
}

fn prose_lines(markdown: &str) -> impl Iterator<Item = String> {
    markdown
        .lines()
        .filter(|line| !line.starts_with("```"))
        .map(|line| printable(&line.replace('\t', "    ")))
}

fn starters(names: &[PathBuf], folder: &Path, output: &mut Output) -> Result<(), Failure> {
    let named = names.iter().map(|name| open(name)).collect::<Result<Vec<_>, _>>()?;
    let exercises = if named.is_empty() { built_in() } else { named };
    fs::create_dir_all(folder).map_err(Failure::file(folder))?;
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for Exercise { id, title, task, starter, supplied, .. } in &exercises {
        let comment: String = prose_lines(&format!("{title}\n\n{task}"))
            .map(|line| format!("// {line}").trim_end().to_owned() + "\n")
            .collect();
        let headers = supplied.iter().map(|header| (header.name.clone(), header.code.clone()));
        for (name, text) in
            [(format!("{id}.cu"), format!("{comment}\n{starter}"))].into_iter().chain(headers)
        {
            let path = folder.join(name);
            if create(&path, &text)? {
                writeln!(output, "Wrote {}", path.display())?;
                written.push(path.display().to_string());
            } else {
                writeln!(output, "{FAINT}Kept  {}, which exists{FAINT:#}", path.display())?;
                kept.push(path.display().to_string());
            }
        }
    }
    let (id, name) =
        (&exercises[0].id, names.first().map_or(Path::new(&exercises[0].id), PathBuf::as_path));
    let answer = folder.join(format!("{id}.cu"));
    writeln!(
        output,
        "\nCheck your answer with `whichthread grade {} {}`.",
        name.display(),
        answer.display()
    )?;
    Ok(output.json(json!({ "written": written, "kept": kept }))?)
}

/// Writes a new file. False if one is there already.
fn create(path: &Path, text: &str) -> Result<bool, Failure> {
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map(|()| true)
            .map_err(Failure::file(path)),
    }
}

fn exists(path: &Path) -> Failure {
    Failure::Usage(format!("{} exists, and was left as it is: choose another name", path.display()))
}

fn template(path: &Path, output: &mut Output) -> Result<(), Failure> {
    if !create(path, TEMPLATE)? {
        return Err(exists(path));
    }
    let path = path.display().to_string();
    writeln!(output, "Wrote {path}\nChange it, then run `whichthread exercises prove {path}`.")?;
    Ok(output.json(json!({ "written": [path] }))?)
}

fn report(proof: &Proof, output: &mut Output) -> io::Result<ExitStatus> {
    for (name, verdict) in
        [("Starter", Some(&proof.starter)), ("Solution", proof.solution.as_ref())]
    {
        let Some(verdict) = verdict else { continue };
        let shown = if name == "Solution" && !verdict.passed { usize::MAX } else { 1 };
        write!(output, "{name}: {}. ", verdict.status.name())?;
        verdict.lines().iter().take(shown).try_for_each(|line| writeln!(output, "{line}"))?;
    }
    let is_proved = proof.problems.is_empty();
    if is_proved {
        writeln!(output, "\n{GOOD}Proved:{GOOD:#} the starter fails and the solution passes.")?;
    } else {
        writeln!(output, "\n{BAD}Not proved.{BAD:#} {}", proof.problems.join(" "))?;
    }
    output.json(json!({ "proved": is_proved, "problems": proof.problems, "starter": proof.starter, "solution": proof.solution }))?;
    Ok(if is_proved { ExitStatus::AllWell } else { ExitStatus::Mismatch })
}

fn hand_out(
    exercise: &Exercise,
    out: Option<&Path>,
    site: Option<&str>,
    output: &mut Output,
) -> Result<ExitStatus, Failure> {
    let lab = site.map(lab_address).transpose()?;
    let text = match exercise.hand_out() {
        Ok(text) => text,
        Err(Unproved(proof)) => return Ok(report(&proof, output)?),
    };
    let linked = match exercise.is_built_in() {
        true => LinkedExercise::BuiltIn(exercise.id.clone()),
        false => LinkedExercise::HandedOut(text.clone()),
    };
    let fragment = Link { exercise: Some(linked), ..Link::default() }.fragment();
    let link = lab.map(|lab| format!("{lab}#{fragment}"));
    let usual = PathBuf::from(format!("{}.handout.md", exercise.id));
    let file = out.or(link.is_none().then_some(&usual));
    if let Some(path) = file {
        write_hand_out(exercise, &text, path)?;
        writeln!(output, "Wrote {}, which has no solution and no hidden sizes.", path.display())?;
    }
    link.iter().try_for_each(|link| writeln!(output, "{link}"))?;
    output.json(json!({ "proved": true, "file": file.map(|path| path.display().to_string()), "link": link }))?;
    Ok(ExitStatus::AllWell)
}

/// Replaces an earlier hand-out of the same exercise, and nothing else.
fn write_hand_out(exercise: &Exercise, text: &str, path: &Path) -> Result<(), Failure> {
    let is_earlier = |old: Exercise| old.id == exercise.id && old.is_hand_out();
    if create(path, text)? {
        Ok(())
    } else if open(path).is_ok_and(is_earlier) {
        fs::write(path, text).map_err(Failure::file(path))
    } else {
        Err(exists(path))
    }
}

/// `site` is the lesson's address as it was copied from a browser, whichever page that was on.
fn lab_address(site: &str) -> Result<String, Failure> {
    let page = site.trim().split(['#', '?']).next().unwrap_or_default();
    if !(page.starts_with("https://") || page.starts_with("http://")) {
        return Err(Failure::usage(
            "--link takes the lesson's address, which starts with https:// or http://",
        ));
    }
    let folder =
        page.trim_end_matches("lab.html").trim_end_matches("index.html").trim_end_matches('/');
    Ok(format!("{folder}/lab.html"))
}
