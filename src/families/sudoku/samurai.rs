//! Reads a samurai of five 9×9 grids: as a 21×21 drawing, as its cells alone, or grid by grid.

use super::Design;
use super::line::LONGEST;
use super::shape::{Geometry, Variants};
use crate::families::marks;
use crate::graph::{Graph, Position, Values};
use crate::language::{Term, phrase};
use crate::parse::fault;
use crate::puzzle::Puzzle;
use crate::read::{Fault, Lines};

/// How many cells are written: the samurai's own, those of five whole grids, and a full square.
const OWN: usize = 369;
const GRIDS: usize = 405;
const SQUARE: usize = 441;

/// What fills the gaps of a full square, besides the marks of empty cells.
const FILLERS: &str = "#Xx";

/// One cell as it was written, and where.
struct Spelled {
    text: String,
    line: usize,
    column: usize,
}

/// The groups of characters on a line, without its frame, and the column of each.
fn groups(line: &str) -> Vec<(usize, String)> {
    let wall =
        |c: char| c.is_whitespace() || matches!(c, '|' | ',' | ';' | '\u{2500}'..='\u{257f}');
    if line.chars().all(|c| wall(c) || "-+=".contains(c)) && line.contains(['+', '=']) {
        return Vec::new();
    }
    let glyphs: Vec<(usize, char)> = (1..).zip(line.chars()).collect();
    let groups = glyphs.split(|&(_, c)| wall(c)).filter(|group| !group.is_empty());
    groups.map(|group| (group[0].0, group.iter().map(|&(_, c)| c).collect())).collect()
}

/// Takes lines up to the end of one samurai. Its first lines tell how many cells to expect.
pub(super) fn read(lines: &mut Lines<'_>, variants: Variants) -> Option<Result<Puzzle, Fault>> {
    let (mut cells, mut title, mut expected, mut marked) = (Vec::new(), None, None, false);
    while expected.is_none_or(|count| cells.len() < count) {
        let line = lines.number();
        let Some(text) = lines.peek(0) else { break };
        if text.len() > LONGEST {
            lines.advance();
            return Some(Err(fault!(
                "this line is far too long for a sudoku",
                "cette ligne est bien trop longue pour un sudoku"
            )
            .on_line(line)));
        }
        let is_word = |word: &str| word.len() > 1 && word.chars().any(|c| !FILLERS.contains(c));
        if text.split(|c: char| !c.is_alphabetic()).any(is_word) {
            if cells.is_empty() {
                title = Some(text.trim_start_matches(['#', ' ']).to_owned());
            }
            lines.advance();
            continue;
        }
        let mut row = groups(text);
        // A line of dashes is a frame, unless it is as long as a row.
        if row.iter().all(|(_, group)| group.bytes().all(|byte| byte == b'-'))
            && ![9, 18, 21].contains(&row.iter().map(|(_, group)| group.len()).sum())
        {
            row.clear();
        }
        // Pencil marks have a group for each cell, and otherwise a group is a run of cells.
        marked |= cells.is_empty() && row.len() >= 18 && row.len() <= 21;
        if !marked {
            let each = |(column, group): (usize, String)| {
                (column..).zip(group.chars().map(String::from).collect::<Vec<_>>())
            };
            row = row.into_iter().flat_map(each).collect();
        }
        expected = expected.or(match row.len() {
            0 => None,
            18 => Some(OWN),
            21 => Some(SQUARE),
            9 | 81 => Some(GRIDS),
            other => Some(other),
        });
        cells.extend(row.into_iter().map(|(column, text)| Spelled { text, line, column }));
        lines.advance();
    }
    let first = cells.first()?.line;
    let read = puzzle(&cells, expected.unwrap_or(OWN), variants).map_err(|f| f.on_line(first));
    if read.is_err() && ![OWN, GRIDS, SQUARE].contains(&expected.unwrap_or(OWN)) && cells.len() < 81
    {
        // With no way to tell where this one ends, the rest would only be misread.
        while lines.take().is_some() {}
    }
    Some(read.map(|puzzle| puzzle.with_title(title.as_deref().unwrap_or(""))))
}

/// Where each written cell lies.
fn places(count: usize, design: &Design, graph: &Graph) -> Result<Vec<Position>, Fault> {
    let square = |corner: Position, side: u16| {
        let at = move |i| Position { row: corner.row + i / side, column: corner.column + i % side };
        (0..side * side).map(at)
    };
    Ok(match count {
        OWN => graph.cells().map(|cell| graph.position(cell)).collect(),
        GRIDS => design.corners()?.into_iter().flat_map(|corner| square(corner, 9)).collect(),
        SQUARE => square(Position { row: 0, column: 0 }, 21).collect(),
        _ => {
            return Err(fault!(
                "this line has {count} cells. A samurai starts with 18, with 21 if its gaps are \
                 filled, or with 9 or 81 if it is five grids; on one line it has {OWN}",
                "cette ligne a {count} cases. Un samouraï commence par 18, par 21 si ses vides \
                 sont remplis, ou par 9 ou 81 s'il est fait de cinq grilles ; sur une seule ligne \
                 il en a {OWN}"
            ));
        }
    })
}

fn puzzle(cells: &[Spelled], expected: usize, variants: Variants) -> Result<Puzzle, Fault> {
    let design = Design::from(Geometry::standard(9, variants));
    let layout = design.clone().layout()?;
    let graph = layout.graph();
    let places = places(expected, &design, graph)?;
    // In a drawing, a cell too few in one row would shift all that follow.
    let mut start = 0;
    for row in cells.chunk_by(|a, b| a.line == b.line) {
        start += row.len();
        let ends_row = match expected {
            GRIDS => start % 9 == 0,
            _ => places.get(start).is_none_or(|next| next.row != places[start - 1].row),
        };
        if !ends_row || start > expected {
            let cause = phrase!(
                "line {line} has {count} cells, which is no row of this samurai",
                "la ligne {line} a {count} cases, ce qui ne fait aucune ligne de ce samouraï",
                line = row[0].line,
                count = row.len()
            );
            return Err(Fault::from(cause).on_line(row[0].line));
        }
    }
    if cells.len() != expected {
        return Err(Fault::cell_count(cells.len(), expected));
    }

    let (mut listed, mut sources) = (vec![None; OWN], vec![&cells[0]; OWN]);
    for (written, at) in cells.iter().zip(places) {
        let (text, cell) = (&*written.text, graph.cell_at(at));
        let fault = |cause: Term| {
            let cause = phrase!(
                "{text} at {at} {cause}",
                "{text} en {at} {cause}",
                at,
                cause,
                text = Fault::quote(text)
            );
            Fault::from(cause).at(written.line, written.column)
        };
        let filler = cell.is_none() && text == "#";
        if filler || matches!(text, "." | "0" | "_" | "-" | "*" | "?" | "x" | "X") {
            continue;
        }
        let values: Option<Values> = text.chars().map(|c| graph.value_of(c)).collect();
        let (values, cell) = (
            values.ok_or_else(|| fault(["is not 1-9", "n'est pas dans 1-9"]))?,
            cell.ok_or_else(|| fault(["lies in a gap", "est dans un vide"]))?,
        );
        if listed[cell.index()].replace(values).is_some_and(|other| other != values) {
            return Err(fault([
                "differs from the other grid that has this cell",
                "diffère de l'autre grille qui a cette case",
            ]));
        }
        sources[cell.index()] = written;
    }
    marks::puzzle(layout.clone(), &listed).map_err(|clash| {
        let source = sources[clash.cell.index()];
        Fault::from(clash).at(source.line, source.column)
    })
}
