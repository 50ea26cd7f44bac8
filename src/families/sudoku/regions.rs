//! Reads a jigsaw that is written as its givens and then a name for the region of each cell.

use super::cells::{Asked, Token, Written, is_blank_mark};
use super::codes::Decoded;
use super::shape::{SIDES, groups};
use super::split::is_padding;
use crate::parse::{Fault, fault};
use crate::puzzle::Puzzle;

fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|side| side * side == count && SIDES.contains(side))
}

/// Whether these cells are meant as regions, even faulty ones: most names touch themselves, where in
/// a puzzle only the empty cells do.
pub(super) fn is_map(names: &[char]) -> bool {
    let Some(side) = side_of(names.len()) else { return false };
    let is_joined = |&(cell, step): &(usize, usize)| {
        (step == side || (cell + 1) % side != 0) && names.get(cell + step) == Some(&names[cell])
    };
    let edges = (0..names.len()).flat_map(|cell| [(cell, 1), (cell, side)]);
    let mut joined: Vec<char> = edges.filter(is_joined).map(|(cell, _)| names[cell]).collect();
    let count = joined.len();
    joined.sort_unstable();
    joined.dedup();
    2 * count >= names.len() && joined.len() + 1 >= side
}

/// The givens and the regions on a line, in either order and with or without a gap.
pub(super) fn find(line: &str) -> Option<(&str, &str)> {
    let words = line.split(|c| is_padding(c) || c == ':' || c == '=');
    let mut grids = Vec::new();
    for word in words.filter(|word| word.len() >= 16 && word.is_ascii()).take(8) {
        if side_of(word.len()).is_some() {
            grids.push(word);
        } else if word.len() % 2 == 0 && side_of(word.len() / 2).is_some() {
            grids.extend(<[&str; 2]>::from(word.split_at(word.len() / 2)));
        }
    }
    let is_named = |word: &&&str| is_map(&word.chars().collect::<Vec<_>>());
    let map = *grids.iter().filter(|_| grids.len() > 1).find(is_named)?;
    let is_givens = |word: &&&str| {
        let blanks = word.chars().filter(|&c| is_blank_mark(c) || "0xX".contains(c)).count();
        word.len() == map.len() && blanks > map.len().isqrt() && **word != map
    };
    Some((grids.iter().find(is_givens)?, map))
}

/// A grid with the givens that are written one character to a cell.
pub(super) fn decoded(givens: &str, asked: Asked) -> Result<Decoded, Fault> {
    let cells = Token::each(givens, 1, 1);
    let count = cells.len();
    let side = side_of(count).ok_or_else(|| Fault::cell_count(count, 81))?;
    let written = Written::new(side, &cells);
    let symbols = asked.symbols.filter(|it| it.len() == side).unwrap_or_else(|| written.symbols());
    let listed = written.values(symbols).map_err(Fault::unplaced)?;
    let mut grid = Decoded::new(side, asked.variants)?;
    grid.design.shape.symbols = symbols;
    grid.with_givens(listed.into_iter().map(|values| Some(values?.single()?.index() + 1)))
}

/// The grid with the regions that `map` names.
pub(super) fn with_map(
    grid: Decoded,
    map: impl Iterator<Item: Ord> + Clone,
) -> Result<Decoded, Fault> {
    let (count, expected) = (map.clone().count(), grid.design.shape.side.pow(2));
    if count != expected {
        return Err(fault!(
            "the regions cover {count} cells, {expected} expected",
            "les régions couvrent {count} cases au lieu de {expected}"
        ));
    }
    Ok(grid.with_regions(&groups(map)))
}

pub(super) fn read(givens: &str, map: &str, asked: Asked) -> Result<Puzzle, Fault> {
    with_map(decoded(givens, asked)?, map.chars())?.puzzle()
}
