//! Finds the exercises that a command line names.

use std::fs;
use std::path::{Path, PathBuf};

use whichthread_grade::{Exercise, printable};

use crate::failure::Failure;
use crate::files::read_text;

/// A built-in exercise by its name, or else a file.
pub(crate) fn open(name: &Path) -> Result<Exercise, Failure> {
    if let Some(exercise) = Exercise::built_in(&name.to_string_lossy().trim().to_lowercase()) {
        return Ok(exercise);
    }
    if !name.exists() {
        let name = name.display();
        return Err(Failure::Usage(format!(
            "`{name}` is no exercise and no file; `whichthread exercises` lists the names"
        )));
    }
    let text = read_text(name, Exercise::MOST_BYTES).map_err(Failure::file(name))?;
    Exercise::parse(&text)
        .map_err(|error| Failure::Usage(printable(&format!("{}, {error}", name.display()))))
}

/// The exercise files in a folder, or the names between commas, or else the one name.
pub(crate) fn names_in_set(set: &Path) -> Result<Vec<PathBuf>, Failure> {
    let text = set.to_string_lossy();
    if set.is_dir() && Exercise::built_in(&text).is_none() {
        let entries = fs::read_dir(set).map_err(Failure::file(set))?;
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        // A README has no header, and a hand-out would stand twice beside its original.
        files.retain(|file| {
            let name = file.to_string_lossy().to_lowercase();
            let has_header = |text: String| text.trim_start().starts_with("---");
            name.ends_with(".md")
                && !name.ends_with(".handout.md")
                && read_text(file, Exercise::MOST_BYTES).map_or(true, has_header)
        });
        files.sort();
        return match files.is_empty() {
            true => Err(Failure::Usage(format!("there is no exercise file in the folder {text}"))),
            false => Ok(files),
        };
    } else if set.exists() || !text.contains(',') {
        return Ok(vec![set.to_owned()]);
    }
    Ok(text.trim_end_matches([',', ' ']).split(',').map(|name| name.trim().into()).collect())
}

pub(crate) fn open_set(names: &[PathBuf]) -> Result<Vec<Exercise>, Failure> {
    let mut set = Vec::<Exercise>::new();
    for name in names {
        let exercise = open(name)?;
        if set.iter().any(|known| known.id == exercise.id) {
            return Err(Failure::Usage(format!("the set has `{}` twice", exercise.id)));
        }
        set.push(exercise);
    }
    Ok(set)
}
