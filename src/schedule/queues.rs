//! The policies that take keys by when they woke.

use std::collections::VecDeque;

use super::{Policy, PolicyPlugin, Task, Worklist};
use crate::graph::ones;
use crate::state::Grid;

inventory::submit!(PolicyPlugin::new("fifo", || Box::new(Queues::new(false))).built_in());
inventory::submit!(PolicyPlugin::new("lifo", || Box::new(Queues::new(true))).built_in());

/// A queue of slots and keys for each tier. What wakes at one step joins it in the order's sequence,
/// and a key that is queued keeps its place when it changes again.
struct Queues {
    newest_first: bool,
    tiers: Vec<VecDeque<(usize, usize)>>,
    /// By slot: the keys that are in a queue, 64 to a word.
    queued: Vec<Vec<u64>>,
    /// Whether a step was made since the queues were filled.
    stale: bool,
}

impl Queues {
    fn new(newest_first: bool) -> Queues {
        Queues { newest_first, tiers: Vec::new(), queued: Vec::new(), stale: true }
    }

    fn fill(&mut self, worklist: &Worklist) {
        self.tiers.resize(worklist.phases().len(), VecDeque::new());
        self.queued.resize(worklist.slots(), Vec::new());
        for (queue, slots) in self.tiers.iter_mut().zip(worklist.phases()) {
            let before = queue.len();
            for slot in slots.clone() {
                let (queued, words) = (&mut self.queued[slot], worklist.key_words(slot));
                queued.resize(words.len(), 0);
                for (word, (waiting, queued)) in words.zip(queued).enumerate() {
                    queue.extend(ones(waiting & !*queued).map(|bit| (slot, word * 64 + bit)));
                    *queued |= waiting;
                }
            }
            if self.newest_first {
                queue.make_contiguous()[before..].reverse();
            }
        }
    }
}

impl Policy for Queues {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        if std::mem::take(&mut self.stale) {
            self.fill(worklist);
        }
        let take = if self.newest_first { VecDeque::pop_back } else { VecDeque::pop_front };
        let (slot, key) = self.tiers.iter_mut().find_map(take)?;
        self.queued[slot][key / 64] &= !(1 << (key % 64));
        Some(Task::key(slot, key))
    }

    fn fired(&mut self) {
        self.stale = true;
    }
}
