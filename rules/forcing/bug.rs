//! The bivalue universal grave: a whole grid whose pairs could be swapped.

use hence::prelude::*;

use super::deadly::{self, Deadly};

hence::rule! {
    /// But for a few extra candidates, every open cell has two candidates, and every value has two
    /// places in each unit that needs it. Such a grid has no solution or several, so one of the
    /// extra candidates is true.
    ///
    /// - Type 1 (5.6): only one cell has extras, so it loses its other two candidates.
    /// - Type 2 (5.7): the extras are all one value, which leaves each cell that sees them all.
    /// - Type 3 (from 5.8): their cells lie in one unit, and act as one cell of a naked subset.
    /// - Type 4 (5.7): they lie in two cells that are a unit's only places for some other value,
    ///   so those cells keep only that value and their extras.
    name: "bug",
    difficulty: 5.6,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: Shape::swap(),
    title: "BUG",
    example: "68.29..5729315746857.6.89.24129856738573612943694725811367298457485.6.299258..7.6",
    wording: wording,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let Some(pairs) = grave(grid) else { return CONTINUE };
    let deadly = Deadly::new(grid, &pairs);
    deadly.one_exit(out)?;
    deadly.one_value(out.graded(5.7))?;
    for unit in deadly.units() {
        deadly.locked(unit, out.graded(5.7))?;
        for size in (2..=6).filter(|_| deadly.extras.len() > 1) {
            deadly.naked(unit, size, out.graded(5.7 + (size - 1) as f64 / 10.0))?;
        }
    }
    CONTINUE
}

/// Each open cell with the pair that it has in the grave. A candidate is extra if some unit has
/// too many places for its value, and no other of them is in a cell with more than two candidates.
fn grave<const W: usize>(grid: &Board<W>) -> Option<Vec<(CellId, Values)>> {
    let crowded = grid.open() - grid.bivalue();
    let pair = |cell: CellId| {
        let held = grid.candidates(cell);
        let is_extra = |&value: &Value| {
            grid.graph().units_of(cell).any(|unit| {
                let places = grid.places(value) & grid.cells(unit);
                places & crowded == Cells::only(cell) && places.len() != 2
            })
        };
        let extras = if crowded.contains(cell) {
            held.iter().filter(is_extra).collect()
        } else {
            Values::NONE
        };
        Some((cell, held - extras)).filter(|(_, pair)| pair.len() == 2)
    };
    crowded
        .iter()
        .all(|cell| pair(cell).is_some())
        .then(|| grid.open().iter().map(pair).collect())?
}

fn wording(t: &Telling) -> String {
    let pattern = t.lang.pick(
        "without its few extra candidates, every cell would have two values and every value two places, which allows a second solution",
        "sans ses quelques candidats en trop, chaque case aurait deux chiffres et chaque chiffre deux places, ce qui permet une seconde solution",
    );
    deadly::tell(t, pattern)
}
