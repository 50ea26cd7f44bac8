//! What a trace records of its order, as plain data: a reader needs none of its plugins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::graph::UnitKind;
use crate::step::{Origin, Shape};

/// The rules that suited the puzzle, and how they were run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub order: Vec<String>,
    pub policy: String,
    pub phases: Vec<Phase>,
    pub parameters: Vec<Parameters>,
    pub declared: BTreeMap<String, Declared>,
    /// Whether a stored trace was read by its restatement, for want of its family.
    pub restated: bool,
    /// Whether it was stored in format 1.
    pub is_format_1: bool,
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
    /// Whether it is no built-in rule, even if it has the name of one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outside: bool,
    /// The kind of unit that it binds to, which only a linked rule says.
    #[serde(skip)]
    pub on: Option<UnitKind>,
    /// Whether it says that it has no use on the trace's puzzle, as only a linked rule can.
    #[serde(skip)]
    pub unsuited: bool,
}

impl Declared {
    pub fn origin(&self) -> Origin {
        if self.outside { Origin::Outside } else { Origin::BuiltIn }
    }
}
