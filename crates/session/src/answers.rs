//! Games and what a search found, as data for programs. The keys are a promise.

use nply::Score;
use serde::{Serialize, Serializer};

use crate::describe;
use crate::erased::{AnyAnalysis, AnyGame};

/// A game as lists and menus offer it.
#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    pub name: &'static str,
    pub description: &'static str,
    pub variants: &'static [&'static str],
    #[serde(skip)]
    pub usual_variant: String,
}

impl Offer {
    pub fn of(game: &dyn AnyGame) -> Offer {
        let (info, usual_variant) = (game.info(), game.start().variant().to_owned());
        Offer { name: info.name, description: info.about, variants: info.variants, usual_variant }
    }
}

/// A number that is written as a whole one where it is one, and every reader of JSON can hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_whole = self.0.fract() == 0.0 && self.0.abs() < 1e15;
        if is_whole { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    result: Option<String>,
    margin: Option<i32>,
    plies: Option<u32>,
    #[serde(flatten)]
    chance: Option<Chance>,
}

/// What a score has only in a game with dice.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Chance {
    win_chance: Option<f64>,
    expected_margin: Option<f64>,
    error: f64,
}

impl Chance {
    pub fn of(score: Score) -> Option<Chance> {
        Some(Chance { win_chance: score.win_chance(), expected_margin: score.expected_margin(), error: score.error()? })
    }
}

impl Proof {
    /// With no verdict, `result` is `otherwise`, unless it is proven to be a matter of chance.
    fn new(score: Score, otherwise: Option<&str>) -> Proof {
        let otherwise = if score.is_proven() { Some("chance") } else { otherwise };
        let result = score.verdict().map(|verdict| verdict.to_string()).or(otherwise.map(str::to_owned));
        Proof { result, margin: score.margin(), plies: score.plies(), chance: Chance::of(score) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    score: Number,
    proven: bool,
    #[serde(flatten)]
    proof: Proof,
}

impl Rating {
    fn new(score: Score) -> Rating {
        let number = score.win_chance().or(score.expected_margin()).unwrap_or(score.value().to_f64());
        Rating { score: Number(number), proven: !score.is_estimate(), proof: Proof::new(score, None) }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Searched {
    best: Option<String>,
    line: Vec<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

impl Searched {
    fn new(analysis: &AnyAnalysis) -> Searched {
        Searched {
            best: analysis.best().map(|mv| mv.text.clone()),
            line: describe::move_texts(&analysis.line),
            depth: analysis.depth,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
        }
    }
}

/// A move with its [`Rating`] or its [`Proof`].
#[derive(Clone, Debug, Serialize)]
pub struct ForMove<T> {
    /// `None` stands for a finished game.
    #[serde(rename = "move")]
    mv: Option<String>,
    #[serde(flatten)]
    answer: T,
}

fn for_moves<T>(analysis: &AnyAnalysis, answer: fn(Score) -> T) -> Vec<ForMove<T>> {
    analysis.moves.iter().map(|it| ForMove { mv: Some(it.mv.text.clone()), answer: answer(it.score) }).collect()
}

/// The answer of `analyze`.
#[derive(Clone, Debug, Serialize)]
pub struct Analyzed {
    #[serde(flatten)]
    searched: Searched,
    #[serde(flatten)]
    rating: Rating,
    playouts: u64,
}

impl Analyzed {
    pub fn new(analysis: &AnyAnalysis) -> Analyzed {
        Analyzed { searched: Searched::new(analysis), rating: Rating::new(analysis.score), playouts: analysis.playouts }
    }

    pub fn moves(analysis: &AnyAnalysis) -> Vec<ForMove<Rating>> {
        for_moves(analysis, Rating::new)
    }
}

/// The answer of `solve`.
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    #[serde(flatten)]
    proof: Proof,
    #[serde(flatten)]
    searched: Searched,
}

impl Solved {
    pub fn new(analysis: &AnyAnalysis) -> Solved {
        Solved { proof: Solved::proof(analysis.score), searched: Searched::new(analysis) }
    }

    pub fn moves(analysis: &AnyAnalysis) -> Vec<ForMove<Proof>> {
        for_moves(analysis, Solved::proof)
    }

    /// The one row of a finished game.
    pub fn no_move(analysis: &AnyAnalysis) -> ForMove<Proof> {
        ForMove { mv: None, answer: Solved::proof(analysis.score) }
    }

    fn proof(score: Score) -> Proof {
        Proof::new(score, Some("unknown"))
    }
}

/// An answer, with that of each move if they were asked for.
#[derive(Clone, Debug, Serialize)]
pub struct WithMoves<T, M> {
    #[serde(flatten)]
    pub answer: T,
    pub moves: Option<Vec<ForMove<M>>>,
}
