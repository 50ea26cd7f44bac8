//! Works through a stream on several threads, and hands the results on in the stream's sequence.
//!
//! Each thread takes a chunk, works through it, and hands its result in. A thread that is too far
//! ahead waits, so memory stays bounded however long the stream is.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt::Interrupt;

/// Chunks grow until they take about this long: enough to hide the locks, too little to notice.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const CHUNK_LIMIT: usize = 1024;
/// How many bytes of results may wait for an earlier chunk.
const BACKLOG: usize = 16 << 20;

/// A thread to run rules on. On the widest grids they keep large sets of cells on the stack, so it
/// has more of that than a spawned thread usually gets.
pub(crate) fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(16 << 20)
}

struct Outlet<R, S, E> {
    /// The number of the chunk that is handed on next.
    turn: usize,
    /// The later ones that are done, with their weights.
    waiting: BTreeMap<usize, (R, usize)>,
    backlog: usize,
    sink: S,
    error: Option<E>,
    stopped: bool,
}

/// Locks it even if a thread has panicked with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a closure if its thread unwinds.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        thread::panicking().then(&self.0);
    }
}

/// Runs `work` on each chunk, until there are no more or `sink` fails.
///
/// `take` gives a chunk of at most so many items. `start` makes what each thread keeps between
/// chunks. `work` gives its result, and about how many bytes that holds.
pub(crate) fn in_chunks<T, W, R: Send, E: Send>(
    take: impl FnMut(usize) -> Vec<T> + Send,
    jobs: usize,
    start: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, Vec<T>) -> (R, usize) + Sync,
    sink: impl FnMut(&mut R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (inlet, moved) = (Mutex::new((take, 0usize)), Condvar::new());
    let waiting = BTreeMap::new();
    let outlet =
        Mutex::new(Outlet { turn: 0, waiting, backlog: 0, sink, error: None, stopped: false });
    let serve = || {
        // If a plugin panics, its chunk never comes, and the other threads must not wait for it.
        let _guard = OnPanic(|| {
            lock(&outlet).stopped = true;
            moved.notify_all();
        });
        let (mut worker, mut size) = (start(), 1);
        loop {
            Interrupt::check();
            let (number, chunk) = {
                let (take, chunks) = &mut *lock(&inlet);
                let chunk = take(size);
                if chunk.is_empty() {
                    return;
                }
                (std::mem::replace(chunks, *chunks + 1), chunk)
            };
            let (count, began) = (chunk.len(), Instant::now());
            let (result, weight) = work(&mut worker, chunk);
            let quick = began.elapsed() < CHUNK_TIME;
            size = if quick { (size * 2).min(CHUNK_LIMIT) } else { count.div_ceil(2) };

            // What is handed on is freed only once the lock is given up.
            let mut spent = Vec::new();
            let mut guard = lock(&outlet);
            let outlet = &mut *guard;
            outlet.waiting.insert(number, (result, weight));
            outlet.backlog += weight;
            while let Some((mut result, weight)) =
                outlet.waiting.remove(&outlet.turn).filter(|_| !outlet.stopped)
            {
                outlet.error = (outlet.sink)(&mut result).err();
                (outlet.turn, outlet.stopped) = (outlet.turn + 1, outlet.error.is_some());
                outlet.backlog -= weight;
                spent.push(result);
            }
            moved.notify_all();
            let crowded = |it: &mut Outlet<R, _, E>| it.backlog > BACKLOG && !it.stopped;
            if moved.wait_while(guard, crowded).unwrap_or_else(PoisonError::into_inner).stopped {
                return;
            }
        }
    };
    on_threads(jobs, &serve);
    lock(&outlet).error.take().map_or(Ok(()), Err)
}

/// Runs `serve` on so many threads, this one among them. It is not generic, so it is compiled once.
fn on_threads(jobs: usize, serve: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let spawn = |_| worker().spawn_scoped(scope, Interrupt::inherited(serve)).ok();
        let others: Vec<_> = (1..jobs).filter_map(spawn).collect();
        serve();
        // The scope would report a panic of its own, even for a thread that was interrupted.
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// The same for items that each give a result of a few thousand bytes at most.
pub(crate) fn in_sequence<T, W, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    start: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
    mut sink: impl FnMut(&[R]) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut items = items.fuse();
    let take = |size| items.by_ref().take(size).collect();
    let work = |worker: &mut W, chunk: Vec<T>| {
        let weight = chunk.len() * 1024;
        (chunk.into_iter().map(|item| work(worker, item)).collect::<Vec<R>>(), weight)
    };
    in_chunks(take, jobs, start, work, |results| sink(results))
}

/// Runs `work` on each item on `jobs` threads, this one among them, and keeps the results in the
/// items' sequence. `start` makes what a thread keeps between items, such as a [`Solver`](crate::Solver).
///
/// ```
/// assert_eq!(hence::in_parallel(1..=4, 2, || 10, |factor, n| *factor * n), [10, 20, 30, 40]);
/// ```
pub fn in_parallel<T, W, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    start: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
) -> Vec<R> {
    let (mut items, mut all) = (items.fuse(), Vec::new());
    let take = |size| items.by_ref().take(size).collect();
    let work = |worker: &mut W, chunk: Vec<T>| {
        (chunk.into_iter().map(|item| work(worker, item)).collect::<Vec<R>>(), 0)
    };
    let Ok(()) = in_chunks(take, jobs, start, work, |results| {
        all.append(results);
        Ok::<(), std::convert::Infallible>(())
    });
    all
}
