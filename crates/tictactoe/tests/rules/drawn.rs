//! Drawn boards, read back.

use nply::Notation;
use nply_tictactoe::TicTacToe;

#[test]
fn a_board_may_have_labels_marks_or_lines() {
    for text in [
        "   a  b  c\n1  O  .  .\n2  .  X  .\n3  .  . [X]\n",
        " O |   |   \n---+---+---\n   | X |   \n---+---+---\n   |   | X ",
        "+---+---+---+\n| O |   |   |\n| . | X |   |\n|   |   | X |\n+---+---+---+",
        "3 . . X\n2 . X .\n1 O . .\n  a b c",
    ] {
        let records: Vec<_> = nply::record::read(&TicTacToe::new(), text).map(Result::unwrap).collect();
        let found: Vec<_> = records.iter().map(|it| (it.history.start().position_text(), &it.warning)).collect();
        assert_eq!(found, [("O../.X./..X".to_owned(), &None)], "{text}");
    }
}
