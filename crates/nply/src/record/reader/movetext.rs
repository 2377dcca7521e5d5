//! Playing the moves of one game as they are read, with their comments, judgements and variations.

use super::scan::{comment_at, comment_index};
use super::shapes::Shapes;
use crate::TextError;
use crate::record::cursor::Cursor;
use crate::record::variations::{Entry, Variations, comment_text};
use crate::typed_moves::{bad_move, split_word, without_move_number};

/// Where to go on when a variation closes.
struct Branch {
    /// The plies before it.
    from: usize,
    /// The move that it replaces, after any passes that were left out.
    replaced: Vec<String>,
    written: usize,
}

pub(super) struct Replay {
    pub(super) cursor: Box<dyn Cursor>,
    pub(super) variations: Variations,
    /// The nodes of the first moves of the cursor's line. Most games need none.
    path: Vec<usize>,
    /// The moves so far as the file counts them, and the plies before the last of them.
    pub(super) written: usize,
    before_last: usize,
    /// The last move number that had no dot.
    bare_number: usize,
    branches: Vec<Branch>,
    /// The comments that wait for the first move of a variation.
    lead: Vec<String>,
    /// The rest of a variation that cannot be played, and how many brackets are open in it.
    unplayed: Option<(String, usize)>,
    /// The result in the tags, and the one that closed the moves.
    pub(super) announced: Option<String>,
    pub(super) closing: Option<String>,
    pub(super) warnings: Vec<String>,
    pub(super) failure: Option<TextError>,
}

/// How a text fares from some position.
#[derive(Clone, Copy, Default)]
pub(super) struct Trial {
    /// The moves before any bad one.
    pub(super) lead: usize,
    pub(super) is_legal: bool,
}

pub(super) fn trial(shapes: &Shapes, from: &dyn Cursor, text: &str) -> Trial {
    let mut replay = Replay::new(from.fork());
    replay.feed(shapes, text, &[]);
    let lead = replay.branches.first().map_or(replay.written, |branch| branch.written);
    Trial { lead, is_legal: lead > 0 && replay.failure.is_none() && replay.warnings.is_empty() }
}

impl Replay {
    pub(super) fn new(cursor: Box<dyn Cursor>) -> Replay {
        Replay {
            cursor,
            variations: Variations::default(),
            path: Vec::new(),
            written: 0,
            before_last: 0,
            bare_number: 0,
            branches: Vec::new(),
            lead: Vec::new(),
            unplayed: None,
            announced: None,
            closing: None,
            warnings: Vec::new(),
            failure: None,
        }
    }

    pub(super) fn is_in_variation(&self) -> bool {
        !self.branches.is_empty()
    }

    /// Puts the line so far into the tree, and returns the entry of its last move.
    pub(super) fn entry(&mut self) -> &mut Entry {
        let node = self.variations.grow(&*self.cursor, &mut self.path);
        &mut self.variations.nodes[node].entry
    }

    pub(super) fn rewind(&mut self, plies: usize) {
        self.cursor.rewind(plies);
        self.path.truncate(plies + 1);
    }

    pub(super) fn comment(&mut self, text: &str) {
        let Some(text) = comment_text(text) else { return };
        match (&mut self.unplayed, self.branches.last()) {
            (Some((unplayed, _)), _) => unplayed.extend([&text, " "]),
            (None, Some(branch)) if branch.from == self.cursor.plies() => self.lead.push(text),
            _ => self.entry().comments.push(text),
        }
    }

    /// Puts `comments` ahead of all that is said about the game.
    pub(super) fn introduce(&mut self, comments: &[String]) {
        let comments: Vec<String> = comments.iter().filter_map(|text| comment_text(text)).collect();
        if !comments.is_empty() {
            self.variations.plant(&*self.cursor).comments.splice(0..0, comments);
        }
    }

    /// Reads a line of moves, in which the words `{0}`, `{1}` and so on stand for `comments`.
    pub(super) fn feed(&mut self, shapes: &Shapes, text: &str, comments: &[&str]) {
        let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '“' | '”' | '`'));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        if let Some(number) = words.peek().and_then(|word| word.trim_end_matches(':').parse::<usize>().ok()) {
            self.bare_number = number.saturating_sub(1);
        }
        while let Some(word) = words.next().filter(|_| self.failure.is_none()) {
            // Where moves are digits, a word that looks like a result may be moves.
            let is_announced = self.announced.as_deref() == Some(word) && words.peek().is_none();
            let closes_variation = self.is_in_variation() && word.ends_with(')') && (word == ")" || !shapes.uses(')'));
            if comment_index(word).is_some() {
                self.comment(comment_at(word, comments).unwrap_or_default());
            } else if is_announced || closes_variation || self.play(word).is_err() {
                self.take_apart(shapes, word);
            }
        }
    }

    /// Reports a variation that is still open.
    pub(super) fn finish(&mut self) {
        if let Some(branch) = self.branches.first() {
            self.failure.get_or_insert(bad_move(branch.written + 1, "(", "the variation is never closed"));
        }
    }

    /// Plays all the moves of `word`, or none. The error comes with how many were legal.
    fn play(&mut self, word: &str) -> Result<(), (usize, TextError)> {
        let (plies, mut count, mut before_last) = (self.cursor.plies(), 0, self.before_last);
        for text in split_word(word, self.cursor.move_width()) {
            before_last = self.cursor.plies();
            let played = match &self.closing {
                Some(result) => Err(TextError::new(format!("it follows the result, {result}"))),
                None if self.unplayed.is_some() => Err(TextError::new("it follows a bad move")),
                None => self.cursor.advance(text),
            };
            if let Err(reason) = played {
                self.cursor.rewind(plies);
                return Err((count, bad_move(self.written + count + 1, text, &reason.to_string())));
            }
            count += 1;
        }
        (self.written, self.before_last) = (self.written + count, before_last);
        if count > 0 && self.is_in_variation() {
            self.entry();
            self.variations.nodes[self.path[plies + 1]].entry.lead.append(&mut self.lead);
        }
        Ok(())
    }

    /// Reads a word that is more than moves, or is a bad one.
    fn take_apart(&mut self, shapes: &Shapes, word: &str) {
        if shapes.is_result(word) && !self.is_in_variation() {
            self.closing = Some(word.to_owned());
            return;
        }
        let is_mark = |c: char| matches!(c, '(' | ')' | '$' | '!' | '?') && (!shapes.uses(c) || word.len() == 1);
        let is_sign = |c: char| {
            let is_symbol = !c.is_alphanumeric() && !c.is_control() && !"-.@{}\u{fffd}".contains(c);
            let has_meaning = is_mark(c) || shapes.uses(c) || (shapes.is_numeric && c.is_ascii());
            is_symbol && !has_meaning
        };
        let mut rest = if self.is_in_variation() { word } else { without_move_number(word) };
        let mut follows_move = false;
        while let Some(first) = rest.chars().next().filter(|_| self.failure.is_none()) {
            let tail = &rest[first.len_utf8()..];
            let after = match first {
                '$' if is_mark(first) => tail.trim_start_matches(|c: char| c.is_ascii_digit()),
                '!' | '?' if is_mark(first) => tail.trim_start_matches(['!', '?']),
                _ if is_mark(first) || is_sign(first) => tail,
                _ => tail.trim_start_matches(|c| !is_mark(c) && !is_sign(c)),
            };
            let (piece, written) = (&rest[..rest.len() - after.len()], self.written);
            match piece {
                "(" if self.unplayed.is_none() => self.open(),
                ")" if self.is_in_variation() && self.unplayed.as_ref().is_none_or(|(_, open)| *open == 0) => {
                    self.close()
                }
                _ if self.unplayed.is_some() => self.leave_unplayed(piece),
                _ if is_sign(first) || piece == "-" => {}
                _ if first == '$' && is_mark(first) && piece.len() > 1 => self.entry().glyphs.push(piece.to_owned()),
                // Alone, such marks may stand for a move that was not known.
                _ if matches!(first, '!' | '?') && is_mark(first) && follows_move => self.judge(piece),
                _ if !shapes.is_numeric && self.take_label(piece, after) => {}
                _ => self.play_or_fail(piece),
            }
            (rest, follows_move) = (after, self.written > written && !is_mark(first));
        }
    }

    /// Whether `piece` is a side's name or a move number with no dot. Numbers must count up,
    /// so that half a move is not taken for one; some programs count 1, 3, 5.
    fn take_label(&mut self, piece: &str, after: &str) -> bool {
        let number =
            piece.parse().ok().filter(|&number: &usize| matches!(number.checked_sub(self.bare_number), Some(1 | 2)));
        self.bare_number = number.unwrap_or(self.bare_number);
        let is_initial =
            |name: &str| after.starts_with(':') && name.get(..1).is_some_and(|it| it.eq_ignore_ascii_case(piece));
        number.is_some()
            || self.cursor.side_names().iter().any(|name| name.eq_ignore_ascii_case(piece) || is_initial(name))
    }

    fn judge(&mut self, marks: &str) {
        match &mut self.entry().judgement {
            judgement if judgement.is_empty() => marks.clone_into(judgement),
            _ => self.comment(marks),
        }
    }

    fn play_or_fail(&mut self, piece: &str) {
        match self.play(piece) {
            Ok(()) => {}
            Err((_, reason)) if self.is_in_variation() => {
                self.warnings.push(format!("a variation is kept as a comment from its {reason}"));
                self.unplayed = Some((format!("{piece} "), 0));
            }
            Err((legal, reason)) => (self.written, self.failure) = (self.written + legal, Some(reason)),
        }
    }

    fn leave_unplayed(&mut self, piece: &str) {
        if let Some((text, open)) = &mut self.unplayed {
            text.extend([piece, " "]);
            *open = *open + usize::from(piece == "(") - usize::from(piece == ")");
        }
    }

    fn open(&mut self) {
        let from = self.before_last;
        let replaced: Vec<String> = (from..self.cursor.plies()).map(|index| self.cursor.ply(index).text).collect();
        // The move goes into the tree first, so that within a variation it stays ahead of its alternatives.
        self.entry();
        self.branches.push(Branch { from, written: self.written, replaced });
        self.written = self.written.saturating_sub(usize::from(from < self.cursor.plies()));
        self.rewind(from);
    }

    fn close(&mut self) {
        let Some(branch) = self.branches.pop() else { return };
        self.rewind(branch.from);
        for text in &branch.replaced {
            self.failure = self.failure.take().or(self.cursor.advance(text).err());
        }
        (self.written, self.before_last) = (branch.written, branch.from);
        let unplayed = self.unplayed.take().and_then(|(text, _)| comment_text(&text));
        let left = std::mem::take(&mut self.lead);
        self.entry().comments.extend(left.into_iter().chain(unplayed));
    }
}
