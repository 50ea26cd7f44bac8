//! An order as the page edits it: rules that can be moved, or switched off.
//!
//! It holds the rules of every family, and the page shows those that suit its puzzle.
//! A name from a request is never parsed as `--order` would, since that may read a file.

use serde::{Deserialize, Serialize};

use crate::Order;
use crate::graph::Graph;
use crate::schedule::{self, OrderError, Preset};

/// The most rules that a plan can have.
const RULE_LIMIT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PageOrder {
    pub name: String,
    /// Its name, with any parameters.
    policy: String,
    /// For a policy that draws at random. It is text, since JavaScript would round it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    /// Those of an order without phases have no name.
    phases: Vec<PlanPhase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PlanPhase {
    name: String,
    title: String,
    rules: Vec<Switch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    fn of(order: &Order) -> PageOrder {
        let phases = order.phases().iter().map(|phase| PlanPhase {
            name: phase.name.clone(),
            title: phase.title.clone(),
            rules: phase.settings.iter().map(|s| Switch { spec: s.spec(), on: true }).collect(),
        });
        let (name, policy) = (order.name().to_owned(), order.tuned_policy());
        let seed = order.chosen_seed().map(|seed| seed.to_string());
        PageOrder { name, policy, seed, phases: phases.collect() }
    }

    /// The preset of its name, if it is just what that has for a graph. Otherwise it stays as it is.
    pub fn completed(self, graph: &Graph) -> PageOrder {
        let is_same = |preset: &Order| {
            let suited = preset.settings().filter(|setting| setting.rule.suits(graph));
            let own = self.phases.iter().flat_map(PlanPhase::specs).cloned();
            preset.tuned_policy() == self.policy && suited.map(|setting| setting.spec()).eq(own)
        };
        let preset = Preset::names().contains(&&*self.name).then(|| self.name.parse().ok());
        preset.flatten().filter(is_same).as_ref().map_or(self, PageOrder::of)
    }

    /// The plans on offer for a graph: that of `first`, its short path, then the other presets.
    pub fn choices(first: &Order, graph: &Graph) -> Vec<PageOrder> {
        let names = Preset::names().into_iter().filter(|&name| name != first.name());
        let presets: Vec<Order> = names.filter_map(|name| name.parse().ok()).collect();
        let mut orders = [vec![first.clone()], presets].concat();
        orders.retain(|order| order.rules().any(|rule| rule.suits(graph)));
        let plain = orders.first().filter(|order| !order.is_short());
        if let Some(Ok(short)) = plain.map(|order| order.clone().with_policy("short")) {
            orders.insert(1, short);
        }
        orders.iter().map(PageOrder::of).collect()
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

    pub fn is_short(&self) -> bool {
        self.policy.split(':').next() == Some("short")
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

    /// The phase that comes after another, or the first.
    pub fn phase_after(&self, phase: Option<&str>) -> Option<&str> {
        let mut names = self.phases.iter().map(|phase| &*phase.name);
        if let Some(phase) = phase {
            names.find(|&name| name == phase)?;
        }
        names.next()
    }

    fn named(&self, test: impl Fn(&PlanPhase) -> bool) -> Option<&str> {
        let mut named = self.phases.iter().filter(|phase| !phase.name.is_empty());
        named.find(|phase| test(phase)).map(|phase| &*phase.name)
    }
}
