//! The published counts, and the ways of showing them.

use super::{column, plies};
use crate::support::{Run, nply};

const TICTACTOE: [u64; 9] = [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872];
pub(super) const OTHELLO: [u64; 14] =
    [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056, 212258216, 1939879668, 18429618408, 184041761768];

#[test]
fn tictactoe_has_its_known_nodes_and_outcomes_however_it_is_counted() {
    for way in ["--threads 1", "--threads 1000", "--cache", "--build", "--memory 1K", "--cache --memory 1K"] {
        let rows = plies(&format!("tictactoe --depth 1000 --outcomes {way}"));
        assert_eq!(column(&rows, "ply"), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert_eq!(column(&rows, "nodes"), TICTACTOE);
        assert_eq!(rows[8]["total"], 549_945);
        assert_eq!(column(&rows, "first_wins")[4..], [1440, 0, 47952, 0, 81792]);
        assert_eq!(column(&rows, "second_wins")[4..], [0, 5328, 0, 72576, 0]);
        assert_eq!(column(&rows, "draws")[4..], [0, 0, 0, 0, 46080]);
    }
}

#[test]
fn othello_has_its_known_nodes_and_outcomes() {
    assert_eq!(column(&plies("othello --depth 9"), "nodes"), OTHELLO[..9]);
    assert_eq!(column(&plies("othello --depth 11 --cache"), "nodes"), OTHELLO[..11]);
    let rows = plies("othello --depth 10 --outcomes --cache");
    assert_eq!(column(&rows, "first_wins")[7..], [0, 228, 0]);
    assert_eq!(column(&rows, "second_wins")[7..], [0, 0, 356]);
    assert_eq!(column(&rows, "draws"), [0; 10]);
}

#[test]
fn the_portable_path_counts_the_same() {
    let report = nply("tree othello --depth 8 --distinct --build --format json").env("NPLY_PORTABLE", "1").json();
    assert_eq!(column(report["plies"].as_array().unwrap(), "nodes"), OTHELLO[..8]);
    assert_eq!(report["plies"][7]["distinct"], 269_352);
}

#[test]
fn distinct_positions_are_the_known_ones() {
    let distinct = |arguments: &str| column(&plies(&format!("{arguments} --distinct")), "distinct");
    assert_eq!(distinct("tictactoe --depth 20"), [9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    assert_eq!(distinct("tictactoe --depth 20 --symmetry"), [3, 12, 38, 108, 174, 204, 153, 57, 15]);
    assert_eq!(distinct("othello --depth 9 --symmetry"), [1, 3, 14, 60, 322, 1773, 10649, 67245, 434021]);
    // So little memory takes several rounds for each of the last plies.
    assert_eq!(distinct("othello --depth 8 --memory 2M"), [4, 12, 54, 236, 1288, 7092, 42614, 269352]);
}

#[test]
fn a_pass_is_a_ply() {
    assert_eq!(column(&plies("othello --moves d3c3b3b2f5a3a1c1 --depth 2"), "nodes"), [1, 2]);
}

#[test]
fn depth_zero_and_a_finished_game_have_no_plies() {
    for start in ["--depth 0", "--depth 5 --moves e6f4e3f6g5d6e7f5c5"] {
        assert!(plies(&format!("othello {start} --build --outcomes --distinct --pruning --estimate")).is_empty());
        assert!(nply(&format!("tree othello {start}")).text().contains("0 nodes counted"));
    }
    assert_eq!(nply("tree othello --depth 0 --format csv").text(), "ply,nodes,total,branching,distinct\n");
}

#[test]
fn a_built_node_takes_at_most_32_bytes() {
    let report = nply("tree othello --depth 8 --build --format json").json();
    assert_eq!(report["plies"][7]["total"], 455_220);
    assert!((455_220..=32 * 455_220).contains(&report["bytes"].as_u64().unwrap()));
}

#[test]
fn pruning_shows_each_search_saving_on_the_one_before() {
    let rows = plies("othello --depth 8 --pruning");
    let [minimax, alphabeta, pvs] = ["minimax", "alphabeta", "pvs"].map(|key| column(&rows, key));
    assert_eq!(minimax, [5, 17, 73, 317, 1713, 9913, 65005, 455221]);
    assert!(0 < pvs[7] && pvs[7] < alphabeta[7] && alphabeta[7] < minimax[7] / 10, "{alphabeta:?} {pvs:?}");
    assert_eq!(rows[0]["minimax_branching"], 4.0);
}

#[test]
fn the_estimate_of_othello_holds_the_known_counts_and_reaches_the_end() {
    let rows = plies("othello --estimate");
    for (row, nodes) in rows.iter().zip(OTHELLO) {
        let [low, high] = ["estimate_low", "estimate_high"].map(|key| row[key].as_u64().unwrap());
        assert!(low <= nodes && nodes <= high && high - low <= nodes / 50, "{row}");
    }
    assert_eq!(column(&rows[..10], "nodes"), OTHELLO[..10]);
    assert!(rows[10]["nodes"].is_null());
    assert!((1e54..1e56).contains(&rows[60]["estimate_total"].as_f64().unwrap()));
}

#[test]
fn the_table_and_the_csv_have_a_row_for_each_ply() {
    let table = nply("tree tictactoe --depth 4 --distinct").text();
    let expected = [
        "ply  nodes  total  branching  distinct  log scale",
        "  1      9      9       9.00         9  █████▌",
        "  2     72     81       8.00        72  ██████████▋",
        "  3    504    585       7.00       252  ███████████████▌",
        "  4  3,024  3,609       6.00       756  ████████████████████",
    ];
    assert_eq!(table.lines().take(5).collect::<Vec<_>>(), expected);
    let csv = nply("tree tictactoe --depth 2 --format csv").text();
    assert_eq!(csv, "ply,nodes,total,branching,distinct\n1,9,9,9.0,\n2,72,81,8.0,\n");
}

#[test]
fn a_total_that_was_counted_is_not_estimated() {
    let table = nply("tree tictactoe --estimate").text();
    assert!(table.contains("Exactly 549,945 nodes to ply 9") && !table.contains("About"), "{table}");
}
