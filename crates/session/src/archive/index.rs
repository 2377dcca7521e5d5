//! Every position of every game, as a hash.
//!
//! A look-up scans them all. That takes milliseconds for millions of positions, and a hash table would
//! double the time of loading.

use std::cmp::Reverse;
use std::ops::Range;

use nply::{Outcome, Side, plain_text};
use serde::Serialize;

use super::exploration::{Continuation, Exploration, Tally};
use super::names::OpeningNames;
use crate::erased::{AnyHistory, AnyRecord, Keys};

#[derive(Default)]
pub struct Archive {
    games: Vec<Listed>,
    /// Canonical, game after game.
    keys: Vec<u64>,
    /// A byte of each position's own key: enough to tell which of some symmetric moves is the usual one.
    orientations: Vec<u8>,
}

/// A game of an archive. The keys are a promise.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// Which of the files it is from, and its number there.
    #[serde(skip)]
    pub file: usize,
    pub game: usize,
    pub first: Option<String>,
    pub second: Option<String>,
    pub event: Option<String>,
    pub date: Option<String>,
    #[serde(skip)]
    pub result: Option<Outcome>,
    #[serde(skip)]
    pub is_lost_for_both: bool,
    pub final_margin: Option<i32>,
    #[serde(skip)]
    pub variant: String,
    #[serde(skip)]
    positions: Range<usize>,
}

impl Listed {
    /// `1-0`, with the margin if the moves give one.
    pub fn result_text(&self) -> String {
        let Some(result) = self.result else { return if self.is_lost_for_both { "0-0" } else { "*" }.to_owned() };
        let text = result.winner().map_or("draw", |side| ["1-0", "0-1"][side.index()]);
        let margin = self.final_margin.filter(|&margin| margin != 0).map(|margin| format!(" by {}", margin.abs()));
        text.to_owned() + &margin.unwrap_or_default()
    }
}

/// The moves that lead to one position or its symmetric images.
struct Group {
    key: u64,
    /// Each move's text and orientation, and how often that was played.
    spellings: Vec<(String, u8, usize)>,
    tally: Tally,
}

impl Archive {
    /// Adds game `number` of a `file`.
    pub fn add(&mut self, record: &dyn AnyRecord, file: usize, number: usize) {
        let (history, start, result) = (record.history(), self.keys.len(), record.result());
        for ply in 0..=history.plies() {
            let Keys { own, canonical } = history.keys_at(ply);
            self.keys.push(canonical);
            self.orientations.push(own as u8);
        }
        let known = |text: &str| Some(text).filter(|text| !["", "?"].contains(text)).map(str::to_owned);
        let [first, second] = record.players().each_ref().map(|name| known(name));
        let [event, date] = ["Event", "Date"].map(|name| record.tag(name).and_then(known));
        let played = history.outcome().filter(|played| Some(played.winner()) == result.map(Outcome::winner));
        let final_margin = played.and_then(|played| played.margin(Side::First));
        let (variant, positions) = (history.variant().to_owned(), start..self.keys.len());
        self.games.push(Listed {
            file,
            game: number,
            first,
            second,
            event,
            date,
            result,
            is_lost_for_both: record.tag("Result") == Some("0-0"),
            final_margin,
            variant,
            positions,
        });
    }

    pub fn games(&self) -> &[Listed] {
        &self.games
    }

    /// The games of an exploration, the latest first, each with the ply at which it has the position.
    pub fn listing(&self, exploration: &Exploration) -> Vec<(&Listed, usize)> {
        let mut games: Vec<_> = exploration.found.iter().map(|&(place, ply)| (&self.games[place], ply)).collect();
        games.sort_by_key(|&(game, _)| Reverse(&game.date));
        games
    }

    /// Keeps the games in which either player has this `name`.
    pub fn keep_player(&mut self, name: &str) {
        self.keep(name, |game| [&game.first, &game.second].into_iter().flatten().cloned().collect());
    }

    /// Keeps the games of the event with this `name`, which may have the date in it.
    pub fn keep_event(&mut self, name: &str) {
        self.keep(name, |game| {
            vec![[&game.event, &game.date].map(|text| text.as_deref().unwrap_or_default()).join(" ")]
        });
    }

    /// Keeps the games with a text that has all of `wanted`'s words. Parts of words do only if whole ones find
    /// nothing, so that Ann's games are not mixed with Anna's.
    fn keep(&mut self, wanted: &str, texts: fn(&Listed) -> Vec<String>) {
        let words = |text: &str| {
            let text = plain_text(text).to_lowercase();
            text.split(|c: char| !c.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let wanted = words(wanted);
        let tests: [fn(&str, &str) -> bool; 2] = [|word, part| word == part, |word, part| word.contains(part)];
        let passes = |game: &Listed, test: fn(&str, &str) -> bool| {
            let has_all = |words: Vec<String>| wanted.iter().all(|part| words.iter().any(|word| test(word, part)));
            texts(game).iter().map(|text| words(text)).any(has_all)
        };
        let test = tests[usize::from(!self.games.iter().any(|game| passes(game, tests[0])))];
        self.games.retain(|game| passes(game, test));
    }

    /// What was played from the last position of `history`. A game that has it twice counts once.
    pub fn explore(&self, history: &AnyHistory, names: &OpeningNames) -> Exploration {
        let (wanted, mut groups, mut found) = (history.keys_at(history.plies()).canonical, groups(history), Vec::new());
        for (place, game) in self.games.iter().enumerate() {
            let keys = &self.keys[game.positions.clone()];
            if !keys.contains(&wanted) || game.variant != history.variant() {
                continue;
            }
            let ply = keys.iter().take_while(|&&key| key != wanted).count();
            found.push((place, ply));
            if let Some(group) = groups.iter_mut().find(|group| keys.get(ply + 1) == Some(&group.key)) {
                let played = self.orientations[game.positions.start + ply + 1];
                group
                    .spellings
                    .iter_mut()
                    .for_each(|(_, orientation, votes)| *votes += usize::from(*orientation == played));
                group.tally.add(game.result, game.is_lost_for_both);
            }
        }
        let continuation = |Group { spellings, tally, .. }| {
            let (mv, ..) = spellings.into_iter().min_by_key(|&(.., votes)| Reverse(votes))?;
            (tally.games > 0).then_some(Continuation { mv, tally })
        };
        let mut moves: Vec<Continuation> = groups.into_iter().filter_map(continuation).collect();
        moves.sort_by_key(|it| Reverse(it.tally.games));
        Exploration { games: found.len(), opening: names.name(history), moves, found }
    }
}

fn groups(history: &AnyHistory) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for mv in history.legal_moves() {
        let mut after = history.alone();
        let Ok(Keys { own, canonical }) = after.play(&mv).map(|()| after.keys_at(1)) else { continue };
        let spelling = (mv.text, own as u8, 0);
        match groups.iter_mut().find(|group| group.key == canonical) {
            Some(group) => group.spellings.push(spelling),
            None => groups.push(Group { key: canonical, spellings: vec![spelling], tally: Tally::default() }),
        }
    }
    groups
}
