//! The pencil genres: star battle, akari, takuzu, skyscrapers, calcudoku, slitherlink, masyu and hitori.

mod commands;
mod engine;
mod reading;
mod shared;
#[path = "../support/mod.rs"]
mod support;

use hence::generate::Generator;
use hence::read::{Options, Reader};
use hence::{Outcome, Puzzle, Trace};

const GENRES: [&str; 8] = [
    "akari",
    "calcudoku",
    "hitori",
    "masyu",
    "skyscrapers",
    "slitherlink",
    "star-battle",
    "takuzu",
];

/// The one puzzle of a text, or the error in its place. The kind may be empty.
fn read(kind: &str, text: &str) -> Result<Puzzle, String> {
    let options =
        if kind.is_empty() { Options::default() } else { Options::default().with_kind(kind) };
    let mut all = Vec::from_iter(Reader::new("in", text.as_bytes(), options));
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0).map_err(|error| error.to_string())
}

fn generated(kind: &str, side: usize, count: usize) -> Vec<Puzzle> {
    let puzzles = Generator::new(kind).size(side, side).puzzles(7).unwrap();
    puzzles.take(count).map(Result::unwrap).collect()
}

/// The default trace, which must reach this solution, and verify in full once it is stored.
#[track_caller]
fn explained(puzzle: &Puzzle, solution: &str) -> Trace {
    let trace = support::solver("default").explain(puzzle);
    support::assert_keeps(puzzle, trace.steps(), solution);
    assert_eq!(trace.outcome(), Outcome::Solved, "{}", puzzle.to_json());
    let found = Trace::from_json(&trace.to_json()).unwrap().verify();
    assert!(found.is_complete(), "{found:?} in {}", puzzle.to_json());
    trace
}
