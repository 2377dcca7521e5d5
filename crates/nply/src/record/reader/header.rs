//! What a game's tags say about which game it is, where it begins and who plays.

use crate::notation::tags::Tags;
use crate::record::write::VERSION;
use crate::{History, Notation, Side, TextError, plain_text};

/// The version of our format that the tags name, if they are ours.
pub(super) fn version(tags: &Tags) -> Option<String> {
    Some(plain_value(tags, "Format")?.strip_prefix("nply")?.trim().to_owned())
}

/// Where the game begins, if it is one of the game of `usual`. Takes out the tags that say so.
pub(super) fn beginning<G: Notation>(usual: &G, tags: &mut Tags) -> Result<History<G>, TextError> {
    if version(tags).is_none() {
        G::translate_tags(tags)?;
    } else if tags.get("Variant").is_none() && !G::UNNAMED_VARIANT.is_empty() {
        tags.set("Variant", G::UNNAMED_VARIANT);
    }
    ensure_this_game(G::game_name(), G::PGN_TAGS, tags)?;
    let named = variant(usual, tags)?;
    let stated = tags.remove("Position").or_else(|| tags.remove("FEN"));
    let Some(text) = stated.filter(|text| !text.trim().is_empty()) else {
        return Ok(History::new(named.unwrap_or_else(|| usual.clone())));
    };
    if tags.get("FEN") == Some(&text) && !G::PGN_TAGS.is_empty() {
        tags.remove("FEN");
    }
    let history = History::<G>::parse_start(&text).or_else(|_| History::parse_start(&plain_text(&text)));
    let history = history.map_err(|reason| TextError::new(format!("the starting position: {reason}")))?;
    let found = history.start().variant_name();
    match named.as_ref().map(G::variant_name).filter(|&named| named != found) {
        Some(named) => {
            Err(TextError::new(format!("its variant is given as {named}, but its starting position is one of {found}")))
        }
        None => Ok(history),
    }
}

fn plain_value(tags: &Tags, name: &str) -> Option<String> {
    Some(plain_text(tags.get(name)?).trim().to_lowercase())
}

fn ensure_this_game(game: &str, pgn_tags: &[(&str, &str)], tags: &mut Tags) -> Result<(), TextError> {
    for (name, own) in pgn_tags {
        // Details may follow a comma, as in PDN's `21,B,8,8,N1,0`.
        let is_other = |value: &String| !value.split(',').next().is_some_and(|it| it.trim().eq_ignore_ascii_case(own));
        if let Some(other) =
            plain_value(tags, name).filter(|value| !["", "?"].contains(&value.as_str())).filter(is_other)
        {
            return Err(TextError::new(format!("its {name} is {other:.24}, and that of {game} is {own}")));
        }
        tags.remove(name);
    }
    let Some(version) = version(tags) else { return Ok(()) };
    let reason = if !version.parse().is_ok_and(|number: u32| (1..=VERSION).contains(&number)) {
        format!("it is saved in version `{version:.24}` of the format, and this release reads up to version {VERSION}")
    } else if let Some(other) = plain_value(tags, "Game").filter(|other| other != game) {
        format!("it is a game of {other:.24}, not of {game}")
    } else {
        ["Format", "Game"].iter().for_each(|name| drop(tags.remove(name)));
        return Ok(());
    };
    Err(TextError::new(reason))
}

/// The start of the variant that the tags name, if they name one.
pub(super) fn variant<G: Notation>(usual: &G, tags: &mut Tags) -> Result<Option<G>, TextError> {
    let Some(name) = plain_value(tags, "Variant") else { return Ok(None) };
    let unsupported = format!("the variant `{name:.24}` is not supported");
    match G::variant_start(&name) {
        Ok(start) => {
            tags.remove("Variant");
            Ok(Some(start))
        }
        Err(_) if ["", "?", "standard", "from position", G::game_name()].contains(&name.as_str()) => Ok(None),
        Err(_) if usual.variant_name().is_empty() => Err(TextError::new(unsupported)),
        Err(reason) => Err(TextError::new(format!("{unsupported}: {reason}"))),
    }
}

/// Takes the name of a side's player out of whichever tag has it.
pub(super) fn take_player<G: Notation>(tags: &mut Tags, side: Side) -> String {
    let (own, name) = (["First", "Second"][side.index()].to_owned(), G::side_name(side));
    let names = [own, name.to_owned(), format!("{name}Player"), format!("{name}Name"), format!("Player{name}")];
    let player = names.iter().filter_map(|name| tags.remove(name)).find(|name| !name.is_empty() && name != "?");
    if tags.get(name) == player.as_deref() && !G::PGN_TAGS.is_empty() {
        tags.remove(name);
    }
    player.unwrap_or_default()
}
