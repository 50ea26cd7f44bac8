//! The search's inner part: propose a change to an order, and race it against the best so far.

use fastrand::Rng;

use super::plan::Plan;
use super::record::{Ending, RunRecord};
use super::worker::Worker;
use super::{Experiment, LabError, Objective, below, pool};
use crate::rule::Setting;
use crate::{Order, Puzzle};

/// A race looks at this many puzzles first, and at twice as many each time.
const FIRST_ROUND: usize = 8;
/// One trial in this many sorts the whole order by yield, and the next sinks its idle rules.
const SORT_EVERY: usize = 40;

/// What one order's runs on one puzzle come to.
#[derive(Clone, Copy, Default)]
struct Score {
    unsolved: usize,
    marked: usize,
    value: u64,
    work: u64,
}

/// An order, and how it does on the puzzles of the search.
#[derive(Clone)]
pub(super) struct Standing {
    pub order: Order,
    scores: Vec<Score>,
    /// By rule of the plan: its steps and its work.
    rules: Vec<[u64; 2]>,
    /// The most work that one run took.
    pub dearest: u64,
}

impl Standing {
    /// The objective's sum.
    pub fn value(&self) -> u64 {
        self.scores.iter().map(|score| score.value).sum()
    }

    /// Whether it was stopped on every puzzle.
    pub fn is_void(&self) -> bool {
        self.scores.iter().all(|score| score.marked > 0)
    }

    pub fn work(&self) -> u64 {
        self.scores.iter().map(|score| score.work).sum()
    }
}

pub(super) struct Climb<'a> {
    pub experiment: &'a Experiment,
    pub plan: &'a Plan,
    pub puzzles: &'a [Puzzle],
    pub jobs: usize,
}

impl Climb<'_> {
    /// Runs an order on the first so many puzzles.
    pub fn standing(
        &self,
        order: Order,
        puzzles: usize,
        budget: u64,
    ) -> Result<Standing, LabError> {
        let rules = vec![[0; 2]; self.plan.usages.len()];
        let mut standing = Standing { order, scores: Vec::new(), rules, dearest: 0 };
        self.extend(&mut standing, puzzles, budget)?;
        Ok(standing)
    }

    /// An unsound run is an error, since its wrong steps would pass for gains.
    fn extend(&self, standing: &mut Standing, until: usize, budget: u64) -> Result<(), LabError> {
        let (orders, done) = ([standing.order.clone()], standing.scores.len());
        let sink = |results: &[Vec<RunRecord>]| {
            for runs in results {
                let mut score = Score::default();
                for run in runs {
                    if let Some(blame) = &run.blame {
                        let puzzle = &self.puzzles[standing.scores.len()];
                        return Err(LabError::unsound(blame, &standing.order, puzzle));
                    }
                    let solved = run.ending == Ending::Solved;
                    score.unsolved += usize::from(!solved);
                    score.marked += usize::from(run.ending.is_marked());
                    score.work += run.work;
                    // Only a solution has a length. To give up sooner is no gain.
                    score.value += match self.experiment.search.objective {
                        Objective::Work => run.work,
                        Objective::Steps => run.steps * u64::from(solved),
                        Objective::Effort => run.effort * u64::from(solved),
                    };
                    standing.dearest = standing.dearest.max(run.work);
                    for rule in &run.rules {
                        let [steps, work] = &mut standing.rules[usize::from(rule.0)];
                        (*steps, *work) = (*steps + rule.2, *work + rule.3);
                    }
                }
                standing.scores.push(score);
            }
            Ok(())
        };
        pool::in_sequence(
            self.puzzles.iter().take(until).skip(done),
            self.jobs,
            || Worker::new(self.plan).within(budget),
            |worker, puzzle| worker.runs(&orders, None, puzzle).0,
            sink,
        )
    }

    /// The standing of an order if it beats `best`. It must solve whatever that solves, and stay
    /// within the allowed slowdown from `start`. It is dropped as soon as it looks worse.
    pub fn race(
        &self,
        order: Order,
        best: &Standing,
        start: &Standing,
    ) -> Result<Option<Standing>, LabError> {
        let (settings, all) = (&self.experiment.search, self.puzzles.len());
        let most = match settings.objective {
            Objective::Work => best.dearest.saturating_mul(4),
            _ => start.dearest.saturating_mul(settings.slowdown),
        };
        let budget = most.min(self.experiment.budget);
        let mut rival = self.standing(order, 0, budget)?;
        while rival.scores.len() < all {
            let until = (rival.scores.len() * 2).max(FIRST_ROUND).min(all);
            self.extend(&mut rival, until, budget)?;
            let pairs = || rival.scores.iter().zip(&best.scores);
            let usual = start.scores[..until].iter().map(|score| score.work).sum::<u64>();
            let usual = usual.max(start.work() / all as u64 * until as u64);
            if pairs().any(|(new, old)| new.unsolved > old.unsolved || new.marked > old.marked)
                || rival.work() > usual.saturating_mul(settings.slowdown)
            {
                return Ok(None);
            }
            let solves_more = pairs().any(|(new, old)| new.unsolved < old.unsolved);
            let lead = lead(pairs().map(|(new, old)| old.value as f64 - new.value as f64));
            // A gain within one standard error of nothing is likely to be luck.
            if !solves_more && lead < if until == all { 0.99 } else { -1.2 } {
                return Ok(None);
            }
        }
        Ok(Some(rival))
    }

    /// A change to the best order, drawn with an eye to what each of its rules costs and gives.
    pub fn propose(&self, best: &Standing, trial: usize, rng: &mut Rng) -> Result<Order, LabError> {
        let sums = |setting: &Setting| {
            best.rules[usize::from(self.plan.usages[setting.rule.name()].0)].map(|sum| sum as f64)
        };
        let (mut order, policies) = (best.order.clone(), &self.experiment.policies);
        let mut list: Vec<Setting> = order.settings().cloned().collect();
        // Whether a tier starts at each place. Rules move, and these stay.
        let tiers = order.phases().iter();
        let mut starts: Vec<bool> =
            tiers.flat_map(|tier| (0..tier.settings.len()).map(|rank| rank == 0)).collect();
        let mut pick = |weight: &dyn Fn(&Setting) -> f64| {
            let mut left = rng.f64() * list.iter().map(weight).sum::<f64>();
            let passes = |setting| {
                left -= weight(setting);
                left < 0.0
            };
            list.iter().position(passes).unwrap_or(0)
        };
        let dear = pick(&|setting| sums(setting)[1].sqrt());
        let fruitful = pick(&|setting| sums(setting)[0].sqrt().sqrt());
        let tunable = pick(&|setting| sums(setting)[1].sqrt() * setting.values.len() as f64);
        let (count, any) = (list.len(), below(rng, list.len()));
        let reach = 1 << below(rng, count.ilog2() as usize + 2);
        let distance = 1 + below(rng, reach);
        let shift = |list: &mut Vec<Setting>, from: usize, to: usize| {
            let setting = list.remove(from);
            list.insert(to.min(count - 1), setting);
        };
        match (trial % SORT_EVERY, below(rng, 12)) {
            (0, _) => {
                let gives = |setting: &Setting| sums(setting)[0] / (sums(setting)[1] + 1.0);
                list.sort_by(|a, b| gives(b).total_cmp(&gives(a)));
            }
            (1, _) => list.sort_by_key(|setting| sums(setting)[0] == 0.0),
            (_, 0) if !policies.is_empty() => {
                order = self.experiment.under(&order, &policies[below(rng, policies.len())])?;
            }
            (_, 1) if !order.is_by_priority() => starts[any] ^= any > 0,
            (_, 2) if !list[tunable].values.is_empty() => tune(&mut list[tunable], rng),
            (_, ..5) => shift(&mut list, dear, dear + distance),
            (_, ..9) => shift(&mut list, fruitful, fruitful.saturating_sub(distance)),
            _ => shift(&mut list, any, fruitful),
        }
        let mut tiers: Vec<Vec<Setting>> = Vec::new();
        for (setting, starts) in list.into_iter().zip(starts) {
            match tiers.last_mut().filter(|_| !starts) {
                Some(tier) => tier.push(setting),
                None => tiers.push(vec![setting]),
            }
        }
        Ok(order.with_tiers(tiers))
    }
}

/// The mean of some gains, in standard errors.
fn lead(gains: impl Iterator<Item = f64> + Clone) -> f64 {
    let count = gains.clone().count() as f64;
    let mean = gains.clone().sum::<f64>() / count;
    let squares: f64 = gains.map(|gain| (gain - mean) * (gain - mean)).sum();
    if mean == 0.0 { 0.0 } else { mean / (squares / (count - 1.0).max(1.0) / count).sqrt() }
}

/// Moves one parameter by one, or halves or doubles it.
fn tune(setting: &mut Setting, rng: &mut Rng) {
    let index = below(rng, setting.values.len());
    let (value, range) = (setting.values[index], &setting.rule.parameters()[index].range);
    let moves =
        [value / 2, value.saturating_sub(1), value.saturating_add(1), value.saturating_mul(2)];
    setting.values[index] = moves[below(rng, moves.len())].clamp(*range.start(), *range.end());
}
