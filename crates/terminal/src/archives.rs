//! Files of games, read once so that any position can be looked up in them.

use std::path::PathBuf;

use anyhow::Result;
use nply_session::archive::{Archive, Listed};
use nply_session::erased::{AnyGame, AnyRecord};

use crate::records::{self, Warnings};
use crate::{files, output};

// Which games of an archive count.
#[derive(clap::Args)]
pub(crate) struct FilterArgs {
    /// Only the archive's games of this player: any words of the name, in any order
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
    /// Only the archive's games of this event: any words of its name, or its year
    #[arg(long, value_name = "NAME")]
    pub(crate) event: Option<String>,
}

pub(crate) struct Archives {
    pub(crate) archive: Archive,
    paths: Vec<PathBuf>,
    /// How many games and files could not be read.
    pub(crate) unread: usize,
}

impl Archives {
    pub(crate) fn read(game: &dyn AnyGame, paths: &[PathBuf], filter: &FilterArgs) -> Result<Archives> {
        let (mut archive, spinner) = (Archive::default(), output::spinner());
        let unread = records::each_game(game, paths, Warnings::AFew, &mut |record, place| {
            if place.number == 1 {
                spinner.set_message(files::name(&paths[place.file]));
            }
            archive.add(&*record, place.file, place.number);
            Ok(())
        })?;
        drop(spinner);
        filter.player.iter().for_each(|name| archive.keep_player(name));
        filter.event.iter().for_each(|name| archive.keep_event(name));
        if archive.games().is_empty() {
            output::note("no game has such a player and event");
        }
        Ok(Archives { archive, paths: paths.to_vec(), unread })
    }

    pub(crate) fn file_name(&self, listed: &Listed) -> String {
        files::name(&self.paths[listed.file])
    }

    /// The whole record of a game, from its file again.
    pub(crate) fn open(&self, game: &dyn AnyGame, listed: &Listed) -> Result<Box<dyn AnyRecord>> {
        records::nth(game, &self.paths[listed.file], listed.game, false).map(|(record, _)| record)
    }
}
