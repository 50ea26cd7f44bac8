//! Whether cells can spell a word that a count, a linear sum or an automaton accepts.
//!
//! Cells are filled in order, and a value leaves the next few cells that see it. What has failed is
//! remembered. If the work runs out the answer is yes, which proves nothing.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::graph::{Additive, CellId, Graph, Machine, Value, Values};

/// The most positions that are remembered, when cells see each other.
const WORK: usize = 1 << 16;

/// The candidates of the cells from some rank on, as far as earlier ones can have changed them.
type Ahead = SmallVec<[Values; 16]>;

pub(super) struct Word<'a> {
    pub graph: &'a Graph,
    pub cells: &'a [CellId],
    pub left: &'a [Values],
}

impl Word<'_> {
    /// Whether some word suits the machine.
    pub fn exists(&self, machine: Machine<'_>) -> bool {
        let mut rest = vec![(0, 0); self.left.len() + 1];
        if let Machine::Additive(additive) = machine {
            for (rank, left) in self.left.iter().enumerate().rev() {
                let terms = || left.iter().map(|value| additive.term(rank, value));
                let (low, high) = rest[rank + 1];
                rest[rank] = (low + terms().min().unwrap_or(0), high + terms().max().unwrap_or(0));
            }
        }
        let next = |rank: usize, state: i64, value: Value| match machine {
            Machine::Free => Some(0),
            Machine::Automaton(words) => words.next(rank, state as u32, value).map(i64::from),
            Machine::Additive(additive) => {
                let (total, (least, most)) = (state + additive.term(rank, value), additive.range());
                match (total + rest[rank + 1].0, total + rest[rank + 1].1) {
                    (low, high) if low > most || high < least => None,
                    (low, high) if low >= least && high <= most => Some(least - rest[rank + 1].0),
                    _ => Some(total),
                }
            }
        };
        let spells = |range| self.spells(0, 0, self.first(range), &next, &mut HashSet::default());
        match (
            spells(0).and_then(|blind| if blind { spells(self.range()) } else { Some(false) }),
            machine,
        ) {
            (None, Machine::Additive(additive)) => self.is_within_bounds(additive),
            (found, _) => found.unwrap_or(true),
        }
    }

    /// Whether the lightest word is not too heavy, nor the heaviest too light.
    pub fn is_within_bounds(&self, additive: Additive<'_>) -> bool {
        let extremes =
            |range| self.extremes(0, self.first(range), additive, &mut HashMap::default());
        let (least, most) = additive.range();
        let found = extremes(self.range()).or_else(|| extremes(0));
        found.is_none_or(|(low, high)| low <= most && high >= least)
    }

    fn range(&self) -> usize {
        self.graph.sight_range()
    }

    /// What is ahead of the first cell, if each sees so far.
    fn first(&self, range: usize) -> Ahead {
        self.left.iter().take(range + 1).copied().collect()
    }

    /// What is ahead of the next cell, once this one has a value.
    fn after(&self, rank: usize, ahead: &[Values], value: Value) -> Ahead {
        let later = ahead[1..].iter().zip(&self.cells[rank + 1..]).map(|(&left, &cell)| {
            if self.graph.sees(self.cells[rank], cell) { left - Values::only(value) } else { left }
        });
        later.chain(self.left.get(rank + ahead.len()).copied()).collect()
    }

    fn spells(
        &self,
        rank: usize,
        state: i64,
        ahead: Ahead,
        next: &dyn Fn(usize, i64, Value) -> Option<i64>,
        failed: &mut HashSet<(usize, i64, Ahead), FixedState>,
    ) -> Option<bool> {
        let Some(&own) = ahead.first() else { return Some(true) };
        if ahead.len() > 1 && failed.len() > WORK {
            return None;
        } else if ahead.contains(&Values::NONE) || !failed.insert((rank, state, ahead.clone())) {
            return Some(false);
        }
        for value in own.iter() {
            if let Some(state) = next(rank, state, value)
                && self.spells(rank + 1, state, self.after(rank, &ahead, value), next, failed)?
            {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The least and the most that the cells from this rank on can add. With no word, the least is
    /// above any bound.
    fn extremes(
        &self,
        rank: usize,
        ahead: Ahead,
        additive: Additive<'_>,
        known: &mut HashMap<(usize, Ahead), (i64, i64), FixedState>,
    ) -> Option<(i64, i64)> {
        let Some(&own) = ahead.first() else { return Some((0, 0)) };
        let key = (rank, ahead);
        if let Some(&found) = known.get(&key) {
            return Some(found);
        } else if known.len() > WORK {
            return None;
        }
        let mut found = (i64::MAX / 2, i64::MIN / 2);
        for value in own.iter() {
            let (low, high) =
                self.extremes(rank + 1, self.after(rank, &key.1, value), additive, known)?;
            let term = additive.term(rank, value);
            found = (found.0.min(low + term), found.1.max(high + term));
        }
        known.insert(key, found);
        Some(found)
    }
}
