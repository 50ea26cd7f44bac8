//! Everything that one line can tell.

use hence::prelude::*;

hence::rule! {
    /// What all the valid patterns of a line agree on is so. This is complete for one line, where
    /// bounds are not, but its steps are harder to follow.
    name: "line-patterns",
    difficulty: 3.0,
    watches: Unit,
    find: find,
    on: UnitKind::Line,
    propagates: true,
    shape: Shape::unit().blocks(0..=0).lines(1..=1),
    french_title: "Motifs de ligne",
    example: r#"{"rows": [[1, 1], [3], [1, 1]], "columns": [[1], [1], [1], [2], [0], [1], [1]], "givens": "???#???/???????/???????"}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    match grid.line(unit) {
        Some(line) => out.narrow(line.narrowed(), || Reason::unit(unit, [])),
        None => out.conflict(Reason::unit(unit, [])),
    }
}

fn wording(t: &Telling) -> String {
    let line = t.line();
    say!(
        t.lang,
        "{line}: all its valid patterns agree",
        "{line} : tous ses motifs valides concordent"
    )
}
