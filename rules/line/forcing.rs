//! A gap that is too short.

use hence::prelude::*;

use super::view::{Keep, Reach, Report, Sighting, Technique, View, sole};

hence::rule! {
    /// A gap between empty cells that is too short for the blocks that could use it is empty too.
    name: "forcing",
    difficulty: 1.3,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::ShortGap).blocks(0..=1),
    french_title: "Espace trop court",
    example: r#"{"rows": [[3], [3, 1, 1]], "columns": [[1], [1], [1], [0], [2], [1], [1], [1]], "givens": "??.?????/????????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    let mut start = 0;
    let walls = (0..view.len()).filter(|&cell| view.placed(cell) == Some(Value::BACKGROUND));
    for wall in walls.chain([view.len()]) {
        let gap = start..wall;
        start = gap.end + 1;
        if gap.is_empty() || !view.is_open(gap.clone()) {
            continue;
        }
        // The blocks that reach it or, if none does, the one on each side.
        let from = view.blocks.partition_point(|reach| reach.cells.end <= gap.start);
        let to = view.blocks.partition_point(|reach| reach.cells.start < gap.end);
        let (from, to) = if from < to { (from, to) } else { (from.saturating_sub(1), to + 1) };
        let users: &[Reach] = &view.blocks[from..to.min(view.blocks.len())];
        if users.is_empty() || users.iter().any(|user| user.block.len <= gap.len()) {
            continue;
        }
        let (block, len) = (sole(users.iter()), gap.len());
        let words = |t: &Telling| {
            let what = match block {
                Some(reach) => t.block(reach.bounds),
                None => say!(
                    t.lang,
                    "the blocks that could use it",
                    "les blocs qui pourraient s'y loger"
                ),
            };
            say!(
                t.lang,
                "a gap of {len} is too short for {what}",
                "un espace de {len} est trop court pour {what}"
            )
        };
        report(Sighting { cells: gap, keep: Keep::EMPTY, block, words: &words })?;
    }
    CONTINUE
}
