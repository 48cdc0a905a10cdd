//! Finds NVRTC where its installers put it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::nvrtc::Nvrtc;

/// Names a folder to search instead of the usual ones.
const FOLDER_VARIABLE: &str = "WHICHTHREAD_NVRTC";
const MAJORS: [i32; 2] = [13, 12];

/// The newest NVRTC whose code a driver for CUDA `driver_major` can run.
pub(super) fn find(driver_major: i32) -> Result<Nvrtc, String> {
    let within = |folders: Vec<PathBuf>| {
        let majors = MAJORS.into_iter().filter(|&major| major <= driver_major);
        let mut places = majors.flat_map(|major| folders.iter().map(move |folder| (folder, major)));
        places.find_map(|(folder, major)| load(folder, major))
    };
    let found = match env::var_os(FOLDER_VARIABLE) {
        Some(folder) => within(vec![folder.into()]),
        None => within(toolkit_folders()).or_else(|| within(python_folders())),
    };
    found.ok_or_else(|| {
        format!(
            "NVRTC, NVIDIA's run-time compiler, was not found. Install it with `pip install \
            nvidia-cuda-nvrtc-cu12`, or install the CUDA toolkit. If you have it already, set \
            {FOLDER_VARIABLE} to the folder that holds {}",
            file_name(12)
        )
    })
}

fn file_name(major: i32) -> String {
    if cfg!(windows) { format!("nvrtc64_{major}0_0.dll") } else { format!("libnvrtc.so.{major}") }
}

fn load(folder: &Path, major: i32) -> Option<Nvrtc> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_builtins = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        [format!("libnvrtc-builtins.so.{major}."), format!("nvrtc-builtins64_{major}")]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let builtins: Vec<_> = files.filter(is_builtins).collect();
    Nvrtc::load(&folder.join(file_name(major)), &builtins, &header_folders()).ok()
}

fn toolkits() -> impl Iterator<Item = PathBuf> {
    let named = ["CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"].into_iter().filter_map(env::var_os);
    named.map(PathBuf::from).chain(["/usr/local/cuda".into(), "/opt/cuda".into()])
}

/// For `cooperative_groups.h`, which only a toolkit has.
fn header_folders() -> Vec<PathBuf> {
    toolkits()
        .flat_map(|root| ["include", "include/cccl"].map(|folder| root.join(folder)))
        .collect()
}

/// The empty path leaves the search to the system.
fn toolkit_folders() -> Vec<PathBuf> {
    let inside = ["lib64", "lib", "bin", "bin/x64", "Library/bin"];
    let folders = toolkits().flat_map(|root| inside.map(|folder| root.join(folder)));
    std::iter::once(PathBuf::new()).chain(folders).collect()
}

/// Where `pip` puts NVIDIA's libraries, which PyTorch brings too.
fn python_folders() -> Vec<PathBuf> {
    // `-c` puts the current folder first on Python's path, and that is the learner's.
    const SCRIPT: &str = "import sys; print(*filter(None, sys.path), sep=chr(10))";
    let ask = |python| Command::new(python).args(["-c", SCRIPT]).stdin(Stdio::null()).output().ok();
    let answers = ["python3", "python"].into_iter().filter_map(ask);
    let paths: String =
        answers.map(|answer| String::from_utf8_lossy(&answer.stdout).into_owned()).collect();
    let inside = ["cuda_nvrtc/lib", "cuda_nvrtc/bin", "cu13/lib", "cu13/bin/x86_64"];
    paths
        .lines()
        .flat_map(|path| inside.map(|folder| Path::new(path).join("nvidia").join(folder)))
        .collect()
}
