//! Values that come out wrong, though every access is sound.

use whichthread_lang::Span;
use whichthread_lang::ir::GlobalId;
use whichthread_sim::{Comparison, Mismatch, Wrap};

use super::{Telling, Text};
use crate::{Writer, words};

pub(super) fn failed_check(
    it: &Telling,
    comparison: Option<&Comparison>,
    writer: Option<Writer>,
) -> Text {
    let Some((comparison, Mismatch { source, actual, expected, .. })) =
        comparison.and_then(|it| Some((it, it.example?)))
    else {
        let status = it.record.exit_code().unwrap_or_default();
        return Text::new(
            format!("the program ends with the status {status}, which means failure"),
            "",
        )
        .help("None of the simulator's checks explains why.");
    };
    let values = format!("{}, where the host expects {}", number(actual), number(expected));
    let label = match it.diagnosis.indices.first().zip(source) {
        Some((index, (_, size))) if size == it.buffer().element.size => {
            format!("element {index} of {} gives {values}", it.name())
        }
        Some((index, _)) => format!("the first difference is in element {index} of {}", it.name()),
        None => format!("the results give {values}"),
    };
    let mut text = Text::new("the program's own check of its results fails", label);
    if let Some(Writer { store, thread }) = writer {
        let who = thread.map_or_else(|| words::code(&it.launch().name), |id| it.who(Some(id)));
        text = Text { other_thread: thread, ..text.related(store, format!("{who} wrote it here")) };
    }
    let gross = comparison.test == whichthread_sim::Test::Greatest;
    let help = if crate::own_check::differs_by_rounding(comparison) {
        "They differ only in the last digits, as rounding alone can make them: a GPU may fuse or \
         reorder floating-point operations. Compare within a tolerance that allows for that."
    } else {
        "No access is at fault, so either the kernel is given or computes the wrong values, or the \
         check expects the wrong ones. Work this one out by hand."
    };
    Text { count: Some(comparison.mismatches).filter(|_| !gross), ..text }.help(help)
}

/// As short as it can be and still tell two `float`s apart.
fn number(value: f64) -> String {
    match value as f32 {
        single if value.abs() >= 1e16 => format!("about {single:e}"),
        single if f64::from(single) == value && value.fract() != 0.0 => format!("{single:?}"),
        _ => value.to_string(),
    }
}

pub(super) fn alias(it: &Telling, names: [GlobalId; 2], store: Span, load: Span) -> Text {
    let [first, second] = names.map(|name| words::code(&it.program[name].name));
    Text::new(
        format!("{first} and {second} are one and the same memory"),
        format!("this overwrites {first}"),
    )
    .related(store, format!("{first} is filled here"))
    .related(load, format!("this gets what was stored in {second}"))
    .help(
        "Every `extern __shared__` array starts at the same address. Declare one, large enough \
             for both, and point the second name past the end of the first part.",
    )
}

pub(super) fn lost_partials(it: &Telling, threads: u64) -> Text {
    let (threads, launch) = (words::count(threads, "thread"), it.launch());
    let message =
        format!("the reduction leaves out what {threads} of a block put in {}", it.name());
    let text = Text::new(
        message,
        format!("nothing carries {} to the result", words::indices(&it.diagnosis.indices)),
    );
    let text = text
        .related(launch.span, it.shape())
        .help("Its steps must between them take in every slot.");
    match launch.block.x {
        threads if threads.is_power_of_two() => text,
        threads => text.help(format!(
            "Plain halving does so only for a power of two, which {threads} is not."
        )),
    }
}

pub(super) fn wrap(it: &Telling, wrap: Wrap, subtractions: &[Span]) -> Text {
    let thread = wrap.actor.map(|(_, thread)| thread);
    let (message, label) = match *subtractions {
        [only] => (
            format!(
                "{} goes below zero and is taken as unsigned, so it wraps round",
                it.code(only)
            ),
            "it wraps here",
        ),
        _ => (
            format!("{} is given an unsigned number that has gone below zero", it.code(wrap.span)),
            "it may wrap here",
        ),
    };
    let text = Text::new(message, format!("in {}, this is given {}", it.who(thread), wrap.value));
    let text = subtractions.iter().fold(text, |text, &span| text.related(span, label));
    Text { other_thread: thread, ..text }.help(
        "An unsigned number, such as `threadIdx.x` or a `size_t`, is never negative, so it passes \
         for a very large one. Work it out, and compare it, as an `int`.",
    )
}

pub(super) fn wide_fill(it: &Telling, value: i32) -> Text {
    let (byte, size) = (value as u8, it.buffer().element.size.min(8) as usize);
    let bytes = format!("{byte:02x}").repeat(size);
    Text::new(
        format!("`cudaMemset` sets bytes, so it cannot fill {} with {value}", it.name()),
        format!("each byte becomes {byte}, which makes an element 0x{bytes}"),
    )
    .help("To give every element a value, copy it from a host array or store it from a kernel.")
}
