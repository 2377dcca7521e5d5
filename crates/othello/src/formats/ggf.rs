//! GGF, the format of the GGS server and of the NBoard protocol: `(;KEY[value]...;)`.

use nply::record::{Record, from_first_properties};
use nply::{Game, History, Notation, Outcome, Side, TextError};

use super::dialect::read_text;
use crate::{Move, Othello};

/// The tags that have a property of another name.
const KEYS: [(&str, &str); 4] = [("Event", "EV"), ("Site", "PC"), ("Date", "DT"), ("Round", "RO")];

/// `history` as one GGF game, on one line.
pub fn ggf_text(history: &History<Othello>) -> String {
    let mut record = Record::new(history.clone(), ["Black", "White"]);
    record.set_tag("Site", "nply");
    ggf_record_text(&record)
}

/// As much of `record` as GGF can hold: no variations or marks, and only the tags that it has keys for.
pub fn ggf_record_text(record: &Record<Othello>) -> String {
    let (history, tags) = (&record.history, record.tags());
    let mut text = "(;GM[Othello]".to_owned();
    let is_key = |name: &str| name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_ours = |name: &str| ["GM", "PB", "PW", "RE", "TI", "TY", "BO", "SZ", "CO", "AB", "AW", "AE"].contains(&name);
    for (name, value) in tags {
        let renamed = KEYS.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|&(_, key)| key);
        let key = renamed.or(Some(name).filter(|name| is_key(name) && !is_ours(name)));
        text.extend(key.map(|key| property(key, value)));
    }
    let (result, board) = (result(record), history.start().position_text().replace('X', "*"));
    let width = history.start().board.width().to_string();
    let [time, kind] = [("TI", "0"), ("TY", &width)].map(|(key, usual)| record.tag(key).unwrap_or(usual));
    let [black, white] = record.players.each_ref().map(String::as_str);
    let header = [("PB", black), ("PW", white), ("RE", &result), ("TI", time), ("TY", kind)];
    text.extend(header.map(|(key, value)| property(key, value)));
    text += &format!("BO[{width} {board}]");
    for (plies, step) in record.steps(history).iter().enumerate() {
        let mut comments = step.comments.iter().peekable();
        if let Some(ply) = plies.checked_sub(1) {
            let mv = history.moves()[ply];
            let mv = if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_uppercase() };
            let figures = comments.next_if(|comment| figures(comment).is_some()).and_then(|comment| figures(comment));
            text +=
                &property(["B", "W"][history.positions()[ply].turn().index()], &(mv + &figures.unwrap_or_default()));
        }
        text.extend(comments.map(|it| prose(it)).filter(|it| !it.is_empty()).map(|it| property("CO", it)));
    }
    text + ";)"
}

/// GGF has no way to escape a bracket.
fn property(key: &str, value: &str) -> String {
    format!("{key}[{}]", value.replace('[', "(").replace(']', ")").replace('\\', "\\\\"))
}

/// `comment` without the commands for programs that it begins with.
fn prose(mut comment: &str) -> &str {
    while let Some((_, rest)) = comment.split_once(']').filter(|_| comment.starts_with("[%")) {
        comment = rest.trim_start();
    }
    comment
}

/// Black's margin. A win that the moves do not finish counts in full, unless a score is stated.
fn result(record: &Record<Othello>) -> String {
    let winner = record.result().map(Outcome::winner);
    let score = record.tag("Score").and_then(|score| score.split_once('-'));
    let stated = score
        .and_then(|(black, white)| Some(i32::from(black.parse::<u8>().ok()?) - i32::from(white.parse::<u8>().ok()?)));
    let played =
        record.history.outcome().filter(|it| Some(it.winner()) == winner).and_then(|it| it.margin(Side::First));
    let most = record.history.start().board.squares() as i32;
    let margin = played.or(stated).or(winner.map(|winner| winner.map_or(0, |side| [most, -most][side.index()])));
    let cause = if record.resigned().is_some() { ":r" } else { "" };
    let written = margin.map_or("?".to_owned(), |margin| format!("{margin:+}.000{cause}"));
    record.tag("RE").map_or(written, str::to_owned)
}

/// `/1.5/3` for the comment `[%eval 1.5] [%emt 3]`, which is what those are read as.
fn figures(comment: &str) -> Option<String> {
    let number = |word: &str| word.strip_suffix(']').filter(|it| it.parse::<f64>().is_ok()).map(str::to_owned);
    match comment.split(' ').collect::<Vec<_>>()[..] {
        ["[%eval", eval] => Some(format!("/{}", number(eval)?)),
        ["[%emt", time] => Some(format!("//{}", number(time)?)),
        ["[%eval", eval, "[%emt", time] => Some(format!("/{}/{}", number(eval)?, number(time)?)),
        _ => None,
    }
}

/// The first GGF game in `text`.
pub fn parse_ggf(text: &str) -> Result<History<Othello>, TextError> {
    let first = from_first_properties(text).and_then(|game| read_text(game).next());
    Ok(first.ok_or_else(|| TextError::new("a GGF game starts with `(;` and a property, such as GM[Othello]"))??.history)
}

/// The games in `text` as [`read_text`] gives them, or `None` if none of them is in GGF or SGF.
pub fn read_ggf(text: &str) -> Option<impl Iterator<Item = Result<Record<Othello>, TextError>> + use<>> {
    from_first_properties(text).map(|_| read_text(text.to_owned()))
}
