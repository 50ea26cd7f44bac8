//! Rectangles whose corners must not all keep to two values, or those could be swapped.
//!
//! A corner is *bare* if it holds just the pair. The others need not still hold both values: a swap
//! depends on the puzzle's givens, not on what has been deduced since.

mod avoidable;
mod extra_values;
mod one_corner;
mod strong_links;

use std::sync::Arc;

use hence::prelude::*;

/// Four cells, in order round the rectangle: a corner, the one in its row, the opposite one, and the
/// one in its column.
type Corners = [CellId; 4];

/// Calls `found` with each rectangle that has a corner at `anchor` and its others `among` these.
fn each_around<const W: usize>(
    grid: &Board<W>,
    anchor: CellId,
    among: Cells<W>,
    mut found: impl FnMut(Corners) -> Flow,
) -> Flow {
    let graph = grid.graph();
    let [mut row, mut column, mut area] = [Cells::NONE; 3];
    for unit in graph.units_of(anchor) {
        match grid.unit(unit).course() {
            Course::Across => row = grid.cells(unit),
            Course::Down => column = grid.cells(unit),
            Course::Area => area = grid.cells(unit),
            _ => {}
        }
    }
    let among = among - Cells::only(anchor);
    for beside in (row & among).iter() {
        // A box that holds one corner must hold exactly two.
        let belows =
            if area.contains(beside) || area.is_empty() { column - area } else { column & area };
        for below in (belows & among).iter() {
            let mut position = graph.position(below);
            position.column = graph.position(beside).column;
            if let Some(opposite) = graph.cell_at(position).filter(|&cell| among.contains(cell)) {
                found([anchor, beside, opposite, below])?;
            }
        }
    }
    CONTINUE
}

#[derive(Clone, Copy)]
struct Rectangle {
    corners: Corners,
    pair: Values,
}

impl Rectangle {
    /// Calls `found` with each open rectangle, once from each bare corner.
    #[inline]
    fn each<const W: usize>(
        grid: &Board<W>,
        out: &mut Findings,
        mut found: impl FnMut(Rectangle, &mut Findings) -> Flow,
    ) -> Flow {
        let all = out.shared(0, |_| Arc::new(Rectangle::all(grid)));
        all.iter().try_for_each(|&rectangle| found(rectangle, out))
    }

    fn all<const W: usize>(grid: &Board<W>) -> Vec<Rectangle> {
        let mut all = Vec::with_capacity(64);
        for anchor in grid.bivalue().iter() {
            let pair = grid.candidates(anchor);
            let either = pair.iter().fold(Cells::NONE, |either, value| either | grid.places(value));
            let _ = each_around(grid, anchor, either, |corners| {
                all.push(Rectangle { corners, pair });
                CONTINUE
            });
        }
        all
    }

    /// The values of a corner beyond the pair.
    fn extras(self, grid: &Grid, corner: CellId) -> Values {
        grid.candidates(corner) - self.pair
    }

    /// Whether this corner is bare, and comes after the first. Such a twin is then met only once.
    fn is_twin(self, grid: &Grid, corner: CellId) -> bool {
        grid.candidates(corner) == self.pair && corner > self.corners[0]
    }

    /// The two corners that have extras, if the two that are bare lie side by side.
    fn roof(self, grid: &Grid) -> Option<[CellId; 2]> {
        let [_, beside, opposite, below] = self.corners;
        let (_, other) =
            [(beside, below), (below, beside)].into_iter().find(|s| self.is_twin(grid, s.0))?;
        let roof = [other.min(opposite), other.max(opposite)];
        roof.iter().all(|&corner| !self.extras(grid, corner).is_empty()).then_some(roof)
    }

    /// Reports what follows from the swap with these further sets, if the puzzle permits the swap.
    fn eliminate(
        self,
        grid: &Grid,
        removed: impl Iterator<Item = Candidate> + Clone,
        bases: impl IntoIterator<Item = Set>,
        covers: impl IntoIterator<Item = Set>,
        out: &mut Findings,
    ) -> Flow {
        if !removed.clone().any(|candidate| grid.has(candidate)) {
            return CONTINUE;
        }
        let mut pairs = self.corners.map(|corner| (corner, self.pair));
        pairs.sort_unstable();
        if !grid.permits_swap(&pairs) {
            return CONTINUE;
        }
        out.eliminate(removed, || Reason::swap(pairs, bases, covers))
    }
}

/// The units that hold both cells.
fn shared(graph: &Graph, [a, b]: [CellId; 2]) -> impl Iterator<Item = UnitId> {
    graph.units_of(a).filter(move |&unit| graph.units_of(b).any(|other| other == unit))
}

const fn shape(bases: u32, covers: u32) -> Shape {
    Shape::swap().cells(4..=4).bases(bases..=bases).covers(covers..=covers).solved(0..=0)
}

/// The clause that opens every wording here, and that of longer loops.
pub(super) fn deadly(t: &Telling) -> String {
    let pairs = t.reason().pairs();
    let cells = t.cells(pairs.iter().map(|corner| corner.0));
    let values = t.values(pairs.first().map_or(Values::NONE, |corner| corner.1));
    say!(
        t.lang,
        "if {cells} held only {values}, swapping them would give a second solution",
        "si {cells} ne contenaient que {values}, les échanger donnerait une seconde solution"
    )
}

/// The corners that can escape the pair, and the values that they can escape to.
fn escapes(t: &Telling) -> (String, Values) {
    let extras =
        t.reason().pairs().iter().map(|&(cell, pair)| (cell, t.grid.candidates(cell) - pair));
    let extras = extras.filter(|corner| !corner.1.is_empty());
    (t.cells(extras.clone().map(|corner| corner.0)), extras.flat_map(|c| c.1.iter()).collect())
}

/// For a rectangle that can be escaped by one value only.
fn one_extra_wording(t: &Telling) -> String {
    let (deadly, (cells, extra)) = (deadly(t), escapes(t));
    let extra = t.values(extra);
    say!(
        t.lang,
        "{deadly}; so one of {cells} is {extra}, and no cell that sees each of them can be",
        "{deadly} ; l'une des cases {cells} vaut donc {extra}, ce qui l'exclut de toute case qui \
         les voit"
    )
}
