//! SGF, FF\[4\].

use super::game_record::Record;
use super::notes::is_among;
use super::sgf_names::{MARKS, TAG_KEYS};
use super::variations::{Entry, ROOT};
use crate::notation::stored_variant;
use crate::{Cell, Notation, Picture, Side};

/// Hex names its cells as players do. The other games that SGF numbers have two letters, as Go does.
const HEX: u32 = 11;
/// Tags that would be read as moves or a set-up, or that are written from the game itself.
const RESERVED: [&str; 18] =
    ["B", "W", "C", "CO", "AB", "AW", "AE", "PL", "FF", "CA", "GM", "SZ", "RE", "PB", "PW", "TY", "Result", "Variant"];

enum Task {
    Node(usize),
    Text(&'static str),
}

impl<G: Notation> Record<G> {
    /// The game, set up unless it has the `usual` start. `picture` is that of its start, if the game is drawn.
    #[doc(hidden)]
    pub fn sgf_text(&self, usual: &G, picture: Option<&Picture>) -> String {
        let mut text = "(;".to_owned() + &self.sgf_root(usual, picture.filter(|_| G::SGF_GAME.is_some()));
        let mut tree = self.notes.variations.clone();
        let main = tree.grow_as_main(&self.history);
        let (end, mut tasks) = (main[main.len() - 1], vec![Task::Text(")"), Task::Node(ROOT)]);
        while let Some(task) = tasks.pop() {
            let node = match task {
                Task::Node(node) => node,
                Task::Text(mark) => {
                    text += mark;
                    continue;
                }
            };
            text += &node_text::<G>(&tree.nodes[node].entry);
            let children = &tree.nodes[node].children;
            let is_fork = children.len() > 1 || (node == end && !children.is_empty());
            for &child in children.iter().rev() {
                let [open, close] = if is_fork { ["\n(", ")"] } else { ["", ""] };
                tasks.extend([Task::Text(close), Task::Node(child), Task::Text(open)]);
            }
            // The first branch is the game, so an empty one keeps it from going on into a variation.
            tasks.extend((node == end && is_fork).then_some(Task::Text("(;)")));
        }
        text
    }

    fn sgf_root(&self, usual: &G, picture: Option<&Picture>) -> String {
        let (start, game) =
            (self.history.start(), G::SGF_GAME.map_or(G::game_name().to_owned(), |number| number.to_string()));
        let mut text = format!("FF[4]GM[{game}]CA[UTF-8]");
        let size = picture.map(|picture| match (picture.column_labels.len(), picture.rows.len()) {
            (columns, rows) if columns == rows => rows.to_string(),
            (columns, rows) => format!("{columns}:{rows}"),
        });
        text += &property("SZ", size.as_deref().unwrap_or_default());
        text += &property(
            "VARIANT",
            Some(stored_variant::<G>(start.variant_name())).filter(|&name| Some(name) != size.as_deref()).unwrap_or(""),
        );
        text += &(property("PB", &self.players[0]) + &property("PW", &self.players[1]));
        text += &property("RE", self.tag("RE").filter(|it| !it.starts_with(['+', '-'])).unwrap_or(&self.sgf_result()));
        let mut written = std::collections::HashSet::new();
        for (name, value) in self.tags().into_iter().filter(|(name, _)| !is_among(name, &RESERVED)) {
            let known = TAG_KEYS.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
            let key = known.map_or_else(|| name.to_ascii_uppercase(), |(_, key)| (*key).to_owned());
            if key.bytes().all(|byte| byte.is_ascii_uppercase()) && written.insert(key.clone()) {
                text += &property(&key, value);
            }
        }
        let position = self.history.position_text_at(0);
        match picture {
            _ if position == G::variant_start(start.variant_name()).as_ref().unwrap_or(usual).position_text() => text,
            Some(picture) => text + &stones::<G>(picture) + &property("PL", colour(start.turn())),
            None => text + &property("POSITION", &position),
        }
    }

    fn sgf_result(&self) -> String {
        let Some(result) = self.result() else { return String::new() };
        let Some(winner) = result.winner() else { return "0".to_owned() };
        let played = self.history.outcome().filter(|played| played.winner() == Some(winner));
        let cause = match (played, self.early_end()) {
            (Some(played), _) => played.margin(winner).map(|margin| margin.to_string()).unwrap_or_default(),
            (None, Some("resignation")) => "R".to_owned(),
            (None, Some("time forfeit")) => "T".to_owned(),
            (None, Some("forfeit")) => "F".to_owned(),
            (None, _) => String::new(),
        };
        format!("{}+{cause}", colour(winner))
    }
}

fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

/// Nothing, for an empty value.
fn property(key: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{key}[{}]", escaped(value)) }
}

fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]")
}

/// `f5` as the game's SGF has it.
fn point<G: Notation>(text: &str) -> String {
    let lettered = || {
        let (column, row) = text.split_at_checked(1)?;
        Some(format!("{column}{}", ('a'..='z').nth(row.parse::<usize>().ok()?.checked_sub(1)?)?))
    };
    match G::SGF_GAME {
        Some(HEX) if text == "swap" => "swap-pieces".to_owned(),
        Some(HEX) | None => text.to_owned(),
        Some(_) => lettered().unwrap_or_else(|| text.to_owned()),
    }
}

fn stones<G: Notation>(picture: &Picture) -> String {
    let list = |side: Side| {
        let rows = picture.rows.iter().zip(1..);
        let cells =
            rows.flat_map(|(cells, row)| cells.iter().zip('a'..='z').map(move |(cell, column)| (cell, column, row)));
        let own = cells.filter(|(cell, ..)| matches!(cell, Cell::Piece(piece) if piece.side == side));
        let points: String =
            own.map(|(_, column, row)| format!("[{}]", point::<G>(&format!("{column}{row}")))).collect();
        if points.is_empty() { points } else { format!("A{}{points}", colour(side)) }
    };
    Side::BOTH.map(list).concat()
}

fn node_text<G: Notation>(entry: &Entry) -> String {
    let mut text = entry.ply.as_ref().map_or(String::new(), |ply| {
        format!(";{}[{}]", colour(ply.side), if ply.is_pass { String::new() } else { escaped(&point::<G>(&ply.text)) })
    });
    let mark = MARKS.iter().find(|(marks, ..)| *marks == entry.judgement);
    text.extend(mark.map(|(_, key, value)| format!("{key}[{value}]")));
    text + &property("C", &[&entry.lead[..], &entry.comments].concat().join("\n"))
}
