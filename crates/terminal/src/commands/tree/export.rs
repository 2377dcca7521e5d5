//! Where an exported tree goes, and in which format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use nply_session::door::{self, AnyTree, Resources};

use crate::output::OutputError;
use crate::{files, interrupt};

/// The most nodes below the root of an export. A page of that many is over 100 MB.
pub(super) const MAX_NODES: u64 = 1_000_000;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExportFormat {
    Text,
    Dot,
    Json,
    Html,
}

pub(super) struct Target {
    format: ExportFormat,
    /// Standard output, if none.
    file: Option<PathBuf>,
}

impl Target {
    /// What `--export` and `--output` ask for. A file that cannot be written fails here, before any work.
    pub(super) fn choose(format: Option<ExportFormat>, output: Option<&Path>) -> Result<Option<Target>> {
        let format = match (format, output) {
            (None, None) => return Ok(None),
            (Some(format), _) => format,
            (None, Some(path)) => format_of(path).context("--output needs --export text, dot, json or html")?,
        };
        let file = output.filter(|&path| path != Path::new("-"));
        file.map(files::ensure_writable).transpose()?;
        Ok(Some(Target { format, file: file.map(Path::to_owned) }))
    }

    pub(super) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn write(&self, tree: Box<dyn AnyTree>, resources: &Resources) -> Result<()> {
        let format = match self.format {
            ExportFormat::Text => door::ExportFormat::Text,
            ExportFormat::Dot => door::ExportFormat::Dot,
            ExportFormat::Json => door::ExportFormat::Json,
            ExportFormat::Html => door::ExportFormat::Html,
        };
        let export = tree.export(format, resources)?;
        let fill = |out: &mut dyn Write| export(&mut Interruptible(out));
        let Some(file) = &self.file else {
            let mut out = BufWriter::new(io::stdout());
            return Ok(fill(&mut out).and_then(|()| out.flush()).map_err(OutputError)?);
        };
        files::replace(file, fill)
    }
}

/// Fails after Ctrl-C, so that a half-written file is thrown away.
struct Interruptible<'a>(&'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::happened() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn format_of(path: &Path) -> Option<ExportFormat> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "txt" => Some(ExportFormat::Text),
        "dot" | "gv" => Some(ExportFormat::Dot),
        "json" => Some(ExportFormat::Json),
        "html" | "htm" => Some(ExportFormat::Html),
        _ => None,
    }
}
