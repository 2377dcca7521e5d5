//! A tablebase as a file: three lines of text, the checksums of the body's blocks, and the body.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::body::{BLOCK, Body, Layout};
use super::error::TablebaseError;
use super::identity::signature;
use super::label::Label;
use super::table::{Contents, Summary, Tablebase};
use crate::platform::Bytes;
use crate::{Notation, printable};

const MAGIC: &str = "nply tablebase ";
const VERSION: u32 = 1;
/// A body up to this size is checked at once. A larger one is checked block by block, as it is used.
const CHECKED_WHOLE: usize = 4 << 20;

/// The second line, as JSON.
#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    variant: String,
    start: String,
    signature: String,
    summary: Summary,
    layout: Layout,
    /// Of the body.
    bytes: u64,
    /// A lead and its plies for each code.
    legend: Vec<(i16, u32)>,
}

impl<G: Notation> Tablebase<G> {
    /// Maps the file at `path`. Only the parts that are used are ever read, and the file must not change meanwhile.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Tablebase<G>, TablebaseError> {
        Tablebase::read(Bytes::of_file(path.as_ref())?)
    }

    /// The table in the bytes of a file.
    pub fn from_bytes(file: Vec<u8>) -> Result<Tablebase<G>, TablebaseError> {
        Tablebase::read(file.into())
    }

    /// Writes its file, which is the same on every machine, and returns the size of that.
    pub fn write(&self, mut out: impl Write) -> io::Result<u64> {
        let names = [G::NAME, self.start.variant_name(), &self.start.position_text()];
        write(&self.contents, names, signature(&self.start), &mut out)
    }

    /// Fails unless it is for the variant of `position`.
    pub fn ensure_suits(&self, position: &G) -> Result<(), TablebaseError> {
        ensure_same([G::NAME, self.start.variant_name()], [G::NAME, position.variant_name()])
    }

    fn read(file: Bytes) -> Result<Tablebase<G>, TablebaseError> {
        let (header, length) = header(&file)?;
        ensure_same([&header.game, ""], [G::NAME, ""])?;
        let is_same = |start: &G| start.variant_name() == header.variant && hex(signature(start)) == header.signature;
        let start = G::parse_position(&header.start).ok().filter(is_same).ok_or(TablebaseError::OtherRules)?;
        Ok(Tablebase::new(start, contents(header, file, length)?))
    }
}

fn hex(number: u64) -> String {
    format!("{number:016x}")
}

fn checksum_line(lines: &[u8]) -> String {
    format!("checksum {:08x}\n", crc32fast::hash(lines))
}

fn write(contents: &Contents, names: [&str; 3], signature: u64, out: &mut dyn Write) -> io::Result<u64> {
    let ([game, variant, start], Contents { body, legend, summary }) = (names.map(str::to_owned), contents);
    let (layout, bytes, summary) = (body.layout, body.len() as u64, *summary);
    let legend = legend.iter().map(|label| (label.lead, label.plies)).collect();
    let header = Header { game, variant, start, signature: hex(signature), summary, layout, bytes, legend };
    let mut head = format!("{MAGIC}{VERSION}\n{}\n", serde_json::to_string(&header)?).into_bytes();
    head.extend(checksum_line(&head).bytes());
    let body = body.read(0..body.len()).map_err(io::Error::other)?;
    head.extend(body.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes()));
    out.write_all(&head)?;
    out.write_all(body)?;
    Ok(head.len() as u64 + bytes)
}

/// The header, and how many bytes its lines take.
fn header(file: &[u8]) -> Result<(Header, usize), TablebaseError> {
    if !file.starts_with(MAGIC.as_bytes()) {
        return Err(TablebaseError::NotATablebase);
    }
    let mut lines = file.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n"));
    let mut line = || lines.next().ok_or_else(|| damaged("it is cut short"));
    let first = line()?;
    match String::from_utf8_lossy(&first[MAGIC.len()..]).trim().parse() {
        Ok(VERSION) => {}
        Ok(other) => return Err(TablebaseError::Version(other)),
        Err(_) => return Err(damaged("its first line gives no version")),
    }
    let (json, checksum) = (line()?, line()?);
    if checksum != checksum_line(&file[..first.len() + json.len()]).as_bytes() {
        return Err(damaged("its header does not match its checksum"));
    }
    let header = serde_json::from_slice(json).map_err(|error| damaged(&format!("its header: {error}")))?;
    Ok((header, first.len() + json.len() + checksum.len()))
}

fn contents(header: Header, file: Bytes, header_bytes: usize) -> Result<Contents, TablebaseError> {
    let size = file.len() as u64;
    let whole = header.bytes.saturating_add(header_bytes as u64 + 4 * header.bytes.div_ceil(BLOCK as u64));
    if size != whole {
        let fault = if size < whole { "it is cut short" } else { "it is too long" };
        return Err(damaged(&format!("{fault}, with {size} bytes for {whole}")));
    }
    let body = Body::stored(header.layout, file, header.bytes as usize)?;
    if body.len() <= CHECKED_WHOLE {
        body.read(0..body.len())?;
    }
    // No build writes more, and so nothing that is done with a label can overflow.
    let is_possible = |&(lead, plies): &(i16, u32)| lead.unsigned_abs() <= 1000 && plies < u32::MAX;
    if !header.legend.iter().all(is_possible) {
        return Err(damaged("its header has a result that cannot be"));
    }
    let legend = header.legend.into_iter().map(|(lead, plies)| Label { lead, plies }).collect();
    Ok(Contents { body, legend, summary: header.summary })
}

fn ensure_same(found: [&str; 2], expected: [&str; 2]) -> Result<(), TablebaseError> {
    let name = |names: [&str; 2]| printable(&format!("{:.60}", names.join(" ").trim_end()));
    if found == expected {
        Ok(())
    } else {
        Err(TablebaseError::OtherGame { found: name(found), expected: name(expected) })
    }
}

fn damaged(reason: &str) -> TablebaseError {
    TablebaseError::Damaged(printable(reason))
}
