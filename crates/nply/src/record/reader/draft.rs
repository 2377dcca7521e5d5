//! One game while it is being read: its moves so far, its notes, and the first thing that was wrong.

use super::limits::{self, MAX_ITEMS};
use super::{header, result_tags};
use crate::notation::tags::Tags;
use crate::notation::typed_moves::bad_move;
use crate::record::game_record::Record;
use crate::record::notes::{DERIVED_TAGS, Notes};
use crate::record::variations::{Entry, Variations, comment_text};
use crate::{History, Notation, Side, TextError, printable};

/// A warning names this many things, and counts the others.
const MOST_WARNINGS: usize = 20;

/// Where to go on when a variation closes.
pub(super) struct Branch<M> {
    /// The plies before it.
    from: usize,
    /// The move that it replaces, after any passes that were left out.
    replaced: Vec<M>,
    written: usize,
}

pub(super) struct Draft<G: Notation> {
    /// The line of play that is being read.
    pub(super) history: History<G>,
    pub(super) branches: Vec<Branch<G::Move>>,
    pub(super) tags: Tags,
    variations: Variations,
    /// The nodes of the first moves of that line. Most games need none.
    path: Vec<usize>,
    /// The comments that wait for the first move of a variation.
    lead: Vec<String>,
    /// The rest of a variation that cannot be played, and its depth.
    pub(super) unplayed: Option<(String, usize)>,
    /// The moves so far as the file counts them, and the plies before the last of them.
    pub(super) written: usize,
    before_last: usize,
    pub(super) last_number: usize,
    /// The result that closed the moves.
    pub(super) closing: Option<String>,
    pub(super) resigned: Option<Side>,
    /// Whether it is in our own format.
    pub(super) is_ours: bool,
    /// The line of the file that an error names, in a format with a grammar.
    pub(super) line: Option<usize>,
    bytes: usize,
    items: usize,
    warnings: Vec<String>,
    pub(super) failure: Option<TextError>,
}

impl<G: Notation> Draft<G> {
    pub(super) fn new(history: History<G>) -> Draft<G> {
        Draft {
            before_last: history.moves().len(),
            history,
            branches: Vec::new(),
            tags: Tags::default(),
            variations: Variations::default(),
            path: Vec::new(),
            lead: Vec::new(),
            unplayed: None,
            written: 0,
            last_number: 0,
            closing: None,
            resigned: None,
            is_ours: false,
            line: None,
            bytes: 0,
            items: 0,
            warnings: Vec::new(),
            failure: None,
        }
    }

    /// Gives a game that has no moves yet another start. If that is an error, so is the game.
    pub(super) fn start_at(&mut self, start: Result<History<G>, TextError>) {
        let root = std::mem::take(&mut self.variations).nodes.into_iter().next().unwrap_or_default();
        self.path.clear();
        match start {
            Ok(start) => self.history = start,
            Err(error) => self.fail(error),
        }
        self.introduce(&root.entry.comments);
    }

    /// Begins where the tags say.
    pub(super) fn apply_tags(&mut self) {
        self.is_ours = header::version(&self.tags).is_some();
        let start = header::beginning(self.history.start(), &mut self.tags);
        self.start_at(start);
    }

    pub(super) fn fail(&mut self, error: TextError) {
        let located = || self.line.map(|line| TextError::new(format!("{error} (line {line})")));
        self.failure.get_or_insert_with(|| located().unwrap_or(error.clone()));
    }

    /// Fails at the next move, which is written as `text`.
    pub(super) fn refuse(&mut self, text: &str, reason: &str) {
        self.fail(bad_move(self.written + 1, text, reason));
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.warnings.extend((self.warnings.len() < MAX_ITEMS).then_some(warning));
    }

    pub(super) fn warning(&self) -> Option<String> {
        let (named, others) = self.warnings.split_at(self.warnings.len().min(MOST_WARNINGS));
        let others = if others.is_empty() { String::new() } else { format!("; and {} more like these", others.len()) };
        (!named.is_empty()).then(|| printable(&(named.join("; ") + &others)))
    }

    /// Counts towards the limits, and returns whether the game is still sound.
    pub(super) fn count(&mut self, bytes: usize, items: usize) -> bool {
        (self.bytes, self.items) = (self.bytes + bytes, self.items + items);
        if self.failure.is_none() {
            limits::check(self.bytes, self.items, 0).unwrap_or_else(|error| self.fail(error));
        }
        self.failure.is_none()
    }

    /// Plays all of `moves`, or none. The error comes with how many were legal.
    pub(super) fn play_all<'t>(&mut self, moves: impl Iterator<Item = &'t str>) -> Result<(), (usize, TextError)> {
        let (plies, mut count, mut before_last) = (self.history.moves().len(), 0, self.before_last);
        for text in moves.take(MAX_ITEMS + 1) {
            before_last = self.history.moves().len();
            if let Err(reason) = self.history.play_after_passes(text) {
                self.rewind(plies, &[]);
                return Err((count, bad_move(self.written + count + 1, text, &reason.to_string())));
            }
            count += 1;
        }
        (self.written, self.before_last) = (self.written + count, before_last);
        if self.count(0, count) && count > 0 && !self.branches.is_empty() {
            self.entry();
            self.variations.nodes[self.path[plies + 1]].entry.lead.append(&mut self.lead);
        }
        Ok(())
    }

    /// Goes back to so many `plies`, and then plays `moves` that were played there before.
    pub(super) fn rewind(&mut self, plies: usize, moves: &[G::Move]) {
        while self.history.moves().len() > plies {
            self.history.undo();
        }
        self.path.truncate(plies + 1);
        moves.iter().for_each(|&mv| self.history.play(mv).expect("the move was played here before"));
    }

    /// Puts the line so far into the tree, and returns the entry of its last move.
    pub(super) fn entry(&mut self) -> &mut Entry {
        let node = self.variations.grow(&self.history, &mut self.path);
        &mut self.variations.nodes[node].entry
    }

    /// Whether no move has been played in the game, or in the variation that is open.
    fn awaits_move(&self) -> bool {
        self.history.moves().len() == self.branches.last().map_or(0, |branch| branch.from)
    }

    pub(super) fn comment(&mut self, text: &str) {
        let Some(text) = comment_text(text).filter(|_| self.count(0, 1)) else { return };
        let leads = !self.branches.is_empty() && self.awaits_move();
        if leads { self.lead.push(text) } else { self.entry().comments.push(text) }
    }

    /// Puts `comments` ahead of all that is said about the game.
    pub(super) fn introduce(&mut self, comments: &[String]) {
        if !comments.is_empty() && self.count(0, comments.len()) {
            let comments = comments.iter().filter_map(|text| comment_text(text));
            self.variations.plant(&self.history).comments.splice(0..0, comments);
        }
    }

    pub(super) fn judge(&mut self, marks: &str) {
        if !marks.is_empty() && !self.awaits_move() && self.entry().judgement.is_empty() {
            marks.clone_into(&mut self.entry().judgement);
        } else {
            self.comment(marks);
        }
    }

    pub(super) fn open_variation(&mut self) {
        let (from, written) = (self.before_last, self.written);
        // The move goes into the tree first, so that within a variation it stays ahead of its alternatives.
        self.entry();
        let replaced = self.history.moves()[from..].to_vec();
        self.written = written.saturating_sub(usize::from(!replaced.is_empty()));
        self.branches.push(Branch { from, written, replaced });
        self.rewind(from, &[]);
    }

    pub(super) fn close_variation(&mut self) {
        let Some(branch) = self.branches.pop() else { return self.refuse(")", "no variation is open") };
        self.rewind(branch.from, &branch.replaced);
        (self.written, self.before_last) = (branch.written, branch.from);
        let left = std::mem::take(&mut self.lead);
        self.entry().comments.extend(left);
    }

    pub(super) fn finish(mut self) -> Result<Record<G>, TextError> {
        if let Some(branch) = self.branches.first() {
            self.fail(bad_move(branch.written + 1, "(", "the variation is never closed"));
        }
        if let Some(failure) = &self.failure {
            return Err(self.warning().map_or(failure.clone(), |text| TextError::new(format!("{failure}; {text}"))));
        }
        let mismatch = result_tags::settle(&self.history, &mut self.tags, self.closing.as_deref(), &mut self.resigned);
        let is_cut_off = self.is_ours && self.closing.is_none() && self.history.outcome().is_none();
        let cut_off = is_cut_off.then(|| "no result closes the moves, so the file may have been cut off".to_owned());
        self.warnings.splice(0..0, mismatch.or(cut_off));
        let (warning, mut tags) = (self.warning(), self.tags);
        let players = Side::BOTH.map(|side| header::take_player::<G>(&mut tags, side));
        for name in DERIVED_TAGS {
            tags.remove(name).into_iter().for_each(|value| tags.add(&format!("Source{name}"), &value));
        }
        let notes = Notes::new(&self.history, tags, self.resigned, self.variations);
        Ok(Record { history: self.history, players, warning, notes })
    }
}
