//! An engine with a meter on it: one order, bound to one graph.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::record::{Ending, RuleRun, RunRecord, Stretch};
use super::shuffle::Renumbering;
use crate::clock::Clock;
use crate::graph::Graph;
use crate::rule::{Mode, Rule};
use crate::schedule::{Engine, Halt, Meter, Priority, Uniqueness, Usage};
use crate::state::{Grid, Start};
use crate::step::Reason;
use crate::trace::Method;
use crate::{Order, Outcome, Puzzle, Trace};

/// The most intervals that a curve has.
const CURVE_POINTS: usize = 64;

/// One run to make.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    /// For a shuffled copy: its numbers, which `start` and `premises` are under.
    pub copy: Option<&'a Renumbering>,
    pub start: Start<'a>,
    pub premises: Start<'a>,
    pub budget: u64,
    /// Whether the smallest rules are timed too.
    pub time_all: bool,
    pub timeout: Option<Duration>,
    /// Whether the puzzle has other runs.
    pub shared: bool,
}

impl<'a> Job<'a> {
    pub fn graph(self) -> &'a Arc<Graph> {
        self.copy.map_or(self.puzzle.graph(), |copy| &copy.graph)
    }
}

pub(super) struct Metered {
    pub engine: Engine,
    /// By slot: its rule, that rule's rank in the header, and its usage before any run.
    slots: Vec<(&'static Rule, u16, Usage)>,
    /// By slot: the steps of the last run. A rule that stands twice has them all in its first slot.
    steps: Vec<u64>,
    /// Why the last run ended, if that was in a contradiction.
    conflict: Option<Reason>,
    /// What the checker is told of the order.
    method: OnceCell<Arc<Method>>,
    keeps_path: bool,
}

/// How many candidates the open cells have.
pub(super) fn undecided(grid: &Grid) -> usize {
    let open = grid.graph().cells().filter(|&cell| grid.is_open(cell));
    open.map(|cell| grid.candidates(cell).len()).sum()
}

impl Metered {
    pub fn new(plan: &Plan, order: &Order, graph: &Arc<Graph>) -> Metered {
        let mut engine = Engine::new(order, graph);
        let slot = |rule: &'static Rule| {
            let (rank, usage) = plan.usages[rule.name()];
            (rule, rank, usage)
        };
        let slots: Vec<_> = engine.settings().map(|setting| slot(setting.rule)).collect();
        engine.meter = Some(Box::default());
        let (steps, keeps_path) = (vec![0; slots.len()], plan.is_stored());
        Metered { engine, steps, slots, conflict: None, method: OnceCell::new(), keeps_path }
    }

    fn meter(&self) -> &Meter {
        self.engine.meter.as_ref().expect("a metered engine has a meter")
    }

    /// Solves as `Solver::explain` does, and says how that ended and how long it took.
    pub fn solve(
        &mut self,
        order: &Order,
        job: Job<'_>,
        uniqueness: Uniqueness<'_>,
    ) -> (Ending, u64) {
        let engine = &mut self.engine;
        if let Some(meter) = &mut engine.meter {
            let fresh = self.slots.iter().map(|slot| slot.2);
            meter.reset(fresh.map(|d| Usage { timed: d.timed | job.time_all, ..d }), job.budget);
        }
        let began = Instant::now();
        engine.load(job.start, Clock::start(job.timeout));
        engine.grid.set_premises(job.premises);
        let halt = match order.is_by_priority() {
            true => engine.run(&mut Priority, Mode::First, uniqueness),
            false => engine.run(&mut *order.start_policy(), Mode::First, uniqueness),
        };
        let nanos = began.elapsed().as_nanos() as u64;
        let ending = match halt {
            Halt::Solved => Ending::Solved,
            Halt::Stuck => Ending::Stuck,
            Halt::Conflict(reason) => {
                self.conflict = Some(reason);
                Ending::Contradiction
            }
            Halt::Timeout if self.meter().is_spent() => Ending::Budget,
            Halt::Timeout => Ending::Timeout,
        };
        (ending, nanos)
    }

    /// Each slot's rule and usage after the last solve.
    pub fn usages(&self) -> impl Iterator<Item = (&'static Rule, Usage)> {
        self.slots.iter().zip(&self.meter().usages).map(|(slot, &usage)| (slot.0, usage))
    }

    /// The rule whose scan the last solve never came back from.
    pub fn culprit(&self) -> Option<&'static str> {
        self.meter().scanning.map(|slot| self.slots[slot].0.name())
    }

    /// The rule that scanned last.
    pub fn last_rule(&self) -> &'static str {
        self.slots.get(self.meter().last).map_or("the engine", |slot| slot.0.name())
    }

    /// The last solve, for the checker.
    pub fn trace(&self, job: Job<'_>, ending: Ending) -> Trace {
        let copy = job.copy.map(|copy| copy.puzzle(job.premises, job.start));
        let method = || Arc::new(Method::new("", std::iter::empty(), self.engine.settings()));
        Trace {
            puzzle: copy.unwrap_or_else(|| job.puzzle.clone()),
            method: Arc::clone(self.method.get_or_init(method)),
            steps: self.engine.results.steps.clone(),
            outcome: match ending {
                Ending::Solved => Outcome::Solved,
                Ending::Contradiction => Outcome::Contradiction,
                Ending::Stuck => Outcome::Stuck,
                _ => Outcome::Partial,
            },
            conflict: self.conflict.clone().filter(|_| ending == Ending::Contradiction),
            grid: self.engine.grid.values(),
            runs: Vec::new(),
            cut_short: Vec::new(),
            skipped: Vec::new(),
            claimed: None,
        }
    }

    /// Reads the meter and the steps of the last solve.
    pub fn read(&mut self, ending: Ending, time_ns: u64) -> RunRecord {
        let mut run =
            RunRecord { ending, time_ns, work: self.meter().work, ..RunRecord::default() };
        self.steps.fill(0);
        let (mut slot, mut hard) = (0, [0; 2]);
        for step in &self.engine.results.steps {
            // A step bears its rule's own name, so the addresses almost always settle it.
            let bears = |slot: &(&Rule, u16, Usage)| std::ptr::eq(slot.0.name(), step.rule());
            if !bears(&self.slots[slot]) {
                let by_name = || self.slots.iter().position(|slot| slot.0.name() == step.rule());
                slot = self.slots.iter().position(bears).or_else(by_name).unwrap_or(0);
            }
            let grade = step.grade.unwrap_or_else(|| self.slots[slot].0.grade()).0;
            if self.keeps_path {
                let (placed, removed) = (step.placements().len(), step.eliminations().len());
                let like = (self.slots[slot].1, grade, placed as u32, removed as u32);
                match run.path.last_mut().filter(|it| (it.0, it.1, it.2, it.3) == like) {
                    Some(stretch) => stretch.4 += 1,
                    None => run.path.push(Stretch(like.0, like.1, like.2, like.3, 1)),
                }
            }
            if self.slots[slot].0.grade() >= crate::schedule::HARD {
                hard = [hard[0] + 1, hard[1] + step.reason().size() as u64];
            }
            let grade = u64::from(grade);
            self.steps[slot] += 1;
            (run.hardest, run.effort) = (run.hardest.max(grade), run.effort + grade * grade);
        }
        (run.effort, run.hard) = ((run.effort + 50) / 100, Some(hard));
        run.steps = self.engine.results.steps.len() as u64;

        let usages = &self.meter().usages;
        let used = || (0..usages.len()).filter(|&slot| usages[slot].scans + self.steps[slot] > 0);
        run.rules.reserve_exact(used().count());
        for slot in used() {
            let (usage, rank) = (&usages[slot], self.slots[slot].1);
            let place = run.rules.iter().position(|rule| rule.0 == rank).unwrap_or_else(|| {
                run.rules.push(RuleRun(rank, 0, self.steps[slot], 0));
                run.rules.len() - 1
            });
            run.rules[place].1 += usage.scans;
            run.rules[place].3 += usage.work;
            if usage.timed {
                match run.time_by_rule.iter_mut().find(|timed| timed.0 == place) {
                    Some(timed) => timed.1 += usage.nanos,
                    None => run.time_by_rule.push((place, usage.nanos)),
                }
            }
        }
        run.scans = run.rules.iter().map(|rule| rule.1).sum();
        run.wasted = run.rules.iter().map(|rule| rule.1.saturating_sub(rule.2)).sum();
        if ending != Ending::Solved {
            run.left = undecided(&self.engine.grid) as u64;
        }
        if matches!(ending, Ending::Budget | Ending::Timeout) {
            let dearest = self.usages().max_by_key(|(_, usage)| usage.work);
            run.note = dearest.map(|(rule, _)| format!("{} took the most work", rule.name()));
        }
        run
    }

    /// The undecided candidates at even intervals of the last solve, which started at `grid`.
    pub fn curve(&self, mut grid: Grid) -> Vec<u32> {
        let steps = &self.engine.results.steps;
        let (points, mut taken) = (steps.len().min(CURVE_POINTS), 0);
        let mut after = |point: usize| {
            let until = point * steps.len() / points.max(1);
            steps[taken..until].iter().for_each(|step| grid.apply(step));
            taken = until;
            undecided(&grid) as u32
        };
        (0..=points).map(&mut after).collect()
    }
}
