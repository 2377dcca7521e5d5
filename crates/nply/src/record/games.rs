//! Finding where each game of a file begins and ends.

use super::Record;
use super::draft::Draft;
use super::lines::{Line, Lines};
use super::looks::Looks;
use super::moves::{Moves, is_prose};
use super::result::Stated;
use super::tags::{Tags, starts_tag};
use crate::{Notation, TextError};

/// This many legal moves from the start show that a line begins a game.
const CONVINCING_LEAD: usize = 3;
/// How many lines are consulted on whether a file holds a game a line.
const LINES_AHEAD: usize = 8;

/// The games in `text`, one at a time, for the game that begins at `start`.
///
/// It reads saved games, other PGN, and bare move lists or positions, either
/// one to a line or spread over several. Titles, comments and variations are skipped. A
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
            draft.add(&Moves::of(&text, &note, &self.looks));
        }
        begun
    }

    /// Adds any other line to the open game, or returns the game that it begins.
    fn take_text(&mut self, mut line: Line<'a>) -> Option<Draft<G>> {
        let under_title = std::mem::take(&mut self.under_title);
        let moves = Moves::of(&line.text, &line.note, &self.looks);
        match &self.open {
            Some(draft) if draft.tags.is_some() && !draft.is_closed() => {
                if draft.lines > 0 && line.follows_blank && self.heads_tags(&line) {
                    return None;
                }
            }
            _ => {
                let is_legal = |position: &G| moves.played_from(position).is_some();
                if !self.unfinished().is_some_and(is_legal) && !is_legal(&self.start) {
                    // In the middle of a game, a few stray letters are a bad move and not a bad board.
                    let is_stray = self.unfinished().is_some() && self.looks.is_short_of_position(&line.text);
                    match self.lines.position(&mut line, &self.looks) {
                        Some(Ok((position, moves))) => {
                            return Some(self.begin(Ok(position), Moves::of(&moves, "", &self.looks)));
                        }
                        Some(Err(error)) if !is_stray => return Some(self.begin(Err(error), Moves::default())),
                        None if self.take_title(&line) => return None,
                        _ => {}
                    }
                }
                if under_title || !self.continues(&line, &moves) {
                    return Some(self.begin_at_start(&line, moves));
                }
            }
        }
        self.open.as_mut()?.add(&moves);
        None
    }

    /// Where the open game stands, if it has no tags, is legal so far and could go on.
    fn unfinished(&self) -> Option<&G> {
        self.open
            .as_ref()
            .filter(|draft| draft.lines > 0 || !self.is_list)?
            .reached
            .as_ref()
            .filter(|reached| reached.outcome().is_none())
    }

    fn begin_at_start(&mut self, line: &Line<'a>, moves: Moves) -> Draft<G> {
        if moves.played_from(&self.start).is_none() && self.is_prose(line) {
            let reason =
                format!("line {} (`{:.24}`) is neither a list of moves nor a position", line.number, line.text);
            return self.begin(Err(TextError::new(reason)), moves);
        }
        let counts_games = self.open.is_some() && moves.number.is_some_and(|number| number > 1);
        self.begin(Ok(self.start.clone()), if counts_games { moves.without_number() } else { moves })
    }

    fn begin(&mut self, start: Result<G, TextError>, moves: Moves) -> Draft<G> {
        self.is_list |= self.open.as_ref().is_some_and(|draft| draft.lines <= 1 && draft.reached.is_some());
        let mut draft = Draft::new(start);
        draft.add(&moves);
        draft
    }

    fn is_prose(&self, line: &Line<'a>) -> bool {
        is_prose(&self.start, &Moves::of(&line.text, &line.note, &self.looks).text, &self.looks)
    }

    fn next_moves(&self) -> Option<Moves> {
        self.lines.clone().next().map(|next| Moves::of(&next.text, &next.note, &self.looks))
    }

    /// Whether `line` is a title. After the first game, only a line that another game follows can be one.
    fn take_title(&mut self, line: &Line<'a>) -> bool {
        let heads_game = |next: Moves| {
            let goes_on = |reached: &G| next.legal_lead(reached) >= next.legal_lead(&self.start);
            !(self.looks.is_mostly_moves(&next.text) && self.unfinished().is_some_and(goes_on))
        };
        let may_be_one = self.open.is_none() || (self.has_titles && self.next_moves().is_some_and(heads_game));
        self.under_title = (may_be_one && self.is_prose(line)) || self.heads_tags(line);
        self.has_titles |= self.under_title;
        self.under_title
    }

    /// Whether `line` is the title of a tagged game that follows it.
    fn heads_tags(&self, line: &Line<'a>) -> bool {
        self.lines.clone().next().is_some_and(|next| starts_tag(next.raw))
            && self.is_prose(line)
            && Stated::parse(&line.text).is_none()
    }

    /// Whether a line of `moves` belongs to the open game.
    ///
    /// In doubt it does, since a bad move is then reported and does not cut the game short.
    fn continues(&self, line: &Line<'a>, moves: &Moves) -> bool {
        let Some(draft) = self.open.as_ref().filter(|draft| draft.tags.is_none()) else { return false };
        let is_game = moves.played_from(&self.start).is_some();
        let lead = || moves.legal_lead(&self.start);
        let fits_start_better = || lead() > draft.reached.as_ref().map_or(0, |reached| moves.legal_lead(reached));
        let is_listed = self.is_list && draft.lines <= 1;
        match (moves.number, &draft.reached) {
            _ if Stated::parse(&moves.text).is_some() && !self.looks.has_numeric_moves() => true,
            (Some(1), _) if draft.lines > 0 => false,
            // Numbers count the games of a list as well as the moves of a game.
            (Some(2..), _) if draft.lines > 1 || !(is_listed || lead() >= CONVINCING_LEAD) => true,
            (_, Some(reached)) if reached.outcome().is_some() => false,
            (_, Some(reached)) if moves.played_from(reached).is_some() => !(is_listed && is_game && draft.lines == 1),
            _ if is_listed || (lead() >= CONVINCING_LEAD && fits_start_better()) => false,
            _ if draft.lines == 1 => !self.list_goes_on().unwrap_or_else(fits_start_better),
            _ if draft.lines == 0 || line.follows_blank => {
                !(is_game && lead() > 1 && self.list_goes_on() != Some(false))
            }
            _ => true,
        }
    }

    /// Whether most of the next few lines of moves are games of their own. `None` if there are none.
    fn list_goes_on(&self) -> Option<bool> {
        let ahead = self.lines.clone().take(LINES_AHEAD).map(|next| Moves::of(&next.text, &next.note, &self.looks));
        let lists: Vec<Moves> = ahead.filter(|next| self.looks.is_mostly_moves(&next.text)).collect();
        let games = lists.iter().filter(|next| next.played_from(&self.start).is_some()).count();
        (!lists.is_empty()).then_some(2 * games > lists.len())
    }
}
