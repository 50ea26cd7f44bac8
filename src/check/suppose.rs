//! The Suppose form.
//!
//! The cases leave no other possibility: they go through the candidates of a base, or take one
//! candidate as true and as false. What holds at the end of every case that is not refuted holds
//! now. A case that the reason leaves out is taken with no steps.

use super::{Claim, Proof, Replay};
use crate::graph::{Candidate, Values};
use crate::step::{Case, Suppose};

impl Replay<'_> {
    /// The first claim that some case fails to reach.
    pub(super) fn suppose(
        &self,
        suppose: &Suppose,
        claims: &[Claim],
        proof: &mut Proof,
    ) -> Result<Option<Claim>, String> {
        let mut possibilities: Vec<(Candidate, bool)> = Vec::new();
        match (suppose.over, suppose.cases.first()) {
            (Some(base), _) => {
                self.visit(base, true, |member| possibilities.push((member, true)))?
            }
            (None, Some(case)) => {
                possibilities.extend([(case.candidate, true), (case.candidate, false)])
            }
            (None, None) => return Err("it supposes nothing".into()),
        }
        for (rank, case) in suppose.cases.iter().enumerate() {
            let (candidate, supposed) = (case.candidate, (case.candidate, case.holds));
            // A case on a candidate that has gone since supposes what is false, so it claims nothing.
            let belongs = possibilities.contains(&supposed)
                || self.denies(Claim::True(candidate)) && case.holds;
            if !belongs || suppose.cases[..rank].iter().any(|c| (c.candidate, c.holds) == supposed)
            {
                return Err(format!(
                    "its case {} is none of the possibilities, or repeats one",
                    rank + 1
                ));
            }
        }
        for (candidate, holds) in possibilities {
            let supposed = if holds { Claim::True(candidate) } else { Claim::False(candidate) };
            if self.denies(supposed) {
                continue;
            }
            let mut branch = self.clone();
            if holds {
                branch.place(candidate)
            } else {
                branch.remove(candidate)
            }
            let case = suppose
                .cases
                .iter()
                .find(|case| (case.candidate, case.holds) == (candidate, holds));
            let refuted = case.map_or(Ok(false), |case| branch.follow(case, proof));
            if !refuted
                .map_err(|cause| format!("supposing {}, {cause}", supposed.spell(self.graph)))?
                && let Some(&claim) = claims.iter().find(|&&claim| !branch.shows(claim))
            {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }

    /// Takes the steps of a case, and says whether it ends refuted. Unlike the steps of a trace,
    /// these may repeat what is known: the position can have moved on since the rule saw it. For
    /// the same cause a step may prove what is known to be wrong, which refutes the case early.
    fn follow(&mut self, case: &Case, proof: &mut Proof) -> Result<bool, String> {
        for (number, step) in (1..).zip(&case.steps) {
            let news = Claim::of(step).filter(|&claim| !self.shows(claim));
            let found = self
                .prove(step.reason(), news)
                .map_err(|cause| format!("inner step {number}: {cause}"))?;
            proof.trusted |= found.trusted;
            if Claim::of(step).any(|claim| self.denies(claim)) {
                return Ok(true);
            }
            self.apply(step);
        }
        if let Some(conflict) = &case.conflict {
            proof.trusted |= self.prove(conflict, [Claim::Conflict].into_iter())?.trusted;
        }
        Ok(case.conflict.is_some())
    }

    fn denies(&self, claim: Claim) -> bool {
        matches!(claim, Claim::True(candidate) if !self.is_live(candidate))
    }

    fn shows(&self, claim: Claim) -> bool {
        match claim {
            Claim::True(c) => self.candidates(c.cell()).within(Values::only(c.value())),
            Claim::False(c) => !self.is_live(c),
            Claim::Conflict => false,
        }
    }
}
