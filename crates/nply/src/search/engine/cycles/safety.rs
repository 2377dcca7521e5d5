//! Proving that one side cannot be made to lose where play can go round for ever: a safety game, solved on the fly.
//!
//! It grows a set of positions that holds every move of the attacker and one of the defender. A position that turns
//! out lost is taken out, and a defender that relied on it picks another move. Once nothing leads out of the set,
//! the defender can stay in it. That is far fewer positions than can be reached.

use std::collections::{HashMap, VecDeque};

use foldhash::fast::FixedState;

use crate::platform::cpu::with_cpu;
use crate::rules::values::seen_from;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::table::entry::TO_END;
use crate::search::engine::table::keys::table_key;
use crate::search::engine::worker::{Node, Worker};
use crate::{Game, Side, Value};

/// How far the search for a quick win goes: it starts no deeper pass after so many nodes.
const QUICK_NODES: u64 = 100;
const QUICK_PLIES: u32 = 15;

/// What is known of a position, for the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It does not lose.
    Safe,
    /// It loses, in no more than so many plies.
    Lost(u32),
    /// A short search has found no win for the side to move.
    Open,
}

pub(crate) struct Safety {
    defender: Side,
    known: HashMap<u64, Standing, FixedState>,
}

/// One try at closing the set. The next starts from the root again, and so drops what only lost moves led to.
struct Attempt<G> {
    members: Vec<Member<G>>,
    places: HashMap<u64, u32, FixedState>,
    /// Linked lists of the members that rely on another: each has a place, and the next link.
    links: Vec<(u32, Option<u32>)>,
    queue: VecDeque<u32>,
}

struct Member<G> {
    position: G,
    key: u64,
    first_link: Option<u32>,
}

/// Why an attempt gave no answer.
pub(crate) enum Unfinished {
    Halted(Halt),
    OutOfMemory,
}

impl Safety {
    pub(crate) fn new(defender: Side) -> Safety {
        Safety { defender, known: HashMap::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes(&self.known)
    }

    /// Positions that look the same to the side to move may share a key, but not a standing.
    fn key<G: Game>(&self, worker: &Worker<'_, G>, position: &G) -> u64 {
        table_key(position, worker.repetitions()) ^ u64::from(position.turn() == self.defender)
    }

    /// What is known of a position that a move leads to.
    pub(crate) fn standing<G: Game>(&self, worker: &Worker<'_, G>, position: &G) -> Option<Standing> {
        match worker.known_value(position, 0) {
            Some(value) => Some(self.standing_by(position, value)),
            None => self.known.get(&self.key(worker, position)).copied(),
        }
    }

    fn standing_by<G: Game>(&self, position: &G, value: Value) -> Standing {
        let value = if position.turn() == self.defender { value } else { -value };
        if value < Value::ZERO { Standing::Lost(value.plies().unwrap_or(0)) } else { Standing::Safe }
    }

    /// Whether the unfinished `root` is safe or lost. It takes no more than `memory`.
    pub(crate) fn decide<G: Game>(
        &mut self,
        worker: &mut Worker<'_, G>,
        root: &G,
        memory: usize,
    ) -> Result<Standing, Unfinished> {
        let (key, places) = (self.key(worker, root), HashMap::default());
        let mut attempt = Attempt { members: Vec::new(), places, links: Vec::new(), queue: VecDeque::new() };
        attempt.admit(root, key);
        while self.is_open(key) {
            let Some(place) = attempt.queue.pop_front() else {
                let members = attempt.members.iter().filter(|member| self.is_open(member.key));
                let safe: Vec<u64> = members.map(|member| member.key).collect();
                self.known.extend(safe.into_iter().map(|key| (key, Standing::Safe)));
                break;
            };
            // Each part may double, and then holds both its sizes for a moment.
            if 2 * (self.bytes() + attempt.bytes()) > memory {
                return Err(Unfinished::OutOfMemory);
            }
            self.examine(worker, &mut attempt, place).map_err(Unfinished::Halted)?;
        }
        Ok(self.known[&key])
    }

    fn is_open(&self, key: u64) -> bool {
        self.known.get(&key).is_none_or(|&standing| standing == Standing::Open)
    }

    fn examine<G: Game>(
        &mut self,
        worker: &mut Worker<'_, G>,
        attempt: &mut Attempt<G>,
        place: u32,
    ) -> Result<(), Halt> {
        let Member { ref position, key, .. } = attempt.members[place as usize];
        let position = position.clone();
        let standing = match self.known.get(&key) {
            Some(&standing) => standing,
            None => quick_win(worker, &position)?.map_or(Standing::Open, |win| self.standing_by(&position, win)),
        };
        let standing = match standing {
            Standing::Open => self.follow(worker, attempt, place, &position)?,
            settled => settled,
        };
        if self.known.insert(key, standing) != Some(standing) && matches!(standing, Standing::Lost(_)) {
            let mut link = attempt.members[place as usize].first_link;
            while let Some((relying, next)) = link.map(|link| attempt.links[link as usize]) {
                attempt.queue.push_front(relying);
                link = next;
            }
        }
        Ok(())
    }

    /// Settles a member by what is known of its children, or makes it rely on those that it needs.
    fn follow<G: Game>(
        &self,
        worker: &mut Worker<'_, G>,
        attempt: &mut Attempt<G>,
        place: u32,
        position: &G,
    ) -> Result<Standing, Halt> {
        let defends = position.turn() == self.defender;
        let (mut open, mut latest_loss) = (Vec::new(), 0);
        for mv in sound_moves(worker, position) {
            worker.tick()?;
            let child = position.play(mv);
            match self.standing(worker, &child) {
                Some(Standing::Safe) if defends => return Ok(Standing::Safe),
                Some(Standing::Safe) => {}
                Some(Standing::Lost(plies)) if defends => latest_loss = latest_loss.max(plies),
                Some(Standing::Lost(plies)) => return Ok(Standing::Lost(plies + 1)),
                standing => open.push((self.key(worker, &child), standing.is_some(), mv, child)),
            }
        }
        if defends {
            // A move that stays in the set costs nothing more.
            let best = open.into_iter().max_by_key(|(key, is_examined, mv, child)| {
                let estimate = seen_from(position, child, worker.evaluator.evaluate(child));
                (attempt.places.contains_key(key), *is_examined, estimate, position.priority(*mv, child))
            });
            if best.is_none() {
                return Ok(Standing::Lost(latest_loss + 1));
            }
            open = best.into_iter().collect();
        }
        for (key, _, _, child) in &open {
            let needed = attempt.admit(child, *key) as usize;
            let earlier = attempt.members[needed].first_link.replace(attempt.links.len() as u32);
            attempt.links.push((place, earlier));
        }
        Ok(if open.is_empty() { Standing::Safe } else { Standing::Open })
    }
}

impl<G: Game> Attempt<G> {
    /// The place of `position`, which joins the set if it is new.
    fn admit(&mut self, position: &G, key: u64) -> u32 {
        *self.places.entry(key).or_insert_with(|| {
            self.queue.push_back(self.members.len() as u32);
            self.members.push(Member { position: position.clone(), key, first_link: None });
            self.members.len() as u32 - 1
        })
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.members[..]) + size_of_val(&self.links[..]) + 4 * self.queue.len() + map_bytes(&self.places)
    }
}

fn map_bytes<V>(map: &HashMap<u64, V, FixedState>) -> usize {
    map.capacity() / 7 * 8 * (size_of::<(u64, V)>() + 1)
}

/// The moves that decide the value. A candidate that keeps a margin may never cash it, or may be drawn by the past.
pub(crate) fn sound_moves<G: Game>(worker: &Worker<'_, G>, position: &G) -> Vec<G::Move> {
    let needs_all = G::HAS_MARGIN || worker.repetitions().is_some();
    if needs_all { position.moves().collect() } else { position.candidate_moves().collect() }
}

/// A win for the side to move that a short search finds. The search is cheaper than the members that it spares.
fn quick_win<G: Game>(worker: &mut Worker<'_, G>, position: &G) -> Result<Option<Value>, Halt> {
    if G::HAS_MARGIN {
        return Ok(None);
    }
    let (enough, mut value) = (worker.counter.nodes + QUICK_NODES, Value::win_in(1));
    while worker.counter.nodes < enough && value >= Value::win_in(QUICK_PLIES) {
        let node = Node { alpha: value.offset(-1), depth: TO_END, ply: 0 };
        value = with_cpu!(|cpu| worker.null_window::<true>(cpu, position, node))?.value;
        if value > node.alpha {
            return Ok(Some(value));
        }
    }
    Ok(None)
}
