//! `tablebase`, and `--tablebase`.

mod damage;

use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};
use tempfile::{TempDir, tempdir};

use crate::support::{Run, example, nply};

const KINGS: &str = "B:WK1:BK14,K15";

/// A folder in which `kings` is the table of two kings against one.
fn with_kings() -> TempDir {
    let folder = tempdir().unwrap();
    let built = run(&folder, &format!("tablebase checkers --position {KINGS} --output kings --format json")).json();
    let counts = ["positions", "wins", "losses", "draws", "longest"].map(|key| built[key].as_u64().unwrap());
    assert_eq!(counts, [16_923, 7834, 7112, 1977, 34]);
    assert_eq!(built["bytes"], fs::metadata(folder.path().join("kings")).unwrap().len());
    folder
}

fn run(folder: &TempDir, arguments: &str) -> assert_cmd::Command {
    let mut command = nply(arguments);
    command.current_dir(folder);
    command
}

#[test]
fn every_command_is_perfect_inside_a_table() {
    let folder = with_kings();
    let inside = |command: &str| run(&folder, &format!("{command} --position {KINGS} --tablebase kings"));
    for command in ["solve checkers", "analyze checkers --nodes 10"] {
        let found = inside(&format!("{command} --all --format json")).json();
        assert_eq!((&found["plies"], &found["nodes"]), (&json!(17), &json!(0)), "{found}");
        assert_eq!(found["line"].as_array().unwrap().len(), 17);
    }
    for players in ["--first perfect --second perfect", "--first level:10 --second search:nodes=10"] {
        inside(&format!("play checkers {players} --save game --overwrite")).text();
        let game = fs::read_to_string(folder.path().join("game")).unwrap();
        assert!(game.contains(" 9. ") && !game.contains(" 10. ") && game.contains("1-0"), "{game}");
    }
    let hint = inside("play checkers --second human").write_stdin("hint\nquit\n").text();
    assert!(hint.contains("win in 17"), "{hint}");
    let review = inside("review checkers --moves 14-17").text();
    assert!(review.contains("4 plies") && review.contains("win in 20"), "{review}");
}

#[test]
fn a_search_sees_into_a_table_from_outside() {
    let folder = with_kings();
    let analyze = |more: &str| {
        let arguments = format!("analyze checkers --position B:WK5,K10:BK6,K14 --nodes 500 --format json {more}");
        run(&folder, &arguments).json()
    };
    assert_eq!((&analyze("")["result"], &analyze("--tablebase kings")["result"]), (&json!(null), &json!("win")));
}

#[test]
fn a_draw_is_proven_with_no_table_and_its_line_ends_at_a_repetition() {
    for start in ["checkers --position B:WK1:BK32", "gobblers --position 's,M,Sl/l,.,S/sM,.,. first'"] {
        let solved = nply(&format!("solve {start} --format json")).json();
        assert!(solved["result"] == "draw" && solved["line"].as_array().unwrap().len() >= 4, "{solved}");
    }
}

#[test]
fn a_table_that_is_cut_damaged_or_for_another_game_is_refused_with_the_cause() {
    let folder = with_kings();
    let whole = fs::read(folder.path().join("kings")).unwrap();
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (whole[..40].to_vec(), "cut short"),
        ([&whole[..], b"\n"].concat(), "too long"),
        (changed(30, b'?'), "header does not match its checksum"),
        (changed(90_000, !whole[90_000]), "does not match its checksum"),
        (changed(15, b'9'), "format version 9"),
        (Vec::new(), "not a tablebase"),
    ] {
        fs::write(folder.path().join("bad"), bytes).unwrap();
        let error = run(&folder, &format!("solve checkers --position {KINGS} --tablebase bad")).error();
        assert!(error.contains("bad: ") && error.contains(cause), "{error}");
    }
    assert!(run(&folder, "solve tictactoe --tablebase kings").error().contains("for checkers, not for tictactoe"));
    let other_size = format!("solve --variant 3 --tablebase '{}'", stored("hex").display());
    assert!(example("hex", &other_size).error().contains("for hex 2, not for hex 3"));
}

#[test]
fn a_game_that_cannot_fit_is_refused_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    for (game, need) in [("checkers", "at least"), ("gobblers", "at least 528.6 MB")] {
        let error = run(&folder, &format!("tablebase {game} --memory 8M --output table")).error();
        assert!(error.contains(need) && error.contains("--memory allows 8.0 MB"), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// The need that is named can only come from the estimate: a count stops as soon as it passes the limit.
#[test]
fn a_hopeless_table_is_refused_by_an_estimate() {
    let folder = tempdir().unwrap();
    let need = |command: &mut assert_cmd::Command, unit: &str| {
        let error = command.current_dir(&folder).error();
        error.split("at least ").nth(1).and_then(|rest| rest.split(unit).next()?.parse::<f64>().ok()).expect(&error)
    };
    assert!(need(&mut nply("tablebase connect_four --memory 4G --output table"), " GB") > 4.4);
    assert!(need(&mut example("mnk", "tablebase --variant 26x26x5 --memory 100M --output table"), " MB") > 110.0);
}

#[test]
#[cfg(unix)]
fn a_long_build_shows_progress_and_ctrl_c_leaves_no_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("table");
    let arguments = ["tablebase", "gobblers", "--output", path.to_str().unwrap()];
    let (status, screen) = crate::support::interrupted_at(&arguments, "positions found");
    assert!(status == 130 && screen.contains("positions found") && screen.contains("nothing was written"), "{screen}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

fn stored(game: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cli/tablebases/{game}-v1.table"))
}

#[test]
fn the_stored_table_of_version_2_opens() {
    let table = stored("tictactoe").with_file_name("tictactoe-v2.table");
    let arguments = format!("solve tictactoe --position O../.X./O.X --tablebase '{}' --format json", table.display());
    let solved = nply(&arguments).json();
    assert_eq!((&solved["best"], &solved["nodes"]), (&json!("a2"), &json!(0)));
}

/// A table knows a position by its `Hash` or its index, so a change to a game's fields would lose users their files.
#[test]
fn the_stored_tables_of_version_1_open() {
    for game in ["tictactoe", "othello", "gobblers", "connect_four", "hex", "mnk", "kalah", "nim"] {
        let file = fs::read(stored(game)).unwrap();
        let header: Json = serde_json::from_slice(file.split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap();
        let solve = |more: &str| {
            let arguments = format!("--position {} --format json {more}", header["start"]);
            let is_example = ["hex", "mnk", "kalah", "nim"].contains(&game);
            if is_example {
                example(game, &format!("solve {arguments}"))
            } else {
                nply(&format!("solve {game} {arguments}"))
            }
            .json()
        };
        let (plain, probed) = (solve(""), solve(&format!("--tablebase '{}'", stored(game).display())));
        assert!(["result", "margin", "plies"].iter().all(|&key| plain[key] == probed[key]), "{plain} {probed}");
        assert_eq!(probed["nodes"], 0, "{game}");
    }
}
