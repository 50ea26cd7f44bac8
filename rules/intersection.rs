//! Locked candidates: a value that is confined to where two units cross.

use hence::prelude::*;

const SHAPE: Shape =
    Shape::count().bases(1..=1).covers(1..=1).cells(0..=0).values(1..=1).fins(0..=0);

hence::rule! {
    /// If every place for a value in a box also lies in one row or column, the value can go
    /// nowhere else in that row or column.
    name: "pointing",
    difficulty: 2.6,
    watches: Unit,
    find: find::<true>,
    on: UnitKind::AllDifferent,
    propagates: true,
    shape: SHAPE.base_areas(1..=1),
    french_title: "Paire pointante",
    example: "149..3..5672854139583..9.42.1638295..28..5....95.67.2..54.362..2615.839..37..15..",
    wording: wording,
}

hence::rule! {
    /// If every place for a value in a row or column also lies in one box, the value can go
    /// nowhere else in that box.
    name: "claiming",
    difficulty: 2.8,
    watches: Unit,
    find: find::<false>,
    on: UnitKind::AllDifferent,
    propagates: true,
    shape: SHAPE.base_areas(0..=0),
    french_title: "Réduction ligne-bloc",
    example: "41....69769574132872.9..154142.7..6.8672.543.539..47.22.64.7..3971.8..4.3.4....7.",
    wording: wording,
}

fn find<const FROM_BOX: bool>(grid: &Grid, base: UnitId, out: &mut Findings) -> Flow {
    if (grid.unit(base).course() == Course::Area) != FROM_BOX {
        return CONTINUE;
    }
    let crossings = grid.unit(base).crossings();
    for (value, spots) in grid.needed_spots(base) {
        for crossing in crossings.iter().filter(|c| spots.within(c.here)) {
            let cover = crossing.other;
            let outside = grid.spots(cover, value) - crossing.there;
            if outside.is_empty() {
                continue;
            }
            let outside = grid.unit(cover).cells_at(outside);
            out.eliminate(outside.map(|cell| Candidate::new(cell, value)), || {
                Reason::count([Set::Places(base, value)], [Set::Places(cover, value)])
            })?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (base, cover, value) = (t.bases(), t.covers(), t.counted());
    say!(
        t.lang,
        "every place for {value} in {base} lies in {cover}, so the rest of {cover} loses it",
        "dans {base}, le {value} ne peut aller que dans {cover}, qui le perd donc ailleurs"
    )
}
