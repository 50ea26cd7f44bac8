//! What the walks over the link graph share: chains, colouring, forcing chains and whips.

mod case;
pub mod lemmas;
mod matrix;
mod sources;

use std::any::Any;
use std::sync::Arc;

pub use case::CaseBuilder;
use hence::prelude::*;
pub use matrix::{Matrix, NodeSet};
pub use sources::{LANES, Sources};

/// Whether links are worth following in a graph. Most of what a line forbids takes more than two
/// candidates, which probing sees.
pub fn has_links(graph: &Graph) -> bool {
    graph.has(UnitKind::AllDifferent) || graph.has(UnitKind::Relation)
}

/// The same, for the walks that tell cells from values. Where every cell has two candidates, those
/// all come down to plain chains.
pub fn suits(graph: &Graph) -> bool {
    has_links(graph) && !graph.is_binary()
}

/// One of the [parts](Links::parts) of the link graph.
#[derive(Clone, Copy)]
pub struct Part<'l> {
    pub links: &'l Links,
    rank: usize,
}

/// Visits each part of the link graph, and stands aside for any of more than `limit` candidates.
pub fn each_part(
    limit: usize,
    out: &mut Findings,
    mut visit: impl FnMut(Part, &mut Findings) -> Flow,
) -> Flow {
    let whole = out.links();
    for (rank, links) in whole.parts().iter().enumerate() {
        if links.nodes().len() > limit {
            out.skip(Limit::LinkedCandidates(limit));
        } else {
            visit(Part { links, rank }, out)?;
        }
    }
    CONTINUE
}

impl Part<'_> {
    /// The key under which something of this part is kept. `variant` is below 16.
    pub fn key(self, variant: usize) -> usize {
        self.rank * 16 + variant
    }

    /// Something that is derived from this part once, for all the rules that scan the position.
    pub fn shared<T: Any + Send + Sync>(
        self,
        variant: usize,
        out: &mut Findings,
        derive: impl FnOnce(&mut Findings) -> T,
    ) -> Arc<T> {
        out.shared(self.key(variant), |out| Arc::new(derive(out)))
    }

    /// Its weak links and its sets, as bits.
    pub fn matrix(self, out: &mut Findings) -> Arc<Matrix> {
        self.shared(0, out, |_| Matrix::of(self.links))
    }
}
