//! Accesses to memory that is not there, or holds nothing yet.

use whichthread_sim::{AccessKind, Fault, FaultKind, LaunchOutcome};

use super::{Telling, Text};
use crate::{Overrun, Unset, words};

pub(super) fn overrun(it: &Telling, why: Overrun) -> Text {
    let (fault, buffer, indices) = (it.fault(), it.buffer(), &it.diagnosis.indices);
    let verb = |fault: &Fault, subjects| match fault.kind {
        FaultKind::OutOfBounds(kind) => words::verb(kind, subjects),
        _ => words::verb(AccessKind::Read, subjects),
    };
    let subject = match fault.launch.and(it.diagnosis.count()) {
        Some(threads) => format!("{} {}", it.counted(threads, "thread"), verb(fault, threads)),
        None => format!("the host {}", verb(fault, 1)),
    };
    let side = match (indices.first() < Some(0), indices.last() >= Some(0)) {
        (true, true) => "beyond both ends",
        (true, false) => "before the start",
        (false, _) => "past the end",
    };
    let size = words::count(buffer.elements(), "element");
    let instance = |fault: &Fault| {
        let index = fault.first_index.unwrap_or_default();
        format!("{} {} index {index}", it.who(fault.thread), verb(fault, 1))
    };
    let mut text =
        Text::new(format!("{subject} {side} of {}, which has {size}", it.name()), instance(fault));
    for other in &it.diagnosis.faults {
        if other.buffer != fault.buffer {
            text = text.related(other.span, format!("and outside {}", it.name_of(other.buffer)));
        } else if other.first_index != fault.first_index {
            text = text.related(other.span, instance(other));
        }
    }
    if fault.launch.is_none() || matches!(why, Overrun::SizedInElements | Overrun::LooseGuard(_)) {
        text = text.related(buffer.span, format!("this has {} bytes", buffer.bytes));
    }
    if fault.launch.is_none() {
        return text.help(advice(it, why));
    }
    text.help(format!("The kernel uses {}.", words::indices(indices))).help(advice(it, why)).help(
        match it.launch().outcome {
            LaunchOutcome::Aborted(_) => {
                "On a GPU, this is \"an illegal memory access was encountered\"."
            }
            _ => "A GPU often says nothing of this, and uses whatever lies there.",
        },
    )
}

fn advice(it: &Telling, why: Overrun) -> String {
    match why {
        Overrun::NoSharedSize => "An `extern __shared__` array gets its size from the launch, in \
                                  bytes: `<<<blocks, threads, bytes>>>`."
            .into(),
        Overrun::SizedInElements => {
            "Sizes are in bytes: multiply the number of elements by `sizeof`.".into()
        }
        Overrun::Unguarded { .. } => "The launch has spare threads, and nothing keeps them from \
                                      here: each must test that its element exists."
            .into(),
        Overrun::OneTooFar(guard) => format!(
            "The guard {} lets {} through, which is one too far: indices start at 0.",
            it.code(guard.condition),
            guard.limit - 1
        ),
        Overrun::LooseGuard(guard) => format!(
            "The guard {} allows up to {}, so either it or the array's size is wrong.",
            it.code(guard.condition),
            guard.limit - 1
        ),
        Overrun::Neighbour => "An element at the edge has no neighbour on that side. Test that \
                               the neighbour exists before reading it."
            .into(),
        Overrun::Wide { elements } => format!(
            "This moves {elements} elements at once, and the array ends part-way through the last \
             group. Test that the whole group exists, and do the rest one by one."
        ),
        Overrun::Overflow(span) => {
            format!("The index is wrong because {} overflows.", it.code(span))
        }
        Overrun::GlobalIndexInShared => "Each block has its own shared array, indexed from 0, so \
                                         `blockIdx` has no part in the index."
            .into(),
        Overrun::BlockTooWide => {
            "The block has more threads than the shared array has room for.".into()
        }
        Overrun::Wrap => "The index is an unsigned number that has gone below zero.".into(),
        Overrun::Pitch(pitch) => it.pitch(pitch),
        Overrun::Unexplained => String::new(),
    }
}

pub(super) fn unset(it: &Telling, why: Unset) -> Text {
    let fault = it.fault();
    let reader = fault.launch.map_or("the host".to_owned(), |_| words::code(&it.launch().name));
    let advice = match why {
        Unset::EarlyReturn => {
            "Threads that return early leave their slots of shared memory unset: let them stay, \
             and store a value that changes nothing, such as 0 for a sum."
        }
        Unset::Shared => {
            "Shared memory starts unset in every block: fill each slot that will be read."
        }
        Unset::Accumulator => {
            "New memory is not cleared: give it a starting value before adding to it."
        }
        Unset::NeverFilled => {
            "New device memory is empty until a copy, `cudaMemset` or a kernel fills it."
        }
        Unset::Other => "",
    };
    let label =
        format!("{} reads index {}", it.who(fault.thread), fault.first_index.unwrap_or_default());
    let text =
        Text::new(format!("{reader} reads {} that nothing has written", it.elements()), label)
            .help(advice)
            .help("It reads as zero here, but may hold anything.");
    let others = it.diagnosis.faults.iter().filter(|other| other.buffer != fault.buffer);
    others.fold(text, |text, other| {
        text.related(other.span, format!("and of {}", it.name_of(other.buffer)))
    })
}
