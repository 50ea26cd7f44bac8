//! A nonogram's clues, as every reader gives them, and their checks.

use std::sync::Arc;

use super::layout::Nonogram;
use super::palette::{FILLED, Palette};
use crate::graph::{Block, Candidate, CellId, Graph, Value};
use crate::language::{Term, phrase};
use crate::parse::{HEIGHT, WIDTH, fault};
use crate::puzzle::Puzzle;
use crate::read::{Fault, Picture};

pub(super) const GRID: Term = ["the grid", "la grille"];
pub(super) const ROW: Term = ["row", "ligne"];
pub(super) const COLUMN: Term = ["column", "colonne"];

/// The blocks of a clue in black and white. A zero stands for none.
pub(super) fn blocks(lengths: impl IntoIterator<Item = usize>) -> Vec<Block> {
    lengths.into_iter().filter(|&len| len > 0).map(|len| Block { len, value: FILLED }).collect()
}

/// Reads the width or the height of a grid.
pub(super) fn side(name: Term, text: &str) -> Result<usize, Fault> {
    let limit = Graph::LINE_LIMIT;
    text.parse().ok().filter(|size| (1..=limit).contains(size)).ok_or_else(|| {
        fault!(
            "the {name} must be 1 to {limit}, not {text}",
            "la {name} doit aller de 1 à {limit}, et ne peut être {text}",
            name,
            text = Fault::quote(text)
        )
    })
}

/// The cells of a grid that have a value.
pub(super) fn decided(values: Vec<Option<Value>>) -> Vec<Candidate> {
    let cells = values.into_iter().enumerate();
    cells.filter_map(|(cell, value)| Some(Candidate::new(CellId::new(cell), value?))).collect()
}

#[derive(Debug)]
pub(super) struct Clues {
    pub rows: Vec<Vec<Block>>,
    pub columns: Vec<Vec<Block>>,
    pub palette: Palette,
    /// The line of the file that holds each clue, rows first, if the format has such lines.
    pub sources: Vec<usize>,
}

impl Clues {
    pub fn new(rows: Vec<Vec<Block>>, columns: Vec<Vec<Block>>, palette: Palette) -> Clues {
        Clues { rows, columns, palette, sources: Vec::new() }
    }

    /// Reads clues that take a numbered line each.
    pub fn read(
        rows: &[(usize, impl AsRef<str>)],
        columns: &[(usize, impl AsRef<str>)],
        mut palette: Palette,
    ) -> Result<Clues, Fault> {
        Picture::check_size(GRID, columns.len(), rows.len())?;
        let lines = rows.iter().map(|(n, s)| (*n, s.as_ref()));
        let lines = lines.chain(columns.iter().map(|(n, s)| (*n, s.as_ref())));
        let clue = |(line, text)| Ok((line, palette.clue(text).map_err(|f| f.on_line(line))?));
        let (sources, mut clues): (_, Vec<_>) = lines.map(clue).collect::<Result<_, Fault>>()?;
        let columns = clues.split_off(rows.len());
        Ok(Clues { rows: clues, columns, palette, sources })
    }

    /// The clues of a picture, given row by row.
    pub fn of_picture(picture: &[Value], width: usize, palette: Palette) -> Clues {
        let column = |x| picture.iter().skip(x).step_by(width).copied().collect::<Vec<_>>();
        let rows = picture.chunks(width.max(1)).map(|row| Block::runs(row).collect()).collect();
        Clues::new(rows, (0..width).map(|x| Block::runs(&column(x)).collect()).collect(), palette)
    }

    /// Checks the clues and compiles them.
    pub fn layout(mut self) -> Result<Arc<Nonogram>, Fault> {
        let (width, height) = (self.columns.len(), self.rows.len());
        Picture::check_size(GRID, width, height)?;
        self.palette.prune(self.rows.iter_mut().chain(&mut self.columns).flatten());
        for (index, clue) in self.rows.iter().chain(&self.columns).enumerate() {
            let (name, n, extent, room) = match index.checked_sub(height) {
                None => (ROW, index + 1, WIDTH, width),
                Some(column) => (COLUMN, column + 1, HEIGHT, height),
            };
            let needed = Block::span(clue);
            if needed > room {
                let gaps = if clue.len() > 1 {
                    [" with its gaps", " avec ses séparateurs"]
                } else {
                    [""; 2]
                };
                let clue = Fault::quote(&self.palette.spell(&clue[..clue.len().min(24)]));
                let mut fault = fault!(
                    "{name} {n}: clue {clue} needs {needed} cells{gaps}, and the {extent} is \
                     {room}",
                    "{name} {n} : l'indice {clue} demande {needed} cases{gaps}, et la {extent} \
                     est de {room}",
                    name,
                    gaps,
                    extent
                );
                fault.line = self.sources.get(index).copied();
                return Err(fault);
            }
        }
        for (value, colour) in (1..).map(Value::new).zip(self.palette.colours()) {
            let total = |clues: &[Vec<Block>]| -> usize {
                clues.iter().flatten().filter(|b| b.value == value).map(|b| b.len).sum()
            };
            let (across, down) = (total(&self.rows), total(&self.columns));
            if across != down {
                let mut cause = phrase!(
                    "the rows total {across}, but the columns total {down}",
                    "les lignes totalisent {across}, mais les colonnes {down}"
                );
                if !self.palette.is_plain() {
                    cause = phrase!(
                        "in the colour {colour}, {cause}",
                        "dans la couleur {colour}, {cause}",
                        cause,
                        colour = Fault::quote(&colour.name)
                    );
                }
                return Err(Fault::from(cause));
            }
        }
        Nonogram::compile(width, self)
    }

    /// The puzzle with an empty grid.
    pub fn puzzle(self) -> Result<Puzzle, Fault> {
        self.layout()?.puzzle(Vec::new(), Vec::new())
    }
}
