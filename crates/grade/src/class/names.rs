//! What the name of a file or a folder tells.

use std::sync::LazyLock;

use regex_lite::Regex;
use whichthread_lang::SourceKind;

use super::accents::decomposed;

/// These may quote code, and are no answer for that.
const DOCUMENT_ENDINGS: &str = "md html htm ipynb rtf tex pdf doc docx odt patch diff";
/// What a course's staff and tools leave beside the answers.
const STAFF_ENDINGS: &str = "md csv tsv json xml xlsx xls ods yml yaml toml ini db log sh out o";
const STAFF_NAMES: &str = "readme license licence makefile cmakelists roster marks grades rubric \
    instructions notes index manifest feedback handout starter template build main driver harness \
    test tests common utils helpers include";
/// Words that name a piece of work, and not a person.
const WORK_WORDS: &str = "answer answers solution solutions sol solve main kernel kernels src source \
    code cuda cu submission try attempt version v copy hw homework lab exercise ex assignment task \
    part problem q question week project my test tests untitled file files report";
const CLASS_WORDS: &str = "class students submissions answers late resubmissions extensions";
const LATER_WORDS: &str = "final late resubmission resubmissions resubmitted resubmit fixed \
    corrected revised updated new";
const EARLIER_WORDS: &str = "old backup bak draft orig original starter template";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is well formed")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UploadKind {
    Zip,
    /// `a.cu`, or `a.cu.txt` as some editors save it.
    Cuda,
    /// It may hold an answer.
    Text,
    Other,
}

impl UploadKind {
    pub(super) fn of(name: &str) -> Self {
        match ending(name).as_str() {
            "zip" => Self::Zip,
            "txt" if is_readme(name) => Self::Other,
            "cu" | "cuda" => Self::Cuda,
            "txt" if name.to_lowercase().ends_with(".cu.txt") => Self::Cuda,
            "txt" | "c++" => Self::Text,
            _ if SourceKind::of(name.trim_end()).is_some() => Self::Text,
            _ => Self::Other,
        }
    }
}

fn ending(name: &str) -> String {
    name.trim_end().rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

/// `ada.cu.txt` and `ada.tar.gz` are `ada`, and `ada.lovelace.cu` is `ada.lovelace`.
pub(super) fn stem(file_name: &str) -> &str {
    match file_name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()) {
        Some((rest, _)) if UploadKind::of(rest) != UploadKind::Other || ending(rest) == "tar" => {
            if ending(rest).len() > 1 {
                stem(rest)
            } else {
                rest
            }
        }
        Some((stem, _)) => stem,
        None => file_name,
    }
}

/// What editors, version control and macOS leave beside the real files.
pub(super) fn is_hidden(name: &str) -> bool {
    name.is_empty() || name.starts_with('.') || name == "__MACOSX"
}

pub(super) fn is_document(name: &str) -> bool {
    is_among(&ending(name), DOCUMENT_ENDINGS) || has_staff_ending(name) || is_readme(name)
}

fn is_readme(name: &str) -> bool {
    name.to_lowercase().starts_with("readme")
}

pub(super) fn has_staff_ending(name: &str) -> bool {
    is_among(&ending(name), STAFF_ENDINGS)
}

pub(super) fn names_staff_material(stem: &str) -> bool {
    is_among(&squash(stem), STAFF_NAMES)
}

/// Runs of letters and runs of digits, in lower case and without accents.
pub(super) fn words(name: &str) -> Vec<String> {
    let name = decomposed(name);
    let plain = name.chars().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
    let plain: Vec<_> = plain.flat_map(char::to_lowercase).collect();
    let kind = |c: &char| (c.is_alphanumeric(), c.is_numeric());
    let runs = plain.chunk_by(|one, next| kind(one) == kind(next));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// `Lovelace, Ada` is `lovelaceada`.
pub(super) fn squash(name: &str) -> String {
    words(name).concat()
}

/// So that `Émile` and `ada` stand where a reader looks for them.
pub(super) fn sort_key(name: &str) -> String {
    decomposed(name).chars().flat_map(char::to_lowercase).collect()
}

fn is_made_of(stem: &str, lists: &[&str]) -> bool {
    let mut words = words(stem);
    words.retain(|word| !word.starts_with(char::is_numeric));
    !words.is_empty() && words.iter().all(|word| lists.iter().any(|list| is_among(word, list)))
}

/// `answer`, `src`, `hw2_final`.
pub(super) fn is_impersonal(stem: &str) -> bool {
    is_made_of(stem, &[WORK_WORDS, CLASS_WORDS, LATER_WORDS, EARLIER_WORDS])
}

/// `submissions`, `late answers`.
pub(super) fn names_a_class(stem: &str) -> bool {
    is_made_of(stem, &[CLASS_WORDS])
}

/// Positive for `final` or `late`, and negative for `old`.
pub(super) fn stage(name: &str) -> i32 {
    let stage = |word: &String| {
        i32::from(is_among(word, LATER_WORDS)) - i32::from(is_among(word, EARLIER_WORDS))
    };
    words(name).iter().map(stage).sum()
}

/// The words that stay the same from one version of a file to the next, and the version's number.
/// A browser adds ` (1)`, Canvas `-1`, and a student `_v2` or `_final`.
pub(super) fn version(stem: &str) -> (Vec<String>, u64) {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)(?:\(|-|(?:^|[^a-z])(?:v|version|try|attempt|submission)[-_ ]?)(\d{1,2})\)?$")
    });
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)(?:^|[^a-z])(?:part|task|q|question|ex|exercise|problem|lab|hw|week)-\d+$")
    });
    let found = NUMBERED.captures(stem).filter(|_| !PART.is_match(stem));
    let number = found.as_ref().and_then(|found| found[1].parse().ok()).unwrap_or(0);
    let mut words = words(&stem[..stem.len() - found.map_or(0, |found| found[0].len())]);
    words.retain(|word| stage(word) == 0 && word != "copy");
    (words, number)
}

/// A student's name from that of their file. `ada-2` stays, since that may be another Ada.
pub(super) fn without_version(stem: &str) -> &str {
    static MARKS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)(?: ?\(\d{1,2}\)| - copy| copy|[-_ ](?:v|try|attempt)\d{1,2}|[-_ ]\(?resubmi[a-z]+\)?|[-_](?:final|late|fixed|old|copy))+$",
        )
    });
    let name = MARKS.find(stem).map_or(stem, |marks| &stem[..marks.start()]);
    if name.is_empty() || is_impersonal(name) { stem } else { name }
}

/// What a course system has put before the name of a student's own file.
#[derive(Clone)]
pub(super) struct CourseName {
    pub(super) student: String,
    pub(super) id: String,
    /// Canvas's number for the file, which grows with each upload.
    pub(super) upload: Option<u64>,
    pub(super) is_late: bool,
    /// The student's own name for the file. A folder has none.
    pub(super) file: String,
}

impl CourseName {
    /// `Ada Lovelace_1234_assignsubmission_file`, a folder; or with `_answer.cu` after it.
    pub(super) fn moodle(name: &str) -> Option<Self> {
        static MOODLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$"));
        let found = name.contains("_assignsubmission_").then(|| MOODLE.captures(name))??;
        Some(Self {
            student: found[1].trim().to_owned(),
            id: found.get(2).map_or("", |id| id.as_str()).to_owned(),
            upload: None,
            is_late: false,
            file: found[3].to_owned(),
        })
    }

    /// `lovelaceada_LATE_1234_56789_answer.cu`, `lovelaceada_1234_text.html`, or for anonymous
    /// marking `anon_Ab3xQ_56789_answer.cu`.
    pub(super) fn canvas(name: &str) -> Option<Self> {
        static NAMED: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?<who>\D.*?)(?<late>_LATE|_late)?_(?<id>\d+)_(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)$",
            )
        });
        static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?<late>LATE_)?(?<who>anon_(?<id>[A-Za-z0-9]{5}))_(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)$",
            )
        });
        let find = || ANONYMOUS.captures(name).or_else(|| NAMED.captures(name));
        let found = (name.matches('_').count() >= 2).then(find)??;
        Some(Self {
            student: found["who"].to_owned(),
            id: found["id"].to_owned(),
            upload: found.name("upload").and_then(|number| number.as_str().parse().ok()),
            is_late: found.name("late").is_some(),
            file: found.name("file").map_or(name, |file| file.as_str()).to_owned(),
        })
    }
}
