//! Registers, jump targets and instructions.

use whichthread_lang::Loc;
use whichthread_lang::ir::{LocalId, Node, Place, PlaceKind, Program, TypeId};

use super::{Lowering, Scope, ZERO, naming};
use crate::code::{Code, Extended, Instr, Op, Origin, Reg, Shape, Site, Slot};
use crate::memory::Label;
use crate::{AccessKind, Probe};

/// A place to jump to, which may not have been reached yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target(u32);

impl<'p> Lowering<'p> {
    pub(super) fn shape(&self, ty: TypeId) -> Shape {
        Shape::of(&self.program.types, ty)
    }

    /// A register that is never reused.
    pub(super) fn fresh(&mut self, initial: u64) -> Reg {
        self.code.registers.push(initial);
        self.code.registers.len() as Reg - 1
    }

    pub(super) fn constant(&mut self, bits: u64) -> Reg {
        if let Some(&reg) = self.constants.get(&bits) {
            return reg;
        }
        let reg = self.fresh(bits);
        self.constants.insert(bits, reg);
        reg
    }

    /// The value of a register that is a constant.
    pub(super) fn known(&self, reg: Reg) -> Option<u64> {
        let bits = self.code.registers[reg as usize];
        (self.constants.get(&bits) == Some(&reg)).then_some(bits)
    }

    /// A register that is free again when the innermost [`Self::scoped`] ends.
    pub(super) fn temporary(&mut self) -> Reg {
        let reg = self.spare.pop().unwrap_or_else(|| self.fresh(0));
        self.in_use.push(reg);
        reg
    }

    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self)) {
        let mark = self.in_use.len();
        lower(self);
        self.spare.extend(self.in_use.drain(mark..));
    }

    /// Memory for one value, as a register that holds its address.
    pub(super) fn slot(&mut self, ty: TypeId, name: &str, loc: Loc) -> Reg {
        let (types, reg) = (&self.program.types, self.fresh(0));
        let label = match loc.is_library() {
            true => Label::variable(types, ty, "", self.origin.span),
            false => Label::variable(types, ty, name, loc.span),
        };
        self.code.slots.push(Slot { reg, size: types.size(ty), label });
        reg
    }

    /// Attributes what `lower` emits to `node`, unless that is the library's.
    pub(super) fn at<T>(&mut self, node: Node<'p>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.origin;
        let loc = match node {
            Node::Stmt(stmt) => stmt.loc,
            Node::Expr(expr) => expr.loc,
            Node::Place(place) => place.loc,
        };
        if !loc.is_library() {
            let subject = naming::subject(self.program, self.scope().function, node);
            self.origin = Origin { span: loc.span, subject };
        }
        let result = lower(self);
        self.origin = outer;
        result
    }

    pub(super) fn emit(&mut self, op: Op, d: Reg, a: Reg, b: Reg, c: u32) -> &mut Instr {
        let at = self.code.instrs.len();
        self.code.origins.push(self.origin);
        self.code
            .in_library
            .push(self.scopes.last().is_some_and(|it| it.function.loc.is_library()));
        self.code.reached.push(false.into());
        self.code.instrs.push(Instr { op, site: 0, d, a, b, c });
        &mut self.code.instrs[at]
    }

    /// Emits an operation whose result goes in `wish`, or failing that a temporary.
    pub(super) fn produce(&mut self, op: Op, wish: Option<Reg>, a: Reg, b: Reg, c: u32) -> Reg {
        let d = wish.unwrap_or_else(|| self.temporary());
        self.emit(op, d, a, b, c);
        d
    }

    pub(super) fn copy_register(&mut self, to: Reg, from: Reg) {
        if to != from {
            self.emit(Op::Move, to, from, ZERO, 0);
        }
    }

    pub(super) fn extended(&mut self, extended: Extended<'p>, a: Reg, b: Reg) -> &mut Instr {
        self.code.extended.push(extended);
        self.emit(Op::Extended, ZERO, a, b, self.code.extended.len() as u32 - 1)
    }

    /// Numbers an access made at the current origin. A kernel with too many is never run.
    pub(super) fn site(&mut self, kind: AccessKind, shape: Shape) -> u16 {
        let (span, moves_pointer) = (self.origin.span, shape == Shape::Pointer);
        self.code.sites.push(Site {
            span,
            kind,
            shape,
            compares: false,
            polls: false,
            acquires: false,
            constant: false,
            moves_pointer,
        });
        (self.code.sites.len() - 1) as u16
    }

    pub(super) fn observe(&mut self, reg: Reg, ty: TypeId, probe: Probe) {
        let is_number = matches!(self.shape(ty), Shape::Number(_) | Shape::Pointer);
        if self.mode.observe
            && (is_number || probe != Probe::Value)
            && !self.scope().function.loc.is_library()
        {
            self.extended(Extended::Observe { ty, probe }, reg, ZERO);
        }
    }

    /// Shows the trace what a variable has been given, unless the user never named it.
    pub(super) fn observe_variable(&mut self, reg: Reg, local: LocalId) {
        let Scope { id, function, .. } = *self.scope();
        if !function[local].loc.is_library() && !function[local].name.is_empty() {
            self.observe(reg, function[local].ty, Probe::Assigned(id, local));
        }
    }

    /// Shows the trace what a place has been given.
    pub(super) fn observe_place(&mut self, reg: Reg, place: &Place) {
        match place.kind {
            PlaceKind::Local(local) => self.observe_variable(reg, local),
            _ => self.observe(reg, place.ty, Probe::Stored),
        }
    }

    pub(super) fn target(&mut self) -> Target {
        self.targets.push(0);
        Target(self.targets.len() as u32 - 1)
    }

    pub(super) fn place_target(&mut self, target: Target) {
        self.targets[target.0 as usize] = self.code.instrs.len() as u32;
    }

    pub(super) fn jump_if(&mut self, op: Op, a: Reg, b: Reg, target: Target) {
        self.emit(op, 0, a, b, target.0);
    }

    pub(super) fn jump(&mut self, target: Target) {
        self.jump_if(Op::Jump, ZERO, ZERO, target);
    }

    /// Points each jump at its instruction.
    pub(super) fn finish(mut self) -> Code<'p> {
        for instr in self.code.instrs.iter_mut().filter(|instr| instr.op.is_jump()) {
            instr.c = self.targets[instr.c as usize];
        }
        self.code.find_signals(|| says_volatile(self.program));
        self.code.set_patience();
        self.code.size_frames();
        if self.mode.device {
            self.code.written_pointers = self.code.find_written_pointers();
        }
        self.code
    }
}

/// The IR does not keep `volatile`, so a program that says it anywhere is taken to say it where it must.
fn says_volatile(program: &Program) -> bool {
    let sources = &program.sources;
    let mut tokens = sources.user_files().flat_map(|file| sources.tokens(sources.whole(file)));
    tokens.any(|token| token.text == "volatile")
}
