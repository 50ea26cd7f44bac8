//! How the blocks of one line can lie: a complete line solver on machine words.
//!
//! Position `p` is the point just before cell `p`. A forward pass finds where each block can start
//! given all that comes before it; a backward pass keeps the starts from which the rest fits too.

use std::array;

use smallvec::{SmallVec, smallvec};

use super::Grid;
use super::wide::Wide;
use crate::graph::{Block, CellId, Unit, UnitId, Value, Values, ones};
use crate::step::Bounds;

/// What all the valid patterns of a line have in common. See [`Grid::line`].
#[derive(Clone, Debug)]
pub struct Line<'a> {
    grid: &'a Grid,
    unit: &'a Unit,
    bounds: SmallVec<[Bounds; 16]>,
    /// By stretch, then by value: the cells to which some pattern gives that value.
    used: SmallVec<[u64; 8]>,
}

impl<'a> Line<'a> {
    pub(super) fn solve(grid: &'a Grid, unit: UnitId) -> Option<Line<'a>> {
        let unit = grid.unit(unit);
        // There is one more position than there are cells.
        match unit.cells().len() / 64 {
            0 => Self::solve_in::<1>(grid, unit),
            1 => Self::solve_in::<2>(grid, unit),
            2 | 3 => Self::solve_in::<4>(grid, unit),
            _ => Self::solve_in::<16>(grid, unit),
        }
    }

    fn solve_in<const N: usize>(grid: &'a Grid, unit: &'a Unit) -> Option<Line<'a>> {
        let (len, blocks) = (unit.cells().len(), unit.blocks());
        let (stretches, values) = (len.div_ceil(64), grid.graph().value_count());
        let may_be = |value: Value| {
            let word =
                |i| if i < stretches { grid.planes.unit_word(unit.stretch + i, value) } else { 0 };
            Wide::<N>(array::from_fn(word))
        };
        let free = may_be(Value::BACKGROUND);
        let gap_before =
            |i: usize| i > 0 && i < blocks.len() && blocks[i - 1].value == blocks[i].value;

        // For each block: the positions reached with the blocks before it done, and its starts.
        let mut forward: SmallVec<[(Wide<N>, Wide<N>); 16]> = SmallVec::new();
        let mut reached = Wide::only(0).sweep_up(free);
        for (i, block) in blocks.iter().enumerate() {
            let ready = if gap_before(i) { (reached & free) << 1 } else { reached };
            let starts = ready & may_be(block.value).run_starts(block.len.min(len + 1));
            if starts == Wide::NONE {
                return None;
            }
            forward.push((reached, starts));
            reached = (starts << block.len).sweep_up(free);
        }
        let mut targets = reached & Wide::only(len);
        targets.ends()?;

        let bounds = smallvec![Bounds { block: 0, earliest: 0, latest: 0 }; blocks.len()];
        let mut line = Line { grid, unit, bounds, used: smallvec![0; stretches * values] };
        let mut note = |value: Value, cells: Wide<N>| {
            for (i, word) in cells.0.iter().enumerate().take(stretches) {
                line.used[i * values + value.index()] |= word;
            }
        };
        for next in (0..=blocks.len()).rev() {
            let leading = targets.sweep_down(free);
            let through_gap = (leading >> 1) & free;
            note(Value::BACKGROUND, reached & through_gap);
            let Some(i) = next.checked_sub(1) else { break };
            let ends = if gap_before(next) { through_gap } else { leading };
            (reached, targets) = (forward[i].0, forward[i].1 & (ends >> blocks[i].len));
            note(blocks[i].value, targets.run_cover(blocks[i].len));
            let (earliest, latest) = targets.ends()?;
            line.bounds[i] =
                Bounds { block: i as u16, earliest: earliest as u16, latest: latest as u16 };
        }
        Some(line)
    }

    /// The line's cells, in order.
    pub fn cells(&self) -> &'a [CellId] {
        self.unit.cells()
    }

    /// Each block in order, with its earliest and latest start.
    pub fn blocks(&self) -> impl Iterator<Item = (Block, Bounds)> + Clone {
        self.unit.blocks().iter().copied().zip(self.bounds.iter().copied())
    }

    /// Each open cell that the patterns narrow or settle, with the values that they give it.
    pub fn narrowed(&self) -> impl Iterator<Item = (CellId, Values)> {
        let (planes, values) = (&self.grid.planes, self.grid.graph().value_count());
        self.used.chunks(values).enumerate().flat_map(move |(i, used)| {
            let stretch = self.unit.stretch + i;
            let (mut lost, mut once, mut twice) = (0, 0, 0);
            for (value, &word) in used.iter().enumerate() {
                lost |= planes.unit_word(stretch, Value::new(value)) & !word;
                twice |= once & word;
                once |= word;
            }
            ones((lost | !twice) & planes.unit_open[stretch]).map(move |bit| {
                let left = (0..values).filter(|&value| used[value] >> bit & 1 == 1);
                (self.cells()[i * 64 + bit], left.map(Value::new).collect())
            })
        })
    }
}
