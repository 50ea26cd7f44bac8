//! The constraint graph: cells, units and the constraints on them.
//!
//! A family compiles each shape of puzzle once, with a [`GraphBuilder`]. The graph never changes
//! afterwards, and all puzzles of that shape share it.

mod additive;
mod automaton;
mod balance;
mod builder;
mod cells;
mod compact;
mod connected;
mod diagram;
mod ids;
mod names;
mod relation;
mod role;
mod sets;
mod site;
mod sums;
mod symbol;
mod unit;

use std::sync::OnceLock;

use bitvec::field::BitField;
use bitvec::prelude::{BitVec, Lsb0, bitvec};

pub(crate) use additive::Additive;
pub use additive::{Count, Linear};
pub use automaton::{Automaton, Memory};
pub use balance::Balance;
pub use builder::{GraphBuilder, GraphError};
pub use cells::{Cells, WIDTHS};
pub(crate) use compact::Compact;
pub use connected::{Connected, Known};
pub use diagram::ByCell;
pub(crate) use diagram::{Diagram, Machine, Sight};
pub use ids::{Candidate, CellId, Position, UnitId, Value};
pub(crate) use ids::{Numbered, numbered};
pub(crate) use relation::Relation;
pub use role::{Course, Role, Template};
pub(crate) use sets::ones;
pub use sets::{Spots, Values};
pub use site::{Side, Site};
pub(crate) use sums::{Combinations, add_within, check_sum, combinations, visit_spread};
pub use symbol::{Look, Meaning, Symbol};
pub use unit::{Block, Constraint, Crossing, Unit, UnitKind};

/// A cell's place in one of its units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    /// The cell's bit in its stretch.
    pub bit: u64,
    pub unit: UnitId,
    /// Which 64-cell stretch, among those of all units, holds the cell.
    pub stretch: u32,
    /// Where that stretch's words start: the stretch times the number of values.
    pub row: u32,
    /// The unit's bit in its word of a set of units.
    pub unit_bit: u64,
    pub all_different: bool,
}

/// Whole-grid bitboards, [`Graph::words`] words each. Only rules that use [`Cells`] need them.
#[derive(Debug)]
pub(crate) struct Boards {
    /// The cells of each unit.
    pub units: Vec<u64>,
    /// The peers of each cell.
    pub peers: Vec<u64>,
}

/// The cells and units of one shape of puzzle.
#[derive(Debug)]
pub struct Graph {
    symbols: Vec<Symbol>,
    positions: Vec<Position>,
    /// By cell. It is empty if they are all squares.
    sites: Vec<Site>,
    /// The English and the French name of each hidden cell.
    hidden: Vec<(CellId, [String; 2])>,
    cell_at: Vec<Option<CellId>>,
    /// The edges, by their middles in half squares. It is empty if there are none.
    edge_at: Vec<Option<CellId>>,
    /// The names of its units' roles.
    roles: Vec<&'static str>,
    is_binary: bool,
    width: usize,
    height: usize,
    units: Vec<Unit>,
    /// A bit for each kind of unit that it has.
    kinds: u16,
    /// By course, then by cell. It is empty for a course that no all-different unit takes.
    through: [Vec<Option<UnitId>>; 4],
    by_course: [Vec<UnitId>; 4],
    is_square: bool,
    memberships: Vec<Membership>,
    first_membership: Vec<u32>,
    /// Each cell's peers, in runs of two words: the number of the first word, and the bits.
    peer_runs: Vec<(usize, u128)>,
    first_peer_run: Vec<u32>,
    boards: OnceLock<Boards>,
    names: OnceLock<names::Names>,
    /// The tables of the fast path, if the graph is small enough for it.
    pub(crate) compact: Option<Box<Compact>>,
    /// How many words a whole-grid bitboard takes.
    pub(crate) words: usize,
    /// How many 64-cell stretches all the units take.
    pub(crate) stretches: usize,
}

impl Graph {
    /// The most cells that a graph can have.
    pub const CELL_LIMIT: usize = 1 << 20;

    /// The most cells that a line, a count, a linear sum or an automaton can have.
    pub const LINE_LIMIT: usize = 1000;

    /// The most combinations that a sum can have, and the most rows of a table.
    pub const COMBINATION_LIMIT: usize = 20_000;

    /// Every cell.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + Clone + use<> {
        (0..self.positions.len()).map(CellId::new)
    }

    /// Every unit.
    #[inline]
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + Clone + use<> {
        (0..self.units.len()).map(UnitId::new)
    }

    /// Every value.
    #[inline]
    pub fn values(&self) -> Values {
        Values(u32::MAX >> (Value::LIMIT - self.symbols.len()))
    }

    #[inline]
    pub(crate) fn value_count(&self) -> usize {
        self.symbols.len()
    }

    /// One unit.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }

    /// The units that lie on a course, in order.
    #[inline]
    pub fn units_on(&self, course: Course) -> &[UnitId] {
        &self.by_course[course as usize]
    }

    /// Whether its all-different rows and columns cross as in a Latin square: the `k`th cell of each
    /// row lies in the `k`th column, and the other way round.
    #[inline]
    pub fn is_square(&self) -> bool {
        self.is_square
    }

    fn crosses_in_order(&self) -> bool {
        let in_order = |along: Course, across: Course| {
            self.units_on(along).iter().all(|&unit| {
                let crossed = self.unit(unit).cells().iter().map(|&c| self.unit_through(c, across));
                crossed.eq(self.units_on(across).iter().copied().map(Some))
            })
        };
        in_order(Course::Across, Course::Down) && in_order(Course::Down, Course::Across)
    }

    /// The units that a cell lies in.
    #[inline]
    pub fn units_of(&self, cell: CellId) -> impl Iterator<Item = UnitId> + Clone {
        self.memberships(cell).iter().map(|membership| membership.unit)
    }

    /// The all-different unit that runs through a cell on this course.
    #[inline]
    pub fn unit_through(&self, cell: CellId, course: Course) -> Option<UnitId> {
        *self.through[course as usize].get(cell.index())?
    }

    /// The first all-different unit that holds both cells.
    #[inline]
    pub fn unit_joining(&self, a: CellId, b: CellId) -> Option<UnitId> {
        self.all_different_units(a).find(|&unit| self.units_of(b).any(|other| other == unit))
    }

    /// The all-different units that hold all of these cells.
    #[inline]
    pub fn units_holding(
        &self,
        mut cells: impl Iterator<Item = CellId> + Clone,
    ) -> impl Iterator<Item = UnitId> {
        let units = cells.next().into_iter().flat_map(|first| self.all_different_units(first));
        units
            .filter(move |&unit| cells.clone().all(|cell| self.units_of(cell).any(|of| of == unit)))
    }

    #[inline]
    pub(crate) fn all_different_units(&self, cell: CellId) -> impl Iterator<Item = UnitId> {
        self.memberships(cell).iter().filter(|m| m.all_different).map(|m| m.unit)
    }

    #[inline]
    pub(crate) fn memberships(&self, cell: CellId) -> &[Membership] {
        let bounds = &self.first_membership[cell.index()..cell.index() + 2];
        &self.memberships[bounds[0] as usize..bounds[1] as usize]
    }

    #[inline]
    pub(crate) fn peer_runs(&self, cell: CellId) -> &[(usize, u128)] {
        let bounds = &self.first_peer_run[cell.index()..cell.index() + 2];
        &self.peer_runs[bounds[0] as usize..bounds[1] as usize]
    }

    /// Whether it has a unit of this kind.
    #[inline]
    pub fn has(&self, kind: UnitKind) -> bool {
        self.kinds >> kind as u8 & 1 == 1
    }

    /// Whether it has a unit whose [role](Unit::role) has this name.
    pub fn has_role(&self, role: &str) -> bool {
        self.roles.contains(&role)
    }

    /// Whether it has two values, and each has a [`Meaning`]. The second is a mark, such as a star or
    /// a line, and the first is the lack of it. To remove one from a cell then places the other.
    #[inline]
    pub fn is_binary(&self) -> bool {
        self.is_binary
    }

    /// The rank of a cell in a unit, if it lies there.
    #[inline]
    pub fn rank_in(&self, unit: UnitId, cell: CellId) -> Option<usize> {
        let own = self.memberships(cell).iter().find(|membership| membership.unit == unit)?;
        let stretch = own.stretch as usize - self.unit(unit).stretch;
        Some(64 * stretch + own.bit.trailing_zeros() as usize)
    }

    /// How many columns its grid has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows its grid has.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The square that a cell lies on. See [`Graph::site`].
    #[inline]
    pub fn position(&self, cell: CellId) -> Position {
        self.positions[cell.index()]
    }

    /// The cell that is this square, if there is one.
    #[inline]
    pub fn cell_at(&self, position: Position) -> Option<CellId> {
        let (row, column) = (usize::from(position.row), usize::from(position.column));
        *self.cell_at.get(row * self.width + column).filter(|_| column < self.width)?
    }

    /// The character that stands for a value.
    #[inline]
    pub fn glyph(&self, value: Value) -> char {
        self.symbols[value.index()].glyph
    }

    /// The characters that stand for some values.
    pub(crate) fn glyphs(&self, values: Values) -> String {
        values.iter().map(|value| self.glyph(value)).collect()
    }

    /// The value that a character stands for.
    #[inline]
    pub fn value_of(&self, glyph: char) -> Option<Value> {
        self.symbols.iter().position(|symbol| symbol.glyph == glyph).map(Value::new)
    }

    /// How a value is drawn, if it has a [`Meaning`].
    pub fn look(&self, value: Value) -> Option<Look> {
        Some(self.symbol(value).meaning?.look)
    }

    pub(crate) fn symbol(&self, value: Value) -> &Symbol {
        &self.symbols[value.index()]
    }

    #[inline]
    pub(crate) fn boards(&self) -> &Boards {
        self.boards.get_or_init(|| self.lower_boards())
    }

    #[cold]
    fn lower_boards(&self) -> Boards {
        let (cells, bits) = (self.positions.len(), self.words * 64);
        let mut units: BitVec<u64> = bitvec![u64, Lsb0; 0; self.units.len() * bits];
        let mut peers: BitVec<u64> = bitvec![u64, Lsb0; 0; cells * bits];
        for (index, unit) in self.units.iter().enumerate() {
            unit.cells.iter().for_each(|cell| units.set(index * bits + cell.index(), true));
        }
        for cell in self.cells() {
            for &(first, run) in self.peer_runs(cell) {
                peers[cell.index() * bits + first * 64..][..128].store_le(run);
            }
        }
        Boards { units: units.into_vec(), peers: peers.into_vec() }
    }
}
