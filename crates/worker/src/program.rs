//! From the page's project to what the compiler and the simulator take.

use whichthread_diagnose::Options;
use whichthread_geometry::Size;
use whichthread_grade::Exercise;
use whichthread_lang::{SourceMap, tokens};
use whichthread_protocol::{FileRole, OrReason, Program, Project, ProjectFile};
use whichthread_sim::Environment;

use crate::{exercises, forms};

/// With the checks' own memory, more than this would not fit in wasm's address space.
const MEMORY: u64 = 512 << 20;
/// The page is told of every launch.
const LAUNCHES: u32 = 20_000;

pub(crate) struct Prepared {
    pub(crate) sources: SourceMap,
    pub(crate) options: Options,
    pub(crate) exercise: Option<(Exercise, Size)>,
}

pub(crate) fn prepare(program: &Program) -> OrReason<Prepared> {
    let (sources, mut options) = (sources(&program.project, &program.shown), Options::default());
    options.run.limits.memory = MEMORY;
    options.run.limits.launches = LAUNCHES;
    if let Some((file, size)) = &program.exercise {
        let exercise = exercises::open(file)?;
        options.run.entry = exercise.entry(*size)?;
        let sources = exercise.supply(sources);
        return Ok(Prepared { sources, options, exercise: Some((exercise, *size)) });
    }
    options.run.environment = environment(&program.project)?;
    if let Some(form) = &program.form {
        forms::start_with(form, &sources, &mut options)?;
    }
    Ok(Prepared { sources, options, exercise: None })
}

/// A folder may hold several programs. The one that is `shown` is compiled, or else the first.
pub(crate) fn sources(project: &Project, shown: &str) -> SourceMap {
    let lone = || SourceMap::new(project.files[0].path.as_str(), project.code());
    if project.files.len() == 1 {
        return lone();
    }
    let programs =
        Vec::from_iter(project.files.iter().filter(|it| has_main(it)).map(|it| &it.path));
    let chosen = programs.iter().find(|path| **path == shown).or(programs.first());
    let is_wanted = |path: &String| !programs.contains(&path) || chosen == Some(&path);
    let files = project.files.iter().filter(|file| is_wanted(&file.path));
    let texts =
        files.filter_map(|file| Some((file.path.clone(), file.contents.text()?.to_owned())));
    SourceMap::of_project(texts).unwrap_or_else(lone)
}

fn has_main(file: &ProjectFile) -> bool {
    let code = file.contents.text().filter(|_| FileRole::of(&file.path) == FileRole::Source);
    tokens(code.unwrap_or_default()).windows(2).any(|it| (it[0].text, it[1].text) == ("main", "("))
}

fn environment(project: &Project) -> OrReason<Environment> {
    let unclosed = "The arguments have a quotation mark that is never closed.";
    let arguments = shlex::split(&project.arguments).ok_or(unclosed)?;
    let files =
        project.files.iter().map(|file| (file.path.clone(), file.contents.bytes().to_vec()));
    Ok(Environment::in_memory(arguments, project.input.clone().into_bytes(), files.collect()))
}
