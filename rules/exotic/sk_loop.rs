//! The SK loop: eight pairs of cells around four solved corners.

use hence::prelude::*;

use super::locked::{Locked, outcome};
use super::square::{SMALL, Square, beside, suits_boxes};

hence::rule! {
    /// Four solved cells are the corners of a rectangle, each in its own box. In each box, two more
    /// cells share the corner's row and two its column. These eight pairs form a loop, which passes
    /// from one to the next through a row, a box, a column, a box, and so on.
    ///
    /// Give each of those eight units some values, so that every candidate of a pair belongs to one of
    /// its two units. If that takes only as many values as the pairs have open cells, usually sixteen,
    /// the pairs use them all, and the other cells of each unit lose its values.
    name: "sk-loop",
    difficulty: 8.1,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: suits_boxes,
    limits: SMALL,
    shape: Shape::count().bases(12..=16).places(0..=0).repeats(0..=0).surplus(0..=0).units(8..=8)
        .areas(4..=4).fins(0..=0),
    title: "SK loop",
    french_title: "Boucle SK",
    example: "2.9...5...4..7..3.3.5...6..1..........8.63.7..9..1......4.....2.3.8.1.4.9....2..5",
    // Without the 7 of r2c5, the loop has room for one value more.
    counter_examples: &[
        "2.9...5...4.....3.3.5...6..1..........8.63.7..9..1......4.....2.3.8.1.4.9....2..5",
    ],
    wording: wording,
}

/// The fewest open cells of a loop. With fewer, it is an ordinary loop of almost locked sets.
const FEWEST: usize = 12;

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let square = Square::of(grid.graph());
    let table = square.candidates(grid);
    // For each row, the solved cells with an open cell beside them both ways.
    let corners: [Spots; 9] = std::array::from_fn(|row| {
        let is_corner = |&column: &usize| {
            table[row][column].is_empty()
                && beside(column).iter().any(|&column| !table[row][column].is_empty())
                && beside(row).iter().any(|&row| !table[row][column].is_empty())
        };
        (0..9).filter(is_corner).collect()
    });
    for (top, bottom) in (0..6).flat_map(|top| (top / 3 * 3 + 3..9).map(move |row| (top, row))) {
        let columns = (corners[top] & corners[bottom]).iter();
        for left in columns.clone() {
            for right in columns.clone().filter(|right| right / 3 > left / 3) {
                out.tick()?;
                let places = [(top, left), (top, right), (bottom, right), (bottom, left)];
                if let Some(locked) = around(grid, square, places) {
                    locked.report(grid, out)?;
                }
            }
        }
    }
    CONTINUE
}

/// The loop around these corners, with its covers in order, if it is locked and uses every unit.
fn around(grid: &Grid, square: Square, corners: [(usize, usize); 4]) -> Option<Locked> {
    let (mut cells, mut units) = (Vec::new(), Vec::new());
    for (rank, (row, column)) in corners.into_iter().enumerate() {
        cells.extend(beside(column).map(|column| square.cell(row, column)));
        cells.extend(beside(row).map(|row| square.cell(row, column)));
        let onward = if rank % 2 == 0 { square.rows[row] } else { square.columns[column] };
        units.extend([square.area(row, column)?, onward]);
    }
    // A unit gives a value to two pairs at most.
    let held = |pair: &[CellId]| {
        let open = pair.iter().filter(|&&cell| grid.is_open(cell));
        open.fold(Values::NONE, |all, &cell| all | grid.candidates(cell)).len()
    };
    let held: usize = cells.chunks(2).map(held).sum();
    cells.retain(|&cell| grid.is_open(cell));
    if cells.len() < FEWEST || held > 2 * cells.len() {
        return None;
    }
    let is_loop =
        |locked: &Locked| locked.covers.chunk_by(|a, b| a.0 == b.0).count() == units.len();
    Locked::within(grid, cells, &units).filter(is_loop)
}

fn wording(t: &Telling) -> String {
    let (count, cells, outcome) = (t.reason().bases().len(), t.bases(), outcome(t));
    say!(
        t.lang,
        "the {count} cells {cells} form a loop with {outcome}",
        "les {count} cases {cells} forment une boucle et n'ont {outcome}"
    )
}
