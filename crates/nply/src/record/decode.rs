//! From the bytes of a text file, however it was saved, to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// How much the detector sees. It is slow, and words of ASCII tell it nothing.
const SAMPLE_BYTES: usize = 64 << 10;
/// A country of Western Europe, so that a few accented letters are taken for Latin-1.
const LIKELY_DOMAIN: &[u8] = b"fr";

/// The text in `bytes`, with no byte-order mark and with every line break as `\n`.
///
/// A byte-order mark or SGF's `CA` gives the encoding. Otherwise it is detected as a browser would.
///
/// ```
/// assert_eq!(nply::record::decode_text(b"Andr\xe9\r\n"), "André\n");
/// assert_eq!(nply::record::decode_text(b"\xff\xfef\x005\x00"), "f5");
/// ```
pub fn decode_text(bytes: &[u8]) -> String {
    let mut rest = bytes;
    let parts = std::iter::from_fn(|| rest.split_off(..length_in_one_encoding(rest)).filter(|part| !part.is_empty()));
    parts.map(decode_part).collect()
}

/// How many bytes come before the first game of SGF that states another encoding than the first one does.
fn length_in_one_encoding(bytes: &[u8]) -> usize {
    let Some(first) = stated_encoding(bytes) else { return bytes.len() };
    let root = |at: usize| bytes[at + 2..].split(|&byte| byte == b';').next().unwrap_or_default();
    let is_other =
        |&at: &usize| bytes[at..].starts_with(b"(;") && stated_encoding(root(at)).is_some_and(|it| it != first);
    (1..bytes.len()).find(is_other).unwrap_or(bytes.len())
}

fn decode_part(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let words = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r' | b' ')).filter(|word| !word.is_ascii());
    detector.feed(&words.flatten().chain(b" ").copied().take(SAMPLE_BYTES).collect::<Vec<u8>>(), false);
    let detected = detector.guess(Some(LIKELY_DOMAIN), Utf8Detection::Allow);
    // An editor that saves a file in or out of UTF-8 does not mend its `CA`.
    let encoding = stated_encoding(bytes).filter(|&stated| stated != UTF_8 && detected != UTF_8).unwrap_or(detected);
    with_plain_breaks(&encoding.decode(bytes).0)
}

/// The encoding that the first `CA[...]` names.
fn stated_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let at = bytes.windows(3).take(64 << 10).position(|key| key == b"CA[")?;
    let label = bytes[at + 3..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).map(Encoding::output_encoding)
}

/// DOS ends a file with Ctrl-Z, and files that were joined have a byte-order mark in the middle.
fn with_plain_breaks(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text.trim_end_matches('\u{1a}'));
    while let Some((part, after)) = rest.split_once('\r') {
        plain.extend([part, "\n"]);
        rest = after.strip_prefix("\r\n").or(after.strip_prefix('\n')).unwrap_or(after);
    }
    plain += rest;
    for (odd, usual) in [("\u{feff}", ""), ("\u{2028}", "\n")] {
        if !plain.is_ascii() && plain.contains(odd) {
            plain = plain.replace(odd, usual);
        }
    }
    plain
}

/// Whether `text` was decoded from bytes that are none, or from UTF-16 with no byte-order mark.
pub fn is_binary(text: &str) -> bool {
    let head = || text.chars().take(4096);
    let controls = head().filter(|&c| c.is_control() && !c.is_whitespace()).count();
    controls > 64 || 3 * head().filter(|&c| c == '\0').count() > head().count()
}
