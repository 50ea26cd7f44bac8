//! Link graphs that are made from another: what a supposition leaves, and the parts of a large one.

use std::sync::{Arc, OnceLock};

use petgraph::unionfind::UnionFind;

use super::{Links, Lists, Node, SetId};

/// Small pieces are packed into parts of up to this many nodes, which a hard 9×9 stays within.
const PART: usize = 320;

impl Links {
    /// What is left once some nodes are true and others false. Numbers keep their meaning, no link is
    /// added, and a set that holds a true node is left empty.
    pub fn without(&self, placed: &[Node], removed: &[Node]) -> Links {
        let (mut kept, mut wanted) =
            (vec![false; self.node_bound()], vec![true; self.sets().len()]);
        self.nodes.iter().for_each(|node| kept[node.index()] = true);
        placed.iter().chain(removed).for_each(|node| kept[node.index()] = false);
        placed
            .iter()
            .flat_map(|&node| self.sets_of(node))
            .for_each(|set| wanted[set.index()] = false);
        Links {
            numbering: Arc::clone(&self.numbering),
            nodes: self.nodes.iter().copied().filter(|node| kept[node.index()]).collect(),
            members: self.members.filtered(|set| wanted[set], &kept),
            weak: self.weak_lists().filtered(|list| kept[list / 2], &kept).into(),
            parts: OnceLock::new(),
        }
    }

    /// The graph on these nodes and sets, numbered in this order. The sets must be all those that
    /// the nodes are in, with the cells first, and the nodes all the members of those.
    pub fn renumbered(&self, nodes: &[Node], sets: &[SetId]) -> Links {
        let mut set_numbers = vec![SetId(0); self.sets().len()];
        sets.iter().zip(0..).for_each(|(set, number)| set_numbers[set.index()] = SetId(number));
        let mut sets_of = Lists::with_capacity(nodes.len(), 4 * nodes.len());
        for &node in nodes {
            sets_of.push(self.sets_of(node).iter().map(|set| set_numbers[set.index()]));
        }
        let mut by_units = Lists::with_capacity(0, 0);
        if !self.numbering.by_units.items.is_empty() {
            let mut numbers = vec![None; self.node_bound()];
            nodes
                .iter()
                .zip(0..)
                .for_each(|(node, number)| numbers[node.index()] = Some(Node(number)));
            for &node in nodes {
                let links = self.weak_by_units(node).iter();
                let mut links: Vec<_> = links
                    .filter_map(|&(other, unit)| Some((numbers[other.index()]?, unit)))
                    .collect();
                links.sort_unstable();
                by_units.push(links);
            }
        }
        Links::new(
            nodes.iter().map(|&node| self.candidate(node)).collect(),
            sets.iter().map(|&set| *self.set(set)).collect(),
            sets_of.inverse(sets.len()),
            by_units,
        )
    }

    /// The graph in parts with no link between them, each numbered afresh. A walk whose cost grows
    /// faster than its graph can take one at a time. A small graph is its own only part.
    pub fn parts(&self) -> &[Links] {
        if self.nodes.len() > PART {
            let parts = self.parts.get_or_init(|| self.split());
            if !parts.is_empty() {
                return parts;
            }
        }
        std::slice::from_ref(self)
    }

    fn split(&self) -> Vec<Links> {
        let mut pieces = UnionFind::new(self.node_bound());
        for &node in &self.nodes {
            let firsts = self.sets_of(node).iter().map(|&set| self.members(set)[0]);
            for other in firsts.chain(self.weak_by_units(node).iter().map(|link| link.0)) {
                pieces.union(node.index(), other.index());
            }
        }
        let (pieces, mut sizes) = (pieces.into_labeling(), vec![0; self.node_bound()]);
        self.nodes.iter().for_each(|node| sizes[pieces[node.index()]] += 1);

        let mut parts: Vec<(Vec<Node>, Vec<SetId>)> = Vec::new();
        let (mut part_of, mut filled) = (vec![None; sizes.len()], PART);
        for &node in &self.nodes {
            let piece = pieces[node.index()];
            let part = *part_of[piece].get_or_insert_with(|| {
                filled += sizes[piece];
                if filled > PART {
                    filled = sizes[piece];
                    parts.push(Default::default());
                }
                parts.len() - 1
            });
            parts[part].0.push(node);
        }
        if parts.len() == 1 {
            return Vec::new();
        }
        for set in self.sets() {
            if let Some(part) = self.members(set).first().and_then(|n| part_of[pieces[n.index()]]) {
                parts[part].1.push(set);
            }
        }
        parts.iter().map(|(nodes, sets)| self.renumbered(nodes, sets)).collect()
    }
}
