//! Whether a line of moves goes on with the game above it, or starts the next.

use super::line::Rules;
use super::move_list::MoveList;
use crate::Notation;

/// This many legal moves from the start show that a line begins a game.
pub(crate) const CONVINCING: usize = 3;

/// The lines of bare moves that the game above has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lines {
    pub(crate) count: usize,
    pub(crate) bytes: usize,
    /// The most moves in a line, and in a word.
    pub(crate) most_moves: usize,
    pub(crate) longest_run: usize,
    /// Whether they were refused, since they may as well be a game each.
    pub(crate) is_unclear: bool,
}

/// What stands above a line.
pub(crate) struct Above<'a, G> {
    /// Where the game stands, if it is legal so far.
    pub(crate) reached: Option<&'a G>,
    pub(crate) lines: Lines,
    /// Whether the file has had a game on one line.
    pub(crate) is_list: bool,
    /// Whether a title or fields, and whether a blank line, stand in between.
    pub(crate) has_title: bool,
    pub(crate) has_blank: bool,
}

pub(crate) enum Boundary {
    SameGame,
    NextGame,
    Unclear,
}

impl<G: Notation> Above<'_, G> {
    /// In doubt a bad line goes on, since it is then reported and cuts no game short.
    pub(crate) fn boundary(&self, rules: &Rules<G>, list: MoveList<'_>) -> Boundary {
        let (lines, number) = (self.lines, list.number(rules.style));
        let is_over = self.reached.is_some_and(|position| position.outcome().is_some());
        // A number before spaced moves counts those. Before a run, it may count the games of a list.
        let counts_moves = number.is_some() && (lines.count > 1 || lines.longest_run.max(list.longest_run) == 1);
        if lines.count > 0 && (number == Some(1) || list.is_labelled() || (is_over && !counts_moves)) {
            return Boundary::NextGame;
        }
        let begins = rules.trial(list.moves);
        let goes_on = self.reached.map(|from| rules.played(from, list.moves).0).unwrap_or_default();
        let is_next = match lines.count {
            0 => begins.is_legal && !goes_on.is_legal,
            _ if counts_moves => !goes_on.is_legal && begins.is_legal && begins.moves >= CONVINCING,
            _ if self.has_title && begins.is_legal => true,
            _ if lines.is_unclear => false,
            2.. if goes_on.is_legal => false,
            2.. => begins.moves >= CONVINCING || (self.has_blank && list.count > 1 && begins.is_legal),
            _ if self.is_list => begins.is_legal || !goes_on.is_legal,
            _ if lines.most_moves == 1 && list.count == 1 => false,
            _ if goes_on.is_legal && begins.is_legal && list.count > 1 => match number {
                Some(_) => list.longest_run > 2,
                None => return Boundary::Unclear,
            },
            // The lines of a wrapped game are equally long.
            _ => {
                begins.moves > goes_on.moves
                    || (goes_on.moves == 0 && number.is_none() && list.count != lines.most_moves)
            }
        };
        if is_next { Boundary::NextGame } else { Boundary::SameGame }
    }
}
