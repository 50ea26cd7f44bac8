//! The units' bitboards of a [`Compact`] graph, as one vector for each value.
//!
//! A placement then updates every unit at once, where the general path goes from peer to peer and
//! from unit to unit. The two give the same positions, and a test holds them to that.

use wide::i16x32;

use super::Start;
use super::changes::{CELLS, CHANGED, SINGLE};
use super::planes::{Change, Planes};
use crate::graph::{Candidate, CellId, Compact, Graph, UnitId, Value, Values, ones};

/// Indices are taken modulo the arrays' sizes, which they never reach, to spare bounds checks.
#[derive(Clone, Debug, Default)]
pub(super) struct Lanes {
    /// By value: the spots that can hold it.
    spots: [i16x32; 16],
    open: i16x32,
    /// By value: the units that need it.
    needing: [u32; 16],
    /// By value: at least the units that need it and have at most one place for it.
    scarce: [u32; 16],
}

/// The units that need some value and have at most one place for it, and those that have none.
#[derive(Clone, Copy, Default)]
struct Scarcity {
    single: u32,
    lost: u32,
}

impl Lanes {
    #[inline]
    pub fn spots(&self, unit: UnitId, value: Value) -> u32 {
        self.spots[value.index() % 16].as_array()[unit.index() % 32] as u32
    }

    #[inline]
    pub fn open(&self, unit: UnitId) -> u32 {
        self.open.as_array()[unit.index() % 32] as u32
    }

    /// At least the units in which some needed value is down to one place.
    #[inline]
    pub fn scarce(&self) -> u32 {
        self.scarce.iter().fold(0, |any, units| any | units)
    }

    /// Takes spots away from a value, and notes what that leaves scarce.
    #[inline(always)]
    fn erase(&mut self, value: Value, spots: i16x32, scarcity: &mut Scarcity) {
        let (left, none) = (self.spots[value.index() % 16] & !spots, i16x32::splat(0));
        self.spots[value.index() % 16] = left;
        let needing = self.needing[value.index() % 16];
        let single = (left & (left - i16x32::splat(1))).simd_eq(none).to_bitmask() & needing;
        self.scarce[value.index() % 16] = single;
        scarcity.single |= single;
        scarcity.lost |= left.simd_eq(none).to_bitmask() & needing;
    }

    /// Gives a cell some candidates back.
    pub fn restore(&mut self, tables: &Compact, cell: CellId, values: Values) {
        values
            .iter()
            .for_each(|value| self.spots[value.index() % 16] |= tables.spots[cell.index() % 128]);
    }

    /// Takes back a placement.
    pub fn reopen(&mut self, tables: &Compact, cell: CellId, value: Value) {
        self.open |= tables.spots[cell.index() % 128];
        self.scarce[value.index() % 16] = u32::MAX;
        self.needing[value.index() % 16] |= tables.units[cell.index() % 128] & tables.full_units;
    }
}

#[inline(always)]
fn join(words: [u64; 2]) -> u128 {
    u128::from(words[1]) << 64 | u128::from(words[0])
}

#[inline(always)]
fn split(cells: u128) -> [u64; 2] {
    [cells as u64, (cells >> 64) as u64]
}

impl Planes {
    pub(super) fn load_compact(&mut self, graph: &Graph, tables: &Compact, start: Start<'_>) {
        let (lanes, places) = (&mut self.lanes, self.places.as_chunks_mut::<2>().0);
        let everywhere = u128::MAX >> (128 - graph.cells().len());
        let (mut open, mut held) = (everywhere, [Values::NONE; 32]);
        // By value: where it is placed, and where that rules it out.
        let (mut placed, mut seen) = ([0u128; 16], [0u128; 16]);
        let (mut placed_spots, mut seen_spots) = ([i16x32::splat(0); 16], [i16x32::splat(0); 16]);
        (lanes.open, lanes.needing) = (tables.all_spots, [tables.full_units; 16]);
        for candidate in start.placed {
            let (cell, value) = (candidate.cell().index() % 128, candidate.value().index() % 16);
            open &= !(1 << cell);
            lanes.open &= !tables.spots[cell];
            lanes.needing[value] &= !tables.units[cell];
            placed[value] |= 1 << cell;
            placed_spots[value] |= tables.spots[cell];
            seen[value] |= tables.peers[cell];
            seen_spots[value] |= tables.peer_spots[cell];
            ones(tables.units[cell].into()).for_each(|unit| held[unit % 32].0 |= 1 << value);
        }

        let (mut once, mut twice, mut scarcity) = (0, 0, Scarcity::default());
        for (value, places) in places.iter_mut().enumerate().take(16) {
            let left = open & !seen[value] | placed[value];
            (*places, twice, once) = (split(left), twice | once & left, once | left);
            lanes.spots[value] = lanes.open | placed_spots[value];
            lanes.erase(Value::new(value), seen_spots[value], &mut scarcity);
        }
        self.domains.fill(graph.values());
        for (unit, held) in graph.units().zip(held).filter(|(_, held)| !held.is_empty()) {
            graph
                .unit(unit)
                .cells()
                .iter()
                .for_each(|cell| self.domains[cell.index()].0 &= !held.0);
        }
        for candidate in start.placed {
            self.domains[candidate.cell().index()] = Values::only(candidate.value());
        }
        for (index, (needs, held)) in self.needs.iter_mut().zip(held).enumerate() {
            *needs = if tables.full_units >> index & 1 == 1 {
                graph.values() - held
            } else {
                Values::NONE
            };
        }
        self.open[..2].copy_from_slice(&split(open));
        self.open_count = self.domains.len() - start.placed.len();
        self.mark_compact(0, open & !twice, 0, scarcity);
        if scarcity.lost != 0 || once != everywhere {
            self.emptied = self.find_emptied(graph, graph.cells()).map(|set| (set, 0));
        }
    }

    /// Notes changed cells, cells that are down to one candidate, and changed and scarce units.
    #[inline(always)]
    fn mark_compact(&mut self, cells: u128, singles: u128, units: u32, scarcity: Scarcity) {
        let ([low, high], [low_singles, high_singles]) = (split(cells), split(singles));
        let (pairs, unit_pair) = (&mut self.changes.pairs[..], self.changes.units);
        // With 64 cells or fewer there is no high word, and the units' pair takes its zeros.
        let marks = [
            (CELLS, low, low_singles),
            (CELLS + 1, high, high_singles),
            (unit_pair, units.into(), scarcity.single.into()),
        ];
        for (pair, changed, single) in marks {
            if let Some(pair) = pairs.get_mut(pair) {
                pair[CHANGED] |= changed;
                pair[SINGLE] |= single;
            }
        }
    }

    /// Removes candidates from the bitboards, and says whether a needed value has lost its last place.
    pub(super) fn erase_compact(
        &mut self,
        tables: &Compact,
        cell: CellId,
        removed: Values,
    ) -> bool {
        let (index, mut scarcity) = (cell.index() % 128, Scarcity::default());
        for value in removed.iter() {
            self.places[value.index() * 2 + index / 64] &= !(1 << (index % 64));
            self.lanes.erase(value, tables.spots[index], &mut scarcity);
        }
        self.mark_compact(0, 0, tables.units[index], scarcity);
        scarcity.lost != 0
    }

    /// Places a candidate of an open cell, and says whether something may have run out.
    #[inline]
    pub(super) fn place_compact(&mut self, tables: &Compact, candidate: Candidate) -> bool {
        let (cell, value, index) =
            (candidate.cell(), candidate.value(), candidate.cell().index() % 128);
        let (kept, mut units, mut scarcity) =
            (Values::only(value), tables.units[index], Scarcity::default());
        let (lanes, domains, places) =
            (&mut self.lanes, &mut self.domains[..], self.places.as_chunks_mut::<2>().0);
        let domain = std::mem::replace(&mut domains[index], kept);
        self.open[index / 64] &= !(1 << (index % 64));
        lanes.open &= !tables.spots[index];
        lanes.needing[value.index() % 16] &= !units;
        ones(units.into()).for_each(|unit| self.needs[unit].0 &= !kept.0);
        if domain != kept {
            self.trail.push(Change { cell, removed: domain - kept });
            for other in (domain - kept).iter() {
                places[other.index()][index / 64] &= !(1 << (index % 64));
                lanes.erase(other, tables.spots[index], &mut scarcity);
            }
        }
        self.trail.push(Change { cell, removed: Values::NONE });

        let seen = join(places[value.index()]) & tables.peers[index];
        places[value.index()] = split(join(places[value.index()]) & !seen);
        lanes.erase(value, tables.peer_spots[index], &mut scarcity);
        let (mut rest, mut singles, mut bare) = (seen, [0; 2], false);
        while rest != 0 {
            let peer = rest.trailing_zeros() as usize % 128;
            rest &= rest - 1;
            let left = domains[peer].0 & !kept.0;
            domains[peer].0 = left;
            singles[peer / 64] |= u64::from(left & left.wrapping_sub(1) == 0) << (peer % 64);
            bare |= left == 0;
            units |= tables.units[peer];
            self.trail.push(Change { cell: CellId::new(peer), removed: kept });
        }
        self.changes.pairs[0] = [self.changes.pairs[0][0] | u64::from(domain.0), 1];
        self.mark_compact(seen | 1 << index, join(singles), units, scarcity);
        scarcity.lost != 0 || bare
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fastrand::Rng;

    use crate::graph::{
        Candidate, CellId, Constraint, Graph, GraphBuilder, Position, Role, Symbol, Value,
    };
    use crate::state::{Grid, Start};

    /// A Latin square, with one more unit that need not hold every value.
    fn graph(side: usize) -> Graph {
        let mut builder = GraphBuilder::new(('a'..).take(side).map(Symbol::new));
        let at = |i: usize| Position { row: (i / side) as u16, column: (i % side) as u16 };
        let cells: Vec<CellId> = (0..side * side).map(|i| builder.cell(at(i))).collect();
        for i in 0..side {
            builder.unit(Role::ROW, cells[i * side..][..side].to_vec(), Constraint::ExactlyOnce);
            builder.unit(
                Role::COLUMN,
                cells[i..].iter().step_by(side).copied(),
                Constraint::ExactlyOnce,
            );
        }
        builder.unit(
            Role::ROW,
            [cells[1], cells[side], cells[2 * side + 2]],
            Constraint::AtMostOnce,
        );
        builder.build().unwrap()
    }

    fn everything(grid: &Grid) -> impl PartialEq + std::fmt::Debug + use<> {
        let (graph, planes) = (grid.graph(), &grid.planes);
        let unit = |unit| {
            let spots: Vec<_> =
                graph.values().iter().map(|value| grid.spots(unit, value)).collect();
            (grid.needs(unit), grid.open_spots(unit), spots)
        };
        let units: Vec<_> = graph.units().map(unit).collect();
        (
            planes.domains.clone(),
            planes.places.clone(),
            grid.values(),
            units,
            grid.is_full(),
            grid.conflict(),
        )
    }

    #[test]
    fn lanes_and_peers_give_the_same_positions() {
        let mut rng = Rng::with_seed(1);
        for side in [3, 4, 7, 9, 11].repeat(20) {
            let mut plain = graph(side);
            plain.compact = None;
            let (fast, plain) = (Arc::new(graph(side)), Arc::new(plain));
            assert!(fast.compact.is_some());
            let mut grids = [Grid::over(&fast), Grid::over(&plain)];
            let (mut placed, mut marks) = (Vec::new(), Vec::new());
            grids.iter_mut().for_each(|grid| grid.load(Start { placed: &[], removed: &[] }));
            for _ in 0..300 {
                let c = Candidate::new(
                    CellId::new(rng.usize(..side * side)),
                    Value::new(rng.usize(..side)),
                );
                let action = if grids[0].conflict().is_some() { 0 } else { rng.u8(..30) };
                if action == 1 {
                    let values = fast.cells().zip(grids[0].values());
                    placed = values
                        .filter_map(|(cell, value)| Some(Candidate::new(cell, value?)))
                        .collect();
                    marks.clear();
                }
                let back = marks.pop_if(|_| action == 0);
                marks.extend((action > 1).then(|| grids.each_ref().map(Grid::mark)));
                for (index, grid) in grids.iter_mut().enumerate() {
                    grid.changes_mut().words_mut().fill(0);
                    match (action, back) {
                        (0, Some(marks)) => grid.undo(marks[index]),
                        (0, None) => grid.load(Start { placed: &[], removed: &[] }),
                        (1, _) => grid.load(Start { placed: &placed, removed: &[c] }),
                        (..15, _) => grid.place(c),
                        _ => grid.eliminate(c),
                    }
                }
                assert_eq!(everything(&grids[0]), everything(&grids[1]));
                // The fast path may mark a unit's single again, but must miss no change.
                let [fast, plain] = grids.each_ref().map(|grid| grid.changes().words());
                assert!(fast.iter().zip(plain).all(|(fast, plain)| plain & !fast == 0));
            }
        }
    }
}
