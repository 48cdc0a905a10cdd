//! What to do with files that the reader drops or chooses. None ever replaces saved work.

mod project;
mod reading;

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use web_sys::CustomEvent;
use whichthread_protocol::{ExerciseFile, FileRole, OrReason, Project, ProjectFile, Sheet, ask};

use self::reading::MIB;
use crate::address::{self, Address};
use crate::class::Class;
use crate::focus::focus;
use crate::host::Given;
use crate::notices::Notices;
use crate::routing::Screen;
use crate::work::{self, SavedWork};
use crate::workbench::OpenWork;
use crate::workers::Worker;

const FOR_A_CLASS: &str = "To grade a class, open its exercise first, and drop them on that.";

/// Everywhere that a file can end up.
#[derive(Clone, Copy)]
pub(crate) struct Receiver {
    pub(crate) work: OpenWork,
    pub(crate) class: Class,
    pub(crate) notices: Notices,
    pub(crate) address: Address,
    pub(crate) screen: ReadSignal<Screen>,
}

impl Receiver {
    pub(crate) fn listen(self) {
        window_event_listener_untyped("lab-files", move |event| {
            let given: js_sys::Array =
                event.unchecked_into::<CustomEvent>().detail().unchecked_into();
            let given = given.iter().map(JsCast::unchecked_into).collect();
            self.notices.dismiss();
            spawn_local(async move { _ = self.notices.accept(self.sort(given).await) });
        });
    }

    async fn sort(self, given: Vec<Given>) -> OrReason<()> {
        let Some(purpose) = given.first().map(Given::purpose) else { return Ok(()) };
        if purpose == "add" {
            return self.add_to_project(given).await;
        }
        let is_on_workbench = self.screen.get_untracked() == Screen::Workbench;
        let mut sheet = self.work.sheet.get_untracked().filter(|_| is_on_workbench);
        let (mut others, mut refusal, is_alone) = (Vec::new(), None, given.len() == 1);
        for file in given {
            let is_a =
                |ending| file.ends_with(&[ending]) && file.depth() == 0 && purpose != "answer";
            let opened = match (is_a(".json"), is_a(".md")) {
                (true, _) => self.import(&file).await,
                (_, true) => self.open_exercise(&file).await.map(|it| sheet = Some(Arc::new(it))),
                _ => {
                    others.push(file);
                    continue;
                }
            };
            // Among other files, it is only a stray, or a project's data.
            if let Err(why) = opened {
                let is_readme = file.path().to_ascii_lowercase().starts_with("readme");
                refusal = refusal.or((is_alone || !is_readme).then_some(why));
                others.extend((!is_alone).then_some(file));
            }
        }
        let is_loose = |file: &Given| file.depth() == 0 && !file.ends_with(&[".zip", "/"]);
        let is_source = |file: &Given| FileRole::of(&file.path()) == FileRole::Source;
        let is_for_class = |sheet: &Sheet| match &others[..] {
            // One program is the reader's own, unless it is dropped on a table as a late answer.
            [only] if is_loose(only) && !only.ends_with(&[".csv"]) => {
                purpose == "answer" || purpose == "dropped" && self.class.is_on_show(sheet)
            }
            _ => true,
        };
        let is_for_open_project = is_on_workbench
            && purpose == "dropped"
            && others.iter().all(|file| is_loose(file) && !is_source(file));
        match (&others[..], sheet) {
            ([], _) => refusal.map_or(Ok(()), Err),
            (_, Some(sheet)) if is_for_class(&sheet) => {
                refusal.into_iter().for_each(|why| self.notices.say(why));
                self.class.add(&sheet, reading::uploads(&others).await?).await?;
                focus("#class button");
                Ok(())
            }
            (_, None) if is_for_open_project => self.add_to_project(others).await,
            ([only], sheet) if is_loose(only) => {
                let work = SavedWork::of_file(&only.path(), only.text(MIB).await?);
                self.open(&SavedWork { exercise: sheet.map(|sheet| sheet.file.clone()), ..work });
                Ok(())
            }
            _ => self.open_project(others).await.map_err(|why| refusal.unwrap_or(why)),
        }
    }

    async fn import(self, file: &Given) -> OrReason<()> {
        let items = self.work.store.import(&file.text(32 * MIB).await?)?;
        let items = if items == 1 { "1 item".to_owned() } else { format!("{items} items") };
        self.notices.say(format!("Imported {items}. Nothing here was overwritten."));
        self.address.visit("work");
        Ok(())
    }

    async fn open_exercise(self, file: &Given) -> OrReason<Sheet> {
        let exercise = ExerciseFile::Text(file.text(MIB).await?);
        let sheet = Worker::Desk.ask(ask::Open { exercise }).await;
        let sheet = sheet.map_err(|why| format!("{why} The file is `{}`.", file.path()))?;
        self.address.visit(&address::of_saved(&work::answer(self.work.store, &sheet).0));
        Ok(sheet)
    }

    fn open(self, work: &SavedWork) {
        self.address.visit(&address::of_saved(&self.work.store.keep_copy(work, "")));
    }

    async fn open_project(self, given: Vec<Given>) -> OrReason<()> {
        let gathered = project::gather(given, &[]).await?;
        let (omissions, mut files) = (gathered.omissions(), gathered.files);
        let sources =
            files.iter().take_while(|it| FileRole::of(&it.path) == FileRole::Source).count();
        if sources == 0 {
            return Err(format!("There is no `.cu` file among those. {FOR_A_CLASS}"));
        }
        let has_main = |file: &ProjectFile| {
            file.contents
                .text()
                .is_some_and(|code| code.contains("main(") || code.contains("main ("))
        };
        let mains = files[..sources].iter().filter(|file| has_main(file)).count();
        let first = files[..sources].iter().position(has_main).unwrap_or(0);
        files[..=first].rotate_right(1);
        let several = (mains > 1).then(|| {
            format!("Several files have a `main`, so Run starts the one on show. {FOR_A_CLASS}")
        });
        if let Some(notice) = omissions.or(several) {
            self.notices.say(notice);
        }
        let name = gathered.name.unwrap_or_else(|| files[0].path.clone());
        self.open(&SavedWork::of_project(&name, Project::of_files(files)));
        Ok(())
    }

    async fn add_to_project(self, given: Vec<Given>) -> OrReason<()> {
        let key = self.work.key.get_untracked();
        let gathered = project::gather(given, &self.work.project().files).await?;
        let project = self.work.project();
        if key != self.work.key.get_untracked() {
            return Err("Other work was opened meanwhile, so nothing was added.".to_owned());
        }
        if let Some(twin) = gathered.files.iter().find(|it| project.position(&it.path).is_some()) {
            return Err(format!("`{}` is here already. Rename or delete it first.", twin.path));
        }
        let omissions = gathered.omissions();
        let Some(first) = gathered.files.first().map(|file| file.path.clone()) else {
            return Err(omissions.unwrap_or("There is nothing to add among those.".to_owned()));
        };
        let added = match gathered.files.len() {
            1 => format!("Added `{first}` to this project."),
            count => format!("Added {count} files to this project."),
        };
        self.notices.say(omissions.unwrap_or(added));
        self.work.amend(|work| work.project_mut().files.extend(gathered.files));
        Ok(())
    }
}
