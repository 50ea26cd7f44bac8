//! The codes in which other programs put a sudoku and its variants on one line.

use super::cells::Asked;
use super::shape::Variants;
use super::{Design, pzpr, regions, sites, solo, sumocue};
use crate::graph::{Candidate, CellId, Position, Value};
use crate::parse::{Fault, address, fault, link_words, literal};
use crate::puzzle::Puzzle;

type Decoder = fn(&str, Asked) -> Result<Puzzle, Fault>;

/// The decoder of a word, if it has the look of some code.
fn decoder(word: &str) -> Option<Decoder> {
    Some(match word {
        _ if sumocue::is_code(word) => sumocue::read,
        _ if solo::is_id(word) => solo::read,
        _ if pzpr::is_address(word) => pzpr::read_address,
        _ if sites::is_code(word) => sites::read,
        _ => return None,
    })
}

/// Whether a line is a comment, or part of a record that says what its words are. `#2` is a label.
fn is_aside(line: &str) -> bool {
    let line = line.trim_start();
    let is_comment = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit());
    line.strip_prefix('#').is_some_and(is_comment)
        || line.starts_with("//")
        || literal::opening(line).is_some()
}

fn find(line: &str) -> Option<(&str, Decoder)> {
    let first = || line.split_whitespace().next().filter(|word| solo::starts_like_id(word));
    let found = link_words(line).find_map(|word| Some((word, decoder(word)?)));
    found.or_else(|| Some((first()?, solo::read))).filter(|_| !is_aside(line))
}

pub(super) fn recognises(line: &str) -> bool {
    find(line).is_some() || regions::find(line).is_some() && !is_aside(line)
}

/// The puzzle that a line holds in code, if it does.
pub(super) fn read(line: &str, asked: Asked) -> Option<Result<Puzzle, Fault>> {
    if let Some((word, decode)) = find(line) {
        let alone = address::alone(line, word, |other| decoder(other).is_some());
        return Some(alone.and_then(|()| decode(word, asked)));
    }
    let (givens, map) = regions::find(line).filter(|_| !is_aside(line))?;
    Some(regions::read(givens, map, asked))
}

/// One grid, as far as its code has been read. Cells go by their ranks in reading order.
pub(super) struct Decoded {
    pub design: Design,
    givens: Vec<Candidate>,
}

impl Decoded {
    /// An empty grid, with the variants that the user asks for.
    pub fn new(side: usize, variants: Variants) -> Result<Decoded, Fault> {
        if variants.has("samurai") {
            return Err(fault!(
                "this code holds one grid, and a samurai has five",
                "ce code contient une grille, et un samouraï en a cinq"
            ));
        }
        let design = Design::new(side, variants.names(crate::Lang::En))?;
        Ok(Decoded { design, givens: Vec::new() })
    }

    fn places(&self, cells: &[usize]) -> Vec<Position> {
        cells.iter().map(|&cell| Position::of_square(cell, self.design.shape.side)).collect()
    }

    /// Takes a number, or none, for each cell.
    pub fn with_givens(
        mut self,
        numbers: impl IntoIterator<Item = Option<usize>>,
    ) -> Result<Decoded, Fault> {
        let side = self.design.shape.side;
        for (cell, number) in numbers.into_iter().enumerate() {
            let Some(number) = number else { continue };
            if !(1..=side).contains(&number) {
                let place = Position::of_square(cell, side);
                return Err(fault!(
                    "{number} at {place} is outside 1-{side}",
                    "{number} en {place} est hors de 1-{side}",
                    place
                ));
            }
            self.givens.push(Candidate::new(CellId::new(cell), Value::new(number - 1)));
        }
        Ok(self)
    }

    pub fn with_regions(self, regions: &[Vec<usize>]) -> Decoded {
        let regions = regions.iter().map(|cells| self.places(cells)).collect();
        Decoded { design: self.design.with_regions(regions), ..self }
    }

    /// Takes cages of which one cell each has a number in `sums`.
    pub fn with_cages(
        mut self,
        cages: &[Vec<usize>],
        sums: &[Option<usize>],
    ) -> Result<Decoded, Fault> {
        for cage in cages {
            let totals: Vec<usize> = cage.iter().filter_map(|&cell| sums[cell]).collect();
            let (places, count) = (self.places(cage), totals.len());
            let [total] = totals[..] else {
                let first = places[0];
                return Err(fault!(
                    "the cage at {first} has {count} sums, and needs one",
                    "la cage en {first} a {count} sommes, et il en faut une",
                    first
                ));
            };
            self.design = self.design.with_cage(places, Some(total.try_into().unwrap_or(u32::MAX)));
        }
        Ok(self)
    }

    pub fn puzzle(self) -> Result<Puzzle, Fault> {
        Ok(Puzzle::new(self.design.layout()?, self.givens, Vec::new())?)
    }
}
