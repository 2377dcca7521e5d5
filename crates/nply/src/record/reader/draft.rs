//! One game while it is being read: its moves so far, its notes, and the first thing that was wrong.

use super::limits::{self, MAX_DEPTH, MAX_ITEMS};
use super::{header, result_tags};
use crate::notation::tags::Tags;
use crate::notation::typed_moves::bad_move;
use crate::record::game_record::Record;
use crate::record::notes::{DERIVED_TAGS, Notes};
use crate::record::result::Stated;
use crate::record::variations::{Entry, Variations, comment_text};
use crate::{History, Notation, Side, TextError, printable};

/// A warning names this many things, and counts the others.
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub(super) struct Warnings {
    named: Vec<String>,
    others: usize,
}

impl Warnings {
    pub(super) fn add(&mut self, warning: String) {
        if self.named.len() < MOST_WARNINGS { self.named.push(warning) } else { self.others += 1 }
    }

    pub(super) fn append(&mut self, more: Warnings) {
        more.named.into_iter().for_each(|warning| self.add(warning));
        self.others += more.others;
    }

    pub(super) fn text(&self) -> Option<String> {
        let others = if self.others == 0 { String::new() } else { format!("; and {} more like these", self.others) };
        (!self.named.is_empty()).then(|| printable(&(self.named.join("; ") + &others)))
    }
}

/// Where to go on when a variation closes.
pub(super) struct Branch<M> {
    /// The plies before it.
    from: usize,
    /// The move that it replaces, after any passes that were left out.
    replaced: Vec<M>,
    written: usize,
}

pub(crate) struct Draft<G: Notation> {
    pub(super) tags: Tags,
    /// The line that is being read.
    pub(super) history: History<G>,
    pub(super) variations: Variations,
    /// The nodes of the first moves of that line. Most games need none.
    pub(super) path: Vec<usize>,
    pub(super) branches: Vec<Branch<G::Move>>,
    /// The comments that wait for the first move of a variation.
    pub(super) lead: Vec<String>,
    /// The rest of a variation that cannot be played, and its depth.
    pub(super) unplayed: Option<(String, usize)>,
    /// The moves so far as the file counts them, and the plies before the last of them.
    pub(super) written: usize,
    pub(super) before_last: usize,
    pub(super) last_number: Option<usize>,
    /// The result in the tags, and the one that closed the moves.
    pub(super) announced: Option<String>,
    pub(super) closing: Option<String>,
    pub(super) resigned: Option<Side>,
    /// Whether it is in our own format.
    pub(super) is_ours: bool,
    /// Whether its format says that no more moves follow.
    pub(super) is_complete: bool,
    pub(super) items: usize,
    pub(super) warnings: Warnings,
    pub(super) failure: Option<TextError>,
}

impl<G: Notation> Draft<G> {
    pub(super) fn new(history: History<G>) -> Draft<G> {
        Draft {
            tags: Tags::default(),
            before_last: history.moves().len(),
            history,
            variations: Variations::default(),
            path: Vec::new(),
            branches: Vec::new(),
            lead: Vec::new(),
            unplayed: None,
            written: 0,
            last_number: None,
            announced: None,
            closing: None,
            resigned: None,
            is_ours: false,
            is_complete: false,
            items: 0,
            warnings: Warnings::default(),
            failure: None,
        }
    }

    /// A game from `start`. If that is an error, so is the game.
    pub(super) fn from(usual: &G, start: Result<History<G>, TextError>) -> Draft<G> {
        let failure = start.as_ref().err().cloned();
        Draft { failure, ..Draft::new(start.unwrap_or_else(|_| History::new(usual.clone()))) }
    }

    /// A game that begins where `tags` say.
    pub(super) fn with_tags(usual: &G, mut tags: Tags) -> Draft<G> {
        let is_ours = header::version(&tags).is_some();
        let draft = Draft::from(usual, header::beginning(usual, &mut tags));
        let announced = tags.get("Result").filter(|text| Stated::parse(text).is_some()).map(str::to_owned);
        Draft { tags, is_ours, announced, ..draft }
    }

    pub(super) fn fail(&mut self, error: TextError) {
        self.failure.get_or_insert(error);
    }

    /// Counts towards the limit, and returns whether the game is still sound.
    pub(super) fn count_items(&mut self, items: usize) -> bool {
        self.items += items;
        if self.items > MAX_ITEMS && self.failure.is_none() {
            self.fail(limits::too_many());
        }
        self.failure.is_none()
    }

    pub(super) fn limit_depth(&mut self, depth: usize) {
        if depth > MAX_DEPTH {
            self.fail(limits::too_deep());
        }
    }

    /// Plays all of `moves`, or none. The error comes with how many were legal.
    pub(super) fn play_all<'t>(&mut self, moves: impl Iterator<Item = &'t str>) -> Result<(), (usize, TextError)> {
        let (plies, mut count, mut before_last) = (self.history.moves().len(), 0, self.before_last);
        for text in moves.take(MAX_ITEMS + 1) {
            before_last = self.history.moves().len();
            if let Err(reason) = self.history.play_after_passes(text) {
                self.rewind(plies);
                return Err((count, bad_move(self.written + count + 1, text, &reason.to_string())));
            }
            count += 1;
        }
        (self.written, self.before_last) = (self.written + count, before_last);
        if self.count_items(count) && count > 0 && self.depth() > 0 {
            self.entry();
            self.variations.nodes[self.path[plies + 1]].entry.lead.append(&mut self.lead);
        }
        Ok(())
    }

    pub(super) fn rewind(&mut self, plies: usize) {
        while self.history.moves().len() > plies {
            self.history.undo();
        }
        self.path.truncate(plies + 1);
    }

    /// Plays again what [`rewind`](Draft::rewind) took back.
    pub(super) fn replay(&mut self, moves: Vec<G::Move>) {
        for mv in moves {
            self.history.play(mv).expect("the move was played here before");
        }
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
        let Some(text) = comment_text(text).filter(|_| self.count_items(1)) else { return };
        if self.depth() > 0 && self.awaits_move() { self.lead.push(text) } else { self.entry().comments.push(text) }
    }

    /// A comment, unless it is the line by which a saved game says who resigned.
    pub(super) fn remark(&mut self, text: &str) {
        match self.resignation_in(text) {
            Some(side) => self.resigned = Some(side),
            None => self.comment(text),
        }
    }

    pub(super) fn resignation_in(&self, remark: &str) -> Option<Side> {
        let (name, verb) = remark.trim().rsplit_once(' ')?;
        let side = Side::BOTH.into_iter().find(|&side| G::side_name(side).eq_ignore_ascii_case(name));
        side.filter(|_| verb.eq_ignore_ascii_case("resigned") && self.resigned.is_none())
    }

    /// Puts `comments` ahead of all that is said about the game.
    pub(super) fn introduce(&mut self, comments: &[String]) {
        if !comments.is_empty() && self.count_items(comments.len()) {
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

    pub(super) fn add_glyph(&mut self, glyph: &str) {
        if self.count_items(1) {
            self.entry().glyphs.push(glyph.to_owned());
        }
    }

    /// How many variations are open.
    pub(super) fn depth(&self) -> usize {
        self.branches.len()
    }

    pub(super) fn open_variation(&mut self) {
        let (from, written) = (self.before_last, self.written);
        // The move goes into the tree first, so that within a variation it stays ahead of its alternatives.
        self.entry();
        let replaced = self.history.moves()[from..].to_vec();
        self.written = written.saturating_sub(usize::from(!replaced.is_empty()));
        self.branches.push(Branch { from, written, replaced });
        self.limit_depth(self.depth());
        self.rewind(from);
    }

    pub(super) fn close_variation(&mut self) {
        let Some(branch) = self.branches.pop() else { return };
        self.rewind(branch.from);
        self.replay(branch.replaced);
        (self.written, self.before_last) = (branch.written, branch.from);
        let left = std::mem::take(&mut self.lead);
        self.entry().comments.extend(left);
    }

    /// Fails if a variation is still open.
    pub(super) fn end_moves(&mut self) {
        if let Some(branch) = self.branches.first() {
            self.fail(bad_move(branch.written + 1, "(", "the variation is never closed"));
        }
    }

    pub(super) fn finish(mut self) -> Result<Record<G>, TextError> {
        self.end_moves();
        let Draft { mut tags, history, variations, closing, mut resigned, is_ours, mut warnings, failure, .. } = self;
        if let Some(failure) = failure {
            return Err(warnings.text().map_or(failure.clone(), |text| TextError::new(format!("{failure}; {text}"))));
        }
        let mismatch = result_tags::settle(&history, &mut tags, closing.as_deref(), &mut resigned);
        let is_cut_off = is_ours && closing.is_none() && history.outcome().is_none();
        let cut_off = is_cut_off.then(|| "no result closes the moves, so the file may have been cut off".to_owned());
        warnings.named.splice(0..0, mismatch.or(cut_off));
        let players = Side::BOTH.map(|side| header::take_player::<G>(&mut tags, side));
        for name in DERIVED_TAGS {
            tags.remove(name).into_iter().for_each(|value| tags.add(&format!("Source{name}"), &value));
        }
        let notes = Notes::new(&history, tags, resigned, variations);
        Ok(Record { history, players, warning: warnings.text(), notes })
    }
}
