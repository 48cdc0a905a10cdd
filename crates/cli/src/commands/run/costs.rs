//! `--costs`: launches side by side, and each one's source with the counts beside its lines.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use whichthread_diagnose::Analysis;
use whichthread_geometry::costs::{
    AS_WRITTEN, Amount, BusiestThread, Column, Counts, LaunchCosts, LineCosts, WarpAccess, Waste,
};
use whichthread_geometry::hardware::{Direction, LaneAddress};
use whichthread_geometry::{Dim3, SourceLine};
use whichthread_lang::SourceMap;

use super::render::{PROSE_WIDTH, as_text};
use crate::style::{CAUTION, FAINT, STRONG};

/// More launches than this go on in another table.
const LAUNCHES_ACROSS: usize = 3;
/// A longer stretch of lines that did not run is left out of a listing.
const LONGEST_GAP: u32 = 4;
/// The lanes shown before a warp's last.
const FIRST_LANES: usize = 5;

pub(super) fn print(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let launches = analysis.record.launches.iter().enumerate();
    let columns =
        Column::side_by_side(launches.filter_map(|(n, it)| Some((n, it.costs.as_deref()?))));
    if columns.is_empty() {
        return writeln!(out, "\nNo launch ran, so there are no costs to count.");
    }
    for column in &columns {
        let (costs, kernel) = (&column.costs, analysis.record.launches[column.launch].kernel);
        writeln!(out, "\n{STRONG}{}{STRONG:#}, {}", costs.call(), column.caption())?;
        let (sources, span) = (&analysis.program.sources, analysis.program[kernel].loc.span);
        let heading =
            SourceLine { file: sources.name(span.file).to_owned(), line: sources.line(span) };
        listing(out, costs, &heading, sources)?;
        worst_line(out, costs, &analysis.sources)?;
    }
    for some in columns.chunks(LAUNCHES_ACROSS) {
        writeln!(out)?;
        compare(out, some)?;
    }
    let note = format!(
        "A request is one warp's access. In brackets: the fewest that would do. {AS_WRITTEN}"
    );
    writeln!(out, "\n{FAINT}{}{FAINT:#}", textwrap::fill(&note, PROSE_WIDTH))
}

fn compare(out: &mut dyn Write, columns: &[Column]) -> io::Result<()> {
    let row = |name: &str, cells: Vec<String>| [vec![name.to_owned()], cells].concat();
    let mut rows = vec![
        row("", columns.iter().map(|it| it.costs.kernel.clone()).collect()),
        row("", columns.iter().map(Column::caption).collect()),
    ];
    let amounts: Vec<_> = columns.iter().map(|it| it.costs.amounts()).collect();
    for n in (0..amounts[0].len()).filter(|&n| amounts.iter().any(|it| it[n].value > 0)) {
        rows.push(row(amounts[0][n].name, amounts.iter().map(|it| cell(it[n])).collect()));
    }
    for (n, line) in align(&rows, 1).iter().enumerate() {
        let style = [STRONG, FAINT].get(n).copied().unwrap_or_default();
        writeln!(out, "{style}{line}{style:#}")?;
    }
    Ok(())
}

fn cell(amount: Amount) -> String {
    let fewest = amount.fewest.map(|fewest| format!("({}) ", amount.unit.show(fewest)));
    fewest.unwrap_or_default() + &amount.show()
}

fn listing(
    out: &mut dyn Write,
    costs: &LaunchCosts,
    heading: &SourceLine,
    sources: &SourceMap,
) -> io::Result<()> {
    let totals = costs.counts.amounts();
    // Only the columns that have anything in them.
    let row = |amounts: Vec<Amount>, text: &dyn Fn(Amount) -> String| {
        let used = amounts.into_iter().zip(&totals).filter(|(_, total)| total.value > 0);
        used.map(|(amount, _)| text(amount)).collect::<Vec<_>>()
    };
    let cells = |line: Option<&LineCosts>| {
        let amounts = line.map(|line| line.counts).unwrap_or_default().amounts();
        row(amounts, &|it| if it.value > 0 { cell(it) } else { String::new() })
    };
    let headings = [0, 1].map(|n| {
        row(totals.clone(), &|it| {
            <[_; 2]>::from(it.name.split_once(' ').unwrap_or(("", it.name)))[n].to_owned()
        })
    });
    let (mut rows, mut texts) = (Vec::from(headings), vec![(FAINT, String::new()); 2]);

    let shown: BTreeSet<_> = costs.lines.iter().map(|line| &line.at).chain([heading]).collect();
    let shown = Vec::from_iter(shown);
    for in_file in shown.chunk_by(|a, b| a.file == b.file) {
        let file = &in_file[0].file;
        for (n, stretch) in in_file.chunk_by(|a, b| b.line - a.line <= LONGEST_GAP + 1).enumerate()
        {
            if n > 0 || shown.iter().any(|it| it.file != *file) {
                rows.push(cells(None));
                texts.push((FAINT, if n > 0 { "     ⋮".to_owned() } else { format!("  {file}") }));
            }
            for number in stretch[0].line..=stretch[stretch.len() - 1].line {
                let line =
                    costs.lines.iter().find(|it| it.at.line == number && it.at.file == *file);
                let is_wasteful = line.is_some_and(|line| line.waste().is_some());
                let (style, mark) =
                    if is_wasteful { (CAUTION, '!') } else { (Default::default(), ' ') };
                let text = sources
                    .find(file)
                    .and_then(|id| sources.line_text(id, number))
                    .unwrap_or_default();
                rows.push(cells(line));
                texts.push((
                    style,
                    format!(
                        "{mark} {number:>4} | {}",
                        as_text(text.trim_start_matches('\u{feff}'))
                    ),
                ));
            }
        }
    }
    for (counts, (style, text)) in align(&rows, 0).iter().zip(texts) {
        writeln!(out, "{style}{}{style:#}", format!("{counts} {text}").trim_end())?;
    }
    Ok(())
}

fn explain(line: &LineCosts, sources: &SourceMap) -> Option<String> {
    let SourceLine { file, line: number } = &line.at;
    match sources.user_files().count() {
        1 => line.explain(),
        _ => line.explain_at(&format!("line {number} of {file}")),
    }
}

/// The warp that shows a line's waste, and whether it is in shared memory.
fn example(line: &LineCosts) -> Option<(&WarpAccess, bool)> {
    let both = [(&line.global, false), (&line.shared, true)];
    match line.waste()? {
        Waste::Sectors(access) => Some((access, false)),
        Waste::Passes(access) => Some((access, true)),
        Waste::Collisions => (both.into_iter())
            .filter_map(|(access, is_shared)| Some((access.as_ref()?, is_shared)))
            .find(|(access, _)| access.request.direction == Direction::Atomic),
        Waste::Divergence => None,
    }
}

fn worst_line(out: &mut dyn Write, costs: &LaunchCosts, sources: &SourceMap) -> io::Result<()> {
    let Some((line, words)) = costs.worst_line().and_then(|it| Some((it, explain(it, sources)?)))
    else {
        return writeln!(
            out,
            "\nNo line stands out for sectors, bank conflicts, collisions or divided warps."
        );
    };
    writeln!(out, "\n{CAUTION}Worst:{CAUTION:#} {}.", as_text(&words))?;
    let Some((access, is_shared)) = example(line) else { return Ok(()) };
    let lanes = &access.request.lanes;
    let row = |name: &str, cell: &dyn Fn(LaneAddress) -> String| {
        let mut cells: Vec<_> = lanes.iter().map(|&lane| cell(lane)).collect();
        if cells.len() > FIRST_LANES + 2 {
            cells.splice(FIRST_LANES..lanes.len() - 1, ["…".to_owned()]);
        }
        [vec![format!("  {name}")], cells].concat()
    };
    let mut rows = vec![row("lane", &|it| it.lane.to_string())];
    rows.extend(
        access.array.as_ref().map(|array| row("element", &|it| array.element_at(it.address))),
    );
    rows.push(row("byte", &|it| it.address.to_string()));
    rows.push(match is_shared {
        true => row("bank", &|it| it.bank().to_string()),
        false => row("sector", &|it| it.sector().to_string()),
    });
    let block = costs.grid.unflatten(access.block).as_index(costs.grid.rank());
    writeln!(out, "Warp {} of block {block}:\n{}", access.warp, align(&rows, 0).join("\n"))
}

/// Pads cells into columns. The first `on_left` are set to the left, and the rest to the right.
fn align(rows: &[Vec<String>], on_left: usize) -> Vec<String> {
    let width = |n: usize| rows.iter().map(|row| row[n].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let pad = |(n, (cell, &width)): (usize, (&String, &usize))| match n < on_left {
        true => format!("{cell:<width$}"),
        false => format!("{cell:>width$}"),
    };
    rows.iter()
        .map(|row| row.iter().zip(&widths).enumerate().map(pad).collect::<Vec<_>>().join("  "))
        .collect()
}

#[derive(Serialize)]
pub(super) struct LaunchJson<'a> {
    launch: usize,
    kernel: &'a str,
    grid: Dim3,
    block: Dim3,
    #[serde(flatten)]
    counts: Counts,
    model_nanoseconds: Option<u64>,
    busiest_thread: Option<&'a BusiestThread>,
    worst: Option<WorstJson<'a>>,
    lines: Vec<LineJson<'a>>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    #[serde(flatten)]
    at: &'a SourceLine,
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize)]
struct WorstJson<'a> {
    #[serde(flatten)]
    at: &'a SourceLine,
    explanation: Option<String>,
    access: Option<&'a WarpAccess>,
}

/// One for each launch. One that never started has counted nothing.
pub(super) fn json(analysis: &Analysis) -> Vec<LaunchJson<'_>> {
    let launches = analysis.record.launches.iter().enumerate().map(|(number, launch)| {
        let costs = launch.costs.as_deref();
        let lines = costs.iter().flat_map(|costs| &costs.lines);
        LaunchJson {
            launch: number,
            kernel: &launch.name,
            grid: launch.grid,
            block: launch.block,
            counts: costs.map(|costs| costs.counts).unwrap_or_default(),
            model_nanoseconds: costs.map(|costs| costs.nanoseconds),
            busiest_thread: costs.and_then(|costs| costs.busiest_thread.as_ref()),
            worst: costs.and_then(LaunchCosts::worst_line).map(|line| WorstJson {
                at: &line.at,
                explanation: explain(line, &analysis.sources),
                access: example(line).map(|(access, _)| access),
            }),
            lines: lines.map(|line| LineJson { at: &line.at, counts: line.counts }).collect(),
        }
    });
    launches.collect()
}
