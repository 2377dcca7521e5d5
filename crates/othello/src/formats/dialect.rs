//! What Othello's programs say in the tags of PGN and the properties of GGF and SGF.

use nply::record::{Record, Tags, read_cow};
use nply::{Notation, TextError};

use crate::Othello;

/// The games of any text file, in its order, as [`nply::record::read`] gives them.
///
/// A game that is damaged or not supported (another board, anti-Othello) is an
/// error, and those after it are still read.
pub fn read_text(text: String) -> impl Iterator<Item = Result<Record<Othello>, TextError>> {
    read_cow(&Othello::new(), text.into())
}

pub(crate) fn translate(tags: &mut Tags) -> Result<(), TextError> {
    // XOT is the usual game from a drawn opening, whose moves are in the file.
    if let Some(opening) = tags.get("Variant").filter(|variant| variant.eq_ignore_ascii_case("xot")).map(str::to_owned)
    {
        tags.remove("Variant");
        tags.add("Opening", &opening);
    }
    if tags.get("Variant").is_some_and(|variant| variant.eq_ignore_ascii_case("reversi")) {
        tags.remove("Variant");
    }
    let sizes = stated_sizes(tags);
    if let Some(reason) = unsupported(tags, &sizes) {
        return Err(TextError::new(reason));
    }
    if let Some(size) = sizes.first().filter(|_| tags.get("Variant").is_none()) {
        tags.set("Variant", &format!("{size}x{size}"));
    }
    tags.remove("GM");
    if let Some(board) = tags.remove("BO") {
        // A tag holds its line breaks as escapes.
        let board = board.replace("\\n", " ").replace("\\t", " ");
        let position = Othello::parse_position(board.split_once(' ').map_or("", |(_, cells)| cells));
        let position = position.map_err(|reason| TextError::new(format!("the board in BO: {reason}")))?;
        tags.set("Position", &position.position_text());
    }
    Ok(())
}

/// The widths that the tags give the board.
fn stated_sizes(tags: &Tags) -> Vec<u32> {
    // A number after the `r` counts the discs of a random start.
    let typed = tags.get("TY").and_then(|kind| kind.split(['r', 'R']).next());
    let typed = typed.map(|kind| kind.trim_matches(|c: char| !c.is_ascii_digit()));
    let leading = |name| tags.get(name).and_then(|text| text.split(|c: char| !c.is_ascii_digit()).next());
    [leading("BO"), leading("SZ"), typed].into_iter().filter_map(|size| size?.parse().ok()).collect()
}

/// Why the game is not Othello as we play it.
fn unsupported(tags: &Tags, sizes: &[u32]) -> Option<String> {
    let kind = tags.get("TY").unwrap_or_default().to_ascii_lowercase();
    // SGF numbers its games.
    let is_other_game = |game: &&str| !["othello", "reversi", "2"].contains(&game.to_lowercase().as_str());
    Some(if let Some(game) = tags.get("GM").filter(is_other_game) {
        let kind = if game.parse::<u32>().is_ok() { "SGF's type " } else { "" };
        format!("it is a game of {kind}{game:.24}, not of Othello")
    } else if sizes.contains(&88) {
        "the octagonal board is not supported".to_owned()
    } else if let Some(size) = sizes.iter().find(|size| ![6, 8].contains(size)) {
        format!("a {size}x{size} board is not supported")
    } else if sizes.contains(&6) && sizes.contains(&8) {
        "its board is given as both 6x6 and 8x8".to_owned()
    } else if kind.contains('a') {
        "anti-Othello, where the fewest discs win, is not supported".to_owned()
    } else if kind.contains('r') && tags.get("BO").or(tags.get("Position")).is_none() {
        "the game has a random start, but no BO gives it".to_owned()
    } else {
        return None;
    })
}
