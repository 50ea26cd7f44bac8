//! Draws a step on a line: the line before, its extreme placements, and the line after.

use std::hint::select_unpredictable;

use crate::Lang;
use crate::graph::{CellId, UnitId, UnitKind, Value};
use crate::state::Grid;
use crate::step::{Reason, Step};

/// The cells of a line, with `?` for those that are open.
fn glyphs(grid: &Grid, unit: UnitId) -> Vec<char> {
    let mut known = ['?'; Value::LIMIT + 1];
    grid.graph().values().iter().for_each(|it| known[it.index()] = grid.graph().glyph(it));
    let glyph = |&cell: &CellId| {
        let first = grid.candidates(cell).bits().trailing_zeros() as usize;
        known[select_unpredictable(grid.is_open(cell), Value::LIMIT, first)]
    };
    grid.unit(unit).cells().iter().map(glyph).collect()
}

fn fill_in(glyphs: &mut [char], grid: &Grid, unit: UnitId, step: &Step) {
    for placed in step.placements() {
        if let Some(rank) = grid.graph().rank_in(unit, placed.cell()) {
            glyphs[rank] = grid.graph().glyph(placed.value());
        }
    }
}

/// A long line is drawn several times for each step, and bytes are several times faster than chars.
fn spelled(glyphs: &[char]) -> String {
    if glyphs.iter().fold(true, |all, glyph| all & glyph.is_ascii()) {
        return String::from_utf8(glyphs.iter().map(|&glyph| glyph as u8).collect())
            .unwrap_or_default();
    }
    glyphs.iter().collect()
}

/// The earliest and the latest arrangement of a line. Blocks that are not `stressed` are drawn faint.
pub(crate) fn extremes(
    grid: &Grid,
    unit: UnitId,
    stressed: impl Fn(usize) -> bool,
) -> Option<[String; 2]> {
    let (line, graph) = (grid.line(unit)?, grid.graph());
    Some([false, true].map(|late| {
        let mut cells = vec![graph.glyph(Value::BACKGROUND); line.cells().len()];
        for (block, bounds) in line.blocks() {
            let start = if late { bounds.latest() } else { bounds.earliest() };
            let glyph = if stressed(bounds.block()) { graph.glyph(block.value) } else { '-' };
            cells[start..start + block.len].fill(glyph);
        }
        spelled(&cells)
    }))
}

pub(super) fn line(out: &mut String, lang: Lang, grid: &Grid, step: &Step) {
    let Reason::Unit { unit, blocks } = step.reason() else { return };
    if !grid.unit(*unit).is(UnitKind::Line) {
        return;
    }
    let mut row = |label: &str, cells: &str| {
        let padding = &super::PADDING[..lang.pick(21, 25) - label.chars().count()];
        out.extend([padding, label, " ", cells, "\n"])
    };
    let mut glyphs = glyphs(grid, *unit);
    row(lang.pick("before", "avant"), &spelled(&glyphs));
    let spoken_of = |block: usize| blocks.iter().any(|bounds| bounds.block() == block);
    // A block that is filled in already would be drawn twice more where it lies.
    let (line, clue) = (grid.unit(*unit).cells(), grid.unit(*unit).blocks());
    let moves = blocks.iter().any(|bounds| {
        let len = clue.get(bounds.block()).map_or(0, |block| block.len);
        let reach = line.get(bounds.earliest()..bounds.latest() + len);
        reach.into_iter().flatten().any(|&cell| grid.is_open(cell))
    });
    if let Some([earliest, latest]) = moves.then(|| extremes(grid, *unit, spoken_of)).flatten() {
        row(lang.pick("earliest", "au plus tôt"), &earliest);
        row(lang.pick("latest", "au plus tard"), &latest);
    }
    if !step.placements().is_empty() {
        fill_in(&mut glyphs, grid, *unit, step);
        row(lang.pick("after", "après"), &spelled(&glyphs));
    }
}
