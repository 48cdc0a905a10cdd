//! The program's files and standard input, held in memory. Nothing is buffered.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Limit;
use crate::environment::tidy_path;
use crate::world::{Stop, World};

/// The number that stands for `stdin`. A file that the program opens has a real address.
pub(super) const STDIN: u64 = 3;
/// What even an empty file counts for against [`crate::Limits::written`].
const BLOCK_BYTES: u64 = 4096;

#[derive(Default)]
struct File {
    bytes: Arc<Vec<u8>>,
    /// False for standard input, a temporary file and a string stream, which end with their stream.
    has_name: bool,
    is_written: bool,
}

/// An open file, as `fopen` gives.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenFile {
    file: usize,
    mode: Mode,
    pub read_at: usize,
    pub write_at: usize,
    pub has_ended: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mode {
    reads: bool,
    writes: bool,
    appends: bool,
    empties: bool,
    must_exist: bool,
    must_be_new: bool,
    /// Reading and writing each keep their own place, as in a string stream.
    has_two_places: bool,
}

impl Mode {
    pub(super) fn parse(letters: &[u8]) -> Option<Self> {
        let (&first, rest) = letters.split_first().filter(|(first, _)| b"rwa".contains(first))?;
        Some(Self {
            reads: first == b'r' || rest.contains(&b'+'),
            writes: first != b'r' || rest.contains(&b'+'),
            appends: first == b'a',
            empties: first == b'w',
            must_exist: first == b'r',
            must_be_new: rest.contains(&b'x'),
            has_two_places: rest.contains(&b's'),
        })
    }
}

impl OpenFile {
    pub(super) fn is_standard_input(&self) -> bool {
        self.file == 0
    }

    /// Sets where it will next write, or else where it will next read.
    pub(super) fn move_to(&mut self, at: usize, for_writing: bool) {
        if for_writing || !self.mode.has_two_places {
            self.write_at = at;
        }
        if !for_writing || !self.mode.has_two_places {
            self.read_at = at;
        }
    }
}

pub(crate) struct Files {
    /// The first is standard input, as far as it has been read.
    all: Vec<File>,
    named: BTreeMap<String, usize>,
    pub(super) streams: BTreeMap<u64, OpenFile>,
    /// The sizes of the named files that have been written, in all.
    written_bytes: u64,
}

impl Default for Files {
    fn default() -> Self {
        let input =
            OpenFile { mode: Mode { reads: true, ..Mode::default() }, ..Default::default() };
        Self {
            all: vec![File::default()],
            named: BTreeMap::new(),
            streams: BTreeMap::from([(STDIN, input)]),
            written_bytes: 0,
        }
    }
}

impl Files {
    pub(crate) fn into_written(mut self) -> BTreeMap<String, Vec<u8>> {
        let files =
            self.named.into_iter().map(|(path, at)| (path, std::mem::take(&mut self.all[at])));
        let written = files.filter(|(_, file)| file.is_written);
        written.map(|(path, file)| (path, Arc::unwrap_or_clone(file.bytes))).collect()
    }

    pub(super) fn bytes(&self, open: &OpenFile) -> &[u8] {
        &self.all[open.file].bytes
    }

    fn add(&mut self, file: File) -> usize {
        self.all.push(file);
        self.all.len() - 1
    }
}

impl World<'_> {
    /// With no path, the file is a temporary one.
    pub(super) fn open(
        &mut self,
        path: Option<&str>,
        mode: Mode,
    ) -> Result<Option<OpenFile>, Stop> {
        let file = match path.map(tidy_path) {
            Some(path) if path.is_empty() => None,
            Some(path) if path != "/dev/null" => self.open_named(path, mode)?,
            _ => {
                self.meter.keep(size_of::<File>() as u64)?;
                Some(self.files.add(File::default()))
            }
        };
        Ok(file.map(|file| {
            let write_at = if mode.appends { self.files.all[file].bytes.len() } else { 0 };
            OpenFile { file, mode, write_at, ..OpenFile::default() }
        }))
    }

    fn refuse_path(&mut self, doing: &str, path: &str, why: &str) -> Stop {
        self.refuse(format!("{doing} `{}`, which {why},", path.replace(char::is_control, "?")))
    }

    fn open_named(&mut self, path: String, mode: Mode) -> Result<Option<usize>, Stop> {
        let system = &self.options.environment.system;
        let mut known = self.files.named.get(&path).copied();
        if mode.writes
            && !known.is_some_and(|at| self.files.all[at].is_written)
            && !system.can_write(&path).map_err(|why| self.refuse_path("writing", &path, &why))?
        {
            return Ok(None);
        }
        if known.is_none()
            && (!mode.empties || mode.must_be_new)
            && let Some(bytes) =
                system.read(&path).map_err(|why| self.refuse_path("reading", &path, &why))?
        {
            self.meter.keep(bytes.len() as u64)?;
            known = Some(self.files.add(File { bytes, has_name: true, is_written: false }));
            self.files.named.extend(known.map(|at| (path.clone(), at)));
        }
        let fails = if known.is_some() { mode.must_be_new } else { mode.must_exist };
        if fails {
            return Ok(None);
        }
        let at =
            known.unwrap_or_else(|| self.files.add(File { has_name: true, ..File::default() }));
        self.files.named.insert(path, at);
        if mode.empties || known.is_none() {
            self.resize(at, 0)?;
        }
        Ok(Some(at))
    }

    /// Readies a file for writing, at a length that the limits allow.
    fn resize(&mut self, at: usize, length: u64) -> Result<&mut Vec<u8>, Stop> {
        let file = &mut self.files.all[at];
        let before = file.bytes.len() as u64;
        if file.has_name {
            let counted = if file.is_written { before.max(BLOCK_BYTES) } else { 0 };
            let total =
                (self.files.written_bytes - counted).saturating_add(length.max(BLOCK_BYTES));
            if total > self.options.limits.written {
                return Err(Limit::Written.into());
            }
            (self.files.written_bytes, file.is_written) = (total, true);
        }
        self.meter.release(before);
        self.meter.keep(length)?;
        self.meter.charge_bytes(length.saturating_sub(before))?;
        if length == 0 {
            file.bytes = Arc::default();
        }
        let bytes = Arc::make_mut(&mut file.bytes);
        let length = usize::try_from(length).map_err(|_| Limit::Memory)?;
        bytes.try_reserve(length.saturating_sub(bytes.len())).map_err(|_| Limit::Memory)?;
        bytes.resize(length, 0);
        Ok(bytes)
    }

    pub(super) fn close(&mut self, stream: u64) {
        let file = self.files.streams.remove(&stream).map(|open| &mut self.files.all[open.file]);
        if let Some(file) = file.filter(|file| !file.has_name) {
            self.meter.release(std::mem::take(&mut file.bytes).len() as u64);
        }
    }

    /// What is ready to be read, which is nothing only at the end.
    pub(super) fn unread(&mut self, stream: u64) -> Result<&[u8], Stop> {
        let Some(open) = self.files.streams.get_mut(&stream).filter(|open| open.mode.reads) else {
            return Ok(&[]);
        };
        let bytes = &mut self.files.all[open.file].bytes;
        if open.is_standard_input() && open.read_at >= bytes.len() && !open.has_ended {
            let more = self.options.environment.system.input(bytes.len(), &self.console.stdout);
            self.meter.keep(more.len() as u64)?;
            Arc::make_mut(bytes).extend(more);
        }
        open.has_ended = open.read_at >= bytes.len();
        Ok(bytes.get(open.read_at..).unwrap_or_default())
    }

    pub(super) fn pass_over(&mut self, stream: u64, count: usize) {
        if let Some(open) = self.files.streams.get_mut(&stream) {
            open.move_to(open.read_at + count, false);
        }
    }

    /// Returns whether the stream is one that can be written.
    pub(super) fn write_file(&mut self, stream: u64, text: &[u8]) -> Result<bool, Stop> {
        let Some(mut open) = self.files.streams.get(&stream).copied().filter(|it| it.mode.writes)
        else {
            return Ok(false);
        };
        let length = self.files.bytes(&open).len();
        let start = if open.mode.appends { length } else { open.write_at };
        let end = start as u64 + text.len() as u64;
        self.resize(open.file, end.max(length as u64))?[start..end as usize].copy_from_slice(text);
        open.move_to(end as usize, true);
        self.files.streams.insert(stream, open);
        Ok(true)
    }
}
