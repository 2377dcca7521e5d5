//! What a game's tags say about which game it is, where it begins and who plays.

use crate::record::cursor::Cursor;
use crate::record::tags::{Tags, VERSION};
use crate::{Side, TextError, plain_text};

/// The version of our format that the tags name, if they are ours.
pub(super) fn version(tags: &Tags) -> Option<String> {
    Some(plain_text(tags.get("Format")?).to_lowercase().trim().strip_prefix("nply")?.trim().to_owned())
}

/// Where the game begins, if it is one of the game of `usual`. Takes out the tags that say so.
pub(super) fn beginning(usual: &dyn Cursor, tags: &mut Tags) -> Result<Box<dyn Cursor>, TextError> {
    ensure_this_game(usual, tags)?;
    let named = variant(usual, tags)?;
    let Some(text) = tags.remove("Position").or_else(|| tags.remove("FEN")) else {
        return Ok(named.unwrap_or_else(|| usual.fork()));
    };
    if tags.get("FEN") == Some(&text) && !usual.pgn_tags().is_empty() {
        tags.remove("FEN");
    }
    let position = usual.set_up(&text).or_else(|_| usual.set_up(&plain_text(&text)));
    let position = position.map_err(|reason| TextError::new(format!("the starting position: {reason}")))?;
    match named.filter(|named| named.variant() != position.variant()) {
        Some(named) => {
            let (named, found) = (named.variant(), position.variant());
            Err(TextError::new(format!("its variant is given as {named}, but its starting position is one of {found}")))
        }
        None => Ok(position),
    }
}

fn plain_value(tags: &Tags, name: &str) -> Option<String> {
    Some(plain_text(tags.get(name)?).trim().to_lowercase())
}

fn ensure_this_game(usual: &dyn Cursor, tags: &mut Tags) -> Result<(), TextError> {
    let game = usual.game_name();
    for (name, own) in usual.pgn_tags() {
        // Details may follow a comma, as in PDN's `21,B,8,8,N1,0`.
        let is_other = |value: &String| !value.split(',').next().is_some_and(|it| it.trim().eq_ignore_ascii_case(own));
        if let Some(other) =
            plain_value(tags, name).filter(|value| !["", "?"].contains(&value.as_str())).filter(is_other)
        {
            return Err(TextError::new(format!("its {name} is {other}, and that of {game} is {own}")));
        }
        tags.remove(name);
    }
    let Some(version) = version(tags) else { return Ok(()) };
    let reason = if !version.parse().is_ok_and(|number: u32| (1..=VERSION).contains(&number)) {
        format!("it is saved in version `{version}` of the format, and this release reads up to version {VERSION}")
    } else if let Some(other) = plain_value(tags, "Game").filter(|other| other != game) {
        format!("it is a game of {other}, not of {game}")
    } else {
        ["Format", "Game"].iter().for_each(|name| drop(tags.remove(name)));
        return Ok(());
    };
    Err(TextError::new(reason))
}

/// The start of the variant that the tags name, if they name one.
fn variant(usual: &dyn Cursor, tags: &mut Tags) -> Result<Option<Box<dyn Cursor>>, TextError> {
    let Some(name) = plain_value(tags, "Variant") else { return Ok(None) };
    match usual.begin_variant(&name) {
        Ok(start) => {
            tags.remove("Variant");
            Ok(Some(start))
        }
        Err(_) if ["", "?", "standard", "from position", usual.game_name()].contains(&name.as_str()) => Ok(None),
        Err(_) if usual.variant().is_empty() => Err(TextError::new(format!("the variant `{name}` is not supported"))),
        Err(reason) => Err(TextError::new(format!("the variant `{name}` is not supported: {reason}"))),
    }
}

/// Takes the name of a side's player out of whichever tag has it.
pub(super) fn take_player(tags: &mut Tags, side: Side, game: &dyn Cursor) -> String {
    let (own, name) = (["First", "Second"][side.index()].to_owned(), game.side_names()[side.index()]);
    let names = [own, name.to_owned(), format!("{name}Player"), format!("{name}Name"), format!("Player{name}")];
    let player = names.iter().filter_map(|name| tags.remove(name)).find(|name| !name.is_empty() && name != "?");
    if tags.get(name) == player.as_deref() && !game.pgn_tags().is_empty() {
        tags.remove(name);
    }
    player.unwrap_or_default()
}
