//! `--clock` and `--ponder`, where the outcome does not depend on how fast the machine is.

use serde_json::json;

use super::{own_engine, quoted, results};
use crate::support::{Run, nply};

#[test]
fn no_player_of_ours_loses_on_time_however_short_it_is() {
    for players in ["search perfect", "mcts level:10", "gracious uct", "search:depth=40 mcts:time=1h"] {
        let report = nply(&format!("match othello {players} --clock 0.001 --games 2 --threads 1 --format json")).json();
        assert_eq!(
            [&report["games"], &report["losses_on_time"], &report["clock"]],
            [&json!(2), &json!([0, 0]), &json!("0.001")]
        );
    }
}

#[test]
#[cfg(unix)]
fn an_outside_engine_is_told_its_time_and_loses_when_that_is_up() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"while read -r line; do echo "$line" >> heard; case $line in
        genmove*) ;; list_commands) printf '= time_settings\ntime_left\n\n';; *) printf '=\n\n';; esac; done"#;
    std::fs::write(folder.path().join("silent.sh"), script).unwrap();
    let arguments =
        format!("match tictactoe {} first --clock 0.05+7 --games 2 --save games", quoted("gtp:/bin/sh silent.sh"));
    let table = nply(&arguments).current_dir(&folder).text();
    assert!(table.contains("clock 0.05+7") && table.contains("Lost on time by gtp:/bin/sh silent.sh: 2"), "{table}");
    let [heard, games] = ["heard", "games"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(heard.matches("clear_board").count(), 2, "{heard}");
    for tag in ["[TimeControl \"0.05+7\"]", "[Termination \"time forfeit\"]"] {
        assert_eq!(games.matches(tag).count(), 2, "{games}");
    }
    assert!(games.contains("[Result \"0-1\"]") && games.contains("[Result \"1-0\"]"), "{games}");

    std::fs::write(
        folder.path().join("silent.sh"),
        script.replace("genmove*) ;;", r"genmove*) printf '= resign\n\n';;"),
    )
    .unwrap();
    nply(&arguments.replace("0.05+7", "9000.5 --overwrite")).current_dir(&folder).text();
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    assert!(heard.contains("time_settings 9000 0 0\ntime_left black 9000 0\ngenmove black\n"), "{heard}");
}

#[test]
fn our_own_engine_plays_on_a_clock_and_ponders_in_both_protocols() {
    for (prefix, protocol) in [("gtp", "gtp"), ("nboard:2", "nboard")] {
        let engine = own_engine(prefix, &format!("othello --protocol {protocol} --depth 2 --ponder"));
        let report = nply(&format!("match othello {engine} first --clock 9000+1 --games 2 --format json")).json();
        assert_eq!((results(&report).iter().sum::<u64>(), &report["losses_on_time"]), (2, &json!([0, 0])));
    }
}

#[test]
fn line_mode_shows_the_clocks_and_a_saved_game_keeps_them() {
    let folder = tempfile::tempdir().unwrap();
    let play =
        |options: &str| nply(&format!("play tictactoe {options}")).current_dir(&folder).write_stdin("b2\n").text();
    let output = play("--second human --clock 7200+3600 --save game");
    assert!(output.contains("Clocks: X 2:00:00, O 2:00:00\n"), "{output}");
    let output = play("--load game");
    assert!(["Clocks: X 3:00:00, O ", "Clocks: X 2:5"].iter().any(|it| output.contains(it)), "{output}");
}

#[test]
fn a_bad_clock_is_named() {
    for command in ["play othello", "match othello first first"] {
        for (clock, cause) in [("0", "at least 0.001"), ("1e99+nan", "at most"), ("-1", "not a number of seconds")] {
            let message = nply(&format!("{command} --clock {clock}")).error();
            assert!(message.contains("--clock") && message.contains(cause), "{message}");
        }
    }
}
