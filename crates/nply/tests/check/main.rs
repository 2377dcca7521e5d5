//! `check`, on a game that is broken on purpose in one way at a time.

mod coins;
mod ladder;
mod piles;

use nply::check::{self, Check, Failure, Report, Rule};
use nply::{Drawing, History, Notation, Stop};
use piles::{FLAW, MARGIN, PLAIN, Piles, REPEATING};

const START: [u32; 2] = [8, 7];

fn run<G: Drawing>(start: G, flaw: &'static str) -> Result<Report, Failure> {
    FLAW.set(flaw);
    Check::new(start).notation().drawn().games(10).run()
}

fn failure(flaw: &'static str) -> Failure {
    run(Piles::<PLAIN>::new(START), flaw).expect_err(flaw)
}

/// Each flaw breaks `rule`, and the detail holds the text given.
#[track_caller]
fn assert_break(rule: Rule, flaws: &[(&'static str, &str)]) {
    for &(flaw, detail) in flaws {
        let failure = failure(flaw);
        assert!(failure.rule == rule && failure.detail.contains(detail), "{flaw}: {failure}");
    }
}

#[test]
fn a_sound_game_passes_with_its_hooks_confirmed() {
    for report in [run(Piles::<PLAIN>::new(START), "").unwrap(), run(Piles::<MARGIN>::new(START), "").unwrap()] {
        assert_eq!(report.games, 10);
        assert!(report.confirmed > 100 && report.confirmed + report.undecided == report.positions, "{report:?}");
    }
}

#[test]
fn a_finished_game_passes() {
    assert_eq!(run(Piles::<PLAIN>::new([0, 0]), "").unwrap().positions, 1);
}

#[test]
fn a_stopped_check_reports_what_it_did() {
    let stop = Stop::new();
    stop.stop();
    assert_eq!(Check::new(Piles::<PLAIN>::new(START)).games(u32::MAX).stop(stop).run().unwrap().games, 0);
}

#[test]
fn moves_must_match_the_outcome_and_be_distinct() {
    let flaws = [("stuck", "no move and no outcome"), ("ends early", "still a move"), ("endless moves", "not ended")];
    assert_break(Rule::Moves, &flaws);
    assert_break(Rule::DistinctMoves, &[("duplicate", "listed twice")]);
}

#[test]
fn play_must_be_repeatable() {
    let flaws = [
        ("unsteady turn", "`turn`"),
        ("unsteady order", "`moves`"),
        ("unsteady play", "playing the last move again"),
        ("unsteady priority", "`priority`"),
        ("rule of the age", "plays on differently"),
    ];
    assert_break(Rule::Repeatable, &flaws);
}

#[test]
fn a_margin_must_be_declared_and_then_given() {
    assert_break(Rule::Margin, &[("wrong kind of outcome", "HAS_MARGIN is not set")]);
    assert_eq!(run(Piles::<MARGIN>::new(START), "wrong kind of outcome").unwrap_err().rule, Rule::Margin);
    assert_eq!(run(Piles::<MARGIN>::new(START), "wide margin").unwrap_err().rule, Rule::Margin);
}

#[test]
fn repetition_must_be_declared() {
    FLAW.set("pass");
    let failure = check::rules(&Piles::<PLAIN>::new(START)).unwrap_err();
    assert_eq!(failure.rule, Rule::Repetition, "{failure}");
    check::rules(&Piles::<REPEATING>::new(START)).unwrap();
}

#[test]
fn a_game_must_end() {
    FLAW.set("endless");
    for failure in [check::rules(&Piles::<PLAIN>::new(START)), check::rules(&Piles::<REPEATING>::new(START))] {
        let failure = failure.unwrap_err();
        assert_eq!((failure.rule, failure.moves.len()), (Rule::Ending, nply::MAX_PLIES as usize), "{failure}");
        assert!(failure.to_string().ends_with("and 3980 more"));
    }
}

#[test]
fn a_panic_is_a_failure() {
    let flaws = [
        ("panic in play", "three is a crowd"),
        ("panic in bounds", "panicked: no bounds for four"),
        ("panic in move text", "lost for words"),
    ];
    assert_break(Rule::NoPanic, &flaws);
}

#[test]
fn keys_must_be_equal_exactly_for_positions_that_play_alike() {
    assert_break(Rule::EqualKeys, &[("hash of the age", "hash differs"), ("key of the age", "key differs")]);
    let flaws = [
        ("key of the total", "the same key, 0x"),
        ("lopsided estimate", "not the same evaluation"),
        ("lopsided outcome", "the same key, 0x"),
    ];
    assert_break(Rule::DistinctKeys, &flaws);
    run(Piles::<PLAIN>::new(START), "key without the turn").unwrap();
}

#[test]
fn positions_that_share_a_solver_key_must_play_on_alike() {
    assert_break(Rule::SolverKey, &[("solver key of the total", "their moves lead elsewhere")]);
    assert_break(Rule::EqualKeys, &[("solver key of the age", "solver key differs")]);
    run(Piles::<PLAIN>::new(START), "solver key without the turn").unwrap();
}

#[test]
fn symmetries_must_preserve_play() {
    let flaws = [
        ("no identity", "image 0"),
        ("image with the other turn", "the other side to move"),
        ("image with other moves", "has 2 moves, and the position 4"),
        ("image with other children", "no move that matches"),
    ];
    assert_break(Rule::Symmetry, &flaws);
    assert_break(Rule::Canonical, &[("idle canonical", "another canonical form"), ("foreign canonical", "none of")]);
}

#[test]
fn an_evaluation_must_be_in_range_and_steady() {
    let flaws = [("huge estimate", "+1000"), ("estimated win", "win in 9"), ("drifting estimate", "evaluated before")];
    assert_break(Rule::Evaluation, &flaws);
}

#[test]
fn candidate_moves_must_include_a_best_one() {
    let flaws = [
        ("no candidates", "no candidate"),
        ("illegal candidate", "not a legal move"),
        ("losing candidates", "better than every candidate"),
        ("hasty candidates", "better than every candidate"),
    ];
    assert_break(Rule::CandidateMoves, &flaws);
}

#[test]
fn bounds_must_hold_the_value() {
    let flaws = [
        ("low upper bound", "plain search proves at least win in"),
        ("high lower bound", "claims at least 0, but plain search proves at most loss in"),
        ("slip at one threshold", "for the threshold 0 it claims at most 0"),
    ];
    assert_break(Rule::Bounds, &flaws);
    assert_eq!(run(Piles::<MARGIN>::new(START), "low upper bound").unwrap_err().rule, Rule::Bounds);
}

#[test]
fn a_direct_solve_must_agree_with_the_value() {
    assert_break(Rule::SolveDirectly, &[("solves the end wrongly", "win in 0"), ("solves a ply late", "win in 2")]);
    let failure = run(Piles::<MARGIN>::new(START), "slip at the value").unwrap_err();
    assert!(failure.rule == Rule::SolveDirectly && failure.detail.contains("threshold +6"), "{failure}");
}

#[test]
fn a_game_must_not_outlast_its_plies_left() {
    assert_break(Rule::PliesLeft, &[("few plies left", "the game can go on for")]);
}

#[test]
fn names_must_be_usable() {
    assert_break(Rule::Names, &[("sides of one name", "`Player` and `Player`")]);
    assert_eq!(run(Piles::<REPEATING>::new(START), "").unwrap_err().detail, "NAME is `Piles`");
}

#[test]
fn moves_must_read_back() {
    let flaws = [
        ("move with a space", "not one word"),
        ("wide move", "MOVE_WIDTH is 2"),
        ("ambiguous move", "reads back as"),
        ("refuses legal moves", "is refused"),
        ("move like a move number", "the list"),
    ];
    assert_break(Rule::MoveText, &flaws);
}

#[test]
fn positions_must_read_back() {
    let flaws = [
        ("position on two lines", "`8/7/0\\n` is not one line"),
        ("position like a move", "also reads as a list of moves"),
        ("text without the turn", "leaves out something"),
        ("text without the age", "leaves out something"),
        ("refuses the end", "is refused: no stones"),
    ];
    assert_break(Rule::PositionText, &flaws);
}

#[test]
fn bad_text_must_be_refused() {
    assert_break(Rule::BadText, &[("accepts illegal moves", "not legal here"), ("panic on bad text", "unreadable")]);
}

#[test]
fn a_picture_must_be_a_labelled_rectangle() {
    let flaws = [
        ("no cells", "no cells"),
        ("ragged rows", "row 1 has 3 cells"),
        ("no column labels", "0 column labels"),
        ("no row labels", "0 row labels"),
        ("glyph with no letter", "no ASCII letter"),
    ];
    assert_break(Rule::Picture, &flaws);
}

#[test]
fn spots_must_tell_moves_apart() {
    let flaws = [
        ("no spots", "not a pass"),
        ("spot off the board", "not in the picture"),
        ("spot in a gap", "not in the picture"),
        ("spot in no reserve", "not in the picture"),
        ("choice alone", "a1 has no spot before its choice"),
        ("choice too early", "a1 has a choice that is not its last spot"),
        ("choice beside a cell", "a2 goes on where a1 ends in a choice"),
        ("shared spots", "a1 and a2 have the same spots"),
        ("nested spots", "the spots of a2 begin with those of a1"),
        ("pass with spots", "a2 is a pass"),
    ];
    assert_break(Rule::Spots, &flaws);
}

#[test]
fn a_failure_reads_as_the_rule_and_the_shortest_way_to_it() {
    let expected = "broken rule: distinct moves\n  expected: `moves` has no duplicates\n  found:    b1 is listed twice\n  \
        moves:    a2 a2 a2 a2 b2\n  position: 0/5/1";
    let failure = failure("duplicate");
    assert_eq!(format!("{failure:?}"), failure.to_string());
    assert_eq!(failure.to_string(), expected);
}

#[test]
fn a_long_way_to_a_failure_is_shortened_and_still_shows_it() {
    // The flaw is 95 stones away, far past the positions that are taken nearest first.
    let start = Piles::<PLAIN>::new([50, 50]);
    let failure = run(start, "duplicate").unwrap_err();
    let mut history = History::new(start);
    history.play_list(&failure.moves.join(" ")).unwrap();
    assert_eq!(Some(history.position().position_text()), failure.position);
    assert_eq!(check::rules(history.position()).unwrap_err().moves.len(), 0);
}

#[test]
fn bitboards_must_hold_the_pieces_of_the_picture() {
    run(Piles::<MARGIN>::new(START), "right bitboards").unwrap();
    let flaws = [
        ("mirrored bitboards", "the bitboards differ from the picture in column 0 of row 1"),
        ("shifting bitboards", "after those of an earlier position"),
        ("occasional bitboards", "only some positions"),
    ];
    assert_break(Rule::Bitboards, &flaws);
}

/// Counts down to 0, with constants and hooks that lack their partners.
#[derive(Clone, PartialEq, Eq, Hash)]
struct HalfHooked(u32);

impl nply::Game for HalfHooked {
    type Move = ();

    const MAX_MARGIN: u32 = 5;
    const NO_PROGRESS_PLIES: Option<u32> = Some(9);
    const SYMMETRIES: usize = 2;
    const SHALLOW_PLIES: u32 = 2;

    fn turn(&self) -> nply::Side {
        nply::Side::BOTH[self.0 as usize % 2]
    }

    fn moves(&self) -> impl Iterator<Item = ()> {
        (self.0 > 0).then_some(()).into_iter()
    }

    fn play(&self, (): ()) -> HalfHooked {
        HalfHooked(self.0 - 1)
    }

    fn outcome(&self) -> Option<nply::Outcome> {
        (self.0 == 0).then_some(nply::Outcome::DRAW)
    }
}

#[test]
fn the_report_names_each_hook_that_does_nothing() {
    let idle = nply::check::rules(&HalfHooked(5)).unwrap().idle;
    let named: Vec<&str> = idle.iter().filter_map(|sentence| sentence.split('`').nth(1)).collect();
    assert_eq!(named, ["SHALLOW_PLIES", "MAX_MARGIN", "NO_PROGRESS_PLIES", "SYMMETRIES"]);
}
