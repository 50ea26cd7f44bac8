//! The search for a good order: on some puzzles, and judged on others.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::ablate::suited;
use super::climb::{Climb, Standing};
use super::log::{Log, LogReader};
use super::plan::{FORMAT, Kind, Plan};
use super::{Corpus, Experiment, Lab, LabError, Objective, Progress, Shard, Summary, permute, rng};
use crate::rule::Setting;
use crate::schedule::Preset;
use crate::{Order, Puzzle};

const RANDOM_ORDERS: u64 = 5;
/// Random orders can be a thousand times slower. They get about this much work in all, but at least
/// so many puzzles, and no run need get more than this.
const RANDOM_WORK: u64 = 3_000_000_000;
const RANDOM_PUZZLES: usize = 10;
const RANDOM_BUDGET: u64 = 200_000_000;

/// What a search found. It prints as tables, and serialises as the command's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The best order.
    #[serde(skip)]
    pub order: Order,
    /// The text of its order file.
    pub order_file: String,
    /// What was made small.
    pub objective: Objective,
    /// How many orders were tried.
    pub trials: usize,
    /// How many of them were better than all before.
    pub improvements: usize,
    /// How many puzzles were searched on.
    pub trained_on: usize,
    /// The share of the objective that it saves on those, which flatters it.
    pub trained_gain: f64,
    /// The first order, the one found and `default`, on puzzles that were not searched on.
    pub held_out: Summary,
    /// The order found and random orders of the same rules, on the first of those puzzles.
    pub random: Summary,
}

/// One line of a search's log: a trial, and its order if that was the best so far.
#[derive(Serialize, Deserialize)]
struct TrialLine {
    trial: usize,
    better: Option<String>,
}

impl Lab {
    /// Looks for the arrangement of the order's rules, their parameters and the experiment's
    /// policies that makes the objective smallest. It keeps every rule.
    pub fn search(&self, experiment: &Experiment) -> Result<Found, LabError> {
        if self.shard != Shard::WHOLE {
            return Err(LabError::new("a search cannot be sharded: run one for each seed"));
        }
        let [given] = <[Order; 1]>::try_from(experiment.given()?)
            .map_err(|_| LabError::new("a search starts from one order"))?;
        experiment.crossed()?;
        let (puzzles, test) = split(experiment)?;
        let corpus = Corpus::default().puzzles(puzzles.iter().cloned());
        let rules = suited(&given, &corpus);
        let suits = |setting: &Setting| rules.iter().any(|r| r.name() == setting.rule.name());
        let tiers = given.phases().iter().map(|p| p.settings.iter().filter(|s| suits(s)).cloned());
        let first = match given.is_by_priority() && experiment.policies.is_empty() {
            true => given.with_tiers([tiers.flatten().collect()]),
            false => given.with_tiers(tiers.map(Vec::from_iter).filter(|tier| !tier.is_empty())),
        };
        if rules.is_empty() {
            return Err(LabError::new("no rule of the order suits these puzzles"));
        }
        let training = Experiment { corpus, ..experiment.clone() };
        let plan = Plan::new(&training, Kind::Compare, vec![(first.clone(), None, None)])?;
        let climb = Climb { experiment, plan: &plan, puzzles: &puzzles, jobs: self.jobs };
        let start = climb.standing(first, puzzles.len(), experiment.budget)?;
        if start.is_void() {
            return Err(LabError::new(
                "the order is stopped on every puzzle. The budget is the work of one run, where \
                 1G is about a second: what limits the search is its number of trials",
            ));
        }
        let (best, improvements) = self.climb(&climb, &start)?;

        let unsuited = given.settings().filter(|setting| !suits(setting));
        let preset = Preset::names().into_iter().find(|&name| name == given.name());
        let preset =
            preset.filter(|name| name.parse().is_ok_and(|p: Order| p.spec() == given.spec()));
        let order_file = restored(&best.order, unsuited).named("found").to_toml_before(preset);
        let order = Order::from_toml("found", &order_file)?;

        let mut orders = vec![given.clone(), order.clone()];
        orders.extend(Some(Order::usual()?).filter(|default| default.spec() != given.spec()));
        let judged =
            Experiment { corpus: test, orders, policies: Vec::new(), ..experiment.clone() };
        Ok(Found {
            held_out: self.compare(&judged)?,
            random: self.against_random(&climb, &start, &order, judged)?,
            order,
            order_file,
            objective: experiment.search.objective,
            trials: experiment.search.trials,
            improvements,
            trained_on: puzzles.len(),
            trained_gain: (start.value() as f64 - best.value() as f64)
                / start.value().max(1) as f64,
        })
    }

    /// Makes the trials that the log lacks. Each depends only on the best order before it.
    fn climb(&self, climb: &Climb<'_>, start: &Standing) -> Result<(Standing, usize), LabError> {
        let (experiment, settings) = (climb.experiment, &climb.experiment.search);
        let header = json!({
            "version": FORMAT,
            "command": "search",
            "provenance": climb.plan.header.provenance,
            "code": self.out.as_ref().map(|_| climb.plan.code()).transpose()?,
            "order": start.order.spec(),
            "policies": experiment.policies,
            "objective": settings.objective,
            "trials": settings.trials,
            "slowdown": settings.slowdown,
        });
        let (mut log, done, better) = match &self.out {
            Some(folder) => resume(folder, &header).map(|kept| (Some(kept.0), kept.1, kept.2))?,
            None => (None, 0, Vec::new()),
        };
        let (mut best, mut improvements) = (start.clone(), better.len());
        if let Some(spec) = better.last() {
            let order: Order = spec.parse()?;
            if order.rules().any(|rule| !climb.plan.usages.contains_key(rule.name())) {
                return Err(LabError::new("the search's log names a rule that it does not use"));
            }
            best = climb.standing(order, climb.puzzles.len(), experiment.budget)?;
        }
        for trial in done..settings.trials {
            let rival =
                climb.propose(&best, trial, &mut rng(experiment.seed, "trial", trial as u64))?;
            let spec = rival.spec();
            let won =
                if spec == best.order.spec() { None } else { climb.race(rival, &best, start)? };
            if let Some(log) = &mut log {
                log.append_json(&TrialLine { trial, better: won.is_some().then_some(spec) })?;
            }
            improvements += usize::from(won.is_some());
            best = won.unwrap_or(best);
            let share = (trial + 1) as f64 / settings.trials as f64;
            (self.watcher)(Progress { unit: "trials", done: trial as u64 + 1, share });
        }
        Ok((best, improvements))
    }

    fn against_random(
        &self,
        climb: &Climb<'_>,
        start: &Standing,
        found: &Order,
        mut judged: Experiment,
    ) -> Result<Summary, LabError> {
        judged.budget = judged.budget.min(start.dearest.saturating_mul(2).max(RANDOM_BUDGET));
        judged.orders = vec![found.clone()];
        let (tried, mut work) = (climb.puzzles.len().min(2), 1);
        for number in 1..=RANDOM_ORDERS {
            let mut settings: Vec<Setting> = start.order.settings().cloned().collect();
            permute(&mut rng(judged.seed, "random order", number), &mut settings);
            let order = Order::by_priority(&format!("random {number}"), settings);
            work += climb.standing(order.clone(), tried, judged.budget)?.work();
            judged.orders.push(order);
        }
        let affordable = (RANDOM_WORK * tried as u64 / work) as usize;
        judged.corpus = judged.corpus.first(affordable.max(RANDOM_PUZZLES));
        Lab { out: self.out.as_ref().map(|out| out.join("random")), ..self.clone() }
            .compare(&judged)
    }
}

/// The puzzles to search on, drawn at random, and the corpus of the others. A puzzle that stands
/// twice falls on one side only.
fn split(experiment: &Experiment) -> Result<(Vec<Puzzle>, Corpus), LabError> {
    let (corpus, settings) = (&experiment.corpus, &experiment.search);
    corpus.survey()?;
    let mut drawn = BTreeMap::new();
    for item in corpus.items() {
        let puzzle = item.read.map_err(LabError::new)?;
        let print = puzzle.fingerprint();
        drawn.insert((rng(experiment.seed, "split", print).u64(..), print), puzzle);
        if drawn.len() > settings.train.saturating_mul(2) {
            drawn.pop_last();
        }
    }
    let count = if settings.test.is_some() { drawn.len() } else { drawn.len() / 2 };
    let drawn: Vec<_> = drawn.into_iter().take(count.min(settings.train)).collect();
    let test = settings.test.as_ref().unwrap_or(corpus);
    let test = test.without(drawn.iter().map(|((_, print), _)| *print).collect());
    test.survey()?;
    if drawn.is_empty() || test.valid().next().is_none() {
        return Err(LabError::new(
            "a search needs some puzzles to search on, and others to report on",
        ));
    }
    Ok((drawn.into_iter().map(|(_, puzzle)| puzzle).collect(), test))
}

/// Puts back the rules that suited none of the puzzles, each before the first that is harder.
fn restored<'s>(order: &Order, unsuited: impl Iterator<Item = &'s Setting>) -> Order {
    let mut tiers: Vec<Vec<Setting>> = order.phases().iter().map(|p| p.settings.clone()).collect();
    for setting in unsuited {
        let harder = |other: &Setting| other.rule.difficulty() > setting.rule.difficulty();
        let last = tiers.len() - 1;
        let tier = tiers.iter().position(|tier| tier.iter().any(harder)).unwrap_or(last);
        let place = tiers[tier].iter().position(harder).unwrap_or(tiers[tier].len());
        tiers[tier].insert(place, setting.clone());
    }
    order.with_tiers(tiers)
}

/// The log of this search, how many trials it holds, and the orders that were better.
fn resume(folder: &Path, header: &Json) -> Result<(Log, usize, Vec<String>), LabError> {
    let path = folder.join("search.jsonl");
    let (mut log, mut entries) = (Log::open(&path)?, LogReader::open(&path));
    let (started, mut done, mut better) = (entries.advance()?.is_some(), 0, Vec::new());
    if started && entries.parse::<Json>()? != *header {
        return Err(LabError::at(
            folder,
            "it holds another search, or one by another build of the code. Choose another folder",
        ));
    }
    while started && entries.advance()?.is_some() {
        let trial: TrialLine = entries.parse()?;
        if trial.trial != done {
            return Err(entries.damaged(&format!("trial {done} is due here")));
        }
        better.extend(trial.better);
        done += 1;
    }
    log.resume(&entries)?;
    if !started {
        log.append_json(header)?;
    }
    Ok((log, done, better))
}
