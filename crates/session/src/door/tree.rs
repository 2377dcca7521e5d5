//! The tree below a position, of any game.

use std::io::{self, Write};

use nply::tree::{Estimate, Export, Ply, Pruning, Survey, SurveyError, Tree};
use nply::{Error, Notation, Picture};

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
pub trait AnyTree {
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

/// A root or a tree, and how its game is drawn.
pub(super) struct Drawn<T, G> {
    pub(super) subject: T,
    pub(super) draw: Option<fn(&G) -> Picture>,
}

impl<G: Notation> Surveyor for Drawn<G, G> {
    fn node_bytes(&self) -> usize {
        Tree::<G>::NODE_BYTES
    }

    fn count(&self, survey: &Survey) -> Result<Vec<Ply>, SurveyError> {
        survey.count(&self.subject)
    }

    fn distinct(&self, survey: &Survey) -> Result<Vec<u64>, SurveyError> {
        survey.distinct(&self.subject)
    }

    fn estimate(&self, survey: &Survey) -> Result<Vec<Estimate>, SurveyError> {
        survey.estimate(&self.subject)
    }

    fn pruning(&self, survey: &Survey, resources: &Resources) -> Result<Vec<Pruning>, SurveyError> {
        survey.pruning(&self.subject, &resources.informed_evaluator())
    }

    fn build(&self, survey: &Survey) -> Result<Box<dyn AnyTree>, SurveyError> {
        Ok(Box::new(Drawn { subject: survey.build(&self.subject)?, draw: self.draw }))
    }
}

impl<G: Notation> AnyTree for Drawn<Tree<G>, G> {
    fn plies(&self) -> &[Ply] {
        self.subject.plies()
    }

    fn bytes(&self) -> usize {
        self.subject.bytes()
    }

    fn merge_symmetric(&mut self) {
        self.subject.merge_symmetric();
    }

    fn export(mut self: Box<Self>, style: ExportStyle, resources: &Resources) -> Result<Writer, Error> {
        self.subject.back_up(resources.informed_evaluator())?;
        let export = self.draw.into_iter().fold(Export::new(self.subject)?, Export::drawing_by);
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
