//! What a trace records of its order, as plain data: a reader needs none of its plugins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rule::{Rule, Setting};
use crate::step::Shape;

/// The rules that suited the puzzle, and how they were run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub order: Vec<String>,
    pub policy: String,
    pub phases: Vec<Phase>,
    pub parameters: Vec<Parameters>,
    pub declared: BTreeMap<String, Declared>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Phase {
    pub name: String,
    pub title: String,
}

/// The parameters of one entry of the order. A rule can stand in an order twice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parameters {
    /// The entry's rank in the order, from 1.
    pub entry: usize,
    pub rule: String,
    pub values: BTreeMap<String, usize>,
}

/// What the checker holds a rule to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub shape: Shape,
    pub assumes_unique: bool,
}

impl Declared {
    pub fn of(rule: &Rule) -> Declared {
        Declared { shape: rule.shape(), assumes_unique: rule.assumes_unique() }
    }
}

impl Method {
    /// `phases` are names and titles. A phase with no name stands for an order without phases.
    pub fn new<'a>(
        policy: &str,
        phases: impl Iterator<Item = (&'a str, &'a str)>,
        settings: impl Iterator<Item = &'a Setting>,
    ) -> Method {
        let phases = phases.filter(|(name, _)| !name.is_empty());
        let phases = phases.map(|(name, title)| Phase { name: name.into(), title: title.into() });
        let mut method =
            Method { policy: policy.into(), phases: phases.collect(), ..Method::default() };
        for (entry, Setting { rule, values }) in (1..).zip(settings) {
            let name = rule.name().to_owned();
            if !values.is_empty() {
                let names = rule.parameters().iter().map(|parameter| parameter.name.to_owned());
                let values = names.zip(values.iter().copied()).collect();
                method.parameters.push(Parameters { entry, rule: name.clone(), values });
            }
            method.declared.insert(name.clone(), Declared::of(rule));
            method.order.push(name);
        }
        method
    }
}
