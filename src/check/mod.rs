//! The checker: re-proves a trace from its puzzle alone.
//!
//! It never searches, and shares no logic with the rules, the scheduler or the solver's state: it
//! replays a state of its own, and reads only the graph and the trace. It is handed the shapes of
//! the rules as data. `docs/proof.md` gives the argument for each form of reason.

mod argument;
mod band;
mod cases;
mod chain;
mod connected;
mod count;
mod cut;
mod filling;
mod flip;
mod line;
mod pattern;
mod quantity;
mod relaxed;
mod replay;
mod shape;
mod sum;
mod suppose;
mod swap;
mod unit;
mod why;
mod word;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Lang;
use crate::graph::{Candidate, CellId, Graph, Site, UnitKind, Values};
use crate::puzzle::Puzzle;
use crate::step::{Reason, Step};
use crate::trace::{Declared, Outcome, Trace};
pub(crate) use replay::Replay;
pub(crate) use why::{needed, why};

/// What the checker found. See [`Trace::verify`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// How many steps it proved.
    pub checked: usize,
    /// How many steps gave no reason. It took those on trust, and the rest may rest on them.
    pub unchecked: usize,
    /// Whether a step holds only if the puzzle has one solution, which the checker cannot prove.
    pub assumes_unique: bool,
    /// What else it took on trust.
    pub trusts: Vec<Trust>,
    /// The first claim that does not hold, if there is one.
    pub flaw: Option<Flaw>,
}

/// Something that a trace states, and the checker cannot prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Trust {
    /// The entries and erased candidates of a player, from which the steps start.
    Entries,
    /// That the cells and units which the trace declares restate a puzzle of a family that is not
    /// linked in.
    Declared,
    /// The shapes that the trace declares for rules that are not linked in.
    Rules,
}

/// What each rule that made a step is held to.
pub(crate) type Rules<'a> = BTreeMap<&'a str, Declared>;

impl Verification {
    /// Whether it found no flaw.
    pub fn is_valid(&self) -> bool {
        self.flaw.is_none()
    }

    /// Whether it found no flaw, and took no step on trust.
    pub fn is_complete(&self) -> bool {
        self.is_valid() && self.unchecked == 0
    }
}

/// A claim that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", step.as_ref().map(|(n, rule)| format!("step {n} ({rule}): ")).unwrap_or_default())]
#[non_exhaustive]
pub struct Flaw {
    /// The step's number, from 1, and its rule; or `None` if the flaw is in how the trace ends.
    pub step: Option<(usize, String)>,
    /// What is wrong.
    pub cause: String,
}

/// What a reason has to prove.
#[derive(Clone, Copy, Debug)]
enum Claim {
    True(Candidate),
    False(Candidate),
    /// That the position has no solution.
    Conflict,
}

impl Claim {
    fn of(step: &Step) -> impl Iterator<Item = Claim> + Clone {
        let placements = step.placements().iter().copied().map(Claim::True);
        placements.chain(step.eliminations().iter().copied().map(Claim::False))
    }

    /// Whether it holds if each of these cells keeps to these values.
    fn follows(self, cells: &[CellId], values: &[Values]) -> bool {
        let (Claim::True(c) | Claim::False(c)) = self else { return false };
        let rank = cells.binary_search(&c.cell()).ok();
        let rank = rank.or_else(|| cells.iter().position(|&cell| cell == c.cell()));
        rank.is_some_and(|rank| match self {
            Claim::True(_) => values[rank].within(Values::only(c.value())),
            _ => !values[rank].contains(c.value()),
        })
    }

    fn spell(self, graph: &Graph) -> String {
        let spell = |c: Candidate, sign| {
            format!("{}{sign}{}", graph.cell_name(c.cell(), Lang::En), graph.glyph(c.value()))
        };
        match self {
            Claim::True(candidate) => spell(candidate, '='),
            Claim::False(candidate) => spell(candidate, '≠'),
            Claim::Conflict => "a contradiction".to_owned(),
        }
    }
}

/// What was learnt in proving a reason.
#[derive(Debug, Default)]
struct Proof {
    /// Whether it leans on a step with no reason.
    trusted: bool,
    /// For a reason on a line: the earliest and the latest start of each block.
    starts: Option<Vec<(usize, usize)>>,
}

/// Checks steps that were all seen in a puzzle's starting position, and says of each whether it
/// was proven and not taken on trust.
pub(crate) fn alternatives(
    puzzle: &Puzzle,
    declared: &Declared,
    steps: &[Step],
) -> Vec<Result<bool, String>> {
    let replay = Replay::new(puzzle);
    steps.iter().map(|step| replay.check_step(declared, step, &[])).collect()
}

impl Replay<'_> {
    /// Whether a step holds here, with nothing taken on trust.
    pub(crate) fn proves(&self, rules: &Rules<'_>, step: &Step) -> bool {
        rules.get(step.rule()).is_some_and(|it| self.check_step(it, step, &[]) == Ok(true))
    }

    /// Proves a step that comes after the `earlier` ones, and holds it to its pattern and to what its
    /// rule declares. It says whether the proof is whole, or leans on a step with no reason.
    fn check_step(
        &self,
        declared: &Declared,
        step: &Step,
        earlier: &[Step],
    ) -> Result<bool, String> {
        if step.reason().assumes_unique() && !declared.assumes_unique {
            return Err("it relies on a unique solution, which its rule does not declare".into());
        }
        if let Some(kind) = declared.on.filter(|&kind| !self.graph.has(kind)) {
            return Err(format!("the puzzle has no {kind} unit, which its rule declares"));
        }
        if declared.unsuited {
            return Err("the puzzle is not of the sort that its rule declares".into());
        }
        let proof = self.prove_step(step)?;
        self.check_shape(&declared.shape, step, earlier, proof.starts.as_deref())?;
        self.check_patterns(step)?;
        Ok(!proof.trusted)
    }

    /// Proves that each conclusion of a step is new and follows from its reason.
    fn prove_step(&self, step: &Step) -> Result<Proof, String> {
        if Claim::of(step).next().is_none() {
            return Err("it concludes nothing".into());
        }
        for claim in Claim::of(step) {
            let (Claim::True(candidate) | Claim::False(candidate)) = claim else { continue };
            if !self.is_undecided(candidate) {
                return Err(format!(
                    "{} was already settled, one way or the other",
                    claim.spell(self.graph)
                ));
            }
        }
        self.prove(step.reason(), Claim::of(step))
    }

    fn prove(
        &self,
        reason: &Reason,
        mut claims: impl Iterator<Item = Claim> + Clone,
    ) -> Result<Proof, String> {
        let mut proof = Proof::default();
        let unproven = match reason {
            Reason::Unstated => return Ok(Proof { trusted: true, ..proof }),
            Reason::Count(count) => self.weigh(count, None)?.first_unproven(claims),
            Reason::Cut(cut) => self.cut(cut, claims)?,
            Reason::Swap(swap) if self.graph.is_binary() => self.flip(swap, claims)?,
            Reason::Swap(swap) => {
                self.weigh(&swap.count, Some(self.escapes(swap)?))?.first_unproven(claims)
            }
            Reason::Unit { unit, blocks } => match self.graph.unit(*unit) {
                unit if unit.is(UnitKind::Line) => self.line(unit, blocks, claims, &mut proof)?,
                unit if !blocks.is_empty() => return Err(format!("{unit} has no blocks")),
                unit if !unit.only_differs() => {
                    claims.find(|&claim| self.fills_against(unit, claim))
                }
                unit => {
                    return Err(format!(
                        "{unit} is only all-different: a step on it needs a count"
                    ));
                }
            },
            Reason::Sum(sum) => self.sum(sum, claims)?,
            Reason::Filling(filling) => self.filling(filling, claims)?,
            // A slice ends the recursion of types that an iterator would start.
            Reason::Suppose(suppose) => {
                self.suppose(suppose, &claims.collect::<Vec<_>>(), &mut proof)?
            }
        };
        match unproven {
            Some(claim) => Err(format!("its reason does not prove {}", claim.spell(self.graph))),
            None => Ok(proof),
        }
    }
}

impl Trace {
    /// Re-proves every step, and every claim about how the trace ends.
    pub(crate) fn check(&self, rules: &Rules<'_>) -> Verification {
        let (mut replay, mut found) = (Replay::new(&self.puzzle), Verification::default());
        let progress = self.puzzle.progress();
        let has_entries = !progress.placed.is_empty() || !progress.removed.is_empty();
        found.trusts.extend(has_entries.then_some(Trust::Entries));
        found.trusts.extend(self.method.restated.then_some(Trust::Declared));
        let mut declared = None;
        for (rank, step) in self.steps.iter().enumerate() {
            let earlier = &self.steps[..rank];
            if earlier.last().is_none_or(|last| last.rule != step.rule) {
                declared = rules.get(step.rule());
            }
            found.assumes_unique |= declared.is_some_and(|declared| declared.assumes_unique);
            let declared =
                declared.ok_or_else(|| "the trace does not declare this rule".to_owned());
            match declared.and_then(|declared| replay.check_step(declared, step, earlier)) {
                Ok(true) => found.checked += 1,
                Ok(false) => found.unchecked += 1,
                Err(cause) => {
                    found.flaw =
                        Some(Flaw { step: Some((rank + 1, step.rule().to_owned())), cause });
                    return found;
                }
            }
            replay.apply(step);
        }
        found.flaw =
            self.check_end(&replay, &mut found).err().map(|cause| Flaw { step: None, cause });
        found
    }

    fn check_end(&self, replay: &Replay<'_>, found: &mut Verification) -> Result<(), String> {
        let (graph, values) = (replay.graph, replay.values());
        if let Some(cell) = graph.cells().find(|&cell| {
            values[cell.index()] != self.grid[cell.index()] && graph.site(cell) != Site::Hidden
        }) {
            return Err(format!(
                "the final grid differs from what the steps give at {}",
                graph.cell_name(cell, Lang::En)
            ));
        }
        match (self.outcome, &self.conflict, values.into_iter().collect::<Option<Vec<_>>>()) {
            (Outcome::Contradiction, conflict, _) => {
                let conflict =
                    conflict.as_ref().ok_or("it claims a contradiction, and gives no reason")?;
                found.assumes_unique |= conflict.assumes_unique();
                let proof = replay.prove(conflict, [Claim::Conflict].into_iter());
                if proof.map_err(|cause| format!("the contradiction: {cause}"))?.trusted {
                    found.unchecked += 1;
                }
            }
            (_, Some(_), _) => return Err("it states a conflict, but does not end in one".into()),
            (Outcome::Solved, _, None) => {
                return Err("it claims to be solved, but cells are open".into());
            }
            (Outcome::Solved | Outcome::Partial, _, Some(solution)) => {
                for unit in graph.units().map(|unit| graph.unit(unit)) {
                    let held: smallvec::SmallVec<[_; 32]> =
                        unit.cells().iter().map(|cell| solution[cell.index()]).collect();
                    if !unit.constraint().accepts(&held) {
                        return Err(format!("the final grid breaks {unit}"));
                    }
                }
            }
            (outcome, _, Some(_)) => {
                return Err(format!("its outcome is {}, but the grid is full", outcome.name()));
            }
            (_, _, None) => {}
        }
        if let Some(rule) =
            self.method.declared.keys().find(|rule| !self.method.order.contains(rule))
        {
            return Err(format!("the rule {rule:?} is not in its order"));
        }
        let in_runs = self.runs.iter().fold(0, |sum, run| run.steps.saturating_add(sum));
        if self.claimed.as_ref().is_some_and(|claimed| **claimed != self.counters())
            || !self.runs.is_empty() && in_runs != self.steps.len()
        {
            return Err("its counters do not match its puzzle and steps".into());
        }
        Ok(())
    }
}
