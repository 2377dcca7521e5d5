//! GGF, the format of the GGS server and of the NBoard protocol: `(;KEY[value]...;)`.

use nply::record::Record;
use nply::{Game, History, Notation, Side, TextError, plain_text};

use super::margin_mismatch;
use crate::{Move, Othello};

/// `history` as one GGF game, on one line.
pub fn ggf_text(history: &History<Othello>) -> String {
    let margin = history.outcome().and_then(|outcome| outcome.margin(Side::First));
    let result = margin.map_or("?".to_owned(), |margin| format!("{margin:+}.000"));
    let board = history.start().position_text().replace('X', "*");
    let mut text = format!("(;GM[Othello]PC[nply]PB[Black]PW[White]RE[{result}]TI[0]TY[8]BO[8 {board}]");
    for (position, &mv) in history.positions().iter().zip(history.moves()) {
        let mv = if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_uppercase() };
        text += &format!("{}[{mv}]", ["B", "W"][position.turn().index()]);
    }
    text + ";)"
}

/// The first GGF game in `text`.
pub fn parse_ggf(text: &str) -> Result<History<Othello>, TextError> {
    let first = read_ggf(text).and_then(|mut games| games.next());
    Ok(first.ok_or_else(|| TextError::new("a GGF game starts with `(;` and a property, such as GM[Othello]"))??.history)
}

/// The games in `text`, or `None` if it is not GGF.
///
/// A game that is damaged or not supported (another board, anti-Othello) is an
/// error, and those after it are still read.
pub fn read_ggf(text: &str) -> Option<impl Iterator<Item = Result<Record<Othello>, TextError>> + use<>> {
    if !text.contains(['(', '（']) {
        return None;
    }
    let text = plain_text(text);
    let first = next_opening(&text)?;
    // A name or a comment in another format may quote a game.
    let line = text[..first].rsplit('\n').next().unwrap_or_default().trim_start();
    if line.starts_with(['%', '#']) || line.contains(" \"") && line.starts_with('[') || line.contains('{') {
        return None;
    }
    let mut at = 0;
    Some(std::iter::from_fn(move || {
        let (game, rest) = next_game(&text[at..])?;
        at = text.len() - rest.len();
        Some(game)
    }))
}

/// The next game in `text`, and what follows it.
fn next_game(text: &str) -> Option<(Result<Record<Othello>, TextError>, &str)> {
    let (gap, opened) = text.split_at(next_opening(text).unwrap_or(text.len()));
    // Between games stand counts and titles. Properties there are a game that has lost its opening.
    if ["]B[", "]W[", "GM["].iter().any(|mark| gap.to_ascii_uppercase().contains(mark)) {
        return Some((Err(TextError::new("the game does not start with `(;`")), opened));
    }
    let body = opened.strip_prefix("(;")?;
    let (mut rest, later) = body.split_at(next_opening(body).unwrap_or(body.len()));
    let mut properties = Properties(Vec::new());
    while let Some((key, value, after)) = first_property(rest) {
        properties.0.push((key, value.trim()));
        rest = after;
    }
    if let Some(after) = rest.trim_start().strip_prefix(";)") {
        return Some((properties.record(), &body[body.len() - later.len() - after.len()..]));
    }
    let moves = properties.moves().count();
    let reason = match rest.trim().chars().take(24).collect::<String>() {
        found if found.is_empty() => format!("the game is cut off after move {moves}: it does not end with `;)`"),
        found => format!("after move {moves}: `{found}` is neither a property nor the closing `;)`"),
    };
    Some((Err(TextError::new(reason)), later))
}

/// Where the next `(;` is that a property follows.
fn next_opening(text: &str) -> Option<usize> {
    text.match_indices("(;").map(|(at, _)| at).find(|&at| key(&text[at + 2..]).is_some())
}

/// The key that starts `text`, and what follows its `[`.
fn key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    Some((key, rest.trim_start().strip_prefix('[')?)).filter(|_| !key.is_empty())
}

/// The key and value that start `text`, and what follows them.
fn first_property(text: &str) -> Option<(&str, &str, &str)> {
    let (key, rest) = key(text)?;
    let (value, after) = rest.split_once(']')?;
    Some((key, value, after))
}

/// The keys and values of one game, in their order.
struct Properties<'a>(Vec<(&'a str, &'a str)>);

impl Properties<'_> {
    fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
    }

    fn moves(&self) -> impl Iterator<Item = (Side, &str)> {
        self.0.iter().filter_map(|&(key, value)| match key {
            "B" | "b" => Some((Side::First, value)),
            "W" | "w" => Some((Side::Second, value)),
            _ => None,
        })
    }

    fn record(&self) -> Result<Record<Othello>, TextError> {
        let mut history = History::new(self.start()?);
        for (index, (side, value)) in self.moves().enumerate() {
            let mv: String = value.split('/').next().unwrap_or_default().split_whitespace().collect();
            let played = if value.contains('[') {
                Err(TextError::new("its `]` is missing"))
            } else {
                play(&mut history, side, &mv)
            };
            played.map_err(|reason| TextError::new(format!("move {} (`{mv:.24}`): {reason}", index + 1)))?;
        }
        let mut record = Record::new(history, ["PB", "PW"].map(|key| self.get(key).unwrap_or_default()));
        // Komi shifts the result, and one marked as resigned or lost on time is no number.
        let stated = self.get("RE").filter(|_| self.get("KM").is_none()).and_then(|result| result.parse().ok());
        record.warning = stated.and_then(|stated| margin_mismatch(stated, &record.history));
        Ok(record)
    }

    /// The starting position, if this is Othello as we play it.
    fn start(&self) -> Result<Othello, TextError> {
        let kind = self.get("TY").unwrap_or_default().to_ascii_lowercase();
        let board = self.get("BO").map(|board| board.split_once(char::is_whitespace).unwrap_or((board, "")));
        // A number after the `r` counts the discs of a random start.
        let typed_size = kind.split('r').next().unwrap_or_default().trim_matches(|c: char| !c.is_ascii_digit());
        let sizes = [typed_size, board.map_or("", |(size, _)| size)];
        let is_other_game = |game: &&str| !["othello", "reversi"].contains(&game.to_lowercase().as_str());
        let reason = if let Some(game) = self.get("GM").filter(is_other_game) {
            format!("it is a game of {game:.24}, not of Othello")
        } else if sizes.contains(&"88") {
            "the octagonal board is not supported".to_owned()
        } else if let Some(size) = sizes.iter().find_map(|size| size.parse().ok().filter(|&size: &u32| size != 8)) {
            format!("a {size}x{size} board is not supported")
        } else if kind.contains('a') {
            "anti-Othello, where the fewest discs win, is not supported".to_owned()
        } else if let Some((_, cells)) = board {
            return Othello::parse_position(cells)
                .map_err(|reason| TextError::new(format!("the board in BO: {reason}")));
        } else if kind.contains('r') {
            "the game has a random start, but no BO gives it".to_owned()
        } else {
            return Ok(Othello::new());
        };
        Err(TextError::new(reason))
    }
}

fn play(history: &mut History<Othello>, side: Side, mv: &str) -> Result<(), TextError> {
    if history.position().turn() != side && history.forced_pass().is_some() {
        history.play_text("pass")?;
    }
    if history.position().turn() != side && history.outcome().is_none() {
        return Err(TextError::new(format!("it is {}'s turn", Othello::side_name(!side))));
    }
    history.play_text(mv).map(drop)
}
