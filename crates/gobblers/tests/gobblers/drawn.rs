//! Printed boards, read back.

use nply::Notation;
use nply_gobblers::Gobblers;

fn read(text: &str) -> Result<String, String> {
    let game = nply::record::read(&Gobblers::new(), text).next().unwrap();
    game.map(|record| record.history.position().position_text()).map_err(|error| error.to_string())
}

#[test]
fn a_printed_board_is_read_unless_it_hides_a_piece() {
    let board = "    a    b    c\n1  X:S   .    .\n2   .  [O:L]  .\n3   .    .    .\n";
    let open = format!("{board}First (X) holds S M M L L, Second (O) holds S S M M L\n");
    assert_eq!(read(&open).unwrap(), "S,.,./.,l,./.,.,. first");
    assert!(read(&open.replace("holds S M M", "holds S M")).unwrap_err().contains("pieces that are covered"));
    assert!(read(board).unwrap_err().contains("no line says what each side holds"));
}
