//! Two runs that are one block.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View, sole};

hence::rule! {
    /// When two runs can only be part of the same block, the cells between them are filled.
    name: "joining",
    difficulty: 1.5,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::SameBlock).blocks(1..=1),
    french_title: "Jonction",
    example: r#"{"rows": [[4], [2, 1, 1]], "columns": [[1], [1], [1], [1], [1], [2], [0], [1]], "givens": "???#?#??/????????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    for [first, second] in view.runs.array_windows() {
        let owners = sole(view.owners(first)).zip(sole(view.owners(second)));
        let Some((owner, _)) = owners.filter(|(a, b)| a.bounds == b.bounds) else { continue };
        let words = |t: &Telling| {
            let (block, a, b) =
                (t.block(owner.bounds), view.name(t, &first.cells), view.name(t, &second.cells));
            say!(
                t.lang,
                "only {block} can cover {a}, and {b} too",
                "seul {block} peut couvrir {a}, de même que {b}"
            )
        };
        let cells = first.cells.end..second.cells.start;
        report(Sighting {
            cells,
            keep: Keep::Only(first.value),
            block: Some(owner),
            words: &words,
        })?;
    }
    CONTINUE
}
