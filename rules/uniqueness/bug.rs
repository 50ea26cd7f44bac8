//! The bivalue universal grave: a whole grid whose pairs could be swapped.

use hence::prelude::*;

use super::deadly::{self, Deadly};

hence::rule! {
    /// Every open cell has two candidates but one, which has three. Without one of those three,
    /// each value would have two places in every unit that needs it: a bivalue universal grave,
    /// where any solution can be swapped for a second. So that cell loses its other two candidates.
    name: "bug-plus-1",
    difficulty: 4.4,
    watches: Grid,
    find: plus_one,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: Shape::swap().bases(0..=0).covers(0..=0).open(0..=0).escapes(0..=1).extras(0..=1),
    title: "BUG+1",
    example: "4583267191297..643763941258617894532..42.7196.9216.4872.641.975.45679.219715.2.64",
    wording: plus_one_wording,
}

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
    shape: Shape::swap().bases(0..=5).units(0..=1).open(0..=0),
    title: "BUG",
    example: "68.29..5729315746857.6.89.24129856738573612943694725811367298457485.6.299258..7.6",
    wording: wording,
}

fn plus_one<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let crowded = grid.open() - grid.bivalue();
    let is_one_off = crowded.len() == 1 && crowded.iter().all(|c| grid.candidates(c).len() == 3);
    let Some(pairs) = is_one_off.then(|| grave(grid)).flatten() else { return CONTINUE };
    Deadly::new(grid, &pairs).one_exit(out)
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

fn plus_one_wording(t: &Telling) -> String {
    let extra = |&(cell, pair): &(CellId, Values)| {
        Some((t.cell(cell), t.value((t.grid.candidates(cell) - pair).first()?)))
    };
    let Some((cell, value)) = t.reason().pairs().iter().find_map(extra) else { return t.plain() };
    say!(
        t.lang,
        "unless {cell} is {value}, every open cell has two candidates and every value two places \
         in each unit, so a swap would give a second solution",
        "si {cell} ne vaut pas {value}, chaque case libre a deux candidats et chaque valeur deux \
         places par unité, et un échange donnerait une seconde solution"
    )
}

fn wording(t: &Telling) -> String {
    let pattern = t.lang.pick(
        "without its few extra candidates, every cell would have two values and every value two places, which allows a second solution",
        "sans ses quelques candidats en trop, chaque case aurait deux chiffres et chaque chiffre deux places, ce qui permet une seconde solution",
    );
    deadly::tell(t, pattern)
}
