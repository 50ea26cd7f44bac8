//! Boards and steps as SVG. Nothing here knows a family or a rule: a board is drawn from its graph
//! and its decor, and a step from its pattern or, if it has none, from its reason. Colours are left to the classes of `board.css`.

mod board;
mod cases;
mod clues;
mod colours;
mod faces;
mod figure;
mod line;
mod looks;
mod margins;
mod marks;
mod pattern;
mod region;
mod ways;

pub(super) use faces::{Face, Origin};
pub(super) use figure::Figure;

use crate::Lang;
use crate::graph::{Candidate, CellId, Graph, Position, Site};
use crate::puzzle::{Decor, Puzzle};
use crate::rule::Telling;
use crate::state::Grid;
use crate::step::Step;

/// The side of a cell. The grid's first corner is the origin, so clues lie at negative points.
pub(super) const SIDE: i32 = 100;

/// A point of a drawing.
type Point = (i32, i32);

/// Where things go on one puzzle's board.
#[derive(Debug)]
pub(super) struct Canvas<'a> {
    graph: &'a Graph,
    decor: Vec<Decor>,
    /// Whether values are painted or drawn, and have no candidates beside them.
    pub pictorial: bool,
    /// What a picture's values are called, in English and in French.
    names: [Vec<String>; 2],
    /// How many candidates stand side by side in a cell.
    columns: i32,
    /// The corner of the candidates within their cell, and the room that each has.
    corner: Point,
    pitch: Point,
}

impl<'a> Canvas<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Canvas<'a> {
        let (graph, decor) = (&**puzzle.graph(), puzzle.layout().decor());
        let count = graph.values().len() as i32;
        let columns = (count - 1).isqrt() + 1;
        let rows = (count + columns - 1) / columns;
        let any = |test: fn(&Decor) -> bool| decor.iter().any(test);
        let (side, top) = match () {
            () if any(|mark| matches!(mark, Decor::Cage(..))) => (13, 27),
            () if any(|mark| matches!(mark, Decor::Room(..))) => (9, 29),
            () if any(|mark| matches!(mark, Decor::Greater(..))) => (14, 14),
            () if any(clues::straddles) => (14, 14),
            () if columns > 3 => (4, 4),
            () => (7, 7),
        };
        let is_painted = graph.values().iter().any(|value| graph.symbol(value).colour.is_some());
        let names = |lang| if is_painted { colours::names(graph, lang) } else { Vec::new() };
        Canvas {
            graph,
            pictorial: is_painted || graph.is_binary(),
            names: [Lang::En, Lang::Fr].map(names),
            decor,
            columns,
            corner: (side, top),
            pitch: ((SIDE - 2 * side) / columns, (SIDE - side - top) / rows),
        }
    }

    /// The side of a square in a file, in pixels.
    pub fn side(&self) -> i32 {
        match (self.graph.is_binary(), self.pictorial) {
            (true, _) => 48,
            (_, true) => 30,
            _ => 64,
        }
    }

    /// The words for a step. In a picture they name its colours.
    pub fn telling<'t>(&'t self, lang: Lang, grid: &'t Grid, step: &'t Step) -> Telling<'t> {
        Telling { names: &self.names[lang.pick(0, 1)], ..Telling::new(lang, grid, step) }
    }

    /// The corner of a cell. That of an edge is the corner of a square around its middle.
    fn origin(&self, cell: CellId) -> Point {
        let (x, y) = self.centre(cell);
        (x - SIDE / 2, y - SIDE / 2)
    }

    fn centre(&self, cell: CellId) -> Point {
        let (x, y) = self.graph.middle(cell);
        (x * SIDE / 2, y * SIDE / 2)
    }

    fn is_hidden(&self, cell: CellId) -> bool {
        self.graph.site(cell) == Site::Hidden
    }

    /// Whether its cells run along the sides of squares, which are then marked by dots alone.
    fn is_dotted(&self) -> bool {
        self.graph.cells().any(|cell| matches!(self.graph.site(cell), Site::Along(_)))
    }

    /// Where the candidate of this rank stands within its cell.
    fn slot(&self, rank: usize) -> Point {
        let (column, row) = (rank as i32 % self.columns, rank as i32 / self.columns);
        let (across, down) = self.pitch;
        (self.corner.0 + column * across + across / 2, self.corner.1 + row * down + down / 2)
    }

    /// Where a step's marks on a candidate go.
    fn spot(&self, candidate: Candidate) -> Point {
        if self.pictorial {
            return self.centre(candidate.cell());
        }
        let ((x, y), (dx, dy)) =
            (self.origin(candidate.cell()), self.slot(candidate.value().index()));
        (x + dx, y + dy)
    }

    /// The size of a candidate's text.
    fn pencil(&self) -> i32 {
        (self.pitch.0.min(self.pitch.1) * 9 / 10).min(25)
    }

    /// The radius of a mark on a candidate.
    fn radius(&self) -> i32 {
        match (self.graph.has_edges(), self.pictorial) {
            (true, _) => 16,
            (_, true) => 36,
            _ => (self.pencil() * 5 / 8).max(11),
        }
    }
}

fn middle(position: Position) -> Point {
    let (x, y) = corner(position);
    (x + SIDE / 2, y + SIDE / 2)
}

fn corner(position: Position) -> Point {
    (i32::from(position.column) * SIDE, i32::from(position.row) * SIDE)
}

/// Text of some size, centred on a point.
fn text((x, y): Point, size: i32, class: &str, words: &str) -> String {
    let (y, words) = (y + size * 36 / 100, html_escape::encode_text(words));
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" class="{class}">{words}</text>"#)
}

fn rect((x, y): Point, (width, height): Point, attributes: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {attributes}/>"#)
}

fn path(class: &str, data: &str) -> String {
    if data.is_empty() { String::new() } else { format!(r#"<path class="{class}" d="{data}"/>"#) }
}
