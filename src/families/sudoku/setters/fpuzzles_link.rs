//! Writes a sudoku as an f-puzzles link.

use serde_json::{Value as Json, json};

use super::fpuzzles::{Form, KEYS};
use super::lz;
use crate::clue::{Board, Clue};
use crate::graph::{Constraint, Position};
use crate::puzzle::{Credit, Decor, Puzzle};

fn name(row: i32, column: i32) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn names(cells: &[Position]) -> Vec<String> {
    cells.iter().map(|at| name(at.row.into(), at.column.into())).collect()
}

fn push(json: &mut Json, key: &str, item: Json) {
    match json[key].as_array_mut() {
        Some(list) => list.push(item),
        None => json[key] = json!([item]),
    }
}

/// The link, unless the puzzle has several grids, or a clue that f-puzzles lacks.
pub(in super::super) fn write(puzzle: &Puzzle, board: &Board) -> Option<String> {
    let (graph, side, premises) = (puzzle.graph(), board.side, puzzle.premises());
    (board.corners.len() == 1).then_some(())?;
    let mut cells = vec![json!({}); side * side];
    for (cell, json) in graph.cells().zip(&mut cells) {
        if board.boxes.is_none() || board.boxes != super::super::shape::box_size(side) {
            // Regions that are the rows stand for none.
            json["region"] = board.region(cell).unwrap_or(cell.index() / side).into();
        }
        let kept = graph.values().at(cell).filter(|c| !premises.removed.contains(c));
        let kept: Vec<u32> = kept.map(|c| c.value().number()).collect();
        if let Some(given) = premises.placed.iter().find(|given| given.cell() == cell) {
            (json["value"], json["given"]) = (given.value().number().into(), true.into());
        } else if kept.len() < side {
            json["givenPencilMarks"] = kept.into();
        }
    }
    let mut json = json!({"size": side, "grid": cells.chunks(side).collect::<Vec<_>>()});
    for (key, credit) in
        [("title", Credit::Title), ("author", Credit::Author), ("ruleset", Credit::Comment)]
    {
        puzzle.credit(credit).inspect(|&text| json[key] = text.into());
    }
    let regions = if board.boxes.is_none() && !board.regions.is_empty() { side } else { 0 };
    for clue in &board.clues[regions..] {
        item(clue, board, puzzle, &mut json)?;
    }
    Some(format!("https://f-puzzles.com/?load={}\n", lz::pack(&json.to_string())))
}

fn item(clue: &Clue, board: &Board, puzzle: &Puzzle, json: &mut Json) -> Option<()> {
    let (kind, cells, placed) = (clue.kind().name(), names(clue.cells()), board.place(clue).ok()?);
    let valued = |mut item: Json| {
        clue.numbers().first().inspect(|number| item["value"] = number.to_string().into());
        item
    };
    // The square before the first cell, and the step from there.
    let outside = || {
        let (row, column) = board.at(placed.cells[0]);
        let corner = (if row == 0 { 1 } else { -1 }, if column == 0 { -1 } else { 1 });
        let next = placed.cells.get(1).map(|&next| board.at(next));
        let (down, along) = next.map_or(corner, |next| (next.0 - row, next.1 - column));
        (name(row - down, column - along), (down, along))
    };
    match (KEYS.iter().find(|known| known.1 == kind).map(|known| (known.0, known.2)), kind) {
        (Some((key, Form::Flag)), _) => json[key] = true.into(),
        (Some((key, Form::Lines)), _) => push(json, key, json!({"lines": [cells]})),
        (Some((key, Form::Scripted(colour))), _) => {
            push(
                json,
                "line",
                json!({"lines": [cells], "outlineC": colour, "width": 0.2, "fromConstraint": key}),
            );
            push(json, key, valued(json!({"lines": [cells]})));
        }
        (Some((key, Form::Cells)), _) => push(json, key, valued(json!({"cells": cells}))),
        (Some((key, Form::Cell)), _) => {
            cells.iter().for_each(|cell| push(json, key, json!({"cell": cell})))
        }
        (Some((key, Form::Outside)), _) => push(json, key, valued(json!({"cell": outside().0}))),
        (_, "diagonals") => (json["diagonal+"], json["diagonal-"]) = (true.into(), true.into()),
        (_, "windows" | "jigsaw") => {
            for mark in (clue.kind().marks)(&placed) {
                let (Decor::Shade(house) | Decor::Wall(house)) = mark else { return None };
                let house: Vec<Position> =
                    house.iter().map(|&cell| puzzle.graph().position(cell)).collect();
                push(json, "extraregion", json!({"cells": names(&house)}));
            }
        }
        (_, "arrow" | "pill-arrow") => {
            let width = clue.numbers().first().map_or(1, |&width| width as usize);
            push(json, "arrow", json!({"cells": cells[..width], "lines": [cells[width - 1..]]}));
        }
        (_, "little-killer") => {
            let ((cell, (down, along)), graph) = (outside(), puzzle.graph());
            let units = graph.units_of(placed.cells[0]).map(|unit| graph.unit(unit));
            let mut sums = units.filter(|unit| matches!(unit.constraint(), Constraint::Linear(_)));
            let whole = sums.find(|unit| {
                unit.clue() == Some(kind) && unit.cells().starts_with(&placed.cells)
            })?;
            let whole: Vec<Position> =
                whole.cells().iter().map(|&cell| graph.position(cell)).collect();
            let direction =
                [if down > 0 { "D" } else { "U" }, if along > 0 { "R" } else { "L" }].concat();
            let item = json!({"cell": cell, "cells": names(&whole), "direction": direction});
            push(json, "littlekillersum", valued(item));
        }
        (_, "x" | "v") => push(json, "xv", json!({"cells": cells, "value": kind.to_uppercase()})),
        (_, "quadruple") => push(json, kind, json!({"cells": cells, "values": clue.numbers()})),
        (_, "clone") => {
            let (cells, twins) = cells.split_at(cells.len() / 2);
            push(json, kind, json!({"cells": cells, "cloneCells": twins}));
        }
        _ if !clue.numbers().is_empty() => return None,
        (_, "non-consecutive" | "negative-difference") => json["nonconsecutive"] = true.into(),
        (_, "negative-ratio") => push(json, "negative", "ratio".into()),
        (_, "negative-xv") => push(json, "negative", "xv".into()),
        (_, "negative-kropki") => {
            json["nonconsecutive"] = true.into();
            push(json, "negative", "ratio".into());
        }
        _ => return None,
    }
    Some(())
}
