//! Bad weights, and what cannot serve a game with dice.

use nply::check::{self, Check, Rule};
use nply::players::Mcts;
use nply::tree::{self, Survey};
use nply::{Dice, Engine, Evaluator, Game, History, Outcome, Query, Side, book, tablebase};

use crate::graph::{Graph, end, node};
use crate::pig::Pig;

#[test]
fn bad_weights_get_a_clear_error_from_every_job() {
    for (rolls, detail) in [(&[][..], "has no rolls"), (&[(2, 0), (2, 0)], "every `chance_weight` is zero")] {
        let graph = Graph::<false>::new(vec![node(false, &[(1, 0), (2, 0)]), node(true, rolls), end(-1)]);
        for start in [graph.at(0), graph.at(1)] {
            let errors = [
                nply::expectiminimax(&start, 3).unwrap_err().to_string(),
                Engine::new().search(&start, &Query::new().nodes(1000)).unwrap_err().to_string(),
                Engine::new().solve(&start, &Query::new()).unwrap_err().to_string(),
                Mcts::new().search(&start, &Query::new().nodes(100)).unwrap_err().to_string(),
                tablebase::Builder::new().build(&start).unwrap_err().to_string(),
                tree::build(&start, 3).unwrap().back_up(Evaluator::none()).unwrap_err().to_string(),
                Dice::new(0).roll(&History::new(graph.at(1))).unwrap_err().to_string(),
            ];
            assert!(
                errors.iter().all(|error| error.contains("no rolls, or every `chance_weight` is zero")),
                "{errors:?}"
            );
        }
        let failure = check::rules(&graph).unwrap_err();
        assert!(failure.rule == Rule::Chance && failure.detail.contains(detail) && failure.moves == ["0"], "{failure}");
    }
}

#[test]
fn what_cannot_serve_dice_says_its_name() {
    let start = Pig::to(10);
    for (error, name) in [
        (nply::minimax(&start, 2).unwrap_err().to_string(), "minimax"),
        (nply::negamax(&start, 2).unwrap_err().to_string(), "negamax"),
        (nply::alphabeta(&start, 2).unwrap_err().to_string(), "alphabeta"),
        (book::Builder::new(2).build(&start).map(drop).unwrap_err().to_string(), "an opening book"),
        (Survey::new(2).pruning(&start, &Evaluator::none()).unwrap_err().to_string(), "the comparison"),
    ] {
        assert!(error.starts_with(name) && error.ends_with("cannot serve a game with dice"), "{error}");
    }
}

#[test]
fn sound_games_pass_the_check() {
    assert_eq!(Check::new(Pig::to(12)).games(6).run().unwrap().idle, [""; 0]);
    for seed in 0..10 {
        Check::new(Graph { is_indexed: true, ..Graph::<true>::random(seed, 12, false) }).games(3).run().unwrap();
    }
}

/// One toss of a coin that favours the first side unless it is mirrored, with a flaw.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Toss<const FLAW: u8> {
    is_mirrored: bool,
    winner: Option<Side>,
}

const UNDECLARED: u8 = 0;
const NO_PROGRESS: u8 = 1;
const FALSE_SYMMETRY: u8 = 2;

impl<const FLAW: u8> Game for Toss<FLAW> {
    type Move = Side;
    const HAS_CHANCE: bool = FLAW != UNDECLARED;
    const NO_PROGRESS_PLIES: Option<u32> = if FLAW == NO_PROGRESS { Some(9) } else { None };
    const SYMMETRIES: usize = 2;

    fn turn(&self) -> Side {
        Side::First
    }

    fn moves(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|_| self.winner.is_none())
    }

    fn play(&self, winner: Side) -> Self {
        Toss { winner: Some(winner), ..*self }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::win)
    }

    fn is_chance(&self) -> bool {
        true
    }

    fn chance_weight(&self, winner: Side) -> u32 {
        1 + u32::from(winner == Side::First && !self.is_mirrored)
    }

    fn symmetric(&self, index: usize) -> Self {
        Toss { is_mirrored: self.is_mirrored != (index == 1), ..*self }
    }
}

#[test]
fn the_check_names_a_false_claim() {
    fn found<const FLAW: u8>() -> String {
        check::rules(&Toss::<FLAW> { is_mirrored: false, winner: None }).unwrap_err().detail
    }
    assert!(found::<UNDECLARED>().contains("HAS_CHANCE is not set"));
    assert!(found::<FALSE_SYMMETRY>().contains("other odds"));
    let refusal = Engine::new().solve(&Toss::<NO_PROGRESS> { is_mirrored: false, winner: None }, &Query::new());
    assert_eq!(found::<NO_PROGRESS>(), refusal.unwrap_err().to_string());
}
