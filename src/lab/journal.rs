//! Journals: a header, a line for each puzzle in sequence, and a last line that says it is the end.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::log::{Log, LogReader};
use super::plan::{BUILD, FORMAT, JournalHeader};
use super::record::Record;
use super::summarise::Summariser;
use super::{Experiment, LabError, Shard, Summary};

const FILE: &str = "journal.jsonl";

/// A shard's folder, and its records.
type Placed<'a> = (&'a Path, JournalReader);

/// The last line: how many puzzles the whole corpus has.
#[derive(Serialize, Deserialize)]
struct End {
    end: u64,
}

/// The results that an experiment has left in a folder, finished or not.
#[derive(Clone, Debug)]
pub struct Journal {
    folder: PathBuf,
}

/// Reads a journal's records, and checks each.
pub(super) struct JournalReader {
    entries: LogReader,
    pub header: JournalHeader,
    count: u64,
    /// After the last record of a finished journal: how many puzzles the corpus has.
    end: Option<u64>,
}

impl JournalReader {
    /// There is none if not even the header was written.
    fn start(mut entries: LogReader) -> Result<Option<JournalReader>, LabError> {
        #[derive(Deserialize)]
        struct Version {
            version: u32,
        }
        if entries.advance()?.is_none() {
            return Ok(None);
        }
        let Version { version } = entries.parse()?;
        if !(1..=FORMAT).contains(&version) {
            let cause = format!("it is in format {version}, and this Hence reads up to {FORMAT}");
            return Err(LabError::at(entries.path(), cause));
        }
        let header: JournalHeader = entries.parse()?;
        let mut arms = header.orders.iter().enumerate();
        if header.orders.is_empty()
            || header.provenance.shuffles > Experiment::REPEAT_LIMIT
            || arms.any(|(rank, arm)| arm.against >= Some(rank))
        {
            return Err(entries.damaged("it describes no experiment"));
        }
        Ok(Some(JournalReader { entries, header, count: 0, end: None }))
    }

    pub fn next(&mut self) -> Result<Option<Record>, LabError> {
        let due = self.header.provenance.shard.puzzle(self.count);
        let Some(line) = self.entries.advance()? else { return Ok(None) };
        if self.end.is_some() {
            return Err(self.entries.damaged("it comes after the end"));
        }
        if line.starts_with(br#"{"end":"#) {
            let End { end } = self.entries.parse()?;
            if due <= end || due - end > self.header.provenance.shard.count {
                return Err(self.entries.damaged(&format!("puzzle {due} is due here")));
            }
            self.end = Some(end);
            return self.next();
        }
        let record: Record = self.entries.parse()?;
        if record.puzzle != due || !record.fits(&self.header) {
            return Err(self.entries.damaged(&format!("the runs of puzzle {due} are due here")));
        }
        self.count += 1;
        Ok(Some(record))
    }
}

impl Journal {
    /// The journal in a folder that was given to [`Lab::out`](super::Lab::out).
    pub fn open(folder: impl Into<PathBuf>) -> Result<Journal, LabError> {
        let journal = Journal { folder: folder.into() };
        journal.replay().map(|_| journal)
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn replay(&self) -> Result<JournalReader, LabError> {
        let path = self.folder.join(FILE);
        let replay =
            if path.is_file() { JournalReader::start(LogReader::open(&path))? } else { None };
        let cause = "there are no results here: `hence lab compare --out DIR` writes some";
        replay.ok_or_else(|| LabError::at(&self.folder, cause))
    }

    /// Sums up what it holds.
    pub fn summary(&self) -> Result<Summary, LabError> {
        let mut replay = self.replay()?;
        let mut sums = Summariser::new(&replay.header);
        while let Some(record) = replay.next()? {
            sums.add(&record);
        }
        Ok(sums.finish(replay.end.is_some()))
    }

    /// Sums up the shards of one experiment as if it had been run whole, and writes that journal to
    /// the folder `out`. It refuses shards that are missing, repeated, unfinished or of another.
    pub fn merge(shards: &[Journal], out: Option<&Path>) -> Result<Summary, LabError> {
        let (mut header, mut replays) = Journal::line_up(shards)?;
        header.provenance.shard = Shard::WHOLE;
        let mut sums = Summariser::new(&header);
        let mut writer = out.map(|out| JournalWriter::open(out, &header, |_| {})).transpose()?;
        let mut total = 0;
        while let Some(record) = replays[total as usize % shards.len()].1.next()? {
            sums.add(&record);
            total += 1;
            if let Some(writer) = writer.as_mut().filter(|writer| total > writer.kept) {
                writer.log.append_json(&record)?;
            }
        }
        let mut unfinished = Vec::new();
        for (folder, replay) in &mut replays {
            while replay.next()?.is_some() {}
            unfinished.extend(replay.end.is_none().then(|| folder.display().to_string()));
        }
        if !unfinished.is_empty() {
            let folders = unfinished.join(", ");
            return Err(LabError::new(format!(
                "{folders}: unfinished. Run the same command again to finish it"
            )));
        }
        if let Some((folder, _)) = replays.iter().find(|(_, replay)| replay.end != Some(total)) {
            return Err(LabError::at(folder, "it read another number of puzzles than the others"));
        }
        writer.map_or(Ok(()), |writer| writer.finish(total))?;
        Ok(sums.finish(true))
    }

    /// The shards in their sequence, each once, and the header of the first.
    fn line_up(shards: &[Journal]) -> Result<(JournalHeader, Vec<Placed<'_>>), LabError> {
        let replays = shards.iter().map(|journal| Ok((&*journal.folder, journal.replay()?)));
        let mut replays = replays.collect::<Result<Vec<_>, LabError>>()?;
        let shard = |replay: &Placed<'_>| replay.1.header.provenance.shard;
        replays.sort_by_key(|replay| shard(replay).index);
        let first = replays.first().ok_or_else(|| LabError::new("there is nothing to merge"))?;
        let count = shard(first).count;
        for other in &replays {
            let counts = (shard(other).count != count).then_some("number of shards");
            if let Some(what) = first.1.header.mismatch(&other.1.header).or(counts) {
                let cause = format!("its {what} is not that of {}", first.0.display());
                return Err(LabError::at(other.0, cause));
            }
        }
        if let Some(twins) = replays.windows(2).find(|pair| shard(&pair[0]) == shard(&pair[1])) {
            let (shard, other) = (shard(&twins[0]), twins[0].0.display());
            return Err(LabError::at(
                twins[1].0,
                format!("shard {shard} is repeated from {other}"),
            ));
        }
        let has = |index: &u64| replays.binary_search_by_key(index, |r| shard(r).index).is_ok();
        let missing = (1..=count).filter(|index| !has(index)).take(20);
        let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
        if !missing.is_empty() {
            let (absent, list) = (count - replays.len() as u64, missing.join(", "));
            let more = if absent > missing.len() as u64 { ", …" } else { "" };
            return Err(LabError::new(format!("missing {absent} of {count} shards: {list}{more}")));
        }
        Ok((first.1.header.clone(), replays))
    }
}

/// Adds to a journal.
pub(super) struct JournalWriter {
    pub log: Log,
    /// How many records it had already.
    pub kept: u64,
    pub finished: bool,
}

impl JournalWriter {
    /// Starts a journal, or goes on with that of the same experiment. `kept` sees its records.
    pub fn open(
        folder: &Path,
        header: &JournalHeader,
        mut kept: impl FnMut(&Record),
    ) -> Result<JournalWriter, LabError> {
        let path = folder.join(FILE);
        let mut log = Log::open(&path)?;
        let Some(mut replay) = JournalReader::start(LogReader::open(&path))? else {
            log.resume(&LogReader::open(&path))?;
            log.append_json(header)?;
            return Ok(JournalWriter { log, kept: 0, finished: false });
        };
        let shards = (replay.header.provenance.shard != header.provenance.shard).then_some("shard");
        if let Some(what) = header.mismatch(&replay.header).or(shards) {
            let cause = match what {
                BUILD => {
                    "its results come from another build of the code, whose rules may differ. \
                    `hence lab report` still reads them. Choose another folder, or delete this one"
                        .to_owned()
                }
                _ => format!("it holds results for another {what}. Choose another folder"),
            };
            return Err(LabError::at(folder, cause));
        }
        while let Some(record) = replay.next()? {
            kept(&record);
        }
        log.resume(&replay.entries)?;
        Ok(JournalWriter { log, kept: replay.count, finished: replay.end.is_some() })
    }

    /// Says that the corpus has ended, after so many puzzles.
    pub fn finish(mut self, puzzles: u64) -> Result<(), LabError> {
        if !self.finished {
            self.log.append_json(&End { end: puzzles })?;
        }
        self.log.sync()
    }
}
