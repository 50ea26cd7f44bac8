//! Runs a plan over its corpus.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::journal::JournalWriter;
use super::plan::Plan;
use super::record::Record;
use super::summarise::Summariser;
use super::worker::Worker;
use super::{Corpus, Experiment, LabError, Shard, Summary, log, pool};

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted: `puzzles` or `trials`.
    pub unit: &'static str,
    /// How many of them are done, those of an earlier attempt included.
    pub done: u64,
    /// The share of the whole that this is, from 0 to 1. For puzzles it goes by their bytes.
    pub share: f64,
}

/// Runs experiments. Nothing that is set here changes a result, but for its times.
#[derive(Clone)]
pub struct Lab {
    pub(super) jobs: usize,
    pub(super) out: Option<PathBuf>,
    pub(super) shard: Shard,
    pub(super) watcher: Arc<dyn Fn(Progress) + Send + Sync>,
}

impl Default for Lab {
    /// A lab that uses all cores and keeps no journal.
    fn default() -> Lab {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Lab { jobs, out: None, shard: Shard::WHOLE, watcher: Arc::new(|_| {}) }
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lab = f.debug_struct("Lab");
        lab.field("jobs", &self.jobs).field("out", &self.out).field("shard", &self.shard);
        lab.finish_non_exhaustive()
    }
}

impl Lab {
    /// Uses so many threads.
    pub fn jobs(self, jobs: usize) -> Lab {
        Lab { jobs, ..self }
    }

    /// Writes results to a [`Journal`](super::Journal) in this folder as they come, and goes on from
    /// those of the same experiment that it holds.
    pub fn out(self, folder: impl Into<PathBuf>) -> Lab {
        Lab { out: Some(folder.into()), ..self }
    }

    /// Runs only a part of the corpus.
    pub fn shard(self, shard: Shard) -> Lab {
        Lab { shard, ..self }
    }

    /// Tells `watcher` how far a run has come, often, and from any thread.
    pub fn watch(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Lab {
        Lab { watcher: Arc::new(watcher), ..self }
    }

    /// Runs each order on each puzzle, and sets each against the first.
    pub fn compare(&self, experiment: &Experiment) -> Result<Summary, LabError> {
        self.run(Plan::comparison(experiment)?, &experiment.corpus)
    }

    pub(super) fn run(&self, mut plan: Plan, corpus: &Corpus) -> Result<Summary, LabError> {
        plan.header.provenance.shard = self.shard;
        plan.header.code = self.out.as_ref().map(|_| plan.code()).transpose()?;
        let mut sums = Summariser::new(&plan.header);
        let open =
            |out: &PathBuf| JournalWriter::open(out, &plan.header, |record| sums.add(record));
        let mut writer = self.out.as_ref().map(open).transpose()?;
        if writer.as_ref().is_some_and(|writer| writer.finished) {
            return Ok(sums.finish(true));
        }
        let (mut done, mut total) = (writer.as_ref().map_or(0, |writer| writer.kept), 0);
        let (first, stored) = (self.shard.puzzle(done), writer.is_some());
        let numbered = corpus.items_with(stored).zip(1u64..).inspect(|item| total = item.1);
        let ours = numbered.filter(|&(_, n)| n >= first && (n - first) % self.shard.count == 0);
        let mut lines = Vec::new();
        pool::in_sequence(
            ours,
            self.jobs,
            || Worker::new(&plan),
            |worker, (item, number)| {
                let mut record = match item.read {
                    Ok(puzzle) => worker.record(number, puzzle),
                    Err(error) => Record {
                        puzzle: number,
                        error: Some(error.to_string()),
                        ..Record::default()
                    },
                };
                if !stored {
                    return (Vec::new(), record, item.behind);
                }
                record.input = record.error.is_none().then(|| record.input());
                (record.from, record.columns) = (Some(item.source), item.columns);
                (log::line(&record), record, item.behind)
            },
            |results| {
                lines.clear();
                for (line, record, _) in results {
                    lines.extend_from_slice(line);
                    sums.add(record);
                }
                done += results.len() as u64;
                let behind = results.last().map_or(0, |last| last.2);
                let share = (behind as f64 / plan.size.max(1) as f64).min(1.0);
                (self.watcher)(Progress { unit: "puzzles", done, share });
                writer.as_mut().map_or(Ok(()), |writer| writer.log.append(&lines))
            },
        )?;
        writer.map_or(Ok(()), |writer| writer.finish(total))?;
        Ok(sums.finish(true))
    }
}
