//! SGF.

use super::*;

#[test]
fn the_size_the_turn_and_a_resignation_count() {
    for (name, expected) in [
        ("size", "O.X../O.X../O.X../O.X../..X.. | win"),
        ("side-to-move", "..../.X../..O./.... blue | -"),
        ("uneven", "...X/.X../..O./X... blue | -"),
        ("wrapped", "..../.X../..O./.... | -"),
        ("resign", "......./......./......./...X.../..O.X../......./....... | win"),
        ("swap", "......./..O..../....O../...X.../......./......./....... swap red | -"),
    ] {
        assert_eq!(facts(&mut replay("hex", &format!("{name}.sgf")), &["position", "result"]), [expected]);
    }
    let gomoku = facts(replay("mnk", "-").write_stdin("(;GM[4]SZ[5];B[ba])"), &["position"]);
    assert_eq!(gomoku, [".X.../...../...../...../..... 5"]);
}

#[test]
fn what_the_game_cannot_do_is_named() {
    for (game, text, cause) in [
        ("hex", "(;GM[1]SZ[9];B[dd])", "SGF's type 1"),
        ("hex", "(;GM[11]SZ[19];B[d4])", "a 19x19 board is not supported"),
        ("tictactoe", "(;SZ[4];B[a1])", "a 4x4 board is not supported"),
        ("tictactoe", "(;AB[a1]AW[b2]PL[W])", "O is given the move"),
    ] {
        assert!(replay(game, "-").write_stdin(text).error().contains(cause), "{text}");
    }
}

#[test]
fn players_who_swap_sides_leave_the_board_as_it_is() {
    for swap in ["swap-sides", "swap-pieces", "SWAP"] {
        let text = format!("(;GM[11]SZ[3]PB[Ann]PW[Bob]RE[B+];B[a2];W[{swap}];W[b2];B[resign])");
        let found = facts(replay("hex", "-").write_stdin(text), &["first", "position", "result"]);
        assert_eq!(found, ["Bob | .../XO./... | loss"]);
    }
}

#[test]
fn the_charset_counts_and_names_in_a_variation_start_no_game() {
    let keys = ["first", "second", "transcript"];
    assert_eq!(facts(&mut replay("othello", "charset.sgf"), &keys), ["高橋 | 表 | f5d6"]);
    assert_eq!(facts(&mut replay("othello", "names-in-variations.sgf"), &keys), ["A | B | f5d6"]);
}

#[test]
fn what_is_written_reads_back() {
    let keys = ["first", "start", "transcript", "result"];
    let files = [("hex", "swap.sgf"), ("hex", "uneven.sgf"), ("hex", "resign.sgf"), ("checkers", "short-capture.pdn")];
    for (game, file) in files {
        let written = run(game, "convert", &format!("{file} --to sgf")).text();
        assert_eq!(facts(replay(game, "-").write_stdin(written), &keys), facts(&mut replay(game, file), &keys));
    }
    assert_eq!(
        run("othello", "convert", "- --to sgf").write_stdin("[Black \"A]\"]\nf5 d6? {no} (f6) 1-0").text(),
        "(;FF[4]GM[2]CA[UTF-8]SZ[8]PB[A\\]]RE[B+R];B[fe]\n(;W[df]BM[1]C[no])\n(;W[ff]))\n"
    );
}

#[test]
fn problems_may_be_of_several_sizes() {
    let book = "(;GM[11]SZ[2]RE[B+])\n(;GM[11]SZ[3]AW[b2]PL[W]RE[B+])";
    let (output, errors) = run("hex", "solve", "--file -").write_stdin(book).exits(1);
    assert!(output.contains("2 solved, 1 not as expected") && errors.contains("line 2: expected a loss for Blue"));
}

#[test]
fn gtp_chooses_the_variant_by_its_size() {
    let script = "boardsize 3 3\nplay b b2\nplay w swap-pieces\nplay b d4\nboardsize 14\nboardsize 13\nplay b m13\n";
    let replies = run("hex", "engine", "--protocol gtp --variant 5-swap").write_stdin(script).text();
    assert_eq!(replies.split_terminator("\n\n").map(|reply| &reply[..1]).collect::<String>(), "===??==");
}
