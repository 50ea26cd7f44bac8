//! The units' bitboards of a [`Compact`] graph, as one vector for each value.
//!
//! A placement then updates every unit at once, where the general path goes from peer to peer and
//! from unit to unit. The two give the same positions, and a test holds them to that.

use wide::{i16x32, i32x4};

use super::Start;
use super::changes::{CELLS, CHANGED, SINGLE};
use super::planes::{Change, Planes};
use crate::cpu::Vectors;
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
    /// For each placement on the trail: the peers that lost its value.
    pub swept: Vec<u128>,
    vectors: Vectors,
}

/// The units that have changed, those that need some value and have at most one place for it, and
/// those that have none.
#[derive(Clone, Copy, Default)]
struct Scarcity {
    changed: u32,
    single: u32,
    lost: u32,
}

impl Lanes {
    pub fn new() -> Lanes {
        Lanes { vectors: Vectors::best(), swept: Vec::with_capacity(64), ..Lanes::default() }
    }

    #[inline]
    pub fn spots(&self, unit: UnitId, value: Value) -> u32 {
        self.spots[value.index() % 16].as_array()[unit.index() % 32] as u16 as u32
    }

    #[inline]
    pub fn open(&self, unit: UnitId) -> u32 {
        self.open.as_array()[unit.index() % 32] as u16 as u32
    }

    /// At least the units in which some needed value is down to one place.
    #[inline]
    pub fn scarce(&self) -> u32 {
        self.scarce.iter().fold(0, |any, units| any | units)
    }

    /// At least the needed values that are down to one place in a unit.
    #[inline]
    pub fn scarce_in(&self, unit: UnitId) -> Values {
        let four = |first: usize| {
            let units = i32x4::from_array([0, 1, 2, 3].map(|i| self.scarce[first + i] as i32));
            (units << (31 - unit.index() as u32 % 32)).to_bitmask() << first
        };
        Values(four(0) | four(4) | four(8) | four(12))
    }

    /// Takes spots away from a value, and notes what that leaves scarce.
    #[inline(always)]
    fn erase(&mut self, vectors: Vectors, value: usize, spots: &i16x32, scarcity: &mut Scarcity) {
        let erased = vectors.erase(&mut self.spots[value % 16], spots);
        let needing = self.needing[value % 16];
        self.scarce[value % 16] = erased.at_most_one & needing;
        scarcity.changed |= !erased.untouched;
        scarcity.single |= erased.at_most_one & needing;
        scarcity.lost |= erased.empty & needing;
    }

    /// Gives a cell some candidates back.
    pub fn restore(&mut self, tables: &Compact, cell: CellId, values: Values) {
        values
            .iter()
            .for_each(|value| self.spots[value.index() % 16] |= tables.spots[cell.index() % 128]);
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

/// One of the lists of [`Planes`], which are padded to these lengths.
#[inline(always)]
fn padded<T, const N: usize>(list: &mut [T]) -> &mut [T; N] {
    list.first_chunk_mut().expect("a compact graph's lists are padded")
}

/// Notes changed cells, cells that are down to one candidate, and changed and scarce units.
#[inline(always)]
fn mark(pairs: &mut [[u64; 2]; 4], cells: u128, singles: u128, scarcity: Scarcity) {
    let ([low, high], [low_singles, high_singles]) = (split(cells), split(singles));
    let units = [scarcity.changed, scarcity.single].map(u64::from);
    for (pair, marks) in
        pairs[CELLS..].iter_mut().zip([[low, low_singles], [high, high_singles], units])
    {
        pair[CHANGED] |= marks[0];
        pair[SINGLE] |= marks[1];
    }
}

impl Planes {
    pub(super) fn load_compact(&mut self, graph: &Graph, tables: &Compact, start: Start<'_>) {
        let suspect = self.lanes.vectors.run(
            #[inline(always)]
            |vectors| self.load_lanes(vectors, graph, tables, start.placed),
        );
        if suspect {
            self.emptied = self.find_emptied(graph, graph.cells()).map(|set| (set, 0));
        }
    }

    /// Places values in bulk, and says whether something has run out.
    #[inline(always)]
    fn load_lanes(
        &mut self,
        vectors: Vectors,
        graph: &Graph,
        tables: &Compact,
        givens: &[Candidate],
    ) -> bool {
        let (lanes, places) = (&mut self.lanes, self.places.as_chunks_mut::<2>().0);
        let (count, domains) = (graph.cells().len(), padded::<_, 128>(&mut self.domains));
        let everywhere = u128::MAX >> (128 - count);
        let (mut open, mut held) = (everywhere, [0; 64]);
        // By value: where it is placed, and where that rules it out.
        let (mut placed, mut seen) = ([0u128; 16], [0u128; 16]);
        let mut seen_spots = [i16x32::splat(0); 16];
        (lanes.open, lanes.needing) = (tables.all_spots, [tables.full_units; 16]);
        lanes.spots[..graph.value_count()].fill(i16x32::splat(0));
        for candidate in givens {
            let (cell, value) = (candidate.cell().index() % 128, candidate.value().index() % 16);
            open &= !(1 << cell);
            lanes.open &= !tables.spots[cell];
            lanes.needing[value] &= !tables.units[cell];
            lanes.spots[value] |= tables.spots[cell];
            placed[value] |= 1 << cell;
            seen[value] |= tables.peers[cell];
            seen_spots[value] |= tables.peer_spots[cell];
            ones(tables.units[cell].into()).for_each(|unit| held[unit % 32] |= 1 << value);
        }

        let (mut once, mut twice, mut scarcity) = (0, 0, Scarcity::default());
        for (value, places) in places.iter_mut().enumerate().take(graph.value_count().min(16)) {
            let left = open & !seen[value] | placed[value];
            (*places, twice, once) = (split(left), twice | once & left, once | left);
            lanes.spots[value] |= lanes.open;
            lanes.erase(vectors, value, &seen_spots[value], &mut scarcity);
        }
        domains[..count].fill(graph.values());
        for homes in &tables.homes {
            for (domain, &[a, b, c]) in domains[..count].iter_mut().zip(homes) {
                domain.0 &= !(held[usize::from(a) % 64]
                    | held[usize::from(b) % 64]
                    | held[usize::from(c) % 64]);
            }
        }
        for candidate in givens {
            domains[candidate.cell().index() % 128] = Values::only(candidate.value());
        }
        for (unit, needs) in padded::<_, 32>(&mut self.needs).iter_mut().enumerate() {
            let full = (tables.full_units >> unit & 1).wrapping_neg();
            needs.0 = graph.values().0 & full & !held[unit];
        }
        *padded(&mut self.open) = split(open);
        self.open_count = count - givens.len();
        mark(padded(&mut self.changes.pairs), 0, open & !twice, scarcity);
        scarcity.lost != 0 || once != everywhere
    }

    /// Removes candidates from the bitboards, and says whether a needed value has lost its last place.
    #[inline]
    pub(super) fn erase_compact(
        &mut self,
        tables: &Compact,
        cell: CellId,
        removed: Values,
    ) -> bool {
        let (index, mut scarcity) = (cell.index() % 128, Scarcity::default());
        for value in removed.iter().map(Value::index) {
            self.places[value * 2 + index / 64] &= !(1 << (index % 64));
            self.lanes.erase(Vectors::default(), value, &tables.spots[index], &mut scarcity);
        }
        mark(padded(&mut self.changes.pairs), 0, 0, scarcity);
        scarcity.lost != 0
    }

    /// Places a candidate of an open cell, and says whether something may have run out.
    #[inline(always)]
    pub(super) fn place_compact(&mut self, tables: &Compact, candidate: Candidate) -> bool {
        self.lanes.vectors.run(
            #[inline(always)]
            move |vectors| self.place_in_lanes(vectors, tables, candidate),
        )
    }

    #[inline(always)]
    fn place_in_lanes(&mut self, vectors: Vectors, tables: &Compact, candidate: Candidate) -> bool {
        let (cell, kept) = (candidate.cell(), Values::only(candidate.value()));
        let (index, value) = (cell.index() % 128, candidate.value().index() % 16);
        let (word, bit, units) = (index / 64, 1 << (index % 64), tables.units[index]);
        let (lanes, domains) = (&mut self.lanes, padded::<_, 128>(&mut self.domains));
        let places = padded::<_, 16>(self.places.as_chunks_mut::<2>().0);
        let needs = padded::<_, 32>(&mut self.needs);
        let mut scarcity = Scarcity { changed: units, single: 0, lost: 0 };

        let domain = std::mem::replace(&mut domains[index], kept);
        padded::<_, 2>(&mut self.open)[word] &= !bit;
        vectors.erase(&mut lanes.open, &tables.spots[index]);
        lanes.needing[value] &= !units;
        ones(units.into()).for_each(|unit| needs[unit % 32].0 &= !kept.0);
        if domain != kept {
            self.trail.push(Change { cell, removed: domain - kept });
            for other in (domain - kept).iter().map(Value::index) {
                places[other % 16][word] &= !bit;
                lanes.erase(vectors, other, &tables.spots[index], &mut scarcity);
            }
        }

        // Those lay in the cell's own units, and saying so spares working it out.
        scarcity.changed = units;

        let seen = join(places[value]) & tables.peers[index];
        places[value] = split(join(places[value]) & !seen);
        lanes.erase(vectors, value, &tables.peer_spots[index], &mut scarcity);
        let (mut rest, mut singles, mut least) = (seen, 0, u32::MAX);
        while rest != 0 {
            let left = &mut domains[rest.trailing_zeros() as usize % 128].0;
            *left &= !kept.0;
            let (later, at_most_one) = (rest & (rest - 1), *left & left.wrapping_sub(1) == 0);
            singles |= std::hint::select_unpredictable(at_most_one, rest ^ later, 0);
            (rest, least) = (later, least.min(*left));
        }
        let pairs = padded(&mut self.changes.pairs);
        mark(pairs, seen, singles, scarcity);
        pairs[CELLS + word][CHANGED] |= bit;
        pairs[0] = [pairs[0][0] | u64::from(domain.0), 1];
        lanes.swept.push(seen);
        self.trail.push(Change { cell, removed: Values::NONE });
        scarcity.lost != 0 || least == 0
    }

    /// Takes back the last placement, and gives its peers their candidate back.
    pub(super) fn reopen_compact(&mut self, tables: &Compact, cell: CellId, value: Value) {
        let (lanes, index) = (&mut self.lanes, value.index() % 16);
        let (mut peers, places) =
            (lanes.swept.pop().unwrap_or(0), &mut self.places.as_chunks_mut::<2>().0[index]);
        *places = split(join(*places) | peers);
        while peers != 0 {
            let peer = peers.trailing_zeros() as usize % 128;
            peers &= peers - 1;
            self.domains[peer] |= Values::only(value);
            lanes.spots[index] |= tables.spots[peer];
        }
        lanes.open |= tables.spots[cell.index() % 128];
        lanes.scarce[index] = u32::MAX;
        lanes.needing[index] |= tables.units[cell.index() % 128] & tables.full_units;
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
            let last: Vec<_> = grid.last_spots(unit).collect();
            (grid.needs(unit), grid.open_spots(unit), spots, last)
        };
        let units: Vec<_> = graph.units().map(unit).collect();
        (
            planes.domains[..graph.cells().len()].to_vec(),
            planes.places[..graph.value_count() * graph.words].to_vec(),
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
            if rng.bool() {
                grids[0].planes.lanes.vectors = Default::default();
            }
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
