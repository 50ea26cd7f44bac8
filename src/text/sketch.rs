//! Draws a step on a line: the line before, its extreme placements, and the line after.

use crate::Lang;
use crate::graph::{UnitId, UnitKind, Value};
use crate::state::Grid;
use crate::step::{Reason, Step};

/// The cells of a line, with `?` for those that are open.
pub(crate) fn cells(grid: &Grid, unit: UnitId, step: Option<&Step>) -> String {
    let placed = |cell| step?.placements().iter().find(|c| c.cell() == cell).map(|c| c.value());
    let values =
        grid.unit(unit).cells().iter().map(|&cell| grid.value(cell).or_else(|| placed(cell)));
    values.map(|value| value.map_or('?', |value| grid.graph().glyph(value))).collect()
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
        cells.into_iter().collect()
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
    row(lang.pick("before", "avant"), &cells(grid, *unit, None));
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
        row(lang.pick("after", "après"), &cells(grid, *unit, Some(step)));
    }
}
