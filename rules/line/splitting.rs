//! Two runs that cannot be one block.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View};

hence::rule! {
    /// If filling the one cell between two runs would make a block longer than any that can lie
    /// there, that cell is empty or, in a colour puzzle, of another colour.
    name: "splitting",
    difficulty: 1.6,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::LongRun).blocks(0..=0),
    french_title: "Séparation",
    example: r#"{"rows": [[2, 2], [1, 1, 2]], "columns": [[1], [1], [1], [1], [1], [1], [1], [1]], "givens": "??#?#???/????????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    for [first, second] in view.runs.array_windows() {
        let (between, len) =
            (first.cells.end..second.cells.start, second.cells.end - first.cells.start);
        let mut owners = view.owners(first).chain(view.owners(second));
        if between.len() != 1 || first.value != second.value || owners.any(|o| o.block.len >= len) {
            continue;
        }
        let words = |t: &Telling| {
            let cell = view.name(t, &between);
            say!(
                t.lang,
                "filling {cell} would make a block of {len}, longer than any that can lie there",
                "remplir {cell} ferait un bloc de {len}, plus long que tous ceux qui peuvent s'y trouver"
            )
        };
        let keep = Keep::AllBut(first.value);
        report(Sighting { cells: between.clone(), keep, block: None, words: &words })?;
    }
    CONTINUE
}
