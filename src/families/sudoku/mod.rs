//! Sudoku, from 4×4 to 25×25.

mod cells;
mod draw;
mod shape;
mod split;
mod text;

use serde_json::Value as Json;

use crate::puzzle::Puzzle;
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, position};
use cells::{Token, Written};
use shape::{Shape, Variants};

#[derive(Debug)]
struct Sudoku;

inventory::submit!(FamilyPlugin::new(&Sudoku));

impl Family for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn formats(&self) -> &'static str {
        "one line, a grid, pencil marks, or JSON with `givens`, `cells` and `candidates`"
    }

    fn variants(&self) -> &'static [&'static str] {
        &Variants::NAMES
    }

    fn recognises(&self, line: &str, options: &Options) -> bool {
        let variants = Variants::parse(options.variants()).unwrap_or_default();
        text::recognises(line, variants)
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        text::read(lines, Variants::parse(options.variants()))
    }

    fn recognises_json(&self, json: &Json) -> bool {
        json.is_string()
            || json["puzzle"].is_string()
            || ["givens", "cells", "candidates"].iter().any(|key| json.get(key).is_some())
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        let listed = match &json["variants"] {
            Json::Null => Vec::new(),
            list => serde_json::from_value::<Vec<String>>(list.clone())
                .map_err(|_| Fault::new("`variants` must be a list of names"))?,
        };
        let variants = Variants::parse(options.variants().iter().chain(&listed))?;
        let line = json.as_str().or(json["puzzle"].as_str()).filter(|_| json["givens"].is_null());
        let more =
            ["cells", "candidates", "marks", "symbols"].iter().any(|key| !json[key].is_null());
        match line {
            Some(line) if more => {
                let mut position = json.clone();
                position["givens"] = line.into();
                return self.read_json(&position, options);
            }
            Some(line) => {
                return text::whole_puzzle(line, variants).map_err(|fault| Fault::new(fault.cause));
            }
            None => {}
        }
        let grid = position::text(json, "cells")?.or(position::text(json, "givens")?);
        let written = grid.map(|grid| Token::each(grid, 1, 1)).unwrap_or_default();
        let count =
            grid.map_or(json["candidates"].as_array().map_or(0, Vec::len), |_| written.len());
        let side = shape::side_for(count, variants)?;
        let symbols = match position::text(json, "symbols")? {
            Some(symbols) => shape::known_symbols(side, symbols)?,
            None => Written::new(side, &written).symbols(),
        };
        let layout = Shape { side, variants, symbols }.layout()?;
        position::read(layout, json, options, |grid| {
            let tokens = Token::each(grid, 1, 1);
            if tokens.len() != count {
                return Err(Fault::new(format!("{} cells found, {count} expected", tokens.len())));
            }
            let cells = Written::new(side, &tokens).values(symbols)?;
            Ok(cells.into_iter().map(|cell| cell.and_then(|values| values.single())).collect())
        })
    }

    fn samples(&self, _: u64) -> Vec<Puzzle> {
        let plain = [9, 4, 6, 12, 16, 25].map(|side| (side, ""));
        let varied =
            [(9, "diagonals"), (9, "windows"), (9, "latin"), (6, "diagonals"), (5, "latin")];
        let samples = plain.into_iter().chain(varied).filter_map(|(side, variant)| {
            let variants = Variants::parse(variant.split_terminator(',')).ok()?;
            let layout = Shape::standard(side, variants).layout().ok()?;
            Puzzle::new(layout, Vec::new(), Vec::new()).ok()
        });
        samples.collect()
    }
}
