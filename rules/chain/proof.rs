//! Turns a chain into steps, with a count for their reason.
//!
//! The bases are the strong links, in order. A link of `n` cells gives those cells, and a cover for
//! each of the `n - 1` values that the chain neither enters nor leaves by. Then comes the cover of
//! the weak link that follows it. The checker holds a chain to this order.

use hence::prelude::*;
use hence::smallvec::SmallVec;
use hence::step::{Link, Pattern};

use super::super::links::NodeSet;
use super::strong_links::{Base, StrongLinks};

/// A chain of cells with two candidates, and of values with two places.
pub const PLAIN: Shape = Shape::count().bases(2..=100).repeats(0..=0).width(0..=2).links(1..=100);

/// A chain that may have groups and almost locked sets too.
pub const GROUPED: Shape = Shape::count().bases(2..=800).links(1..=100);

/// A strong link as a chain takes it: if the side `entry` is false, `exit` is true.
#[derive(Clone, Copy)]
pub struct Hop {
    pub link: u32,
    pub entry: u32,
    pub exit: u32,
}

/// What a scan has eliminated so far, so that it lists no step that adds nothing.
pub struct Eliminated(NodeSet);

impl Eliminated {
    pub fn new(links: &Links) -> Self {
        Eliminated(NodeSet::over(links))
    }

    pub fn lacks(&self, node: Node) -> bool {
        !self.0.contains(node)
    }

    /// Reports these eliminations, if any is new.
    pub fn eliminate(
        &mut self,
        all: &StrongLinks,
        lost: &NodeSet,
        out: &mut Findings,
        why: impl FnOnce() -> (Reason, Pattern),
    ) -> Flow {
        if lost.within(&self.0) {
            return CONTINUE;
        }
        self.0 |= lost;
        out.show([], all.candidates(lost), why)
    }

    /// Whether any other place for its value would go if this side were true.
    pub fn gains_by_lock(&self, all: &StrongLinks, side: u32) -> bool {
        let side = all.side(side);
        !(&side.excludes & all.matrix.value(side.value)).within(&self.0)
    }

    /// Whether anything new would go if one end of a weak link were true.
    pub fn gains_by_weak_link(&self, all: &StrongLinks, a: u32, b: u32) -> bool {
        !(&all.side(a).excludes & &all.side(b).excludes).within(&self.0)
    }

    pub fn gains_by_loop(&self, all: &StrongLinks, chain: &[Hop]) -> bool {
        chain.iter().zip(chain.iter().cycle().skip(1)).any(|(hop, next)| {
            let mut sides = all.ports(all.link(hop.link)).iter().map(|port| port.side);
            self.gains_by_weak_link(all, hop.exit, next.entry)
                || sides.any(|s| s != hop.entry && s != hop.exit && self.gains_by_lock(all, s))
        })
    }
}

/// The ways to cover some nodes of a chain: each is a set that holds them, with its other nodes.
pub type Covers = SmallVec<[(Set, NodeSet); 2]>;

/// The covers of the link graph that hold all these nodes.
pub fn covers_of(all: &StrongLinks, nodes: &NodeSet) -> Covers {
    let links = all.part.links;
    let sets = nodes.iter().take(1).flat_map(|first| links.sets_of(first));
    let sets = sets.map(|&set| (links.set(set), all.matrix.members(set)));
    let holding = sets.filter(|(set, members)| set.is_cover && nodes.within(members));
    holding.map(|(set, members)| (set.set, members.clone() - nodes)).collect()
}

/// The covers of the weak link from one strong link to the next.
fn between(all: &StrongLinks, hop: Hop, next: Hop) -> Covers {
    let (links, a, b) = (all.part.links, all.side(hop.exit), all.side(next.entry));
    let mut nodes = a.members.clone();
    nodes |= &b.members;
    let mut covers = covers_of(all, &nodes);
    if covers.is_empty() {
        let pair = a.single.zip(b.single).and_then(|(a, b)| links.cover(a, b));
        covers.extend(pair.map(|pair| (pair, NodeSet::over(links))));
    }
    // A cover that holds a whole strong link makes locked candidates, and no chain.
    for link in [hop.link, next.link].map(|link| all.link(link)) {
        let beyond = link.members.clone() - &nodes;
        covers.retain(|(cover, rest)| {
            !matches!((*cover, link.base), (Set::Places(..), Base::Places(_)) if beyond.within(rest))
        });
    }
    covers
}

/// The covers within a strong link: those of each other value of an almost locked set.
pub fn within(all: &StrongLinks, hop: Hop) -> impl Iterator<Item = Covers> {
    let link = all.link(hop.link);
    let ends: Values = [hop.entry, hop.exit].map(|side| all.side(side).value).into_iter().collect();
    let values = if let Base::Cells(values) = link.base { values - ends } else { Values::NONE };
    values.iter().map(move |value| {
        let places = &link.members & all.matrix.value(value);
        let mut covers = covers_of(all, &places);
        covers.retain(|cover| matches!(cover.0, Set::Places(..)));
        if covers.is_empty() {
            // The link graph has no set for a value's only place in a unit that need not hold it.
            let unit = all.grid.graph().units_holding(all.candidates(&places).map(Candidate::cell));
            covers
                .extend(unit.map(|unit| (Set::Places(unit, value), NodeSet::over(all.part.links))));
        }
        covers
    })
}

/// The bases of a strong link.
pub fn bases(all: &StrongLinks, hop: Hop) -> impl Iterator<Item = Set> {
    let link = all.link(hop.link);
    let places = if let Base::Places(set) = link.base { Some(set) } else { None };
    places.into_iter().chain(all.cells(link).into_iter().map(Set::Cell))
}

fn all_covers(all: &StrongLinks, chain: &[Hop], closed: bool) -> Vec<Covers> {
    let mut covers = Vec::with_capacity(2 * chain.len());
    for (rank, &hop) in chain.iter().enumerate() {
        covers.extend(within(all, hop));
        let next = chain.get(rank + 1).or(chain.first().filter(|_| closed));
        covers.extend(next.map(|&next| between(all, hop, next)));
    }
    covers
}

/// Whether each weak link has a cover. In a variant, groups can see each other without one.
pub fn is_provable(all: &StrongLinks, chain: &[Hop], closed: bool) -> bool {
    let nexts = chain[1..].iter().chain(chain.first().filter(|_| closed));
    chain.iter().zip(nexts).all(|(&hop, &next)| !between(all, hop, next).is_empty())
}

fn written(
    all: &StrongLinks,
    chain: &[Hop],
    covers: impl Iterator<Item = Set>,
    closed: bool,
) -> (Reason, Pattern) {
    let side = |side: u32| all.candidates(&all.side(side).members);
    let links =
        chain.iter().map(|h| Link::new(side(h.entry), side(h.exit), all.cells(all.link(h.link))));
    (
        Reason::count(chain.iter().flat_map(|&hop| bases(all, hop)), covers),
        Pattern::chain(links, closed),
    )
}

/// Why one end of a provable chain is true.
pub fn open(all: &StrongLinks, chain: &[Hop]) -> (Reason, Pattern) {
    written(all, chain, all_covers(all, chain, false).iter().map(|covers| covers[0].0), false)
}

/// Reports what a provable loop removes. A weak link that lies in two units clears both, but a
/// count names one: the more fruitful comes first, and the other in a step of its own.
pub fn closed(all: &StrongLinks, chain: &[Hop], done: &mut Eliminated, out: &mut Findings) -> Flow {
    let mut covers = all_covers(all, chain, true);
    covers
        .iter_mut()
        .for_each(|ways| ways.sort_by_key(|way| std::cmp::Reverse(way.1.iter().count())));
    for rank in 0..covers.iter().map(|ways| ways.len()).max().unwrap_or(0) {
        let chosen = || covers.iter().map(|ways| ways.get(rank).unwrap_or(&ways[0]));
        let mut lost = NodeSet::over(all.part.links);
        chosen().for_each(|(_, rest)| lost |= rest);
        done.eliminate(all, &lost, out, || written(all, chain, chosen().map(|way| way.0), true))?;
    }
    CONTINUE
}
