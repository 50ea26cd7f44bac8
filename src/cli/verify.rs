//! `hence verify`

use serde::Serialize;
use serde_json::json;

use super::args::{Common, Format};
use super::output::Status;
use super::{Error, batch, input};
use crate::check::{Trust, Verification};
use crate::{Lang, Solver, Trace, Verdict, say};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file of traces from `explain --format json`, or `-` for standard input
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<String>,
    /// Where a trace assumes a unique solution, settle that by a search
    #[arg(long)]
    prove_unique: bool,
    /// Fail a trace that has steps with no reason
    #[arg(long)]
    strict: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Summary {
    valid: bool,
    checked: usize,
    unchecked: usize,
    assumes_unique: bool,
    trusts: Vec<Trust>,
    /// Whether the puzzle has one solution, if a search was asked for and needed, and ended.
    unique: Option<bool>,
    /// The number of the first bad step.
    step: Option<usize>,
    pub error: Option<String>,
}

impl Summary {
    pub fn of(found: &Verification) -> Summary {
        Summary {
            valid: found.is_valid(),
            checked: found.checked,
            unchecked: found.unchecked,
            assumes_unique: found.assumes_unique,
            trusts: found.trusts.clone(),
            unique: None,
            step: found.flaw.as_ref().and_then(|flaw| Some(flaw.step.as_ref()?.0)),
            error: found.flaw.as_ref().map(ToString::to_string),
        }
    }

    fn reject(&mut self, cause: &str) {
        (self.valid, self.error) = (false, Some(cause.to_owned()));
    }

    /// Uniqueness belongs to the premises, whatever a player has added.
    fn settle_uniqueness(&mut self, trace: &Trace, solver: &mut Solver) {
        let premises =
            trace.puzzle().clone().with_progress([], []).expect("the premises were checked");
        let verdict = solver.solve(&premises);
        self.unique =
            (verdict != Verdict::Unknown).then_some(matches!(verdict, Verdict::Unique(_)));
        match verdict {
            Verdict::Unique(_) => {}
            Verdict::Multiple(..) => {
                self.reject("it assumes a unique solution, and there are several")
            }
            // A proof that no solution can be the only one, and that there is none, do not conflict.
            Verdict::None if trace.conflict().is_some() => {}
            Verdict::None => self.reject("it assumes a unique solution, and there is none"),
            Verdict::Unknown => {
                self.reject("it assumes a unique solution, and time ran out on proving that")
            }
        }
    }

    pub fn sentence(&self, lang: Lang) -> String {
        let Summary { checked, unchecked, .. } = *self;
        if let Some(error) = &self.error {
            return say!(lang, "Not valid: {error}.", "Non valide : {error}.");
        }
        let proven = match unchecked {
            0 => say!(
                lang,
                "Verified. Steps proven: {checked}.",
                "Vérifié. Étapes prouvées : {checked}."
            ),
            _ => say!(
                lang,
                "No flaw found, but not verified. Steps proven: {checked}. Unchecked, for want of a reason: {unchecked}.",
                "Aucun défaut, mais non vérifié. Étapes prouvées : {checked}. Non vérifiées, faute de raison : {unchecked}."
            ),
        };
        let trusts = self.trusts.iter().map(|trust| match trust {
            Trust::Entries => lang.pick("the player's entries", "les saisies du joueur"),
            Trust::Declared => lang.pick(
                "that the declared cells and units restate the puzzle",
                "que les cases et les unités déclarées traduisent la grille",
            ),
            Trust::Rules => lang.pick(
                "the shapes that the trace declares for its rules",
                "les formes que la trace déclare pour ses règles",
            ),
        });
        let trusts = match trusts.collect::<Vec<_>>().join(lang.pick("; ", " ; ")) {
            none if none.is_empty() => none,
            trusts => say!(lang, " Taken on trust: {trusts}.", " Admis sans preuve : {trusts}."),
        };
        proven + &trusts + match (self.assumes_unique, self.unique) {
            (false, _) | (_, Some(false)) => "",
            (true, Some(true)) => lang.pick(
                " It assumes a unique solution, and a search proved that.",
                " La trace suppose une solution unique, ce qu'une recherche a prouvé.",
            ),
            (true, None) => lang.pick(
                " It assumes a unique solution, which `verify --prove-unique` settles.",
                " La trace suppose une solution unique, ce que tranche `verify --prove-unique`.",
            ),
        }
    }
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (traces, lang) = (input::traces(&args.traces), common.lang());
    batch::run(traces, common.jobs(), common.solvers()?, |solver, record, out| {
        let (record, trace) = match record
            .and_then(|record| record.parse().map(|trace| (record, trace)))
        {
            Ok(read) => read,
            Err(error) => {
                let fields = json!({"valid": false, "checked": 0, "unchecked": 0, "assumes_unique": false, "trusts": []});
                return out.invalid(common.format, &error, fields);
            }
        };
        let mut summary = Summary::of(&trace.verify());
        if args.strict && summary.valid && summary.unchecked > 0 {
            summary.reject("some steps give no reason");
        }
        if args.prove_unique && summary.valid && summary.assumes_unique {
            summary.settle_uniqueness(&trace, solver);
        }
        out.fail_unless(summary.valid);
        match (common.format, &summary.error) {
            (Format::Json, _) => out.json(&summary),
            (Format::Text, _) => out.line(&[&(record.place() + ":"), &summary.sentence(lang)]),
            (Format::Line, Some(error)) => out.line(&["flawed:", error]),
            (Format::Line, None) => {
                let assumes = if summary.assumes_unique && summary.unique.is_none() {
                    " assumes-unique"
                } else {
                    ""
                };
                out.line(&[&format!("valid {} {}{assumes}", summary.checked, summary.unchecked)]);
            }
        }
    })
}
