//! The files of `page/`, built into the binary. A request can name these, and nothing else.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

pub(super) const BOARD_STYLE: &str = include_str!("page/board.css");

/// What shows a trace. An exported page holds all of these.
pub(super) const VIEWER: Files = files![
    "board.css",
    "viewer.css",
    "board.js",
    "card.js",
    "counters.js",
    "dom.js",
    "icons.js",
    "legend.js",
    "list.js",
    "margins.js",
    "print.js",
    "timeline.js",
    "shell.js",
    "stage.js",
    "viewer.js",
    "words.js",
    "standalone.js",
    "icon.svg",
];

/// What the workbench adds.
const WORKBENCH: Files = files![
    "index.html",
    "workbench.css",
    "api.js",
    "available.js",
    "compare.js",
    "controls.js",
    "dialogs.js",
    "game.js",
    "keypad.js",
    "lattice.js",
    "library.js",
    "main.js",
    "open.js",
    "orders.js",
    "saved.js",
    "search.js",
    "typed.js",
    "rules.js",
    "selection.js",
    "sources.js",
];

/// The type and the text of the file at a path.
pub(super) fn served(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, text) = VIEWER.iter().chain(WORKBENCH).find(|file| file.0 == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
