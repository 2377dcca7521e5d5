//! The scripts and styles of nply's board, and of the page that explores an exported tree.
//!
//! This crate serves nply's own, and all of it may change in any release.

macro_rules! included {
    ($folder:literal: $($name:literal),*) => { [$(($name, include_str!(concat!("../", $folder, "/", $name)))),*] };
}

/// The name and the content of each file that draws a board. A module comes after those that it imports.
pub const BOARD: [(&str, &str); 9] = included!["board":
    "theme.css", "board.css", "dom.js", "address.js", "picture.js", "layout.js", "ground.js", "pieces.js", "board.js"];

const TREE: [(&str, &str); 7] = included!["tree":
    "tree.css", "nodes.js", "walk.js", "columns.js", "details.js", "lesson.js", "explorer.js"];

/// The markup of a tree's page.
pub const TREE_BODY: &str = include_str!("../tree/body.html");

/// Its style sheets as one.
pub fn tree_style() -> String {
    tree_files(".css").collect()
}

/// Its modules as one, since a page that is a single file can import nothing. Their names must differ.
pub fn tree_script() -> String {
    let mut is_in_import = false;
    let is_kept = |line: &&str| {
        let is_import = is_in_import || line.starts_with("import ");
        is_in_import = is_import && !line.contains(';');
        !is_import && !line.trim_start().starts_with("/** @import")
    };
    tree_files(".js").flat_map(|module| module.split_inclusive('\n')).filter(is_kept).collect()
}

fn tree_files(extension: &'static str) -> impl Iterator<Item = &'static str> {
    BOARD.into_iter().chain(TREE).filter(move |(name, _)| name.ends_with(extension)).map(|(_, text)| text)
}
