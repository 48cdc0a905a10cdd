//! `for (item : range)`, as a loop over two hidden iterators.

use super::Checker;
use super::build::{declare, literal, load};
use super::expressions::{Form, Operand};
use super::types::{Kind, Length, Ty};
use super::variables::Typed;
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::ir::{BinaryOp, StmtKind as Lowered};
use crate::syntax::ast::{self, Name, Path, Prefix, Stmt, Variable};

impl<'a> Checker<'a> {
    /// Holds an operand in a hidden variable of type `ty`, and returns that.
    fn hold(&mut self, operand: Operand<'a>, ty: Ty) -> Result<Operand<'a>> {
        let loc = operand.loc;
        let (local, value) = (self.temporary(ty, loc), self.convert(operand, ty)?);
        let made = std::mem::take(&mut self.body.temporaries);
        if made.iter().any(|temporary| temporary.flag.is_some()) {
            return Err(unsupported(loc, "looping over a temporary chosen by `?:`"));
        }
        self.body.cleanups.extend(made.into_iter().map(|temporary| (local, temporary.destroy)));
        self.body.emit(declare(local, Some(value), loc));
        Ok(self.stored(self.body.place(local, loc), ty))
    }

    /// Hidden variables that start at the beginning and the end of a range.
    fn range_ends(&mut self, written: &'a ast::Expr<'a>) -> Result<[Operand<'a>; 2]> {
        let (mut range, loc) = (self.expr(written)?, written.loc);
        if let Form::List(items) = range.form {
            let item_ty = self.types.decayed(items.first().map_or(Ty::INT, |item| item.ty));
            range = self.list_array(items, item_ty, loc)?;
        }
        if !matches!(self.types.kind(range.ty), Kind::Array(..) | Kind::Class(_)) {
            return Err(error(
                loc,
                format!("`{}` has no known length to loop over", self.show(range.ty)),
            )
            .help("loop over an index instead"));
        }
        let reference = self.types.reference(range.ty, !range.is_lvalue());
        let range = self.hold(range, reference)?;
        let mut end = |name| {
            let end = self.range_end(range.clone(), name)?;
            let ty = self.types.decayed(end.ty);
            self.hold(end, ty)
        };
        Ok([end("begin")?, end("end")?])
    }

    fn range_end(&mut self, range: Operand<'a>, name: &'a str) -> Result<Operand<'a>> {
        let loc = range.loc;
        let Kind::Array(_, length) = self.types.kind(range.ty) else {
            let path = Path::from(Name { text: name, loc });
            let method = self.member_of(range, &path, loc)?;
            return self.call_operand(method, Vec::new(), loc);
        };
        self.require_complete(range.ty, loc)?;
        let length = match length {
            _ if name == "begin" => return Ok(range),
            Length::Variable(local) => load(self.body.place(local, loc)),
            Length::Fixed(length) => literal(length as i64, self.types.lower(Ty::SIZE), loc),
            Length::Unknown => return Ok(range),
        };
        self.apply_binary(BinaryOp::Add, range, Operand::value(length, Ty::SIZE), loc)
    }

    pub(super) fn range_for(
        &mut self,
        variable: &'a Variable<'a>,
        range: &'a ast::Expr<'a>,
        body: &'a Stmt<'a>,
        loc: Loc,
    ) -> Result<()> {
        let ([at, end], head) = (self.range_ends(range)?, range.loc);
        let condition = self.full_expression(|checker| {
            checker
                .apply_binary(BinaryOp::Ne, at.clone(), end, head)
                .and_then(|test| checker.truth(test))
        })?;
        let step = self.full_expression(|checker| {
            checker
                .apply_step(BinaryOp::Add, false, at.clone(), head)
                .and_then(|step| checker.discard(step))
        })?;
        let body = self.breakable(true, &mut |checker| {
            let item = checker.apply_prefix(Prefix::Deref, at.clone(), head)?;
            let ty = match variable.ty.auto_name() {
                Some(_) => checker.deduce_auto(variable.ty, &item)?,
                None => checker.resolve(variable.ty)?,
            };
            checker.declare_local(variable, Typed::Deduced(ty, item), 0)?;
            checker.statement(body)
        })?;
        self.emit(
            Lowered::Loop { condition: Some(condition), test_first: true, body, step: Some(step) },
            loc,
        );
        Ok(())
    }
}
