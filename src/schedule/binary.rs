//! Finds out fast whether a supposition fails in a binary graph, and keeps only what the failure rests on.

use std::collections::BTreeMap;

use crate::graph::{Candidate, CellId, Graph, UnitId, UnitKind};
use crate::rule::Rule;
use crate::state::Grid;
use crate::state::binary::{Cause, Literal, Propagator};
use crate::step::{Case, Parting, Reason, Step};

/// How many cells it decides in the time of one step of the engine.
const CELLS_PER_STEP: usize = 16;

/// How many cells may be decided for each step that a proof may have. Most play no part in it.
const SPREAD: usize = 12;

#[derive(Debug)]
pub(super) struct BinaryRefuter<'g> {
    graph: &'g Graph,
    propagator: Propagator<'g>,
    /// The propagating rules. Each step goes by the name of the one that would have made it.
    rules: Vec<&'static Rule>,
    /// Whether the position breaks no unit, once the propagator has been taken to it.
    is_sound: Option<bool>,
    decided: usize,
}

impl<'g> BinaryRefuter<'g> {
    pub fn new(graph: &'g Graph) -> BinaryRefuter<'g> {
        let mut rules = Rule::propagating();
        rules.retain(|rule| rule.suits(graph));
        let propagator = Propagator::new(graph);
        BinaryRefuter { graph, propagator, rules, is_sound: None, decided: 0 }
    }

    /// Says that the position has changed.
    pub fn forget(&mut self) {
        self.is_sound = None;
    }

    /// Goes to the position if need be, and says whether it can serve there.
    pub fn follows(&mut self, grid: &Grid, work: &mut usize) -> bool {
        *self.is_sound.get_or_insert_with(|| {
            *work += self.graph.cells().len() / CELLS_PER_STEP;
            let placed = self.graph.cells().filter_map(|c| Some(Candidate::new(c, grid.value(c)?)));
            grid.conflict().is_none() && self.propagator.rest_at(placed.map(Literal::of)).is_ok()
        })
    }

    /// The case of a supposition about an open cell, if it ends in a conflict within so many steps.
    pub fn refute(
        &mut self,
        candidate: Candidate,
        holds: bool,
        steps: usize,
        work: &mut usize,
    ) -> Option<Case> {
        let (supposed, it) =
            (Literal::of(if holds { candidate } else { !candidate }), &mut self.propagator);
        let before = Some(it.now()).filter(|_| it.store.truth(supposed).is_none())?;
        let limit = before.trail.saturating_add(steps.saturating_mul(SPREAD));
        it.store.assign(supposed, Cause::Given);
        let conflict = loop {
            match it.narrow(limit).and_then(|()| it.connect()) {
                Ok(()) if !it.is_narrowed() && it.store.trail.len() <= limit => {}
                outcome => break outcome.err(),
            }
        };
        self.decided += it.store.trail.len() - before.trail;
        *work += self.decided / CELLS_PER_STEP;
        self.decided %= CELLS_PER_STEP;
        let case = conflict.and_then(|conflict| self.proof(conflict, before.trail, steps));
        self.propagator.undo(before);
        case.map(|(steps, conflict)| Case::new(candidate, holds, steps, Some(conflict)))
    }

    /// The steps that lead to a conflict from the supposition at this rank of the trail, and its
    /// reason, unless there are more than `most`.
    fn proof(&self, conflict: Cause, from: usize, most: usize) -> Option<(Vec<Step>, Reason)> {
        let store = &self.propagator.store;
        let (mut needed, mut steps) = (BTreeMap::new(), Vec::<Step>::new());
        let reason = |cause, implied, needed: &mut BTreeMap<usize, Literal>| {
            let mut causes = Vec::new();
            self.propagator.explain(cause, implied, &mut causes);
            let ranked = causes.iter().map(|&it| (store.ranks[it.cell()] as usize, it));
            needed.extend(ranked.filter(|it| it.0 > from));
            let unit = self.propagator.unit_of(cause)?;
            Some((unit, self.reason(unit, cause, implied, &causes)))
        };
        let (_, end) = reason(conflict, None, &mut needed)?;
        while let Some((_, literal)) = needed.pop_last() {
            let (unit, why) = reason(store.causes[literal.cell()], Some(literal), &mut needed)?;
            match steps.last_mut().filter(|later| later.reason == why) {
                Some(later) => later.placements.insert(0, literal.candidate()),
                None => steps.push(Step::new(self.rule_for(unit), [literal.candidate()], [], why)),
            }
            if steps.len() > most {
                return None;
            }
        }
        steps.reverse();
        Some((steps, end))
    }

    fn rule_for(&self, unit: UnitId) -> &'static str {
        let on = |kind| self.rules.iter().find(|rule| rule.on() == Some(kind));
        let rule = on(self.graph.unit(unit).constraint().kind()).or(on(UnitKind::Relation));
        rule.map_or("link", |rule| rule.name())
    }

    fn reason(
        &self,
        unit: UnitId,
        cause: Cause,
        implied: Option<Literal>,
        causes: &[Literal],
    ) -> Reason {
        let cell = |literal: &Literal| CellId::new(literal.cell());
        let Some(piece) = self.graph.unit(unit).connected() else { return Reason::unit(unit, []) };
        let supposed = causes.iter().copied().chain(implied.map(|implied| !implied));
        if !piece.is_loop() {
            let (chosen, wall): (Vec<_>, Vec<_>) =
                supposed.partition(|it| it.candidate().value() == piece.value());
            return Reason::cut(
                unit,
                Parting::Wall,
                wall.iter().map(cell),
                chosen.iter().map(cell),
                [],
            );
        } else if !matches!(cause, Cause::Path(..)) {
            return Reason::unit(unit, []);
        }
        // The ring is all of these but one, whose ends it does not both share.
        let mut ring = Vec::from_iter(supposed.map(|it| cell(&it)));
        let ends = |cell| self.graph.rank_in(unit, cell).into_iter().flat_map(|it| piece.ends(it));
        let mut points = Vec::from_iter(ring.iter().flat_map(|&cell| ends(cell)));
        points.sort_unstable();
        let is_odd = |point| {
            points.partition_point(|&it| it <= point) % 2
                != points.partition_point(|&it| it < point) % 2
        };
        let other = ring.iter().rposition(|&cell| ends(cell).all(is_odd)).map(|at| ring.remove(at));
        Reason::cut(unit, Parting::Ring, ring, other, [])
    }
}
