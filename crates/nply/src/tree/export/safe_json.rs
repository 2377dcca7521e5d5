//! JSON that is written as it is made, and is harmless inside a `<script>` and on a terminal.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::is_unprintable;

pub(super) fn write(out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
    // The serializer writes a few bytes at a time, which is slow through a pointer.
    let mut buffer = BufWriter::new(out);
    data.serialize(&mut serde_json::Serializer::with_formatter(&mut buffer, Safe))?;
    buffer.flush()
}

/// A list that is never whole in memory. It can be written once.
pub(super) struct Stream<'a, T>(RefCell<Box<dyn Iterator<Item = T> + 'a>>);

impl<'a, T> Stream<'a, T> {
    pub(super) fn new(items: impl Iterator<Item = T> + 'a) -> Stream<'a, T> {
        Stream(RefCell::new(Box::new(items)))
    }
}

impl<T: Serialize> Serialize for Stream<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

struct Safe;

impl Formatter for Safe {
    /// Beyond what JSON demands, escapes what could end a script, steer a terminal or reorder a line.
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().fold(true, |is_plain, byte| is_plain & (byte < 0x7f) & (byte != b'<')) {
            out.write_all(text.as_bytes())
        } else {
            write_escaped(out, text)
        }
    }

    /// A whole number has no `.0`.
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write!(out, "{number}")
    }
}

fn write_escaped<W: ?Sized + Write>(out: &mut W, text: &str) -> io::Result<()> {
    let mut written = 0;
    for (at, special) in text.char_indices().filter(|&(_, c)| c == '<' || is_unprintable(c)) {
        write!(out, "{}\\u{:04x}", &text[written..at], special as u32)?;
        written = at + special.len_utf8();
    }
    out.write_all(&text.as_bytes()[written..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_reads_back_and_stays_text(text in "[ -~]{0,9}(</script>|\u{202e}|\u{9b}|\u{7f}|\n|é|.){0,3}") {
            let mut out = Vec::new();
            super::write(&mut out, &text).unwrap();
            let json = String::from_utf8(out).unwrap();
            prop_assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
            let is_harmful = |c: char| c.is_control() || c == '<' || c == '\u{202e}';
            prop_assert!(!json.contains(is_harmful));
        }
    }
}
