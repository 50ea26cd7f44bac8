//! How the blocks of one line can lie: a complete line solver on machine words.
//!
//! Position `p` is the point just before cell `p`. A forward pass finds where each block can start
//! given all that comes before it; a backward pass keeps the starts from which the rest fits too.

use std::array;
use std::cell::RefCell;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Grid;
use super::wide::Wide;
use crate::graph::{Block, CellId, Unit, UnitId, Value, Values, ones};
use crate::step::Bounds;

/// Whether a line of `len` cells has a valid pattern, given the cells that `may_be` each value.
///
/// If so, `note_cells` is told of every cell to which some pattern gives a value, and `note_starts`
/// of every start of each block. `scratch` has room for each block.
#[inline(always)]
pub(crate) fn patterns<const N: usize>(
    len: usize,
    blocks: &[Block],
    scratch: &mut [[Wide<N>; 2]],
    may_be: impl Fn(Value) -> Wide<N>,
    mut note_cells: impl FnMut(Value, Wide<N>),
    mut note_starts: impl FnMut(usize, Wide<N>),
) -> bool {
    let (free, forward) = (may_be(Value::BACKGROUND), &mut scratch[..blocks.len()]);

    // For each block: the positions reached with the blocks before it done, and its starts.
    let (mut reached, mut neighbour) = (Wide::only(0).sweep_up(free), Value::BACKGROUND);
    for (block, forward) in blocks.iter().zip(&mut *forward) {
        let ready = if neighbour == block.value { (reached & free) << 1 } else { reached };
        let starts = ready & may_be(block.value).run_starts(block.len.min(len + 1));
        if starts == Wide::NONE {
            return false;
        }
        *forward = [reached, starts];
        (reached, neighbour) = ((starts << block.len).sweep_up(free), block.value);
    }
    let (mut targets, mut neighbour) = (reached & Wide::only(len), Value::BACKGROUND);
    if targets == Wide::NONE {
        return false;
    }

    let mut background = Wide::NONE;
    for (index, (block, &[before, starts])) in blocks.iter().zip(&*forward).enumerate().rev() {
        let leading = targets.sweep_down(free & reached);
        let through_gap = (leading >> 1) & free;
        background = background | (reached & through_gap);
        let ends = if neighbour == block.value { through_gap } else { leading };
        (reached, targets, neighbour) = (before, starts & (ends >> block.len), block.value);
        note_cells(block.value, targets.run_cover(block.len));
        note_starts(index, targets);
    }
    let through_gap = (targets.sweep_down(free & reached) >> 1) & free;
    note_cells(Value::BACKGROUND, background | (reached & through_gap));
    true
}

/// What all the valid patterns of a line have in common. See [`Grid::line`].
#[derive(Clone, Debug)]
pub struct Line<'a> {
    grid: &'a Grid,
    unit: &'a Unit,
    bounds: SmallVec<[Bounds; 16]>,
    /// By stretch, then by value: the cells to which some pattern gives that value.
    used: SmallVec<[u64; 8]>,
}

/// A line, and what its patterns had in common.
#[derive(Default)]
struct SolvedLine {
    len: usize,
    blocks: Vec<Block>,
    /// Its candidates, laid out as `used` is.
    candidates: Vec<u64>,
    bounds: SmallVec<[Bounds; 16]>,
    used: SmallVec<[u64; 8]>,
}

thread_local! {
    /// By unit: the last long line that was solved. One rule after another asks about the same.
    static SOLVED: RefCell<Vec<SolvedLine>> = const { RefCell::new(Vec::new()) };
}

impl<'a> Line<'a> {
    pub(super) fn solve(grid: &'a Grid, id: UnitId) -> Option<Line<'a>> {
        let unit = grid.unit(id);
        // There is one more position than there are cells.
        let solve = match unit.cells().len() / 64 {
            0 => return Self::solve_in::<1>(grid, unit),
            1 => Self::solve_in::<2>,
            2 | 3 => Self::solve_in::<4>,
            4..8 => Self::solve_in::<8>,
            _ => Self::solve_in::<16>,
        };
        let (len, values) = (unit.cells().len(), grid.graph().values());
        let candidates = (unit.stretch..unit.stretch + len.div_ceil(64))
            .flat_map(|i| values.iter().map(move |value| grid.planes.unit_word(i, value)));
        SOLVED.with_borrow_mut(|solved| {
            solved.resize_with(solved.len().max(id.index() + 1), SolvedLine::default);
            let known = &mut solved[id.index()];
            // The patterns are the same if no candidate has come back, and none that they use has gone.
            let mut words = candidates.clone().zip(known.candidates.iter().zip(&known.used));
            if (known.len, known.used.len()) != (len, len.div_ceil(64) * values.len())
                || words.any(|(now, (before, used))| now & !before | used & !now != 0)
                || known.blocks != unit.blocks()
            {
                let Line { bounds, used, .. } = solve(grid, unit)?;
                (known.len, known.bounds, known.used) = (len, bounds, used);
                unit.blocks().clone_into(&mut known.blocks);
                known.candidates.splice(.., candidates);
            }
            Some(Line { grid, unit, bounds: known.bounds.clone(), used: known.used.clone() })
        })
    }

    fn solve_in<const N: usize>(grid: &'a Grid, unit: &'a Unit) -> Option<Line<'a>> {
        let (len, blocks) = (unit.cells().len(), unit.blocks());
        let (stretches, values) = (len.div_ceil(64), grid.graph().value_count());
        let may_be = |value: Value| {
            let word =
                |i| if i < stretches { grid.planes.unit_word(unit.stretch + i, value) } else { 0 };
            Wide::<N>(array::from_fn(word))
        };
        let mut bounds = smallvec![Bounds { block: 0, earliest: 0, latest: 0 }; blocks.len()];
        let mut used = smallvec![0; stretches * values];
        let mut scratch: SmallVec<[_; 16]> = smallvec![[Wide::NONE; 2]; blocks.len()];
        let note_cells = |value: Value, cells: Wide<N>| {
            for (i, word) in cells.0.iter().enumerate().take(stretches) {
                used[i * values + value.index()] |= word;
            }
        };
        let note_starts = |block: usize, starts: Wide<N>| {
            let (earliest, latest) = starts.ends().unwrap_or_default();
            bounds[block] =
                Bounds { block: block as u16, earliest: earliest as u16, latest: latest as u16 };
        };
        let fits = patterns(len, blocks, &mut scratch, may_be, note_cells, note_starts);
        fits.then_some(Line { grid, unit, bounds, used })
    }

    /// The line's cells, in order.
    pub fn cells(&self) -> &'a [CellId] {
        self.unit.cells()
    }

    /// Each block in order, with its earliest and latest start.
    pub fn blocks(&self) -> impl Iterator<Item = (Block, Bounds)> + Clone {
        self.unit.blocks().iter().copied().zip(self.bounds.iter().copied())
    }

    /// In order, each longest stretch of cells that are filled in one colour.
    pub fn runs(&self) -> Vec<(Range<usize>, Value)> {
        let planes = &self.grid.planes;
        let mut runs = Vec::<(Range<usize>, Value)>::with_capacity(self.bounds.len());
        let colours = self.grid.graph().values() - Values::only(Value::BACKGROUND);
        for value in colours.iter() {
            let mut start = None;
            // A run can end with the line, at the first position of one more word.
            for i in 0..=self.cells().len() / 64 {
                let stretch = self.unit.stretch + i;
                let filled = match i * 64 < self.cells().len() {
                    true => planes.unit_word(stretch, value) & !planes.unit_open[stretch],
                    false => 0,
                };
                for change in ones(filled ^ (filled << 1 | u64::from(start.is_some()))) {
                    match start.take() {
                        Some(start) => runs.push((start..i * 64 + change, value)),
                        None => start = Some(i * 64 + change),
                    }
                }
            }
        }
        if colours.len() > 1 {
            runs.sort_unstable_by_key(|run| run.0.start);
        }
        runs
    }

    /// Each open cell that the patterns narrow or settle, with the values that they give it.
    pub fn narrowed(&self) -> impl Iterator<Item = (CellId, Values)> {
        let values = self.grid.graph().value_count();
        self.narrowed_ranks().map(move |rank| {
            let used = &self.used[rank / 64 * values..];
            let left = (0..values).filter(|&value| used[value] >> (rank % 64) & 1 == 1);
            (self.cells()[rank], left.map(Value::new).collect())
        })
    }

    /// Where those cells lie along the line.
    fn narrowed_ranks(&self) -> impl Iterator<Item = usize> {
        let (planes, values) = (&self.grid.planes, self.grid.graph().value_count());
        self.used.chunks(values).enumerate().flat_map(move |(i, used)| {
            let stretch = self.unit.stretch + i;
            let (mut lost, mut once, mut twice) = (0, 0, 0);
            for (value, &word) in used.iter().enumerate() {
                lost |= planes.unit_word(stretch, Value::new(value)) & !word;
                twice |= once & word;
                once |= word;
            }
            ones((lost | !twice) & planes.unit_open[stretch]).map(move |bit| i * 64 + bit)
        })
    }
}
