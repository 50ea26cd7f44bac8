//! Placing: where in an order a rule belongs, and what it is worth there.

use std::collections::BTreeSet;

use serde::Serialize;

use super::ablate::suited;
use super::plan::{Kind, Plan};
use super::{Experiment, Lab, LabError, Objective, OrderSummary, Summary};
use crate::Order;
use crate::rule::Rule;

/// The best place for a rule by one measure, among those where the order solves the most.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// What is smallest there.
    pub objective: Objective,
    /// Where it is, as in `after x-wing`.
    pub place: String,
    /// Its rank among the summary's orders. That order's comparison says what the rule is worth.
    pub order: usize,
    /// The options that give that order to any command.
    pub options: Vec<String>,
}

impl Lab {
    /// Runs the order without a rule, then with it in each place, and sets each against the first.
    /// `rule` is a name, with any parameters. [`Summary::places`] has the best.
    pub fn place(&self, experiment: &Experiment, rule: &str) -> Result<Summary, LabError> {
        let (order, setting) = (experiment.only_order("placing a rule")?, Order::single(rule)?);
        let (name, corpus) = (setting.rule.name(), &experiment.corpus);
        let alone = Order::by_priority("", vec![setting.clone()]);
        corpus.survey()?;
        if suited(&alone, corpus).is_empty() && corpus.valid().next().is_some() {
            return Err(LabError::new(format!("`{name}` suits none of these puzzles")));
        }
        let mut without = order.clone().without([name])?;
        if order.rules().any(|rule| rule.name() == name) {
            without = without.named(&format!("{} without {name}", order.name()));
        }
        let mut anchors: BTreeSet<&str> =
            suited(&without, corpus).into_iter().map(Rule::name).collect();
        if anchors.is_empty() {
            corpus.items().try_for_each(|item| item.read.map(drop)).map_err(LabError::new)?;
            return Err(LabError::new("no other rule of the order suits these puzzles"));
        }
        // A bare name keeps the parameters that the order gives the rule.
        let base = if rule.contains(':') { &without } else { &order };
        let mut entries = vec![(without.clone(), None, None)];
        for tier in without.phases() {
            let names = tier.settings.iter().map(|setting| setting.rule.name());
            for (rank, anchor) in names.filter(|name| anchors.remove(name)).enumerate() {
                // Under `priority`, the start of a tier is the same place as the end of the last.
                let opens = rank == 0 && (entries.len() == 1 || !order.is_by_priority());
                for side in opens.then_some("before").into_iter().chain(["after"]) {
                    let entry = format!("{}:{side}={anchor}", setting.spec());
                    entries.push((base.clone().with_rule(&entry)?, Some(0), Some(name)));
                }
            }
        }
        self.run(Plan::new(experiment, Kind::Place, entries)?, corpus)
    }
}

/// Where an order of a placing has the rule, which the end of its name says.
pub(super) fn place_of(order: &OrderSummary) -> String {
    order.name.rsplit(':').next().unwrap_or_default().replace('=', " ")
}

/// The best place by each objective. Of equals, it is the one with the least work, then the last.
/// Nothing is best if a rule is unsound, since its wrong steps look like gains.
pub(super) fn best(summary: &Summary) -> Vec<Place> {
    let best = |objective: Objective| {
        let orders = summary.orders.iter().enumerate().rev();
        let figures = orders.filter_map(|(rank, order)| {
            let differences = &order.comparison.as_ref()?.differences;
            let figures = [differences[objective.measure()].mean, differences["work"].mean];
            Some((rank, order, (-(order.solved as f64), figures)))
        });
        let (order, it, _) =
            figures.reduce(|best, next| if next.2 < best.2 { next } else { best })?;
        Some(Place { objective, place: place_of(it), order, options: it.options.clone() })
    };
    let objectives = [Objective::Work, Objective::Steps, Objective::Effort].into_iter();
    objectives
        .filter(|_| summary.unsound.is_empty() && summary.puzzles > 0)
        .flat_map(best)
        .collect()
}
