//! Lowers each relation to one word of state, and says what follows from that word.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{Cause, Store};
use crate::graph::{CellId, Constraint, Graph, UnitId, Value, Values};

/// The most cells of a count that is listed as a table, which gives shorter clauses.
const LISTED: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// Its word has a bit for each row that still fits. From this rank on, the model has a mask for
    /// each cell, of the rows that mark it, and last a mask of all its rows.
    Table(u32),
    /// It counts marks, or else their lack. Its word has how many more it has room for, and how many
    /// of its open cells it can spare.
    Count(bool),
    /// Its word is its number of open cells, and it is looked at only for the last.
    Whole,
    Connected,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lowered<'g> {
    pub cells: &'g [CellId],
    pub kind: Kind,
}

#[derive(Debug)]
pub(super) struct Model<'g> {
    pub graph: &'g Graph,
    pub units: Vec<Lowered<'g>>,
    pub masks: Vec<u64>,
    /// The connected units that are no loops.
    pub pieces: Vec<UnitId>,
    /// Cell by cell: each of its relations, with its mask there if it is marked.
    watches: Vec<(u32, u64)>,
    starts: Vec<u32>,
}

/// The kind of a unit and its first word. Tables add their masks.
fn lower(constraint: &Constraint, len: usize, masks: &mut Vec<u64>) -> (Kind, u64) {
    let rows: Vec<Vec<Value>> = match constraint {
        Constraint::Connected(_) => return (Kind::Connected, 0),
        Constraint::Table(rows) if rows.len() <= 64 => rows.to_vec(),
        _ if len <= LISTED => {
            let row =
                |bits: usize| Vec::from_iter((0..len).map(|rank| Value::new(bits >> rank & 1)));
            (0..1 << len).map(row).filter(|row| constraint.accepts(row)).collect()
        }
        Constraint::Count(count)
            if let Some(value) = count.values[0].single()
                && value <= Value::MARK
                && count.values.iter().all(|&own| own == Values::only(value))
                && let (room @ 0.., slack @ 0..) =
                    (count.most, len as i32 - count.least.max(0))
                && count.least <= count.most =>
        {
            return (Kind::Count(value == Value::MARK), (room as u64) << 32 | slack as u64);
        }
        _ => return (Kind::Whole, len as u64),
    };
    let (first, all) = (masks.len() as u32, ((1u128 << rows.len()) - 1) as u64);
    let marking =
        |rank: usize| rows.iter().rev().fold(0, |mask, row| mask << 1 | row[rank].index() as u64);
    masks.extend((0..len).map(marking).chain([all]));
    (Kind::Table(first), all)
}

impl<'g> Model<'g> {
    /// The model, and the first word of each unit.
    pub fn new(graph: &'g Graph) -> (Model<'g>, Vec<u64>) {
        let mut known: HashMap<(Option<*const ()>, usize), (Kind, u64), FixedState> =
            HashMap::default();
        let (mut masks, mut pieces) = (Vec::new(), Vec::new());
        let mut starts = vec![0; graph.cells().len() + 1];
        let (units, words): (Vec<Lowered<'g>>, Vec<u64>) = (graph.units())
            .map(|id| {
                let (unit, cells) = (graph.unit(id), graph.unit(id).cells());
                let new = || lower(unit.constraint(), cells.len(), &mut masks);
                let shared = known.entry((unit.constraint().address(), cells.len()));
                let (kind, word) = *shared.or_insert_with(new);
                match unit.connected() {
                    Some(piece) => pieces.extend((!piece.is_loop()).then_some(id)),
                    None => cells.iter().for_each(|cell| starts[cell.index()] += 1),
                }
                (Lowered { cells, kind }, word)
            })
            .unzip();
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut watches = vec![(0, 0); starts[starts.len() - 1] as usize];
        for (id, unit) in units.iter().enumerate().rev() {
            for (rank, cell) in unit.cells.iter().enumerate() {
                let mask = match unit.kind {
                    Kind::Table(first) => masks[first as usize + rank],
                    Kind::Count(counts_marks) => counts_marks.into(),
                    Kind::Whole => 0,
                    Kind::Connected => break,
                };
                starts[cell.index()] -= 1;
                watches[starts[cell.index()] as usize] = (id as u32, mask);
            }
        }
        (Model { graph, units, masks, pieces, watches, starts }, words)
    }

    #[inline]
    pub fn watching(&self, cell: usize) -> &[(u32, u64)] {
        &self.watches[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Draws what follows from a unit's word.
    #[inline]
    pub fn enforce(&self, unit: usize, store: &mut Store) -> Result<(), Cause> {
        let (Lowered { cells, kind }, word) = (self.units[unit], store.words[unit]);
        let cause = Cause::Unit(unit as u32);
        match kind {
            Kind::Table(_) if word == 0 => return Err(cause),
            Kind::Table(first) => {
                for (&cell, &mask) in cells.iter().zip(&self.masks[first as usize..]) {
                    if word & mask == 0 || word & !mask == 0 {
                        store.infer(cell, word & mask != 0, cause);
                    }
                }
            }
            Kind::Count(counts_marks) if word >> 32 == 0 || word as u32 == 0 => {
                let is_marked = counts_marks != (word >> 32 == 0);
                cells.iter().for_each(|&cell| store.infer(cell, is_marked, cause));
            }
            Kind::Whole if word <= 1 => return self.finish(unit, store),
            Kind::Count(_) | Kind::Whole | Kind::Connected => {}
        }
        Ok(())
    }

    /// Tries both values in the last open cell of a unit.
    #[cold]
    fn finish(&self, unit: usize, store: &mut Store) -> Result<(), Cause> {
        let (cells, cause) = (self.units[unit].cells, Cause::Unit(unit as u32));
        let [without, with] = [false, true].map(|last| {
            let value =
                |cell: &CellId| Value::new(store.known[cell.index()].unwrap_or(last).into());
            let values = Vec::from_iter(cells.iter().map(value));
            self.graph.unit(UnitId::new(unit)).constraint().accepts(&values)
        });
        if with != without {
            cells.iter().for_each(|&cell| store.infer(cell, with, cause));
        }
        if with || without { Ok(()) } else { Err(cause) }
    }
}
