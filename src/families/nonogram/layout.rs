//! A compiled nonogram: its graph, whose units are the rows and then the columns, and its colours.

use std::sync::Arc;

use super::clues::Clues;
use super::palette::Palette;
use super::{bare, draw, json, links, non, svg, xml};
use crate::graph::{Block, Candidate, CellId, Constraint, Graph, GraphBuilder, Position, Role};
use crate::puzzle::{Layout, Puzzle, Scene, Spelling};
use crate::read::Fault;
use crate::{Lang, say};

#[derive(Debug)]
pub(super) struct Nonogram {
    graph: Arc<Graph>,
    pub palette: Palette,
}

impl Nonogram {
    /// The layout of a grid `width` cells wide. A lone row has no columns.
    pub fn compile(width: usize, clues: Clues) -> Result<Arc<Nonogram>, Fault> {
        let Clues { rows, columns, palette, .. } = clues;
        let (mut builder, height) = (GraphBuilder::new(palette.symbols()), rows.len());
        for index in 0..width * height {
            builder.cell(Position::of_square(index, width));
        }
        let cell = |row: usize, column: usize| CellId::new(row * width + column);
        for (row, clue) in rows.into_iter().enumerate() {
            builder.unit(Role::ROW, (0..width).map(|x| cell(row, x)), Constraint::Blocks(clue));
        }
        for (x, clue) in columns.into_iter().enumerate() {
            builder.unit(Role::COLUMN, (0..height).map(|y| cell(y, x)), Constraint::Blocks(clue));
        }
        let graph = builder.build()?;
        Ok(Arc::new(Nonogram { graph: Arc::new(graph), palette }))
    }

    /// The puzzle with these givens, and these entries of a player's.
    pub fn puzzle(
        self: Arc<Self>,
        givens: Vec<Candidate>,
        entries: Vec<Candidate>,
    ) -> Result<Puzzle, Fault> {
        Ok(Puzzle::new(self, givens, Vec::new())?.with_progress(entries, [])?)
    }

    /// The clues of the rows, and those of the columns.
    pub fn clues(&self) -> (Vec<&[Block]>, Vec<&[Block]>) {
        let mut rows: Vec<&[Block]> =
            self.graph.units().map(|unit| self.graph.unit(unit).blocks()).collect();
        let columns = rows.split_off(self.graph.height());
        (rows, columns)
    }
}

impl Layout for Nonogram {
    fn kind(&self) -> &'static str {
        "nonogram"
    }

    fn describe(&self, lang: Lang) -> String {
        let (width, height) = (self.graph.width(), self.graph.height());
        let name = say!(lang, "Nonogram {width}×{height}", "Nonogramme {width}×{height}");
        match self.palette.colours().len() {
            1 => name,
            count => say!(lang, "{name}, {count} colours", "{name}, {count} couleurs"),
        }
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        json::write(self, puzzle)
    }

    fn draw(&self, scene: &Scene<'_>) -> String {
        draw::draw(self, scene)
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('?', Some('/'))
    }

    fn formats(&self) -> &'static [&'static str] {
        &["non", "xml", "g", "mk", "nin", "cwd", "pattern", "url", "svg"]
    }

    fn write(&self, puzzle: &Puzzle, format: &str) -> Option<String> {
        match format {
            "non" => Some(non::write(self, puzzle)),
            "xml" => Some(xml::write(self, puzzle)),
            "g" | "mk" | "nin" | "cwd" => Some(bare::write(self, format)),
            "pattern" => Some(links::write_pattern(self, puzzle)),
            "url" => Some(links::write_address(self)),
            "svg" => Some(svg::write(self, puzzle)),
            _ => None,
        }
    }
}
