//! A compiled kakuro: its squares, and a graph whose cells are the white ones.

use std::sync::Arc;

use super::{link, tokens};
use crate::graph::{
    CellId, Constraint, Course, Graph, GraphBuilder, Position, Role, Symbol, Value,
};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::{Decor, Layout, Puzzle};
use crate::read::{Fault, position};
use crate::{Lang, say};

/// The most squares along a side.
pub(super) const SIDE_LIMIT: usize = 1000;

const ACROSS: Role = Role::new("across run", "la série horizontale", Course::Across);
const DOWN: Role = Role::new("down run", "la série verticale", Course::Down);

/// One square of a kakuro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// A cell, which takes a digit.
    White,
    /// A square that ends runs, and may give the totals of those that start at it.
    Black {
        /// The total of the run to its right.
        across: Option<u32>,
        /// The total of the run below it.
        down: Option<u32>,
    },
}

impl Square {
    /// A black square with no clue.
    pub const BLANK: Square = Square::Black { across: None, down: None };

    /// Its clue for the run on this course.
    pub(super) fn clue(self, course: Course) -> Option<u32> {
        match self {
            Square::Black { across, .. } if course == Course::Across => across,
            Square::Black { down, .. } => down,
            Square::White => None,
        }
    }
}

/// The layout of a kakuro. Its cells are the white squares in reading order, and each run is a
/// unit that is named after its first cell, as in `across run r3c2`.
#[derive(Debug)]
pub struct Kakuro {
    /// How many squares a row has, the black ones included.
    pub width: usize,
    pub squares: Vec<Square>,
    graph: Arc<Graph>,
}

/// The squares that follow one on a course, up to the edge.
fn beyond(width: usize, len: usize, index: usize, course: Course) -> impl Iterator<Item = usize> {
    match course {
        Course::Across => (index + 1..index - index % width + width).step_by(1),
        _ => (index + width..len).step_by(width),
    }
}

impl Kakuro {
    /// Compiles squares that are listed row by row.
    pub fn new(width: usize, squares: Vec<Square>) -> Result<Arc<Kakuro>, Fault> {
        Kakuro::compile(width, squares, |_, fault| fault)
    }

    /// The kakuro whose clues are the totals of these digits, listed row by row with `None` for a
    /// black square.
    pub fn of_solution(width: usize, digits: &[Option<Value>]) -> Result<Arc<Kakuro>, Fault> {
        check_size(width, digits.len())?;
        let total = |index: usize, course: Course| {
            let run = beyond(width, digits.len(), index, course).map_while(|next| digits[next]);
            Some(run.map(Value::number).sum()).filter(|&total| total > 0)
        };
        let squares = digits.iter().enumerate().map(|(at, digit)| match digit {
            Some(_) => Square::White,
            None => {
                Square::Black { across: total(at, Course::Across), down: total(at, Course::Down) }
            }
        });
        Kakuro::new(width, squares.collect())
    }

    /// `locate` adds to a fault where the square with that index was written.
    pub(super) fn compile(
        width: usize,
        squares: Vec<Square>,
        locate: impl Fn(usize, Fault) -> Fault,
    ) -> Result<Arc<Kakuro>, Fault> {
        check_size(width, squares.len())?;
        let mut builder = GraphBuilder::new(('1'..='9').map(Symbol::new));
        let cells: Vec<Option<CellId>> = (squares.iter().enumerate())
            .map(|(at, &it)| {
                (it == Square::White).then(|| builder.cell(Position::of_square(at, width)))
            })
            .collect();
        let mut run = Vec::new();
        for (role, course) in [(ACROSS, Course::Across), (DOWN, Course::Down)] {
            for (index, square) in squares.iter().enumerate() {
                let at = Position::of_square(index, width);
                // A run starts after a black square, or with no clue at the edge.
                let at_edge = if course == Course::Across { at.column } else { at.row } == 0;
                if cells[index].is_some() && !at_edge {
                    continue;
                }
                let whites = cells[index].map(|_| index).into_iter();
                let whites = whites.chain(beyond(width, cells.len(), index, course));
                run.clear();
                run.extend(whites.take_while(|&next| cells[next].is_some()));
                let clue = square.clue(course);
                check_run(course, at, clue, run.len()).map_err(|fault| locate(index, fault))?;
                let Some(&first) = run.first() else { continue };
                let constraint = clue.map_or(Constraint::AtMostOnce, Constraint::Sum);
                let unit = builder.unit(role, run.iter().filter_map(|&at| cells[at]), constraint);
                let first = Position::of_square(first, width);
                builder.name_after(unit, |lang| first.name(lang));
            }
        }
        if !squares.contains(&Square::White) {
            return Err(locate(
                0,
                fault!("this kakuro has no white cell", "ce kakuro n'a aucune case blanche"),
            ));
        }
        let graph = builder.build()?;
        Ok(Arc::new(Kakuro { width, squares, graph: Arc::new(graph) }))
    }
}

fn check_size(width: usize, count: usize) -> Result<(), Fault> {
    if count == 0 || !count.is_multiple_of(width) {
        return Err(fault!(
            "{count} squares make no rows of {width}",
            "{count} cases ne font pas des lignes de {width}"
        ));
    }
    match count / width {
        height if width.max(height) > SIDE_LIMIT => Err(fault!(
            "this kakuro is {width} by {height}, and the limit is {SIDE_LIMIT} a side",
            "ce kakuro fait {width} sur {height}, et la limite est de {SIDE_LIMIT} par côté"
        )),
        _ => Ok(()),
    }
}

/// Whether `len` distinct digits can meet the clue that stands `at` their start.
fn check_run(course: Course, at: Position, clue: Option<u32>, len: usize) -> Result<(), Fault> {
    let (way, side) = if course == Course::Across {
        (["across", "horizontale"], ["to its right", "à sa droite"])
    } else {
        (["down", "verticale"], ["below it", "en dessous"])
    };
    if len > 9 {
        let cause = phrase!(
            "{way} run at {at} has {len} cells, and at most 9 are possible",
            "la série {way} en {at} a {len} cases, et il en faut au plus 9",
            way,
            at
        );
        return Err(Fault::from(cause));
    }
    let (least, most) = (len * (len + 1) / 2, len * (19 - len) / 2);
    let Some(total) = clue.filter(|&total| !(least.max(1)..=most).contains(&(total as usize)))
    else {
        return Ok(());
    };
    Err(Fault::from(match len {
        0 => phrase!(
            "{way} {total} at {at} has no white cell {side}",
            "la somme {way} {total} en {at} n'a pas de case blanche {side}",
            way,
            at,
            side
        ),
        1 => phrase!(
            "{way} {total} at {at}: 1 cell allows 1 to 9",
            "somme {way} {total} en {at} : 1 case permet de 1 à 9",
            way,
            at
        ),
        9 => phrase!(
            "{way} {total} at {at}: 9 cells allow only 45",
            "somme {way} {total} en {at} : 9 cases ne permettent que 45",
            way,
            at
        ),
        _ => phrase!(
            "{way} {total} at {at}: {len} cells allow {least} to {most}",
            "somme {way} {total} en {at} : {len} cases permettent de {least} à {most}",
            way,
            at
        ),
    }))
}

impl Layout for Kakuro {
    fn kind(&self) -> &'static str {
        "kakuro"
    }

    fn describe(&self, lang: Lang) -> String {
        let (width, height) = (self.width, self.squares.len() / self.width);
        say!(lang, "Kakuro {width}×{height}")
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        let row = |row: &[Square]| row.iter().map(tokens::token).collect::<Vec<_>>().join(" ");
        let mut keys = position::write(puzzle);
        keys.insert("squares".into(), self.squares.chunks(self.width).map(row).collect());
        keys.into()
    }

    fn decor(&self) -> Vec<Decor> {
        let marks = self.squares.iter().enumerate().filter_map(|(index, square)| match *square {
            Square::Black { across, down } => {
                Some(Decor::Square { at: Position::of_square(index, self.width), across, down })
            }
            Square::White => None,
        });
        marks.collect()
    }

    fn formats(&self) -> &'static [&'static str] {
        &["grid", "url"]
    }

    fn write(&self, puzzle: &Puzzle, format: &str) -> Option<String> {
        match format {
            "grid" => Some(tokens::write(self, puzzle)),
            "url" => link::write(self, puzzle),
            _ => None,
        }
    }
}
