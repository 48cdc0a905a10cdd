//! Looks for a fix, and runs a program at other sizes.

use whichthread_diagnose::{Analysis, Finding};
use whichthread_grade::Grader;
use whichthread_lang::SourceMap;
use whichthread_protocol::{FileDiff, FixOffer, FixOffers, Note, OrReason, Program, SizeTrialRow};
use whichthread_repair::{Budget, EditedFile, Fix, Oracle, SizeTrial, search};

use crate::notes;
use crate::program::{Prepared, prepare};

pub(crate) fn find_fix(program: &Program) -> OrReason<FixOffers> {
    let Prepared { sources, mut options, exercise } = prepare(program)?;
    options.run.detail_bytes = 0;
    if exercise.as_ref().is_some_and(|(exercise, _)| !exercise.offers_fix()) {
        return Ok(FixOffers::default());
    }
    let analysis = Analysis::of(sources, &options, &mut |_| {}).map_err(|error| error.message)?;
    let grader = exercise.as_ref().map(|(exercise, _)| Grader::new(exercise));
    let passes = grader.map(|grader| move |sources: &SourceMap| grader.passes(sources));
    let oracle = passes.as_ref().map_or(Oracle::CleanRun, |passes| Oracle::Grader(passes));
    let found = search(&analysis, &options, Budget::default(), oracle, &mut |_| {});

    let cause = found.fix.iter().chain(&found.alternatives).next().map(|fix| fix.cause);
    let is_answered = |finding: &Finding| finding.is_fault() && finding.cause == cause;
    let present = |fix| present(fix, &analysis.sources);
    Ok(FixOffers {
        note: analysis.findings.iter().position(is_answered).unwrap_or(0),
        fix: found.fix.map(present),
        alternatives: found.alternatives.into_iter().map(present).collect(),
    })
}

fn present(fix: Fix, original: &SourceMap) -> FixOffer {
    let edited = |file: EditedFile| FileDiff {
        diff: file.diff(original).lines().map(str::to_owned).collect(),
        path: file.file,
        text: file.source,
    };
    let files = fix.files.into_iter().map(edited).collect();
    FixOffer {
        message: fix.message,
        files,
        stdout: notes::shortened(&fix.stdout),
        sizes: fix.sizes,
    }
}

pub(crate) fn try_sizes(program: &Program) -> OrReason<Vec<SizeTrialRow>> {
    let Prepared { sources, mut options, .. } = prepare(program)?;
    options.run.detail_bytes = 0;
    let analysis = Analysis::of(sources, &options, &mut |_| {}).map_err(|error| error.message)?;
    // The resized text has the file's lines, but not its offsets.
    let fault = |finding: &Finding| {
        let mut note = Note { selection: None, ..notes::of_finding(finding, &analysis) };
        note.places.truncate(1);
        note.places.iter_mut().for_each(|place| place.at.line = finding.line);
        note
    };
    let trials = whichthread_repair::try_sizes(&analysis, &options, &mut |_| {});
    let present = |trial: SizeTrial| SizeTrialRow {
        size: format!("{} = {}", trial.name, trial.value),
        faults: trial.findings.iter().map(fault).collect(),
        stopped: trial.stopped,
    };
    Ok(trials.into_iter().map(present).collect())
}
