//! Spares the costly chains from attacking a candidate that some solution holds.
//!
//! No chain can refute such a candidate, and a puzzle with several solutions ends with nothing
//! else. This search only saves work: no step rests on it.

use hence::prelude::*;

use super::Follows;
use super::branch::Propagator;
use super::proof::Literal;

/// How many suppositions the search for one solution may make.
const BUDGET: usize = 100;

/// After so many suppositions in searches that fail, solutions are too hard to come by to save work.
const WASTE: usize = 1000;

pub(super) struct Solutions<'l> {
    links: &'l Links,
    cleared: Vec<bool>,
    wasted: usize,
}

impl<'l> Solutions<'l> {
    pub fn new(links: &'l Links) -> Solutions<'l> {
        Solutions { links, cleared: vec![false; links.node_bound()], wasted: 0 }
    }

    /// Whether a solution with this candidate is known, or is quickly found.
    pub fn clear(&mut self, node: Node) -> bool {
        let mut left = BUDGET;
        let found = self.cleared[node.index()]
            || self.wasted < WASTE && self.complete(self.links, &[node], &mut left);
        self.wasted += if found { 0 } else { BUDGET - left };
        found
    }

    /// Looks for a solution with one of `choices`, and clears its candidates.
    fn complete(&mut self, links: &Links, choices: &[Node], budget: &mut usize) -> bool {
        let (mut propagator, mut choices) =
            (Propagator::new(links, Follows::All, true), choices.to_vec());
        choices.sort_by_key(|&node| self.cleared[node.index()]);
        for node in choices {
            let Some(left) = budget.checked_sub(1) else { break };
            *budget = left;
            let branch = propagator.suppose(Literal::new(node, true));
            if branch.clash.is_some() {
                continue;
            }
            let rest = links.without(&branch.placed, &branch.removed);
            let bases = rest.sets().filter(|&set| rest.set(set).is_base);
            let open = bases.map(|set| rest.members(set)).filter(|members| !members.is_empty());
            if open
                .min_by_key(|members| members.len())
                .is_none_or(|next| self.complete(&rest, next, budget))
            {
                branch.placed.iter().for_each(|&placed| self.cleared[placed.index()] = true);
                return true;
            }
        }
        false
    }
}
