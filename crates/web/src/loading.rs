//! A game from a file that was dropped, or a text that was pasted.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use nply::TextError;
use nply::record::{decode_text, is_binary};
use nply_session::erased::{AnyGame, AnyRecord, AnyRecords};
use nply_session::play::Snapshot;
use nply_session::words::counted;
use serde_json::{Value as Json, json};

use crate::games::Games;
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
    // A file may name another variant, or another game. Bare moves could be read as those of the wrong game.
    let others = games.all.iter().filter(|game| game.count_saved_games(&text).is_some_and(|count| count > 0));
    let is_readable =
        |game: &dyn AnyGame| records(game, bytes, &text).is_ok_and(|it| it.take(SAMPLE).any(|it| it.is_ok()));
    let reader = [&own, games.named(&kept.matchup.game)?].into_iter().chain(others).find(|game| is_readable(&***game));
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
    news.extend(record.warning().map(|warning| format!(" Warning: {warning}.")));
    // The computer must not play on in a game that has ended, or that someone is studying.
    let is_to_study =
        kept.snapshot.line.is_some() || record.result().is_some() || record.census() != Default::default();
    let line = is_to_study.then(|| history.move_texts_after(0));
    let matchup = Matchup { game: game.info().name.into(), variant: history.variant().into(), ..kept.matchup.clone() };
    let snapshot = Snapshot { record: record.to_string(), line, ..Snapshot::default() };
    Ok(Loaded::Game(Box::new(Kept::new(matchup, snapshot)), news))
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
    let (history, players) = (record.history(), record.players());
    let who = players.iter().any(|name| !name.is_empty()).then(|| players.join(" – "));
    let tags = [record.tag("Score").or(record.tag("Result")), record.tag("Event"), record.tag("Date")];
    let length = counted(history.move_number(history.plies()), "move");
    who.as_deref().into_iter().chain(tags.into_iter().flatten()).chain([length.as_str()]).collect::<Vec<_>>().join(", ")
}
