//! Nonograms in black and white.

mod clues;
mod draw;
mod lone_line;
mod non;

use fastrand::Rng;
use serde_json::Value as Json;

pub use lone_line::LoneLine;

use crate::graph::{Block, Candidate, CellId, Value};
use crate::puzzle::Puzzle;
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, position};
use clues::{Clues, FILLED};

#[derive(Debug)]
struct Nonogram;

inventory::submit!(FamilyPlugin::new(&Nonogram));

fn refuse_variants(options: &Options) -> Result<(), Fault> {
    match options.variants().first() {
        Some(variant) => Err(Fault::new(format!("nonograms have no variant `{variant}`"))),
        None => Ok(()),
    }
}

impl Family for Nonogram {
    fn name(&self) -> &'static str {
        "nonogram"
    }

    fn formats(&self) -> &'static str {
        "a .non file, or JSON with `rows` and `columns`"
    }

    fn recognises(&self, line: &str, _: &Options) -> bool {
        non::recognises(line)
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        non::read(lines).map(|read| refuse_variants(options).and(read))
    }

    fn recognises_json(&self, json: &Json) -> bool {
        ["rows", "columns", "cols"].iter().any(|key| json[key].is_array())
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        refuse_variants(options)?;
        let list = |key: &str, size: &str| {
            let lines: Vec<Vec<usize>> =
                serde_json::from_value(json[key].clone()).map_err(|_| {
                    Fault::new(format!("`{key}` must be a list of lists of whole numbers"))
                })?;
            if !json[size].is_null() && json[size] != lines.len() {
                let (stated, count) = (Fault::quote(&json[size].to_string()), lines.len());
                return Err(Fault::new(format!(
                    "`{size}` is {stated}, but `{key}` has {count} clues"
                )));
            }
            Ok(lines.into_iter().map(clues::blocks).collect())
        };
        let columns = if json["cols"].is_null() { "columns" } else { "cols" };
        let clues = Clues { rows: list("rows", "height")?, columns: list(columns, "width")? };
        let count = clues.rows.len() * clues.columns.len();
        position::read(clues.layout(|_| None)?, json, |grid| clues::cells(grid, count))
    }

    /// Random pictures, some sparse and some dense. The long one has lines of two machine words.
    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        let mut rng = Rng::with_seed(seed);
        let samples = [(10, 10), (5, 5), (15, 12), (20, 20), (70, 3)].map(|(width, height)| {
            let density = rng.u8(35..70);
            let shade = |_| if rng.u8(..100) < density { FILLED } else { Value::BACKGROUND };
            let picture: Vec<Value> = (0..width * height).map(shade).collect();
            let column = |x: usize| picture[x..].iter().step_by(width).copied().collect::<Vec<_>>();
            let clues = Clues {
                rows: picture.chunks(width).map(|row| Block::runs(row).collect()).collect(),
                columns: (0..width).map(|x| Block::runs(&column(x)).collect()).collect(),
            };
            let givens =
                picture.iter().enumerate().map(|(i, &v)| Candidate::new(CellId::new(i), v));
            Puzzle::new(clues.layout(|_| None).ok()?, givens.collect(), Vec::new()).ok()
        });
        samples.into_iter().flatten().collect()
    }
}
