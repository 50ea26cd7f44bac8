//! The last place for a digit that a sum cannot do without.

use hence::prelude::*;

hence::rule! {
    /// A digit that is in every combination left to a run or cage, and that has one place there,
    /// goes there. Hidden subsets, intersections, fish and chains use such digits too.
    name: "needed-digit",
    difficulty: 2.5,
    watches: LastPlace,
    find: find,
    on: UnitKind::Sum,
    shape: Shape::count().bases(1..=1).covers(0..=0).eliminations(0..=0).sums(1..=1),
    french_title: "Chiffre obligé",
    example: r##"{"squares": ["# 17\\ 15\\ 14\\", "\\24 . . .", "\\22 . . ."], "candidates": ["89", "789", "89", "89", "6789", "5689"]}"##,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    for (value, spots) in grid.needed_spots(unit) {
        if let Some(spot) = spots.single() {
            let cell = grid.unit(unit).cells()[spot];
            out.place(cell, value, || Reason::count([Set::Places(unit, value)], []))?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let value = t.counted();
    say!(t.lang, "only one cell can take the {value}", "une seule case peut recevoir le {value}")
}
