//! A line whose blocks are all there.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View};

hence::rule! {
    /// When every block of a line is filled in, the rest of the line is empty.
    name: "finished-line",
    difficulty: 1.0,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::AllBlocks).blocks(0..=0),
    french_title: "Ligne terminée",
    example: r#"{"rows": [[2, 1], [2], [3]], "columns": [[1], [2], [1, 1], [1], [1, 1]], "givens": "?##?#/?????/?????"}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    let runs = view.runs.iter().map(|run| Block { len: run.cells.len(), value: run.value });
    if !runs.eq(view.blocks.iter().map(|reach| reach.block)) {
        return CONTINUE;
    }
    let words = |t: &Telling| match view.blocks.len() {
        0 => say!(t.lang, "there is no block", "il n'y a aucun bloc"),
        1 => say!(t.lang, "its block is complete", "son bloc est complet"),
        _ => say!(t.lang, "every block is complete", "tous ses blocs sont complets"),
    };
    report(Sighting { cells: 0..view.len(), keep: Keep::EMPTY, block: None, words: &words })
}
