//! From the bytes of a text file, however it was saved, to its text.

/// What Windows means by the bytes 0x80 to 0x9f, where Latin-1 has only control characters.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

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
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if has_high_bytes_at(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if has_high_bytes_at(bytes, 0) => utf16(bytes, u16::from_be_bytes),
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

/// Whether most pairs of bytes have, at `offset`, the upper half of an ASCII or full-width character.
fn has_high_bytes_at(bytes: &[u8], offset: usize) -> bool {
    let pairs = bytes.as_chunks::<2>().0.iter().take(4096);
    let count = pairs.len();
    2 * pairs.filter(|pair| matches!(pair[offset], 0 | 0xff) && pair[1 - offset] != 0).count() > count
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, rest) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    with_losses_marked(characters, rest)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (quads, rest) = bytes.as_chunks();
    with_losses_marked(quads.iter().copied().map(unit).map(char::from_u32), rest)
}

/// Half a character stays visible, so that a file that was cut off does not read as a whole one.
fn with_losses_marked(characters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> String {
    let cut_off = rest.iter().any(|byte| !byte.is_ascii_whitespace()).then_some(None);
    characters.chain(cut_off).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8_or_latin1(bytes: &[u8]) -> String {
    let latin1 = |&byte: &u8| WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into());
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(latin1));
    }
    text
}
