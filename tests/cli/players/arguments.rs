//! PLAYER arguments.

use crate::support::{Run, nply};

#[test]
fn every_player_finishes_a_match_and_a_seed_repeats_it() {
    let players = "first random blocker casual gracious perfect perfect:time=2s level:1 LEVEL:10 search search:depth=0 \
        search:depth=1000 search:nodes=0 search:time=0 search:depth=4,nodes=900 mcts mcts:playouts=0";
    for player in players.split_whitespace() {
        let run = || {
            let result = nply(&format!("match tictactoe {player} random --games 6 --seed 3 --format json")).json();
            ["wins", "draws", "losses", "wins_as_first"].map(|key| result[key].as_u64().unwrap())
        };
        let counts = run();
        assert_eq!((counts[..3].iter().sum::<u64>(), counts), (6, run()), "{player}");
    }
}

#[test]
fn a_bad_player_is_refused_with_the_cause() {
    for (player, cause) in [
        ("prefect", "did you mean `perfect`?"),
        ("level5", "did you mean `level:5`?"),
        ("'search depth=4'", "did you mean `search:depth=4`?"),
        ("zzz", "The players are human, level,"),
        ("''", "has no player ``"),
        ("level", "level:1 to level:10"),
        ("level:0", "level:1 to level:10"),
        ("level:11", "level:1 to level:10"),
        ("random:3", "takes no options"),
        ("search:dpeth=3", "did you mean `depth`?"),
        ("search:6", "it takes depth=6, time=100ms"),
        ("search:depth", "`depth` needs a value"),
        ("search:depth=-1", "`depth` must be a whole number"),
        ("search:depth=99999999999", "`depth` is too large"),
        ("search:depth=1,depth=2", "given twice"),
        ("search:time=100", "write a time like 500ms"),
        ("search:weights=no,such.file,depth=2", "no,such.file"),
        ("mcts:playout=5", "did you mean `playouts`?"),
        ("'\u{1b}[2J'", "\\u{1b}[2j"),
    ] {
        let error = nply(&format!("match othello {player} random --games 2")).error();
        assert!(error.contains(cause), "{player}: {error}");
    }
}
