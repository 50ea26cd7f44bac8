//! Orders: which rules run, in what order, under which policy.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::order_insertion::Insertion;
use super::policies::{PRIORITY, SMALL};
use super::short::SHORT;
use super::{Policy, PolicyPlugin, order_file};
use crate::parse::printable;
use crate::plugin::{Plugin, nearest, registered};
use crate::rule::{Parameter, RegistryError, Rule, Setting};

/// The preset that holds every linked rule.
const DEFAULT: &str = "default";

/// The seed of an order that names none.
const SEED: u64 = 1;

thread_local! {
    /// The presets that are being read, one within another, and whether each is built in.
    static OPEN: RefCell<Vec<(&'static str, bool)>> = const { RefCell::new(Vec::new()) };
}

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
///
/// It takes the place of a built-in preset of its name, which it may list among its rules.
#[derive(Debug)]
pub struct Preset {
    name: &'static str,
    toml: &'static str,
    built_in: bool,
}

registered!(Preset, name);

impl Preset {
    /// Names the text of an order file.
    pub const fn new(name: &'static str, toml: &'static str) -> Preset {
        Preset { name, toml, built_in: false }
    }

    /// The names of all presets.
    pub fn names() -> Vec<&'static str> {
        let names = Preset::linked().into_iter().map(|preset| preset.name);
        [DEFAULT].into_iter().chain(names.filter(|&name| name != DEFAULT)).collect()
    }
}

/// Whether the parameters that are being read for a rule are meant for another: a built-in preset's
/// are for the built-in rule, and one that has taken its place need not have them.
fn is_meant_for_another(rule: &Rule) -> bool {
    rule.replaces_built_in() && OPEN.with_borrow(|open| open.last().is_some_and(|it| it.1))
}

/// A built-in policy, or the one that has taken its place.
fn linked(policy: &'static PolicyPlugin) -> &'static PolicyPlugin {
    PolicyPlugin::named(policy.name).unwrap_or(policy)
}

/// Rules that run together. A phase is a tier with a name, and a plain list is one tier.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tier {
    pub name: String,
    pub title: String,
    pub settings: Vec<Setting>,
}

impl Tier {
    /// A phase of these rules, each a rule's name with any parameters, or a preset's.
    pub fn new<'s>(
        name: &str,
        title: &str,
        mut specs: impl Iterator<Item = &'s String>,
    ) -> Result<Tier, OrderError> {
        let mut phase =
            Tier { name: printable(name), title: printable(title), settings: Vec::new() };
        specs.try_for_each(|spec| phase.add(spec))?;
        Ok(phase)
    }

    /// Adds a rule with any parameters, or those rules of a preset that it does not have already.
    pub(super) fn add(&mut self, spec: &str) -> Result<(), OrderError> {
        let Some(preset) = Order::preset(spec).transpose()? else {
            return Order::single(spec).map(|setting| self.settings.push(setting));
        };
        let had: Vec<String> = self.settings.iter().map(Setting::spec).collect();
        self.settings.extend(preset.settings().filter(|it| !had.contains(&it.spec())).cloned());
        Ok(())
    }

    pub fn unnamed(settings: Vec<Setting>) -> Tier {
        Tier { settings, ..Tier::default() }
    }
}

/// The rules to run, in order, with their parameters and a policy.
///
/// `"…".parse()` reads what `--order` takes: a preset, a TOML file, or rule names joined by commas.
/// A name can be followed by parameters, as in `naked-subset:size=5`. Semicolons part tiers, and
/// `@` adds a policy, as in `basic@fifo`. `basic,skyscraper:after=x-wing` puts a rule in a place.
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
    pub(super) seed: u64,
    /// A value for each of the policy's parameters.
    tuning: Vec<usize>,
    phases: Arc<[Tier]>,
}

impl Order {
    pub(super) fn assemble(name: &str, policy: &'static PolicyPlugin, phases: Vec<Tier>) -> Order {
        let tuning = policy.parameters().iter().map(|parameter| parameter.default).collect();
        Order { name: name.into(), policy, seed: SEED, tuning, phases: phases.into() }
    }

    pub(super) fn seeded(self, seed: Option<u64>) -> Order {
        Order { seed: seed.unwrap_or(SEED), ..self }
    }

    /// An order from its parts. Its phases must each have a name of their own, or none have any.
    pub(crate) fn of_phases(
        name: &str,
        policy: &str,
        seed: Option<u64>,
        phases: Vec<Tier>,
    ) -> Result<Order, OrderError> {
        let names: BTreeSet<&str> = phases.iter().map(|phase| &*phase.name).collect();
        if names.len() < phases.len() && names != [""].into()
            || names.len() > 1 && names.contains("")
        {
            return Err(OrderError("each phase needs a name of its own".into()));
        } else if phases.is_empty() {
            return Err(OrderError("the order names no rule".into()));
        }
        Order::assemble(&printable(name), &PRIORITY, phases).seeded(seed).under(policy)
    }

    pub(crate) fn by_priority(name: &str, settings: Vec<Setting>) -> Order {
        Order::assemble(name, linked(&PRIORITY), vec![Tier::unnamed(settings)])
    }

    /// The `default` order: every linked rule that does not ask to stay out, easiest first. Its
    /// tiers are the whole numbers of difficulty, which keep other policies off the dearest rules.
    pub fn all() -> Result<Order, OrderError> {
        let rules: Vec<&Rule> = Rule::all()?.into_iter().filter(|rule| rule.in_default).collect();
        let tiers = rules.chunk_by(|a, b| a.difficulty().floor() == b.difficulty().floor());
        let tiers =
            tiers.map(|tier| Tier::unnamed(tier.iter().copied().map(Setting::of).collect()));
        Ok(Order::assemble(DEFAULT, linked(&SMALL), tiers.collect()).with_last_resort())
    }

    /// The same order, and then the rules that offer to be a last resort.
    pub(crate) fn with_last_resort(self) -> Order {
        let offers = Rule::all().unwrap_or_default().into_iter().filter_map(Setting::last_resort);
        let mut tier = Tier::unnamed(offers.collect());
        if tier.settings.is_empty() || self.settings().any(|setting| setting.is_last_resort) {
            return self;
        } else if self.phases.iter().any(|phase| !phase.name.is_empty()) {
            tier.name = "last resort".into();
        }
        Order { phases: self.phases.iter().cloned().chain([tier]).collect(), ..self }
    }

    /// What the name `default` stands for: [`Order::all`], unless a preset has taken its place.
    pub(crate) fn usual() -> Result<Order, OrderError> {
        DEFAULT.parse()
    }

    /// The rules that the search runs at every node, under the built-in policy whatever is linked.
    pub(crate) fn propagation() -> Order {
        Order::propagation_without(&[], &[])
    }

    /// The same without some of them. The easier rules of `order` stand in for those.
    pub(super) fn propagation_without(names: &[&str], order: &[Setting]) -> Order {
        let (lost, kept): (Vec<&Rule>, Vec<&Rule>) =
            Rule::propagating().into_iter().partition(|rule| names.contains(&rule.name()));
        let stands_in = |it: &&Setting| {
            !it.rule.propagates() && lost.iter().any(|lost| it.rule.grade() < lost.grade())
        };
        let settings =
            kept.into_iter().map(Setting::of).chain(order.iter().filter(stands_in).cloned());
        Order::assemble("propagation", &PRIORITY, vec![Tier::unnamed(settings.collect())])
    }

    /// Reads the text of an order file. `name` stands in errors, and for a name that it lacks.
    pub fn from_toml(name: &str, toml: &str) -> Result<Order, OrderError> {
        order_file::parse(name, toml)
    }

    pub(super) fn preset(name: &str) -> Option<Result<Order, OrderError>> {
        let preset = match Preset::find(name, "presets") {
            Ok(Some(preset)) => preset,
            Ok(None) => return (name == DEFAULT).then(Order::all),
            Err(cause) => return Some(Err(OrderError(cause))),
        };
        // Within a preset, its own name stands for the one that it has taken the place of.
        let original = inventory::iter::<Preset>.into_iter().find(|it| it.label() == (name, true));
        let is_unread = |it: &&Preset| OPEN.with_borrow(|open| !open.contains(&it.label()));
        let Some(preset) = [preset].into_iter().chain(original).find(is_unread) else {
            let circular = || Err(OrderError(format!("the preset `{name}` lists itself")));
            return Some(if name == DEFAULT { Order::all() } else { circular() });
        };
        OPEN.with_borrow_mut(|open| open.push(preset.label()));
        let order = Order::from_toml(name, preset.toml);
        OPEN.with_borrow_mut(Vec::pop);
        Some(order)
    }

    /// Reads what `--order` takes. A file's path starts in `folder`.
    pub(crate) fn parse_in(folder: &Path, spec: &str) -> Result<Order, OrderError> {
        if let Some(preset) = Order::preset(spec) {
            return preset;
        }
        let path = folder.join(spec);
        let exists = Rule::linked(spec).is_none() && path.is_file();
        let is_path = spec.contains(['/', '\\']) || spec.contains('.') && !spec.contains('=');
        match spec.rsplit_once('@') {
            Some((rules, policy)) if !exists && !policy.contains(['/', '\\', '.', ',']) => {
                Order::parse_in(folder, rules.trim())?.with_policy(policy)
            }
            _ if !exists && let Some((rest, insertions)) = Order::take_insertions(spec)? => {
                let order = Order::parse_in(folder, &rest)?;
                Ok(insertions.iter().try_fold(order, Order::inserting)?.named(spec))
            }
            _ if exists || is_path => order_file::read(&path),
            _ => {
                let tiers = spec.split(';').map(Order::list);
                Ok(Order::assemble(spec, linked(&PRIORITY), tiers.collect::<Result<_, _>>()?))
            }
        }
    }

    /// The entries that say where they go, if there are any, and the order that they go into.
    fn take_insertions(spec: &str) -> Result<Option<(String, Vec<Insertion>)>, OrderError> {
        let (mut tiers, mut insertions) = (Vec::new(), Vec::new());
        for tier in spec.split(';') {
            let mut kept = Vec::new();
            for entry in tier.split(',') {
                match Insertion::parse(entry)? {
                    Some(insertion) => insertions.push(insertion),
                    None => kept.push(entry.trim()),
                }
            }
            tiers.extend((!kept.is_empty()).then(|| kept.join(",")));
        }
        Ok((!insertions.is_empty()).then(|| (tiers.join(";"), insertions)))
    }

    pub(super) fn inserting(self, insertion: &Insertion) -> Result<Order, OrderError> {
        let mut phases = self.phases.to_vec();
        insertion.apply(&mut phases)?;
        Ok(Order { phases: phases.into(), ..self })
    }

    /// The same order with a rule put in, or moved, as in `skyscraper:after=x-wing`.
    pub(crate) fn with_rule(self, entry: &str) -> Result<Order, OrderError> {
        let placeless = || OrderError(format!("`{entry}` does not say where it goes"));
        let name = format!("{},{entry}", self.name);
        Ok(self.inserting(&Insertion::parse(entry)?.ok_or_else(placeless)?)?.named(&name))
    }

    /// Reads names joined by commas. A preset among them stands for its rules.
    fn list(spec: &str) -> Result<Tier, OrderError> {
        let mut tier = Tier::default();
        for entry in spec.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            if Rule::linked(entry).is_none()
                && let Some(preset) = nearest(entry, Preset::names().into_iter())
                    .filter(|_| !Preset::names().contains(&entry))
            {
                let entry = entry.escape_debug();
                return Err(OrderError(format!(
                    "unknown order `{entry}` (did you mean `{preset}`?)"
                )));
            }
            tier.add(entry)?;
        }
        if tier.settings.is_empty() {
            return Err(OrderError("the order names no rule".into()));
        }
        Ok(tier)
    }

    /// Reads `name` or `name:parameter=3:other=4`.
    pub(crate) fn single(entry: &str) -> Result<Setting, OrderError> {
        let mut parts = entry.split(':').map(str::trim);
        let rule = Rule::named(parts.next().unwrap_or_default())?;
        let mut setting = Setting::of(rule);
        for part in parts.filter(|_| !is_meant_for_another(rule)) {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            setting.read(&printable(key.trim()), value.trim()).map_err(OrderError)?;
        }
        Ok(setting)
    }

    /// The same order without these rules. Its suppositions do without them too.
    pub fn without(
        self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Order, OrderError> {
        let mut phases = self.phases.to_vec();
        for name in names {
            let rule = Rule::named(name.as_ref().trim())?;
            for phase in &mut phases {
                phase.settings.retain(|setting| setting.rule.name() != rule.name());
                phase.settings.iter_mut().for_each(|setting| setting.leave_out(rule));
            }
        }
        Ok(Order { phases: phases.into(), ..self })
    }

    /// The same rules under another policy: its name, with any parameters, as in `short:width=4`.
    /// One that draws at random takes a seed, as in `random:seed=7`.
    pub fn with_policy(self, policy: &str) -> Result<Order, OrderError> {
        let order = self.under(policy)?;
        let name = format!("{}@{}", order.name, order.policy_spec());
        Ok(order.named(&name))
    }

    /// The same, and it keeps its name.
    pub(super) fn under(self, policy: &str) -> Result<Order, OrderError> {
        let mut parts = policy.split(':').map(str::trim);
        let plugin = PolicyPlugin::named(parts.next().unwrap_or_default()).map_err(OrderError)?;
        let (name, parameters) = (plugin.name, plugin.parameters());
        let tuning = parameters.iter().map(|parameter| parameter.default).collect();
        let mut order = Order { policy: plugin, tuning, ..self };
        for (key, value) in parts.map(|part| part.split_once('=').unwrap_or((part, ""))) {
            if plugin.is_seeded() {
                let misspelt = || OrderError(format!("a seed is written `{name}:seed=7`"));
                order.seed = value.parse().ok().filter(|_| key == "seed").ok_or_else(misspelt)?;
            } else if parameters.is_empty() {
                return Err(OrderError(format!("`{name}` takes no parameter")));
            } else {
                let (key, value) = (printable(key.trim()), value.trim().parse().ok());
                Parameter::set((name, parameters), &mut order.tuning, &key, value)
                    .map_err(OrderError)?;
            }
        }
        Ok(order)
    }

    /// The same order under another name.
    pub fn named(self, name: &str) -> Order {
        Order { name: name.into(), ..self }
    }

    /// The same policy on other rules.
    pub(crate) fn with_tiers(&self, tiers: impl IntoIterator<Item = Vec<Setting>>) -> Order {
        Order { phases: tiers.into_iter().map(Tier::unnamed).collect(), ..self.clone() }
    }

    /// All its rules, tiers and parameters and its policy, as `--order` takes them.
    pub fn spec(&self) -> String {
        let tiers =
            self.phases.iter().filter(|phase| !phase.settings.is_empty()).map(|phase| {
                phase.settings.iter().map(Setting::spec).collect::<Vec<_>>().join(",")
            });
        let rules = tiers.collect::<Vec<_>>().join(";");
        if self.has(&PRIORITY) { rules } else { format!("{rules}@{}", self.policy_spec()) }
    }

    /// The text of an order file that holds it.
    pub fn to_toml(&self) -> String {
        order_file::write(self, None)
    }

    /// The same, with the rules of a preset to follow its own.
    pub(crate) fn to_toml_before(&self, preset: Option<&str>) -> String {
        order_file::write(self, preset)
    }

    /// Its policy, as [`Order::with_policy`] takes it.
    pub(crate) fn policy_spec(&self) -> String {
        let policy = self.tuned_policy();
        self.chosen_seed().into_iter().fold(policy, |policy, seed| format!("{policy}:seed={seed}"))
    }

    /// The same without its seed.
    pub(crate) fn tuned_policy(&self) -> String {
        self.policy.name.to_owned() + &Parameter::spec(self.policy.parameters(), &self.tuning)
    }

    /// Its seed, if its policy draws at random and it is not the usual one.
    pub(crate) fn chosen_seed(&self) -> Option<u64> {
        Some(self.seed).filter(|&seed| self.policy.is_seeded() && seed != SEED)
    }

    pub(crate) fn start_policy(&self) -> Box<dyn Policy> {
        self.policy.start(self.seed, &self.tuning)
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

    pub(crate) fn phases(&self) -> &[Tier] {
        &self.phases
    }

    fn has(&self, policy: &PolicyPlugin) -> bool {
        self.policy.label() == policy.label()
    }

    /// Whether its policy is the built-in `priority`, or `small`, which goes through the rules alike.
    pub(crate) fn is_by_priority(&self) -> bool {
        self.has(&PRIORITY) || self.prefers_small()
    }

    pub(crate) fn prefers_small(&self) -> bool {
        self.has(&SMALL)
    }

    /// Whether its policy is the built-in `short`, which plans the whole path before its first step.
    pub(crate) fn is_short(&self) -> bool {
        self.has(&SHORT)
    }

    /// The same order, under its name, with the first step of each rule however large.
    pub(crate) fn with_first_steps(self) -> Order {
        if self.prefers_small() { Order { policy: &PRIORITY, ..self } } else { self }
    }

    pub(crate) fn policy(&self) -> &'static PolicyPlugin {
        self.policy
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(spec: &str) -> Result<Order, OrderError> {
        Order::parse_in(Path::new(""), spec)
    }
}
