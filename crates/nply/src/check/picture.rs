//! The contracts of [`Drawing`](crate::Drawing).

use std::collections::HashMap;

use super::contracts::Children;
use super::line::Line;
use super::rule::{Checked, Fault, Rule, require};
use crate::board::slots::{Slots, kind_of};
use crate::rules::chance::is_roll_due;
use crate::{Bitboards, Cell, Game, Picture, Piece, Shape, Spot, is_unprintable};

/// The methods of the trait, for code that cannot require it.
pub(super) struct Methods<G: Game> {
    pub(super) draw: fn(&G) -> Picture,
    pub(super) spots: fn(&G, G::Move) -> Vec<Spot>,
    pub(super) bitboards: fn(&G, &mut Bitboards),
}

impl<G: Game> Methods<G> {
    pub(super) fn examine(&self, line: &Line<G>, children: &Children<G>) -> Checked {
        let picture = (self.draw)(line.position());
        require!(picture == (self.draw)(line.position()), Repeatable, "a second call of `draw` gives another picture");
        shape(&picture)?;
        self.examine_bitboards(line, &picture)?;
        let is_over = children.is_empty();
        require!(is_over || picture.decisive.is_empty(), Picture, "some cells are decisive, but the game is not over");
        let (mut pointings, mut before_choices) = (HashMap::new(), HashMap::new());
        // Nobody points at a roll.
        let children = if is_roll_due(line.position()) { &[] } else { children };
        for &(mv, _) in children {
            let (spots, name) = ((self.spots)(line.position(), mv), || line.name(mv));
            require!(spots.is_empty() || !G::is_pass(mv), Spots, "{} is a pass, but has spots", name());
            require!(!spots.is_empty() || G::is_pass(mv), Spots, "{} has no spots, but is not a pass", name());
            let (pointed, chosen) = split_choice(&spots);
            for spot in pointed {
                require!(!matches!(spot, Spot::Choice(_)), Spots, "{} has a choice that is not its last spot", name());
                require!(shows(&picture, *spot), Spots, "{} points at {spot:?}, which is not in the picture", name());
            }
            if let Some(piece) = chosen {
                require!(!pointed.is_empty(), Spots, "{} has no spot before its choice", name());
                glyph(piece)?;
                before_choices.insert(pointed.to_vec(), mv);
            }
            if let Some(other) = pointings.insert(spots, mv) {
                require!(G::is_pass(mv), Spots, "{} and {} have the same spots", line.name(other), name());
            }
        }
        // A screen plays a move as soon as its spots are complete, so a longer one could never be reached.
        for &(mv, _) in children {
            let spots = (self.spots)(line.position(), mv);
            if let Some(&shorter) = (1..spots.len()).find_map(|length| pointings.get(&spots[..length])) {
                let detail = format!("the spots of {} begin with those of {}", line.name(mv), line.name(shorter));
                return Err(Fault { rule: Rule::Spots, detail });
            }
            let pointed = split_choice(&spots).0;
            if let Some(&asking) = (1..pointed.len()).find_map(|length| before_choices.get(&pointed[..length])) {
                let detail = format!("{} goes on where {} ends in a choice", line.name(mv), line.name(asking));
                return Err(Fault { rule: Rule::Spots, detail });
            }
        }
        Ok(())
    }

    fn examine_bitboards(&self, line: &Line<G>, picture: &Picture) -> Checked {
        let (position, list) = (line.position(), self.bitboards);
        let slots = Slots { columns: picture.rows[0].len(), rows: picture.rows.len(), turn: position.turn() };
        let is_used = |position: &G| Bitboards::after(slots, |boards| list(position, boards)).is_used();
        require!(is_used(position) == is_used(&line.positions[0]), Bitboards, "only some positions list any");
        if !is_used(position) {
            return Ok(());
        }
        let earlier = line.positions.iter().rev().skip(1).find(|earlier| earlier.turn() == position.turn());
        for (before, how) in [(None, ""), (earlier, " after those of an earlier position")] {
            let mut boards = Bitboards::after(slots, |boards| before.into_iter().for_each(|it| list(it, boards)));
            let mut counts = vec![0; slots.count()];
            boards.changes.added.iter().for_each(|&slot| counts[slot as usize] += 1);
            boards.begin();
            list(position, &mut boards);
            boards.changes.added.iter().for_each(|&slot| counts[slot as usize] += 1);
            boards.changes.removed.iter().for_each(|&slot| counts[slot as usize] -= 1);
            for (place, cell) in picture.rows.iter().flatten().enumerate() {
                if let Cell::Piece(piece) = cell {
                    counts[slots.slot(kind_of(*piece), place) as usize] -= 1;
                }
            }
            if let Some(place) = counts.iter().position(|&count| count != 0).map(|slot| slot % slots.places()) {
                let (column, row) = (place % slots.columns, place / slots.columns);
                let detail = format!("the bitboards{how} differ from the picture in column {column} of row {row}");
                return Err(Fault { rule: Rule::Bitboards, detail });
            }
        }
        Ok(())
    }
}

fn shape(picture: &Picture) -> Checked {
    let (rows, columns) = (picture.rows.len(), picture.rows.first().map_or(0, Vec::len));
    require!(columns > 0, Picture, "the picture has no cells");
    for (index, row) in picture.rows.iter().enumerate() {
        require!(row.len() == columns, Picture, "row {index} has {} cells, and row 0 has {columns}", row.len());
    }
    let labels = (picture.column_labels.len(), picture.row_labels.len());
    require!(labels.0 == columns, Picture, "there are {columns} columns and {} column labels", labels.0);
    require!(labels.1 == rows, Picture, "there are {rows} rows and {} row labels", labels.1);
    let (regions, cells) = (picture.regions.len(), rows * columns);
    require!(regions == 0 || regions == cells, Picture, "there are {cells} cells, and regions for {regions}");
    for spot in picture.decisive.iter().chain(&picture.stars).chain(picture.names.iter().map(|(spot, _)| spot)) {
        require!(shows(picture, *spot), Picture, "{spot:?} is named, starred or decisive, but not in the picture");
    }
    for (spot, _) in &picture.covered {
        let is_cell = matches!(spot, Spot::Cell { .. }) && shows(picture, *spot);
        require!(is_cell, Picture, "a piece is covered at {spot:?}, which is no cell of the picture");
    }
    let on_board =
        picture.rows.iter().flatten().filter_map(|it| if let Cell::Piece(it) = it { Some(*it) } else { None });
    on_board.chain(picture.reserves.iter().map(|&(piece, _)| piece)).try_for_each(glyph)
}

fn glyph(piece: Piece) -> Checked {
    if let Shape::Glyph { symbol, letter } = piece.shape {
        require!(letter.is_ascii_alphabetic(), Picture, "a glyph's letter is {letter:?}, which is no ASCII letter");
        require!(!is_unprintable(symbol) && !symbol.is_whitespace(), Picture, "the glyph {symbol:?} cannot be seen");
    }
    Ok(())
}

/// The spots before a last one that is a choice, and its piece.
fn split_choice(spots: &[Spot]) -> (&[Spot], Option<Piece>) {
    match spots {
        [pointed @ .., Spot::Choice(piece)] => (pointed, Some(*piece)),
        _ => (spots, None),
    }
}

fn shows(picture: &Picture, spot: Spot) -> bool {
    match spot {
        Spot::Cell { column, row } => {
            picture.rows.get(row).and_then(|row| row.get(column)).is_some_and(|cell| *cell != Cell::Gap)
        }
        Spot::Reserve(piece) => picture.reserves.iter().any(|&(reserve, left)| reserve == piece && left > 0),
        Spot::Choice(_) => false,
    }
}
