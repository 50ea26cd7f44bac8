//! Draws a sudoku in a frame that the reader takes back, candidates included.

use crate::graph::CellId;
use crate::puzzle::Scene;

/// `high` and `wide` are the rows and columns of a box.
pub(super) fn draw(scene: &Scene<'_>, (high, wide): (usize, usize)) -> String {
    let graph = scene.grid().graph();
    let side = graph.width();
    let cell = |row: usize, column: usize| CellId::new(row * side + column);
    let width = |column: usize| {
        (0..side).map(|row| scene.shown(cell(row, column)).len()).fold(1, usize::max)
    };
    let widths: Vec<usize> = (0..side).map(width).collect();
    let rule = |out: &mut String, [left, middle, right]: [char; 3]| {
        for (index, stack) in widths.chunks(wide).enumerate() {
            out.push(if index == 0 { left } else { middle });
            out.extend(std::iter::repeat_n('─', stack.iter().sum::<usize>() + wide + 1));
        }
        out.extend([right, '\n']);
    };

    let mut out = String::with_capacity(side * side * 10);
    for row in 0..side {
        if row % high == 0 {
            rule(&mut out, if row == 0 { ['┌', '┬', '┐'] } else { ['├', '┼', '┤'] });
        }
        for (column, &width) in widths.iter().enumerate() {
            let (cell, shown) = (cell(row, column), scene.shown(cell(row, column)));
            if column % wide == 0 {
                out.push_str("│ ");
            }
            for candidate in shown.at(cell) {
                let glyph = graph.glyph(candidate.value());
                scene.paint_candidate(&mut out, candidate, glyph.encode_utf8(&mut [0; 4]));
            }
            if shown.is_empty() {
                // A dot would read back as a cell that can take anything.
                let dead = scene.grid().candidates(cell).is_empty();
                scene.paint_cell(&mut out, cell, if dead { "!" } else { "." });
            }
            for _ in shown.len().max(1)..width {
                scene.paint_cell(&mut out, cell, " ");
            }
            out.push(' ');
        }
        out.push_str("│\n");
    }
    rule(&mut out, ['└', '┴', '┘']);
    out
}
