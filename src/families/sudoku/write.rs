//! Writes a sudoku in the formats of other programs.

use super::saved::HEADERS;
use crate::graph::{Candidate, CellId};
use crate::puzzle::{Puzzle, Scene};

pub(super) const FORMATS: [&str; 9] =
    ["sdm", "sdk", "ss", "csv", "grid", "sukaku", "hodoku", "line", "fpuzzles"];

/// The puzzle in a format, as nearly as that can hold it. `wide` is the width of a box.
pub(super) fn write(puzzle: &Puzzle, format: &str, wide: usize) -> Option<String> {
    let (graph, grid, side) = (puzzle.graph(), puzzle.grid(), puzzle.graph().width());
    let entries = [puzzle.progress().placed, puzzle.repeats()].concat();
    let givens = puzzle.spell_placed(puzzle.premises().placed);
    let cells = puzzle.spell_placed(&[puzzle.premises().placed, &entries].concat());
    let is_marked = !puzzle.premises().removed.is_empty() || !puzzle.progress().removed.is_empty();
    let rows = |cells: &str, row: &dyn Fn(&[char]) -> String| -> Vec<String> {
        cells.chars().collect::<Vec<_>>().chunks(side).map(|cells| row(cells) + "\n").collect()
    };
    let plain = |cells: &str| rows(cells, &|row| row.iter().collect()).concat();
    let marks = |cell: CellId| graph.glyphs(grid.candidates(cell));
    // What the placed values leave, and the puzzle or its player has ruled out all the same.
    let erased = || -> Vec<Candidate> {
        let bare = Puzzle::new(puzzle.layout().clone(), puzzle.start().placed.to_vec(), Vec::new());
        let bare = bare.map_or_else(|_| grid.clone(), |bare| bare.grid());
        let open = graph.cells().filter(|&cell| entries.iter().all(|entry| entry.cell() != cell));
        open.flat_map(|cell| (bare.candidates(cell) - grid.candidates(cell)).at(cell)).collect()
    };
    Some(match format {
        "line" | "sdm" => cells + "\n",
        "sdk" => {
            let header = |&(credit, start)| Some(format!("{start}{}\n", puzzle.credit(credit)?));
            let mut out: String = HEADERS.iter().filter_map(header).collect();
            let sections = !out.is_empty() || !entries.is_empty() || is_marked;
            out.extend([if sections { "[Puzzle]\n" } else { "" }, &plain(&givens)]);
            if !entries.is_empty() {
                out.extend(["[State]\n", &plain(&cells)]);
            }
            if is_marked {
                let open = |cell| if grid.is_open(cell) { marks(cell) } else { String::new() };
                let marks: Vec<String> = graph.cells().map(open).collect();
                out += "[PencilMarks]\n";
                out.extend(marks.chunks(side).map(|row| row.join(",") + "\n"));
            }
            out
        }
        "ss" => {
            let row = |row: &[char]| {
                row.chunks(wide).map(String::from_iter).collect::<Vec<_>>().join("|")
            };
            let bands: Vec<String> =
                rows(&givens, &row).chunks((side / wide).max(1)).map(<[_]>::concat).collect();
            let rule =
                if wide < side { "-".repeat(side + side / wide - 1) + "\n" } else { String::new() };
            let number = |c: &Candidate| (c.cell().index(), c.value().number());
            let entered = entries.iter().map(number).map(|(cell, n)| format!("I{cell:02}{n}\n"));
            let erased = erased()
                .iter()
                .map(number)
                .map(|(cell, n)| format!("E{cell:02}{n:03}\n"))
                .collect::<Vec<_>>();
            let moves: String = entered.chain(erased).collect();
            bands.join(&rule) + if moves.is_empty() { "" } else { "\n" } + &moves
        }
        "csv" => {
            let field = |&c: &char| if c == '.' { String::new() } else { c.into() };
            rows(&cells, &|row| row.iter().map(field).collect::<Vec<_>>().join(",")).concat()
        }
        "grid" => {
            let scene = Scene::new(puzzle, &grid, false);
            if is_marked { scene.with_candidates() } else { scene }.draw()
        }
        "sukaku" => {
            let slot = |c: Candidate| {
                if grid.candidates(c.cell()).contains(c.value()) {
                    graph.glyph(c.value())
                } else {
                    '.'
                }
            };
            graph.cells().flat_map(|cell| graph.values().at(cell)).map(slot).chain(['\n']).collect()
        }
        "hodoku" => {
            let cell = |(given, cell): (char, char)| {
                if given == cell { cell.into() } else { format!("+{cell}") }
            };
            let cells: String = givens.chars().zip(cells.chars()).map(cell).collect();
            let name = |c: &Candidate| {
                let place = graph.position(c.cell());
                format!("{}{}{}", c.value().number(), place.row + 1, place.column + 1)
            };
            format!(
                ":0000:x:{cells}:{}::\n",
                erased().iter().map(name).collect::<Vec<_>>().join(" ")
            )
        }
        _ => return None,
    })
}
