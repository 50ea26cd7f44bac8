//! Draws the cases of a supposition: what follows from what, in order, and how each case ends.
//!
//! A supposition within a case is drawn by its conclusions alone.

use std::collections::BTreeSet;
use std::mem::take;

use super::figure::{Pen, homes};
use super::{Point, text};
use crate::graph::Candidate;
use crate::rule::Telling;
use crate::say;
use crate::state::Grid;
use crate::step::{Case, Reason, Set, Step};

/// The most facts of one case that are drawn.
const FACTS: usize = 200;

/// A candidate that a case finds true or false, and the rank of the inner step that finds it.
#[derive(Clone, Copy)]
struct Fact {
    candidate: Candidate,
    holds: bool,
    rank: usize,
    turn: Option<usize>,
}

/// An inner step, in a few words.
fn inference(telling: &Telling<'_>) -> String {
    let (lang, home, mut text) = (telling.lang, telling.bases(), String::new());
    let (reason, found) = (telling.reason(), telling.literals(telling.step));
    let is_binary = telling.grid.graph().is_binary();
    match (reason, reason.bases(), reason.covers()) {
        (Reason::Cut(_), ..) | (Reason::Count(_), [Set::Cell(_)], _) if is_binary => found,
        (Reason::Unit { .. } | Reason::Count(_), ..) if is_binary => {
            format!("{found} ({})", telling.units(reason.units()))
        }
        (Reason::Count(_), [Set::Cell(_)], []) if telling.step.eliminations().is_empty() => {
            say!(
                lang,
                "{home} has one candidate left: {found}",
                "{home} n'a plus qu'un candidat : {found}"
            )
        }
        (Reason::Count(_), [Set::Places(..)], []) if telling.step.eliminations().is_empty() => {
            let value = telling.counted();
            say!(
                lang,
                "the {value} has one place left in {home}: {found}",
                "le {value} n'a plus qu'une place dans {home} : {found}"
            )
        }
        _ => {
            telling.push_sentence(&mut text, None);
            text
        }
    }
}

/// Whether placing one candidate removes another. What a sum or a table removes is a step of its own.
fn sees(grid: &Grid, a: Candidate, b: Candidate) -> bool {
    let joined =
        || a.value() == b.value() && grid.graph().unit_joining(a.cell(), b.cell()).is_some();
    a != b && (a.cell() == b.cell() || joined())
}

impl Pen<'_> {
    pub(super) fn cases(&mut self, step: &Step) {
        // Cases that only put patterns together, as a dual pattern's do, are shown by those.
        let inner = || step.reason().cases().iter().flat_map(|case| &case.steps);
        if inner().next().is_some() && inner().all(|inner| inner.pattern().is_some()) {
            let mut drawn = Vec::new();
            for (pattern, inner) in inner().filter_map(|inner| Some((inner.pattern()?, inner))) {
                if !drawn.contains(&pattern) {
                    self.pattern(pattern, inner);
                    drawn.push(pattern);
                }
            }
            return;
        }
        let telling = self.canvas.telling(self.lang, self.grid, step);
        self.supposed.extend(step.reason().cases().iter().map(|case| case.candidate.cell()));
        for (rank, case) in step.reason().cases().iter().enumerate() {
            let (under, over) = (take(&mut self.figure.under), take(&mut self.figure.over));
            self.case(Some(rank), case, step);
            let group = |marks: &str| format!(r#"<g class="case hue{}">{marks}</g>"#, rank % 4);
            self.figure.under = under + &group(&self.figure.under);
            self.figure.over = over + &group(&self.figure.over);
            self.figure.cases.push(telling.literal(case.candidate, case.holds));
        }
    }

    fn case(&mut self, number: Option<usize>, case: &Case, step: &Step) {
        let (canvas, grid, lang) = (self.canvas, self.grid, self.lang);
        let supposed = canvas.telling(lang, grid, step).literal(case.candidate, case.holds);
        let turn = self.infer(number, say!(lang, "suppose {supposed}", "supposons {supposed}"));
        let mut facts = vec![Fact { candidate: case.candidate, holds: case.holds, rank: 0, turn }];
        self.frame("supposed", &[case.candidate.cell()], true);
        for (rank, inner) in (1..).zip(&case.steps) {
            let turn = self.infer(number, inference(&canvas.telling(lang, grid, inner)));
            let placed = inner.placements().iter().map(|&c| (c, true));
            let found = placed.chain(inner.eliminations().iter().map(|&c| (c, false)));
            let found: Vec<Fact> =
                found.map(|(candidate, holds)| Fact { candidate, holds, rank, turn }).collect();
            let Some(first) = found.first().filter(|_| facts.len() < FACTS) else { continue };
            self.frame("within", &homes(grid, inner.reason()), false);
            self.arrows(&facts, inner.reason(), &found, self.canvas.spot(first.candidate));
            facts.extend(found);
        }
        if let Some(conflict) = &case.conflict {
            let why = canvas.telling(lang, grid, step).conflict(conflict);
            self.infer(number, say!(lang, "but then {why}", "mais alors, {why}"));
            self.conflict(conflict);
            let members = conflict.bases().iter().flat_map(|&base| self.grid.members(base));
            for member in members.collect::<Vec<_>>() {
                let Some(cause) = self.cause(&facts, member) else { continue };
                self.arrow(
                    "weak",
                    self.canvas.spot(facts[cause].candidate),
                    self.canvas.spot(member),
                );
                self.token("false", member);
            }
        } else if let Some(&lost) = step.eliminations().first()
            && let Some(cause) = self.cause(&facts, lost)
        {
            let told = canvas.telling(lang, grid, step).literal(lost, false);
            if facts[cause].holds {
                self.infer(number, say!(lang, "that gives {told}", "cela donne {told}"));
            }
            self.arrow("sees", self.canvas.spot(facts[cause].candidate), self.canvas.spot(lost));
        }
        for fact in &facts {
            self.turn = fact.turn;
            self.token(if fact.holds { "true" } else { "false" }, fact.candidate);
        }
        for group in facts.chunk_by(|a, b| a.rank == b.rank).skip(1) {
            let ((x, y), r) = (self.canvas.spot(group[0].candidate), self.canvas.radius());
            let (at, size) = ((x + r + 4, y - r - 1), (r * 5 / 4).min(40));
            self.turn = group[0].turn;
            self.over(&text(at, size, "rank", &group[0].rank.to_string()));
        }
    }

    /// The first fact that makes a candidate false.
    fn cause(&self, facts: &[Fact], lost: Candidate) -> Option<usize> {
        facts.iter().position(|fact| match fact.holds {
            true => sees(self.grid, fact.candidate, lost),
            false => fact.candidate == lost,
        })
    }

    /// Arrows from the facts that a reason rests on. The latest is the main one.
    fn arrows(&mut self, facts: &[Fact], reason: &Reason, found: &[Fact], to: Point) {
        let members = reason.bases().iter().flat_map(|&base| self.grid.members(base));
        let members = members.filter(|&member| found.iter().all(|fact| fact.candidate != member));
        let mut causes: BTreeSet<usize> = members.filter_map(|m| self.cause(facts, m)).collect();
        if reason.bases().is_empty() {
            let cells = homes(self.grid, reason);
            let rules_out = |fact: &Fact| {
                fact.holds
                    && found.iter().any(|lost| {
                        !lost.holds && self.grid.excludes(fact.candidate, lost.candidate)
                    })
            };
            let within = |fact: &Fact| cells.contains(&fact.candidate.cell());
            let within = (facts.iter().rposition(|fact| within(fact) && rules_out(fact)))
                .or(facts.iter().rposition(within));
            causes.insert(within.unwrap_or(facts.len() - 1));
        }
        for (rank, &cause) in causes.iter().rev().enumerate() {
            let class = if rank == 0 { "follows" } else { "also" };
            self.arrow(class, self.canvas.spot(facts[cause].candidate), to);
        }
    }
}
