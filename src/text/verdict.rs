//! A search's verdict, in words and drawings.

use super::Narrator;
use crate::graph::{Candidate, Value};
use crate::puzzle::Puzzle;
use crate::say;
use crate::search::Verdict;

/// How many of the cells in which two solutions differ are named.
const NAMED: usize = 40;

impl Narrator {
    /// The puzzle and its solution. For several, it shows two and where they differ.
    pub fn verdict(&self, puzzle: &Puzzle, verdict: &Verdict) -> String {
        let (lang, start, differences) = (self.lang, puzzle.grid(), verdict.differences());
        let mut out = self.opening(puzzle, &start, false);
        let draw = |solution: &[Value]| {
            let mut grid = start.clone();
            puzzle
                .graph()
                .cells()
                .zip(solution)
                .for_each(|(c, &v)| grid.place(Candidate::new(c, v)));
            self.scene(puzzle, &grid).with_cells(differences.iter().copied()).draw()
        };
        match verdict {
            Verdict::Unique(solution) => {
                self.heading(&mut out, lang.pick("One solution.", "Une seule solution."));
                out += &draw(solution);
            }
            Verdict::Multiple(first, second) => {
                let names = differences.iter().map(|&cell| puzzle.graph().cell_name(cell, lang));
                let (count, cells) =
                    (differences.len(), names.take(NAMED).collect::<Vec<_>>().join(" "));
                let more = if count > NAMED { " …" } else { "" };
                let what = match puzzle.graph().is_binary() {
                    true => lang.pick("place", "endroit"),
                    false => lang.pick("cell", "case"),
                };
                let s = if count == 1 { "" } else { "s" };
                let heading = say!(
                    lang,
                    "Several solutions. These two differ in {count} {what}{s}: {cells}{more}",
                    "Plusieurs solutions. Ces deux-ci diffèrent en {count} {what}{s} : {cells}{more}"
                );
                self.heading(&mut out, &heading);
                out += &(draw(first) + &draw(second));
            }
            Verdict::None => match start.conflict() {
                Some(conflict) => self.heading(&mut out, &self.contradiction(&start, &conflict)),
                None => {
                    let heading = lang.pick(
                        "No solution. `hence explain` shows how far deduction goes.",
                        "Aucune solution. `hence explain` montre jusqu'où va la déduction.",
                    );
                    self.heading(&mut out, heading);
                }
            },
            Verdict::Unknown => {
                self.heading(&mut out, lang.pick("Time ran out.", "Le temps est écoulé."))
            }
        }
        out
    }
}
