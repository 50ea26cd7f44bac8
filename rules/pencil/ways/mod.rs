//! The ways to fill a few cells of a binary graph that the units around them allow.

mod chain;
mod closing;
pub mod clues;

pub use closing::LoopTest;
use hence::graph::Constraint;
use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::{distinct, open};

/// The most open cells of a unit whose ways are listed.
const SMALL: usize = 8;

/// The most cells and units that the checker takes in a filling.
const PARTS: usize = 32;

/// Whether a unit is a clue: an exact count, or a relation that needs a mark.
pub fn is_clue(graph: &Graph, unit: UnitId) -> bool {
    match graph.unit(unit).constraint() {
        Constraint::Count(count) => count.least == count.most,
        Constraint::Table(rows) => rows.iter().all(|row| row.contains(&Value::MARK)),
        _ => false,
    }
}

/// Whether a unit is a relation whose open cells are several, and few enough to list their ways.
fn is_small(grid: &Grid, unit: UnitId) -> bool {
    grid.unit(unit).is(UnitKind::Relation) && (2..=SMALL).contains(&open(grid, unit).count())
}

/// The ways to fill some open cells of one count or table, each with a bit for each marked cell.
#[derive(Clone, Debug)]
struct Ways {
    unit: UnitId,
    cells: SmallVec<[CellId; SMALL]>,
    ways: SmallVec<[u8; 16]>,
}

impl Ways {
    /// Those of all its open cells or, if they are too many, of those that are `wanted`.
    fn of(grid: &Grid, unit: UnitId, wanted: &[CellId]) -> Option<Ways> {
        let (all, places) = (
            grid.unit(unit).cells(),
            grid.unit(unit).is(UnitKind::Relation).then(|| open(grid, unit).count())?,
        );
        let listed = |rank: &usize| {
            grid.is_open(all[*rank]) && (places <= SMALL || wanted.contains(&all[*rank]))
        };
        let ranks: SmallVec<[usize; SMALL]> = (0..all.len()).filter(listed).take(SMALL).collect();
        let ways = match grid.unit(unit).constraint() {
            Constraint::Count(count) => {
                let (need, room) = grid.quota(unit)?;
                let counted = |value| {
                    ranks.iter().rev().fold(0u8, |bits, &rank| {
                        2 * bits + u8::from(count.values[rank].contains(value))
                    })
                };
                let (marks, blanks, spare) = (
                    counted(Value::MARK),
                    counted(Value::BACKGROUND),
                    (places - ranks.len()) as i32,
                );
                let fits = |way: &u8| {
                    (need - spare..=room)
                        .contains(&((way & marks | !way & blanks).count_ones() as i32))
                };
                (0..1 << ranks.len()).map(|way: usize| way as u8).filter(fits).collect()
            }
            Constraint::Table(rows) => {
                let left = grid.along(unit);
                let rows = rows
                    .iter()
                    .filter(|row| row.iter().zip(&left).all(|(&value, left)| left.contains(value)));
                rows.map(|row| {
                    ranks.iter().rev().fold(0, |way, &rank| 2 * way + row[rank].index() as u8)
                })
                .collect()
            }
            _ => return None,
        };
        Some(Ways { unit, cells: ranks.iter().map(|&rank| all[rank]).collect(), ways })
    }
}

/// Some open cells, and the units that meet two or more of them.
#[derive(Clone, Debug)]
pub struct Patch {
    cells: Vec<CellId>,
    parts: Vec<Part>,
}

/// One unit of a patch: the patch's cells that it holds, and its ways by what they put there. Each
/// comes with the unit's own cells that it can leave blank, and can mark.
#[derive(Clone, Debug)]
struct Part {
    own: Ways,
    held: u32,
    ways: SmallVec<[(u32, [u8; 2]); 16]>,
}

impl Patch {
    /// The most cells of one.
    const CELLS: usize = 20;

    /// The patch of these cells, unless they are too many. The units of `clues` come first.
    pub fn new(
        grid: &Grid,
        cells: impl IntoIterator<Item = CellId>,
        clues: &[UnitId],
    ) -> Option<Patch> {
        let cells = distinct(cells.into_iter().filter(|&cell| grid.is_open(cell)));
        (1..=Patch::CELLS).contains(&cells.len()).then_some(())?;
        let mut met = Vec::from_iter(cells.iter().flat_map(|&cell| grid.graph().units_of(cell)));
        met.sort_unstable();
        let others = met
            .chunk_by(|a, b| a == b)
            .filter(|it| it.len() > 1 && !clues.contains(&it[0]))
            .map(|it| it[0]);
        let parts =
            clues.iter().copied().chain(others).filter_map(|unit| Ways::of(grid, unit, &cells));
        let parts = parts
            .filter(|own| own.ways.len() < 1 << own.cells.len() || clues.contains(&own.unit))
            .map(|own| {
                let bits: SmallVec<[u32; SMALL]> = own
                    .cells
                    .iter()
                    .map(|cell| cells.binary_search(cell).map_or(0, |bit| 1 << bit))
                    .collect();
                let mut ways: SmallVec<[(u32, [u8; 2]); 16]> = SmallVec::new();
                for &way in &own.ways {
                    let put =
                        (0..bits.len()).map(|rank| bits[rank] * u32::from(way >> rank & 1)).sum();
                    match ways.iter_mut().find(|known| known.0 == put) {
                        Some((_, taken)) => *taken = [taken[0] | !way, taken[1] | way],
                        None => ways.push((put, [!way, way])),
                    }
                }
                Part { held: bits.iter().sum(), own, ways }
            });
        let parts = Vec::from_iter(parts.take(PARTS - 1));
        Some(Patch { cells, parts })
    }

    /// The patch of the cells of some clues.
    pub fn of_clues(grid: &Grid, clues: &[UnitId]) -> Option<Patch> {
        Patch::new(grid, clues.iter().flat_map(|&clue| open(grid, clue)), clues)
    }

    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    /// What all the ways agree on, among those that pass a test. It is given the marked cells as bits.
    pub fn agreed(&self, test: &dyn Fn(u32) -> bool) -> Vec<Candidate> {
        fn extend(
            parts: &[Part],
            taken: &mut [[u8; 2]],
            (known, marked): (u32, u32),
            test: &dyn Fn(u32) -> bool,
        ) -> bool {
            let Some((part, rest)) = parts.split_first() else { return test(marked) };
            let mut any = false;
            for &(put, own) in
                part.ways.iter().filter(|way| (way.0 ^ marked) & known & part.held == 0)
            {
                if extend(rest, &mut taken[1..], (known | part.held, marked | put), test) {
                    (taken[0], any) = ([taken[0][0] | own[0], taken[0][1] | own[1]], true);
                }
            }
            any
        }
        let mut taken = vec![[0; 2]; self.parts.len()];
        let is_whole = self.parts.iter().fold(0, |held, part| held | part.held).count_ones()
            as usize
            == self.cells.len();
        if !is_whole || !extend(&self.parts, &mut taken, (0, 0), test) {
            return Vec::new();
        }
        let agreed = self.parts.iter().zip(taken).flat_map(|(part, [blank, marked])| {
            let cells = part
                .own
                .cells
                .iter()
                .enumerate()
                .filter(move |it| (blank & marked) >> it.0 & 1 == 0);
            cells.map(move |(rank, &cell)| {
                Candidate::new(cell, Value::new((marked >> rank & 1).into()))
            })
        });
        distinct(agreed).into_iter().take(PARTS - self.cells.len()).collect()
    }

    /// Reports what the ways agree on. The reason keeps its first `clues` units, and of the others those
    /// that it needs. A test stands for a connected unit.
    pub fn report(
        mut self,
        clues: usize,
        test: Option<(UnitId, &dyn Fn(u32) -> bool)>,
        out: &mut Findings,
    ) -> Flow {
        let passes = &|marked| test.is_none_or(|test| test.1(marked));
        let agreed = self.agreed(passes);
        out.conclude(agreed.iter().copied(), [], || {
            for rank in (clues..self.parts.len()).rev() {
                let part = self.parts.remove(rank);
                if self.agreed(passes) != agreed {
                    self.parts.insert(rank, part);
                }
            }
            let piece = test.filter(|_| self.agreed(&|_| true) != agreed).map(|test| test.0);
            let outside =
                agreed.iter().map(|it| it.cell()).filter(|cell| !self.cells.contains(cell));
            let units = self.parts.iter().map(|part| part.own.unit).chain(piece);
            Reason::filling(self.cells.iter().copied().chain(outside), units)
        })
    }
}
