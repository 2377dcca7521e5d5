//! The claims of a game with variants, noisy moves, a no-progress rule and short move texts, and its files.

use nply::book::{Book, Builder};
use nply::check::{Check, Rule};
use nply::record::{self, Record};
use nply::tablebase::{self, Tablebase};
use nply::training::{Features, Progress, Weights};
use nply::{Game, History, Notation, Outcome, Query, Side, TextError, Variant};

use crate::piles::FLAW;

fn has(flaw: &str) -> bool {
    FLAW.get() == flaw
}

/// A token climbs one or two rungs, or swaps sides of the ladder. Who reaches the top wins.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Ladder {
    height: Variant<u32>,
    rung: u32,
    is_left: bool,
    turn: Side,
}

impl Game for Ladder {
    /// The rung to go to.
    type Move = u32;

    const REPEATS: bool = true;
    const NO_PROGRESS_PLIES: Option<u32> = Some(3);

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        (self.rung..=self.rung + 2).filter(|&rung| rung <= *self.height && self.rung < *self.height)
    }

    fn play(&self, rung: u32) -> Ladder {
        let height = if has("drifting variant") && rung == 3 { Variant::new("99", || 99) } else { self.height };
        Ladder { height, rung, is_left: !self.is_left, turn: !self.turn }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.rung == *self.height).then_some(Outcome::win(!self.turn))
    }

    fn is_progress(&self, rung: u32) -> bool {
        rung > self.rung || has("idle progress")
    }

    fn noisy_moves(&self) -> impl Iterator<Item = u32> {
        let noisy = self.rung + if has("endless noise") { 0 } else { 2 };
        self.moves().filter(move |&rung| rung == noisy).chain(has("illegal noise").then_some(77))
    }

    fn null_move(&self) -> Option<Ladder> {
        Some(Ladder { turn: if has("idle null move") { self.turn } else { !self.turn }, ..self.clone() })
    }

    fn tablebase_size(&self) -> u64 {
        if has("drifting variant") { 0 } else { u64::from(*self.height + u32::from(!has("small index"))) }
    }

    fn tablebase_index(&self) -> u64 {
        if has("shared index") && self.rung == 2 { 1 } else { self.rung.into() }
    }

    fn tablebase_position(&self, index: u64) -> Ladder {
        Ladder { rung: if has("wrong position") { 0 } else { index as u32 }, ..self.clone() }
    }
}

impl Notation for Ladder {
    const NAME: &'static str = "ladder";
    const VARIANTS: &'static [&'static str] = &["5", "8"];

    fn move_text_here(&self, rung: u32) -> String {
        ["swap", "step", if has("ambiguous short text") { "step" } else { "leap" }][(rung - self.rung) as usize].into()
    }

    fn position_text(&self) -> String {
        format!("{}/{}/{}/{}", self.rung, *self.height, u8::from(self.is_left), self.turn.index())
    }

    fn parse_position(text: &str) -> Result<Ladder, TextError> {
        match text.split('/').map(str::parse).collect::<Vec<Result<u32, _>>>()[..] {
            [Ok(rung), Ok(height), Ok(left @ 0..2), Ok(turn @ 0..2)] if rung <= height => {
                let start = Ladder::variant_start(&height.to_string())?;
                Ok(Ladder { rung, is_left: left == 1, turn: Side::BOTH[turn as usize], ..start })
            }
            _ => Err(TextError::new("not a ladder")),
        }
    }

    fn text_with_counter(&self, plies: u32) -> String {
        format!("{} @{}", self.position_text(), plies + u32::from(has("wrong counter")))
    }

    fn variant_name(&self) -> &str {
        self.height.name()
    }

    fn variant_start(name: &str) -> Result<Ladder, TextError> {
        let height = name.parse().ok().filter(|&height| height < 100 && (height != 8 || !has("refused variant")));
        assert!(height.is_some() || !has("panic on bad variant"));
        let height: u32 = height.ok_or(TextError::new("not a height"))?;
        Ok(Ladder { height: Variant::new(&height.to_string(), || height), rung: 0, is_left: false, turn: Side::First })
    }
}

impl Features for Ladder {
    const FEATURE_SET: &'static str = "rungs";
    const FEATURES: usize = 3;

    fn features(&self, mut visit: impl FnMut(usize)) {
        visit(self.rung as usize % 3);
    }
}

fn start(height: &str) -> Ladder {
    Ladder::variant_start(height).unwrap()
}

#[test]
fn each_claim_is_tested() {
    Check::new(start("5")).notation().games(10).run().unwrap();
    for (flaw, rule, detail) in [
        ("idle progress", Rule::Progress, "swap counts as progress, but this is the start again"),
        ("endless noise", Rule::NoisyMoves, "there are more"),
        ("idle null move", Rule::NullMove, "the same side is to move"),
        ("illegal noise", Rule::NoisyMoves, "77 is noisy, but not a legal move"),
        ("ambiguous short text", Rule::MoveText, "is written `step`"),
        ("wrong counter", Rule::PositionText, "does not read back with the counter 3"),
        ("small index", Rule::TablebaseIndex, "the index is 5, but `tablebase_size` is 5"),
        ("shared index", Rule::TablebaseIndex, "has moves to other positions"),
        ("wrong position", Rule::TablebaseIndex, "but the position for that has 0"),
        ("drifting variant", Rule::Variants, "is `99` here"),
        ("refused variant", Rule::Variants, "`8` is listed, but refused"),
        ("panic on bad variant", Rule::BadText, "leads to a panic"),
    ] {
        FLAW.set(flaw);
        let failure = Check::new(start("5")).notation().games(10).run().unwrap_err();
        assert!(failure.rule == rule && failure.detail.contains(detail), "{flaw}: {failure}");
    }
}

#[test]
fn a_saved_game_has_its_variant_and_its_short_moves() {
    let mut game = History::new(start("8"));
    game.play_list("leap 3 swap swap swap").unwrap();
    let saved = Record::new(game.clone(), ["", ""]).to_string();
    assert!(
        saved.contains("[Variant \"8\"]") && saved.contains("1. leap step 2. swap swap 3. swap 1/2-1/2"),
        "{saved}"
    );
    let read = |text: &str| record::read(&start("5"), text).next().unwrap();
    assert_eq!(read(&saved).unwrap().to_string(), saved);
    assert_eq!(read("[Variant \"8\"]\nleap step swap swap swap").unwrap().history, game);
    let error = read(&saved.replace("[Variant \"8\"]", "[Variant \"9\"]")).unwrap_err();
    assert_eq!(error.to_string(), "its variant is given as 9, but its starting position is one of 8");
}

#[test]
fn a_book_is_for_one_variant() {
    let text = Builder::new(1).query(Query::new().depth(4)).build(&start("2")).unwrap().to_string();
    assert!(text.starts_with("nply book 2\ngame ladder\nvariant 2\nproven\twin in 1\tleap\t"), "{text}");
    let book: Book<Ladder> = text.parse().unwrap();
    book.ensure_suits(&start("2")).unwrap();
    assert_eq!(book.ensure_suits(&start("5")).unwrap_err().to_string(), "the book is for the variant 2, not for 5");
}

#[test]
fn stored_weights_are_for_one_variant_but_older_ones_for_any() {
    let stored = Weights::<Ladder>::from_bytes(include_bytes!("ladder-v2.weights").as_slice()).unwrap();
    assert_eq!(stored.evaluator().evaluate(&start("8")).to_f64(), 1.5);
    stored.ensure_suits(&start("8")).unwrap();
    assert_eq!(
        stored.ensure_suits(&start("5")).unwrap_err().to_string(),
        "the weights are for the variant 8, not for 5"
    );

    let (file, inputs) = stored.parts();
    let written = |variant| {
        Weights::from_body(inputs.clone(), variant, file.body(), None, Progress::default()).as_bytes().to_vec()
    };
    assert!(Weights::from_bytes(written("8")).unwrap().ensure_suits(&start("5")).is_err());
    Weights::from_bytes(written("")).unwrap().ensure_suits(&start("5")).unwrap();
}

#[test]
fn a_stored_table_with_an_index_is_for_one_variant() {
    let stored = Tablebase::<Ladder>::from_bytes(include_bytes!("ladder-v1.table").to_vec()).unwrap();
    let scores = [5, 6, 8].map(|rung| stored.probe(&Ladder { rung, ..start("8") }).unwrap().unwrap().to_string());
    assert_eq!(scores, ["draw", "win in 1", "loss in 0"]);
    assert_eq!(
        stored.ensure_suits(&start("5")).unwrap_err().to_string(),
        "the tablebase is for ladder 8, not for ladder 5"
    );
}

#[test]
fn a_table_with_an_index_and_a_no_progress_rule_gives_the_stored_file() {
    let (stored, mut file) = (include_bytes!("ladder-v2.table"), Vec::new());
    tablebase::Builder::new().build(&start("8")).unwrap().write(&mut file).unwrap();
    assert!(file == stored);
    let table = Tablebase::<Ladder>::from_bytes(file).unwrap();
    assert_eq!(table.probe(&Ladder { rung: 6, ..start("8") }).unwrap().unwrap().to_string(), "win in 1");
}

#[test]
fn the_engine_refuses_a_table_of_another_variant() {
    let stored = Tablebase::from_bytes(include_bytes!("ladder-v1.table").to_vec()).unwrap();
    let twin = Ladder { height: Variant::new("twin", || 8), ..start("8") };
    for (table, expected) in
        [(stored, "for ladder 8, not"), (tablebase::Builder::new().build(&start("8")).unwrap(), "another")]
    {
        for position in [start("5"), twin.clone()] {
            let error = nply::Engine::new().tablebase(table.clone()).solve(&position, &nply::Query::new()).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}

#[test]
fn a_position_is_written_and_read_with_its_counter() {
    let mut game = nply::History::<Ladder>::parse_start("1/8/0/0 @1").unwrap();
    game.play_list("swap").unwrap();
    assert_eq!([0, 1].map(|plies| game.position_text_at(plies)), ["1/8/0/0 @1", "1/8/1/1 @2"]);
    game.play_list("swap").unwrap();
    assert!(game.lacks_progress());
}

#[test]
fn half_a_move_is_answered_with_the_whole() {
    assert_eq!(
        start("5").parse_move("s").unwrap_err().to_string(),
        "not a legal move here, but the start of swap step"
    );
}
