//! The second lesson's listings do in the lab what its prose says.

use std::{fs, path::Path};

use whichthread_diagnose::{Analysis, Options, Symptom};

/// A listing as the site serves it, with what it includes pasted in.
fn whole_program(path: &Path) -> String {
    let paste = |line: &str| match line.strip_prefix("#include \"") {
        Some(name) => whole_program(&path.with_file_name(name.trim_end_matches('"'))),
        None => format!("{line}\n"),
    };
    fs::read_to_string(path).unwrap().lines().map(paste).collect()
}

#[test]
fn each_passes_with_nothing_to_report_but_the_one_that_races() {
    let site = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../site");
    let chapters = fs::read_dir(site.join("shared-memory")).unwrap();
    let prose: String =
        chapters.map(|chapter| fs::read_to_string(chapter.unwrap().path()).unwrap()).collect();
    let names: Vec<_> = prose.lines().filter_map(|line| line.strip_prefix("```listing ")).collect();
    assert!(names.len() >= 15);
    for name in names {
        let source = whole_program(&site.join(format!("listings/{name}.cu")));
        let analysis = Analysis::of(source.as_str(), &Options::default(), &mut |_| {}).unwrap();
        let symptoms: Vec<_> = analysis.diagnoses.iter().map(|it| it.symptom).collect();
        if name == "reverse-no-barrier" {
            assert_eq!(symptoms, [Symptom::Race]);
        } else {
            assert_eq!(symptoms, [], "{name}");
            assert!(analysis.record.stdout.contains("PASS"), "{name}");
        }
    }
}
