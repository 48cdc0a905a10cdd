//! `whichthread who`: the owner of one element.

use std::io::{self, Write};

use serde::Serialize;
use whichthread_geometry::{
    Dim3, Launch, Mapping, Position, Rule, Size, Step, Thread, Token, parse_position,
};

use crate::failure::{ExitStatus, Failure};
use crate::launch_args::LaunchArgs;
use crate::output::Output;
use crate::style::{self, BAD, CAUTION, STRONG};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An index such as 1337, or a column and row (and slice) such as 6,1
    #[arg(value_parser = parse_position, allow_negative_numbers = true)]
    element: (Position, usize),
    #[command(flatten)]
    launch: LaunchArgs,
}

#[derive(Serialize)]
struct Report {
    block: Option<Dim3>,
    thread: Option<Dim3>,
    warp: Option<u32>,
    lane: Option<u32>,
    index: u64,
    writers: u32,
    launch: Launch,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let mapping = args.launch.mapping(size(args)?)?;
    let index = index(args.element, &mapping)?;
    let (launch, owner) = (mapping.launch(), mapping.owner(index));
    let writers = mapping.writers(index).map_or(0, |writers| writers.count);

    let element = match (mapping.rule().rank(), mapping.size().position(index)) {
        (1, _) => format!("Element {index}"),
        (rank, position) => format!("Element {} at index {index}", position.as_index(rank)),
    };
    match owner {
        Some(owner) => {
            let (name, warp, lane) =
                (launch.name_thread(owner), launch.warp(owner), launch.lane(owner));
            writeln!(
                output,
                "{element} belongs to {STRONG}{name}{STRONG:#} (warp {warp}, lane {lane}) under {launch}."
            )?;
        }
        None => writeln!(output, "{element} has {BAD}no thread{BAD:#} under {launch}.")?,
    }
    print_steps(output, &mapping.work_backwards(index).steps)?;
    if let Some(owner) = owner {
        print_steps(output, &mapping.work_forwards(owner, mapping.pass_of(index)).steps)?;
    }
    if let Some(caution) = caution(&mapping, index, owner, writers) {
        writeln!(output, "\n{CAUTION}{caution}{CAUTION:#}")?;
    }

    output.json(Report {
        block: owner.map(|owner| owner.block),
        thread: owner.map(|owner| owner.thread),
        warp: owner.map(|owner| launch.warp(owner)),
        lane: owner.map(|owner| launch.lane(owner)),
        index,
        writers,
        launch,
    })?;
    Ok(ExitStatus::AllWell)
}

/// In 1D the owner does not depend on the size, so it may be left out.
fn size(Args { element: (position, axes), launch }: &Args) -> Result<Size, Failure> {
    let flat = [launch.block, launch.grid].into_iter().flatten().all(|shape| shape.rank() == 1);
    match (launch.size, axes) {
        (None, 1) if flat => Ok(Size::line(position.x.saturating_add(1))),
        (None, 2..) if flat => Err(Failure::usage(
            "a comma separates column and row, which need a --size such as 8x6; write an index with no commas",
        )),
        _ => launch.size(),
    }
}

fn index((position, axes): (Position, usize), mapping: &Mapping) -> Result<u64, Failure> {
    let size = mapping.size();
    let (found, hint) = if axes == 1 {
        let exists = position.x < size.elements() || mapping.rule() == Rule::NoGuard;
        (exists.then_some(position.x), "indices start at 0")
    } else if axes < size.rank() {
        return Err(Failure::usage(
            "an element of a volume needs a column, a row and a slice, such as 6,1,2",
        ));
    } else {
        (size.index(position), "commas separate column, row and slice, each counted from 0")
    };
    let (element, shape) = (position.as_index(axes), size.as_shape(" × "));
    found.ok_or_else(|| {
        Failure::Usage(format!("an array of size {shape} has no element {element}: {hint}"))
    })
}

fn caution(mapping: &Mapping, index: u64, owner: Option<Thread>, writers: u32) -> Option<String> {
    let launch = mapping.launch();
    Some(match owner {
        None if mapping.rule() == Rule::ThreadIdxOnly => format!("threadIdx.x stops at {}.", launch.block.x - 1),
        None => format!("That block is not launched: the grid is {}.", launch.grid.as_shape(" × ")),
        Some(_) if writers > 1 => format!("It has {writers} writers, one from each block."),
        Some(_) if index >= mapping.size().elements() => "It lies past the end of the array.".to_owned(),
        Some(_) if index > i32::MAX as u64 => {
            "This index does not fit an int: make it a size_t, and cast blockIdx to size_t before multiplying.".to_owned()
        }
        Some(_) => return None,
    })
}

fn print_steps(output: &mut Output, steps: &[Step]) -> io::Result<()> {
    let painted = |tokens: &[Token]| -> String {
        let paint = |Token { text, role }: &Token| format!("{0}{text}{0:#}", style::of_role(*role));
        tokens.iter().map(paint).collect()
    };
    let width = steps.iter().map(|step| step.name.len()).max().unwrap_or(0);
    if !steps.is_empty() {
        writeln!(output)?;
    }
    for Step { name, formula, numbers, value } in steps {
        let numbers =
            if numbers.len() > 1 { format!(" = {}", painted(numbers)) } else { String::new() };
        writeln!(
            output,
            "  {name:width$} = {}{numbers} = {STRONG}{value}{STRONG:#}",
            painted(formula)
        )?;
    }
    Ok(())
}
