//! Propagation on a binary graph, a few nanoseconds to a cell, which can say afterwards why it did
//! what it did. The search learns clauses from that, and probing makes its proofs of it.

mod explain;
mod loops;
mod lower;

use std::ops::Not;

use loops::Paths;
use lower::{Kind, Model};

use crate::graph::{Candidate, CellId, Graph, UnitId, UnitKind, Value};

/// Whether a graph is binary, with nothing but relations and connected units.
pub(crate) fn suits(graph: &Graph) -> bool {
    graph.is_binary() && !graph.has(UnitKind::AllDifferent) && !graph.has(UnitKind::Line)
}

/// A candidate, numbered with no gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn new(cell: usize, is_marked: bool) -> Literal {
        Literal(2 * cell as u32 + u32::from(is_marked))
    }

    pub fn of(candidate: Candidate) -> Literal {
        Literal::new(candidate.cell().index(), candidate.value() == Value::MARK)
    }

    #[inline]
    pub fn cell(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_marked(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn candidate(self) -> Candidate {
        Candidate::new(CellId::new(self.cell()), Value::new(self.is_marked().into()))
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// Why a literal holds, or why there is a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It was given, or supposed.
    Given,
    /// The unit of this number.
    Unit(u32),
    /// The loop of this rank, by the path that this edge of it was the last to join.
    Path(u16, u32),
    /// The caller's own clause.
    Clause(u32),
}

/// A moment to go back to, at which all was propagated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    pub trail: usize,
    undo: usize,
}

#[derive(Debug)]
pub(crate) struct Propagator<'g> {
    model: Model<'g>,
    loops: Vec<Paths<'g>>,
    pub store: Store,
    /// How much of the trail the relations have seen, and how much the connected units have.
    narrowed: usize,
    connected: usize,
}

/// All that changes.
#[derive(Debug)]
pub(crate) struct Store {
    /// By cell.
    pub known: Vec<Option<bool>>,
    pub causes: Vec<Cause>,
    /// By cell: its rank in the trail.
    pub ranks: Vec<u32>,
    pub trail: Vec<Literal>,
    /// A word for each unit, then those of the loops.
    words: Vec<u64>,
    undo: Vec<(u32, u64)>,
    /// Whether it only takes note of what is placed, and draws no conclusion.
    is_quiet: bool,
}

impl Store {
    /// Makes a literal of an open cell true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, cause: Cause) {
        let cell = literal.cell();
        self.known[cell] = Some(literal.is_marked());
        (self.causes[cell], self.ranks[cell]) = (cause, self.trail.len() as u32);
        self.trail.push(literal);
    }

    /// Whether a literal is true or false, if that is known.
    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        self.known[literal.cell()].map(|known| known == literal.is_marked())
    }

    /// Draws a conclusion about a cell, unless it is decided.
    #[inline]
    fn infer(&mut self, cell: CellId, is_marked: bool, cause: Cause) {
        if self.known[cell.index()].is_none() && !self.is_quiet {
            self.assign(Literal::new(cell.index(), is_marked), cause);
        }
    }

    #[inline]
    fn set(&mut self, word: usize, to: u64) {
        self.undo.push((word as u32, std::mem::replace(&mut self.words[word], to)));
    }
}

impl<'g> Propagator<'g> {
    /// One for a graph that it [`suits`], with every cell open.
    pub fn new(graph: &'g Graph) -> Propagator<'g> {
        let (model, mut words) = Model::new(graph);
        let loops = graph.units().filter_map(|unit| Paths::new(graph, unit, &mut words)).collect();
        let cells = graph.cells().len();
        let store = Store {
            known: vec![None; cells],
            causes: vec![Cause::Given; cells],
            ranks: vec![0; cells],
            trail: Vec::with_capacity(cells),
            words,
            undo: Vec::with_capacity(4 * cells),
            is_quiet: false,
        };
        Propagator { model, loops, store, narrowed: 0, connected: 0 }
    }

    /// Draws what each relation says before any of its cells has changed.
    pub fn start(&mut self) -> Result<(), Cause> {
        (0..self.model.units.len()).try_for_each(|unit| self.model.enforce(unit, &mut self.store))
    }

    /// Goes to a position, and draws nothing from it. It fails if that breaks a unit.
    pub fn rest_at(&mut self, placed: impl Iterator<Item = Literal>) -> Result<(), Cause> {
        self.undo(Moment::default());
        placed.for_each(|literal| self.store.assign(literal, Cause::Given));
        self.store.is_quiet = true;
        let rested = self.narrow(usize::MAX).and_then(|()| self.connect());
        self.store.is_quiet = false;
        rested
    }

    #[inline]
    pub fn now(&self) -> Moment {
        Moment { trail: self.store.trail.len(), undo: self.store.undo.len() }
    }

    pub fn undo(&mut self, to: Moment) {
        let Store { known, trail, words, undo, .. } = &mut self.store;
        trail.drain(to.trail..).for_each(|literal| known[literal.cell()] = None);
        undo.drain(to.undo..).rev().for_each(|(word, was)| words[word as usize] = was);
        (self.narrowed, self.connected) = (to.trail, to.trail);
    }

    /// Follows the relations, nearest first, until they give no more or the trail is this long.
    #[inline]
    pub fn narrow(&mut self, limit: usize) -> Result<(), Cause> {
        let Propagator { model, store, .. } = self;
        while let Some(&literal) = store.trail.get(self.narrowed).filter(|_| self.narrowed < limit)
        {
            self.narrowed += 1;
            let flip = u64::from(literal.is_marked()).wrapping_sub(1);
            for &(unit, mask) in model.watching(literal.cell()) {
                let (unit, own) = (unit as usize, mask ^ flip);
                let was = store.words[unit];
                // A count keeps its room in the high half of its word, and its slack in the low.
                let (now, is_tight) = match model.units[unit].kind {
                    Kind::Table(_) => (was & own, true),
                    Kind::Count(_) => {
                        let shift = 32 * (own & 1);
                        if (was >> shift) as u32 == 0 {
                            return Err(Cause::Unit(unit as u32));
                        }
                        (was - (1 << shift), (was >> shift) as u32 == 1)
                    }
                    Kind::Whole => (was - 1, was <= 2),
                    Kind::Connected => continue,
                };
                if now != was {
                    store.set(unit, now);
                    if is_tight {
                        model.enforce(unit, store)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Follows the connected units once, from all that the relations have seen.
    pub fn connect(&mut self) -> Result<(), Cause> {
        let fresh = std::mem::replace(&mut self.connected, self.narrowed)..self.narrowed;
        for (rank, paths) in (0..).zip(&self.loops) {
            fresh
                .clone()
                .try_for_each(|at| paths.extend(rank, self.store.trail[at], &mut self.store))?;
        }
        for &unit in self.model.pieces.iter().filter(|_| !fresh.is_empty()) {
            let (own, cause) = (self.model.graph.unit(unit), Cause::Unit(unit.index() as u32));
            let Some(piece) = own.connected() else { continue };
            let is_marked = piece.value() == Value::MARK;
            let known =
                own.cells().iter().map(|c| self.store.known[c.index()].map(|it| it == is_marked));
            for (rank, is_chosen) in piece.bottlenecks(&Vec::from_iter(known)).ok_or(cause)? {
                self.store.infer(own.cells()[rank], is_chosen == is_marked, cause);
            }
        }
        Ok(())
    }

    /// Fails if a wall parts the lines of a loop. It takes a walk over the whole grid.
    pub fn check_walls(&self) -> Result<(), Cause> {
        let parted = self.loops.iter().find(|paths| paths.is_parted(&self.store));
        parted.map_or(Ok(()), |paths| Err(Cause::Unit(paths.unit.index() as u32)))
    }

    /// Whether the relations have seen the whole trail.
    #[inline]
    pub fn is_narrowed(&self) -> bool {
        self.narrowed == self.store.trail.len()
    }

    /// The unit behind a cause.
    pub fn unit_of(&self, cause: Cause) -> Option<UnitId> {
        match cause {
            Cause::Unit(unit) => Some(UnitId::new(unit as usize)),
            Cause::Path(rank, _) => Some(self.loops[usize::from(rank)].unit),
            Cause::Given | Cause::Clause(_) => None,
        }
    }
}
