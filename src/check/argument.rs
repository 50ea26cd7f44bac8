//! The arguments on one line or sum, each as the values that it leaves to the cells.
//!
//! Each still holds when more is known, since a step can stand later than where it was found. They
//! only hold a step to its name: its proof does not rest on them.

use std::ops::Range;

use super::unit::any_combination;
use super::{Replay, line};
use crate::graph::{Block, Constraint, Unit, Value, Values};
use crate::step::{Argument, Reason};

impl Replay<'_> {
    /// The values that an argument leaves to every cell of a sum.
    pub(super) fn left_in_sum(&self, unit: &Unit, argument: Argument) -> Values {
        let (all, cells) = (self.graph.values(), unit.cells().iter());
        let Constraint::Sum(total) = *unit.constraint() else { return all };
        let placed: Values = cells.clone().filter_map(|&cell| self.value(cell)).collect();
        let live = cells.map(|&cell| self.candidates(cell));
        let held = argument == Argument::HeldCombinations;
        let pool = if held { live.clone().fold(Values::NONE, |a, b| a | b) } else { all };
        let (mut left, mut count) = (Values::NONE, 0);
        any_combination(pool, unit.cells().len(), total, &mut |set| {
            if placed.within(set) && (!held || live.clone().all(|live| !(live & set).is_empty())) {
                (left, count) = (left | set, count + 1);
            }
            false
        });
        match argument {
            Argument::Combinations | Argument::HeldCombinations => left,
            Argument::OnlyCombination if count <= 1 => left,
            _ => all,
        }
    }

    /// The values that an argument leaves to each cell of a line. It leaves none if it settles the
    /// whole line, since all that the proof shows then follows.
    pub(super) fn left_in_line(
        &self,
        unit: &Unit,
        argument: Argument,
        reason: &Reason,
        starts: Option<&[(usize, usize)]>,
    ) -> Vec<Values> {
        let (blocks, len, all) = (unit.blocks(), unit.cells().len(), self.graph.values());
        let found = starts.is_none().then(|| line::patterns(blocks, &self.along(unit))).flatten();
        let Some(starts) = starts.or(found.as_ref().map(|found| &found.starts[..])) else {
            return vec![Values::NONE; len];
        };
        let placed = |cell: usize| self.value(unit.cells()[cell]);
        let is_empty = |cell: &usize| placed(*cell) == Some(Value::BACKGROUND);
        let reach = |b: usize| starts[b].0..starts[b].1 + blocks[b].len;
        let stated = reason.blocks();
        let is_meant = |b: usize| stated.is_empty() || stated.iter().any(|s| s.block() == b);
        let runs = || {
            let starts = (0..len).filter(|&c| c == 0 || placed(c - 1) != placed(c));
            starts.filter_map(|start| {
                let value = placed(start).filter(|&value| value != Value::BACKGROUND)?;
                Some((
                    value,
                    start..(start..len).find(|&c| placed(c) != Some(value)).unwrap_or(len),
                ))
            })
        };
        let owners = |(value, run): &(Value, Range<usize>)| {
            let (value, Range { start, end }) = (*value, run.clone());
            (0..blocks.len()).filter(move |&b| {
                let fits = blocks[b].value == value && blocks[b].len >= end - start;
                fits && reach(b).start <= start && end <= reach(b).end
            })
        };
        // The cells between the nearest walls on each side of a run.
        let room = |(value, run): &(Value, Range<usize>)| {
            let is_wall = |cell: &usize| placed(*cell).is_some_and(|other| other != *value);
            let start = (0..run.start).rfind(is_wall).map_or(0, |wall| wall + 1);
            start..(run.end..len).find(is_wall).unwrap_or(len)
        };

        let (mut left, empty) = (vec![all; len], Values::only(Value::BACKGROUND));
        let mut keep = |cells: Range<usize>, values: Values| {
            left.iter_mut()
                .take(cells.end)
                .skip(cells.start)
                .for_each(|left| *left = *left & values)
        };
        match argument {
            Argument::NoSlack => {
                let ends = (0..len).take_while(is_empty).chain((0..len).rev().take_while(is_empty));
                if ends.count() + Block::span(blocks) == len {
                    keep(0..len, Values::NONE);
                }
            }
            Argument::AllBlocks => {
                let found = runs().map(|(value, run)| Block { len: run.len(), value });
                if found.eq(blocks.iter().copied()) {
                    keep(0..len, Values::NONE);
                }
            }
            Argument::CompleteRun => {
                for ref whole @ (value, ref run) in runs() {
                    if owners(whole).all(|b| blocks[b].len == run.len() && is_meant(b)) {
                        keep(run.start.saturating_sub(1)..run.start, all - Values::only(value));
                        keep(run.end..run.end + 1, all - Values::only(value));
                    }
                }
            }
            Argument::NearWall => {
                for ref whole @ (value, ref run) in runs().filter(|run| owners(run).all(is_meant)) {
                    let least = owners(whole).map(|b| blocks[b].len).min().unwrap_or(0);
                    let room = room(whole);
                    keep(run.end..room.start + least, Values::only(value));
                    keep(room.end.saturating_sub(least)..run.start, Values::only(value));
                }
            }
            Argument::ShortGap => {
                let mut start = 0;
                for end in (0..len).filter(is_empty).chain([len]) {
                    let gap = std::mem::replace(&mut start, end + 1)..end;
                    let from = (0..blocks.len()).take_while(|&b| reach(b).end <= gap.start).count();
                    let to = starts.partition_point(|starts| starts.0 < gap.end);
                    let is_long = |b: usize| blocks[b].len > gap.len() && is_meant(b);
                    // Where no block reaches it any longer, one beside it was the last to.
                    let mut beside = from.saturating_sub(1)..blocks.len().min(from + 1);
                    if if from < to { (from..to).all(is_long) } else { beside.any(is_long) } {
                        keep(gap, empty);
                    }
                }
            }
            Argument::TouchingRun => {
                for ref whole @ (value, ref run) in runs() {
                    let (room, touches) = (room(whole), |b: &usize, len: usize| {
                        is_meant(*b) && blocks[*b] == Block { len, value } && len != run.len()
                    });
                    let first = (0..blocks.len()).find(|&b| reach(b).end > room.start);
                    if first.is_some_and(|b| touches(&b, run.start - room.start)) {
                        keep(room.start..room.start + run.len(), empty);
                    }
                    let last = (0..blocks.len()).rfind(|&b| reach(b).start < room.end);
                    if last.is_some_and(|b| touches(&b, room.end - run.end)) {
                        keep(room.end - run.len()..room.end, empty);
                    }
                }
            }
            Argument::SameBlock | Argument::LongRun => {
                for (a, b) in runs().zip(runs().skip(1)).filter(|(a, b)| a.0 == b.0) {
                    let (mut both, between) = (owners(&a).chain(owners(&b)), a.1.end..b.1.start);
                    if argument == Argument::SameBlock {
                        if both.next().is_some_and(|one| is_meant(one) && both.all(|o| o == one)) {
                            keep(between, Values::only(a.0));
                        }
                    } else if between.len() == 1
                        && both.all(|o| blocks[o].len < b.1.end - a.1.start)
                    {
                        keep(between, all - Values::only(a.0));
                    }
                }
            }
            Argument::Overlap => {
                for b in (0..blocks.len()).filter(|&b| is_meant(b)) {
                    keep(starts[b].1..starts[b].0 + blocks[b].len, Values::only(blocks[b].value));
                }
            }
            Argument::Reach | Argument::Colours => {
                left.fill(empty);
                for (b, block) in blocks.iter().enumerate() {
                    let brought =
                        if argument == Argument::Reach { all } else { Values::only(block.value) };
                    left[reach(b)].iter_mut().for_each(|left| *left |= brought);
                }
            }
            _ => {}
        }
        left
    }
}
