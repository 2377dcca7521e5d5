//! WTHOR, the French federation's binary archive of tournament games.

use nply::record::{Record, decode_text};
use nply::{History, Side, TextError};

use crate::{Move, Othello, Square};

const HEADER: usize = 16;
const GAME: usize = 68;
const PLAYER_NAME: usize = 20;
const EVENT_NAME: usize = 26;
/// What fills a short game: nothing, or in Edax its code for no move.
const PADDING: [u8; 2] = [0, 92];

/// The games of a `.wtb` file, or `None` if `bytes` are not a WTHOR file.
///
/// `players` holds the archive's `WTHOR.JOU`. If it is empty, a player is known by a number.
pub fn read_wthor(
    bytes: &[u8],
    players: impl AsRef<[u8]>,
) -> Option<impl Iterator<Item = Result<Record<Othello>, TextError>>> {
    read_wthor_with_events(bytes, players, [])
}

/// As [`read_wthor`]. `events` holds the archive's `WTHOR.TRN`, which names the tournaments.
pub fn read_wthor_with_events(
    bytes: &[u8],
    players: impl AsRef<[u8]>,
    events: impl AsRef<[u8]>,
) -> Option<impl Iterator<Item = Result<Record<Othello>, TextError>>> {
    let (header, body) = bytes.split_first_chunk::<HEADER>()?;
    let [century, year, month, day, a, b, c, d, names_low, names_high, ..] = *header;
    let [.., played_low, played_high, size, is_puzzles, empties, _] = *header;
    let (played, empties) = (u16::from_le_bytes([played_low, played_high]), if empties == 0 { 22 } else { empties });
    let promised = u32::from_le_bytes([a, b, c, d]) as usize;
    let (games, rest) = body.as_chunks::<GAME>();
    let is_dated = matches!(century, 19..=21) && year < 100 && month <= 12 && day <= 31;
    if !matches!(size, 0 | 8 | 10) || !(is_dated || (promised > 0 && promised == games.len())) {
        return None;
    }
    let unsupported = match () {
        () if size == 10 => Some("games on a 10x10 board are not supported"),
        () if is_puzzles == 1 => Some("WTHOR puzzle files are not supported"),
        () if promised == 0 && [names_low, names_high] != [0, 0] => Some("this WTHOR file holds names, not games"),
        () => None,
    };
    let games = if unsupported.is_some() { &[] } else { games };
    let is_cut_off = games.len() < promised || !rest.is_empty();
    let cut_off = format!("the file is cut off here; its header promises {promised} games");
    let failure = unsupported.map(TextError::new).or(is_cut_off.then(|| TextError::new(cut_off)));
    let read = move |game| read_game(game, [players.as_ref(), events.as_ref()], played, empties);
    Some(games.iter().map(read).chain(failure.map(Err)))
}

fn read_game(
    game: &[u8; GAME],
    [players, events]: [&[u8]; 2],
    year: u16,
    empties: u8,
) -> Result<Record<Othello>, TextError> {
    let [event_low, event_high, black_low, black_high, white_low, white_high, black_discs, perfect, ref codes @ ..] =
        *game;
    let length = codes.iter().rposition(|code| !PADDING.contains(code)).map_or(0, |last| last + 1);
    let mut history = History::new(Othello::new());
    for (index, &code) in codes[..length].iter().enumerate() {
        let failure = |reason: String| TextError::new(format!("move {}{reason}", index + 1));
        let mv = square(code).map(Move::Place).ok_or_else(|| failure(format!(": the code {code} is no square")))?;
        if history.forced_pass().is_some() {
            history.play_text("pass")?;
        }
        if history.play(mv).is_err() {
            history.play_text(&mv.to_string()).map_err(|reason| failure(format!(" (`{mv}`): {reason}")))?;
        }
    }
    let names =
        [[black_low, black_high], [white_low, white_high]].map(|index| name(index, players, PLAYER_NAME, "player"));
    let mut record = Record::new(history, names);
    record.set_tag("Event", &name([event_low, event_high], events, EVENT_NAME, "tournament"));
    record.set_tag("Date", &year.to_string());
    record.set_tag("TheoreticalScore", &format!("{} at {empties} empties", score(perfect)));
    let margin = 2 * i32::from(black_discs) - 64;
    record.warning = margin_mismatch(margin, &record.history);
    if record.warning.is_some() {
        record.set_tag("Result", ["0-1", "1/2-1/2", "1-0"][(margin.signum() + 1) as usize]);
        record.set_tag("Score", &score(black_discs));
    }
    Ok(record)
}

/// The tens are the row and the units the column, both from 1.
fn square(code: u8) -> Option<Square> {
    let (row, column) = ((code / 10).checked_sub(1)?, (code % 10).checked_sub(1)?);
    (row < 8 && column < 8).then(|| Square::from_index(usize::from(8 * row + column)))
}

/// The entry `index` of a file of names that are `width` bytes each, or else `kind` and the number.
fn name(index: [u8; 2], names: &[u8], width: usize, kind: &str) -> String {
    let index = usize::from(u16::from_le_bytes(index));
    let at = HEADER + width * index;
    let name = names.get(at..at + width).and_then(|entry| entry.split(|&byte| byte == 0).next());
    name.map_or_else(|| format!("{kind} {index}"), |name| decode_text(name).trim().to_owned())
}

fn score(black_discs: u8) -> String {
    format!("{black_discs}-{}", 64u8.saturating_sub(black_discs))
}

/// A warning if the moves do not end with Black `stated` discs ahead.
fn margin_mismatch(stated: i32, history: &History<Othello>) -> Option<String> {
    let found = match history.outcome().and_then(|outcome| outcome.margin(Side::First)) {
        Some(margin) if margin == stated => return None,
        Some(margin) => format!("give {margin:+}"),
        None => "stop before the game is over".to_owned(),
    };
    Some(format!("Black's margin is given as {stated:+}, but the moves {found}"))
}
