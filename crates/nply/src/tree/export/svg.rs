//! The tree as a picture for a report.

use std::io::{self, Write};

use super::listing::{Entry, Listing};
use super::miniature;
use super::placing::{Seat, place};
use super::wording::Wording;
use crate::board::Look;
use crate::{Surface, printable, xml_text};

/// The widest that a picture asks to be shown. A wider one is scaled down.
const ROOM: f64 = 1000.0;
/// Room for the title and the notes.
const NARROWEST: f64 = 520.0;
/// Left of the tree, for the names of the layers.
const GUTTER: f64 = 84.0;
const TOP: f64 = 40.0;
const LINE: f64 = 13.0;
/// About how wide a character of the usual size is.
const CHARACTER: f64 = 6.1;
const BEST: &str = "#b35900";

struct Sheet<'a> {
    wording: &'a Wording<'a>,
    entries: &'a [Entry],
    look: Option<Look>,
    is_traced: bool,
    /// Of every node's box.
    size: [f64; 2],
    seats: Vec<Seat>,
    /// Where the tree begins.
    left: f64,
}

pub(super) fn write(listing: Listing<'_>, is_traced: bool, out: &mut dyn Write) -> io::Result<()> {
    let (wording, entries) =
        (Wording { sides: listing.seen_sides, ..listing.wording }, Vec::from_iter(listing.entries));
    let look = entries[0].picture.as_ref().map(|picture| Look::new(wording.sides, picture));
    let mut sheet =
        Sheet { wording: &wording, entries: &entries, look, is_traced, size: [0.0; 2], seats: Vec::new(), left: 0.0 };
    sheet.size = entries.iter().map(|it| sheet.needs(it)).fold([0.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    let (seats, tree_width) = place(&entries, sheet.size[0] + 6.0, ROOM - GUTTER - 10.0);
    let width = (GUTTER + tree_width + 10.0).max(NARROWEST).ceil();
    (sheet.seats, sheet.left) = (seats, (GUTTER + width - 10.0 - tree_width) / 2.0);
    let notes = sheet.notes(((width - 24.0) / CHARACTER) as usize);
    let bottom = sheet.seats.iter().map(|seat| sheet.top(seat)).fold(0.0, f64::max) + sheet.size[1] + 26.0;
    let (height, scale) = ((bottom + notes.len() as f64 * (LINE + 2.0)).ceil(), (ROOM / width).min(1.0));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="nply-tree" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="11" text-anchor="middle" fill="#1f2328">"##,
        width * scale,
        height * scale
    )?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    writeln!(
        out,
        "{}",
        text([12.0, 22.0], r#"text-anchor="start" font-size="14" font-weight="bold""#, &wording.title())
    )?;
    writeln!(out, "{}", sheet.layers())?;
    // The best line lies over the other edges, and the boxes over them all.
    for entry in entries.iter().rev().filter(|it| !it.is_best).chain(entries.iter().filter(|it| it.is_best)) {
        write!(out, "{}", sheet.edge(entry).unwrap_or_default())?;
    }
    entries.iter().try_for_each(|entry| writeln!(out, "{}", sheet.node(entry)))?;
    for (note, line) in notes.iter().zip(0..) {
        writeln!(out, "{}", text([12.0, bottom + f64::from(line) * (LINE + 2.0)], r#"text-anchor="start""#, note))?;
    }
    writeln!(out, "</svg>")
}

impl Sheet<'_> {
    fn heading(&self, entry: &Entry) -> String {
        let number = entry.visit.filter(|_| self.is_traced).map(|visit| format!("#{} ", visit.order));
        number.unwrap_or_default() + &entry.label()
    }

    /// What stands under a node's board, or in its place.
    fn lines(&self, entry: &Entry) -> Vec<String> {
        let mut lines = if entry.picture.is_some() { Vec::new() } else { wrapped(&entry.position, 18) };
        if let Some(visit) = &entry.visit {
            lines.extend(self.wording.window(visit).into_iter().filter(|_| self.is_traced));
            lines.push(self.wording.returned(visit));
        }
        lines
    }

    /// The width and height of a box that holds `entry`.
    fn needs(&self, entry: &Entry) -> [f64; 2] {
        let ([width, height], lines) =
            (entry.picture.as_ref().map_or([0.0; 2], |it| miniature::size(it).1), self.lines(entry));
        let longest = lines.iter().chain([&self.heading(entry)]).map(|line| printable(line).chars().count()).max();
        [width.max(longest.unwrap_or(0) as f64 * CHARACTER) + 10.0, height + LINE * (1 + lines.len()) as f64 + 10.0]
    }

    fn top(&self, seat: &Seat) -> f64 {
        TOP + seat.row as f64 * (self.size[1] + 30.0)
    }

    fn edge(&self, entry: &Entry) -> Option<String> {
        let (from, to, [width, height]) = (&self.seats[entry.parent?], &self.seats[entry.id], self.size);
        let (x, y) = (self.left + to.x, self.top(to));
        let below = self.top(from) + height;
        let route = match (to.is_stacked, entry.parent) {
            (true, Some(0)) => format!(
                "M{:.1} {below:.1}v14H{:.1}V{:.1}h9",
                self.left + from.x,
                x - width / 2.0 - 9.0,
                y + height / 2.0
            ),
            (true, _) => format!("M{:.1} {below:.1}V{:.1}h9", x - width / 2.0 - 9.0, y + height / 2.0),
            (false, _) => format!("M{:.1} {below:.1}L{x:.1} {y:.1}", self.left + from.x),
        };
        Some(format!(r#"<path d="{route}" fill="none" {}/>"#, stroke(entry)))
    }

    fn node(&self, entry: &Entry) -> String {
        let (seat, [width, height]) = (&self.seats[entry.id], self.size);
        let (x, top) = (self.left + seat.x, self.top(seat));
        let (kind, fill, fading) = match (entry.visit, entry.is_best) {
            (Some(_), true) => ("best", "#fff1dc", ""),
            (Some(_), false) => ("visited", "#fff", ""),
            (None, _) => ("pruned", "#fff", r#" opacity="0.45""#),
        };
        let radius = if entry.is_chance { 16 } else { 5 };
        let frame =
            format!(r#"x="{:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}""#, x - width / 2.0);
        let mut parts = format!(r#"<g class="node {kind}"><rect {frame} fill="{fill}" {}/><g{fading}>"#, stroke(entry));
        parts += &text([x, top + LINE], r#"font-weight="bold""#, &self.heading(entry));
        let mut y = top + LINE + 4.0;
        if let Some((picture, look)) = entry.picture.as_ref().zip(self.look.as_ref()) {
            let (before, [width, height]) =
                (entry.parent.and_then(|id| self.entries[id].picture.as_ref()), miniature::size(picture).1);
            parts += &miniature::draw(picture, before, look, [x - width / 2.0, y]);
            y += height;
        }
        parts.extend(
            self.lines(entry).iter().zip(1..).map(|(line, count)| text([x, y + f64::from(count) * LINE], "", line)),
        );
        parts + "</g></g>"
    }

    /// Beside each row that is one ply: whose turn it is there.
    fn layers(&self) -> String {
        let layer = |ply: u32| {
            let open = || self.entries.iter().filter(|entry| entry.ply == ply && !entry.is_over);
            let mut movers = open().filter(|entry| !entry.is_chance).map(|entry| entry.turn);
            let (first, y) =
                (movers.next(), self.top(&Seat { row: ply as usize, ..Seat::default() }) + self.size[1] / 2.0);
            let lines = match first.map(|turn| (turn == self.wording.root_side, movers.all(|other| other == turn))) {
                Some((is_max, true)) => [if is_max { "MAX" } else { "MIN" }, self.wording.side(is_max)],
                Some((_, false)) => ["MAX or MIN", ""],
                None => ["", ""],
            };
            let lines = match lines {
                _ if !open().any(|entry| entry.is_chance) => lines,
                ["", _] => ["CHANCE", ""],
                [role, _] => [role, "or chance"],
            };
            let style = r##"text-anchor="start" fill="#57606a""##;
            text([12.0, y - LINE], style, &format!("ply {ply}"))
                + &text([12.0, y + 2.0], r#"text-anchor="start" font-weight="bold""#, lines[0])
                + &text([12.0, y + LINE + 4.0], style, lines[1])
        };
        (0..=self.wording.depth as u32).map(layer).collect()
    }

    /// The legend and the reasons for the cutoffs, in lines of at most `columns` characters.
    fn notes(&self, columns: usize) -> Vec<String> {
        let mut legend =
            "Each value is what alpha-beta returns; ≤ and ≥ mark a bound. Bold: the best line. Dashed: skipped."
                .to_owned();
        if self.entries.iter().any(|entry| !entry.merged.is_empty()) {
            legend += " ×N: that many symmetric moves.";
        }
        if self.wording.has_chance {
            legend += " Round: a roll is due, and the value is the average over the rolls, by the odds beside them.";
        }
        if let Some(Look { sides, colours, .. }) = self.look.filter(|look| look.surface != Surface::Wood) {
            let unnamed = sides.iter().zip(colours).filter(|(side, colour)| !side.eq_ignore_ascii_case(colour.name()));
            legend.extend(unnamed.map(|(side, colour)| format!(" {side} is {}.", colour.name().to_lowercase())));
        }
        let visits = self.entries.iter().filter_map(|entry| entry.visit).filter(|_| self.is_traced);
        let reasons = visits.filter_map(|visit| Some(format!("#{}: {}", visit.order, self.wording.reason(&visit)?)));
        [legend].into_iter().chain(reasons).flat_map(|note| wrapped(&note, columns)).collect()
    }
}

fn stroke(entry: &Entry) -> String {
    match (entry.visit, entry.is_best) {
        (Some(_), true) => format!(r#"stroke="{BEST}" stroke-width="2""#),
        (Some(_), false) => r##"stroke="#57606a""##.to_owned(),
        (None, _) => r##"stroke="#9aa3ad" stroke-dasharray="4 3""##.to_owned(),
    }
}

fn text([x, y]: [f64; 2], style: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, xml_text(content))
}

/// SVG breaks no line by itself. This breaks at a space where it can.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let (mut rest, mut lines): (&[char], _) = (&Vec::from_iter(text.chars()), Vec::new());
    while rest.len() > columns {
        let end = rest[..=columns].iter().rposition(|&character| character == ' ').map_or(columns, |space| space + 1);
        lines.push(String::from_iter(&rest[..end]));
        rest = &rest[end..];
    }
    lines.into_iter().chain([String::from_iter(rest)]).collect()
}
