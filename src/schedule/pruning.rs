//! Cuts a case down to the steps, and the conclusions of each, that its outcome rests on.

use std::collections::{BTreeMap, BTreeSet};

use crate::graph::{Candidate, CellId, UnitId, UnitKind, Values};
use crate::state::Grid;
use crate::step::{Case, Reason, Set, Step};

/// One conclusion of a case: the rank of its step, a candidate, and whether that is true.
type Conclusion = (usize, Candidate, bool);

struct Pruning<'g> {
    /// The position just after the supposition.
    grid: &'g mut Grid,
    /// What removed each candidate that the steps remove.
    causes: BTreeMap<Candidate, Conclusion>,
    needed: BTreeSet<Conclusion>,
    /// Whether a step on a unit may draw on all its fillings, and so do with fewer facts.
    is_thorough: bool,
}

/// `case`, with what it takes to reach its conflict, or else to remove the `goals`. The grid is the
/// position that it starts from, and is left with the supposition made.
pub(super) fn pruned(grid: &mut Grid, case: &Case, goals: &[Candidate], is_thorough: bool) -> Case {
    grid.suppose(case.candidate, case.holds);
    let (causes, needed) = (causes(grid, &case.steps), BTreeSet::new());
    let mut pruning = Pruning { causes, grid, needed, is_thorough };
    match &case.conflict {
        Some(conflict) => {
            pruning.support(case.steps.len(), &Step::new("", [], [], conflict.clone()))
        }
        None => pruning.needed.extend(goals.iter().filter_map(|goal| pruning.causes.get(goal))),
    }
    let mut steps = Vec::new();
    while let Some(&(rank, ..)) = pruning.needed.last() {
        let mut step = case.steps[rank].clone();
        step.placements.retain(|&mut c| pruning.needed.remove(&(rank, c, true)));
        step.eliminations.retain(|&mut c| pruning.needed.remove(&(rank, c, false)));
        pruning.support(rank, &step);
        steps.push(step);
    }
    Case::new(case.candidate, case.holds, steps.into_iter().rev(), case.conflict.clone())
}

fn causes(grid: &mut Grid, steps: &[Step]) -> BTreeMap<Candidate, Conclusion> {
    let (mark, mut causes) = (grid.mark(), BTreeMap::new());
    for (rank, step) in steps.iter().enumerate() {
        let placements = step.placements().iter().map(|&c| (c, true));
        for (candidate, holds) in placements.chain(step.eliminations().iter().map(|&c| (c, false)))
        {
            let (graph, cell, value) = (grid.graph(), candidate.cell(), candidate.value());
            let units = graph.all_different_units(cell).filter(|_| holds);
            let peers = units
                .flat_map(|unit| graph.unit(unit).cells())
                .map(|&peer| Candidate::new(peer, value));
            let is_live =
                |grid: &Grid, c: &Candidate| grid.candidates(c.cell()).contains(c.value());
            let near: Vec<Candidate> =
                grid.candidates(cell).at(cell).chain(peers).filter(|c| is_live(grid, c)).collect();
            grid.suppose(candidate, holds);
            let removed = near.into_iter().filter(|c| !is_live(grid, c));
            causes.extend(removed.map(|removed| (removed, (rank, candidate, holds))));
        }
    }
    grid.undo(mark);
    causes
}

impl Pruning<'_> {
    /// Marks as needed what a step of this rank takes from earlier ones.
    fn support(&mut self, rank: usize, step: &Step) {
        let mut read = Vec::new();
        self.read_by(step.reason(), &mut read);
        let facts = read.iter().filter_map(|candidate| self.causes.get(candidate));
        let mut facts: Vec<Conclusion> = facts.filter(|fact| fact.0 < rank).copied().collect();
        facts.sort_unstable();
        facts.dedup();
        // Stated bounds must stay exact, so such a step keeps all that it saw.
        if let Reason::Unit { unit, blocks } = step.reason()
            && blocks.is_empty()
            && self.is_thorough
        {
            // The latest facts go first, since they are likely to have the longest proofs.
            for index in (0..facts.len()).rev() {
                let fact = facts.remove(index);
                if self.needed.contains(&fact) || !self.unit_proves(*unit, &facts, step) {
                    facts.push(fact);
                }
            }
        }
        self.needed.extend(facts);
    }

    /// Adds the candidates whose absence a reason may rely on.
    fn read_by(&self, reason: &Reason, read: &mut Vec<Candidate>) {
        let grid = &*self.grid;
        let of_unit = |unit: UnitId, read: &mut Vec<Candidate>| {
            read.extend(grid.unit(unit).cells().iter().flat_map(|&c| grid.candidates(c).at(c)))
        };
        let of_set = |set: Set, read: &mut Vec<Candidate>| match set {
            Set::Cell(cell) => read.extend(grid.candidates(cell).at(cell)),
            // Whether a sum needs a value depends on all its candidates.
            Set::Places(unit, _) if grid.unit(unit).is(UnitKind::Sum) => of_unit(unit, read),
            Set::Counted(unit) => of_unit(unit, read),
            Set::Places(unit, value) => {
                read.extend(grid.unit(unit).cells().iter().map(|&cell| Candidate::new(cell, value)))
            }
            Set::Pair(..) => {}
        };
        match reason {
            Reason::Count(_) => {
                let counted = reason.covers().iter().filter(|it| matches!(it, Set::Counted(_)));
                reason.bases().iter().chain(counted).for_each(|&set| of_set(set, read))
            }
            Reason::Cut(cut) => {
                let needing = cut.needing.iter().flat_map(|&unit| grid.unit(unit).cells());
                let cells = cut.cells.iter().chain(&cut.chosen).chain(needing);
                cells.for_each(|&cell| of_set(Set::Cell(cell), read))
            }
            Reason::Unit { unit, .. } => of_unit(*unit, read),
            Reason::Suppose(suppose) => {
                suppose.over.into_iter().for_each(|set| of_set(set, read));
                for case in &suppose.cases {
                    of_set(Set::Cell(case.candidate.cell()), read);
                    case.reasons().for_each(|reason| self.read_by(reason, read));
                }
            }
            _ => read.extend(self.causes.keys()),
        }
    }

    /// Whether a unit forces a step's conclusions, or a conflict if it has none, from these facts.
    fn unit_proves(&mut self, unit: UnitId, facts: &[Conclusion], step: &Step) -> bool {
        let mark = self.grid.mark();
        facts.iter().for_each(|&(_, candidate, holds)| self.grid.suppose(candidate, holds));
        let (grid, cells) = (&*self.grid, self.grid.unit(unit).cells().iter().copied());
        let narrowed: Option<Vec<(CellId, Values)>> = match grid.unit(unit).is(UnitKind::Line) {
            true => grid.line(unit).map(|line| line.narrowed().collect()),
            false => grid.fillings(unit, None).map(|left| cells.zip(left).collect()),
        };
        let proven = narrowed.is_none_or(|narrowed| {
            let left = |c: &Candidate| narrowed.iter().find(|n| n.0 == c.cell()).map(|n| n.1);
            step.placements().len() + step.eliminations().len() > 0
                && step.placements().iter().all(|c| left(c) == Some(Values::only(c.value())))
                && step
                    .eliminations()
                    .iter()
                    .all(|c| left(c).is_some_and(|v| !v.contains(c.value())))
        });
        self.grid.undo(mark);
        proven
    }
}
