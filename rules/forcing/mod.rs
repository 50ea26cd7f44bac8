//! Forcing chains, graded as Sudoku Explainer grades them.
//!
//! They walk the link graph in two ways: `implications` follows linear chains from every candidate
//! at once, and a `branch` follows one supposition in full. A `search` compares branches, and keeps
//! an `outline` of each chain that may be the best. Each yields a `proof`.

mod branch;
mod branching;
mod canonical;
mod cycle;
mod implications;
mod linear;
mod nested;
mod outline;
mod patterns;
mod proof;
mod search;
mod solutions;
mod wording;

use hence::prelude::*;

use super::links::{self, Part};

/// The most candidates of a part. A search keeps a table for each, so its memory grows with the
/// square of this.
const LIMIT: usize = 1500;

/// Visits each part of the link graph that has no single, which would need no chain.
fn each_part(
    limit: usize,
    out: &mut Findings,
    mut visit: impl FnMut(Part, &mut Findings) -> Flow,
) -> Flow {
    links::each_part(limit, out, |part, out| {
        let links = part.links;
        let is_single = |set| links.members(set).len() < 2 && links.set(set).is_base;
        if links.nodes().is_empty() || *part.shared(0, out, |_| links.sets().any(is_single)) {
            return CONTINUE;
        } else if links.sets().len() > branch::SET_LIMIT {
            out.cut_short();
            return CONTINUE;
        }
        visit(part, out)
    })
}

/// Which links a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Follows {
    /// It stays on one of these values.
    OneValue(Values),
    /// Only cells make a candidate true.
    Cells,
    All,
}

impl Follows {
    /// The nodes that it takes as false if this one is true.
    #[inline(always)]
    fn weak(self, links: &Links, node: Node) -> &[Node] {
        if let Follows::OneValue(_) = self { links.weak_on_value(node) } else { links.weak(node) }
    }

    /// Whether it may start from this node.
    #[inline]
    fn starts_at(self, links: &Links, node: Node) -> bool {
        !matches!(self, Follows::OneValue(values) if !values.contains(links.candidate(node).value()))
    }

    /// Whether it may take the last member of this set as true.
    #[inline]
    fn forces(self, links: &Links, set: SetId) -> bool {
        let set = links.set(set);
        set.is_base
            && match (self, set.set) {
                (Follows::OneValue(values), Set::Places(_, value)) => values.contains(value),
                (Follows::Cells, Set::Cell(_)) | (Follows::All, _) => true,
                _ => false,
            }
    }

    /// The nodes that it takes as true if this one is false, each with the base that says so.
    #[inline]
    fn strong(self, links: &Links, node: Node) -> impl Iterator<Item = (Node, SetId)> {
        links.strong(node).filter(move |link| self.forces(links, link.1))
    }
}

/// The covers that a node is in.
#[inline]
fn covers_of(links: &Links, node: Node) -> impl Iterator<Item = SetId> {
    links.sets_of(node).iter().copied().filter(|&set| links.set(set).is_cover)
}

/// Whether a set holds a node. It is in few, so all are compared without a branch.
#[inline]
fn lies_in(links: &Links, node: Node, set: SetId) -> bool {
    links.sets_of(node).iter().fold(false, |found, &own| found | (own == set))
}
