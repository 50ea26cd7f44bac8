//! Equations that follow from adding some units' totals and subtracting others'.
//!
//! Start from an area of houses, or from one clue, and take away whichever clue leaves fewer cells.
//! The rules explain with what is left, and the search prunes with it.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::{CellId, Course, Graph, UnitId};

/// The most lines of an area, and the most boxes.
const LINES: usize = 8;
const BOXES: usize = 5;

/// The most areas of one course that are tried.
const AREAS: usize = 400;

/// What is left when the totals of `plus` are added and those of `minus` subtracted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Balance {
    /// The units that are added.
    pub plus: Vec<UnitId>,
    /// The units that are subtracted.
    pub minus: Vec<UnitId>,
    /// The cells that do not cancel, in reading order, each with its weight.
    pub terms: Vec<(CellId, i32)>,
    /// What they make.
    pub total: i32,
}

/// A balance under construction.
struct Tally<'g> {
    graph: &'g Graph,
    /// The terms and the total of each unit that has an equation.
    equations: Vec<(Vec<(CellId, i32)>, i32)>,
    is_open: Vec<bool>,
    weights: Vec<i32>,
    taken: Vec<(UnitId, i32)>,
}

impl Balance {
    /// That of some units, unless one of them has no [equation](super::Unit::equation).
    pub fn of(graph: &Graph, plus: &[UnitId], minus: &[UnitId]) -> Option<Balance> {
        let mut balance = Balance { plus: plus.into(), minus: minus.into(), ..Balance::default() };
        for (units, sign) in [(plus, 1), (minus, -1)] {
            for &unit in units {
                let (terms, total) = graph.unit(unit).equation()?;
                balance.terms.extend(terms.map(|(cell, weight)| (cell, sign * weight)));
                balance.total = balance.total.checked_add(total.checked_mul(sign)?)?;
            }
        }
        balance.terms.sort_unstable_by_key(|term| graph.position(term.0));
        balance.terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        balance.terms.retain(|term| term.1 != 0);
        Some(balance)
    }

    /// Some balances of several units that leave 1 to `widest` open cells, no two alike.
    pub fn find(graph: &Graph, is_open: &dyn Fn(CellId) -> bool, widest: usize) -> Vec<Balance> {
        let equation = |unit| graph.unit(unit).equation().map(|(terms, to)| (terms.collect(), to));
        let mut tally = Tally {
            graph,
            equations: graph.units().map(|unit| equation(unit).unwrap_or_default()).collect(),
            is_open: graph.cells().map(is_open).collect(),
            weights: vec![0; graph.cells().len()],
            taken: Vec::new(),
        };
        let known = graph.units().filter(|unit| !tally.equations[unit.index()].0.is_empty());
        let (houses, clues): (Vec<_>, Vec<_>) =
            known.partition(|&unit| graph.unit(unit).is_house());
        let (mut found, mut seen) = (Vec::new(), HashSet::<_, FixedState>::default());
        let mut note = |tally: &Tally<'_>| {
            let open = || tally.open_terms();
            if tally.taken.len() > 1 && (1..=widest).contains(&open().count()) {
                let sign = open().next().map_or(1, |term| term.1.signum());
                if seen.insert(open().map(|(cell, w)| (cell, w * sign)).collect::<Vec<_>>()) {
                    found.extend(tally.balance());
                }
            }
        };
        for area in areas(graph).into_iter().filter(|_| !clues.is_empty()) {
            tally.start(&area);
            // The innies alone, then with some outies, and last the outies alone.
            let wholly =
                |tally: &Tally<'_>, unit| tally.gain(unit, -1) >= tally.open_in(unit).max(1);
            tally.subtract_each(&clues, &wholly);
            note(&tally);
            tally.shrink(&clues);
            note(&tally);
            let meets = |tally: &Tally<'_>, unit: UnitId| {
                let mut terms = tally.equations[unit.index()].0.iter();
                terms.any(|term| tally.is_open[term.0.index()] && tally.weights[term.0.index()] > 0)
            };
            tally.subtract_each(&clues, &meets);
            note(&tally);
        }
        let all = [&clues[..], &houses].concat();
        for &clue in clues.iter().take(AREAS) {
            tally.start(&[clue]);
            tally.shrink(&all);
            note(&tally);
        }
        found
    }
}

/// Runs of lines, single diagonals, and patches of boxes that touch, the smallest first.
fn areas(graph: &Graph) -> Vec<Vec<UnitId>> {
    let houses =
        |course| graph.units_on(course).iter().copied().filter(|&u| graph.unit(u).is_house());
    let mut areas: Vec<Vec<UnitId>> = houses(Course::Slant).map(|unit| vec![unit]).collect();
    for course in [Course::Across, Course::Down] {
        let lines: Vec<UnitId> = houses(course).collect();
        areas.extend((1..=LINES).flat_map(|len| lines.windows(len)).take(AREAS).map(<[_]>::to_vec));
    }
    let boxes: Vec<UnitId> = houses(Course::Area).take(64).collect();
    let touch = |a: UnitId, b: UnitId| {
        let places = |unit| graph.unit(unit).cells().iter().map(|&cell| graph.position(cell));
        let apart = places(a).flat_map(|a| {
            places(b).map(move |b| a.row.abs_diff(b.row) + a.column.abs_diff(b.column))
        });
        apart.min() == Some(1)
    };
    let near = |&a: &UnitId| (0..boxes.len()).map(|b| u64::from(touch(a, boxes[b])) << b).sum();
    let near: Vec<u64> = boxes.iter().map(near).collect();
    let (mut patches, mut next) = (Vec::from_iter((0..boxes.len()).map(|rank| 1u64 << rank)), 0);
    while let Some(&patch) = patches.get(next).filter(|_| patches.len() < AREAS) {
        let around = super::ones(patch).fold(0, |around, rank| around | near[rank]) & !patch;
        for grown in super::ones(around).map(|rank| patch | 1 << rank) {
            if grown.count_ones() as usize <= BOXES && !patches.contains(&grown) {
                patches.push(grown);
            }
        }
        next += 1;
    }
    areas.extend(patches.into_iter().map(|set| super::ones(set).map(|rank| boxes[rank]).collect()));
    areas.sort_by_key(Vec::len);
    areas
}

impl Tally<'_> {
    fn start(&mut self, units: &[UnitId]) {
        self.weights.fill(0);
        self.taken.clear();
        units.iter().for_each(|&unit| self.take(unit, 1));
    }

    fn take(&mut self, unit: UnitId, sign: i32) {
        let terms = &self.equations[unit.index()].0;
        terms.iter().for_each(|&(cell, weight)| self.weights[cell.index()] += sign * weight);
        self.taken.push((unit, sign));
    }

    fn is_taken(&self, unit: UnitId) -> bool {
        self.taken.iter().any(|taken| taken.0 == unit)
    }

    fn open_in(&self, unit: UnitId) -> i32 {
        let terms = self.equations[unit.index()].0.iter();
        terms.filter(|term| self.is_open[term.0.index()]).count() as i32
    }

    /// How many fewer open cells there would be with this unit.
    fn gain(&self, unit: UnitId, sign: i32) -> i32 {
        let gains = self.equations[unit.index()].0.iter().map(|&(cell, weight)| {
            let before = self.weights[cell.index()];
            let gain = i32::from(before != 0) - i32::from(before + sign * weight != 0);
            gain * i32::from(self.is_open[cell.index()])
        });
        gains.sum()
    }

    fn subtract_each(&mut self, units: &[UnitId], test: &dyn Fn(&Tally<'_>, UnitId) -> bool) {
        for &unit in units {
            if test(self, unit) && !self.is_taken(unit) {
                self.take(unit, -1);
            }
        }
    }

    /// Takes units, either way, for as long as one leaves fewer open cells.
    fn shrink(&mut self, units: &[UnitId]) {
        let mut count = 0;
        while std::mem::replace(&mut count, self.taken.len()) != self.taken.len() {
            for (&unit, sign) in units.iter().flat_map(|unit| [(unit, -1), (unit, 1)]) {
                if self.gain(unit, sign) > 0 && !self.is_taken(unit) {
                    self.take(unit, sign);
                }
            }
        }
    }

    fn open_terms(&self) -> impl Iterator<Item = (CellId, i32)> {
        let terms = self.graph.cells().zip(self.weights.iter().copied());
        terms.filter(|term| term.1 != 0 && self.is_open[term.0.index()])
    }

    /// The balance, turned so that it adds no fewer open cells than it subtracts.
    fn balance(&self) -> Option<Balance> {
        let turn =
            if self.open_terms().map(|term| term.1.signum()).sum::<i32>() < 0 { -1 } else { 1 };
        let side = |sign: i32| {
            let mut units = Vec::from_iter(self.taken.iter().filter(|t| t.1 == sign).map(|t| t.0));
            units.sort_unstable();
            units
        };
        Balance::of(self.graph, &side(turn), &side(-turn))
    }
}
