//! What the figures have in common: tables of values to point at, a readout, a summary and a footer.

use std::sync::Arc;

use leptos::prelude::*;
use whichthread_figures::{Indexed, Picture, Target, ValueCell, ValueGrid, ValueTable, tint_class};
use whichthread_geometry::{Role, Step, Token};

use super::confirm::{Claim, ConfirmedFooter};
use crate::{
    figure::use_figure,
    parts::{Explanation, Readout, Summary, SummaryLine},
};

/// A figure at one setting of its controls.
pub(super) trait Exhibit: Send + Sync {
    fn tables(&self) -> Vec<PlacedTable> {
        Vec::new()
    }

    /// All that can be pointed at.
    fn targets(&self) -> Vec<Target> {
        let cells = self.tables().into_iter().flat_map(|placed| placed.table.cells);
        cells.map(|cell| Target::Element(cell.target)).collect()
    }

    /// `at` is one of the targets.
    fn explain(&self, at: Spot) -> Pointed;
    fn summary(&self) -> Summary;
    fn claim(&self) -> Claim;
}

/// A place in one of a figure's arrays. Links spell place 34 of array 5 as `e5034`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub(super) array: Array,
    pub(super) place: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Array(pub(super) usize);

impl Array {
    const LONGEST: usize = 1000;

    pub(super) fn at(self, place: usize) -> Target {
        Target::Element(self.number(place))
    }

    fn number(self, place: usize) -> u64 {
        (self.0 * Self::LONGEST + place) as u64
    }

    /// `name` is what a screen reader calls it.
    pub(super) fn cell(self, place: usize, name: String, text: String, class: &str) -> ValueCell {
        let (target, class) = (self.number(place), class.to_owned());
        ValueCell { target, name, text, class, note: String::new() }
    }
}

impl From<Target> for Spot {
    fn from(target: Target) -> Self {
        let (Target::Element(number) | Target::Thread(number)) = target;
        let number = usize::try_from(number).unwrap_or(usize::MAX);
        Self { array: Array(number / Array::LONGEST), place: number % Array::LONGEST }
    }
}

/// A table, and what the styles need to put it in its place.
#[derive(Clone, Default, PartialEq)]
pub(super) struct PlacedTable {
    class: &'static str,
    /// How many empty columns come before it.
    indent: usize,
    table: ValueTable,
}

impl PlacedTable {
    pub(super) fn new(
        class: &'static str,
        label: String,
        columns: usize,
        count: usize,
        cell: &dyn Fn(usize) -> ValueCell,
    ) -> Self {
        let cells = (0..count).map(cell).collect();
        Self { class, indent: 0, table: ValueTable { label, columns: columns as u64, cells } }
    }

    pub(super) fn indented(self, indent: usize) -> Self {
        Self { indent, ..self }
    }
}

/// What there is to show and say of one spot.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Pointed {
    /// The cells to light beside it.
    partners: Vec<Target>,
    explanation: Explanation,
}

impl Pointed {
    pub(super) fn saying(words: String) -> Self {
        Self { explanation: Explanation { words, ..Explanation::default() }, ..Self::default() }
    }

    /// Adds the line `name = formula = numbers = value`.
    pub(super) fn working(
        mut self,
        name: String,
        [formula, numbers]: [String; 2],
        value: u32,
    ) -> Self {
        let [formula, numbers] =
            [formula, numbers].map(|text| vec![Token { text, role: Role::Plain }]);
        let step = Step { name, formula, numbers, value: value.to_string() };
        self.explanation.worked.steps.push(step);
        self
    }

    pub(super) fn remarking(mut self, remark: String) -> Self {
        self.explanation.remark = Some(remark);
        self
    }

    pub(super) fn lighting(
        mut self,
        array: Array,
        places: impl IntoIterator<Item = usize>,
    ) -> Self {
        self.partners.extend(places.into_iter().map(|place| array.at(place)));
        self
    }
}

/// An exhibit that follows the controls, and what is pointed at in it.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    exhibit: Memo<Arc<dyn Exhibit>>,
    /// What the reader points at, or another cell if a change of settings took that away.
    pub(super) at: Memo<Target>,
}

impl Showing {
    /// `opening` is where it points before the reader does.
    pub(super) fn new<E: Exhibit + 'static>(
        opening: Target,
        exhibit: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        Self::of_any(opening, Box::new(move || Arc::new(exhibit())))
    }

    fn of_any(opening: Target, make: Box<dyn Fn() -> Arc<dyn Exhibit> + Send + Sync>) -> Self {
        let figure = use_figure();
        figure.open_at(opening);
        let exhibit = Memo::new_with_compare(move |_| make(), |_, _| true);
        let at = Memo::new(move |last: Option<&Target>| {
            let targets = exhibit.read().targets();
            let wanted = [figure.pointer.at(), last.copied(), Some(opening)];
            let found = wanted.into_iter().flatten().find(|target| targets.contains(target));
            found.or(targets.last().copied()).unwrap_or(opening)
        });
        Self { exhibit, at }
    }

    fn pointed(self) -> Pointed {
        self.exhibit.read().explain(self.at.get().into())
    }

    /// The longest words, the longest working and the longest remark, together.
    fn longest(self) -> Explanation {
        let exhibit = self.exhibit.read();
        let working = |it: &Explanation| -> usize {
            let tokens = it.worked.steps.iter().flat_map(|step| [&step.formula, &step.numbers]);
            tokens.flatten().map(|token| token.text.len()).sum()
        };
        let remark = |it: &Explanation| it.remark.as_ref().map_or(0, String::len);
        let mut longest = Explanation::default();
        for target in exhibit.targets() {
            let own = exhibit.explain(target.into()).explanation;
            if working(&own) > working(&longest) {
                longest.worked = own.worked.clone();
            }
            if remark(&own) > remark(&longest) {
                longest.remark = own.remark;
            }
            if own.words.len() > longest.words.len() {
                longest.words = own.words;
            }
        }
        longest
    }
}

/// All of a figure but its controls.
#[component]
pub(super) fn Board(
    /// What is drawn.
    showing: Showing,
    /// Picks the layout of its tables.
    class: &'static str,
    /// Any other maps, which answer to the same pointer.
    #[prop(optional)]
    children: Option<Children>,
    /// What stands between the readout and the summary.
    #[prop(optional)]
    detail: Option<AnyView>,
) -> impl IntoView {
    let Showing { exhibit, at } = showing;
    let figure = use_figure();
    // What goes with a cell is often the answer to the prediction.
    let lit = move || match figure.veiled.get() {
        true => vec![at.get()],
        false => [vec![at.get()], showing.pointed().partners].concat(),
    };
    view! {
        <Picture pointer=figure.pointer lit>
            <div class=format!("board {class}")>
                <Indexed each=Signal::derive(move || exhibit.read().tables()) let:placed>
                    <Placed placed />
                </Indexed>
                {children.map(|children| children())}
            </div>
        </Picture>
        <Readout explanation=move || showing.pointed().explanation longest=move || vec![showing.longest()] />
        {detail}
        <SummaryLine summary=Signal::derive(move || Some(exhibit.read().summary())) />
        <ConfirmedFooter claim=Signal::derive(move || exhibit.read().claim()) />
    }
}

#[component]
fn Placed(placed: Memo<PlacedTable>) -> impl IntoView {
    let style =
        move || placed.with(|it| format!("--indent:{};--span:{}", it.indent, it.table.columns));
    view! {
        <div class=move || placed.read().class style=style>
            <ValueGrid table=Signal::derive(move || placed.read().table.clone()) />
        </div>
    }
}

/// The class of a cell that takes a block's or a warp's colour.
pub(super) fn tint(group: usize) -> String {
    tint_class(group as u64)
}

/// `3 + 1 + 4`.
pub(super) fn added(terms: impl Iterator<Item = String>) -> String {
    terms.collect::<Vec<_>>().join(" + ")
}
