//! What random games show of a picture: which cells matter, what they can hold, and how the two sides see them alike.

use std::collections::BTreeSet;

use nply::training::patterns::{CellMap, MOST_CELLS, Meaning, ROLES};
use nply::training::{HIGH_DIGIT, Inputs, KINDS, LOW_DIGIT, Listing, PIECES};
use nply::{Cell, Game, Picture, Tiling};

use super::geometry::{Offset, Turn};
use crate::game_profile::random_games;

/// The second side sees the board turned only if that leaves at most this share of what differs between the sides.
const CLEAR_GAIN: f32 = 0.7;
/// The places beside the board: the reserves, and the two counts.
const BESIDE: usize = PIECES + 2;

struct Survey<'a> {
    picture: &'a Picture,
    board: usize,
    /// How often each side to move saw each kind at each place, by slot; and each place in each role.
    slots: Vec<u32>,
    spots: [Vec<[u32; ROLES]>; 2],
    /// For each side to move and each content of a cell, a bit for each set of legal flags that it has had.
    flags: [[u8; KINDS + 1]; 2],
    /// Some positions' slots, and those of their symmetric images.
    images: Vec<Vec<Vec<u32>>>,
}

pub(super) fn survey<G: Game>(start: &G, inputs: &dyn Inputs<G>, picture: &Picture) -> CellMap {
    let (mut survey, mut list) = (Survey::new(picture), inputs.lister(false));
    let (mut remembering, mut has_fixed_spots) = (inputs.lister(true), true);
    let mut listed = |position: &G| {
        let mut listing = Listing::default();
        (list(position, &mut listing), listing)
    };
    for game in random_games(start) {
        for position in &game.positions()[..game.moves().len()] {
            let ((turn, listing), mut remembered) = (listed(position), Listing::default());
            remembering(position, &mut remembered);
            has_fixed_spots &= remembered.moves == listing.moves;
            survey.add(turn, listing);
        }
        let middle = &game.positions()[game.moves().len() / 2];
        survey.images.push((0..middle.symmetry_count()).map(|it| listed(&middle.symmetric(it)).1.slots).collect());
    }
    survey.map(has_fixed_spots)
}

impl Survey<'_> {
    fn new(picture: &Picture) -> Survey<'_> {
        let (columns, rows) = super::size(picture);
        let (board, places) = (columns * rows, columns * rows + BESIDE);
        let (slots, spots) = (vec![0; 2 * KINDS * places], [(); 2].map(|()| vec![[0; ROLES]; places]));
        Survey { picture, board, slots, spots, flags: [[0; KINDS + 1]; 2], images: Vec::new() }
    }

    fn places(&self) -> usize {
        self.board + BESIDE
    }

    fn slot(&self, turn: usize, kind: usize, place: usize) -> usize {
        (turn * KINDS + kind) * self.places() + place
    }

    fn add(&mut self, turn: usize, listing: Listing) {
        let (mut contents, mut flags) = (vec![KINDS; self.places()], vec![0; self.places()]);
        for slot in listing.slots.into_iter().map(|slot| slot as usize) {
            self.slots[slot] += 1;
            let content = &mut contents[slot % self.places()];
            *content = (slot / self.places() % KINDS).min(*content);
        }
        for (role, place) in listing.moves.into_iter().flat_map(|spots| spots.into_iter().map(usize::from).enumerate())
        {
            if let Some(counts) = self.spots[turn].get_mut(place) {
                (counts[role], flags[place]) = (counts[role] + 1, flags[place] | 1 << role & 3);
            }
        }
        (0..self.board).for_each(|place| self.flags[turn][contents[place]] |= 1 << flags[place]);
    }

    /// Whether either side ever had something at `place`, or a move there.
    fn is_used(&self, place: usize) -> bool {
        self.slots.iter().skip(place).step_by(self.places()).any(|&count| count > 0)
            || self.spots.iter().any(|spots| spots[place] != [0; ROLES])
    }

    /// The places of the board that play a part: no gaps, and on a chequered board perhaps only one colour.
    fn live_places(&self) -> Vec<usize> {
        let (columns, _) = super::size(self.picture);
        let colour = |place: usize| (place % columns + place / columns) % 2;
        let used: Vec<bool> = (0..self.board).map(|place| self.is_used(place)).collect();
        let has_colour = [0, 1].map(|wanted| (0..self.board).any(|place| used[place] && colour(place) == wanted));
        let is_gap = |place: usize| self.picture.rows[place / columns].get(place % columns) == Some(&Cell::Gap);
        let is_live = |&place: &usize| used[place] || (has_colour[colour(place)] && !is_gap(place));
        (0..self.board).filter(is_live).take(MOST_CELLS - 2 * BESIDE).collect()
    }

    /// The cell, for the first side, that is most like each cell for the second.
    fn second_view(&self, live: &[usize], points: &[Offset]) -> Vec<usize> {
        let profile = |turn: usize, place: usize| {
            let held = (0..HIGH_DIGIT).map(move |kind| self.slots[self.slot(turn, seen_by(turn, kind), place)]);
            held.chain(self.spots[turn][place]).map(|count| count as f32)
        };
        let difference = |view: &Vec<usize>| -> f32 {
            let pairs = live.iter().zip(view).flat_map(|(&place, &cell)| profile(1, place).zip(profile(0, live[cell])));
            pairs.map(|(second, first)| (second - first).abs()).sum()
        };
        // Counts cannot show that the sides own different edges.
        let transposed = self.picture.top_and_bottom.and_then(|_| Turn::TRANSPOSITION.permutation(points));
        let unturned: Vec<usize> = (0..live.len()).collect();
        let views = self.turns().into_iter().filter_map(|turn| turn.permutation(points));
        let likest = views.min_by(|a, b| difference(a).total_cmp(&difference(b)));
        transposed.or(likest.filter(|view| difference(view) < CLEAR_GAIN * difference(&unturned))).unwrap_or(unturned)
    }

    fn turns(&self) -> Vec<Turn> {
        Turn::all(self.picture.tiling == Tiling::Hexagons)
    }

    /// A bit for each turn that one of the game's symmetries makes of the picture.
    fn symmetries(&self, live: &[usize], points: &[Offset]) -> u16 {
        let is_symmetry = |permutation: Vec<usize>| {
            let turned = |&slot: &u32| {
                let place = slot as usize % self.places();
                live.binary_search(&place).map_or(slot, |cell| slot - place as u32 + live[permutation[cell]] as u32)
            };
            let is_image = |index: usize, images: &Vec<Vec<u32>>| {
                let expected: BTreeSet<u32> = images.iter().take(1).flatten().map(turned).collect();
                images.get(index).is_some_and(|image| expected == image.iter().copied().collect())
            };
            let count = self.images.first().map_or(0, Vec::len);
            (0..count).any(|index| self.images.iter().all(|images| is_image(index, images)))
        };
        let is_set = self.turns().into_iter().map(|turn| turn.permutation(points).is_some_and(is_symmetry));
        is_set.zip(0..).map(|(is_set, bit)| u16::from(is_set) << bit).sum()
    }

    fn map(&self, has_fixed_spots: bool) -> CellMap {
        let (live, (columns, _)) = (self.live_places(), super::size(self.picture));
        let points: Vec<Offset> =
            live.iter().map(|place| ((place % columns) as i32, (place / columns) as i32)).collect();
        let is_seen = |kind: usize, place: usize| {
            (0..2).any(|turn| self.slots[self.slot(turn, seen_by(turn, kind), self.place_for(turn, place))] > 0)
        };
        let kinds: Vec<usize> =
            (0..HIGH_DIGIT).filter(|&kind| live.iter().any(|&place| is_seen(kind, place))).collect();
        // Each cell's place for each side to move, and the kinds that are its states.
        let mut cells: Vec<([usize; 2], Vec<usize>)> = live.iter().map(|&place| ([place; 2], kinds.clone())).collect();
        self.second_view(&live, &points).into_iter().zip(&live).for_each(|(cell, &place)| cells[cell].0[1] = place);
        for places in (self.board..self.places()).map(|place| [place, self.place_for(1, place)]) {
            let has_high_digit = (HIGH_DIGIT + 1..KINDS).any(|kind| is_seen(kind, places[0]));
            cells.extend(has_high_digit.then(|| (places, (HIGH_DIGIT..KINDS).collect())));
            cells
                .extend(places.iter().any(|&it| self.is_used(it)).then(|| (places, (LOW_DIGIT..HIGH_DIGIT).collect())));
        }
        let (mut meanings, mut cells_of_places) =
            (Vec::new(), [(); 2].map(|()| vec![cells.len() as u16; self.places()]));
        for ((places, kinds), cell) in cells.iter().zip(0..) {
            for (turn, &place) in places.iter().enumerate() {
                cells_of_places[turn][place] = cell;
                let slots = kinds.iter().map(|&kind| self.slot(turn, seen_by(turn, kind), place) as u32);
                meanings.extend(slots.zip(1..).map(|(slot, state)| Meaning { slot, cell, state }));
            }
        }
        let has_role = |role: &usize| self.spots.iter().flatten().any(|counts| counts[*role] > 0);
        CellMap {
            states: cells.iter().map(|(_, kinds)| 1 + kinds.len() as u8).collect(),
            meanings,
            cells_of_places,
            roles: 1 + (0..ROLES).rfind(has_role).unwrap_or(0),
            sees_legal: self.flags.as_flattened().iter().any(|flags| flags.count_ones() > 1),
            has_fixed_spots,
            is_hexagonal: self.picture.tiling == Tiling::Hexagons,
            symmetries: self.symmetries(&live, &points),
        }
    }

    /// What is to the side of `turn` as `place` is to the first: its own reserve, or its own count.
    fn place_for(&self, turn: usize, place: usize) -> usize {
        match place.checked_sub(self.board) {
            None => place,
            Some(kind @ ..PIECES) => self.board + seen_by(turn, kind),
            Some(count) => self.board + PIECES + ((count - PIECES) ^ turn),
        }
    }
}

/// What is to the side of `turn` as `kind` is to the first.
fn seen_by(turn: usize, kind: usize) -> usize {
    if kind < PIECES / 2 * 2 { kind ^ turn } else { kind }
}
