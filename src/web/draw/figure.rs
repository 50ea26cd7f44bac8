//! A step on its board: the units that it speaks of, its pattern, and what it concludes.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Canvas, Point, path, rect, text};
use crate::Lang;
use crate::graph::{Candidate, CellId, UnitId};
use crate::state::Grid;
use crate::step::{Filling, Reason, Set, Step, Sum};

/// More units than this would tint the whole board, so they are only outlined.
const TINTED: usize = 8;

/// The marks of one step, as SVG.
#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::web) struct Figure {
    /// What lies behind the cells' contents, and what lies in front.
    pub under: String,
    pub over: String,
    /// A whole `svg` element to show beside the board.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) inset: String,
    /// What each case supposes. Its marks are in the group of class `case` and of the same rank.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) cases: Vec<String>,
    /// The proof, one inference at a time. The marks of each have its rank for their `data-turn`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walk: Vec<Inference>,
    /// A point to bring into view.
    focus: Option<Point>,
}

#[derive(Clone, Debug, Serialize)]
struct Inference {
    /// The rank of the case that it belongs to, if any.
    case: Option<usize>,
    text: String,
}

/// Draws a figure in one position.
pub(super) struct Pen<'a> {
    pub canvas: &'a Canvas<'a>,
    pub grid: &'a Grid,
    pub lang: Lang,
    pub figure: Figure,
    /// The inference that is being drawn.
    pub turn: Option<usize>,
    /// The candidates that the step decides, until those are drawn.
    pub concluded: BTreeSet<Candidate>,
    /// The cells that its cases start from.
    pub supposed: Vec<CellId>,
}

impl Canvas<'_> {
    fn draw(&self, grid: &Grid, lang: Lang, draw: impl FnOnce(&mut Pen<'_>)) -> Figure {
        let (figure, turn, concluded, supposed) = Default::default();
        let mut pen = Pen { canvas: self, grid, lang, figure, turn, concluded, supposed };
        draw(&mut pen);
        pen.figure
    }

    /// A step, in the position just before it.
    pub fn figure(&self, grid: &Grid, step: &Step, lang: Lang) -> Figure {
        self.draw(grid, lang, |pen| {
            if !self.pictorial {
                pen.concluded.extend(step.conclusions());
            }
            pen.reason(step);
            pen.conclusions(step);
        })
    }

    /// Where a step lies, without giving it away.
    pub fn whereabouts(&self, grid: &Grid, step: &Step) -> Figure {
        self.draw(grid, Lang::En, |pen| pen.tint("unit", homes(grid, step.reason())))
    }

    /// Why a position is impossible.
    pub fn conflict(&self, grid: &Grid, conflict: &Reason) -> Figure {
        self.draw(grid, Lang::En, |pen| pen.conflict(conflict))
    }

    /// Some cells that are wrong or in doubt.
    pub fn flagged(&self, grid: &Grid, cells: impl IntoIterator<Item = CellId>) -> Figure {
        self.flagged_areas(grid, cells.into_iter().map(|cell| vec![cell]))
    }

    /// The same, for groups of cells.
    pub fn flagged_areas(&self, grid: &Grid, areas: impl Iterator<Item = Vec<CellId>>) -> Figure {
        self.draw(grid, Lang::En, |pen| areas.for_each(|cells| pen.frame("conflict", &cells, true)))
    }
}

/// The cells of a set, open or not.
fn cells_of(grid: &Grid, set: Set) -> Vec<CellId> {
    match set {
        Set::Cell(cell) => vec![cell],
        Set::Places(unit, _) | Set::Counted(unit) => grid.unit(unit).cells().to_vec(),
        Set::Pair(_, a, b) => vec![a.cell(), b.cell()],
    }
}

/// The cells that a reason starts from.
pub(super) fn homes(grid: &Grid, reason: &Reason) -> Vec<CellId> {
    match reason {
        Reason::Unit { .. } | Reason::Sum(_) => {
            reason.units().flat_map(|unit| grid.unit(unit).cells()).copied().collect()
        }
        Reason::Cut(cut) => cut.cells.clone(),
        Reason::Swap(_) => reason.pairs().iter().map(|pair| pair.0).collect(),
        Reason::Filling(filling) => filling.cells.clone(),
        Reason::Suppose(_) => reason.cases().iter().map(|case| case.candidate.cell()).collect(),
        _ => reason.bases().iter().flat_map(|&base| cells_of(grid, base)).collect(),
    }
}

impl Pen<'_> {
    /// Starts on the next inference, and gives its rank.
    pub fn infer(&mut self, case: Option<usize>, text: String) -> Option<usize> {
        self.turn = Some(self.figure.walk.len());
        self.figure.walk.push(Inference { case, text });
        self.turn
    }

    fn of_turn(&self, marks: &str) -> String {
        self.turn.map_or(marks.to_owned(), |turn| format!(r#"<g data-turn="{turn}">{marks}</g>"#))
    }

    /// Draws in front of the cells' contents.
    pub fn over(&mut self, marks: &str) {
        self.figure.over += &self.of_turn(marks);
    }

    fn reason(&mut self, step: &Step) {
        if let Some(pattern) = step.pattern() {
            return self.pattern(pattern, step);
        } else if let Some(filling) = step.reason().as_filling() {
            return self.filling(&filling, step);
        }
        match step.reason() {
            Reason::Count(_) => self.count(step),
            Reason::Swap(_) => {
                let pairs = step.reason().pairs();
                pairs.iter().for_each(|pair| self.frame("swap", &[pair.0], true));
                self.count(step);
                let candidates = pairs.iter().flat_map(|&(cell, values)| values.at(cell));
                candidates.filter(|&c| self.grid.has(c)).for_each(|c| self.token("pair", c));
            }
            Reason::Unit { unit, .. } => {
                self.frame("unit", self.grid.unit(*unit).cells(), true);
                self.extremes(*unit, step);
                if !self.canvas.pictorial {
                    self.ways(*unit);
                }
                self.total(*unit);
            }
            Reason::Sum(sum) if sum.value.is_some() => self.band(sum, step),
            Reason::Sum(sum) => self.sum(sum),
            Reason::Suppose(_) => self.cases(step),
            Reason::Cut(cut) => {
                self.frame("cut", &cut.cells, true);
                self.frame("kept", &cut.chosen, true);
                self.units(&[], &cut.needing);
            }
            reason => self.tint("unit", homes(self.grid, reason)),
        }
    }

    fn count(&mut self, step: &Step) {
        let (grid, bases, covers) = (self.grid, step.reason().bases(), step.reason().covers());
        self.units_of(step.reason());
        step.reason()
            .units()
            .filter(|_| grid.graph().is_binary())
            .for_each(|unit| self.total(unit));
        let cell = |set: &Set| if let Set::Cell(cell) = set { Some(*cell) } else { None };
        self.tint("cell", bases.iter().chain(covers).filter_map(cell));
        let covered: BTreeSet<Candidate> =
            covers.iter().flat_map(|&set| grid.members(set)).collect();
        let members: BTreeSet<Candidate> =
            bases.iter().flat_map(|&set| grid.members(set)).collect();
        for member in members.into_iter().filter(|member| !step.placements().contains(member)) {
            let loose = !covers.is_empty() && !covered.contains(&member);
            self.token(if loose { "fin" } else { "pattern" }, member);
        }
    }

    /// Outlines the units of a count.
    pub fn units_of(&mut self, reason: &Reason) {
        let unit = |set: &Set| match *set {
            Set::Places(unit, _) | Set::Counted(unit) | Set::Pair(unit, ..) => Some(unit),
            Set::Cell(_) => None,
        };
        let [bases, covers] = [reason.bases(), reason.covers()]
            .map(|sets| BTreeSet::from_iter(sets.iter().filter_map(unit)));
        self.units(&Vec::from_iter(bases.clone()), &Vec::from_iter(&covers - &bases));
    }

    pub fn units(&mut self, bases: &[UnitId], covers: &[UnitId]) {
        let (grid, tinted) = (self.grid, bases.len() + covers.len() <= TINTED);
        let class = if bases.is_empty() { "unit" } else { "cover" };
        // A connected unit lies all over the grid.
        for (class, units) in [(class, covers), ("unit", bases)] {
            let local =
                units.iter().map(|&unit| grid.unit(unit)).filter(|it| it.connected().is_none());
            local.for_each(|unit| self.frame(class, unit.cells(), tinted));
        }
    }

    /// The cells, the units that meet them, and what those leave no way to place.
    fn filling(&mut self, Filling { cells, units, .. }: &Filling, step: &Step) {
        self.units(units, &[]);
        units.iter().for_each(|&unit| self.total(unit));
        self.tint("cell", cells.iter().copied());
        for &placed in step.placements().iter().filter(|_| !self.canvas.pictorial) {
            let others = self.grid.candidates(placed.cell()).at(placed.cell());
            self.tokens("removed", others.filter(|&other| other != placed));
        }
    }

    /// Rings the number of a unit, if a black square has it.
    fn total(&mut self, unit: UnitId) {
        let Some((x, y)) = self.canvas.total_spot(self.grid.unit(unit)) else { return };
        self.figure.over += &rect((x - 26, y - 23), (52, 46), r#"rx="14" class="frame summed""#);
    }

    /// The units that are added and subtracted, and the cells that do not cancel, each with its sign.
    fn sum(&mut self, sum: &Sum) {
        let mut weights: BTreeMap<CellId, i32> = BTreeMap::new();
        for (units, class, sign) in [(&sum.minus, "minus", -1), (&sum.plus, "plus", 1)] {
            let cells = units.iter().flat_map(|&unit| self.grid.unit(unit).cells());
            let cells: Vec<CellId> = cells.copied().collect();
            cells.iter().for_each(|&cell| *weights.entry(cell).or_default() += sign);
            if !cells.is_empty() {
                self.frame(class, &cells, false);
            }
        }
        let (cancelled, left): (Vec<_>, Vec<_>) = weights.into_iter().partition(|&(_, n)| n == 0);
        self.tint("cancelled", cancelled.into_iter().map(|(cell, _)| cell));
        self.tint("cell", left.iter().map(|&(cell, _)| cell));
        for (cell, weight) in left {
            let ((x, y), sign) = (self.canvas.origin(cell), if weight > 0 { "+" } else { "−" });
            let label =
                if weight.abs() == 1 { sign.to_owned() } else { format!("{sign}{}", weight.abs()) };
            // It keeps clear of a conclusion among the cell's upper candidates.
            let is_high = |c: &Candidate| c.cell() == cell && self.canvas.spot(*c).1 < y + 40;
            let down = if self.concluded.iter().any(is_high) { 91 } else { 9 };
            self.figure.over += &text((x + 90, y + down), 30, "weight", &label);
        }
    }

    fn conclusions(&mut self, step: &Step) {
        let last_candidate = matches!(step.reason().bases(), [Set::Cell(_)]);
        (self.turn, self.concluded) = Default::default();
        self.figure.over += r#"<g class="concluded">"#;
        self.tokens("removed", step.eliminations().iter().copied());
        for &placed in step.placements() {
            self.token(if last_candidate { "last" } else { "placed" }, placed);
        }
        self.figure.over += "</g>";
        let first = step.conclusions().next();
        self.figure.focus = first.map(|first| self.canvas.centre(first.cell()));
    }

    pub fn conflict(&mut self, conflict: &Reason) {
        self.frame("conflict", &homes(self.grid, conflict), true);
    }

    pub fn tint(&mut self, class: &'static str, cells: impl IntoIterator<Item = CellId>) {
        let region = self.canvas.region(cells);
        let area = region.area();
        if !area.is_empty() {
            self.figure.under += &self.of_turn(&path(&format!("tint {class}"), &area));
        }
    }

    /// Outlines some cells, and perhaps tints them.
    pub fn frame(&mut self, class: &'static str, cells: &[CellId], tinted: bool) {
        let (region, inset) = (
            self.canvas.region(cells.iter().copied()),
            if matches!(class, "cover" | "minus") { 5 } else { 1 },
        );
        // The outlines of edges cross each other, so a tint does for most.
        let are_edges = cells.iter().any(|&cell| self.canvas.strip(cell).is_some());
        if !are_edges
            || cells.len() == 1
            || cells.len() <= 8 && matches!(class, "within" | "conflict")
        {
            self.over(&path(&format!("frame {class}"), &region.outline(inset)));
        }
        if tinted || are_edges && class != "within" {
            self.tint(class, cells.iter().copied());
        }
    }
}
