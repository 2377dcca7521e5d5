//! What the terminal can show, and the colours of a board.

use std::env;

use nply::board::Look;
use nply::{Colour, Side, Spot};
use nply_session::board::Board;
use ratatui_core::style::{Color, Style};

/// How the screen is drawn. Each reads alike on a dark and a light terminal: a painted
/// board brings its own background, and all else keeps the terminal's own two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// Painted, in exact colours.
    TrueColor,
    /// Painted, in the standard 256 colours.
    Indexed,
    /// Ruled with line characters, with no colour.
    Lines,
    /// Ruled in ASCII, with no colour.
    Ascii,
}

impl Theme {
    pub(crate) fn detect() -> Theme {
        Theme::from_variables(&|name| env::var(name).ok())
    }

    pub(super) fn from_variables(variable: &dyn Fn(&str) -> Option<String>) -> Theme {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let locale = set("LC_ALL").or_else(|| set("LC_CTYPE")).or_else(|| set("LANG"));
        let terminal = set("TERM").unwrap_or_default();
        if locale.is_some_and(|locale| !locale.replace('-', "").contains("utf8")) || terminal.starts_with("vt") {
            Theme::Ascii
        } else if set("NO_COLOR").is_some() || ["linux", "ansi"].contains(&terminal.as_str()) {
            Theme::Lines
        } else if set("COLORTERM").is_some_and(|depth| depth == "truecolor" || depth == "24bit") {
            Theme::TrueColor
        } else {
            Theme::Indexed
        }
    }

    pub(super) fn is_painted(self) -> bool {
        matches!(self, Theme::TrueColor | Theme::Indexed)
    }

    /// `unicode`, where the terminal has it.
    pub(super) fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self == Theme::Ascii { ascii } else { unicode }
    }

    pub(super) fn alert(self) -> Style {
        if self.is_painted() { Style::new().bold().fg(self.color(ALERT)) } else { Style::new().bold() }
    }

    pub(super) fn accent(self) -> Style {
        if self.is_painted() { Style::new().bold().fg(self.color(ACCENT)) } else { Style::new().bold() }
    }

    fn color(self, (rgb, index): Paint) -> Color {
        if self == Theme::TrueColor { Color::from_u32(rgb) } else { Color::Indexed(index) }
    }

    /// The colours for `board`, if this theme has any.
    pub(crate) fn palette(self, board: &Board) -> Option<Palette> {
        let Look { colours, surface, .. } = board.look();
        let pieces = colours.map(|colour| match colour {
            Colour::Black => BLACK,
            Colour::White => WHITE,
            Colour::Red => (0xe83c38, 196),
            Colour::Yellow => (0xfad02c, 220),
            Colour::Orange => (0xff9a3c, 208),
            Colour::Blue => (0x6cc8ff, 117),
            Colour::Green => (0x6cd870, 77),
        });
        let surface = match surface {
            nply::Surface::Felt => FELT,
            nply::Surface::Rack => RACK,
            nply::Surface::Chequers if board.has_glyphs() => MID_CHEQUERS,
            nply::Surface::Chequers => CHEQUERS,
            nply::Surface::Honeycomb => HONEYCOMB,
            nply::Surface::Wood => WOOD,
            nply::Surface::Slate => SLATE,
        };
        let [frame, light, dark, shade, changed, played, cursor] = surface.map(|paint| self.color(paint));
        self.is_painted().then(|| Palette {
            frame,
            squares: [light, dark],
            shade,
            changed,
            played,
            cursor,
            best: self.color(BEST),
            pieces: pieces.map(|paint| self.color(paint)),
            black: self.color(BLACK),
            white: self.color(WHITE),
            has_holes: surface == RACK || surface == HONEYCOMB,
        })
    }
}

pub(crate) struct Palette {
    pub(super) frame: Color,
    pub(super) squares: [Color; 2],
    /// For pits, holes and the dot on a legal move.
    pub(crate) shade: Color,
    pub(super) changed: Color,
    pub(super) played: Color,
    pub(super) cursor: Color,
    pub(super) best: Color,
    pub(super) black: Color,
    pub(crate) white: Color,
    pub(super) has_holes: bool,
    pieces: [Color; 2],
}

impl Palette {
    /// What lies under `spot` when nothing marks it.
    pub(crate) fn ground(&self, spot: Spot) -> Color {
        if let Spot::Cell { column, row } = spot { self.squares[(column + row) % 2] } else { self.frame }
    }

    pub(crate) fn piece(&self, side: Side) -> Color {
        self.pieces[side.index()]
    }

    /// A colour that can be read on that side's pieces.
    pub(super) fn ink(&self, side: Side) -> Color {
        if self.piece(side) == self.black { self.white } else { self.black }
    }
}

/// An exact colour, and its stand-in among the standard 256.
type Paint = (u32, u8);

const BLACK: Paint = (0x14161a, 16);
const WHITE: Paint = (0xf5f4ee, 231);

// Mid tones, which show on black and on white.
const ALERT: Paint = (0xe04c44, 167);
const ACCENT: Paint = (0x2290c8, 32);
const BEST: Paint = (0x8a52c8, 97);

/// The frame, light and dark squares, shade, and the squares that changed, were played, and have the cursor.
type Surface = [Paint; 7];

const FELT: Surface =
    [(0x173f2b, 22), (0x2f8f5b, 29), (0x298352, 28), (0x175533, 22), (0x6ca048, 106), (0xc4a634, 178), (0x4696d8, 33)];
const RACK: Surface =
    [(0x183c9c, 19), (0x2052cc, 26), (0x2052cc, 26), (0x0c183c, 17), (0x4878dc, 27), (0xb89428, 136), (0x40a0e8, 39)];
const SLATE: Surface = [
    (0x222733, 235),
    (0x414a5e, 239),
    (0x353d4e, 237),
    (0x929cb4, 246),
    (0x3c6650, 23),
    (0x6a6238, 58),
    (0x3462a0, 25),
];
const CHEQUERS: Surface =
    [(0x4a2c16, 52), (0xe8d4a8, 223), (0x94643c, 137), (0x4a2c16, 52), (0x6c8848, 65), (0xb89428, 136), (0x4696d8, 33)];
/// A thin white character would be lost on the light squares of [`CHEQUERS`].
const MID_CHEQUERS: Surface =
    [(0x4a2c16, 52), (0xb8905e, 137), (0x8c6238, 94), (0x4a2c16, 52), (0x6c8848, 65), (0x9c9428, 100), (0x4696d8, 33)];
const HONEYCOMB: Surface = [
    (0x222733, 235),
    (0x353d4e, 237),
    (0x353d4e, 237),
    (0x606a80, 241),
    (0x3c6650, 23),
    (0x8a7c38, 100),
    (0x3462a0, 25),
];
const WOOD: Surface = [
    (0x5c381c, 94),
    (0xa87440, 137),
    (0xa87440, 137),
    (0x4a2c16, 52),
    (0xc09050, 179),
    (0xe4c054, 221),
    (0x4696d8, 33),
];
