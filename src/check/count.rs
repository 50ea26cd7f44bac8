//! The Count form.
//!
//! Weigh each live candidate by the covers that hold it, less the bases that hold it. Each cover
//! has at most one true candidate and each base at least one, so in any solution the weights of
//! the true candidates add up to at most the number of covers less the number of bases. A set
//! with a capacity counts as that many. A claim is
//! proven if, supposing it wrong, even the lightest choice of true candidates weighs more.

use smallvec::SmallVec;

use super::{Claim, Replay};
use crate::graph::{Candidate, UnitId};
use crate::step::{Count, Set};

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
        let mut bound = -i64::from(escapes.is_some());
        for (sets, sign) in [(&count.bases[..], -1), (&count.covers[..], 1)] {
            for &set in sets {
                let add = |candidate| weights.push((candidate, sign));
                bound += sign
                    * match set {
                        Set::Counted(unit) => self.visit_counted(unit, sign < 0, add)?,
                        _ => self.visit(set, sign < 0, add).map(|()| 1)?,
                    };
            }
        }
        weights.extend(escapes.into_iter().flatten().map(|candidate| (candidate, -1)));
        weights.sort_unstable();
        weights.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0 };
            same
        });
        Ok(Weights { replay: self, weights, bound })
    }

    /// Visits the undecided candidates that a count counts. It gives how many of them must be true
    /// if it is a base, or else how many may be.
    fn visit_counted(
        &self,
        unit: UnitId,
        base: bool,
        visit: impl FnMut(Candidate),
    ) -> Result<i64, String> {
        let no_count = || format!("{} is no count", self.graph.unit(unit));
        let count = self.graph.unit(unit).count().ok_or_else(no_count)?;
        let members = self.members(Set::Counted(unit));
        let open = members.iter().copied().filter(|&member| self.is_undecided(member));
        let placed = members.len() - open.clone().count();
        open.for_each(visit);
        Ok(i64::from(if base { count.least } else { count.most }) - placed as i64)
    }
}

impl Weights<'_> {
    pub fn first_unproven(&self, mut claims: impl Iterator<Item = Claim>) -> Option<Claim> {
        let is_unproven = |claim| {
            let lightest = self.lightest_against(claim);
            lightest <= self.bound && lightest + self.forbidden_beside(claim) <= self.bound
        };
        // With two values, to place one is to remove the other.
        let restated = |claim| match claim {
            _ if !self.replay.graph.is_binary() => None,
            Claim::True(c) => Some(Claim::False(!c)),
            Claim::False(c) => Some(Claim::True(!c)),
            Claim::Conflict => None,
        };
        claims.find(|&claim| is_unproven(claim) && restated(claim).is_none_or(is_unproven))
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
