//! The calls of `<stdio.h>` on streams, and `main`'s arguments.

use super::files::{Mode, STDIN};
use super::{Answer, Arg, Stream, libc};
use crate::Space;
use crate::world::{Stop, World};

pub(super) const STDOUT: u64 = 1;
const STDERR: u64 = 2;
pub(super) const EOF: u64 = -1_i64 as u64;
/// The size of glibc's `FILE`.
const FILE_BYTES: u64 = 216;

impl World<'_> {
    /// Reports a stream that is null or closed, as any such pointer would be.
    pub(super) fn check_stream(&mut self, stream: Arg) -> Result<u64, Stop> {
        if !(STDOUT..=STDIN).contains(&stream.bits)
            && !self.files.streams.contains_key(&stream.bits)
        {
            self.host_read(stream.bits, 1)?;
        }
        Ok(stream.bits)
    }

    /// Returns whether the stream is one that can be written.
    pub(super) fn write_stream(&mut self, stream: u64, text: &[u8]) -> Result<bool, Stop> {
        let console = match stream {
            // A callback runs behind the host, so what it prints arrives with the device's output.
            STDOUT if self.streams.in_callback() => Stream::Device,
            STDOUT => Stream::Out,
            STDERR => Stream::Err,
            _ => return self.write_file(stream, text),
        };
        self.console.print(console, text).map(|()| true)
    }
}

pub(super) fn open(world: &mut World, args: &[Arg]) -> Answer {
    let replaced = args[2].bits;
    if matches!(replaced, STDOUT | STDERR) {
        return Err(Stop::Unsupported("sending `stdout` or `stderr` to a file"));
    }
    let path =
        (args[0].bits != 0).then(|| world.host_string(args[0].bits, usize::MAX)).transpose()?;
    let path = path.as_deref().map(String::from_utf8_lossy);
    let Some(mode) = Mode::parse(&world.host_string(args[1].bits, usize::MAX)?) else {
        return Ok(0);
    };
    world.meter.charge(800)?;
    let Some(open) = world.open(path.as_deref(), mode)? else { return Ok(0) };
    let stream =
        if replaced == 0 { world.allocate(FILE_BYTES, Space::Host)?.pointer() } else { replaced };
    world.close(stream);
    world.files.streams.insert(stream, open);
    Ok(stream)
}

pub(super) fn close(world: &mut World, args: &[Arg]) -> Answer {
    let stream = world.check_stream(args[0])?;
    world.close(stream);
    if stream > STDIN { libc::free(world, args) } else { Ok(0) }
}

pub(super) fn read(world: &mut World, args: &[Arg]) -> Answer {
    let (stream, most, last) = (world.check_stream(args[0])?, args[2].bits, args[3].bits);
    let mut taken = Vec::new();
    while (taken.len() as u64) < most && taken.last().is_none_or(|&byte| u64::from(byte) != last) {
        let ready = world.unread(stream)?;
        let ready = &ready[..(most - taken.len() as u64).min(ready.len() as u64) as usize];
        let ending =
            u8::try_from(last).ok().and_then(|last| ready.iter().position(|&it| it == last));
        let count = ending.map_or(ready.len(), |at| at + 1);
        if count == 0 {
            break;
        }
        taken.extend_from_slice(&ready[..count]);
        world.pass_over(stream, count);
    }
    if !taken.is_empty() {
        world.host_write(args[1].bits, &taken)?;
    }
    world.meter.charge_bytes(taken.len() as u64).map(|()| taken.len() as u64)
}

pub(super) fn write(world: &mut World, args: &[Arg]) -> Answer {
    let (stream, count) = (world.check_stream(args[0])?, args[2].bits);
    if count == 0 {
        return Ok(0);
    }
    let bytes = world.host_read(args[1].bits, count)?;
    Ok(if world.write_stream(stream, &bytes)? { count } else { 0 })
}

pub(super) fn peek(world: &mut World, args: &[Arg]) -> Answer {
    let stream = world.check_stream(args[0])?;
    Ok(world.unread(stream)?.first().map_or(EOF, |&byte| byte.into()))
}

pub(super) fn get(world: &mut World, args: &[Arg]) -> Answer {
    let byte = peek(world, args)?;
    world.pass_over(args[0].bits, usize::from(byte != EOF));
    Ok(byte)
}

pub(super) fn seek(world: &mut World, args: &[Arg]) -> Answer {
    let (stream, for_writing) = (world.check_stream(args[0])?, args[3].bits != 0);
    let Some(mut open) = world.files.streams.get(&stream).copied() else { return Ok(EOF) };
    let origin = match args[2].bits {
        0 => 0,
        1 if for_writing => open.write_at,
        1 => open.read_at,
        // As on a pipe, the end is not known until it is reached.
        2 if !open.is_standard_input() => world.files.bytes(&open).len(),
        _ => return Ok(EOF),
    };
    let step = isize::try_from(args[1].bits as i64).ok();
    let Some(at) = step.and_then(|step| origin.checked_add_signed(step)) else { return Ok(EOF) };
    if isize::try_from(at).is_err() {
        return Ok(EOF);
    }
    open.move_to(at, for_writing);
    world.files.streams.insert(stream, open);
    Ok(at as u64)
}

pub(super) fn has_ended(world: &mut World, args: &[Arg]) -> Answer {
    let stream = world.check_stream(args[0])?;
    let Some(open) = world.files.streams.get_mut(&stream) else { return Ok(0) };
    open.has_ended &= args[1].bits == 0;
    Ok(open.has_ended.into())
}

pub(super) fn argument_count(world: &mut World, _: &[Arg]) -> Answer {
    Ok(1 + world.options.environment.arguments.len() as u64)
}

pub(super) fn arguments(world: &mut World, _: &[Arg]) -> Answer {
    let given = world.options.environment.arguments.iter().map(String::as_str);
    let mut place = |bytes: &[u8]| {
        let pointer = world.allocate(bytes.len() as u64, Space::Host)?.pointer();
        world.host_write(pointer, bytes).map(|()| pointer)
    };
    let mut list = Vec::new();
    for argument in std::iter::once("./a.out").chain(given) {
        list.extend(place(&[argument.as_bytes(), &[0]].concat())?.to_le_bytes());
    }
    list.extend(0_u64.to_le_bytes());
    place(&list)
}
