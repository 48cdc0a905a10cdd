//! Opens whatever the address names. That never changes saved work.

use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;
use whichthread_protocol::{ExerciseFile, OrReason, Shared, Sheet, ask};

use crate::address::Address;
use crate::host;
use crate::notices::Notices;
use crate::work::{self, SavedWork, Store};
use crate::workbench::{Opening, Wish, Workbench};
use crate::workers::{Worker, spawn_for_effect};

const FIRST_EXAMPLE: &str = "missing-block";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Screen {
    Loading,
    Workbench,
    Exercises,
    SavedWork,
}

/// What the address has led to.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) screen: ReadSignal<Screen>,
    /// Whether other work is on its way to the workbench.
    pub(crate) is_opening: ReadSignal<bool>,
}

pub(crate) fn follow(address: Address, workbench: Workbench, notices: Notices) -> Route {
    let (screen, set_screen) = signal(Screen::Loading);
    let (is_opening, set_opening) = signal(false);
    let show = move |screen| {
        set_screen.set(screen);
        set_opening.set(false);
    };
    let show_list = move |list| {
        workbench.runner.reset();
        show(list);
    };
    let open = move |opening| {
        workbench.open(opening);
        show(Screen::Workbench);
    };
    Effect::new(move || {
        let fragment = address.fragment();
        set_opening.set(true);
        match fragment.as_str() {
            "exercises" => show_list(Screen::Exercises),
            "work" => show_list(Screen::SavedWork),
            _ => spawn_for_effect(async move {
                match notices.accept(find(workbench.work.store, &fragment).await) {
                    Some(opening) => open(opening),
                    None if fragment.is_empty() => open(Opening::default()),
                    None => address.redirect(""),
                }
            }),
        }
    });
    Route { screen, is_opening }
}

async fn find(store: Store, fragment: &str) -> OrReason<Opening> {
    match fragment.split_once('=') {
        Some(("listing", name)) => fetch("listings/", name).await,
        Some(("example", name)) => fetch("lab/examples/", name).await,
        Some(("file", key)) => saved(store, key).await,
        _ if fragment.is_empty() => {
            match untrack(|| store.all()).into_iter().find(|(_, work)| work.exercise.is_none()) {
                Some((key, _)) => saved(store, &key).await,
                None => fetch("lab/examples/", FIRST_EXAMPLE).await,
            }
        }
        _ => {
            let shared = Worker::Desk.ask(ask::ReadLink { fragment: fragment.to_owned() }).await?;
            linked(store, shared).await
        }
    }
}

async fn fetch(folder: &str, name: &str) -> OrReason<Opening> {
    let file = [name.trim_end_matches(".cu"), ".cu"].concat();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    let text = match is_plain {
        true => JsFuture::from(host::fetch_text(&[folder, &file].concat())).await.ok(),
        false => None,
    };
    let code = text.and_then(|text| text.as_string());
    let code = code.ok_or_else(|| format!("The program `{file}` could not be loaded."))?;
    Ok(Opening {
        work: SavedWork::of_file(&file, code).provisionally_named(),
        ..Opening::default()
    })
}

async fn sheet_of(exercise: Option<ExerciseFile>) -> OrReason<Option<Arc<Sheet>>> {
    let Some(exercise) = exercise else { return Ok(None) };
    Ok(Some(Arc::new(Worker::Desk.ask(ask::Open { exercise }).await?)))
}

async fn saved(store: Store, key: &str) -> OrReason<Opening> {
    let missing = "That file is not in this browser. To show code to someone, use Share a link.";
    let work = store.load(key).ok_or(missing)?;
    let sheet = sheet_of(work.exercise.clone()).await?;
    Ok(Opening { key: Some(key.to_owned()), work, sheet, ..Opening::default() })
}

async fn linked(store: Store, shared: Shared) -> OrReason<Opening> {
    let Shared { exercise, project, form, size, selection, tab } = shared;
    let sheet = sheet_of(exercise.clone()).await?;
    let (key, work) = match (project, &sheet) {
        (Some(project), _) => {
            let work = SavedWork::of_project(&project.files[0].path.clone(), project);
            (None, SavedWork { exercise, form, ..work.provisionally_named() })
        }
        (None, Some(sheet)) => {
            let (key, work) = work::answer(store, sheet);
            (Some(key), work)
        }
        (None, None) => {
            let why =
                "This link holds no code and no exercise: perhaps only a part of it was copied.";
            return Err(why.to_owned());
        }
    };
    Ok(Opening { key, work, sheet, wish: Wish { size, selection }, tab })
}
