//! The cells that a block covers wherever it lies.

use hence::prelude::*;

hence::rule! {
    /// Slide a block as early as the whole line allows, then as late. The cells that it covers
    /// both times are filled. A block whose two placements are the same is placed.
    name: "overlap",
    difficulty: 1.8,
    watches: Unit,
    find: find,
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::Overlap).blocks(1..=1),
    french_title: "Chevauchement",
    example: r#"{"rows": [[3], [1, 2], [1], [2]], "columns": [[2], [1, 2], [2, 1], [1]]}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(line) = grid.line(unit) else { return out.conflict(Reason::unit(unit, [])) };
    for (block, bounds) in line.blocks() {
        let shared = line.cells().get(bounds.latest()..bounds.earliest() + block.len);
        let filled = shared.into_iter().flatten().map(|&cell| Candidate::new(cell, block.value));
        out.conclude(filled, [], || Reason::unit(unit, [bounds]))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [bounds] = *t.reason().blocks() else { return t.plain() };
    let (line, block) = (t.line(), t.block(bounds));
    let (earliest, latest) = (bounds.earliest() + 1, bounds.latest() + 1);
    if earliest == latest {
        return say!(
            t.lang,
            "{line}: {block} can only start at {earliest}",
            "{line} : {block} ne peut commencer qu'en {earliest}"
        );
    }
    say!(
        t.lang,
        "{line}: {block} starts at {earliest} at the earliest and {latest} at the latest",
        "{line} : {block} commence en {earliest} au plus tôt et en {latest} au plus tard"
    )
}
