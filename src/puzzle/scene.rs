//! What a family needs to draw a position as text: the candidates, and a colour for each.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use super::Puzzle;
use crate::graph::{Candidate, CellId, UnitId, Values};
use crate::state::Grid;
use crate::step::{Reason, Set, Step};

const fn ink(text: u8, background: u8) -> Style {
    Ansi256Color(text).on_default().bg_color(Some(Color::Ansi256(Ansi256Color(background))))
}

const GIVEN: Style = Style::new().bold();
const FOUND: Style = AnsiColor::Cyan.on_default();
const PENCIL: Style = Style::new().dimmed();
const UNIT: Style = ink(16, 225);
const PATTERN: Style = ink(16, 157);
const LAST_CANDIDATE: Style = ink(16, 214).bold();
const PLACED: Style = ink(16, 206).bold();
const STRUCK: Style = ink(231, 160).strikethrough();

/// A position to draw, and what to stress in it.
///
/// Colours follow the work: a step's units are pink and its cells green. A value placed as its
/// cell's last candidate is orange, any other bright pink, and a removed candidate red.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    candidates: bool,
    /// The style of each cell, or nothing for plain text.
    styles: Vec<Style>,
    struck: &'a [Candidate],
    placed: &'a [Candidate],
    placed_style: Style,
}

impl<'a> Scene<'a> {
    /// A position of `puzzle`, in ANSI colours or as plain text.
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid, colour: bool) -> Scene<'a> {
        let mut styles = Vec::new();
        if colour {
            let cells = grid.graph().cells();
            styles.extend(cells.map(|cell| if grid.is_open(cell) { PENCIL } else { FOUND }));
            puzzle.premises().placed.iter().for_each(|given| styles[given.cell().index()] = GIVEN);
        }
        let placed_style = PLACED;
        Scene { puzzle, grid, candidates: false, styles, struck: &[], placed: &[], placed_style }
    }

    /// Shows the candidates of open cells.
    pub fn with_candidates(self) -> Self {
        Scene { candidates: true, ..self }
    }

    /// Stresses these cells.
    pub(crate) fn with_cells(mut self, cells: impl IntoIterator<Item = CellId>) -> Self {
        self.stress(cells, PATTERN);
        self
    }

    /// Stresses a step's pattern and conclusions, from its reason alone.
    pub(crate) fn with_step(mut self, step: &'a Step) -> Self {
        let (reason, graph) = (step.reason(), self.grid.graph());
        let cells_of = |unit: UnitId| graph.unit(unit).cells().iter().copied();
        let is_local = |&unit: &UnitId| graph.unit(unit).connected().is_none();
        self.stress(reason.units().filter(is_local).flat_map(cells_of), UNIT);
        if let Reason::Cut(cut) = reason {
            self.stress(cut.cells.iter().copied(), PATTERN);
        }
        for set in reason.bases().iter().chain(reason.covers()) {
            if let Set::Places(unit, _) | Set::Counted(unit) = *set {
                self.stress(cells_of(unit), UNIT);
            }
        }
        for &base in reason.bases() {
            self.stress(self.grid.members(base).map(Candidate::cell), PATTERN);
        }
        self.stress(reason.pairs().iter().map(|&(cell, _)| cell), PATTERN);
        self.stress(reason.cases().iter().map(|case| case.candidate.cell()), PATTERN);
        let last_candidate = matches!(reason.bases(), [Set::Cell(_)]);
        let placed_style = if last_candidate { LAST_CANDIDATE } else { PLACED };
        Scene { struck: step.eliminations(), placed: step.placements(), placed_style, ..self }
    }

    fn stress(&mut self, cells: impl IntoIterator<Item = CellId>, style: Style) {
        if !self.styles.is_empty() {
            cells.into_iter().for_each(|cell| self.styles[cell.index()] = style);
        }
    }

    /// Draws it, in its family's way.
    pub fn draw(&self) -> String {
        self.puzzle.layout().draw(self)
    }

    /// The position.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// Whether some cell may show several values.
    #[inline]
    pub(super) fn shows_candidates(&self) -> bool {
        self.candidates && !self.grid.graph().is_binary() && !self.grid.is_full()
    }

    /// Whether it has no colours.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.styles.is_empty()
    }

    /// The values to write in a cell: its own, its candidates if they are shown, or none.
    #[inline]
    pub fn shown(&self, cell: CellId) -> Values {
        let shown = self.shows_candidates() | !self.grid.is_open(cell);
        std::hint::select_unpredictable(shown, self.grid.candidates(cell), Values::NONE)
    }

    /// Writes `text` in the colours of a cell.
    #[inline]
    pub fn paint_cell(&self, out: &mut String, cell: CellId, text: &str) {
        if self.is_plain() {
            return out.push_str(text);
        }
        let is_binary = self.grid.graph().is_binary();
        let mut decided = self.placed.iter().chain(self.struck.iter().filter(|_| is_binary));
        let placed = (is_binary || !self.candidates) && decided.any(|it| it.cell() == cell);
        self.paint(out, cell, text, placed.then_some(self.placed_style));
    }

    /// Writes `text` in the colours of a candidate.
    #[inline]
    pub fn paint_candidate(&self, out: &mut String, candidate: Candidate, text: &str) {
        if self.is_plain() {
            // A copy of any length is a call, which costs more than a glyph.
            return text.chars().for_each(|glyph| out.push(glyph));
        }
        let placed = self.placed.contains(&candidate).then_some(self.placed_style);
        let struck = self.struck.contains(&candidate).then_some(STRUCK);
        self.paint(out, candidate.cell(), text, placed.or(struck));
    }

    fn paint(&self, out: &mut String, cell: CellId, text: &str, stress: Option<Style>) {
        let style = stress.unwrap_or(self.styles[cell.index()]);
        write!(out, "{style}{text}{style:#}").expect("a string takes any text")
    }
}
