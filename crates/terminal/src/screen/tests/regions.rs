//! The borders of regions, on the screen and in line mode.

use insta::assert_snapshot;
use nply::{Cell, Picture};
use nply_session::board::painted_text;
use nply_tictactoe::TicTacToe;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::{Theme, play, text_of};
use crate::screen::draw;

/// Four small boards, one of which takes a cell from its neighbour.
fn picture() -> Picture {
    let mut picture = Picture::grid(4, 4, |_, _| Cell::Empty);
    picture.regions = vec![0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 2, 3, 2, 2, 3, 3];
    picture
}

#[test]
fn borders_run_where_regions_meet() {
    for (theme, name) in [(Theme::Indexed, "regions_painted"), (Theme::Ascii, "regions_ascii")] {
        play(TicTacToe::new(), theme, "--second human", |user| {
            let (mut scene, mut buffer) = (user.0.scene(), Buffer::empty(Rect::new(0, 0, 60, 20)));
            scene.board = nply_session::board::Board::bare(picture(), scene.board.sides);
            draw::scene(&scene, theme, &mut buffer);
            assert_snapshot!(name, text_of(&buffer));
            assert_snapshot!("regions_in_lines", painted_text(&scene.board, &|_, text| text));
        });
    }
}
