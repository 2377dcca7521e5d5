//! The saved-game format.

use std::fmt;

use super::cursor::{Cursor, Ply};
use super::notes::{Notes, is_among};
use super::result::Stated;
use super::tags::VERSION;
use super::variations::{Entry, ROOT, Variations};
use crate::{Side, printable};

const LINE_WIDTH: usize = 79;

pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    game: &dyn Cursor,
    players: &[String; 2],
    notes: &Notes,
) -> fmt::Result {
    let (resigned, played) = (notes.resigned(game), notes.played_result(game));
    let result = notes.tag(game, "Result").unwrap_or(played);
    let margin = game.result().and_then(|outcome| outcome.margin(Side::First)).map(|margin| format!("{margin:+}"));
    let (format, start) = (format!("nply {VERSION}"), game.text_at(0));
    let mut tags = vec![("Format", &*format), ("Game", game.game_name())];
    tags.extend(Some(("Variant", game.variant())).filter(|(_, variant)| !variant.is_empty()));
    tags.extend([("First", &*players[0]), ("Second", &players[1]), ("Position", &start)]);
    if !game.pgn_tags().is_empty() {
        tags.extend(game.pgn_tags());
        tags.extend(game.side_names().into_iter().zip(players.iter().map(String::as_str)));
        tags.push(("FEN", &start));
    }
    tags.push(("Result", result));
    tags.extend(notes.tag(game, "Margin").or(margin.as_deref()).map(|margin| ("Margin", margin)));
    let written: Vec<&str> = tags.iter().map(|&(name, _)| name).chain(["Margin"]).collect();
    tags.extend(notes.tags(game).into_iter().filter(|(name, _)| !is_among(name, &written)));
    for (name, value) in tags {
        writeln!(f, "[{name} \"{}\"]", printable(value).replace('\\', "\\\\").replace('"', "\\\""))?;
    }

    // Other programs' PGN numbers moves in pairs.
    let numbering = Numbering { counts_each: f.alternate() && game.pgn_tags().is_empty(), resumes: f.alternate() };
    let mut items = movetext(game, notes.variations.clone(), numbering);
    items.push(Stated::parse(result).map_or(played, |_| result).to_owned());
    let mut column = LINE_WIDTH;
    for item in items {
        let width = item.chars().count();
        let fits = column + 1 + width <= LINE_WIDTH;
        column = if fits { column + 1 + width } else { width };
        write!(f, "{}{item}", if fits { ' ' } else { '\n' })?;
    }
    if let Some(side) = resigned {
        write!(f, "\n% {} resigned", printable(game.side_names()[side.index()]))?;
    }
    f.write_str("\n\n")
}

/// The last move number of a line, and who moved last.
type Count = (usize, Option<Side>);

#[derive(Clone, Copy)]
struct Numbering {
    /// Whether every move but a pass counts, or only each turn of the first side.
    counts_each: bool,
    /// Whether a move that follows a note or a pass has its number too.
    resumes: bool,
}

enum Task {
    /// Writes the moves that follow a node.
    After(usize, Count),
    /// Writes the variation that begins with a node.
    Variation(usize, Count),
    Close,
}

/// The moves and their notes, in pieces between which a line may break.
fn movetext(game: &dyn Cursor, mut tree: Variations, numbering: Numbering) -> Vec<String> {
    let main = tree.grow_as_main(game);
    let end = main[game.plies()];
    // Moves beyond the end of the game are a variation that repeats the last move.
    let beyond = std::mem::take(&mut tree.nodes[end].children);
    let mut tasks = vec![Task::After(ROOT, (0, None))];
    let mut items = Vec::new();
    annotate(&mut items, &tree.nodes[ROOT].entry, &[]);
    match main[..] {
        _ if beyond.is_empty() => {}
        [.., parent, _] => {
            let twin = tree.add(parent, Entry { ply: tree.nodes[end].entry.ply.clone(), ..Entry::default() });
            tree.nodes[twin].children = beyond;
        }
        _ => {
            // Readers expect something before a variation.
            items.push("1.".to_owned());
            tasks.extend(variations(&beyond, (0, None)));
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
                tasks.push(Task::After(node, numbering.add(&mut items, entry, count, false)));
                annotate(&mut items, entry, &entry.lead);
                tasks.extend(variations(others, count));
            }
            Task::Variation(node, count) => {
                let (entry, first) = (&tree.nodes[node].entry, items.len());
                entry.lead.iter().for_each(|text| comment(&mut items, text));
                tasks.push(Task::After(node, numbering.add(&mut items, entry, count, true)));
                annotate(&mut items, entry, &[]);
                items[first].insert_str(0, &format!("({gap}"));
            }
            Task::Close => items.last_mut().into_iter().for_each(|last| last.extend([gap, ")"])),
        }
    }
    items
}

/// The tasks for a variation from each of `nodes`, the first on top.
fn variations(nodes: &[usize], count: Count) -> impl Iterator<Item = Task> {
    nodes.iter().rev().flat_map(move |&node| [Task::Close, Task::Variation(node, count)])
}

impl Numbering {
    /// Adds a move, behind a number where the first side's turn or a variation begins.
    fn add(self, items: &mut Vec<String>, entry: &Entry, (number, previous): Count, opens: bool) -> Count {
        let Some(Ply { side, text, is_pass }) = &entry.ply else { return (number, previous) };
        if self.counts_each && *is_pass {
            items.push(format!("{text}{}", entry.judgement));
            return (number, None);
        }
        let is_new = matches!((previous, side), (None, _) | (Some(Side::Second), Side::First));
        let (number, dots) = (number + usize::from(is_new || self.counts_each), [".", "..."][side.index()]);
        let resumes = self.resumes && items.last().is_some_and(|last| last.ends_with(['}', ')']));
        let label = if is_new || opens || resumes { format!("{number}{dots} ") } else { String::new() };
        items.push(format!("{label}{text}{}", entry.judgement));
        (number, Some(*side))
    }
}

fn annotate(items: &mut Vec<String>, entry: &Entry, lead: &[String]) {
    items.extend(entry.glyphs.iter().cloned());
    lead.iter().chain(&entry.comments).for_each(|text| comment(items, text));
}

/// A line breaks only before a plain word, so that none begins as a tag or a remark does.
fn comment(items: &mut Vec<String>, text: &str) {
    for (index, word) in format!("{{{text}}}").split(' ').enumerate() {
        match items.last_mut() {
            Some(last) if index > 0 && !word.starts_with(|c: char| c.is_ascii_alphanumeric()) => {
                last.extend([" ", word])
            }
            _ => items.push(word.to_owned()),
        }
    }
}
