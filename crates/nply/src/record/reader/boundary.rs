//! Whether a line of moves goes on with the game above it, or starts the next.

use super::move_list::{MoveList, first_number};
use super::parts::Rules;
use crate::Notation;

/// This many legal moves from the start show that a line begins a game.
pub(super) const CONVINCING: usize = 3;

/// How the game above is laid out in bare lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub(super) lines: usize,
    /// The most moves in a line, and in a word.
    pub(super) width: usize,
    pub(super) longest_run: usize,
    /// Whether the lines were refused, since they may as well be a game each.
    pub(super) is_unclear: bool,
    /// Whether there has been a game on one line since the last title or game in another format.
    pub(super) is_list: bool,
    /// Whether a title or fields, and whether a blank line, stand under the game.
    pub(super) has_title: bool,
    pub(super) has_blank: bool,
}

impl Layout {
    /// Whether `list` starts a game, or `None` if that cannot be told. The game above has `reached` a position if it
    /// is legal so far. In doubt a bad line goes on, since it is then reported and cuts no game short.
    pub(super) fn is_next_game<G: Notation>(
        self,
        rules: &Rules<G>,
        reached: Option<&G>,
        list: MoveList<'_>,
    ) -> Option<bool> {
        let number = first_number(rules.style, list.moves);
        let is_over = reached.is_some_and(|position| position.outcome().is_some());
        // A number before a run of moves may count the games of a list.
        let counts_moves = number.is_some() && (self.lines > 1 || self.longest_run.max(list.longest_run) == 1);
        if self.lines > 0 && (number == Some(1) || list.is_labelled() || (is_over && !counts_moves)) {
            return Some(true);
        }
        let begins = rules.trial(&rules.start, list.moves);
        let goes_on = reached.map(|from| rules.trial(from, list.moves)).unwrap_or_default();
        Some(match self.lines {
            0 => begins.is_legal && !goes_on.is_legal,
            _ if counts_moves => !goes_on.is_legal && begins.is_legal && begins.moves >= CONVINCING,
            _ if self.has_title && begins.is_legal => true,
            _ if self.is_unclear => false,
            2.. => {
                !goes_on.is_legal
                    && (begins.moves >= CONVINCING || (self.has_blank && list.count > 1 && begins.is_legal))
            }
            _ if self.is_list => begins.is_legal || !goes_on.is_legal,
            _ if self.width == 1 && list.count == 1 => false,
            _ if goes_on.is_legal && begins.is_legal && list.count > 1 => number.map(|_| list.longest_run > 2)?,
            // The lines of a wrapped game are equally long.
            _ => begins.moves > goes_on.moves || (goes_on.moves == 0 && number.is_none() && list.count != self.width),
        })
    }
}
