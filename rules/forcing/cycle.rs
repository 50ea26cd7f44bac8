//! The cycles among linear chains, and what they remove.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::implications::Implications;
use super::proof::{ForcingProof, Literal, ProofForm, Ring, StrongStep};
use super::{Follows, covers_of, lies_in};

/// A way to close a cycle across a unit: a strong link out of one of its places, the place to come
/// back to, and the unit's set.
#[derive(Clone, Copy)]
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

/// The gaps of some implications, as their rounds go by.
pub(super) struct Gaps {
    /// The strong links whose ends rule out nothing in common so far. Whatever a cycle removes, both
    /// ends of each of its strong links rule out, so their gaps are of no use yet.
    idle: Vec<StrongStep>,
    woken: Vec<StrongStep>,
    open: Vec<Gap>,
    closed: Vec<Gap>,
}

/// Moves the items that pass a test, in order, to a list of their own. It is `extract_if`, with the
/// test inlined.
#[inline(always)]
fn move_where<T: Copy>(from: &mut Vec<T>, to: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    let (items, mut kept) = (&mut from[..], 0);
    to.clear();
    for rank in 0..items.len() {
        let item = items[rank];
        if test(&item) {
            to.push(item);
        } else {
            (items[kept], kept) = (item, kept + 1);
        }
    }
    from.truncate(kept);
}

impl Gaps {
    pub fn new(implications: &Implications) -> Gaps {
        let (idle, woken) = (implications.strong().to_vec(), Vec::with_capacity(64));
        Gaps { idle, woken, open: Vec::with_capacity(128), closed: Vec::new() }
    }

    /// Those that the last round has closed, in the order of their strong links. Call it each round.
    pub fn closed(&mut self, all: &Implications) -> &[Gap] {
        let (links, round) = (all.links, all.round());
        move_where(&mut self.idle, &mut self.woken, |link| all.agree(&[link.from, link.to]));
        for &first in &self.woken {
            for set in covers_of(links, first.from).skip(1) {
                // A mixed cycle has no chords, so its unit must have a third place to lose.
                let members = links.members(set);
                if all.follows == Follows::All && members.len() < 3 || lies_in(links, first.to, set)
                {
                    continue;
                }
                for &last in members {
                    if last != first.from
                        && all.is_linked(last)
                        && !all.implies(first.to, last, round - 1)
                    {
                        self.open.push(Gap { first, last, set });
                    }
                }
            }
        }
        move_where(&mut self.open, &mut self.closed, |it| all.implies(it.first.to, it.last, round));
        self.closed
            .sort_by_key(|gap| (gap.first.set, links.members(gap.first.set)[0] == gap.first.to));
        &self.closed
    }
}

impl Implications<'_> {
    /// Whether some place sees its value in both halves of the shortest cycles that close a gap, all
    /// taken together. If none does, none of them removes anything, whichever is followed.
    pub fn may_remove(&self, gap: &Gap) -> bool {
        let (links, start) = (self.links, gap.first.to);
        let (mut seen, mut may) = (vec![0u8; links.node_bound()], false);
        let mut mark = |node: Node, half: u8| {
            for &other in links.weak_on_value(node) {
                seen[other.index()] |= half;
                may |= seen[other.index()] == 3;
            }
        };
        mark(gap.first.from, 1);
        let mut truths = vec![gap.last];
        for round in (0..self.round()).rev() {
            for node in std::mem::take(&mut truths) {
                mark(node, 2);
                for (from, _) in self.follows.strong(links, node) {
                    for &cause in self.follows.weak(links, from) {
                        if self.implies(start, cause, round) {
                            mark(from, 1);
                            truths.extend((!truths.contains(&cause)).then_some(cause));
                        }
                    }
                }
            }
        }
        mark(start, 2);
        may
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
