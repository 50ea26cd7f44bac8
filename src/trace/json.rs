//! A whole trace as one JSON object. `docs/trace.schema.json` is its schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::method::{Declared, Method, Parameters, Phase};
use super::wire::{Name, WireReason, WireStep};
use super::{Counters, Outcome, Run, Skipped, Trace};
use crate::puzzle::Puzzle;
use crate::step::{Origin, RuleName};

/// Format 1 does not say which rules were built in. These were.
static FORMAT_1_RULES: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("format-1-rules.txt").lines().collect());

/// Why some text is no trace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct TraceError {
    /// The line and column, from 1, for a fault in the JSON itself.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
}

impl From<String> for TraceError {
    fn from(cause: String) -> Self {
        TraceError { place: None, cause }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WireTrace<'a> {
    version: u32,
    #[serde(borrow)]
    pub kind: Name<'a>,
    pub puzzle: serde_json::Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declared: Option<Restated>,
    order: Cow<'a, [String]>,
    policy: Name<'a>,
    #[serde(default, skip_serializing_if = "<[Phase]>::is_empty")]
    phases: Cow<'a, [Phase]>,
    parameters: Cow<'a, [Parameters]>,
    /// Only the rules that made a step.
    rules: BTreeMap<Name<'a>, Declared>,
    outcome: Outcome,
    grid: String,
    steps: Vec<WireStep<'a>>,
    /// Each run's phase, and how many steps it made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runs: Vec<(Name<'a>, usize)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conflict: Option<WireReason<'a>>,
    #[serde(default, skip_serializing_if = "<[String]>::is_empty")]
    cut_short: Cow<'a, [String]>,
    #[serde(default)]
    skipped: Cow<'a, [Skipped]>,
    counters: Counters,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Cow<'a, str>>,
}

/// An outside family's puzzle as a puzzle file, with the final grid as that spells it. A reader that
/// lacks the family takes these.
#[derive(Serialize, Deserialize)]
pub(crate) struct Restated {
    pub puzzle: serde_json::Value,
    pub grid: String,
}

/// What can be learnt from an object that does not read as a trace.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
    outcome: Option<String>,
}

impl Trace {
    /// The version of the stored format that this release writes. It reads every earlier one too.
    pub const FORMAT: u32 = 2;
}

impl<'a> WireTrace<'a> {
    pub fn new(trace: &'a Trace, declared: Option<Restated>) -> Self {
        let (graph, method, counters) = (trace.puzzle.graph(), &*trace.method, trace.counters());
        let used = method.declared.iter().filter(|(name, _)| counters.rules.contains_key(*name));
        let phase_name = |run: &Run| Name(method.phases[run.phase].name.as_str().into());
        WireTrace {
            version: Trace::FORMAT,
            kind: Name(trace.puzzle.kind().into()),
            puzzle: trace.puzzle.to_json(),
            declared,
            order: Cow::Borrowed(&method.order),
            policy: Name(method.policy.as_str().into()),
            phases: Cow::Borrowed(&method.phases),
            parameters: Cow::Borrowed(&method.parameters),
            rules: used.map(|(name, declared)| (Name(name.into()), *declared)).collect(),
            outcome: trace.outcome,
            grid: trace.grid(),
            steps: trace.steps.iter().map(|step| WireStep::new(graph, step)).collect(),
            runs: trace.runs.iter().map(|run| (phase_name(run), run.steps)).collect(),
            conflict: trace.conflict.as_ref().and_then(|reason| WireReason::new(graph, reason)),
            cut_short: Cow::Borrowed(&trace.cut_short),
            skipped: Cow::Borrowed(&trace.skipped),
            counters,
            warnings: trace
                .puzzle
                .warnings(crate::Lang::En)
                .into_iter()
                .map(Cow::Borrowed)
                .collect(),
        }
    }

    /// `cause` words a fault in the JSON.
    pub fn parse(
        text: &'a str,
        cause: fn(&serde_json::Error) -> String,
    ) -> Result<Self, TraceError> {
        let mut wire: WireTrace<'_> =
            serde_json::from_str(text).map_err(|error| unreadable(text, &error, cause))?;
        check_version(wire.version)?;
        for (name, declared) in wire.rules.iter_mut().filter(|_| wire.version == 1) {
            declared.outside = FORMAT_1_RULES.binary_search(&&*name.0).is_err();
        }
        Ok(wire)
    }

    /// The trace, on its puzzle or on the `restated` one. `name` gives a rule its name here.
    pub fn resolve(
        self,
        puzzle: Puzzle,
        restated: bool,
        name: fn(&str, Option<Origin>) -> Result<RuleName, String>,
    ) -> Result<Trace, TraceError> {
        let (graph, wire) = (puzzle.graph(), self);
        let grid = wire.declared.as_ref().filter(|_| restated).map_or(&wire.grid, |it| &it.grid);
        let declared =
            wire.rules.iter().map(|(rule, it)| (&*rule.0, name(&rule.0, Some(it.origin()))));
        let declared: BTreeMap<&str, _> = declared.collect();
        let name = |rule: &str| declared.get(rule).cloned().unwrap_or_else(|| name(rule, None));
        for rule in wire.cut_short.iter().chain(wire.skipped.iter().map(|skipped| &skipped.rule)) {
            name(rule)?;
        }
        let mut steps = Vec::with_capacity(wire.steps.len());
        for (number, step) in (1..).zip(&wire.steps) {
            steps.push(
                step.resolve(graph, &name).map_err(|cause| format!("step {number}: {cause}"))?,
            );
        }
        let conflict = wire.conflict.map(|reason| reason.resolve(graph, &name)).transpose();
        let runs = wire.runs.iter().map(|&(ref name, steps)| {
            let phase = wire.phases.iter().position(|phase| phase.name == name.0);
            Ok(Run { phase: phase.ok_or_else(|| format!("it has no phase {:?}", name.0))?, steps })
        });
        Ok(Trace {
            conflict: conflict.map_err(|cause| format!("its conflict: {cause}"))?,
            grid: puzzle.unspell(grid).ok_or("its grid does not fit its puzzle".to_owned())?,
            runs: runs.collect::<Result<_, String>>()?,
            method: Arc::new(Method {
                order: wire.order.into_owned(),
                policy: wire.policy.0.into_owned(),
                phases: wire.phases.into_owned(),
                parameters: wire.parameters.into_owned(),
                declared: wire
                    .rules
                    .into_iter()
                    .map(|(name, d)| (name.0.into_owned(), d))
                    .collect(),
                restated,
                is_format_1: wire.version == 1,
            }),
            outcome: wire.outcome,
            cut_short: wire.cut_short.into_owned(),
            skipped: wire.skipped.into_owned(),
            claimed: Some(Box::new(wire.counters)),
            puzzle,
            steps,
        })
    }
}

fn check_version(version: u32) -> Result<(), TraceError> {
    let newest = Trace::FORMAT;
    (1..=newest).contains(&version).then_some(()).ok_or_else(|| {
        format!("this trace is in format {version}, and this Hence reads formats 1 to {newest}")
            .into()
    })
}

#[cold]
fn unreadable(
    text: &str,
    error: &serde_json::Error,
    cause: fn(&serde_json::Error) -> String,
) -> TraceError {
    match serde_json::from_str::<Header>(text) {
        Ok(Header { version: Some(version), .. }) if let Err(error) = check_version(version) => {
            error
        }
        Ok(Header { outcome: Some(outcome), .. }) if outcome == "invalid" => {
            "this is no trace: it records that a puzzle could not be read".to_owned().into()
        }
        _ => {
            let what = if error.is_eof() { "the trace is cut short" } else { "this is no trace" };
            let cause = format!("{what}: {}", cause(error));
            TraceError { place: Some((error.line(), error.column())), cause }
        }
    }
}
