//! Whether a line of moves goes on with the game above it, or begins the next.

use super::content::Rules;
use super::draft::Draft;
use super::movetext::{Trial, trial};
use super::scan::{Line, Scanner};
use super::transcript::Span;

/// This many legal moves from the start show that a line begins a game.
const CONVINCING_LEAD: usize = 3;
/// How many lines are consulted on whether a file holds a game a line.
const LINES_AHEAD: usize = 8;

/// Whether the form of the `open` game leaves no doubt that `line` is more of its moves.
pub(super) fn is_movetext(rules: &Rules, open: &Draft, line: &Line) -> bool {
    let rest = line.text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < line.text.len() && rest.starts_with('.') && !line.text.starts_with("1.");
    let is_new_game =
        || !open.is_tagged && !line.text.contains(')') && trial(&rules.shapes, &*rules.start, &line.text).is_legal;
    let is_in_variation = open.replay.is_in_variation() && !is_new_game();
    !open.is_closed()
        && ((open.is_ours && open.reached().is_some()) || (open.is_tagged && is_numbered) || is_in_variation)
}

/// A line of moves, and what else bears on where it belongs.
pub(super) struct Candidate<'a> {
    pub(super) span: Span<'a>,
    /// How it fares from the start.
    pub(super) begins: Trial,
    pub(super) follows_blank: bool,
    /// Whether a title or fields stand above it.
    pub(super) is_headed: bool,
    /// Whether the file has shown itself to hold a game a line.
    pub(super) is_in_list: bool,
    pub(super) below: Scanner<'a>,
}

impl Candidate<'_> {
    /// In doubt it continues, since a bad move is then reported and does not cut the game short.
    pub(super) fn continues(&self, rules: &Rules, open: &Draft) -> bool {
        let (shapes, span, begins) = (&rules.shapes, &self.span, self.begins);
        let goes_on = open.reached().map_or(Trial::default(), |reached| trial(shapes, reached, span.moves));
        let (number, is_single) = (span.number(shapes), open.lines <= 1 && !open.is_tagged);
        // Numbers count the games of a list as well as the moves of a game.
        let counts_moves = number > Some(1) && (!is_single || open.first_number == Some(1));
        let is_listed = is_single && self.is_in_list;
        let is_game = begins.is_legal && begins.lead > 1;
        let is_labelled = span.before.contains(char::is_alphabetic) || (shapes.is_numeric && !span.after.is_empty());
        match () {
            () if open.is_closed() => false,
            () if open.lines == 0 && open.reached().is_none() => open.is_tagged || !begins.is_legal,
            () if open.lines == 0 => open.is_tagged || goes_on.is_legal || !(is_game || self.is_in_list),
            () if number == Some(1) => false,
            () if counts_moves && !is_single => true,
            () if is_labelled || open.replay.cursor.is_over() => false,
            () if self.is_headed && begins.is_legal && !counts_moves => false,
            () if goes_on.is_legal => !(is_listed && begins.is_legal) || counts_moves,
            () if is_listed || (begins.lead >= CONVINCING_LEAD && begins.lead > goes_on.lead) => false,
            () if is_single => !self.list_goes_on(rules).unwrap_or(begins.lead > goes_on.lead),
            () => !(self.follows_blank && is_game && self.list_goes_on(rules) != Some(false)),
        }
    }

    /// Whether the line, which continues `open`, could as well be a game: the second of a list, or one after a bad game.
    pub(super) fn is_ambiguous(&self, rules: &Rules, open: &Draft) -> bool {
        let is_numbered_pair = self.span.number(&rules.shapes).is_some() && self.begins.lead < CONVINCING_LEAD;
        (open.lines == 1 || open.reached().is_none())
            && !open.is_tagged
            && self.begins.is_legal
            && self.begins.lead > 1
            && !is_numbered_pair
    }

    /// Whether most of the next few lines of moves are games of their own. `None` if there are none.
    fn list_goes_on(&self, rules: &Rules) -> Option<bool> {
        let (shapes, mut below) = (&rules.shapes, self.below);
        let is_game = |line: Line| {
            let (span, _) = Span::whole(shapes, &line.text).narrowed(shapes)?;
            Some(trial(shapes, &*rules.start, span.moves).is_legal)
        };
        let games: Vec<bool> = std::iter::from_fn(|| below.next_text()).take(LINES_AHEAD).filter_map(is_game).collect();
        (!games.is_empty()).then(|| 2 * games.iter().filter(|&&is_game| is_game).count() > games.len())
    }
}
