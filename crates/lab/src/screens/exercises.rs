//! Every exercise, by lesson and topic, with the reader's progress.

use leptos::{prelude::*, task::spawn_local};
use whichthread_protocol::{Sheet, ask};

use crate::address;
use crate::host;
use crate::notices::Notices;
use crate::parts::{BadgeView, Button, ChooseFiles};
use crate::work::{self, Badge, SavedWork, Store};
use crate::workers::Worker;

/// The exercises that come with the site, easiest first.
#[derive(Clone, Copy)]
pub(crate) struct BuiltInExercises(LocalResource<Vec<Sheet>>);

impl BuiltInExercises {
    pub(crate) fn new() -> Self {
        let notices = expect_context::<Notices>();
        Self(LocalResource::new(move || async move {
            notices.accept(Worker::Desk.ask(ask::Catalogue {}).await).unwrap_or_default()
        }))
    }

    /// The link to the exercise after the one with this key.
    pub(super) fn address_after(self, key: &str) -> Option<String> {
        let sheets = self.0.read();
        let next = sheets.as_ref()?.iter().skip_while(|sheet| sheet.key != key).nth(1)?;
        Some(format!("#{}", address::of_exercise(&next.id)))
    }
}

/// An exercise in the list.
struct Card {
    fragment: String,
    title: String,
    badge: Option<Badge>,
}

impl Card {
    fn new(fragment: String, title: &str, answer: Option<&SavedWork>) -> Self {
        let badge = answer.map(|work| work.badge().unwrap_or(Badge::plain("Started")));
        Self { fragment, title: title.to_owned(), badge }
    }
}

#[component]
pub(crate) fn ExercisesScreen() -> impl IntoView {
    let (built_in, store) = (expect_context::<BuiltInExercises>(), expect_context::<Store>());
    let notices = expect_context::<Notices>();
    document().set_title("Exercises · Which thread?");
    let download_template = move || {
        spawn_local(async move {
            if let Some(template) = notices.accept(Worker::Desk.ask(ask::Template {}).await) {
                host::download("exercise.md", template.as_bytes());
            }
        });
    };
    let catalogue =
        move || built_in.0.get().map(|sheets| view! { <Catalogue sheets saved=store.all() /> });
    view! {
        <div id="exercises" class="screen">
            <h1 tabindex="-1">"Exercises"</h1>
            <p class="lede">
                "You write the kernel and size its launch. The grader runs it at awkward sizes, \
                 watches which thread touches which element, and shows you the smallest case that \
                 goes wrong."
            </p>
            <div id="catalogue">{catalogue}</div>
            <section class="panel">
                <h2>"From a teacher, or for a class"</h2>
                <p>
                    "An exercise is one Markdown file. Open one that you were given, or write your \
                     own from the template. Each exercise can be handed out as a file or a link, \
                     without its solution, and grades a whole class when you drop their answers on it."
                </p>
                <div class="buttons">
                    <ChooseFiles caption="Open an exercise file…" input="#any-files" />
                    <Button caption="Download the template" on_press=download_template />
                </div>
            </section>
        </div>
    }
}

#[component]
fn Catalogue(
    sheets: Vec<Sheet>,
    /// All saved work with its keys, the latest first.
    saved: Vec<(String, SavedWork)>,
) -> impl IntoView {
    // Of an exercise that came in several copies, the latest.
    let (mut handed_out, mut listed) = (Vec::new(), Vec::new());
    for (key, work) in &saved {
        if let Some(id) = work::handout_id(key).filter(|id| !listed.contains(id)) {
            listed.push(id);
            handed_out.push(Card::new(address::of_saved(key), &work.name, Some(work)));
        }
    }
    let answer = |sheet: &Sheet| {
        let wanted = work::answer_key(sheet);
        saved.iter().find(|(key, _)| *key == wanted).map(|(_, work)| work)
    };
    let topic = |sheets: &[Sheet]| {
        let card = |it: &Sheet| Card::new(address::of_exercise(&it.id), &it.title, answer(it));
        let (title, cards) = (sheets[0].topic.clone(), sheets.iter().map(card).collect());
        view! { <Topic title cards /> }
    };
    let lesson = |sheets: &[Sheet]| {
        let passed = sheets.iter().filter_map(answer).filter(|work| work.passed).count();
        let progress = format!("{passed} of {} passed", sheets.len());
        let topics = sheets.chunk_by(|one, next| one.topic == next.topic).map(topic).collect_view();
        let title = sheets[0].lesson.clone();
        view! {
            <section class="lesson-exercises">
                <div class="top">
                    <h2>{title}</h2>
                    <p class="progress">{progress}</p>
                </div>
                {topics}
            </section>
        }
    };
    let lessons = sheets.chunk_by(|one, next| one.lesson == next.lesson).map(lesson).collect_view();
    let handed_out = (!handed_out.is_empty()).then(|| {
        view! {
            <section class="lesson-exercises">
                <h2>"From your teacher"</h2>
                <Topic title="Opened from a file or a link".to_owned() cards=handed_out />
            </section>
        }
    });
    view! { {handed_out} {lessons} }
}

#[component]
fn Topic(title: String, cards: Vec<Card>) -> impl IntoView {
    let card = |Card { fragment, title, badge }| {
        view! {
            <li>
                <a class="card" href=format!("#{fragment}")>
                    <span>{title} " "</span>
                    {badge.map(|badge| view! { <BadgeView badge /> })}
                </a>
            </li>
        }
    };
    view! {
        <section class="topic">
            <h3>{title}</h3>
            <ul class="cards">{cards.into_iter().map(card).collect_view()}</ul>
        </section>
    }
}
