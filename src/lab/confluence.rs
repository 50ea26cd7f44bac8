//! Confluence: whether the same rules end in the same position, whatever their order.
//!
//! They do if no rule ever loses a step to another's progress. So where two runs part, the first
//! step of one that the other never makes up for is such a loss, and its rule is at fault.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::metered::undecided;
use super::plan::{Kind, Plan, Planned};
use super::record::{Ending, Record};
use super::worker::{Finish, Worker};
use super::{Experiment, Lab, LabError, Summary, permute, rng};
use crate::graph::Candidate;
use crate::rule::{Rule, Setting};
use crate::state::Grid;
use crate::step::Step;
use crate::testing::halving;
use crate::{Order, Puzzle};

/// How many positions the shrinking of one divergence may try.
const SHRINKS: usize = 200;

/// A position, and two orders of the same rules that take it to different ends. Both are shrunk.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The position, as every command reads it.
    pub position: String,
    /// The orders, as `--order` takes them.
    pub orders: [String; 2],
    /// How many steps each makes.
    pub steps: [usize; 2],
    /// How many candidates each leaves undecided.
    pub left: [usize; 2],
    /// Each rule that makes a step under one order and loses it under the other, and that step.
    pub lost: BTreeMap<String, String>,
}

/// A rule whose steps can be lost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Culprit {
    /// The rule.
    pub rule: String,
    /// On how many puzzles it was at fault.
    pub puzzles: u64,
    /// The number of the one that shrank furthest.
    pub puzzle: u64,
    /// What that shrank to.
    pub example: Divergence,
}

impl Lab {
    /// Runs each order, its reverse and random rearrangements of it, and shrinks each difference in
    /// where they end. In place of shuffled copies, every other one scans at random.
    pub fn confluence(&self, experiment: &Experiment) -> Result<Summary, LabError> {
        let mut entries: Vec<Planned> = Vec::new();
        let rules = |order: &Order| {
            let mut specs: Vec<String> = order.settings().map(Setting::spec).collect();
            specs.sort_unstable();
            specs
        };
        for order in experiment.crossed()? {
            if let Some(twin) = entries.iter().position(|entry| rules(&entry.0) == rules(&order)) {
                entries.push((order, Some(twin), None));
                continue;
            }
            let (first, mut settings) =
                (entries.len(), order.settings().cloned().collect::<Vec<_>>());
            entries.push((order.clone(), None, None));
            for number in 1..=experiment.tries.min(Experiment::REPEAT_LIMIT) as u64 {
                let mut rng = rng(experiment.seed, "rearrange", number);
                match number {
                    1 => settings.reverse(),
                    _ => permute(&mut rng, &mut settings),
                }
                let mut other = Order::by_priority("", settings.clone());
                if number % 2 == 0 {
                    other = other.with_policy(&format!("random:seed={}", rng.u32(..)))?;
                }
                let name = format!("{}, try {number}", order.name());
                entries.push((other.named(&name), Some(first), None));
            }
        }
        if entries.iter().all(|entry| entry.1.is_none()) {
            return Err(LabError::new("with no tries, it takes two orders of the same rules"));
        }
        let unshuffled = Experiment { shuffles: 0, ..experiment.clone() };
        self.run(Plan::new(&unshuffled, Kind::Confluence, entries)?, &experiment.corpus)
    }
}

fn differ(a: &Finish, b: &Finish) -> bool {
    !(a.covers(b) && b.covers(a))
}

/// The first divergence among a puzzle's finishes, shrunk.
pub(super) fn examine(
    worker: &mut Worker<'_>,
    plan: &Plan,
    puzzle: &Puzzle,
    finishes: &[Option<Finish>],
) -> Option<Divergence> {
    // An order whose own run was stopped leaves its rearrangements to be set against each other.
    let family = |arm: usize| plan.header.orders[arm].against.unwrap_or(arm);
    let finished = || finishes.iter().enumerate().filter_map(|(arm, f)| Some((arm, f.as_ref()?)));
    let arms = finished().find_map(|(arm, finish)| {
        let (first, other) = finished().find(|first| family(first.0) == family(arm))?;
        differ(other, finish).then_some([first, arm])
    })?;
    let mut case = Parting::new(worker, puzzle.clone(), arms.map(|arm| plan.orders[arm].clone()))?;
    case.shrink(worker);
    Some(case.describe())
}

/// A position on which two orders are known to differ.
struct Parting {
    position: Puzzle,
    orders: [Order; 2],
    runs: [(Finish, Vec<Step>); 2],
}

impl Parting {
    fn new(worker: &mut Worker<'_>, position: Puzzle, orders: [Order; 2]) -> Option<Parting> {
        let mut run = |order| worker.again(order, &position).ok().flatten();
        let runs = [run(&orders[0])?, run(&orders[1])?];
        differ(&runs[0].0, &runs[1].0).then_some(Parting { position, orders, runs })
    }

    /// Changes both orders, if they still differ then.
    fn reorder(&mut self, worker: &mut Worker<'_>, change: impl Fn(&Order) -> Option<Order>) {
        if let [Some(a), Some(b)] = self.orders.each_ref().map(change)
            && let Some(case) = Parting::new(worker, self.position.clone(), [a, b])
        {
            *self = case;
        }
    }

    fn drop_rules(&mut self, worker: &mut Worker<'_>) {
        self.reorder(worker, |order| {
            Some(Order::by_priority("", order.settings().cloned().collect()))
        });
        let steps = || self.runs.iter().flat_map(|run| &run.1);
        let names: Vec<&str> = self.orders[0].rules().map(Rule::name).collect();
        let (used, idle): (Vec<&str>, Vec<&str>) =
            names.into_iter().partition(|&name| steps().any(|step| step.rule() == name));
        self.reorder(worker, |order| order.clone().without(&idle).ok());
        for name in used {
            self.reorder(worker, |order| order.clone().without([name]).ok());
        }
    }

    /// Drops rules, and moves the position on by what both runs come to know.
    fn shrink(&mut self, worker: &mut Worker<'_>) {
        let mut budget = SHRINKS;
        for holds in [true, false] {
            self.drop_rules(worker);
            let grid = self.position.grid();
            let candidates = grid.graph().cells().flat_map(|cell| grid.candidates(cell).at(cell));
            let ends = || self.runs.iter().map(|run| &run.0);
            let sound = ends().all(|end| end.ending != Ending::Contradiction);
            let shared: Vec<Candidate> = candidates
                .filter(|&c| sound && grid.has(c) && ends().all(|end| knows(&end.grid, c, holds)))
                .collect();
            halving(&shared, &mut budget, &mut |facts| {
                let mut grid = self.position.grid();
                facts.iter().for_each(|&fact| grid.suppose(fact, holds));
                let moved = self.position.at(&grid).ok();
                let case = moved.and_then(|moved| Parting::new(worker, moved, self.orders.clone()));
                case.map(|case| *self = case).is_some()
            });
        }
        self.drop_rules(worker);
    }

    fn describe(&self) -> Divergence {
        let lost = [(0, 1), (1, 0)].into_iter().filter_map(|(ours, theirs): (usize, usize)| {
            let end =
                Some(&self.runs[theirs].0).filter(|end| end.ending != Ending::Contradiction)?;
            let step = self.runs[ours].1.iter().find(|step| {
                !step.placements().iter().all(|&c| knows(&end.grid, c, true))
                    || !step.eliminations().iter().all(|&c| knows(&end.grid, c, false))
            })?;
            let compact = step.compact(self.position.graph());
            Some((step.rule().to_owned(), compact.lines().next()?.to_owned()))
        });
        Divergence {
            position: self.position.to_input(),
            orders: self.orders.each_ref().map(Order::spec),
            steps: self.runs.each_ref().map(|run| run.1.len()),
            left: self.runs.each_ref().map(|run| undecided(&run.0.grid)),
            lost: lost.collect(),
        }
    }
}

/// Whether a position has a candidate as true (`holds`), or as false.
fn knows(grid: &Grid, candidate: Candidate, holds: bool) -> bool {
    match holds {
        true => grid.value(candidate.cell()) == Some(candidate.value()),
        false => !grid.candidates(candidate.cell()).contains(candidate.value()),
    }
}

/// The divergences so far, by the rule at fault.
#[derive(Default)]
pub(super) struct Faults {
    pub divergent: u64,
    by_rule: BTreeMap<String, Culprit>,
}

impl Faults {
    pub fn add(&mut self, record: &Record) {
        let Some(divergence) = record.divergence.as_deref() else { return };
        self.divergent += 1;
        let size = |it: &Divergence| (it.steps[0].saturating_add(it.steps[1]), it.left);
        for rule in divergence.lost.keys() {
            let (puzzle, example) = (record.puzzle, divergence.clone());
            let mut fault = Culprit { rule: rule.clone(), puzzles: 1, puzzle, example };
            if let Some(known) = self.by_rule.remove(rule) {
                let puzzles = known.puzzles + 1;
                let smaller = if size(divergence) < size(&known.example) { fault } else { known };
                fault = Culprit { puzzles, ..smaller };
            }
            self.by_rule.insert(rule.clone(), fault);
        }
    }

    pub fn finish(self) -> Vec<Culprit> {
        let mut faults: Vec<Culprit> = self.by_rule.into_values().collect();
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.puzzles));
        faults
    }
}
