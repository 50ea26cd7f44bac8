//! Draws a nonogram, with its column clues above and its row clues to the right.

use super::layout::Nonogram;
use crate::graph::{Block, CellId, Value};
use crate::puzzle::Scene;

pub(super) fn draw(nonogram: &Nonogram, scene: &Scene<'_>) -> String {
    let (palette, (rows, columns)) = (&nonogram.palette, nonogram.clues());
    let width = scene.grid().graph().width();
    let blocks = columns.iter().flat_map(|clue| clue.iter());
    let longest = blocks.map(|&block| palette.spell_block(block).chars().count()).max();
    // Two characters make a cell about square. Longer clues need more, to stay apart.
    let span = longest.unwrap_or(1) + 1;
    let depth = columns.iter().map(|clue| clue.len().max(1)).max().unwrap_or(0);

    let mut out = String::new();
    for above in (1..=depth).rev() {
        let number = |clue: &&[Block]| match clue.len().checked_sub(above) {
            Some(index) => format!("{:>span$}", palette.spell_block(clue[index])),
            None => format!("{:>span$}", if above == 1 { "0" } else { "" }),
        };
        out += format!(" {}", columns.iter().map(number).collect::<String>()).trim_end();
        out.push('\n');
    }
    let rule = "─".repeat(width * span);
    let (empty, open) = (format!("{:>span$}", "·"), format!("{:>span$}", "?"));
    let glyphs = palette.colours().iter().map(|c| if palette.is_plain() { '█' } else { c.glyph });
    let filled: Vec<String> = glyphs.map(|glyph| glyph.to_string().repeat(span)).collect();
    out += &format!("┌{rule}┐\n");
    for (row, clue) in rows.iter().enumerate() {
        out.push('│');
        for cell in (row * width..(row + 1) * width).map(CellId::new) {
            let text = match scene.grid().value(cell) {
                Some(Value::BACKGROUND) => &empty,
                Some(value) => &filled[value.index() - 1],
                None => &open,
            };
            scene.paint_cell(&mut out, cell, text);
        }
        out += &format!("│ {}\n", palette.spell(clue));
    }
    out + &format!("└{rule}┘\n")
}
