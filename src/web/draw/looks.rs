//! The two values of a binary graph: stars, bulbs, shades and lines, and the notes of their absence.

use super::{Canvas, Point, SIDE, path, rect, text};
use crate::graph::{CellId, Look, Value};
use crate::puzzle::Decor;

/// Each of these lies in a square whose corner is the origin.
const STAR: &str =
    "M50 14L59 39.5L86 40.3L64.6 56.7L72.3 82.6L50 67.3L27.7 82.6L35.4 56.7L14 40.3L41 39.5z";
const BULB: &str =
    "M40 66C40 57 28 54 28 39A22 22 0 0 1 72 39C72 54 60 57 60 66zM41 72h18v7l-5 6h-8l-5-6z";

impl Canvas<'_> {
    /// A value with a look, in a square whose corner is the origin. An edge runs across its middle.
    pub(super) fn look(&self, value: Value) -> Option<String> {
        let middle = (SIDE / 2, SIDE / 2);
        Some(match self.graph.look(value)? {
            Look::Cross if self.graph.has_edges() => path("cross", "M42 42l16 16M42 58l16-16"),
            Look::Cross => path("cross", "M37 37l26 26M37 63l26-26"),
            Look::Ring => r#"<circle class="unshaded" cx="50" cy="50" r="38"/>"#.to_owned(),
            Look::Star => path("solid", STAR),
            Look::Bulb => path("solid", BULB),
            Look::Shade => rect((0, 0), (SIDE, SIDE), r#"class="shaded""#),
            Look::Line => path("line", "M0 50h100"),
            Look::Glyph => text(middle, 56, "value", &self.graph.glyph(value).to_string()),
        })
    }

    /// The transform that takes such a square to a cell.
    pub(super) fn transform(&self, cell: CellId) -> String {
        let (x, y) = self.origin(cell);
        let is_upright = self.graph.site(cell).is_upright() == Some(true);
        format!("translate({x} {y}){}", if is_upright { " rotate(90 50 50)" } else { "" })
    }

    /// The corner and the size of a strip along a cell, if it is an edge.
    pub(super) fn strip(&self, cell: CellId) -> Option<(Point, Point)> {
        let ((x, y), (long, wide)) = (self.centre(cell), (SIDE / 2 + 8, 20));
        let (dx, dy) =
            if self.graph.site(cell).is_upright()? { (wide, long) } else { (long, wide) };
        Some(((x - dx, y - dy), (2 * dx, 2 * dy)))
    }

    /// Each beam, as its cells and the light that a mark in one of them gives.
    pub fn beams(&self) -> impl Iterator<Item = (&[CellId], String)> {
        self.decor.iter().filter_map(|mark| match mark {
            Decor::Beam(cells) => {
                Some((&cells[..], path("beam", &self.region(cells.clone()).area())))
            }
            _ => None,
        })
    }
}
