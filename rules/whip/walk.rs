//! The search for a chain from one supposed candidate. Its variables are the link graph's bases.

use hence::prelude::*;
use hence::smallvec::SmallVec;

/// Added to the count of a set that can force nothing: a mere cover, or one that has a pick.
const IDLE: u32 = 1 << 8;

/// Each variable of a chain with the candidate that it is left with, and the one left with none.
pub type Chain = (Vec<(SetId, Node)>, SetId);

pub struct Walk<'l> {
    links: &'l Links,
    /// For each node: how many of the picks rule it out, and the first that did.
    hits: Vec<(u32, usize)>,
    /// For each set: how many of its nodes none rules out.
    left: Vec<u32>,
    /// The supposed node with its cell, then the last node of each variable so far.
    picks: Vec<(SetId, Node)>,
    /// How many picks have been made.
    pub work: usize,
}

impl<'l> Walk<'l> {
    pub fn new(links: &'l Links) -> Walk<'l> {
        let left =
            |set| links.members(set).len() as u32 + IDLE * u32::from(!links.set(set).is_base);
        Walk {
            links,
            hits: vec![(0, 0); links.node_bound()],
            left: links.sets().map(left).collect(),
            picks: Vec::new(),
            work: 0,
        }
    }

    fn pick(&mut self, variable: SetId, node: Node) {
        for &lost in self.links.weak(node) {
            let hits = &mut self.hits[lost.index()];
            hits.0 += 1;
            if hits.0 == 1 {
                hits.1 = self.picks.len();
                self.links.sets_of(lost).iter().for_each(|set| self.left[set.index()] -= 1);
            }
        }
        self.picks.push((variable, node));
        self.links.sets_of(node).iter().for_each(|set| self.left[set.index()] += IDLE);
        self.work += 1;
    }

    fn back_to(&mut self, len: usize) {
        for (_, node) in self.picks.drain(len..) {
            self.links.sets_of(node).iter().for_each(|set| self.left[set.index()] -= IDLE);
            for &lost in self.links.weak(node) {
                self.hits[lost.index()].0 -= 1;
                if self.hits[lost.index()].0 == 0 {
                    self.links.sets_of(lost).iter().for_each(|set| self.left[set.index()] += 1);
                }
            }
        }
    }

    /// The variables that the latest pick touches and leaves with at most one node, in the order of
    /// the nodes that they lose.
    fn touched(&self) -> SmallVec<[(Node, SetId); 16]> {
        let mut touched = SmallVec::new();
        for &lost in self.links.weak(self.picks[self.picks.len() - 1].1) {
            for &set in self.links.sets_of(lost).iter().filter(|set| self.left[set.index()] <= 1) {
                touched.push((lost, set));
            }
        }
        touched.sort_unstable();
        touched
    }

    fn emptied(&self, touched: &[(Node, SetId)]) -> Option<SetId> {
        touched.iter().map(|touch| touch.1).find(|variable| self.left[variable.index()] == 0)
    }

    /// A variable's one node, unless it has more or that one is picked.
    fn forced(&self, variable: SetId) -> Option<Node> {
        let is_free = |node: &Node| self.hits[node.index()].0 == 0;
        let mut nodes = self.links.members(variable).iter().copied();
        (self.left[variable.index()] == 1).then(|| nodes.find(is_free))?
    }

    /// A braid from `target`: all that is forced, nearest first, cut down to what its end needs.
    pub fn braid(&mut self, target: Node) -> Option<Chain> {
        let (mut queue, mut next) = (Vec::new(), 0);
        self.pick(self.links.sets_of(target)[0], target);
        let end = 'walk: loop {
            let touched = self.touched();
            if let Some(end) = self.emptied(&touched) {
                break Some(end);
            }
            queue.extend(touched);
            loop {
                let Some(&(_, variable)) = queue.get(next) else { break 'walk None };
                next += 1;
                if let Some(node) = self.forced(variable) {
                    break self.pick(variable, node);
                }
            }
        };
        let chain = end.map(|end| (self.needed_by(end), end));
        self.back_to(0);
        chain
    }

    fn needed_by(&self, end: SetId) -> Vec<(SetId, Node)> {
        let (mut needed, mut chain) = (vec![false; self.picks.len()], Vec::new());
        let mark = |needed: &mut [bool], variable: SetId| {
            let hits = self.links.members(variable).iter().map(|node| self.hits[node.index()]);
            hits.filter(|hits| hits.0 > 0).for_each(|hits| needed[hits.1] = true);
        };
        mark(&mut needed, end);
        for rank in (1..self.picks.len()).rev() {
            if needed[rank] {
                mark(&mut needed, self.picks[rank].0);
                chain.push(self.picks[rank]);
            }
        }
        chain.reverse();
        chain
    }

    /// A whip from `target` with at most `length` variables, unless `work` reaches `budget` first.
    pub fn whip(&mut self, target: Node, length: usize, budget: usize) -> Option<Chain> {
        self.pick(self.links.sets_of(target)[0], target);
        let chain = self.extend(length, budget).map(|end| (self.picks[1..].to_vec(), end));
        self.back_to(0);
        chain
    }

    fn extend(&mut self, length: usize, budget: usize) -> Option<SetId> {
        let touched = self.touched();
        let end = self.emptied(&touched);
        if end.is_some() || self.picks.len() == length || self.work >= budget {
            return end;
        }
        let forced = touched.into_iter().filter_map(|(_, set)| Some((self.forced(set)?, set)));
        let (mut forced, len) = (forced.collect::<SmallVec<[_; 16]>>(), self.picks.len());
        forced.sort_unstable();
        forced.dedup_by_key(|next| next.0);
        forced.into_iter().find_map(|(node, variable)| {
            self.pick(variable, node);
            self.extend(length, budget).or_else(|| {
                self.back_to(len);
                None
            })
        })
    }
}
