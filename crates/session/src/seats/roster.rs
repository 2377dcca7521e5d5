//! The players that can be had in one game.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use nply::{Clock, Error, Stop, plain_text, printable};

use super::options::{self, TAKES_NONE};
use super::spec::{self, BUILT_IN, Kind, NO_SUCH_LEVEL, Spec};
use crate::erased::{AnyEvaluator, AnyGame, AnyHistory, AnyPlayer, BuiltIn, Listener, Move, Resources};

/// What a front end lets players reach beyond the program.
pub struct Host {
    /// The evaluation in the file of this name.
    pub read_weights: fn(&dyn AnyGame, &str) -> Result<AnyEvaluator>,
    pub outside: Vec<Outside>,
    /// Ends every wait for an outside engine.
    pub interrupt: Stop,
}

/// A kind of outside engine.
#[derive(Clone, Copy)]
pub struct Outside {
    /// `NAME:` and what follows it.
    pub usage: &'static str,
    pub about: &'static str,
    /// From the text after the colon, and the host's interrupt.
    pub start: Start,
}

type Start = fn(&Arc<dyn AnyGame>, &str, &Stop) -> Result<Box<dyn AnyPlayer>, Error>;

pub struct Roster {
    pub game: Arc<dyn AnyGame>,
    pub host: Host,
}

impl Roster {
    pub fn parse(&self, text: &str) -> Result<Spec> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = plain_text(name).trim().to_lowercase();
        let kind = self.kind(&name, options).with_context(|| context(text))?;
        Ok(Spec { text: text.to_owned(), kind: kind.ok_or_else(|| self.unknown(&name))? })
    }

    fn kind(&self, name: &str, options: &str) -> Result<Option<Kind>> {
        let (own, is_named) = (self.game.own_players(), |usage: &str| name_in(usage).to_lowercase() == name);
        if let Some(place) = own.iter().rposition(|player| is_named(player.usage)) {
            ensure!(own[place].usage.contains(':') || options.trim().is_empty(), TAKES_NONE);
            return Ok(Some(Kind::Own { place, options: options.to_owned() }));
        }
        match self.host.outside.iter().position(|outside| is_named(outside.usage)) {
            Some(place) => Ok(Some(Kind::Outside { place, options: options.to_owned() })),
            None => spec::built_in(name, options),
        }
    }

    /// The player of `spec`, ready to move, or `None` for a human.
    pub fn seat(&self, spec: &Spec, resources: &Resources, seed: u64) -> Result<Option<Box<dyn AnyPlayer>>> {
        self.start(&spec.kind, resources, seed).with_context(|| context(&spec.text))
    }

    fn start(&self, kind: &Kind, resources: &Resources, seed: u64) -> Result<Option<Box<dyn AnyPlayer>>> {
        Ok(Some(match kind {
            Kind::Human => return Ok(None),
            Kind::Own { place, options } => (self.game.own_players()[*place].make)(options, seed)?,
            Kind::Outside { place, options } => {
                self.game.info().ensure_no_dice("an outside engine")?;
                (self.host.outside[*place].start)(&self.game, options, &self.host.interrupt)?
            }
            Kind::BuiltIn { player, weights, is_timed } => {
                let own = weights.as_deref().map(|file| (self.host.read_weights)(self.game.as_ref(), file));
                let resources = Resources {
                    weights: own.transpose()?.or_else(|| resources.weights.clone()),
                    // Threads race, but a clock spoils the repetition anyway.
                    threads: if resources.must_repeat && !is_timed { 1 } else { resources.threads },
                    seed: Some(seed),
                    ..resources.clone()
                };
                Box::new(Deferred { game: Arc::clone(&self.game), kind: player.clone(), resources, player: None })
            }
        }))
    }

    /// The players beyond the built-in ones, each as it is written and with what it does.
    fn others(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let outside = self.host.outside.iter().map(|it| (it.usage, it.about));
        outside.chain(self.game.own_players().iter().map(|it| (it.usage, it.about)))
    }

    fn unknown(&self, name: &str) -> anyhow::Error {
        let names: Vec<&str> = BUILT_IN.into_iter().chain(self.others()).map(|(usage, _)| name_in(usage)).collect();
        // Most often the colon is what is missing: `level5`, `level=5`, `search depth=4`.
        let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
        let rest = rest.trim_start_matches([' ', '=', '-', '_', ',']);
        let guess = options::closest(word, &names)
            .map(|known| if rest.is_empty() { known.to_owned() } else { format!("{known}:{rest}") });
        let advice = guess.map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default();
        let problem = printable(&format!("{} has no player `{name}`{advice}", self.game.info().name));
        anyhow!("{problem}\nThe players are {}", names.join(", "))
    }
}

/// A player that is made for its first move, since that loads the game's weights.
struct Deferred {
    game: Arc<dyn AnyGame>,
    kind: BuiltIn,
    resources: Resources,
    player: Option<Box<dyn AnyPlayer>>,
}

impl Deferred {
    fn player(&mut self) -> Result<&mut Box<dyn AnyPlayer>, Error> {
        self.player = self.player.take().or_else(|| self.game.player(&self.kind, &self.resources));
        self.player.as_mut().ok_or_else(|| Error::Player(NO_SUCH_LEVEL.to_owned()))
    }
}

impl AnyPlayer for Deferred {
    fn choose(
        &mut self,
        history: &AnyHistory,
        stop: &Stop,
        clock: Option<Clock>,
        listener: Listener<'_>,
    ) -> Result<Move, Error> {
        self.player()?.choose(history, stop, clock, listener)
    }

    fn ponder(&mut self, history: &AnyHistory, stop: &Stop) -> Result<(), Error> {
        self.player()?.ponder(history, stop)
    }

    fn prepare(&mut self) -> Result<(), Error> {
        if self.player.is_none() {
            // An engine leaves the game's weights to its first search. Once loaded, they are kept for all.
            self.game.engine(&self.resources).has_evaluation();
        }
        self.player().map(drop)
    }
}

/// The players of a program's games, for the long help of a command that takes a PLAYER.
pub fn help(rosters: &[Roster], everywhere: Outside) -> String {
    let line = |(usage, about): (&str, &str)| format!("  {usage:<20}  {about}\n");
    let common = BUILT_IN.into_iter().chain([(everywhere.usage, everywhere.about)]);
    let mut help = format!("Players:\n{}", common.map(line).collect::<String>());
    for roster in rosters {
        let others: String = roster.others().filter(|&(usage, _)| usage != everywhere.usage).map(line).collect();
        if !others.is_empty() {
            help += &format!("\nIn {} also:\n{others}", roster.game.info().name);
        }
    }
    help
}

fn name_in(usage: &str) -> &str {
    usage.split_once(':').map_or(usage, |(name, _)| name)
}

fn context(text: &str) -> String {
    format!("player `{}`", printable(text))
}
