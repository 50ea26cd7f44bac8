//! Breadth-first search of the strong links from all sources at once, with one bit for each source.
//!
//! A source is a supposition that makes some sides false. Each layer follows one more strong link.
//! The layers ignore whether a chain crosses itself, so they bound what chains exist: most scans
//! end here, and the others know where to look.

use hence::rule::vectorised;

use super::super::links::{LANES, NodeSet, Sources};
use super::strong_links::Tables;

/// The search for one run of sources. Each list has an entry for each side, layer after layer.
struct Batch {
    /// The sources whose chain is complete if this side is true.
    goal: Vec<Sources>,
    /// The sources that make the side false, by no more links than the layer's number.
    off: Vec<Sources>,
    /// Those that make it true, by one more.
    on: Vec<Sources>,
}

pub struct Layers {
    sides: usize,
    batches: Vec<Batch>,
    /// For each layer so far: whether it reached anything new.
    grew: Vec<bool>,
}

impl Layers {
    pub fn new(sides: usize) -> Layers {
        Layers { sides, batches: Vec::new(), grew: Vec::with_capacity(16) }
    }

    #[inline]
    fn batch(&mut self, source: usize) -> &mut Batch {
        while self.batches.len() <= source / LANES {
            self.add_batch();
        }
        &mut self.batches[source / LANES]
    }

    #[cold]
    fn add_batch(&mut self) {
        let layers = || Vec::with_capacity(8 * self.sides);
        let (goal, mut off) = (vec![Sources::default(); self.sides], layers());
        off.extend_from_slice(&goal);
        self.batches.push(Batch { goal, off, on: layers() });
    }

    /// Seeks chains from `start`, which is supposed false and is its own source, to `end`.
    #[inline]
    pub fn seek(&mut self, start: u32, end: u32) {
        let (source, batch) = (start as usize, self.batch(start as usize));
        batch.off[source].insert(source);
        batch.goal[end as usize].insert(source);
    }

    /// A search with a source for each of `nodes` nodes. One makes false the sides that exclude it,
    /// and its chains may end at any of those.
    pub fn from_nodes(tables: &Tables, nodes: usize) -> Layers {
        let mut layers = Layers::new(tables.sides.len());
        for first in (0..nodes).step_by(LANES) {
            let sources =
                |set: &NodeSet| Sources(std::array::from_fn(|i| set.word(first / 64 + i)));
            let batch = layers.batch(first);
            batch
                .goal
                .iter_mut()
                .zip(&tables.sides)
                .for_each(|(goal, side)| *goal = sources(&side.excludes));
            batch.off.copy_from_slice(&batch.goal);
        }
        layers
    }

    /// Whether a source makes a side true by at most this many strong links.
    #[inline]
    pub fn affirms(&self, source: usize, side: u32, links: usize) -> bool {
        self.batches[source / LANES].on[(links - 1) * self.sides + side as usize].contains(source)
    }

    /// Whether a source makes a side false by at most this many strong links.
    #[inline]
    pub fn falsifies(&self, source: usize, side: u32, links: usize) -> bool {
        self.batches[source / LANES].off[links * self.sides + side as usize].contains(source)
    }

    /// Follows this many strong links, and says whether the last reached anything new.
    pub fn advance_to(&mut self, tables: &Tables, links: usize) -> bool {
        while self.grew.len() < links {
            let grew = vectorised(
                #[inline(always)]
                || self.advance(tables),
            );
            self.grew.push(grew);
        }
        self.grew[links - 1]
    }

    #[inline(always)]
    fn advance(&mut self, tables: &Tables) -> bool {
        let mut grew = false;
        for Batch { off, on, .. } in &mut self.batches {
            let start = on.len();
            if let Some(last) = start.checked_sub(self.sides) {
                off.extend_from_within(last..);
                let ((before, off), on) = (off[last..].split_at_mut(self.sides), &on[last..]);
                let (off, on) = (&mut off[..self.sides], &on[..self.sides]);
                for &(a, b) in &tables.weak {
                    off[a as usize].add(on[b as usize]);
                    off[b as usize].add(on[a as usize]);
                }
                grew |= before != off;
            }
            grew |= start == 0;
            on.resize(start + self.sides, Sources::default());
            let (off, on) = (&off[start..][..self.sides], &mut on[start..][..self.sides]);
            for link in &tables.strong {
                let ports = tables.ports(link);
                if let [a, b] = ports {
                    on[a.side as usize].add(off[b.side as usize]);
                    on[b.side as usize].add(off[a.side as usize]);
                    continue;
                }
                // A side is true for the sources that make any other side of the link false.
                let (mut once, mut twice) = (Sources::default(), Sources::default());
                for off in ports.iter().map(|port| off[port.side as usize]) {
                    twice.add(once.zip(off, |a, b| a & b));
                    once.add(off);
                }
                for side in ports.iter().map(|port| port.side as usize) {
                    on[side].add(once.zip(off[side], |a, b| a & !b).zip(twice, |a, b| a | b));
                }
            }
        }
        grew
    }

    /// Gives up on the sources that have arrived.
    pub fn retire(&mut self) {
        for Batch { goal, on, .. } in &mut self.batches {
            let mut arrived = Sources::default();
            for (goal, now) in goal.iter().zip(&on[on.len() - self.sides..]) {
                arrived.add(goal.zip(*now, |a, b| a & b));
            }
            goal.iter_mut().for_each(|goal| *goal = goal.zip(arrived, |a, b| a & !b));
        }
    }

    /// Lists each source with each of its goals that `links` strong links reach, leaving out those
    /// that `stale` links had reached already.
    pub fn arrivals(&self, links: usize, stale: Option<usize>, list: &mut Vec<(usize, u32)>) {
        list.clear();
        vectorised(
            #[inline(always)]
            || self.list_arrivals(links, stale, list),
        );
        if self.batches.len() > 1 {
            list.sort_by_key(|arrival| arrival.1);
        }
    }

    #[inline(always)]
    fn list_arrivals(&self, links: usize, stale: Option<usize>, list: &mut Vec<(usize, u32)>) {
        for (first, Batch { goal, on, .. }) in (0..).step_by(LANES).zip(&self.batches) {
            for (side, (goal, now)) in goal.iter().zip(&on[(links - 1) * self.sides..]).enumerate()
            {
                let mut arrived = goal.zip(*now, |a, b| a & b);
                if arrived.is_empty() {
                    continue;
                }
                if let Some(links) = stale {
                    arrived = arrived.zip(on[(links - 1) * self.sides + side], |a, b| a & !b);
                }
                for (first, mut word) in (first..).step_by(64).zip(arrived.0) {
                    while word != 0 {
                        list.push((first + word.trailing_zeros() as usize, side as u32));
                        word &= word - 1;
                    }
                }
            }
        }
    }
}
