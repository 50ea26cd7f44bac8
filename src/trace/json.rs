//! A whole trace as one JSON object. `docs/trace.schema.json` is its schema.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::method::{Declared, Method, Parameters, Phase};
use super::wire::{Name, WireReason, WireStep};
use super::{Counters, Outcome, Run, Trace};
use crate::{families, read};

const VERSION: u32 = Trace::FORMAT;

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
struct WireTrace<'a> {
    version: u32,
    #[serde(borrow)]
    kind: Name<'a>,
    puzzle: serde_json::Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    declared: Option<Restated>,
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
    counters: Counters,
}

/// An outside family's puzzle as a puzzle file, with the final grid as that spells it. A reader that
/// lacks the family takes these.
#[derive(Serialize, Deserialize)]
struct Restated {
    puzzle: serde_json::Value,
    grid: String,
}

impl Restated {
    fn of(trace: &Trace) -> Option<Restated> {
        let puzzle =
            Some(&trace.puzzle).filter(|puzzle| !read::FamilyPlugin::is_built_in(puzzle.kind()))?;
        let restated = families::restate(puzzle)?;
        let own = |cell| puzzle.graph().cell_at(restated.graph().position(cell));
        let grid = restated.spell(restated.graph().cells().map(|c| trace.grid[own(c)?.index()]));
        Some(Restated { puzzle: restated.to_json(), grid })
    }
}

/// What can be learnt from an object that does not read as a trace.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
    outcome: Option<String>,
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (graph, method, counters) = (self.puzzle.graph(), &*self.method, self.counters());
        let used = method.declared.iter().filter(|(name, _)| counters.rules.contains_key(*name));
        let phase_name = |run: &Run| Name(method.phases[run.phase].name.as_str().into());
        WireTrace {
            version: VERSION,
            kind: Name(self.puzzle.kind().into()),
            puzzle: self.puzzle.to_json(),
            declared: Restated::of(self),
            order: Cow::Borrowed(&method.order),
            policy: Name(method.policy.as_str().into()),
            phases: Cow::Borrowed(&method.phases),
            parameters: Cow::Borrowed(&method.parameters),
            rules: used.map(|(name, declared)| (Name(name.into()), *declared)).collect(),
            outcome: self.outcome,
            grid: self.grid(),
            steps: self.steps.iter().map(|step| WireStep::new(graph, step)).collect(),
            runs: self.runs.iter().map(|run| (phase_name(run), run.steps)).collect(),
            conflict: self.conflict.as_ref().and_then(|reason| WireReason::new(graph, reason)),
            cut_short: Cow::Borrowed(&self.cut_short),
            counters,
        }
        .serialize(serializer)
    }
}

impl Trace {
    /// The version of the stored format that this release writes.
    pub const FORMAT: u32 = 1;

    /// The trace as one line of JSON, as `hence explain --format json` writes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a trace holds nothing that JSON cannot")
    }

    /// Reads a stored trace. That checks its form alone; [`Trace::verify`] checks what it claims.
    pub fn from_json(text: &str) -> Result<Trace, TraceError> {
        let wire: WireTrace<'_> =
            serde_json::from_str(text).map_err(|error| unreadable(text, &error))?;
        if wire.version != VERSION {
            return Err(wrong_version(wire.version));
        }
        // A trace that restates its puzzle is an outside family's, whatever its kind is called here.
        let (kind, options) = (&*wire.kind.0, read::Options::default().with_kind(&wire.kind.0));
        let is_linked = options.check().is_ok() && !read::FamilyPlugin::is_built_in(kind);
        let (puzzle, grid) = match &wire.declared {
            Some(_) if is_linked => (read::from_json(&wire.puzzle, &options), &wire.grid),
            Some(Restated { puzzle, grid }) => (read::from_trace("custom", puzzle), grid),
            None => (read::from_trace(kind, &wire.puzzle), &wire.grid),
        };
        let puzzle =
            puzzle.map_err(|fault| format!("its puzzle cannot be read: {}", fault.cause))?;
        let graph = puzzle.graph();
        let mut steps = Vec::with_capacity(wire.steps.len());
        for (number, step) in (1..).zip(&wire.steps) {
            steps.push(step.resolve(graph).map_err(|cause| format!("step {number}: {cause}"))?);
        }
        let conflict = wire.conflict.map(|reason| reason.resolve(graph)).transpose();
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
            }),
            outcome: wire.outcome,
            cut_short: wire.cut_short.into_owned(),
            claimed: Some(Box::new(wire.counters)),
            puzzle,
            steps,
        })
    }
}

fn wrong_version(version: u32) -> TraceError {
    format!("this trace is in format {version}, and this Hence reads format {VERSION}").into()
}

#[cold]
fn unreadable(text: &str, error: &serde_json::Error) -> TraceError {
    match serde_json::from_str::<Header>(text) {
        Ok(Header { version: Some(version), .. }) if version != VERSION => wrong_version(version),
        Ok(Header { outcome: Some(outcome), .. }) if outcome == "invalid" => {
            "this is no trace: it records that a puzzle could not be read".to_owned().into()
        }
        _ => {
            let what = if error.is_eof() { "the trace is cut short" } else { "this is no trace" };
            let cause = format!("{what}: {}", crate::parse::json_cause(error));
            TraceError { place: Some((error.line(), error.column())), cause }
        }
    }
}
