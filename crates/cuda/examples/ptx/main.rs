//! Regenerates `shaders/ptx/` from the `.cu` files. Needs NVRTC 12.0 on the library path, no card.

mod stamp;

use std::error::Error;
use std::path::Path;

use cudarc::nvrtc::{self, CompileOptions};
use whichthread_shaders::kernels;

/// The PTX dialect of CUDA 12.0. A driver refuses PTX that is newer than itself.
const DIALECT: &str = ".version 8.0";
const ADVICE: &str = "run `pip install --target nvrtc nvidia-cuda-nvrtc-cu12==12.0.76`, and put \
    the folder that holds its nvrtc library on LD_LIBRARY_PATH (PATH on Windows)";

fn main() -> Result<(), Box<dyn Error>> {
    #[expect(unsafe_code, reason = "cudarc panics unless asked first")]
    // SAFETY: loads NVIDIA's compiler library by its usual names.
    if !unsafe { nvrtc::sys::is_culib_present() } {
        return Err(format!("NVRTC was not found: {ADVICE}").into());
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders/ptx");
    for kernel in kernels() {
        // C linkage keeps the kernel's name, without cluttering the file that the lesson shows.
        let source = format!("extern \"C\" {{\n{}}}\n", kernel.cuda_source());
        let options = CompileOptions { arch: Some("compute_50"), ..Default::default() };
        let ptx = nvrtc::compile_ptx_with_opts(source, options)?.to_src();
        if !ptx.contains(DIALECT) {
            return Err(format!("this NVRTC is newer than 12.0: {ADVICE}").into());
        }
        let body = format!("{}\n", ptx.trim_end());
        let file = format!("{}.ptx", kernel.name);
        std::fs::write(folder.join(&file), format!("{}\n{body}", stamp::stamp(&kernel, &body)))?;
        println!("wrote shaders/ptx/{file}");
    }
    Ok(())
}
