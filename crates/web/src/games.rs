//! The games and opponents that the page may choose from. It can name nothing else.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use nply::{Stop, printable};
use nply_session::convert::formats_of;
use nply_session::erased::{AnyGame, Resources};
use nply_session::play::{Seating, narration};
use nply_session::seats::{self, HUMAN, Host, MIDDLE_LEVEL, Opponent, PERFECT, Roster, SEATS, level_spec};
use serde_json::{Value as Json, json};

use crate::players::computer_name;
use crate::protocol::Matchup;

/// What a page is offered.
pub struct Games {
    pub(crate) all: Vec<Arc<dyn AnyGame>>,
    /// The one to begin with, in its variant. The weights and tablebases of the resources are for it alone.
    chosen: Option<Arc<dyn AnyGame>>,
    resources: Resources,
    opponents: Vec<Opponent>,
}

impl Games {
    /// Those of `games` that are drawn.
    pub fn new(games: &[Arc<dyn AnyGame>], chosen: Option<Arc<dyn AnyGame>>, resources: Resources) -> Result<Games> {
        let all: Vec<_> = games.iter().filter(|game| game.info().is_drawn).cloned().collect();
        if let Some(game) = chosen.as_ref().or(all.first()).or(games.first()).filter(|game| !game.info().is_drawn) {
            bail!("{} has no board to show; a program gives it one with `Drawing` and `App::drawn`", game.info().name);
        }
        ensure!(!all.is_empty(), "there is no game");
        let named = |it: Opponent| Opponent { label: computer_name(&it.player).unwrap_or(it.label), ..it };
        let opponents = seats::opponents().into_iter().chain([Opponent::named(PERFECT)]).map(named).collect();
        Ok(Games { all, chosen, resources, opponents })
    }

    pub(crate) fn catalogue(&self) -> Json {
        let offer = |game: &Arc<dyn AnyGame>| {
            let (info, formats) = (game.info(), Vec::from_iter(formats_of(&**game).into_iter().map(|(name, _)| name)));
            let usual = self.chosen.as_ref().filter(|it| it.info().name == info.name).unwrap_or(game).start();
            json!({
                "name": info.name, "title": narration::title(info), "about": info.about,
                "variants": info.variants, "variant": usual.stored_variant(), "formats": formats,
            })
        };
        json!({
            "games": Vec::from_iter(self.all.iter().map(offer)),
            "chosen": self.chosen.as_ref().map(|game| game.info().name),
            "seats": SEATS,
            "opponents": self.opponents,
            "opponent": level_spec(MIDDLE_LEVEL),
        })
    }

    /// The game of this name, in any variant.
    pub(crate) fn named(&self, name: &str) -> Result<&Arc<dyn AnyGame>> {
        let found = self.all.iter().find(|game| game.info().is_named(name));
        found.with_context(|| format!("there is no game `{:.40}` here", printable(name)))
    }

    pub(crate) fn settled(&self, matchup: &Matchup) -> Result<Arc<dyn AnyGame>> {
        let (game, variant) = (self.named(&matchup.game)?, &matchup.variant);
        let settled = if variant.is_empty() { game.settled(game.start().variant()) } else { game.settled(variant) };
        settled.with_context(|| format!("the variant `{:.24}`", printable(variant)))
    }

    pub(crate) fn seating(&self, matchup: &Matchup) -> Result<Seating> {
        let game = self.settled(matchup)?;
        let identity = |game: &Arc<dyn AnyGame>| (game.info().name, game.start().variant().to_owned());
        let mut resources = self.resources.clone();
        if self.chosen.as_ref().map(identity) != Some(identity(&game)) {
            (resources.weights, resources.tablebases) = Default::default();
        }
        let host =
            Host { read_weights: |_, _| bail!("a page reads no file"), outside: Vec::new(), interrupt: Stop::new() };
        let mut seating = Seating::new(Roster { game, host }, &resources, None);
        seating.fill(self.offered(&matchup.seats)?.map(Some), ["", ""]).map(|()| seating)
    }

    /// `seats`, unless one is not on offer: an option could name a file, or a search with no end.
    pub(crate) fn offered<'s>(&self, seats: &'s [String; 2]) -> Result<[&'s str; 2]> {
        let is_offered = |seat: &&String| *seat == HUMAN || self.opponents.iter().any(|it| it.player == **seat);
        match seats.iter().find(|seat| !is_offered(seat)) {
            Some(seat) => bail!("the page has no player `{:.40}`", printable(seat)),
            None => Ok(seats.each_ref().map(String::as_str)),
        }
    }
}
