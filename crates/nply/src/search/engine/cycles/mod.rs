//! What a solve does beside searching, where positions repeat and so no search can prove a draw.
//!
//! Retrograde analysis settles everything, if all that can be reached fits in memory. Meanwhile, and where it does
//! not fit, two safety games look for a proof that neither side can win.

pub(super) mod drawn_line;
pub(super) mod no_progress;
pub(super) mod path;
pub(super) mod safety;

use super::parallel::polling::Halt;
use super::parallel::workers::Workers;
use super::run::root_state::RootState;
use crate::rules::countdown::Countdown;
use crate::tablebase::{Explorer, Label, Tablebase, TablebaseError, Task};
use crate::{Bounds, Game, Side, Value};
use drawn_line::drawn_line;
use safety::{Safety, Standing, Unfinished, sound_moves};

pub(super) struct Cycles<G> {
    /// Each is dropped once it runs out of memory.
    explorer: Option<Explorer<G>>,
    safety: Option<[Safety; 2]>,
    memory: usize,
}

impl<G: Game> Cycles<G> {
    pub(super) fn new(root: &G, memory: usize) -> Cycles<G> {
        Cycles { explorer: Explorer::new(root).ok(), safety: Some(Side::BOTH.map(Safety::new)), memory }
    }

    pub(super) fn is_exploring(&self) -> bool {
        self.explorer.is_some()
    }

    fn safety_bytes(&self) -> usize {
        self.safety.iter().flatten().map(Safety::bytes).sum()
    }

    /// Plays about so many more `moves` towards a table of all that can be reached, and returns it if it is whole.
    pub(super) fn explore(&mut self, workers: &mut Workers<'_, G>, moves: u64) -> Result<Option<Tablebase<G>>, Halt> {
        let Some(mut explorer) = self.explorer.take() else { return Ok(None) };
        let (control, memory) = (workers.leader.control, self.memory.saturating_sub(self.safety_bytes()));
        let task =
            Task { threads: workers.threads, memory, goes_on: &|_| !control.limits.are_reached(control.nodes()) };
        let enough = explorer.moves().saturating_add(moves);
        let result = loop {
            let before = explorer.moves();
            let goes_on = explorer.step(&task);
            control.add_nodes(explorer.moves() - before);
            match goes_on {
                Ok(true) if explorer.moves() < enough => {}
                Ok(true) => {
                    self.explorer = Some(explorer);
                    return Ok(None);
                }
                Ok(false) => break explorer.finish(&task),
                Err(error) => break Err(error),
            }
        };
        match result {
            Err(TablebaseError::Stopped) => Err(Halt::Limit),
            result => Ok(result.ok()),
        }
    }

    /// Tries, until the workers must pause, to prove who can win `target`, or that neither side can.
    pub(super) fn defend(
        &mut self,
        workers: &mut Workers<'_, G>,
        root: &G,
        target: &mut RootState<G>,
    ) -> Result<(), Halt> {
        let mover = target.position.turn();
        // If one side loses, the other's game need not be played.
        let weaker = if target.estimate < Value::ZERO { mover } else { !mover };
        for defender in [weaker, !weaker] {
            let taken = self.explorer.as_ref().map_or(0, |explorer| explorer.bytes() as usize);
            let Some(safety) = &mut self.safety else { return Ok(()) };
            let memory = self.memory.saturating_sub(taken + safety[(!defender).index()].bytes());
            let own = &mut safety[defender.index()];
            let standing = match workers.alone(|worker| own.decide(worker, &target.position, memory)) {
                Ok(standing) => standing,
                Err(Unfinished::Halted(halt)) => return Err(halt),
                Err(Unfinished::OutOfMemory) => {
                    self.safety.take_if(|_| self.explorer.is_none());
                    return Ok(());
                }
            };
            narrow(workers, target, own, defender, standing);
            if standing != Standing::Safe {
                return Ok(());
            }
        }
        let Some(safety) = &self.safety else { return Ok(()) };
        let holding = |position: &G| {
            let holds = |&mv: &G::Move| {
                safety.iter().all(|side| side.standing(&workers.leader, &position.play(mv)) == Some(Standing::Safe))
            };
            match workers.leader.oracle_for(position, Countdown::NEVER) {
                Some(tablebases) => tablebases.best_moves(position, Countdown::NEVER, None),
                None => position.moves().filter(holds).collect(),
            }
        };
        let (earlier, repetitions) = (std::slice::from_ref(root), workers.leader.repetitions());
        let line = drawn_line(earlier, &target.position, target.countdown, None, repetitions, &holding);
        if !line.is_empty() {
            target.settle(Value::ZERO, line);
        }
        Ok(())
    }
}

/// Notes what the `standing` of the target for one `defender`, in the bare game, proves.
fn narrow<G: Game>(
    workers: &Workers<'_, G>,
    target: &mut RootState<G>,
    safety: &Safety,
    defender: Side,
    standing: Standing,
) {
    let (position, attacks) = (&target.position, target.position.turn() != defender);
    let bounds = match standing {
        Standing::Lost(plies) => Label { lead: -1, plies }.value::<G>().map(Bounds::at_most),
        _ => Some(Bounds::at_least(Value::ZERO)),
    };
    let proves = |&mv: &G::Move| match (standing, safety.standing(&workers.leader, &position.play(mv))) {
        (Standing::Lost(plies), Some(Standing::Lost(after))) => after < plies,
        (_, after) => after == Some(standing),
    };
    let witness = sound_moves(&workers.leader, position).into_iter().find(proves);
    // What favours the side to move counts only with the move that gets it.
    if let Some(bounds) = bounds.filter(|_| witness.is_some() || attacks == (standing == Standing::Safe)) {
        target.narrow(target.countdown.weakened(bounds.flipped_if(attacks)), witness);
    }
}
