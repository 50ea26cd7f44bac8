//! What the cases of a supposition may do, for it to be a chain, a colouring or a whip.
//!
//! All of it is judged in the position before the step, and not under the supposition.

use std::collections::BTreeSet;

use super::Replay;
use super::quantity::{Few, over};
use crate::graph::{Candidate, UnitId, UnitKind, Values};
use crate::step::{Case, Reason, Set, Step};

/// How many steps back a whip may have been found.
const TIES: usize = 4096;

/// The most cells of a unit that colours pass through, which keeps a hostile trace quick to refuse.
const CELLS: usize = 64;

/// The one set of a single, or of a conflict on a set that is left empty.
fn lone_set(reason: &Reason) -> Option<Set> {
    match (reason, reason.bases(), reason.covers()) {
        (Reason::Count(_), &[set], []) => Some(set),
        _ => None,
    }
}

/// Each set that a case visits, with the candidate that is left to it, if one is.
fn visits(case: &Case) -> impl Iterator<Item = (Set, Option<Candidate>)> {
    let single = |step: &Step| Some((lone_set(step.reason())?, Some(*step.placements().first()?)));
    let emptied = case.conflict.iter().filter_map(lone_set).map(|set| (set, None));
    case.steps.iter().filter_map(single).chain(emptied)
}

pub(super) fn has_halves(reason: &Reason) -> bool {
    let is_plain = |case: &Case| {
        case.steps.len() <= 2
            && case.conflict.iter().all(|c| lone_set(c) == Some(Set::Cell(case.candidate.cell())))
    };
    over(reason).is_none() && reason.cases().len() == 2 && reason.cases().iter().all(is_plain)
}

impl Replay<'_> {
    pub(super) fn takes_singles(&self, reason: &Reason) -> bool {
        let takes_singles = |case: &Case| {
            let mut truths = BTreeSet::from_iter(case.holds.then_some(case.candidate));
            let is_link = |step: &Step| match (step.reason(), step.placements()) {
                (&Reason::Unit { unit, .. }, []) => step.eliminations().iter().all(|&lost| {
                    let unit = self.graph.unit(unit);
                    let mut inside = unit.cells().iter().flat_map(|&c| self.graph.values().at(c));
                    inside.any(|truth| truths.contains(&truth) && self.forbids(unit, truth, lost))
                }),
                (reason, &[placed]) => {
                    truths.insert(placed);
                    lone_set(reason).is_some() && step.eliminations().is_empty()
                }
                _ => false,
            };
            case.steps.iter().all(is_link) && case.conflict.iter().all(|c| lone_set(c).is_some())
        };
        matches!(reason, Reason::Suppose(_)) && reason.cases().iter().all(takes_singles)
    }

    pub(super) fn is_continuous(&self, step: &Step, earlier: &[Step]) -> bool {
        // Steps of one difficulty may have been found together, before any of them was applied.
        let ties = earlier.iter().rev().take(TIES).take_while(|tie| tie.grade == step.grade);
        let was_live = |c: Candidate| {
            let removes = |tie: &Step| {
                tie.eliminations().contains(&c)
                    || tie.placements().iter().any(|&placed| self.exclude_each_other(placed, c))
            };
            self.is_live(c) || ties.clone().any(removes)
        };
        step.reason().cases().iter().all(|case| {
            let mut last = case.candidate;
            visits(case).all(|(set, pick)| {
                let before = std::mem::replace(&mut last, pick.unwrap_or(case.candidate));
                self.select(set, |c| self.conflict(before, c)).into_iter().any(was_live)
            })
        })
    }

    pub(super) fn follows_border(&self, reason: &Reason) -> bool {
        let graph = self.graph;
        let line = |reason: &Reason| match *reason {
            Reason::Unit { unit, .. } if graph.unit(unit).is(UnitKind::Line) => Some(unit),
            _ => None,
        };
        let [case] = reason.cases() else { return false };
        let Some(next) = case.conflict.as_ref().and_then(line) else { return false };
        let course = graph.unit(next).course();
        let lines = graph.units_on(course);
        let is_closed =
            |&unit: &UnitId| graph.unit(unit).cells().iter().all(|&c| self.value(c).is_some());
        let is_own = |&unit: &UnitId| graph.units_of(case.candidate.cell()).any(|own| own == unit);
        let Some(border) = lines.iter().position(is_own) else { return false };
        let (before, after) = (&lines[..border], &lines[border + 1..]);
        let route = case.steps.iter().map(|step| line(step.reason()));
        let mut crossing = route.skip_while(|&unit| unit == Some(lines[border]));
        crossing.all(|unit| unit.is_some_and(|unit| graph.unit(unit).course() != course))
            && (after.first() == Some(&next) && before.iter().all(is_closed)
                || before.last() == Some(&next) && after.iter().all(is_closed))
    }

    pub(super) fn jumps(&self, case: &Case) -> usize {
        let (mut jumps, mut coloured) = (0, BTreeSet::from([(case.candidate, case.holds)]));
        // A colour may empty a cell by any means.
        for (set, pick) in visits(case).filter(|visit| !matches!(visit, (Set::Cell(_), None))) {
            let members = self.members(set);
            let lost = members.iter().filter(|&&c| Some(c) != pick && coloured.insert((c, false)));
            let lost: Few<Candidate> = lost.copied().collect();
            let is_jump = |&&c: &&Candidate| {
                !self
                    .conjugates(c)
                    .iter()
                    .any(|&other| other == c || coloured.contains(&(other, true)))
            };
            // The last member of an emptied set is the one that its colour clashes on.
            jumps +=
                lost.iter().filter(is_jump).count().saturating_sub(usize::from(pick.is_none()));
            jumps += members.len().saturating_sub(2);
            coloured.extend(pick.map(|pick| (pick, true)));
        }
        jumps
    }

    /// The candidates that are true just if this one is false; and itself, if a set has no other.
    pub(super) fn conjugates(&self, c: Candidate) -> Few<Candidate> {
        let graph = self.graph;
        let partner = |set: Set, c: Candidate| match self.members(set)[..] {
            [only] => Some(only),
            [a, b] => Some(if a == c { b } else { a }),
            _ => None,
        };
        let in_cell = |c: Candidate| partner(Set::Cell(c.cell()), c);
        let mut found: Few<Candidate> = in_cell(c).into_iter().collect();
        for (id, unit) in graph.units_of(c.cell()).map(|id| (id, graph.unit(id))) {
            let other = partner(Set::Places(id, c.value()), c);
            let is_tie = |&other: &Candidate| other == c || self.conflict(c, other);
            found.extend(other.filter(|other| is_tie(other) && self.needs(unit, c.value())));
            // Two cells of two candidates, which must be filled crosswise.
            let Some(mate) =
                in_cell(c).filter(|_| !unit.only_differs() && unit.cells().len() <= CELLS)
            else {
                continue;
            };
            let narrow = |cell| Some(self.candidates(cell)).filter(|values| values.len() <= 2);
            let others =
                unit.cells().iter().flat_map(|&cell| narrow(cell).unwrap_or(Values::NONE).at(cell));
            found.extend(others.filter(|&other| {
                self.conflict(c, other)
                    && other.cell() != c.cell()
                    && in_cell(other).is_some_and(|its| its == other || self.conflict(mate, its))
            }));
        }
        found
    }
}
