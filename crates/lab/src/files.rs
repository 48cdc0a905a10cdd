//! What to do with files that the reader drops or chooses. None ever replaces saved work.

use whichthread_figures::dom;
use whichthread_protocol::{Answer, ExerciseFile, Outcome, ask};

use crate::host::{self, Given};
use crate::work::{self, Work};
use crate::workers::Worker;
use crate::{Lab, bench, route, screens, ui};

pub(crate) fn receive(lab: Lab) {
    let given = host::take_files();
    lab.notices.dismiss();
    dom::spawn(async move {
        lab.notices.accept(sort(lab, given).await);
        screens::refresh(lab);
    });
}

async fn sort(lab: Lab, given: Vec<Given>) -> Outcome<()> {
    if given.is_empty() {
        return Err("There is no `.cu` file in that.".to_owned());
    }
    let on_bench = !ui::element("bench").hidden();
    let mut sheet = lab.bench.sheet.peek().filter(|_| on_bench);
    let (mut programs, mut destination) = (Vec::new(), None);
    for file in given {
        let path = file.path().to_ascii_lowercase();
        let is_a = |ending| path.ends_with(ending) && !file.is_answer();
        if is_a(".json") {
            let items = host::import_work(&text(&file)?);
            let items = items.map_err(|why| why.as_string().unwrap_or_default())?;
            let items = ui::count(items.into(), "item");
            lab.notices.say(&format!("Imported {items}. Nothing here was overwritten."));
            destination = Some("work".to_owned());
        } else if is_a(".md") {
            let exercise = ExerciseFile::Text(text(&file)?);
            let opened = Worker::Desk.ask(ask::Open { exercise }).await?;
            destination = Some(route::of_saved(&work::answer(&opened).0));
            sheet = Some(opened.into());
        } else {
            programs.push(file);
        }
    }
    match sheet {
        Some(sheet) if programs.len() > 1 || programs.iter().any(Given::is_answer) => {
            let answer = |file: &Given| Answer {
                path: file.path(),
                code: file.problem().map_or_else(|| Ok(file.text()), Err),
            };
            bench::grade_class(lab, sheet, programs.iter().map(answer).collect());
        }
        _ => {
            let exercise = sheet.map(|sheet| sheet.file.clone());
            destination = keep(lab, &programs, exercise).or(destination);
        }
    }
    if let Some(destination) = destination {
        route::go(lab, &destination);
    }
    Ok(())
}

/// Saves each as a file of its own, and gives the address of the first.
fn keep(lab: Lab, programs: &[Given], exercise: Option<ExerciseFile>) -> Option<String> {
    if programs.len() > 1 {
        let says = "The files are under Your work. To grade them, drop them on an exercise.";
        lab.notices.say(says);
    }
    let mut first = None;
    for file in programs.iter().rev() {
        let Some(code) = lab.notices.accept(text(file)) else { continue };
        let work = Work { exercise: exercise.clone(), ..Work::file(&file.path(), code) };
        first = Some(route::of_saved(&work.keep_copy("")));
    }
    first
}

fn text(file: &Given) -> Outcome<String> {
    match file.problem() {
        Some(problem) => Err(format!("{} cannot be opened: {problem}.", file.path())),
        None => Ok(file.text()),
    }
}
