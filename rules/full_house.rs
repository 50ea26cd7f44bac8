//! The last open cell of a unit.

use hence::prelude::*;

hence::rule! {
    /// A unit with one open cell lacks one value, so that cell takes it.
    name: "full-house",
    difficulty: 1.0,
    watches: Unit,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(1..=1).covers(0..=0).eliminations(0..=0).houses(1..=1).open(1..=1),
    french_title: "Dernière case",
    example: "14325625614331.6256253144..5.25624.1",
    wording: wording,
}

#[inline(always)]
fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if let Some(spot) = grid.open_spots(unit).single()
        && let Some(value) = grid.needs(unit).single()
        && !grid.unit(unit).is(UnitKind::Sum)
    {
        let cell = grid.unit(unit).cells()[spot];
        out.place(cell, value, || Reason::count([Set::Places(unit, value)], []))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [Set::Places(unit, value)] = *t.reason().bases() else { return t.plain() };
    let (unit, value) = (t.unit(unit), t.value(value));
    say!(
        t.lang,
        "{unit} has one open cell, and lacks only {value}",
        "{unit} n'a plus qu'une case libre, et il n'y manque que le {value}"
    )
}
