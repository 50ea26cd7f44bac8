//! The worklist: for each rule, the keys that have changed since it last scanned them.
//!
//! A change stays in the grid until some rule that watches it is about to scan. Only then is it
//! handed to all its watchers, so a run of easy steps costs the hard rules nothing.

use std::ops::Range;

use smallvec::SmallVec;

use crate::graph::{Graph, ones};
use crate::rule::Rule;
use crate::state::{Changes, Watch};

/// One word of one rule's dirty set.
#[derive(Clone, Copy, Debug)]
struct DirtyWord {
    dirty: u64,
    /// The keys that the rule is scanned on.
    accepted: u64,
    /// The word of the grid's changes that feeds it.
    source: u32,
    /// Whether that source feeds other words too.
    has_siblings: bool,
    slot: u32,
    /// Its rank among its slot's words.
    rank: u16,
    watch: Watch,
}

impl DirtyWord {
    #[inline]
    fn waiting(&self, changes: &[u64]) -> u64 {
        self.dirty | changes[self.source as usize] & self.accepted
    }
}

/// The dirty sets of all the rules, laid end to end.
#[derive(Clone, Debug)]
pub(super) struct DirtySets {
    words: Vec<DirtyWord>,
    /// By source: the words that it feeds.
    fed: Vec<SmallVec<[u32; 4]>>,
    /// Where each slot's words start, and where the last one's end.
    starts: Vec<usize>,
    phases: Vec<Range<usize>>,
    watches: Vec<Watch>,
}

impl DirtySets {
    pub fn new<'r>(
        graph: &Graph,
        changes: &Changes,
        rules: impl Iterator<Item = &'r Rule>,
        phases: Vec<Range<usize>>,
    ) -> DirtySets {
        let (mut words, mut starts, mut watches) = (Vec::<DirtyWord>::new(), vec![0], Vec::new());
        let mut fed = vec![SmallVec::new(); changes.words().len()];
        for (slot, rule) in (0..).zip(rules) {
            let first = words.len();
            for word in 0..rule.watch().keys(graph).div_ceil(64) {
                let (source, index) = (changes.locate(rule.watch(), word), words.len());
                words.push(DirtyWord {
                    dirty: 0,
                    accepted: 0,
                    source: source as u32,
                    has_siblings: false,
                    slot,
                    rank: word as u16,
                    watch: rule.watch(),
                });
                fed[source].push(index as u32);
            }
            rule.keys(graph).for_each(|key| words[first + key / 64].accepted |= 1 << (key % 64));
            starts.push(words.len());
            watches.push(rule.watch());
        }
        words.iter_mut().for_each(|word| word.has_siblings = fed[word.source as usize].len() > 1);
        DirtySets { words, fed, starts, phases, watches }
    }

    pub fn clear(&mut self) {
        self.words.iter_mut().for_each(|word| word.dirty = 0);
    }

    pub fn fill(&mut self) {
        self.words.iter_mut().for_each(|word| word.dirty = word.accepted);
    }

    /// Where a slot's words lie.
    #[inline]
    pub fn words_of(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }

    /// The slot that a word belongs to, its rank among that slot's words, and what it watches.
    #[inline]
    pub fn owner(&self, index: usize) -> (usize, usize, Watch) {
        let DirtyWord { slot, rank, watch, .. } = self.words[index];
        (slot as usize, rank.into(), watch)
    }

    /// The first word from this one on that has a key to scan.
    #[inline]
    pub fn next_waiting(&self, from: usize, changes: &[u64]) -> Option<usize> {
        Some(from + self.words[from..].iter().position(|word| word.waiting(changes) != 0)?)
    }

    /// The keys that wait in a word, with what the grid has noted since.
    #[inline(always)]
    pub fn wake(&mut self, index: usize, changes: &mut Changes) -> u64 {
        let DirtyWord { dirty, accepted, source, has_siblings, .. } = self.words[index];
        let fresh = std::mem::take(&mut changes.words_mut()[source as usize]);
        if has_siblings && fresh != 0 {
            for &member in self.fed[source as usize].as_slice() {
                let word = &mut self.words[member as usize];
                word.dirty |= fresh & word.accepted;
            }
        }
        self.words[index].dirty = dirty | fresh & accepted;
        dirty | fresh & accepted
    }

    /// Says which keys of a word still wait, after a scan of those that `wake` gave.
    #[inline]
    pub fn set(&mut self, index: usize, keys: u64) {
        self.words[index].dirty = keys;
    }

    /// All the keys of a word that its rule is scanned on.
    pub fn accepted(&self, index: usize) -> u64 {
        self.words[index].accepted
    }

    #[inline]
    pub fn view<'a>(&'a self, changes: &'a Changes) -> Worklist<'a> {
        Worklist { sets: self, changes: changes.words() }
    }
}

/// What is left to scan. A *slot* is the rank of a rule among those of the order that suit the
/// puzzle, and a *key* is the number of a cell, unit or value, as the rule's watch decides.
#[derive(Clone, Copy, Debug)]
pub struct Worklist<'a> {
    sets: &'a DirtySets,
    changes: &'a [u64],
}

impl Worklist<'_> {
    #[inline]
    fn waiting(&self, word: &DirtyWord) -> u64 {
        word.waiting(self.changes)
    }

    /// The slots of each phase, or tier. An order with neither is one phase.
    pub fn phases(&self) -> &[Range<usize>] {
        &self.sets.phases
    }

    /// What a slot's rule watches, and so what its keys are.
    pub fn watch(&self, slot: usize) -> Watch {
        self.sets.watches[slot]
    }

    /// How many slots there are.
    #[inline]
    pub fn slots(&self) -> usize {
        self.sets.starts.len() - 1
    }

    #[inline]
    pub(super) fn first_waiting_word(&self) -> Option<usize> {
        self.sets.next_waiting(0, self.changes)
    }

    /// The first of these slots that has a key to scan.
    #[inline]
    pub fn first_awake(&self, slots: Range<usize>) -> Option<usize> {
        let words = &self.sets.words[self.sets.starts[slots.start]..self.sets.starts[slots.end]];
        words.iter().find(|word| self.waiting(word) != 0).map(|word| word.slot as usize)
    }

    /// The keys that a slot has to scan, lowest first.
    pub fn keys(&self, slot: usize) -> impl Iterator<Item = usize> {
        let words = self.key_words(slot).enumerate();
        words.flat_map(|(index, word)| ones(word).map(move |bit| index * 64 + bit))
    }

    /// The same, 64 to a word.
    pub(super) fn key_words(&self, slot: usize) -> impl ExactSizeIterator<Item = u64> {
        self.sets.words[self.sets.words_of(slot)].iter().map(|word| self.waiting(word))
    }

    /// The slots of the first phase, or tier, that has a key to scan.
    pub fn tier(&self) -> Option<Range<usize>> {
        let slot = self.first_awake(0..self.slots())?;
        self.phases().iter().find(|phase| phase.contains(&slot)).cloned()
    }

    /// Those of these slots that have a key to scan.
    pub fn awake(&self, slots: Range<usize>) -> impl Iterator<Item = usize> {
        slots.filter(|&slot| self.first_awake(slot..slot + 1).is_some())
    }
}
