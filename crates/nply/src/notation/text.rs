//! Tidying text on its way in from people, and on its way out to a terminal.

/// Whether `character` could steer a terminal, or break or reorder a line.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with every [such](is_unprintable) character written as an escape.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// `text` with full-width characters, typographic dashes, ellipses and spaces as their
/// ASCII twins, and invisible marks removed: what pasted text needs before it is parsed.
///
/// Unicode's NFKC would not do: it leaves the dashes, and turns `²` and `½` into digits, which may be moves.
pub fn plain_text(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let text: String = text.chars().map(plain_char).filter(|&character| character != '\u{feff}').collect();
    if text.contains('…') { text.replace('…', "...") } else { text }
}

/// The ASCII twin of a character that has one. Every invisible mark becomes the byte-order mark.
#[inline]
pub(crate) fn plain_char(character: char) -> char {
    match character {
        '\0'..='\x7f' => character,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        '\u{3000}' | '\u{a0}' | '\u{202f}' => ' ',
        '\u{3001}' => ',',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{200b}'..='\u{200f}' => '\u{feff}',
        _ => character,
    }
}

/// `text` as the content of an XML element, which can hold neither markup nor a control character.
pub fn xml_text(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
