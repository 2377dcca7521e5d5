//! What holds for any file, tried on random ones.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::*;

type Random = Xoshiro256PlusPlus;

const WORDS: [&str; 9] = ["good", "50%", "#1", "[Event \"x\"]", "(;GM[2])", "a;b", "なるほど（１）", "1-0", "\n"];

/// Random moves from the end of `history`, with comments, judgements and variations.
fn annotated(random: &mut Random, mut history: History<Othello>, plies: usize) -> String {
    let mut text = String::new();
    for _ in 0..plies {
        let Some(mv) = history.position().moves().choose(random) else { break };
        text += &format!("{mv}{} ", ["", "", "", "!", "?!", " $14"].choose(random).unwrap());
        if random.random_ratio(1, 4) {
            let words: Vec<&str> = (0..random.random_range(1..20)).map(|_| *WORDS.choose(random).unwrap()).collect();
            text += &format!("{{note {}}} ", words.join(" and "));
        }
        while plies > 1 && random.random_ratio(1, 5) {
            text += &format!("({}) ", annotated(random, history.clone(), plies.min(9) / 2));
        }
        history.play(mv).unwrap();
    }
    text
}

#[test]
fn reading_writing_and_reading_again_changes_nothing() {
    let random = &mut Random::seed_from_u64(1);
    for round in 0..100 {
        let text = format!("[Black \"Ann\"]\n[Round \"{round}\"]\n\n{}", annotated(random, game(""), round % 70));
        let record = only(read(&text));
        let saved = record.to_string();
        let again = only(read(&saved));
        assert_eq!(record.warning, None, "{text}");
        assert_eq!((again.to_string(), &again.history), (saved.clone(), &record.history), "{text}");
        for mark in ["{note", "!", "$14", "なるほど（１）"] {
            assert_eq!(saved.matches(mark).count(), text.matches(mark).count(), "{text}\n{saved}");
        }
    }
}

/// Some lines that hold `moves`, soundly or not.
fn passage(random: &mut Random, moves: &[String]) -> String {
    let sided = |mark: &str| {
        moves.iter().zip(["B", "W"].iter().cycle()).map(|(mv, side)| format!("{mark}{side}[{mv}]")).collect::<String>()
    };
    let list = moves.join(["", "", " ", ", ", "-", "\n", ";"].choose(random).unwrap());
    let forms = [
        "@",
        "@",
        "Name @",
        "Moves: @",
        "@ and so on",
        "- @",
        "7,x,@",
        "A title\n@",
        "@\nBlack: Ann",
        "1. @",
        "[Event \"x\"]\n@",
        "[Event \"x\"]\n@ *",
        "id,moves\n1,\"@\"",
        "Is @ good? Ask Ann, or try c4",
    ];
    match random.random_range(0..8) {
        0 => format!("(;GM[Othello]{};)", sided("")),
        1 => format!("(;GM[2]{})", sided(";")),
        _ => forms.choose(random).unwrap().replace('@', &list),
    }
}

#[test]
fn no_move_vanishes_without_a_message() {
    let random = &mut Random::seed_from_u64(2);
    let games: Vec<_> = (0..50).map(|seed| squares(&random_game(seed))).collect();
    let (mut quiet, rounds) = (0, 600);
    for _ in 0..rounds {
        let (mut text, mut count) = (String::new(), 0);
        for _ in 0..random.random_range(1..4) {
            let mut moves = games.choose(random).unwrap().clone();
            moves.truncate(random.random_range(1..12));
            if random.random_ratio(1, 8) {
                moves.insert(random.random_range(0..=moves.len()), "a1".to_owned());
            }
            count += moves.len();
            text += &(passage(random, &moves) + ["\n", "\n\n"].choose(random).unwrap());
        }
        let games = read(&text);
        if games.iter().all(|game| game.as_ref().is_ok_and(|record| record.warning.is_none())) {
            let played: usize = games.iter().flatten().map(|record| squares(&record.history).len()).sum();
            assert_eq!(played, count, "{text}");
            quiet += 1;
        }
    }
    assert!(3 * quiet > rounds, "only {quiet} files were read with no message");
}
