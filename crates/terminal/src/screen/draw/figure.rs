//! Round and slanting shapes at any size, out of block characters.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Color;

/// A shape around the origin. A radius of 1 touches the nearest sides of its area.
#[derive(Clone, Copy)]
pub(super) enum Figure {
    /// `width` squeezes it, as when it turns over.
    Disc {
        radius: f32,
        width: f32,
    },
    Ring,
    Cross,
}

impl Figure {
    pub(super) fn disc(radius: f32) -> Figure {
        Figure::Disc { radius, width: 1.0 }
    }

    fn contains(self, x: f32, y: f32) -> bool {
        match self {
            Figure::Disc { radius, width } => (x / width).hypot(y) <= radius,
            Figure::Ring => (0.5..=0.8).contains(&x.hypot(y)),
            Figure::Cross => (x.abs() - y.abs()).abs() <= 0.21 && x.abs().max(y.abs()) <= 0.8,
        }
    }

    /// Gives each character of `area` the block that is most like its part of the shape.
    pub(super) fn paint(self, area: Rect, color: Color, background: Color, buffer: &mut Buffer) {
        let (width, height) = (f32::from(area.width), 2.0 * f32::from(area.height));
        let unit = width.min(height) / 2.0;
        // Even steps make a straighter slant than the closest fit does.
        let blocks = if matches!(self, Figure::Cross) { &BLOCKS[..QUARTERS] } else { &BLOCKS };
        for position in area.intersection(buffer.area).positions() {
            let covered = dots(|column, row| {
                let x = f32::from(position.x - area.x) + (f32::from(column) + 0.5) / 8.0;
                let y = 2.0 * (f32::from(position.y - area.y) + (f32::from(row) + 0.5) / 8.0);
                self.contains((x - width / 2.0) / unit, (y - height / 2.0) / unit)
            });
            let (block, is_inverse) = nearest_block(covered, blocks);
            let (ink, paper) = if is_inverse { (background, color) } else { (color, background) };
            buffer[position].set_char(block).set_fg(ink).set_bg(paper);
        }
    }
}

/// A character as 8 by 8 dots: a byte a row from the top, the lowest bit at the left.
fn dots(is_set: impl Fn(u8, u8) -> bool) -> u64 {
    (0..64).filter(|dot| is_set(dot % 8, dot / 8)).map(|dot| 1 << dot).sum()
}

/// How many of the blocks are made of quarters.
const QUARTERS: usize = 7;

/// With their inverses, these are blank and full, every half and quarter, and eighths from below and above.
const BLOCKS: [(char, u64); 13] = [
    (' ', 0),
    ('▄', !0 << 32),
    ('▌', 0x0f0f_0f0f_0f0f_0f0f),
    ('▘', 0x0000_0000_0f0f_0f0f),
    ('▝', 0x0000_0000_f0f0_f0f0),
    ('▖', 0x0f0f_0f0f_0000_0000),
    ('▗', 0xf0f0_f0f0_0000_0000),
    ('▁', !0 << 56),
    ('▂', !0 << 48),
    ('▃', !0 << 40),
    ('▅', !0 << 24),
    ('▆', !0 << 16),
    ('▇', !0 << 8),
];

/// The block that differs from `covered` in the fewest dots, and whether its colours are to be swapped.
fn nearest_block(covered: u64, blocks: &[(char, u64)]) -> (char, bool) {
    let candidates = blocks.iter().flat_map(|&(block, dots)| [(block, false, dots), (block, true, !dots)]);
    let nearest = candidates.min_by_key(|&(.., dots)| (dots ^ covered).count_ones());
    nearest.map_or((' ', false), |(block, is_inverse, _)| (block, is_inverse))
}
