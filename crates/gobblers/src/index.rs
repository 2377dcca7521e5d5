//! A dense index, for tablebases. Stored files depend on it.
//!
//! The pieces of one size stand in one of 1,423 layouts, as the side to move sees them. A position is turned so that
//! its Large layout is the first of its class, and then so that the other two come first.

use std::sync::LazyLock;

use nply::Side;

use crate::Gobblers;
use crate::bitboard::{BOARD, Squares, images};
use crate::position::PIECES_OF_A_SIZE;

const LAYOUTS: u32 = 1423;
/// How many layouts differ by more than a symmetry.
const CLASSES: u32 = 219;
pub(crate) const SIZE: u64 = (CLASSES * LAYOUTS * LAYOUTS) as u64;

struct Tables {
    /// The mover's squares and the opponent's, by a layout's number.
    layouts: Vec<[Squares; 2]>,
    /// A layout's number, by those two side by side.
    numbers: Box<[u16; 1 << 18]>,
    /// By size and layout: what each of its eight images adds to the index.
    terms: [Vec<[u32; 8]>; 3],
    /// The first layout of each class.
    firsts: Vec<[Squares; 2]>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let sets = || (0..=BOARD).filter(|squares| squares.count_ones() <= PIECES_OF_A_SIZE);
    let pairs = sets().flat_map(|own| sets().map(move |other| [own, other]));
    let layouts: Vec<[Squares; 2]> = pairs.filter(|[own, other]| own & other == 0).collect();
    let mut numbers: Box<[u16; 1 << 18]> = vec![0; 1 << 18].try_into().expect("the sizes agree");
    (0..).zip(&layouts).for_each(|(number, [own, other])| numbers[(own | other << 9) as usize] = number);

    let turned = |&[own, other]: &[Squares; 2]| images((own | other << 9).into()).map(|it| numbers[it as usize].into());
    let small: Vec<[u32; 8]> = layouts.iter().map(turned).collect();
    let firsts: Vec<u32> = (0..LAYOUTS).filter(|&it| small[it as usize].iter().all(|&image| image >= it)).collect();
    let class_term =
        |image: u32| firsts.binary_search(&image).map_or(CLASSES, |class| class as u32) * LAYOUTS * LAYOUTS;
    let medium = small.iter().map(|images| images.map(|image| image * LAYOUTS)).collect();
    let large = small.iter().map(|images| images.map(class_term)).collect();
    let firsts = firsts.iter().map(|&first| layouts[first as usize]).collect();
    Tables { layouts, numbers, terms: [small, medium, large], firsts }
});

#[inline(always)]
pub(crate) fn index(board: &Gobblers) -> u64 {
    let (tables, mut sums) = (&*TABLES, [0; 8]);
    for (size, terms) in tables.terms.iter().enumerate() {
        let layout = board.own >> (9 * size) & BOARD | (board.other >> (9 * size) & BOARD) << 9;
        for (sum, term) in sums.iter_mut().zip(&terms[usize::from(tables.numbers[layout as usize])]) {
            *sum += term;
        }
    }
    sums.into_iter().fold(u32::MAX, u32::min).into()
}

#[inline(always)]
pub(crate) fn position(index: u64) -> Gobblers {
    let (tables, index) = (&*TABLES, index as u32);
    let [small, medium] = [index, index / LAYOUTS].map(|digits| tables.layouts[(digits % LAYOUTS) as usize]);
    let large = tables.firsts[(index / LAYOUTS / LAYOUTS) as usize];
    let [own, other] = [0, 1].map(|side| small[side] | medium[side] << 9 | large[side] << 18);
    Gobblers { own, other, turn: Side::First }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_count_the_tables() {
        assert_eq!([TABLES.layouts.len(), TABLES.firsts.len()], [LAYOUTS as usize, CLASSES as usize]);
    }

    /// Stored tablebases depend on these.
    #[test]
    fn positions_keep_their_numbers() {
        let texts = ["s,M,Sl/l,.,S/sM,.,. first", "sm,.,l/L,Sml,M/L,.,. second", ".,Sml,./sL,m,SMl/L,sM,. first"];
        assert_eq!(
            texts.map(|text| index(&nply::Notation::parse_position(text).unwrap())),
            [13_244_489, 359_077_130, 155_394_128]
        );
    }
}
