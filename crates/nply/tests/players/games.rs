//! Games made for the tests.

use std::hash::{DefaultHasher, Hash, Hasher};

use nply::{Error, Evaluator, Game, History, Notation, Outcome, Player, Side, TextError, Thinking, Value};

const WIDE: u64 = 1 << 40;

/// A random tree with extra turns and transpositions, decided by its `id`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Maze<const MARGIN: bool> {
    id: u64,
    plies_left: u32,
    turn: Side,
}

impl<const MARGIN: bool> Maze<MARGIN> {
    pub(crate) fn new(id: u64) -> Self {
        Maze { id, plies_left: 7, turn: Side::First }
    }

    /// One of three plies, with up to 30 moves in each.
    pub(crate) fn wide(id: u64) -> Self {
        let mazes = (0..).map(|more| Maze { id: WIDE + 64 * id + more, plies_left: 3, turn: Side::First });
        { mazes }.find(|maze| !maze.is_over()).unwrap()
    }

    /// A number below `sides` that depends only on the position and `purpose`.
    pub(crate) fn roll(&self, purpose: u64, sides: u64) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self, purpose).hash(&mut hasher);
        hasher.finish() % sides
    }

    fn is_over(&self) -> bool {
        self.plies_left == 0 || (self.plies_left < 7 && self.roll(10, 8) == 0)
    }
}

impl<const MARGIN: bool> Game for Maze<MARGIN> {
    type Move = u64;
    const HAS_MARGIN: bool = MARGIN;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..if self.is_over() { 0 } else { 1 + self.roll(11, if self.id < WIDE { 4 } else { 30 }) }
    }

    fn play(&self, mv: u64) -> Self {
        let turn = if self.roll(20 + mv, 4) == 0 { self.turn } else { !self.turn };
        Maze { id: self.id / 64 * 64 + self.roll(mv, 64), plies_left: self.plies_left - 1, turn }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| match self.roll(12, 9) as i32 - 4 {
            lead if MARGIN => Outcome::by_margin(Side::First, lead),
            2.. => Outcome::win(Side::First),
            ..=-2 => Outcome::win(Side::Second),
            _ => Outcome::DRAW,
        })
    }

    fn evaluator() -> Evaluator<Self> {
        if MARGIN {
            Evaluator::from_fn(|maze: &Self| Value::hundredths(maze.roll(13, 601) as i32 - 300))
        } else {
            Evaluator::none()
        }
    }
}

impl<const MARGIN: bool> Notation for Maze<MARGIN> {
    const NAME: &'static str = if MARGIN { "counted-maze" } else { "maze" };

    fn move_text(mv: u64) -> String {
        mv.to_string()
    }

    fn position_text(&self) -> String {
        format!("{}/{}/{}", self.id, self.plies_left, self.turn.index())
    }

    fn parse_position(text: &str) -> Result<Self, TextError> {
        match text.split('/').map(str::parse).collect::<Vec<Result<u64, _>>>()[..] {
            [Ok(id), Ok(plies @ 0..=7), Ok(turn @ 0..=1)] => {
                Ok(Maze { id, plies_left: plies as u32, turn: Side::BOTH[turn as usize] })
            }
            _ => Err(TextError::new("not a maze")),
        }
    }
}

/// A game drawn by hand. A place is a letter and its exits: `"aBc"` leads from `a` to `B` or `c`.
/// The first side moves at small letters and the second at capitals; `1` and `2` are their wins, and `=` a draw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    places: &'static [&'static str],
    at: char,
}

impl Map {
    /// The game that starts at the first of `places`, after `moves`.
    pub(crate) fn after(places: &'static [&'static str], moves: &str) -> History<Map> {
        let mut history = History::new(Map { places, at: places[0].chars().next().unwrap() });
        moves.chars().for_each(|mv| history.play(mv).unwrap());
        history
    }
}

impl Game for Map {
    type Move = char;
    const REPEATS: bool = true;

    fn turn(&self) -> Side {
        if self.at.is_uppercase() { Side::Second } else { Side::First }
    }

    fn moves(&self) -> impl Iterator<Item = char> {
        self.places.iter().find_map(|place| place.strip_prefix(self.at)).unwrap_or_default().chars()
    }

    fn play(&self, to: char) -> Map {
        Map { places: self.places, at: to }
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.at {
            '1' => Some(Outcome::win(Side::First)),
            '2' => Some(Outcome::win(Side::Second)),
            '=' => Some(Outcome::DRAW),
            _ => None,
        }
    }
}

pub(crate) fn choose<G: Game>(player: &mut dyn Player<G>, history: &History<G>) -> Result<G::Move, Error> {
    player.choose(history, &mut Thinking::default())
}

/// Every move that a player makes for some seed, in order.
pub(crate) fn choices<P: Player<Map>>(history: &History<Map>, player: impl Fn(u64) -> P) -> String {
    let moves = (0..24).map(|seed| choose(&mut player(seed), history).unwrap());
    moves.collect::<std::collections::BTreeSet<char>>().into_iter().collect()
}
