//! Turns a recorded launch into a job for a GPU, or says why it is not replayed.
//!
//! A run keeps what a job needs only if its options give it `snapshot_bytes`.

mod cuda;
mod device_code;
mod expected;
mod floats;
mod spoil;
mod webgpu;
mod wgsl;

use std::collections::BTreeSet;

use whichthread_checks::replay::{DeviceJob, Job};
use whichthread_lang::ir::{Expr, ExprKind, GlobalId, Node, Program, Space, Stmt, StmtKind};
use whichthread_sim::{BufferId, FaultKind, Launch, LaunchOutcome, Record, Snapshot};

use whichthread_diagnose::Analysis;

/// A program and one run of it.
#[derive(Clone, Copy)]
pub struct Recording<'a> {
    pub(crate) program: &'a Program,
    pub(crate) record: &'a Record,
}

/// Why a launch keeps its simulated result alone. Displays with no capital or full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotReplayed(String);

impl From<&str> for NotReplayed {
    fn from(reason: &str) -> Self {
        Self(reason.to_owned())
    }
}

impl<'a> From<&'a Analysis> for Recording<'a> {
    fn from(analysis: &'a Analysis) -> Self {
        Self { program: &analysis.program, record: &analysis.record }
    }
}

impl<'a> Recording<'a> {
    fn launch(&self, index: usize) -> Result<&'a Launch, NotReplayed> {
        self.record.launches.get(index).ok_or_else(|| "there is no such launch".into())
    }

    /// The only way to a job: what could harm a driver, or has no one right result, stops here.
    fn admit(&self, index: usize) -> Result<(&'a Launch, &'a Snapshot), NotReplayed> {
        let launch = self.launch(index)?;
        let reason = match (&launch.outcome, &launch.snapshot) {
            (LaunchOutcome::Rejected(_), _) => "CUDA rejects it, so it never runs",
            (LaunchOutcome::Skipped, _) => "an earlier launch died, so it never runs",
            (LaunchOutcome::Unfinished, _) => "the simulator did not finish it",
            _ if launch.faulted || launch.outcome != LaunchOutcome::Finished => {
                let fault = self.record.faults.iter().find(|fault| fault.launch == Some(index));
                let what = fault.map_or("has a fault", |fault| describe(&fault.kind));
                return Err(NotReplayed(format!("it {what}, so it is kept away from the GPU")));
            }
            (_, None) => "the memory set aside for replays had run out",
            (_, Some(snapshot)) if snapshot.stored_pointers => {
                "it keeps pointers in a buffer, and their addresses would be wrong on a GPU"
            }
            (_, Some(snapshot)) => return Ok((launch, snapshot)),
        };
        Err(reason.into())
    }

    /// A job whose buffers are the snapshot's images, in order.
    fn job<Code>(&self, launch: &Launch, snapshot: &Snapshot, code: Code) -> Job<Code> {
        let shape = launch.shape();
        let buffers = snapshot.images.iter().map(|image| self.spoiled(launch, image)).collect();
        Job {
            work: DeviceJob { launch: shape, code, buffers },
            expected: self.expected(launch, snapshot),
        }
    }

    /// The `__device__`, `__constant__` or `__managed__` variable that a buffer is.
    fn variable(&self, buffer: BufferId) -> Option<GlobalId> {
        let buffer = self.record.buffer(buffer);
        let mut globals = (0..).map(GlobalId).zip(&self.program.globals);
        let found = globals.find(|(_, global)| {
            matches!(global.space, Space::Device | Space::Constant | Space::Managed)
                && (global.loc.span, &global.name) == (buffer.span, &buffer.name)
        });
        found.map(|(id, _)| id)
    }

    /// Every part of a launch's kernel, and of each function that it can call.
    fn nodes(&self, launch: &Launch) -> Vec<Node<'a>> {
        self.reachable(self.program[launch.kernel].body.iter().map(Node::Stmt))
    }

    fn exprs(&self, launch: &Launch) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.nodes(launch).into_iter().filter_map(as_expr)
    }

    /// Those that are inside a loop, or are called from one.
    fn looped_exprs(&self, launch: &Launch) -> impl Iterator<Item = &'a Expr> + use<'a> {
        let is_loop =
            |node: &Node| matches!(node, Node::Stmt(Stmt { kind: StmtKind::Loop { .. }, .. }));
        self.reachable(self.nodes(launch).into_iter().filter(is_loop))
            .into_iter()
            .filter_map(as_expr)
    }

    fn reachable(&self, roots: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
        let (mut nodes, mut called) = (Vec::from_iter(roots), BTreeSet::new());
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            node.children(&mut |child| nodes.push(child));
            if let Node::Expr(&Expr { kind: ExprKind::Call(callee, _), .. }) = node
                && called.insert(callee)
            {
                nodes.extend(self.program[callee].body.iter().map(Node::Stmt));
            }
            done += 1;
        }
        nodes
    }
}

fn as_expr(node: Node<'_>) -> Option<&Expr> {
    if let Node::Expr(expr) = node { Some(expr) } else { None }
}

fn image_of(snapshot: &Snapshot, buffer: BufferId) -> Result<usize, NotReplayed> {
    let position = snapshot.images.iter().position(|image| image.buffer == buffer);
    position.ok_or_else(|| "it is given a pointer to memory that a GPU cannot reach".into())
}

fn describe(fault: &FaultKind) -> &'static str {
    match fault {
        FaultKind::OutOfBounds(_) => "goes out of bounds",
        FaultKind::Race { .. } => "has a race",
        FaultKind::UninitializedRead(_) | FaultKind::UninitializedVariable { .. } => {
            "reads a value that was never set"
        }
        FaultKind::BarrierDivergence { .. } => "has a barrier that some threads miss",
        FaultKind::InvalidPointer(_) => "uses an invalid pointer",
        FaultKind::Arithmetic(_) => "does arithmetic that C leaves undefined",
        FaultKind::Assertion => "fails an `assert`",
        _ => "has a fault",
    }
}
