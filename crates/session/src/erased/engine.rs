//! The searches, for any game.

use nply::players::Hybrid;
use nply::training::BestSearch;
use nply::{Analysis, Error, History, Notation, Query, Textbook};

use super::analysis::{AnyAnalysis, Listener, Report, relay};
use super::history::AnyHistory;
use super::resources::Resources;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// The [best search](AnyEngine::best_search) if the query limits time or nodes, and otherwise the engine.
    Hybrid,
    /// The same for the position alone. What the game's past might undo is an estimate, as in the textbook's searches.
    Alone,
    Pvs,
    Solve,
    Minimax,
    Negamax,
    Alphabeta,
    Expectiminimax,
    Puct,
    Mcts,
    Uct,
}

impl Algorithm {
    /// Those that people can ask for.
    pub const NAMED: [(&str, Algorithm); 8] = [
        ("minimax", Algorithm::Minimax),
        ("negamax", Algorithm::Negamax),
        ("alphabeta", Algorithm::Alphabeta),
        ("expectiminimax", Algorithm::Expectiminimax),
        ("pvs", Algorithm::Pvs),
        ("mcts", Algorithm::Mcts),
        ("uct", Algorithm::Uct),
        ("puct", Algorithm::Puct),
    ];
}

/// Every search of one game, without its type. The engine keeps its table from one to the next.
pub trait AnyEngine: Send {
    fn has_evaluation(&mut self) -> bool;
    fn best_search(&mut self) -> BestSearch;
    fn search(&mut self, how: Algorithm, game: &AnyHistory, query: &Query, listener: Listener<'_>) -> Searched;
}

type Searched = Result<AnyAnalysis, Error>;

impl<G: Notation> AnyEngine for (Hybrid<G>, Resources) {
    fn has_evaluation(&mut self) -> bool {
        self.0.engine().has_evaluation()
    }

    fn best_search(&mut self) -> BestSearch {
        self.0.best_search()
    }

    fn search(&mut self, how: Algorithm, game: &AnyHistory, query: &Query, listener: Listener<'_>) -> Searched {
        let ((hybrid, resources), history) = (self, game.typed::<G>());
        let position = history.position();
        let report: &mut (dyn FnMut(&Analysis<G>) + Send) = &mut relay(position, listener);
        let textbook = |textbook: Textbook<G>| {
            let textbook = textbook.evaluator(resources.informed_evaluator());
            let analysis = resources.seed.into_iter().fold(textbook, Textbook::seed).search(position, query)?;
            resources.ensure_whole::<G>().map(|()| analysis.after(history))
        };
        let analysis = match how {
            Algorithm::Hybrid => hybrid.search_game(history, query, report),
            Algorithm::Alone => {
                let report = |so_far: &Analysis<G>| report(&so_far.clone().after(history));
                let analysis = if query.is_depth_only() {
                    hybrid.engine().search_with(position, query, report)
                } else {
                    hybrid.search_game(&History::new(position.clone()), query, report)
                };
                analysis.map(|analysis| analysis.after(history))
            }
            Algorithm::Solve => hybrid.engine().solve_game(history, query, report),
            Algorithm::Minimax => textbook(Textbook::minimax()),
            Algorithm::Negamax => textbook(Textbook::negamax()),
            Algorithm::Alphabeta => textbook(Textbook::alphabeta()),
            Algorithm::Expectiminimax => textbook(Textbook::expectiminimax()),
            // Playouts probe no tablebase, so inside one the engine answers for them.
            Algorithm::Mcts | Algorithm::Uct if !hybrid.engine().knows(position) => {
                resources.mcts(how == Algorithm::Uct).search_game(history, query, report)
            }
            Algorithm::Puct if !hybrid.engine().knows(position) => {
                resources.mcts(false).evaluator(resources.evaluator()).search_game(history, query, report)
            }
            Algorithm::Pvs | Algorithm::Puct | Algorithm::Mcts | Algorithm::Uct => {
                hybrid.engine().search_game(history, query, report)
            }
        };
        Ok((position, &analysis?).whole())
    }
}
