//! Aligned columns.

use anyhow::Result;
use nply::printable;
use unicode_width::UnicodeWidthStr;

use super::streams::line;

/// Columns of text, aligned to the right unless their heading starts with `<`.
pub(crate) struct TextTable {
    left_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl TextTable {
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> TextTable {
        let (left_aligned, headings) =
            headings.into_iter().map(|text| (text.starts_with('<'), text.trim_start_matches('<').to_owned())).unzip();
        TextTable { left_aligned, rows: vec![headings] }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }

    pub(crate) fn render(&self) -> String {
        let width = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..self.left_aligned.len()).map(|column| width(column).unwrap_or(0)).collect();
        let render_row = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(&self.left_aligned).map(|((cell, width), &left)| {
                let padding = " ".repeat(width - cell.width());
                if left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        self.rows.iter().map(render_row).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn print(&self) -> Result<()> {
        line(&self.render())
    }
}
