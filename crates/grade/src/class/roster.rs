//! Who is in the class, from a course system's CSV file or a list of names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::accents;
use super::names::{squash, words};
use super::submission::Submission;

// The columns' headings, squashed. In each list, an earlier one is preferred.
const NAMES: [&str; 5] = ["student", "fullname", "studentname", "name", "sortablename"];
const FIRST_NAMES: [&str; 3] = ["firstname", "givenname", "first"];
const LAST_NAMES: [&str; 4] = ["lastname", "surname", "familyname", "last"];
const IDS: [&str; 15] = [
    "id",
    "studentid",
    "sid",
    "idnumber",
    "studentnumber",
    "identifier",
    "userid",
    "sisuserid",
    "sisloginid",
    "username",
    "login",
    "githubusername",
    "github",
    "email",
    "emailaddress",
];
/// Rows of Canvas's gradebook that are no student's.
const NOT_STUDENTS: [&str; 2] = ["pointspossible", "studenttest"];
/// A spreadsheet may have a title above its headings.
const MOST_TITLE_ROWS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roster(Vec<Person>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Person {
    name: String,
    /// Every id, login and address, the one to show first.
    ids: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error("a roster holds at most 8 MiB")]
    TooLarge,
    #[error("line {0} is not UTF-8 text: save the roster as “CSV UTF-8”")]
    Encoding(usize),
    #[error("no column is headed `name`, `student`, `id`, `username` or `email`")]
    NoHeadings,
    #[error("it lists no students")]
    Empty,
}

impl Roster {
    pub const MOST_BYTES: usize = 8 << 20;

    pub fn parse(text: &str) -> Result<Self, RosterError> {
        if text.len() > Self::MOST_BYTES {
            return Err(RosterError::TooLarge);
        } else if let Some(line) = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
            return Err(RosterError::Encoding(line + 1));
        }
        let tables = b",;\t".map(|delimiter| rows(text, delimiter));
        let headed = tables.iter().flat_map(|rows| {
            let starts = 0..rows.len().min(MOST_TITLE_ROWS + 1);
            starts.map(move |at| (Columns::of(&rows[at]), &rows[at + 1..]))
        });
        let mut people: Vec<_> = match headed
            .max_by_key(|(columns, rows)| (columns.count(), rows.len()))
        {
            Some((columns, rows)) if columns.count() > 0 => {
                rows.iter().filter_map(|row| columns.person(row)).collect()
            }
            _ if tables.iter().flatten().all(|row| row.len() == 1) => {
                let person = |row: &Vec<String>| Person { name: row[0].clone(), ids: Vec::new() };
                tables[0].iter().map(person).collect()
            }
            _ => return Err(RosterError::NoHeadings),
        };
        // A student may be listed once for each section.
        people.sort();
        people.dedup();
        if people.is_empty() { Err(RosterError::Empty) } else { Ok(Self(people)) }
    }

    /// Gives the students their names and ids from the roster, and adds those who sent nothing.
    pub(super) fn apply<'f>(&self, submissions: Vec<Submission<'f>>) -> Vec<Submission<'f>> {
        let owners = self.owners(&submissions);
        let mut namesakes = BTreeMap::<&str, usize>::new();
        self.0.iter().for_each(|person| *namesakes.entry(&person.name).or_default() += 1);
        let listed = |Person { name, ids }: &Person| {
            let name = match ids.first() {
                Some(id) if namesakes[name.as_str()] > 1 => format!("{name} ({id})"),
                _ => name.clone(),
            };
            Submission { id: ids.first().cloned(), ..Submission::new(&name) }
        };
        let mut all: Vec<_> = self.0.iter().map(listed).collect();
        for (submission, owner) in submissions.into_iter().zip(owners) {
            match owner {
                Some(owner) => {
                    all[owner].path = submission.path;
                    all[owner].files.extend(submission.files);
                }
                None => all.push(Submission { is_unlisted: true, ..submission }),
            }
        }
        all
    }

    /// A mark under the wrong name is worse than none, so a match must be the only one both ways.
    /// The surest evidence is tried first.
    fn owners(&self, submissions: &[Submission]) -> Vec<Option<usize>> {
        type Keys<T> = fn(&T) -> Vec<String>;
        let evidence: [(Keys<Person>, Keys<Submission>); 4] = [
            (|it| pairs(&it.numbers(), &it.spellings()), |it| pairs(&id_of(it), &name_of(it))),
            (Person::spellings, name_of),
            (Person::numbers, id_of),
            (|it| words(&it.name), |it| if it.id.is_none() { name_of(it) } else { Vec::new() }),
        ];
        let mut owners = vec![None; submissions.len()];
        let mut is_taken = vec![false; self.0.len()];
        for (rank, (persons_keys, submissions_keys)) in evidence.into_iter().enumerate() {
            let is_sure = rank + 1 < evidence.len();
            let mut people = BTreeMap::<String, Vec<usize>>::new();
            for (at, person) in self.0.iter().enumerate() {
                persons_keys(person)
                    .into_iter()
                    .for_each(|key| people.entry(key).or_default().push(at));
            }
            let mut claims = BTreeMap::<usize, Vec<usize>>::new();
            for (at, submission) in
                submissions.iter().enumerate().filter(|(at, _)| owners[*at].is_none())
            {
                let keys = submissions_keys(submission);
                let mut found = keys.iter().filter_map(|key| people.get(key)).flatten();
                if let Some(&first) = found.next().filter(|&first| found.all(|it| it == first)) {
                    claims.entry(first).or_default().push(at);
                }
            }
            for (person, claimants) in claims {
                // A late file under a student's full name joins what the course system has.
                if let [only] = claimants[..]
                    && (!is_taken[person] || is_sure && submissions[only].id.is_none())
                {
                    (owners[only], is_taken[person]) = (Some(person), true);
                }
            }
        }
        owners
    }
}

fn id_of(submission: &Submission) -> Vec<String> {
    submission.id.iter().map(|id| squash(id)).collect()
}

/// Without the id that tells it from a namesake's.
fn name_of(Submission { student, id, .. }: &Submission) -> Vec<String> {
    let name = id.as_ref().and_then(|id| student.strip_suffix(&format!(" ({id})")));
    vec![squash(name.unwrap_or(student))]
}

fn pairs(ids: &[String], names: &[String]) -> Vec<String> {
    ids.iter().flat_map(|id| names.iter().map(move |name| format!("{id} {name}"))).collect()
}

impl Person {
    /// Moodle's worksheet has `Participant 1234` where its download has `1234`.
    fn numbers(&self) -> Vec<String> {
        self.ids.iter().map(|id| squash(id).trim_start_matches("participant").to_owned()).collect()
    }

    /// The name starting from each of its words, as `adalovelace` and `lovelaceada`; and each id.
    fn spellings(&self) -> Vec<String> {
        let words = words(&self.name);
        let turned = (0..words.len()).map(|at| words[at..].concat() + &words[..at].concat());
        let logins = self.ids.iter().filter_map(|id| id.split('@').next());
        turned.chain(logins.chain(self.ids.iter().map(String::as_str)).map(squash)).collect()
    }
}

/// The rows that are not empty.
fn rows(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(|record| record.iter().map(tidy).collect::<Vec<_>>());
    rows.filter(|row| row.iter().any(|cell| cell.contains(char::is_alphanumeric))).collect()
}

/// With plain spaces and composed accents, and `12` for a spreadsheet's `12.0`.
fn tidy(cell: &str) -> String {
    let whole = cell.strip_suffix(".0").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    accents::composed(&whole.unwrap_or(cell).split_whitespace().collect::<Vec<_>>().join(" "))
}

struct Columns {
    name: Vec<usize>,
    first_and_last: Vec<usize>,
    ids: Vec<usize>,
}

impl Columns {
    fn of(headings: &[String]) -> Self {
        let headings: Vec<_> = headings.iter().map(|heading| squash(heading)).collect();
        let find = |wanted: &[&str]| -> Vec<_> {
            wanted
                .iter()
                .filter_map(|it| headings.iter().position(|heading| heading == it))
                .collect()
        };
        let first_and_last = [find(&FIRST_NAMES), find(&LAST_NAMES)];
        Self {
            name: find(&NAMES),
            first_and_last: first_and_last.iter().filter_map(|it| it.first().copied()).collect(),
            ids: find(&IDS),
        }
    }

    fn count(&self) -> usize {
        self.name.len() + self.first_and_last.len() + self.ids.len()
    }

    fn person(&self, row: &[String]) -> Option<Person> {
        let cells = |columns: &[usize]| -> Vec<_> {
            columns
                .iter()
                .filter_map(|&at| row.get(at))
                .filter(|it| !it.is_empty())
                .cloned()
                .collect()
        };
        let (ids, joined) = (cells(&self.ids), cells(&self.first_and_last).join(" "));
        let mut names = cells(&self.name).into_iter().chain([joined]).chain(ids.first().cloned());
        let name = names.find(|name| !name.is_empty())?;
        (!NOT_STUDENTS.contains(&squash(&name).as_str())).then_some(Person { name, ids })
    }
}
