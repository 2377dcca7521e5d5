//! What every page of nply's shares: how a game looks, its pictures as data, and the scripts that draw them.

mod diagram;
mod look;

pub use diagram::{Diagram, Place};
pub(crate) use diagram::{cell_symbol, columns};
pub use look::{Colour, Look, Surface, has_pieces, is_upright, sides_as_seen};

/// Each file's name and content. A module comes after those that it imports.
pub const FILES: [(&str, &str); 8] = [
    ("theme.css", include_str!("theme.css")),
    ("board.css", include_str!("board.css")),
    ("dom.js", include_str!("dom.js")),
    ("picture.js", include_str!("picture.js")),
    ("layout.js", include_str!("layout.js")),
    ("ground.js", include_str!("ground.js")),
    ("pieces.js", include_str!("pieces.js")),
    ("board.js", include_str!("board.js")),
];

/// `text` as the content of an XML element, which can hold neither markup nor a control character.
pub fn xml_text(text: &str) -> String {
    let text = crate::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
