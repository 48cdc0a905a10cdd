//! The user's code, indexed so that a value can be followed back to where it is made.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use whichthread_lang::ir::{
    Axis, Expr, ExprKind, FunctionId, GlobalId, Intrinsic, Local, LocalId, Node, Place, PlaceKind,
    Program, Special, Stmt, StmtKind, Value, tree,
};
use whichthread_lang::{Span, fold};

/// Names are followed through this many definitions.
const LONGEST_CHAIN: usize = 12;
/// A value is worked out from this many names at most.
const MOST_FOLDED: u32 = 100;

/// An expression, and the function whose variables it uses.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub function: FunctionId,
    pub expr: &'a Expr,
}

impl<'a> Site<'a> {
    /// Another expression of the same function, under any conversions.
    pub fn with(self, expr: &'a Expr) -> Self {
        Site { expr: tree::bare(expr), ..self }
    }

    /// Where it is written, which may be a macro's body.
    pub fn spelling(self) -> Span {
        self.expr.loc.spelling
    }

    /// Where it is used, which may be a macro's name.
    pub fn span(self) -> Span {
        self.expr.loc.span
    }
}

/// Something that is given a value in one place and used in another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    Local(FunctionId, LocalId),
    Global(GlobalId),
    Result(FunctionId),
}

pub struct Flow<'a> {
    pub(crate) program: &'a Program,
    /// Every expression in the user's file, outermost first.
    pub sites: Vec<Site<'a>>,
    /// What each is assigned or passed. A kernel's parameters are left out: a launch has its own.
    definitions: BTreeMap<Variable, Vec<Site<'a>>>,
    /// Those that are changed in place, as a loop's counter is.
    updated: BTreeSet<Variable>,
}

impl<'a> Flow<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        let (sites, definitions, updated) = Default::default();
        let mut flow = Flow { program, sites, definitions, updated };
        let mut functions: Vec<_> = program.user_functions().map(|(id, _)| id).collect();
        functions.push(program.startup);
        for function in functions {
            for stmt in &program[function].body {
                Node::Stmt(stmt).walk(&mut |node| flow.index(function, node));
            }
        }
        flow
    }

    fn index(&mut self, function: FunctionId, node: Node<'a>) {
        let mut define = |variable, expr| {
            let site = Site { function, expr: tree::bare(expr) };
            self.definitions.entry(variable).or_default().push(site);
        };
        match node {
            Node::Stmt(Stmt { kind: StmtKind::Declare { local, value: Some(value) }, .. }) => {
                define(Variable::Local(function, *local), value);
            }
            Node::Stmt(Stmt { kind: StmtKind::Return(Some(value)), .. }) => {
                define(Variable::Result(function), value);
            }
            Node::Expr(expr) if !expr.loc.is_library() || tree::target(expr).is_some() => {
                match &expr.kind {
                    ExprKind::Assign(place, value) | ExprKind::Update { place, value, .. } => {
                        let variable = variable_at(function, place);
                        variable.into_iter().for_each(|variable| define(variable, value));
                        let in_place = matches!(expr.kind, ExprKind::Update { .. });
                        self.updated.extend(variable.filter(|_| in_place));
                    }
                    ExprKind::Call(callee, arguments)
                        if !self.program[*callee].loc.is_library() =>
                    {
                        for (local, argument) in (0..).map(LocalId).zip(arguments) {
                            define(Variable::Local(*callee, local), argument);
                        }
                    }
                    _ => {}
                }
                self.sites.push(Site { function, expr });
            }
            _ => {}
        }
    }

    pub fn variable(&self, site: Site) -> Option<Variable> {
        match &tree::bare(site.expr).kind {
            ExprKind::Load(place) => variable_at(site.function, place),
            ExprKind::Call(callee, _) => Some(Variable::Result(*callee)),
            _ => None,
        }
    }

    pub fn definitions(&self, variable: Variable) -> &[Site<'a>] {
        self.definitions.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// The one expression that a name stands for.
    fn definition(&self, site: Site) -> Option<Site<'a>> {
        match &site.expr.kind {
            ExprKind::Constant(id) => {
                let expr = tree::bare(self.program[*id].definition.as_ref()?);
                Some(Site { function: site.function, expr })
            }
            ExprKind::Load(place) if matches!(place.kind, PlaceKind::Field(..)) => {
                let PlaceKind::Field(_, field) = place.kind else { return None };
                self.members(self.variable(site)?).get(field).copied().flatten()
            }
            _ => match self.definitions(self.variable(site)?) {
                [only] => Some(*only),
                _ => None,
            },
        }
    }

    /// The expression, then what it names, and so on back.
    pub fn chain(&self, site: Site<'a>) -> Vec<Site<'a>> {
        let chain =
            std::iter::successors(Some(site.with(site.expr)), |&site| self.definition(site));
        chain.take(LONGEST_CHAIN).collect()
    }

    pub fn origin(&self, site: Site<'a>) -> Site<'a> {
        self.chain(site).pop().unwrap_or(site)
    }

    /// The `x`, `y` and `z` of a `dim3`, where the user wrote them.
    pub fn components(&self, shape: Site<'a>) -> [Option<Site<'a>>; 3] {
        let origin = self.origin(shape);
        self.variable(origin).map_or_else(|| self.fields(origin), |variable| self.members(variable))
    }

    /// What a variable's first three members are made with or, in its place, later assigned.
    fn members(&self, variable: Variable) -> [Option<Site<'a>>; 3] {
        let made = self.definitions(variable).iter().map(|&site| self.fields(site));
        let mut members = made.into_iter().rfind(|fields| fields[0].is_some()).unwrap_or_default();
        for site in &self.sites {
            if let ExprKind::Assign(place, value) = &site.expr.kind
                && let PlaceKind::Field(_, field @ 0..3) = place.kind
                && variable_at(site.function, place) == Some(variable)
            {
                members[field] = Some(site.with(value));
            }
        }
        members
    }

    fn fields(&self, site: Site<'a>) -> [Option<Site<'a>>; 3] {
        let ExprKind::Aggregate(fields) = &site.expr.kind else { return [None; 3] };
        let is_default = |field: &Site| {
            matches!(field.expr.kind, ExprKind::Literal(Value::Int(1)))
                && (field.spelling().is_library() || field.spelling().range().len() > "1u".len())
        };
        // The 1s that go with a bare number are located at that number.
        let repeats_first = |at: usize| at > 0 && fields[at].loc == fields[0].loc;
        let field =
            |at| fields.get(at).filter(|_| !repeats_first(at)).map(|field| site.with(field));
        [0, 1, 2].map(|at| field(at).filter(|field| !is_default(field)))
    }

    /// Every expression that goes into these, through variables, constants and calls.
    pub fn slice(&self, roots: impl IntoIterator<Item = Site<'a>>) -> Vec<Site<'a>> {
        let (mut pending, mut found): (Vec<_>, Vec<Site>) =
            (roots.into_iter().collect(), Vec::new());
        let mut seen = BTreeSet::new();
        pending.reverse();
        while let Some(root) = pending.pop() {
            for expr in tree::expressions(Node::Expr(root.expr)) {
                let site = Site { expr, ..root };
                if matches!(expr.kind, ExprKind::Convert(_))
                    || !seen.insert(std::ptr::from_ref(expr))
                {
                    continue;
                }
                match self.variable(site) {
                    Some(variable) => pending.extend(self.definitions(variable)),
                    None => pending.extend(self.definition(site)),
                }
                found.push(site);
            }
        }
        found
    }

    /// An expression and all whose value it may simply be, through names, `?:`, `min` and `max`.
    pub(crate) fn sources(&self, site: Site<'a>) -> Vec<Site<'a>> {
        let (mut found, mut done) = (vec![site.with(site.expr)], 0);
        while let Some(&site) = found.get(done).filter(|_| done < MOST_FOLDED as usize) {
            let picked = match &site.expr.kind {
                ExprKind::Conditional { then, otherwise, .. } => vec![&**then, &**otherwise],
                ExprKind::Intrinsic(Intrinsic::Min | Intrinsic::Max, parts) => {
                    parts.iter().collect()
                }
                _ => Vec::new(),
            };
            let named = self.variable(site).map_or(&[][..], |it| self.definitions(it));
            for next in picked.into_iter().map(|it| site.with(it)).chain(named.iter().copied()) {
                if !found.iter().any(|known| std::ptr::eq(known.expr, next.expr)) {
                    found.push(next);
                }
            }
            done += 1;
        }
        found
    }

    /// Whether what is loaded at a span goes into a variable that is set more than once.
    pub(crate) fn is_accumulated(&self, load: Span) -> bool {
        let values = self.definitions.values().filter(|all| all.len() > 1).flatten();
        self.slice(values.copied()).iter().any(|part| part.span() == load)
    }

    /// What an expression is a part of, from the inside out.
    pub(crate) fn ancestors(&self, site: Site<'a>) -> Vec<Node<'a>> {
        fn find<'a>(node: Node<'a>, wanted: &Expr, path: &mut Vec<Node<'a>>) -> bool {
            let mut is_inside = false;
            node.children(&mut |child| is_inside = is_inside || find(child, wanted, path));
            path.extend(is_inside.then_some(node));
            is_inside || matches!(node, Node::Expr(expr) if std::ptr::eq(expr, wanted))
        }
        let mut path = Vec::new();
        self.program[site.function]
            .body
            .iter()
            .any(|stmt| find(Node::Stmt(stmt), site.expr, &mut path));
        path
    }

    /// The thread and block indices that go into an expression.
    pub fn coordinates(&self, site: Site<'a>) -> Vec<(Special, Axis)> {
        let mut found = Vec::new();
        for part in self.slice([site]) {
            if let ExprKind::Special(which @ (Special::ThreadIdx | Special::BlockIdx), axis) =
                part.expr.kind
                && !found.contains(&(which, axis))
            {
                found.push((which, axis));
            }
        }
        found
    }

    /// Whether it differs from thread to thread, or from one pass of a loop to the next.
    pub fn varies(&self, site: Site<'a>) -> bool {
        let counts = |part: &Site| self.variable(*part).is_some_and(|v| self.updated.contains(&v));
        !self.coordinates(site).is_empty() || self.slice([site]).iter().any(counts)
    }

    /// The value of an integer expression, where the text settles it. `known` goes first.
    pub fn value(&self, site: Site<'a>, known: &dyn Fn(Site) -> Option<i64>) -> Option<i64> {
        self.fold(site, known, &Cell::new(MOST_FOLDED))?.integer()
    }

    /// The value of any number, where the text alone settles it.
    pub(crate) fn constant(&self, site: Site<'a>) -> Option<Value> {
        self.fold(site, &|_| None, &Cell::new(MOST_FOLDED))
    }

    /// Whether a variable may change with no assignment to show what to.
    fn is_unsteady(&self, variable: Variable) -> bool {
        let is_lent = |local: &Local| local.address_taken && local.ty.scalar().is_some();
        self.updated.contains(&variable)
            || matches!(variable, Variable::Local(function, id) if is_lent(&self.program[function][id]))
    }

    fn fold(
        &self,
        site: Site<'a>,
        known: &dyn Fn(Site) -> Option<i64>,
        fuel: &Cell<u32>,
    ) -> Option<Value> {
        self.program.evaluate_with(site.expr, &|expr| {
            let ExprKind::Load(_) = expr.kind else { return None };
            fuel.set(fuel.get().checked_sub(1)?);
            let name = Site { function: site.function, expr };
            known(name).map(Value::Int).or_else(|| {
                self.variable(name).filter(|&it| !self.is_unsteady(it))?;
                let definition = self.definition(name)?;
                let value = self.fold(definition, known, fuel)?;
                fold::convert(value, definition.expr.ty.scalar()?, expr.ty.scalar()?)
            })
        })
    }

    /// The call or launch that a record points to.
    pub fn call_at(&self, span: Span) -> Option<Site<'a>> {
        let is_call = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Call(..) | ExprKind::Intrinsic(..) | ExprKind::Launch(_))
        };
        self.sites.iter().copied().find(|site| site.span() == span && is_call(site.expr))
    }

    /// The load, store or update that a record points to.
    pub(crate) fn access_at(&self, span: Span) -> Option<(Site<'a>, &'a Place)> {
        self.sites.iter().find_map(|&site| {
            let place = match &site.expr.kind {
                ExprKind::Load(place) => place,
                _ => tree::target(site.expr)?,
            };
            (place.loc.span == span).then_some((site, place))
        })
    }

    /// The statements around a span, outermost first.
    pub fn statements_around(&self, span: Span) -> Vec<&'a Stmt> {
        let mut functions = self.program.user_functions().map(|(_, function)| function);
        let mut found = Vec::new();
        let function = functions.find(|function| function.body_loc.span.contains(span));
        for stmt in function.into_iter().flat_map(|function| &function.body) {
            Node::Stmt(stmt).walk(&mut |node| match node {
                Node::Stmt(stmt) if stmt.loc.span.contains(span) => found.push(stmt),
                _ => {}
            });
        }
        // Generated statements, such as the `return` that ends `main`, are located at the body.
        found.retain(|stmt| function.is_some_and(|function| stmt.loc != function.body_loc));
        found.sort_by_key(|stmt| std::cmp::Reverse(stmt.loc.span.range().len()));
        found
    }
}

/// The variable that a place is, or is a member of.
pub fn variable_at(function: FunctionId, place: &Place) -> Option<Variable> {
    match &place.kind {
        PlaceKind::Local(local) => Some(Variable::Local(function, *local)),
        PlaceKind::Global(global) => Some(Variable::Global(*global)),
        PlaceKind::Field(record, _) => variable_at(function, record),
        _ => None,
    }
}
