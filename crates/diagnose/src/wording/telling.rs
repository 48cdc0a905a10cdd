//! The phrases that a diagnosis is told in.

use whichthread_geometry::Thread;
use whichthread_lang::ir::Program;
use whichthread_lang::{Label, Span};
use whichthread_sim::{Buffer, BufferId, Fault, Launch, Record};

use crate::{Diagnosis, Pitch, words};

/// The parts of a finding that differ from one kind of evidence to another.
#[derive(Default)]
pub(super) struct Text {
    pub message: String,
    pub label: String,
    pub help: Option<String>,
    pub related: Vec<Label>,
    /// In place of [`Diagnosis::count`].
    pub count: Option<u64>,
    /// A thread that it names besides the first fault's.
    pub other_thread: Option<u64>,
}

impl Text {
    pub(super) fn new(message: impl Into<String>, label: impl Into<String>) -> Self {
        Text { message: message.into(), label: label.into(), ..Text::default() }
    }

    /// Adds a sentence to the help, unless it is empty.
    pub(super) fn help(mut self, sentence: impl AsRef<str>) -> Self {
        let all = format!("{} {}", self.help.unwrap_or_default(), sentence.as_ref());
        self.help = Some(all.trim().to_owned()).filter(|all| !all.is_empty());
        self
    }

    pub(super) fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label::new(span, message));
        self
    }
}

pub(super) struct Telling<'a> {
    pub diagnosis: &'a Diagnosis,
    pub program: &'a Program,
    pub record: &'a Record,
}

impl Telling<'_> {
    pub(super) fn fault(&self) -> &Fault {
        &self.diagnosis.faults[0]
    }

    pub(super) fn launch(&self) -> &Launch {
        &self.record.launches[self.diagnosis.launch.expect("this evidence is of a launch")]
    }

    pub(super) fn buffer(&self) -> &Buffer {
        self.record.buffer(self.diagnosis.buffer.expect("this evidence is of a buffer"))
    }

    pub(super) fn code(&self, span: Span) -> String {
        words::code(self.program.text(span))
    }

    /// The name of the diagnosis's buffer.
    pub(super) fn name(&self) -> String {
        self.name_of(self.diagnosis.buffer)
    }

    /// A buffer's name in backticks, or a stand-in.
    pub(super) fn name_of(&self, buffer: Option<BufferId>) -> String {
        match buffer.map(|id| self.record.buffer(id).name.as_str()) {
            None | Some("") => "an array".to_owned(),
            Some(name) => words::code(name),
        }
    }

    /// `24 threads`, or `at least 24 threads` if the run stopped counting.
    pub(super) fn counted(&self, count: u64, noun: &str) -> String {
        let doubt = if self.diagnosis.is_partial(self.record) { "at least " } else { "" };
        format!("{doubt}{}", words::count(count, noun))
    }

    /// ``24 elements of `a` ``.
    pub(super) fn elements(&self) -> String {
        format!("{} of {}", self.counted(self.diagnosis.indices.len(), "element"), self.name())
    }

    pub(super) fn thread(&self, id: u64) -> Option<Thread> {
        self.record.launches[self.diagnosis.launch?].shape().thread_with_id(id)
    }

    /// `block 3, thread 232`, or `the host`.
    pub(super) fn who(&self, id: Option<u64>) -> String {
        match id.map(|id| self.thread(id)) {
            Some(Some(thread)) => self.launch().shape().name_thread(thread),
            Some(None) => "a thread".to_owned(),
            None => "the host".to_owned(),
        }
    }

    /// `this is <<<4, 256>>>`.
    pub(super) fn shape(&self) -> String {
        format!("this is {}", self.launch().shape())
    }

    pub(super) fn pitch(&self, Pitch { step, width }: Pitch) -> String {
        let size = self.buffer().element.size as i64;
        let (size, unit) = if size > 1 && step % size == 0 && width % size == 0 {
            (size, "elements")
        } else {
            (1, "bytes")
        };
        format!(
            "The index moves {} {unit} from one row or slice to the next, but the threads work \
             on ones that are {} long. The two must agree.",
            step / size,
            width / size
        )
    }
}
