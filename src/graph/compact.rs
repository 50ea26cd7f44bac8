//! Fixed-size tables for a graph that is small enough to be worked on all at once.

use wide::i16x32;

use super::{Graph, UnitKind};

/// The tables of a graph of at most 128 cells and 32 units, all-different with no sum, and at
/// most 15 values. A 9×9 sudoku is one, with diagonals or windows too.
///
/// A vector has one lane for each unit, and a lane one bit for each spot of its unit.
#[derive(Debug)]
pub(crate) struct Compact {
    /// For each cell: its own spots.
    pub spots: [i16x32; 128],
    /// For each cell: the spots of all its peers, in all their units.
    pub peer_spots: [i16x32; 128],
    /// For each cell: its peers.
    pub peers: [u128; 128],
    /// For each cell: its units.
    pub units: [u32; 128],
    /// For each cell: its first three units, then its next three, and so on. One that has too few has 32.
    pub homes: Vec<[[u8; 3]; 128]>,
    /// Every spot.
    pub all_spots: i16x32,
    /// The units that hold every value.
    pub full_units: u32,
}

impl Compact {
    pub(super) fn lower(graph: &Graph) -> Option<Box<Compact>> {
        let all_different = graph.units.iter().all(|unit| unit.is(UnitKind::AllDifferent));
        if graph.cells().len() > 128
            || graph.units.len() > 32
            || graph.value_count() > 15
            || !all_different
            || graph.has(UnitKind::Sum)
        {
            return None;
        }
        let none = i16x32::splat(0);
        let full = graph.units.iter().enumerate().filter(|(_, unit)| !unit.must_hold.is_empty());
        let mut tables = Box::new(Compact {
            spots: [none; 128],
            peer_spots: [none; 128],
            peers: [0; 128],
            units: [0; 128],
            homes: Vec::new(),
            all_spots: none,
            full_units: full.map(|(index, _)| 1 << index).sum(),
        });
        for cell in graph.cells() {
            let mut lanes = [0; 32];
            for (rank, membership) in graph.memberships(cell).iter().enumerate() {
                tables.homes.resize(tables.homes.len().max(rank / 3 + 1), [[32; 3]; 128]);
                tables.homes[rank / 3][cell.index()][rank % 3] = membership.unit.index() as u8;
                lanes[membership.unit.index()] = membership.bit as i16;
                tables.units[cell.index()] |= membership.unit_bit as u32;
            }
            tables.spots[cell.index()] = i16x32::from_array(lanes);
            tables.all_spots |= i16x32::from_array(lanes);
            tables.peers[cell.index()] = graph.peer_runs(cell).first().map_or(0, |run| run.1);
        }
        for (cell, peers) in tables.peers.into_iter().enumerate() {
            let peers = (0..128).filter(|peer| peers >> peer & 1 == 1);
            tables.peer_spots[cell] = peers.fold(none, |spots, peer| spots | tables.spots[peer]);
        }
        Some(tables)
    }
}
