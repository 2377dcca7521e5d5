//! The files of the page.

/// Where the page finds the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// In the program that serves it.
    Server,
    /// In WebAssembly.
    Workers,
}

macro_rules! included {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../page/", $name)))),*] };
}

/// Each file's name and content.
pub fn files(backend: Backend) -> impl Iterator<Item = (&'static str, &'static str)> {
    let common = included![
        "index.html",
        "icon.svg",
        "page.css",
        "panel.css",
        "small.css",
        "dialogs.css",
        "marks.css",
        "app.js",
        "chooser.js",
        "clocks.js",
        "controls.js",
        "download.js",
        "earlier.js",
        "ending.js",
        "game.js",
        "graph.js",
        "marks.js",
        "motion.js",
        "moves.js",
        "notice.js",
        "offer.js",
        "panel.js",
        "players.js",
        "pointer.js",
        "rows.js",
        "sharing.js",
        "shelf.js",
        "shelved.js",
        "sound.js",
        "tab.js",
        "table.js",
        "targets.js",
    ];
    let own: &[_] = match backend {
        Backend::Server => &[("main.js", include_str!("../page/served.js"))],
        Backend::Workers => {
            &[("main.js", include_str!("../page/static.js")), ("worker.js", include_str!("../page/worker.js"))]
        }
    };
    nply_page::BOARD.into_iter().chain(common).chain(own.iter().copied())
}
