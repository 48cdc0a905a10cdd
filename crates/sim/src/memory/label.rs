//! What allocations are called and what they hold, and their entries in the record.

use whichthread_lang::Span;
use whichthread_lang::ir::{Scalar, Type, TypeId, Types};

use super::{Id, Memory, Source, locate};
use crate::{Buffer, BufferId, Element};

const BYTE: Element = Element { size: 1, scalar: None };

#[derive(Clone, Debug)]
pub(crate) struct Label {
    name: String,
    /// With the length of a row. Once known it never changes, since indices count it.
    element: Option<(Element, Option<u64>)>,
    pub span: Span,
    pub(super) freed: Option<Span>,
}

impl Label {
    pub(crate) fn unnamed(span: Span) -> Self {
        Self { name: String::new(), element: None, span, freed: None }
    }

    pub(crate) fn new(name: &str, element: Element, span: Span) -> Self {
        let element = Element { size: element.size.clamp(1, i64::MAX as u64), ..element };
        Self { name: name.to_owned(), element: Some((element, None)), span, freed: None }
    }

    pub(crate) fn variable(types: &Types, ty: TypeId, name: &str, span: Span) -> Self {
        let item = match types[ty] {
            Type::Array { element, .. } => element,
            _ => ty,
        };
        Self { name: name.to_owned(), element: element_of(types, item), span, freed: None }
    }

    pub(crate) fn element(&self) -> Element {
        self.element.map_or(BYTE, |(element, _)| element)
    }
}

/// The innermost element of an array of `item`s and, if those are arrays, a row's length.
pub(crate) fn element_of(types: &Types, mut item: TypeId) -> Option<(Element, Option<u64>)> {
    let mut row = None;
    while let Type::Array { element, length } = types[item] {
        (item, row) = (element, Some(length));
    }
    (item != TypeId::VOID).then(|| (Element { size: types.size(item), scalar: item.scalar() }, row))
}

impl Memory {
    /// Tells the allocation that a pointer points into what it is called and what it holds, if it
    /// does not know. A `firm` name replaces another, on memory that has only just been allocated.
    pub(crate) fn name(
        &mut self,
        pointer: u64,
        name: &str,
        element: Option<(Element, Option<u64>)>,
        firm: bool,
    ) {
        let (id, offset) = locate(pointer, 0);
        if self.get(id).is_none_or(|allocation| allocation.source == Source::Literal) {
            return;
        }
        let replaces = firm && id == self.newest && offset == 0 && !name.is_empty();
        let label = &mut self[id].label;
        if label.name.is_empty() || replaces {
            name.clone_into(&mut label.name);
        }
        label.element = label.element.or(element);
        self.refresh(id);
    }

    /// Enters an allocation in the record because of an access, which may be all that is known
    /// of its name and type.
    pub(crate) fn buffer_accessed(
        &mut self,
        id: Id,
        subject: &str,
        by: Option<Scalar>,
    ) -> BufferId {
        let label = &self[id].label;
        if label.name.is_empty() || label.element.is_none() {
            let element = by.map_or(BYTE, |scalar| Element { size: scalar.size(), scalar: by });
            self.name(id.pointer(), subject, Some((element, None)), false);
        }
        self.buffer(id)
    }

    /// Enters an allocation in the record, unless it is there.
    pub(crate) fn buffer(&mut self, id: Id) -> BufferId {
        if let Source::StandIn(variable) = self[id].source {
            return self.buffer(variable);
        }
        self[id].buffer.unwrap_or_else(|| {
            let buffer = BufferId(self.buffers.len() as u32);
            self.buffers.push(self.describe(id));
            *self[id].buffer.insert(buffer)
        })
    }

    /// An allocation's entry in the record, if it has one.
    pub(crate) fn recorded(&self, id: Id) -> Option<&Buffer> {
        Some(&self.buffers[self.get(id)?.buffer?.0 as usize])
    }

    pub(super) fn refresh(&mut self, id: Id) {
        if let Some(buffer) = self[id].buffer {
            self.buffers[buffer.0 as usize] = self.describe(id);
        }
    }

    fn describe(&self, id: Id) -> Buffer {
        let (allocation, label) = (&self[id], &self[id].label);
        Buffer {
            name: label.name.clone(),
            space: allocation.space,
            element: label.element(),
            bytes: allocation.size,
            row: label.element.and_then(|(_, row)| row),
            span: label.span,
            freed: label.freed,
        }
    }
}
