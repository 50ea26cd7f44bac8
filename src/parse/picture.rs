//! A picture that a family may make a puzzle of.

use super::{Fault, Lines};
use crate::language::{Term, phrase};

/// What one cell of a picture is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Nothing: it is background.
    None,
    /// The colour that a character of text stands for.
    Symbol(char),
    /// A colour, as `0xRRGGBB`.
    Rgb(u32),
}

/// A rectangle of painted cells. See [`Family::depict`](crate::read::Family::depict).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    cells: Vec<Ink>,
}

impl Picture {
    /// The most cells along a side.
    pub const SIDE_LIMIT: usize = crate::graph::Graph::LINE_LIMIT;

    /// A picture whose cell in each column and row has the ink that `ink` gives.
    pub fn new(
        width: usize,
        height: usize,
        ink: impl Fn(usize, usize) -> Ink,
    ) -> Result<Picture, Fault> {
        Picture::check_size(["the picture", "l'image"], width, height)?;
        let cells = (0..width * height).map(|i| ink(i % width, i / width)).collect();
        Ok(Picture { width, cells })
    }

    /// Refuses a picture, or the grid for one, that is empty or too large.
    pub(crate) fn check_size(what: Term, width: usize, height: usize) -> Result<(), Fault> {
        let limit = Picture::SIDE_LIMIT;
        if width.min(height) == 0 || width.max(height) > limit {
            let cause = phrase!(
                "{what} is {width} by {height}, and each side must be 1 to {limit}",
                "{what} fait {width} sur {height}, et chaque côté doit aller de 1 à {limit}",
                what
            );
            return Err(Fault::from(cause));
        }
        Ok(())
    }

    /// Reads rows of characters, parted by line breaks or by `/`. A blank, `.`, `·`, `_`, `-` and `0`
    /// are background, and so is whatever a short row leaves out.
    pub fn from_text(text: &str) -> Result<Picture, Fault> {
        let rows = text.trim_matches(['\n', '\r']).lines().flat_map(|line| line.split('/'));
        let rows = rows.map(str::trim_end);
        let width = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        let (height, limit) = (rows.clone().count(), Picture::SIDE_LIMIT);
        let rows: Vec<Vec<char>> =
            rows.take(limit).map(|row| row.chars().take(limit).collect()).collect();
        Picture::new(width, height, |x, y| match rows[y].get(x) {
            None | Some(' ' | '.' | '·' | '_' | '-' | '0') => Ink::None,
            Some(&glyph) => Ink::Symbol(glyph),
        })
    }

    /// The text of these bytes, if it can only be a picture.
    pub(crate) fn drawing(bytes: &[u8]) -> Option<String> {
        Lines::new(bytes).verbatim().rest().ok().filter(|text| Picture::looks_drawn(text))
    }

    /// Whether some text can only be a picture: these characters alone make no puzzle.
    pub(crate) fn looks_drawn(text: &str) -> bool {
        text.chars().all(|c| "#X*@█■.·_/ \r\n".contains(c))
            && text.contains(['#', 'X', '*', '@', '█', '■'])
    }

    /// How many cells a row has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> &[Ink] {
        &self.cells
    }

    /// How light a colour looks, from 0 to 255.
    pub(crate) fn lightness(rgb: u32) -> u32 {
        let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    }

    /// Whether text on this colour must be light to be read.
    pub(crate) fn is_dark(rgb: u32) -> bool {
        Picture::lightness(rgb) < 140
    }
}
