//! What the properties of an SGF or GGF game mean.

use super::draft::{Dialect, Draft};
use super::grid::Grid;
use super::movetext::Replay;
use super::properties::Item;
use crate::record::cursor::Cursor;
use crate::record::tags::Tags;
use crate::typed_moves::{bad_move, is_pass_word};
use crate::{Side, TextError, plain_text};

/// The properties that PGN has a name for. The others keep their keys.
const TAG_NAMES: [(&str, &str); 6] =
    [("PB", "First"), ("PW", "Second"), ("EV", "Event"), ("PC", "Site"), ("DT", "Date"), ("RO", "Round")];
/// The properties that describe the game wherever they stand. After a move, the others describe that.
const GAME_KEYS: [&str; 14] = ["PB", "PW", "EV", "PC", "DT", "RO", "GM", "SZ", "TY", "BO", "RE", "KM", "RB", "RW"];
const SET_UP_KEYS: [&str; 3] = ["AB", "AW", "AE"];

pub(super) fn read(start: &dyn Cursor, items: &[Item], dialect: Dialect) -> Draft {
    let first_move = items.iter().position(|item| matches!(item, Item::Property(key, _) if mover(key).is_some()));
    let is_tag = |index: usize, key: &str| {
        GAME_KEYS.contains(&key) || (first_move.is_none_or(|first| index < first) && !matches!(key, "C" | "CO"))
    };
    let mut tags = Tags::default();
    for (index, item) in items.iter().enumerate() {
        if let Item::Property(key, values) = item
            && is_tag(index, key)
        {
            tags.add(TAG_NAMES.iter().find(|(known, _)| known == key).map_or(key, |(_, name)| name), &values.join(" "));
        }
    }
    // These describe the file and not the game.
    ["FF", "CA"].iter().for_each(|key| drop(tags.remove(key)));
    let opener =
        first_move.and_then(|first| if let Item::Property(key, _) = &items[first] { mover(key) } else { None });
    let ready = dialect(&mut tags).and_then(|()| set_up(start, &mut tags, opener));
    let mut draft =
        ready.map_or_else(|error| Draft::new(start, Err(error)), |()| Draft::with_tags(start, tags, |_| Ok(())));
    if draft.replay.failure.is_none() {
        let nodes =
            items.iter().enumerate().filter(|(at, item)| !matches!(item, Item::Property(key, _) if is_tag(*at, key)));
        draft.replay.failure = play_tree(&mut draft.replay, &mut nodes.map(|(_, item)| item)).err();
    }
    Draft { is_complete: true, ..draft }
}

fn mover(key: &str) -> Option<Side> {
    ["B", "W"].iter().position(|&known| known == key).map(|index| Side::BOTH[index])
}

/// The column and row of a point that is written `fe` or `f5`.
fn point(text: &str) -> Option<(usize, usize)> {
    let letter = |byte: u8| byte.is_ascii_alphabetic().then(|| usize::from(byte.to_ascii_lowercase() - b'a'));
    let column = letter(*text.as_bytes().first()?)?;
    let lettered = Some(text).filter(|text| text.len() == 2).and_then(|text| letter(text.as_bytes()[1]));
    Some((column, lettered.or_else(|| text[1..].parse::<usize>().ok()?.checked_sub(1))?))
}

/// Turns the stones that `AB` and `AW` place on an empty board into a `Position` tag.
fn set_up(start: &dyn Cursor, tags: &mut Tags, opener: Option<Side>) -> Result<(), TextError> {
    let is_other = |game: &&str| game.contains(char::is_alphabetic) && !game.eq_ignore_ascii_case(start.game_name());
    if let Some(game) = tags.get("GM").filter(is_other) {
        return Err(TextError::new(format!("it is a game of {game:.24}, not of {}", start.game_name())));
    }
    if tags.get("BO").is_some()
        || SET_UP_KEYS.iter().any(|key| tags.iter().any(|(name, _)| name.starts_with(&format!("{key}_"))))
    {
        return Err(TextError::new("the board is set up in a way that is not supported"));
    }
    let stones = SET_UP_KEYS.map(|key| tags.remove(key).unwrap_or_default());
    let turn = tags.remove("PL").and_then(|side| mover(&side.to_ascii_uppercase())).or(opener);
    if stones.iter().all(String::is_empty) {
        return Ok(());
    }
    let size = tags.get("SZ").and_then(|size| size.parse().ok()).filter(|size| (1..=26).contains(size));
    let size = size.ok_or_else(|| TextError::new("stones are set up, but no SZ gives the size of a square board"))?;
    let mut rows = vec![vec![".".to_owned(); size]; size];
    for (points, symbol) in stones.iter().zip(["X", "O", "."]) {
        for text in points.split_whitespace() {
            let (first, last) = text.split_once(':').unwrap_or((text, text));
            let corners =
                point(first).zip(point(last)).filter(|(a, b)| a.0 <= b.0 && a.1 <= b.1 && b.0.max(b.1) < size);
            let (a, b) =
                corners.ok_or_else(|| TextError::new(format!("the stone `{text:.24}` is not on the board")))?;
            rows[a.1..=b.1].iter_mut().for_each(|row| row[a.0..=b.0].fill(symbol.to_owned()));
        }
    }
    let position = Grid { rows, ..Grid::default() }.with_turn(start, turn.unwrap_or(Side::First))?;
    tags.set("Position", &position.text());
    Ok(())
}

/// Plays every line of the tree, and ends on the main one: the first to close.
fn play_tree(replay: &mut Replay, items: &mut dyn Iterator<Item = &Item>) -> Result<(), TextError> {
    let (mut forks, mut main) = (Vec::new(), None);
    // A node's comment may come before its move, and so waits for the node to end.
    let mut comments: Vec<String> = Vec::new();
    // How deep the tree was where a variation could not be played.
    let mut spoiled_at = None;
    for item in items {
        if !matches!(item, Item::Property(..)) {
            comments.drain(..).for_each(|text| replay.comment(&text));
        }
        match item {
            Item::Node => {}
            Item::Open => forks.push((replay.cursor.plies(), replay.written)),
            Item::Close => {
                let (plies, written) = forks.pop().unwrap_or_default();
                spoiled_at = spoiled_at.filter(|&depth| depth <= forks.len());
                if forks.is_empty() && main.is_none() {
                    break;
                }
                let cursor = &replay.cursor;
                main.get_or_insert_with(|| (0..cursor.plies()).map(|index| cursor.ply(index).text).collect::<Vec<_>>());
                replay.rewind(plies);
                replay.written = written;
            }
            // GGF has no nodes, and its comments follow their moves.
            Item::Property(key, values) if key == "CO" => replay.comment(&values.join(" ")),
            Item::Property(key, values) => match (mover(key), values.join(" ")) {
                (Some(side), value) if spoiled_at.is_none() => match play(replay, side, &value) {
                    Ok(()) if main.is_some() => drop(replay.entry()),
                    Ok(()) => {}
                    Err(reason) if main.is_none() => return Err(reason),
                    Err(reason) => {
                        replay.warnings.push(format!("a variation is kept as a comment from its {reason}"));
                        comments.push(format!("{key}[{value}]"));
                        spoiled_at = Some(forks.len());
                    }
                },
                _ if main.is_none() && SET_UP_KEYS.contains(&key.as_str()) => {
                    return Err(TextError::new(format!("after move {}: {key} changes the board", replay.written)));
                }
                (_, value) if key == "C" => comments.push(value),
                (_, value) => comments.push(format!("{key}[{value}]")),
            },
        }
    }
    main.into_iter().flatten().try_for_each(|text| replay.cursor.advance(&text))?;
    Ok(())
}

/// Plays `move`, or GGF's `move/evaluation/seconds`.
fn play(replay: &mut Replay, side: Side, value: &str) -> Result<(), TextError> {
    let (value, game) = (plain_text(value), &mut replay.cursor);
    let mut parts = value.split('/');
    let text: String = parts.next().unwrap_or_default().split_whitespace().collect();
    let plies = game.plies();
    if game.turn() != side {
        game.pass();
    }
    let played = match point(&text).filter(|_| text.bytes().all(|byte| byte.is_ascii_alphabetic())) {
        _ if value.contains('[') => Err(TextError::new("its `]` is missing")),
        // Some programs close a game with passes.
        _ if game.is_over() && (text.is_empty() || is_pass_word(&text)) => return Ok(()),
        _ if game.turn() != side && !game.is_over() => {
            Err(TextError::new(format!("it is {}'s turn", game.side_names()[(!side).index()])))
        }
        _ if text.is_empty() => game.advance("pass"),
        Some((column, row)) if !is_pass_word(&text) && !game.choices().contains(&text) => {
            let square = format!("{}{}", char::from(b'a' + column as u8), row + 1);
            game.advance(if text == "tt" && game.choices().is_empty() { "pass" } else { &square })
        }
        _ => game.advance(&text),
    };
    // A move that came after a pass was the other side's.
    let played = played.and_then(|()| match game.ply(game.plies() - 1).side {
        mover if mover == side => Ok(()),
        _ => Err(TextError::new(format!("{} must pass", game.side_names()[side.index()]))),
    });
    if let Err(reason) = played {
        game.rewind(plies);
        return Err(bad_move(replay.written + 1, &text, &reason.to_string()));
    }
    replay.written += 1;
    let figures = ["eval", "emt"].into_iter().zip(parts.map(str::trim)).filter(|(_, figure)| !figure.is_empty());
    replay.comment(&figures.map(|(name, figure)| format!("[%{name} {figure}] ")).collect::<String>());
    Ok(())
}
