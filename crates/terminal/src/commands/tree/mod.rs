//! The `tree` command: its options, and which surveys they call for.

mod chart;
mod default_depth;
mod export;
pub(crate) mod phrases;
mod ply_table;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use nply::Stop;
use nply::tree::{Survey, SurveyError};
use nply_session::erased::{AnyGame, AnyTree, ExportStyle, Resources, Surveyor};
use nply_session::trees::{
    Columns, LEGIBLE_NODES, MAX_DRAWN_NODES, MAX_EXPORTED_NODES, PlyData, Report, Row, TreeData,
};
use nply_session::words;

use self::default_depth::deepen_for_a_second;
use self::export::{Destination, ExportFormat};
use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::files::OverwriteArg;
use crate::interrupt;
use crate::output::{self, Csv, Format, FormatArg};

pub(crate) const DEFAULT_MEMORY: usize = 1 << 30;
/// With `--estimate`, plies are still counted exactly while the tree has no more nodes than this.
const WITHIN_REACH: f64 = 40e6;

/// Count, build, estimate or export the tree below a position
#[derive(clap::Args)]
pub(crate) struct Tree {
    /// How many plies to go down [default: as many as take about a second; with --estimate or an export, all]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Build the tree in memory, and show how much it takes
    #[arg(long)]
    build: bool,
    /// Count the games that end at each ply, by who wins
    #[arg(long)]
    outcomes: bool,
    /// Count the different positions at each ply
    #[arg(long)]
    distinct: bool,
    /// With --distinct, take symmetric positions as one; otherwise merge an export's symmetric moves
    #[arg(long)]
    symmetry: bool,
    /// Get the same counts sooner, by walking equal and symmetric positions only once
    #[arg(long)]
    cache: bool,
    /// Compare the nodes that minimax, alpha-beta and the engine visit
    #[arg(long)]
    pruning: bool,
    /// Estimate the plies by random sampling, and count only those within reach
    #[arg(long)]
    estimate: bool,
    /// Write the tree itself, with its values, if it has at most 1,000,000 nodes
    #[arg(long, value_enum, value_name = "FORMAT")]
    export: Option<ExportFormat>,
    /// In an export, show alpha-beta's order of visits, windows, bounds and cutoffs
    #[arg(long)]
    trace: bool,
    /// In an export, list and search the best move first
    #[arg(long)]
    best_first: bool,
    /// Export to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArg,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Tree {
    const NAME: &'static str = "tree";
    const EXAMPLES: &'static [&'static str] = &[
        "",
        "--depth 5 --outcomes",
        "--depth 5 --distinct --symmetry",
        "--depth 5 --pruning",
        "--estimate",
        "--depth 3 --export html --output tree.html",
        "--depth 2 --symmetry --trace --output tree.svg",
        "--depth 5 --export chart --output growth.svg",
    ];

    fn run(mut self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let root = game.surveyor(&self.start.history(&**game)?);
        let target = Destination::choose(self.export, self.output.as_deref(), self.overwrite.overwrite)?;
        self.export = target.as_ref().map(|target| target.format);
        let prints_table = target.as_ref().is_none_or(Destination::is_file);
        self.ensure_consistent(prints_table)?;
        self.pruning |= self.export == Some(ExportFormat::Chart);
        let resources = self.engine.resources(&**game)?;

        let spinner = output::spinner();
        let started = Instant::now();
        let mut report = Report::new(self.columns(), game.start().sides(), root.node_bytes());
        let survey = self.survey(&resources, &spinner);
        let surveyed = if self.depth.is_none() && !self.estimate && self.export.is_none() {
            deepen_for_a_second(&mut report, |report, depth| {
                self.fill(report, &*root, &resources, survey.clone().depth(depth)).map(drop)
            })
            .map(|()| None)
        } else {
            self.fill(&mut report, &*root, &resources, survey)
        };
        report.elapsed = started.elapsed();
        spinner.finish_and_clear();

        let tree = match surveyed {
            Ok(tree) => tree,
            Err(overflow @ SurveyError::Overflow { .. }) => {
                self.print(&report)?;
                return Err(overflow.into());
            }
            Err(error) => return Err(phrases::refusal(error, self.depth, self.memory(), self.engine.machine.memory)),
        };
        let exported = target.map_or(Ok(()), |target| match self.style() {
            Some(style) => target.write(&self.exportable(tree)?.export(style, &resources)?),
            None => target.write(&|out| chart::write(game.info().name, &report.pruning, out)),
        });
        if prints_table && (exported.is_ok() || interrupt::happened()) {
            self.print(&report)?;
            if interrupt::happened() {
                output::note("Interrupted: these are the plies that are complete.");
            }
        }
        exported.map(|()| Status::Done)
    }
}

impl Tree {
    /// Fails if an option would be ignored.
    fn ensure_consistent(&self, prints_table: bool) -> Result<()> {
        let wants_table = self.outcomes || self.distinct || self.estimate;
        ensure!(
            prints_table || !(wants_table || (self.pruning && self.style().is_some())),
            "the export takes standard output; add --output FILE to get the table too"
        );
        ensure!(
            self.style().is_some() || !(self.trace || self.best_first),
            "--trace and --best-first need an --export of the tree"
        );
        ensure!(
            self.style().is_some() || self.distinct || !self.symmetry,
            "--symmetry needs --distinct, or an --export of the tree"
        );
        Ok(())
    }

    /// How the tree itself is exported, if it is.
    fn style(&self) -> Option<ExportStyle> {
        Some(ExportStyle { format: self.export?.of_tree()?, best_first: self.best_first, trace: self.trace })
    }

    fn exportable(&self, tree: Option<Box<dyn AnyTree>>) -> Result<Box<dyn AnyTree>> {
        let mut tree = tree.context("interrupted before the export")?;
        if self.symmetry && !self.distinct {
            tree.merge_symmetric();
        }
        let nodes = tree.plies().last().map_or(0, |ply| ply.total);
        if self.export == Some(ExportFormat::Svg) && nodes > LEGIBLE_NODES {
            let fits = |limit: u64| tree.plies().iter().take_while(|ply| ply.total <= limit).count();
            let (limit, size) = (MAX_DRAWN_NODES, words::counted(nodes, "node"));
            ensure!(
                nodes <= limit,
                "the tree has {size}, and a picture holds {}; depth {} would fit",
                words::count(limit),
                fits(limit)
            );
            output::note(&format!("{size} make a large picture; depth {} would fit a page", fits(LEGIBLE_NODES)));
        }
        Ok(tree)
    }

    fn depth(&self) -> u32 {
        self.depth.unwrap_or(u32::MAX)
    }

    fn memory(&self) -> usize {
        self.engine.machine.memory_or(DEFAULT_MEMORY)
    }

    fn print(&self, report: &Report) -> Result<()> {
        match self.format.format {
            Format::Table => ply_table::print(report),
            Format::Json => output::json(&TreeData::new(report)),
            Format::Csv if report.rows().is_empty() => Csv::header(PlyData::new(report, &Row::default())),
            Format::Csv => Csv::new().rows(TreeData::new(report).plies),
        }
    }

    fn columns(&self) -> Columns {
        let Tree { outcomes, distinct, symmetry, pruning, estimate, .. } = *self;
        Columns { outcomes, distinct, symmetry, pruning, estimate }
    }

    fn survey(&self, resources: &Resources, spinner: &ProgressBar) -> Survey {
        let survey = Survey::new(self.depth())
            .threads(resources.threads)
            .memory(self.memory())
            .outcomes(self.outcomes)
            // Where positions can be merged at all, a plain count would take far longer than merging them.
            .cache(self.cache || self.distinct)
            .symmetry(self.symmetry)
            .seed(self.engine.seed.unwrap_or(0))
            .stop(interrupt::watch());
        if spinner.is_hidden() {
            return survey;
        }
        let spinner = spinner.clone();
        survey.on_progress(move |progress| spinner.set_message(phrases::progress(progress)))
    }

    /// Runs the surveys, first those that may be refused. Gives the tree if it is to be exported.
    fn fill(
        &self,
        report: &mut Report,
        root: &dyn Surveyor,
        resources: &Resources,
        mut survey: Survey,
    ) -> Result<Option<Box<dyn AnyTree>>, SurveyError> {
        let (mut exported, exports) = (None, self.style().is_some());
        // A chart to the end of the game needs no tree, but is held to the same size.
        let is_limited = exports || (self.export.is_some() && self.depth.is_none());
        if self.build || is_limited {
            match root.build(&survey.clone().max_nodes(if is_limited { MAX_EXPORTED_NODES } else { u64::MAX })) {
                Ok(tree) => {
                    (report.plies, report.bytes) = (tree.plies().to_vec(), Some(tree.bytes()));
                    exported = exports.then_some(tree);
                }
                Err(SurveyError::Stopped { plies, .. }) => report.plies = plies,
                Err(error) => return Err(error),
            }
        }
        if self.estimate {
            report.estimates = root.estimate(&survey)?;
            if let Some(beyond) = report.estimates.iter().find(|row| row.total.mean > WITHIN_REACH) {
                survey = survey.depth(beyond.ply - 1);
            }
        }
        if self.distinct {
            report.distinct = root.distinct(&survey)?;
        }
        if self.pruning {
            report.pruning = root.pruning(&survey, resources)?;
        }
        if report.plies.is_empty() {
            report.plies = report.pruning.iter().map(|row| row.count).collect();
        }
        if interrupt::happened() && report.plies.len() < report.distinct.len() {
            // Counting the plies that were merged takes a moment, and completes their rows.
            count(report, root, survey.depth(report.distinct.len() as u32).stop(Stop::new()))?;
        } else if report.plies.is_empty() {
            count(report, root, survey)?;
        }
        Ok(exported)
    }
}

/// After an overflow, the report has the plies above it.
fn count(report: &mut Report, root: &dyn Surveyor, survey: Survey) -> Result<(), SurveyError> {
    let counted = root.count(&survey);
    if let Err(SurveyError::Overflow { fits, .. }) = counted {
        report.plies = root.count(&survey.depth(fits))?;
    }
    counted.map(|plies| report.plies = plies)
}
