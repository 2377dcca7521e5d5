//! Ten strengths, from a beginner's to the engine's.

use std::time::Duration;

use rand::RngExt;

use super::choosing::{legal_moves, spread};
use super::hybrid::{Budget, Hybrid};
use crate::platform::random::{Random, seeded};
use crate::rules::values::seen_from;
use crate::search::evaluator::BestSearch;
use crate::tablebase::Tablebase;
use crate::{Engine, Error, Evaluator, Game, History, Player, Query, ScoredMove, Thinking, Value};

/// Only a slow game or machine meets this cap. It leaves room to answer within three seconds.
const TIME_CAP: Duration = Duration::from_millis(2800);

/// With no evaluation, the nodes are for a game with up to this many moves, and grow with any more.
const USUAL_MOVES: u64 = 12;

/// A second look at a move may take one in so many of the nodes.
const SECOND_LOOK: u64 = 4;

/// An error too small to reorder any scores but equal ones.
const TIE_BREAK: f64 = 0.001;

/// How hard one level tries.
#[derive(Clone, Copy)]
struct Effort {
    depth: u32,
    nodes: u64,
    /// The most by which it misjudges a move, in standard deviations of the moves' scores.
    misjudgement: f64,
    /// For MCTS.
    playouts: u64,
}

const LADDER: [Effort; 10] = [
    Effort { depth: 1, nodes: 2_000, misjudgement: 8.0, playouts: 5 },
    Effort { depth: 2, nodes: 5_000, misjudgement: 4.0, playouts: 12 },
    Effort { depth: 2, nodes: 5_000, misjudgement: 2.2, playouts: 30 },
    Effort { depth: 3, nodes: 10_000, misjudgement: 1.6, playouts: 80 },
    Effort { depth: 4, nodes: 15_000, misjudgement: 1.0, playouts: 200 },
    Effort { depth: 5, nodes: 20_000, misjudgement: 0.5, playouts: 700 },
    Effort { depth: 6, nodes: 30_000, misjudgement: 0.0, playouts: 3_000 },
    Effort { depth: 10, nodes: 100_000, misjudgement: 0.0, playouts: 12_000 },
    Effort { depth: 16, nodes: 500_000, misjudgement: 0.0, playouts: 40_000 },
    Effort { depth: u32::MAX, nodes: 3_000_000, misjudgement: 0.0, playouts: 150_000 },
];

/// With playouts, no level misjudges. So weights that take their place stop doing that sooner, and make none weaker.
const IN_PLACE_OF_PLAYOUTS: [f32; 10] = [1.0, 2.0, 3.0, 4.0, 6.0, 7.0, 7.6, 8.4, 9.2, 10.0];

/// An opponent of a chosen strength, from 1 to 10, that moves within three seconds.
///
/// The low levels err as people do: they look only a little way ahead, and
/// confuse moves that are nearly as good as each other. In a game that has no
/// evaluation, the levels are a [`Hybrid`] of playouts and search.
#[must_use]
pub struct Level<G: Game> {
    /// From 0.
    level: usize,
    /// Its place on the ladder, from 1.
    effort_level: f32,
    search: Hybrid<G>,
    random: Random,
}

impl<G: Game> Level<G> {
    /// The player of this level, or `None` if it is not from 1 to 10.
    pub fn new(level: u32) -> Option<Level<G>> {
        let level = Some(level.checked_sub(1)? as usize).filter(|&level| level < LADDER.len())?;
        let search = Hybrid::new(Engine::new());
        Some(Level { level, effort_level: 1.0, search, random: seeded(0) }.evaluator(G::evaluator()).seed(0))
    }

    /// Evaluates with `evaluator` instead of the game's own, in the search that [suits it](Hybrid).
    pub fn evaluator(self, evaluator: Evaluator<G>) -> Level<G> {
        let evaluator =
            if evaluator.traits.best_search == BestSearch::Playouts { Evaluator::none() } else { evaluator };
        let replaces_playouts = || evaluator.traits.is_trained && G::evaluator().is_none();
        let calibration =
            evaluator.traits.level_calibration.or_else(|| replaces_playouts().then_some(&IN_PLACE_OF_PLAYOUTS));
        let effort_level = calibration.map_or(1.0 + self.level as f32, |it| it[self.level]);
        Level { effort_level, search: self.search.changed(|engine| engine.evaluator(evaluator)), ..self }
    }

    /// Sees into `tablebase`, and plays perfectly inside it whatever its level.
    pub fn tablebase(self, tablebase: Tablebase<G>) -> Level<G> {
        Level { search: self.search.changed(|engine| engine.tablebase(tablebase)), ..self }
    }

    /// Uses at most `bytes` for its searches.
    pub fn memory(self, bytes: usize) -> Level<G> {
        Level { search: self.search.changed(|engine| engine.memory(bytes)), ..self }
    }

    /// Makes its random choices from this seed.
    pub fn seed(self, seed: u64) -> Level<G> {
        Level { search: self.search.changed(|engine| engine.seed(seed)), random: seeded(seed), ..self }
    }

    /// The effort for one move.
    fn effort(&mut self) -> Effort {
        let is_higher = self.effort_level.fract() > 0.0 && self.random.random::<f32>() < self.effort_level.fract();
        LADDER[(self.effort_level as usize + usize::from(is_higher)).clamp(1, LADDER.len()) - 1]
    }

    /// `mv` or, if a search to any depth finds it losing, that search's own choice.
    ///
    /// Where pieces can wander, an ending has few positions but long wins, so a level's depth ends far too soon.
    fn unless_it_loses(&mut self, history: &History<G>, mv: G::Move, query: &Query) -> Result<G::Move, Error> {
        let (engine, mut after) = (self.search.engine(), history.clone());
        after.play(mv)?;
        let score = engine.search_game(&after, query, |_| {})?.score;
        let value = seen_from(history.position(), after.position(), score.value());
        let loses = value < Value::ZERO && (value.plies().is_some() || score.is_proven());
        Ok(if loses { engine.search_game(history, query, |_| {})?.best().unwrap_or(mv) } else { mv })
    }

    /// The move that looks best once each score is a little off.
    fn misjudge(&mut self, moves: &[ScoredMove<G>], misjudgement: f64) -> Option<G::Move> {
        let unclear = moves.iter().filter(|scored| !is_clear(scored));
        let scores: Vec<f64> = unclear.map(|scored| scored.score.value().to_f64()).collect();
        let range = (misjudgement * spread(&scores)).max(TIE_BREAK);
        let impressions = moves.iter().map(|scored| {
            let error = (self.random.random::<f64>() - 0.5) * if is_clear(scored) { TIE_BREAK } else { range };
            (scored.mv, scored.score.value().to_f64() + error)
        });
        impressions.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv)
    }
}

impl<G: Game> Player<G> for Level<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        let moves = legal_moves(history)?;
        if let [only] = moves[..] {
            return Ok(only);
        }
        let Effort { depth, nodes, misjudgement, playouts } = self.effort();
        let engine = self.search.engine();
        let errs = engine.has_evaluation() && misjudgement > 0.0 && !engine.knows(history.position());
        let query = thinking.limit(Query::new().depth(depth).nodes(nodes).time(TIME_CAP).all_moves(errs));
        // Half of PUCT's visits then go round all the moves, and each needs one to have a score.
        let playouts = playouts + if errs { 2 * moves.len() as u64 } else { 0 };
        let budget = Budget { nodes: nodes * (moves.len() as u64).max(USUAL_MOVES) / USUAL_MOVES, playouts };
        let analysis = self.search.search_within(history, &query, budget, &mut |analysis| thinking.report(analysis))?;
        let mistaken = if errs { self.misjudge(&analysis.moves, misjudgement) } else { None };
        let mv = mistaken.or(analysis.best()).ok_or(Error::GameOver)?;
        let has_nodes_to_spare = analysis.nodes < nodes / SECOND_LOOK && analysis.score.verdict().is_none();
        if G::REPEATS && !G::HAS_CHANCE && misjudgement == 0.0 && has_nodes_to_spare {
            let time = thinking.at_most(TIME_CAP).saturating_sub(analysis.elapsed) / 2;
            let query = Query::new().nodes(nodes / SECOND_LOOK).time(time);
            return self.unless_it_loses(history, mv, &query.stop(thinking.stop().clone()));
        }
        Ok(mv)
    }
}

/// Whether a score is beyond misjudging: a win or a loss in sight, or a margin that the move itself settles.
fn is_clear<G: Game>(scored: &ScoredMove<G>) -> bool {
    scored.score.value().plies().is_some() || (scored.score.is_proven() && scored.line.len() == 1)
}
