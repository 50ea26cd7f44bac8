//! Runs attempts on threads, and hands out their puzzles in the order of their numbers.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::aim::Aim;
use super::{Attempt, Error, Generator};
use crate::{Interrupt, Puzzle};

/// How many attempts a thread may be ahead of the reader.
const AHEAD: usize = 32;

/// What an attempt gave: a fingerprint and its puzzle, or a miss.
type Made = Result<Option<(u64, Puzzle)>, Error>;

/// The puzzles of one seed. See [`Generator::puzzles`]. Dropping it stops its threads.
#[derive(Debug)]
pub struct Generated {
    /// Of `n` threads, each takes every `n`th attempt. There are none after an error.
    threads: Vec<(Receiver<Made>, JoinHandle<()>)>,
    abandoned: Arc<AtomicBool>,
    attempts: u64,
    seen: HashSet<u64>,
    budget: u64,
    timeout: Option<Duration>,
}

impl Generated {
    pub(super) fn start(generator: &Generator, seed: u64) -> Result<Generated, Error> {
        Aim::new(generator)?;
        let Generator { budget, timeout, jobs, .. } = *generator;
        let (threads, abandoned, seen) = Default::default();
        let mut puzzles = Generated { threads, abandoned, attempts: 0, seen, budget, timeout };
        for first in 0..jobs as u64 {
            let (generator, abandoned) = (generator.clone(), Arc::clone(&puzzles.abandoned));
            let (sender, receiver) = mpsc::sync_channel(AHEAD);
            let job = move || work(&generator, seed, first, &abandoned, &sender);
            let thread = crate::pool::worker().spawn(Interrupt::inherited(job));
            let refused =
                |error| Error::Impossible(format!("cannot start {jobs} threads: {error}"));
            puzzles.threads.push((receiver, thread.map_err(refused)?));
        }
        Ok(puzzles)
    }

    /// How many attempts the puzzles so far have taken.
    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    fn wait(&mut self) -> Result<Puzzle, Error> {
        let (started, timeout) = (Instant::now(), self.timeout.unwrap_or(Duration::MAX));
        for _ in 0..self.budget {
            let turn = (self.attempts % self.threads.len() as u64) as usize;
            let left = timeout.checked_sub(started.elapsed()).ok_or(Error::Timeout(timeout))?;
            let report = match self.threads[turn].0.recv_timeout(left) {
                Ok(report) => report?,
                Err(RecvTimeoutError::Timeout) => return Err(Error::Timeout(timeout)),
                Err(RecvTimeoutError::Disconnected) => {
                    let ended = self.threads.swap_remove(turn).1.join();
                    std::panic::resume_unwind(ended.expect_err("only a panic ends a thread early"))
                }
            };
            self.attempts += 1;
            crate::gauge::ATTEMPTS.offer(self.attempts);
            if let Some((_, puzzle)) = report.filter(|(hash, _)| self.seen.insert(*hash)) {
                return Ok(puzzle);
            }
        }
        Err(Error::Budget(self.budget))
    }

    fn stop(&mut self) {
        self.abandoned.store(true, Ordering::Relaxed);
        self.threads.clear();
    }
}

impl Iterator for Generated {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.threads.is_empty()).then(|| self.wait().inspect_err(|_| self.stop()))
    }
}

impl Drop for Generated {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Makes attempts until nobody listens.
fn work(generator: &Generator, seed: u64, first: u64, gone: &AtomicBool, out: &SyncSender<Made>) {
    let (mut aim, mut attempt) = (Aim::new(generator), Attempt::new(&generator.demands, gone));
    for number in (first..).step_by(generator.jobs) {
        Interrupt::check();
        attempt.restart(seed, number);
        let made =
            aim.as_mut().map_err(|error| error.clone()).and_then(|aim| aim.take(&mut attempt));
        let hashed = |puzzle: Puzzle| (puzzle.fingerprint(), puzzle);
        if out.send(made.map(|puzzle| puzzle.map(hashed))).is_err() {
            break;
        }
    }
}
