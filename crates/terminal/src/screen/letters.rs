//! Telling a shortcut from the first letter of a word.

use std::time::{Duration, Instant};

/// How long a shortcut waits for a second letter.
const HOLD: Duration = Duration::from_millis(350);
/// How long a letter that did nothing can still begin a word, for those who type slowly.
const LINGER: Duration = Duration::from_millis(1500);

/// The last letter pressed, while another may still make a word of it.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub(super) letter: char,
    /// Whether it is a shortcut that has yet to fire.
    pub(super) is_waiting: bool,
    until: Instant,
}

impl Held {
    pub(super) fn waiting(letter: char, now: Instant) -> Held {
        Held { letter, is_waiting: true, until: now + HOLD }
    }

    pub(super) fn spent(letter: char, now: Instant) -> Held {
        Held { letter, is_waiting: false, until: now + LINGER }
    }

    pub(super) fn is_due(self, now: Instant) -> bool {
        now >= self.until
    }

    /// Whether `next` goes on with a word. A key that repeats does not.
    pub(super) fn begins_word_with(self, next: char) -> bool {
        next.is_alphanumeric() && !next.eq_ignore_ascii_case(&self.letter)
    }
}
