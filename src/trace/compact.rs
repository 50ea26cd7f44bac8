//! The compact form of a trace, for snapshots and diffs.
//!
//! It holds the deductions and nothing else: no wording, and no word of rules that did not fire.

use std::iter::repeat;

use super::Trace;
use crate::Lang;
use crate::graph::{Candidate, CellId, Graph};
use crate::step::{Reason, Set, Step};

fn name(graph: &Graph, cell: CellId) -> &str {
    graph.cell_name(cell, Lang::En)
}

fn literal(graph: &Graph, candidate: Candidate, holds: bool) -> String {
    let sign = if holds { '=' } else { '≠' };
    format!("{}{sign}{}", name(graph, candidate.cell()), graph.glyph(candidate.value()))
}

fn sets(graph: &Graph, sets: &[Set]) -> String {
    let set = |set: &Set| match *set {
        Set::Cell(cell) => name(graph, cell).to_owned(),
        Set::Places(unit, value) => format!("{} in {}", graph.glyph(value), graph.unit(unit)),
        Set::Counted(unit) => graph.unit(unit).to_string(),
        Set::Pair(unit, a, b) => {
            let (a, b) = (literal(graph, a, true), literal(graph, b, true));
            format!("{a} or {b} in {}", graph.unit(unit))
        }
    };
    sets.iter().map(set).collect::<Vec<_>>().join(", ")
}

fn reason(graph: &Graph, why: &Reason, depth: usize) -> String {
    let part = |label: &str, list: &[Set]| match list {
        [] => String::new(),
        _ => format!("{label}{}", sets(graph, list)),
    };
    let covers = part(" / ", why.covers());
    match why {
        Reason::Unstated => "no reason".to_owned(),
        Reason::Count(_) => format!("count{}{covers}", part(" ", why.bases())),
        Reason::Unit { unit, blocks } => {
            blocks.iter().fold(graph.unit(*unit).to_string(), |text, b| {
                format!(
                    "{text}, block {} at {}..{}",
                    b.block() + 1,
                    b.earliest() + 1,
                    b.latest() + 1
                )
            })
        }
        Reason::Sum(sum) => {
            let terms = sum.plus.iter().map(|u| ('+', u)).chain(sum.minus.iter().map(|u| ('-', u)));
            let of = sum.value.map_or(String::new(), |v| format!(" of {}", graph.glyph(v)));
            let terms = terms.map(|(sign, &u)| format!(" {sign} {}", graph.unit(u)));
            let parts = sum.parts.iter().zip([" /"].into_iter().chain(repeat(",")));
            let parts = parts.map(|(&u, before)| format!("{before} {}", graph.unit(u)));
            format!("sum{of}{}", terms.chain(parts).collect::<String>())
        }
        Reason::Filling(filling) => {
            let cells = filling.cells.iter().map(|&cell| format!(" {}", name(graph, cell)));
            let units: Vec<String> = why.units().map(|unit| graph.unit(unit).to_string()).collect();
            let indent = "    ".repeat(depth + 1);
            let counts =
                why.counts().iter().map(|c| format!("\n{indent}{}", reason(graph, c, depth)));
            let [cells, counts] = [cells.collect::<String>(), counts.collect()];
            format!("fill{cells} / {}{counts}", units.join(", "))
        }
        Reason::Cut(cut) => {
            let cells = cut.cells.iter().map(|&cell| format!(" {}", name(graph, cell)));
            let chosen = cut.chosen.iter().map(|&cell| name(graph, cell).to_owned());
            let parted = chosen.chain(cut.needing.iter().map(|&unit| graph.unit(unit).to_string()));
            let parted = parted.zip([" /"].into_iter().chain(repeat(",")));
            let parted = parted.map(|(part, before)| format!("{before} {part}"));
            format!("{:?}", cut.by).to_lowercase() + &cells.chain(parted).collect::<String>()
        }
        Reason::Swap(swap) => {
            let pairs = swap
                .pairs
                .iter()
                .map(|&(cell, pair)| format!(" {}:{}", name(graph, cell), graph.glyphs(pair)));
            format!("swap{}{}{covers}", pairs.collect::<String>(), part(" + ", why.bases()))
        }
        Reason::Suppose(suppose) => {
            let mut text = format!("suppose{}", part(" over ", suppose.over.as_slice()));
            let indent = "    ".repeat(depth + 1);
            for case in &suppose.cases {
                text += &format!("\n{indent}if {}", literal(graph, case.candidate, case.holds));
                for inner in &case.steps {
                    text += &format!("\n{indent}  {}", nested(graph, inner, depth + 1));
                }
                if let Some(conflict) = &case.conflict {
                    text +=
                        &format!("\n{indent}  conflict | {}", reason(graph, conflict, depth + 1));
                }
            }
            text
        }
    }
}

fn nested(graph: &Graph, step: &Step, depth: usize) -> String {
    let placed = step.placements().iter().map(|&candidate| literal(graph, candidate, true));
    let removed = step.eliminations().iter().map(|&candidate| literal(graph, candidate, false));
    let conclusions = placed.chain(removed).collect::<Vec<_>>().join(" ");
    format!("{} {conclusions} | {}", step.rule(), reason(graph, step.reason(), depth))
}

impl Step {
    /// The step in the compact form: its rule, its conclusions, then its reason.
    pub fn compact(&self, graph: &Graph) -> String {
        nested(graph, self, 0)
    }
}

impl Trace {
    /// The trace in the compact form: the puzzle, one line to a step, and how it ends.
    ///
    /// Steps carry no numbers, so that one more step changes one line.
    pub fn compact(&self) -> String {
        let (graph, puzzle) = (self.puzzle.graph(), self.puzzle.clone().with_title(""));
        let mut lines = vec![format!("{} {}", puzzle.kind(), puzzle.to_json())];
        lines.extend(self.steps.iter().map(|step| step.compact(graph)));
        lines.extend(
            self.conflict.iter().map(|why| format!("conflict | {}", reason(graph, why, 0))),
        );
        lines.push(format!("{} {}\n", self.outcome.name(), self.grid()));
        lines.join("\n")
    }
}
