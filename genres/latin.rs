//! What the genres on a Latin square share.

use hence::genre::{Clues, Setter};
use hence::graph::{CellId, Constraint, GraphBuilder, Role, Symbol};

/// The longest side.
pub const SIDE_LIMIT: usize = 16;

/// A cell for each square, by its number, and rows and columns that hold each value once.
pub fn lay(clues: &Clues) -> GraphBuilder {
    let mut builder =
        GraphBuilder::new("123456789ABCDEFG".chars().take(clues.width).map(Symbol::new));
    (0..clues.squares.len()).for_each(|square| _ = builder.cell(clues.position(square)));
    for (rank, line) in clues.lines().enumerate() {
        let role = if rank < clues.height { Role::ROW } else { Role::COLUMN };
        builder.unit(role, line.map(CellId::new), Constraint::ExactlyOnce);
    }
    builder
}

/// A random Latin square of the numbers from 1, in reading order. Some rows can always be followed
/// by one more, so each is just a matching of columns to numbers.
pub fn random(side: usize, setter: &mut Setter) -> Vec<u32> {
    /// Gives a column one of its free numbers, and finds another for any column that had it.
    fn seat(
        column: usize,
        free: &[Vec<usize>],
        holders: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        free[column].iter().any(|&number| {
            let is_seated = !std::mem::replace(&mut tried[number], true)
                && holders[number].is_none_or(|other| seat(other, free, holders, tried));
            if is_seated {
                holders[number] = Some(column);
            }
            is_seated
        })
    }
    let (mut square, mut free) = (vec![0; side * side], vec![Vec::from_iter(0..side); side]);
    for row in square.chunks_mut(side) {
        let mut holders = vec![None; side];
        free.iter_mut().for_each(|numbers| setter.shuffle(numbers));
        (0..side).for_each(|column| _ = seat(column, &free, &mut holders, &mut vec![false; side]));
        for (number, column) in holders.into_iter().flatten().enumerate() {
            row[column] = number as u32 + 1;
            free[column].retain(|&other| other != number);
        }
    }
    square
}
