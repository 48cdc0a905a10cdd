//! Mesa's software adapter gives a thread 65,535 turns of all its loops together. Then it leaves
//! each loop after one turn, and reports nothing. One more loop, at the very end, finds that out.

use whichthread_checks::Device;
use whichthread_checks::replay::{DeviceJob, LaunchOutput, Shader, Storage};

use crate::GpuError;

const LAST_LOOP: &str = "
    var turns_taken = 0u;
    while turns_taken < 3u + atomicLoad(&loops_were_cut) {
        turns_taken++;
    }
    if turns_taken < 3u {
        atomicStore(&loops_were_cut, 1u);
    }
}";

pub(super) fn applies_to(device: &Device) -> bool {
    device.name.contains("llvmpipe")
}

/// The same work, with a last buffer for [`check`].
pub(super) fn watched(work: &DeviceJob<Shader>) -> DeviceJob<Shader> {
    let mut work = work.clone();
    let Shader { source, storage, .. } = &mut work.code;
    source.truncate(source.rfind('}').unwrap_or(0));
    *source += &format!(
        "{LAST_LOOP}\n@group(0) @binding({}) var<storage, read_write> loops_were_cut: atomic<u32>;",
        3 + storage.len()
    );
    storage.push(Storage { buffer: work.buffers.len(), writable: true });
    work.buffers.push(vec![0; 4]);
    work
}

pub(super) fn check(mut read_back: LaunchOutput) -> Result<LaunchOutput, GpuError> {
    if read_back.buffers.pop().flatten() == Some(vec![0; 4]) {
        return Ok(read_back);
    }
    let reason = "a thread loops more than 65,535 times, and this adapter stops it there";
    Err(GpuError::Unable(reason.to_owned()))
}
