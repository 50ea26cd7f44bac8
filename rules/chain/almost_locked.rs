//! Lists the almost locked sets: `n` cells of one unit that hold `n + 1` values between them.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::super::links::{Matrix, NodeSet};

/// The most cells of a set. A unit's subsets double with each cell, so large grids get small sets.
fn size_limit(graph: &Graph) -> usize {
    match graph.values().len() {
        ..=9 => 8,
        10..=16 => 4,
        _ => 2,
    }
}

/// Visits each set of two cells or more, once: its unit, its spots there, and its values. It takes
/// only the cells that are `in_part`.
pub fn each(
    grid: &Grid,
    in_part: impl Fn(CellId) -> bool,
    mut visit: impl FnMut(UnitId, Spots, Values),
) {
    let (graph, limit) = (grid.graph(), size_limit(grid.graph()));
    // The subsets so far that may yet grow into a set: their spots, their values and their size.
    let mut subsets = vec![(Spots::NONE, Values::NONE, 0); 128];
    for id in graph.units().filter(|&id| grid.unit(id).is(UnitKind::AllDifferent)) {
        let (unit, mut len) = (grid.unit(id), 1);
        for spot in grid.open_spots(id).iter().filter(|&spot| in_part(unit.cells()[spot])) {
            let held = grid.candidates(unit.cells()[spot]);
            let before = len;
            subsets.resize(subsets.len().max(2 * before), subsets[0]);
            // Each is written, and only one that may grow is kept: a branch would be erratic.
            for index in 0..before {
                let (spots, values, size) = subsets[index];
                subsets[len] = (spots | Spots::only(spot), values | held, size + 1);
                // Cells that are locked already add nothing to a set.
                let count = (values | held).len();
                len += usize::from((count > size + 1) & (count <= limit + 1));
            }
        }
        let earlier = unit.crossings().iter().filter(|crossing| crossing.other < id);
        let earlier: SmallVec<[Spots; 8]> = earlier.map(|crossing| crossing.here).collect();
        for &(spots, values, size) in &subsets[1..len] {
            if (values.len() == size + 1) & (size > 1) && !earlier.iter().any(|&e| spots.within(e))
            {
                visit(id, spots, values);
            }
        }
    }
}

/// Visits each way to extend a set round a corner, by a cell outside its unit.
///
/// The cell has one value of its own, and sees all of the set's places for each of its others. No
/// value can then repeat among the cells, so together they are almost locked too. `seen` are
/// the nodes that see all the set's places for their value.
pub fn bends(
    grid: &Grid,
    links: &Links,
    matrix: &Matrix,
    (members, values): (&NodeSet, Values),
    seen: &NodeSet,
    mut visit: impl FnMut(NodeSet, Values),
) {
    let (mut last, mut shared) = (None, Values::NONE);
    for node in seen.iter() {
        let candidate = links.candidate(node);
        if last.replace(candidate.cell()) != Some(candidate.cell()) {
            shared = Values::NONE;
        }
        shared |= Values::only(candidate.value());
        // A cell that shares just one value has two candidates, and is a link by itself.
        let held = grid.candidates(candidate.cell());
        if shared.len() < 2 || shared != held & values || (held - values).single().is_none() {
            continue;
        }
        let mut bent = members.clone();
        bent |= matrix.members(links.sets_of(node)[0]);
        let in_a_unit = |nodes: &NodeSet| {
            let cells = nodes.iter().map(|node| links.candidate(node).cell());
            grid.graph().units_holding(cells).next().is_some()
        };
        if !in_a_unit(&bent) && shared.iter().all(|value| in_a_unit(&(&bent & matrix.value(value))))
        {
            visit(bent, values | held);
        }
    }
}
