//! The link graph: which candidates cannot both be true, and which sets must hold a true one.

mod derive;
mod lists;
mod subgraph;

use std::sync::{Arc, OnceLock};

pub(crate) use derive::UnitPairs;
use lists::Lists;

use crate::graph::{Candidate, Course, UnitId, numbered};
use crate::step::{Link, Pattern, Reason, Set};

/// An undecided candidate, as one [`Links`] numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

/// A set of candidates, as one [`Links`] numbers it. Cells come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(u32);

numbered!(Node, SetId);

/// What a [`SetId`] stands for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SetInfo {
    /// The set, as a reason names it.
    pub set: Set,
    /// The course of its unit. A cell has none.
    pub course: Option<Course>,
    /// Whether at least one of its members is true.
    pub is_base: bool,
    /// Whether at most one is. Only the places for a value in a relation are no cover.
    pub is_cover: bool,
}

/// The link graph of a position. Chains, colouring, forcing nets and whips are all walks over it.
///
/// Its nodes are the undecided candidates. A *weak link* joins two that cannot both be true: they
/// share a cell, or a value in an all-different unit, or no way to fill some sum, table, line or piece has
/// both. A *base* is a set that must hold a true one, and a base of two is a *strong link*.
///
/// A rule gets it from [`Findings::links`](crate::rule::Findings::links), which derives it once for
/// each position. This finds every chain of two strong links, in any kind of puzzle:
///
/// ```
/// use hence::prelude::*;
///
/// hence::rule! {
///     /// One end of two joined strong links is true, so whatever both ends rule out is false.
///     name: "two-links",
///     difficulty: 4.0,
///     watches: Grid,
///     find: find,
/// }
///
/// fn find(_: &Grid, out: &mut Findings) -> Flow {
///     let links = out.links();
///     for &a in links.nodes() {
///         for (b, _) in links.strong(a) {
///             for &c in links.weak(b).iter().filter(|&&c| c != a) {
///                 for (d, _) in links.strong(c).filter(|&(d, _)| d > a && d != b) {
///                     let lost = links.weak(a).iter().filter(|&n| links.weak(d).contains(n));
///                     let lost = lost.filter(|&&n| n != b && n != c).map(|&n| links.candidate(n));
///                     out.show([], lost, || links.chain(&[a, b, c, d], false))?;
///                 }
///             }
///         }
///     }
///     CONTINUE
/// }
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let trace = hence::Solver::new("two-links".parse()?).explain(&"# 4\\ 6\\\n\\3 . .\n\\7 . .".parse()?);
/// assert!(!trace.steps().is_empty() && trace.verify().is_complete());
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Links {
    numbering: Arc<Numbering>,
    nodes: Vec<Node>,
    members: Lists<Node>,
    /// Two lists for each node: its weak links to other values, then those to its own.
    weak: OnceLock<Lists<Node>>,
    /// Its parts, unless it is its own only one.
    parts: OnceLock<Vec<Links>>,
}

/// What the numbers stand for. A graph shares this with those that are narrowed from it.
#[derive(Debug)]
struct Numbering {
    candidates: Vec<Candidate>,
    sets: Vec<SetInfo>,
    sets_of: Lists<SetId>,
    /// For each node, the weak links that no set accounts for. With none at all, it has no lists.
    by_units: Lists<(Node, UnitId)>,
}

impl Links {
    fn new(
        candidates: Vec<Candidate>,
        sets: Vec<SetInfo>,
        members: Lists<Node>,
        by_units: Lists<(Node, UnitId)>,
    ) -> Links {
        let nodes = (0..candidates.len()).map(Node::new).collect();
        let sets_of = members.inverse(candidates.len());
        let numbering = Arc::new(Numbering { candidates, sets, sets_of, by_units });
        Links { numbering, nodes, members, weak: OnceLock::new(), parts: OnceLock::new() }
    }

    /// Its nodes, in order.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A bound on the numbers of its nodes: the length of a table with an entry for each.
    #[inline]
    pub fn node_bound(&self) -> usize {
        self.numbering.candidates.len()
    }

    /// The candidate that a node stands for.
    #[inline]
    pub fn candidate(&self, node: Node) -> Candidate {
        self.numbering.candidates[node.index()]
    }

    /// Its sets: the cells, then the places for each value in each unit.
    #[inline]
    pub fn sets(&self) -> impl ExactSizeIterator<Item = SetId> + Clone + use<> {
        (0..self.numbering.sets.len()).map(SetId::new)
    }

    /// What a set is.
    #[inline]
    pub fn set(&self, set: SetId) -> &SetInfo {
        &self.numbering.sets[set.index()]
    }

    /// The nodes of a set, in order.
    #[inline]
    pub fn members(&self, set: SetId) -> &[Node] {
        self.members.get(set.index())
    }

    /// The sets that a node is in, its cell first.
    #[inline]
    pub fn sets_of(&self, node: Node) -> &[SetId] {
        self.numbering.sets_of.get(node.index())
    }

    /// The nodes that are true if this one is false, each with the base that says so.
    #[inline]
    pub fn strong(&self, node: Node) -> impl Iterator<Item = (Node, SetId)> + Clone {
        self.sets_of(node).iter().filter_map(move |&set| match *self.members(set) {
            [a, b] if self.set(set).is_base => Some((Node(a.0 ^ b.0 ^ node.0), set)),
            _ => None,
        })
    }

    /// The nodes that are false if this one is true.
    #[inline]
    pub fn weak(&self, node: Node) -> &[Node] {
        self.weak_lists().get_two(2 * node.index())
    }

    /// Those of them that have its own value.
    #[inline]
    pub fn weak_on_value(&self, node: Node) -> &[Node] {
        self.weak_lists().get(2 * node.index() + 1)
    }

    /// Those of them that share no cover with it, each with the sum, table or line that cannot
    /// hold both.
    #[inline]
    pub fn weak_by_units(&self, node: Node) -> &[(Node, UnitId)] {
        let lists = &self.numbering.by_units;
        if lists.items.is_empty() { &[] } else { lists.get(node.index()) }
    }

    /// The cover that says why two nodes cannot both be true, if they cannot.
    pub fn cover(&self, a: Node, b: Node) -> Option<Set> {
        let shared = self.sets_of(a).iter().filter(|set| a != b && self.sets_of(b).contains(set));
        let shared = shared.map(|&set| self.set(set)).find(|set| set.is_cover);
        shared.map(|shared| shared.set).or_else(|| {
            let &(_, unit) = self.weak_by_units(a).iter().find(|link| link.0 == b)?;
            Some(Set::Pair(unit, self.candidate(a), self.candidate(b)))
        })
    }

    /// The reason and the pattern of a chain, for [`Findings::show`](crate::rule::Findings::show).
    /// Its links are strong and weak by turns, from a strong one to a strong one. An open chain
    /// refutes what both its ends rule out. If it is `closed`, a weak link leads from its last node
    /// to its first, and it refutes the rest of each weak link's [cover](Links::cover).
    ///
    /// # Panics
    /// If two nodes in a row lack their link.
    pub fn chain(&self, nodes: &[Node], closed: bool) -> (Reason, Pattern) {
        let (strong, _) = nodes.as_chunks();
        let bases = strong.iter().map(|&[off, on]| {
            let base = self.strong(off).find(|link| link.0 == on).expect("a link is not strong");
            self.set(base.1).set
        });
        let nexts = strong.iter().skip(1).chain(strong.first().filter(|_| closed));
        let covers = (strong.iter().zip(nexts))
            .map(|(&[_, on], &[off, _])| self.cover(on, off).expect("a link is not weak"));
        let links = strong.iter().map(|ends| ends.map(|node| self.candidate(node)));
        let pattern = Pattern::chain(links.map(|[off, on]| Link::between(off, on)), closed);
        (Reason::count(bases, covers), pattern)
    }

    #[inline]
    fn weak_lists(&self) -> &Lists<Node> {
        self.weak.get_or_init(|| self.list_weak_links())
    }

    fn list_weak_links(&self) -> Lists<Node> {
        let Numbering { sets, sets_of, by_units, candidates } = &*self.numbering;
        let sizes = self.members.bounds.array_windows().map(|[a, b]| (b - a) as usize);
        let room = sizes.map(|size| size * size).sum::<usize>() + by_units.items.len();
        let mut weak = Lists::with_capacity(2 * self.node_bound(), 0);
        let (mut items, mut len) = (vec![Node(0); room], 0);
        let mut listed_for = vec![Node(u32::MAX); self.node_bound()];
        for &node in &self.nodes {
            listed_for[node.index()] = node;
            // Each is written, and only a new one is counted: a branch would be erratic.
            let mut list = |other: Node, len: usize| {
                items[len] = other;
                len + usize::from(std::mem::replace(&mut listed_for[other.index()], node) != node)
            };
            let (own, others) = (sets_of.get(node.index()), self.weak_by_units(node));
            let is_alike =
                |it: Node| candidates[it.index()].value() == candidates[node.index()].value();
            len = self.members(own[0]).iter().fold(len, |len, &other| list(other, len));
            len = others.iter().filter(|it| !is_alike(it.0)).fold(len, |len, it| list(it.0, len));
            weak.bounds.push(len as u32);
            for &set in &own[1..] {
                if sets[set.index()].is_cover {
                    len = self.members(set).iter().fold(len, |len, &other| list(other, len));
                }
            }
            len = others.iter().filter(|it| is_alike(it.0)).fold(len, |len, it| list(it.0, len));
            weak.bounds.push(len as u32);
        }
        items.truncate(len);
        Lists { items, ..weak }
    }
}
