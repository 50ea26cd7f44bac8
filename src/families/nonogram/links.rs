//! Reads the puzzles that take one line: Simon Tatham's Pattern IDs, and puzz.link addresses.

use super::clues::{Clues, blocks, decided, side};
use super::palette::{FILLED, Palette};
use crate::graph::{Block, Value};
use crate::puzzle::Puzzle;
use crate::read::Fault;

/// The sizes and the rest of an ID such as `3x2:2/1/1/2/1.1`, alone or at the end of an address.
fn pattern_id(line: &str) -> Option<(&str, &str, &str)> {
    let line = line.trim();
    let id = line.split_once("pattern.html#").map_or(line, |(_, id)| id);
    let (sizes, rest) = id.split_at(id.find([':', '#'])?);
    let (width, height) = sizes.split_once('x')?;
    let number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    (number(width) && number(height)).then_some((width, height, rest))
}

fn address(line: &str) -> Option<&str> {
    let (site, body) = line.trim().split_once("?nonogram/")?;
    (!site.contains(char::is_whitespace)).then_some(body)
}

/// Whether a line is such a puzzle, and not the ID of another of Tatham's games.
pub(super) fn recognises(line: &str) -> bool {
    address(line).is_some() || pattern_id(line).is_some_and(|(.., rest)| rest.contains('/'))
}

/// The puzzle on a line, if it has the look of one.
pub(super) fn read(line: &str) -> Option<Result<Puzzle, Fault>> {
    address(line)
        .map(puzz_link)
        .or_else(|| pattern_id(line).map(|(w, h, rest)| pattern(w, h, rest)))
}

fn pattern(width: &str, height: &str, rest: &str) -> Result<Puzzle, Fault> {
    let (width, height) = (side("width", width)?, side("height", height)?);
    let Some(rest) = rest.strip_prefix(':') else {
        return Err(Fault::new(
            "this is a random seed, which only Pattern can expand: copy the game ID",
        ));
    };
    let ((clues, tail), mut palette) =
        (rest.split_once(',').unwrap_or((rest, "")), Palette::black());
    let clues = clues.split('/').map(|clue| palette.clue(&clue.replace('.', " ")));
    let mut columns: Vec<Vec<Block>> = clues.collect::<Result<_, _>>()?;
    if columns.len() != width + height {
        let (count, needed) = (columns.len(), width + height);
        return Err(Fault::new(format!(
            "{count} clues are given, and a grid of {width} by {height} has {needed}"
        )));
    }
    let mut known = Vec::new();
    for letter in tail.chars() {
        if !letter.is_ascii_alphabetic() {
            return Err(Fault::new(format!(
                "the known cells are written in letters, not `{letter}`"
            )));
        }
        let skipped = usize::from(letter.to_ascii_lowercase() as u8 - b'a');
        known.resize(known.len() + skipped, None);
        // The last letter may only skip to the end.
        if skipped < 25 && known.len() != width * height {
            known.push(Some(if letter.is_ascii_uppercase() { FILLED } else { Value::BACKGROUND }));
        }
        if known.len() > width * height {
            return Err(Fault::new("the known cells run past the end of the grid"));
        }
    }
    let rows = columns.split_off(width);
    Clues::new(rows, columns, palette).layout()?.puzzle(decided(known), Vec::new())
}

fn puzz_link(body: &str) -> Result<Puzzle, Fault> {
    let mut parts = body.split('/').skip_while(|part| part.starts_with("v:"));
    let mut part = || parts.next().unwrap_or("");
    let (width, height, mut code) =
        (side("width", part())?, side("height", part())?, part().chars());
    let (per_column, per_row) = (height.div_ceil(2), width.div_ceil(2));
    let (mut slots, count) = (Vec::new(), width * per_column + height * per_row);
    while let Some(letter) = code.next().filter(|_| slots.len() < count) {
        let mut hex = |digits: usize| {
            let number: String = code.by_ref().take(digits).collect();
            let bad = || Fault::new(format!("`{letter}` must be followed by {digits} hex digits"));
            usize::from_str_radix(&number, 16)
                .ok()
                .filter(|_| number.len() == digits)
                .ok_or_else(bad)
        };
        match (letter, letter.to_digit(36)) {
            ('-', _) => slots.push(hex(2)?),
            ('+', _) => slots.push(hex(3)?),
            ('.', _) => return Err(Fault::new("clues with hidden numbers are not supported")),
            (_, Some(len @ ..16)) => slots.push(len as usize),
            (_, Some(skip)) => slots.resize(slots.len() + skip as usize - 15, 0),
            _ => {
                return Err(Fault::new(format!(
                    "`{letter}` has no meaning in a puzz.link address"
                )));
            }
        }
    }
    slots.resize(count, 0);
    let (columns, rows) = slots.split_at(width * per_column);
    let list = |slots: &[usize], each| {
        slots.chunks(each).map(|clue| blocks(clue.iter().rev().copied())).collect()
    };
    Clues::new(list(rows, per_row), list(columns, per_column), Palette::black()).puzzle()
}
