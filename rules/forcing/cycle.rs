//! The cycles among linear chains, and what they remove.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::implications::Implications;
use super::proof::{ForcingProof, Literal, ProofForm, Ring, StrongStep};
use super::{Follows, covers_of, lies_in};

/// A way to close a cycle across a unit: a strong link out of one of its places, the place to come
/// back to, and the unit's set.
pub(super) struct Gap {
    first: StrongStep,
    last: Node,
    set: SetId,
}

impl Gap {
    /// Each cycle is met from both ends, and this tells one of them.
    pub fn is_forward(&self) -> bool {
        self.last < self.first.from
    }
}

impl Implications<'_> {
    /// The gaps that the last round has closed, but for some whose cycles can remove nothing.
    pub fn closed_gaps(&self) -> Vec<Gap> {
        let (links, round, mut gaps) = (self.links, self.round(), Vec::new());
        // Whatever a cycle removes, both ends of each of its strong links rule out.
        for &first in self.strong().iter().filter(|link| self.agree(&[link.from, link.to])) {
            // A mixed cycle has no chords, so its unit must have a third place to lose.
            let is_of_use = |&set: &SetId| {
                (self.follows != Follows::All || links.members(set).len() > 2)
                    && !lies_in(links, first.to, set)
            };
            for set in covers_of(links, first.from).skip(1).filter(is_of_use) {
                for &last in links.members(set) {
                    if self.implies(first.to, last, round)
                        & !self.implies(first.to, last, round - 1)
                    {
                        gaps.push(Gap { first, last, set });
                    }
                }
            }
        }
        gaps
    }

    /// The strong links of the cycle that closes a gap, each with the set of the weak link after it,
    /// unless that runs through a sum or a table.
    pub fn ring(&self, gap: &Gap) -> Ring {
        let (mut ring, mut last) = (Ring::new(), gap.first);
        for &link in &self.path(gap.first.to, gap.last) {
            let cover =
                covers_of(self.links, last.to).find(|&set| lies_in(self.links, link.from, set));
            ring.push((last, cover));
            last = link;
        }
        ring.push((last, Some(gap.set)));
        ring
    }

    /// What a cycle proves, if anything: each unit that a weak link crosses loses its other places.
    pub fn cycle(&self, ring: &Ring) -> Option<ForcingProof> {
        let (links, mut conclusions) = (self.links, SmallVec::new());
        for (index, &(link, cover)) in ring.iter().enumerate() {
            let ends = [link.to, ring[(index + 1) % ring.len()].0.from];
            if let Some(cover) =
                cover.filter(|&set| links.members(set).len() > 2 && links.set(set).course.is_some())
            {
                let others = links.members(cover).iter().filter(|node| !ends.contains(node));
                conclusions.extend(others.map(|&node| Literal::new(node, false)));
            }
        }
        (!conclusions.is_empty()).then(|| {
            let form = ProofForm::Cycle { ring: ring.to_vec(), chord: 0..0 };
            ForcingProof { rule: "bidirectional-cycle", conclusions, size: 2 * ring.len(), form }
        })
    }

    /// What else that cycle removes: a candidate that sees its value in both halves of the cycle.
    /// The reason counts the stretch between those two once more, with its ends as fins.
    pub fn chords(&self, ring: &Ring) -> Vec<ForcingProof> {
        let (links, mut found) = (self.links, Vec::new());
        let seen = |node: Node| links.weak_on_value(node);
        let in_ring =
            |node: &Node| ring.iter().any(|(link, _)| [link.from, link.to].contains(node));
        for (start, len) in
            (0..ring.len()).flat_map(|start| (2..ring.len()).map(move |n| (start, n)))
        {
            let (from, to) = (ring[start].0.from, ring[(start + len - 1) % ring.len()].0.to);
            if links.candidate(from).value() != links.candidate(to).value() {
                continue;
            }
            let lost = seen(from).iter().filter(|node| seen(to).contains(node) && !in_ring(node));
            let conclusions: SmallVec<_> = lost.map(|&node| Literal::new(node, false)).collect();
            if !conclusions.is_empty() {
                let form = ProofForm::Cycle { ring: ring.to_vec(), chord: start..start + len };
                let size = 2 * ring.len();
                found.push(ForcingProof { rule: "bidirectional-cycle", conclusions, size, form });
            }
        }
        found
    }
}
