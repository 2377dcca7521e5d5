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
    if let Some(reason) = unsupported(tags) {
        return Err(TextError::new(reason));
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

/// Why the game is not Othello as we play it.
fn unsupported(tags: &Tags) -> Option<String> {
    let kind = tags.get("TY").unwrap_or_default().to_ascii_lowercase();
    // A number after the `r` counts the discs of a random start.
    let typed_size = kind.split('r').next().unwrap_or_default().trim_matches(|c: char| !c.is_ascii_digit());
    let leading = |name| tags.get(name).and_then(|text| text.split(|c: char| !c.is_ascii_digit()).next());
    let sizes = [Some(typed_size), leading("BO"), leading("SZ")].map(Option::unwrap_or_default);
    // SGF numbers its games.
    let is_other_game = |game: &&str| !["othello", "reversi", "2"].contains(&game.to_lowercase().as_str());
    Some(if let Some(game) = tags.get("GM").filter(is_other_game) {
        let kind = if game.parse::<u32>().is_ok() { "SGF's type " } else { "" };
        format!("it is a game of {kind}{game:.24}, not of Othello")
    } else if sizes.contains(&"88") {
        "the octagonal board is not supported".to_owned()
    } else if let Some(size) = sizes.iter().find_map(|size| size.parse().ok().filter(|&size: &u32| size != 8)) {
        format!("a {size}x{size} board is not supported")
    } else if kind.contains('a') {
        "anti-Othello, where the fewest discs win, is not supported".to_owned()
    } else if kind.contains('r') && tags.get("BO").or(tags.get("Position")).is_none() {
        "the game has a random start, but no BO gives it".to_owned()
    } else {
        return None;
    })
}
