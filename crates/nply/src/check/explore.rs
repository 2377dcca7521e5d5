//! Which positions a check looks at.

use std::collections::{HashSet, VecDeque};

use rand::seq::SliceRandom;

use super::examiner::Examiner;
use super::hooks::{self, Effort, Finding};
use super::line::moves_of;
use super::rule::{Checked, require};
use crate::platform::random::{Random, seeded};
use crate::{Game, MAX_PLIES};

/// How many positions are taken nearest first. A fault among them gets the shortest list of moves.
const NEAREST: usize = 400;
/// Where positions repeat, a random game that has done so is given up at this length.
const LONG_GAME: usize = 100;
/// With dice, any game is given up at this length: bad luck can make it last.
const LONG_GAME_WITH_DICE: usize = 1000;
/// How many claims of a game are searched deeply in vain, going back from its end, before the rest get a quick look.
const DEEP_TRIES: u32 = 2;
/// The positions that are remembered, so as to look at each once.
const REMEMBERED: usize = 200_000;

/// Examines the nearest positions, and then those of random games.
pub(super) fn explore<G: Game>(examiner: &mut Examiner<'_, G>) -> Checked {
    let mut explorer = Explorer { examiner, examined: HashSet::new(), settled: HashSet::new() };
    let nearest = explorer.nearest()?;
    let mut random = seeded(explorer.examiner.check.seed);
    for game in 0..explorer.examiner.check.games {
        if explorer.is_stopped() {
            break;
        }
        explorer.play([Style::Any, Style::Lasting, Style::Careful][game as usize % 3], &mut random)?;
        explorer.test_hooks_backwards()?;
        explorer.examiner.report.games += 1;
    }
    // These come last, to gain from what the prover has learned about the ends of games.
    for moves in nearest.iter().rev() {
        explorer.examiner.line.replay(moves);
        explorer.test_hooks(Effort::Quick)?;
    }
    if !G::REPEATS && !G::HAS_CHANCE {
        explorer.find_cycle()?;
    }
    examiner.finish()
}

/// How a random game is played. Blind play alone would seldom reach a full board or a draw.
#[derive(Clone, Copy)]
enum Style {
    Any,
    /// Avoids ending the game.
    Lasting,
    /// Also avoids letting the next move win it.
    Careful,
}

impl Style {
    fn likes<G: Game>(self, after: &G) -> bool {
        let is_won = |position: G| position.outcome().is_some_and(|outcome| outcome.winner().is_some());
        match self {
            Style::Any => true,
            Style::Lasting => after.outcome().is_none(),
            Style::Careful => after.outcome().is_none() && !after.moves().take(64).any(|mv| is_won(after.play(mv))),
        }
    }
}

struct Explorer<'e, 'a, G: Game> {
    examiner: &'e mut Examiner<'a, G>,
    examined: HashSet<G>,
    /// The positions whose hooks have been tested.
    settled: HashSet<G>,
}

impl<G: Game> Explorer<'_, '_, G> {
    fn is_stopped(&self) -> bool {
        self.examiner.check.stop.is_stopped()
    }

    /// Examines the end of the line, unless that has been done. Says whether it was new.
    fn visit(&mut self) -> Checked<bool> {
        let is_new = remember(&mut self.examined, self.examiner.line.position());
        if is_new {
            self.examiner.examine()?;
            self.examiner.report.positions += 1;
        }
        Ok(is_new)
    }

    /// Goes breadth first, and returns the moves to each position.
    fn nearest(&mut self) -> Checked<Vec<Vec<G::Move>>> {
        let (mut waiting, mut visited) = (VecDeque::from([Vec::new()]), Vec::new());
        while let Some(moves) = waiting.pop_front().filter(|_| visited.len() < NEAREST && !self.is_stopped()) {
            self.examiner.line.replay(&moves);
            if self.visit()? {
                let next = self.examiner.line.position().moves().take(NEAREST);
                waiting.extend(next.map(|mv| [&moves[..], &[mv]].concat()));
                visited.push(moves);
            }
        }
        Ok(visited)
    }

    /// Plays one game from the start, and leaves it in the line.
    fn play(&mut self, style: Style, random: &mut Random) -> Checked {
        self.examiner.line.replay(&[]);
        let (mut passed, mut has_repeated) = (HashSet::new(), false);
        loop {
            self.visit()?;
            let (position, plies) = (self.examiner.line.position().clone(), self.examiner.line.moves.len());
            has_repeated |= !passed.insert(position.clone());
            let mut moves = moves_of(&position);
            let is_circling = has_repeated && (!G::REPEATS || plies >= LONG_GAME);
            let is_given_up = if G::HAS_CHANCE { plies >= LONG_GAME_WITH_DICE } else { is_circling };
            if moves.is_empty() || is_given_up || self.is_stopped() {
                // Some rules are about the whole line, which is new even if its end is not.
                return self.examiner.examine();
            }
            require!(plies < MAX_PLIES as usize, Ending, "this one is still going after {MAX_PLIES} plies");
            moves.shuffle(random);
            // A game that can be put off for ever must still get its chance to end.
            let style = if plies < LONG_GAME { style } else { Style::Any };
            let liked = moves.iter().take(8).find(|&&mv| {
                self.examiner.line.push(mv);
                let is_liked = style.likes(self.examiner.line.position());
                self.examiner.line.pop();
                is_liked
            });
            self.examiner.line.push(*liked.unwrap_or(&moves[0]));
        }
    }

    /// Walks depth first through the examined positions, for a way round that no single game took.
    fn find_cycle(&mut self) -> Checked {
        self.examiner.line.replay(&[]);
        let start = self.examiner.line.position();
        let (mut untried, mut on_line) = (vec![moves_of(start)], HashSet::from([start.clone()]));
        while let Some(moves) = untried.last_mut() {
            let line = &mut self.examiner.line;
            let Some(mv) = moves.pop() else {
                on_line.remove(line.position());
                line.pop();
                untried.pop();
                continue;
            };
            line.push(mv);
            if on_line.contains(line.position()) {
                return self.examiner.examine();
            } else if let Some(position) = self.examined.take(line.position()) {
                untried.push(moves_of(&position));
                on_line.insert(position);
            } else {
                line.pop();
            }
        }
        Ok(())
    }

    /// Goes from the end of the game, where proofs are short, and each one shortens the next.
    fn test_hooks_backwards(&mut self) -> Checked {
        let mut undecided = 0;
        loop {
            let effort = if undecided < DEEP_TRIES { Effort::Deep } else { Effort::Quick };
            undecided += u32::from(self.test_hooks(effort)? == Finding::Undecided);
            if !self.examiner.line.pop() {
                return Ok(());
            }
        }
    }

    fn test_hooks(&mut self, effort: Effort) -> Checked<Finding> {
        if const { G::HAS_CHANCE } {
            return Ok(Finding::NoClaim);
        }
        if self.is_stopped() || !remember(&mut self.settled, self.examiner.line.position()) {
            return Ok(Finding::NoClaim);
        }
        let finding = hooks::examine(self.examiner, effort)?;
        self.examiner.report.confirmed += u64::from(finding == Finding::Confirmed);
        self.examiner.report.undecided += u64::from(finding == Finding::Undecided);
        Ok(finding)
    }
}

/// Adds `position` to a set of bounded size, and says whether it is new there.
fn remember<G: Game>(positions: &mut HashSet<G>, position: &G) -> bool {
    let is_new = !positions.contains(position);
    if is_new && positions.len() < REMEMBERED {
        positions.insert(position.clone());
    }
    is_new
}
