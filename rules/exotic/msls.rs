//! Multi-sector locked sets: the cells where some rows cross some columns, as one naked subset.

use hence::prelude::*;

use super::locked::{Locked, outcome};
use super::square::{SMALL, Square, suits_latin};

hence::rule! {
    /// Take the open cells where three to five rows cross three to five columns. Each value can go
    /// into them only once for each row, column or box that it takes to hold its places there. If
    /// those add up to just the number of cells, the cells use every one, and the other cells of
    /// each such unit lose its value.
    ///
    /// Usually some values are counted by rows and the rest by columns. It looks for sets that such a
    /// count locks, or misses by one or two, and then counts each value in the best way. One of the
    /// crossings may be solved. It runs on grids up to 9×9.
    name: "msls",
    difficulty: 8.4,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: suits_latin,
    limits: SMALL,
    shape: Shape::count().bases(9..=25).places(0..=0).repeats(0..=0).surplus(0..=0).fins(0..=0),
    title: "MSLS",
    example: ".2..9...4..68...7.4...5.2......7...12...1...5.1846..3....6...97.........6.7.3..4.",
    // Without the 7 of r9c3, the cells have room for one value more.
    counter_examples: &[
        ".2..9...4..68...7.4...5.2......7...12...1...5.1846..3....6...97.........6...3..4.",
    ],
    wording: wording,
}

/// The fewest and the most rows, or columns, and the fewest cells.
const NARROWEST: usize = 3;
const WIDEST: usize = 5;
const FEWEST: usize = 9;

/// How far a count by rows or by columns may miss, for boxes or a mixture to be worth trying.
const SLACK: usize = 2;

/// For each number from 1, the values that at least so many lines have.
#[derive(Clone, Copy, Default)]
struct Presence([Values; WIDEST]);

impl Presence {
    #[inline]
    fn and(self, line: Values) -> Presence {
        let [a, b, c, d, e] = self.0;
        Presence([a | line, b | a & line, c | b & line, d | c & line, e | d & line])
    }

    /// How many lines it takes in all, if each value is counted here or there, as suits it.
    #[inline]
    fn least(self, other: Presence) -> usize {
        self.0.iter().zip(other.0).map(|(&here, there)| (here & there).len()).sum()
    }
}

/// Some columns, across the rows at hand.
#[derive(Clone, Copy, Default)]
struct Crossings {
    columns: Spots,
    by_columns: Presence,
    /// The values that each of the rows has there.
    in_rows: [Values; WIDEST],
    /// How many cells are solved there.
    solved: usize,
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let square = Square::of(grid.graph());
    let (table, mut sets) = (square.candidates(grid), vec![Spots::NONE]);
    for row in (0..square.rows.len()).filter(|&row| grid.open_spots(square.rows[row]).len() >= 2) {
        let wider =
            sets.iter().filter(|rows| rows.len() < WIDEST).map(|&rows| rows | Spots::only(row));
        sets.extend(Vec::from_iter(wider));
    }
    let (mut all, mut found) = (Vec::new(), Vec::new());
    for rows in sets.into_iter().filter(|rows| rows.len() >= NARROWEST) {
        out.tick()?;
        all.clear();
        all.push(Crossings::default());
        for (column, &unit) in square.columns.iter().enumerate() {
            let solved = (rows - grid.open_spots(unit)).len();
            if solved > 1 {
                continue;
            }
            let mut cells = [Values::NONE; WIDEST];
            cells.iter_mut().zip(rows.iter()).for_each(|(own, row)| *own = table[row][column]);
            let held = cells.iter().fold(Values::NONE, |all, &own| all | own);
            for rank in 0..all.len() {
                if all[rank].columns.len() == WIDEST || all[rank].solved + solved > 1 {
                    continue;
                }
                let mut next = all[rank];
                next.columns |= Spots::only(column);
                next.solved += solved;
                next.by_columns = next.by_columns.and(held);
                next.in_rows.iter_mut().zip(cells).for_each(|(row, own)| *row |= own);
                all.push(next);
                let size = rows.len() * next.columns.len() - next.solved;
                if next.columns.len() >= NARROWEST && size >= FEWEST {
                    let by_rows = next.in_rows.into_iter().fold(Presence::default(), Presence::and);
                    if by_rows.least(next.by_columns) <= size + SLACK {
                        found.push((size, rows, next.columns));
                    }
                }
            }
        }
    }
    found.sort_unstable();
    for (_, rows, columns) in found {
        out.tick()?;
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |c| square.cell(row, c)));
        let lines =
            rows.iter().map(|r| square.rows[r]).chain(columns.iter().map(|c| square.columns[c]));
        let units =
            Vec::from_iter(lines.chain(grid.graph().units_on(Course::Area).iter().copied()));
        let cells = cells.filter(|&cell| grid.is_open(cell)).collect();
        Locked::within(grid, cells, &units).map_or(CONTINUE, |locked| locked.report(grid, out))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [rows, columns] = [Course::Across, Course::Down].map(|course| {
        let lines = t.pattern().into_iter().filter_map(|c| t.grid.graph().unit_through(c, course));
        t.units(std::collections::BTreeSet::from_iter(lines))
    });
    let (count, outcome) = (t.reason().bases().len(), outcome(t));
    say!(
        t.lang,
        "the {count} open cells where {rows} cross {columns} have {outcome}",
        "les {count} cases libres où {rows} croisent {columns} n'ont {outcome}"
    )
}
