//! `whichthread grade` and `whichthread exercises`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use whichthread_grade::{Exercise, Link};

use crate::support::{Outcome, companion, json_of, outcome};

/// A folder in which to run the companion.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = companion(words);
        command.current_dir(&self.0);
        command
    }

    fn text(&self, words: &str) -> Outcome {
        outcome(&mut self.command(words))
    }

    fn json(&self, words: &str) -> (i32, Value) {
        json_of(&mut self.command(words))
    }
}

fn right() -> String {
    Exercise::built_in("add-index").unwrap().solution.unwrap().code
}

fn unguarded() -> String {
    right().replace("if (i < n)", "")
}

fn endless() -> String {
    right().replace("if (i < n)", "while (i < n)")
}

fn column<'a>(report: &'a Value, key: &str) -> Vec<&'a str> {
    report["results"].as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}

#[test]
fn one_answer_gives_the_status_that_fits_it() {
    let desk = Desk::new();
    let cases = [
        (right(), 0, "passed"),
        (unguarded(), 1, "failed"),
        (right().replace("(float)i;", "(float)i"), 2, "failed"),
        (right().replace("int threads", "long double x; int threads"), 2, "needs-review"),
        (endless(), 3, "needs-review"),
    ];
    for (source, exit, status) in cases {
        desk.write("answer.cu", &source);
        let (got, report) = desk.json("grade add-index answer.cu --max-steps 100000000");
        let row = &report["results"][0];
        assert_eq!(
            (got, row["status"].as_str(), row["passed"].as_bool()),
            (exit, Some(status), Some(exit == 0)),
            "{source}"
        );
        assert_eq!(row["file"], "answer.cu");
        assert!(!row["message"].as_str().unwrap().is_empty());
    }
}

#[test]
fn a_failure_names_the_size_the_elements_and_their_threads() {
    let desk = Desk::new();
    desk.write("answer.cu", unguarded());
    let stdout = desk.text("grade add-index answer.cu").stdout;
    for part in
        ["n = 1", "out[10] is out of bounds, and block 0, thread 10 writes it", "Missing guard"]
    {
        assert!(stdout.contains(part), "{part} in {stdout}");
    }
}

#[test]
fn a_class_gets_a_row_each_and_one_bad_file_spoils_no_other() {
    let desk = Desk::new();
    desk.write(
        "class/ada/answer.cu",
        format!("\u{feff}// caf\u{e9}\r\n{}", right().replace('\n', "\r\n")),
    );
    desk.write("class/ada/.ipynb_checkpoints/answer.cu", "junk");
    desk.write("class/bo/answer.CU", unguarded());
    desk.write("class/=cy()/answer.cu", unguarded());
    desk.write("class/di/answer.cu", [0xff, 0xfe, 0, 0x1b, 0x80]);
    desk.write("class/ed/answer.cu.txt", right());
    desk.write("class/README.md", "# Week 2");
    desk.write("class/flo/answer.cu", " ".repeat(2 << 20));

    let (status, report) =
        desk.json("grade add-index class class/ada --csv marks.csv --feedback notes");
    assert_eq!(status, 1);
    assert_eq!(column(&report, "student"), ["=cy()", "ada", "bo", "di", "ed", "flo"]);
    assert_eq!(
        column(&report, "status"),
        ["failed", "passed", "failed", "failed", "passed", "needs-review"]
    );
    assert_eq!(report["tally"][0]["fault"], "missing-guard");
    assert_eq!(report["tally"][0]["students"], serde_json::json!(["=cy()", "bo"]));
    assert!(report["skipped"][0].as_str().unwrap().ends_with("README.md"));

    let csv = desk.read("marks.csv");
    assert_eq!(csv.lines().count(), 7);
    assert!(csv.contains("\n'=cy(),"), "{csv}");
    assert!(desk.read("notes/ada.feedback.txt").contains("passed"));
    assert!(desk.read("notes/cy.feedback.txt").contains("Missing guard"));
    assert!(!desk.text("grade add-index class").stdout.contains('\x1b'));
}

#[test]
fn students_whose_names_clean_up_alike_get_a_feedback_file_each() {
    let desk = Desk::new();
    desk.write("class/jo ng.cu", unguarded());
    desk.write("class/jo-ng.cu", "");
    desk.text("grade add-index class --feedback notes");
    assert!(desk.read("notes/jo-ng.feedback.txt").contains("Missing guard"));
    assert!(desk.read("notes/jo-ng-2.feedback.txt").contains("no function `solve`"));
}

#[test]
fn a_missing_file_is_an_error_alone_and_a_row_among_others() {
    let desk = Desk::new();
    desk.write("ada.cu", unguarded());
    assert_eq!(desk.json("grade add-index gone.cu").1["error"]["kind"], "io");
    assert_eq!(
        column(&desk.json("grade add-index ada.cu gone.cu").1, "status"),
        ["failed", "needs-review"]
    );
}

#[test]
fn bad_usage_is_refused_and_loses_nothing() {
    let desk = Desk::new();
    desk.write("ada.cu", right());
    desk.write("empty/notes.txt", "");
    for words in [
        "grade nonesuch ada.cu",
        "grade ada.cu ada.cu",
        "grade add-index empty",
        "grade add-index --csv ada.cu ada.cu",
    ] {
        let (status, report) = desk.json(words);
        assert_eq!((status, report["error"]["kind"].as_str()), (2, Some("usage")), "{words}");
    }
    assert_eq!(desk.read("ada.cu"), right());
}

#[test]
fn starters_are_written_for_every_listed_exercise_and_never_over_work() {
    let desk = Desk::new();
    desk.write("work/relu.cu", "mine");
    let (listed, written) =
        (desk.json("exercises").1, desk.json("exercises starters --out work").1);
    assert_eq!(
        written["written"].as_array().unwrap().len() + 1,
        listed["exercises"].as_array().unwrap().len()
    );
    assert_eq!(desk.read("work/relu.cu"), "mine");
    assert_eq!(desk.text("grade add-index work/add-index.cu").status, 1);
}

#[test]
fn hints_and_the_solution_are_shown_only_on_request() {
    let shown = |flags: &str| Desk::new().text(&format!("exercises show add-index {flags}")).stdout;
    assert!(!shown("").contains("Hint") && !shown("--hints 9").contains("blockIdx.x *"));
    assert!(shown("--hints 1").contains("Hint 1") && !shown("--hints 1").contains("Hint 2"));
    assert!(shown("--solution").contains("blockIdx.x *"));
}

#[test]
fn a_teacher_goes_from_template_to_marks() {
    let desk = Desk::new();
    assert_eq!(desk.text("exercises template mine.md").status, 0);
    assert_eq!(desk.text("exercises template mine.md").status, 2);
    assert_eq!(desk.json("exercises prove mine.md").1["proved"], true);

    let (_, report) = desk.json("exercises hand-out mine.md --out theirs.md --link https://school.example/cuda/index.html#top");
    let (page, fragment) = report["link"].as_str().unwrap().split_once('#').unwrap();
    assert_eq!(page, "https://school.example/cuda/lab.html");
    let linked = Link::parse(fragment).unwrap().exercise.unwrap().open().unwrap();
    assert_eq!(linked.text(), desk.read("theirs.md"));
    assert!(!linked.text().contains("blockIdx") && !linked.text().contains("4099"));

    let solution = Exercise::parse(&desk.read("mine.md")).unwrap().solution.unwrap().code;
    desk.write("sly.cu", solution.replace("i < n", "i < n && n != 777"));
    assert_eq!(
        (desk.text("grade theirs.md sly.cu").status, desk.text("grade mine.md sly.cu").status),
        (0, 1)
    );
}

#[test]
fn a_hand_out_needs_a_proof_and_replaces_only_an_earlier_one() {
    let desk = Desk::new();
    desk.text("exercises template mine.md");
    let mine = desk.read("mine.md").replace("hidden-sizes", "sizes");
    desk.write("mine.md", &mine);
    let statuses = ["", "", "--out mine.md"]
        .map(|flags| desk.text(&format!("exercises hand-out mine.md {flags}")).status);
    assert_eq!((statuses, desk.read("mine.md")), ([0, 0, 2], mine.clone()));

    desk.write("mine.md", mine.replace("if (i < n)", ""));
    let (status, report) = desk.json("exercises hand-out mine.md --out theirs.md");
    assert_eq!((status, report["problems"][0].as_str()), (1, Some("The solution does not pass.")));
    assert!(!desk.0.path().join("theirs.md").exists());
}

#[test]
fn utf16_reads_as_any_other_text_in_every_input() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let desk = Desk::new();
    let teachers = whichthread_grade::TEMPLATE;
    desk.write("mine.md", utf16(teachers));
    desk.write("zoe.cu", utf16(&Exercise::parse(teachers).unwrap().starter));
    desk.write("roster.csv", utf16("name\tid\r\nZoë Ng\t7\r\n"));
    let (_, report) = desk.json("grade mine.md zoe.cu --roster roster.csv");
    assert_eq!(
        (column(&report, "student"), column(&report, "fault")),
        (vec!["Zoë Ng"], vec!["no-launch"])
    );
    assert_eq!(report["students"][0]["id"], "7");
}

#[cfg(unix)]
#[test]
fn no_special_file_hangs_a_run() {
    let desk = Desk::new();
    desk.write("class/ada.cu", "?");
    let pipes = ["class/bo.cu", "class/cy.zip", "pipe.md"].map(|name| desk.0.path().join(name));
    assert!(Command::new("mkfifo").args(pipes).status().unwrap().success());
    for (target, link) in [("/dev/zero", "di.cu"), (".", "ed"), ("nowhere", "flo.cu")] {
        std::os::unix::fs::symlink(target, desk.0.path().join("class").join(link)).unwrap();
    }
    let (_, report) = desk.json("grade add-index class");
    assert_eq!(column(&report, "student"), ["ada", "bo", "cy", "di", "ed", "flo"]);
    assert_eq!(column(&report, "fault")[1..], ["unreadable"; 5]);
    for words in ["pipe.md class", "relu class --roster pipe.md", "relu class --csv pipe.md"] {
        assert_eq!(desk.json(&format!("grade {words}")).1["error"]["kind"], "io", "{words}");
    }
}

#[test]
fn an_output_replaces_an_earlier_one_and_anything_else_only_by_force() {
    for (flag, file) in [
        ("--csv out", "out"),
        ("--feedback .", "ada.feedback.txt"),
        ("--junit out", "out"),
        ("--gradescope out", "out"),
    ] {
        let desk = Desk::new();
        desk.write("ada.cu", "?");
        let run =
            |more: &str| desk.json(&format!("grade relu ada.cu --student ada {flag} {more}")).1;
        assert!(run("")["error"].is_null() && run("")["error"].is_null(), "{flag}");
        let ours = desk.read(file);
        desk.write(file, "student,mark\nada,A\n");
        assert!(run("")["error"]["message"].as_str().unwrap().contains("--force"));
        assert_eq!(desk.read(file), "student,mark\nada,A\n");
        run("--force");
        assert_eq!(desk.read(file), ours);
    }
}

#[test]
fn a_set_with_points_goes_to_gradescope_and_junit() {
    let desk = Desk::new();
    let weighted = whichthread_grade::TEMPLATE
        .replace("\nhidden-sizes", "\npoints: 3 for hidden\npoints: 2 for the rest\nhidden-sizes");
    let solution = Exercise::parse(&weighted).unwrap().solution.unwrap().code;
    desk.write("mine.md", weighted);
    desk.write("work/saxpy.cu", solution.replace("i < n", "i < n && n != 777"));
    desk.write("work/src/add_index.cu", right());
    desk.write("work/README.md", "<b>&");

    let (status, report) =
        desk.json("grade mine.md,add-index,relu work --gradescope out/results.json --junit j.xml");
    assert_eq!((status, column(&report, "status")), (1, vec!["failed", "passed", "needs-review"]));
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let test =
        |test: &Value| (test["score"].as_f64().unwrap(), test["max_score"].as_f64().unwrap());
    let tests: Vec<_> = results["tests"].as_array().unwrap().iter().map(test).collect();
    assert_eq!(tests, [(0.0, 3.0), (2.0, 2.0), (1.0, 1.0), (0.0, 1.0)]);
    assert_eq!(results["score"], 3.0);
    assert!(results["output"].as_str().unwrap().contains("provisional"));

    let junit = desk.read("j.xml");
    assert!(junit.contains(r#"<testsuite name="submission" tests="4" failures="1" errors="1">"#));
    for text in [junit, results.to_string()] {
        assert!(text.contains("777") && !text.contains("4099"), "{text}");
    }
}
