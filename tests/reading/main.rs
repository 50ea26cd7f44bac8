//! Puzzles in the forms that people have, a clear error for what cannot be read, and the limits.

mod batches;
mod damage;
mod data;
mod forms;
mod french;
mod limits;
mod programs;
mod properties;
mod spellings;
mod sudoku;
#[path = "../support/mod.rs"]
mod support;

use hence::Puzzle;
use hence::read::{Options, Reader};

const LINE: &str =
    "8.....1....72.6...5.1..3.6..3...274.....7.....156...3..7.4..5.6...1.92....9.....4";

fn rows() -> Vec<String> {
    LINE.as_bytes().chunks(9).map(|row| String::from_utf8(row.to_vec()).unwrap()).collect()
}

fn each_row(write: impl Fn(Vec<String>) -> String) -> String {
    rows().iter().map(|row| write(row.chars().map(String::from).collect()) + "\n").collect()
}

/// Each puzzle's givens, or its error.
fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
    let givens = |puzzle: Puzzle| puzzle.spell_placed(puzzle.premises().placed);
    Reader::new("f", bytes.as_ref(), Options::default())
        .map(|r| r.map(givens).map_err(|e| e.to_string()))
        .collect()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).remove(0).unwrap_err()
}
