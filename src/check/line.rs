//! The Unit form, on a line.
//!
//! Pack the blocks to the left, and call the cells left over the slack. A pattern is then a path
//! through a table, from (no block, no slack spent) to (every block, all of it spent): each move
//! lays the next block with its gap, or spends one cell of slack as background. A forward and a
//! backward pass find the moves that lie on some whole path.

use super::{Claim, Proof, Replay};
use crate::graph::{Block, Unit, Value, Values};
use crate::step::Bounds;

/// What some pattern does.
pub(super) struct Patterns {
    /// The values that each cell takes.
    values: Vec<Values>,
    /// The earliest and the latest start of each block.
    pub starts: Vec<(usize, usize)>,
}

impl Replay<'_> {
    /// Checks the stated bounds, and returns the first claim that the line does not force.
    pub(super) fn line(
        &self,
        unit: &Unit,
        stated: &[Bounds],
        mut claims: impl Iterator<Item = Claim>,
        proof: &mut Proof,
    ) -> Result<Option<Claim>, String> {
        let patterns = patterns(unit.blocks(), &self.along(unit));
        for bounds in stated {
            let starts = patterns.as_ref().and_then(|patterns| patterns.starts.get(bounds.block()));
            if starts != Some(&(bounds.earliest(), bounds.latest())) {
                return Err(format!(
                    "it misstates the bounds of block {} of {unit}",
                    bounds.block() + 1
                ));
            }
        }
        let Some(patterns) = patterns else { return Ok(None) };
        proof.starts = Some(patterns.starts);
        Ok(claims.find(|claim| !claim.follows(unit.cells(), &patterns.values)))
    }
}

pub(super) fn patterns(blocks: &[Block], live: &[Values]) -> Option<Patterns> {
    let free = |cell: usize| live[cell].contains(Value::BACKGROUND);
    let width = live.len().checked_sub(Block::span(blocks))? + 1;
    // Where each block starts when packed to the left, and where the last one ends.
    let mut packed = Vec::with_capacity(blocks.len() + 1);
    packed.push(0);
    for (b, block) in blocks.iter().enumerate() {
        let gap = blocks.get(b + 1).is_some_and(|next| next.value == block.value);
        packed.push(packed[b] + block.len + usize::from(gap));
    }

    // For each entry: whether a path leads to it, and whether it can lay its block after one.
    let mut table = vec![false; 2 * packed.len() * width];
    let (reached, lays) = table.split_at_mut(packed.len() * width);
    reached[0] = true;
    for (b, &start) in packed.iter().enumerate() {
        // The block's value is known to fit from its start up to here.
        let mut fits = 0;
        for slack in 0..width {
            let (entry, cell) = (b * width + slack, start + slack);
            if !reached[entry] {
                continue;
            }
            if slack + 1 < width && free(cell) {
                reached[entry + 1] = true;
            }
            if let Some(block) = blocks.get(b) {
                let end = cell + block.len;
                fits =
                    (fits.max(cell)..end).find(|&c| !live[c].contains(block.value)).unwrap_or(end);
                lays[entry] = fits == end && (end..packed[b + 1] + slack).all(free);
                reached[entry + width] = lays[entry];
            }
        }
    }

    // Backwards, `reached` is narrowed to the entries from which a path also goes on to the end.
    let mut values = vec![Values::NONE; live.len()];
    let mut starts = vec![(usize::MAX, 0); blocks.len()];
    let mut paint = |cells: std::ops::Range<usize>, value: Value| {
        values[cells].iter_mut().for_each(|taken| *taken |= Values::only(value));
    };
    for (b, &start) in packed.iter().enumerate().rev() {
        for slack in (0..width).rev() {
            let (entry, cell) = (b * width + slack, start + slack);
            if !reached[entry] || entry + 1 == reached.len() {
                continue;
            }
            let spends = slack + 1 < width && free(cell) && reached[entry + 1];
            let laid = lays[entry] && reached[entry + width];
            if spends {
                paint(cell..cell + 1, Value::BACKGROUND);
            }
            if laid {
                let end = cell + blocks[b].len;
                paint(cell..end.min(starts[b].0), blocks[b].value);
                paint(end..packed[b + 1] + slack, Value::BACKGROUND);
                starts[b] = (cell, starts[b].1.max(cell));
            }
            reached[entry] = spends || laid;
        }
    }
    reached[0].then_some(Patterns { values, starts })
}
