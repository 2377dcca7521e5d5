//! Writing games in another format, and finding what that cannot hold.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use nply::{Outcome, Side};

use crate::describe;
use crate::erased::{AnyGame, AnyHistory, AnyRecord};
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Pgn,
    Transcript,
    Ggf,
    Obf,
    Pdn,
    Sgf,
}

pub const FORMATS: [(&str, FileFormat); 6] = [
    ("pgn", FileFormat::Pgn),
    ("transcript", FileFormat::Transcript),
    ("ggf", FileFormat::Ggf),
    ("obf", FileFormat::Obf),
    ("pdn", FileFormat::Pdn),
    ("sgf", FileFormat::Sgf),
];

/// Those of the [`FORMATS`] that `game` has.
pub fn formats_of(game: &dyn AnyGame) -> Vec<(&'static str, FileFormat)> {
    let has = |&(_, format): &(&str, FileFormat)| match format {
        FileFormat::Pgn | FileFormat::Transcript | FileFormat::Sgf => true,
        FileFormat::Ggf | FileFormat::Obf => game.ggf().is_some(),
        FileFormat::Pdn => game.info().pgn_tags.iter().any(|&(name, _)| name == "GameType"),
    };
    FORMATS.into_iter().filter(has).collect()
}

/// What a game may lose.
const PARTS: [&str; 7] = ["moves", "players' names", "result", "tags", "comments", "marks", "variations"];
/// Each format has its own way to state a result, which is compared by itself.
const RESULT_TAGS: [&str; 4] = ["Result", "Score", "Margin", "RE"];

pub struct Converter<'a> {
    game: &'a dyn AnyGame,
    format: FileFormat,
    /// The last game, if a line of bare moves could be taken for its continuation.
    open: Option<AnyHistory>,
    /// How many games lost each of the [`PARTS`].
    losses: [usize; PARTS.len()],
    lost_tags: BTreeSet<String>,
}

impl<'a> Converter<'a> {
    /// For the format of this `name`.
    pub fn new(game: &'a dyn AnyGame, name: &str) -> Result<Converter<'a>> {
        let (names, formats): (Vec<_>, Vec<_>) = formats_of(game).into_iter().unzip();
        let place = names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let missing = || format!("{} has no such format; it has {}", game.info().name, names.join(", "));
        let format = formats[place.with_context(missing)?];
        Ok(Converter { game, format, open: None, losses: Default::default(), lost_tags: BTreeSet::new() })
    }

    /// The text of one more game, with its line break.
    pub fn write(&mut self, mut record: Box<dyn AnyRecord>) -> String {
        let history = record.history();
        let text = match self.format {
            FileFormat::Pgn => {
                name_by_colour(&mut *record, &history);
                return record.to_string();
            }
            FileFormat::Pdn => return record.pdn_text(),
            FileFormat::Sgf => record.sgf_text(),
            FileFormat::Transcript => self.transcript(&history),
            FileFormat::Ggf => self.game.ggf().map(|ggf| ggf.text(&*record)).unwrap_or_default(),
            FileFormat::Obf => {
                let notes = record.steps(&history).pop().filter(|_| history.plies() == 0).unwrap_or_default().comments;
                format!("{}; {}", history.position_text(), notes.join(" ")).trim_end().to_owned()
            }
        };
        self.count_losses(&*record, &history, &text);
        text + "\n"
    }

    fn transcript(&mut self, history: &AnyHistory) -> String {
        let moves = describe::transcript(history);
        let would_join =
            self.open.take().is_some_and(|mut above| above.plies() == 1 || above.play_list(&moves).is_ok());
        self.open = history.outcome().is_none().then(|| history.clone());
        match () {
            () if !history.has_usual_start() || moves.is_empty() => {
                format!("{} {moves}", history.position_text_at(0)).trim_end().to_owned()
            }
            () if would_join => format!("1. {moves}"),
            () => moves,
        }
    }

    /// Reads `text` back, so that nothing is claimed of a format that it does not do.
    fn count_losses(&mut self, record: &dyn AnyRecord, history: &AnyHistory, text: &str) {
        let Some(Ok(copy)) = self.game.read_pasted(text).next() else {
            return self.losses.iter_mut().for_each(|games| *games += 1);
        };
        let is_lost = |&(name, value): &(&str, &str)| !RESULT_TAGS.contains(&name) && copy.tag(name) != Some(value);
        let tags: Vec<&str> = record.tags().into_iter().filter(is_lost).map(|(name, _)| name).collect();
        let (had, has) = (record.census(), copy.census());
        let lost = [
            copy.history().move_number(copy.history().plies()) < history.move_number(history.plies()),
            record.players().iter().zip(copy.players()).any(|(name, copied)| !name.is_empty() && name != copied),
            record.result().is_some_and(|result| copy.result().map(Outcome::winner) != Some(result.winner())),
            !tags.is_empty(),
            has.words < had.words,
            has.marks < had.marks,
            has.side_moves < had.side_moves,
        ];
        self.losses.iter_mut().zip(lost).for_each(|(games, is_lost)| *games += usize::from(is_lost));
        self.lost_tags.extend(tags.into_iter().map(str::to_owned));
    }

    /// What has been left out, such as `the comments of 2 games`.
    pub fn losses(&self) -> Vec<String> {
        let names: Vec<&str> = self.lost_tags.iter().map(String::as_str).take(12).collect();
        let names = format!(" ({}{})", names.join(", "), if names.len() < self.lost_tags.len() { ", ..." } else { "" });
        let phrase = |(part, games): (&str, usize)| {
            format!("the {part} of {}{}", counted(games, "game"), if part == "tags" { &names } else { "" })
        };
        PARTS.into_iter().zip(self.losses).filter(|&(_, games)| games > 0).map(phrase).collect()
    }
}

/// Other programs look for the players under `Black` and `White`.
fn name_by_colour(record: &mut dyn AnyRecord, history: &AnyHistory) {
    let info = history.info();
    for side in Side::BOTH.into_iter().filter(|_| info.stored_sides == ["Black", "White"] && info.pgn_tags.is_empty()) {
        let name = record.players()[side.index()].clone();
        if !name.is_empty() {
            record.set_tag(info.stored_sides[side.index()], &name);
        }
    }
}
