//! Plays one pass of a loop ahead, and writes down what each value is made from.
//!
//! The values seen here only choose the path. A batch checks every branch for itself.

use whichthread_lang::ir::Intrinsic;

use crate::code::{Builtin, Code, Condition, Extended, Instr, Op, Reg};
use crate::host::access::extended;
use crate::host::once::Once;
use crate::memory::{Memory, locate};
use crate::world::World;

/// The most instructions in a pass. A short inner loop is part of it, once for each of its passes.
const LONGEST: usize = 400;

/// A position in [`Trace::nodes`].
pub(in crate::host) type NodeId = usize;

/// A value. No two nodes compute the same thing, so an address is known by its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::host) enum Node {
    /// What a register holds as the pass begins.
    Register(Reg),
    /// An operation, with its [`Instr::c`].
    Compute((Op, u32), [NodeId; 3]),
    /// What one of [`Trace::accesses`] loads.
    Load(usize),
    /// The next result of `rand`.
    Rand,
}

/// The way that a jump went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guard {
    pub op: Op,
    pub a: NodeId,
    pub b: NodeId,
    pub is_taken: bool,
}

/// All of a pass's loads of one address before it is stored to, or all its stores there.
#[derive(Clone, Copy, Debug)]
pub(in crate::host) struct Access {
    pub op: Op,
    /// The pointer whose allocation the address must lie in.
    pub base: NodeId,
    pub address: NodeId,
    /// What is loaded, or stored last.
    pub value: NodeId,
    /// The position in [`Trace::steps`] of the last load, or of the first store.
    pub step: usize,
}

/// An instruction that the pass runs.
#[derive(Clone, Copy, Debug)]
pub(in crate::host) struct Step {
    pub pc: usize,
    pub operands: [NodeId; 3],
    /// What it writes or stores; for a jump, nothing in particular.
    pub value: NodeId,
}

#[derive(Debug, Default)]
pub(in crate::host) struct Trace {
    /// Each after its operands.
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    pub accesses: Vec<Access>,
    /// Each instruction that reads memory, with its position among the accesses.
    pub(super) loads: Vec<(usize, usize)>,
    pub(super) guards: Vec<Guard>,
    /// Each register that is used, and what it holds so far.
    pub(super) held: Vec<(Reg, NodeId)>,
    /// Each node's value in this pass.
    bits: Vec<u64>,
}

impl Trace {
    /// Fails if the pass does anything that lanes cannot, such as a call.
    pub(super) fn record(
        &mut self,
        code: &Code,
        world: &World,
        registers: &[u64],
        top: usize,
    ) -> Option<()> {
        let (mut pc, mut rand) = (top, world.rand.clone());
        while pc >= top && self.steps.len() < LONGEST {
            let instr @ &Instr { op, d, a, b, c, .. } = &code.instrs[pc];
            let operands @ [a, b, _] = [a, b, instr.third()].map(|reg| self.read(reg, registers));
            let mut next = pc + 1;
            let value = match op {
                Op::Call | Op::Return => return None,
                Op::Extended => match code.extended[c as usize] {
                    Extended::Intrinsic { which: Intrinsic::Rand, .. } => {
                        self.push(Node::Rand, rand.next().into())
                    }
                    _ => return None,
                },
                Op::Unless => {
                    let zero = self.read(0, registers);
                    self.branch(Op::JumpNe, a, zero).then_some(a)?
                }
                _ if op.is_jump() => {
                    if op == Op::Jump || self.branch(op, a, b) {
                        next = c as usize;
                    }
                    a
                }
                _ if op.is_store() => {
                    let value = self.read(d, registers);
                    self.store(instr, a, b, value)?
                }
                _ if op.is_load() => self.load((pc, instr), a, b, &world.memory)?,
                Op::Move => a,
                _ => self.compute((op, c), operands, &code.builtins)?,
            };
            if !(op.is_jump() || op.is_store() || op == Op::Unless) {
                self.held.retain(|&(reg, _)| reg != d);
                self.held.push((d, value));
            }
            self.steps.push(Step { pc, operands, value });
            if next == top {
                return Some(());
            }
            pc = next;
        }
        None
    }

    fn push(&mut self, node: Node, bits: u64) -> NodeId {
        self.nodes.push(node);
        self.bits.push(bits);
        self.nodes.len() - 1
    }

    pub(super) fn holder(&self, reg: Reg) -> Option<NodeId> {
        self.held.iter().rfind(|held| held.0 == reg).map(|held| held.1)
    }

    fn read(&mut self, reg: Reg, registers: &[u64]) -> NodeId {
        self.holder(reg).unwrap_or_else(|| {
            let node = self.push(Node::Register(reg), registers[reg as usize]);
            self.held.push((reg, node));
            node
        })
    }

    fn compute(
        &mut self,
        operation: (Op, u32),
        operands: [NodeId; 3],
        builtins: &[Builtin],
    ) -> Option<NodeId> {
        let node = Node::Compute(operation, operands);
        let mut since_operands = operands[0].max(operands[1])..self.nodes.len();
        since_operands.find(|&id| self.nodes[id] == node).or_else(|| {
            let bits =
                Once::apply(operation, operands.map(|id| self.bits[id]), builtins).sound()?;
            Some(self.push(node, bits))
        })
    }

    /// Returns whether the jump is taken.
    fn branch(&mut self, op: Op, a: NodeId, b: NodeId) -> bool {
        let is_taken = Condition::of(op).holds(self.bits[a], self.bits[b]);
        self.guards.push(Guard { op, a, b, is_taken });
        is_taken
    }

    /// An access whose value is not yet known.
    fn access(&mut self, instr: &Instr, base: NodeId, index: NodeId) -> Option<Access> {
        let address = self.compute((Op::Offset, instr.c), [base, index, base], &[])?;
        Some(Access { op: instr.op, base, address, value: address, step: self.steps.len() })
    }

    /// The position of the store to the same bytes as an access.
    pub(super) fn store_over(&self, access: &Access) -> Option<usize> {
        let place = |it: &Access| (it.address, it.op.access_size());
        self.accesses.iter().position(|it| it.op.is_store() && place(it) == place(access))
    }

    fn store(
        &mut self,
        instr: &Instr,
        base: NodeId,
        index: NodeId,
        value: NodeId,
    ) -> Option<NodeId> {
        let store = Access { value, ..self.access(instr, base, index)? };
        match self.store_over(&store) {
            Some(earlier) => self.accesses[earlier].value = value,
            None => self.accesses.push(store),
        }
        Some(value)
    }

    fn load(
        &mut self,
        (pc, instr): (usize, &Instr),
        base: NodeId,
        index: NodeId,
        memory: &Memory,
    ) -> Option<NodeId> {
        let load = self.access(instr, base, index)?;
        if let Some(store) = self.store_over(&load) {
            return self.reload(load.op, self.accesses[store].value);
        }
        let is_same = |it: &Access| (it.op, it.address) == (load.op, load.address);
        let at = self.accesses.iter().position(is_same).unwrap_or(self.accesses.len());
        self.loads.push((pc, at));
        if let Some(earlier) = self.accesses.get_mut(at) {
            earlier.step = load.step;
            return Some(earlier.value);
        }
        let ((id, offset), size) = (locate(self.bits[load.address], 0), load.op.access_size());
        let allocation = memory.live(id).ok().filter(|it| it.holds(offset, size as u64))?;
        let bits = extended(load.op, allocation.contents.load(offset as usize, size));
        let value = self.push(Node::Load(at), bits);
        self.accesses.push(Access { value, ..load });
        Some(value)
    }

    /// What a load gives after a store of `value`: that value, unless it is read as another type.
    pub(super) fn reload(&mut self, load: Op, value: NodeId) -> Option<NodeId> {
        if load != Op::Load64 {
            let is_signed = matches!(load, Op::LoadI8 | Op::LoadI16 | Op::LoadI32);
            let wrap = if is_signed { Op::WrapS } else { Op::WrapU };
            let loaded = self.compute((wrap, 8 * load.access_size() as u32), [value; 3], &[])?;
            self.branch(Op::JumpEq, value, loaded).then_some(())?;
        }
        Some(value)
    }
}
