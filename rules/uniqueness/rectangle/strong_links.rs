//! Unique rectangles of types 4 and 6, and hidden ones: one value of the pair is confined to the
//! corners in some units.

use hence::prelude::*;

use super::{Rectangle, deadly, shape, shared};

hence::rule! {
    /// Two corners on one side of a rectangle hold only x and y. In some unit, x fits only the other
    /// two corners. If either of those were y, the four could swap x and y and give a second
    /// solution, so both lose y.
    name: "unique-rectangle-4",
    difficulty: 4.45,
    watches: Grid,
    find: type_4,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(1, 2).values(1..=1).unseen(0..=0).escapes(0..=2),
    french_title: "Rectangle unique 4",
    example: "....92..89...81..5.8.675.3931..57.46..8143.27....69.13836524791...738652257916384",
    wording: wording,
}

hence::rule! {
    /// Two opposite corners of a rectangle hold only x and y, and x forms an X-Wing on the four
    /// corners. If one of the other two were x, both would be, and the four could swap x and y and
    /// give a second solution. So both lose x.
    name: "unique-rectangle-6",
    difficulty: 4.6,
    watches: Grid,
    find: type_6,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(2, 2).values(1..=1).areas(0..=0).askew(0..=0).escapes(0..=2),
    french_title: "Rectangle unique 6",
    example: "4.31569.79517....3.67...1.5572361498648579312139.4.5763.5.1...4..46..851.164.5.39",
    wording: wording,
}

hence::rule! {
    /// One corner of a rectangle holds only x and y. In the row and the column of the opposite
    /// corner, x fits only the rectangle. If that corner were y, its two neighbours would be x, and
    /// the four could swap x and y and give a second solution. So it loses y.
    name: "hidden-rectangle",
    difficulty: 4.8,
    watches: Grid,
    find: hidden,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(2, 2).values(1..=1).areas(0..=0).askew(1..=1).escapes(0..=3),
    french_title: "Rectangle caché",
    example: ".......52..6..3941.2145..68172.3.684495...237863742519218...49......187...7.8412.",
    wording: wording,
}

/// The base which says that one of the two corners of a side is `value`, if one of `units` says so.
fn confined<const W: usize>(
    grid: &Board<W>,
    side: [CellId; 2],
    value: Value,
    mut units: impl Iterator<Item = UnitId>,
) -> Option<Set> {
    let elsewhere = grid.places(value) - Cells::only(side[0]) - Cells::only(side[1]);
    let confines = |&unit: &UnitId| {
        (grid.cells(unit) & elsewhere).is_empty() && grid.needs(unit).contains(value)
    };
    units.find(confines).map(|unit| Set::Places(unit, value))
}

/// The same, if the side's own row or column says so.
fn in_line<const W: usize>(grid: &Board<W>, side: [CellId; 2], value: Value) -> Option<Set> {
    let lines = shared(grid.graph(), side).filter(|&unit| grid.unit(unit).course() != Course::Area);
    confined(grid, side, value, lines)
}

fn type_4<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| {
        let Some(roof) = rectangle.roof(grid) else { return CONTINUE };
        for x in rectangle.pair.iter() {
            if let Some(base) = confined(grid, roof, x, shared(grid.graph(), roof)) {
                let y = rectangle.pair - Values::only(x);
                let removed = roof.into_iter().flat_map(|corner| y.at(corner));
                rectangle.eliminate(grid, removed, [base], roof.map(Set::Cell), out)?;
            }
        }
        CONTINUE
    })
}

fn type_6<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| {
        let [anchor, beside, opposite, below] = rectangle.corners;
        let others = [beside, below];
        if !rectangle.is_twin(grid, opposite)
            || others.iter().any(|&corner| rectangle.extras(grid, corner).is_empty())
        {
            return CONTINUE;
        }
        for x in rectangle.pair.iter() {
            let x_wing = [[beside, below], [below, beside]].into_iter().find_map(|[a, b]| {
                Some([in_line(grid, [anchor, a], x)?, in_line(grid, [opposite, b], x)?])
            });
            if let Some(bases) = x_wing {
                let removed = others.into_iter().map(|corner| Candidate::new(corner, x));
                rectangle.eliminate(grid, removed, bases, others.map(Set::Cell), out)?;
            }
        }
        CONTINUE
    })
}

fn hidden<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| {
        let [_, beside, opposite, below] = rectangle.corners;
        if !rectangle.pair.within(grid.candidates(opposite)) {
            return CONTINUE;
        }
        for x in rectangle.pair.iter() {
            if let Some(row) = in_line(grid, [opposite, below], x)
                && let Some(column) = in_line(grid, [opposite, beside], x)
            {
                let removed = (rectangle.pair - Values::only(x)).at(opposite);
                let covers = [beside, below].map(Set::Cell);
                rectangle.eliminate(grid, removed, [row, column], covers, out)?;
            }
        }
        CONTINUE
    })
}

fn wording(t: &Telling) -> String {
    let [removed, ..] = *t.step.eliminations() else { return t.plain() };
    let (deadly, units, x, value) = (deadly(t), t.bases(), t.counted(), t.value(removed.value()));
    let cells: Vec<&str> = t.step.eliminations().iter().map(|c| t.cell(c.cell())).collect();
    let cells = cells.join(t.lang.pick(" or ", " ou "));
    say!(
        t.lang,
        "{deadly}; in {units}, {x} fits only those cells, so {value} in {cells} would force that",
        "{deadly} ; or dans {units}, le {x} ne va que dans ces cases, donc un {value} en {cells} \
         y mènerait"
    )
}
