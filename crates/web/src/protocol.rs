//! What the page asks. `page/protocol.d.ts` has the same types, and those of the answers.

use anyhow::{Context, Result, ensure};
use nply_session::controller::Command;
use nply_session::play::Snapshot;
use serde::{Deserialize, Serialize};

/// The largest request. A year of tournament games is about 1 MB.
pub(crate) const MAX_REQUEST_BYTES: usize = 8 << 20;
const VERSION: u32 = 1;

/// A game as the page keeps it. Browsers store this, so every later release must read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kept {
    pub(crate) version: u32,
    #[serde(flatten)]
    pub(crate) matchup: Matchup,
    #[serde(flatten)]
    pub(crate) snapshot: Snapshot,
}

impl Kept {
    pub(crate) fn new(matchup: Matchup, snapshot: Snapshot) -> Kept {
        Kept { version: VERSION, matchup, snapshot }
    }
}

/// What is played, and by whom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Matchup {
    pub(crate) game: String,
    /// Empty for the usual one.
    pub(crate) variant: String,
    pub(crate) seats: [String; 2],
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    Catalogue,
    Rules,
    Write(String),
    /// Goes on from a link. A person who plays the computer gets the side to move.
    Begin {
        position: String,
        moves: String,
    },
    /// The attachment's game of this number, from 1, or its only one.
    Load(Option<usize>),
    Look,
    /// Why pointing at these spots, one after another, makes no move.
    Why(Vec<serde_json::Value>),
    Seat([String; 2]),
    /// Gives both sides a full clock, such as `60+1`.
    Clock(String),
    /// For so many milliseconds.
    Hint(u64),
    #[serde(untagged)]
    Command(Command),
}

/// A line of JSON, and then the bytes of any file.
#[derive(Debug, Deserialize)]
pub(crate) struct PageRequest<'a> {
    #[serde(default)]
    pub(crate) kept: Kept,
    pub(crate) action: Action,
    /// The milliseconds since the page got `kept`, for a person's clock.
    #[serde(default)]
    pub(crate) elapsed: u64,
    #[serde(skip)]
    pub(crate) attachment: &'a [u8],
}

impl PageRequest<'_> {
    pub(crate) fn read(bytes: &[u8]) -> Result<PageRequest<'_>> {
        ensure!(bytes.len() <= MAX_REQUEST_BYTES, "that is larger than the limit of {} MB", MAX_REQUEST_BYTES >> 20);
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let request: PageRequest<'_> =
            serde_json::from_slice(parts.next().unwrap_or_default()).context("the request cannot be read")?;
        ensure!(request.kept.version <= VERSION, "this game was kept by a newer version of nply");
        Ok(PageRequest { attachment: parts.next().unwrap_or_default(), ..request })
    }

    /// Whether it may take long.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn searches(&self) -> bool {
        match self.action {
            Action::Command(Command::Move(_)) => self.kept.snapshot.practice.is_some(),
            Action::Command(Command::Think | Command::Review) | Action::Hint(_) => true,
            _ => false,
        }
    }
}

/// The answer to a request that failed.
pub(crate) fn refusal(error: &anyhow::Error) -> String {
    serde_json::json!({ "error": nply_session::play::narration::sentence(error) }).to_string()
}
