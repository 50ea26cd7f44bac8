//! What a setter has asked of a puzzle, in words and drawings.

use super::Narrator;
use crate::graph::{Candidate, Values};
use crate::puzzle::Puzzle;
use crate::{Redundant, say};

impl Narrator {
    /// The candidates that occur in some solution, or that time ran out.
    pub fn true_candidates(&self, puzzle: &Puzzle, found: Option<&[Values]>) -> String {
        let (mut out, mut grid) = (String::new(), puzzle.grid());
        let Some(found) = found else {
            return say!(
                self.lang,
                "Time ran out for the candidates.\n",
                "Le temps a manqué pour les candidats.\n"
            );
        };
        for (cell, &possible) in puzzle.graph().cells().zip(found) {
            (grid.candidates(cell) - possible).at(cell).for_each(|lost| grid.eliminate(lost));
        }
        let heading =
            ["The candidates that some solution has:", "Les candidats d'au moins une solution :"];
        self.heading(&mut out, self.lang.pick(heading[0], heading[1]));
        out + &self.scene(puzzle, &grid).with_candidates().draw()
    }

    /// Each redundant given, as in `r1c1=5`, then each clue.
    pub(crate) fn redundancies(&self, puzzle: &Puzzle, found: &Redundant) -> Vec<String> {
        let graph = puzzle.graph();
        let given = |c: &Candidate| {
            format!("{}={}", graph.cell_name(c.cell(), self.lang), graph.glyph(c.value()))
        };
        found.givens.iter().map(given).chain(found.clues.iter().cloned()).collect()
    }

    /// What a puzzle could do without, or that time ran out.
    pub fn redundant(&self, puzzle: &Puzzle, found: Option<&Redundant>) -> String {
        let (lang, mut out) = (self.lang, String::new());
        let lines = found.map(|found| self.redundancies(puzzle, found));
        let heading = match lines.as_deref() {
            None => lang.pick(
                "Time ran out for the redundant clues.",
                "Le temps a manqué pour les indices superflus.",
            ),
            Some([]) => lang.pick(
                "Every given and clue is needed.",
                "Chaque chiffre donné et chaque indice est nécessaire.",
            ),
            Some(_) => lang
                .pick("Any one of these can go:", "On peut retirer l'un quelconque de ceux-ci :"),
        };
        self.heading(&mut out, heading);
        out.extend(lines.iter().flatten().flat_map(|line| ["  ", line, "\n"]));
        out
    }
}
