//! Runs a stream of work on several threads, writes the results in the order that it came, and
//! shows its progress.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Error;
use super::output::{Output, Status};
use crate::pool;

/// A chunk ends after this much input, since a few large puzzles can follow many small ones.
const CHUNK_BYTES: u64 = 1 << 17;
/// A batch that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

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
    let on_screen = io::stderr().is_terminal();
    let mut printer = Printer {
        length: on_screen.then(|| source.length()).flatten(),
        started: on_screen.then(Instant::now),
        ..Printer::default()
    };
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
    let written = pool::in_chunks(take, jobs, start, work, |chunk| printer.write(chunk));
    printer.bar.inspect(ProgressBar::finish_and_clear);
    Ok(written.map(|()| printer.status)?)
}

#[derive(Default)]
struct Chunk {
    output: Output,
    count: usize,
    position: u64,
}

#[derive(Default)]
struct Printer {
    status: Status,
    count: usize,
    length: Option<u64>,
    /// When the batch began, if its progress can be shown.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Printer {
    fn write(&mut self, Chunk { output, count, position }: &mut Chunk) -> io::Result<()> {
        self.status = self.status.max(output.status);
        self.count += *count;
        self.show_progress(*position);
        match &self.bar {
            Some(bar) if output.has_errors() || io::stdout().is_terminal() => {
                bar.suspend(|| output.flush())
            }
            _ => output.flush(),
        }
    }

    fn show_progress(&mut self, position: u64) {
        let Some(started) = self.started.filter(|it| it.elapsed() >= PATIENCE) else { return };
        let bar = self.bar.get_or_insert_with(|| {
            let template = match self.length {
                Some(_) => "{wide_bar} {percent:>3}%  {msg} done, {eta} left",
                None => "{spinner} {msg} done",
            };
            let style =
                ProgressStyle::with_template(template).expect("the template is well formed");
            ProgressBar::new(self.length.unwrap_or(0))
                .with_style(style)
                .with_elapsed(started.elapsed())
        });
        bar.set_position(position);
        bar.set_message(self.count.to_string());
    }
}
