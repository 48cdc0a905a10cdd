//! `scanf`'s formats, as glibc has them. Like it, this looks only one character ahead.

use super::files::STDIN;
use super::stdio::EOF;
use super::{Answer, Arg};
use crate::world::{Stop, World};

enum Source {
    Text(Vec<u8>),
    Stream(u64),
}

struct Scanner<'w, 'p> {
    world: &'w mut World<'p>,
    source: Source,
    taken: usize,
    /// How many more characters this conversion may take.
    room: usize,
    /// Those that it has taken.
    field: Vec<u8>,
}

pub(super) fn from_stream(world: &mut World, args: &[Arg]) -> Answer {
    let stream = world.check_stream(args[0])?;
    scan(world, Source::Stream(stream), &args[1..])
}

pub(super) fn from_input(world: &mut World, args: &[Arg]) -> Answer {
    scan(world, Source::Stream(STDIN), args)
}

pub(super) fn from_text(world: &mut World, args: &[Arg]) -> Answer {
    let text = world.host_string(args[0].bits, usize::MAX)?;
    world.meter.charge_bytes(text.len() as u64)?;
    scan(world, Source::Text(text), &args[1..])
}

/// `args` is the format and what follows it.
fn scan(world: &mut World, source: Source, args: &[Arg]) -> Answer {
    let format = world.host_string(args[0].bits, usize::MAX)?;
    let mut scanner = Scanner { world, source, taken: 0, room: 0, field: Vec::new() };
    let (mut rest, mut targets, mut stored) = (&format[..], args[1..].iter(), 0);
    while let Some(&byte) = rest.split_off_first() {
        (scanner.room, scanner.field) = (usize::MAX, Vec::new());
        if is_space(byte) {
            scanner.skip_spaces()?;
            continue;
        }
        let conversion = (byte == b'%').then(|| Conversion::parse(&mut rest));
        if conversion.as_ref().is_some_and(|it| !b"c[n".contains(&it.letter)) {
            scanner.skip_spaces()?;
        }
        if conversion.as_ref().is_none_or(|it| it.letter != b'n') && scanner.peek()?.is_none() {
            return Ok(if stored == 0 { EOF } else { stored });
        }
        let Some(conversion) = conversion.filter(|it| it.letter != b'%') else {
            if scanner.take(|next| next == byte)? {
                continue;
            }
            break;
        };
        let Some(value) = scanner.convert(&conversion)? else { break };
        if conversion.is_stored {
            scanner.world.host_write(targets.next().map_or(0, |target| target.bits), &value)?;
            stored += u64::from(conversion.letter != b'n');
        }
    }
    Ok(stored)
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

struct Conversion<'f> {
    is_stored: bool,
    width: Option<usize>,
    /// The size of a number.
    bytes: usize,
    letter: u8,
    /// What stands between the brackets of `%[…]`.
    set: &'f [u8],
}

impl<'f> Conversion<'f> {
    /// `*? width length letter`
    fn parse(rest: &mut &'f [u8]) -> Self {
        let mut take =
            |wanted: &[u8]| super::printf::take_while(rest, |byte| wanted.contains(&byte));
        let is_stored = take(b"*").is_empty();
        let width = String::from_utf8_lossy(take(b"0123456789")).parse().ok();
        let bytes = match take(b"hlLqjzt") {
            b"" => 4,
            b"h" => 2,
            b"hh" => 1,
            _ => 8,
        };
        let letter = rest.split_off_first().copied().unwrap_or(0);
        let mut set = &rest[..0];
        if letter == b'[' {
            // A `]` that comes first is a member.
            let first = 1 + usize::from(rest.starts_with(b"^"));
            let end = (first..rest.len()).find(|&at| rest[at] == b']').unwrap_or(rest.len());
            (set, *rest) = (&rest[..end], rest.get(end + 1..).unwrap_or_default());
        }
        Self { is_stored, width: width.filter(|&width| width > 0), bytes, letter, set }
    }

    fn takes(&self, byte: u8) -> bool {
        let is_inverted = self.set.starts_with(b"^");
        let members = &self.set[usize::from(is_inverted)..];
        let is_in_range = |it: &[u8]| it[1] == b'-' && (it[0]..=it[2]).contains(&byte);
        let is_listed = match byte {
            b'-' => members.starts_with(b"-") || members.ends_with(b"-"),
            _ => members.contains(&byte),
        };
        (is_listed || members.windows(3).any(is_in_range)) != is_inverted
    }
}

impl Scanner<'_, '_> {
    fn peek(&mut self) -> Result<Option<u8>, Stop> {
        self.world.meter.charge(15)?;
        Ok(match &self.source {
            Source::Text(text) => text.get(self.taken).copied(),
            Source::Stream(stream) => self.world.unread(*stream)?.first().copied(),
        })
    }

    /// Takes the next character into the field, if it is wanted and there is room.
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Result<bool, Stop> {
        let next = if self.room > 0 { self.peek()? } else { None };
        let Some(byte) = next.filter(|&byte| wanted(byte)) else { return Ok(false) };
        if let Source::Stream(stream) = self.source {
            self.world.pass_over(stream, 1);
        }
        self.field.push(byte);
        (self.taken, self.room) = (self.taken + 1, self.room - 1);
        Ok(true)
    }

    /// Returns whether it took any.
    fn take_all(&mut self, wanted: impl Fn(u8) -> bool) -> Result<bool, Stop> {
        let before = self.taken;
        while self.take(&wanted)? {}
        Ok(self.taken > before)
    }

    fn take_one_of(&mut self, letters: &[u8]) -> Result<bool, Stop> {
        self.take(|byte| letters.contains(&byte.to_ascii_lowercase()))
    }

    fn skip_spaces(&mut self) -> Result<(), Stop> {
        self.take_all(is_space).map(|_| self.field.clear())
    }

    /// The bytes to store, or `None` if the input does not match.
    fn convert(&mut self, conversion: &Conversion) -> Result<Option<Vec<u8>>, Stop> {
        let &Conversion { letter, width, bytes, .. } = conversion;
        self.room = width.unwrap_or(if letter == b'c' { 1 } else { usize::MAX });
        let bits = match letter.to_ascii_lowercase() {
            b'c' => return Ok(self.take_all(|_| true)?.then(|| self.field.clone())),
            b's' | b'[' => {
                let wanted = |it| if letter == b'[' { conversion.takes(it) } else { !is_space(it) };
                return Ok(self.take_all(wanted)?.then(|| [&self.field[..], &[0]].concat()));
            }
            b'n' => Some(self.taken as u64),
            b'd' => self.integer(10, true)?,
            b'i' => self.integer(0, true)?,
            b'u' => self.integer(10, false)?,
            b'o' => self.integer(8, false)?,
            b'x' => self.integer(16, false)?,
            b'a' | b'e' | b'f' | b'g' => self.real(bytes)?,
            _ => return Err(Stop::Unsupported("this conversion in a `scanf` format")),
        };
        Ok(bits.map(|bits| bits.to_le_bytes()[..bytes].to_vec()))
    }

    /// In base 0, the number's own prefix decides.
    fn integer(&mut self, mut base: u32, is_signed: bool) -> Result<Option<u64>, Stop> {
        self.take_one_of(b"+-")?;
        let has_zero = self.take_one_of(b"0")?;
        if has_zero && matches!(base, 0 | 16) && self.take_one_of(b"x")? {
            base = 16;
        } else if base == 0 {
            base = if has_zero { 8 } else { 10 };
        }
        if !self.take_all(|byte| char::from(byte).is_digit(base))? && !has_zero {
            return Ok(None);
        }
        let digits = self.field.iter().filter_map(|&byte| char::from(byte).to_digit(base));
        let size = digits.fold(0, |size: i128, digit| {
            (size * i128::from(base) + i128::from(digit)).min(1 << 64)
        });
        let value = if self.field[0] == b'-' { -size } else { size };
        Ok(Some(match is_signed {
            true => value.clamp(i64::MIN.into(), i64::MAX.into()) as u64,
            false if size > u64::MAX.into() => u64::MAX,
            false => value as u64,
        }))
    }

    fn real(&mut self, bytes: usize) -> Result<Option<u64>, Stop> {
        let is_digit = |byte: u8| byte.is_ascii_digit();
        self.take_one_of(b"+-")?;
        let mut has_digits = self.take_all(is_digit)?;
        if self.field.ends_with(b"0") && self.field.len() <= 2 && self.take_one_of(b"x")? {
            return Err(Stop::Unsupported("reading a real number in hexadecimal"));
        }
        let has_point = self.take_one_of(b".")?;
        has_digits |= has_point && self.take_all(is_digit)?;
        let before_power = self.field.len();
        if has_digits && self.take_one_of(b"e")? {
            self.take_one_of(b"+-")?;
            if !self.take_all(is_digit)? {
                self.field.truncate(before_power);
            }
        } else if !has_digits && !has_point {
            let word = if matches!(self.peek()?, Some(b'n' | b'N')) { "nan" } else { "infinity" };
            for letter in word.bytes() {
                if !self.take_one_of(&[letter])? {
                    break;
                }
            }
        }
        let text = String::from_utf8_lossy(&self.field);
        Ok(match bytes {
            8 => text.parse().ok().map(f64::to_bits),
            _ => text.parse().ok().map(|value: f32| value.to_bits().into()),
        })
    }
}
