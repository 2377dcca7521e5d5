//! A damaged game never changes another game of its file.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::*;

type Random = Xoshiro256PlusPlus;

const JUNK: [&str; 20] =
    ["", "", "", "{", "}", "(", ")", "[", "]", "\"", ";", "%", "\\", "*", "1-0", "x", "a1", "é", "\n", " oops "];

/// Game `number` in each format that has a grammar, or a line for each game.
fn forms(number: usize, whole: &[String]) -> [String; 6] {
    let moves = &whole[..8];
    let pairs = moves.chunks(2).zip(1..).map(|(pair, count)| format!("{count}. {}", pair.join(" ")));
    let pairs: Vec<String> = pairs.collect();
    let sided = |mark: &str| -> String {
        moves.iter().zip(["B", "W"].iter().cycle()).map(|(mv, side)| format!("{mark}{side}[{mv}]")).collect()
    };
    let tags = format!("[Event \"Round {number}\"]\n[Black \"Ann {number}\"]\n[White \"Bob\"]\n");
    [
        format!("{tags}\n{{Intro}} 1. {} (1. c4) {}\n{{a note}} *\n\n", moves[0], moves[1..].join(" ")),
        format!("{tags}{}\n\n", pairs.join("\n")),
        format!("(;FF[4]GM[2]PB[Ann {number}]C[a note]\n{})\n", sided(";")),
        format!("(;GM[Othello]PB[Ann {number}]{};)\n", sided("")),
        format!("{number},\"Lee, Ann\",{}\n", moves.concat()),
        format!("{}\n", whole.concat()),
    ]
}

/// `text` with a few characters replaced, or with its end cut off. Its line still ends.
fn damaged(random: &mut Random, text: &str) -> String {
    let body = text.trim_end();
    let from = random.random_range(0..body.len());
    let to = (from + [0, 1, 1, 3, body.len()].choose(random).unwrap()).min(body.len());
    [&text[..from], JUNK.choose(random).unwrap(), &text[to..]].concat()
}

#[test]
fn the_games_around_a_damaged_one_stay_as_they_are() {
    let random = &mut Random::seed_from_u64(3);
    let games: Vec<_> = (0..3).map(|seed| forms(seed, &squares(&random_game(seed as u64)))).collect();
    // Text that is no game is kept with a game beside it, so comments may differ.
    let facts = |game: &Read| game.as_ref().ok().map(|it| (it.history.clone(), it.players.clone()));
    let mut refused = 0;
    for round in 0..3000 {
        let [above, middle, below] = [0, 1, 2].map(|game| games[game][round % 6].as_str());
        let heading = if round % 6 == 4 { "id,black,moves\n" } else { "" };
        let sound = read([heading, above, middle, below].concat());
        assert!(sound.len() == 3 && sound.iter().all(Result::is_ok), "{:?}", summary(sound));
        let text = [heading, above, &damaged(random, middle), below].concat();
        let found = read(&text);
        let ends = [found.first(), found.last()].map(|game| game.and_then(facts));
        assert!(ends == [facts(&sound[0]), facts(&sound[2])], "{text}\n{:?}", summary(found));
        refused += usize::from(found.iter().any(Result::is_err));
    }
    assert!(refused > 1000, "only {refused} games were refused");
}
