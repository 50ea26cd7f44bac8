//! Near misses: a rule's example, mutated to find a condition that the rule forgets to test.
//!
//! The example has one solution, in which a wrong rule's step may happen to hold. So all that the
//! rule does not look at is taken away, and what is left is moved about. If a step then loses some
//! solution, the position is filled in again around that one.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::positions::{KnownPosition, candidate, pick};
use super::shrink::halving;
use super::trial::{Trial, loses};
use crate::Puzzle;
use crate::chance::{below, permute};
use crate::graph::Candidate;
use crate::search::Solution;
use crate::step::Step;

/// How many times the example is taken apart, each in another sequence.
const ROUNDS: usize = 4;
/// How many facts go at once, so that a rule's cost grows by degrees.
const STRIDE: usize = 24;
/// How many times in a round one candidate is exchanged for another.
const EXCHANGES: usize = 48;

/// How a position says something of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Given,
    Entry,
    Excluded,
    Erased,
}

type Fact = (Role, Candidate);

struct Mutator<'a> {
    example: &'a Puzzle,
    trial: &'a mut Trial,
    rng: Rng,
    started: Instant,
    patience: Duration,
}

/// The near misses of each round, the most telling first.
pub(super) fn near_misses(
    example: &Puzzle,
    trial: &mut Trial,
    seed: u64,
    patience: Duration,
) -> Vec<Vec<KnownPosition>> {
    let steps = trial.sees(example).unwrap_or_default();
    let (rng, started) = (Rng::with_seed(seed), Instant::now());
    let mut mutator = Mutator { example, trial, rng, started, patience };
    let rounds = steps.iter().cycle().take(ROUNDS).enumerate();
    rounds.map(|(round, step)| mutator.round(step, round % 2 == 0)).collect()
}

/// All that a position says. What placed values rule out is listed too, so that it outlasts them.
fn facts(puzzle: &Puzzle) -> Vec<Fact> {
    let (grid, graph, premises) = (puzzle.grid(), puzzle.graph(), puzzle.premises());
    let open = graph.cells().filter(|&cell| puzzle.start().placed.iter().all(|c| c.cell() != cell));
    let absent = open.flat_map(|cell| (graph.values() - grid.candidates(cell)).at(cell));
    let role = |c| if premises.removed.contains(&c) { Role::Excluded } else { Role::Erased };
    let givens = premises.placed.iter().map(|&c| (Role::Given, c));
    let entries = puzzle.progress().placed.iter().map(|&c| (Role::Entry, c));
    givens.chain(entries).chain(absent.map(|c| (role(c), c))).collect()
}

impl Mutator<'_> {
    fn has_time(&self) -> bool {
        self.started.elapsed() < self.patience
    }

    fn puzzle(&self, facts: &[Fact]) -> Option<Puzzle> {
        let all = |role| facts.iter().filter(|f| f.0 == role).map(|f| f.1).collect::<Vec<_>>();
        let puzzle =
            Puzzle::new(self.example.layout().clone(), all(Role::Given), all(Role::Excluded));
        puzzle.ok()?.with_progress(all(Role::Entry), all(Role::Erased)).ok()
    }

    /// Whether the rule finds such a step. A panic counts, so that the position is kept and tried.
    fn finds(&mut self, facts: &[Fact], wanted: impl Fn(&Step) -> bool) -> bool {
        let puzzle = self.puzzle(facts);
        puzzle.is_some_and(|it| self.trial.sees(&it).is_none_or(|steps| steps.iter().any(wanted)))
    }

    fn known(&self, facts: &[Fact]) -> Option<KnownPosition> {
        KnownPosition::within(self.puzzle(facts)?, Some(self.patience.min(Duration::from_secs(1))))
    }

    fn round(&mut self, step: &Step, placed_first: bool) -> Vec<KnownPosition> {
        let mut mutants = self.loosen(step, placed_first);
        let Some(loosest) = mutants.first().cloned() else { return Vec::new() };
        for _ in 0..EXCHANGES {
            let exchanged = self.has_time().then(|| self.exchange(&loosest)).flatten();
            mutants.extend(exchanged.filter(|facts| self.finds(facts, |_| true)));
        }
        let mut positions = Vec::new();
        for facts in mutants {
            if !positions.is_empty() && !self.has_time() {
                break;
            }
            let Some(position) = self.known(&facts) else { continue };
            if let Some(lost) = self.trial.lost_solution(&position) {
                return self.tighten(facts, &lost).into_iter().chain([position]).collect();
            }
            positions.push(position);
        }
        positions
    }

    /// Drops each fact without which the rule still draws one of the step's conclusions. It returns
    /// the stages on the way, the last first.
    fn loosen(&mut self, step: &Step, placed_first: bool) -> Vec<Vec<Fact>> {
        let (mut kept, mut stages) = (facts(self.example), Vec::new());
        let mut sequence = kept.clone();
        permute(&mut self.rng, &mut sequence);
        sequence.sort_by_key(|fact| placed_first && !matches!(fact.0, Role::Given | Role::Entry));
        let alike = |other: &Step| {
            other.placements().iter().any(|c| step.placements().contains(c))
                || other.eliminations().iter().any(|c| step.eliminations().contains(c))
        };
        for stride in sequence.chunks(STRIDE) {
            if !self.has_time() {
                break;
            }
            halving(stride, &mut (2 * STRIDE), &mut |dropped| {
                let rest: Vec<Fact> =
                    kept.iter().copied().filter(|fact| !dropped.contains(fact)).collect();
                let accepted = self.has_time() && self.finds(&rest, alike);
                if accepted {
                    kept = rest;
                }
                accepted
            });
            stages.push(kept.clone());
        }
        stages.dedup();
        stages.reverse();
        stages
    }

    /// Restores one candidate and takes another, of the same cell or of the same value in a unit.
    fn exchange(&mut self, facts: &[Fact]) -> Option<Vec<Fact>> {
        let (grid, graph) = (self.puzzle(facts)?.grid(), self.example.graph());
        let removals =
            (0..facts.len()).filter(|&i| !matches!(facts[i].0, Role::Given | Role::Entry));
        let index = pick(&removals.collect::<Vec<_>>(), &mut self.rng)?;
        let (cell, value) = (facts[index].1.cell(), facts[index].1.value());
        let others: Vec<Candidate> = if below(&mut self.rng, 2) == 0 {
            grid.candidates(cell).at(cell).collect()
        } else {
            let peers = graph.units_of(cell).flat_map(|unit| graph.unit(unit).cells());
            peers.map(|&peer| Candidate::new(peer, value)).filter(|&c| grid.has(c)).collect()
        };
        let mut facts = facts.to_vec();
        facts[index].1 = pick(&others, &mut self.rng)?;
        Some(facts)
    }

    /// Closes in on a solution for as long as the rule loses it: with givens, then with pencil
    /// marks, until it is the only one.
    fn tighten(&mut self, mut facts: Vec<Fact>, lost: &Solution) -> Option<KnownPosition> {
        let graph = self.example.graph();
        let right = || graph.cells().map(|cell| candidate(lost, cell));
        let wrong = right().flat_map(|c| graph.values().at(c.cell()).filter(move |&it| it != c));
        let givens: Vec<Fact> = right().map(|c| (Role::Given, c)).collect();
        [givens, wrong.map(|c| (Role::Excluded, c)).collect()].iter().find_map(|additions| {
            halving(additions, &mut 1000, &mut |added| {
                let stays = |old: &Fact| added.iter().all(|new| new.1 != old.1);
                let more: Vec<Fact> =
                    facts.iter().copied().filter(stays).chain(added.iter().copied()).collect();
                let accepted = self.finds(&more, |step| loses(step, lost));
                if accepted {
                    facts = more;
                }
                accepted
            });
            self.known(&facts).filter(|position| position.unique)
        })
    }
}
