//! Reads order files. `docs/orders.md` describes them.

use std::fs::File;
use std::io::Read;
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use toml::Spanned;

use super::order::Phase;
use super::policies::{PHASES, PRIORITY};
use super::{Order, OrderError, PolicyPlugin};
use crate::rule::{Rule, Setting};

const VERSION: u32 = 1;
const SIZE_LIMIT: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    policy: Option<Spanned<String>>,
    rules: Option<Spanned<Vec<Spanned<toml::Value>>>>,
    #[serde(default)]
    phase: Vec<PhaseTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PhaseTable {
    name: Spanned<String>,
    #[serde(default)]
    title: String,
    rules: Vec<Spanned<toml::Value>>,
}

/// Read first and alone, since a later version may have keys that this one refuses.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

/// The place and the cause of a fault.
type Fault = (Range<usize>, String);

pub(super) fn read(path: &str) -> Result<Order, OrderError> {
    let fail = |cause: String| OrderError(format!("{}: {cause}", printable(path)));
    let file = File::open(path).map_err(|error| fail(format!("cannot read the order: {error}")))?;
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    decoded.take(SIZE_LIMIT + 1).read_to_end(&mut bytes).map_err(|e| fail(e.to_string()))?;
    if bytes.len() as u64 > SIZE_LIMIT {
        return Err(fail("an order file can be at most 1 MiB".into()));
    }
    parse(path, &String::from_utf8_lossy(&bytes))
}

pub(super) fn parse(source: &str, text: &str) -> Result<Order, OrderError> {
    assemble(source, text).map_err(|(span, cause)| {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        OrderError(printable(&format!("{source}:{line}:{column}: {cause}")))
    })
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn assemble(source: &str, text: &str) -> Result<Order, Fault> {
    let syntax =
        |error: toml::de::Error| (error.span().unwrap_or(0..0), error.message().to_owned());
    if let Some(version) = toml::from_str::<Header>(text).map_err(syntax)?.version
        && *version.get_ref() != VERSION
    {
        let cause =
            format!("this order is in format {version}, and this Hence reads format {VERSION}");
        return Err((version.span(), cause));
    }
    let file: OrderFile = toml::from_str(text).map_err(syntax)?;
    let (phases, implied) = match (file.rules, file.phase.is_empty()) {
        (Some(rules), true) => {
            (vec![Phase { settings: settings(rules.get_ref())?, ..Phase::default() }], PRIORITY)
        }
        (None, false) => (phases(file.phase)?, PHASES),
        (Some(rules), false) => {
            return Err((
                rules.span(),
                "give either `rules` or `[[phase]]` tables, not both".into(),
            ));
        }
        (None, true) => return Err((0..0, "an order needs `rules` or `[[phase]]` tables".into())),
    };
    let policy = file.policy.unwrap_or_else(|| Spanned::new(0..0, implied.name.to_owned()));
    let policy = PolicyPlugin::named(policy.get_ref()).map_err(|cause| (policy.span(), cause))?;
    Ok(Order::assemble(&printable(file.name.as_deref().unwrap_or(source)), policy, phases))
}

fn phases(tables: Vec<PhaseTable>) -> Result<Vec<Phase>, Fault> {
    let mut phases: Vec<Phase> = Vec::new();
    for table in tables {
        let name = printable(table.name.get_ref());
        if name.is_empty() || phases.iter().any(|phase| phase.name == name) {
            return Err((table.name.span(), "each phase needs a name of its own".into()));
        }
        phases.push(Phase {
            name,
            title: printable(&table.title),
            settings: settings(&table.rules)?,
        });
    }
    Ok(phases)
}

/// A preset among the rules stands for its own.
fn settings(rules: &[Spanned<toml::Value>]) -> Result<Vec<Setting>, Fault> {
    let mut settings = Vec::new();
    for rule in rules {
        match rule.get_ref().as_str().and_then(Order::preset) {
            Some(preset) => {
                settings.extend(preset.map_err(|error| (rule.span(), error.0))?.settings().cloned())
            }
            None => settings.push(setting(rule.get_ref()).map_err(|cause| (rule.span(), cause))?),
        }
    }
    Ok(settings)
}

fn setting(value: &toml::Value) -> Result<Setting, String> {
    let name = value.as_str().or_else(|| value.get("name")?.as_str());
    let mut setting =
        entry(name.ok_or(r#"a rule is "name" or { name = "name", parameter = 3 }"#)?)?;
    for (key, value) in value.as_table().into_iter().flatten().filter(|(key, _)| *key != "name") {
        setting.set(key, value.as_integer().and_then(|value| value.try_into().ok()))?;
    }
    Ok(setting)
}

/// Reads `name` or `name:parameter=3:other=4`.
pub(super) fn entry(text: &str) -> Result<Setting, String> {
    let mut parts = text.split(':').map(str::trim);
    let rule = Rule::named(parts.next().unwrap_or_default()).map_err(|error| error.to_string())?;
    let mut setting = Setting::of(rule);
    for part in parts {
        let (key, value) = part.split_once('=').unwrap_or((part, ""));
        setting.set(&printable(key.trim()), value.trim().parse().ok())?;
    }
    Ok(setting)
}
