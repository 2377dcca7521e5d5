//! How the work of each search grows with its depth, as bars on a log scale.

use std::io::{self, Write};

use nply::tree::Pruning;
use nply::xml_text;
use nply_session::words;

/// Told apart with any colour vision, and in grey.
const SEARCHES: [(&str, &str); 3] = [("minimax", "#b8c0c9"), ("alpha-beta", "#e08a1e"), ("engine", "#1b5fa8")];
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 400.0;
/// The edges of the plot.
const LEFT: f64 = 104.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = HEIGHT - 48.0;
/// The most depths that are labelled.
const LABELS: usize = 24;

pub(super) fn write(game: &str, rows: &[Pruning], out: &mut dyn Write) -> io::Result<()> {
    let visits = |row: &Pruning| [row.minimax, row.alphabeta, row.pvs];
    let decades = (rows.iter().flat_map(visits).max().unwrap_or(0) as f64).log10().ceil().max(1.0);
    let height_of = |nodes: f64| (BOTTOM - TOP) * nodes.log10() / decades;
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="nply-chart" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">
<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>
<text x="16" y="24" font-size="14" font-weight="bold">{}: nodes visited, on a log scale</text>
<text x="{}" y="{}" text-anchor="middle">depth, in plies</text>"##,
        xml_text(game),
        (LEFT + RIGHT) / 2.0,
        HEIGHT - 10.0
    )?;
    for decade in 0..=decades as i32 {
        let y = BOTTOM - height_of(10f64.powi(decade));
        let label = if decade <= 9 { words::count(10u64.pow(decade as u32)) } else { format!("1e{decade}") };
        writeln!(out, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#d8dde3"/>"##)?;
        writeln!(out, r#"<text x="{}" y="{:.1}" text-anchor="end">{label}</text>"#, LEFT - 8.0, y + 4.0)?;
    }
    for ((name, colour), x) in SEARCHES.into_iter().zip([LEFT, LEFT + 100.0, LEFT + 210.0]) {
        writeln!(out, r#"<rect x="{x}" y="37" width="12" height="12" fill="{colour}"/>"#)?;
        writeln!(out, r#"<text x="{}" y="47">{name}</text>"#, x + 18.0)?;
    }
    let pitch = (RIGHT - LEFT) / rows.len() as f64;
    let bar = (pitch / 3.8).min(32.0);
    for (index, row) in rows.iter().enumerate() {
        let (middle, depth) = (LEFT + pitch * (index as f64 + 0.5), row.count.ply);
        for (((name, colour), nodes), place) in SEARCHES.into_iter().zip(visits(row)).zip([-1.5, -0.5, 0.5]) {
            let (x, height) = (middle + place * bar, height_of(nodes.max(1) as f64));
            let size = format!(r#"x="{x:.1}" y="{:.1}" width="{bar:.1}" height="{height:.1}""#, BOTTOM - height);
            let tip = format!("{name} to depth {depth}: {}", words::counted(nodes, "node"));
            writeln!(out, r#"<rect class="{name}" {size} fill="{colour}"><title>{tip}</title></rect>"#)?;
        }
        if (index + 1) % rows.len().div_ceil(LABELS) == 0 {
            writeln!(out, r#"<text x="{middle:.1}" y="{}" text-anchor="middle">{depth}</text>"#, BOTTOM + 18.0)?;
        }
    }
    writeln!(out, "</svg>")
}
