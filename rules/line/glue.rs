//! A filled cell near a wall.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View, sole};

hence::rule! {
    /// A wall is the end of a line, or a cell that is known to be something else. The block through
    /// a filled cell near a wall has little room on that side, so it extends to the other.
    name: "glue",
    difficulty: 1.2,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::NearWall).blocks(0..=1),
    french_title: "Colle",
    example: r#"{"rows": [[4], [2, 2, 1]], "columns": [[1], [2], [1], [1], [1], [1], [1], [0], [1]], "givens": "?#???????/?????????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: true };

fn look(view: &View, report: Report) -> Flow {
    for run in view.runs.iter().filter(|run| view.has_open(run.cells.end)) {
        let owners = view.owners(run);
        let Some(len) = owners.clone().map(|owner| owner.block.len).min() else { continue };
        let Some(wall) = view.wall_within(run, len - run.cells.len()) else { continue };
        let block = sole(owners);
        let words = |t: &Telling| {
            let (cells, wall) = (view.name(t, &run.cells), view.number(wall));
            let what = match block {
                Some(reach) => t.block(reach.bounds),
                None => say!(t.lang, "a block of at least {len}", "un bloc d'au moins {len}"),
            };
            match view.is_mirrored() {
                false => say!(
                    t.lang,
                    "{what} covers {cells} and cannot start before cell {wall}",
                    "{what} couvre {cells} et ne peut commencer avant la case {wall}"
                ),
                true => say!(
                    t.lang,
                    "{what} covers {cells} and cannot end after cell {wall}",
                    "{what} couvre {cells} et ne peut finir après la case {wall}"
                ),
            }
        };
        let cells = run.cells.end..wall + len;
        report(Sighting { cells, keep: Keep::Only(run.value), block, words: &words })?;
    }
    CONTINUE
}
