//! From the bytes of a text file, however it was saved, to its text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text in `bytes`, with no byte-order mark and with every line break as `\n`.
///
/// UTF-8 and UTF-16 are recognised with or without the mark, and UTF-32 with
/// it. Bytes that are not UTF-8 are read as Latin-1, in its Windows form.
///
/// ```
/// assert_eq!(nply::record::decode_text(b"Andr\xe9\r\n"), "André\n");
/// assert_eq!(nply::record::decode_text(b"\xff\xfef\x005\x00"), "f5");
/// ```
pub fn decode_text(bytes: &[u8]) -> String {
    let mut text = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, UTF_16LE),
        [0xfe, 0xff, rest @ ..] => utf16(rest, UTF_16BE),
        _ if has_high_bytes_at(bytes, 1) => utf16(bytes, UTF_16LE),
        _ if has_high_bytes_at(bytes, 0) => utf16(bytes, UTF_16BE),
        _ => utf8_or_latin1(bytes),
    };
    // DOS ends a file with Ctrl-Z, and files that were joined have a mark in the middle.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    for (odd, plain) in [("\u{feff}", ""), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{2028}", "\n")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}

/// Whether `text` was decoded from bytes that are none.
pub fn is_binary(text: &str) -> bool {
    text.chars().take(4096).filter(|&c| c.is_control() && !c.is_whitespace()).count() > 64
}

/// Whether most pairs of bytes have, at `offset`, the upper half of an ASCII or full-width character.
fn has_high_bytes_at(bytes: &[u8], offset: usize) -> bool {
    let pairs = bytes.as_chunks::<2>().0.iter().take(4096);
    let count = pairs.len();
    2 * pairs.filter(|pair| matches!(pair[offset], 0 | 0xff) && pair[1 - offset] != 0).count() > count
}

fn utf16(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (whole, rest) = bytes.split_at(bytes.len() & !1);
    encoding.decode_without_bom_handling(whole).0.into_owned() + loss_mark(rest)
}

/// The Encoding Standard has no UTF-32.
fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (quads, rest) = bytes.as_chunks();
    let characters = quads.iter().map(|&quad| char::from_u32(unit(quad)).unwrap_or(char::REPLACEMENT_CHARACTER));
    characters.collect::<String>() + loss_mark(rest)
}

/// Half a character stays visible, so that a file that was cut off does not read as a whole one.
fn loss_mark(rest: &[u8]) -> &'static str {
    if rest.trim_ascii().is_empty() { "" } else { "\u{fffd}" }
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}
