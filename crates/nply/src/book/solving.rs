//! Working out a book of proofs: the solver at its last ply, and minimax from there back to the start.

use std::collections::HashMap;

use super::builder::Builder;
use super::entries::{Book, BookError, Entry};
use crate::rules::values::{final_value, has_past, seen_from};
use crate::{Game, Score, Value};

/// The entries so far, the latest in the game first.
struct Solved<G: Game> {
    entries: Vec<Entry<G>>,
    /// By canonical position.
    scores: HashMap<G, Score>,
}

impl<G: Game> Builder<G> {
    /// The book of the `open` positions, which are listed from the start outward.
    pub(super) fn solve_all(&self, mut open: Vec<G>, report: &dyn Fn(usize, usize)) -> Result<Book<G>, BookError> {
        let mut solved = Solved { entries: Vec::new(), scores: HashMap::new() };
        let earlier = self.book.iter().flatten().flat_map(Book::entries);
        earlier.rev().filter(|entry| entry.score.is_proven()).for_each(|entry| solved.add(entry.clone()));
        // Neighbours share much of their proofs, so one table serves them all.
        let mut engine = self.engine(self.memory / 2).threads(self.threads).keeping_table();
        let query = self.query.clone().all_moves(false).outcome_only(false).move_only(false);
        open.retain(|position| solved.score(position).is_none());
        while let Some(position) = open.pop() {
            report(solved.entries.len(), solved.entries.len() + open.len() + 1);
            if self.is_stopped() {
                break;
            }
            if solved.score(&position).is_some() {
                continue;
            }
            if let Some(entry) = solved.by_minimax(&position) {
                solved.add(entry);
                continue;
            }
            let analysis = engine.solve(&position, &query)?;
            if self.is_stopped() {
                break;
            }
            let children = position.moves().map(|mv| position.play(mv));
            let unknown: Vec<G> = children.filter(|child| solved.score(child).is_none()).collect();
            let has_room = solved.entries.len() + open.len() + unknown.len() < self.most_positions();
            if !analysis.score.is_proven() && !has_past::<G>() && !unknown.is_empty() && has_room {
                open.push(position);
                open.extend(unknown);
            } else {
                solved.add(Entry::of(position, &analysis)?);
            }
        }
        Ok(Book::new(solved.entries.into_iter().rev().collect()))
    }
}

impl<G: Game> Solved<G> {
    fn add(&mut self, entry: Entry<G>) {
        self.scores.insert(entry.position.canonical(), entry.score);
        self.entries.push(entry);
    }

    fn score(&self, position: &G) -> Option<Score> {
        final_value(position, 0).map(Score::exact::<G>).or_else(|| self.scores.get(&position.canonical()).copied())
    }

    /// The entry of `position`, if all its moves lead to proofs, and no rule about the past can change those.
    fn by_minimax(&self, position: &G) -> Option<Entry<G>> {
        let worth = |mv| {
            let child = position.play(mv);
            let score = self.score(&child).filter(|score| score.is_proven() && !has_past::<G>())?;
            Some((mv, seen_from(position, &child, score.value()).delayed(1)))
        };
        let moves: Vec<(G::Move, Value)> = position.moves().map(worth).collect::<Option<_>>()?;
        let best = moves.iter().map(|&(_, value)| value).max()?;
        let moves = moves.into_iter().filter(|&(_, value)| value == best).map(|(mv, _)| mv).collect();
        Some(Entry { position: position.clone(), score: Score::exact::<G>(best), moves })
    }
}
