//! Clocks on the screen, whose time the tests make up.

use std::time::Duration;

use nply_othello::Othello;

use super::{play, text_of};
use crate::screen::theme::Theme;

#[test]
fn the_movers_clock_runs_down_to_a_loss() {
    play(Othello::new(), Theme::Ascii, "--second human --clock 90+2", |user| {
        user.pause(Duration::from_secs(12));
        user.sees(" 1:18");
        user.types("f5\n");
        user.pause(Duration::from_millis(85_500));
        user.sees(" 1:20");
        user.sees(" 0:04.5");
        assert!(text_of(&user.buffer(36, 24)).contains("1:20  Black 4, White 1  0:04.5"));
        user.pause(Duration::from_secs(5));
        user.sees("Game over. White loses on time, and Black wins.");
        user.hits("u");
        user.sees("Black to move>");
    });
}

#[test]
fn a_player_that_waits_for_its_stop_is_stopped_by_its_clock() {
    play(Othello::new(), Theme::Ascii, "--first ponderer --second ponderer --clock 0.01", |user| {
        user.wait_until(|screen| screen.state.history().plies() == 4);
        assert!(!user.0.state.is_over());
    });
}

#[test]
fn a_computer_that_ponders_gives_way_to_its_own_move() {
    play(Othello::new(), Theme::Ascii, "--second search:nodes=100 --ponder", |user| {
        assert!(user.0.state.seating().is_lent());
        user.types("f5\n");
        user.wait();
        assert_eq!(user.0.state.history().plies(), 2);
    });
}
