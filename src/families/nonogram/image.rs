//! The images of webpbn's XML: rows between bars, with a character for each cell. `?` is undecided,
//! and brackets hold the colours that a cell may still take.

use std::collections::BTreeMap;

use super::clues::decided;
use super::layout::Nonogram;
use crate::graph::{Candidate, CellId, Value, Values};
use crate::parse::fault;
use crate::puzzle::Layout;
use crate::read::Fault;
use crate::state::Grid;

pub(super) struct Image {
    pub width: usize,
    pub height: usize,
    /// Its rows, one after another, without spaces that mean nothing.
    text: String,
    /// The colour's name for each character that it uses. The background has none.
    names: BTreeMap<char, Option<String>>,
    background: String,
}

/// The characters of each cell: one, or those in its brackets.
fn cells(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let choice = text.strip_prefix('[').map(|rest| rest.split_once(']').unwrap_or((rest, "")));
        let cell;
        (cell, text) = choice.unwrap_or_else(|| text.split_at(first.len_utf8()));
        Some(cell)
    })
}

impl Image {
    /// `legend` gives the name of each character's colour.
    pub fn read(image: &str, legend: &[(char, &str)], background: &str) -> Result<Image, Fault> {
        let (mut text, mut names, mut width, mut height) = (String::new(), BTreeMap::new(), 0, 0);
        for row in image.split('|').skip(1).step_by(2) {
            let start = text.len();
            for glyph in row.chars() {
                match legend.iter().find(|known| known.0 == glyph) {
                    _ if glyph == '[' || glyph == ']' => {}
                    Some(&(_, name)) => {
                        names
                            .entry(glyph)
                            .or_insert_with(|| (name != background).then(|| name.to_owned()));
                    }
                    None if glyph == '?' => {}
                    None if glyph.is_whitespace() => continue,
                    None => {
                        return Err(fault!(
                            "`{glyph}` in the image is no declared colour",
                            "`{glyph}` dans l'image n'est pas une couleur déclarée"
                        ));
                    }
                }
                text.push(glyph);
            }
            let length = cells(&text[start..]).count();
            height += 1;
            if height > 1 && length != width {
                return Err(fault!(
                    "row {height} of the image is not as long as the first",
                    "la ligne {height} de l'image n'a pas la longueur de la première"
                ));
            }
            width = length;
        }
        if cells(&text).count() != width * height {
            return Err(fault!(
                "a `[` in the image is not closed",
                "un `[` de l'image n'est pas refermé"
            ));
        }
        Ok(Image { width, height, text, names, background: background.to_owned() })
    }

    /// The value of each cell of a goal. `value` gives that of a colour.
    pub fn picture(
        &self,
        mut value: impl FnMut(&str) -> Result<Value, Fault>,
    ) -> Result<Vec<Value>, Fault> {
        let cell = |cell: &str| match super::palette::sole(cell).and_then(|c| self.names.get(&c)) {
            Some(name) => value(name.as_ref().unwrap_or(&self.background)),
            None => {
                Err(fault!("the goal has an undecided cell", "la solution a une case indécise"))
            }
        };
        cells(&self.text).map(cell).collect()
    }

    /// The values that each cell may take.
    pub fn cells(&self, nonogram: &Nonogram) -> Result<Vec<Values>, Fault> {
        let graph = nonogram.graph();
        if (self.width, self.height) != (graph.width(), graph.height()) {
            return Err(fault!(
                "the saved image is not the size of the grid",
                "l'image enregistrée n'a pas la taille de la grille"
            ));
        }
        let values = |glyph: char| match self.names.get(&glyph) {
            Some(Some(name)) => nonogram.palette.named(name).map(Values::only),
            Some(None) => Ok(Values::only(Value::BACKGROUND)),
            None => Ok(graph.values()),
        };
        let cell = |cell: &str| cell.chars().try_fold(Values::NONE, |all, c| Ok(all | values(c)?));
        cells(&self.text).map(cell).collect()
    }
}

/// The cells that have one value left.
pub(super) fn placed(cells: &[Values]) -> Vec<Candidate> {
    decided(cells.iter().map(|values| values.single()).collect())
}

pub(super) fn write(grid: &Grid) -> String {
    let graph = grid.graph();
    let cell = |cell: CellId| {
        let glyphs = graph.glyphs(grid.candidates(cell));
        match grid.candidates(cell) {
            all if all == graph.values() => "?".to_owned(),
            one if one.len() == 1 => glyphs,
            _ => format!("[{glyphs}]"),
        }
    };
    let cells: Vec<String> = graph.cells().map(cell).collect();
    cells.chunks(graph.width()).map(|row| format!("|{}|\n", row.concat())).collect()
}
