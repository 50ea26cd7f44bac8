//! A grid as one string, and back.

use super::Puzzle;
use crate::graph::{Candidate, CellId, Graph, Position, Site, Value};

/// How a family writes a grid as one string: its cells' symbols, in order. Hidden cells are left out.
///
/// Edges come in two parts with a space between: those that run across, then those that run down.
/// An edge that runs down and has the symbol `-` is written `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    undecided: char,
    row_break: Option<char>,
    hole: Option<char>,
}

impl Spelling {
    /// With this mark for an undecided cell and, if there is one, this mark between rows.
    pub const fn new(undecided: char, row_break: Option<char>) -> Spelling {
        Spelling { undecided, row_break, hole: None }
    }

    /// The same, with this mark for each square that is no cell.
    pub const fn with_holes(self, hole: char) -> Spelling {
        Spelling { hole: Some(hole), ..self }
    }

    /// What stands at each place of the string: a cell, or a fixed mark.
    fn places(self, graph: &Graph) -> Vec<Result<CellId, char>> {
        let mut places = Vec::with_capacity(graph.cells().len() + 2 * graph.height());
        if let Some(hole) = self.hole {
            for row in 0..graph.height() as u16 {
                places.extend(self.row_break.filter(|_| row > 0).map(Err));
                let cell = |column| graph.cell_at(Position { row, column }).ok_or(hole);
                places.extend((0..graph.width() as u16).map(cell));
            }
            return places;
        }
        let part = |cell: CellId| graph.site(cell).is_upright() == Some(true);
        let shown = graph.cells().filter(|&cell| graph.site(cell) != Site::Hidden);
        let mut last = None;
        for cell in
            shown.clone().filter(|&cell| !part(cell)).chain(shown.filter(|&cell| part(cell)))
        {
            let line = (part(cell), graph.middle(cell).1);
            let before = last.replace(line).filter(|&last| last != line);
            places.extend(
                before
                    .and_then(|it| if it.0 == line.0 { self.row_break } else { Some(' ') })
                    .map(Err),
            );
            places.push(Ok(cell));
        }
        places
    }
}

fn glyph(graph: &Graph, cell: CellId, value: Value) -> char {
    match graph.glyph(value) {
        '-' if graph.site(cell).is_upright() == Some(true) => '|',
        glyph => glyph,
    }
}

impl Puzzle {
    /// A grid as one string, from the value of each cell.
    pub fn spell(&self, values: impl IntoIterator<Item = Option<Value>>) -> String {
        let (graph, spelling @ Spelling { undecided, .. }) = (self.graph(), self.layout.spelling());
        if spelling == Spelling::new(undecided, None) && graph.has_only_squares() {
            // Batches spell a grid for every puzzle, and bytes are several times faster than chars.
            let (mut bytes, mut is_ascii) = ([undecided as u8; 256], undecided.is_ascii());
            for (value, glyph) in graph.values().iter().map(|it| (it, graph.glyph(it))) {
                (bytes[value.index()], is_ascii) = (glyph as u8, is_ascii & glyph.is_ascii());
            }
            let values = values.into_iter();
            if !is_ascii {
                return values.map(|value| value.map_or(undecided, |v| graph.glyph(v))).collect();
            }
            let bytes = values.map(|value| bytes[value.map_or(Value::LIMIT, Value::index)]);
            return String::from_utf8(bytes.collect()).unwrap_or_default();
        }
        let values = Vec::from_iter(values);
        let spelt = |cell: CellId| {
            Some(values.get(cell.index())?.map_or(undecided, |it| glyph(graph, cell, it)))
        };
        spelling
            .places(graph)
            .into_iter()
            .map_while(|place| place.map_or_else(Some, spelt))
            .collect()
    }

    /// The value of each cell in a grid that is spelled exactly as [`Puzzle::spell`] would.
    pub fn unspell(&self, text: &str) -> Option<Vec<Option<Value>>> {
        let (graph, mut values) = (self.graph(), vec![None; self.graph().cells().len()]);
        for (place, letter) in self.layout.spelling().places(graph).into_iter().zip(text.chars()) {
            if let Ok(cell) = place {
                values[cell.index()] =
                    graph.values().iter().find(|&it| glyph(graph, cell, it) == letter);
            }
        }
        (self.spell(values.iter().copied()) == text).then_some(values)
    }

    /// Some placed values as a grid in one string.
    pub fn spell_placed(&self, placed: &[Candidate]) -> String {
        let mut values = vec![None; self.graph().cells().len()];
        placed.iter().for_each(|placed| values[placed.cell().index()] = Some(placed.value()));
        self.spell(values)
    }
}
