//! A small board for print: pale, and with no style sheet, which word processors would drop.

use std::fmt::Write;

use crate::board::{Look, columns};
use crate::{Cell, Colour, Picture, Piece, Shape, Side, Spot, Surface, Tiling, xml_text};

/// A cell is this wide in a miniature's own units.
const UNIT: f64 = 10.0;
const HEXAGON: &str = "m0-5.77 5 2.89v5.77l-5 2.89-5-2.89v-5.77z";
const SQUARE: &str = "m-5-5h10v10h-10z";

/// The side of a cell in pixels, and the width and height of the board.
pub(super) fn size(picture: &Picture) -> (f64, [f64; 2]) {
    let (columns, rows) = (columns(picture) as f64, picture.rows.len() as f64);
    let is_text = |cell: &Cell| matches!(cell, Cell::Text(_) | Cell::Piece(Piece { shape: Shape::Glyph { .. }, .. }));
    let has_text = picture.rows.iter().flatten().any(is_text);
    let cell = (72.0 / columns.max(rows)).clamp(if has_text { 13.0 } else { 6.0 }, 15.0).floor();
    let slanted = [columns + (rows - 1.0) / 2.0, 0.866 * rows + 0.29];
    (cell, if picture.tiling == Tiling::Hexagons { slanted } else { [columns, rows] }.map(|cells| cells * cell))
}

/// `picture` with its top left corner at `[x, y]`. The cells that differ from the one `before` are tinted.
pub(super) fn draw(picture: &Picture, before: Option<&Picture>, look: &Look, [x, y]: [f64; 2]) -> String {
    let is_slanted = picture.tiling == Tiling::Hexagons;
    let (mut ground, mut pieces) = (String::new(), String::new());
    for (row, cells) in picture.rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| **cell != Cell::Gap) {
            let (across, down) = (column as f64 + 0.5, row as f64);
            let [x, y] = if is_slanted { [across + down / 2.0, 0.866 * down + 0.577] } else { [across, down + 0.5] };
            let centre = [x * UNIT, y * UNIT];
            let fill = match look.surface {
                _ if picture.decisive.contains(&Spot::Cell { column, row }) => "#d5bcf2",
                _ if before.is_some_and(|it| it.rows.get(row).and_then(|it| it.get(column)) != Some(cell)) => "#ffe48a",
                Surface::Felt => "#bfe0c8",
                Surface::Rack => "#dce7fb",
                Surface::Chequers if (row + column) % 2 == 1 => "#d2b48c",
                _ => "#fff",
            };
            let outline = if is_slanted { HEXAGON } else { SQUARE };
            let _ = write!(ground, r#"<path d="M{:.2} {:.2}{outline}" fill="{fill}"/>"#, centre[0], centre[1]);
            pieces += &content(cell, look, centre);
        }
    }
    let scale = size(picture).0 / UNIT;
    format!(
        r##"<g transform="translate({x:.1} {y:.1}) scale({scale})"><g stroke="#8b949e" stroke-width="0.4">{ground}</g>{pieces}</g>"##
    )
}

fn content(cell: &Cell, look: &Look, [x, y]: [f64; 2]) -> String {
    let Piece { side, shape } = match cell {
        Cell::Piece(piece) => *piece,
        Cell::Text(text) => {
            let size = (15.0 / text.chars().count() as f64).min(7.0);
            return format!(r#"<text x="{x:.2}" y="{:.2}" font-size="{size:.1}">{}</text>"#, y + 2.5, xml_text(text));
        }
        Cell::Empty | Cell::Gap => return String::new(),
    };
    let colour = look.colours[side.index()].hex();
    let disc = |radius: f64, paint: &str| format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" {paint}/>"#);
    let filled = format!(r##"fill="{colour}" stroke="#24292f" stroke-width="0.4""##);
    let stroked = format!(r#"fill="none" stroke="{colour}" stroke-width="1.4" stroke-linecap="round""#);
    match (shape, side) {
        (Shape::Mark, Side::First) => format!(r#"<path d="M{x:.2} {y:.2}m-2.6-2.6 5.2 5.2m0-5.2-5.2 5.2" {stroked}/>"#),
        (Shape::Mark, Side::Second) => disc(2.9, &stroked),
        (Shape::Small, _) => disc(1.7, &filled),
        (Shape::Medium, _) => disc(2.9, &filled),
        (Shape::King, _) => disc(4.1, &filled) + &disc(1.8, r##"fill="#e0a818""##),
        // U+FE0E asks for the plain character, where a font has an emoji too.
        (Shape::Glyph { symbol, .. }, _) => format!(
            r##"<text x="{x:.2}" y="{:.2}" font-size="10" fill="{colour}" stroke="#24292f" stroke-width="{}" paint-order="stroke">{}&#xfe0e;</text>"##,
            y + 3.6,
            if look.colours[side.index()] == Colour::Black { 0.0 } else { 1.0 },
            xml_text(&symbol.to_string())
        ),
        (Shape::Disc | Shape::Large, _) => disc(4.1, &filled),
    }
}
