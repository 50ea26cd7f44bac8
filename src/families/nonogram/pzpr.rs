//! Reads the `pzprv3` files of puzz.link: the height, the width, and the grid with its clues above it
//! and to its left. A player's `#` is a filled cell, and `+` an empty one.

use super::clues::{Clues, blocks, decided};
use super::palette::{FILLED, Palette};
use crate::graph::{Block, Graph, Value};
use crate::parse::Fault;
use crate::parse::export::Export;
use crate::parse::pzpr::{self, File, Item};
use crate::puzzle::Puzzle;

/// A length that the player has crossed out has a `c` before it.
fn clue<'e>(items: impl Iterator<Item = Item<'e>>) -> Result<Vec<Block>, Fault> {
    let length = |item: Item<'_>| match item.text.trim_start_matches('c') {
        "." => Ok(0),
        "-2" => Err(pzpr::hidden().on_line(item.line)),
        text => text.parse().map_err(|_| item.fault()),
    };
    items.map(length).collect::<Result<Vec<usize>, _>>().map(blocks)
}

pub(super) fn read(export: &Export) -> Result<Puzzle, Fault> {
    let mut file = File::new(export);
    let (height, width) = (file.size(Graph::LINE_LIMIT)?, file.size(Graph::LINE_LIMIT)?);
    let (left, span) = (width.div_ceil(2), width.div_ceil(2) + width);
    let (above, below) = (file.grid(span, height.div_ceil(2))?, file.grid(span, height)?);
    file.finish()?;
    let rows = below.chunks(span).map(|row| clue(row[..left].iter().copied()));
    let columns = (left..span).map(|x| clue(above.chunks(span).map(|row| row[x])));
    let cells = below.chunks(span).flat_map(|row| &row[left..]).map(|item| match item.text {
        "." => Ok(None),
        "#" => Ok(Some(FILLED)),
        "+" => Ok(Some(Value::BACKGROUND)),
        _ => Err(item.fault()),
    });
    let (rows, columns) = (rows.collect::<Result<_, _>>()?, columns.collect::<Result<_, _>>()?);
    let entries = decided(cells.collect::<Result<_, _>>()?);
    Clues::new(rows, columns, Palette::black()).layout()?.puzzle(Vec::new(), entries)
}
