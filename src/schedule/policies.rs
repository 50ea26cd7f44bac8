//! The built-in policies. Each works in the first tier that has something to look at.

use std::cmp::Reverse;

use fastrand::Rng;

use super::policy::Scope;
use super::{Policy, PolicyPlugin, Task, Worklist};
use crate::state::Grid;
use crate::trace::Run;

pub(super) const PRIORITY: PolicyPlugin =
    PolicyPlugin::new("priority", || Box::new(Priority)).built_in();
/// The engine itself looks for the smaller step, so that a hint and a rescan agree with a solve.
pub(super) const SMALL: PolicyPlugin = PolicyPlugin::new("small", || Box::new(Priority)).built_in();
pub(super) const PHASES: PolicyPlugin =
    PolicyPlugin::new("phases", || Box::new(Phases::default())).built_in();

inventory::submit!(PRIORITY);
inventory::submit!(SMALL);
inventory::submit!(PHASES);
inventory::submit!(PolicyPlugin::new("easiest", || Box::new(Easiest)).built_in());
inventory::submit!(PolicyPlugin::new("best", || Box::new(Best)).built_in());
inventory::submit!(PolicyPlugin::new("round-robin", || Box::new(RoundRobin::default())).built_in());
inventory::submit!(PolicyPlugin::new("adaptive", || Box::new(Adaptive::default())).built_in());
inventory::submit!(
    PolicyPlugin::seeded("random", |seed| Box::new(Random(Rng::with_seed(seed)))).built_in()
);

/// Always the first rule of the order that has something to look at.
pub(crate) struct Priority;

impl Policy for Priority {
    #[inline]
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        worklist.first_waiting_word().map(|word| Task(Scope::Onward { word }))
    }
}

/// In the first phase that finds anything, all the steps that tie for the lowest difficulty.
struct Easiest;

impl Policy for Easiest {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        worklist.tier().map(Task::easiest)
    }
}

/// The step that decides the most candidates.
struct Best;

impl Policy for Best {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        worklist.tier().map(Task::best)
    }
}

/// Each rule in turn, for one step at most.
#[derive(Default)]
struct RoundRobin {
    /// At the first slot of each tier: the slot whose turn it is.
    turns: Vec<usize>,
}

impl Policy for RoundRobin {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let tier = worklist.tier()?;
        self.turns.resize(worklist.slots(), 0);
        let turn = &mut self.turns[tier.start];
        let onward = worklist.first_awake(tier.start.max(*turn)..tier.end);
        let slot = onward.or_else(|| worklist.first_awake(tier))?;
        *turn = slot + 1;
        Some(Task::slot(slot))
    }
}

/// A rule at random, on one of its keys at random.
struct Random(Rng);

impl Random {
    /// Draws in 32 bits, which every platform does alike.
    fn pick<I: Iterator<Item = usize>>(&mut self, from: impl Fn() -> I) -> Option<usize> {
        from().nth(self.0.u32(0..from().count().max(1) as u32) as usize)
    }
}

impl Policy for Random {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let tier = worklist.tier()?;
        let slot = self.pick(|| worklist.awake(tier.clone()))?;
        Some(Task::key(slot, self.pick(|| worklist.keys(slot))?))
    }
}

/// The rule whose recent turns have most often made a step, or the first of those that tie.
#[derive(Default)]
struct Adaptive {
    /// By slot: the share of its turns that made a step, out of `WHOLE`. Older turns count for less.
    yields: Vec<u32>,
    last: usize,
}

impl Adaptive {
    const WHOLE: u32 = 1 << 16;
    /// The latest turn makes one part in this many of a yield.
    const MEMORY: u32 = 4;
    /// Low enough that a rule which works is not left for an untried one at its first failure.
    const UNTRIED: u32 = Self::WHOLE / 8;
}

impl Policy for Adaptive {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        self.yields.resize(worklist.slots(), Self::UNTRIED);
        let awake = worklist.awake(worklist.tier()?);
        self.last = awake.min_by_key(|&slot| Reverse(self.yields[slot]))?;
        self.yields[self.last] -= self.yields[self.last] / Self::MEMORY;
        Some(Task::slot(self.last))
    }

    fn fired(&mut self) {
        self.yields[self.last] += Self::WHOLE / Self::MEMORY;
    }
}

/// Runs a phase until it finds nothing more. After progress it goes back to the first phase, and
/// otherwise on to the next. Every run counts, fruitful or not.
#[derive(Default)]
struct Phases {
    runs: Vec<Run>,
}

impl Policy for Phases {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let phases = worklist.phases();
        loop {
            let next = match self.runs.last() {
                None => 0,
                Some(run) => match worklist.first_awake(phases[run.phase].clone()) {
                    Some(slot) => return Some(Task::slot(slot)),
                    // The first phase has just run dry: going back to it would be an empty run.
                    None if run.steps > 0 && run.phase > 0 => 0,
                    None => run.phase + 1,
                },
            };
            phases.get(next)?;
            self.runs.push(Run { phase: next, steps: 0 });
        }
    }

    fn fired(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.steps += 1;
        }
    }

    fn runs(&self) -> &[Run] {
        &self.runs
    }
}
