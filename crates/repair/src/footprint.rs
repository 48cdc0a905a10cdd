//! How much of its job a run did. The easiest way to be rid of a fault is to do less.

use std::collections::{BTreeMap, BTreeSet};

use whichthread_diagnose::Analysis;
use whichthread_lang::ir::{ExprKind, FunctionKind, Node, Stmt, StmtKind, tree};
use whichthread_sim::{IndexSet, Record, Space};

/// A buffer's name, and how many before it had that name. An edit may renumber the buffers.
pub(crate) type ArrayKey = (String, usize);

/// What the whole run did with one array that kernels can reach.
#[derive(Default)]
pub(crate) struct ArrayUse {
    pub(crate) elements: u64,
    pub(crate) is_shared: bool,
    pub(crate) read: IndexSet,
    pub(crate) written: IndexSet,
    /// Elements that the host filled or fetched, and so means the kernels to deal with.
    wanted: IndexSet,
    fetched: IndexSet,
    looked_at: IndexSet,
    /// How many expressions reach its last element and go no further.
    pub(crate) exact_fits: usize,
}

impl ArrayUse {
    pub(crate) fn untouched(&self) -> u64 {
        self.wanted.difference(&self.read).difference(&self.written).len()
    }

    /// Whether it has grown from `old` only to take accesses that nothing needs.
    pub(crate) fn merely_absorbs(&self, old: &ArrayUse) -> bool {
        let gets_to_new_part = |set: &IndexSet| set.last() >= Some(old.elements as i64);
        let is_needed = gets_to_new_part(&self.read)
            || gets_to_new_part(&self.looked_at)
            || gets_to_new_part(&self.fetched) && self.elements >= 2 * old.elements;
        self.elements > old.elements && !is_needed
    }
}

pub(crate) struct Footprint {
    pub(crate) arrays: BTreeMap<ArrayKey, ArrayUse>,
    /// The text of each statement in device code that no thread ran.
    pub(crate) dead_code: BTreeSet<String>,
    /// The variables of device code that nothing reads, each with its function's name.
    pub(crate) unused: BTreeSet<(String, String)>,
}

pub(crate) fn keys(record: &Record) -> Vec<ArrayKey> {
    let mut turns = BTreeMap::new();
    let key = |buffer: &whichthread_sim::Buffer| {
        let name = format!("{:?} {}", buffer.space, buffer.name);
        let turn = *turns.entry(name.clone()).and_modify(|turn| *turn += 1).or_insert(0);
        (name, turn)
    };
    record.buffers.iter().map(key).collect()
}

impl Footprint {
    pub(crate) fn of(run: &Analysis) -> Self {
        let (mut dead_code, mut unused) = (BTreeSet::new(), BTreeSet::new());
        let on_device =
            run.program.user_functions().filter(|(_, it)| it.kind != FunctionKind::Host);
        for (_, function) in on_device {
            let mut is_read = vec![false; function.locals.len()];
            let mut visit = |node: Node| match node {
                Node::Stmt(Stmt { kind: StmtKind::Expr(_), loc })
                    if !run.record.reached.iter().any(|&span| loc.span.contains(span)) =>
                {
                    dead_code.insert(run.program.text(loc.span).to_owned());
                }
                Node::Expr(expr) if !matches!(expr.kind, ExprKind::Assign(..)) => {
                    Node::Expr(expr).children(&mut |child| {
                        if let Node::Place(place) = child
                            && let Some(local) = tree::root(place).and_then(tree::local_at)
                        {
                            is_read[local.index()] = true;
                        }
                    });
                }
                _ => {}
            };
            function.body.iter().for_each(|stmt| Node::Stmt(stmt).walk(&mut visit));
            let unread = function
                .locals
                .iter()
                .zip(is_read)
                .filter(|(it, read)| !read && !it.name.is_empty());
            unused.extend(unread.map(|(local, _)| (function.name.clone(), local.name.clone())));
        }
        Footprint { arrays: arrays(&run.record), dead_code, unused }
    }

    /// Elements that the host filled or fetched and no thread touched, or that are written in vain.
    pub(crate) fn wasted(&self) -> u64 {
        let is_lost = |it: &&ArrayUse| it.read.is_empty() && it.fetched.is_empty();
        let lost = self.arrays.values().filter(is_lost).map(|it| it.written.len());
        self.arrays.values().map(ArrayUse::untouched).chain(lost).sum()
    }
}

fn arrays(record: &Record) -> BTreeMap<ArrayKey, ArrayUse> {
    let blank = |buffer: &whichthread_sim::Buffer| ArrayUse {
        elements: buffer.elements(),
        is_shared: buffer.is_shared(),
        ..ArrayUse::default()
    };
    let mut all: Vec<_> = record.buffers.iter().map(blank).collect();
    for used in record.launches.iter().flat_map(|launch| &launch.uses) {
        let array = &mut all[used.buffer.0 as usize];
        array.wanted.include(&used.defined_before);
        [&used.read, &used.updated].into_iter().for_each(|set| array.read.include(set));
        [&used.written, &used.updated].into_iter().for_each(|set| array.written.include(set));
        let fits = used.sites.iter().filter(|site| site.highest + 1 == array.elements as i64);
        array.exact_fits += fits.count();
    }
    for (transfer, from) in record.transfers.iter().filter_map(|it| Some((it, it.from?))) {
        let array = &mut all[from.buffer.0 as usize];
        array.wanted.include(&transfer.read);
        array.fetched.include(&transfer.read);
        array.looked_at.include(&transfer.looked_at);
    }
    for (id, _) in &record.outputs {
        let array = &mut all[id.0 as usize];
        array.wanted = (0..array.elements as i64).into();
    }
    let spaces = record.buffers.iter().map(|buffer| buffer.space);
    let all = keys(record).into_iter().zip(all).zip(spaces);
    all.filter(|(_, space)| !matches!(space, Space::Host | Space::Local))
        .map(|(it, _)| it)
        .collect()
}
