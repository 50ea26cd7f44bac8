//! Hidden subsets: `n` values that have only `n` places between them in a unit.

use hence::prelude::*;

use super::locked_set;

const fn shape(least: u32, most: u32) -> Shape {
    let places = Shape::count().bases(least..=most).cells(0..=0).surplus(0..=0).fins(0..=0);
    places.values(least..=most).units(1..=1)
}

hence::rule! {
    /// Two values that a unit must hold, and that fit only the same two cells, take one each, so
    /// those cells can take nothing else.
    name: "hidden-pair",
    difficulty: 3.4,
    watches: Unit,
    find: sized::<2>,
    on: UnitKind::AllDifferent,
    shape: shape(2, 2),
    french_title: "Paire cachée",
    example: "9..436..7..57829168765912346.4378...2..645...758129463...8.7...16.953.4..8.2.4..9",
    wording: wording,
}

hence::rule! {
    /// Three values that a unit must hold, and that fit only three cells between them, take one
    /// each, so those cells can take nothing else.
    name: "hidden-triple",
    difficulty: 4.0,
    watches: Unit,
    find: sized::<3>,
    on: UnitKind::AllDifferent,
    shape: shape(3, 3),
    french_title: "Triplet caché",
    example: "581369.4.623478195.7.15263814.2...56.6..1....23...6.1..567.1.2..1289546..9.62.5.1",
    wording: wording,
}

hence::rule! {
    /// Four values that a unit must hold, and that fit only four cells between them, take one each,
    /// so those cells can take nothing else.
    name: "hidden-quad",
    difficulty: 5.4,
    watches: Unit,
    find: sized::<4>,
    on: UnitKind::AllDifferent,
    shape: shape(4, 4),
    french_title: "Quadruplet caché",
    example: ".98..7..2.3291.4...41.....9857369241913.2.756264175...325......489....6.176....2.",
    wording: wording,
}

hence::rule! {
    /// A hidden subset of any size. Beyond four values it adds nothing in a 9×9, where the rest of
    /// the unit is a smaller naked subset, but larger grids have use for it.
    name: "hidden-subset",
    difficulty: 5.5,
    watches: Unit,
    find: any_size,
    on: UnitKind::AllDifferent,
    parameters: &[Parameter::new("size", 5, 2..=locked_set::LARGEST, "how many values")],
    shape: shape(2, locked_set::LARGEST as u32),
    french_title: "Groupe caché",
    example: "..52184.9...73.568...56..12.2.943657549176283736825194.....7..6..7..1.259.3..2..1",
    wording: wording,
}

#[inline]
fn sized<const SIZE: usize>(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if !locked_set::may_be_hidden::<SIZE>(grid, unit) {
        return CONTINUE;
    }
    find(grid, unit, SIZE, out)
}

fn any_size(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    find(grid, unit, out.parameter("size"), out)
}

fn find(grid: &Grid, unit: UnitId, size: usize, out: &mut Findings) -> Flow {
    if grid.open_spots(unit).len() <= size {
        return CONTINUE;
    }
    locked_set::each(grid.needed_spots(unit), size, out, |values, spots, out| {
        let (cells, kept) = (grid.unit(unit).cells_at(spots), values.iter().copied().collect());
        if cells.clone().fold(kept, |held, cell| held | grid.candidates(cell)) == kept {
            return CONTINUE;
        }
        out.eliminate(
            cells.clone().flat_map(|cell| (grid.candidates(cell) - kept).at(cell)),
            || {
                Reason::count(
                    values.iter().map(|&value| Set::Places(unit, value)),
                    cells.map(Set::Cell),
                )
            },
        )
    })
}

fn wording(t: &Telling) -> String {
    let (unit, values, cells) = (t.bases(), t.counted(), t.covers());
    say!(
        t.lang,
        "in {unit}, {values} fit only {cells}, so those cells can hold nothing else",
        "dans {unit}, {values} ne vont qu'en {cells}, qui ne peuvent donc rien recevoir d'autre"
    )
}
