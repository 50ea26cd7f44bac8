//! Linear chains from every candidate at once, one link further in each round.

use hence::prelude::*;
use hence::rule::vectorised;
use hence::smallvec::{SmallVec, smallvec};

use super::proof::{ForcingProof, Literal, ProofForm, Ring, StrongStep};
use super::{Follows, covers_of, lies_in};

/// Some of the suppositions, a bit to each.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lane([u64; 4]);

const LANE: usize = 256;

#[inline(always)]
fn add(Lane(to): &mut Lane, Lane(from): Lane) {
    *to = [to[0] | from[0], to[1] | from[1], to[2] | from[2], to[3] | from[3]];
}

pub(super) struct Implications<'l> {
    links: &'l Links,
    follows: Follows,
    strong: Vec<StrongStep>,
    /// The length of one table: a lane for each candidate, as often as it takes to hold them all.
    table: usize,
    /// A table for each round so far: the suppositions that make each candidate true.
    on: Vec<Lane>,
    /// The suppositions that make each candidate false.
    off: Vec<Lane>,
}

impl<'l> Implications<'l> {
    pub fn new(links: &'l Links, follows: Follows) -> Implications<'l> {
        let mut strong = Vec::with_capacity(2 * links.sets().len());
        for set in links.sets() {
            if let [a, b] = *links.members(set)
                && follows.forces(links, set)
            {
                strong.extend([
                    StrongStep { from: a, to: b, set },
                    StrongStep { from: b, to: a, set },
                ]);
            }
        }
        let table = links.node_bound() * links.node_bound().div_ceil(LANE);
        let (mut on, off) = (Vec::with_capacity(6 * table), vec![Lane::default(); table]);
        on.resize(table, Lane::default());
        let mut implications = Implications { links, follows, strong, table, on, off };
        for &node in links.nodes() {
            let (lane, word, bit) = implications.locate(node);
            implications.on[lane + node.index()].0[word] |= bit;
            let off = &mut implications.off[lane..];
            follows.weak(links, node).iter().for_each(|&other| off[other.index()].0[word] |= bit);
        }
        implications
    }

    fn locate(&self, supposed: Node) -> (usize, usize, u64) {
        let index = supposed.index();
        (index / LANE * self.links.node_bound(), index % LANE / 64, 1 << (index % 64))
    }

    /// How many strong links the chains have reached.
    pub fn rounds(&self) -> usize {
        self.on.len() / self.table - 1
    }

    /// Adds a strong link and a weak one to every chain, and says whether any reached further.
    pub fn advance(&mut self) -> bool {
        vectorised(
            #[inline(always)]
            || self.add_round(),
        )
    }

    #[inline(always)]
    fn add_round(&mut self) -> bool {
        let (nodes, start, mut grew) = (self.links.node_bound(), self.on.len(), false);
        self.on.extend_from_within(start - self.table..);
        let (before, now) = self.on[start - self.table..].split_at_mut(self.table);
        let tables = before.chunks(nodes).zip(now.chunks_mut(nodes));
        for ((before, now), off) in tables.zip(self.off.chunks_mut(nodes)) {
            for link in &self.strong {
                add(&mut now[link.to.index()], off[link.from.index()]);
            }
            for (node, (before, &now)) in (0..).map(Node::new).zip(before.iter().zip(&*now)) {
                if (0..4).fold(0, |new, word| new | before.0[word] ^ now.0[word]) != 0 {
                    grew = true;
                    for &other in self.follows.weak(self.links, node) {
                        add(&mut off[other.index()], now);
                    }
                }
            }
        }
        grew
    }

    /// Whether supposing one candidate makes another true within this many rounds.
    fn implies(&self, supposed: Node, node: Node, rounds: usize) -> bool {
        let (lane, word, bit) = self.locate(supposed);
        self.on[rounds * self.table + lane + node.index()].0[word] & bit != 0
    }

    /// The strong links by which one candidate makes another true, in order.
    fn path(&self, supposed: Node, mut node: Node) -> SmallVec<[StrongStep; 8]> {
        let (links, mut path) = (self.links, SmallVec::<[StrongStep; 8]>::new());
        for round in (0..self.rounds()).rev() {
            if self.implies(supposed, node, round) {
                continue;
            }
            let earlier = self.follows.strong(links, node).find_map(|(from, set)| {
                let mut excluded = self.follows.weak(links, from).iter();
                let &cause = excluded.find(|&&other| self.implies(supposed, other, round))?;
                Some((StrongStep { from, to: node, set }, cause))
            });
            let (link, cause) = earlier.expect("what a round reaches has a cause in the last");
            path.push(link);
            node = cause;
        }
        path.reverse();
        path
    }

    /// The size of a chain that leads a candidate to its own negation in the rounds so far.
    pub fn chain_size(&self) -> usize {
        2 * self.rounds() + 2
    }

    /// Whether a candidate leads to its own negation.
    pub fn refutes(&self, node: Node) -> bool {
        let (lane, word, bit) = self.locate(node);
        self.off[lane + node.index()].0[word] & bit != 0
    }

    /// The chain by which it does.
    pub fn chain(&self, node: Node) -> ForcingProof {
        let mut excluded = self.follows.weak(self.links, node).iter();
        let last = excluded.find(|&&other| self.implies(node, other, self.rounds()));
        let path = self.path(node, *last.expect("the candidate is refuted"));
        ForcingProof {
            rule: "simple-forcing-chain",
            conclusions: smallvec![Literal::new(node, false)],
            size: self.chain_size(),
            form: ProofForm::Chain { start: node, path },
        }
    }

    /// The ways to close a cycle across a unit: a strong link out of one of its places, the place
    /// to come back to, and the unit's set. If `fruitful`, the unit has a third place to lose.
    pub fn gaps(&self, fruitful: bool) -> Vec<Gap> {
        let (links, mut gaps) = (self.links, Vec::new());
        let mut linked = vec![false; links.node_bound()];
        self.strong.iter().for_each(|link| linked[link.to.index()] = true);
        for &first in &self.strong {
            let units = covers_of(links, first.from).skip(1);
            let units = units.filter(|&set| !fruitful || links.members(set).len() > 2);
            for set in units.filter(|&set| !lies_in(links, first.to, set)) {
                // Each cycle is met from both ends, and one is enough.
                let ends = links.members(set).iter().take_while(|&&end| end < first.from);
                let ends = ends.filter(|&&end| linked[end.index()]);
                gaps.extend(ends.map(|&last| Gap { first, last, set }));
            }
        }
        gaps
    }

    /// Whether the last round has closed this gap.
    pub fn closes(&self, gap: &Gap) -> bool {
        self.implies(gap.first.to, gap.last, self.rounds())
            && !self.implies(gap.first.to, gap.last, self.rounds() - 1)
    }

    /// The strong links of the cycle that closes it, each with the set of the weak link after it,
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

/// See [`Implications::gaps`].
pub(super) struct Gap {
    first: StrongStep,
    last: Node,
    set: SetId,
}
