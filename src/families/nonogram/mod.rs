//! Nonograms, in black and white and in colour.

mod bare;
mod clues;
mod draw;
mod generate;
mod gnonograms;
mod image;
mod json;
mod layout;
mod links;
mod lone_line;
mod non;
mod olsak;
mod palette;
mod pzpr;
mod svg;
mod typed;
mod xml;

use fastrand::Rng;
use serde_json::Value as Json;

pub use lone_line::LoneLine;

use crate::draft::{Attempt, Draft};
use crate::graph::Value;
use crate::parse::export::Program;
use crate::puzzle::Puzzle;
use crate::read::{Family, FamilyPlugin, Fault, Ink, Lines, Options, Picture, Puzzles};
use clues::{Clues, decided};
use palette::{FILLED, Palette};

#[derive(Debug)]
struct Nonograms;

inventory::submit!(FamilyPlugin::new(&Nonograms).built_in());

/// The next puzzle, in the format of the first line that shows one.
fn next_puzzle(lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
    for ahead in 0.. {
        let number = lines.number() + ahead;
        let Some(line) = lines.peek(ahead).filter(|line| !non::recognises(line)) else { break };
        if let Some(read) = links::read(line) {
            lines.skip(ahead + 1);
            return Some(read.map_err(|fault| fault.on_line(number)));
        } else if bare::opens_round(line) {
            lines.skip(ahead);
            return Some(bare::round(lines));
        } else if olsak::recognises(line) {
            return Some(olsak::read(lines));
        } else if options.is_foreign(&Nonograms, line) {
            return None;
        }
    }
    let is_own = |line: &str| links::recognises(line) || bare::opens_round(line);
    non::read(lines, |line| is_own(line) || options.is_foreign(&Nonograms, line))
}

impl Family for Nonograms {
    fn name(&self) -> &'static str {
        "nonogram"
    }

    fn formats(&self) -> &'static str {
        "a .non, .xml, .g, .mk, .nin or .cwd file, a Pattern ID, a puzz.link address, or JSON with \
         `rows` and `columns`"
    }

    fn french_formats(&self) -> &'static str {
        "un fichier .non, .xml, .g, .mk, .nin ou .cwd, un identifiant de Pattern, une adresse \
         puzz.link, ou du JSON avec `rows` et `columns`"
    }

    fn recognises(&self, line: &str, _: &Options) -> bool {
        non::recognises(line)
            || links::recognises(line)
            || bare::opens_round(line)
            || olsak::recognises(line)
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        next_puzzle(lines, options).map(|read| options.refuse_variants("a nonogram").and(read))
    }

    fn read_document(
        &self,
        lines: &mut Lines<'_>,
        first: usize,
        options: &Options,
    ) -> Option<Puzzles> {
        let one = |read| -> Puzzles { Box::new([read].into_iter()) };
        let puzzles = match options.extension() {
            _ if let Some(file) = Program::Pzpr.take("nonogram", lines) => one(pzpr::read(&file)),
            _ if let Some(file) = Program::Tatham.take("pattern", lines) => {
                one(links::read_saved(&file))
            }
            _ if xml::recognises(lines, first) => xml::read(lines, first),
            _ if gnonograms::recognises(lines, first) => one(gnonograms::read(lines)),
            "g" => one(olsak::read(lines)),
            extension => one(bare::document(lines, extension)?),
        };
        let refusal = options.refuse_variants("a nonogram");
        Some(Box::new(puzzles.map(move |read| refusal.clone().and(read))))
    }

    fn draft(&self, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
        generate::draft(attempt)
    }

    fn recognises_json(&self, json: &Json) -> bool {
        json::keys(json).iter().any(|key| json[key].is_array())
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        options.refuse_variants("a nonogram").and_then(|()| json::read(json))
    }

    fn depict(&self, picture: &Picture) -> Option<Result<Puzzle, Fault>> {
        let (mut palette, mut inks) = (Palette::default(), vec![Ink::None]);
        let value = |&ink: &Ink| match inks.iter().position(|&known| known == ink) {
            Some(index) => Ok(Value::new(index)),
            None => {
                inks.push(ink);
                let name = format!("colour{}", inks.len() - 1);
                match ink {
                    Ink::Rgb(0) | Ink::Symbol('#') => palette.default_colour(),
                    Ink::Rgb(rgb) => palette.add(&name, None, Some(rgb)),
                    Ink::Symbol(glyph) => palette.add(&name, Some(glyph), None),
                    Ink::None => Ok(Value::BACKGROUND),
                }
            }
        };
        let cells: Result<Vec<Value>, Fault> = picture.cells().iter().map(value).collect();
        // One symbol alone, whichever it is, stands for black.
        if matches!(inks[..], [_, Ink::Symbol(_)]) {
            palette = Palette::black();
        }
        Some(cells.and_then(|cells| Clues::of_picture(&cells, picture.width(), palette).puzzle()))
    }

    /// Random pictures, some sparse and some dense. The long one has lines of two machine words.
    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        let mut rng = Rng::with_seed(seed);
        let shapes = [(10, 10, 1), (5, 5, 1), (15, 12, 1), (20, 20, 1), (70, 3, 1), (9, 8, 3)];
        let samples = shapes.map(|(width, height, colours)| {
            let (density, mut palette) = (rng.u8(35..70), Palette::black());
            for name in ["red", "blue"].into_iter().take(colours as usize - 1) {
                palette.add(name, name.chars().next(), None).ok()?;
            }
            let shade = |_| match rng.u8(..100) < density {
                false => Value::BACKGROUND,
                true if colours == 1 => FILLED,
                true => Value::new(rng.u8(1..=colours).into()),
            };
            let picture: Vec<Value> = (0..width * height).map(shade).collect();
            let layout = Clues::of_picture(&picture, width, palette).layout().ok()?;
            // A colour that went unused is dropped, and the picture's values no longer fit.
            (layout.palette.colours().len() == usize::from(colours)).then_some(())?;
            layout.puzzle(decided(picture.into_iter().map(Some).collect()), Vec::new()).ok()
        });
        samples.into_iter().flatten().collect()
    }
}
