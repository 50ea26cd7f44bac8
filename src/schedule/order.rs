//! Orders: which rules run, in what order, under which policy.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::policies::PRIORITY;
use super::{PolicyPlugin, order_file};
use crate::rule::{RegistryError, Rule, Setting, nearest};

/// The preset that holds every linked rule.
const DEFAULT: &str = "default";

/// Why an order cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OrderError(pub(super) String);

impl From<RegistryError> for OrderError {
    fn from(error: RegistryError) -> Self {
        OrderError(error.to_string())
    }
}

/// An order file under a name that `--order` knows. Register it with `inventory::submit!`.
#[derive(Debug)]
pub struct Preset {
    name: &'static str,
    toml: &'static str,
}

inventory::collect!(Preset);

impl Preset {
    /// Names the text of an order file.
    pub const fn new(name: &'static str, toml: &'static str) -> Preset {
        Preset { name, toml }
    }

    /// The names of all presets.
    pub fn names() -> Vec<&'static str> {
        let mut names: Vec<&str> = inventory::iter::<Preset>.into_iter().map(|p| p.name).collect();
        names.sort_unstable();
        names.insert(0, DEFAULT);
        names
    }
}

/// Rules that run together. An order without phases is one phase with no name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phase {
    pub name: String,
    pub title: String,
    pub settings: Vec<Setting>,
}

/// The rules to run, in order, with their parameters and a policy.
///
/// `"…".parse()` reads what `--order` takes: a preset, a TOML file, or rule names joined by commas.
/// A name can be followed by parameters, as in `naked-subset:size=5`.
///
/// ```
/// let order = "basic".parse::<hence::Order>()?.without(["x-wing"])?;
/// assert!(order.rules().all(|rule| rule.name() != "x-wing"));
/// # Ok::<(), hence::schedule::OrderError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Order {
    name: Arc<str>,
    policy: &'static PolicyPlugin,
    phases: Arc<[Phase]>,
}

impl Order {
    pub(super) fn assemble(name: &str, policy: &'static PolicyPlugin, phases: Vec<Phase>) -> Order {
        Order { name: name.into(), policy, phases: phases.into() }
    }

    pub(crate) fn by_priority(name: &str, settings: Vec<Setting>) -> Order {
        Order::assemble(name, &PRIORITY, vec![Phase { settings, ..Phase::default() }])
    }

    /// The `default` order: every linked rule that does not ask to stay out, easiest first.
    pub fn all() -> Result<Order, OrderError> {
        let rules = Rule::all()?.into_iter().filter(|rule| rule.in_default);
        Ok(Order::by_priority(DEFAULT, rules.map(Setting::of).collect()))
    }

    /// The rules that the search runs at every node.
    pub(crate) fn propagation() -> Order {
        let rules = Rule::all().unwrap_or_default().into_iter().filter(|rule| rule.propagates());
        Order::by_priority("propagation", rules.map(Setting::of).collect())
    }

    /// Reads the text of an order file. `name` stands in errors, and for a name that it lacks.
    pub fn from_toml(name: &str, toml: &str) -> Result<Order, OrderError> {
        order_file::parse(name, toml)
    }

    pub(super) fn preset(name: &str) -> Option<Result<Order, OrderError>> {
        if Preset::names().iter().filter(|&&known| known == name).count() > 1 {
            return Some(Err(OrderError(format!("two presets are named `{name}`"))));
        }
        let preset = inventory::iter::<Preset>.into_iter().find(|preset| preset.name == name);
        preset
            .map(|p| Order::from_toml(name, p.toml))
            .or_else(|| (name == DEFAULT).then(Order::all))
    }

    /// Reads names joined by commas. A preset among them stands for its rules.
    fn list(spec: &str) -> Result<Order, OrderError> {
        let mut settings = Vec::new();
        for entry in spec.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            if let Some(preset) = Order::preset(entry) {
                settings.extend(preset?.settings().cloned());
            } else if Rule::linked(entry).is_none()
                && let Some(preset) = nearest(entry, Preset::names().into_iter())
            {
                let entry = entry.escape_debug();
                return Err(OrderError(format!(
                    "unknown order `{entry}` (did you mean `{preset}`?)"
                )));
            } else {
                settings.push(Order::single(entry)?);
            }
        }
        if settings.is_empty() {
            return Err(OrderError("the order names no rule".into()));
        }
        Ok(Order::by_priority(spec, settings))
    }

    /// Reads one rule's name, with any parameters.
    pub(crate) fn single(entry: &str) -> Result<Setting, OrderError> {
        order_file::entry(entry).map_err(OrderError)
    }

    /// The same order without these rules.
    pub fn without(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Order, OrderError> {
        let mut phases = self.phases.to_vec();
        for name in names {
            let name = Rule::named(name.as_ref().trim())?.name();
            phases.iter_mut().for_each(|phase| phase.settings.retain(|s| s.rule.name() != name));
        }
        Ok(Order { phases: phases.into(), ..self })
    }

    /// What it was called: a preset's name, a file's, or the list as it was typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules, in order.
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.settings().map(|setting| setting.rule)
    }

    pub(crate) fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.phases.iter().flat_map(|phase| &phase.settings)
    }

    pub(crate) fn phases(&self) -> &[Phase] {
        &self.phases
    }

    pub(crate) fn is_by_priority(&self) -> bool {
        self.policy.name == PRIORITY.name
    }

    pub(crate) fn policy(&self) -> &'static PolicyPlugin {
        self.policy
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(spec: &str) -> Result<Order, OrderError> {
        if let Some(preset) = Order::preset(spec) {
            return preset;
        }
        let is_file = Rule::linked(spec).is_none()
            && (spec.contains(['/', '\\', '.']) || Path::new(spec).is_file());
        if is_file { order_file::read(spec) } else { Order::list(spec) }
    }
}
