//! Patterns: what a person sees in a step, as named parts in order.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::graph::{Candidate, CellId, UnitId};

/// Candidates that a pattern takes as one. It is true if one of them is.
pub type Group = SmallVec<[Candidate; 4]>;

/// What a rule saw. Words and drawings are made from it, and the checker holds it to the proof.
///
/// It names only candidates that are undecided in the position before its step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Strong links, each joined to the next by a weak one. The last of a loop leads to the first.
    #[non_exhaustive]
    Chain {
        /// The strong links, in order.
        links: Vec<Link>,
        /// Whether it is a loop.
        closed: bool,
    },
    /// Units that need a value, and as many that hold all its places there but the fins.
    #[non_exhaustive]
    Fish {
        /// The units that need the value.
        bases: Vec<UnitId>,
        /// The units that lose it.
        covers: Vec<UnitId>,
        /// The places of the bases that no cover holds, or that two bases share.
        fins: Group,
    },
    /// A cell, and those that its candidates act on: a wing's pivot, or a death blossom's stem.
    #[non_exhaustive]
    Wing {
        /// The pivot or stem.
        pivot: CellId,
        /// Each wing, or each petal in the order of the stem's candidates.
        wings: Vec<Vec<CellId>>,
    },
    /// Clusters of two colours each. In each, one colour is true and the other false.
    #[non_exhaustive]
    Colouring {
        /// The clusters. The proof's first case makes the first colour of the first one true, and
        /// through it the second colour of any other.
        clusters: Vec<[Group; 2]>,
    },
    /// Any other pattern: the cells that its proof names, in parts with names in kebab case.
    #[non_exhaustive]
    Parts {
        /// Each part's name and cells.
        parts: Vec<(Cow<'static, str>, Vec<CellId>)>,
    },
}

/// A strong link as a chain takes it: if all of `off` is false, one of `on` is true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The node that the chain enters by.
    pub off: Group,
    /// The node that it leaves by.
    pub on: Group,
    /// Its cells, if it is a cell or an almost locked set. A value in a unit has none.
    pub cells: SmallVec<[CellId; 4]>,
}

impl Link {
    /// A link between two nodes of one value, which are all its places in some unit; or between
    /// two values of some `cells`, which hold one more value than they are cells.
    pub fn new(
        off: impl IntoIterator<Item = Candidate>,
        on: impl IntoIterator<Item = Candidate>,
        cells: impl IntoIterator<Item = CellId>,
    ) -> Link {
        let (off, on) = (off.into_iter().collect(), on.into_iter().collect());
        Link { off, on, cells: cells.into_iter().collect() }
    }

    /// A link between two candidates: those of a cell, or the places for a value in a unit.
    pub fn between(off: Candidate, on: Candidate) -> Link {
        Link::new([off], [on], (off.cell() == on.cell()).then_some(on.cell()))
    }
}

impl Pattern {
    /// A [`Pattern::Chain`].
    pub fn chain(links: impl IntoIterator<Item = Link>, closed: bool) -> Pattern {
        Pattern::Chain { links: links.into_iter().collect(), closed }
    }

    /// A [`Pattern::Fish`].
    pub fn fish(
        bases: impl IntoIterator<Item = UnitId>,
        covers: impl IntoIterator<Item = UnitId>,
        fins: impl IntoIterator<Item = Candidate>,
    ) -> Pattern {
        let (bases, covers) = (bases.into_iter().collect(), covers.into_iter().collect());
        Pattern::Fish { bases, covers, fins: fins.into_iter().collect() }
    }

    /// A [`Pattern::Wing`].
    pub fn wing(
        pivot: CellId,
        wings: impl IntoIterator<Item = impl IntoIterator<Item = CellId>>,
    ) -> Pattern {
        Pattern::Wing { pivot, wings: wings.into_iter().map(Vec::from_iter).collect() }
    }

    /// A [`Pattern::Colouring`].
    pub fn colouring(clusters: impl IntoIterator<Item = [Group; 2]>) -> Pattern {
        Pattern::Colouring { clusters: clusters.into_iter().collect() }
    }

    /// A [`Pattern::Parts`].
    pub fn parts(parts: impl IntoIterator<Item = (&'static str, Vec<CellId>)>) -> Pattern {
        let parts = parts.into_iter().map(|(name, cells)| (name.into(), cells));
        Pattern::Parts { parts: parts.collect() }
    }

    /// The cells that it takes with all their candidates.
    pub(crate) fn cells(&self) -> Vec<CellId> {
        match self {
            Pattern::Chain { links, .. } => {
                links.iter().flat_map(|link| link.cells.clone()).collect()
            }
            Pattern::Wing { pivot, wings } => [vec![*pivot], wings.concat()].concat(),
            Pattern::Fish { .. } | Pattern::Colouring { .. } | Pattern::Parts { .. } => Vec::new(),
        }
    }

    /// The candidates that it names one by one.
    pub(crate) fn candidates(&self) -> Vec<Candidate> {
        match self {
            Pattern::Chain { links, .. } => {
                links.iter().flat_map(|link| link.off.iter().chain(&link.on)).copied().collect()
            }
            Pattern::Fish { fins, .. } => fins.to_vec(),
            Pattern::Colouring { clusters } => clusters.as_flattened().concat(),
            Pattern::Wing { .. } | Pattern::Parts { .. } => Vec::new(),
        }
    }
}
