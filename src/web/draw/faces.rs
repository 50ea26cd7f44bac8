//! What stands in a cell: a placed value, or candidates.

use serde::Serialize;

use super::{Canvas, Point, SIDE, path, rect, text};
use crate::graph::{CellId, Value};
use crate::read::Picture;
use crate::state::Grid;

/// How one value is drawn in a cell whose corner is the origin.
#[derive(Debug, Serialize)]
pub(in crate::web) struct Face {
    glyph: char,
    /// What it is called aloud.
    name: String,
    placed: String,
    pencil: String,
}

/// Where a cell's content comes from. The page knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::web) enum Origin {
    Open,
    Given,
    Deduced,
    Entered,
}

impl Canvas<'_> {
    /// Whether it has any colour but black, and so needs light paper and letters.
    pub(super) fn is_coloured(&self) -> bool {
        self.graph.values().iter().any(|value| self.graph.symbol(value).colour > Some(0))
    }

    /// The attribute that paints a shape with a value.
    pub(super) fn paint(&self, value: Value) -> String {
        match self.graph.symbol(value).colour {
            None => r#"class="blank""#.to_owned(),
            Some(_) if !self.is_coloured() => r#"class="ink""#.to_owned(),
            Some(rgb) => format!(r##"fill="#{rgb:06x}""##),
        }
    }

    /// The class of text that can be read on a value's paint.
    pub(super) fn ink_on(&self, value: Value) -> &'static str {
        match self.graph.symbol(value).colour {
            None => "on-blank",
            Some(_) if !self.is_coloured() => "on-ink",
            Some(rgb) if Picture::is_dark(rgb) => "on-dark",
            Some(_) => "on-light",
        }
    }

    /// A painted value in a square of some side. The background is a cross.
    pub(super) fn swatch(&self, value: Value, (x, y): Point, side: i32) -> String {
        if self.graph.symbol(value).colour.is_none() {
            let arm = (side * 3 / 20).max(8);
            let (left, top, bottom, len) = (x - arm, y - arm, y + arm, 2 * arm);
            return path(
                "cross",
                &format!("M{left} {top}l{len} {len}M{left} {bottom}l{len} -{len}"),
            );
        }
        let square = rect((x - side / 2, y - side / 2), (side, side), &self.paint(value));
        if !self.is_coloured() {
            return square;
        }
        let (class, glyph) = (format!("letter {}", self.ink_on(value)), self.graph.glyph(value));
        square + &text((x, y), (side * 9 / 10).min(40), &class, &glyph.to_string())
    }

    /// The face of each value.
    pub fn faces(&self, lang: crate::Lang) -> Vec<Face> {
        let middle = (SIDE / 2, SIDE / 2);
        let face = |value: Value| {
            let (glyph, slot) = (self.graph.glyph(value), self.slot(value.index()));
            let adjective = self.graph.symbol(value).adjective.clone();
            let name = self.names[lang.pick(0, 1)].get(value.index()).cloned();
            let name = name.unwrap_or(adjective.map_or(glyph.into(), |(en, fr)| lang.pick(en, fr)));
            let meaning = self.graph.symbol(value).meaning;
            let name = meaning.map_or(name, |meaning| meaning.noun(lang, false).to_owned());
            let (placed, pencil) = if let Some(look) = self.look(value) {
                (look, String::new())
            } else if self.pictorial {
                let side = self.pitch.0.min(self.pitch.1) * 3 / 4;
                let small = self.swatch(value, slot, side);
                (self.swatch(value, middle, SIDE), format!(r#"<g class="pencil">{small}</g>"#))
            } else {
                let glyph = glyph.to_string();
                (text(middle, 56, "value", &glyph), text(slot, self.pencil(), "pencil", &glyph))
            };
            Face { glyph, name, placed, pencil }
        };
        self.graph.values().iter().map(face).collect()
    }

    /// The cells of a position, with or without candidates.
    pub fn cells(&self, grid: &Grid, origin: impl Fn(CellId) -> Origin, pencil: bool) -> String {
        let (faces, mut out) = (self.faces(crate::Lang::En), String::new());
        let is_lit = |cells: &[CellId]| cells.iter().any(|&it| grid.value(it) == Some(Value::MARK));
        let light = String::from_iter(self.beams().filter(|it| is_lit(it.0)).map(|it| it.1));
        out.extend((!light.is_empty()).then(|| format!(r#"<g class="beams">{light}</g>"#)));
        for cell in self.graph.cells().filter(|&cell| !self.is_hidden(cell)) {
            let values = grid.candidates(cell);
            let class = match origin(cell) {
                // In a picture, a cell that can still be anything is left bare.
                Origin::Open if !pencil || self.pictorial && values == self.graph.values() => {
                    continue;
                }
                Origin::Open => "open",
                Origin::Given => "given",
                Origin::Deduced => "deduced",
                Origin::Entered => "entered",
            };
            out += &format!(r#"<g class="{class}" transform="{}">"#, self.transform(cell));
            for face in values.iter().map(|value| &faces[value.index()]) {
                out += if grid.is_open(cell) { &face.pencil } else { &face.placed };
            }
            out += "</g>";
        }
        out
    }
}
