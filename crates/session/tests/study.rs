//! The analysis board's tree, a stored review, and the archive's index against a plain replay.

use std::collections::BTreeMap;
use std::sync::Arc;

use nply::Stop;
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_session::archive::{Archive, OpeningNames};
use nply_session::controller::Command;
use nply_session::erased::{AnyGame, AnyHistory, Plugin, RandomSource, Resources};
use nply_session::play::{GameSession, Seating};
use nply_session::review::{Assessment, Effort, annotations, assess};
use nply_session::seats::{HUMAN, Host, Roster};
use nply_session::study::Study;
use nply_tictactoe::TicTacToe;
use rand::{RngExt, SeedableRng};

fn games() -> [Arc<dyn AnyGame>; 2] {
    [Plugin::new(TicTacToe::new()).erase(), Plugin::new(Gobblers::new()).erase()]
}

fn random_game(game: &dyn AnyGame, plies: usize, random: &mut RandomSource) -> AnyHistory {
    let mut history = game.start();
    while let Some(mv) = history.random_move(random).filter(|_| history.plies() < plies) {
        history.play(&mv).unwrap();
    }
    history
}

#[test]
fn whatever_is_done_to_a_study_it_reads_back_and_only_deleting_loses_a_line() {
    let mut random = RandomSource::seed_from_u64(1);
    for game in games().iter().cycle().take(20) {
        let played = random_game(&**game, random.random_range(0..7), &mut random);
        let host = Host { read_weights: |_, _| unreachable!(), outside: Vec::new(), interrupt: Stop::new() };
        let mut seating = Seating::new(Roster { game: Arc::clone(game), host }, &Resources::within(1 << 20), None);
        seating.fill([Some(HUMAN); 2], ["", ""]).unwrap();
        let mut session = GameSession::resume(game.record(&played, ["Ann", "Bob"]), seating);
        session.apply(Command::Study).unwrap();
        for _ in 0..60 {
            let size = |study: &Study| study.game().plies() + study.record().census().side_moves;
            let steps = [Command::Back, Command::Undo, Command::Forward, Command::Other { backward: false }];
            let edits = [Command::Game, Command::Promote, Command::Delete, Command::AddComment("a (note)".to_owned())];
            let command = [steps, edits].concat().get(random.random_range(0..12)).cloned();
            let mv = session.shown().random_move(&mut random).map(|mv| mv.text).unwrap_or_default();
            let (before, command) = (size(session.study().unwrap()), command.unwrap_or(Command::Move(mv)));
            let _ = session.apply(command.clone());
            let study = session.study().unwrap();
            assert!(size(study) >= before || command == Command::Delete, "{command:?}\n{}", study.record());
            assert!(study.line().continues(study.here()));
            let text = study.record().to_string();
            let read = game.read_text(&text).next().unwrap().unwrap();
            assert_eq!((read.to_string(), read.warning()), (text.clone(), None));
            assert_eq!(read.census(), study.record().census(), "{text}");
        }
    }
}

#[test]
fn a_stored_review_is_the_one_that_was_made() {
    let mut random = RandomSource::seed_from_u64(2);
    let othello = Plugin::new(Othello::new()).erase();
    for (game, plies) in games().into_iter().zip([9, 9]).chain([(othello, 30)]) {
        let history = random_game(&*game, plies, &mut random);
        let (mut engine, effort) = (game.engine(&Resources::within(1 << 20)), Effort { depth: Some(2), time: None });
        let made = assess(&mut *engine, &history, Assessment::unjudged(&history), effort, &Stop::new(), &mut |_, _| {});
        let (made, mut record) = (made.unwrap(), game.record(&history, ["", ""]));
        annotations::write(&mut *record, &made);
        let read = annotations::read(&*game.read_text(&record.to_string()).next().unwrap().unwrap());
        let info = |it: &Assessment| {
            let moves = it.counted().map(|(_, it)| (it.best.clone(), it.best_value, it.value, it.proven, it.after));
            (moves.collect::<Vec<_>>(), it.end, it.turning_point())
        };
        assert!(read.is_complete());
        assert_eq!(info(&read), info(&made), "{record}");
    }
}

#[test]
fn the_index_finds_what_a_replay_does() {
    let mut random = RandomSource::seed_from_u64(3);
    for game in games() {
        let played: Vec<AnyHistory> = (0..150).map(|_| random_game(&*game, 6, &mut random)).collect();
        let texts =
            |history: &AnyHistory| Vec::from_iter((0..=history.plies()).map(|ply| canonical(&history.until(ply))));
        let (mut archive, replayed) = (Archive::default(), Vec::from_iter(played.iter().map(texts)));
        played.iter().for_each(|history| archive.add(&*game.record(history, ["", ""]), 0, 1));
        for plies in (0..6).cycle().take(30) {
            let asked = random_game(&*game, plies, &mut random);
            let (wanted, mut games, mut children) = (canonical(&asked), 0, BTreeMap::new());
            for (texts, ply) in replayed.iter().filter_map(|it| Some((it, it.iter().position(|text| *text == wanted)?)))
            {
                games += 1;
                texts.get(ply + 1).into_iter().for_each(|child| *children.entry(*child).or_default() += 1);
            }
            let found = archive.explore(&asked, &OpeningNames::of(&*game));
            let child = |text: &str| {
                let mut child = asked.clone();
                child.play_text(text).unwrap();
                canonical(&child)
            };
            let found_children = BTreeMap::from_iter(found.moves.iter().map(|it| (child(&it.mv), it.tally.games)));
            assert_eq!((found.games, found_children), (games, children));
        }
    }
}

#[test]
fn every_named_opening_is_legal_and_has_a_position_of_its_own() {
    let game = Plugin::new(Othello::new()).erase();
    let names = OpeningNames::of(&*game);
    assert!(game.info().openings.len() > 50);
    for &(name, moves) in game.info().openings {
        let mut history = game.start();
        history.play_list(moves).unwrap();
        assert_eq!(names.name(&history), Some(name));
    }
}

/// The same for a position and its symmetric images.
fn canonical(history: &nply_session::erased::AnyHistory) -> u64 {
    history.keys_at(history.plies()).canonical
}
