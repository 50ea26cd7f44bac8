//! Reads and writes order files. `docs/orders.md` describes them.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::order::Tier;
use super::order_insertion::Insertion;
use super::policies::{PHASES, PRIORITY};
use super::{Order, OrderError};
use crate::parse::printable;
use crate::parse::toml_file::{self, TomlFault};
use crate::rule::Setting;

const VERSION: u32 = 1;

type RuleList = Vec<Spanned<toml::Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    policy: Option<Spanned<String>>,
    seed: Option<u64>,
    rules: Option<Spanned<RuleList>>,
    tiers: Option<Spanned<Vec<RuleList>>>,
    #[serde(default)]
    phase: Vec<PhaseTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PhaseTable {
    name: Spanned<String>,
    #[serde(default)]
    title: String,
    rules: RuleList,
}

pub(super) fn read(path: &Path) -> Result<Order, OrderError> {
    parse(&path.to_string_lossy(), &toml_file::read(path, "order").map_err(OrderError)?)
}

pub(super) fn parse(source: &str, text: &str) -> Result<Order, OrderError> {
    assemble(source, text).map_err(|fault| OrderError(toml_file::report(source, text, fault)))
}

fn assemble(source: &str, text: &str) -> Result<Order, TomlFault> {
    let mut file: OrderFile = toml_file::versioned(text, "order", VERSION)?;
    let insertions = take_insertions(&mut file)?;
    let (mut policy, mut seed) = (file.policy, file.seed);
    let (phases, implied) = match (&file.rules, &file.tiers, file.phase.is_empty()) {
        // A preset that only has rules put into it keeps its tiers and its policy.
        (Some(rules), None, true)
            if !insertions.is_empty()
                && let [only] = &rules.get_ref()[..]
                && let Some(preset) = only.get_ref().as_str().and_then(Order::preset) =>
        {
            let preset = preset.map_err(|error| (only.span(), error.0))?;
            policy.get_or_insert_with(|| Spanned::new(0..0, preset.tuned_policy()));
            seed.get_or_insert(preset.seed);
            (preset.phases().to_vec(), PRIORITY)
        }
        (Some(rules), None, true) => (vec![tier(rules.get_ref())?], PRIORITY),
        (None, Some(tiers), true) => {
            (tiers.get_ref().iter().map(tier).collect::<Result<_, _>>()?, PRIORITY)
        }
        (None, None, false) => (phases(file.phase)?, PHASES),
        (None, None, true) => {
            return Err((0..0, "an order needs `rules`, `tiers` or `[[phase]]` tables".into()));
        }
        (rules, tiers, _) => {
            let span = rules.as_ref().map(Spanned::span).or(tiers.as_ref().map(Spanned::span));
            let cause = "give either `rules`, `tiers` or `[[phase]]` tables, not several";
            return Err((span.unwrap_or(0..0), cause.into()));
        }
    };
    let policy = policy.unwrap_or_else(|| Spanned::new(0..0, implied.name.to_owned()));
    let name = printable(file.name.as_deref().unwrap_or(source));
    let order = Order::assemble(&name, &PRIORITY, phases).seeded(seed);
    let order = order.under(policy.get_ref()).map_err(|error| (policy.span(), error.0))?;
    insertions.iter().try_fold(order, |order, it| {
        order.inserting(it.get_ref()).map_err(|error| (it.span(), error.0))
    })
}

/// Takes out of every list the entries that say where they go.
fn take_insertions(file: &mut OrderFile) -> Result<Vec<Spanned<Insertion>>, TomlFault> {
    let mut insertions = Vec::new();
    let tiers = file.tiers.iter_mut().flat_map(Spanned::get_mut);
    let lists = file.rules.iter_mut().map(Spanned::get_mut).chain(tiers);
    for list in lists.chain(file.phase.iter_mut().map(|phase| &mut phase.rules)) {
        for entry in std::mem::take(list) {
            match insertion(entry.get_ref()).map_err(|cause| (entry.span(), cause))? {
                Some(insertion) => insertions.push(Spanned::new(entry.span(), insertion)),
                None => list.push(entry),
            }
        }
    }
    Ok(insertions)
}

fn insertion(entry: &toml::Value) -> Result<Option<Insertion>, String> {
    let mut spec = entry.as_str().unwrap_or_default().to_owned();
    if let Some(mut table) = entry.as_table().cloned() {
        for side in ["after", "before"] {
            if let Some(toml::Value::String(anchor)) = table.remove(side) {
                spec += &format!(":{side}={anchor}");
            }
        }
        if !spec.is_empty() {
            spec = setting(&table.into())?.spec() + &spec;
        }
    }
    Insertion::parse(&spec).map_err(|error| error.0)
}

/// `rest` names a preset, whose other rules follow those of the last tier.
pub(super) fn write(order: &Order, rest: Option<&str>) -> String {
    let quoted = |text: &str| serde_json::Value::from(printable(text)).to_string();
    let list = |rank: usize, indent: &str| {
        let specs = order.phases()[rank].settings.iter().map(Setting::spec);
        let rest = rest.filter(|_| rank + 1 == order.phases().len()).map(str::to_owned);
        let lines = specs.chain(rest).map(|spec| format!("{indent}    {},\n", quoted(&spec)));
        format!("[\n{}{indent}]", lines.collect::<String>())
    };
    let (name, policy) = (quoted(order.name()), quoted(&order.tuned_policy()));
    let mut text = format!("version = {VERSION}\nname = {name}\npolicy = {policy}\n");
    if order.policy().is_seeded() {
        text += &format!("seed = {}\n", order.seed);
    }
    match order.phases() {
        [only] if only.name.is_empty() => text + &format!("rules = {}\n", list(0, "")),
        tiers if tiers.iter().all(|tier| tier.name.is_empty()) => {
            let tiers = (0..tiers.len()).map(|rank| format!("    {},\n", list(rank, "    ")));
            text + &format!("tiers = [\n{}]\n", tiers.collect::<String>())
        }
        phases => phases.iter().enumerate().fold(text, |text, (rank, phase)| {
            let (name, title, rules) = (quoted(&phase.name), quoted(&phase.title), list(rank, ""));
            format!("{text}\n[[phase]]\nname = {name}\ntitle = {title}\nrules = {rules}\n")
        }),
    }
}

fn phases(tables: Vec<PhaseTable>) -> Result<Vec<Tier>, TomlFault> {
    let mut phases: Vec<Tier> = Vec::new();
    for table in tables {
        let name = printable(table.name.get_ref());
        if name.is_empty() || phases.iter().any(|phase| phase.name == name) {
            return Err((table.name.span(), "each phase needs a name of its own".into()));
        }
        phases.push(Tier { name, title: printable(&table.title), ..tier(&table.rules)? });
    }
    Ok(phases)
}

fn tier(rules: &RuleList) -> Result<Tier, TomlFault> {
    let mut tier = Tier::default();
    for rule in rules {
        let added = match rule.get_ref() {
            toml::Value::String(spec) => tier.add(spec).map_err(|error| error.0),
            table => setting(table).map(|setting| tier.settings.push(setting)),
        };
        added.map_err(|cause| (rule.span(), cause))?;
    }
    Ok(tier)
}

fn setting(value: &toml::Value) -> Result<Setting, String> {
    let name = value.get("name").and_then(toml::Value::as_str);
    let name = name.ok_or(r#"a rule is "name" or { name = "name", parameter = 3 }"#)?;
    let mut setting = Order::single(name).map_err(|error| error.0)?;
    for (key, value) in value.as_table().into_iter().flatten().filter(|(key, _)| *key != "name") {
        // Reading took the key to its plain form, which a parameter's name need not be.
        let mut names = setting.rule.parameters().iter().map(|parameter| parameter.name);
        let key = names.find(|name| crate::parse::key(name) == *key).unwrap_or(key);
        setting.set(key, value.as_integer().and_then(|value| value.try_into().ok()))?;
    }
    Ok(setting)
}
