//! `goto`, to a label in a block around it. The IR has no jumps, so it sets a flag, and everything
//! on the way to the label is skipped while that is set. The way back is round a loop.

use super::Checker;
use super::build::{declare, literal, load, run, store};
use super::types::Ty;
use crate::Loc;
use crate::fault::{Result, too_deep, unsupported};
use crate::ir::{self, Block, LocalId, Place, Scalar, StmtKind as Lowered, tree};
use crate::syntax::ast::{Name, Stmt, StmtKind};

/// A label in an open block.
pub(super) struct Label {
    name: String,
    /// How many cleanups were due at it or, until it is reached, before the statement of its block
    /// that is being checked.
    cleanups: usize,
    /// The flag, once there is a jump, and `cleanups` at the first.
    jump: Option<(Place, usize)>,
    /// Once it is reached, the flag for jumps back, whose declaration marks its place.
    way_back: Option<LocalId>,
}

/// Makes each `break` and `continue` that would leave `block` set a flag, and end a loop around it.
fn redirect_exits(block: &mut Block, flags: [Option<&Place>; 2], found: &mut [bool; 2]) {
    for stmt in block {
        match &mut stmt.kind {
            Lowered::Block(inner) => redirect_exits(inner, flags, found),
            Lowered::If { then, otherwise, .. } => {
                redirect_exits(then, flags, found);
                redirect_exits(otherwise, flags, found);
            }
            Lowered::Switch { cases, .. } => {
                cases
                    .iter_mut()
                    .for_each(|it| redirect_exits(&mut it.body, [None, flags[1]], found));
            }
            exit @ (Lowered::Break | Lowered::Continue) => {
                let which = usize::from(matches!(exit, Lowered::Continue));
                if let Some(flag) = flags[which] {
                    found[which] = true;
                    *exit = Lowered::Block(vec![set(flag, true), generated(Lowered::Continue)]);
                }
            }
            _ => {}
        }
    }
}

fn generated(kind: Lowered) -> ir::Stmt {
    ir::Stmt { kind, loc: Loc::GENERATED }
}

fn set(flag: &Place, value: bool) -> ir::Stmt {
    run(store(flag.clone(), literal(value.into(), flag.ty, flag.loc)))
}

fn test(flag: &Place, then: Block, otherwise: Block) -> ir::Stmt {
    generated(Lowered::If { condition: load(flag.clone()), then, otherwise })
}

impl<'a> Checker<'a> {
    /// The statements of a block, which must be the open one.
    pub(super) fn statements(&mut self, statements: &'a [Stmt<'a>]) -> Result<()> {
        let first = self.body.labels.len();
        self.body.labels.extend(statements.iter().filter_map(|stmt| match stmt.kind {
            StmtKind::Label(name) => {
                Some(Label { name: name.text.to_owned(), cleanups: 0, jump: None, way_back: None })
            }
            _ => None,
        }));
        let mut next = first;
        for stmt in statements {
            let cleanups = self.body.cleanups.len();
            self.spend(self.body.labels.len(), stmt.loc)?;
            self.body.labels[next..].iter_mut().for_each(|label| label.cleanups = cleanups);
            match stmt.kind {
                StmtKind::Label(name) => {
                    self.reach_label(next, name)?;
                    next += 1;
                }
                _ => self.statement(stmt)?,
            }
        }
        self.body.labels.split_off(first).iter().rev().try_for_each(|label| self.loop_back(label))
    }

    pub(super) fn goto(&mut self, name: Name, loc: Loc) -> Result<()> {
        let Some(at) = self.body.labels.iter().rposition(|label| label.name == name.text) else {
            return Err(
                unsupported(loc, "this `goto`").help("its label must be in a block around it")
            );
        };
        let Label { cleanups, ref jump, way_back, .. } = self.body.labels[at];
        let jump = jump.clone().unwrap_or_else(|| {
            let flag = way_back.unwrap_or_else(|| self.temporary(Ty::BOOL, Loc::GENERATED));
            (self.body.place(flag, Loc::GENERATED), cleanups)
        });
        self.emit_cleanups(cleanups, None)?;
        self.emit(Lowered::Expr(store(jump.0.clone(), literal(1, Scalar::Bool.id(), loc))), loc);
        self.body.labels[at].jump = Some(jump);
        Ok(())
    }

    fn reach_label(&mut self, at: usize, name: Name) -> Result<()> {
        if let Some((flag, due)) = self.body.labels[at].jump.take() {
            if self.body.labels[at].cleanups != due {
                return Err(unsupported(name.loc, "jumping over the declaration of an object"));
            }
            let mut block = std::mem::take(&mut self.body.block);
            self.skip_after_jumps(&mut block, &flag, name.loc)?;
            let lowered = literal(0, flag.ty, flag.loc);
            self.body
                .block
                .extend(tree::local_at(&flag).map(|local| declare(local, Some(lowered), flag.loc)));
            self.body.block.extend(block);
            // A later jump may go back to before this one.
            self.body.emit(set(&flag, false));
        }
        let way_back = self.temporary(Ty::BOOL, Loc::GENERATED);
        self.body.labels[at].way_back = Some(way_back);
        self.body.emit(declare(way_back, None, Loc::GENERATED));
        Ok(())
    }

    /// At the end of its block, repeats what follows a label for as long as a jump goes back to it.
    fn loop_back(&mut self, label: &Label) -> Result<()> {
        let is_mark = |stmt: &ir::Stmt| matches!(stmt.kind, Lowered::Declare { local, .. } if Some(local) == label.way_back);
        let Some(mark) = self.body.block.iter().position(is_mark) else { return Ok(()) };
        let Some((flag, _)) = &label.jump else {
            self.body.block.remove(mark);
            return Ok(());
        };
        let mut body = self.body.block.split_off(mark + 1);
        let exits = [(); 2].map(|()| self.temporary(Ty::BOOL, flag.loc));
        let (places, mut found) = (exits.map(|it| self.body.place(it, flag.loc)), [false; 2]);
        redirect_exits(&mut body, places.each_ref().map(Some), &mut found);
        self.skip_after_jumps(&mut body, flag, flag.loc)?;
        body.insert(0, set(flag, false));
        let used = || (0..2).filter(|&which| found[which]);
        self.body.block.extend(
            used().map(|it| declare(exits[it], Some(literal(0, flag.ty, flag.loc)), flag.loc)),
        );
        let condition = Some(load(flag.clone()));
        self.body.emit(generated(Lowered::Loop { condition, test_first: false, body, step: None }));
        let exit = |which| generated(if which == 0 { Lowered::Break } else { Lowered::Continue });
        self.body.block.extend(used().map(|it| test(&places[it], vec![exit(it)], Vec::new())));
        Ok(())
    }

    /// Each label puts the statements that it skips one level deeper.
    fn skip_after_jumps(&mut self, block: &mut Block, flag: &Place, loc: Loc) -> Result<()> {
        self.body.depth_of_jumps += 1;
        if self.body.depth_of_jumps > self.limits.nesting {
            return Err(too_deep(loc, self.limits.nesting));
        }
        self.skip(block, flag, false);
        Ok(())
    }

    /// Returns whether the block has a jump. Inside a loop or a `switch`, a jump breaks out of it.
    fn skip(&self, block: &mut Block, flag: &Place, can_break: bool) -> bool {
        let test = |then, otherwise| test(flag, then, otherwise);
        let mut has_jump = false;
        for mut stmt in std::mem::take(block) {
            let skip = |inner: &mut Block, can_break| self.skip(inner, flag, can_break);
            let (jumps, has_broken) = match &mut stmt.kind {
                Lowered::Expr(expr) => {
                    (tree::target(expr).and_then(tree::local_at) == tree::local_at(flag), false)
                }
                Lowered::Block(inner) => (skip(inner, can_break), true),
                Lowered::If { then, otherwise, .. } => {
                    (skip(then, can_break) | skip(otherwise, can_break), true)
                }
                Lowered::Loop { body, .. } => (skip(body, true), false),
                Lowered::Switch { cases, .. } => (
                    cases
                        .iter_mut()
                        .filter_map(|case| skip(&mut case.body, true).then_some(()))
                        .count()
                        > 0,
                    false,
                ),
                _ => (false, false),
            };
            match &mut stmt.kind {
                _ if can_break || !has_jump => block.push(stmt),
                // The variable stays in scope for the statements after it.
                Lowered::Declare { local, value } => {
                    let place = self.body.place(*local, stmt.loc);
                    let first_value = value.take().map(|value| run(store(place, value)));
                    block.push(stmt);
                    block.extend(first_value.map(|it| test(Vec::new(), vec![it])));
                }
                _ => block.push(test(Vec::new(), vec![stmt])),
            }
            if jumps && can_break && !has_broken {
                block.push(test(vec![generated(Lowered::Break)], Vec::new()));
            }
            has_jump |= jumps;
        }
        has_jump
    }
}
