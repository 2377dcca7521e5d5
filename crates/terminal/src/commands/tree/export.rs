//! Where an exported tree goes, and in which format.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nply::record::decode_text;
use nply_session::erased;

use crate::files::OutputFile;
use crate::output::OutputError;
use crate::{files, interrupt};

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExportFormat {
    /// An outline
    Text,
    /// A graph for Graphviz
    Dot,
    /// Every node as data
    Json,
    /// A page, which also steps through the search
    Html,
    /// A picture of a small tree
    Svg,
    /// The nodes that each search visits, by depth, as SVG
    Chart,
}

impl ExportFormat {
    /// `None` for the one that shows no tree.
    pub(super) fn of_tree(self) -> Option<erased::ExportFormat> {
        Some(match self {
            ExportFormat::Text => erased::ExportFormat::Text,
            ExportFormat::Dot => erased::ExportFormat::Dot,
            ExportFormat::Json => erased::ExportFormat::Json,
            ExportFormat::Html => erased::ExportFormat::Html,
            ExportFormat::Svg => erased::ExportFormat::Svg,
            ExportFormat::Chart => return None,
        })
    }
}

pub(super) struct Destination {
    pub(super) format: ExportFormat,
    /// Standard output, if none.
    file: Option<OutputFile>,
}

impl Destination {
    /// What `--export` and `--output` ask for. A file that cannot be written fails here, before any work.
    pub(super) fn choose(
        format: Option<ExportFormat>,
        output: Option<&Path>,
        overwrite: bool,
    ) -> Result<Option<Destination>> {
        let format = match (format, output) {
            (None, None) => return Ok(None),
            (Some(format), _) => format,
            (None, Some(path)) => {
                format_of(path).context("--output needs --export text, dot, json, html, svg or chart")?
            }
        };
        let file = output.filter(|&path| path != Path::new("-"));
        let file = file.map(|path| OutputFile::checked(path, overwrite, &|| ensure_export(path))).transpose()?;
        Ok(Some(Destination { format, file }))
    }

    pub(super) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn write(self, export: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let fill = |out: &mut dyn Write| export(&mut Interruptible(out));
        let Some(mut file) = self.file else {
            let mut out = BufWriter::new(io::stdout());
            return Ok(fill(&mut out).and_then(|()| out.flush()).map_err(OutputError)?);
        };
        file.replace(&fill)?;
        file.finish()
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

/// Fails unless a file begins as an export does, in any format and of any game.
fn ensure_export(path: &Path) -> Result<()> {
    let text = decode_text(&files::head(path)?);
    let is_title = |line: &str| line.contains(" to depth ") && line.contains(", values for ");
    let lines: Vec<&str> = text.lines().take(6).collect();
    let is_export = match lines[..] {
        [title, root, ..] if is_title(title) => root.starts_with("root  "),
        ["digraph tree {", ..] => lines.iter().any(|line| line.starts_with("  label=") && is_title(line)),
        ["<!DOCTYPE html>", .., policy, "<title>Game tree</title>"] => policy.contains("default-src 'none'"),
        [root, _, ..] if root.starts_with("<svg ") => root.contains(r#" class="nply-"#),
        [line] => line.starts_with(r#"{"game":"#) && line.contains(r#","nodes":[{"id":0,"parent":null,"#),
        _ => false,
    };
    ensure!(is_export, "it is not an exported tree");
    Ok(())
}

fn format_of(path: &Path) -> Option<ExportFormat> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "txt" => Some(ExportFormat::Text),
        "dot" | "gv" => Some(ExportFormat::Dot),
        "json" => Some(ExportFormat::Json),
        "html" | "htm" => Some(ExportFormat::Html),
        "svg" => Some(ExportFormat::Svg),
        _ => None,
    }
}
