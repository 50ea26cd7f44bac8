//! The checker: re-proves a trace from its puzzle alone.
//!
//! It never searches, and shares no logic with the rules, the scheduler or the solver's state: it
//! replays a state of its own, and reads only the graph and the trace. `docs/proof.md` gives the
//! argument for each form of reason.

mod count;
mod filling;
mod line;
mod replay;
mod shape;
mod sum;
mod suppose;
mod swap;
mod why;

use crate::graph::{Candidate, Graph, UnitKind};
use crate::puzzle::Puzzle;
use crate::step::{Reason, Step};
use crate::trace::{Declared, Outcome, Trace};
use replay::Replay;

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
    /// The first claim that does not hold, if there is one.
    pub flaw: Option<Flaw>,
}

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

    fn spell(self, graph: &Graph) -> String {
        let spell = |c: Candidate, sign| {
            format!("{}{sign}{}", graph.position(c.cell()), graph.glyph(c.value()))
        };
        match self {
            Claim::True(candidate) => spell(candidate, '='),
            Claim::False(candidate) => spell(candidate, '≠'),
            Claim::Conflict => "a contradiction".to_owned(),
        }
    }
}

/// Whether a proof is whole, or leans on a step with no reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    Whole,
    Trusted,
}

/// Checks steps that were all seen in a puzzle's starting position, and says of each whether it
/// was proven and not taken on trust.
pub(crate) fn alternatives(
    puzzle: &Puzzle,
    declared: &Declared,
    steps: &[Step],
) -> Vec<Result<bool, String>> {
    let replay = Replay::new(puzzle);
    steps.iter().map(|step| Ok(replay.check_step(declared, step)? == Proof::Whole)).collect()
}

impl Replay<'_> {
    /// Proves a step, and holds it to what its rule declares.
    fn check_step(&self, declared: &Declared, step: &Step) -> Result<Proof, String> {
        if step.reason().assumes_unique() && !declared.assumes_unique {
            return Err("it relies on a unique solution, which its rule does not declare".into());
        }
        let proof = self.prove_step(step)?;
        shape::check(&declared.shape, step.reason())?;
        Ok(proof)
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
        let mut proof = Proof::Whole;
        let unproven = match reason {
            Reason::Unstated => return Ok(Proof::Trusted),
            Reason::Count(count) => self.tally(count, None)?.first_unproven(claims),
            Reason::Swap(swap) => {
                self.tally(&swap.count, Some(self.escapes(swap)?))?.first_unproven(claims)
            }
            Reason::Unit { unit, blocks } => match self.graph.unit(*unit) {
                unit if unit.is(UnitKind::Line) => self.line(unit, blocks, claims)?,
                unit if !blocks.is_empty() => return Err(format!("{unit} has no blocks")),
                unit if unit.is(UnitKind::Sum) || unit.is(UnitKind::Table) => {
                    claims.find(|&claim| self.fills_against(unit, claim))
                }
                unit => {
                    return Err(format!(
                        "{unit} is only all-different: a step on it needs a count"
                    ));
                }
            },
            Reason::Sum(sum) => self.sum(sum, claims)?,
            Reason::Filling(_) => claims.next(),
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
    ///
    /// ```
    /// let mut solver = hence::Solver::new("basic".parse()?);
    /// let stored = solver.explain(&"1..4.4..2..3..2.".parse()?).to_json();
    /// assert!(hence::Trace::from_json(&stored)?.verify().is_complete());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self) -> Verification {
        let (mut replay, mut found) = (Replay::new(&self.puzzle), Verification::default());
        for (number, step) in (1..).zip(&self.steps) {
            let declared = self.method.declared.get(step.rule());
            found.assumes_unique |= declared.is_some_and(|declared| declared.assumes_unique);
            let declared =
                declared.ok_or_else(|| "the trace does not declare this rule".to_owned());
            match declared.and_then(|declared| replay.check_step(declared, step)) {
                Ok(Proof::Whole) => found.checked += 1,
                Ok(Proof::Trusted) => found.unchecked += 1,
                Err(cause) => {
                    found.flaw = Some(Flaw { step: Some((number, step.rule().to_owned())), cause });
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
        if let Some(cell) =
            graph.cells().find(|cell| values[cell.index()] != self.grid[cell.index()])
        {
            return Err(format!(
                "the final grid differs from what the steps give at {}",
                graph.position(cell)
            ));
        }
        match (self.outcome, &self.conflict, values.into_iter().collect::<Option<Vec<_>>>()) {
            (Outcome::Contradiction, conflict, _) => {
                let conflict =
                    conflict.as_ref().ok_or("it claims a contradiction, and gives no reason")?;
                found.assumes_unique |= conflict.assumes_unique();
                let proof = replay.prove(conflict, [Claim::Conflict].into_iter());
                if proof.map_err(|cause| format!("the contradiction: {cause}"))? == Proof::Trusted {
                    found.unchecked += 1;
                }
            }
            (_, Some(_), _) => return Err("it states a conflict, but does not end in one".into()),
            (Outcome::Solved, _, None) => {
                return Err("it claims to be solved, but cells are open".into());
            }
            (Outcome::Solved | Outcome::Partial, _, Some(solution)) => {
                for unit in graph.units().map(|unit| graph.unit(unit)) {
                    let held: Vec<_> =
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
