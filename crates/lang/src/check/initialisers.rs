//! Giving objects their first values.

use std::iter::Peekable;

use super::Checker;
use super::build::{literal, load, nothing, sequence, store};
use super::conversions::{Grade, Rank};
use super::expressions::{Form, Operand};
use super::functions::Callee;
use super::spaces::Side;
use super::templates::Argument;
use super::types::{Kind, Length, Ty};
use crate::Loc;
use crate::fault::{Result, error, unsupported};
use crate::fold;
use crate::ir::{Expr, ExprKind, Place, PlaceKind, Scalar};
use crate::syntax::ast::Init;

type Items<'a> = Peekable<std::vec::IntoIter<Operand<'a>>>;

impl<'a> Checker<'a> {
    /// Whether an object of this type needs code even when it is given no value.
    pub(super) fn needs_init(&self, ty: Ty) -> bool {
        self.class_within(ty).is_some_and(|class| class.needs_init)
    }

    /// Whether braces fill its elements or fields.
    fn is_aggregate(&self, ty: Ty) -> bool {
        self.types.element(ty).is_some()
            || self.class_within(ty).is_some_and(|class| class.is_aggregate)
    }

    /// Initialises a place, which must be pure.
    pub(super) fn initialise(
        &mut self,
        place: Place,
        ty: Ty,
        init: Init<'a>,
        loc: Loc,
    ) -> Result<Expr> {
        match init {
            Init::None if !self.needs_init(ty) => Ok(nothing(loc)),
            Init::None if self.types.element(ty).is_some() => {
                self.for_each_element("__construct_each", vec![place], ty)
            }
            _ => {
                let value = self.initial_value(ty, init, loc)?;
                Ok(self.put(place, value))
            }
        }
    }

    /// Stores a new value. One that a constructor makes is made in place, so that `this` is right.
    pub(super) fn put(&mut self, place: Place, mut value: Expr) -> Expr {
        if is_construction(&value)
            && let ExprKind::Sequence(parts) = &mut value.kind
            && let ExprKind::Call(_, args) = &mut parts[0].kind
        {
            args[0] = self.address(place);
            return parts.swap_remove(0);
        }
        store(place, value)
    }

    pub(super) fn initial_value(&mut self, ty: Ty, init: Init<'a>, loc: Loc) -> Result<Expr> {
        match init {
            Init::None if self.types.class(ty).is_some() => {
                self.call_constructor(ty.plain(), Vec::new(), true, loc)
            }
            Init::None => self.zero_value(ty, loc),
            Init::Value(value) => self.converted_expr(value, ty),
            Init::Args(args, loc) => {
                let mut args = self.exprs(args)?;
                let mut parts = self.draw_right_to_left(&mut args);
                parts.push(self.construct(ty, args, loc)?);
                Ok(sequence(parts, loc))
            }
        }
    }

    /// `T(args)`
    pub(super) fn construct(
        &mut self,
        ty: Ty,
        mut args: Vec<Operand<'a>>,
        loc: Loc,
    ) -> Result<Expr> {
        let has_constructors = self.types.class(ty).is_some() && !self.is_aggregate(ty);
        let converts = |arg: &Operand| {
            self.is_or_inherits(arg.ty, ty)
                || self.conversion_function(arg, Some(ty), false).is_some()
        };
        match &args[..] {
            [] => self.zero_value(ty, loc),
            [arg] if !has_constructors || converts(arg) => self.convert(args.remove(0), ty),
            [Operand { form: Form::List(_), .. }]
                if self
                    .choose_constructor(ty, &args, true, loc)
                    .is_ok_and(|found| found.is_none()) =>
            {
                self.convert(args.remove(0), ty)
            }
            _ if has_constructors => self.call_constructor(ty.plain(), args, true, loc),
            _ => Err(error(
                loc,
                format!("`{}` cannot be made from {} values in `( )`", self.show(ty), args.len()),
            )
            .help("a struct with no constructor takes its values in `{ }`")),
        }
    }

    /// `T()`
    fn zero_value(&mut self, ty: Ty, loc: Loc) -> Result<Expr> {
        let lowered = self.types.lower(ty);
        match self.types.kind(ty) {
            Kind::Reference { .. } => {
                Err(error(loc, "a reference must be given something to refer to"))
            }
            Kind::Class(_) | Kind::Array(..) if !self.needs_init(ty) => {
                Ok(Expr { kind: ExprKind::Aggregate(Vec::new()), ty: lowered, loc })
            }
            Kind::Class(id) if self.classes[id.0].starts_as_zeros() => {
                let mut made = self.call_constructor(ty.plain(), Vec::new(), true, loc)?;
                if let ExprKind::Sequence(parts) = &mut made.kind
                    && let Some(Expr { kind: ExprKind::Load(object), .. }) = parts.last()
                {
                    let zeros = Expr { kind: ExprKind::Aggregate(Vec::new()), ty: lowered, loc };
                    parts.insert(0, store((**object).clone(), zeros));
                }
                Ok(made)
            }
            _ if self.is_aggregate(ty) => {
                self.fill(&mut Vec::new().into_iter().peekable(), ty, loc)
            }
            Kind::Class(_) => self.call_constructor(ty.plain(), Vec::new(), true, loc),
            _ => Ok(literal(0, lowered, loc)),
        }
    }

    /// The `T` of a `std::initializer_list<T>`.
    pub(super) fn list_item_type(&self, ty: Ty) -> Option<Ty> {
        let class = &self.classes[self.types.class(ty)?.0];
        match class.instance? {
            (_, [Argument::Type(item)])
                if class.name.text == "initializer_list" && class.name.loc.is_library() =>
            {
                Some(*item)
            }
            _ => None,
        }
    }

    /// Whether a class has a constructor from an `initializer_list` that these items fit.
    fn takes_list(&mut self, ty: Ty, items: &[Operand<'a>], loc: Loc) -> Result<bool> {
        for callee in self.constructors(ty).callees {
            if let Callee::Func(func) = *callee
                && let [param] = *self.funcs[func.0].params
                && self.list_item_type(param).is_some()
                && self.list_rank(items, param, loc)?.is_some()
            {
                return Ok(!items.is_empty());
            }
        }
        Ok(false)
    }

    pub(super) fn list_rank(
        &mut self,
        items: &[Operand<'a>],
        to: Ty,
        loc: Loc,
    ) -> Result<Option<Rank>> {
        if let Some(item_ty) = self.list_item_type(to) {
            let mut worst = Rank::of(Grade::Exact);
            for item in items {
                let Some(rank) = self.rank(item, item_ty, true)? else { return Ok(None) };
                worst = std::cmp::max_by(worst, rank, |a, b| a.compare(*b));
            }
            return Ok(Some(worst.detailed(0)));
        }
        let fits = match (self.types.class(to), items) {
            _ if self.is_aggregate(to) => true,
            (None, []) => true,
            (None, [item]) => return self.rank(item, to, true),
            (None, _) => false,
            (Some(_), [item]) if self.is_or_inherits(item.ty, to) => true,
            (Some(_), _) => {
                self.takes_list(to, items, loc)?
                    || self.choose_constructor(to, items, true, loc)?.is_some()
            }
        };
        // An `initializer_list` is preferred to any other use of a list.
        Ok(fits.then_some(Rank::of(Grade::UserDefined).detailed(1)))
    }

    /// `T{items}`
    pub(super) fn list_value(
        &mut self,
        mut items: Vec<Operand<'a>>,
        to: Ty,
        loc: Loc,
    ) -> Result<Expr> {
        self.require_complete(to, loc)?;
        if let Some(item_ty) = self.list_item_type(to) {
            let count = literal(items.len() as i64, self.types.lower(Ty::SIZE), loc);
            let array = self.list_array(items, item_ty, loc)?;
            let parts = vec![self.value(array)?, count];
            return Ok(Expr { kind: ExprKind::Aggregate(parts), ty: self.types.lower(to), loc });
        }
        if self.takes_list(to, &items, loc)? {
            return self.call_constructor(
                to.plain(),
                vec![Operand { form: Form::List(items), ty: Ty::UNTYPED, loc }],
                true,
                loc,
            );
        }
        match &items[..] {
            [item] if self.fills_whole(item, to)? => self.convert(items.remove(0), to),
            _ if self.is_aggregate(to) => {
                let mut items = items.into_iter().peekable();
                let value = self.fill(&mut items, to, loc)?;
                items.next().map_or(Ok(value), |extra| {
                    if let Form::Designated(name, _) = extra.form {
                        return Err(error(
                            extra.loc,
                            format!("`{name}` is not a later field of `{}`", self.show(to)),
                        )
                        .help("name the fields in the order of their declarations"));
                    }
                    Err(error(
                        extra.loc,
                        format!("there are too many values for `{}`", self.show(to)),
                    ))
                })
            }
            [_, extra, ..] if self.types.class(to).is_none() => {
                Err(error(extra.loc, format!("`{}` holds only one value", self.show(to)))
                    .help("an array is declared with `[]` after its name"))
            }
            [_] if self.types.class(to).is_none() => self.braced_value(items.remove(0), to),
            _ => self.construct(to, items, loc),
        }
    }

    /// Converts an item of a list. The host's compiler refuses a constant that this would change.
    fn braced_value(&mut self, item: Operand<'a>, to: Ty) -> Result<Expr> {
        let (from, loc) = (self.as_arith(item.ty), item.loc);
        let value = self.convert(item, to)?;
        let (Some(from), Some(into), ExprKind::Convert(given)) =
            (from, self.as_arith(to), &value.kind)
        else {
            return Ok(value);
        };
        let is_widened = !from.is_integer() && !into.is_integer() || given.ty != from.scalar().id();
        let Some(given) = (if is_widened { None } else { self.evaluate(given)? }) else {
            return Ok(value);
        };
        let (from, into) = (from.scalar(), into.scalar());
        let as_real = |value, ty| fold::convert(value, ty, Scalar::F64);
        let kept = fold::convert(given, from, into).and_then(|kept| as_real(kept, into));
        if from.is_float() || kept != as_real(given, from) {
            let message =
                format!("in braces, this cannot be narrowed to `{}`", self.show(to.plain()));
            self.forbid(Side::Host, || error(loc, message).help("cast it, or change the type"))?;
        }
        Ok(value)
    }

    /// A temporary array of the items.
    pub(super) fn list_array(
        &mut self,
        items: Vec<Operand<'a>>,
        item_ty: Ty,
        loc: Loc,
    ) -> Result<Operand<'a>> {
        self.require_complete(item_ty, loc)?;
        let ty = self.fixed_array(item_ty.plain(), items.len().max(1) as i64, loc)?;
        let parts = items
            .into_iter()
            .map(|item| self.braced_value(item, item_ty))
            .collect::<Result<_>>()?;
        Ok(self.make(ExprKind::Aggregate(parts), ty, loc))
    }

    /// Whether an item is the value of a whole array or struct, rather than of its first part.
    fn fills_whole(&mut self, item: &Operand<'a>, ty: Ty) -> Result<bool> {
        Ok(match self.types.element(ty) {
            Some(element) => {
                self.string_bytes(item).is_some()
                    && self.types.size(element) == 1
                    && self.as_arith(element).is_some()
            }
            None => {
                self.is_or_inherits(item.ty, ty)
                    || self.conversion_function(item, Some(ty), false).is_some()
            }
        })
    }

    /// Takes as many items as an aggregate holds. Inner braces may be left out.
    fn fill(&mut self, items: &mut Items<'a>, ty: Ty, loc: Loc) -> Result<Expr> {
        let mut parts = Vec::new();
        if let Kind::Array(element, length) = self.types.kind(ty) {
            let is_bounded = matches!(length, Length::Fixed(_));
            while length != Length::Fixed(parts.len() as u64)
                && (items.peek().is_some() || (is_bounded && self.needs_init(element)))
            {
                parts.push(self.nested(loc, |checker| checker.fill_part(items, element, loc))?);
            }
        } else if let Some(class) = self.class_within(ty) {
            let (scope, mut fields) = (class.scope, class.fields.clone());
            if class.is_union {
                fields.truncate(1);
                if let Some(Operand { form: Form::Designated(name, _), loc, .. }) = items.peek()
                    && fields.iter().all(|first| first.name.text != *name)
                {
                    return Err(unsupported(*loc, "starting a union with any field but its first"));
                }
            }
            for field in fields {
                let names = |item: &Operand| matches!(item.form, Form::Designated(name, _) if name == field.name.text);
                let designated = items.next_if(names).map(|item| item.form);
                let is_given =
                    items.peek().is_some_and(|item| !matches!(item.form, Form::Designated(..)));
                parts.push(self.nested(loc, |checker| match (designated, field.init) {
                    (Some(Form::Designated(_, value)), _) => checker.braced_value(*value, field.ty),
                    _ if is_given => checker.fill_part(items, field.ty, loc),
                    (_, Init::None) => checker.zero_value(field.ty, loc),
                    (_, init) => {
                        checker.within(scope, |checker| checker.field_default(field.ty, init, loc))
                    }
                })?);
            }
        }
        Ok(Expr { kind: ExprKind::Aggregate(parts), ty: self.types.lower(ty), loc })
    }

    /// A field's own initialiser, away from any constructor, where it must not name other fields.
    fn field_default(&mut self, ty: Ty, init: Init<'a>, loc: Loc) -> Result<Expr> {
        let outer = self.body.func.map(|func| (func, self.funcs[func.0].this.take()));
        let value = self.initial_value(ty, init, loc);
        if let Some((func, this)) = outer {
            self.funcs[func.0].this = this;
        }
        value.map_err(|fault| match fault.message.starts_with("this needs an object") {
            true => unsupported(loc, "braces for a struct whose defaults use its other fields"),
            false => fault,
        })
    }

    fn fill_part(&mut self, items: &mut Items<'a>, ty: Ty, loc: Loc) -> Result<Expr> {
        let Some(item) = items.peek() else { return self.zero_value(ty, loc) };
        if self.is_aggregate(ty)
            && !matches!(item.form, Form::List(_) | Form::Designated(..))
            && !self.fills_whole(item, ty)?
        {
            return self.fill(items, ty, loc);
        }
        match items.next() {
            Some(item) => self.braced_value(item, ty),
            None => self.zero_value(ty, loc),
        }
    }

    /// A string literal's bytes, with the closing zero.
    fn string_bytes(&self, operand: &Operand) -> Option<&[u8]> {
        let Form::Place { place, .. } = &operand.form else { return None };
        let PlaceKind::String(id) = place.kind else { return None };
        Some(&self.strings[id.index()])
    }

    /// An array from a string literal or, for a lambda's capture, from another array.
    pub(super) fn array_value(
        &mut self,
        operand: Operand<'a>,
        element: Ty,
        length: u64,
    ) -> Result<Expr> {
        let (ty, loc) = (self.types.array(element, Length::Fixed(length)), operand.loc);
        let lowered = self.types.lower(element);
        if !self.fills_whole(&operand, ty)? {
            return Err(error(loc, "an array takes its values from a list in braces")
                .help("write `= {1, 2, 3}`, or copy the elements in a loop"));
        }
        let bytes = self.string_bytes(&operand).unwrap_or_default();
        if bytes.len() as u64 > length {
            return Err(error(
                loc,
                format!("this text needs an array of {}, counting its closing zero", bytes.len()),
            ));
        }
        let is_signed = lowered.scalar().is_some_and(|scalar| scalar.is_signed());
        let byte = |&byte: &u8| {
            literal(if is_signed { (byte as i8).into() } else { byte.into() }, lowered, loc)
        };
        Ok(Expr {
            kind: ExprKind::Aggregate(bytes.iter().map(byte).collect()),
            ty: self.types.lower(ty),
            loc,
        })
    }

    /// The value and full type of an array whose length is left to its initialiser.
    pub(super) fn open_array_value(&mut self, operand: Operand<'a>, ty: Ty) -> Result<(Expr, Ty)> {
        let (element, loc) = (self.types.element(ty).unwrap_or(ty), operand.loc);
        let whole = match &operand.form {
            Form::List(items) if items.len() == 1 => &items[0],
            _ => &operand,
        };
        let text_length =
            self.fills_whole(whole, ty)?.then(|| self.string_bytes(whole).map_or(0, <[u8]>::len));
        match (operand.form, text_length) {
            (Form::List(items), None) => {
                let value = self.fill(&mut items.into_iter().peekable(), ty, loc)?;
                let length =
                    if let ExprKind::Aggregate(parts) = &value.kind { parts.len() } else { 0 };
                let ty = self.fixed_array(element, length as i64, loc)?;
                Ok((Expr { ty: self.types.lower(ty), ..value }, ty))
            }
            (form, length) => {
                let ty = self.fixed_array(element, length.unwrap_or(1) as i64, loc)?;
                Ok((self.convert(Operand { form, ..operand }, ty)?, ty))
            }
        }
    }

    /// A copy of any object, arrays included.
    pub(super) fn copy(&mut self, operand: Operand<'a>) -> Result<Expr> {
        match self.types.element(operand.ty) {
            Some(_) if self.is_plain(operand.ty) => self.as_place(operand).map(load),
            Some(_) => Err(unsupported(operand.loc, "copying an array of objects here")),
            None => self.value(operand),
        }
    }
}

/// Whether it has the shape that `run_constructor` gives.
pub(super) fn is_construction(value: &Expr) -> bool {
    let ExprKind::Sequence(parts) = &value.kind else { return false };
    let [Expr { kind: ExprKind::Call(_, args), .. }, Expr { kind: ExprKind::Load(made), .. }] =
        &parts[..]
    else {
        return false;
    };
    let Some(Expr { kind: ExprKind::AddressOf(target), .. }) = args.first() else { return false };
    // A comma operator could have the same shape, but not the same location for all three.
    matches!((&target.kind, &made.kind), (PlaceKind::Local(a), PlaceKind::Local(b)) if a == b)
        && target.loc == made.loc
        && made.loc == parts[0].loc
        && (made.loc == value.loc || made.loc.spelling.end == value.loc.spelling.end)
}
