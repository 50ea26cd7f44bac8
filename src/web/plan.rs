//! An order as the page edits it: rules that can be moved, or switched off.
//!
//! A name from a request is never parsed as `--order` would, since that may read a file.

use serde::{Deserialize, Serialize};

use crate::Order;
use crate::graph::Graph;
use crate::schedule::{self, OrderError, Preset};

/// The most rules that a plan can have.
const RULE_LIMIT: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PageOrder {
    pub name: String,
    policy: String,
    /// For a policy that draws at random. It is text, since JavaScript would round it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    /// Those of an order without phases have no name.
    phases: Vec<PlanPhase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlanPhase {
    name: String,
    title: String,
    rules: Vec<Switch>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Switch {
    /// A rule's name, with any parameters.
    spec: String,
    on: bool,
}

impl PlanPhase {
    fn specs(&self) -> impl Iterator<Item = &String> {
        self.rules.iter().filter(|entry| entry.on).map(|entry| &entry.spec)
    }
}

impl PageOrder {
    /// The rules of an order that suit a graph, or `None` if none does.
    pub fn of(order: &Order, graph: &Graph) -> Option<PageOrder> {
        let phases = order.phases().iter().filter_map(|phase| {
            let suited = phase.settings.iter().filter(|setting| setting.rule.suits(graph));
            let rules: Vec<Switch> = suited.map(|s| Switch { spec: s.spec(), on: true }).collect();
            let (name, title) = (phase.name.clone(), phase.title.clone());
            (rules.is_empty() == phase.settings.is_empty()).then_some(PlanPhase {
                name,
                title,
                rules,
            })
        });
        let (name, policy) = (order.name().to_owned(), order.policy().name.to_owned());
        let seed = order.chosen_seed().map(|seed| seed.to_string());
        let plan = PageOrder { name, policy, seed, phases: phases.collect() };
        plan.phases.iter().any(|phase| !phase.rules.is_empty()).then_some(plan)
    }

    /// The plans on offer for a graph: that of `first`, then those of the other presets.
    pub fn choices(first: &Order, graph: &Graph) -> Vec<PageOrder> {
        let names = Preset::names().into_iter().filter(|&name| name != first.name());
        let presets: Vec<Order> = names.filter_map(|name| name.parse().ok()).collect();
        [first]
            .into_iter()
            .chain(&presets)
            .filter_map(|order| PageOrder::of(order, graph))
            .collect()
    }

    /// The order of the rules that are on.
    pub fn order(&self) -> Result<Order, String> {
        if self.phases.iter().map(|phase| phase.rules.len() + 1).sum::<usize>() > RULE_LIMIT {
            return Err(format!("an order can have at most {RULE_LIMIT} rules"));
        }
        let phases = self
            .phases
            .iter()
            .map(|phase| schedule::Tier::new(&phase.name, &phase.title, phase.specs()));
        let seed = self.seed.as_ref().and_then(|seed| seed.parse().ok());
        let order = phases
            .collect::<Result<_, OrderError>>()
            .and_then(|phases| Order::of_phases(&self.name, &self.policy, seed, phases));
        order.map_err(|error| error.to_string())
    }

    /// Some rules by priority.
    pub fn order_of<'a>(specs: impl IntoIterator<Item = &'a String>) -> Result<Order, String> {
        let tier = schedule::Tier::new("", "", specs.into_iter().take(RULE_LIMIT));
        Ok(Order::by_priority("the order", tier.map_err(|error| error.to_string())?.settings))
    }

    /// The rules of a phase that are on.
    pub fn rules_in(&self, name: &str) -> Result<impl Iterator<Item = &String>, String> {
        let phase = self.phases.iter().find(|phase| phase.name == name);
        phase.map(PlanPhase::specs).ok_or_else(|| format!("the order has no phase {name:?}"))
    }

    /// The first named phase in which a rule is on.
    pub fn phase_of(&self, rule: &str) -> Option<&str> {
        self.named(|phase| phase.specs().any(|spec| spec.split(':').next() == Some(rule)))
    }

    /// The phase that has no rules, and so is the player's.
    pub fn manual_phase(&self) -> Option<&str> {
        self.named(|phase| phase.rules.is_empty())
    }

    fn named(&self, test: impl Fn(&PlanPhase) -> bool) -> Option<&str> {
        let mut named = self.phases.iter().filter(|phase| !phase.name.is_empty());
        named.find(|phase| test(phase)).map(|phase| &*phase.name)
    }
}
