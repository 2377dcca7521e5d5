//! The `convert` command.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use nply_session::convert::{Converter, FORMATS};
use nply_session::erased::AnyGame;
use nply_session::words::counted;

use super::command::{Command, Status};
use crate::files::{self, OutputFile, OverwriteArg};
use crate::output;
use crate::records::{self, Warnings};

/// Write games in another format, and say what that cannot hold
#[derive(clap::Args)]
pub(crate) struct Convert {
    /// The games; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write. Only Othello has ggf and obf, and only checkers pdn
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = PossibleValuesParser::new(FORMATS.map(|it| it.0)))]
    to: String,
    /// Stop each game after this many plies; obf holds only the position there
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Write to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArg,
}

impl Command for Convert {
    const NAME: &'static str = "convert";
    const EXAMPLES: &'static [&'static str] =
        &["games.pgn --to transcript", "games.pgn saved.pgn --to pgn --output all.pgn"];

    fn follows_file(&self) -> bool {
        true
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let name = self.to.to_lowercase();
        let mut converter = Converter::new(&**game, &name).with_context(|| format!("--to {name}"))?;
        let file = self.output.as_deref().map(|path| records::output_file(path, self.overwrite.overwrite, &|| false));
        let mut file = file.transpose().context("--output")?;
        let (mut text, mut games) = (String::new(), 0);
        let unread = records::each_game(&**game, &self.files, Warnings::AFew, &mut |mut record, _| {
            if let Some(plies) = self.plies {
                record = record.continued(&record.history().until(plies));
            }
            games += 1;
            text += &converter.write(record);
            if self.output.is_some() { Ok(()) } else { output::text(&std::mem::take(&mut text)) }
        })?;
        if let Some(file) = file.as_mut().filter(|_| games > 0) {
            let is_input = self.files.iter().any(|input| files::is_same_file(input, file.path()));
            let name = files::name(file.path());
            ensure!(unread == 0 || !is_input, "{name} was left as it is, since not all could be read");
            file.replace(&|out| out.write_all(text.as_bytes()))?;
            output::note(&format!("wrote {} to {}", counted(games, "game"), files::name(file.path())));
        }
        if let losses @ [_, ..] = &converter.losses()[..] {
            output::note(&format!("warning: {name} cannot hold, and so leaves out:\n  {}", losses.join("\n  ")));
        }
        file.map_or(Ok(()), OutputFile::finish).map(|()| Status::after(unread))
    }
}
