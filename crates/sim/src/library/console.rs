//! The program's output.

use crate::Limit;
use crate::world::Stop;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stream {
    Out,
    Err,
    /// A kernel's `printf`, which waits on the device until the host synchronises.
    Device,
}

#[derive(Debug)]
pub(crate) struct Console {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    device: Vec<u8>,
    /// How many more bytes may be printed.
    room: u64,
    echo: Option<fn(&[u8])>,
}

impl Console {
    pub(crate) fn new(limit: u64, echo: Option<fn(&[u8])>) -> Self {
        Self { stdout: Vec::new(), stderr: Vec::new(), device: Vec::new(), room: limit, echo }
    }

    pub(crate) fn print(&mut self, stream: Stream, text: &[u8]) -> Result<(), Stop> {
        let target = match stream {
            Stream::Out => &mut self.stdout,
            Stream::Err => &mut self.stderr,
            Stream::Device => &mut self.device,
        };
        let fitting = self.room.min(text.len() as u64) as usize;
        target.extend_from_slice(&text[..fitting]);
        self.room -= fitting as u64;
        if let (Stream::Out, Some(echo)) = (stream, self.echo) {
            echo(&text[..fitting]);
        }
        if fitting < text.len() { Err(Limit::Output.into()) } else { Ok(()) }
    }

    /// What kernels have printed since the host last synchronised.
    pub(crate) fn undelivered(&self) -> &[u8] {
        &self.device
    }

    pub(crate) fn deliver(&mut self) {
        if let Some(echo) = self.echo {
            echo(&self.device);
        }
        self.stdout.append(&mut self.device);
    }
}
