//! The primitive that reads its cells in order, as the letters of a word.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{GraphError, Value, Values};
use crate::language::{Phrase, phrase};

/// What an automaton remembers of the cells that it has read.
pub type Memory = [u32; 4];

/// No move.
const NONE: u32 = u32::MAX;

/// A deterministic automaton for words of one length.
///
/// It is kept unrolled, with the fewest states before each cell, and none that leads nowhere. So two
/// that accept the same words are equal.
///
/// ```
/// use hence::graph::{Automaton, Value};
///
/// // Three of five values that rise.
/// let rises = Automaton::new(5, 3, &|_, [last, ..], value| {
///     (value.number() > last).then_some([value.number(), 0, 0, 0])
/// }, &|_| true)?;
/// assert!(rises.accepts(&[0, 2, 3].map(Value::new)) && !rises.accepts(&[0, 2, 2].map(Value::new)));
/// # Ok::<(), hence::graph::GraphError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    values: usize,
    /// For each cell, by state and then by value: the next state. The first and the last state are 0.
    moves: Vec<Vec<u32>>,
}

impl Automaton {
    /// The most states that it may pass through, over all its cells.
    pub const STATE_LIMIT: usize = 1 << 17;

    /// The automaton for `len` cells of so many values. Its memory starts as zeros. `step` is given a
    /// cell's rank, the memory and the cell's value, and gives the next memory unless it rejects them.
    /// `accepts` judges the memory at the end.
    pub fn new(
        values: usize,
        len: usize,
        step: &dyn Fn(usize, Memory, Value) -> Option<Memory>,
        accepts: &dyn Fn(Memory) -> bool,
    ) -> Result<Automaton, GraphError> {
        if !(1..=Value::LIMIT).contains(&values) {
            return Err(GraphError(phrase!(
                "an automaton reads 1 to {limit} values",
                "un automate lit de 1 à {limit} valeurs",
                limit = Value::LIMIT
            )));
        }
        let (mut moves, mut states, mut count) = (Vec::new(), vec![Memory::default()], 0);
        let mut known: HashMap<Memory, u32, FixedState> = HashMap::default();
        for rank in 0..len {
            let (mut layer, mut next) = (Vec::with_capacity(states.len() * values), Vec::new());
            for &state in &states {
                layer.extend((0..values).map(|value| {
                    let Some(after) = step(rank, state, Value::new(value)) else { return NONE };
                    *known.entry(after).or_insert_with(|| {
                        next.push(after);
                        next.len() as u32 - 1
                    })
                }));
                if count + next.len() > Self::STATE_LIMIT {
                    let limit = Self::STATE_LIMIT;
                    return Err(GraphError(phrase!(
                        "it takes more than {limit} states",
                        "il y faut plus de {limit} états"
                    )));
                }
            }
            known.clear();
            moves.push(layer);
            (count, states) = (count + next.len(), next);
        }
        let ends = states.into_iter().map(|state| if accepts(state) { 0 } else { NONE });
        Ok(Automaton { values, moves }.minimised(ends.collect()))
    }

    /// Merges the states that have the same future, from the last cell back. `merged` says what
    /// becomes of each of the last states.
    fn minimised(mut self, mut merged: Vec<u32>) -> Automaton {
        for layer in self.moves.iter_mut().rev() {
            layer.iter_mut().filter(|to| **to != NONE).for_each(|to| *to = merged[*to as usize]);
            let (mut known, mut kept) = (HashMap::<&[u32], u32, FixedState>::default(), Vec::new());
            let states = layer.chunks(self.values).map(|moves| match moves.iter().min() {
                Some(&NONE) => NONE,
                _ => *known.entry(moves).or_insert_with(|| {
                    kept.extend_from_slice(moves);
                    (kept.len() / self.values) as u32 - 1
                }),
            });
            merged = states.collect();
            *layer = kept;
        }
        self
    }

    /// Whether it accepts this word.
    pub fn accepts(&self, word: &[Value]) -> bool {
        let mut letters = word.iter().enumerate();
        word.len() == self.moves.len()
            && letters.try_fold(0, |state, (rank, &value)| self.next(rank, state, value)).is_some()
    }

    /// Where a value leads, in the cell of this rank.
    #[inline]
    pub(crate) fn next(&self, rank: usize, state: u32, value: Value) -> Option<u32> {
        let to = self.moves[rank].get(state as usize * self.values + value.index());
        to.copied().filter(|&to| to != NONE && value.index() < self.values)
    }

    /// How many states it can be in before the cell of this rank.
    pub(crate) fn states(&self, rank: usize) -> u32 {
        (self.moves[rank].len() / self.values) as u32
    }

    /// The values that it takes in one state.
    fn takes(&self, rank: usize, state: u32) -> Values {
        (0..self.values).map(Value::new).filter(|&v| self.next(rank, state, v).is_some()).collect()
    }

    /// For each value of the cell of this rank: those that can come next.
    pub(crate) fn followers(&self, rank: usize) -> Vec<Values> {
        let takes: Vec<Values> =
            (0..self.states(rank + 1)).map(|state| self.takes(rank + 1, state)).collect();
        let mut followers = vec![Values::NONE; self.values];
        for (index, &to) in self.moves[rank].iter().enumerate().filter(|to| *to.1 != NONE) {
            followers[index % self.values] |= takes[to as usize];
        }
        followers
    }

    /// Whether it remembers only the last value, and so is no more than a relation on each step.
    pub(crate) fn is_chain(&self) -> bool {
        self.moves.iter().all(|layer| {
            (0..self.values).all(|value| {
                let mut ends =
                    layer.iter().skip(value).step_by(self.values).filter(|&&t| t != NONE);
                ends.next().is_none_or(|first| ends.all(|other| other == first))
            })
        })
    }

    /// Why it does not suit a unit of `len` cells, in a graph of so many values.
    pub(super) fn check(&self, len: usize, values: usize) -> Result<(), Phrase> {
        match (self.moves.len(), self.values) == (len, values) {
            true => Ok(()),
            false => Err(phrase!(
                "needs an automaton for {len} cells of {values} values",
                "demande un automate pour {len} cases de {values} valeurs"
            )),
        }
    }
}
