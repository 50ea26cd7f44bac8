//! Runs a stream of work on several threads, writes the results in the order that it came, and
//! shows its progress.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::ops::Range;

use super::Error;
use super::output::{Output, Status};
use super::progress::Progress;
use crate::{gauge, pool};

/// A chunk ends after this much input, since a few large puzzles can follow many small ones.
const CHUNK_BYTES: u64 = 1 << 17;

/// A stream of work that can say how far it has come.
pub(super) trait Work: Iterator + Send {
    /// Whether the next item is at hand. If not, what has been taken is worked on first, so that
    /// a program that sends one puzzle and waits gets its answer.
    fn is_ready(&self) -> bool {
        false
    }

    /// Whether no item depends on another program, so that it is safe to read ahead.
    fn never_waits(&self) -> bool {
        false
    }

    /// How much has been taken.
    fn taken(&self) -> u64;

    /// How much there is, if that is known.
    fn length(&self) -> Option<u64> {
        None
    }
}

/// Work that is all known beforehand goes by its ranks, and is taken an item at a time.
impl Work for Range<usize> {
    fn taken(&self) -> u64 {
        self.start as u64
    }

    fn length(&self) -> Option<u64> {
        Some(self.end as u64)
    }
}

/// Runs `work` on every item. `start` makes what each thread keeps between items.
pub(super) fn run<S: Work<Item: Send>, W>(
    mut source: S,
    mut jobs: usize,
    start: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, S::Item, &mut Output) + Sync,
) -> Result<Status, Error> {
    let length = io::stderr().is_terminal().then(|| source.length()).flatten();
    let progress = Progress::start(length, &gauge::OPEN_CELLS, "cells open");
    let (mut status, mut done) = (Status::Success, 0);
    // Each item goes with how far the source had come.
    let mut ahead = VecDeque::new();
    if source.never_waits() {
        ahead.extend((0..2).map_while(|_| Some((source.next()?, source.taken()))));
        // A thread would take a tenth of a lone puzzle's time, and find nothing to do.
        jobs = if ahead.len() < 2 { 1 } else { jobs };
    }
    let take = |size: usize| {
        if let Some(item) = ahead.pop_front() {
            return vec![item];
        }
        let (mut items, limit) = (Vec::with_capacity(size), source.taken() + CHUNK_BYTES);
        while let Some(item) = source.next() {
            let taken = source.taken();
            items.push((item, taken));
            if items.len() == size || taken >= limit || !source.is_ready() {
                break;
            }
        }
        items
    };
    let work = |worker: &mut W, items: Vec<(S::Item, u64)>| {
        let mut chunk = Chunk { count: items.len(), ..Chunk::default() };
        for (item, position) in items {
            work(worker, item, &mut chunk.output);
            chunk.position = position;
        }
        let weight = chunk.output.len();
        (chunk, weight)
    };
    pool::in_chunks(take, jobs, start, work, |Chunk { output, count, position }: &mut Chunk| {
        (status, done) = (status.max(output.status), done + *count);
        progress.write(output, done, *position)
    })?;
    Ok(status)
}

#[derive(Default)]
struct Chunk {
    output: Output,
    count: usize,
    position: u64,
}
