//! The contents of files that the reader has given.

use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;
use whichthread_protocol::{DroppedFile, OrReason, ask};

use crate::host::Given;
use crate::workers::Worker;

pub(super) const MIB: usize = 1 << 20;

impl Given {
    pub(super) fn ends_with(&self, endings: &[&str]) -> bool {
        let path = self.path().to_ascii_lowercase();
        endings.iter().any(|ending| path.ends_with(ending))
    }

    /// One that will not open has none.
    pub(super) async fn length(&self) -> usize {
        JsFuture::from(self.size()).await.ok().and_then(|size| size.as_f64()).unwrap_or(0.0)
            as usize
    }

    async fn first_bytes(&self, most: usize) -> OrReason<Vec<u8>> {
        let bytes = JsFuture::from(self.read(most)).await.map_err(|_| "it would not open")?;
        Ok(Uint8Array::new(&bytes).to_vec())
    }

    /// Refused if there are more than `most`.
    pub(super) async fn bytes(&self, most: usize) -> OrReason<Vec<u8>> {
        let bytes = match self.length().await > most {
            true => Err(format!("it is larger than {} MiB", most / MIB)),
            false => self.first_bytes(most).await,
        };
        bytes.map_err(|why| format!("{} cannot be opened: {why}.", self.path()))
    }

    pub(super) async fn text(&self, most: usize) -> OrReason<String> {
        Worker::Desk.ask(ask::Decode { bytes: self.bytes(most).await? }).await
    }
}

/// As much of each of a class's files as the grader wants.
pub(super) async fn uploads(files: &[Given]) -> OrReason<Vec<DroppedFile>> {
    let places = files.iter().map(|file| (file.path(), file.depth())).collect();
    let wanted = Worker::Desk.ask(ask::BytesWanted { files: places }).await?;
    let mut uploads = Vec::new();
    for (file, wanted) in files.iter().zip(wanted) {
        let bytes =
            if wanted == 0 { Ok(Vec::new()) } else { file.first_bytes(wanted as usize).await };
        uploads.push(DroppedFile { path: file.path(), depth: file.depth(), bytes });
    }
    Ok(uploads)
}
