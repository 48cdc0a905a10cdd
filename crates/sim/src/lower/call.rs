//! Functions: their bodies, calls to them, and launches.

use std::rc::Rc;

use whichthread_lang::Loc;
use whichthread_lang::ir::{
    Expr, FunctionId, FunctionKind, Launch, Local, LocalId, Node, StmtKind, TypeId,
};

use super::emit::Target;
use super::facts::{Facts, LocalFacts, assigns};
use super::{Home, Lowering, Scope, ZERO};
use crate::Probe;
use crate::code::{Call, Extended, Op, Reg, Routine, Shape};

/// A function with at most this many nodes is inlined.
const SMALL: usize = 48;
/// Inlining stops this many calls deep, or once the code has this many instructions.
const INLINE_DEPTH: usize = 6;
const INLINE_BUDGET: usize = 50_000;

impl<'p> Lowering<'p> {
    /// Lowers a function that is really called. One that returns a struct takes, last, the
    /// address to put it at.
    pub(super) fn routine(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let entry = self.code.instrs.len() as u32;
        let (first_register, first_slot) = (self.code.registers.len(), self.code.slots.len());
        let mut params: Vec<Reg> = function.params().iter().map(|_| self.fresh(0)).collect();
        let result = self.fresh(0);
        // A kernel's arguments serve every block, so it must leave them as they are.
        let owns_args = function.kind != FunctionKind::Kernel;
        self.scoped(|this| this.body(id, &params, owns_args, result, None));
        self.spare.clear();
        if self.shape(function.result) == Shape::Aggregate {
            params.push(result);
        }
        let registers = first_register..self.code.registers.len();
        let slots = first_slot..self.code.slots.len();
        self.code.routines.push(Routine { entry, params, registers, slots });
    }

    pub(super) fn facts(&mut self, id: FunctionId) -> Rc<Facts> {
        let function = &self.program[id];
        self.facts[id.index()].get_or_insert_with(|| Rc::new(Facts::of(function))).clone()
    }

    fn body(
        &mut self,
        id: FunctionId,
        args: &[Reg],
        owns_args: bool,
        result: Reg,
        exit: Option<Target>,
    ) {
        let (function, facts) = (&self.program[id], self.facts(id));
        let homes = (function.locals.iter().zip(&facts.locals).enumerate())
            .map(|(n, (local, &facts))| match args.get(n) {
                Some(&arg) => self.receive(local, facts, arg, owns_args),
                None => self.make_home(local, facts),
            })
            .collect();
        let (assigned, breaks, continues) = Default::default();
        self.scopes.push(Scope { id, function, homes, assigned, breaks, continues, result, exit });
        self.observe_parameters();
        match function.body.split_last() {
            Some((last, earlier)) if matches!(last.kind, StmtKind::Return(_)) => {
                self.block(earlier);
                let StmtKind::Return(value) = &last.kind else { unreachable!() };
                self.at(Node::Stmt(last), |this| this.leave(value.as_ref(), false));
            }
            _ => {
                self.block(&function.body);
                self.leave(None, false);
            }
        }
        self.scopes.pop();
    }

    fn observe_parameters(&mut self) {
        let (outer, function) = (self.origin, self.scope().function);
        for (local, param) in (0..).map(LocalId).zip(function.params()) {
            let reg = match self.home(local) {
                Home::Register { reg, .. } => reg,
                Home::Memory(address) if self.shape(param.ty) == Shape::Aggregate => address,
                Home::Memory(_) => continue,
            };
            self.origin.span = param.loc.span;
            self.observe_variable(reg, local);
        }
        self.origin = outer;
    }

    fn make_home(&mut self, local: &Local, facts: LocalFacts) -> Home {
        if local.address_taken || self.shape(local.ty) == Shape::Aggregate {
            return Home::Memory(self.slot(local.ty, &local.name, local.loc));
        }
        let checked = facts.declared_unset
            && !facts.shuffled
            && !local.loc.is_library()
            && !local.name.is_empty();
        let fused = self.mode.device && facts.is_fusable();
        Home::Register {
            reg: self.temporary(),
            set: checked.then(|| self.temporary()),
            factors: fused.then(|| (self.temporary(), self.temporary())),
        }
    }

    /// Gives a parameter its argument, copying that only if it must.
    fn receive(&mut self, local: &Local, facts: LocalFacts, arg: Reg, owned: bool) -> Home {
        let is_aggregate = self.shape(local.ty) == Shape::Aggregate;
        let in_place = owned || !(facts.assigned || local.address_taken);
        if in_place && is_aggregate {
            return Home::Memory(arg);
        }
        if in_place && !local.address_taken {
            return Home::Register { reg: arg, set: None, factors: None };
        }
        let home = self.make_home(local, facts);
        match home {
            Home::Memory(slot) if is_aggregate => self.copy(slot, arg, local.ty, None),
            Home::Memory(slot) => self.store(slot.into(), local.ty, arg),
            Home::Register { reg, .. } => self.copy_register(reg, arg),
        }
        home
    }

    /// Returns, from the function's end or `early`.
    pub(super) fn leave(&mut self, value: Option<&'p Expr>, early: bool) {
        let Scope { result, exit, .. } = *self.scope();
        match value {
            Some(value) if self.shape(value.ty) == Shape::Aggregate => {
                self.copy_value(result.into(), value);
            }
            Some(value) => self.value_in(result, value),
            None => {}
        }
        for _ in 0..self.scope().continues.len() {
            self.observe(ZERO, TypeId::VOID, Probe::LoopLeft);
        }
        match exit {
            Some(exit) if early => self.jump(exit),
            Some(_) => {}
            None => _ = self.emit(Op::Return, ZERO, result, ZERO, early.into()),
        }
    }

    /// Evaluates arguments so that a later one cannot change an earlier.
    pub(super) fn arguments(&mut self, args: &'p [Expr]) -> Vec<Reg> {
        let last_change = args.iter().rposition(|arg| assigns(Node::Expr(arg))).unwrap_or(0);
        let mut regs = Vec::new();
        for (n, arg) in args.iter().enumerate() {
            let reg = self.value(arg);
            regs.push(if n < last_change {
                self.produce(Op::Move, None, reg, ZERO, 0)
            } else {
                reg
            });
        }
        regs
    }

    pub(super) fn call(&mut self, id: FunctionId, args: &'p [Expr]) -> Reg {
        let (mut args, ty) = (self.arguments(args), self.program[id].result);
        let returns_aggregate = self.shape(ty) == Shape::Aggregate;
        let result =
            if returns_aggregate { self.slot(ty, "", Loc::GENERATED) } else { self.temporary() };
        if self.should_inline(id) {
            let exit = self.target();
            self.scoped(|this| this.body(id, &args, false, result, Some(exit)));
            self.place_target(exit);
            return result;
        }
        args.extend(returns_aggregate.then_some(result));
        let routine = self.wanted.iter().position(|&wanted| wanted == id).unwrap_or_else(|| {
            self.wanted.push(id);
            self.wanted.len() - 1
        });
        self.code.calls.push(Call { routine, args, frame_bytes: 0 });
        self.produce(Op::Call, Some(result), ZERO, ZERO, self.code.calls.len() as u32 - 1)
    }

    /// On the device the library is inlined whatever its size, to give its accesses a place in
    /// the user's file.
    fn should_inline(&mut self, id: FunctionId) -> bool {
        let worthwhile =
            self.facts(id).size <= SMALL || self.mode.device && self.program[id].loc.is_library();
        worthwhile
            && self.scopes.len() <= INLINE_DEPTH
            && self.code.instrs.len() < INLINE_BUDGET
            && self.scopes.iter().all(|scope| scope.id != id)
    }

    pub(super) fn launch(&mut self, launch: &'p Launch) -> Reg {
        let (grid, block) = (self.value(&launch.grid), self.value(&launch.block));
        let shared_bytes = launch.shared_bytes.as_ref().map_or(ZERO, |bytes| self.value(bytes));
        let stream = launch.stream.as_ref().map_or(ZERO, |stream| self.value(stream));
        let args = self.arguments(&launch.args);
        self.suggest_names(&args, &launch.args);
        self.extended(
            Extended::Launch { kernel: launch.kernel, shared_bytes, stream, args },
            grid,
            block,
        );
        ZERO
    }
}
