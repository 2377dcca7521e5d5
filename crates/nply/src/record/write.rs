//! The saved-game format.

use std::fmt;

use super::notes::{Notes, is_among};
use super::ply::Ply;
use super::result::Stated;
use super::variations::{Entry, ROOT, Variations};
use crate::notation::stored_variant;
use crate::{History, Notation, Side, printable};

/// The version of the saved-game format that this release writes, and the newest that it reads.
pub(super) const VERSION: u32 = 1;
const LINE_WIDTH: usize = 79;
/// The tags that PGN has before the players and the result, each with its value for "unknown".
pub(super) const ROSTER: [(&str, &str); 4] = [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];

pub(super) fn write<G: Notation>(
    f: &mut fmt::Formatter<'_>,
    game: &History<G>,
    players: &[String; 2],
    notes: &Notes,
) -> fmt::Result {
    let (resigned, played) = (notes.resigned(game), notes.played_result(game));
    let result = notes.tag(game, "Result").unwrap_or(played);
    let margin = game.outcome().and_then(|outcome| outcome.margin(Side::First)).map(|margin| format!("{margin:+}"));
    let (format, start) = (format!("nply {VERSION}"), game.position_text_at(0));
    let by_side_name = Side::BOTH.map(|side| (G::side_name(side), players[side.index()].as_str()));
    let mut tags = Vec::new();
    if G::STANDARD_PGN {
        tags.extend(ROSTER.map(|(name, unknown)| (name, notes.tag(game, name).unwrap_or(unknown))));
        tags.extend(by_side_name.map(|(name, player)| (name, if player.is_empty() { "?" } else { player })));
        tags.extend([("Result", Stated::parse(result).map_or(played, |_| result)), ("SetUp", "1"), ("FEN", &start)]);
    }
    tags.extend([("Format", &*format), ("Game", G::game_name())]);
    let variant = stored_variant::<G>(game.start().variant_name());
    tags.extend((!variant.is_empty()).then_some(("Variant", variant)));
    tags.extend([("First", &*players[0]), ("Second", &players[1]), ("Position", &start)]);
    tags.extend(G::PGN_TAGS);
    if !G::STANDARD_PGN {
        if !G::PGN_TAGS.is_empty() {
            tags.extend(by_side_name);
            tags.push(("FEN", &start));
        }
        tags.push(("Result", result));
    }
    tags.extend(notes.tag(game, "Margin").or(margin.as_deref()).map(|margin| ("Margin", margin)));
    let written: Vec<&str> = tags.iter().map(|&(name, _)| name).chain(["Margin"]).collect();
    tags.extend(notes.tags(game).into_iter().filter(|(name, _)| !is_among(name, &written)));
    write_tags(f, &tags)?;

    let numbering = Numbering { counts_each: f.alternate() && !G::STANDARD_MOVE_NUMBERS, resumes: f.alternate() };
    let mut tree = notes.variations.clone();
    let main = tree.grow_as_main(game);
    let mut text = Movetext::new(numbering);
    if G::STANDARD_PGN {
        let number = start.rsplit(' ').next().and_then(|field| field.parse::<u16>().ok());
        text.numbers_before = number.map_or(0, |number| number.saturating_sub(1).into());
    }
    // Readers expect something before a variation.
    if game.moves().is_empty() && !tree.nodes[ROOT].children.is_empty() {
        text.before_variations = Some("1.");
    }
    f.write_str(&text.write(tree, &main, Stated::parse(result).map_or(played, |_| result)))?;
    if let Some(side) = resigned {
        write!(f, "\n% {} resigned", printable(G::side_name(side)))?;
    }
    f.write_str("\n\n")
}

pub(super) fn write_tags(out: &mut dyn fmt::Write, tags: &[(&str, &str)]) -> fmt::Result {
    let escaped = |value: &str| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    tags.iter().try_for_each(|(name, value)| writeln!(out, "[{name} \"{}\"]", escaped(value)))
}

/// The last move number of a line, and who moved last.
type Count = (usize, Option<Side>);

#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// Whether every move but a pass counts, or only each turn of the first side.
    pub(super) counts_each: bool,
    /// Whether a move that follows a note or a pass has its number too.
    pub(super) resumes: bool,
}

enum Task {
    /// Writes the moves that follow a node.
    After(usize, Count),
    /// Writes the variation that begins with a node.
    Variation(usize, Count),
    Close,
}

/// The moves and their notes, wrapped into lines.
pub(super) struct Movetext {
    numbering: Numbering,
    /// What stands before the variations of a game that has no moves.
    before_variations: Option<&'static str>,
    /// The number before that of the first move.
    numbers_before: usize,
    text: String,
    column: usize,
    /// The last piece, which may still grow. A line breaks only between pieces.
    piece: String,
    /// What the next piece starts with.
    opening: String,
}

impl Movetext {
    pub(super) fn new(numbering: Numbering) -> Movetext {
        let (text, piece, opening) = Default::default();
        Movetext { numbering, before_variations: None, numbers_before: 0, text, column: LINE_WIDTH, piece, opening }
    }

    /// A blank line, the `tree` with its `main` line first, and the `result`.
    pub(super) fn write(mut self, mut tree: Variations, main: &[usize], result: &str) -> String {
        let end = main[main.len() - 1];
        // Moves beyond the end of the game are a variation that repeats the last move.
        let beyond = std::mem::take(&mut tree.nodes[end].children);
        let mut tasks = vec![Task::After(ROOT, (self.numbers_before, None))];
        self.annotate(&tree.nodes[ROOT].entry, &[]);
        match *main {
            _ if beyond.is_empty() => {}
            [.., parent, _] => {
                let twin = tree.add(parent, Entry { ply: tree.nodes[end].entry.ply.clone(), ..Entry::default() });
                tree.nodes[twin].children = beyond;
            }
            _ => {
                self.before_variations.into_iter().for_each(|text| self.push(text));
                tasks.extend(variations(&beyond, (self.numbers_before, None)));
            }
        }
        // Where moves have brackets of their own, those of a variation stand apart.
        let has_brackets = tree.nodes.iter().flat_map(|node| &node.entry.ply).any(|ply| ply.text.contains(['(', ')']));
        let gap = if has_brackets { " " } else { "" };
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(parent, count) => {
                    let Some((&node, others)) = tree.nodes[parent].children.split_first() else { continue };
                    let entry = &tree.nodes[node].entry;
                    tasks.push(Task::After(node, self.add_move(entry, count, false)));
                    self.annotate(entry, &entry.lead);
                    tasks.extend(variations(others, count));
                }
                Task::Variation(node, count) => {
                    let entry = &tree.nodes[node].entry;
                    self.opening = format!("({gap}");
                    entry.lead.iter().for_each(|text| self.comment(text));
                    tasks.push(Task::After(node, self.add_move(entry, count, true)));
                    self.annotate(entry, &[]);
                }
                Task::Close => self.piece.extend([gap, ")"]),
            }
        }
        self.push(result);
        self.push("");
        self.text
    }

    fn push(&mut self, next: &str) {
        if !self.piece.is_empty() {
            let width = self.piece.chars().count();
            let fits = self.column + 1 + width <= LINE_WIDTH;
            self.column = if fits { self.column + 1 + width } else { width };
            self.text.extend([if fits { " " } else { "\n" }, &self.piece]);
        }
        self.piece.clear();
        self.piece.extend([&std::mem::take(&mut self.opening), next]);
    }

    /// Adds a move, behind a number where the first side's turn or a variation begins.
    fn add_move(&mut self, entry: &Entry, (number, previous): Count, opens: bool) -> Count {
        let Some(Ply { side, text, is_pass }) = &entry.ply else { return (number, previous) };
        if self.numbering.counts_each && *is_pass {
            self.push(&format!("{text}{}", entry.judgement));
            return (number, None);
        }
        let is_new = matches!((previous, side), (None, _) | (Some(Side::Second), Side::First));
        let (number, dots) = (number + usize::from(is_new || self.numbering.counts_each), [".", "..."][side.index()]);
        let resumes = self.numbering.resumes && self.piece.ends_with(['}', ')']);
        let label = if is_new || opens || resumes { format!("{number}{dots} ") } else { String::new() };
        self.push(&format!("{label}{text}{}", entry.judgement));
        (number, Some(*side))
    }

    fn annotate(&mut self, entry: &Entry, lead: &[String]) {
        entry.glyphs.iter().for_each(|glyph| self.push(glyph));
        lead.iter().chain(&entry.comments).for_each(|text| self.comment(text));
    }

    /// A line breaks only before a plain word, so that none begins as a tag or a remark does.
    fn comment(&mut self, text: &str) {
        for (index, word) in format!("{{{text}}}").split(' ').enumerate() {
            if index > 0 && !word.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                self.piece.extend([" ", word]);
            } else {
                self.push(word);
            }
        }
    }
}

/// The tasks for a variation from each of `nodes`, the first on top.
fn variations(nodes: &[usize], count: Count) -> impl Iterator<Item = Task> {
    nodes.iter().rev().flat_map(move |&node| [Task::Close, Task::Variation(node, count)])
}
