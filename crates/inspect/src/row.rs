//! Finds the length of an array's rows, which a pointer does not tell, from the way that the kernel
//! indexes it: `a[row * width + col]` has rows of `width`. The reader can correct it.

use std::cell::Cell;
use std::collections::BTreeMap;

use whichthread_geometry::Mark;
use whichthread_lang::Span;
use whichthread_lang::ir::{
    BinaryOp, Expr, ExprKind, Function, LocalId, Node, Place, PlaceKind, Program, Special,
    StmtKind, Value, tree,
};
use whichthread_sim::{Argument, Entry, Launch};

use crate::Subject;

const WIDTH_NAMES: [&str; 10] =
    ["pitch", "stride", "width", "w", "cols", "columns", "ncols", "numcols", "num_cols", "nx"];
/// A stride of at most this many elements is more likely a pixel's channels than a row.
const MOST_CHANNELS: u64 = 4;
/// How many expressions to look at, however the kernel's definitions and calls nest.
const EFFORT: usize = 20_000;
const DEEPEST_CALL: usize = 4;

/// For each access in a kernel, how far its address moves for each thing that varies.
pub(crate) struct Layouts(BTreeMap<Span, Vec<Stride>>);

#[derive(Clone, Copy)]
struct Stride {
    bytes: u64,
    /// Whether an argument of the launch is among its factors, as a width usually is.
    is_argument: bool,
}

/// A function, with the call that led to it.
struct Frame<'f, 'p> {
    program: &'p Program,
    launch: &'p Launch,
    function: &'p Function,
    caller: Option<(&'p [Expr], &'f Frame<'f, 'p>)>,
    depth: usize,
    /// Each variable's first value, and whether that is its only one.
    definitions: BTreeMap<LocalId, (&'p Expr, bool)>,
    effort: &'f Cell<usize>,
}

/// What a product has besides its varying factors.
#[derive(Default)]
struct Mentions {
    argument: Cell<bool>,
    launch_shape: Cell<bool>,
}

impl Layouts {
    pub(crate) fn of(program: &Program, launch: &Launch) -> Self {
        let (function, effort) = (&program[launch.kernel], &Cell::new(EFFORT));
        let definitions = definitions(function);
        let mut layouts = Self(BTreeMap::new());
        Frame { program, launch, function, caller: None, depth: 0, definitions, effort }
            .survey(&mut layouts);
        layouts
    }
}

fn definitions<'p>(function: &'p Function) -> BTreeMap<LocalId, (&'p Expr, bool)> {
    let mut found = BTreeMap::new();
    let mut note = |node: Node<'p>| {
        let (local, value) = match node {
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::Declare { local, value: Some(value) } => (Some(*local), value),
                _ => return,
            },
            Node::Expr(Expr { kind: ExprKind::Assign(place, value), .. }) => {
                (tree::local_at(place), &**value)
            }
            Node::Expr(update @ Expr { kind: ExprKind::Update { place, .. }, .. }) => {
                (tree::local_at(place), update)
            }
            _ => return,
        };
        if let Some(local) = local {
            found.entry(local).and_modify(|(_, is_only)| *is_only = false).or_insert((value, true));
        }
    };
    function.body.iter().for_each(|stmt| Node::Stmt(stmt).walk(&mut note));
    found
}

impl<'p> Frame<'_, 'p> {
    fn may_go_on(&self) -> bool {
        self.effort.replace(self.effort.get().saturating_sub(1)) > 0
    }

    fn enter<'c>(&'c self, call: &'p Expr) -> Option<Frame<'c, 'p>> {
        let ExprKind::Call(id, args) = &call.kind else { return None };
        let Self { program, launch, depth, effort, .. } = *self;
        let function = &program[*id];
        (depth < DEEPEST_CALL && !function.loc.is_library() && self.may_go_on()).then(|| {
            let (caller, definitions) = (Some((&args[..], self)), definitions(function));
            Frame { program, launch, function, caller, depth: depth + 1, definitions, effort }
        })
    }

    fn survey(&self, layouts: &mut Layouts) {
        let mut visit = |node: Node<'p>| match node {
            Node::Place(place) if tree::local_at(place).is_none() => {
                let mut strides = Vec::new();
                self.place_strides(place, &mut strides);
                layouts.0.entry(place.loc.span).or_insert(strides);
            }
            Node::Expr(expr) => {
                self.enter(expr).into_iter().for_each(|callee| callee.survey(layouts))
            }
            _ => {}
        };
        self.function.body.iter().for_each(|stmt| Node::Stmt(stmt).walk(&mut visit));
    }

    fn place_strides(&self, place: &'p Place, strides: &mut Vec<Stride>) {
        let unit = Stride { bytes: self.program.types.size(place.ty), is_argument: false };
        match &place.kind {
            PlaceKind::Index { pointer, index } => {
                [pointer, index].into_iter().for_each(|part| self.strides(part, unit, 0, strides));
            }
            PlaceKind::Element { index, .. } => self.strides(index, unit, 0, strides),
            PlaceKind::Deref(pointer) => self.strides(pointer, unit, 0, strides),
            PlaceKind::Field(record, _) => self.place_strides(record, strides),
            _ => {}
        }
    }

    /// Adds one for each varying term of a sum that counts in `unit`s.
    fn strides(&self, expr: &'p Expr, unit: Stride, depth: usize, strides: &mut Vec<Stride>) {
        let expr = tree::bare(expr);
        if depth > 32 || !self.may_go_on() || self.fixed(expr, &Mentions::default(), 0).is_some() {
            return;
        }
        let local = tree::local_named(expr);
        if let Some((args, caller)) = self.caller
            && let Some(arg) = local.and_then(|local| args.get(local.index()))
        {
            return caller.strides(arg, unit, depth + 1, strides);
        }
        if let Some((value, _)) = local.and_then(|local| self.definitions.get(&local)) {
            return self.strides(value, unit, depth + 1, strides);
        }
        if let Some(callee) = self.enter(expr)
            && let Some(StmtKind::Return(Some(value))) =
                callee.function.body.last().map(|it| &it.kind)
        {
            return callee.strides(value, unit, depth + 1, strides);
        }
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, left, right) => {
                [left, right]
                    .into_iter()
                    .for_each(|part| self.strides(part, unit, depth + 1, strides));
            }
            ExprKind::Binary(BinaryOp::Mul, ..) => self.product_strides(expr, unit, depth, strides),
            ExprKind::Offset { pointer, index, .. } => {
                let types = &self.program.types;
                let bytes = types.pointee(pointer.ty).map_or(1, |ty| types.size(ty));
                let unit = Stride { bytes, is_argument: false };
                [pointer, index]
                    .into_iter()
                    .for_each(|part| self.strides(part, unit, depth + 1, strides));
            }
            ExprKind::AddressOf(place) if depth < 16 => self.place_strides(place, strides),
            _ if self.program.types.pointee(expr.ty).is_some() => {}
            _ => strides.push(unit),
        }
    }

    fn product_strides(
        &self,
        product: &'p Expr,
        unit: Stride,
        depth: usize,
        strides: &mut Vec<Stride>,
    ) {
        let (mentions, mut factor, mut varying) = (Mentions::default(), 1_u64, Vec::new());
        let mut waiting = vec![product];
        while let Some(expr) = waiting.pop().map(tree::bare) {
            let own = Mentions::default();
            match (self.fixed(expr, &own, 0), &expr.kind) {
                (Some(value), _) => {
                    factor = factor.saturating_mul(value.unsigned_abs());
                    mentions.argument.set(mentions.argument.get() || own.argument.get());
                    mentions
                        .launch_shape
                        .set(mentions.launch_shape.get() || own.launch_shape.get());
                }
                (None, ExprKind::Binary(BinaryOp::Mul, left, right)) => {
                    waiting.extend([&**left, right])
                }
                (None, _) => varying.push(expr),
            }
        }
        let [varying] = varying[..] else { return };
        // `blockIdx.x * blockDim.x` and its kin count threads, not rows.
        let counts_threads = match self.block_axis(varying) {
            Some(axis) => factor.is_multiple_of(<[u32; 3]>::from(self.launch.block)[axis].into()),
            None => mentions.launch_shape.get() && self.launch.shape().rank() == 1,
        };
        let is_argument = unit.is_argument || mentions.argument.get();
        let stride = Stride { bytes: unit.bytes.saturating_mul(factor), is_argument };
        if counts_threads && !mentions.argument.get() {
            strides.push(unit);
        } else if factor <= MOST_CHANNELS {
            self.strides(varying, stride, depth + 1, strides);
        } else {
            strides.push(stride);
        }
    }

    /// The axis, if it is a member of `blockIdx` or a variable that holds one.
    fn block_axis(&self, expr: &Expr) -> Option<usize> {
        let definition = tree::local_named(expr).and_then(|local| self.definitions.get(&local));
        match definition.map_or(expr, |(value, _)| tree::bare(value)).kind {
            ExprKind::Special(Special::BlockIdx, axis) => Some(axis as usize),
            _ => None,
        }
    }

    /// Its value, if that is the same whole number for every thread at all times.
    fn fixed(&self, expr: &'p Expr, mentions: &Mentions, depth: usize) -> Option<i64> {
        let known = |part: &'p Expr| {
            let value = match &part.kind {
                _ if depth > 32 || !self.may_go_on() => return None,
                ExprKind::Special(special @ (Special::BlockDim | Special::GridDim), axis) => {
                    let shape = if *special == Special::BlockDim {
                        self.launch.block
                    } else {
                        self.launch.grid
                    };
                    mentions.launch_shape.set(true);
                    <[u32; 3]>::from(shape)[*axis as usize].into()
                }
                ExprKind::Load(place) => self.fixed_at(place, mentions, depth + 1)?,
                _ => return None,
            };
            part.ty.scalar().filter(|scalar| !scalar.is_float()).map(|_| Value::Int(value))
        };
        self.program.evaluate_with(expr, &known)?.integer()
    }

    fn fixed_at(&self, place: &'p Place, mentions: &Mentions, depth: usize) -> Option<i64> {
        let local = tree::local_at(place);
        if let Some(&(value, is_only)) = local.and_then(|local| self.definitions.get(&local)) {
            let is_parameter = local?.index() < self.function.param_count;
            return self.fixed(value, mentions, depth).filter(|_| is_only && !is_parameter);
        }
        if let Some(((args, caller), local)) = self.caller.zip(local) {
            return caller.fixed(args.get(local.index())?, mentions, depth);
        }
        mentions.argument.set(true);
        self.argument(place)?.value.integer()
    }

    /// The launch's argument, or the member of one, that a place is.
    fn argument(&self, place: &Place) -> Option<&'p Argument> {
        match (&place.kind, self.caller) {
            (PlaceKind::Field(record, field), _) => self.argument(record)?.members.get(*field),
            (PlaceKind::Local(local), None) => self.launch.arguments.get(local.index()),
            (PlaceKind::Local(local), Some((args, caller))) => match &args.get(local.index())?.kind
            {
                ExprKind::Load(place) => caller.argument(place),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Subject<'_> {
    /// The elements in a row, and those in a pixel, where it seems to have either.
    pub(crate) fn layout(self, layouts: &Layouts, entry: &Entry) -> (Option<u64>, Option<u64>) {
        if self.buffer().row.is_some() {
            return (self.buffer().row, None);
        }
        let sites = self.used.sites.iter().filter_map(|site| layouts.0.get(&site.span));
        let indexed = sites.filter_map(|strides| self.indexed_layout(strides)).next();
        let named =
            self.named_row().filter(|_| self.launch.shape().rank() > 1 && !self.is_shared());
        // A wrong pitch is the very fault to show, so then the kernel's own indexing is no guide.
        let is_tangled = || self.marks(entry).iter().any(|(mark, _)| *mark != Mark::Uninitialized);
        match indexed {
            Some((_, None)) if named.is_some() && is_tangled() => (named, None),
            Some((row, channels)) => (Some(row), channels),
            None => (named, None),
        }
    }

    fn indexed_layout(self, strides: &[Stride]) -> Option<(u64, Option<u64>)> {
        let (size, elements) = (self.buffer().element.size, self.buffer().elements());
        let whole =
            strides.iter().filter(|it| it.bytes.is_multiple_of(size) && it.bytes / size < elements);
        let lengths = |wanted: fn(&Stride) -> bool| {
            whole.clone().filter(move |it| wanted(it)).map(|it| it.bytes / size)
        };
        let is_long = |length: &u64| *length > MOST_CHANNELS;
        let short = lengths(|_| true).filter(|length| (2..=MOST_CHANNELS).contains(length)).max();
        // In a line of threads, `i * 8 + j` is eight elements to a thread, and no matrix.
        let is_matrix = |row: &u64| self.launch.shape().rank() > 1 || elements / row <= 64 * row;
        let given = lengths(|it| it.is_argument).filter(is_long).min();
        match given.or(lengths(|_| true).filter(is_long).max().filter(is_matrix)) {
            Some(row) => Some((row, short.filter(|&it| it >= 3 && row.is_multiple_of(it)))),
            None if lengths(|_| true).any(|length| length == 1) => {
                Some((short.filter(is_matrix)?, None))
            }
            None => None,
        }
    }

    fn named_row(self) -> Option<u64> {
        let elements = self.buffer().elements();
        let value = |name: &&str| {
            let argument =
                self.launch.arguments.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
            u64::try_from(argument.value.integer()?).ok()
        };
        let fits = |row: &u64| (2..elements).contains(row) && elements.is_multiple_of(*row);
        WIDTH_NAMES.iter().filter_map(value).find(fits)
    }
}
