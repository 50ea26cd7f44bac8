//! The search for a binary graph. It learns a clause from each conflict, and jumps back to where that
//! clause first has something to say. Units propagate as they are, and are never written as clauses.

mod clauses;
mod order;

use clauses::Clauses;
use order::Order;

use super::turns::Solutions;
use crate::clock::Clock;
use crate::graph::{Graph, Value};
use crate::state::Start;
use crate::state::binary::{Cause, Literal, Moment, Propagator};

/// The conflicts between two restarts are this many times a term of Luby's sequence.
const RESTART: u64 = 64;

/// After so many conflicts, it looks for walls across a loop before each guess. Without that it would
/// refute each way to close the loop behind a wall, but most searches are over before it pays.
const WALLS_AFTER: u64 = 1000;

/// Searches until the puzzle is decided, and says whether that was in time. A seed varies its choices.
pub(super) fn run(
    graph: &Graph,
    start: Start<'_>,
    seed: Option<u64>,
    found: &mut Solutions,
    clock: &mut Clock,
) -> bool {
    let mut units = Propagator::new(graph);
    for given in start.placed.iter().copied().chain(start.removed.iter().map(|&lost| !lost)) {
        match units.store.truth(Literal::of(given)) {
            None => units.store.assign(Literal::of(given), Cause::Given),
            Some(true) => {}
            Some(false) => return true,
        }
    }
    let cells = graph.cells().len();
    let mut search = Learning {
        graph,
        clauses: Clauses::default(),
        order: Order::new(cells, seed),
        guesses: Vec::new(),
        levels: vec![0; cells],
        levelled: 0,
        conflicts: 0,
        seen: vec![false; cells],
        causes: Vec::new(),
        units,
    };
    search.units.start().is_err() || search.descend(found, clock)
}

struct Learning<'g> {
    graph: &'g Graph,
    units: Propagator<'g>,
    clauses: Clauses,
    order: Order,
    /// The moment before each guess.
    guesses: Vec<Moment>,
    /// By cell: how many guesses stood when it was decided. It holds for so much of the trail.
    levels: Vec<u32>,
    levelled: usize,
    conflicts: u64,
    /// Room for analysing a conflict.
    seen: Vec<bool>,
    causes: Vec<Literal>,
}

impl Learning<'_> {
    fn descend(&mut self, found: &mut Solutions, clock: &mut Clock) -> bool {
        // Knuth's way to Luby's sequence: 1, 1, 2, 1, 1, 2, 4, …
        let (mut conflicts, mut luby) = (0, (1u64, 1u64));
        while !clock.tick() {
            let mut outcome = self.propagate();
            if outcome.is_ok() && self.conflicts > WALLS_AFTER {
                outcome = self.units.check_walls();
            }
            let clause = match outcome {
                Err(_) if self.guesses.is_empty() => return true,
                Err(conflict) => {
                    (conflicts, self.conflicts) = (conflicts + 1, self.conflicts + 1);
                    self.analyse(conflict)
                }
                Ok(()) if conflicts >= RESTART * luby.1 => {
                    let (u, v) = luby;
                    (conflicts, luby) =
                        (0, if u & u.wrapping_neg() == v { (u + 1, 1) } else { (u, 2 * v) });
                    self.back_to(0);
                    self.clauses.reduce(&self.units.store);
                    continue;
                }
                Ok(()) => match self.order.next(&self.units.store.known) {
                    Some(guess) => {
                        self.guesses.push(self.units.now());
                        self.units.store.assign(guess, Cause::Given);
                        continue;
                    }
                    None if self.solution().is_some_and(|solution| found.add(solution)) => {
                        return true;
                    }
                    // Any other solution differs in some guess.
                    None => (self.guesses.iter().rev())
                        .map(|guess| !self.units.store.trail[guess.trail])
                        .collect(),
                },
            };
            if clause.is_empty() {
                return true;
            }
            self.learn(clause);
        }
        false
    }

    /// The full grid, unless it breaks what propagation leaves unchecked of a connected unit.
    fn solution(&self) -> Option<Vec<Value>> {
        let known = self.units.store.known.iter();
        let values = Vec::from_iter(known.map(|&known| Value::new((known == Some(true)).into())));
        let mut units = self.graph.units().map(|unit| self.graph.unit(unit));
        let is_whole = units.all(|unit| {
            let own = || Vec::from_iter(unit.cells().iter().map(|cell| values[cell.index()]));
            unit.connected().is_none_or(|piece| piece.accepts(&own()))
        });
        is_whole.then_some(values)
    }

    fn propagate(&mut self) -> Result<(), Cause> {
        let outcome = loop {
            let step = self
                .units
                .narrow(usize::MAX)
                .and_then(|()| self.clauses.propagate(&mut self.units.store));
            let step =
                step.and_then(
                    |()| if self.units.is_narrowed() { self.units.connect() } else { Ok(()) },
                );
            if step.is_err() || self.units.is_narrowed() {
                break step;
            }
        };
        let trail = &self.units.store.trail;
        trail[self.levelled..]
            .iter()
            .for_each(|it| self.levels[it.cell()] = self.guesses.len() as u32);
        self.levelled = trail.len();
        outcome
    }

    /// Takes back all but so many guesses.
    fn back_to(&mut self, level: usize) {
        let Some(&moment) = self.guesses.get(level) else { return };
        self.units.store.trail[moment.trail..].iter().for_each(|&it| self.order.release(it));
        self.units.undo(moment);
        self.clauses.undo(moment.trail);
        self.guesses.truncate(level);
        self.levelled = moment.trail;
    }

    /// Lists in `causes` the true literals behind one, or behind a conflict.
    fn explain(&mut self, cause: Cause, implied: Option<Literal>) {
        self.causes.clear();
        match cause {
            Cause::Clause(clause) => self.clauses.explain(clause, implied, &mut self.causes),
            _ => self.units.explain(cause, implied, &mut self.causes),
        }
    }

    /// A clause that the conflict breaks, with one literal of its latest level, which comes first.
    fn analyse(&mut self, conflict: Cause) -> Vec<Literal> {
        self.explain(conflict, None);
        let level = self.causes.iter().map(|it| self.levels[it.cell()]).max().unwrap_or(0);
        if level == 0 {
            return Vec::new();
        }
        let (mut clause, mut pending, mut rank) =
            (vec![Literal(0)], 0, self.units.store.trail.len());
        clause[0] = loop {
            for &cause in &self.causes {
                let own = self.levels[cause.cell()];
                if own > 0 && !std::mem::replace(&mut self.seen[cause.cell()], true) {
                    self.order.bump(cause.cell());
                    if own == level { pending += 1 } else { clause.push(!cause) }
                }
            }
            let trail = &self.units.store.trail;
            let is_pending = |it: &Literal| self.seen[it.cell()];
            rank = trail[..rank].iter().rposition(is_pending).expect("a literal is pending");
            let latest = trail[rank];
            self.seen[latest.cell()] = false;
            pending -= 1;
            if pending == 0 {
                break !latest;
            }
            self.explain(self.units.store.causes[latest.cell()], Some(latest));
        };
        let whole = clause.clone();
        clause.retain(|&literal| literal == whole[0] || !self.follows_from_the_rest(!literal));
        whole.iter().for_each(|literal| self.seen[literal.cell()] = false);
        self.order.fade();
        clause
    }

    fn follows_from_the_rest(&mut self, literal: Literal) -> bool {
        let cause = self.units.store.causes[literal.cell()];
        // To explain a connected unit costs more than a shorter clause would gain.
        let unit = self.units.unit_of(cause).map(|unit| self.graph.unit(unit));
        if cause == Cause::Given || unit.is_some_and(|unit| unit.connected().is_some()) {
            return false;
        }
        self.explain(cause, Some(literal));
        self.causes.iter().all(|it| self.seen[it.cell()] || self.levels[it.cell()] == 0)
    }

    /// Goes back to where all of a clause is false but its first literal, and makes that true.
    fn learn(&mut self, mut clause: Vec<Literal>) {
        let level = |literal: &Literal| self.levels[literal.cell()];
        clause[1..].sort_unstable_by_key(|literal| std::cmp::Reverse(level(literal)));
        let spread = clause.chunk_by(|a, b| level(a) == level(b)).count();
        let back = clause.get(1).map_or(0, level);
        self.back_to(back as usize);
        let cause = if clause.len() > 1 {
            self.clauses.add(&clause, spread, self.seen.len())
        } else {
            Cause::Given
        };
        self.units.store.assign(clause[0], cause);
    }
}
