//! The worklist: for each rule, the keys that have changed since it last scanned them.

use std::ops::Range;

use crate::graph::{Graph, ones};
use crate::rule::Rule;
use crate::state::Changes;

/// One word of one rule's dirty set.
#[derive(Clone, Copy, Debug)]
struct Word {
    dirty: u64,
    /// The keys that the rule is scanned on.
    accepted: u64,
    /// The word of the grid's changes that feeds it.
    source: u32,
    slot: u32,
}

/// What is left to scan. A *slot* is the rank of a rule among those of the order that suit the
/// puzzle, and a *key* is the number of a cell, unit or value, as the rule's watch decides.
#[derive(Clone, Debug)]
pub struct Worklist {
    words: Vec<Word>,
    /// Where each slot's words start, and where the last one's end.
    starts: Vec<usize>,
    /// The slots of each phase.
    phases: Vec<Range<usize>>,
}

impl Worklist {
    pub(crate) fn new<'r>(
        graph: &Graph,
        changes: &Changes,
        rules: impl Iterator<Item = &'r Rule>,
        phases: Vec<Range<usize>>,
    ) -> Worklist {
        let (mut words, mut starts) = (Vec::new(), vec![0]);
        for (slot, rule) in (0..).zip(rules) {
            let first = words.len();
            let sources = changes.range(rule.watch());
            words.extend(sources.map(|at| Word { dirty: 0, accepted: 0, source: at as u32, slot }));
            rule.keys(graph).for_each(|key| words[first + key / 64].accepted |= 1 << (key % 64));
            starts.push(words.len());
        }
        Worklist { words, starts, phases }
    }

    /// Hands the grid's changes to every rule that watches them.
    #[inline]
    pub(crate) fn wake(&mut self, changes: &mut Changes) {
        for word in &mut self.words {
            word.dirty |= changes.words[word.source as usize] & word.accepted;
        }
        changes.words.fill(0);
    }

    pub(crate) fn clear(&mut self) {
        self.words.iter_mut().for_each(|word| word.dirty = 0);
    }

    /// Notes that a key was scanned to the end.
    #[inline]
    pub(crate) fn finish(&mut self, slot: usize, key: usize) {
        self.words[self.starts[slot] + key / 64].dirty &= !(1 << (key % 64));
    }

    /// The slots of each phase. An order without phases is one phase.
    pub fn phases(&self) -> &[Range<usize>] {
        &self.phases
    }

    /// How many slots there are.
    pub fn slots(&self) -> usize {
        self.starts.len() - 1
    }

    /// The first of these slots that has a key to scan.
    #[inline]
    pub fn first_awake(&self, slots: Range<usize>) -> Option<usize> {
        let words = &self.words[self.starts[slots.start]..self.starts[slots.end]];
        words.iter().find(|word| word.dirty != 0).map(|word| word.slot as usize)
    }

    /// The keys that a slot has to scan, lowest first.
    #[inline]
    pub fn keys(&self, slot: usize) -> impl Iterator<Item = usize> {
        let words = self.words[self.starts[slot]..self.starts[slot + 1]].iter().enumerate();
        words.flat_map(|(index, word)| ones(word.dirty).map(move |bit| index * 64 + bit))
    }

    /// The lowest key that a slot has to scan.
    #[inline]
    pub(crate) fn first_key(&self, slot: usize) -> Option<usize> {
        let words = &self.words[self.starts[slot]..self.starts[slot + 1]];
        let index = words.iter().position(|word| word.dirty != 0)?;
        Some(index * 64 + words[index].dirty.trailing_zeros() as usize)
    }
}
