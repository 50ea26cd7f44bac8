//! Ablation: what each rule is worth, left out of the whole order and added to its easiest rules.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::plan::{JournalHeader, Kind, Plan, Planned};
use super::record::{Ending, Record};
use super::worker::{Finish, Worker};
use super::{Corpus, Experiment, Lab, LabError, Summary};
use crate::rule::{Rule, Setting};
use crate::{Order, Puzzle};

/// By default, the base has the order's rules that are easier than this.
const BASE_BELOW: f32 = 2.5;
/// The arms of the whole order and of the base.
pub(super) const WHOLE: usize = 0;
pub(super) const BASE: usize = 1;

/// The rules that, added to the base in place of one rule, always got at least as far.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Subsumption {
    /// The rule.
    pub rule: String,
    /// On how many puzzles it took the base further. With few, others may subsume it by luck.
    pub puzzles: u64,
    /// The rules that subsume it, in the order's sequence.
    pub subsumed_by: Vec<String>,
}

impl Lab {
    /// Runs the order whole and without each rule, then its base alone and with each other rule.
    pub fn ablate(&self, experiment: &Experiment) -> Result<Summary, LabError> {
        let order = experiment.only_order("an ablation")?;
        let (base, rules) = (experiment.base_of(&order), suited(&order, &experiment.corpus));
        let mut entries = vec![(order.clone(), None, None), (base.clone(), None, None)];
        for name in rules.iter().map(|rule| rule.name()) {
            let without = order.clone().without([name])?.named(&format!("without {name}"));
            entries.push((without, Some(WHOLE), Some(name)));
        }
        entries.extend(additions(&order, &base, &rules, BASE));
        self.run(Plan::new(experiment, Kind::Ablate, entries)?, &experiment.corpus)
    }
}

impl Experiment {
    fn base_of(&self, order: &Order) -> Order {
        self.base.clone().unwrap_or_else(|| {
            let easiest = order.settings().filter(|setting| setting.rule.difficulty() < BASE_BELOW);
            Order::by_priority("base", easiest.cloned().collect())
        })
    }
}

/// The rules of an order that suit some puzzle, each once.
pub(super) fn suited(order: &Order, corpus: &Corpus) -> Vec<&'static Rule> {
    let mut unsuited: BTreeMap<&str, &Rule> = order.rules().map(|r| (r.name(), r)).collect();
    let mut last: Option<Puzzle> = None;
    for puzzle in corpus.valid() {
        if last.is_none_or(|last| !std::sync::Arc::ptr_eq(last.graph(), puzzle.graph())) {
            unsuited.retain(|_, rule| !rule.suits(puzzle.graph()));
        }
        last = Some(puzzle);
    }
    let mut seen = BTreeSet::new();
    order.rules().filter(|r| !unsuited.contains_key(r.name()) && seen.insert(r.name())).collect()
}

/// The base with each rule that it lacks, as the order sets that rule.
fn additions(order: &Order, base: &Order, rules: &[&'static Rule], against: usize) -> Vec<Planned> {
    let lacking = rules.iter().filter(|rule| base.rules().all(|has| has.name() != rule.name()));
    let addition = |rule: &&'static Rule| {
        let own = order.settings().filter(|setting| setting.rule.name() == rule.name());
        let tiers = base.phases().iter().map(|phase| phase.settings.clone());
        let with = base.with_tiers(tiers.chain([own.cloned().collect::<Vec<Setting>>()]));
        (with.named(&format!("base with {}", rule.name())), Some(against), Some(rule.name()))
    };
    lacking.map(addition).collect()
}

impl Plan {
    /// Each order, and each of their rules on its base, so that every rule gets to run.
    pub(super) fn additions(experiment: &Experiment) -> Result<Plan, LabError> {
        let orders = experiment.crossed()?;
        let mut entries: Vec<Planned> = orders.iter().map(|o| (o.clone(), None, None)).collect();
        for order in &orders {
            let mut rules = suited(order, &experiment.corpus);
            rules.retain(|rule| entries.iter().all(|entry| entry.2 != Some(rule.name())));
            entries.extend(additions(order, &experiment.base_of(&orders[0]), &rules, 0));
        }
        Plan::new(experiment, Kind::Compare, entries)
    }
}

fn added(header: &JournalHeader) -> impl Iterator<Item = usize> + Clone {
    (0..header.orders.len()).filter(|&arm| header.orders[arm].against == Some(BASE))
}

/// For each added rule that took the base further, notes the others that got as far.
pub(super) fn note_covers(
    header: &JournalHeader,
    finishes: &[Option<Finish>],
    record: &mut Record,
) {
    let Some(base) = &finishes[BASE] else { return };
    for arm in added(header) {
        if let Some(finish) = finishes[arm].as_ref().filter(|finish| !base.covers(finish)) {
            let covers = |&other: &usize| {
                other != arm && finishes[other].as_ref().is_some_and(|other| other.covers(finish))
            };
            let run = &mut record.runs[Record::span(header, arm).start];
            run.covered_by = Some(added(header).filter(covers).collect());
        }
    }
}

/// By added rule's arm: on how many puzzles it got anywhere, and the arms that covered it on all.
#[derive(Default)]
pub(super) struct Covers(BTreeMap<usize, (u64, Vec<usize>)>);

impl Covers {
    pub fn add(&mut self, header: &JournalHeader, record: &Record) {
        for arm in added(header) {
            if let Some(covers) = &record.runs[Record::span(header, arm).start].covered_by {
                let (puzzles, always) = self.0.entry(arm).or_insert_with(|| (0, covers.clone()));
                always.retain(|other| covers.contains(other));
                *puzzles += 1;
            }
        }
    }

    pub fn finish(self, header: &JournalHeader) -> Vec<Subsumption> {
        let rule = |arm: usize| header.orders[arm].rule.clone().unwrap_or_default();
        let subsumption = |(arm, (puzzles, always)): (usize, (u64, Vec<usize>))| Subsumption {
            rule: rule(arm),
            puzzles,
            subsumed_by: always.into_iter().map(rule).collect(),
        };
        self.0.into_iter().map(subsumption).collect()
    }
}

/// Rules of the experiment's order that solve a puzzle, and that no longer do without any one of
/// them. The hardest are dropped first. There are none if the whole order does not solve it.
pub fn minimal_rules(experiment: &Experiment, puzzle: &Puzzle) -> Result<Option<Order>, LabError> {
    let whole = experiment.only_order("a minimal set")?;
    let alone = Experiment { corpus: Corpus::default().puzzles([]), ..experiment.clone() };
    let plan = Plan::comparison(&alone)?;
    let mut worker = Worker::new(&plan);
    let mut solves = |order: &Order| {
        let run = worker.again(order, puzzle)?;
        Ok::<_, LabError>(run.filter(|run| run.0.ending == Ending::Solved).map(|run| run.1))
    };
    let Some(steps) = solves(&whole)? else { return Ok(None) };
    let idle = whole.rules().map(Rule::name).filter(|&name| steps.iter().all(|s| s.rule() != name));
    let used = whole.clone().without(idle)?;
    let mut order = if solves(&used)?.is_some() { used } else { whole };
    // A rule can be needed only because of another, so the passes go on until one drops nothing.
    loop {
        let mut rules: Vec<&Rule> = order.rules().collect();
        rules.sort_by(|a, b| a.difficulty().total_cmp(&b.difficulty()));
        for rule in rules.iter().rev() {
            let fewer = order.clone().without([rule.name()])?;
            order = if solves(&fewer)?.is_some() { fewer } else { order };
        }
        if order.rules().count() == rules.len() {
            let order = match order.is_by_priority() {
                true => order.with_tiers([order.settings().cloned().collect()]),
                false => order,
            };
            let spec = order.spec();
            return Ok(Some(order.named(&spec)));
        }
    }
}
