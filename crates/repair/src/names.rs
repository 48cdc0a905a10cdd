//! The names that an edit may use at some place, and their values.

use whichthread_diagnose::reach::{Flow, Site, Variable, along};
use whichthread_lang::ir::{self, ExprKind, LocalId, PlaceKind, Scalar, Special, Type, TypeId};
use whichthread_lang::{Span, tokens};
use whichthread_sim::{Argument, Launch};

use crate::clue::Clue;
use crate::spell;

/// This many integers are tried, the function's own first.
const MOST_SIZES: usize = 14;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) ty: TypeId,
    pub(crate) value: Option<i64>,
    /// Whether it differs between threads, or between the passes of a loop.
    pub(crate) varies: bool,
    pub(crate) declared: Span,
}

pub(crate) fn is_integer(ty: TypeId) -> bool {
    ty.scalar().is_some_and(|scalar| !scalar.is_float() && scalar != Scalar::Bool)
}

/// The value of an integer that is the same for all of a launch's threads.
pub(crate) fn value_in<'a>(
    flow: &Flow<'a>,
    launch: Option<&Launch>,
    site: Site<'a>,
) -> Option<i64> {
    let argument = |part: Site| match (&part.expr.kind, launch?) {
        (ExprKind::Load(place), launch) if launch.kernel == part.function => {
            argument_at(launch, place)?.value.integer()
        }
        _ => None,
    };
    match site.expr.kind {
        ExprKind::Special(Special::BlockDim, axis) => Some(along(launch?.block, axis)),
        ExprKind::Special(Special::GridDim, axis) => Some(along(launch?.grid, axis)),
        _ => flow.value(site, &argument),
    }
}

/// What a launch passed for a parameter, or for a field of one.
fn argument_at<'a>(launch: &'a Launch, place: &ir::Place) -> Option<&'a Argument> {
    match &place.kind {
        PlaceKind::Local(local) => launch.arguments.get(local.index()),
        PlaceKind::Field(record, field) => argument_at(launch, record)?.members.get(*field),
        _ => None,
    }
}

impl<'a> Clue<'a> {
    pub(crate) fn value(&self, site: Site<'a>) -> Option<i64> {
        // The record knows what the host passed, even where its text does not settle that.
        let passed = || {
            let mut both = self.call?.arguments().zip(&self.launch?.arguments);
            let (_, argument) = both.find(|(written, _)| {
                written.site.function == site.function
                    && self.text(written.span) == self.text(site.span())
            })?;
            argument.value.integer()
        };
        value_in(self.flow, self.launch, site).filter(|_| !self.flow.varies(site)).or_else(passed)
    }

    /// The variables in scope and their members, then the file's constants and macros.
    pub(crate) fn names(&self, at: Site<'a>) -> Vec<Name> {
        let (flow, function) = (self.flow, &self.program[at.function]);
        let arguments = self.launch.filter(|it| it.kernel == at.function).map(|it| &it.arguments);
        let name = |text: &str, ty, declared, like: Option<Site<'a>>| Name {
            text: text.to_owned(),
            ty,
            value: like.and_then(|site| self.value(site)),
            varies: like.is_some_and(|site| flow.varies(site)),
            declared,
        };
        let is_library = |ty| matches!(&self.program.types[ty], Type::Struct(it) if it.is_library);
        let mut names = Vec::new();
        for (id, local) in (0..).map(LocalId).zip(&function.locals) {
            let variable = Variable::Local(at.function, id);
            let is_load = |site: &&Site| {
                flow.variable(**site) == Some(variable) && self.text(site.span()) == local.name
            };
            let like = flow.sites.iter().find(is_load).or(flow.definitions(variable).first());
            // A value from an array is no position and no size.
            if is_integer(local.ty) && like.is_some_and(|&site| self.depends_on_data(site)) {
                continue;
            }
            let mut own = name(&local.name, local.ty, local.loc.span, like.copied());
            let argument = arguments.and_then(|arguments| arguments.get(id.index()));
            own.value = own.value.or(argument.and_then(|it| it.value.integer()));
            let target = self.program.types.pointee(local.ty);
            let fields = self.program.types.fields(target.unwrap_or(local.ty)).iter().enumerate();
            for (at, field) in fields.filter(|it| is_integer(it.1.ty) && !is_library(local.ty)) {
                let joint = if target.is_some() && !local.is_reference { "->" } else { "." };
                let text = format!("{}{joint}{}", local.name, field.name);
                let value = argument.and_then(|it| it.members.get(at)?.value.integer());
                names.push(Name { text, value, ty: field.ty, varies: false, ..own });
            }
            names.push(own);
        }
        let globals = self.program.globals.iter().filter(|it| !is_integer(it.ty));
        names.extend(globals.map(|it| name(&it.name, it.ty, it.loc.span, None)));
        for &site in &flow.sites {
            let declared = match (&site.expr.kind, flow.variable(site)) {
                (ExprKind::Constant(id), _) => self.program[*id].loc.span,
                (ExprKind::Load(_), Some(Variable::Global(id))) => self.program[id].loc.span,
                (_, Some(Variable::Local(owner, id))) if owner == at.function => {
                    function[id].loc.span
                }
                _ if site.span() != site.spelling() => site.spelling(),
                _ => continue,
            };
            let text = self.text(site.span());
            if is_integer(site.expr.ty)
                && names.iter().all(|it| it.text != text)
                && spell::is_name(text)
                && !self.depends_on_data(site)
            {
                names.push(name(text, site.expr.ty, declared, Some(site)));
            }
        }
        names.retain(|name| !name.text.is_empty() && self.is_visible(name.declared, at.span()));
        names
    }

    fn is_visible(&self, declared: Span, at: Span) -> bool {
        let mut bodies = self.program.user_functions().map(|(_, function)| function.body_loc.span);
        let mut around = self.program.syntax.statements_around(declared);
        around.pop();
        !declared.is_library()
            && self.program.is_read_before(declared, at)
            && around.iter().all(|statement| statement.span.contains(at))
            && bodies.all(|body| !body.contains(declared) || body.contains(at))
    }

    /// The integers in scope that are the same for all threads.
    pub(crate) fn sizes(&self, at: Site<'a>) -> Vec<Name> {
        let names = self.names(at).into_iter();
        names.filter(|name| is_integer(name.ty) && !name.varies).take(MOST_SIZES).collect()
    }

    /// Those of them, and the products of two or three, that equal `value`.
    pub(crate) fn spellings_of(&self, value: i64, at: Site<'a>) -> Vec<String> {
        let sizes = self.sizes(at);
        let mut found: Vec<_> =
            (1..=3).flat_map(|count| factorings(&sizes, count, value)).collect();
        found.retain(|(factors, product)| *product == value && factors.is_sorted());
        let spelled = found.into_iter().take(3).map(|(factors, _)| {
            factors.iter().map(|&at| &*sizes[at].text).collect::<Vec<_>>().join(" * ")
        });
        spelled.collect()
    }

    /// A name for a new variable, which nothing in the program has.
    pub(crate) fn fresh_name(&self, wish: &str) -> String {
        let sources = &self.program.sources;
        let taken: Vec<_> =
            sources.user_files().flat_map(|file| tokens(sources.file_text(file))).collect();
        let mut name = wish.to_owned();
        while taken.iter().any(|token| token.text == name) {
            name.push('_');
        }
        name
    }
}

/// Each choice of `count` sizes, by position, whose product goes into `whole`; with that product.
pub(crate) fn factorings(sizes: &[Name], count: usize, whole: i64) -> Vec<(Vec<usize>, i64)> {
    let mut found = vec![(Vec::new(), 1_i64)];
    for _ in 0..count {
        let mut longer = Vec::new();
        for (factors, product) in &found {
            for (at, size) in sizes.iter().enumerate() {
                let factor = size.value.filter(|&value| value > 1 || value == whole);
                let product = factor.and_then(|factor| product.checked_mul(factor));
                let product = product.filter(|&product| whole.checked_rem(product) == Some(0));
                longer.extend(product.map(|product| ([&factors[..], &[at]].concat(), product)));
            }
        }
        found = longer;
    }
    found
}
