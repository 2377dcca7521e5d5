//! The clocks of a game in play and of a match, with a time that the tests make up.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use nply::{Clock, Error, Outcome, Side, Stop};
use nply_othello::Othello;
use nply_session::controller::{Command, Event, Finding, Mode, Search};
use nply_session::erased::{AnyHistory, AnyPlayer, Listener, Move, Plugin, Resources};
use nply_session::matches::{Referee, Tally};
use nply_session::play::{Decision, GameSession, Seating, Snapshot, narration};
use nply_session::seats::{Host, Roster};
use nply_tictactoe::TicTacToe;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn seating(second: &str) -> Seating {
    let host = Host { read_weights: |_, _| anyhow::bail!("no files"), outside: Vec::new(), interrupt: Stop::new() };
    let roster = Roster { game: Plugin::new(Othello::new()).erase(), host };
    let mut seating = Seating::new(roster, &Resources::within(1 << 20), None);
    seating.fill([Some("human"), Some(second)], ["", ""]).unwrap();
    seating
}

/// Othello at 60+1, with a person as Black.
fn session(second: &str, moves: &str) -> GameSession {
    let seating = seating(second);
    let mut history = seating.game().start();
    history.play_list(moves).unwrap();
    let mut session = GameSession::new(&history, seating);
    session.set_time_control("60+1".parse().unwrap());
    session
}

fn clocks(session: &GameSession) -> ([f64; 2], Option<usize>) {
    session.view().clocks.map(|it| (it.left, it.running)).unwrap()
}

fn play(session: &mut GameSession, thought: u64, text: &str) {
    assert!(session.elapse(seconds(thought)).is_empty());
    session.apply(Command::Move(text.to_owned())).unwrap();
}

#[test]
fn undo_and_redo_bring_the_clocks_back_and_a_new_game_fills_them() {
    let mut session = session("human", "");
    play(&mut session, 10, "f5");
    play(&mut session, 20, "d6");
    session.elapse(seconds(5));
    assert_eq!(clocks(&session), ([46.0, 41.0], Some(0)));
    session.apply(Command::Undo).unwrap();
    assert_eq!(clocks(&session), ([51.0, 60.0], Some(1)));
    session.apply(Command::Redo).unwrap();
    assert_eq!(clocks(&session), ([51.0, 41.0], Some(0)));
    session.apply(Command::Undo).unwrap();
    play(&mut session, 2, "f6");
    assert_eq!(narration::clocks(&session).unwrap(), "Black 0:51, White 0:59");
    session.begin(None).unwrap();
    assert_eq!(clocks(&session), ([60.0, 60.0], Some(0)));
}

#[test]
fn the_analysis_board_and_a_forced_pass_take_no_time() {
    let mut session = session("human", "d3 c3 b3 b2 f5 a3 a1 c1");
    session.elapse(seconds(100));
    session.apply(Command::Pass).unwrap();
    session.apply(Command::Study).unwrap();
    session.elapse(seconds(100));
    assert_eq!(clocks(&session), ([60.0, 60.0], None));
    session.apply(Command::Close).unwrap();
    assert_eq!(clocks(&session), ([60.0, 60.0], Some(1)));
}

#[test]
fn a_person_loses_on_time_and_the_saved_game_says_so() {
    let mut session = session("human", "");
    play(&mut session, 59, "f5");
    assert!(matches!(session.elapse(seconds(60))[..], [Event::LostOnTime]));
    assert!(session.elapse(seconds(1)).is_empty() && session.apply(Command::Move("d6".to_owned())).is_err());
    let mut session = GameSession::restore(&session.snapshot(), seating("human")).unwrap();
    assert_eq!((session.view().mode, clocks(&session)), (Mode::Over, ([2.0, 0.0], None)));
    assert_eq!(narration::result(&session).unwrap(), "White loses on time, and Black wins.");
    let tags = |session: &GameSession| {
        ["TimeControl", "Result", "Termination"].map(|name| session.record().tag(name).unwrap_or("-").to_owned())
    };
    assert_eq!(tags(&session), ["60+1", "1-0", "time forfeit"]);
    session.apply(Command::Undo).unwrap();
    assert_eq!((session.view().mode, tags(&session)), (Mode::Play, ["60+1", "-", "-"].map(str::to_owned)));
}

#[test]
fn a_saved_game_goes_on_with_its_clocks_and_another_programs_has_none() {
    let mut session = session("human", "");
    session.elapse(Duration::from_millis(1250));
    let restored = GameSession::restore(&session.snapshot(), seating("human")).unwrap();
    assert_eq!(clocks(&restored), ([58.75, 60.0], Some(0)));
    let foreign = Snapshot { record: "[TimeControl \"60+1\"]\n1. f5 *".to_owned(), ..Snapshot::default() };
    assert!(GameSession::restore(&foreign, seating("human")).unwrap().view().clocks.is_none());
}

#[test]
fn a_computer_pays_for_its_search_alone_and_loses_only_by_a_forfeit() {
    for (thought, is_forfeit, left, loser) in
        [(3, false, 58.0, None), (70, false, 1.0, None), (70, true, 0.0, Some(Side::Second))]
    {
        let mut session = session("first", "f5");
        let events = session.apply(Command::Think).unwrap();
        assert!(matches!(events[..], [Event::Needs(Search::Move(_, _, Some(clock)))] if clock.left() == seconds(60)));
        assert!(session.elapse(seconds(100)).is_empty());
        let mv = session.history().parse_move("d6").ok();
        session.finish(Finding::Move(Decision { mv, time: seconds(thought), is_forfeit })).unwrap();
        assert_eq!((clocks(&session).0[1], session.lost_on_time()), (left, loser));
    }
}

#[test]
fn a_computer_may_think_only_while_a_person_does() {
    let waits = |second, moves| session(second, moves).waiting_computer().is_some();
    assert_eq!([waits("first", ""), waits("first", "f5"), waits("human", "")], [true, false, false]);
}

/// Plays the first move, and moves the time on by so many seconds.
struct Slow {
    now: Arc<Mutex<Duration>>,
    seconds: u64,
    is_outside: bool,
}

impl AnyPlayer for Slow {
    fn choose(&mut self, history: &AnyHistory, _: &Stop, clock: Option<Clock>, _: Listener<'_>) -> Result<Move, Error> {
        assert!(clock.is_some());
        *self.now.lock().unwrap() += seconds(self.seconds);
        Ok(history.legal_moves().remove(0))
    }

    fn prepare(&mut self) -> Result<(), Error> {
        *self.now.lock().unwrap() += seconds(1000);
        Ok(())
    }

    fn can_lose_on_time(&self) -> bool {
        self.is_outside
    }
}

#[test]
fn in_a_match_a_late_move_loses_for_an_outside_engine_and_is_counted_for_any_other() {
    let game = Plugin::new(TicTacToe::new()).erase();
    for is_outside in [true, false] {
        let now = Arc::new(Mutex::new(Duration::ZERO));
        let players = [1, 4].map(|seconds| Box::new(Slow { now: now.clone(), seconds, is_outside }) as _);
        let referee = Referee::new(players, ["quick", "slow"]).time_control("7+1".parse().ok());
        let mut referee = referee.timed_by(move || *now.lock().unwrap());
        let played = referee.play(&game.start(), Side::Second, &Stop::new()).unwrap().unwrap();
        let (mut tally, record) = (Tally::new(0), referee.record(&*game, &played));
        tally.add(&played);
        let found =
            (record.result(), record.early_end(), played.history.plies(), tally.losses_on_time, tally.late_moves);
        if is_outside {
            assert_eq!(found, (Some(Outcome::win(Side::Second)), Some("time forfeit"), 4, [0, 1], [0, 0]));
        } else {
            assert_eq!(found, (Some(Outcome::win(Side::First)), None, 7, [0, 0], [0, 2]));
        }
        assert_eq!(record.tag("TimeControl"), Some("7+1"));
    }
}
