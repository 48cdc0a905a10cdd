//! NVIDIA's run-time compiler.
//!
//! cudarc's binding looks for one major version in the system's folders only, and gives no names
//! for templates, so the few calls needed are bound here.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

use libloading::Library;

/// What the standard headers would have declared. NVRTC has none of them.
const PRELUDE: &str = include_str!("prelude.cuh");
const OPTIONS: [&CStr; 3] = [c"-std=c++17", c"-default-device", c"-w"];
const INVALID_OPTION: c_int = 5;

type Program = *mut c_void;
type Text = *const c_char;
type GetSize = unsafe extern "C" fn(Program, *mut usize) -> c_int;
type GetBytes = unsafe extern "C" fn(Program, *mut u8) -> c_int;

pub(super) struct Nvrtc {
    create:
        unsafe extern "C" fn(*mut Program, Text, Text, c_int, *const Text, *const Text) -> c_int,
    destroy: unsafe extern "C" fn(*mut Program) -> c_int,
    add_name: unsafe extern "C" fn(Program, Text) -> c_int,
    compile: unsafe extern "C" fn(Program, c_int, *const Text) -> c_int,
    lowered_name: unsafe extern "C" fn(Program, Text, *mut Text) -> c_int,
    log: (GetSize, GetBytes),
    cubin: (GetSize, GetBytes),
    ptx: (GetSize, GetBytes),
    include_options: Vec<CString>,
    _libraries: Vec<Library>,
}

/// Code for the driver, and the linker's name for each name asked for.
type Compiled = (Vec<u8>, Vec<CString>);

impl Nvrtc {
    /// `builtins` are loaded first, because NVRTC looks for them only in the system's folders.
    pub(super) fn load(
        path: &Path,
        builtins: &[PathBuf],
        headers: &[PathBuf],
    ) -> Result<Self, libloading::Error> {
        // SAFETY: these are NVIDIA's libraries by their usual names, and the types are nvrtc.h's.
        // The functions are kept together with the library that they point into.
        unsafe {
            let mut libraries: Vec<_> =
                builtins.iter().flat_map(|path| Library::new(path)).collect();
            let library = Library::new(path)?;
            let pair = |size: &str, bytes: &str| -> Result<_, libloading::Error> {
                Ok((*library.get(size)?, *library.get(bytes)?))
            };
            Ok(Self {
                create: *library.get("nvrtcCreateProgram")?,
                destroy: *library.get("nvrtcDestroyProgram")?,
                add_name: *library.get("nvrtcAddNameExpression")?,
                compile: *library.get("nvrtcCompileProgram")?,
                lowered_name: *library.get("nvrtcGetLoweredName")?,
                log: pair("nvrtcGetProgramLogSize", "nvrtcGetProgramLog")?,
                cubin: pair("nvrtcGetCUBINSize", "nvrtcGetCUBIN")?,
                ptx: pair("nvrtcGetPTXSize", "nvrtcGetPTX")?,
                include_options: headers
                    .iter()
                    .flat_map(|folder| CString::new(format!("-I{}", folder.display())))
                    .collect(),
                _libraries: {
                    libraries.push(library);
                    libraries
                },
            })
        }
    }

    pub(super) fn compile(
        &self,
        source: &str,
        names: &[String],
        architecture: i32,
    ) -> Result<Compiled, String> {
        let c_string =
            |text: &str| CString::new(text).map_err(|_| "it holds a zero byte".to_owned());
        // NVIDIA's header brings its own `int64_t` and the like.
        let integers = if source.contains("cooperative_groups.h") {
            ""
        } else {
            "#define WHICHTHREAD_STDINT\n"
        };
        let source = c_string(&format!("{integers}{PRELUDE}#line 1\n{source}\n"))?;
        let names = names.iter().map(|name| c_string(name)).collect::<Result<Vec<_>, _>>()?;
        let mut program = null_mut();
        // SAFETY: the strings end in zero and outlive the program, which is destroyed only here.
        unsafe {
            if (self.create)(&raw mut program, source.as_ptr(), c"line".as_ptr(), 0, null(), null())
                != 0
            {
                return Err("NVRTC could not start".to_owned());
            }
            let compiled =
                self.build(program, &names, &c_string(&format!("-arch=sm_{architecture}"))?);
            (self.destroy)(&raw mut program);
            compiled
        }
    }

    /// # Safety
    /// `program` is newly created.
    unsafe fn build(
        &self,
        program: Program,
        names: &[CString],
        target: &CStr,
    ) -> Result<Compiled, String> {
        // SAFETY: the calls are in NVRTC's order, and a lowered name is copied while it lives.
        unsafe {
            for name in names {
                (self.add_name)(program, name.as_ptr());
            }
            let compile = |target: Option<&CStr>| {
                let options: Vec<_> = OPTIONS
                    .into_iter()
                    .chain(self.include_options.iter().map(|it| &**it))
                    .chain(target)
                    .map(CStr::as_ptr)
                    .collect();
                (self.compile)(program, options.len() as c_int, options.as_ptr())
            };
            // Machine code suits any driver of the same major version, where newer PTX would not.
            let (mut status, mut form) = (compile(Some(target)), self.cubin);
            if status == INVALID_OPTION {
                // The card is newer than this NVRTC. The driver can finish its PTX.
                (status, form) = (compile(None), self.ptx);
            }
            if status != 0 {
                return Err(first_error(&String::from_utf8_lossy(&fetch(program, self.log))));
            }
            let lowered = |name: &CString| {
                let mut symbol = null();
                match (self.lowered_name)(program, name.as_ptr(), &raw mut symbol) {
                    0 => Ok(CStr::from_ptr(symbol).to_owned()),
                    _ => Err(format!("NVRTC cannot find {name:?}")),
                }
            };
            Ok((fetch(program, form), names.iter().map(lowered).collect::<Result<_, _>>()?))
        }
    }
}

/// # Safety
/// `program` has been compiled, and the two functions belong together.
unsafe fn fetch(program: Program, (get_size, get_bytes): (GetSize, GetBytes)) -> Vec<u8> {
    let mut size = 0;
    // SAFETY: NVRTC writes as many bytes as it said it would.
    unsafe {
        get_size(program, &raw mut size);
        let mut bytes = vec![0; size.max(1)];
        get_bytes(program, bytes.as_mut_ptr());
        bytes
    }
}

fn first_error(log: &str) -> String {
    let line = log.lines().find(|line| line.contains("error")).unwrap_or(log);
    let line = line.trim_end_matches('\0').trim();
    let (place, message) = line.split_once("error: ").unwrap_or(("", line));
    match place.rsplit_once("): ").and_then(|(place, _)| place.rsplit_once('(')) {
        _ if place.starts_with("__nv_name_map") => {
            format!("NVRTC cannot find its kernel or a variable by name: {message}")
        }
        Some(("line", number)) => format!("NVRTC refused line {number}: {message}"),
        Some((file, number)) => format!("NVRTC refused line {number} of {file}: {message}"),
        None => format!("NVRTC refused it: {line}"),
    }
}
