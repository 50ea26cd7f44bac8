//! Paths around and over a set of squares.

use std::collections::BTreeSet;

use super::{Canvas, Point, SIDE};
use crate::graph::{CellId, Position};

/// Some squares of the grid, each as its row and its column, and a path around some edges.
#[derive(Debug)]
pub(super) struct Region(BTreeSet<(i32, i32)>, String);

impl FromIterator<Position> for Region {
    fn from_iter<I: IntoIterator<Item = Position>>(squares: I) -> Region {
        Region(
            squares.into_iter().map(|at| (at.row.into(), at.column.into())).collect(),
            String::new(),
        )
    }
}

impl Canvas<'_> {
    pub(super) fn region(&self, cells: impl IntoIterator<Item = CellId>) -> Region {
        let (mut squares, mut strips) = (Vec::new(), String::new());
        for cell in cells.into_iter().filter(|&cell| !self.is_hidden(cell)) {
            match self.strip(cell) {
                Some(((x, y), (w, h))) => strips += &format!("M{x} {y}h{w}v{h}h-{w}z"),
                None => squares.push(self.graph.position(cell)),
            }
        }
        Region(Region::from_iter(squares).0, strips)
    }
}

/// Each run of neighbours on a line, as its line, its start and its length, in drawing units.
fn runs(places: &BTreeSet<(i32, i32)>) -> Vec<[i32; 3]> {
    let places: Vec<_> = places.iter().collect();
    let runs = places.chunk_by(|a, b| (a.0, a.1 + 1) == **b);
    runs.map(|run| [run[0].0, run[0].1, run.len() as i32].map(|n| n * SIDE)).collect()
}

impl Region {
    /// Its first corner and its size, if it is a rectangle.
    fn rectangle(&self) -> Option<(Point, Point)> {
        let (&(top, left), &(bottom, right)) = (self.0.first()?, self.0.last()?);
        let (width, height) = (right - left + 1, bottom - top + 1);
        let inside = self.0.iter().all(|(_, column)| (left..=right).contains(column));
        (inside && self.1.is_empty() && (width * height) as usize == self.0.len())
            .then_some(((left * SIDE, top * SIDE), (width * SIDE, height * SIDE)))
    }

    /// A path to fill.
    pub fn area(&self) -> String {
        if self.rectangle().is_some() {
            return self.outline(0);
        }
        let runs = runs(&self.0).into_iter();
        runs.fold(self.1.clone(), |all, [y, x, len]| {
            all + &format!("M{x} {y}h{len}v{SIDE}h-{len}z")
        })
    }

    /// Every edge of every square.
    pub fn mesh(&self) -> String {
        let across = self.0.iter().flat_map(|&(y, x)| [(y, x), (y + 1, x)]).collect();
        let down = self.0.iter().flat_map(|&(y, x)| [(x, y), (x + 1, y)]).collect();
        let across = runs(&across).into_iter().map(|[y, x, len]| format!("M{x} {y}h{len}"));
        across.chain(runs(&down).iter().map(|[x, y, len]| format!("M{x} {y}v{len}"))).collect()
    }

    /// Its border, drawn this far inside it.
    pub fn outline(&self, inset: i32) -> String {
        if let Some(((x, y), (width, height))) = self.rectangle() {
            let (width, height) = (width - 2 * inset, height - 2 * inset);
            return format!("M{} {}h{width}v{height}h-{width}z", x + inset, y + inset);
        }
        let mut data = self.1.clone();
        for &(row, column) in &self.0 {
            let has = |dx: i32, dy: i32| self.0.contains(&(row + dy, column + dx));
            for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                if has(dx, dy) {
                    continue;
                }
                // An edge stops short at an outer corner, and runs on at an inner one.
                let [(x0, y0), (x1, y1)] = [(dy, dx), (-dy, -dx)].map(|(ax, ay)| {
                    let along = match (has(ax, ay), has(ax + dx, ay + dy)) {
                        (false, _) => SIDE / 2 - inset,
                        (true, false) => SIDE / 2,
                        (true, true) => SIDE / 2 + inset,
                    };
                    let (x, y) = (column * SIDE + SIDE / 2, row * SIDE + SIDE / 2);
                    let out = SIDE / 2 - inset;
                    (x + dx * out + ax * along, y + dy * out + ay * along)
                });
                data += &format!("M{x0} {y0}L{x1} {y1}");
            }
        }
        data
    }
}
