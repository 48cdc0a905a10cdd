//! Writes a kernel as WGSL that its author can read, or says why WGSL cannot express it.
//!
//! The text means what the CUDA means for any launch that has no fault, and whose 64-bit integers
//! all fit in 32 bits. The simulator's record says whether a launch is such a one.
//!
//! - WGSL cannot store a pointer. Which array a pointer points into is worked out here, and only
//!   its offset exists at run time. A function is written once for each set of arrays that it gets.
//! - Every array in memory is flat, and made of 32-bit words.
//! - How an array must be declared depends on all its uses, and a variable must not hide a name
//!   that is defined later. So the kernel is written over again until its `Survey` stops growing.
//!
//! The entry point `main` comes last, and the override `invocations` sizes its workgroup. Bindings
//! 0 and 1 are `gridDim` and `blockDim`, 2 is [`Shader::arguments`], and [`Shader::storage`] follows.

mod arithmetic;
mod atomic;
mod constant;
mod expr;
mod frame;
mod function;
mod helpers;
mod intrinsic;
mod lockstep;
mod memory;
mod module;
mod names;
mod place;
mod pointer;
mod printf;
mod stmt;
mod types;
mod uniformity;
mod value;

use std::collections::BTreeMap;

use self::frame::Frame;
use self::function::Instance;
use self::memory::{Region, Usage};
use self::names::Names;
use whichthread_lang::Loc;
use whichthread_lang::ir::{FunctionId, GlobalId, Program, Scalar, StringId};

/// What a launch's arguments point to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// A pointer that is not listed is null.
    pub pointers: Vec<Pointer>,
    pub dynamic_shared_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub parameter: usize,
    /// Bytes into the parameter, which may be a struct.
    pub at: u64,
    pub target: Resource,
    /// Bytes into the target.
    pub offset: i64,
}

/// Device memory that outlives a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
    /// An allocation, numbered as the caller likes.
    Buffer(usize),
    Variable(GlobalId),
}

#[derive(Clone, Debug)]
pub(crate) struct Shader {
    pub text: String,
    /// What each word of the uniform holds.
    pub arguments: Vec<Argument>,
    /// Each with whether the shader may write to it.
    pub storage: Vec<(Resource, bool)>,
    /// The types of the numbers that go with each `printf` format. With any, a last binding takes
    /// the calls: how many words they need, then for each its format, a count and the numbers.
    pub formats: BTreeMap<StringId, Vec<Scalar>>,
    pub workgroup_bytes: u64,
    pub has_barriers: bool,
}

/// A number in a parameter, to be extended or cut to 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Argument {
    pub parameter: usize,
    /// Bytes into the parameter.
    pub at: u64,
    pub scalar: Scalar,
}

/// Why a kernel has no faithful WGSL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place} {reason}")]
pub(crate) struct Untranslatable {
    place: String,
    reason: String,
}

type Result<T> = std::result::Result<T, Untranslatable>;

pub(crate) fn translate(program: &Program, kernel: FunctionId, setup: &Setup) -> Result<Shader> {
    let synchronising = uniformity::synchronising_functions(program);
    let mut survey = Survey::default();
    loop {
        let mut writer = Writer {
            program,
            setup,
            synchronising: &synchronising,
            survey: survey.clone(),
            definitions: Vec::new(),
            instances: Vec::new(),
            targets: BTreeMap::new(),
            formats: BTreeMap::new(),
            frame: Frame::new(kernel),
            callers: Vec::new(),
            at: program[kernel].loc,
            lines_written: 0,
        };
        let shader = writer.module(kernel)?;
        if writer.survey == survey {
            return Ok(shader);
        }
        // Offsets change with a region's unit, and their old constants must not keep the names.
        let is_settled = writer.survey.regions == survey.regions;
        survey = writer.survey;
        if !is_settled {
            survey.names = Names::default();
        }
    }
}

/// What one writing learns for the next. The regions only grow, and then so do the names.
#[derive(Clone, Default, PartialEq)]
struct Survey {
    names: Names,
    regions: BTreeMap<Region, Usage>,
}

/// One writing of a kernel. Each file of this module adds the methods for its own part.
struct Writer<'p> {
    program: &'p Program,
    setup: &'p Setup,
    /// For each function, whether it can reach a barrier.
    synchronising: &'p [bool],
    survey: Survey,
    definitions: Vec<module::Definition>,
    instances: Vec<Instance>,
    /// What each pointer in a variable points into, by the variable and the byte offset in it.
    targets: BTreeMap<(pointer::Holder, u64), Region>,
    formats: BTreeMap<StringId, Vec<Scalar>>,
    frame: Frame<'p>,
    callers: Vec<Frame<'p>>,
    /// The latest piece of the user's code.
    at: Loc,
    lines_written: usize,
}

impl Writer<'_> {
    fn visit(&mut self, loc: Loc) {
        if !loc.is_library() {
            self.at = loc;
        }
    }

    /// `reason` carries on from "line 7".
    fn refuse<T>(&self, reason: impl Into<String>) -> Result<T> {
        let place = self.program.sources.place(self.at.span);
        Err(Untranslatable { place, reason: reason.into() })
    }
}
