//! Finding where each game of a file begins and ends.

use super::Record;
use super::draft::{Draft, after_result};
use super::lines::{Line, Lines, is_prose, legal_lead};
use super::looks::Looks;
use super::tags::{Tags, starts_tag};
use crate::{Notation, TextError};

/// This many legal moves from the start show that a line begins a game.
const CONVINCING_LEAD: usize = 3;

/// The games in `text`, one at a time, for the game that begins at `start`.
///
/// It reads saved games, other PGN, and bare move lists or positions, either
/// one to a line or spread over several. Titles and comments are skipped. A
/// game that cannot be read in full is an error, and those after it are still read.
pub fn read<'a, G: Notation>(
    start: &G,
    text: &'a str,
) -> impl Iterator<Item = Result<Record<G>, TextError>> + use<'a, G> {
    let mut games = Games {
        looks: Looks::of(start),
        start: start.clone(),
        lines: Lines::new(text),
        open: None,
        has_titles: false,
        is_list: false,
        under_title: false,
    };
    std::iter::from_fn(move || games.next_draft().map(Draft::replay))
}

struct Games<'a, G> {
    start: G,
    looks: Looks,
    lines: Lines<'a>,
    /// The game being gathered.
    open: Option<Draft<G>>,
    /// Whether the first game has a title. Only then may the others.
    has_titles: bool,
    /// Whether the file has shown itself to hold a game a line.
    is_list: bool,
    /// Whether the last line was a title.
    under_title: bool,
}

impl<'a, G: Notation> Games<'a, G> {
    fn next_draft(&mut self) -> Option<Draft<G>> {
        while let Some(line) = self.lines.next() {
            let begun = if starts_tag(line.raw) { self.take_tags(&line) } else { self.take_text(line) };
            if let Some(finished) = begun.and_then(|draft| self.open.replace(draft)) {
                return Some(finished);
            }
        }
        self.open.take()
    }

    /// Adds a line of tags to the open game, or returns the game that it begins.
    fn take_tags(&mut self, line: &Line<'a>) -> Option<Draft<G>> {
        self.under_title = false;
        let mut tags = Tags::default();
        let rest = tags.add(line.raw);
        let mut begun = None;
        let draft = match &mut self.open {
            Some(draft) if draft.lines == 0 && draft.tags.as_ref().is_some_and(|open| !open.clashes_with(&tags)) => {
                draft.tags.get_or_insert_default().extend(tags);
                draft
            }
            _ => begun.insert(Draft::tagged(self.start.clone(), tags)),
        };
        if starts_tag(&rest) {
            draft.tags.get_or_insert_default().damage(line.number);
        } else {
            let (text, note) = self.lines.tidy(&rest);
            draft.add(&with_moves_in_note(text, &note, &self.looks));
        }
        begun
    }

    /// Adds any other line to the open game, or returns the game that it begins.
    fn take_text(&mut self, mut line: Line<'a>) -> Option<Draft<G>> {
        let under_title = std::mem::take(&mut self.under_title);
        let moves = with_moves_in_note(without_label(&line.text, &self.looks).to_owned(), &line.note, &self.looks);
        let is_tagged = |draft: &Draft<G>| draft.tags.is_some() && !draft.is_closed();
        if !self.open.as_ref().is_some_and(is_tagged) {
            let is_legal = |position: &G| after_result(position, &moves).is_some();
            let reached = self.open.as_ref().and_then(|draft| draft.reached.as_ref());
            if !reached.is_some_and(is_legal) && !is_legal(&self.start) {
                match self.lines.position(&mut line, &self.looks) {
                    Some(Ok((position, moves))) => return Some(self.begin(Ok(position), &moves)),
                    Some(Err(error)) => return Some(self.begin(Err(error), "")),
                    None if self.take_title(&line) => return None,
                    None => {}
                }
            }
            if under_title || !self.continues(&line, &moves) {
                return Some(self.begin(Ok(self.start.clone()), &moves));
            }
        } else if line.follows_blank
            && self.open.as_ref().is_some_and(|draft| draft.lines > 0)
            && self.heads_tags(&line)
        {
            return None;
        }
        self.open.as_mut()?.add(&moves);
        None
    }

    fn begin(&mut self, start: Result<G, TextError>, moves: &str) -> Draft<G> {
        self.is_list |= self.open.as_ref().is_some_and(|draft| draft.lines == 1 && draft.reached.is_some());
        let mut draft = Draft::new(start);
        draft.add(moves);
        draft
    }

    /// Whether `line` is a title. One that ends the file is not: it may be the end of a game.
    fn take_title(&mut self, line: &Line<'a>) -> bool {
        let may_be_one = self.open.is_none() || (self.has_titles && self.lines.clone().next().is_some());
        self.under_title = (may_be_one || self.heads_tags(line)) && is_prose(&self.start, &line.text, &self.looks);
        self.has_titles |= self.under_title;
        self.under_title
    }

    /// Whether `line` is the title of a tagged game that follows it.
    fn heads_tags(&self, line: &Line<'a>) -> bool {
        self.lines.clone().next().is_some_and(|next| starts_tag(next.raw))
            && is_prose(&self.start, &line.text, &self.looks)
    }

    /// Whether a line of `moves` belongs to the open game.
    ///
    /// In doubt it does, since a bad move is then reported and does not cut the game short.
    fn continues(&self, line: &Line<'a>, moves: &str) -> bool {
        let Some(draft) = self.open.as_ref().filter(|draft| draft.tags.is_none()) else { return false };
        let is_game = after_result(&self.start, moves).is_some();
        let is_result = super::result::Stated::parse(moves).is_some();
        let is_wrapped = draft.lines > 1 && !line.follows_blank;
        match (leading_number(moves), &draft.reached) {
            (Some(1), _) if draft.lines > 0 => false,
            // Numbers count the games of a list as well as the moves of a game.
            (Some(2..), _) if !is_game || legal_lead(&self.start, moves) < CONVINCING_LEAD => !self.is_list,
            (_, Some(reached)) if reached.outcome().is_some() => is_result,
            (_, Some(reached)) if after_result(reached, moves).is_some() => {
                !(self.is_list && is_game && draft.lines == 1) || is_result
            }
            _ if self.is_list && draft.lines <= 1 => false,
            _ if is_game && !is_wrapped && draft.lines <= 1 => false,
            (_, reached) => {
                let lead = legal_lead(&self.start, moves);
                lead < CONVINCING_LEAD || reached.as_ref().is_some_and(|reached| legal_lead(reached, moves) >= lead)
            }
        }
    }
}

/// The move number that starts `moves`.
fn leading_number(moves: &str) -> Option<u32> {
    moves.split_once(['.', ')'])?.0.trim().parse().ok()
}

/// `text` without a label before its moves, as in `Game 3: f5d6`.
fn without_label<'t>(text: &'t str, looks: &Looks) -> &'t str {
    let is_label = |label: &str| {
        label.contains(char::is_alphabetic)
            && !label.split_whitespace().any(|word| word.len() > 1 && looks.is_mostly_moves(word))
    };
    match text.split_once(':') {
        Some((label, moves)) if is_label(label) && looks.is_mostly_moves(moves) => moves,
        _ => text,
    }
}

/// `text`, and `note` too if it is more moves: semicolons then separate them, and start no comment.
fn with_moves_in_note(text: String, note: &str, looks: &Looks) -> String {
    let is_moves = !note.contains(':') && looks.is_mostly_moves(note) && !looks.is_mostly_moves("1");
    if is_moves { format!("{text} {}", note.replace(';', " ")) } else { text }
}
