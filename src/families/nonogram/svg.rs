//! Draws a nonogram as SVG, to print or to show: its clues, its grid and any cells that are known.

use html_escape::encode_text;

use super::layout::Nonogram;
use crate::graph::{Block, Value};
use crate::puzzle::Puzzle;
use crate::read::Picture;

/// The side of a cell, and the margin.
const CELL: usize = 20;

/// About the width of a character of the captions, to make room for them.
const LETTER: usize = 7;

pub(super) fn write(nonogram: &Nonogram, puzzle: &Puzzle) -> String {
    let (palette, (rows, columns), graph) = (&nonogram.palette, nonogram.clues(), puzzle.graph());
    let depth = |clues: &[&[Block]]| clues.iter().map(|clue| clue.len()).max().unwrap_or(0).max(1);
    let credits = puzzle.attribution();
    let heading = if puzzle.title().is_some() { 2 * CELL } else { CELL };
    let (left, top) = (CELL + depth(&rows) * CELL, heading + depth(&columns) * CELL);
    let (right, bottom) = (left + graph.width() * CELL, top + graph.height() * CELL);
    let letters = credits.iter().map(|text| text.chars().count());
    let letters = letters.chain(puzzle.title().map(|title| title.chars().count() * 3 / 2));
    let width = right.max(CELL + letters.max().unwrap_or(0) * LETTER) + CELL;
    let height = bottom + CELL + credits.len() * 16;

    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n"
    );
    let title = puzzle.title().map(encode_text);
    out.extend(title.iter().map(|title| format!("<title>{title}</title>\n")));
    out += &format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
    out.extend(title.map(|title| {
        format!(
            "<text x=\"{CELL}\" y=\"26\" font-size=\"16\" font-weight=\"bold\">{title}</text>\n"
        )
    }));
    for (rank, credit) in (1..).zip(credits) {
        let (y, credit) = (bottom + 4 + rank * 16, encode_text(credit));
        out += &format!("<text x=\"{CELL}\" y=\"{y}\" fill=\"#555\">{credit}</text>\n");
    }

    let square = |x: usize, y: usize, value: Value, inset: usize| {
        let (x, y, side, rgb) = (x + inset, y + inset, CELL - 2 * inset, palette.colour(value).rgb);
        format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"#{rgb:06x}\"/>\n"
        )
    };
    let number = |x: usize, y: usize, block: Option<&Block>| {
        let tinted = block.filter(|_| !palette.is_plain()).map(|block| block.value);
        let ink = if tinted.is_some_and(|value| Picture::is_dark(palette.colour(value).rgb)) {
            "#fff"
        } else {
            "#000"
        };
        let (middle, base, len) = (x + CELL / 2, y + 14, block.map_or(0, |block| block.len));
        tinted.map(|value| square(x, y, value, 1)).unwrap_or_default()
            + &format!(
                "<text x=\"{middle}\" y=\"{base}\" text-anchor=\"middle\" fill=\"{ink}\">{len}</text>\n"
            )
    };
    for (clues, across) in [(rows, true), (columns, false)] {
        for (rank, clue) in clues.into_iter().enumerate() {
            for back in 1..=clue.len().max(1) {
                let block = clue.len().checked_sub(back).map(|index| &clue[index]);
                out += &match across {
                    true => number(left - back * CELL, top + rank * CELL, block),
                    false => number(left + rank * CELL, top - back * CELL, block),
                };
            }
        }
    }

    let placed = puzzle.start().placed;
    for known in placed {
        let position = graph.position(known.cell());
        let (x, y) =
            (left + usize::from(position.column) * CELL, top + usize::from(position.row) * CELL);
        if known.value() != Value::BACKGROUND {
            out += &square(x, y, known.value(), 0);
        } else if placed.len() < graph.cells().len() {
            let (x, y) = (x + CELL / 2, y + CELL / 2);
            out += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"2\" fill=\"#777\"/>\n");
        }
    }
    // Every fifth line is heavy, to count by.
    for (heavy, stroke) in
        [(false, "stroke=\"#aaa\""), (true, "stroke=\"#333\" stroke-width=\"2\"")]
    {
        let ranks = |last: usize| (0..=last).filter(move |&n| heavy == (n % 5 == 0 || n == last));
        let down = ranks(graph.width()).map(|n| format!("M{} {heading}V{bottom}", left + n * CELL));
        let across = ranks(graph.height()).map(|n| format!("M{CELL} {}H{right}", top + n * CELL));
        out += &format!(
            "<path d=\"{}\" fill=\"none\" {stroke}/>\n",
            down.chain(across).collect::<String>()
        );
    }
    out + "</svg>\n"
}
