//! What a person can type: a move, or a word such as `undo`.

use anyhow::{Context, Result, anyhow};
use nply::{Side, plain_text};

use crate::door::AnyHistory;
use crate::seats::LEVELS;
use crate::study::Order;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Any text that is no command; it may yet prove not to be a move.
    Move(String),
    Hint,
    /// Whether the hint stays on.
    KeepHint(bool),
    Undo,
    Redo,
    New,
    Level(u32),
    /// With the name of a file, as it was typed.
    Save(Option<String>),
    Review,
    /// Opens the analysis board.
    Study,
    /// Something to do there, which opens it too.
    Order(Order),
    /// Closes it.
    Close,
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

impl Request {
    /// A legal move comes first, so that a game may call one of its moves `new`.
    pub fn read(text: &str, history: &AnyHistory) -> Result<Request> {
        let text = text.trim();
        if history.parse_move(text).is_ok() {
            return Ok(Request::Move(text.to_owned()));
        }
        let (word, rest) = text.split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((text, ""));
        let (word, rest) = (plain_text(word).to_lowercase(), rest.trim());
        if let Some(order) = order(&word, rest, history)? {
            return Ok(Request::Order(order));
        }
        Ok(match (word.as_str(), plain_text(rest).to_lowercase().as_str()) {
            ("hint", "") => Request::Hint,
            ("hint", state @ ("on" | "off")) => Request::KeepHint(state == "on"),
            ("undo", "") => Request::Undo,
            ("redo", "") => Request::Redo,
            ("new", "" | "game") => Request::New,
            ("level", level) => Request::Level(parse_level(level)?),
            ("save", _) => Request::Save(given(rest)),
            ("review", "") => Request::Review,
            ("study" | "analysis" | "analyse" | "analyze", "") => Request::Study,
            ("close" | "play", "") => Request::Close,
            ("position" | "setup", _) => Request::Position(given(rest)),
            ("explore", "") => Request::Explore,
            ("games", "") => Request::Games,
            ("open", number) => Request::Open(number.parse().ok().context("`open` takes a number from `games`")?),
            ("rules", "") => Request::Rules,
            ("show" | "board" | "moves" | "transcript", "") => Request::Show,
            ("help" | "?", "") => Request::Help,
            ("quit" | "exit" | "q", "") => Request::Quit,
            _ => Request::Move(text.to_owned()),
        })
    }
}

fn given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

fn order(word: &str, rest: &str, history: &AnyHistory) -> Result<Option<Order>> {
    Ok(Some(match (word, plain_text(rest).to_lowercase().as_str()) {
        ("back", "") => Order::Back,
        ("next" | "forward" | "skip", "") => Order::Forward,
        ("start", "") => Order::Start,
        ("end", "") => Order::End,
        ("go", number) => Order::Go(number.parse().ok().context("`go` takes a move's number, as in `go 12`")?),
        ("other", "") => Order::Other { backward: false },
        ("game" | "stop", "") => Order::Game,
        ("better" | "answer", "") => Order::Better,
        ("mistake", "") | ("next", "mistake") => Order::Mistake { backward: false },
        ("turning", "" | "point") => Order::TurningPoint,
        ("promote", "") => Order::Promote,
        ("delete", "") => Order::Delete,
        ("comment", "") => return Err(anyhow!("write the text after `comment`; `uncomment` removes one")),
        ("comment", _) => Order::AddComment(rest.to_owned()),
        ("uncomment", "") => Order::SetComment(String::new()),
        ("try" | "retry", rest) => Order::TryAgain(parse_side(rest.trim_start_matches("again").trim(), history)?),
        _ => return Ok(None),
    }))
}

fn parse_side(text: &str, history: &AnyHistory) -> Result<Option<Side>> {
    let names = [history.sides(), history.facts().stored_sides, ["first", "second"]];
    let place = names.iter().find_map(|names| names.iter().position(|name| name.to_lowercase() == text));
    let advice = || anyhow!("write `try again`, or add the side: {}", history.sides().join(" or "));
    if text.is_empty() { Ok(None) } else { Ok(Some(Side::BOTH[place.ok_or_else(advice)?])) }
}

fn parse_level(text: &str) -> Result<u32> {
    let level = text.parse().ok().filter(|level| LEVELS.contains(level));
    level.ok_or_else(|| anyhow!("a level is a number from {} to {}, as in `level 3`", LEVELS.start(), LEVELS.end()))
}
