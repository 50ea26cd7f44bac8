//! Sudoku, from 4×4 to 25×25, and its variants.

mod cells;
mod codes;
mod design;
mod generate;
mod json;
mod keys;
mod labels;
mod line;
mod placer;
mod pzpr;
mod regions;
mod samples;
mod samurai;
mod saved;
mod shape;
mod sites;
mod slots;
mod solo;
mod spaced;
mod split;
mod sumocue;
mod table;
mod text;
mod wrapped;
mod write;
mod xml;

use serde_json::Value as Json;

use super::file;
use crate::draft::{Attempt, Draft};
use crate::puzzle::Puzzle;
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, Puzzles};
use design::Design;
use shape::Variants;

#[derive(Debug)]
struct Sudoku;

inventory::submit!(FamilyPlugin::new(&Sudoku).built_in());

impl Family for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn formats(&self) -> &'static str {
        "one line, a grid, pencil marks, a Solo ID, a TOML file, or JSON with `givens`, `cells` and `candidates`"
    }

    fn french_formats(&self) -> &'static str {
        "une ligne, une grille, des candidats, un identifiant de Solo, un fichier TOML, ou du JSON \
         avec `givens`, `cells` et `candidates`"
    }

    fn variants(&self) -> &'static [&'static str] {
        &Variants::NAMES
    }

    fn recognises(&self, line: &str, options: &Options) -> bool {
        let variants = Variants::parse(options.variants()).unwrap_or_default();
        variants.has("samurai") || text::recognises(line, variants)
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        match Variants::parse(options.variants()) {
            Ok(variants) if variants.has("samurai") => samurai::read(lines, variants),
            _ => text::read(lines, options),
        }
    }

    fn read_document(
        &self,
        lines: &mut Lines<'_>,
        first: usize,
        options: &Options,
    ) -> Option<Puzzles> {
        // A nonogram's clues may be assigned to `rows` in the same way.
        let claims = |json: &Json| json.get("rows").is_none();
        saved::export(lines, options)
            .or_else(|| xml::document(lines, first, options))
            .or_else(|| file::document(self, &keys::KEYS, claims, (lines, first), options))
    }

    fn draft(&self, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
        generate::draft(attempt)
    }

    fn recognises_json(&self, json: &Json) -> bool {
        json::recognises(json)
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        json::read(json, options)
    }

    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        samples::all(seed)
    }
}
