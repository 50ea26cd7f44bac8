//! The ends of a complete block.

use hence::prelude::*;

use super::view::{FilledRun, Keep, Report, Sighting, Technique, View, sole};

hence::rule! {
    /// A run that is as long as any block that it can be part of is complete. The cell at each end
    /// is empty or, in a colour puzzle, of another colour.
    name: "punctuating",
    difficulty: 1.1,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::CompleteRun).blocks(0..=1),
    french_title: "Ponctuation",
    example: r#"{"rows": [[2, 1], [2, 1]], "columns": [[1], [2], [1], [1], [0], [0], [1]], "givens": "?##????/???????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    let is_loose = |run: &&FilledRun| {
        view.has_open(run.cells.start.wrapping_sub(1)) || view.has_open(run.cells.end)
    };
    for run in view.runs.iter().filter(is_loose) {
        let (owners, len) = (view.owners(run), run.cells.len());
        if owners.clone().any(|owner| owner.block.len > len) {
            continue;
        }
        let block = sole(owners);
        let words = |t: &Telling| match (view.name(t, &run.cells), block.map(|b| t.block(b.bounds)))
        {
            (cells, Some(block)) => {
                say!(t.lang, "{block} is complete in {cells}", "{block} est complet sur {cells}")
            }
            (cells, None) => say!(
                t.lang,
                "only a {len} can cover {cells}, and it is complete",
                "seul un {len} peut couvrir {cells}, et il est complet"
            ),
        };
        let (start, end) = (run.cells.start, run.cells.end);
        let cells = start.saturating_sub(1)..end + 1;
        report(Sighting { cells, keep: Keep::AllBut(run.value), block, words: &words })?;
    }
    CONTINUE
}
