//! The order in which a batch works out a traced pass's values, and what one pass hands the next.

use super::line::added_times;
use super::trace::{Guard, Node, NodeId, Trace};
use crate::code::Op;

#[derive(Debug)]
pub(in crate::host) struct Plan {
    pub trace: Trace,
    pub carried: Vec<Carried>,
    /// The nodes that are the same in every pass.
    pub(super) fixed: Vec<NodeId>,
    /// Those that are made from these and counters alone. They come next, with their guards,
    /// since they tell where the loop ends before any work is spent beyond it.
    pub(super) counted: Vec<NodeId>,
    pub(super) counted_guards: Vec<Guard>,
    /// The calls of `rand`.
    pub(super) draws: Vec<NodeId>,
    /// The rest, each after those that it needs.
    pub(super) varied: Vec<NodeId>,
    pub(super) varied_guards: Vec<Guard>,
}

/// A variable that each pass takes from the one before, in a register or at a fixed address.
#[derive(Debug)]
pub(in crate::host) struct Carried {
    /// Its value as a pass begins and as it ends.
    pub start: NodeId,
    pub last: NodeId,
    /// `last`, or a copy if that has no column to share with `start`.
    pub(super) end: NodeId,
    /// For a counter, the fixed nodes that a pass adds to it, each with its multiple.
    pub(super) stride: Option<Vec<(NodeId, u64)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pace {
    Fixed,
    Counted,
    Varied,
}

impl Plan {
    /// Fails if a pass needs the one before it in a way that takes more than one instruction, as
    /// the walk of a list does.
    pub(super) fn of(mut trace: Trace) -> Option<Self> {
        let carried = find_carried(&mut trace)?;
        let paces = paces(&trace, &carried);
        let is_start = |node: NodeId| carried.iter().any(|it| it.start == node);
        let at_pace = |pace| {
            let is_plain = |&node: &NodeId| !is_start(node) && paces[node] == pace;
            (0..paces.len()).filter(is_plain).collect::<Vec<_>>()
        };
        let (fixed, counted) = (at_pace(Pace::Fixed), at_pace(Pace::Counted));
        let draws: Vec<_> = (0..paces.len()).filter(|&it| trace.nodes[it] == Node::Rand).collect();
        let is_counted = |guard: &Guard| paces[guard.a].max(paces[guard.b]) < Pace::Varied;
        let (counted_guards, varied_guards) = trace.guards.iter().copied().partition(is_counted);

        let is_done = |(pace, node): (&Pace, &Node)| *pace < Pace::Varied || *node == Node::Rand;
        let done = paces.iter().zip(&trace.nodes).map(|it| is_done(it).then_some(true)).collect();
        let mut sorter = Sorter { trace: &trace, carried: &carried, done, order: Vec::new() };
        (0..paces.len()).try_for_each(|node| sorter.visit(node))?;
        let varied = sorter.order;
        Some(Self { trace, carried, fixed, counted, counted_guards, draws, varied, varied_guards })
    }

    /// The variable whose value, as a pass begins, is this node.
    pub(super) fn carried_in(&self, start: NodeId) -> Option<&Carried> {
        self.carried.iter().find(|it| it.start == start)
    }
}

fn find_carried(trace: &mut Trace) -> Option<Vec<Carried>> {
    let (mut is_fixed, mut carried) = (Vec::<bool>::new(), Vec::new());
    while let Some(&node) = trace.nodes.get(is_fixed.len()) {
        let start = is_fixed.len();
        let (may_be_fixed, last) = match node {
            Node::Register(reg) => (true, trace.holder(reg).filter(|&last| last != start)),
            Node::Compute(_, operands) => (operands.iter().all(|&it| is_fixed[it]), None),
            Node::Load(access) => {
                let load = trace.accesses[access];
                match trace.store_over(&load).filter(|_| is_fixed[load.address]) {
                    Some(store) => {
                        (true, Some(trace.reload(load.op, trace.accesses[store].value)?))
                    }
                    None => (is_fixed[load.address], None),
                }
            }
            Node::Rand => (false, None),
        };
        is_fixed.push(may_be_fixed && last.is_none());
        carried.extend(last.map(|last| Carried { start, last, end: last, stride: None }));
    }
    let mut shared = Vec::new();
    for variable in &mut carried {
        variable.stride = stride(trace, variable, &is_fixed);
        if variable.stride.is_none() {
            let last = variable.last;
            if shared.contains(&last) || !matches!(trace.nodes[last], Node::Compute(..)) {
                variable.end = trace.nodes.len();
                trace.nodes.push(Node::Compute((Op::Move, 0), [last; 3]));
            }
            shared.push(variable.end);
        }
    }
    Some(carried)
}

/// What a pass adds to a variable, if it only adds what is fixed.
fn stride(trace: &Trace, variable: &Carried, is_fixed: &[bool]) -> Option<Vec<(NodeId, u64)>> {
    let (mut node, mut terms) = (variable.last, Vec::new());
    while node != variable.start {
        let Node::Compute((op, c), [a, b, _]) = trace.nodes[node] else { return None };
        let times = added_times(op, c)?;
        let (rest, term) = if is_fixed[a] && times == 1 { (b, a) } else { (a, b) };
        terms.push(is_fixed[term].then_some((term, times))?);
        node = rest;
    }
    Some(terms)
}

fn paces(trace: &Trace, carried: &[Carried]) -> Vec<Pace> {
    let mut paces = Vec::new();
    for (id, node) in trace.nodes.iter().enumerate() {
        paces.push(match (carried.iter().find(|it| it.start == id), *node) {
            (Some(Carried { stride: Some(_), .. }), _) => Pace::Counted,
            (Some(_), _) | (_, Node::Rand) => Pace::Varied,
            (_, Node::Register(_)) => Pace::Fixed,
            (_, Node::Load(it)) if paces[trace.accesses[it].address] == Pace::Fixed => Pace::Fixed,
            (_, Node::Load(_)) => Pace::Varied,
            (_, Node::Compute((op, _), [a, b, c])) => {
                match Pace::max(paces[a], paces[b]).max(paces[c]) {
                    Pace::Counted if !may_give_a_line(op) => Pace::Varied,
                    pace => pace,
                }
            }
        });
    }
    paces
}

fn may_give_a_line(op: Op) -> bool {
    use Op::{LtU, MulI32, MulI64, MulU32, MulU64, WrapS, WrapU};
    added_times(op, 0).is_some()
        || matches!(op, MulI32 | MulU32 | MulI64 | MulU64 | WrapS | WrapU | LtU)
}

/// Puts nodes after those that they need.
struct Sorter<'a> {
    trace: &'a Trace,
    carried: &'a [Carried],
    /// For each node that has been begun, whether it is done.
    done: Vec<Option<bool>>,
    order: Vec<NodeId>,
}

impl Sorter<'_> {
    fn visit(&mut self, node: NodeId) -> Option<()> {
        if let Some(is_done) = self.done[node] {
            return is_done.then_some(());
        }
        self.done[node] = Some(false);
        let carried = self.carried;
        let end_of = |start| carried.iter().find(|it| it.start == start).map(|it| it.end);
        match (end_of(node), self.trace.nodes[node]) {
            (Some(end), _) => self.visit(end)?,
            (_, Node::Load(access)) => self.visit(self.trace.accesses[access].address)?,
            (_, Node::Compute(_, operands)) => {
                let mut needed = operands.into_iter().filter(|&it| end_of(it) != Some(node));
                needed.try_for_each(|operand| self.visit(operand))?;
            }
            (_, Node::Register(_) | Node::Rand) => {}
        }
        self.done[node] = Some(true);
        self.order.push(node);
        Some(())
    }
}
