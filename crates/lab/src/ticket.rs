//! Keeps a late answer from landing on a newer question.

use std::sync::atomic::{AtomicU32, Ordering};

/// Issues tickets, and can void all those that it has issued.
#[derive(Default)]
pub(crate) struct Tickets(AtomicU32);

#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    issuer: &'static Tickets,
    round: u32,
}

impl Tickets {
    pub(crate) fn issue(&'static self) -> Ticket {
        Ticket { issuer: self, round: self.0.load(Ordering::Relaxed) }
    }

    pub(crate) fn void(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    /// The only valid ticket from now on.
    pub(crate) fn renew(&'static self) -> Ticket {
        self.void();
        self.issue()
    }
}

impl Ticket {
    pub(crate) fn is_valid(self) -> bool {
        self.issuer.0.load(Ordering::Relaxed) == self.round
    }

    /// `answer`, unless it has come too late.
    pub(crate) fn admit<T>(self, answer: T) -> Option<T> {
        self.is_valid().then_some(answer)
    }

    /// `reply`, or an error that nobody is to show if it has come too late.
    pub(crate) fn take<T>(self, reply: Result<T, String>) -> Result<T, String> {
        self.admit(reply).unwrap_or(Err(String::new()))
    }
}
