//! The graph in Graphviz, and the pictures in SVG.

use assert_cmd::Command;

use super::hostile;
use crate::browser::{Browser, Device};
use crate::support::{Run, nply};

fn render(dot: String) -> String {
    let (svg, warnings) = Command::new("dot").arg("-Tsvg").write_stdin(dot).exits(0);
    assert_eq!(warnings, "");
    svg
}

#[test]
#[ignore = "needs graphviz"]
fn graphviz_draws_every_node_with_its_marks() {
    let svg = render(nply("tree tictactoe --depth 2 --export dot").text());
    let nodes = ["best", "visited", "pruned"].map(|kind| svg.matches(&format!(r#"class="node {kind}""#)).count());
    assert_eq!(nodes, [3, 33, 46]);
}

#[test]
#[ignore = "needs graphviz"]
fn graphviz_shows_a_games_text_as_text() {
    let svg = render(hostile::exported(|export, out| export.dot(out)));
    assert_eq!(svg.matches(r#"class="node "#).count(), 2);
    assert!(!svg.contains("<img"));
    // The title twice, the move, two boards and two tooltips.
    assert_eq!(svg.matches(r"&quot;]}\N&amp;lt;").count(), 7, "{svg}");
}

/// The picture's width in pixels.
fn width(svg: &str) -> f64 {
    svg.split_once(" width=\"").and_then(|(_, rest)| rest.split('"').next()?.parse().ok()).unwrap()
}

#[test]
fn a_picture_fits_a_report_and_merges_symmetric_moves() {
    for (option, nodes) in [("", 82), ("--symmetry", 16)] {
        let svg = nply(&format!("tree tictactoe --depth 2 --export svg {option}")).text();
        assert_eq!(svg.matches(r#"class="node "#).count(), nodes);
        assert!(width(&svg) <= 1000.0, "{}", width(&svg));
    }
    assert!(nply("tree othello --depth 7 --export svg").error().contains("5,000"));
}

#[test]
#[ignore = "needs chromium"]
fn pictures_are_well_formed_and_show_a_games_text_as_text() {
    let mut browser = Browser::new(Device::Desktop);
    let mut show = |svg: String| {
        let path = browser.file("picture.svg", svg.as_bytes());
        browser.go_to(&format!("file://{path}"));
        assert_eq!(browser.count("parsererror, img, script"), 0);
        browser.text("svg")
    };
    assert!(show(hostile::exported(|export, out| export.svg(out))).contains("</script><img"));
    let chart = show(nply("tree othello --depth 6 --export chart").text());
    assert!(["minimax", "alpha-beta", "engine"].iter().all(|name| chart.to_lowercase().contains(name)), "{chart}");
}
