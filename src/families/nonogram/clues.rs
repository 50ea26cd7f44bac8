//! A nonogram's clues, their checks and their graph.

use std::sync::Arc;

use crate::graph::{Block, CellId, Constraint, Graph, GraphBuilder, Position, Role, Symbol, Value};
use crate::puzzle::{Layout, Puzzle, Scene, Spelling};
use crate::read::{Fault, position};
use crate::{Lang, say};

pub(super) const FILLED: Value = Value::new(1);

/// The blocks of a clue. A zero stands for none.
pub(super) fn blocks(lengths: impl IntoIterator<Item = usize>) -> Vec<Block> {
    lengths.into_iter().filter(|&len| len > 0).map(|len| Block { len, value: FILLED }).collect()
}

/// Reads a clue such as `2 4 2` or `2,4,2`. No blocks is `0`, `-` or nothing.
pub(super) fn parse(clue: &str) -> Result<Vec<Block>, Fault> {
    let numbers = clue.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let length = |number: &str| {
        let bad = || Fault::new(format!("{} is no length for a block", Fault::quote(number)));
        number.parse::<usize>().map_err(|_| bad())
    };
    let numbers = numbers.filter(|number| !number.is_empty() && clue.trim() != "-");
    numbers.map(length).collect::<Result<Vec<_>, _>>().map(blocks)
}

/// Reads `count` cells: `#` or `1` filled, `.` or `0` empty, `?` undecided. Rows may be set apart.
pub(super) fn cells(text: &str, count: usize) -> Result<Vec<Option<Value>>, Fault> {
    let glyphs = text.chars().filter(|&c| c != '/' && !c.is_whitespace());
    let cells = (1..).zip(glyphs).map(|(rank, glyph): (usize, char)| match glyph {
        '#' | '1' => Ok(Some(FILLED)),
        '.' | '0' => Ok(Some(Value::BACKGROUND)),
        '?' => Ok(None),
        _ => Err(Fault::new(format!("cell {rank} is `{glyph}`, and must be `#`, `.` or `?`"))),
    });
    let cells: Vec<Option<Value>> = cells.collect::<Result<_, _>>()?;
    if cells.len() != count {
        return Err(Fault::new(format!("{} cells found, {count} expected", cells.len())));
    }
    Ok(cells)
}

/// One line of the grid, by its rank from 0.
#[derive(Clone, Copy, Debug)]
pub(super) enum Which {
    Row(usize),
    Column(usize),
}

#[derive(Debug)]
pub(super) struct Clues {
    pub rows: Vec<Vec<Block>>,
    pub columns: Vec<Vec<Block>>,
}

impl Clues {
    /// Checks the clues and compiles them. `source` gives the line of the file that holds a clue.
    pub fn layout(self, source: impl Fn(Which) -> Option<usize>) -> Result<Arc<dyn Layout>, Fault> {
        let (width, height, limit) = (self.columns.len(), self.rows.len(), Graph::LINE_LIMIT);
        if width.min(height) == 0 || width.max(height) > limit {
            let cause =
                format!("the grid is {width} by {height}, and each side must be 1 to {limit}");
            return Err(Fault::new(cause));
        }
        let rows = self.rows.iter().enumerate().map(|(n, clue)| (Which::Row(n), clue));
        let columns = self.columns.iter().enumerate().map(|(n, clue)| (Which::Column(n), clue));
        for (which, clue) in rows.chain(columns) {
            let (name, n, extent, room) = match which {
                Which::Row(n) => ("row", n + 1, "width", width),
                Which::Column(n) => ("column", n + 1, "height", height),
            };
            let needed = Block::span(clue);
            if needed > room {
                let gaps = if clue.len() > 1 { " with its gaps" } else { "" };
                let clue = Fault::quote(&spell(clue));
                let mut fault = Fault::new(format!(
                    "{name} {n}: clue {clue} needs {needed} cells{gaps}, and the {extent} is {room}"
                ));
                fault.line = source(which);
                return Err(fault);
            }
        }
        let total = |clues: &[Vec<Block>]| clues.iter().flatten().map(|b| b.len).sum::<usize>();
        let (across, down) = (total(&self.rows), total(&self.columns));
        if across != down {
            return Err(Fault::new(format!(
                "the rows total {across}, but the columns total {down}"
            )));
        }
        compile(width, self.rows, self.columns)
    }
}

/// A clue as it is written: `2 4 2`, or `0`.
pub(super) fn spell(clue: &[Block]) -> String {
    let lengths: Vec<String> = clue.iter().map(|block| block.len.to_string()).collect();
    if lengths.is_empty() { "0".to_owned() } else { lengths.join(" ") }
}

/// The layout of a grid `width` cells wide. A lone row has no columns.
pub(super) fn compile(
    width: usize,
    rows: Vec<Vec<Block>>,
    columns: Vec<Vec<Block>>,
) -> Result<Arc<dyn Layout>, Fault> {
    let empty = Symbol::new('.').adjective("empty", "vide");
    let mut builder = GraphBuilder::new([empty, Symbol::new('#').adjective("filled", "remplie")]);
    let height = rows.len();
    for index in 0..width * height {
        builder.cell(Position { row: (index / width) as u16, column: (index % width) as u16 });
    }
    let cell = |row: usize, column: usize| CellId::new(row * width + column);
    for (row, clue) in rows.into_iter().enumerate() {
        builder.unit(Role::ROW, (0..width).map(|x| cell(row, x)), Constraint::Blocks(clue));
    }
    for (column, clue) in columns.into_iter().enumerate() {
        builder.unit(Role::COLUMN, (0..height).map(|y| cell(y, column)), Constraint::Blocks(clue));
    }
    let graph = builder.build().map_err(|error| Fault::new(error.to_string()))?;
    Ok(Arc::new(Compiled(Arc::new(graph))))
}

/// The graph says it all: its units are the rows, then the columns.
#[derive(Debug)]
struct Compiled(Arc<Graph>);

impl Compiled {
    fn clues(&self) -> (Vec<&[Block]>, Vec<&[Block]>) {
        let mut rows: Vec<&[Block]> =
            self.0.units().map(|unit| self.0.unit(unit).blocks()).collect();
        let columns = rows.split_off(self.0.height());
        (rows, columns)
    }
}

impl Layout for Compiled {
    fn kind(&self) -> &'static str {
        "nonogram"
    }

    fn describe(&self, lang: Lang) -> String {
        let (width, height) = (self.0.width(), self.0.height());
        say!(lang, "Nonogram {width}×{height}", "Nonogramme {width}×{height}")
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.0
    }

    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        let lengths = |clue: &&[Block]| clue.iter().map(|block| block.len).collect::<Vec<_>>();
        let (mut keys, (rows, columns)) = (position::write(puzzle), self.clues());
        keys.insert("rows".into(), rows.iter().map(lengths).collect());
        keys.insert("columns".into(), columns.iter().map(lengths).collect());
        keys.into()
    }

    fn draw(&self, scene: &Scene<'_>) -> String {
        let (rows, columns) = self.clues();
        super::draw::draw(scene, &rows, &columns)
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('?', Some('/'))
    }
}
