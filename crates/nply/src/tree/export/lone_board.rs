//! One board as a picture of its own, for a notebook.

use std::fmt::Write;

use super::miniature;
use crate::board::Look;
use crate::{Picture, Spot, xml_text};

/// In pixels.
const CELL: f64 = 36.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 18.0;
/// About how wide a character of a caption is.
const CHARACTER: f64 = 7.0;

/// `picture` as SVG, with its labels and with `captions` below it.
pub fn board_svg(picture: &Picture, look: &Look, captions: &[String]) -> String {
    let (cell, size) = miniature::size(picture);
    let [board_width, board_height] = size.map(|length| length * CELL / cell);
    let longest = captions.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let width = 2.0 * MARGIN + board_width.max(CHARACTER * longest as f64);
    let height = 1.5 * MARGIN + board_height + LINE * captions.len() as f64;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle" fill="#1f2328"><rect width="100%" height="100%" fill="#fff"/><g transform="translate({MARGIN} {MARGIN}) scale({:.4})">{}</g>"##,
        CELL / cell,
        miniature::draw(picture, None, look, [0.0; 2])
    );
    let mut text = |[x, y]: [f64; 2], style: &str, text: &str| {
        let _ = write!(svg, r#"<text x="{:.1}" y="{:.1}"{style}>{}</text>"#, MARGIN + x, MARGIN + y, xml_text(text));
    };
    let edge = |index: usize| CELL * index as f64;
    for (column, label) in picture.column_labels.iter().enumerate() {
        text([edge(column) + CELL / 2.0, -7.0], "", label);
    }
    for (row, label) in picture.row_labels.iter().enumerate() {
        text([-MARGIN / 2.0, edge(row) + CELL / 2.0 + 5.0], "", label);
    }
    for (spot, name) in &picture.names {
        if let Spot::Cell { column, row } = *spot {
            text([edge(column) + 1.0, edge(row) + 8.0], r#" font-size="8" text-anchor="start""#, name);
        }
    }
    for (caption, line) in captions.iter().zip(1..) {
        text([0.0, board_height + LINE * f64::from(line)], r#" text-anchor="start""#, caption);
    }
    svg + "</svg>"
}
