//! The trace of one block, in the learner's terms: elements, values and names.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use whichthread_geometry::SourceLine;
use whichthread_geometry::inspection::{BufferOutline, Datum, Element, ElementSet};
use whichthread_lang::Span;
use whichthread_lang::ir::{Program, TypeId};
use whichthread_sim::{
    AccessEffect, AccessKind, BlockTrace, BufferId, Checkpoint, IndexSet, Launch, Step, StepKind,
    TracedAccess,
};

use crate::Inspector;
use crate::datum::{Decoder, little_endian, parts};

/// Here a *lane* is a thread's number within its block, and a *position* is one among the trace's
/// accesses.
pub(crate) struct Block<'a> {
    pub inspector: &'a Inspector,
    pub launch: &'a Launch,
    pub number: usize,
    pub trace: Rc<BlockTrace>,
    pub buffers: Rc<[BufferOutline]>,
    /// Of each of those buffers' elements.
    types: Rc<[TypeId]>,
    checkpoint: Arc<Checkpoint>,
}

impl Inspector {
    /// Those of these blocks that ran, in launch order.
    pub(crate) fn traced(&self, number: usize, blocks: &[u64]) -> Vec<Block<'_>> {
        let Some((outline, checkpoint)) = self.launch(number).zip(self.checkpoint(number)) else {
            return Vec::new();
        };
        let subjects = outline.buffers.iter().filter_map(|buffer| self.subject(number, buffer.id));
        let types: Rc<[_]> = subjects.map(|subject| subject.element_type()).collect();
        let (launch, buffers) =
            (&self.analysis.record.launches[number], Rc::<[_]>::from(outline.buffers));
        let block = |trace| {
            let (buffers, types, checkpoint) = (buffers.clone(), types.clone(), checkpoint.clone());
            Block { inspector: self, launch, number, trace, buffers, types, checkpoint }
        };
        self.traces(number, blocks).into_iter().map(block).collect()
    }

    /// A thread's block, and its lane there.
    pub(crate) fn traced_thread(&self, launch: usize, thread: u64) -> Option<(Block<'_>, u16)> {
        let width = self.analysis.record.launches.get(launch)?.block.volume() as u64;
        Some((self.traced(launch, &[thread.checked_div(width)?]).pop()?, (thread % width) as u16))
    }
}

impl<'a> Block<'a> {
    pub(crate) fn program(&self) -> &'a Program {
        &self.inspector.analysis.program
    }

    pub(crate) fn decoder(&self) -> Decoder<'_> {
        Decoder { analysis: &self.inspector.analysis, checkpoint: &self.checkpoint }
    }

    pub(crate) fn width(&self) -> u16 {
        self.launch.block.volume() as u16
    }

    pub(crate) fn thread(&self, lane: u16) -> u64 {
        self.trace.block * u64::from(self.width()) + u64::from(lane)
    }

    pub(crate) fn lane(&self, thread: u64) -> u16 {
        (thread % u64::from(self.width())) as u16
    }

    /// Its `threadIdx`: `5` or `(1,2)`.
    pub(crate) fn name_lane(&self, lane: u16) -> String {
        self.launch.block.unflatten(lane.into()).as_index(self.launch.shape().rank())
    }

    pub(crate) fn line(&self, span: Span) -> SourceLine {
        self.inspector.line(span)
    }

    /// `line 12`, with its file where there are several.
    pub(crate) fn name_line(&self, span: Span) -> String {
        self.program().sources.place(span)
    }

    /// A lane's steps, each with its time.
    pub(crate) fn steps_of(&self, lane: u16) -> impl DoubleEndedIterator<Item = (usize, &Step)> {
        self.trace.steps.iter().enumerate().filter(move |(_, step)| step.has(lane))
    }

    /// What a lane had at a probe.
    pub(crate) fn probed(&self, step: &Step, lane: u16) -> Datum {
        match (&step.kind, step.words_of(lane)) {
            (StepKind::Probed(_, ty), Some(words)) => self.decoder().of_words(*ty, words),
            _ => Datum::Unknown,
        }
    }

    pub(crate) fn outline(&self, buffer: u32) -> Option<&BufferOutline> {
        self.buffers.iter().find(|outline| outline.id == buffer)
    }

    pub(crate) fn element_size(&self, buffer: BufferId) -> i64 {
        self.inspector.analysis.record.buffer(buffer).element.size as i64
    }

    pub(crate) fn element_type(&self, buffer: u32) -> TypeId {
        let position = self.buffers.iter().position(|outline| outline.id == buffer);
        position.map_or(TypeId::VOID, |position| self.types[position])
    }

    pub(crate) fn element_of(&self, access: &TracedAccess) -> Element {
        Element {
            buffer: access.buffer.0,
            index: access.offset.div_euclid(self.element_size(access.buffer)),
        }
    }

    /// `As[2][6]`.
    pub(crate) fn name(&self, Element { buffer, index }: Element) -> String {
        match self.outline(buffer) {
            Some(outline) => outline.name_element(index),
            None => {
                format!("{}[{index}]", self.inspector.analysis.record.buffer(BufferId(buffer)).name)
            }
        }
    }

    /// A remark for an element that is out of bounds, and nothing for any other.
    pub(crate) fn place(&self, element: Element) -> &'static str {
        place(
            element.index,
            self.inspector.analysis.record.buffer(BufferId(element.buffer)).elements(),
        )
    }

    /// The pieces that make up one read or write of one element.
    pub(crate) fn pieces(&self, position: usize) -> Range<usize> {
        let accesses = &self.trace.accesses;
        let key = |it: &TracedAccess| (it.step, it.lane, it.is_write, self.element_of(it));
        let is_alike = |other: &&TracedAccess| key(other) == key(&accesses[position]);
        let before = accesses[..position].iter().rev().take_while(is_alike).count();
        position - before..position + accesses[position..].iter().take_while(is_alike).count()
    }

    /// One position for each read, write and atomic update of an element among these.
    pub(crate) fn deeds(&self, positions: Range<usize>) -> impl Iterator<Item = usize> {
        positions.filter(|&position| {
            let accesses = &self.trace.accesses;
            let access = &accesses[position];
            let continues =
                position.checked_sub(1).map(|before| &accesses[before]).is_some_and(|before| {
                    (before.step, before.lane, before.is_write)
                        == (access.step, access.lane, access.is_write)
                        && self.element_of(before) == self.element_of(access)
                });
            !continues && (access.is_write || self.trace.kind_of(access) != AccessKind::Atomic)
        })
    }

    /// The bits that an access moved in a range of its element's bytes. What a GPU would find
    /// outside a buffer is anyone's guess, so none are claimed there.
    fn bits(&self, pieces: Range<usize>, range: Range<usize>) -> Result<u64, Datum> {
        let byte = |at: usize| {
            let within = |piece: &TracedAccess| {
                let start = piece.offset.rem_euclid(self.element_size(piece.buffer)) as usize;
                at.checked_sub(start).filter(|&skipped| skipped < piece.size.into())
            };
            let mut pieces = self.trace.accesses[pieces.clone()].iter();
            match pieces.find_map(|piece| Some((piece, within(piece)?))) {
                Some((it, skipped)) if it.effect == AccessEffect::Moved => {
                    Ok(it.bits.to_le_bytes()[skipped])
                }
                Some((it, _)) if it.effect == AccessEffect::ReadUnset => Err(Datum::Unset),
                _ => Err(Datum::Unknown),
            }
        };
        Ok(little_endian(range.map(byte).collect::<Result<Vec<_>, _>>()?.into_iter()))
    }

    /// The whole element, as far as an access shows it.
    pub(crate) fn element_value(&self, position: usize) -> Datum {
        let (ty, pieces) =
            (self.element_type(self.trace.accesses[position].buffer.0), self.pieces(position));
        self.decoder().decode(ty, 0, &|range| self.bits(pieces.clone(), range))
    }

    /// The element or the member of it that an access moved, such as `p[3].x`, and its value.
    pub(crate) fn moved(&self, position: usize) -> (String, Datum) {
        let (pieces, types) = (self.pieces(position), &self.program().types);
        let first = &self.trace.accesses[pieces.start];
        let from = first.offset.rem_euclid(self.element_size(first.buffer)) as usize;
        let to = from + pieces.len() * usize::from(first.size);
        let (mut name, mut ty, mut start) =
            (self.name(self.element_of(first)), self.element_type(first.buffer.0), 0);
        while types.size(ty) as usize > to - from
            && let Some((member, inner, offset)) =
                parts(types, ty).into_iter().find(|&(_, inner, offset)| {
                    start + offset <= from && to <= start + offset + types.size(inner) as usize
                })
        {
            name += &member;
            (ty, start) = (inner, start + offset);
        }
        (name, self.decoder().decode(ty, start, &|range| self.bits(pieces.clone(), range)))
    }

    /// Those of these elements that are in bounds, in the order of the launch's buffers.
    pub(crate) fn sets(&self, mut elements: Vec<Element>) -> Vec<ElementSet> {
        elements.sort_unstable();
        let set = |outline: &BufferOutline| {
            let mut set = IndexSet::default();
            let own =
                elements.iter().filter(|it| it.buffer == outline.id && outline.holds(it.index));
            own.for_each(|it| set.insert(it.index..it.index + 1));
            (!set.is_empty()).then(|| ElementSet { buffer: outline.id, runs: set.runs().to_vec() })
        };
        self.buffers.iter().filter_map(set).collect()
    }
}

pub(crate) fn place(index: i64, elements: u64) -> &'static str {
    match u64::try_from(index) {
        Err(_) => ", before the start",
        Ok(index) if index >= elements => ", past the end",
        Ok(_) => "",
    }
}
