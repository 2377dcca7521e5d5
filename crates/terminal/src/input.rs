//! What a person can type: a move, or a word such as `undo`.

use anyhow::{Context, Result, anyhow};
use nply::{Side, plain_text};
use nply_session::controller::Command;
use nply_session::erased::AnyHistory;
use nply_session::seats::LEVELS;

/// A command for the game, or something that only the terminal does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// Any text that is no word is a move, though it may yet prove not to be one.
    Command(Command),
    Hint,
    /// Whether the hint stays on.
    KeepHint(bool),
    New,
    /// With the name of a file, as it was typed.
    Save(Option<String>),
    /// Begins at the position or the game in this text, or else at one that is set up by hand.
    Position(Option<String>),
    Explore,
    /// Lists the archive's games that have the position.
    Games,
    /// With a place in that list, from 1.
    Open(usize),
    Rules,
    Show,
    Help,
    Quit,
}

impl Input {
    /// A legal move comes first, so that a game may call one of its moves `new`.
    pub(crate) fn read(text: &str, history: &AnyHistory) -> Result<Input> {
        let text = text.trim();
        if history.parse_move(text).is_ok() {
            return Ok(Input::Command(Command::Move(text.to_owned())));
        }
        let (word, rest) = text.split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((text, ""));
        let (word, rest) = (plain_text(word).to_lowercase(), rest.trim());
        if let Some(command) = command(&word, rest, history)? {
            return Ok(Input::Command(command));
        }
        Ok(match (word.as_str(), plain_text(rest).to_lowercase().as_str()) {
            ("hint", "") => Input::Hint,
            ("hint", state @ ("on" | "off")) => Input::KeepHint(state == "on"),
            ("new", "" | "game") => Input::New,
            ("save", _) => Input::Save(given(rest)),
            ("position" | "setup", _) => Input::Position(given(rest)),
            ("explore", "") => Input::Explore,
            ("games", "") => Input::Games,
            ("open", number) => Input::Open(number.parse().ok().context("`open` takes a number from `games`")?),
            ("rules", "") => Input::Rules,
            ("show" | "board" | "moves" | "transcript", "") => Input::Show,
            ("help" | "?", "") => Input::Help,
            ("quit" | "exit" | "q", "") => Input::Quit,
            _ => Input::Command(Command::Move(text.to_owned())),
        })
    }
}

fn given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

fn command(word: &str, rest: &str, history: &AnyHistory) -> Result<Option<Command>> {
    Ok(Some(match (word, plain_text(rest).to_lowercase().as_str()) {
        ("undo", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("level", level) => Command::Level(parse_level(level)?),
        ("review", "") => Command::Review,
        ("study" | "analysis" | "analyse" | "analyze", "") => Command::Study,
        ("close" | "play", "") => Command::Close,
        ("back", "") => Command::Back,
        ("next" | "forward" | "skip", "") => Command::Forward,
        ("start", "") => Command::Start,
        ("end", "") => Command::End,
        ("go", number) => Command::Go(number.parse().ok().context("`go` takes a move's number, as in `go 12`")?),
        ("other", "") => Command::Other { backward: false },
        ("game" | "stop", "") => Command::Game,
        ("better" | "answer", "") => Command::Better,
        ("mistake", "") | ("next", "mistake") => Command::Mistake { backward: false },
        ("turning", "" | "point") => Command::TurningPoint,
        ("promote", "") => Command::Promote,
        ("delete", "") => Command::Delete,
        ("comment", "") => return Err(anyhow!("write the text after `comment`; `uncomment` removes one")),
        ("comment", _) => Command::AddComment(rest.to_owned()),
        ("uncomment", "") => Command::SetComment(String::new()),
        ("try" | "retry", rest) => Command::TryAgain(parse_side(rest.trim_start_matches("again").trim(), history)?),
        _ => return Ok(None),
    }))
}

fn parse_side(text: &str, history: &AnyHistory) -> Result<Option<Side>> {
    let names = [history.sides(), history.info().stored_sides, ["first", "second"]];
    let place = names.iter().find_map(|names| names.iter().position(|name| name.to_lowercase() == text));
    let advice = || anyhow!("write `try again`, or add the side: {}", history.sides().join(" or "));
    if text.is_empty() { Ok(None) } else { Ok(Some(Side::BOTH[place.ok_or_else(advice)?])) }
}

fn parse_level(text: &str) -> Result<u32> {
    let level = text.parse().ok().filter(|level| LEVELS.contains(level));
    level.ok_or_else(|| anyhow!("a level is a number from {} to {}, as in `level 3`", LEVELS.start(), LEVELS.end()))
}
