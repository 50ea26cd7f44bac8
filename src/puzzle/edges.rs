//! The text drawing of a graph whose cells are edges.

use super::{Decor, Scene};
use crate::graph::{CellId, Position, Site, Value};

/// The glyph where lines meet, by its arms from the highest bit: up, right, down, left.
const JUNCTIONS: [char; 16] =
    ['·', '╸', '╻', '┓', '╺', '━', '┏', '┳', '╹', '┛', '┃', '┫', '┗', '┻', '┣', '╋'];

/// Draws it on a lattice of half squares, in which every other column is three characters wide.
pub(super) fn draw(scene: &Scene<'_>, decor: &[Decor]) -> String {
    let (grid, graph) = (scene.grid(), scene.grid().graph());
    // Edges that cross the sides of squares meet at their centres, and need no outer frame.
    let inset = i32::from(graph.cells().any(|cell| matches!(graph.site(cell), Site::Across(_))));
    let (columns, rows) = (2 * graph.width() as i32 + 1, 2 * graph.height() as i32 + 1);
    let slot = |(x, y): (i32, i32)| {
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| (y * columns + x) as usize)
    };
    let (mut edges, mut texts) =
        (vec![None::<CellId>; (columns * rows) as usize], vec![""; (columns * rows) as usize]);
    for cell in graph.cells().filter(|&cell| graph.site(cell).is_upright().is_some()) {
        slot(graph.middle(cell)).into_iter().for_each(|slot| edges[slot] = Some(cell));
    }
    for mark in decor {
        let (Position { row, column }, text) = match mark {
            Decor::Text(at, text) => (*at, &**text),
            Decor::Disc(at, is_filled) => (*at, if *is_filled { "●" } else { "○" }),
            _ => continue,
        };
        let middle = (2 * i32::from(column) + 1, 2 * i32::from(row) + 1);
        slot(middle).into_iter().for_each(|slot| texts[slot] = text);
    }
    let edge = |at| slot(at).and_then(|slot| edges[slot]);
    let is_line = |at| edge(at).is_some_and(|cell| grid.value(cell) == Some(Value::MARK));
    let mut out = String::new();
    for y in inset..rows - inset {
        for x in inset..columns - inset {
            let (is_wide, text) = ((x + inset) % 2 == 1, texts[(y * columns + x) as usize]);
            let room = if is_wide { 3 } else { 1 };
            if let Some(cell) = edge((x, y)) {
                let mark = match grid.value(cell) {
                    Some(Value::MARK) if is_wide => "━━━",
                    Some(Value::MARK) => "┃",
                    _ if grid.candidates(cell).is_empty() => "!",
                    Some(_) if !grid.is_full() => "×",
                    _ => "",
                };
                scene.paint_cell(&mut out, cell, &format!("{mark:^room$}"));
            } else if text.is_empty() && !is_wide && (y + inset) % 2 == 0 {
                let arms = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
                out.push(
                    JUNCTIONS[arms
                        .into_iter()
                        .fold(0, |rank, arm| 2 * rank + usize::from(is_line(arm)))],
                );
            } else {
                out += &format!("{:^room$}", text.replace(crate::parse::is_unprintable, " "));
            }
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    out
}
