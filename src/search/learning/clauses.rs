//! The clauses that have been learnt. Each watches its first two literals.

use crate::state::binary::{Cause, Literal, Store};

/// How many clauses there may be before half are dropped. The bound then grows by a tenth.
const FIRST_BOUND: usize = 2000;

#[derive(Clone, Copy, Debug)]
struct Clause {
    start: u32,
    len: u32,
    /// Over how many levels it lay when it was learnt. The fewer, the more it is worth.
    spread: u32,
}

#[derive(Debug, Default)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// By literal: the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Literal)>>,
    /// How much of the trail they have seen.
    passed: usize,
    bound: usize,
}

impl Clauses {
    /// Adds a clause of two literals or more, in a graph of so many cells.
    pub fn add(&mut self, literals: &[Literal], spread: usize, cells: usize) -> Cause {
        let (id, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.watches.resize_with(2 * cells, Vec::new);
        self.watches[literals[0].0 as usize].push((id, literals[1]));
        self.watches[literals[1].0 as usize].push((id, literals[0]));
        self.clauses.push(Clause { start, len: literals.len() as u32, spread: spread as u32 });
        self.literals.extend_from_slice(literals);
        Cause::Clause(id)
    }

    pub fn undo(&mut self, len: usize) {
        self.passed = self.passed.min(len);
    }

    /// Follows the clauses from the literals that were on the trail when it was called.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Cause> {
        let mut fresh = std::mem::replace(&mut self.passed, store.trail.len())..store.trail.len();
        fresh.try_for_each(|rank| self.falsify(!store.trail[rank], store))
    }

    #[inline]
    fn falsify(&mut self, lost: Literal, store: &mut Store) -> Result<(), Cause> {
        let Some(own) = self.watches.get_mut(lost.0 as usize).filter(|own| !own.is_empty()) else {
            return Ok(());
        };
        let (mut own, mut outcome) = (std::mem::take(own), Ok(()));
        own.retain_mut(|(id, other)| {
            if outcome.is_err() || store.truth(*other) == Some(true) {
                return true;
            }
            let Clause { start, len, .. } = self.clauses[*id as usize];
            let literals = &mut self.literals[start as usize..][..len as usize];
            *other = Literal(literals[0].0 ^ literals[1].0 ^ lost.0);
            if store.truth(*other) == Some(true) {
                return true;
            }
            if let Some(rank) = literals[2..].iter().position(|&it| store.truth(it) != Some(false))
            {
                (literals[0], literals[1], literals[2 + rank]) = (*other, literals[2 + rank], lost);
                self.watches[literals[1].0 as usize].push((*id, *other));
                return false;
            }
            match store.truth(*other) {
                None => store.assign(*other, Cause::Clause(*id)),
                Some(_) => outcome = Err(Cause::Clause(*id)),
            }
            true
        });
        self.watches[lost.0 as usize] = own;
        outcome
    }

    /// Adds the true literals that left a clause only the `implied` one, or none.
    pub fn explain(&self, id: u32, implied: Option<Literal>, out: &mut Vec<Literal>) {
        let Clause { start, len, .. } = self.clauses[id as usize];
        let literals = self.literals[start as usize..][..len as usize].iter();
        out.extend(literals.filter(|&&it| Some(it) != implied).map(|&it| !it));
    }

    /// With no guess standing: drops the worse half of the clauses, if there are too many. One that
    /// ruled out a solution may go too, and that solution is then only found again.
    pub fn reduce(&mut self, store: &Store) {
        if self.clauses.len() < FIRST_BOUND + self.bound {
            return;
        }
        let (mut clauses, literals) =
            (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        self.bound += (FIRST_BOUND + self.bound) / 10;
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.spread);
        for Clause { start, len, spread } in &clauses[..clauses.len() / 2] {
            let own = literals[*start as usize..][..*len as usize].iter().copied();
            let open = Vec::from_iter(own.clone().filter(|&it| store.truth(it).is_none()));
            if open.len() > 1 && own.clone().all(|it| store.truth(it) != Some(true)) {
                self.add(&open, *spread as usize, store.known.len());
            }
        }
    }
}
