//! Lays units on a board, and names them so that a player finds them.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Board, Clue};
use crate::graph::{
    Automaton, CellId, Constraint, Count, Course, GraphBuilder, Linear, Memory, Role, Symbol,
    UnitId, Value, Values,
};
use crate::parse::{Fault, fault};
use crate::say;

/// Nothing, or why a clue makes no sense.
pub type Compiled = Result<(), Fault>;

/// The most units that a puzzle's clues may come to.
const UNIT_LIMIT: usize = 50_000;

/// Takes the units of a clue. Tests are given digits, which count from 1.
///
/// A unit is named after its kind's role and its first and last cell, as in `arrow r1c1-r3c3`, or its
/// first alone if the role is an area. A name that is taken gets a number.
#[derive(Debug)]
pub struct Compiler<'b> {
    board: &'b Board,
    builder: GraphBuilder,
    units: usize,
    kind: Option<&'static str>,
    role: Role,
    /// The cells that units are named after, if not their own.
    namesake: Option<[CellId; 2]>,
    /// How often each role and each two cells have made a name.
    names: HashMap<(&'static str, [CellId; 2]), usize>,
    /// The cells of each unit so far that holds every digit, and those units of each cell.
    houses: Vec<Vec<CellId>>,
    houses_of: Vec<Vec<usize>>,
}

fn repeated(cells: &[CellId]) -> Option<CellId> {
    (0..cells.len()).find(|&at| cells[..at].contains(&cells[at])).map(|at| cells[at])
}

impl<'b> Compiler<'b> {
    pub(crate) fn new(board: &'b Board, symbols: &str) -> Compiler<'b> {
        let mut builder = GraphBuilder::new(symbols.chars().map(Symbol::new));
        board.cells.iter().for_each(|&at| _ = builder.cell(at));
        let (names, houses, houses_of) = (HashMap::new(), vec![], vec![vec![]; board.cells.len()]);
        let (kind, role, namesake) = (None, Role::ROW, None);
        Compiler { board, builder, units: 0, kind, role, namesake, names, houses, houses_of }
    }

    pub(crate) fn clue(&mut self, clue: &Clue) -> Compiled {
        (self.kind, self.role, self.namesake) = (Some(clue.kind().name()), clue.kind().role, None);
        let compiled = (clue.kind().compile)(&self.board.place(clue)?, self);
        self.kind = None;
        compiled
    }

    pub(crate) fn finish(self) -> GraphBuilder {
        self.builder
    }

    /// Gives the clue's further units another role.
    pub fn role(&mut self, role: Role) -> &mut Self {
        self.role = role;
        self
    }

    /// Names the clue's further units after these cells, and not their own.
    pub fn after(&mut self, cells: &[CellId]) -> &mut Self {
        self.namesake = cells.first().zip(cells.last()).map(|(&first, &last)| [first, last]);
        self
    }

    fn digits(&self) -> impl Iterator<Item = Value> + Clone + use<> {
        (0..self.board.side).map(Value::new)
    }

    fn add(&mut self, cells: &[CellId], constraint: Constraint) -> UnitId {
        if constraint == Constraint::ExactlyOnce {
            cells.iter().for_each(|cell| self.houses_of[cell.index()].push(self.houses.len()));
            self.houses.push(cells.into());
        }
        let unit = self.builder.unit(self.role, cells.iter().copied(), constraint);
        self.kind.into_iter().for_each(|kind| self.builder.credit(unit, kind));
        self.units += 1;
        unit
    }

    /// Adds any unit. The other methods are short ways to the usual ones.
    pub fn unit(&mut self, cells: &[CellId], constraint: Constraint) -> Compiled {
        let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
            return Err(fault!("it has no cell", "il n'y a aucune case"));
        };
        if let Some(twice) = repeated(cells) {
            let at = self.board.cells[twice.index()];
            return Err(fault!("{at} is listed twice", "{at} figure deux fois", at));
        } else if self.units >= UNIT_LIMIT {
            return Err(fault!(
                "the clues come to more than {UNIT_LIMIT} units",
                "les indices font plus de {UNIT_LIMIT} unités"
            ));
        }
        let mut ends = self.namesake.unwrap_or([first, last]);
        ends[1] = ends[usize::from(self.role.course() != Course::Area)];
        let (unit, [from, to]) =
            (self.add(cells, constraint), ends.map(|c| self.board.cells[c.index()]));
        let rank = *self.names.entry((self.role.name, ends)).and_modify(|n| *n += 1).or_insert(1);
        self.builder.name_after(unit, |lang| {
            let mut name = from.name(lang);
            name.extend((from != to).then(|| format!("-{}", to.name(lang))));
            name.extend((rank > 1).then(|| format!(" ({rank})")));
            name
        });
        Ok(())
    }

    /// Adds houses that go by their numbers, as [`Board::houses`] lists them. One that two grids share
    /// is added once.
    pub fn houses(&mut self, houses: &[Vec<CellId>]) -> Compiled {
        let (board, role) = (self.board, self.role);
        let count = (houses.len() / board.corners.len()).max(1);
        for (rank, cells) in houses.iter().enumerate() {
            let (grid, corner) =
                (1 + rank / count, board.corners[rank / count % board.corners.len()]);
            let known = cells.first().map_or(&[][..], |cell| &self.houses_of[cell.index()]);
            if grid > 1 && known.iter().any(|&house| self.houses[house] == *cells) {
                continue;
            }
            let unit = self.add(cells, Constraint::ExactlyOnce);
            if board.corners.len() > 1 {
                // Lines keep the numbers that the names of their cells have.
                let lines = [(Role::ROW, corner.row), (Role::COLUMN, corner.column)];
                let before = lines.into_iter().find(|it| it.0 == role).map_or(0, |it| it.1);
                let number = 1 + rank % count + usize::from(before);
                self.builder.name_after(unit, |lang| {
                    say!(lang, "{number} of grid {grid}", "{number} de la grille {grid}")
                });
            }
        }
        Ok(())
    }

    /// Whether one of the houses so far holds both cells.
    pub fn is_housed(&self, [a, b]: [CellId; 2]) -> bool {
        self.houses_of[a.index()].iter().any(|house| self.houses_of[b.index()].contains(house))
    }

    /// The cells all differ.
    pub fn different(&mut self, cells: &[CellId]) -> Compiled {
        match (cells.len(), self.board.side) {
            (len, side) if len > side => Err(fault!(
                "it has {len} cells, and there are only {side} values",
                "il y a {len} cases, et seulement {side} valeurs"
            )),
            (len, side) if len == side => self.unit(cells, Constraint::ExactlyOnce),
            _ => self.unit(cells, Constraint::AtMostOnce),
        }
    }

    /// The cells all differ, and make this total.
    pub fn cage(&mut self, cells: &[CellId], total: u32) -> Compiled {
        crate::graph::check_sum(cells.len(), self.board.side, total)?;
        self.unit(cells, Constraint::Sum(total))
    }

    /// A cell's digit passes a test.
    pub fn allow(&mut self, cell: CellId, test: &dyn Fn(u32) -> bool) -> Compiled {
        let rows = self.digits().filter(|value| test(value.number())).map(|value| vec![value]);
        self.unit(&[cell], Constraint::Table(rows.collect()))
    }

    /// The digits of each two cells pass a test.
    pub fn pairs(&mut self, pairs: &[[CellId; 2]], test: &dyn Fn(u32, u32) -> bool) -> Compiled {
        let digits = self.digits();
        let rows = digits.clone().flat_map(|a| digits.clone().map(move |b| [a, b]));
        let rows: Arc<[_]> =
            rows.filter(|[a, b]| test(a.number(), b.number())).map(Vec::from).collect();
        pairs.iter().try_for_each(|&[a, b]| match a == b {
            true => self.allow(a, &|digit| test(digit, digit)),
            false => self.unit(&[a, b], Constraint::Table(Arc::clone(&rows))),
        })
    }

    /// Each digit of a line, and the next, pass a test. It is one unit unless it meets itself.
    pub fn chain(&mut self, cells: &[CellId], test: &dyn Fn(u32, u32) -> bool) -> Compiled {
        if cells.len() <= 2 || repeated(cells).is_some() {
            return self.pairs(&Vec::from_iter(cells.windows(2).map(|it| [it[0], it[1]])), test);
        }
        let step = |rank, [last, ..]: Memory, digit| {
            (rank == 0 || test(last, digit)).then_some([digit, 0, 0, 0])
        };
        self.automaton(cells, &step, &|_| true)
    }

    /// The digits, each times its weight, make a total. A cell may come more than once.
    pub fn sum(&mut self, terms: &[(CellId, i32)], total: i32) -> Compiled {
        let (mut cells, mut weights) = (Vec::new(), Vec::<i32>::new());
        for &(cell, weight) in terms {
            match cells.iter().position(|&known| known == cell) {
                Some(rank) => weights[rank] = weights[rank].saturating_add(weight),
                None => (cells.push(cell), weights.push(weight)).0,
            }
        }
        self.unit(&cells, Constraint::Linear(Arc::new(Linear::new(weights, total..=total))))
    }

    /// Two lists of cells have the same sum.
    pub fn same_sum(&mut self, first: &[CellId], second: &[CellId]) -> Compiled {
        let terms =
            first.iter().map(|&cell| (cell, -1)).chain(second.iter().map(|&cell| (cell, 1)));
        self.sum(&terms.collect::<Vec<_>>(), 0)
    }

    /// So many of the cells pass a test, which is given a cell's rank and its digit.
    pub fn count(
        &mut self,
        cells: &[CellId],
        test: &dyn Fn(usize, u32) -> bool,
        range: RangeInclusive<i32>,
    ) -> Compiled {
        let values = |rank| self.digits().filter(|v| test(rank, v.number())).collect::<Values>();
        let count = Count::new((0..cells.len()).map(values).collect(), range);
        self.unit(cells, Constraint::Count(Arc::new(count)))
    }

    /// The digits, in order, suit an [automaton](Automaton::new).
    pub fn automaton(
        &mut self,
        cells: &[CellId],
        step: &dyn Fn(usize, Memory, u32) -> Option<Memory>,
        accepts: &dyn Fn(Memory) -> bool,
    ) -> Compiled {
        let step = |rank, memory, value: Value| step(rank, memory, value.number());
        let words = Automaton::new(self.board.side, cells.len(), &step, accepts)?;
        // Each hundred states count as a unit, so that a few lines of text cannot fill the memory.
        self.units += (0..cells.len()).map(|rank| words.states(rank) as usize).sum::<usize>() / 100;
        self.unit(cells, Constraint::Automaton(Arc::new(words)))
    }
}
