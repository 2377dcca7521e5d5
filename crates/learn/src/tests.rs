//! Each quick path against its plain twin: integers, bitboards, updates and the greedy search.

use nply::training::{Progress, Weights};
use nply::{Drawing, Engine, Game, Notation, Outcome, Picture, Query, Side, Spot, TextError};
use nply_connect_four::{Column, ConnectFour};
use nply_gobblers::Gobblers;
use rand::seq::IteratorRandom;

use crate::Trainer;
use crate::game_profile::GameProfile;
use crate::model::{Batch, Target, Trainable};
use crate::network::Network;
use crate::random::random_for;
use crate::recipe::Recipe;
use crate::self_play::SelfPlay;

pub(crate) fn train<G: Notation>(trainer: Trainer<G>, games: u64) -> Weights<G> {
    let mut trainer = trainer.games(games);
    while trainer.round().unwrap().is_some() {}
    trainer.weights().unwrap()
}

/// One of each kind of network.
fn trained() -> [Weights<ConnectFour>; 2] {
    [Trainer::board_network, Trainer::feature_network].map(|new| train(new(ConnectFour::new()), 1000))
}

/// The unfinished positions of some random games.
pub(crate) fn positions<G: Game + Default>() -> impl Iterator<Item = G> {
    (0..20).flat_map(|game| {
        let mut random = random_for(1, game);
        let next = move |position: &G| Some(position.play(position.moves().choose(&mut random)?));
        std::iter::successors(Some(G::default()), next).filter(|position| position.outcome().is_none()).take(50)
    })
}

#[test]
fn a_network_that_is_resumed_gives_the_values_that_it_played_with() {
    for weights in trained() {
        let ((file, inputs), mut evaluator) = (weights.parts(), weights.evaluator());
        let mut network = Network::new(inputs.layout(), &GameProfile::of(&ConnectFour::new(), &**inputs), Some(file));
        let (mut examples, mut list, mut largest) = (Batch::default(), inputs.lister(false), 0f32);
        for position in positions() {
            let points = Target::Result.points(evaluator.evaluate(&position).to_f64() as f32);
            largest = largest.max(points.abs());
            examples.clear();
            examples.add(&mut list, &position, points, None);
            // A hundredth of the log-odds is a twentieth of such a point.
            assert!(network.squared_error(&examples).sqrt() < 0.06);
        }
        assert!(largest > 2.0, "it has learned nothing");

        let again = Weights::from_body(inputs.clone(), "", &network.body(), None, Progress::default());
        let mut again = again.evaluator();
        assert!(positions().all(|it| (again.evaluate(&it).to_f64() - evaluator.evaluate(&it).to_f64()).abs() < 0.025));
    }
}

#[test]
fn the_greedy_search_finds_the_value_at_depth_one() {
    let [weights, _] = trained();
    let inputs = weights.parts().1;
    let recipe =
        Recipe::new(inputs.layout().model, &GameProfile::of(&ConnectFour::new(), &**inputs), Progress::default());
    let mut player = SelfPlay::new(&weights.evaluator(), recipe, random_for(0, 0));
    let mut engine = Engine::new().evaluator(weights.evaluator());
    for position in positions() {
        let searched = engine.search(&position, &Query::new().depth(1)).unwrap();
        assert_eq!(player.greedy(&position).unwrap().value, searched.score.value());
    }
}

/// Gobblers has reserves and pieces that move, and its mirror images share a key.
#[test]
fn values_do_not_depend_on_what_was_seen_before() {
    let weights = train(Trainer::board_network(Gobblers::new()), 300);
    let (mut evaluator, mut engine) = (weights.evaluator(), Engine::new().evaluator(weights.evaluator()));
    for position in positions::<Gobblers>() {
        assert_eq!(evaluator.evaluate(&position), weights.evaluator().evaluate(&position));
    }
    for position in positions::<Gobblers>().step_by(25).chain([Gobblers::new()]) {
        let textbook = nply::Textbook::alphabeta()
            .evaluator(weights.evaluator())
            .search(&position, &Query::new().depth(4))
            .unwrap();
        assert_eq!(engine.search(&position, &Query::new().depth(4)).unwrap().score.value(), textbook.score.value());
    }
}

/// Connect Four without its bitboards.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Drawn(ConnectFour);

impl Game for Drawn {
    type Move = Column;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = Column> {
        self.0.moves()
    }

    fn play(&self, column: Column) -> Drawn {
        Drawn(self.0.play(column))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

impl Notation for Drawn {
    const NAME: &'static str = ConnectFour::NAME;

    fn position_text(&self) -> String {
        self.0.position_text()
    }

    fn parse_position(text: &str) -> Result<Drawn, TextError> {
        ConnectFour::parse_position(text).map(Drawn)
    }
}

impl Drawing for Drawn {
    fn draw(&self) -> Picture {
        self.0.draw()
    }

    fn spots(&self, column: Column) -> Vec<Spot> {
        self.0.spots(column)
    }
}

#[test]
fn the_drawing_and_the_bitboards_give_the_same_values() {
    [Trainer::board_network, Trainer::pattern_network]
        .map(|new| train(new(Drawn::default()), 1000))
        .iter()
        .for_each(assert_alike);
}

fn assert_alike(drawn: &Weights<Drawn>) {
    let listed = Weights::for_board(drawn.as_bytes().to_vec(), &ConnectFour::new()).unwrap();
    let (mut drawn, mut listed) = (drawn.evaluator(), listed.evaluator());
    let mut values = std::collections::HashSet::new();
    for position in positions::<Drawn>() {
        assert_eq!(drawn.evaluate(&position), listed.evaluate(&position.0));
        values.insert(drawn.evaluate(&position));
    }
    assert!(values.len() > 20, "it has learned nothing");
}
