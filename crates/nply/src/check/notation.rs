//! The contracts of [`Notation`].

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::contracts::{self, Children};
use super::line::Line;
use super::rule::{Checked, Fault, Rule, message_of, require};
use crate::platform::random::{Random, seeded};
use crate::{Game, History, Notation, Side, printable};

/// What a slip of the hand puts in a text.
const STRAY: [&str; 10] = ["", "", "0", "9", "99999", "z", "é", " ", "-", "/"];
/// How many different moves are kept, to be offered where they are not legal.
const MOVES_KEPT: usize = 256;
/// How many texts of positions are offered with a slip in them.
const POSITIONS_GARBLED: usize = 4000;
/// How many names of variants are.
const VARIANTS_GARBLED: usize = 60;
/// A line this short is read back as a list even if its game goes on.
const SHORT_LINE: usize = 6;

/// The methods of the trait, and the test of it, for code that cannot require it.
pub(super) struct Methods<G: Game> {
    pub(super) move_text: fn(&G, G::Move) -> String,
    pub(super) position_text: fn(&G) -> String,
    pub(super) examine: fn(&mut Reader, &Line<G>, &Children<G>) -> Checked,
    pub(super) finish: fn(&mut Reader, &Line<G>) -> Checked,
}

impl<G: Notation> Methods<G> {
    pub(super) fn new() -> Methods<G> {
        Methods {
            move_text: G::move_text_here,
            position_text: G::position_text,
            examine: Reader::examine,
            finish: Reader::finish,
        }
    }
}

/// Reads back what a game writes, and offers it texts that are nearly right.
pub(super) struct Reader {
    random: Random,
    moves_met: Vec<String>,
    /// Texts of positions, each with a slip in it.
    garbled: Vec<String>,
}

impl Reader {
    pub(super) fn new(seed: u64) -> Reader {
        Reader { random: seeded(seed), moves_met: Vec::new(), garbled: Vec::new() }
    }

    /// `text` with one character replaced, added or dropped, or with its end cut off.
    fn garble(&mut self, text: &str) -> String {
        let characters: Vec<char> = text.chars().collect();
        let at = self.random.random_range(0..=characters.len());
        let resume = (at + [0, 1, 1, characters.len()][self.random.random_range(0..4)]).min(characters.len());
        let stray = match characters.choose(&mut self.random) {
            Some(own) if self.random.random() => own.to_string(),
            _ => STRAY[self.random.random_range(0..STRAY.len())].to_owned(),
        };
        String::from_iter(&characters[..at]) + &stray + &String::from_iter(&characters[resume..])
    }

    fn examine<G: Notation>(&mut self, line: &Line<G>, children: &Children<G>) -> Checked {
        names(G::game_name(), Side::BOTH.map(G::side_name))?;
        let [variant, at_start] = [line.position(), &line.positions[0]].map(G::variant_name);
        require!(variant == at_start, Variants, "the variant is `{variant}` here, and `{at_start}` at the start");
        for &(mv, _) in children {
            let text = move_text(line.position(), mv)?;
            if self.moves_met.len() < MOVES_KEPT && !self.moves_met.contains(&text) {
                self.moves_met.push(text);
            }
        }
        if children.is_empty() || line.moves.len() <= SHORT_LINE {
            move_lists(line)?;
        }
        let text = position_text(line.position())?;
        let is_list = History::new(line.positions[0].clone()).play_list(&text).is_ok();
        require!(!is_list, PositionText, "`{text}` also reads as a list of moves");

        for _ in 0..2 {
            if let Some(text) = self.moves_met.choose(&mut self.random).cloned() {
                doubtful_move(line.position(), children, &self.garble(&text))?;
                doubtful_move(line.position(), children, &text)?;
            }
        }
        if self.garbled.len() < POSITIONS_GARBLED {
            let garbled = [self.garble(&text), self.garble(&text)];
            self.garbled.extend(garbled);
        }
        Ok(())
    }

    /// This comes last, so that a fault of the rules is not blamed on the text that led to it.
    fn finish<G: Notation>(&mut self, line: &Line<G>) -> Checked {
        let start = line.position();
        listed_variants(start)?;
        for name in G::VARIANTS.iter().copied().chain([start.variant_name()]).cycle().take(VARIANTS_GARBLED) {
            let name = self.garble(name);
            if let Ok(start) = without_panic(&name, || G::variant_start(&name))? {
                without_panic(&name, || variant(&start))??;
            }
        }
        self.garbled.iter().try_for_each(|text| doubtful_position::<G>(text))
    }
}

fn names(game: &str, sides: [&str; 2]) -> Checked {
    require!(is_word(game) && game == game.to_lowercase(), Names, "NAME is `{game}`");
    let [first, second] = sides;
    let are_usable = first != second && sides.iter().all(|name| !name.trim().is_empty() && printable(name) == *name);
    require!(are_usable, Names, "the sides are called `{first}` and `{second}`");
    Ok(())
}

fn listed_variants<G: Notation>(start: &G) -> Checked {
    for name in G::VARIANTS {
        let listed = G::variant_start(name).map_err(|error| Fault {
            rule: Rule::Variants,
            detail: format!("`{name}` is listed, but refused: {error}"),
        })?;
        let found = listed.variant_name();
        require!(found == *name, Variants, "the start of `{name}` says that it is of the variant `{found}`");
        variant(&listed)?;
    }
    if G::VARIANTS.is_empty() && start.variant_name().is_empty() { Ok(()) } else { variant(start) }
}

/// The variant of `position` can be had again from its name, and from the position's text.
fn variant<G: Notation>(position: &G) -> Checked {
    let name = position.variant_name();
    require!(is_word(name) && name == name.to_lowercase(), Variants, "a variant is called `{name}`");
    let is_known = G::variant_start(name).is_ok_and(|start| start.variant_name() == name);
    require!(is_known, Variants, "`variant_start` does not give the variant `{name}` by that name");
    position_text(position).map(drop)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c.is_control() || c == ',')
}

fn move_text<G: Notation>(position: &G, mv: G::Move) -> Checked<String> {
    let text = position.move_text_here(mv);
    require!(is_word(&text), MoveText, "{mv:?} is written `{text}`, which is not one word without a comma");
    let is_saved_whole = !text.contains([';', '{', '}', '`']) && !text.starts_with(['#', '%']);
    require!(is_saved_whole, MoveText, "a saved game would take part of `{text}` for a comment or a quote");
    let width = text.chars().count();
    let declared = G::MOVE_WIDTH.filter(|_| !G::is_pass(mv)).unwrap_or(width);
    require!(width == declared, MoveText, "`{text}` has {width} characters, but MOVE_WIDTH is {declared}");
    let detail = match position.parse_move(&text) {
        Ok(read) if read == mv => return Ok(text),
        Ok(read) => format!("{mv:?} is written `{text}`, which reads back as {read:?}"),
        Err(error) => format!("the legal move `{text}` is refused: {error}"),
    };
    Err(Fault { rule: Rule::MoveText, detail })
}

/// The line reads back with spaces, and with nothing between its moves where their width allows that.
fn move_lists<G: Notation>(line: &Line<G>) -> Checked {
    for separator in [Some(" "), G::MOVE_WIDTH.map(|_| "")].into_iter().flatten() {
        let (list, mut history) = (line.list(&line.moves, separator), History::new(line.positions[0].clone()));
        let reason = history.play_list(&list).map_or_else(|error| error.to_string(), |()| "other moves".to_owned());
        require!(history.moves() == line.moves, MoveText, "the list `{list}` does not read back: {reason}");
    }
    Ok(())
}

fn position_text<G: Notation>(position: &G) -> Checked<String> {
    let text = position.position_text();
    require!(printable(&text) == text, PositionText, "`{text}` is not one line of plain characters");
    let detail = match G::parse_position(&text) {
        Ok(read) if read == *position => return counters(position, &text).map(|()| text),
        Ok(read) if read.position_text() == text => format!("`{text}` leaves out something that `==` compares"),
        Ok(read) => format!("`{text}` reads back as `{}`", read.position_text()),
        Err(error) => format!("`{text}` is refused: {error}"),
    };
    Err(Fault { rule: Rule::PositionText, detail })
}

/// The position reads back with its no-progress counter, which is 0 in its `plain` text.
fn counters<G: Notation>(position: &G, plain: &str) -> Checked {
    let counted = G::NO_PROGRESS_PLIES.map(|limit| (position.text_with_counter(limit), limit));
    for (text, counter) in counted.into_iter().chain([(plain.to_owned(), 0)]) {
        let is_same = G::parse_with_counter(&text).is_ok_and(|read| read == (position.clone(), counter));
        require!(is_same, PositionText, "`{text}` does not read back with the counter {counter}");
    }
    Ok(())
}

/// Whatever `text` is, it is refused or read as a legal move.
fn doubtful_move<G: Notation>(position: &G, children: &Children<G>, text: &str) -> Checked {
    if let Ok(read) = without_panic(text, || position.parse_move(text))? {
        let is_legal = children.iter().any(|&(mv, _)| mv == read);
        require!(is_legal, BadText, "`parse_move` accepts `{text}` as {read:?}, which is not legal here");
    }
    Ok(())
}

/// Whatever `text` is, it is refused or read as a position in which the rules work.
fn doubtful_position<G: Notation>(text: &str) -> Checked {
    without_panic(text, || {
        let Ok(read) = G::parse_position(text) else { return Ok(()) };
        let mut line = Line { positions: vec![read], moves: Vec::new(), write: G::move_text_here };
        contracts::children(&mut line).map(drop).map_err(|fault| {
            let detail = format!("`parse_position` accepts `{text}`, where the rules fail: {}", fault.detail);
            Fault { rule: Rule::BadText, detail }
        })
    })?
}

fn without_panic<T>(text: &str, read: impl FnOnce() -> T) -> Checked<T> {
    catch_unwind(AssertUnwindSafe(read)).map_err(|panic| Fault {
        rule: Rule::BadText,
        detail: format!("the text `{text}` leads to a panic: {}", message_of(panic.as_ref())),
    })
}
