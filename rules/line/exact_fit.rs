//! A line with no slack.

use hence::prelude::*;

use super::view::{Keep, Report, Sighting, Technique, View};

hence::rule! {
    /// When the blocks of a line and the gaps between them take up all the room that is left between
    /// its empty ends, they can lie in only one way.
    name: "exact-fit",
    difficulty: 1.0,
    watches: Unit,
    find: |grid, unit, out| TECHNIQUE.find(grid, unit, out),
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::NoSlack).blocks(0..=0),
    french_title: "Ajustement exact",
    example: r#"{"rows": [[2, 2], [1], [1]], "columns": [[1], [2], [0], [1, 1], [1]]}"#,
    wording: |t| TECHNIQUE.wording(t),
}

const TECHNIQUE: Technique = Technique { look, both_ends: false };

fn look(view: &View, report: Report) -> Flow {
    let usable = |&cell: &usize| view.placed(cell) != Some(Value::BACKGROUND);
    let ends = (0..view.len()).find(usable).zip((0..view.len()).rfind(usable));
    let Some((first, last)) = ends else { return CONTINUE };
    let blocks: Vec<Block> = view.blocks.iter().map(|reach| reach.block).collect();
    let room = last + 1 - first;
    if Block::span(&blocks) != room {
        return CONTINUE;
    }
    let words = |t: &Telling| match blocks.len() {
        1 => say!(t.lang, "the block takes all the room there is", "le bloc prend toute la place"),
        _ => say!(
            t.lang,
            "packed tight, the blocks take {room} cells, which is all the room there is",
            "serrés, les blocs occupent {room} cases, soit toute la place"
        ),
    };
    report(Sighting { cells: first..last + 1, keep: Keep::Earliest, block: None, words: &words })
}
