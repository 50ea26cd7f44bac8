//! Reads the `pzprv3` files of puzz.link: the height and the width without the border, the squares
//! with it, and then the player's entries.

use super::layout::{Kakuro, SIDE_LIMIT, Square};
use crate::graph::{Candidate, Value};
use crate::parse::Fault;
use crate::parse::export::Export;
use crate::parse::pzpr::{File, Item};
use crate::puzzle::{Layout, Puzzle};

/// A square of the border has one total, and an inner one `across,down`. A total of -1 is none.
fn square(item: Item<'_>, row: usize, column: usize) -> Result<Square, Fault> {
    let total = |text: &str| match text {
        "-1" | "0" | "." => Ok(None),
        _ => text.parse().map(Some).map_err(|_| item.fault()),
    };
    Ok(match (row, column, item.text.split_once(',')) {
        (0, 0, _) => Square::BLANK,
        (0, _, _) => Square::Black { across: None, down: total(item.text)? },
        (_, 0, _) => Square::Black { across: total(item.text)?, down: None },
        (_, _, Some((across, down))) => {
            Square::Black { across: total(across)?, down: total(down)? }
        }
        _ if item.text == "." => Square::White,
        _ => return Err(item.fault()),
    })
}

pub(super) fn read(export: &Export) -> Result<Puzzle, Fault> {
    let mut file = File::new(export);
    let (height, width) = (file.size(SIDE_LIMIT - 1)?, file.size(SIDE_LIMIT - 1)?);
    let (items, span) = (file.grid(width + 1, height + 1)?, width + 1);
    let answers = if file.is_done() { Vec::new() } else { file.grid(width, height)? };
    file.finish()?;
    let squares = items.iter().enumerate().map(|(at, &item)| square(item, at / span, at % span));
    let locate = |at: usize, fault: Fault| fault.on_line(items[at].line);
    let kakuro = Kakuro::compile(span, squares.collect::<Result<_, _>>()?, locate)?;
    let (graph, mut entries) = (kakuro.graph().clone(), Vec::new());
    for cell in graph.cells().filter(|_| !answers.is_empty()) {
        let at = graph.position(cell);
        let answer = answers[usize::from(at.row - 1) * width + usize::from(at.column - 1)];
        entries.extend(answer.entry(9)?.map(|digit| Candidate::new(cell, Value::new(digit - 1))));
    }
    Ok(Puzzle::new(kakuro, Vec::new(), Vec::new())?.with_progress(entries, [])?)
}
