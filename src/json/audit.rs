//! The result of `verify`.

use serde::Serialize;

use crate::check::Trust;
use crate::{Lang, Solver, Trace, Verdict, say};

/// What the checker says of a trace. It serialises as `hence verify` writes it.
#[derive(Debug, Serialize)]
pub struct Audit {
    pub(crate) valid: bool,
    pub(crate) checked: usize,
    pub(crate) unchecked: usize,
    pub(crate) assumes_unique: bool,
    trusts: Vec<Trust>,
    /// Whether the puzzle has one solution, if a search was asked for and needed, and ended.
    pub(crate) unique: Option<bool>,
    /// The number of the first bad step.
    step: Option<usize>,
    pub(crate) error: Option<String>,
}

impl Audit {
    /// Checks a trace. If `strict`, a step with no reason fails it. A `prover` settles by a search
    /// whether the solution is unique, where the trace assumes so.
    pub fn of(trace: &Trace, strict: bool, prover: Option<&mut Solver>) -> Audit {
        let found = trace.verify();
        let mut audit = Audit {
            valid: found.is_valid(),
            checked: found.checked,
            unchecked: found.unchecked,
            assumes_unique: found.assumes_unique,
            trusts: found.trusts.clone(),
            unique: None,
            step: found.flaw.as_ref().and_then(|flaw| Some(flaw.step.as_ref()?.0)),
            error: found.flaw.as_ref().map(ToString::to_string),
        };
        if strict && audit.valid && audit.unchecked > 0 {
            audit.reject("some steps give no reason");
        }
        if let Some(solver) = prover.filter(|_| audit.valid && audit.assumes_unique) {
            audit.settle_uniqueness(trace, solver);
        }
        audit
    }

    fn reject(&mut self, cause: &str) {
        (self.valid, self.error) = (false, Some(cause.to_owned()));
    }

    /// Uniqueness belongs to the premises, whatever a player has added.
    fn settle_uniqueness(&mut self, trace: &Trace, solver: &mut Solver) {
        let verdict = solver.solve(&trace.puzzle().without_progress());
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

    /// The same in words.
    pub fn sentence(&self, lang: Lang) -> String {
        let Audit { checked, unchecked, .. } = *self;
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
