//! The cells that no block can get to.

use hence::prelude::*;

hence::rule! {
    /// A block reaches from its earliest start to its latest end. A cell outside every block's
    /// reach is empty.
    name: "out-of-reach",
    difficulty: 2.0,
    watches: Unit,
    find: find,
    on: UnitKind::Line,
    shape: Shape::unit().by(Argument::Reach).blocks(0..=2),
    french_title: "Hors de portée",
    example: r#"{"rows": [[2], [3], [1, 1]], "columns": [[1], [2], [2], [2], [0]], "givens": "?#???/?????/?????"}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(line) = grid.line(unit) else { return out.conflict(Reason::unit(unit, [])) };
    // Each gap lies between two blocks, or between a block and an end of the line.
    let mut before: Option<(Block, Bounds)> = None;
    for after in line.blocks().map(Some).chain([None]) {
        let from = before.map_or(0, |(block, bounds)| bounds.latest() + block.len);
        let to = after.map_or(line.cells().len(), |(_, bounds)| bounds.earliest());
        let gap = line.cells().get(from..to).into_iter().flatten();
        out.conclude(gap.map(|&cell| Candidate::new(cell, Value::BACKGROUND)), [], || {
            Reason::unit(unit, [before, after].into_iter().flatten().map(|(_, bounds)| bounds))
        })?;
        before = after;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let Reason::Unit { unit, .. } = *t.reason() else { return t.plain() };
    let (line, unit) = (t.line(), t.grid.unit(unit));
    let gap = t.step.placements().first().map(|placed| placed.cell());
    let gap = unit.cells().iter().position(|&cell| Some(cell) == gap).unwrap_or(0);
    let limit = |&bounds: &Bounds| {
        let (block, start) = (t.block(bounds), bounds.earliest() + 1);
        let end = bounds.latest() + unit.blocks()[bounds.block()].len;
        if gap < bounds.earliest() {
            say!(
                t.lang,
                "{block} starts at {start} at the earliest",
                "{block} commence en {start} au plus tôt"
            )
        } else {
            say!(
                t.lang,
                "{block} ends at {end} at the latest",
                "{block} finit en {end} au plus tard"
            )
        }
    };
    match t.list(t.reason().blocks().iter().map(limit)) {
        limits if limits.is_empty() => {
            say!(t.lang, "{line}: there is no block", "{line} : il n'y a aucun bloc")
        }
        limits => say!(t.lang, "{line}: {limits}", "{line} : {limits}"),
    }
}
