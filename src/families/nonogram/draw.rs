//! Draws a nonogram, with its column clues above and its row clues to the right.

use super::clues::spell;
use crate::graph::{Block, CellId, Value};
use crate::puzzle::Scene;

pub(super) fn draw(scene: &Scene<'_>, rows: &[&[Block]], columns: &[&[Block]]) -> String {
    let width = scene.grid().graph().width();
    let longest = columns.iter().flat_map(|clue| clue.iter()).map(|block| block.len).max();
    // Two characters make a cell about square. Longer clues need more, to stay apart.
    let span = longest.unwrap_or(0).to_string().len() + 1;
    let depth = columns.iter().map(|clue| clue.len().max(1)).max().unwrap_or(0);

    let mut out = String::new();
    for above in (1..=depth).rev() {
        let number = |clue: &&[Block]| match clue.len().checked_sub(above) {
            Some(index) => format!("{:>span$}", clue[index].len),
            None => format!("{:>span$}", if above == 1 { "0" } else { "" }),
        };
        out += format!(" {}", columns.iter().map(number).collect::<String>()).trim_end();
        out.push('\n');
    }
    let rule = "─".repeat(width * span);
    let (filled, empty, open) =
        ("█".repeat(span), format!("{:>span$}", "·"), format!("{:>span$}", "?"));
    out += &format!("┌{rule}┐\n");
    for (row, clue) in rows.iter().enumerate() {
        out.push('│');
        for cell in (row * width..(row + 1) * width).map(CellId::new) {
            let text = match scene.grid().value(cell) {
                Some(Value::BACKGROUND) => &empty,
                Some(_) => &filled,
                None => &open,
            };
            scene.paint_cell(&mut out, cell, text);
        }
        out += &format!("│ {}\n", spell(clue));
    }
    out + &format!("└{rule}┘\n")
}
