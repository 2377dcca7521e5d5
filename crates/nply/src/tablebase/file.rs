//! A tablebase as a file: three lines of text, the checksums of the body's blocks, and the body.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blocks::{BLOCK, Blocks, Checksums};
use super::body::{Body, Bytes, Layout};
use super::chance::Scale;
use super::error::TablebaseError;
use super::identity::signature;
use super::label::Label;
use super::legend::{Legend, Summary};
use super::table::{Contents, Tablebase};
use crate::notation::stored_variant;
use crate::{Notation, printable};

const MAGIC: &str = "nply tablebase ";
/// Only a game with dice needs the latest. Any other is written in the one before, which more releases read.
const VERSION: u32 = 3;
/// A body up to this size is read and checked at once. A larger one is read block by block, as it is used.
const READ_WHOLE: u64 = 4 << 20;
/// No line of a header is longer.
const LINE_BYTES: u64 = 256 << 20;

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
    /// Any number of them for each code, in a game with a no-progress rule. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Vec<(i16, u32)>>>,
    /// In a game with dice, from version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<Scale>,
}

impl<G: Notation> Tablebase<G> {
    /// Opens the file at `path`. Of a large one, only the parts that are used are ever read.
    pub fn open(path: impl AsRef<Path>) -> Result<Tablebase<G>, TablebaseError> {
        let (path, metadata) = (path.as_ref(), path.as_ref().metadata()?);
        // Opening a pipe would wait for its writer.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        let mut file = BufReader::new(File::open(path)?);
        let (header, checksums) = head(&mut file, metadata.len())?;
        let bytes = if header.bytes <= READ_WHOLE {
            whole(read_bytes(&mut file, header.bytes)?, &checksums)?
        } else {
            Bytes::InFile(Blocks::new(file.into_inner(), checksums, header.bytes as usize))
        };
        Tablebase::stored(header, bytes, Some(printable(&path.to_string_lossy())))
    }

    /// The table in the bytes of a file.
    pub fn from_bytes(mut file: Vec<u8>) -> Result<Tablebase<G>, TablebaseError> {
        let (header, checksums) = head(&mut &file[..], file.len() as u64)?;
        file.drain(..checksums.start as usize);
        Tablebase::stored(header, whole(file, &checksums)?, None)
    }

    /// Writes its file, which is the same on every machine, and returns the size of that.
    pub fn write(&self, mut out: impl Write) -> io::Result<u64> {
        let names = [G::game_name(), stored_variant::<G>(self.start.variant_name()), &self.start.position_text()];
        write(&self.contents, names, signature(&self.start, self.contents.legend.steps.is_some()), &mut out)
    }

    /// Fails unless it is for the variant of `position`.
    pub fn ensure_suits(&self, position: &G) -> Result<(), TablebaseError> {
        ensure_same_variant(&self.start, position)
    }

    fn stored(header: Header, bytes: Bytes, file_name: Option<String>) -> Result<Tablebase<G>, TablebaseError> {
        ensure_same([&header.game, ""], [G::game_name(), ""])?;
        let is_same = |start: &G| {
            stored_variant::<G>(start.variant_name()) == header.variant
                && hex(signature(start, header.steps.is_some())) == header.signature
        };
        let start = G::parse_position(&header.start).ok().filter(is_same).ok_or(TablebaseError::OtherRules)?;
        if header.scale.is_some_and(Scale::is_possible) != G::HAS_CHANCE {
            return Err(damaged("its header has a scale that cannot be"));
        }
        let steps = header.steps.map(|steps| steps.into_iter().map(labels).collect()).transpose()?;
        let (body, legend) = (Body { layout: header.layout, bytes }, Legend { labels: labels(header.legend)?, steps });
        let contents =
            Arc::new(Contents { file_name, scale: header.scale, ..Contents::new(body, legend, header.summary) });
        Ok(Tablebase { start, contents, ensure_same_variant })
    }
}

fn hex(number: u64) -> String {
    format!("{number:016x}")
}

fn checksum_line(lines: &[u8]) -> String {
    format!("checksum {:08x}\n", crc32fast::hash(lines))
}

fn write(contents: &Contents, names: [&str; 3], signature: u64, out: &mut dyn Write) -> io::Result<u64> {
    let ([game, variant, start], &Contents { ref body, ref legend, summary, scale, .. }) =
        (names.map(str::to_owned), contents);
    let (layout, bytes, version) = (body.layout, body.len() as u64, VERSION - u32::from(scale.is_none()));
    let pairs = |labels: &Vec<Label>| labels.iter().map(|label| (label.lead, label.plies)).collect();
    let (legend, steps) = (pairs(&legend.labels), legend.steps.as_ref().map(|steps| steps.iter().map(pairs).collect()));
    let header =
        Header { game, variant, start, signature: hex(signature), summary, layout, bytes, legend, steps, scale };
    let mut head = format!("{MAGIC}{version}\n{}\n", serde_json::to_string(&header)?).into_bytes();
    head.extend(checksum_line(&head).bytes());
    let body = body.read(0..body.len()).map_err(|reason| io::Error::other(contents.damaged(&reason)))?;
    head.extend(Checksums::of(&body));
    out.write_all(&head)?;
    out.write_all(&body)?;
    Ok(head.len() as u64 + bytes)
}

/// Reads all that comes before the body, in a file of `size` bytes.
fn head(file: &mut dyn BufRead, size: u64) -> Result<(Header, Checksums), TablebaseError> {
    let mut text = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut text)?;
    if text != MAGIC.as_bytes() {
        return Err(TablebaseError::NotATablebase);
    }
    let mut line = |text: &mut Vec<u8>| {
        let start = text.len();
        file.take(LINE_BYTES).read_until(b'\n', text)?;
        if text[start..].ends_with(b"\n") { Ok(start..text.len()) } else { Err(damaged("it is cut short")) }
    };
    let version = line(&mut text)?;
    match String::from_utf8_lossy(&text[version]).trim().parse() {
        Ok(1..=VERSION) => {}
        Ok(other) => return Err(TablebaseError::Version(other)),
        Err(_) => return Err(damaged("its first line gives no version")),
    }
    let (json, checksum) = (line(&mut text)?, line(&mut text)?);
    if text[checksum] != *checksum_line(&text[..json.end]).as_bytes() {
        return Err(damaged("its header does not match its checksum"));
    }
    let header: Header =
        serde_json::from_slice(&text[json]).map_err(|error| damaged(&format!("its header: {error}")))?;
    let checksum_bytes = 4 * header.bytes.div_ceil(BLOCK as u64);
    let start = text.len() as u64 + checksum_bytes;
    let whole = header.bytes.saturating_add(start);
    if size != whole {
        let fault = if size < whole { "it is cut short" } else { "it is too long" };
        return Err(damaged(&format!("{fault}, with {size} bytes for {whole}")));
    }
    Ok((header, Checksums { start, bytes: read_bytes(file, checksum_bytes)? }))
}

fn read_bytes(file: &mut dyn Read, count: u64) -> Result<Vec<u8>, TablebaseError> {
    let mut bytes = vec![0; count as usize];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn whole(body: Vec<u8>, checksums: &Checksums) -> Result<Bytes, TablebaseError> {
    let verify = |(block, bytes)| checksums.verify(block, bytes).map_err(TablebaseError::Damaged);
    body.chunks(BLOCK).enumerate().try_for_each(verify)?;
    Ok(Bytes::Whole(body))
}

fn labels(pairs: Vec<(i16, u32)>) -> Result<Vec<Label>, TablebaseError> {
    // No build writes more, and so nothing that is done with a label can overflow.
    let label = |(lead, plies): (i16, u32)| {
        let is_possible = lead.unsigned_abs() <= 1000 && plies < u32::MAX;
        if is_possible { Ok(Label { lead, plies }) } else { Err(damaged("its header has a result that cannot be")) }
    };
    pairs.into_iter().map(label).collect()
}

fn ensure_same_variant<G: Notation>(start: &G, position: &G) -> Result<(), TablebaseError> {
    ensure_same([G::game_name(), start.variant_name()], [G::game_name(), position.variant_name()])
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
