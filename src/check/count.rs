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

pub(super) struct Tally<'r> {
    replay: &'r Replay<'r>,
    weights: SmallVec<[(Candidate, i64); 16]>,
    /// The most that the true candidates can weigh.
    bound: i64,
}

impl Replay<'_> {
    /// `escapes` is one more base, which a swap has proven.
    pub(super) fn tally(
        &self,
        count: &Count,
        escapes: Option<Vec<Candidate>>,
    ) -> Result<Tally<'_>, String> {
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
        Ok(Tally { replay: self, weights, bound: count.covers.len() as i64 - bases as i64 })
    }
}

impl Tally<'_> {
    pub fn first_unproven(&self, mut claims: impl Iterator<Item = Claim>) -> Option<Claim> {
        claims.find(|&claim| self.lightest_against(claim) <= self.bound)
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
