//! The files named on the command line, and the headers that they include.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use whichthread_lang::{
    FoundHeader, MacroOption, Options, Override, SourceKind, SourceMap, decode, read_headers,
};

use crate::failure::Failure;
use crate::files;
use crate::folders::ReadableFolders;

const AS_FOR_NVCC: &str = "As for nvcc, whose -O3, -arch, -std, -o, -l and the like are ignored";

#[derive(clap::Args)]
pub(super) struct ProjectArgs {
    /// The .cu, .cpp and .c files of one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Look for headers in this folder too
    #[arg(short = 'I', value_name = "FOLDER", help_heading = AS_FOR_NVCC)]
    include_folders: Vec<PathBuf>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = MacroOption::define, help_heading = AS_FOR_NVCC)]
    defines: Vec<MacroOption>,
    /// Undefine a macro
    #[arg(short = 'U', value_name = "NAME", value_parser = MacroOption::undefine, help_heading = AS_FOR_NVCC)]
    undefines: Vec<MacroOption>,
    /// Take .c and .cpp files for CUDA too
    #[arg(short = 'x', value_name = "cu", value_parser = ["cu"], hide_possible_values = true, help_heading = AS_FOR_NVCC)]
    language: Option<String>,
    /// Give a constant another value: a #define, a const, or a variable's first value in main
    #[arg(long = "set", value_name = "NAME=VALUE")]
    overrides: Vec<Override>,
    #[arg(long = "use_fast_math", hide = true, action = clap::ArgAction::Count)]
    fast_math: u8,
}

impl ProjectArgs {
    /// What the flags ask of `nvcc` that this run does not do.
    pub(super) fn notice(&self) -> Option<String> {
        let text = "Fast, inexact arithmetic is not simulated. Floats were rounded exactly, so a GPU \
                    may print other last digits with these flags.";
        (self.fast_math > 0).then(|| text.to_owned())
    }
}

pub(super) struct Project {
    pub(super) sources: SourceMap,
    pub(super) folders: ReadableFolders,
    /// Each file under its real path, so that two ways to it give one file.
    files: BTreeMap<PathBuf, SavedFile>,
}

struct SavedFile {
    name: String,
    bytes: Vec<u8>,
}

impl Project {
    /// Reads the program, and puts the flags that concern the compiler into `options`.
    pub(super) fn read(args: &ProjectArgs, options: &mut Options) -> Result<Self, Failure> {
        let searched: Vec<_> = args.include_folders.iter().filter(|it| !is_built_in(it)).collect();
        options.include_folders = searched.iter().map(|it| it.display().to_string()).collect();
        options.macros = [&args.defines[..], &args.undefines].concat();
        options.is_all_cuda = args.language.is_some();

        let on_disk = args.files.iter().filter(|file| !files::is_standard_stream(file));
        let beside = on_disk.filter_map(|file| file.parent());
        let folders = beside.chain(searched.into_iter().map(PathBuf::as_path)).map(Path::to_owned);
        let mut project = Project {
            sources: SourceMap::from(""),
            folders: ReadableFolders::new(folders),
            files: BTreeMap::new(),
        };
        let most = options.limits.source_bytes;
        // One file past the limit is enough for the compiler to refuse them.
        for path in compiled(&args.files)?.take(options.limits.files.saturating_add(1)) {
            project.add_compiled(path, most)?;
        }
        let sources = project.sources.with_overrides(args.overrides.iter().cloned());
        let mut folders = project.folders.clone();
        let mut reader = |path: &str| project.header(path, &mut folders, most);
        project.sources = read_headers(sources, options, &mut reader);
        Ok(project)
    }

    fn add_compiled(&mut self, path: &Path, most: usize) -> Result<(), Failure> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.files.contains_key(&real) {
            return Ok(());
        }
        let name = path.display().to_string();
        let bytes = files::read(path, most).map_err(Failure::file(path))?;
        if self.files.is_empty() {
            self.sources = SourceMap::new(&name, decode(&bytes));
        } else {
            self.sources.add_compiled(&name, decode(&bytes));
        }
        self.files.insert(real, SavedFile { name, bytes });
        Ok(())
    }

    fn header(
        &mut self,
        path: &str,
        folders: &mut ReadableFolders,
        most: usize,
    ) -> Result<Option<FoundHeader>, String> {
        let real = folders.locate_header(Path::new(path)).map_err(|outside| outside.to_string())?;
        let Some(real) = real.filter(|real| !real.is_dir()) else { return Ok(None) };
        if !self.files.contains_key(&real) {
            let bytes = files::read(&real, most);
            let bytes = bytes.map_err(|error| format!("cannot read `{path}`: {error}"))?;
            // After a link to a folder, `..` does not lead back to where the link is.
            let name = Some(whichthread_lang::normalised(path))
                .filter(|name| Path::new(name).canonicalize().is_ok_and(|it| it == real))
                .unwrap_or_else(|| real.display().to_string());
            self.files.insert(real.clone(), SavedFile { name, bytes });
        }
        let SavedFile { name, bytes } = &self.files[&real];
        Ok(Some(FoundHeader { name: name.clone(), text: decode(bytes).into_owned() }))
    }

    pub(super) fn real_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().cloned()
    }

    /// The bytes of the file that has this name in `sources`.
    pub(super) fn saved(&self, name: &str) -> &[u8] {
        let id = self.sources.find(name);
        let file = self.files.values().find(|file| self.sources.find(&file.name) == id);
        file.map_or(&[], |file| &file.bytes)
    }
}

/// The files to compile. A header among others is there to be included.
fn compiled(files: &[PathBuf]) -> Result<impl Iterator<Item = &PathBuf>, Failure> {
    let built = ["o", "obj", "a", "so", "lib", "ptx", "cubin"];
    let is_built = |file: &&PathBuf| built.iter().any(|it| file.extension() == Some(it.as_ref()));
    if let Some(file) = files.iter().find(is_built) {
        let why = "is compiled already: give the .cu, .cpp or .c files that it was made from";
        return Err(Failure::Usage(format!("{} {why}", file.display())));
    }
    let is_header =
        |file: &PathBuf| SourceKind::of(&file.to_string_lossy()) == Some(SourceKind::Header);
    let only_headers = files.iter().all(is_header);
    Ok(files.iter().filter(move |file| only_headers || !is_header(file)))
}

/// Whether a folder holds the toolkit's or the system's headers, for which the library stands in.
fn is_built_in(folder: &Path) -> bool {
    ["cuda_runtime_api.h", "stdio.h"].iter().any(|header| folder.join(header).exists())
}
