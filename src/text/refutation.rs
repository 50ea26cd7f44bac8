//! Why a puzzle has no solution, in words.

use super::Narrator;
use crate::graph::Constraint;
use crate::rule::Telling;
use crate::step::{Reason, Step};
use crate::{Clue, Puzzle, Refutation, say};

/// How many clues of a clash are named.
const NAMED: usize = 60;

impl Narrator {
    /// The contradiction that deduction reaches, as one sentence, or else that a search found none.
    pub fn cause(&self, puzzle: &Puzzle, refutation: &Refutation) -> String {
        let lang = self.lang;
        if let (Some(_), &[Clue::Value(twin), Clue::Value(repeat)]) =
            (puzzle.repeats().first(), &refutation.clash[..])
        {
            let graph = puzzle.graph();
            let [there, here] = [twin, repeat].map(|c| graph.cell_name(c.cell(), lang));
            let value = graph.glyph(repeat.value());
            return say!(
                lang,
                "No solution: the {value} entered in {here} repeats the one in {there}.",
                "Aucune solution : le {value} inscrit en {here} répète celui de {there}."
            );
        }
        let Some((trace, conflict)) =
            refutation.trace.as_ref().and_then(|t| Some((t, t.conflict()?)))
        else {
            return say!(
                lang,
                "No solution: a search has tried every case. `hence explain` shows how far deduction goes.",
                "Aucune solution : une recherche a essayé tous les cas. `hence explain` montre jusqu'où va la déduction."
            );
        };
        let count = trace.steps().len();
        let sentence = self.contradiction(&trace.position(count), conflict);
        match count {
            0 => sentence,
            1 => say!(
                lang,
                "{sentence} `hence explain` shows the step that leads there.",
                "{sentence} `hence explain` montre l'étape qui y mène."
            ),
            _ => say!(
                lang,
                "{sentence} `hence explain` shows the {count} steps that lead there.",
                "{sentence} `hence explain` montre les {count} étapes qui y mènent."
            ),
        }
    }

    /// `r1c2=4`, `the marks in r1c2`, or a unit with its clue.
    pub(crate) fn clue(&self, puzzle: &Puzzle, clue: Clue) -> String {
        let (graph, lang) = (puzzle.graph(), self.lang);
        match clue {
            Clue::Value(c) if graph.is_binary() => {
                let step = Step::new("", [], [], Reason::Unstated);
                Telling::new(lang, &puzzle.grid(), &step).literal(c, true)
            }
            Clue::Value(c) => {
                format!("{}={}", graph.cell_name(c.cell(), lang), graph.glyph(c.value()))
            }
            Clue::Marks(cell) => {
                let cell = graph.cell_name(cell, lang);
                say!(lang, "the marks in {cell}", "les candidats de {cell}")
            }
            Clue::Unit(id) => {
                let (name, unit) = (graph.unit_name(id, lang), graph.unit(id));
                let block = |block: &crate::graph::Block| match graph.values().len() {
                    2 => block.len.to_string(),
                    _ => format!("{}{}", block.len, graph.glyph(block.value)),
                };
                match unit.constraint() {
                    Constraint::Sum(total) => format!("{name} ({total})"),
                    Constraint::Blocks(blocks) if blocks.is_empty() => format!("{name} (0)"),
                    Constraint::Blocks(blocks) => {
                        format!(
                            "{name} ({})",
                            blocks.iter().map(block).collect::<Vec<_>>().join(" ")
                        )
                    }
                    _ => name.to_owned(),
                }
            }
        }
    }

    /// The clues that clash, as a line, or nothing if they were not found.
    pub fn clash(&self, puzzle: &Puzzle, refutation: &Refutation) -> String {
        let (lang, count) = (self.lang, refutation.clash.len());
        let named = refutation.clash.iter().take(NAMED).map(|&clue| self.clue(puzzle, clue));
        let list = named.collect::<Vec<_>>().join(", ") + if count > NAMED { ", …" } else { "" };
        match (count, refutation.is_smallest) {
            (0, _) => String::new(),
            (1, _) => say!(
                lang,
                "This alone cannot hold: {list}.\n",
                "Ceci est impossible à soi seul : {list}.\n"
            ),
            (_, true) => say!(
                lang,
                "These {count} clues clash, and no fewer do: {list}.\n",
                "Ces {count} données sont incompatibles, et il n'en faut pas moins : {list}.\n"
            ),
            (_, false) => say!(
                lang,
                "These {count} clues clash, and each is needed for that: {list}.\n",
                "Ces {count} données sont incompatibles, et chacune y contribue : {list}.\n"
            ),
        }
    }

    /// The puzzle with its clashing clues stressed, the contradiction, and those clues.
    pub fn refutation(&self, puzzle: &Puzzle, refutation: &Refutation) -> String {
        let cells = refutation.clash.iter().flat_map(|clue| clue.cells(puzzle.graph()));
        let mut out = self.opening_with(puzzle, &puzzle.grid(), false, cells);
        self.heading(&mut out, &self.cause(puzzle, refutation));
        out + &self.clash(puzzle, refutation)
    }
}
