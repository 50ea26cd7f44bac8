//! The last place for a value in a unit.

use hence::prelude::*;

hence::rule! {
    /// A value that a unit must hold, and that has one place left in it, goes there.
    name: "hidden-single",
    difficulty: 1.2,
    watches: LastPlace,
    find: find,
    on: UnitKind::AllDifferent,
    propagates: true,
    shape: Shape::count().bases(1..=1).covers(0..=0).eliminations(0..=0).houses(1..=1),
    french_title: "Singleton caché",
    example: ".4.5..52..34.....56.....43..12..1.5.",
    wording: wording,
}

#[inline]
fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    for (value, spot) in grid.last_spots(unit) {
        // To see that a sum needs a value is a technique of its own.
        if !grid.unit(unit).is(UnitKind::Sum) {
            let cell = grid.unit(unit).cells()[spot];
            // People see the last place in a box sooner than in a line.
            if grid.unit(unit).course() != Course::Area {
                out.graded(1.5);
            }
            out.place(cell, value, || Reason::count([Set::Places(unit, value)], []))?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [Set::Places(unit, value)] = *t.reason().bases() else { return t.plain() };
    let (unit, value) = (t.unit(unit), t.value(value));
    say!(
        t.lang,
        "{value} has one place left in {unit}",
        "le {value} n'a plus qu'une place dans {unit}"
    )
}
