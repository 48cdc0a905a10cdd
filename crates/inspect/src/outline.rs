//! The launches of a run, and the buffers of each.

use whichthread_geometry::inspection::{ArrayStyle, BufferOutline, LaunchOutline};
use whichthread_lang::ir::{Scalar, Type};
use whichthread_sim::{Entry, Launch, LaunchOutcome};

use crate::row::Layouts;
use crate::{Inspector, Subject};

/// A loop may launch thousands of times. Later launches are listed only if a finding names them.
const MOST_LAUNCHES: usize = 200;
/// Work of this many steps can be watched between one move of the pointer and the next.
const QUICK_STEPS: u64 = 1_000_000;
/// An array with more elements is better seen as a picture, if it has rows.
const MOST_NUMBERS: u64 = 512;

impl Inspector {
    pub fn launches(&self) -> Vec<LaunchOutline> {
        let has_finding = |number| self.analysis.findings.iter().any(|f| f.launch == Some(number));
        let numbers = 0..self.analysis.record.launches.len();
        let listed = numbers.filter(|&number| number < MOST_LAUNCHES || has_finding(number));
        listed.filter_map(|number| self.launch(number)).collect()
    }

    pub fn launch(&self, number: usize) -> Option<LaunchOutline> {
        let (analysis, launch) = (&self.analysis, self.analysis.record.launches.get(number)?);
        let layouts = Layouts::of(&analysis.program, launch);
        let subjects = launch.uses.iter().map(|used| Subject { analysis, number, launch, used });
        let mut buffers: Vec<_> =
            subjects.map(|it| it.outline(&layouts, &self.again.entry)).collect();
        buffers.sort_by_key(|buffer| !buffer.is_written || buffer.is_shared);
        Some(LaunchOutline {
            number,
            kernel: launch.name.clone(),
            launch: launch.shape(),
            mishap: mishap(&launch.outcome),
            buffers,
            is_quick: self.steps_for_a_block(launch) < QUICK_STEPS,
        })
    }

    fn steps_for_a_block(&self, launch: &Launch) -> u64 {
        match &launch.checkpoint {
            Some(it) if it.has_independent_blocks && !launch.faulted => {
                it.steps / it.blocks_begun.max(1)
            }
            Some(it) => it.steps,
            None => self.analysis.record.steps,
        }
    }
}

impl Subject<'_> {
    fn outline(self, layouts: &Layouts, entry: &Entry) -> BufferOutline {
        let (buffer, used) = (self.buffer(), self.used);
        let (row, channels) = self.layout(layouts, entry);
        BufferOutline {
            id: used.buffer.0,
            name: buffer.name.clone(),
            elements: buffer.elements(),
            is_shared: self.is_shared(),
            is_read: !used.read.is_empty(),
            is_written: !(used.written.is_empty() && used.updated.is_empty()),
            subscripts: self.subscripts(),
            row,
            channels: channels.unwrap_or(3),
            style: self.style(row.is_some(), channels.is_some()),
        }
    }

    fn subscripts(self) -> Vec<u64> {
        let (types, buffer) = (&self.analysis.program.types, self.buffer());
        let Some(variable) = self.variable() else {
            return buffer.row.into_iter().chain([1]).collect();
        };
        let (mut ty, mut subscripts) = (variable.ty, Vec::new());
        while let Type::Array { element, .. } = types[ty] {
            subscripts.push((types.size(element) / buffer.element.size).max(1));
            ty = element;
        }
        subscripts
    }

    fn style(self, has_rows: bool, has_channels: bool) -> ArrayStyle {
        let (ty, types) = (self.element_type(), &self.analysis.program.types);
        let is_byte = |ty| ty == Scalar::U8.id();
        let is_pixel = matches!(types.fields(ty).len(), 3 | 4)
            && types.fields(ty).iter().all(|it| is_byte(it.ty));
        match is_byte(ty) {
            _ if !has_rows || self.buffer().elements() <= MOST_NUMBERS => ArrayStyle::Numbers,
            true if has_channels => ArrayStyle::Rgb,
            true => ArrayStyle::Grey,
            false if is_pixel => ArrayStyle::Rgb,
            false => ArrayStyle::Heat,
        }
    }
}

fn mishap(outcome: &LaunchOutcome) -> Option<String> {
    Some(match outcome {
        LaunchOutcome::Finished => return None,
        LaunchOutcome::Rejected(why) => format!("CUDA rejects this launch: {why}."),
        LaunchOutcome::Aborted(code) => format!("This launch dies with error {code}."),
        LaunchOutcome::Skipped => "This launch never runs, because an earlier one died.".to_owned(),
        LaunchOutcome::Unfinished => "The run was stopped inside this launch.".to_owned(),
    })
}
