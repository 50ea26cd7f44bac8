//! Reads the sudoku of puzz.link: its addresses, and its `pzprv3` files.

use super::cells::Asked;
use super::codes::Decoded;
use super::saved;
use super::shape::SIDES;
use crate::parse::export::Export;
use crate::parse::pzpr::{self, Address, File, Item};
use crate::parse::{Fault, fault};
use crate::puzzle::Puzzle;

pub(super) fn is_address(word: &str) -> bool {
    Address::of("sudoku", word).is_some_and(|address| address.width.parse::<u32>().is_ok())
}

fn grid(side: usize, asked: Asked) -> Result<Decoded, Fault> {
    let mut grid = Decoded::new(side, asked.variants)?;
    if let Some((rows, columns)) = asked.boxes {
        grid.design = grid.design.with_boxes(rows, columns);
    }
    Ok(grid)
}

pub(super) fn read_address(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let square = Address::of("sudoku", word).filter(|address| address.width == address.height);
    let address = square.ok_or_else(|| {
        fault!("a sudoku must be as high as it is wide", "un sudoku doit être aussi haut que large")
    })?;
    let side = address.width.parse().unwrap_or(0);
    let grid = grid(side, asked)?;
    let numbers = address.numbers(side * side)?;
    grid.with_givens(numbers.into_iter().map(|number| Some(number).filter(|&it| it > 0)))?.puzzle()
}

/// A file has the side, the givens and then the player's entries.
pub(super) fn read_file(export: &Export, asked: Asked) -> Result<Puzzle, Fault> {
    let mut file = File::new(export);
    let side = file.size(*SIDES.end())?;
    let number = |item: Item<'_>| match item.text {
        "-" => Err(pzpr::hidden().on_line(item.line)),
        _ => item.entry(side),
    };
    let numbers = |file: &mut File<'_>| -> Result<Vec<Option<usize>>, Fault> {
        file.grid(side, side)?.into_iter().map(number).collect()
    };
    let givens = numbers(&mut file)?;
    let entries = if file.is_done() { Vec::new() } else { numbers(&mut file)? };
    file.finish()?;
    saved::with_entries(grid(side, asked)?.with_givens(givens)?.puzzle()?, &entries)
}
