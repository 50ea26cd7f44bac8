//! The Count form.
//!
//! Weigh each live candidate by the covers that hold it, less the bases that hold it. Each cover
//! has at most one true candidate and each base at least one, so in any solution the weights of
//! the true candidates add up to at most the number of covers less the number of bases. A claim is
//! proven if, supposing it wrong, even the lightest choice of true candidates weighs more.

use smallvec::SmallVec;

use super::{Claim, Replay};
use crate::graph::Candidate;
use crate::step::Count;

/// The most fins that are tried against a sum, a table or a line, for one claim.
const FINS: usize = 64;

pub(super) struct Weights<'r> {
    replay: &'r Replay<'r>,
    weights: SmallVec<[(Candidate, i64); 16]>,
    /// The most that the true candidates can weigh.
    bound: i64,
}

impl Replay<'_> {
    /// `escapes` is one more base, which a swap has proven.
    pub(super) fn weigh(
        &self,
        count: &Count,
        escapes: Option<Vec<Candidate>>,
    ) -> Result<Weights<'_>, String> {
        let mut weights: SmallVec<[(Candidate, i64); 16]> = SmallVec::new();
        for &base in &count.bases {
            self.visit(base, true, |candidate| weights.push((candidate, -1)))?;
        }
        for &cover in &count.covers {
            self.visit(cover, false, |candidate| weights.push((candidate, 1)))?;
        }
        let bases = count.bases.len() + usize::from(escapes.is_some());
        weights.extend(escapes.into_iter().flatten().map(|candidate| (candidate, -1)));
        weights.sort_unstable();
        weights.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0 };
            same
        });
        Ok(Weights { replay: self, weights, bound: count.covers.len() as i64 - bases as i64 })
    }
}

impl Weights<'_> {
    pub fn first_unproven(&self, mut claims: impl Iterator<Item = Claim>) -> Option<Claim> {
        claims.find(|&claim| {
            let lightest = self.lightest_against(claim);
            lightest <= self.bound && lightest + self.forbidden_beside(claim) <= self.bound
        })
    }

    /// How many candidates it weighs.
    pub fn size(&self) -> usize {
        self.weights.len()
    }

    /// Whether even the lightest choice weighs too much, if these candidates are all true.
    pub fn rejects(&self, chosen: &[Candidate]) -> bool {
        let is_out = |c| chosen.iter().any(|&own| self.replay.exclude_each_other(own, c));
        let counts = |&&(c, weight): &&_| chosen.contains(&c) || weight < 0 && !is_out(c);
        self.weights.iter().filter(counts).map(|&(_, weight)| weight).sum::<i64>() > self.bound
    }

    pub fn fins(&self) -> usize {
        self.weights.iter().filter(|&&(_, weight)| weight < 0).count()
    }

    /// How much more they must weigh, as sums, tables and lines rule out fins that it does not see.
    #[cold]
    fn forbidden_beside(&self, claim: Claim) -> i64 {
        let (Claim::False(supposed), replay) = (claim, self.replay) else { return 0 };
        let is_unseen = |fin| !replay.exclude_each_other(fin, supposed);
        let fins = self.weights.iter().filter(|&&(fin, weight)| weight < 0 && is_unseen(fin));
        fins.take(FINS).filter(|fin| replay.unit_forbids(fin.0, supposed)).map(|fin| -fin.1).sum()
    }

    /// The least that the true candidates could weigh if the claim were wrong.
    fn lightest_against(&self, claim: Claim) -> i64 {
        let contribution = |&(candidate, weight): &(Candidate, i64)| match claim {
            Claim::True(denied) if candidate == denied => 0,
            Claim::False(supposed) if candidate == supposed => weight,
            _ if weight >= 0 => 0,
            Claim::False(supposed) if self.replay.exclude_each_other(candidate, supposed) => 0,
            _ => weight,
        };
        self.weights.iter().map(contribution).sum()
    }
}
