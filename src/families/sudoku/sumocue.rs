//! Reads the killers and jigsaws that forums pass around: SumoCue's code, and Perfect Sudoku's.

use super::cells::Asked;
use super::codes::Decoded;
use super::regions::with_map;
use super::shape::groups;
use crate::parse::{Fault, fault};
use crate::puzzle::Puzzle;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

/// Whether a word is like `3x3::k:2816:…`, where `d` between the first colons adds the diagonals.
fn is_perfect(word: &str) -> bool {
    word.starts_with("3x3::k:") || word.starts_with("3x3:d:k:")
}

pub(super) fn is_code(word: &str) -> bool {
    word.starts_with("SumoCueV1") || is_perfect(word)
}

pub(super) fn read(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let word = word.trim_end_matches(['.', ':']);
    match word.strip_prefix("SumoCueV1") {
        Some(code) => sumocue(code, asked),
        None => perfect(word, asked),
    }
}

fn check_count(count: usize, name: &str) -> Result<(), Fault> {
    match count {
        CELLS => Ok(()),
        _ => Err(fault!(
            "this {name} code has {count} cells, {CELLS} expected",
            "ce code {name} a {count} cases au lieu de {CELLS}"
        )),
    }
}

fn stray(item: &str, name: &str) -> Fault {
    let item = Fault::quote(item);
    fault!("{item} is no cell in a {name} code", "{item} n'est pas une case dans un code {name}")
}

/// Each cell is `=` and the sum of the cage that it starts, or `+` and the rank of the cell that
/// starts its cage. `J` and the number of its region may follow. A sum of 0 is no cage.
fn sumocue(code: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let (mut firsts, mut sums, mut regions) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = code;
    while !rest.is_empty() {
        let next = rest.bytes().skip(1).position(|byte| matches!(byte, b'=' | b'+'));
        let item;
        (item, rest) = rest.split_at(next.map_or(rest.len(), |next| next + 1));
        let number = |text: &str| text.parse::<usize>().map_err(|_| stray(item, "SumoCue"));
        let (cage, region) = item.split_once('J').map_or((item, None), |it| (it.0, Some(it.1)));
        regions.extend(region.map(number).transpose()?);
        let (first, sum) = match cage.split_at_checked(1) {
            Some(("=", sum)) => (Some(firsts.len()), number(sum)?),
            Some(("+", cell)) => (firsts.get(number(cell)?).copied(), 0),
            _ => (None, 0),
        };
        firsts.push(first.ok_or_else(|| stray(item, "SumoCue"))?);
        sums.push(Some(sum).filter(|&sum| sum > 0));
    }
    check_count(firsts.len(), "SumoCue")?;
    let (mut grid, mut cages) = (Decoded::new(SIDE, asked.variants)?, groups(firsts));
    if !regions.is_empty() {
        grid = with_map(grid, regions.iter())?;
    }
    // A puzzle that is no killer has its givens as cages of one cell.
    if cages.len() == CELLS {
        return grid.with_givens(sums)?.puzzle();
    }
    cages.retain(|cage| cage.len() > 1 || sums[cage[0]].is_some());
    grid.with_cages(&cages, &sums)?.puzzle()
}

/// Each cell is 256 times the sum of its cage, plus the cage's number.
fn perfect(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let number = |item: &str| item.parse().map_err(|_| stray(item, "Perfect Sudoku"));
    let numbers: Vec<usize> = word.split(':').skip(3).map(number).collect::<Result<_, _>>()?;
    check_count(numbers.len(), "Perfect Sudoku")?;
    let (mut cages, mut sums) = (groups(&numbers), vec![None; CELLS]);
    cages.retain(|cage| numbers[cage[0]] >= 256);
    cages.iter().for_each(|cage| sums[cage[0]] = Some(numbers[cage[0]] / 256));
    let variants = asked.variants.with(word.starts_with("3x3:d").then_some("diagonals"))?;
    Decoded::new(SIDE, variants)?.with_cages(&cages, &sums)?.puzzle()
}
