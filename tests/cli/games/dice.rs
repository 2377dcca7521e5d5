//! Every command, for a game with dice.

use std::fs;

use serde_json::{Value as Json, json};
use tempfile::tempdir;

use crate::support::{Run, example, nply};
use crate::web::{Server, table};

const ONE_PIECE: f64 = 0.530_049_840;

#[track_caller]
fn assert_chance(answer: &Json, known: f64) {
    let (chance, error) = answer["win_chance"].as_f64().zip(answer["error"].as_f64()).unwrap();
    assert!(error < 2e-8 && (chance - known).abs() < error + 1e-9, "{answer}");
}

/// The rolls of each side, in the output of `play`.
fn rolls(text: &str) -> [Vec<&str>; 2] {
    ["Blue rolls ", "Red rolls "].map(|words| text.lines().filter_map(|line| line.strip_prefix(words)).collect())
}

#[test]
fn a_solve_and_a_tablebase_give_the_chance_and_its_error() {
    let solved = nply("solve ur --variant 1 --all --format json").json();
    assert_chance(&solved, ONE_PIECE);
    assert_eq!(
        (&solved["result"], &solved["best"], &solved["moves"][0]["move"]),
        (&json!("chance"), &json!(null), &json!("4"))
    );
    let text = example("pig", "solve --variant 10").text();
    assert!(text.contains("Best move  roll\nScore      70.9424% to win for First (proven to within "), "{text}");
    assert!(nply("solve ur --memory 10M").error().contains("would need at least 1.0 GB"));

    let folder = tempdir().unwrap();
    let run = |arguments: &str| nply(&format!("{arguments} --variant 1 --format json")).current_dir(&folder).json();
    let built = run("tablebase ur --output one");
    assert_chance(&built, ONE_PIECE);
    assert_eq!(built["positions"], 217);
    assert_chance(&run("analyze ur --nodes 1 --tablebase one"), ONE_PIECE);
    assert!(nply("solve ur --tablebase one").current_dir(&folder).error().contains("for ur 1, not for ur 7"));
}

#[test]
fn the_stored_tables_of_version_3_open() {
    let stored = |name: &str| {
        format!("--nodes 1 --format json --tablebase '{}/cli/tablebases/{name}-v3.table'", env!("CARGO_MANIFEST_DIR"))
    };
    assert_chance(&nply(&format!("analyze ur --variant 1 {}", stored("ur"))).json(), ONE_PIECE);
    assert_chance(&example("pig", &format!("analyze --variant 2 {}", stored("pig"))).json(), 6.0 / 7.0);
}

#[test]
fn the_engine_gives_the_textbook_chance_and_the_rest_refuse_by_name() {
    let chance =
        |how: &str| nply(&format!("analyze ur --moves 2 --depth 3 {how} --format json")).json()["win_chance"].as_f64();
    assert!((chance("").unwrap() - chance("--algorithm expectiminimax").unwrap()).abs() < 1e-12);
    for (arguments, name) in [
        ("analyze ur --algorithm alphabeta", "alphabeta"),
        ("tree ur --depth 2 --pruning", "alpha-beta"),
        ("book ur --depth 2 --output never", "an opening book"),
        ("tune ur --time 1s", "`tune`"),
        ("engine ur --protocol gtp", "`engine`"),
        ("match ur random gtp:true", "an outside engine"),
    ] {
        let error = nply(arguments).current_dir(tempdir().unwrap().path()).error();
        assert!(error.contains(name) && error.contains("cannot serve a game with dice"), "{error}");
    }
}

#[test]
fn a_tree_counts_rolls_as_plies_and_shows_their_odds() {
    assert!(nply("tree ur --depth 3 --format csv").text().contains("\n3,25,"));
    let outline = nply("tree ur --depth 2 --export text").text();
    assert!(outline.contains("[chance]") && outline.contains("2 (3/8)"), "{outline}");
    let tree = nply("tree ur --depth 2 --export json").json();
    let nodes = tree["nodes"].as_array().unwrap();
    let share = |node: &Json| node["probability"].as_f64().unwrap() * node["value"].as_f64().unwrap();
    let average: f64 = nodes.iter().filter(|node| node["parent"] == 0).map(share).sum();
    assert!(nodes[0]["is_chance"] == true && (nodes[0]["value"].as_f64().unwrap() - average).abs() < 1e-12);
}

#[test]
fn the_dice_repeat_with_a_seed_and_a_saved_game_holds_them() {
    let folder = tempdir().unwrap();
    let play = |more: &str| {
        nply(&format!("play ur --variant 2 --first random --second level:2 {more}")).current_dir(&folder).text()
    };
    let text = play("--seed 1 --save game");
    assert!(rolls(&text) == rolls(&play("--seed 1")) && rolls(&text) != rolls(&play("--seed 2")));
    let transcript = text.lines().find(|line| line.starts_with("Transcript: ")).unwrap();
    fs::write(folder.path().join("bare"), transcript.replace("Transcript: ", "")).unwrap();
    fs::write(folder.path().join("labelled"), transcript).unwrap();
    for file in ["game", "bare", "labelled"] {
        let replayed = nply(&format!("review ur {file} --variant 2 --depth 0")).current_dir(&folder).text();
        assert!(replayed.contains(transcript), "{replayed}");
    }
}

#[test]
fn undo_buys_no_new_roll_even_in_a_game_that_came_with_its_rolls() {
    let play =
        |more: &str, input: &str| nply(&format!("play ur --second human {more}")).write_stdin(input.repeat(12)).text();
    let text = play("--moves '2 c3 3'", "undo\nc3\n");
    assert_eq!(rolls(&text)[1], ["3."; 12]);
    let text = play("--moves 2 --seed 1", "c3\nundo\n");
    assert!(rolls(&text)[1].len() == 12 && rolls(&text)[1].windows(2).all(|pair| pair[0] == pair[1]), "{text}");
    assert!(text.contains("Roll: 2\n"), "{text}");
}

#[test]
fn a_page_keeps_its_dice_between_requests() {
    let server = Server::new();
    let begun = server.ask(&table("ur", "human"), json!("look"));
    assert_eq!((&begun["view"]["next"], &begun["view"]["picture"]["roll"]), (&json!("roll"), &json!("")));
    let news: Vec<Json> = (0..12).map(|_| server.ask(&begun["kept"], json!("roll"))["news"].clone()).collect();
    assert!(news[0].as_str().unwrap().starts_with("Blue rolls ") && news.iter().all(|it| *it == news[0]), "{news:?}");
    assert_eq!(server.ask(&begun["kept"], json!({ "move": "4" }))["error"], "Blue has yet to roll.");
}

#[test]
fn both_games_of_a_pair_have_the_same_dice() {
    let folder = tempdir().unwrap();
    nply("match ur random level:3 --variant 2 --games 4 --seed 1 --save games").current_dir(&folder).text();
    let games = nply("review ur games --depth 0 --format json").current_dir(&folder).json_lines();
    let rolls = |game: usize, side: &str| {
        let own =
            games[game]["moves"].as_array().unwrap().iter().filter(|it| it["is_roll"] == true && it["turn"] == side);
        own.map(|it| it["move"].clone()).take(8).collect::<Vec<_>>()
    };
    for side in ["first", "second"] {
        assert!(
            rolls(0, side) == rolls(1, side) && rolls(2, side) == rolls(3, side) && rolls(0, side) != rolls(2, side)
        );
    }
}

#[test]
fn a_review_tells_luck_from_mistakes() {
    let moves = "--variant 10 --moves 'roll 2 hold roll 6 roll 1 roll 6 roll 2'";
    let review = example("pig", &format!("review {moves} --format json")).json();
    let [first_roll, hold] = [1, 2].map(|ply| &review["moves"][ply]);
    assert!(first_roll["luck"].as_f64().unwrap().abs() > 0.0 && first_roll["loss"] == 0, "{first_roll}");
    assert!(
        hold["luck"].is_null() && hold["loss"].as_f64() > Some(0.1) && hold["best"] == "roll" && hold["proven"] == true
    );
    // The loser made no mistake, so no move was the turning point.
    assert!(review["moves"][6]["luck"].as_f64() < Some(-0.5) && review["turning_point"].is_null(), "{review}");
    // What a side had at the start, its luck and its mistakes add up to the result.
    let net = |key: &str| review[key][0].as_f64().unwrap() - review[key][1].as_f64().unwrap();
    assert!((0.7094 + net("total_luck") - net("total_loss") - 1.0).abs() < 0.001, "{review}");

    let folder = tempdir().unwrap();
    let text = example("pig", &format!("review {moves} --save study")).current_dir(&folder).text();
    assert!(text.contains("hold??") && text.contains("Luck, Second: -"), "{text}");
    let studied = example("pig", "play --load study --analysis").current_dir(&folder).write_stdin("go 7\n").text();
    assert!(studied.contains("Second rolls 1: luck -"), "{studied}");
}

#[test]
fn training_learns_from_the_features_and_from_the_board() {
    let folder = tempdir().unwrap();
    for model in ["feature-network", "linear", "board-network"] {
        let run = |arguments: String| {
            nply(&format!("{arguments} --variant 2 --seed 1 --format json")).current_dir(&folder).json_lines()
        };
        run(format!("train ur --model {model} --games 600 --output {model}"));
        let result = run(format!("match ur search:depth=1,weights={model} random --games 200"));
        assert!(result[0]["wins"].as_u64() > Some(115), "{model}: {result:?}");
    }
}
