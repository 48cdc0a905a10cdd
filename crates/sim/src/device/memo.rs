//! Answers that are worked out once in a launch, and asked for by the same instructions again and
//! again.

use std::collections::BTreeMap;

/// The answers that one instruction may have, and that all may have together. Beyond them the
/// questions are taken never to repeat.
const MOST_EACH: usize = 64;
const MOST: usize = 1024;

/// A question, as a few numbers.
pub(crate) type Key = [i64; 4];

/// Numbers the questions that have been asked, in order. Their asker keeps the answers.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    numbers: BTreeMap<Key, usize>,
    /// For each asker, its questions and the position of the latest.
    asked: Vec<(Vec<(Key, usize)>, usize)>,
}

impl Memo {
    /// A question's number, or `None` if there is no room for it.
    #[inline]
    pub(crate) fn number(&mut self, asker: usize, key: Key) -> Option<usize> {
        if let Some((questions, latest)) = self.asked.get_mut(asker) {
            // A loop asks the same again, or the next in turn.
            for at in (*latest..questions.len()).chain(0..*latest) {
                if questions[at].0 == key {
                    *latest = at;
                    return Some(questions[at].1);
                }
            }
        }
        self.add(asker, key)
    }

    #[cold]
    fn add(&mut self, asker: usize, key: Key) -> Option<usize> {
        self.asked.resize(self.asked.len().max(asker + 1), Default::default());
        let (questions, next) = (&mut self.asked[asker].0, self.numbers.len());
        if questions.len() == MOST_EACH || next == MOST {
            return None;
        }
        let number = *self.numbers.entry(key).or_insert(next);
        questions.push((key, number));
        Some(number)
    }
}
