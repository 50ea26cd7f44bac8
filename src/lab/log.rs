//! A file of JSON lines that only grows, and that any kill leaves fit to go on with.
//!
//! A line counts once its newline is written. What follows the last newline is a write that broke
//! off: readers pass over it, and the next writer cuts it away.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::LabError;
use crate::parse::{Fault, json_cause};

/// Opens its file for each read, so that a merge can read more shards than it may hold files open.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}

/// Reads the whole lines of a log.
pub(super) struct LogReader {
    reader: BufReader<Reopened>,
    line: Vec<u8>,
    count: usize,
    /// The bytes of the whole lines so far.
    length: u64,
}

impl LogReader {
    pub fn open(path: &Path) -> LogReader {
        let reader = BufReader::with_capacity(1 << 15, Reopened { path: path.into(), offset: 0 });
        LogReader { reader, line: Vec::new(), count: 0, length: 0 }
    }

    pub fn path(&self) -> &Path {
        &self.reader.get_ref().path
    }

    /// Moves to the next whole line, and gives it if there is one.
    pub fn advance(&mut self) -> Result<Option<&[u8]>, LabError> {
        self.line.clear();
        let read = self.reader.read_until(b'\n', &mut self.line);
        read.map_err(|error| LabError::at(self.path(), Fault::cannot_read(error)))?;
        if !self.line.ends_with(b"\n") {
            return Ok(None);
        }
        (self.count, self.length) = (self.count + 1, self.length + self.line.len() as u64);
        Ok(Some(&self.line))
    }

    /// The present line.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LabError> {
        serde_json::from_slice(&self.line).map_err(|error| self.damaged(&json_cause(&error)))
    }

    pub fn damaged(&self, cause: &str) -> LabError {
        let (path, line) = (self.path().display(), self.count);
        LabError::new(format!(
            "{path}:{line}: this line is damaged ({cause}). Cut the file short before it, and run \
             the experiment again to make good the rest"
        ))
    }
}

/// A log that this process alone may add to.
pub(super) struct Log {
    file: File,
    path: PathBuf,
    /// Some file systems refuse to read a locked file, so the lock is on another.
    _lock: File,
}

impl Log {
    /// Opens or starts a log. Read its entries to their end, then call [`Log::resume`].
    pub fn open(path: &Path) -> Result<Log, LabError> {
        let cannot = |error| LabError::at(path, format!("cannot write it: {error}"));
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot)?;
        let open = |path| File::options().create(true).truncate(false).write(true).open(path);
        let lock = open(path.with_extension("lock")).map_err(cannot)?;
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(LabError::at(path, "another process is writing it"));
        }
        Ok(Log { file: open(path.into()).map_err(cannot)?, path: path.into(), _lock: lock })
    }

    /// Goes on after the last whole line that was read.
    pub fn resume(&mut self, entries: &LogReader) -> Result<(), LabError> {
        let cut = self.file.set_len(entries.length);
        cut.and_then(|()| self.file.seek(SeekFrom::End(0))).map(drop).map_err(|e| self.failed(e))
    }

    /// Adds whole lines.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), LabError> {
        self.file.write_all(lines).map_err(|error| self.failed(error))
    }

    pub fn append_json(&mut self, entry: &impl serde::Serialize) -> Result<(), LabError> {
        self.append(&line(entry))
    }

    /// Waits for the disk, which on a network is when a full one shows.
    pub fn sync(&self) -> Result<(), LabError> {
        self.file.sync_data().map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> LabError {
        let cause = format!("cannot write it: {error}. The same command goes on from here");
        LabError::at(&self.path, cause)
    }
}

pub(super) fn line(entry: &impl serde::Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, entry).expect("results hold nothing that JSON cannot");
    line.push(b'\n');
    line
}
