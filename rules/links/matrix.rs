//! The link graph as rows of bits, for walks that compare whole sets of nodes.

use std::ops::{BitAnd, BitAndAssign, BitOrAssign, Sub};

use hence::prelude::*;

/// How many words a set has in place: enough for nearly any 9×9 that needs a chain.
const INLINE: usize = 4;

/// Some nodes of one link graph. Past its first words, it is sized at run time.
pub struct NodeSet {
    low: [u64; INLINE],
    high: Option<High>,
}

/// Boxed twice, so that a set is small enough to be moved without a call.
type High = Box<Box<[u64]>>;

/// Out of line, so that the sets of a 9×9 can stay in registers.
#[inline(never)]
fn copied(high: &High) -> High {
    high.clone()
}

#[inline(never)]
fn zeroed(words: usize) -> High {
    Box::new(vec![0; words].into())
}

impl Clone for NodeSet {
    #[inline(always)]
    fn clone(&self) -> NodeSet {
        NodeSet { low: self.low, high: self.high.as_ref().map(copied) }
    }
}

impl NodeSet {
    /// The empty set.
    #[inline(always)]
    pub fn over(links: &Links) -> NodeSet {
        let more = links.node_bound().div_ceil(64).saturating_sub(INLINE);
        NodeSet { low: [0; INLINE], high: (more > 0).then(|| zeroed(more)) }
    }

    /// Every node, and more: it is only for taking others away from.
    #[inline(always)]
    pub fn every(links: &Links) -> NodeSet {
        let mut every = NodeSet { low: [u64::MAX; INLINE], ..NodeSet::over(links) };
        every.high.iter_mut().for_each(|high| high.fill(u64::MAX));
        every
    }

    #[inline]
    pub fn only(links: &Links, node: Node) -> NodeSet {
        // Built in registers: a store to one word would stall the copy that follows.
        let word = |rank| u64::from(rank == node.index() / 64) << (node.index() % 64);
        let mut set = NodeSet { low: std::array::from_fn(word), ..NodeSet::over(links) };
        if set.high.is_some() {
            set.insert(node);
        }
        set
    }

    #[inline]
    pub fn of(links: &Links, nodes: impl IntoIterator<Item = Node>) -> NodeSet {
        let mut set = NodeSet::over(links);
        nodes.into_iter().for_each(|node| set.insert(node));
        set
    }

    #[inline]
    fn high(&self) -> &[u64] {
        self.high.as_deref().map_or(&[], |high| high)
    }

    /// The bits of the 64 nodes from `64 * rank` on.
    #[inline]
    pub fn word(&self, rank: usize) -> u64 {
        *self.low.get(rank).or_else(|| self.high().get(rank - INLINE)).unwrap_or(&0)
    }

    #[inline]
    fn word_of(&mut self, node: Node) -> &mut u64 {
        match (node.index() / 64).checked_sub(INLINE) {
            None => &mut self.low[node.index() / 64],
            Some(rank) => &mut self.high.as_mut().expect("the node is of this graph")[rank],
        }
    }

    #[inline]
    pub fn insert(&mut self, node: Node) {
        *self.word_of(node) |= 1 << (node.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, node: Node) {
        *self.word_of(node) &= !(1 << (node.index() % 64));
    }

    #[inline]
    pub fn contains(&self, node: Node) -> bool {
        self.word(node.index() / 64) >> (node.index() % 64) & 1 == 1
    }

    /// Whether `op` leaves any bit of the two sets.
    #[inline(always)]
    fn any(&self, other: &NodeSet, op: impl Fn(u64, u64) -> u64) -> bool {
        #[inline(never)]
        fn beyond(a: &[u64], b: &[u64], op: impl Fn(u64, u64) -> u64) -> u64 {
            a.iter().zip(b).fold(0, |any, (&a, &b)| any | op(a, b))
        }

        let low = (0..INLINE).fold(0, |any, rank| any | op(self.low[rank], other.low[rank]));
        self.high.as_ref().map_or(low, |high| low | beyond(high, other.high(), op)) != 0
    }

    #[inline(always)]
    fn update(&mut self, other: &NodeSet, op: impl Fn(u64, u64) -> u64) {
        #[inline(never)]
        fn beyond(a: &mut [u64], b: &[u64], op: impl Fn(u64, u64) -> u64) {
            a.iter_mut().zip(b).for_each(|(a, &b)| *a = op(*a, b));
        }

        (0..INLINE).for_each(|rank| self.low[rank] = op(self.low[rank], other.low[rank]));
        if let Some(high) = &mut self.high {
            beyond(high, other.high(), op);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    #[inline]
    pub fn meets(&self, other: &NodeSet) -> bool {
        self.any(other, |a, b| a & b)
    }

    #[inline]
    pub fn within(&self, other: &NodeSet) -> bool {
        !self.any(other, |a, b| a & !b)
    }

    /// Goes through its nodes in order, which is quicker than by [`NodeSet::iter`].
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Node)) {
        let [a, b, c, d] = self.low.map(u128::from);
        for (first, mut bits) in [(0, b << 64 | a), (128, d << 64 | c)] {
            while bits != 0 {
                visit(Node::new(first + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        for (rank, &(mut bits)) in (INLINE..).zip(self.high()) {
            while bits != 0 {
                visit(Node::new(64 * rank + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }

    /// Its nodes, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Node> + Clone {
        // Going straight to the next word that has a node spares branches that are hard to predict.
        let mut used =
            self.low.iter().rev().fold(0u32, |used, &word| used << 1 | u32::from(word != 0));
        let (mut high, mut rank, mut word) = (INLINE..INLINE + self.high().len(), 0, 0u64);
        std::iter::from_fn(move || {
            while word == 0 {
                rank = if used == 0 { high.next()? } else { used.trailing_zeros() as usize };
                (used, word) = (used & used.wrapping_sub(1), self.word(rank));
            }
            let node = Node::new(rank * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(node)
        })
    }
}

impl PartialEq for NodeSet {
    #[inline]
    fn eq(&self, other: &NodeSet) -> bool {
        !self.any(other, |a, b| a ^ b)
    }
}

impl BitOrAssign<&NodeSet> for NodeSet {
    #[inline]
    fn bitor_assign(&mut self, other: &NodeSet) {
        self.update(other, |a, b| a | b);
    }
}

impl BitAndAssign<&NodeSet> for NodeSet {
    #[inline]
    fn bitand_assign(&mut self, other: &NodeSet) {
        self.update(other, |a, b| a & b);
    }
}

impl BitAnd for &NodeSet {
    type Output = NodeSet;
    #[inline(always)]
    fn bitand(self, other: &NodeSet) -> NodeSet {
        let mut both = self.clone();
        both &= other;
        both
    }
}

impl Sub<&NodeSet> for NodeSet {
    type Output = NodeSet;
    #[inline(always)]
    fn sub(mut self, other: &NodeSet) -> NodeSet {
        self.update(other, |a, b| a & !b);
        self
    }
}

/// A row for each node, each set and each value of a link graph.
pub struct Matrix {
    weak: Vec<NodeSet>,
    members: Vec<NodeSet>,
    values: Vec<NodeSet>,
}

impl Matrix {
    /// The most nodes that one is made for. It grows with the square of their number.
    pub const LIMIT: usize = 8192;

    /// `links` is a whole part, which has a node for each number.
    pub(super) fn of(links: &Links) -> Matrix {
        let empties = |count| Vec::from_iter((0..count).map(|_| NodeSet::over(links)));
        let value = |&node: &Node| links.candidate(node).value().index();
        let mut values = empties(links.nodes().iter().map(value).max().map_or(0, |last| last + 1));
        let mut members = empties(links.sets().len());
        for node in links.nodes() {
            values[value(node)].insert(*node);
            links.sets_of(*node).iter().for_each(|set| members[set.index()].insert(*node));
        }
        let row = |&node: &Node| {
            let mut weak = NodeSet::over(links);
            for &set in links.sets_of(node) {
                if links.set(set).is_cover {
                    weak |= &members[set.index()];
                }
            }
            weak
        };
        let mut weak = Vec::from_iter(links.nodes().iter().map(row));
        for (&node, weak) in links.nodes().iter().zip(&mut weak) {
            links.weak_by_units(node).iter().for_each(|link| weak.insert(link.0));
            weak.remove(node);
        }
        Matrix { weak, members, values }
    }

    /// The nodes that are false if this one is true.
    #[inline]
    pub fn weak(&self, node: Node) -> &NodeSet {
        &self.weak[node.index()]
    }

    #[inline]
    pub fn members(&self, set: SetId) -> &NodeSet {
        &self.members[set.index()]
    }

    /// The nodes of a value that some node has.
    #[inline]
    pub fn value(&self, value: Value) -> &NodeSet {
        &self.values[value.index()]
    }
}
