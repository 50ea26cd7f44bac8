//! A hint in words, revealed by degrees.

use super::Narrator;
use crate::graph::{Candidate, CellId};
use crate::rule::{Rule, Telling};
use crate::step::{Reason, Set, Step};
use crate::{Hint, Puzzle, Trace, say};

/// How much of a hint to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Degree {
    /// Where to look.
    Where,
    /// That, and the technique.
    Technique,
    /// The whole step.
    Step,
}

/// The most places that a hint names.
const PLACES: usize = 4;

impl Narrator {
    /// A hint, to some degree. Mistakes are pointed out in full at every degree, but never corrected.
    pub fn hint(&self, puzzle: &Puzzle, hint: &Hint, degree: Degree) -> String {
        let (lang, graph) = (self.lang, puzzle.graph());
        let name = |c: &Candidate| (graph.cell_name(c.cell(), lang), graph.glyph(c.value()));
        match hint {
            Hint::Mistakes { entries, erased } if graph.is_binary() => {
                let (grid, step) = (puzzle.grid(), Step::new("", [], [], Reason::Unstated));
                let moves = entries.iter().copied().chain(erased.iter().map(|&lost| !lost));
                let told = moves.map(|wrong| Telling::new(lang, &grid, &step).literal(wrong, true));
                let line =
                    |told| say!(lang, "It is wrong that {told}.\n", "Ceci est faux : {told}.\n");
                told.map(line).collect()
            }
            Hint::Mistakes { entries, erased } => {
                let entries = entries.iter().map(|entry| {
                    match (name(entry), &graph.symbol(entry.value()).adjective) {
                        ((cell, _), Some((en, fr))) => say!(
                            lang,
                            "{cell} should not be {en}.\n",
                            "La case {cell} ne doit pas être {fr}.\n"
                        ),
                        ((cell, value), None) => say!(
                            lang,
                            "The {value} in {cell} is wrong.\n",
                            "Le {value} en {cell} est faux.\n"
                        ),
                    }
                });
                let erased = erased.iter().map(name).map(|(cell, _)| {
                    say!(
                        lang,
                        "{cell} has lost a candidate that it needs.\n",
                        "{cell} a perdu un candidat nécessaire.\n"
                    )
                });
                entries.chain(erased).collect()
            }
            Hint::Step(step) => {
                let grid = puzzle.grid();
                let places = self.places(&Telling::new(lang, &grid, step));
                let mut out = say!(lang, "Look at {places}.\n", "Regardez {places}.\n");
                if degree >= Degree::Technique {
                    let title = Rule::of(step).map_or(step.rule().into(), |rule| rule.title(lang));
                    out += &say!(lang, "Technique: {title}.\n", "Technique : {title}.\n");
                }
                if degree >= Degree::Step {
                    out += &self.scene(puzzle, &grid).with_candidates().with_step(step).draw();
                    out += &self.step(1, &grid, step);
                }
                out
            }
            Hint::Solved => say!(lang, "The puzzle is solved.\n", "La grille est résolue.\n"),
            Hint::Stuck => say!(
                lang,
                "There is no mistake, but these rules see no step here.\n",
                "Il n'y a pas d'erreur, mais ces règles ne voient ici aucune étape.\n"
            ),
            Hint::NoSolution(Some(conflict)) => self.contradiction(&puzzle.grid(), conflict) + "\n",
            Hint::NoSolution(None) => {
                say!(lang, "The puzzle has no solution.\n", "La grille n'a pas de solution.\n")
            }
            Hint::Timeout => say!(lang, "Time ran out.\n", "Le temps est écoulé.\n"),
        }
    }

    /// A hint from [`Solver::hint_toward`](crate::Solver::hint_toward). In full, it tells the whole way.
    pub fn hint_toward(
        &self,
        puzzle: &Puzzle,
        cell: CellId,
        (hint, way): (&Hint, Option<&Trace>),
        degree: Degree,
    ) -> String {
        let (lang, cell) = (self.lang, puzzle.graph().cell_name(cell, self.lang));
        let steps = way.map_or(&[][..], Trace::steps);
        let mut out = match (hint, steps.len()) {
            (Hint::Solved, _) => {
                return say!(lang, "{cell} is filled already.\n", "{cell} est déjà remplie.\n");
            }
            (Hint::Stuck, _) => {
                return say!(
                    lang,
                    "There is no mistake, but these rules never fill {cell}.\n",
                    "Il n'y a pas d'erreur, mais ces règles ne remplissent jamais {cell}.\n"
                );
            }
            (_, 0) => String::new(),
            (_, 1) => say!(lang, "One step fills {cell}.\n", "Une étape suffit pour {cell}.\n"),
            (_, count) => say!(
                lang,
                "{cell} takes {count} steps. Here is the first.\n",
                "{cell} demande {count} étapes. Voici la première.\n"
            ),
        };
        out += &self.hint(puzzle, hint, degree);
        let mut grid = puzzle.grid();
        for (number, step) in (1..).zip(steps).filter(|_| degree >= Degree::Step) {
            if number > 1 {
                out += &self.step(number, &grid, step);
            }
            grid.apply(step);
        }
        out
    }

    fn places(&self, telling: &Telling<'_>) -> String {
        telling.list(telling.whereabouts().into_iter().take(PLACES))
    }
}

impl<'a> Telling<'a> {
    /// Where a step's pattern lies, from its reason alone: units if it names any, or else cells.
    pub(crate) fn whereabouts(&self) -> Vec<&'a str> {
        let (reason, step): (&Reason, &Step) = (self.reason(), self.step);
        let home = |set: &Set| self.home(*set);
        let mut places: Vec<&str> = match reason {
            Reason::Filling(filling) if step.pattern().is_some() => {
                filling.cells.iter().map(|&cell| self.cell(cell)).collect()
            }
            // The clues come first, and the other units only pass their effects on.
            Reason::Filling(_) if self.grid.graph().is_binary() => {
                let role = |unit| self.grid.unit(unit).role();
                let first = reason.units().next().map(role);
                reason
                    .units()
                    .filter(|&it| Some(role(it)) == first)
                    .map(|it| self.unit(it))
                    .collect()
            }
            Reason::Unit { .. } | Reason::Sum(_) | Reason::Filling(_) => {
                reason.units().map(|u| self.unit(u)).collect()
            }
            Reason::Swap(_) => reason.pairs().iter().map(|pair| self.cell(pair.0)).collect(),
            Reason::Count(_) if reason.bases().is_empty() => {
                reason.covers().iter().map(home).collect()
            }
            Reason::Count(_) => reason.bases().iter().map(home).collect(),
            _ => reason.cases().iter().map(|case| self.cell(case.candidate.cell())).collect(),
        };
        if places.is_empty() {
            places.extend(step.conclusions().map(|c| self.cell(c.cell())));
        }
        let mut seen = std::collections::BTreeSet::new();
        places.retain(|&place| seen.insert(place));
        places
    }
}
