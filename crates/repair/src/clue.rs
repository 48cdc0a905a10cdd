//! One diagnosis, with the parts of the code that it points to.

use std::collections::BTreeSet;

use whichthread_diagnose::reach::{self, Access, Flow, Site};
use whichthread_diagnose::{Analysis, Diagnosis, Symptom, words};
use whichthread_lang::ir::{
    self, Expr, ExprKind, FunctionId, Intrinsic, LogicalOp, Node, PlaceKind, Program, Stmt,
    StmtKind, tree,
};
use whichthread_lang::{Span, written};
use whichthread_sim::{Buffer, BufferId, BufferUse, Launch, Record};

use crate::spell::AXES;

pub(crate) struct Clue<'a> {
    pub(crate) program: &'a Program,
    pub(crate) flow: &'a Flow<'a>,
    pub(crate) record: &'a Record,
    pub(crate) diagnosis: &'a Diagnosis,
    pub(crate) launch: Option<&'a Launch>,
    /// The launch in the source.
    pub(crate) call: Option<LaunchCall<'a>>,
    /// The kernel's accesses, under this launch's numbers.
    pub(crate) accesses: Vec<Access<'a>>,
    /// Every expression of the kernel and of what it calls, or of the host function at fault.
    pub(crate) nearby: Vec<Site<'a>>,
    /// The loads, stores and atomics at fault, and the others on the same array.
    pub(crate) suspects: Vec<Site<'a>>,
    /// Everything that goes into their addresses.
    pub(crate) index: Vec<Site<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct LaunchCall<'a> {
    pub(crate) site: Site<'a>,
    pub(crate) launch: &'a ir::Launch,
    pub(crate) written: &'a written::Call,
    pub(crate) grid: Site<'a>,
    pub(crate) block: Site<'a>,
}

impl<'a> LaunchCall<'a> {
    pub(crate) fn of(program: &'a Program, flow: &Flow<'a>, launch: &Launch) -> Option<Self> {
        let site = flow.call_at(launch.span)?;
        let ExprKind::Launch(launch) = &site.expr.kind else { return None };
        let written = program.syntax.call(site.spelling()).filter(|it| it.config.len() >= 2)?;
        let (grid, block) = (site.with(&launch.grid), site.with(&launch.block));
        Some(LaunchCall { site, launch, written, grid, block })
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Operand<'a>> {
        let both = self.launch.args.iter().zip(&self.written.arguments);
        both.map(move |(expr, &span)| Operand { site: self.site.with(expr), span })
    }
}

/// An expression, and the text that stands for it in the expression around it.
#[derive(Clone, Copy)]
pub(crate) struct Operand<'a> {
    pub(crate) site: Site<'a>,
    pub(crate) span: Span,
}

impl<'a> From<Site<'a>> for Operand<'a> {
    fn from(site: Site<'a>) -> Self {
        Operand { site, span: site.span() }
    }
}

/// A binary expression, both as it was compiled and as it was written.
#[derive(Clone, Copy)]
pub(crate) struct Binary<'a> {
    pub(crate) whole: Operand<'a>,
    pub(crate) op: &'static str,
    pub(crate) operator: Span,
    pub(crate) left: Operand<'a>,
    pub(crate) right: Operand<'a>,
}

impl<'a> Binary<'a> {
    pub(crate) fn of(program: &Program, site: Site<'a>) -> Option<Self> {
        let (op, left, right) = match &site.expr.kind {
            ExprKind::Binary(op, left, right) => (op.symbol(), &**left, &**right),
            ExprKind::Logical(LogicalOp::And, left, right) => ("&&", &**left, &**right),
            ExprKind::Logical(LogicalOp::Or, left, right) => ("||", &**left, &**right),
            ExprKind::Offset { pointer, index, backwards: false } => ("+", &**pointer, &**index),
            ExprKind::Sequence(parts) if parts.len() == 2 => (",", &parts[0], &parts[1]),
            _ => return None,
        };
        let written = program.syntax.binary(site.spelling())?;
        let operand = |expr, span| Operand { site: site.with(expr), span };
        Some(Binary {
            whole: Operand { site, span: written.whole },
            op,
            operator: written.operator,
            left: operand(left, written.left),
            right: operand(right, written.right),
        })
    }

    /// The factor that varies and the one that does not, as in `row * width`.
    pub(crate) fn scaling(&self, flow: &Flow<'a>) -> Option<(Operand<'a>, Operand<'a>)> {
        match (self.op, flow.varies(self.left.site), flow.varies(self.right.site)) {
            ("*", true, false) => Some((self.left, self.right)),
            ("*", false, true) => Some((self.right, self.left)),
            _ => None,
        }
    }
}

impl<'a> Clue<'a> {
    pub(crate) fn new(run: &'a Analysis, diagnosis: &'a Diagnosis) -> Self {
        let (program, flow, record) = (&*run.program, run.flow(), &run.record);
        let launch = diagnosis.launch.map(|number| &record.launches[number]);
        let call = launch.and_then(|launch| LaunchCall::of(program, flow, launch));
        let accesses = launch.map(|launch| reach::accesses(program, launch)).unwrap_or_default();
        let holder =
            program.user_functions().filter(|(_, it)| it.body_loc.span.contains(diagnosis.span));
        let first = launch.map(|launch| launch.kernel).or(holder.map(|(id, _)| id).last());
        let nearby = first.map(|first| sites_from(program, flow, first)).unwrap_or_default();
        let (suspects, index) = Default::default();
        let mut clue = Clue {
            program,
            flow,
            record,
            diagnosis,
            launch,
            call,
            accesses,
            nearby,
            suspects,
            index,
        };

        let mut spans = vec![diagnosis.span];
        spans.extend(diagnosis.faults.iter().map(|fault| fault.span));
        spans.extend(clue.used().iter().flat_map(|used| &used.sites).map(|site| site.span));
        clue.suspects = clue.accesses_at(&spans);
        clue.index = clue.addresses(&clue.suspects);
        clue
    }

    pub(crate) fn is(&self, symptoms: &[Symptom]) -> bool {
        symptoms.contains(&self.diagnosis.symptom)
    }

    pub(crate) fn text(&self, span: Span) -> &'a str {
        self.program.text(span)
    }

    /// The text in backticks, for a message.
    pub(crate) fn quote(&self, span: Span) -> String {
        words::code(self.text(span))
    }

    pub(crate) fn buffer(&self) -> Option<&'a Buffer> {
        self.diagnosis.buffer.map(|id| self.record.buffer(id))
    }

    pub(crate) fn in_shared_memory(&self) -> bool {
        self.buffer().is_some_and(Buffer::is_shared)
    }

    pub(crate) fn used(&self) -> Option<&'a BufferUse> {
        self.launch?.uses.iter().find(|used| Some(used.buffer) == self.diagnosis.buffer)
    }

    /// Whether an access touched shared memory.
    pub(crate) fn is_to_shared(&self, access: Site) -> bool {
        let uses = self.launch.iter().flat_map(|launch| &launch.uses);
        let shared = uses.filter(|used| self.record.buffer(used.buffer).is_shared());
        shared.flat_map(|used| &used.sites).any(|site| Some(site.span) == access_span(access.expr))
    }

    /// What is known of the access that the diagnosis stands at.
    pub(crate) fn access(&self) -> Option<&Access<'a>> {
        self.accesses.iter().find(|access| access.span == self.diagnosis.span)
    }

    pub(crate) fn accesses_at(&self, spans: &[Span]) -> Vec<Site<'a>> {
        let is_one = |site: &Site| access_span(site.expr).is_some_and(|span| spans.contains(&span));
        self.nearby.iter().copied().filter(is_one).collect()
    }

    /// The accesses that the simulator caught.
    pub(crate) fn caught(&self) -> Vec<Site<'a>> {
        self.accesses_at(&Vec::from_iter(self.diagnosis.faults.iter().map(|fault| fault.span)))
    }

    pub(crate) fn every_access(&self) -> Vec<Site<'a>> {
        self.accesses_at(&Vec::from_iter(self.accesses.iter().map(|access| access.span)))
    }

    /// Everything that goes into the addresses of some accesses.
    pub(crate) fn addresses(&self, accesses: &[Site<'a>]) -> Vec<Site<'a>> {
        let parts = |&access: &Site<'a>| {
            let parts = match (accessed(access.expr), &access.expr.kind) {
                (Some(place), _) => tree::expressions(Node::Place(place)),
                (None, ExprKind::Intrinsic(_, arguments)) => arguments.iter().take(1).collect(),
                _ => Vec::new(),
            };
            parts.into_iter().map(move |expr| access.with(expr))
        };
        self.flow.slice(accesses.iter().flat_map(parts))
    }

    /// The conditions of the nearby `if`s, loops and `?:`s.
    pub(crate) fn conditions(&self) -> Vec<Site<'a>> {
        let mut functions: Vec<_> = self.nearby.iter().map(|site| site.function).collect();
        functions.dedup();
        let mut found = Vec::new();
        for function in functions {
            for stmt in &self.program[function].body {
                Node::Stmt(stmt).walk(&mut |node| {
                    found.extend(
                        condition(node).map(|expr| Site { function, expr: tree::bare(expr) }),
                    );
                });
            }
        }
        found
    }

    /// Whether it reads an element of some array.
    pub(crate) fn is_element(&self, site: Site) -> bool {
        self.accesses.iter().any(|it| !it.stores && Some(it.span) == access_span(site.expr))
    }

    pub(crate) fn depends_on_data(&self, site: Site<'a>) -> bool {
        self.flow.slice([site]).into_iter().any(|part| self.is_element(part))
    }

    /// The axes that the launch has.
    pub(crate) fn axes(&self) -> &'static [&'static str] {
        &AXES[..self.launch.map_or(1, |launch| launch.grid.rank().max(launch.block.rank()))]
    }

    /// The number of bytes that a call takes.
    pub(crate) fn byte_count(&self, call: Span) -> Option<Site<'a>> {
        let site = self.flow.call_at(call)?;
        let given = match &site.expr.kind {
            ExprKind::Intrinsic(_, given) => given,
            // A container's constructor counts elements.
            ExprKind::Call(callee, given) if takes_bytes(&self.program[*callee]) => given,
            _ => return None,
        };
        given.iter().find(|it| it.ty == ir::Scalar::U64.id()).map(|size| site.with(size))
    }

    /// The sizes given to the allocation, copies and fills of one array, or of all.
    pub(crate) fn byte_counts(&self, only: Option<BufferId>) -> Vec<Site<'a>> {
        let is_wanted = |id| only.is_none_or(|only| only == id);
        let buffers = (0..).map(BufferId).zip(&self.record.buffers);
        let mut calls: BTreeSet<_> =
            buffers.filter(|it| is_wanted(it.0)).map(|it| it.1.span).collect();
        for copy in &self.record.transfers {
            let ends = [copy.from, copy.to].into_iter().flatten();
            calls.extend(ends.filter(|end| is_wanted(end.buffer)).map(|_| copy.span));
        }
        calls.into_iter().filter_map(|call| self.byte_count(call)).collect()
    }

    pub(crate) fn binary(&self, site: Site<'a>) -> Option<Binary<'a>> {
        Binary::of(self.program, site)
    }

    /// The binary expressions among these, each place in the text once.
    pub(crate) fn binaries(&self, sites: &[Site<'a>]) -> Vec<Binary<'a>> {
        let mut seen = BTreeSet::new();
        let all = sites.iter().filter_map(|&site| self.binary(site));
        all.filter(|binary| seen.insert(binary.operator)).collect()
    }

    /// The arguments of the call that a record points to, as written.
    pub(crate) fn arguments(&self, call: Span) -> &'a [Span] {
        let written =
            self.flow.call_at(call).and_then(|it| self.program.syntax.call(it.spelling()));
        written.map_or(&[], |call| &call.arguments)
    }

    /// The innermost `if` around a span: the statement, its condition and its arms.
    pub(crate) fn if_around(&self, span: Span) -> Option<If<'a>> {
        self.flow.statements_around(span).into_iter().rev().find_map(|stmt| match &stmt.kind {
            StmtKind::If { condition, then, otherwise } => Some(If {
                span: stmt.loc.span,
                condition: tree::bare(condition),
                then: tree::unbraced(then),
                has_else: !otherwise.is_empty(),
            }),
            _ => None,
        })
    }

    /// Whether the kernel's threads wait for each other, so that none may leave early.
    pub(crate) fn threads_meet(&self) -> bool {
        use Intrinsic::{Ballot, Shuffle, SyncThreads, SyncThreadsCount, SyncWarp};
        self.nearby.iter().any(|site| match site.expr.kind {
            ExprKind::Intrinsic(which, _) => {
                matches!(which, SyncThreads | SyncThreadsCount | SyncWarp | Ballot | Shuffle(_))
            }
            _ => self.library_call(*site).is_some_and(|name| name.ends_with("_sync")),
        })
    }

    /// The name of the library's function that an expression calls.
    pub(crate) fn library_call(&self, site: Site) -> Option<&'a str> {
        let is_library = match site.expr.kind {
            ExprKind::Call(callee, _) => self.program[callee].loc.is_library(),
            _ => matches!(site.expr.kind, ExprKind::Intrinsic(..)),
        };
        let callee = self.program.syntax.call(site.spelling()).filter(|_| is_library)?.callee;
        self.text(callee).rsplit("::").next()
    }
}

pub(crate) struct If<'a> {
    pub(crate) span: Span,
    pub(crate) condition: &'a Expr,
    pub(crate) then: &'a [Stmt],
    pub(crate) has_else: bool,
}

fn takes_bytes(function: &ir::Function) -> bool {
    function.loc.is_library() && (function.name.starts_with("cuda") || function.name == "malloc")
}

/// The expressions of a function, and of the user's functions that it calls.
fn sites_from<'a>(program: &Program, flow: &Flow<'a>, first: FunctionId) -> Vec<Site<'a>> {
    let (mut functions, mut found, mut done) = (vec![first], Vec::new(), 0);
    while let Some(&function) = functions.get(done) {
        done += 1;
        for &site in flow.sites.iter().filter(|site| site.function == function) {
            if let ExprKind::Call(callee, _) = site.expr.kind
                && !program[callee].loc.is_library()
                && !functions.contains(&callee)
            {
                functions.push(callee);
            }
            found.push(site);
        }
    }
    found
}

/// The span by which a record knows the memory access that an expression makes.
pub(crate) fn access_span(expr: &Expr) -> Option<Span> {
    match &expr.kind {
        ExprKind::Intrinsic(Intrinsic::Atomic(_), _) => Some(expr.loc.span),
        _ => accessed(expr).filter(|it| tree::local_at(it).is_none()).map(|place| place.loc.span),
    }
}

/// The place that an expression loads, stores or updates atomically.
pub(crate) fn accessed(expr: &Expr) -> Option<&ir::Place> {
    match &expr.kind {
        ExprKind::Load(place) => Some(place),
        ExprKind::Intrinsic(Intrinsic::Atomic(_), arguments) => {
            match &tree::bare(arguments.first()?).kind {
                ExprKind::AddressOf(place) => Some(place),
                _ => None,
            }
        }
        _ => tree::target(expr),
    }
}

/// The `i` of `a[i]` or `a[i].x`.
pub(crate) fn subscript(access: Site<'_>) -> Option<Site<'_>> {
    let mut place = accessed(access.expr)?;
    loop {
        match &place.kind {
            PlaceKind::Index { index, .. } | PlaceKind::Element { index, .. } => {
                return Some(access.with(index));
            }
            PlaceKind::Field(record, _) => place = record,
            _ => return None,
        }
    }
}

/// The place and the value of an assignment, or of `+=` and its kin.
pub(crate) fn stored(expr: &Expr) -> Option<(&ir::Place, &Expr)> {
    match &tree::bare(expr).kind {
        ExprKind::Assign(place, value) | ExprKind::Update { place, value, .. } => {
            Some((place, value))
        }
        _ => None,
    }
}

fn condition(node: Node<'_>) -> Option<&Expr> {
    match node {
        Node::Stmt(Stmt { kind: StmtKind::If { condition, .. }, .. }) => Some(condition),
        Node::Stmt(Stmt { kind: StmtKind::Loop { condition, .. }, .. }) => condition.as_ref(),
        Node::Expr(Expr { kind: ExprKind::Conditional { condition, .. }, .. }) => Some(condition),
        _ => None,
    }
}
