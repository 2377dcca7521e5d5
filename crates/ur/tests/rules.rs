//! Ur against plain rules, and against its known chances.

use nply::check::Check;
use nply::players::Level;
use nply::tablebase::{Builder, Tablebase};
use nply::{Dice, Drawing, Game, History, Notation, Player, Side, Thinking};
use nply_ur::{Move, Ur};

/// Each side's pieces by their squares, from 0, waiting, to 15, borne off.
type Plain = [Vec<u8>; 2];

/// The pieces and the side to move after the piece on `from` has moved, if it may.
fn plain_move(mut sides: Plain, turn: usize, from: u8, roll: u8) -> Option<(Plain, usize)> {
    let to = from + roll;
    let is_blocked = (to < 15 && sides[turn].contains(&to)) || (to == 8 && sides[1 - turn].contains(&8));
    let piece =
        sides[turn].iter().position(|&square| square == from).filter(|_| roll > 0 && to <= 15 && !is_blocked)?;
    sides[turn][piece] = to;
    sides[1 - turn].iter_mut().filter(|square| **square == to && (5..=12).contains(&to)).for_each(|square| *square = 0);
    Some((sides, if [4, 8, 14].contains(&to) { turn } else { 1 - turn }))
}

#[test]
fn random_games_follow_the_plain_rules() {
    for seed in 0..70 {
        let pieces = 1 + seed as usize % 7;
        let mut game = History::new(Ur::with_pieces(pieces as u8).unwrap());
        let (mut sides, mut turn) = ([vec![0; pieces], vec![0; pieces]], 0);
        while let Some(Move::Roll(roll)) = Dice::new(seed).roll(&game).unwrap() {
            game.play(Move::Roll(roll)).unwrap();
            let after = |from| Some((Move::Advance(from), plain_move(sides.clone(), turn, from, roll)?));
            let mut moves: Vec<_> = (0..15).filter_map(after).collect();
            if moves.is_empty() {
                moves.push((Move::Pass, (sides.clone(), 1 - turn)));
            }
            assert!(game.position().moves().eq(moves.iter().map(|it| it.0)) && game.position().turn().index() == turn);
            let mv;
            (mv, (sides, turn)) = moves.swap_remove(game.moves().len() / 2 * 7 % moves.len());
            game.play(mv).unwrap();
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner()).unwrap();
        assert!(sides[winner.index()].iter().all(|&square| square == 15));
    }
}

#[test]
fn it_keeps_every_contract() {
    for pieces in [1, 3, 7] {
        let report = Check::new(Ur::with_pieces(pieces).unwrap()).notation().drawn().games(3).run().unwrap();
        assert_eq!(report.idle, [""; 0]);
    }
}

fn table(pieces: u8) -> Tablebase<Ur> {
    Builder::new().build(&Ur::with_pieces(pieces).unwrap()).unwrap()
}

#[test]
fn the_first_player_has_the_known_chances() {
    for (pieces, positions, known) in [(1, 217, 0.530_049_840), (2, 12_869, 0.518_572_908)] {
        let table = table(pieces);
        let score = table.probe(table.start()).unwrap().unwrap();
        let (chance, error) = score.win_chance().zip(score.error()).unwrap();
        assert!(error < 2e-8 && (chance - known).abs() < error + 1e-9, "{chance} within {error}");
        assert_eq!(table.summary().positions, positions);
    }
}

#[test]
fn an_ending_has_the_chances_of_the_game_with_as_many_pieces() {
    let [ending, twin] = ["....../...O..../.X.... 1+5 1+5 red 3", "....../...O..../.X.... 1+0 1+0 red 3"]
        .map(|text| Ur::parse_position(text).unwrap());
    let chance = |table: Tablebase<Ur>, position| table.probe(position).unwrap().unwrap().win_chance().unwrap();
    assert!((chance(Builder::new().build(&ending).unwrap(), &ending) - chance(table(2), &twin)).abs() < 4e-8);
}

#[test]
fn a_higher_level_gives_less_away() {
    let table = table(2);
    let chance = |position: &Ur, side: Side| {
        let chance = table.probe(position).unwrap().unwrap().win_chance().unwrap();
        if position.turn() == side { chance } else { 1.0 - chance }
    };
    let [low, middle, high] = [1, 4, 7].map(|level| {
        let (mut player, mut given) = (Level::new(level).unwrap(), 0.0);
        for seed in 0..8 {
            let mut game = History::new(*table.start());
            while game.outcome().is_none() {
                let (before, roll) = (*game.position(), Dice::new(seed).roll(&game).unwrap());
                game.play(roll.unwrap_or_else(|| player.choose(&game, &mut Thinking::default()).unwrap())).unwrap();
                let loss = chance(&before, before.turn()) - chance(game.position(), before.turn());
                given += if roll.is_none() { loss / 8.0 } else { 0.0 };
            }
        }
        given
    });
    assert!(low > middle && middle > high && high < 0.02, "{low} {middle} {high}");
}

#[test]
fn one_square_names_a_move_and_a_bad_text_names_its_fault() {
    let position = Ur::parse_position("....../...O..../.X...X 4+1 6+0 blue 2").unwrap();
    let texts: Vec<String> = position.moves().map(|mv| position.move_text_here(mv)).collect();
    assert_eq!(texts, ["c3", "b3-a2", "h3-off"]);
    assert_eq!(["B3", "a2"].map(|text| position.parse_move(text)), [Ok(Move::Advance(3)), Ok(Move::Advance(3))]);
    assert_eq!(position.position_from_cells(&position.draw().rows, Side::First), Ok(position));
    for (text, fault) in [
        ("X...../......../...... 6+0 7+0 blue", "in the other side's row"),
        ("....../......../...... 6+0 7+0 blue", "Blue has 6 pieces and Red 7"),
        ("....../......../...... 7+0 7+0 blue 5", "from 0 to 4"),
        ("....../......../...... 0+7 7+0 blue", "the other is to move"),
    ] {
        assert!(Ur::parse_position(text).unwrap_err().to_string().contains(fault), "{text}");
    }
}
