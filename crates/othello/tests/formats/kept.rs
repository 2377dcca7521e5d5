//! What a record keeps besides its moves.

use nply::record::count_saved_games;

use crate::*;

const ANNOTATED: &str = "{Intro} 1. f5!? $14 d6 {a note} 2. c3 ({or} 2. c5 f4 (2... f6)) d3 *";

fn annotated() -> Record<Othello> {
    only(read(format!("[Black \"Ann\"]\n[White \"Bob\"]\n[Event \"Club night\"]\n\n{ANNOTATED}")))
}

fn movetext(record: &Record<Othello>) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn names_tags_comments_and_variations_are_written_again() {
    let again = only(read(annotated().to_string()));
    assert_eq!(again, annotated());
    assert_eq!((movetext(&again).as_str(), again.tag("EVENT")), (ANNOTATED, Some("Club night")));
    assert_eq!(
        (again.comments(&game("f5d6")), &again.players),
        (&["a note".to_owned()][..], &["Ann", "Bob"].map(String::from))
    );
}

#[test]
fn tags_can_be_set_and_removed() {
    let mut record = annotated();
    record.set_tag("FirstSeat", "human");
    record.set_tag("firstseat", "level:3\n\"]");
    record.set_tag("Position", "nonsense");
    record.remove_tag("event");
    let again = only(read(record.to_string()));
    assert_eq!(["FirstSeat", "Event", "Position"].map(|name| again.tag(name)), [Some("level:3\\n\"]"), None, None]);
}

#[test]
fn notes_stay_on_their_moves_when_the_game_changes() {
    let continued = |record: &Record<Othello>, moves: &str| {
        let mut record = record.clone();
        record.continue_with(game(moves));
        assert_eq!(only(read(record.to_string())).to_string(), record.to_string());
        movetext(&record)
    };
    let old = "2. c3 ({or} 2. c5 f4 (2... f6)) d3";
    assert!(continued(&annotated(), "f5d6c3d3c4").ends_with(&format!("{old} 3. c4 *")));
    assert!(continued(&annotated(), "f5f6").ends_with(&format!("f6 (1... d6 {{a note}} {old}) *")));
    assert!(continued(&annotated(), "f5d6").ends_with(&format!("d6 {{a note}} (1... d6 {old}) *")));
    assert!(continued(&annotated(), "").starts_with("{Intro} 1. (1. f5!? $14 d6"));
    assert_eq!(continued(&only(read("f5 {good} d6 c3")), "f5f6"), "1. f5 {good} f6 *");

    let mut record = annotated();
    record.history = game("f5f4");
    assert!(movetext(&record).contains("f4 (1... d6 {a note}"));
    record.history = History::new(*game("f5d6").position());
    assert_eq!(movetext(&record), "*");
}

#[test]
fn a_resignation_holds_until_the_game_goes_on() {
    let mut record = Record::new(game("f5d6"), ["", ""]);
    let as_released = record.to_string().trim_end().to_owned() + "\n% Black resigned\n\n";
    record.set_resigned(Some(Side::First));
    assert_eq!(movetext(&record), "1. f5 d6 0-1 % Black resigned");
    assert_eq!([only(read(record.to_string())), only(read(as_released))], [record.clone(), record.clone()]);
    record.history = game("f5d6c3");
    assert_eq!((record.resigned(), movetext(&record).as_str()), (None, "1. f5 d6 2. c3 *"));
}

#[test]
fn a_stated_result_holds_until_the_game_goes_on() {
    for text in ["[Result \"0-1\"]\n[Termination \"time forfeit\"]\nf5 d6", "(;GM[Othello]RE[-64.00:t]B[f5]W[d6];)"] {
        let mut record = only(read(only(read(text)).to_string()));
        assert_eq!((record.tag("Result"), record.tag("Termination")), (Some("0-1"), Some("time forfeit")));
        assert_eq!(record.warning, None);
        record.continue_with(game("f5d6c3"));
        assert_eq!((record.tag("Result"), record.tag("Termination")), (None, None));
    }
}

#[test]
fn a_result_may_count_only_the_discs_and_xot_is_the_usual_game() {
    let record = only(read(format!("[Variant \"xot\"]\n[Result \"13-0\"]\n{WIPEOUT} 13-0")));
    assert_eq!(
        (record.tag("Score"), record.tag("Opening"), record.warning.as_ref()),
        (Some("13-0"), Some("xot"), None)
    );
    assert!(only(read(format!("{WIPEOUT} 14-0"))).warning.is_some());
}

#[test]
fn remarks_figures_and_unplayable_variations_become_comments() {
    assert_eq!(movetext(&only(read("% one\nf5 ; two\n# three"))), "{one} 1. f5 {two} {three} *");
    assert_eq!(movetext(&only(read("(;GM[Othello]B[f5/1.5/3]CO[{x}];)"))), "1. f5 {[%eval 1.5] [%emt 3]} {(x)} *");
    let record = only(read("[Event \"x\"]\n1. f5 d6 (1... f6 2. a1 b1) 2. c3"));
    assert_eq!(movetext(&record), "1. f5 d6 {a1 b1} (1... f6) 2. c3 *");
    assert!(record.warning.unwrap().contains("move 3 (`a1`)"));
}

#[test]
fn only_our_own_files_count_as_saved_games() {
    let (saved, count) = (annotated().to_string(), |text: &str| count_saved_games(&Othello::new(), text));
    assert_eq!([count(&saved), count(&saved.repeat(2))], [Some(1), Some(2)]);
    let others = [
        format!("{saved}Milk, eggs"),
        format!("{saved}{TEN}"),
        saved.replace("othello", "nim"),
        saved.replace("d3", "a1"),
    ];
    assert!(others.iter().map(String::as_str).chain(["", "[Black \"Ann\"]\nf5"]).all(|text| count(text).is_none()));
}
