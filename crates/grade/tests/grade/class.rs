//! From a class's files to its rows. Most answers here are stand-ins, which are not simulated.

use std::io::{Cursor, Write};

use whichthread_grade::{
    Answer, Assignment, Class, Exercise, Fault, Inbox, Roster, RosterError, Status, Upload, Verdict,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RIGHT: &[u8] = b"void solve(int n) { right(); }";
const WRONG: &[u8] = b"void solve(int n) // a comment\n{ wrong(); }";
const DRIVER: &[u8] = b"void solve(int n);\nint main() { solve(3); if (1) { } }";
const PROSE: &[u8] = b"Write `void solve(int n) { ... }` here.";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each path's first part is what the teacher chose.
fn inbox(deliveries: &[Files]) -> Inbox {
    let upload = |&(path, bytes): &(&str, &[u8])| {
        let depth = path.trim_end_matches('/').matches('/').count();
        let wanted = bytes.len().min(Inbox::bytes_wanted(path, depth) as usize);
        Upload { path: path.to_owned(), depth, bytes: Ok(bytes[..wanted].to_vec()) }
    };
    let mut inbox = Inbox::default();
    deliveries.iter().for_each(|files| inbox.deliver(files.iter().map(upload)));
    inbox
}

/// Code passes if it calls `right`, or the exercise by its id.
fn grade(ids: &[&str], deliveries: &[Files], roster: Option<&str>) -> Class {
    let exercises: Vec<_> = ids.iter().map(|id| Exercise::built_in(id).unwrap()).collect();
    let verdict = |&Answer { exercise, code, .. }: &Answer| {
        let passed = code.contains("right(") || code.contains(&format!("{}(", ids[exercise]));
        Verdict {
            status: if passed { Status::Passed } else { Status::Failed },
            passed,
            score: Some(f64::from(u8::from(passed))),
            fault: (!passed).then_some(Fault::WrongValues),
            ..Verdict::crashed()
        }
    };
    let roster = roster.map(|text| Roster::parse(text).unwrap());
    let assignment =
        Assignment { exercises: &exercises, roster: roster.as_ref(), only_student: None };
    Class::grade(assignment, &inbox(deliveries), |answers| answers.iter().map(verdict).collect())
}

fn class(files: Files) -> Class {
    grade(&["relu"], &[files], None)
}

/// `ada 1, bo 0, cy ?`.
fn marks(class: &Class) -> String {
    let mark = |student| {
        let [name, score] = ["student", "score"].map(|column| class.cell(student, column));
        format!("{name} {}", if score.is_empty() { "?" } else { &score })
    };
    class.students.iter().map(mark).collect::<Vec<_>>().join(", ")
}

fn column(class: &Class, name: &str) -> Vec<String> {
    class.students.iter().map(|student| class.cell(student, name)).collect()
}

#[test]
fn plain_folders_give_one_row_to_each_student() {
    let cases: &[(Files, &str)] = &[
        (&[("week2/ada.cu", RIGHT)], "ada 1"),
        (&[("ada.answer", RIGHT)], "ada 1"),
        (&[("main.cu", b"__global__ void k() {}")], "main 0"),
        (
            &[("w/bo.CU", WRONG), ("w/ada.l.cpp", RIGHT), ("w/cy.cu.txt", RIGHT)],
            "ada.l 1, bo 0, cy 1",
        ),
        (&[("w/0.cu", RIGHT), ("w/1.cu", WRONG), ("w/s-2.cu", RIGHT)], "0 1, 1 0, s-2 1"),
        (&[("w/answer.cu", RIGHT), ("w/answer (1).cu", WRONG)], "answer 1, answer (1) 0"),
        (&[("w/ada.cu", WRONG), ("w/ada (1).cu", RIGHT), ("w/ada-2.cu", WRONG)], "ada 1, ada-2 0"),
        (
            &[("w/ada_relu.cu", RIGHT), ("w/bo_relu_v2.cu", RIGHT), ("w/bo_relu.cu", WRONG)],
            "ada 1, bo 1",
        ),
        (&[("w/hw_1_2_ada.cu", RIGHT), ("w/hw_1_2_bo.cu", WRONG)], "hw_1_2_ada 1, hw_1_2_bo 0"),
        (&[("w/ada/src/answer.cu", RIGHT), ("w/ada/src/main.cu", DRIVER)], "ada 1"),
        (&[("w/ada/answer.cu", RIGHT), ("w/bo/My Kernel.cu", WRONG)], "ada 1, bo 0"),
        (&[("w/ada/hw_101_2_x.cu", RIGHT), ("w/bo/answer.cu", WRONG)], "ada 1, bo 0"),
        (
            &[("w/ada/try1.cu", WRONG), ("w/ada/try2.cu", RIGHT), ("w/bo/a.cu", WRONG)],
            "ada 1, bo 0",
        ),
        (&[("w/ada/old/a.cu", RIGHT), ("w/ada/a.cu", WRONG), ("w/bo/a.cu", RIGHT)], "ada 0, bo 1"),
        (
            &[
                ("w/ada/a.cu", RIGHT),
                ("w/ada/b.cu", WRONG),
                ("w/bo/a.cu", RIGHT),
                ("w/cy/a.cu", RIGHT),
            ],
            "ada ?, bo 1, cy 1",
        ),
        (
            &[("w/ada.cu", RIGHT), ("w/bo.pdf", b""), ("w/cy/", b""), ("w/di/main.cu", DRIVER)],
            "ada 1, bo ?, cy ?, di ?",
        ),
        (
            &[
                ("w/ada.cu", RIGHT),
                ("w/bo.cu", b" \n"),
                ("w/cy.cu", b"%PDF\0"),
                ("w/di.zip", b"PK"),
            ],
            "ada 1, bo ?, cy ?, di ?",
        ),
        (&[("w/ada.cu", WRONG), ("w/bo.cu", RIGHT), ("w/late/ada.cu", RIGHT)], "ada 1, bo 1"),
        (&[("w/Zoe\u{308}.cu", WRONG), ("w/Zo\u{eb} (1).cu", RIGHT)], "Zoë 1"),
        (&[("w/mary-ann/a.cu", RIGHT), ("w/mary-jo/a.cu", RIGHT)], "mary-ann 1, mary-jo 1"),
        (
            &[
                ("w/mon/ada.cu", RIGHT),
                ("w/mon/al.cu", RIGHT),
                ("w/tue/al.cu", WRONG),
                ("w/tue/bo.cu", WRONG),
            ],
            "ada 1, bo 0, mon/al 1, tue/al 0",
        ),
    ];
    for (files, expected) in cases {
        assert_eq!(
            marks(&class(files)),
            *expected,
            "{:?}",
            files.iter().map(|it| it.0).collect::<Vec<_>>()
        );
    }
}

#[test]
fn strays_are_listed_and_spoil_no_row() {
    let class = class(&[
        ("w/README.md", PROSE),
        ("w/main.cu", DRIVER),
        ("w/marks.csv", b""),
        ("w/notes/ada.feedback.txt", b""),
        ("w/.DS_Store", b""),
        ("w/__MACOSX/ada/._answer.cu", b"\0"),
        ("w/ada/.ipynb_checkpoints/answer.cu", WRONG),
        ("w/ada/README.md", PROSE),
        ("w/ada/answer.cu", RIGHT),
        ("w/bo/answer.cu", WRONG),
    ]);
    assert_eq!(marks(&class), "ada 1, bo 0");
    assert_eq!(
        class.skipped,
        ["w/README.md", "w/main.cu", "w/marks.csv", "w/notes/ada.feedback.txt"]
    );
    assert_eq!(class.table()[0].len(), 8, "no column is added to a plain class's table");
}

fn canvas() -> Vec<u8> {
    zip(&[
        ("README.txt", PROSE),
        ("lovelaceada_101_900_answer.cu", RIGHT),
        ("lovelaceada_101_901_main.cu", DRIVER),
        ("turingalan_102_902_answer.cu", WRONG),
        ("turingalan_LATE_102_950_answer-1.cu", RIGHT),
        (
            "hoppergrace_103_903_hw_2_1_x.zip",
            &zip(&[("hw\\src\\k.cpp", RIGHT), ("hw\\main.cu", DRIVER)]),
        ),
        ("smithjo_104_904_report.pdf", b"%PDF"),
        ("smithjo_105_905_answer.cu.txt", WRONG),
        ("müllerzoë_106_text.html", PROSE),
        ("ng_107_906_answer.cu", RIGHT),
        ("ng_107_960_answer-1.cu", b"\0\0"),
    ])
}

#[test]
fn a_download_from_canvas() {
    let class = class(&[("cs_344_2026_hw.zip", &canvas())]);
    assert_eq!(
        marks(&class),
        "hoppergrace 1, lovelaceada 1, müllerzoë ?, ng ?, smithjo (104) ?, smithjo (105) 0, turingalan 1"
    );
    assert_eq!(column(&class, "id"), ["103", "101", "106", "107", "104", "105", "102"]);
    assert_eq!(column(&class, "note")[6], "Late. `answer-1.cu` counts, and not `answer.cu`.");
    assert_eq!(
        column(&class, "message")[4],
        "No code defines `solve`. There is only `report.pdf`."
    );
    assert_eq!(
        column(&class, "file")[0],
        "cs_344_2026_hw.zip/hoppergrace_103_903_hw_2_1_x.zip/hw/src/k.cpp"
    );
    assert_eq!(class.skipped, ["cs_344_2026_hw.zip/README.txt"]);
}

#[test]
fn a_download_from_moodle_in_folders_or_flat() {
    let utf16: Vec<_> =
        [0xff, 0xfe].into_iter().chain(RIGHT.iter().flat_map(|&it| [it, 0])).collect();
    let download = zip(&[
        ("Ada Lovelace_11_assignsubmission_file/answer.cu", &utf16),
        ("Ada Lovelace_11_assignsubmission_onlinetext/onlinetext.html", PROSE),
        (
            "Bo O'Neil_12_assignsubmission_file_/all.zip",
            &zip(&[("in.zip", &zip(&[("a.cu", WRONG)]))]),
        ),
        ("Cy Ng_13_assignsubmission_onlinetext/onlinetext.html", PROSE),
        ("Di Wu_14_assignsubmission_file_answer.cu", WRONG),
        ("Di Wu_14_assignsubmission_file_answer_final.cu", RIGHT),
        ("Participant_15_assignsubmission_file/a.cu", RIGHT),
        ("Participant_16_assignsubmission_file/a.cu", WRONG),
    ]);
    assert_eq!(
        marks(&class(&[("downloads/CS1-Lab 2-77.zip", &download)])),
        "Ada Lovelace 1, Bo O'Neil 0, Cy Ng ?, Di Wu 1, Participant (15) 1, Participant (16) 0"
    );
}

#[test]
fn clones_from_github_classroom() {
    let starter = Exercise::built_in("relu").unwrap().starter;
    for folder in ["cuda-2-submissions", "clones"] {
        let files: [(_, &[u8]); 9] = [
            ("cuda-2-ada-l/.git/HEAD", b""),
            ("cuda-2-ada-l/README.md", PROSE),
            ("cuda-2-ada-l/relu.cu", starter.as_bytes()),
            ("cuda-2-ada-l/mine.cu", RIGHT),
            ("cuda-2-ada-k/src/relu.cu", WRONG),
            ("cuda-2-ada-k/src/silu.cu", RIGHT),
            ("cuda-2-bo/.git/HEAD", b""),
            ("cuda-2-cy-main.zip", &zip(&[("cuda-2-cy-main/relu.cu", RIGHT)])),
            ("odd one/relu.cu", RIGHT),
        ];
        let paths = files.map(|(path, _)| format!("{folder}/{path}"));
        let files: Vec<_> =
            paths.iter().zip(files).map(|(path, file)| (path.as_str(), file.1)).collect();
        assert_eq!(marks(&class(&files)), "ada-k 0, ada-l 1, bo ?, cy 1, odd one 1");
    }
}

#[test]
fn what_comes_later_is_added_and_supersedes() {
    let first: Files = &[("w/hw2-ada/a.cu", WRONG), ("w/hw2-bo/a.cu", RIGHT)];
    let later: [Files; 5] = [
        &[("ada.cu", RIGHT)],
        &[("hw2-cy/mine.cu", WRONG)],
        &[("answer.cu", RIGHT)],
        &[("answer.cu", WRONG)],
        &[("di_7_8_a.cu", RIGHT)],
    ];
    let class = grade(&["relu"], &[&[first], &later[..]].concat(), None);
    assert_eq!(marks(&class), "ada 1, answer 1, answer, late 4 0, bo 1, cy 0, di 1");
    assert_eq!(marks(&grade(&["relu"], &[first, first], None)), "ada 0, bo 1");
}

#[test]
fn a_roster_gives_names_and_ids_and_adds_those_who_sent_nothing() {
    let gradebook = "Student,ID,SIS Login ID,Section\r\n    Points Possible,,,\r\n\
        \"Lovelace, Ada\",101,al1,A\r\n\"Smith, Jo\",104,js1,A\r\n\"Smith, Jo\",105,js2,A\r\n\
        \"Muller, Zoe\",106,zm1,A\r\n\"Murray, Grace\",103,gm1,A\r\n\"Absent, Al\",200,aa1,A\r\n\
        ,,,\r\n\"Student, Test\",999,,A\r\n";
    let class = grade(&["relu"], &[&[("s.zip", &canvas())]], Some(gradebook));
    assert_eq!(
        marks(&class),
        "Absent, Al ?, Lovelace, Ada 1, Muller, Zoe ?, Murray, Grace 1, ng ?, Smith, Jo (104) ?, \
         Smith, Jo (105) 0, turingalan 1"
    );
    assert_eq!(column(&class, "message")[0], "Nothing was sent.");
    assert!(column(&class, "note")[7].contains("Not on the roster."));

    let files: Files = &[("w/alove.cu", RIGHT), ("w/ng_bo.cu", WRONG), ("w/cy.cu", RIGHT)];
    for roster in [
        "Class list\n\nFirst name;Surname;ID number;Email address\nAda;L;1;alove@x.edu\nBo;Ng;2;\nCy;A;3;\nCy;B;4;",
        "name\tid\tgithub_username\nAda L\t1\tALove\nBo\u{a0}Ng\t2.0\t\nBo Ng\t2\t\nCy A\t3\t\nCy B\t4\t",
    ] {
        let class = grade(&["relu"], &[files], Some(roster));
        assert_eq!(marks(&class), "Ada L 1, Bo Ng 0, cy 1, Cy A ?, Cy B ?");
        assert_eq!(column(&class, "id"), ["1", "2", "", "3", "4"]);
    }
    assert_eq!(
        marks(&grade(&["relu"], &[files], Some("Cy A\nDi B\n"))),
        "alove 1, Cy A 1, Di B ?, ng_bo 0"
    );
    assert_eq!(Roster::parse("a,b\n1,2").unwrap_err(), RosterError::NoHeadings);
    assert_eq!(Roster::parse("name\nZo\u{fffd}").unwrap_err(), RosterError::Encoding(2));
}

#[test]
fn a_set_is_matched_by_names_or_else_by_verdicts() {
    let (relu, silu): (&[u8], &[u8]) = (b"void solve() { relu(); }", b"void solve() { silu(); }");
    let class = grade(
        &["relu", "silu"],
        &[&[
            ("w/ada/relu.cu", relu),
            ("w/ada/silu.cu", relu),
            ("w/bo/q1.cu", silu),
            ("w/bo/q2.cu", relu),
            ("w/cy/q1.cu", relu),
            ("w/di_relu.cu", relu),
            ("w/di_silu.cu", silu),
            ("w/ed/q1.cu", WRONG),
            ("w/ed/q2.cu", silu),
        ]],
        None,
    );
    assert_eq!(marks(&class), "ada 1, bo 2, cy ?, di 2, ed 1");
    assert_eq!(
        class.table()[0][..6],
        ["student", "status", "score", "relu_score", "silu_score", "message"]
    );
    assert_eq!(class.table()[3][..5], ["cy", "needs-review", "", "1", ""]);
    assert!(class.feedback(&class.students[1]).ends_with("Total: 2 of 2\n"));
    assert!(Class::is_own_csv(&class.csv()));

    let by_exercise: Files = &[("w/relu/ada.cu", relu), ("w/silu/ada.cu", silu)];
    assert_eq!(marks(&grade(&["relu", "silu"], &[by_exercise], None)), "ada 2");
}

#[test]
fn a_zip_beyond_its_limits_spoils_only_its_own_row() {
    let blank = vec![b' '; 2 << 20];
    let names: Vec<_> = (0..17).map(|number| format!("{number}.cu")).collect();
    let mut one = zip::ZipArchive::new(Cursor::new(zip(&[("a.cu", &blank)]))).unwrap();
    let mut bomb = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        bomb.raw_copy_file_rename(one.by_index(0).unwrap(), name).unwrap();
    }
    let nested = (0..4).fold(zip(&[("a.cu", RIGHT)]), |inner, _| zip(&[("a.zip", &inner)]));
    let download = zip(&[
        ("ada.zip", &bomb.finish().unwrap().into_inner()),
        ("bo.zip", &nested),
        ("cy.cu", &blank),
        ("../../di.cu", RIGHT),
    ]);
    let class = class(&[("all.zip", &download)]);
    assert_eq!(marks(&class), "ada ?, bo ?, cy ?, di 1");
    for (message, why) in column(&class, "message").iter().zip(["32 MiB", "4 deep", "1 MiB"]) {
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn no_cell_of_the_csv_is_a_formula_or_breaks_its_row() {
    let names = ["=1+1.cu", "+a.cu", "-b.cu", " @c.cu", "\t=d.cu", "e\",=1\n=2.cu"];
    let csv = class(&names.map(|name| (name, RIGHT))).csv();
    let rows: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), csv.lines().count()), (6, 7));
    for cell in rows.iter().flatten() {
        assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{cell}");
    }
}

#[test]
fn a_table_with_a_teachers_own_mark_in_it_is_no_longer_ours() {
    let class = class(&[("ada.cu", b""), ("bo.cu", WRONG)]);
    assert_eq!(class.summary(), "2 answers: 0 passed, 1 failed, 1 needs review");
    let csv = class.csv();
    assert!(Class::is_own_csv(&csv));
    for (from, to) in
        [("needs-review,,", "needs-review,1,"), ("failed,0", "failed,0.5"), ("\n", ",mine\n")]
    {
        assert!(!Class::is_own_csv(&csv.replace(from, to)), "{to}");
    }
}

#[test]
fn many_answers_in_a_folder_are_a_section_only_if_they_name_people() {
    let section = |one, other| zip(&[(one, RIGHT), (other, WRONG)]);
    let (mon, tue) = (section("mon/ada.cu", "mon/bo.cu"), section("tue/cy.cu", "tue/di.cu"));
    assert_eq!(marks(&class(&[("1.zip", &mon), ("2.zip", &tue)])), "ada 1, bo 0, cy 1, di 0");

    let (ada, bo) = (section("ada_a.cu", "ada_b.cu"), section("bo_a.cu", "bo_b.cu"));
    assert_eq!(marks(&class(&[("w/ada.zip", &ada), ("w/bo.zip", &bo)])), "ada ?, bo ?");

    let names = ["relu", "gelu", "silu", "transpose", "add-index", "vector-add"];
    let names = names.map(|id| format!("{id}.cu"));
    let starters =
        zip(&names.each_ref().map(|it| (&**it, if it == "relu.cu" { RIGHT } else { WRONG })));
    assert_eq!(marks(&class(&[("w/ada.zip", &starters), ("w/bo.cu", WRONG)])), "ada 1, bo 0");
    assert_eq!(marks(&class(&[("ada_1_2_all.zip", &starters)])), "ada 1");
}

const SOLVE: &[u8] = b"#include \"kernel.cuh\"
void solve(const float* in, float* out, int n) { add<<<n / BLOCK + 1, BLOCK>>>(in, out, n); }";
const KERNEL: &str = "#define BLOCK 64
__global__ void add(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + i;
}";

fn really_graded(exercise: Exercise, files: Files) -> Class {
    let exercises = [exercise];
    let grader = whichthread_grade::Grader::new(&exercises[0]);
    let assignment = Assignment { exercises: &exercises, roster: None, only_student: None };
    Class::grade(assignment, &inbox(&[files]), |answers| {
        answers.iter().map(|answer| grader.grade(answer.sources(&exercises[0]))).collect()
    })
}

fn small_exercise() -> Exercise {
    crate::add_index("sizes: 100\nfurther-sizes: none")
}

#[test]
fn an_answer_sees_its_own_files_and_nobody_elses() {
    let (right, unguarded) = (KERNEL.as_bytes(), KERNEL.replace("if (i < n) ", ""));
    let prototype = b"#define BLOCK 64\n__global__ void add(const float* in, float* out, int n);";
    let borrowed = String::from_utf8_lossy(SOLVE).replace("kernel.cuh", "../ada/kernel.cuh");
    let class = really_graded(
        small_exercise(),
        &[
            ("w/ada/solve.cu", SOLVE),
            ("w/ada/kernel.cuh", right),
            ("w/ada/scratch.cu", b"this does not compile"),
            ("w/bo/solve.cu", SOLVE),
            ("w/bo/kernel.cuh", unguarded.as_bytes()),
            ("w/cy.zip", &zip(&[("src/solve.cu", SOLVE), ("include/kernel.cuh", right)])),
            ("w/di/solve.cu", SOLVE),
            ("w/di/kernel.cuh", prototype),
            ("w/di/kernel.cu", right),
            ("w/di/main.cu", DRIVER),
            ("w/ed/solve.cu", borrowed.as_bytes()),
            ("w/flo/solve.cu", SOLVE),
        ],
    );
    assert_eq!(marks(&class), "ada 1, bo 0, cy 1, di 1, ed 0, flo 0");
    let told = |student: usize| class.students[student].marks[0].lines().join("\n");
    assert!(told(1).contains("See line 4 of kernel.cuh."), "{}", told(1));
    assert!(told(4).contains("cannot find the header `../ada/kernel.cuh`"), "{}", told(4));
}

#[test]
fn a_header_that_canvas_has_renumbered_replaces_the_first() {
    let unguarded = KERNEL.replace("if (i < n) ", "");
    let files: Files = &[
        ("w/ada_11_901_solve.cu", SOLVE),
        ("w/ada_11_902_kernel.cuh", unguarded.as_bytes()),
        ("w/ada_11_905_kernel-1.cuh", KERNEL.as_bytes()),
        ("w/bo_12_903_solve.cu", SOLVE),
        ("w/bo_12_904_kernel.cuh", unguarded.as_bytes()),
    ];
    assert_eq!(marks(&really_graded(small_exercise(), files)), "ada 1, bo 0");
}

#[test]
fn an_exercises_header_is_handed_out_and_hides_the_students_own() {
    let text =
        format!("{}\n## Header kernel.cuh\n\n```cuda\n{KERNEL}\n```\n", small_exercise().text());
    let exercise = Exercise::parse(&text).unwrap();
    let files: Files =
        &[("w/ada.cu", SOLVE), ("w/bo/solve.cu", SOLVE), ("w/bo/kernel.cuh", b"#error mine")];
    assert_eq!(marks(&really_graded(exercise, files)), "ada 1, bo 1");

    let solution = format!("## Solution\n\n```cuda\n{}\n```\n", String::from_utf8_lossy(SOLVE));
    let text =
        text.replace("```\n```", "```\nvoid solve(const float*, float*, int) {}\n```") + &solution;
    let teachers = Exercise::parse(&text).unwrap();
    let handed_out = Exercise::parse(&teachers.hand_out().unwrap()).unwrap();
    assert_eq!(handed_out.supplied, teachers.supplied);
    for name in ["../kernel.cuh", "kernel.cu", "a b.h"] {
        let refused =
            Exercise::parse(&text.replace("Header kernel.cuh", &format!("Header {name}")));
        assert!(refused.unwrap_err().message.contains("plain name"), "{name}");
    }
}
