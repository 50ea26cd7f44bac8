//! Unique loops: rectangles and longer rings of cells whose two values could be swapped.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::deadly::{self, Deadly};

/// The most cells in a loop.
const LONGEST: usize = 18;

/// The most cells that the search may try from one start.
const WORK: usize = 20_000;

hence::rule! {
    /// Four or more cells share two candidates, and each unit holds two of the cells or none. If
    /// they all kept to those values, swapping them would give a second solution, so some cell
    /// takes another candidate.
    ///
    /// - Type 1: only one cell has others, so it loses the two.
    /// - Type 2: the others are all one value, which leaves each cell that sees them all.
    /// - Type 3: two cells of a unit have others, and act as one cell of a naked or hidden subset.
    /// - Type 4: those two cells are the unit's only places for one of the two values, so they lose
    ///   the other.
    ///
    /// It is graded 4.5 for four cells, 4.6 for six, 4.7 for eight and 5.0 for more, up to 18. The
    /// size of a type 3's subset adds to that.
    name: "unique-loop",
    difficulty: 4.5,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: Shape::swap().cells(4..=21).bases(0..=4).units(0..=1).symbols(2..=2).solved(0..=0),
    french_title: "Boucle unique",
    example: "9182765346.7.94182.2.1.87968..76192.1964.287.27..89641781623459562947318..9815267",
    wording: wording,
}

type Loop = SmallVec<[(CellId, Values); 8]>;

/// A loop in the making. Its cells fall in two halves, one for each value.
#[derive(Clone, Copy)]
struct Ring<const W: usize> {
    halves: [Cells<W>; 2],
    /// The cells that may still join each half.
    free: [Cells<W>; 2],
    exits: usize,
    extras: Values,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let (mut loops, mut tried) = (Vec::new(), Cells::NONE);
    for start in grid.bivalue().iter() {
        out.tick()?;
        let pair = grid.candidates(start);
        let holders = pair.iter().fold(grid.open(), |cells, value| cells & grid.places(value));
        let free = [holders - tried; 2];
        let empty = Ring { halves: [Cells::NONE; 2], free, exits: 0, extras: Values::NONE };
        if let Some(ring) = empty.with(grid, start, 0, pair) {
            ring.close(grid, pair, &mut { WORK }, &mut loops);
        }
        tried |= Cells::only(start);
    }
    conclude(grid, &loops, out)
}

impl<const W: usize> Ring<W> {
    /// With one more cell, unless that gives it too many ways out for any type.
    fn with(mut self, grid: &Board<W>, cell: CellId, half: usize, pair: Values) -> Option<Self> {
        let extras = grid.candidates(cell) - pair;
        self.exits += usize::from(!extras.is_empty());
        self.extras |= extras;
        self.halves[half] |= Cells::only(cell);
        self.free = self.free.map(|free| free - Cells::only(cell));
        self.free[half] = self.free[half] - grid.peers(cell);
        (self.exits <= 2 || self.extras.single().is_some()).then_some(self)
    }

    /// Gives a second cell to each unit that has one, in every way.
    fn close(self, grid: &Board<W>, pair: Values, work: &mut usize, loops: &mut Vec<Loop>) {
        let mut tightest: Option<(usize, Cells<W>)> = None;
        for half in 0..2 {
            for cell in self.halves[1 - half].iter() {
                for unit in grid.graph().units_of(cell).map(|unit| grid.cells(unit)) {
                    if (unit & self.halves[half]).is_empty() {
                        let choices = unit & self.free[half];
                        if choices.is_empty() {
                            return;
                        } else if tightest.is_none_or(|(_, known)| choices.len() < known.len()) {
                            tightest = Some((half, choices));
                        }
                    }
                }
            }
        }
        let cells = self.halves[0] | self.halves[1];
        let Some((half, choices)) = tightest else {
            return loops
                .extend((cells.len() >= 4).then(|| cells.iter().map(|c| (c, pair)).collect()));
        };
        for cell in choices.iter().filter(|_| cells.len() < LONGEST) {
            *work = work.saturating_sub(1);
            if let Some(ring) = self.with(grid, cell, half, pair).filter(|_| *work > 0) {
                ring.close(grid, pair, work, loops);
            }
        }
    }
}

/// The types, in the order that they are tried at one grade.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Type {
    OneExit,
    OneValue,
    Hidden,
    Naked,
    Locked,
}

/// One step can spoil the loop of another, so when the easiest steps are wanted, only those of the
/// first type are given.
fn conclude<const W: usize>(grid: &Board<W>, loops: &[Loop], out: &mut Findings) -> Flow {
    let patterns: Vec<Deadly<W>> = loops.iter().map(|pairs| Deadly::new(grid, pairs)).collect();
    let mut trials = Vec::new();
    for (deadly, pairs) in patterns.iter().zip(loops) {
        let tenths = [45, 46, 47].get(pairs.len() / 2 - 2).copied().unwrap_or(50);
        let types = [Type::OneExit, Type::OneValue, Type::Locked];
        trials.extend(types.map(|kind| ((tenths, kind), deadly, 0)));
        if deadly.extras.len() > 1 && deadly.units().next().is_some() {
            for size in deadly.extras.len()..=4 {
                trials.push(((tenths + size - 2, Type::Hidden), deadly, size));
                trials.push(((tenths + size - 1, Type::Naked), deadly, size));
            }
        }
    }
    trials.sort_by_key(|trial| trial.0);
    for alike in trials.chunk_by(|a, b| a.0 == b.0) {
        for &((tenths, kind), deadly, size) in alike {
            let out = out.graded(tenths as f64 / 10.0);
            let wider_than =
                |open| deadly.units().filter(move |&u| grid.open_spots(u).len() > open);
            match kind {
                Type::OneExit => deadly.one_exit(out),
                Type::OneValue => deadly.one_value(out),
                Type::Locked => deadly.units().try_for_each(|unit| deadly.locked(unit, out)),
                // The rest of a unit is a subset of the other kind, and the smaller one is enough.
                Type::Hidden => wider_than(2 * size).try_for_each(|u| deadly.hidden(u, size, out)),
                Type::Naked => {
                    wider_than(2 * size - 1).try_for_each(|u| deadly.naked(u, size, out))
                }
            }?;
        }
        // Once it has a step, a scan for the easiest wants nothing harder.
        if out.wants_easiest() && !out.wants(f64::INFINITY) {
            break;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    deadly::tell(t, &super::rectangle::deadly(t))
}
