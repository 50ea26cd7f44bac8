//! The forms of reason. `docs/proof.md` says what each one proves.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Step;
use crate::graph::{Candidate, CellId, UnitId, Value, Values};

/// Why a step holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A draft rule gave no reason. The checker counts its step as unchecked.
    #[default]
    Unstated,
    /// Counting true candidates over some sets.
    Count(Count),
    /// One unit's constraint alone forces it.
    #[non_exhaustive]
    Unit {
        /// The unit.
        unit: UnitId,
        /// For a line, the blocks that the step speaks of.
        blocks: SmallVec<[Bounds; 2]>,
    },
    /// Every case leads to it, or to a conflict.
    Suppose(Box<Suppose>),
    /// Otherwise the puzzle would have a second solution.
    Swap(Box<Swap>),
    /// The totals of some units, less those of others, force it.
    Sum(Box<Sum>),
    /// Every way to fill a few cells that some units allow agrees with it.
    Filling(Box<Filling>),
    /// Otherwise the chosen cells of a connected unit would fall apart.
    Cut(Box<Cut>),
}

impl Reason {
    /// Each of `bases` holds at least one true candidate, and each of `covers` at most one.
    ///
    /// When as many covers as bases hold all that is in the bases, the rest of the covers is false.
    /// Candidates of the bases that no cover holds are fins: the conclusions must see them all.
    #[inline(always)]
    pub fn count(
        bases: impl IntoIterator<Item = Set>,
        covers: impl IntoIterator<Item = Set>,
    ) -> Reason {
        Reason::Count(Count::new(bases, covers))
    }

    /// The constraint of `unit` alone forces the step. On a line, `blocks` are those that the step
    /// speaks of, and their bounds are checked too.
    pub fn unit(unit: UnitId, blocks: impl IntoIterator<Item = Bounds>) -> Reason {
        Reason::Unit { unit, blocks: blocks.into_iter().collect() }
    }

    /// Each case ends in a conflict or reaches the step's conclusions.
    ///
    /// With `over`, there is a case for each candidate of that set. Without it, the cases take one
    /// candidate as true and as false; a case that would only restate the conclusion is left out.
    pub fn suppose(over: Option<Set>, cases: impl IntoIterator<Item = Case>) -> Reason {
        Reason::Suppose(Box::new(Suppose { over, cases: cases.into_iter().collect() }))
    }

    /// If each of these cells kept to its pair of values, swapping them would give a second
    /// solution. So their other candidates form one more base, to count with `bases` and `covers`.
    ///
    /// In a binary graph there are no sets. The step holds in every way to fill the cells, but for
    /// those that would be another solution with each value turned over.
    pub fn swap(
        pairs: impl IntoIterator<Item = (CellId, Values)>,
        bases: impl IntoIterator<Item = Set>,
        covers: impl IntoIterator<Item = Set>,
    ) -> Reason {
        let (pairs, count) = (pairs.into_iter().collect(), Count::new(bases, covers));
        Reason::Swap(Box::new(Swap { pairs, count }))
    }

    /// The totals of the units in `plus`, less those in `minus`, are what the cells that do not
    /// cancel must make.
    pub fn sum(
        plus: impl IntoIterator<Item = UnitId>,
        minus: impl IntoIterator<Item = UnitId>,
    ) -> Reason {
        let (plus, minus) = (plus.into_iter().collect(), minus.into_iter().collect());
        Reason::Sum(Box::new(Sum { plus, minus, value: None, parts: Vec::new() }))
    }

    /// A sum on lines of blocks. The clues of `lines` say how many of their cells have `value`, and
    /// each of `crossing` can give them only as few, or as many, as one of its patterns does.
    pub fn band(
        lines: impl IntoIterator<Item = UnitId>,
        value: Value,
        crossing: impl IntoIterator<Item = UnitId>,
    ) -> Reason {
        let (plus, parts) = (lines.into_iter().collect(), crossing.into_iter().collect());
        Reason::Sum(Box::new(Sum { plus, minus: Vec::new(), value: Some(value), parts }))
    }

    /// Every way to fill `cells` from their candidates agrees with the step, or is rejected by one
    /// of `units`. A unit rejects a filling if its other cells cannot complete it. A filling agrees
    /// with an elimination elsewhere if one of its values sees that candidate.
    pub fn filling(
        cells: impl IntoIterator<Item = CellId>,
        units: impl IntoIterator<Item = UnitId>,
    ) -> Reason {
        Reason::filling_with_counts(cells, units, [])
    }

    /// The same, where a filling is also rejected if it leaves one of `counts` no way to fill its
    /// bases. Each must be a [`Reason::count`], such as a fish whose fins lie in the cells or see them.
    pub fn filling_with_counts(
        cells: impl IntoIterator<Item = CellId>,
        units: impl IntoIterator<Item = UnitId>,
        counts: impl IntoIterator<Item = Reason>,
    ) -> Reason {
        let (cells, units) = (cells.into_iter().collect(), units.into_iter().collect());
        Reason::Filling(Box::new(Filling { cells, units, counts: counts.into_iter().collect() }))
    }

    /// If the step were wrong, `cells` would part a connected unit in the way that `by` says. The
    /// `chosen` cells, and those that the `needing` units cannot do without, could then not be joined.
    pub fn cut(
        unit: UnitId,
        by: Parting,
        cells: impl IntoIterator<Item = CellId>,
        chosen: impl IntoIterator<Item = CellId>,
        needing: impl IntoIterator<Item = UnitId>,
    ) -> Reason {
        let (cells, chosen) = (cells.into_iter().collect(), chosen.into_iter().collect());
        Reason::Cut(Box::new(Cut {
            unit,
            by,
            cells,
            chosen,
            needing: needing.into_iter().collect(),
        }))
    }

    /// The filling that it is. A supposition over one cell is one, if a unit refutes each case at once.
    pub(crate) fn as_filling(&self) -> Option<Cow<'_, Filling>> {
        let (cell, cases) = match self {
            Reason::Filling(filling) => return Some(Cow::Borrowed(filling)),
            Reason::Suppose(suppose) => match suppose.over {
                Some(Set::Cell(cell)) if !suppose.cases.is_empty() => (cell, &suppose.cases),
                _ => return None,
            },
            _ => return None,
        };
        let refuting = cases.iter().map(|case| match case.conflict {
            Some(Reason::Unit { unit, .. }) if case.steps.is_empty() => Some(unit),
            _ => None,
        });
        let mut units: Vec<UnitId> = refuting.collect::<Option<_>>()?;
        units.sort_unstable();
        units.dedup();
        Some(Cow::Owned(Filling { cells: vec![cell], units, counts: Vec::new() }))
    }

    /// The units that it names as wholes: its one unit, or those of its sum, filling or cut.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone {
        let (first, rest): (&[UnitId], &[UnitId]) = match self {
            Reason::Unit { unit, .. } => (std::slice::from_ref(unit), &[]),
            Reason::Sum(sum) => (&sum.plus, &sum.minus),
            Reason::Filling(filling) => (&filling.units, &[]),
            Reason::Cut(cut) => (std::slice::from_ref(&cut.unit), &cut.needing),
            _ => (&[], &[]),
        };
        first.iter().chain(rest).copied()
    }

    /// The bases of a count or a swap. Other forms have none.
    pub fn bases(&self) -> &[Set] {
        self.counted().map_or(&[], |count| &count.bases)
    }

    /// The covers of a count or a swap. Other forms have none.
    pub fn covers(&self) -> &[Set] {
        self.counted().map_or(&[], |count| &count.covers)
    }

    /// The cells of a swap, each with its pair of values. Other forms have none.
    pub fn pairs(&self) -> &[(CellId, Values)] {
        match self {
            Reason::Swap(swap) => &swap.pairs,
            _ => &[],
        }
    }

    /// The blocks that a reason on a line speaks of. Other forms have none.
    pub fn blocks(&self) -> &[Bounds] {
        match self {
            Reason::Unit { blocks, .. } => blocks,
            _ => &[],
        }
    }

    /// The cases of a supposition. Other forms have none.
    pub fn cases(&self) -> &[Case] {
        match self {
            Reason::Suppose(suppose) => &suppose.cases,
            _ => &[],
        }
    }

    /// How much there is to read in it: its bases, pairs, cells, summed units and inner steps, at
    /// any depth.
    pub fn size(&self) -> usize {
        let named = match self {
            Reason::Filling(filling) => {
                filling.cells.len() + filling.counts.iter().map(Reason::size).sum::<usize>()
            }
            Reason::Cut(cut) => cut.cells.len(),
            Reason::Sum(sum) => sum.plus.len() + sum.minus.len() + sum.parts.len(),
            _ => self.bases().len() + self.pairs().len(),
        };
        let inner =
            |case: &Case| case.steps.len() + case.reasons().map(Reason::size).sum::<usize>();
        named + self.cases().iter().map(inner).sum::<usize>()
    }

    /// The counts of a filling. Other forms have none.
    pub fn counts(&self) -> &[Reason] {
        match self {
            Reason::Filling(filling) => &filling.counts,
            _ => &[],
        }
    }

    /// The lines of which a sum takes a part. Other forms have none.
    pub(crate) fn parts(&self) -> &[UnitId] {
        match self {
            Reason::Sum(sum) => &sum.parts,
            _ => &[],
        }
    }

    /// Whether it holds only for a puzzle with one solution.
    pub fn assumes_unique(&self) -> bool {
        matches!(self, Reason::Swap(_))
            || self.cases().iter().flat_map(Case::reasons).any(Reason::assumes_unique)
    }

    pub(crate) fn counted(&self) -> Option<&Count> {
        match self {
            Reason::Count(count) => Some(count),
            Reason::Swap(swap) => Some(&swap.count),
            _ => None,
        }
    }
}

/// Some candidates that a count takes together. Unless it says otherwise, at most one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Set {
    /// The candidates of a cell.
    Cell(CellId),
    /// The places for a value in an all-different unit. It is a base only if the unit must hold
    /// the value, as a sum must if it cannot be made without. The places in a table or a line that
    /// cannot be filled without the value are a base too, though no cover.
    Places(UnitId, Value),
    /// Two candidates that this sum, table or line cannot be filled with. It is only a cover.
    Pair(UnitId, Candidate, Candidate),
    /// The candidates that a count counts. As a base it holds as many true ones as the count still
    /// lacks, and as a cover no more than it has room for.
    Counted(UnitId),
}

impl Set {
    /// The unit that it lies in, unless it is a cell.
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Set::Cell(_) => None,
            Set::Places(unit, _) | Set::Pair(unit, ..) | Set::Counted(unit) => Some(unit),
        }
    }
}

/// The sets of a [`Reason::count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) bases: SmallVec<[Set; 1]>,
    pub(crate) covers: Vec<Set>,
}

/// Collects sets. One stays in registers, where `collect` would build it in memory and
/// stall the copy that follows: most steps are singles, so that shows.
#[inline(always)]
fn gather(sets: impl IntoIterator<Item = Set>) -> SmallVec<[Set; 1]> {
    let mut sets = sets.into_iter();
    let Some(first) = sets.next() else { return SmallVec::new() };
    let Some(second) = sets.next() else { return SmallVec::from_buf([first]) };
    [first, second].into_iter().chain(sets).collect()
}

impl Count {
    #[inline(always)]
    fn new(bases: impl IntoIterator<Item = Set>, covers: impl IntoIterator<Item = Set>) -> Count {
        Count { bases: gather(bases), covers: covers.into_iter().collect() }
    }
}

/// The pattern of a [`Reason::swap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap {
    pub(crate) pairs: Vec<(CellId, Values)>,
    pub(crate) count: Count,
}

/// The units of a [`Reason::sum`] or a [`Reason::band`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sum {
    /// The units that are added.
    pub plus: Vec<UnitId>,
    /// The units that are subtracted.
    pub minus: Vec<UnitId>,
    /// On lines of blocks: the value whose cells are counted.
    pub value: Option<Value>,
    /// The lines whose share of those cells is one term, bounded by their patterns.
    pub parts: Vec<UnitId>,
}

/// The cells and units of a [`Reason::filling`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filling {
    /// The cells that are filled in every way.
    pub cells: Vec<CellId>,
    /// The units that reject some of those ways.
    pub units: Vec<UnitId>,
    /// The counts that reject others.
    pub counts: Vec<Reason>,
}

/// How the cells of a [`Reason::cut`] part a connected unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Parting {
    /// They are a wall, of which none is chosen. A loop cannot pass one that has a single gap either.
    Wall,
    /// They are chosen, and close a loop.
    Ring,
    /// They are all the edges between two sides, and an odd number of them are chosen.
    Parity,
}

/// The parts of a [`Reason::cut`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The connected unit.
    pub unit: UnitId,
    /// How it would be parted.
    pub by: Parting,
    /// The cells that would part it.
    pub cells: Vec<CellId>,
    /// Chosen cells that would be kept apart.
    pub chosen: Vec<CellId>,
    /// Units that need a chosen cell where there could be none.
    pub needing: Vec<UnitId>,
}

/// The cases of a [`Reason::suppose`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suppose {
    /// The set whose candidates the cases go through, if they do.
    pub over: Option<Set>,
    /// The cases.
    pub cases: Vec<Case>,
}

/// A supposition and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The candidate that is supposed true or false.
    pub candidate: Candidate,
    /// Which of the two.
    pub holds: bool,
    /// What follows, in order.
    pub steps: Vec<Step>,
    /// Why the position is then impossible, if it is.
    pub conflict: Option<Reason>,
}

impl Case {
    /// Supposes that `candidate` is true (`holds`) or false, and takes `steps` from there.
    pub fn new(
        candidate: Candidate,
        holds: bool,
        steps: impl IntoIterator<Item = Step>,
        conflict: Option<Reason>,
    ) -> Case {
        Case { candidate, holds, steps: steps.into_iter().collect(), conflict }
    }

    /// The reasons of its steps, then that of its conflict.
    pub(crate) fn reasons(&self) -> impl Iterator<Item = &Reason> {
        self.steps.iter().map(Step::reason).chain(&self.conflict)
    }
}

/// The earliest and the latest start of one block, over all arrangements of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub(crate) block: u16,
    pub(crate) earliest: u16,
    pub(crate) latest: u16,
}

impl Bounds {
    /// The block's rank in its line, from 0.
    pub fn block(self) -> usize {
        self.block.into()
    }

    /// Its earliest start, from 0.
    pub fn earliest(self) -> usize {
        self.earliest.into()
    }

    /// Its latest start, from 0.
    pub fn latest(self) -> usize {
        self.latest.into()
    }
}
