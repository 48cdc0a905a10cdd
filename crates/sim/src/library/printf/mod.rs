//! `printf`'s formats, as glibc has them.

mod arguments;
mod real;

pub(crate) use arguments::Arguments;

use super::Arg;
use crate::Limit;
use crate::world::Stop;

const GARBLED: &str = "in a kernel's `printf`, `%zu` or `%.*f` before another conversion (a GPU \
    prints garbage; for a `size_t`, write `%llu`)";
const BYTE: &str = "`%hhd` in a kernel's `printf` (a GPU prints garbage; write `%d`)";

/// Reads the C string at a pointer, up to a length.
type Strings<'a> = &'a mut dyn FnMut(u64, usize) -> Result<Vec<u8>, Stop>;

/// All of a conversion but its letter.
#[derive(Clone, Copy, Debug, Default)]
struct Spec {
    left: bool,
    plus: bool,
    space: bool,
    alternate: bool,
    zeros: bool,
    width: usize,
    precision: Option<usize>,
    /// The size of an integer argument.
    bytes: u32,
}

/// A converted value: zeros may go between its two parts.
struct Field {
    prefix: String,
    body: Vec<u8>,
    pads_with_zeros: bool,
}

impl Field {
    fn text(body: impl Into<Vec<u8>>) -> Self {
        Self { prefix: String::new(), body: body.into(), pads_with_zeros: false }
    }
}

/// Formats, or stops if the text would pass `most` bytes by much.
pub(crate) fn format(
    mut template: &[u8],
    args: &mut Arguments,
    strings: Strings,
    most: u64,
) -> Result<Vec<u8>, Stop> {
    let (mut text, mut passed_over) = (Vec::new(), false);
    while let Some(at) = template.iter().position(|&byte| byte == b'%') {
        text.extend_from_slice(&template[..at]);
        let start = &template[at..];
        template = &start[1..];
        if matches!(args, Arguments::Device { .. }) && is_unknown_to_a_gpu(template)? {
            text.push(b'%');
            passed_over = true;
            continue;
        }
        if std::mem::take(&mut passed_over) && !template.starts_with(b"%") {
            return Err(Stop::Unsupported(GARBLED));
        }
        let spec = Spec::parse(&mut template, args);
        let Some(letter) = template.split_off_first() else { return Ok(text) };
        let precision = spec.precision.filter(|_| *letter != b's').unwrap_or(0);
        if text.len().max(spec.width).max(precision) as u64 > most {
            return Err(Limit::Output.into());
        }
        match convert(*letter, spec, args, strings)? {
            Some(field) => spec.pad(field, &mut text),
            None if *letter == b'%' => text.push(b'%'),
            None => text.extend_from_slice(&start[..start.len() - template.len()]),
        }
    }
    text.extend_from_slice(template);
    Ok(text)
}

/// A GPU prints such a conversion as it stands, or garbage if it knows the next one.
fn is_unknown_to_a_gpu(mut conversion: &[u8]) -> Result<bool, Stop> {
    let spec = take_while(&mut conversion, |byte| b"-+ #'.*0123456789hlLqjzt".contains(&byte));
    if spec.ends_with(b"hh") {
        return Err(Stop::Unsupported(BYTE));
    }
    Ok(spec.iter().any(|byte| b"'Lqjzt".contains(byte)) || spec.windows(2).any(|it| it == b".*"))
}

/// What formatting this text cost, in steps.
pub(crate) fn print_steps(text: &[u8], args: &[Arg]) -> u64 {
    (2 * text.len() + 150 * args.len()) as u64
}

/// The message of a failed `assert`. `who` names the thread, and `quote` closes the condition.
pub(crate) fn assertion(
    args: &[Arg],
    who: &str,
    quote: &str,
    strings: Strings,
) -> Result<Vec<u8>, Stop> {
    let template = format!("%s:%d: %s: {who}Assertion `%s{quote} failed.\n");
    let reordered = [args[1], args[2], args[3], args[0]];
    format(template.as_bytes(), &mut Arguments::on_host(&reordered), strings, u64::MAX)
}

fn convert(
    letter: u8,
    spec: Spec,
    args: &mut Arguments,
    strings: Strings,
) -> Result<Option<Field>, Stop> {
    Ok(Some(match letter {
        b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => integer(letter, spec, args.integer(spec.bytes)),
        b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => {
            real::field(letter, spec, args.real())
        }
        b'c' => Field::text([args.integer(4) as u8]),
        b's' => match args.integer(8) {
            0 => Field::text("(null)"),
            pointer => Field::text(strings(pointer, spec.precision.unwrap_or(usize::MAX))?),
        },
        b'p' => match args.integer(8) {
            0 => Field::text("(nil)"),
            pointer => Field::text(format!("{pointer:#x}")),
        },
        b'n' => return Err(Stop::Unsupported("the printf conversion %n")),
        b'$' => return Err(Stop::Unsupported("a printf argument chosen by position, as in %1$d")),
        _ => return Ok(None),
    }))
}

fn integer(letter: u8, spec: Spec, bits: u64) -> Field {
    let spare = 64 - 8 * spec.bytes;
    let (signed, unsigned) = ((bits << spare) as i64 >> spare, bits << spare >> spare);
    let marked = |mark: &'static str| if spec.alternate && unsigned != 0 { mark } else { "" };
    let (prefix, mut digits) = match letter {
        b'd' | b'i' => (spec.sign(signed < 0), signed.unsigned_abs().to_string()),
        b'o' => ("", format!("{}{unsigned:o}", marked("0"))),
        b'x' => (marked("0x"), format!("{unsigned:x}")),
        b'X' => (marked("0X"), format!("{unsigned:X}")),
        _ => ("", unsigned.to_string()),
    };
    match spec.precision {
        Some(0) if unsigned == 0 && !(letter == b'o' && spec.alternate) => digits.clear(),
        Some(precision) => {
            digits.insert_str(0, &"0".repeat(precision.saturating_sub(digits.len())))
        }
        None => {}
    }
    Field {
        prefix: prefix.to_owned(),
        body: digits.into(),
        pads_with_zeros: spec.precision.is_none(),
    }
}

impl Spec {
    /// `flags width .precision length`
    fn parse(rest: &mut &[u8], args: &mut Arguments) -> Self {
        let flags = take_while(rest, |byte| b"-+ #0'".contains(&byte));
        let [left, plus, space, alternate, zeros] = b"-+ #0".map(|flag| flags.contains(&flag));
        let width = number(rest, args);
        let precision = rest.strip_prefix(b".").map(|after| {
            *rest = after;
            number(rest, args)
        });
        let bytes = match take_while(rest, |byte| b"hlLqjzt".contains(&byte)) {
            b"" => 4,
            b"h" => 2,
            b"hh" => 1,
            _ => 8,
        };
        let precision = precision.and_then(|precision| usize::try_from(precision).ok());
        let (left, width) = (left || width < 0, width.unsigned_abs() as usize);
        Self { left, plus, space, alternate, zeros, width, precision, bytes }
    }

    fn sign(self, negative: bool) -> &'static str {
        match (negative, self.plus, self.space) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (_, _, true) => " ",
            _ => "",
        }
    }

    fn pad(self, field: Field, text: &mut Vec<u8>) {
        let padding = self.width.saturating_sub(field.prefix.len() + field.body.len());
        let (before, between, after) = match (self.left, self.zeros && field.pads_with_zeros) {
            (true, _) => (0, 0, padding),
            (false, true) => (0, padding, 0),
            (false, false) => (padding, 0, 0),
        };
        text.resize(text.len() + before, b' ');
        text.extend_from_slice(field.prefix.as_bytes());
        text.resize(text.len() + between, b'0');
        text.extend_from_slice(&field.body);
        text.resize(text.len() + after, b' ');
    }
}

pub(super) fn take_while<'t>(rest: &mut &'t [u8], wanted: impl Fn(u8) -> bool) -> &'t [u8] {
    let (taken, left) = rest.split_at(rest.iter().take_while(|&&byte| wanted(byte)).count());
    *rest = left;
    taken
}

/// Digits, or `*` for an argument.
fn number(rest: &mut &[u8], args: &mut Arguments) -> i32 {
    if let Some(after) = rest.strip_prefix(b"*") {
        *rest = after;
        return args.integer(4) as i32;
    }
    let digits = take_while(rest, |byte| byte.is_ascii_digit()).iter();
    digits.fold(0, |number: i32, digit| {
        number.saturating_mul(10).saturating_add((digit - b'0').into())
    })
}
