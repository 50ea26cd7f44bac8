//! Why a puzzle has no solution: where deduction fails, and which few of its clues clash.

mod relax;

use relax::Oracle;

use crate::graph::{Candidate, CellId, Graph, UnitId};
use crate::{Outcome, Puzzle, Solver, Trace};

/// The work that deduction may take, in ticks of its clock.
const DEDUCTION_WORK: u64 = 100_000;

/// How many sets may be tried in the search for one that is smaller.
const HITTING_WORK: u32 = 200_000;

/// One thing that a puzzle states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clue {
    /// A given, or a player's entry.
    Value(Candidate),
    /// A cell's pencil marks.
    Marks(CellId),
    /// A unit's own clue: its blocks, its total or its table.
    Unit(UnitId),
}

impl Clue {
    /// The cells that it speaks of.
    pub(crate) fn cells(self, graph: &Graph) -> Vec<CellId> {
        match self {
            Clue::Value(given) => vec![given.cell()],
            Clue::Marks(cell) => vec![cell],
            Clue::Unit(unit) => graph.unit(unit).cells().to_vec(),
        }
    }
}

/// Why a puzzle has no solution. See [`Solver::refute`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refutation {
    /// Deductions that end in a contradiction, if the order finds them quickly.
    pub trace: Option<Trace>,
    /// Clues that have no solution among themselves, and have one if any is left out. There are
    /// none if that could not be settled quickly.
    pub clash: Vec<Clue>,
    /// Whether it is proven that no fewer clues clash.
    pub is_smallest: bool,
}

impl Solver {
    /// Explains a puzzle that has no solution. The clues are found by searching. Its budgets count
    /// work, so it gives the same result on every run.
    ///
    /// ```
    /// use hence::{Order, Solver};
    ///
    /// let why = Solver::new(Order::all()?).refute(&"12.....3......3.".parse()?);
    /// assert!(why.trace.is_some() && why.is_smallest);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refute(&mut self, puzzle: &Puzzle) -> Refutation {
        let clock = self.clock();
        let trace = self.explain_within(puzzle, clock.clone(), DEDUCTION_WORK);
        let trace = (trace.outcome() == Outcome::Contradiction).then_some(trace);
        let (clash, is_smallest) = match puzzle.repeats().first() {
            Some(&repeat) => (twins(puzzle, repeat), false),
            None => clash(&mut Oracle::new(puzzle, clock)).unwrap_or_default(),
        };
        Refutation { trace, clash, is_smallest }
    }
}

/// An entry, and the peer that it repeats.
fn twins(puzzle: &Puzzle, repeat: Candidate) -> Vec<Clue> {
    let is_twin = |twin: &&Candidate| {
        let joined = puzzle.graph().unit_joining(twin.cell(), repeat.cell());
        twin.value() == repeat.value() && joined.is_some()
    };
    let twin = puzzle.start().placed.iter().find(is_twin);
    twin.into_iter().flat_map(|&twin| [twin, repeat]).map(Clue::Value).collect()
}

fn clash(oracle: &mut Oracle<'_>) -> Option<(Vec<Clue>, bool)> {
    let all: Vec<usize> = (0..oracle.clues.len()).collect();
    if oracle.solve(&all)?.is_some() {
        return None;
    }
    let mut best = shrink(oracle, all)?;
    let is_smallest =
        best.len() < 2 || oracle.clues.len() <= 128 && improve(oracle, &mut best).is_some();
    Some((best.into_iter().map(|rank| oracle.clues[rank]).collect(), is_smallest))
}

/// Leaves out all that a clash can spare: many clues at a time, and at last one by one.
fn shrink(oracle: &mut Oracle<'_>, mut kept: Vec<usize>) -> Option<Vec<usize>> {
    let mut stride = kept.len();
    while stride > 1 {
        stride = stride.div_ceil(2);
        let mut from = 0;
        while from < kept.len() {
            let fewer = [&kept[..from], &kept[(from + stride).min(kept.len())..]].concat();
            match oracle.solve(&fewer)? {
                None => kept = fewer,
                Some(_) => from += stride,
            }
        }
    }
    Some(kept)
}

/// Looks for a smaller clash until none is left, or else gives `None` when the work runs out.
///
/// A clash has one of the clues that any grid breaks. So it tries a smaller set that has one from
/// each grid so far: either that clashes, or its solution is one more grid.
fn improve(oracle: &mut Oracle<'_>, best: &mut Vec<usize>) -> Option<()> {
    let (count, mut work) = (oracle.clues.len(), HITTING_WORK);
    let ranks = |set: u128| (0..count).filter(|rank| set >> rank & 1 == 1).collect::<Vec<_>>();
    let mut broken: Vec<u128> = Vec::new();
    while let Some(mut set) = hit(&broken, 0, 0, best.len() - 1, &mut work)? {
        if oracle.solve(&ranks(set))?.is_none() {
            *best = shrink(oracle, ranks(set))?;
            if best.len() < 2 {
                break;
            }
            continue;
        }
        // The more clues a grid keeps, the more sets it rules out.
        for rank in 0..count {
            if set >> rank & 1 == 0
                && let Some(grid) = oracle.solve(&ranks(set | 1 << rank))?
            {
                set = (0..count)
                    .filter(|&rank| oracle.holds(rank, &grid))
                    .map(|rank| 1 << rank)
                    .sum();
            }
        }
        let lost = !set & u128::MAX >> (128 - count);
        broken
            .insert(broken.partition_point(|other| other.count_ones() <= lost.count_ones()), lost);
    }
    Some(())
}

/// A set that adds at most `room` members to `chosen`, none of them `banned`, and meets each of `sets`.
fn hit(
    sets: &[u128],
    chosen: u128,
    mut banned: u128,
    room: usize,
    work: &mut u32,
) -> Option<Option<u128>> {
    *work = work.checked_sub(1 + sets.len() as u32 / 32)?;
    let Some(first) = sets.iter().position(|set| set & chosen == 0) else {
        return Some(Some(chosen));
    };
    // Sets that share nothing need a member each.
    let (mut taken, mut needed) = (0, 0);
    for set in sets[first..].iter().filter(|&set| set & chosen == 0).map(|set| set & !banned) {
        if set & taken == 0 {
            (taken, needed) = (taken | set, needed + 1);
        }
    }
    let mut options = if needed > room { 0 } else { sets[first] & !banned };
    while options != 0 {
        let member = options & options.wrapping_neg();
        if let Some(found) = hit(&sets[first + 1..], chosen | member, banned, room - 1, work)? {
            return Some(Some(found));
        }
        (options, banned) = (options ^ member, banned | member);
    }
    Some(None)
}
