//! The words for a binary graph: stars, bulbs and lines in place of values, and edges by their sides.

use std::cmp::Reverse;

use super::Telling;
use crate::graph::{Candidate, CellId, Position, Side, Site, UnitId, Value};
use crate::say;
use crate::step::{Cut, Parting, Step};

impl Telling<'_> {
    /// `star` or `stars`. A value with no [`Meaning`](crate::graph::Meaning) goes by its symbol.
    pub fn noun(&self, value: Value, plural: bool) -> String {
        let meaning = self.grid.graph().symbol(value).meaning;
        meaning.map_or_else(|| self.value(value).into(), |it| it.noun(self.lang, plural).into())
    }

    /// That some candidates are true: `r1c1 is a star, and r1c2 and r2c1 are empty`.
    pub fn facts(&self, truths: impl IntoIterator<Item = Candidate>) -> String {
        let (graph, truths) = (self.grid.graph(), Vec::from_iter(truths));
        if !graph.is_binary() {
            return self.list(truths.into_iter().map(|truth| self.literal(truth, true)));
        }
        let clauses = [Value::MARK, Value::BACKGROUND].into_iter().filter_map(|value| {
            let cells =
                Vec::from_iter(truths.iter().filter(|it| it.value() == value).map(|it| it.cell()));
            let meaning = graph.symbol(value).meaning.filter(|_| !cells.is_empty())?;
            let predicate = meaning.predicate(self.lang, cells.len() > 1);
            Some(format!("{} {predicate}", self.cells(cells)))
        });
        Vec::from_iter(clauses).join(self.lang.pick(", and ", ", et "))
    }

    /// What a step makes true in a binary graph.
    pub(super) fn truths(&self, step: &Step) -> String {
        let lost = step.eliminations().iter().map(|&lost| !lost);
        self.facts(step.placements().iter().copied().chain(lost))
    }

    /// What is wrong when a unit cannot be met, if its role says.
    pub fn failure(&self, unit: UnitId) -> Option<String> {
        self.grid.unit(unit).failure(self.lang)
    }

    /// Edges along squares, by as few squares as may be: `the top and left of r2c3`. The square of
    /// the step's own clue comes first.
    pub(super) fn sides(&self, mut cells: Vec<CellId>) -> String {
        let graph = self.grid.graph();
        let subject = self.reason().units().map(|unit| graph.unit(unit));
        let subject = Vec::from_iter(subject.filter_map(|unit| {
            let (at, _) = unit.printed()?;
            let is_side =
                |&cell: &CellId| Side::ALL.iter().any(|&it| graph.edge_at(at, it) == Some(cell));
            unit.cells().iter().all(is_side).then_some(at)
        }));
        let mut parts = Vec::new();
        while let Some(&first) = cells.first() {
            let (at, Site::Along(side)) = (graph.position(first), graph.site(first)) else {
                parts.push(self.cell(cells.remove(0)).to_owned());
                continue;
            };
            let is_inside = |at: &Position| {
                usize::from(at.row) < graph.height() && usize::from(at.column) < graph.width()
            };
            let sides = |at: Position| {
                let is_listed =
                    |&side: &Side| graph.edge_at(at, side).is_some_and(|it| cells.contains(&it));
                Vec::from_iter(Side::ALL.into_iter().filter(is_listed))
            };
            let squares = [at].into_iter().chain(at.beyond(side).filter(is_inside));
            let at = squares
                .min_by_key(|at| Reverse((subject.contains(at), sides(*at).len())))
                .unwrap_or(at);
            let (sides, square) = (sides(at), at.name(self.lang));
            cells.retain(|&cell| sides.iter().all(|&side| graph.edge_at(at, side) != Some(cell)));
            let words = self.list(sides.iter().map(|side| side.word(self.lang)));
            let french = self.list(
                sides
                    .iter()
                    .map(|&side| ["du haut", "de gauche", "de droite", "du bas"][side as usize]),
            );
            parts.push(match sides.len() {
                1 => say!(self.lang, "the {words} of {square}", "le côté {french} de {square}"),
                4 => say!(self.lang, "all sides of {square}", "les quatre côtés de {square}"),
                _ => say!(self.lang, "the {words} of {square}", "les côtés {french} de {square}"),
            });
        }
        self.list(parts)
    }

    /// What is wrong with the way that a cut parts its unit.
    pub(super) fn parted(&self, cut: &Cut) -> String {
        let (lang, piece) = (self.lang, self.grid.unit(cut.unit).connected());
        let chosen = cut.chosen.iter().map(|&cell| self.cells([cell]));
        let mut kept = chosen.chain(cut.needing.iter().map(|&unit| self.unit(unit).to_owned()));
        let (first, second, len) = (kept.next(), kept.next(), cut.cells.len());
        match (cut.by, first, second) {
            (Parting::Parity, ..) => say!(
                lang,
                "the loop enters an area more often than it leaves",
                "la boucle entre dans une zone plus souvent qu'elle n'en sort"
            ),
            (Parting::Ring, Some(rest), _) => say!(
                lang,
                "a loop of {len} lines closes without {rest}",
                "une boucle de {len} traits se ferme sans {rest}"
            ),
            (Parting::Ring, ..) => say!(lang, "the loop is closed", "la boucle est fermée"),
            (Parting::Wall, Some(a), Some(b)) if piece.is_some_and(|it| it.is_loop()) => say!(
                lang,
                "no loop can reach both {a} and {b}",
                "aucune boucle ne peut atteindre à la fois {a} et {b}"
            ),
            (Parting::Wall, Some(a), Some(b)) => {
                say!(lang, "{a} is cut off from {b}", "plus rien ne relie {a} et {b}")
            }
            (Parting::Wall, ..) => say!(lang, "a part is cut off", "une partie est isolée"),
        }
    }
}
