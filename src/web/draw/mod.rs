//! Boards and steps as SVG. Nothing here knows a family or a rule: a board is drawn from its graph
//! and its decor, and a step from its pattern or, if it has none, from its reason. Colours are left to the classes of `board.css`.

mod board;
mod cases;
mod clues;
mod colours;
mod faces;
mod figure;
mod line;
mod margins;
mod marks;
mod pattern;
mod region;
mod ways;

pub(super) use faces::{Face, Origin};
pub(super) use figure::Figure;

use crate::Lang;
use crate::graph::{Candidate, CellId, Graph, Position};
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
    /// Whether values are painted, and not written.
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
            () if any(|mark| matches!(mark, Decor::Greater(..))) => (14, 14),
            () if any(clues::straddles) => (14, 14),
            () if columns > 3 => (4, 4),
            () => (7, 7),
        };
        let pictorial = graph.values().iter().any(|value| graph.symbol(value).colour.is_some());
        let names = |lang| if pictorial { colours::names(graph, lang) } else { Vec::new() };
        Canvas {
            graph,
            pictorial,
            names: [Lang::En, Lang::Fr].map(names),
            decor,
            columns,
            corner: (side, top),
            pitch: ((SIDE - 2 * side) / columns, (SIDE - side - top) / rows),
        }
    }

    /// The words for a step. In a picture they name its colours.
    pub fn telling<'t>(&'t self, lang: Lang, grid: &'t Grid, step: &'t Step) -> Telling<'t> {
        Telling { names: &self.names[lang.pick(0, 1)], ..Telling::new(lang, grid, step) }
    }

    fn origin(&self, cell: CellId) -> Point {
        corner(self.graph.position(cell))
    }

    fn centre(&self, cell: CellId) -> Point {
        let (x, y) = self.origin(cell);
        (x + SIDE / 2, y + SIDE / 2)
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
        if self.pictorial { 36 } else { (self.pencil() * 5 / 8).max(11) }
    }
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
