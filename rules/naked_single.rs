//! The last candidate of a cell.

use hence::prelude::*;

hence::rule! {
    /// A cell with one candidate left takes it.
    name: "naked-single",
    difficulty: 2.3,
    watches: LastCandidate,
    find: find,
    on: UnitKind::AllDifferent,
    propagates: true,
    shape: Shape::count().bases(1..=1).covers(0..=0).cells(1..=1).eliminations(0..=0),
    french_title: "Singleton nu",
    example: "1.3.5.2561433..6.56253144..5.25624.1",
    wording: wording,
}

#[inline(always)]
fn find(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
    if let Some(value) = grid.candidates(cell).single() {
        out.place(cell, value, || Reason::count([Set::Cell(cell)], []))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [Set::Cell(cell)] = *t.reason().bases() else { return t.plain() };
    let cell = t.cell(cell);
    say!(t.lang, "{cell} has one candidate left", "{cell} n'a plus qu'un candidat")
}
