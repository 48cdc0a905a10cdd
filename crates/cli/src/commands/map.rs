//! `whichthread map`: every element's owner, in the terminal or as SVG.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use whichthread_geometry::{Cell, Coverage, Launch, MapView, Mark, Size};

use crate::failure::{ExitStatus, Failure};
use crate::files::{self, Overwriting};
use crate::launch_args::LaunchArgs;
use crate::output::Output;
use crate::style::{BAD, BLOCKS, FAINT, STRONG};

const MAX_CELLS: u64 = 65_536;
/// Where a 1D array wraps. An image keeps its rows whole.
const LINE_WIDTH: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    launch: LaunchArgs,
    /// Draw it as SVG, into FILE or onto standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<Option<PathBuf>>,
    #[command(flatten)]
    overwriting: Overwriting,
}

#[derive(Serialize)]
struct Report<'a> {
    size: Size,
    launch: Launch,
    coverage: Coverage,
    cells: &'a [Cell],
    svg: Option<&'a str>,
}

pub(crate) fn execute(args: &Args, output: &mut Output) -> Result<ExitStatus, Failure> {
    let mapping = args.launch.mapping(args.launch.size()?)?;
    let (size, launch, coverage) = (mapping.size(), mapping.launch(), mapping.coverage());
    let cells = size.elements() + coverage.overrun;
    if cells > MAX_CELLS {
        return Err(Failure::Limit(format!(
            "a map draws at most {MAX_CELLS} cells, and this one has {cells}; `whichthread who` answers for any size"
        )));
    }
    let view = mapping.window(0..cells, []);
    let title = format!("{} elements under {launch}", size.as_shape(" × "));
    let svg = args.svg.as_ref().map(|_| view.to_svg(&title));

    match (&svg, &args.svg) {
        (Some(svg), Some(Some(path))) if path.as_os_str() != "-" => {
            args.overwriting.permit(path, is_own_svg)?;
            files::write(path, svg)?;
            writeln!(output, "Wrote {}.", path.display())?;
        }
        (Some(svg), _) => output.write_all(svg.as_bytes())?,
        (None, _) => {
            writeln!(output, "{STRONG}{title}{STRONG:#}")?;
            writeln!(output, "{FAINT}index, then b = blockIdx and t = threadIdx{FAINT:#}")?;
            draw(output, &view)?;
            summarise(output, coverage)?;
        }
    }
    output.json(Report { size, launch, coverage, cells: &view.cells, svg: svg.as_deref() })?;
    Ok(ExitStatus::AllWell)
}

fn is_own_svg(text: &str) -> bool {
    let title = text.strip_prefix("<svg ").and_then(|rest| rest.lines().nth(1));
    title.is_some_and(|title| title.starts_with("<title>") && title.contains(" elements under "))
}

fn draw(output: &mut Output, view: &MapView) -> io::Result<()> {
    let labelled: Vec<_> = view.cells.iter().map(|cell| (cell, view.labels(cell))).collect();
    let longest = labelled.iter().flat_map(|(_, labels)| labels).map(String::len).max();
    let width = longest.unwrap_or(0) + 2;
    for row in labelled.chunks(view.columns((LINE_WIDTH / width) as u64) as usize) {
        let start = view.size.position(row[0].0.index);
        if view.size.rank() == 3 && start.y == 0 {
            writeln!(output, "\n{STRONG}slice {}{STRONG:#}", start.z)?;
        }
        for line in 0..3 {
            let mut text = String::new();
            for (cell, labels) in row {
                let fill = view.colour(cell, BLOCKS.len()).filter(|_| !cell.has(Mark::Overrun));
                let style = fill.map_or(BAD, |colour| BLOCKS[colour]);
                let style = if line == 0 { style.bold() } else { style };
                text += &format!("{style}{:^width$}{style:#}", labels[line]);
            }
            write!(output, "\n{text}")?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn summarise(output: &mut Output, coverage: Coverage) -> io::Result<()> {
    let Coverage { written, unwritten, contested, overrun, idle, .. } = coverage;
    write!(output, "\nElements: {written} written, {unwritten} unwritten")?;
    for (count, what) in [(contested, "with several writers"), (overrun, "past the end (marked !)")]
    {
        if count > 0 {
            write!(output, ", {count} {what}")?;
        }
    }
    writeln!(output, ". Idle threads: {idle}.")
}
