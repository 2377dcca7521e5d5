//! PDN 3.0, as its writing grammar and restrictions have it.

use super::game_record::Record;
use super::notes::is_among;
use super::variations::{ROOT, Variations};
use super::write::{Movetext, Numbering, ROSTER, write_tags};
use crate::{Notation, Side};

impl<G: Notation> Record<G> {
    /// The game with none of nply's own tags, and a `FEN` unless it has the `usual` start.
    #[doc(hidden)]
    pub fn pdn_text(&self, usual: &G) -> String {
        let (history, start) = (&self.history, self.history.position_text_at(0));
        let mut tags: Vec<(&str, &str)> =
            ROSTER.into_iter().filter_map(|(name, _)| Some((name, self.tag(name)?))).collect();
        tags.extend(Side::BOTH.map(|side| (G::side_name(side), self.players[side.index()].as_str())));
        tags.push(("Result", self.tag("Result").unwrap_or_else(|| self.notes.played_result(history))));
        tags.extend(G::PGN_TAGS);
        tags.extend((start != usual.position_text()).then_some(("FEN", start.as_str())));
        tags.extend(self.resigned().map(|_| ("Termination", self.tag("Termination").unwrap_or("resignation"))));
        let written: Vec<&str> = tags.iter().map(|&(name, _)| name).chain(["FEN"]).collect();
        let others = self.tags().into_iter().filter(|(name, _)| !is_among(name, &written));
        let others: Vec<(String, &str)> = others.map(|(name, value)| (identifier(name), value)).collect();
        tags.extend(others.iter().map(|(name, value)| (name.as_str(), *value)));
        let mut text = String::new();
        write_tags(&mut text, &tags).expect("a string takes any text");

        let mut tree = self.notes.variations.clone();
        let main = tree.grow_as_main(history);
        shorten_captures(&mut tree, history.start());
        // Only `*` may end a game: the result is in its tag.
        text + &Movetext::new(Numbering { counts_each: false, resumes: true }).write(tree, &main, "*") + "\n\n"
    }
}

/// The name of a tag starts with a capital.
fn identifier(name: &str) -> String {
    match name.split_at_checked(1) {
        Some((first, rest)) if first.starts_with(|c: char| c.is_ascii_alphabetic()) => first.to_uppercase() + rest,
        _ => format!("Tag{name}"),
    }
}

/// Leaves only the first and the last square of a capture, unless another move has the same.
fn shorten_captures<G: Notation>(tree: &mut Variations, start: &G) {
    let ends = |text: &str| Some(format!("{}x{}", text.split_once('x')?.0, text.rsplit_once('x')?.1));
    let mut open = vec![(ROOT, start.clone())];
    while let Some((node, position)) = open.pop() {
        for child in tree.nodes[node].children.clone() {
            let Some(ply) = &mut tree.nodes[child].entry.ply else { continue };
            open.extend(position.parse_move(&ply.text).map(|mv| (child, position.play(mv))));
            let is_alike = |&mv: &G::Move| ends(&position.move_text_here(mv)) == ends(&ply.text);
            if let Some(short) = ends(&ply.text).filter(|_| position.moves().filter(is_alike).count() == 1) {
                ply.text = short;
            }
        }
    }
}
