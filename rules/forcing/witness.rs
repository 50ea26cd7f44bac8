//! Spares the costly chains from attacking a candidate that some solution holds.
//!
//! No chain can refute such a candidate, and a puzzle with several solutions ends with nothing
//! else. This search only saves work: no step rests on it.

use super::branch::Follower;
use super::web::{Links, Literal, Node, Web};

/// How many suppositions the search for one solution may make.
const PATIENCE: usize = 100;

pub(super) struct Witnesses<'w> {
    web: &'w Web,
    cleared: Vec<bool>,
}

impl<'w> Witnesses<'w> {
    pub fn new(web: &'w Web) -> Witnesses<'w> {
        Witnesses { web, cleared: vec![false; web.nodes()] }
    }

    /// Whether a solution with this candidate is known, or is quickly found.
    pub fn clear(&mut self, node: Node) -> bool {
        self.cleared[usize::from(node)] || self.complete(self.web, &[node], &mut { PATIENCE })
    }

    /// Looks for a solution with one of `choices`, and clears its candidates.
    fn complete(&mut self, web: &Web, choices: &[Node], patience: &mut usize) -> bool {
        let (mut follower, mut choices) = (Follower::new(web, Links::All, true), choices.to_vec());
        choices.sort_by_key(|&node| self.cleared[usize::from(node)]);
        for node in choices {
            let Some(left) = patience.checked_sub(1) else { break };
            *patience = left;
            let branch = follower.suppose(Literal::new(node, true));
            if branch.clash.is_some() {
                continue;
            }
            let rest = web.narrowed(branch.literals());
            let bases = rest.sets().filter(|&set| rest.tie(set).is_base);
            let open = bases.map(|set| rest.members(set)).filter(|members| !members.is_empty());
            if open
                .min_by_key(|members| members.len())
                .is_none_or(|next| self.complete(&rest, next, patience))
            {
                branch.placed.iter().for_each(|&placed| self.cleared[usize::from(placed)] = true);
                return true;
            }
        }
        false
    }
}
