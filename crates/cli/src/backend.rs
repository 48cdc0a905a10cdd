//! Chooses and opens a back end.

use std::io::{self, Write};

use serde::Serialize;
use whichthread_checks::{Backend, Device, DeviceKind};
use whichthread_cuda::Cuda;
use whichthread_webgpu::Gpu;

use crate::failure::Failure;
use crate::output::Output;
use crate::style::{FAINT, STRONG};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Choice {
    /// The first available of those below
    Auto,
    /// An NVIDIA card, through its driver
    Cuda,
    /// The page's WGSL shaders, through Vulkan, Metal or DirectX
    Webgpu,
    /// No GPU: the CPU plays the threads
    Cpu,
}

pub(crate) enum Runner {
    Cuda(Cuda),
    WebGpu(Box<Gpu>),
    Cpu,
}

/// An open back end. Serialises as the fields that every report about a device has.
#[derive(Serialize)]
pub(crate) struct Opened {
    #[serde(skip)]
    pub(crate) runner: Runner,
    #[serde(flatten)]
    pub(crate) device: Device,
    passed_over: Vec<PassedOver>,
}

#[derive(Serialize)]
struct PassedOver {
    backend: Backend,
    reason: String,
}

impl Choice {
    pub(crate) fn open(self) -> Result<Opened, Failure> {
        let candidates: &[Backend] = match self {
            Self::Auto => &[Backend::Cuda, Backend::WebGpu, Backend::Cpu],
            Self::Cuda => &[Backend::Cuda],
            Self::Webgpu => &[Backend::WebGpu],
            Self::Cpu => &[Backend::Cpu],
        };
        let mut passed_over = Vec::new();
        for &backend in candidates {
            match open(backend) {
                Ok((device, runner)) => return Ok(Opened { runner, device, passed_over }),
                Err(reason) => passed_over.push(PassedOver { backend, reason }),
            }
        }
        let reasons = passed_over
            .iter()
            .map(|p| format!("{} is not available: {}", p.backend.name(), p.reason));
        Err(Failure::MissingBackend(reasons.collect::<Vec<_>>().join("; ")))
    }
}

fn open(backend: Backend) -> Result<(Device, Runner), String> {
    Ok(match backend {
        Backend::Cuda => {
            let cuda = Cuda::open().map_err(|error| error.to_string())?;
            (cuda.device().clone(), Runner::Cuda(cuda))
        }
        Backend::WebGpu => {
            let gpu = pollster::block_on(Gpu::open()).map_err(|error| error.to_string())?;
            (gpu.device().clone(), Runner::WebGpu(Box::new(gpu)))
        }
        Backend::Cpu => (Device::cpu(), Runner::Cpu),
    })
}

impl Opened {
    /// Says what was passed over and why, and what will run instead.
    pub(crate) fn announce(&self, output: &mut Output) -> io::Result<()> {
        for PassedOver { backend, reason } in &self.passed_over {
            writeln!(output, "{FAINT}Passed over {}: {reason}.{FAINT:#}", backend.name())?;
        }
        let Device { backend, name, kind } = &self.device;
        let name = if name.is_empty() { "an unnamed device" } else { name };
        let note = if *kind == DeviceKind::Software { ", a software adapter" } else { "" };
        writeln!(output, "{STRONG}Back end: {}, on {name}{note}{STRONG:#}\n", backend.name())
    }
}
