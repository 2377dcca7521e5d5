//! A game from a file that was dropped, or a text that was pasted.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use nply::TextError;
use nply::record::{decode_text, is_binary};
use nply_session::erased::{AnyGame, AnyRecord, AnyRecords};
use nply_session::play::{Snapshot, narration, recorded_seats};
use nply_session::seats::HUMAN;
use nply_session::words::counted;
use serde_json::{Value as Json, json};

use crate::games::Games;
use crate::players::{names, two_people};
use crate::protocol::{Kept, Matchup};

/// The most games of a file that are listed.
const LISTED_GAMES: usize = 10_000;
/// A file is taken for a game's if one of its first few records can be read.
const SAMPLE: usize = 20;

pub(crate) enum Loaded {
    /// With the news of it.
    Game(Box<Kept>, String),
    /// A list to choose from.
    Several(Json),
}

pub(crate) fn load(games: &Games, kept: &Kept, bytes: &[u8], number: Option<usize>) -> Result<Loaded> {
    let (text, own) = (decode_text(bytes), games.settled(&kept.matchup)?);
    let reader = reader(games, &own, bytes, &text);
    let game = &**reader.unwrap_or(&own);
    let first: Vec<_> = records(game, bytes, &text)?.skip(number.unwrap_or(1).saturating_sub(1)).take(2).collect();
    if number.is_none() && first.len() > 1 && reader.is_some() {
        let mut all = records(game, bytes, &text)?;
        let labels: Vec<String> = all.by_ref().take(LISTED_GAMES).map(label).collect();
        return Ok(Loaded::Several(json!({ "count": labels.len() + all.count(), "games": labels })));
    }
    let nothing = || anyhow!("that holds no game of {}: no saved game, list of moves or position", game.info().name);
    let record = first.into_iter().next().ok_or_else(nothing)?.context("that cannot be read")?;
    let history = record.history();
    let mut news = match history.move_number(history.plies()) {
        0 => "Loaded a position.".to_owned(),
        moves => format!("Loaded a game of {}.", counted(moves, "move")),
    };
    if game.info().name != own.info().name {
        news += &format!(" It is {}.", narration::title(game.info()));
    }
    news.extend(record.warning().map(|warning| format!(" Warning: {warning}.")));
    let is_to_study =
        kept.snapshot.line.is_some() || record.result().is_some() || record.census() != Default::default();
    let line = is_to_study.then(|| history.move_texts_after(0));
    let seats = seats(games, &*record, &kept.matchup.seats);
    let matchup = Matchup { game: game.info().name.into(), variant: history.variant().into(), seats };
    let snapshot = Snapshot { record: record.to_string(), line, ..Snapshot::default() };
    Ok(Loaded::Game(Box::new(Kept::new(matchup, snapshot)), news))
}

/// The game that a file is of: the page's `own` if it can be, in any variant; then one that it names; then any.
fn reader<'g>(games: &'g Games, own: &'g Arc<dyn AnyGame>, bytes: &[u8], text: &str) -> Option<&'g Arc<dyn AnyGame>> {
    // How far a game gets in the first record that it can read. One that skips every line has not read it.
    let progress = |game: &Arc<dyn AnyGame>| {
        let history = records(&**game, bytes, text).ok()?.take(SAMPLE).find_map(Result::ok)?.history();
        Some(history.plies() + usize::from(!history.has_usual_start()))
    };
    let same = games.all.iter().filter(|game| game.info().name == own.info().name);
    let named = games.all.iter().filter(|game| game.count_saved_games(text).is_some_and(|count| count > 0));
    [own].into_iter().chain(same).chain(named).find(|game| progress(game).is_some()).or_else(|| {
        let readers = games.all.iter().rev().filter_map(|game| Some((progress(game).filter(|&it| it > 0)?, game)));
        readers.max_by_key(|&(progress, _)| progress).map(|(_, game)| game)
    })
}

/// A game of the page's own gets its players back. The computer takes no seat in any other that has ended.
fn seats(games: &Games, record: &dyn AnyRecord, current: &[String; 2]) -> [String; 2] {
    let recorded = recorded_seats(record).map(str::to_owned);
    if record.early_end().is_some() {
        two_people()
    } else if games.offered(&recorded).is_ok_and(|seats| seats.contains(&HUMAN)) {
        recorded
    } else if record.result().is_some() {
        two_people()
    } else {
        current.clone()
    }
}

fn records<'a>(game: &'a dyn AnyGame, bytes: &'a [u8], text: &'a str) -> Result<AnyRecords<'a>> {
    let own = game.read_own_format(bytes, Path::new("-"));
    let is_readable = own.is_some() || !is_binary(text);
    ensure!(is_readable, "that is not text, nor a known binary format; unpack it, or save it as UTF-8");
    Ok(own.unwrap_or_else(|| game.read_text(text)))
}

/// `Ann – Bob, 1-0, Club night, 2026`.
fn label(record: Result<Box<dyn AnyRecord>, TextError>) -> String {
    let record = match record {
        Ok(record) => record,
        Err(error) => return format!("unreadable: {error}"),
    };
    let (history, players) = (record.history(), names(record.players().each_ref().map(String::as_str)));
    let who = players.iter().any(|name| !name.is_empty()).then(|| players.join(" – "));
    let tags = [record.tag("Score").or(record.tag("Result")), record.tag("Event"), record.tag("Date")];
    let length = counted(history.move_number(history.plies()), "move");
    who.as_deref().into_iter().chain(tags.into_iter().flatten()).chain([length.as_str()]).collect::<Vec<_>>().join(", ")
}
