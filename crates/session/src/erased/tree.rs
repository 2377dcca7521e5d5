//! The tree below a position, of any game.

use std::io::{self, Write};

use nply::tree::{Estimate, Export, Ply, Pruning, Survey, SurveyError, Tree};
use nply::{Error, History, Notation, Picture};

use super::resources::Resources;

/// The methods of a [`Survey`], for one root.
pub trait Surveyor {
    /// What a node of a built tree takes.
    fn node_bytes(&self) -> usize;
    fn count(&self, survey: &Survey) -> Result<Vec<Ply>, SurveyError>;
    fn distinct(&self, survey: &Survey) -> Result<Vec<u64>, SurveyError>;
    fn estimate(&self, survey: &Survey) -> Result<Vec<Estimate>, SurveyError>;
    fn pruning(&self, survey: &Survey, resources: &Resources) -> Result<Vec<Pruning>, SurveyError>;
    fn build(&self, survey: &Survey) -> Result<Box<dyn AnyTree>, SurveyError>;
}

/// A [`Tree`] without its type.
pub trait AnyTree: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyTree>;
    fn plies(&self) -> &[Ply];
    fn bytes(&self) -> usize;
    fn merge_symmetric(&mut self);
    /// Backs up the values, and gives what writes the tree with them.
    fn export(self: Box<Self>, style: ExportStyle, resources: &Resources) -> Result<Writer, Error>;
}

pub type Writer = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Text,
    Dot,
    Json,
    Html,
    Svg,
}

#[derive(Clone, Copy, Debug)]
pub struct ExportStyle {
    pub format: ExportFormat,
    pub best_first: bool,
    pub trace: bool,
}

/// The game that leads to a tree's root, and how it is drawn.
#[derive(Clone)]
pub(super) struct Root<G: Notation> {
    pub(super) history: History<G>,
    pub(super) draw: Option<fn(&G) -> Picture>,
}

#[derive(Clone)]
struct Built<G: Notation> {
    root: Root<G>,
    tree: Tree<G>,
}

impl<G: Notation> Surveyor for Root<G> {
    fn node_bytes(&self) -> usize {
        Tree::<G>::NODE_BYTES
    }

    fn count(&self, survey: &Survey) -> Result<Vec<Ply>, SurveyError> {
        survey.count(self.history.position())
    }

    fn distinct(&self, survey: &Survey) -> Result<Vec<u64>, SurveyError> {
        survey.distinct(self.history.position())
    }

    fn estimate(&self, survey: &Survey) -> Result<Vec<Estimate>, SurveyError> {
        survey.estimate(self.history.position())
    }

    fn pruning(&self, survey: &Survey, resources: &Resources) -> Result<Vec<Pruning>, SurveyError> {
        let rows = survey.pruning(self.history.position(), &resources.informed_evaluator())?;
        resources.ensure_whole::<G>()?;
        Ok(rows)
    }

    fn build(&self, survey: &Survey) -> Result<Box<dyn AnyTree>, SurveyError> {
        Ok(Box::new(Built { tree: survey.build(self.history.position())?, root: self.clone() }))
    }
}

impl<G: Notation> AnyTree for Built<G> {
    fn duplicate(&self) -> Box<dyn AnyTree> {
        Box::new(self.clone())
    }

    fn plies(&self) -> &[Ply] {
        self.tree.plies()
    }

    fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn merge_symmetric(&mut self) {
        self.tree.merge_symmetric();
    }

    fn export(mut self: Box<Self>, style: ExportStyle, resources: &Resources) -> Result<Writer, Error> {
        self.tree.back_up_after(self.root.history, resources.informed_evaluator())?;
        resources.ensure_whole::<G>()?;
        let export = self.root.draw.into_iter().fold(Export::new(self.tree)?, Export::drawing_by);
        let export = export.best_first(style.best_first).trace(style.trace);
        Ok(Box::new(move |out| match style.format {
            ExportFormat::Text => export.text(out),
            ExportFormat::Dot => export.dot(out),
            ExportFormat::Json => export.json(out),
            ExportFormat::Html => export.html(out),
            ExportFormat::Svg => export.svg(out),
        }))
    }
}
