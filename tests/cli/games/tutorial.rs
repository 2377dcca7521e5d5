//! The tutorial's code. Its `rust` blocks are doctests, and its `rs` blocks are excerpts from our games.

const TUTORIAL: &str =
    concat!(include_str!("../../../docs/plugging-in.md"), include_str!("../../../docs/speed-hooks.md"));
const EXAMPLES: [&str; 15] = [
    include_str!("../../../examples/nim.rs"),
    include_str!("../../../examples/kalah.rs"),
    include_str!("../../../examples/pig.rs"),
    include_str!("../../../crates/cli/main.rs"),
    include_str!("../../../examples/chess.rs"),
    include_str!("../../../examples/hex.rs"),
    include_str!("../../../examples/mnk.rs"),
    include_str!("../../../crates/connect-four/src/drawing.rs"),
    include_str!("../../../crates/connect-four/src/rules.rs"),
    include_str!("../../../crates/checkers/src/drawing.rs"),
    include_str!("../../../crates/checkers/src/rules.rs"),
    include_str!("../../../crates/gobblers/src/rules.rs"),
    include_str!("../../../crates/ur/src/rules.rs"),
    include_str!("../../../crates/site/src/main.rs"),
    include_str!("../../../benches/peers/go.rs"),
];

/// `code` with a line break around every line, and no indentation.
fn unindented(code: &str) -> String {
    code.lines().fold("\n".to_owned(), |text, line| text + line.trim() + "\n")
}

#[test]
fn every_excerpt_is_in_an_example() {
    let (tutorial, examples) = (unindented(TUTORIAL), EXAMPLES.map(unindented));
    let blocks: Vec<&str> = tutorial.split("```rs").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() >= 10, "the excerpts were not found");
    // A block may join pieces that lie apart in their file.
    for piece in blocks.iter().flat_map(|block| block.split("\n\n")) {
        let piece = unindented(piece.trim());
        assert!(examples.iter().any(|example| example.contains(&piece)), "no example has:{piece}");
    }
}
