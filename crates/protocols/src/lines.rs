//! Lines from another program, read on a thread so that waiting for one can be given up.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

/// The rest of a longer line is dropped. A whole game on one line is about 2 KB.
const MAX_LINE_BYTES: u64 = 64 << 10;

/// How many lines may wait to be handled before their writer has to.
pub(crate) const MAX_WAITING_LINES: usize = 256;

/// The lines of `source`, without their ends. The channel closes when the source ends or fails.
pub(crate) fn in_background(source: impl Read + Send + 'static) -> io::Result<Receiver<String>> {
    let (sender, receiver) = sync_channel(MAX_WAITING_LINES);
    thread::Builder::new().spawn(move || read(source, |line| sender.send(line).is_ok()))?;
    Ok(receiver)
}

/// Hands each line to `take`, for as long as it returns true.
pub(crate) fn read(source: impl Read, mut take: impl FnMut(String) -> bool) {
    let mut source = BufReader::new(source);
    let mut bytes = Vec::new();
    while let Ok(1..) = source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
        let line = String::from_utf8_lossy(&bytes);
        let wanted = take(line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned());
        if !wanted || (!bytes.ends_with(b"\n") && source.skip_until(b'\n').is_err()) {
            return;
        }
        bytes.clear();
    }
}

/// Another program's words, cut to fit in a message.
pub(crate) fn excerpt(line: &str) -> String {
    let mut characters = line.trim().chars();
    let start: String = characters.by_ref().take(100).collect();
    nply::printable(&start) + if characters.next().is_some() { "..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_and_the_next_one_is_whole() {
        let input = [b"\xef\xbb\xbfone\r\n".as_slice(), &[b'x'; 200_000], b"\n\xff\nlast"].concat();
        let lines: Vec<String> = in_background(io::Cursor::new(input)).unwrap().iter().collect();
        assert_eq!(lines, ["one", &"x".repeat(MAX_LINE_BYTES as usize), "\u{fffd}", "last"]);
    }
}
