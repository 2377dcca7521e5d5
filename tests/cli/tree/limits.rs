//! Requests that are too large, too long or wrong.

use std::fs;

use super::plies;
use crate::support::{Run, example, nply};

#[test]
fn what_cannot_fit_is_refused_with_its_size_and_a_depth_that_does() {
    for (job, depth, size, fits) in [
        ("othello --build --memory 1M", 11, "about 2.7 GB", 7),
        ("othello --build --memory 1M", 8, "about 5.2 MB", 7),
        ("othello --build --memory 1K", 1000, "e56 B", 3),
        ("othello --distinct --memory 1M", 9, " MB", 7),
        ("tictactoe --distinct --memory 1K", 9, " KB", 3),
    ] {
        let message = nply(&format!("tree {job} --depth {depth}")).error();
        assert!(message.contains(size) && message.contains(&format!("depth {fits} would fit")), "{message}");
        assert_eq!(plies(&format!("{job} --depth {fits}")).len(), fits);
    }
}

#[test]
fn a_refused_export_harms_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tree.html"), "mine").unwrap();
    let message =
        nply("tree othello --depth 9 --export html --output tree.html --overwrite").current_dir(&folder).error();
    assert!(message.contains("the limit is 1,000,000; depth 8 would fit"), "{message}");
    assert_eq!(fs::read_to_string(folder.path().join("tree.html")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_count_past_64_bits_ends_with_a_message_after_the_plies_that_fit() {
    let (rows, message) = example("nim", "tree --position '300 first' --depth 1000 --cache --format csv").exits(2);
    assert!(message.contains("ply 41 is too large for 64 bits"), "{message}");
    assert!(rows.lines().last().unwrap().starts_with(&format!("40,{},", 3u64.pow(40))), "{rows}");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [
        ("--depth 2 --symmetry", "--distinct"),
        ("--depth 2 --moves f5f5", "move 2 (`f5`)"),
        ("--depth 2 --output tree.png", "--export"),
        ("--depth 2 --export dot --pruning", "--output"),
        ("--depth 2 --export dot --output no/such/folder/tree.dot", "cannot write no/such/folder/tree.dot"),
    ] {
        let message = nply(&format!("tree othello {arguments}")).error();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    assert!(nply("tree othello --depth 5 --export json --output /dev/full").error().contains("cannot write /dev/full"));
}

#[test]
#[cfg(unix)]
fn a_long_count_shows_time_left_and_ctrl_c_prints_its_whole_plies() {
    let arguments = ["tree", "othello", "--depth", "1000", "--threads", "1", "--format", "json"];
    let (status, screen) = crate::support::interrupted_at(&arguments, "years to the last ply");
    assert_eq!(status, 130);
    assert!(screen.contains(" left; about "), "{screen}");
    let line = screen[screen.find("{\"plies\"").expect("a result")..].lines().next().unwrap();
    let report: serde_json::Value = serde_json::from_str(line).unwrap();
    let nodes = super::column(report["plies"].as_array().unwrap(), "nodes");
    assert!(nodes.len() >= 6 && super::counts::OTHELLO.starts_with(&nodes), "{nodes:?}");
}

#[test]
fn with_no_depth_a_small_game_is_counted_whole_and_a_large_one_in_part() {
    let whole = plies("tictactoe --outcomes");
    assert_eq!((whole.len(), &whole[8]["nodes"]), (9, &serde_json::json!(127_872)));
    let part = plies("othello");
    assert!((9..20).contains(&part.len()) && part[8]["nodes"] == 3_005_288, "{part:?}");
}
