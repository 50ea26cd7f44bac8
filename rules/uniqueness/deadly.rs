//! What follows from a deadly pattern: some cell must escape its pair of values.
//!
//! Unique loops and BUGs differ in how the pattern is found, and share these four types.

use hence::prelude::*;
use hence::smallvec::SmallVec;

/// Cells whose pairs could be swapped, were it not for their other candidates.
pub(super) struct Deadly<'a, const W: usize> {
    grid: &'a Board<'a, W>,
    pairs: &'a [(CellId, Values)],
    /// The cells that have other candidates, each with its pair.
    pub exits: SmallVec<[(CellId, Values); 4]>,
    /// Those other candidates.
    pub extras: Values,
}

impl<'a, const W: usize> Deadly<'a, W> {
    pub fn new(grid: &'a Board<'a, W>, pairs: &'a [(CellId, Values)]) -> Self {
        let beyond = |&(cell, pair): &(CellId, Values)| grid.candidates(cell) - pair;
        let exits: SmallVec<_> = pairs.iter().copied().filter(|p| !beyond(p).is_empty()).collect();
        let extras = exits.iter().fold(Values::NONE, |extras, exit| extras | beyond(exit));
        Deadly { grid, pairs, exits, extras }
    }

    fn eliminate(
        &self,
        candidates: impl Iterator<Item = Candidate> + Clone,
        bases: impl IntoIterator<Item = Set>,
        covers: impl IntoIterator<Item = Set>,
        out: &mut Findings,
    ) -> Flow {
        if !candidates.clone().any(|c| self.grid.has(c)) || !self.grid.permits_swap(self.pairs) {
            return CONTINUE;
        }
        out.eliminate(candidates, || Reason::swap(self.pairs.iter().copied(), bases, covers))
    }

    fn cells(&self) -> Cells<W> {
        self.exits.iter().map(|exit| exit.0).collect()
    }

    /// The units that hold every exit, if there are several exits.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        let first = self.exits.get(1).into_iter();
        let units = first.flat_map(|exit| self.grid.graph().units_of(exit.0));
        units.filter(|&unit| self.cells().within(self.grid.cells(unit)))
    }

    /// Type 1: the only exit leaves its pair.
    pub fn one_exit(&self, out: &mut Findings) -> Flow {
        let [(cell, pair)] = self.exits[..] else { return CONTINUE };
        self.eliminate(pair.at(cell), [], [], out)
    }

    /// Type 2: one of the exits takes the only extra value.
    pub fn one_value(&self, out: &mut Findings) -> Flow {
        let Some(value) = self.extras.single().filter(|_| self.exits.len() > 1) else {
            return CONTINUE;
        };
        let seeing = self.grid.seeing(self.cells().iter()) & self.grid.places(value);
        self.eliminate(seeing.with(value), [], [], out)
    }

    /// Type 3: the exits act as one cell of a naked subset of this size.
    pub fn naked(&self, unit: UnitId, size: usize, out: &mut Findings) -> Flow {
        let (grid, others) = (self.grid, (self.grid.cells(unit) & self.grid.open()) - self.cells());
        let fits = |&cell: &CellId| (grid.candidates(cell) | self.extras).len() <= size;
        let fitting: SmallVec<[CellId; 16]> = others.iter().filter(fits).collect();
        choose(&fitting, size - 1, &mut SmallVec::new(), &mut |cells| {
            out.tick()?;
            let values = cells.iter().fold(self.extras, |all, &cell| all | grid.candidates(cell));
            if values.len() != size {
                return CONTINUE;
            }
            let rest = (others - cells.iter().copied().collect()).iter();
            let covers = values.iter().map(|value| Set::Places(unit, value));
            let bases = cells.iter().copied().map(Set::Cell);
            self.eliminate(rest.flat_map(|cell| values.at(cell)), bases, covers, out)
        })
    }

    /// Type 3 again: two exits with one pair act as one cell of a hidden subset of this size.
    pub fn hidden(&self, unit: UnitId, size: usize, out: &mut Findings) -> Flow {
        let (grid, [(_, pair), _]) = (self.grid, &self.exits[..]) else { return CONTINUE };
        let places = |value| (grid.places(value) & grid.cells(unit)) - self.cells();
        let free = (grid.needs(unit) - *pair - self.extras).iter();
        let free: SmallVec<[Value; 16]> = free.filter(|&v| places(v).len() < size).collect();
        choose(&free, size - 2, &mut SmallVec::new(), &mut |more| {
            out.tick()?;
            let values = *pair | more.iter().copied().collect();
            let cells = values.iter().fold(Cells::NONE, |cells, value| cells | places(value));
            if cells.len() != size - 1 || !values.within(grid.needs(unit)) {
                return CONTINUE;
            }
            let lost = cells.iter().flat_map(|cell| (grid.candidates(cell) - values).at(cell));
            let bases = values.iter().map(|value| Set::Places(unit, value));
            self.eliminate(lost, bases, (cells | self.cells()).iter().map(Set::Cell), out)
        })
    }

    /// Type 4: one of two exits takes a value of both their pairs, so the other must escape.
    pub fn locked(&self, unit: UnitId, out: &mut Findings) -> Flow {
        let [(a, first), (b, second)] = self.exits[..] else { return CONTINUE };
        for value in (first & second & self.grid.needs(unit)).iter() {
            if self.grid.spots(unit, value).len() == 2 {
                let kept = Values::only(value);
                let lost = (first - kept).at(a).chain((second - kept).at(b));
                self.eliminate(lost, [Set::Places(unit, value)], [a, b].map(Set::Cell), out)?;
            }
        }
        CONTINUE
    }
}

/// Calls `found` with each way to bring `chosen` up to `size` things.
fn choose<T: Copy>(
    things: &[T],
    size: usize,
    chosen: &mut SmallVec<[T; 8]>,
    found: &mut impl FnMut(&[T]) -> Flow,
) -> Flow {
    if chosen.len() == size {
        return found(chosen);
    }
    for (index, &thing) in things.iter().enumerate() {
        chosen.push(thing);
        choose(&things[index + 1..], size, chosen, found)?;
        chosen.pop();
    }
    CONTINUE
}

/// Tells what the escape forces, after `pattern` has said why there is one.
pub(super) fn tell(t: &Telling, pattern: &str) -> String {
    let reason = t.reason();
    let escapes =
        reason.pairs().iter().flat_map(|&(cell, pair)| (t.grid.candidates(cell) - pair).at(cell));
    let escapes: Vec<String> = escapes.map(|escape| t.literal(escape, true)).collect();
    let escapes = escapes.join(t.lang.pick(" or ", " ou "));
    let (bases, covers, values) = (t.bases(), t.covers(), t.counted());
    let rest = match reason.bases() {
        [] => String::new(),
        [Set::Cell(_), ..] => say!(
            t.lang,
            ", which with {bases} uses up {values} in {covers}",
            ", ce qui, avec {bases}, épuise {values} dans {covers}"
        ),
        _ => say!(
            t.lang,
            ", and {values} in {bases} must take the rest of {covers}",
            ", et dans {bases} le reste de {covers} revient à {values}"
        ),
    };
    say!(t.lang, "{pattern}, so {escapes}{rest}", "{pattern}, donc {escapes}{rest}")
}
