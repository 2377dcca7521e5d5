//! What the properties of an SGF or GGF game mean.

mod set_up;
mod syntax;

pub(super) use syntax::skip_headless;

use super::draft::Draft;
use super::source::Source;
use crate::notation::tags::Tags;
use crate::notation::typed_moves::{bad_move, is_pass_word};
use crate::record::sgf_names::{MARKS, TAG_KEYS};
use crate::{Notation, Side, TextError, plain_text};
use set_up::{SetUp, point};
use syntax::{Item, mover};

/// These describe the game anywhere in its main line. After a move, any other property describes that.
const GAME_KEYS: [&str; 14] = ["PB", "PW", "EV", "PC", "DT", "RO", "GM", "SZ", "TY", "BO", "RE", "KM", "RB", "RW"];
const STONES: [(&str, &str); 3] = [("AB", "X"), ("AW", "O"), ("AE", ".")];

/// The game that starts `source`.
pub(super) fn read<G: Notation>(mut draft: Draft<G>, source: &mut Source<'_>) -> Draft<G> {
    let parsed = syntax::parse(source).inspect_err(|_| {
        draft.line = Some(source.line);
        syntax::skip_damage(source);
    });
    parsed.and_then(|items| play_tree(&mut draft, &items)).unwrap_or_else(|error| draft.fail(error));
    draft
}

fn stone(key: &str) -> Option<&'static str> {
    STONES.iter().find(|(known, _)| *known == key).map(|&(_, symbol)| symbol)
}

fn is_swap(value: &str) -> bool {
    ["swap", "swap-pieces", "swap-sides"].iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// The tags, the set-up and the other items. The main line is all that comes before the first `)`.
fn split_header(items: &[Item]) -> (Tags, SetUp<'_>, Vec<&Item>) {
    let (mut tags, mut set_up, mut rest, mut moves) = (Tags::default(), SetUp::default(), Vec::new(), Vec::new());
    let end = items.iter().position(|item| item.key == ")").unwrap_or(items.len());
    for item @ Item { key, value, .. } in &items[..end] {
        moves.extend(mover(key).map(|side| (side, value.as_str())));
        match (key.as_str(), stone(key)) {
            // These describe the file and not the game.
            ("FF" | "CA", _) => {}
            (_, Some(symbol)) if moves.is_empty() => set_up.stones.push((value, symbol)),
            ("PL", _) if moves.is_empty() => set_up.turn = mover(&value.replace('1', "B").replace('2', "W")),
            (key, _) if GAME_KEYS.contains(&key) || (moves.is_empty() && !matches!(key, "C" | "CO" | "(" | ";")) => {
                tags.add(TAG_KEYS.iter().find(|(_, known)| *known == key).map_or(key, |(name, _)| name), value);
            }
            _ => rest.push(item),
        }
    }
    rest.extend(&items[end..]);
    set_up.opener = moves.first().map(|&(side, _)| side);
    if let [_, (side, value), ref later @ ..] = moves[..]
        && is_swap(value)
    {
        // If the same colour moves again, the players have changed sides and the board is as it was.
        set_up.has_swap = !value.eq_ignore_ascii_case("swap-sides") && later.first().is_none_or(|next| next.0 != side);
        if !set_up.has_swap {
            change_sides(&mut tags);
        }
    }
    (tags, set_up, rest)
}

/// The names and the result go by the colours that the players began with.
fn change_sides(tags: &mut Tags) {
    let [first, second] = ["First", "Second"].map(|name| tags.remove(name).unwrap_or_default());
    tags.add("First", &second);
    tags.add("Second", &first);
    if let Some((winner, cause)) = tags.get("RE").and_then(|result| result.split_once('+'))
        && let Some(winner) = mover(winner)
    {
        tags.set("RE", &format!("{}+{cause}", ["W", "B"][winner.index()]));
    }
}

/// Plays every line of the tree, and ends on the main one.
fn play_tree<G: Notation>(draft: &mut Draft<G>, items: &[Item]) -> Result<(), TextError> {
    let (mut tags, set_up, items) = split_header(items);
    set_up.apply(draft.history.start(), &mut tags)?;
    draft.tags = tags;
    draft.apply_tags();
    // What a node says about its move may come before the move, and so waits for the node to end.
    let (mut forks, mut main, mut notes) = (Vec::new(), None, Vec::new());
    // How deep the tree was where a variation could not be played.
    let mut spoiled_at = None;
    for item in items {
        draft.line = Some(item.line);
        if matches!(&*item.key, "(" | ")" | ";") {
            notes.drain(..).for_each(|note| annotate(draft, note, spoiled_at.is_some()));
        }
        match &*item.key {
            ";" => {}
            "(" => forks.push((draft.history.moves().len(), draft.written)),
            ")" => {
                let (plies, written) = forks.pop().unwrap_or_default();
                spoiled_at = spoiled_at.filter(|&depth| depth <= forks.len());
                if !forks.is_empty() {
                    main.get_or_insert_with(|| draft.history.moves().to_vec());
                    draft.rewind(plies, &[]);
                    draft.written = written;
                }
            }
            // GGF has no nodes, and its comments follow their moves.
            "CO" => draft.comment(&item.value),
            _ if spoiled_at.is_some() => notes.push(item),
            _ => match apply(draft, item, main.is_some(), set_up.has_swap) {
                Ok(is_done) => notes.extend((!is_done).then_some(item)),
                Err(reason) if main.is_none() => return Err(reason),
                Err(reason) => {
                    draft.warn(format!("a variation is kept as a comment from its {reason}"));
                    notes.push(item);
                    spoiled_at = Some(forks.len());
                }
            },
        }
    }
    main.into_iter().for_each(|moves| draft.rewind(0, &moves));
    Ok(())
}

/// Plays a move or takes a resignation. Returns whether the property was either.
fn apply<G: Notation>(
    draft: &mut Draft<G>,
    Item { key, value, .. }: &Item,
    is_variation: bool,
    has_swap: bool,
) -> Result<bool, TextError> {
    if stone(key).is_some() {
        return Err(TextError::new(format!("after move {}: {key} changes the board", draft.written)));
    }
    let Some(side) = mover(key) else { return Ok(false) };
    if ["resign", "forfeit"].iter().any(|word| word.eq_ignore_ascii_case(value)) {
        if !is_variation && draft.history.position().outcome().is_none() {
            draft.resigned = Some(side);
        }
        Ok(!is_variation)
    } else if draft.resigned.is_some() && !is_variation {
        Err(bad_move(draft.written + 1, value, "it follows the resignation"))
    } else if is_swap(value) && draft.written == 1 && !has_swap && !draft.accepts(value) {
        // The players changed sides, which is no move.
        Ok(false)
    } else {
        play(draft, side, value, is_variation).map(|()| true)
    }
}

fn annotate<G: Notation>(draft: &mut Draft<G>, Item { key, value, .. }: &Item, is_unplayed: bool) {
    match MARKS.iter().find(|&&(_, known, strength)| known == key && strength == value && !is_unplayed) {
        Some((marks, ..)) => draft.judge(marks),
        None if key == "C" => draft.comment(value),
        None => draft.comment(&format!("{key}[{value}]")),
    }
}

/// Plays `move`, or GGF's `move/evaluation/seconds`.
fn play<G: Notation>(draft: &mut Draft<G>, side: Side, value: &str, is_variation: bool) -> Result<(), TextError> {
    let (value, game) = (plain_text(value), &mut draft.history);
    let mut parts = value.split('/');
    let text: String = parts.next().unwrap_or_default().split_whitespace().collect();
    let (plies, is_over) = (game.moves().len(), game.position().outcome().is_some());
    if game.position().turn() != side && game.forced_pass().is_some() {
        game.play_text("pass")?;
    }
    let lettered = point(&text).filter(|_| text.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let played = match lettered {
        _ if value.contains('[') => Err(TextError::new("its `]` is missing")),
        // Some programs close a game with passes.
        _ if is_over && (text.is_empty() || is_pass_word(&text)) => return Ok(()),
        _ if game.position().turn() != side && !is_over => {
            Err(TextError::new(format!("it is {}'s turn", G::side_name(!side))))
        }
        _ if game.forced_pass().is_some() && !text.is_empty() && text != "tt" && !is_pass_word(&text) => {
            Err(TextError::new(format!("{} must pass", G::side_name(side))))
        }
        _ if text.is_empty() || game.forced_pass().is_some() => game.play_text("pass"),
        Some((column, row)) if game.position().parse_move(&text).is_err() => {
            game.play_text(&format!("{}{}", char::from(b'a' + column as u8), row + 1))
        }
        _ => game.play_text(if is_swap(&text) { "swap" } else { &text }),
    };
    if let Err(reason) = played {
        draft.rewind(plies, &[]);
        return Err(bad_move(draft.written + 1, &text, &reason.to_string()));
    }
    draft.written += 1;
    if is_variation {
        draft.entry();
    }
    let figures = ["eval", "emt"].into_iter().zip(parts.map(str::trim)).filter(|(_, figure)| !figure.is_empty());
    draft.comment(&figures.map(|(name, figure)| format!("[%{name} {figure}] ")).collect::<String>());
    Ok(())
}
