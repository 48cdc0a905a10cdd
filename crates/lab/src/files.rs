//! What to do with files that the reader drops or chooses. None ever replaces saved work.

use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use whichthread_figures::dom;
use whichthread_protocol::{ExerciseFile, OrReason, Sheet, Upload, ask};

use crate::host::{self, Given};
use crate::work::{self, SavedWork};
use crate::workers::Worker;
use crate::{Lab, class, route, screens, ui};

const MIB: usize = 1 << 20;
const MOST_PROGRAMS: usize = 200;

pub(crate) fn receive(lab: Lab) {
    let given = host::take_files();
    lab.notices.dismiss();
    dom::spawn(async move {
        lab.notices.accept(sort(lab, given).await);
        screens::refresh(lab);
    });
}

fn ends_with(file: &Given, endings: &[&str]) -> bool {
    let path = file.path().to_ascii_lowercase();
    endings.iter().any(|ending| path.ends_with(ending))
}

async fn sort(lab: Lab, given: Vec<Given>) -> OrReason<()> {
    let on_workbench = !ui::element("bench").hidden();
    let mut sheet = lab.workbench.sheet.peek().filter(|_| on_workbench);
    let (mut others, mut refusal) = (Vec::new(), None);
    let is_alone = given.len() == 1;
    for file in given {
        let is_a = |ending| ends_with(&file, &[ending]) && file.depth() == 0 && !file.is_answer();
        let opened = match (is_a(".json"), is_a(".md")) {
            (true, _) => import(lab, &file).await,
            (_, true) => open_exercise(lab, &file).await.map(|it| sheet = Some(it.into())),
            _ => {
                others.push(file);
                continue;
            }
        };
        // Among a class's files, it is only a stray.
        if let Err(why) = opened {
            let is_readme = file.path().to_ascii_lowercase().starts_with("readme");
            refusal = refusal.or((is_alone || !is_readme).then_some(why));
            others.extend((!is_alone).then_some(file));
        }
    }
    let is_for_class = |sheet: &Sheet| match &others[..] {
        [] => false,
        // One program is the reader's own, unless it is dropped on a table as a late answer.
        [only] if only.depth() == 0 && !ends_with(only, &[".zip", ".csv", "/"]) => {
            only.is_answer() || only.is_dropped() && lab.class.is_on_show(sheet)
        }
        _ => true,
    };
    match sheet {
        Some(sheet) if is_for_class(&sheet) => {
            if let Some(why) = refusal {
                lab.notices.say(&why);
            }
            class::add(lab, &sheet, uploads(&others).await?).await
        }
        sheet => {
            keep(lab, others, sheet.map(|sheet| sheet.file.clone())).await?;
            refusal.map_or(Ok(()), Err)
        }
    }
}

async fn import(lab: Lab, file: &Given) -> OrReason<()> {
    let items = host::import_work(&text(file, 32 * MIB).await?);
    let items = ui::count(items.map_err(|why| why.as_string().unwrap_or_default())?.into(), "item");
    lab.notices.say(&format!("Imported {items}. Nothing here was overwritten."));
    route::go(lab, "work");
    Ok(())
}

async fn open_exercise(lab: Lab, file: &Given) -> OrReason<Sheet> {
    let exercise = ExerciseFile::Text(text(file, MIB).await?);
    let sheet = Worker::Desk.ask(ask::Open { exercise }).await;
    let sheet = sheet.map_err(|why| format!("{why} The file is `{}`.", file.path()))?;
    route::go(lab, &route::of_saved(&work::answer(&sheet).0));
    Ok(sheet)
}

/// Saves each program as a file of its own, and opens the first.
async fn keep(lab: Lab, mut files: Vec<Given>, exercise: Option<ExerciseFile>) -> OrReason<()> {
    let for_a_class = "To grade a class, open its exercise first, and drop them on that.";
    if files.is_empty() {
        return Ok(());
    }
    files.retain(|file| match file.depth() {
        0 => !ends_with(file, &[".zip", ".json", ".md", "/"]),
        _ => ends_with(file, &[".cu"]) && !file.path().contains("/."),
    });
    match files.len() {
        0 => return Err(format!("There is no `.cu` file among those. {for_a_class}")),
        1 => {}
        2..=MOST_PROGRAMS => {
            lab.notices.say(&format!("The files are under Your work. {for_a_class}"))
        }
        _ => return Err(format!("At most {MOST_PROGRAMS} files open at once. {for_a_class}")),
    }
    let mut first = None;
    for file in files.iter().rev() {
        let Some(code) = lab.notices.accept(text(file, MIB).await) else { continue };
        let work = SavedWork { exercise: exercise.clone(), ..SavedWork::file(&file.path(), code) };
        first = Some(work.keep_copy(""));
    }
    if let Some(key) = first {
        route::go(lab, &route::of_saved(&key));
    }
    Ok(())
}

async fn uploads(files: &[Given]) -> OrReason<Vec<Upload>> {
    let places = files.iter().map(|file| (file.path(), file.depth())).collect();
    let wanted = Worker::Desk.ask(ask::BytesWanted { files: places }).await?;
    let mut uploads = Vec::new();
    for (file, wanted) in files.iter().zip(wanted) {
        let bytes = if wanted == 0 { Ok(Vec::new()) } else { bytes(file, wanted as usize).await };
        uploads.push(Upload { path: file.path(), depth: file.depth(), bytes });
    }
    Ok(uploads)
}

async fn bytes(file: &Given, most: usize) -> OrReason<Vec<u8>> {
    let bytes = JsFuture::from(file.read(most)).await.map_err(|_| "it would not open")?;
    Ok(Uint8Array::new(&bytes).to_vec())
}

async fn text(file: &Given, most: usize) -> OrReason<String> {
    let refuse = |why: &str| format!("{} cannot be opened: {why}.", file.path());
    let bytes = bytes(file, most + 1).await.map_err(|why| refuse(&why))?;
    if bytes.len() > most {
        return Err(refuse(&format!("it is larger than {} MiB", most / MIB)));
    }
    Worker::Desk.ask(ask::Decode { bytes }).await
}
