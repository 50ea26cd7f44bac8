//! A search kernel for classic 9×9 sudoku that works on all nine boxes at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod grid;
mod guess;
mod lanes;
mod propagate;
mod search;
#[cfg(test)]
mod tests;

use hence::prelude::*;
use hence::search::{Kernel, Verdict};
use hence::state::Start;

/// Some hundredths of a second's worth. The hardest known puzzles need about a thousand.
const GUESSES: u32 = 100_000;

hence::inventory::submit!(Kernel::new("fused-9x9", is_classic, verdict).built_in());

/// Whether the graph is exactly nine rows, nine columns and nine boxes, on cells in reading order.
fn is_classic(graph: &Graph) -> bool {
    let houses: [fn(usize) -> usize; 3] = [|i| i / 9, |i| i % 9, |i| i / 27 * 3 + i % 9 / 3];
    let has = |house: fn(usize) -> usize, number: usize| {
        graph.units().map(|unit| graph.unit(unit)).any(|unit| {
            unit.is_house() && unit.cells().iter().all(|cell| house(cell.index()) == number)
        })
    };
    (graph.cells().len(), graph.units().len(), graph.values().len()) == (81, 27, 9)
        && houses.into_iter().all(|house| (0..9).all(|number| has(house, number)))
}

fn verdict(start: Start<'_>) -> Option<Verdict> {
    let numbers = |c: &Candidate| (c.cell().index() as u8, c.value().index() as u8);
    let (givens, struck) = (start.placed.iter().map(numbers), start.removed.iter().map(numbers));
    let mut solutions = [[0; 81]; 2];
    let count = search::search(givens, struck, GUESSES, &mut solutions)?;
    let solution = |n: usize| solutions[n].iter().map(|&value| Value::new(value.into())).collect();
    Some(match count {
        0 => Verdict::None,
        1 => Verdict::Unique(solution(0)),
        _ => Verdict::Multiple(solution(0), solution(1)),
    })
}
