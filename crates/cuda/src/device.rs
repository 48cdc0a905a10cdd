//! Finds the driver and a card, or says plainly why not.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUresult};
use cudarc::driver::{CudaContext, CudaFunction, CudaStream, DriverError, LaunchConfig};
use cudarc::nvrtc::Ptx;
use whichthread_checks::{Backend, Device, DeviceKind};
use whichthread_geometry::{Dim3, Launch};
use whichthread_shaders::Kernel;

/// CUDA 12.0, whose compiler generates the PTX in `shaders/`.
const OLDEST_DRIVER: i32 = 12_000;

/// Why CUDA gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CudaError {
    #[error("no NVIDIA driver is installed")]
    NoDriver,
    #[error(
        "the NVIDIA driver supports only CUDA {major}.{minor}; update it to one for CUDA 12.0 or later (driver 525 or later)"
    )]
    OldDriver { major: i32, minor: i32 },
    #[error("the NVIDIA driver found no card")]
    NoCard,
    #[error("the card has too little free memory")]
    OutOfMemory,
    /// In the driver's own words.
    #[error("{0}")]
    Driver(String),
}

impl From<DriverError> for CudaError {
    fn from(error: DriverError) -> Self {
        match error.0 {
            CUresult::CUDA_ERROR_STUB_LIBRARY => Self::NoDriver,
            CUresult::CUDA_ERROR_NO_DEVICE => Self::NoCard,
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => Self::OutOfMemory,
            code => Self::Driver(match (error.error_name(), error.error_string()) {
                (Ok(name), Ok(text)) => {
                    format!("{} ({})", text.to_string_lossy(), name.to_string_lossy())
                }
                _ => format!("CUDA error {}", code as u32),
            }),
        }
    }
}

/// The first NVIDIA card that the driver offers.
pub struct Cuda {
    pub(crate) stream: Arc<CudaStream>,
    functions: RefCell<HashMap<&'static str, CudaFunction>>,
    device: Device,
}

impl Cuda {
    pub fn open() -> Result<Self, CudaError> {
        // cudarc panics on a missing library or symbol, so both are ruled out before it is used.
        let version = driver_version()?;
        if version < OLDEST_DRIVER {
            return Err(CudaError::OldDriver { major: version / 1000, minor: version % 1000 / 10 });
        }
        if CudaContext::device_count()? == 0 {
            return Err(CudaError::NoCard);
        }
        let context = CudaContext::new(0)?;
        let device =
            Device { backend: Backend::Cuda, name: context.name()?, kind: DeviceKind::Hardware };
        Ok(Self { stream: context.default_stream(), functions: RefCell::default(), device })
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// A kernel from `shaders/`, which the driver compiles for this card on first use.
    pub(crate) fn function(&self, kernel: Kernel) -> Result<CudaFunction, CudaError> {
        let name = kernel.name;
        if let Some((constant, _)) = kernel.constant {
            return Err(CudaError::Driver(format!("the PTX of {name} has another {constant}")));
        }
        if let Some(function) = self.functions.borrow().get(name) {
            return Ok(function.clone());
        }
        let function =
            self.stream.context().load_module(Ptx::from_src(kernel.ptx))?.load_function(name)?;
        self.functions.borrow_mut().insert(kernel.name, function.clone());
        Ok(function)
    }
}

pub(crate) fn config(launch: Launch) -> LaunchConfig {
    let triple = |Dim3 { x, y, z }| (x, y, z);
    LaunchConfig {
        grid_dim: triple(launch.grid),
        block_dim: triple(launch.block),
        shared_mem_bytes: 0,
    }
}

pub(crate) fn driver_version() -> Result<i32, CudaError> {
    // SAFETY: loads the NVIDIA driver by its usual names, as every CUDA program does.
    if !unsafe { sys::is_culib_present() } {
        return Err(CudaError::NoDriver);
    }
    let mut version = 0;
    // SAFETY: every driver exports this, needs no set-up for it, and writes only the one `int`.
    unsafe { sys::cuDriverGetVersion(&raw mut version) }.result()?;
    Ok(version)
}
