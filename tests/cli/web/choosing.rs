//! Glyphs, and a move that ends in a choice.

use super::{PHONE, Server, cell, open, until_redrawn};
use crate::browser::{Browser, Device};
use crate::support::example;

const PROMOTION: &str = "#game=chess&position=7r/1P5k/8/8/8/8/8/K7%20w%20-%20-%200%201";

fn ask_for_the_choice(page: &mut Browser) {
    page.drag(&cell("b7"), &cell("b8"));
    page.wait_for("offer.open");
}

#[test]
#[ignore = "needs chromium"]
fn a_promotion_is_chosen_by_mouse_touch_or_keys() {
    let server = Server::of(&example("chess", "web"));
    for (device, keys, played) in [(PHONE, "", "b8=B"), (Device::Desktop, "ArrowLeft Enter", "b8=N")] {
        let mut page = open(&format!("{}{PROMOTION}", server.url), device);
        let fills = page.evaluate("[...board.querySelectorAll('.glyph')].map(it => getComputedStyle(it).fill)");
        assert_eq!([&fills[0], &fills[1]], ["rgb(28, 31, 36)", "rgb(247, 246, 241)"]);

        ask_for_the_choice(&mut page);
        page.press("Escape");
        page.wait_for("!offer.open");
        assert_eq!(page.count("#moves .move"), 0);

        page.click(&cell("b7"));
        page.click(&cell("b8"));
        page.wait_for("offer.open");
        assert!(page.count("#offer .glyph") == 4 && page.shows_whole("#offer"));
        until_redrawn(&mut page, |page| match keys {
            "" => page.click("#offer [data-letter=B]"),
            keys => keys.split(' ').for_each(|key| page.press(key)),
        });
        page.wait_for_text("#moves", played);

        page.wait_for("!undo.disabled");
        page.click("#undo");
        page.wait_for(&format!("document.querySelector('{}.playable')", cell("b7")));
        ask_for_the_choice(&mut page);
        page.press("r");
        page.wait_for_text("#moves", "b8=R");
    }
}
