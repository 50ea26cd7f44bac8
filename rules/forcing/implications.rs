//! Linear chains from every candidate at once, one link further in each round.

use hence::prelude::*;
use hence::rule::vectorised;
use hence::smallvec::{SmallVec, smallvec};

use super::super::links::{LANES, Part, Sources};
use super::Follows;
use super::proof::{ForcingProof, Literal, ProofForm, StrongStep};

pub(super) struct Implications<'l> {
    pub links: &'l Links,
    pub follows: Follows,
    /// The length of one table: a lane for each candidate, as often as it takes to hold them all.
    table: usize,
    round: usize,
    tables: Box<Tables>,
}

/// The rounds that have been worked out, which all the rules that scan a position share.
struct Tables {
    strong: Vec<StrongStep>,
    /// By node: whether it is in one of those.
    is_linked: Vec<bool>,
    /// A table for each round: the suppositions that make each candidate true, and false.
    on: Vec<Sources>,
    off: Vec<Sources>,
    /// Whether one more round would add nothing.
    is_complete: bool,
}

/// Where a supposition's lane starts in a table, and its word and its bit in that lane.
#[inline]
fn locate(links: &Links, supposed: Node) -> (usize, usize, u64) {
    let index = supposed.index();
    (index / LANES * links.node_bound(), index % LANES / 64, 1 << (index % 64))
}

fn table_len(links: &Links) -> usize {
    links.node_bound() * links.node_bound().div_ceil(LANES)
}

impl Tables {
    fn new(links: &Links, follows: Follows) -> Box<Tables> {
        let mut strong = Vec::with_capacity(2 * links.sets().len());
        for set in links.sets() {
            if let [a, b] = *links.members(set)
                && follows.forces(links, set)
            {
                strong.push(StrongStep { from: a, to: b, set });
                strong.push(StrongStep { from: b, to: a, set });
            }
        }
        let [mut on, mut off] = [(); 2].map(|()| {
            let mut tables =
                Vec::with_capacity(12 * table_len(links).min(LANES) + table_len(links));
            tables.resize(table_len(links), Sources::default());
            tables
        });
        for &node in links.nodes().iter().filter(|&&node| follows.starts_at(links, node)) {
            let (lane, word, bit) = locate(links, node);
            on[lane + node.index()].0[word] |= bit;
            let off = &mut off[lane..];
            follows.weak(links, node).iter().for_each(|&other| off[other.index()].0[word] |= bit);
        }
        let mut is_linked = vec![false; links.node_bound()];
        strong.iter().for_each(|link| is_linked[link.to.index()] = true);
        Box::new(Tables { strong, is_linked, on, off, is_complete: false })
    }

    /// Works out one more round, and says whether it reached anything new.
    #[inline(always)]
    fn add_round(&mut self, links: &Links, follows: Follows) -> bool {
        let (nodes, table, mut grew) = (links.node_bound(), table_len(links), false);
        let last = self.on.len() - table;
        self.on.extend_from_within(last..);
        self.off.extend_from_within(last..);
        let (before, now) = self.on[last..].split_at_mut(table);
        let tables = before.chunks(nodes).zip(now.chunks_mut(nodes));
        for ((before, now), off) in tables.zip(self.off[last + table..].chunks_mut(nodes)) {
            for link in &self.strong {
                now[link.to.index()].add(off[link.from.index()]);
            }
            for (first, (before, now)) in
                (0..).step_by(64).zip(before.chunks(64).zip(now.chunks(64)))
            {
                // Which nodes have gained is erratic, so they are listed with no branch.
                let gains =
                    before.iter().zip(now).map(|(a, &b)| !a.zip(b, |a, b| a ^ b).is_empty());
                let mut gained = gains.rev().fold(0u64, |word, gain| word << 1 | u64::from(gain));
                grew |= gained != 0;
                while gained != 0 {
                    let rank = gained.trailing_zeros() as usize;
                    gained &= gained - 1;
                    let sources = now[rank];
                    for &other in follows.weak(links, Node::new(first + rank)) {
                        off[other.index()].add(sources);
                    }
                }
            }
        }
        if !grew {
            self.on.truncate(last + table);
            self.off.truncate(last + table);
        }
        grew
    }
}

impl<'l> Implications<'l> {
    pub fn new(links: &'l Links, follows: Follows) -> Implications<'l> {
        let tables = Tables::new(links, follows);
        Implications { links, follows, table: table_len(links), round: 0, tables }
    }

    /// Lends those of a part, at their start. The rounds that one scan works out are kept for the next.
    pub fn with<T>(
        part: Part<'l>,
        follows: Follows,
        out: &mut Findings,
        work: impl FnOnce(&mut Implications<'l>, &mut Findings) -> T,
    ) -> T {
        let key = part.key(match follows {
            Follows::OneValue(_) => 0,
            Follows::Cells => 1,
            Follows::All => 2,
        });
        let (links, table) = (part.links, table_len(part.links));
        let tables = out.recall(key).unwrap_or_else(|| Tables::new(links, follows));
        let mut implications = Implications { links, follows, table, round: 0, tables };
        let result = work(&mut implications, out);
        out.keep(key, implications.tables);
        result
    }

    /// The strong links that they follow, each in both directions.
    pub fn strong(&self) -> &[StrongStep] {
        &self.tables.strong
    }

    /// Whether a node is in one of those.
    #[inline]
    pub fn is_linked(&self, node: Node) -> bool {
        self.tables.is_linked[node.index()]
    }

    /// How many strong links the chains have reached.
    pub fn round(&self) -> usize {
        self.round
    }

    /// Adds a strong link and a weak one to every chain, unless none can reach further.
    pub fn advance(&mut self) -> bool {
        let (tables, needed) = (&mut self.tables, (self.round + 2) * self.table);
        if tables.on.len() < needed && !tables.is_complete {
            tables.is_complete = !vectorised(
                #[inline(always)]
                || tables.add_round(self.links, self.follows),
            );
        }
        let goes_on = tables.on.len() >= needed;
        self.round += usize::from(goes_on);
        goes_on
    }

    /// Whether supposing one candidate makes another true within this many rounds.
    #[inline]
    pub fn implies(&self, supposed: Node, node: Node, rounds: usize) -> bool {
        let (lane, word, bit) = locate(self.links, supposed);
        self.tables.on[rounds * self.table + lane + node.index()].0[word] & bit != 0
    }

    /// The strong links by which one candidate makes another true, in order.
    pub fn path(&self, supposed: Node, mut node: Node) -> SmallVec<[StrongStep; 8]> {
        let (links, mut path) = (self.links, SmallVec::<[StrongStep; 8]>::new());
        for round in (0..self.round).rev() {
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
        2 * self.round + 2
    }

    /// Whether a candidate leads to its own negation.
    pub fn refutes(&self, node: Node) -> bool {
        let (lane, word, bit) = locate(self.links, node);
        self.excluded(node, lane, self.round).0[word] & bit != 0
    }

    /// The chain by which it does.
    pub fn chain(&self, node: Node) -> ForcingProof {
        let mut excluded = self.follows.weak(self.links, node).iter();
        let last = excluded.find(|&&other| self.implies(node, other, self.round));
        let path = self.path(node, *last.expect("the candidate is refuted"));
        ForcingProof {
            rule: "simple-forcing-chain",
            conclusions: smallvec![Literal::new(node, false)],
            size: self.chain_size(),
            form: ProofForm::Chain { start: node, path },
        }
    }

    /// The candidates of one lane that a supposition makes false within so many rounds. It is so
    /// both ways, so they are also the suppositions that make that one false.
    #[inline]
    fn excluded(&self, supposed: Node, lane: usize, rounds: usize) -> Sources {
        self.tables.off[rounds * self.table + lane + supposed.index()]
    }

    /// Whether `test` holds of some lane, by its start, and of its candidates that all these exclude.
    #[inline(always)]
    fn any_common(&self, cases: &[Node], test: impl Fn(usize, Sources) -> bool) -> bool {
        let (off, mut lane) = (&self.tables.off[self.round * self.table..], 0);
        while lane < self.table {
            let mut common = Sources([u64::MAX; 4]);
            cases
                .iter()
                .for_each(|case| common = common.zip(off[lane + case.index()], |a, b| a & b));
            if !common.is_empty() && test(lane, common) {
                return true;
            }
            lane += self.links.node_bound();
        }
        false
    }

    /// Whether each of these suppositions makes one and the same candidate false.
    #[inline(always)]
    pub fn agree(&self, cases: &[Node]) -> bool {
        self.any_common(cases, |_, _| true)
    }

    /// The same, by at most so many strong links between them.
    pub fn agree_within(&self, cases: &[Node], links: usize) -> bool {
        self.any_common(cases, |lane, common| self.reach_within(cases, lane, common, links))
    }

    fn reach_within(
        &self,
        cases: &[Node],
        lane: usize,
        mut targets: Sources,
        links: usize,
    ) -> bool {
        let Some((&case, rest)) = cases.split_first() else { return !targets.is_empty() };
        for rounds in 0..=links.min(self.round) {
            if targets.is_empty() {
                break;
            }
            let reached = targets.zip(self.excluded(case, lane, rounds), |a, b| a & b);
            if !reached.is_empty() && self.reach_within(rest, lane, reached, links - rounds) {
                return true;
            }
            targets = targets.zip(reached, |a, b| a & !b);
        }
        false
    }
}
