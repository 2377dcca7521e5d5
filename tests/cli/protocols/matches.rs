//! `match` between our own players.

use nply::Side;
use nply::record::{self, Record};
use nply_othello::Othello;
use serde_json::{Value as Json, json};

use super::{WIPEOUT, quoted, results};
use crate::support::{Run, nply};

fn report(arguments: &str) -> Json {
    nply(&format!("match {arguments} --threads 1 --format json")).json()
}

#[test]
fn results_are_those_of_the_player_named_first() {
    // `first` takes the first free square, so X wins every game.
    let even = report("tictactoe first first --games 5");
    assert_eq!(results(&even), [3, 0, 2]);
    for (key, value) in [("wins_as_first", 3), ("wins_as_second", 0), ("opening_plies", 0), ("distinct_games", 2)] {
        assert_eq!(even[key], value, "{key}");
    }
    assert_eq!((&even["mean_margin"], even["elo"].as_f64().map(f64::round)), (&Json::Null, Some(70.0)));
    assert_eq!(even["seconds"].as_array().unwrap().len(), 2);
}

#[test]
fn a_clean_sweep_has_no_upper_bound() {
    let sweep = report("othello search:depth=1 random --games 1 --moves 'e6 f4 e3 f6 g5 d6 e7 f5'");
    assert_eq!((results(&sweep), &sweep["mean_margin"]), ([1, 0, 0], &json!(64.0)));
    assert!(sweep["elo"].is_null() && sweep["elo_high"].is_null() && sweep["elo_low"].is_number());
}

#[test]
fn both_games_of_a_pair_share_an_opening_and_pairs_differ() {
    let mirror = report("othello first first --games 12 --seed 3");
    assert_eq!((&mirror["mean_margin"], &mirror["elo"]), (&json!(0.0), &json!(0.0)));
    assert_eq!((&mirror["distinct_games"], &mirror["opening_plies"]), (&json!(12), &json!(8)));
}

#[test]
fn a_seed_repeats_the_games_and_the_saved_ones_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, seed: u32| {
        let path = folder.path().join(name);
        report(&format!("othello random first --games 3 --seed {seed} --save {}", quoted(path.to_str().unwrap())));
        std::fs::read_to_string(path).unwrap()
    };
    let games = saved("a", 1);
    assert_eq!(games, saved("b", 1));
    assert_ne!(games, saved("c", 2));

    let records: Vec<_> = record::read(&Othello::new(), &games).map(Result::unwrap).collect();
    assert_eq!(records.iter().map(|record| &record.players[0]).collect::<Vec<_>>(), ["random", "first", "random"]);
    let margin = |record: &Record<Othello>| record.history.outcome()?.margin(Side::First);
    let margins: Vec<f64> = records.iter().map(|record| margin(record).unwrap().into()).collect();
    let mean = report("othello random first --games 3 --seed 1")["mean_margin"].as_f64().unwrap();
    assert!((margins[0] - margins[1] + margins[2] - 3.0 * mean).abs() < 1e-9, "{margins:?} {mean}");
}

#[test]
fn an_existing_file_is_replaced_only_when_that_is_asked_for() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "precious").unwrap();
    let message = nply("match tictactoe first first --save").arg(file.path()).error();
    assert!(message.contains("add --overwrite"), "{message}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "precious");
    nply("match tictactoe first first --games 2 --overwrite --save").arg(file.path()).text();
    assert_eq!(std::fs::read_to_string(&file).unwrap().matches("[Game ").count(), 2);
}

#[test]
fn the_table_and_csv_carry_the_result() {
    let table = nply("match tictactoe first first --games 4").text();
    let total = table.lines().find(|line| line.starts_with("total")).unwrap();
    assert_eq!(total.split_whitespace().collect::<Vec<_>>(), ["total", "2", "0", "2", "50.0%"]);
    assert!(table.contains("Elo +0, 95% interval -375 to +375") && table.contains("only 2"), "{table}");

    let csv = nply("match tictactoe first first --games 4 --format csv").text();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("player,opponent,games,wins,draws,losses,wins_as_first,wins_as_second,mean_margin"));
    assert!(lines[1].starts_with("first,first,4,2,0,2,2,0,,"), "{csv}");
}

#[test]
fn bad_input_is_named_before_any_game() {
    for (arguments, cause) in [
        ("othello human random", "`play` seats a human"),
        ("othello random random --games 0", "--games"),
        ("othello random random --sprt --sprt-bounds 5,0", "below the second"),
        ("othello random random --sprt-bounds 0,5", "--sprt"),
        ("tictactoe random random --opening-plies 9", "--opening-plies 9 is too many"),
        ("othello random random --opening-plies 1000", "--opening-plies 1000 is too many"),
        (&format!("othello random random --moves '{WIPEOUT}'"), "already over"),
        ("othello random random --save no/such/folder/games", "cannot write no/such/folder/games"),
        ("othello random nboard:edax", "nboard:DEPTH:COMMAND"),
        ("othello random gtp:", "command"),
    ] {
        let (output, message) = nply(&format!("match {arguments}")).exits(2);
        assert!(output.is_empty() && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_does_not_cost_the_result() {
    let (output, message) = nply("match tictactoe first first --games 2 --save /dev/full").exits(2);
    assert!(output.contains("50.0%") && message.contains("cannot write /dev/full"), "{message}");
}

#[test]
fn a_repeated_game_adds_no_evidence() {
    let [one_pair, many] = [2, 200].map(|games| report(&format!("tictactoe first first --games {games}")));
    assert_eq!((&many["elo_low"], &many["pairs"]), (&one_pair["elo_low"], &json!([0, 0, 100, 0, 0])));
}

#[test]
fn an_sprt_ends_with_the_pair_that_decides_it() {
    for (players, accepted) in [("casual random", "H1"), ("random casual", "H0")] {
        let arguments = format!("connect_four {players} --seed 1 --sprt --sprt-bounds -50,50");
        let decided = report(&arguments);
        assert_eq!((&decided["sprt"], &decided["sprt_bounds"]), (&json!(accepted), &json!([-50.0, 50.0])));
        assert!(decided["llr"].as_f64().unwrap().abs() >= decided["llr_bounds"][1].as_f64().unwrap());
        assert_eq!(
            report(&format!("{arguments} --games {}", decided["games"].as_u64().unwrap() - 2))["sprt"],
            "undecided"
        );
    }
}

#[test]
fn an_sprt_gives_up_on_games_that_only_repeat() {
    let table = nply("match tictactoe first first --sprt").text();
    assert!(table.contains("202 games") && table.contains("SPRT [0, 10] undecided"), "{table}");
}
