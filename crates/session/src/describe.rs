//! Moves and games as text.

use nply::{Dice, Score, Value, Verdict};

use crate::erased::{AnyHistory, AnyRecord, Ending, GameInfo, Move};

pub fn move_texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.text.clone()).collect()
}

/// `f5 d6 c3`.
pub fn moves(moves: &[Move]) -> String {
    move_texts(moves).join(" ")
}

/// `Black wins by 12` or `a draw`, once the game is over.
pub fn result(history: &AnyHistory) -> Option<String> {
    let outcome = history.outcome()?;
    Some(match outcome.winner().map(|side| (history.side(side), outcome.margin(side))) {
        Some((winner, Some(margin))) => format!("{winner} wins by {margin}"),
        Some((winner, None)) => format!("{winner} wins"),
        None => match history.ending() {
            Some(Ending::Repetition) => "a draw by repetition",
            Some(Ending::NoProgress) => "a draw for lack of progress",
            _ => "a draw",
        }
        .to_owned(),
    })
}

/// The same for a whole game, which may also have ended early: `Black wins by resignation`.
pub fn recorded_result(record: &dyn AnyRecord, history: &AnyHistory) -> Option<String> {
    let Some(cause) = record.early_end() else { return result(history) };
    let Some(outcome) = record.result() else { return Some("lost for both by forfeit".to_owned()) };
    let result = outcome.winner().map_or("a draw".to_owned(), |side| format!("{} wins", history.side(side)));
    Some(match cause {
        "stated" => format!("{result}, as the file states"),
        "time forfeit" => format!("{result} on time"),
        cause => format!("{result} by {cause}"),
    })
}

/// Why the game is over, in a sentence. `None` if it is not, or there is nothing to add to the result.
pub fn ending(history: &AnyHistory) -> Option<String> {
    let by_picture = || {
        let picture = history.picture_at(history.plies())?;
        match (picture.counts, history.sides()) {
            _ if !picture.decisive.is_empty() => Some("The marked cells decide it.".to_owned()),
            (Some([one, other]), [first, second]) => Some(format!("{first} has {one}, and {second} {other}.")),
            _ => None,
        }
    };
    match history.ending() {
        Some(Ending::Repetition) => Some("The same position has come up three times.".to_owned()),
        Some(Ending::NoProgress) => Some("Neither side has made progress for too long.".to_owned()),
        Some(Ending::Position(text)) => Some(text).filter(|text| !text.is_empty()).or_else(by_picture),
        None => None,
    }
}

/// The rules in paragraphs, and last how a move is written.
pub fn rules(history: &AnyHistory) -> Vec<String> {
    let mut paragraphs: Vec<String> = history.context().rules_text(history).lines().map(str::to_owned).collect();
    paragraphs.retain(|paragraph| !paragraph.trim().is_empty());
    if paragraphs.is_empty() {
        paragraphs.push("This game does not describe its rules.".to_owned());
    }
    let legal = first_choice(history.until(0)).legal_moves();
    let example = legal.get(legal.len() / 2).filter(|mv| !mv.is_pass);
    paragraphs.extend(example.map(|mv| format!("A move is written like this: {}", mv.text)));
    paragraphs
}

/// `game`, played on by some dice until there is a move to choose.
fn first_choice(mut game: AnyHistory) -> AnyHistory {
    for _ in 0..if game.info().has_chance { 100 } else { 0 } {
        let Some(mv) = game.roll(Dice::new(0)).ok().flatten().or(game.forced_pass()) else { break };
        let _ = game.play(&mv);
    }
    game
}

/// A score for the side to move, in words where it is proven: `wins in 5`, `loses by 4`, `+2.5`, `53.1%`.
pub fn score(score: Score) -> String {
    let verb = match score.verdict() {
        Some(Verdict::Win) => "wins",
        Some(Verdict::Loss) => "loses",
        Some(_) => return "draws".to_owned(),
        None if score.win_chance().is_some() => return format!("{:.1}%", 50.0 + score.value().to_f64()),
        None if score.value().plies().is_some() => {
            return if score.value() > Value::ZERO { "may win" } else { "may lose" }.to_owned();
        }
        None => return format!("{:+.1}", score.value().to_f64()).replace("-0.0", "0.0").replace("+0.0", "0.0"),
    };
    match (score.margin(), score.plies()) {
        (Some(margin), _) => format!("{verb} by {}", margin.abs()),
        (_, Some(plies)) => format!("{verb} in {plies}"),
        _ => verb.to_owned(),
    }
}

/// A score for a square that is `width` characters wide: `win`, `+12`, `-2.5`, `53%`, or for a mean result `+.4`.
pub fn short_score(score: Score, width: u16, is_fraction: bool) -> String {
    let (value, points) = (score.value(), score.value().to_f64());
    let word = |long: &str, short: &str| if usize::from(width) < long.len() { short } else { long }.to_owned();
    match score.margin() {
        _ if score.verdict() == Some(Verdict::Draw) => word("draw", "0"),
        Some(margin) => format!("{margin:+}"),
        None if score.verdict().is_some() || value.plies().is_some() => {
            if value > Value::ZERO {
                word("win", "+")
            } else {
                word("loss", "-")
            }
        }
        None if score.win_chance().is_some() && width <= 5 => format!("{:.0}%", 50.0 + points),
        None if score.win_chance().is_some() => self::score(score),
        None if is_fraction && width <= 5 => {
            self::score(score).replace("0.0", "0").replace("0.", ".").replace(".0", "")
        }
        None if width > 5 && points.abs() < 9.95 => self::score(score),
        None if points.abs() <= 0.5 => "0".to_owned(),
        None => format!("{points:+.0}"),
    }
}

/// Who leads, given the first side's `value`.
pub fn lead(value: Value, sides: [&str; 2], counts_chances: bool) -> String {
    let leader = sides[usize::from(value < Value::ZERO)];
    match value.to_f64().abs() {
        _ if value.plies().is_some() => format!("{leader} wins"),
        points if points < 0.05 => "even".to_owned(),
        points if counts_chances => format!("{leader} {:.0}%", 50.0 + points),
        points => format!("{leader} {points:+.1}"),
    }
}

/// What a score from playouts stands for.
pub fn playout_meaning(info: &GameInfo) -> &'static str {
    match (info.has_margin, info.has_chance) {
        (true, _) => "the mean final margin",
        (false, true) => "the share of wins",
        (false, false) => "the mean result, from -1 to +1,",
    }
}

/// The moves without forced passes, which other programs fill in and some cannot read.
pub fn transcript(history: &AnyHistory) -> String {
    let written = (0..history.plies()).filter(|&ply| !history.is_forced_pass_at(ply));
    written.map(|ply| history.move_text_at(ply)).collect::<Vec<_>>().join(history.info().separator)
}

/// Lines to paste elsewhere: where the game began if that is unusual, its moves, and its position.
pub fn exports(history: &AnyHistory) -> String {
    let (mut lines, transcript) = (Vec::new(), transcript(history));
    if !history.has_usual_start() && history.plies() > 0 {
        lines.push(format!("Start: {}", history.position_text_at(0)));
    }
    if !transcript.is_empty() {
        lines.push(format!("Transcript: {transcript}"));
    }
    lines.push(format!("Position: {}", history.position_text()));
    lines.join("\n")
}
