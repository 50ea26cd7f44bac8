//! A block that shrinks from a wall.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View};

hence::rule! {
    /// If the first block after a wall lay against it, it would touch a run and grow too long. So it
    /// pulls away from the wall, as mercury does from glass, by as many cells as the run has.
    name: "mercury",
    difficulty: 1.4,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::TouchingRun).blocks(1..=1),
    french_title: "Mercure",
    example: r#"{"rows": [[3], [2, 3]], "columns": [[1], [1], [1], [1], [1], [1], [1], [1]], "givens": "???#????/????????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: true };

fn look(view: &View, report: Report) -> Flow {
    for run in view.runs {
        let wall = view.wall_before(run);
        let Some(next) = view.blocks.iter().find(|reach| reach.cells.end > wall) else { continue };
        let left = wall..wall + run.cells.len();
        let touches = next.block.value == run.value && wall + next.block.len == run.cells.start;
        let complete = run.cells.len() == next.block.len;
        if !touches
            || complete
            || next.cells.start < left.end
            || !view.is_open(wall..run.cells.start)
        {
            continue;
        }
        let words = |t: &Telling| {
            let (block, from, run) =
                (t.block(next.bounds), view.name(t, &left), view.name(t, &run.cells));
            say!(
                t.lang,
                "if {block} reached {from}, it would run into {run} and grow too long",
                "si {block} atteignait {from}, il rejoindrait {run} et serait trop long"
            )
        };
        report(Sighting {
            cells: left.clone(),
            keep: Keep::EMPTY,
            block: Some(next),
            words: &words,
        })?;
    }
    CONTINUE
}
