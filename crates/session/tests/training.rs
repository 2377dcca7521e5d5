//! Which search a run's weights are given.

use nply::training::{BestSearch, Features, search_of};
use nply::{Game, Notation, Outcome, Side, Stop, TextError};
use nply_learn::Trainer;
use nply_session::erased::Plugin;
use nply_session::training::{Effort, Trials};

/// The sides take up to five points in turn, and who has more after 40 plies wins. It has no evaluation.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Greed<const SEES_LEAD: bool> {
    lead: i32,
    plies: usize,
}

impl<const SEES_LEAD: bool> Game for Greed<SEES_LEAD> {
    type Move = i32;

    fn turn(&self) -> Side {
        Side::BOTH[self.plies % 2]
    }

    fn moves(&self) -> impl Iterator<Item = i32> {
        0..if self.plies < 40 { 6 } else { 0 }
    }

    fn play(&self, points: i32) -> Self {
        Greed { lead: -(self.lead + points), plies: self.plies + 1 }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.plies == 40).then(|| Outcome::win(Side::BOTH[usize::from(self.lead <= 0)]))
    }
}

impl<const SEES_LEAD: bool> Notation for Greed<SEES_LEAD> {
    const NAME: &'static str = "greed";

    fn position_text(&self) -> String {
        format!("{} {}", self.lead, self.plies)
    }

    fn parse_position(_: &str) -> Result<Self, TextError> {
        Err(TextError::new("it always begins at the start"))
    }
}

impl<const SEES_LEAD: bool> Features for Greed<SEES_LEAD> {
    const FEATURE_SET: &'static str = "lead";
    const FEATURES: usize = 2;

    fn features(&self, mut visit: impl FnMut(usize)) {
        (0..if SEES_LEAD { self.lead.abs() } else { 0 }).for_each(|_| visit(usize::from(self.lead > 0)));
    }
}

fn best_search<G: Features + Default>() -> BestSearch {
    let mut trainer = Trainer::new(G::default()).games(200);
    while trainer.round().unwrap().is_some() {}
    let (game, file) = (Plugin::new(G::default()).trainable().erase(), trainer.weights().unwrap().as_bytes().to_vec());
    let judged = Trials::new(&*game, 256 << 20, Effort::Counted, None).judge(file, 1000, &Stop::new());
    search_of(&judged.unwrap()).unwrap()
}

#[test]
fn features_take_the_place_of_playouts_only_if_they_beat_them() {
    assert_eq!(best_search::<Greed<false>>(), BestSearch::Playouts);
    assert_eq!(best_search::<Greed<true>>(), BestSearch::AlphaBeta);
}
