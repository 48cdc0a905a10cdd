//! What every pane and tab shares: the open work, its latest run, and the reader's place in that.

mod annotations;
mod asking;
mod launch_form;
mod open_work;
mod runner;

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_geometry::SourceLine;
use whichthread_geometry::inspection::{BufferOutline, LaunchOutline};
pub(crate) use whichthread_protocol::Tab;
use whichthread_protocol::{Project, Question, Results, RunStatus, Selection, Sheet};

pub(crate) use self::annotations::{Annotation, Annotations};
pub(crate) use self::asking::Asked;
pub(crate) use self::launch_form::LaunchForms;
pub(crate) use self::open_work::OpenWork;
pub(crate) use self::runner::{Phase, Runner, Simulation, Whereabouts, Wish};
use crate::address::Address;
use crate::host::{editor, from_js, to_js};
use crate::work::{SavedWork, Store};

pub(crate) fn use_workbench() -> Workbench {
    expect_context()
}

#[derive(Clone, Copy)]
pub(crate) struct Workbench {
    pub(crate) work: OpenWork,
    pub(crate) forms: LaunchForms,
    pub(crate) runner: Runner,
    /// What is in the editor now.
    pub(crate) project: Signal<Arc<Project>>,
    /// The project that gave the results.
    pub(crate) simulated: Signal<Option<Arc<Project>>>,
    /// Whether the project has changed since it was run.
    pub(crate) is_outdated: Memo<bool>,
    /// Nothing while a run is under way.
    pub(crate) results: Signal<Option<Arc<Results>>>,
    /// Those of the last run of the same work before it that launched anything.
    pub(crate) previous: Signal<Option<Arc<Results>>>,
    pub(crate) selection: RwSignal<Selection>,
    /// The selected launch.
    pub(crate) launch: Memo<Option<LaunchOutline>>,
    /// The selected array, or else the launch's first.
    pub(crate) array: Memo<Option<BufferOutline>>,
    pub(crate) tab: RwSignal<Tab>,
    pub(crate) annotations: Annotations,
    /// Fires when other work is opened.
    pub(crate) opened: Trigger,
    /// Whether the tab is still to be chosen, by how the work's first run goes.
    is_tab_undecided: StoredValue<bool>,
}

/// Work to put on the workbench.
#[derive(Default)]
pub(crate) struct Opening {
    /// Work that has none is saved, as a new file, only once it is edited.
    pub(crate) key: Option<String>,
    pub(crate) work: SavedWork,
    pub(crate) sheet: Option<Arc<Sheet>>,
    pub(crate) wish: Wish,
    pub(crate) tab: Option<Tab>,
}

impl Workbench {
    pub(crate) fn new(store: Store, address: Address) -> Self {
        let work = OpenWork::new(store, address);
        let forms = LaunchForms::new(work);
        let runner = Runner::new(work, forms);
        let project = Memo::new(move |_| work.saved.read().project.clone());
        let results_of = |simulation: RwSignal<Option<Arc<Simulation>>>| {
            Signal::derive(move || Some(simulation.get()?.results.clone()))
        };
        let results = results_of(runner.simulation);
        let selection = RwSignal::new(Selection::default());
        let launch = Memo::new(move |_| {
            let number = selection.read().launch;
            results.get()?.launches.iter().find(|launch| launch.number == number).cloned()
        });
        let array = Memo::new(move |_| {
            let (launch, id) = (launch.read(), selection.read().array);
            let arrays = &launch.as_ref()?.buffers;
            arrays.iter().find(|array| Some(array.id) == id).or(arrays.first()).cloned()
        });
        let workbench = Self {
            work,
            forms,
            runner,
            project: project.into(),
            simulated: Signal::derive(move || results.get().and(runner.attempted.get())),
            is_outdated: Memo::new(move |_| {
                runner.attempted.get().is_some_and(|attempted| attempted != project.get())
            }),
            results,
            previous: results_of(runner.previous),
            selection,
            launch,
            array,
            tab: RwSignal::default(),
            annotations: Annotations::default(),
            opened: Trigger::new(),
            is_tab_undecided: StoredValue::new(false),
        };
        // At once, so that no tab sees a new run with the last one's selection.
        ImmediateEffect::new_scoped(move || {
            if let Some(simulation) = runner.simulation.get() {
                untrack(|| workbench.turn_to(&simulation));
            }
        });
        Effect::new(move || {
            if *runner.phase.read() == Phase::Done && untrack(|| launch.read().is_none()) {
                workbench.tab.set(Tab::Findings);
            }
        });
        workbench
    }

    /// Opens work, and runs it unless it is empty or an exercise's starter.
    pub(crate) fn open(self, Opening { key, work, sheet, wish, tab }: Opening) {
        let is_untouched = sheet.as_ref().map_or("", |sheet| &sheet.starter) == work.code();
        self.is_tab_undecided.set_value(tab.is_none() && sheet.is_none());
        self.runner.reset();
        self.forms.kernels.set(Vec::new());
        self.selection.set(Selection::default());
        self.tab.set(tab.unwrap_or_default());
        self.work.open(key, work, sheet);
        self.opened.notify();
        if !is_untouched || wish.size.is_some() {
            self.runner.start(wish);
        }
    }

    /// Leaves nothing of the open work for the next person at this computer.
    pub(crate) fn close(self) {
        self.open(Opening::default());
    }

    /// Takes up what another tab has done to the open work. False if it has been removed.
    pub(crate) fn catch_up(self) -> bool {
        let Some(key) = self.work.key.get_untracked() else { return true };
        let Some(work) = self.work.store.load(&key) else {
            let sheet = self.work.sheet.get_untracked();
            return sheet.is_some_and(|sheet| sheet.starter == self.work.project().code());
        };
        self.work.take_up(work);
        true
    }

    pub(crate) fn run(self) {
        self.runner.start(Wish::default());
    }

    /// The worker's reply to a question about the results, asked again whenever either changes.
    ///
    /// One is asked at a time, with no queue. The last reply about the same run stays while the next
    /// is on its way, so draw from [`Asked::question`] and not from the selection.
    pub(crate) fn ask<Q: Question<Reply: Send + Sync> + Send + Sync + 'static>(
        self,
        question: impl Fn() -> Option<Q> + Send + Sync + 'static,
    ) -> Signal<Option<Arc<Asked<Q>>>> {
        asking::ask(self.runner.simulation, question)
    }

    /// Where a line of the code that ran is now.
    pub(crate) fn locate(self, at: &SourceLine) -> Option<SourceLine> {
        self.project.track();
        from_js(editor::locate(to_js(at)))
    }

    /// Puts the editor's cursor on a line of the code that ran.
    pub(crate) fn reveal(self, at: &SourceLine) {
        if let Some(now) = untrack(|| self.locate(at)) {
            self.selection.write().line = Some(at.clone());
            self.work.show(&now.file);
            editor::reveal(now.line);
        }
    }

    /// Chooses the place and the tab at which a new run opens.
    fn turn_to(self, Simulation { results, wished, .. }: &Simulation) {
        let outline = |results: &Results, number| {
            results.launches.iter().find(|launch| launch.number == number).cloned()
        };
        let old = self.selection.get();
        let before = self.previous.get().and_then(|previous| outline(&previous, old.launch));
        let kept = before.zip(outline(results, old.launch)).and_then(|(before, now)| {
            let name = |launch: &LaunchOutline| {
                launch.buffers.iter().find(|it| Some(it.id) == old.array).map(|it| it.name.clone())
            };
            let array = old.array.filter(|_| name(&before) == name(&now));
            let element = old.element.filter(|_| array == old.array);
            (before.kernel == now.kernel).then(|| match before.launch == now.launch {
                true => Selection { array, element, line: None, ..old },
                false => Selection { launch: now.number, array, ..Selection::default() },
            })
        });
        let named = results.notes.iter().filter_map(|note| note.selection.clone());
        let mut places = wished.clone().into_iter().chain(named).chain(kept);
        let place = places.find(|place| outline(results, place.launch).is_some());
        let launch = results.launches.first().map_or(0, |launch| launch.number);
        self.selection.set(place.unwrap_or(Selection { launch, ..Selection::default() }));

        let is_undecided = self.is_tab_undecided.get_value() && self.tab.get() == Tab::Findings;
        self.is_tab_undecided.set_value(false);
        if is_undecided && (wished.is_some() || results.status == RunStatus::Ok) {
            self.tab.set(Tab::Map);
        }
    }
}
