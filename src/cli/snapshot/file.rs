//! A snapshot file, as insta writes one: a header between two `---`, then compact traces.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::cli::{Error, atomic};
use crate::read::{Fault, Lines, ReadError};

/// The line of the header that marks a snapshot as this command's own.
const SOURCE: &str = "source: hence snapshot";
/// The longest line that is read.
const LINE_LIMIT: usize = 128 << 20;

/// A trace in the compact form: its puzzle, each step with any lines under it, and its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Compact(Vec<String>);

impl Compact {
    pub fn new(text: &str) -> Compact {
        let mut compact = Compact::default();
        text.lines().for_each(|line| compact.push(line));
        compact
    }

    fn push(&mut self, line: &str) {
        match self.0.last_mut().filter(|_| line.starts_with(' ')) {
            Some(step) => step.extend(["\n", line.trim_end()]),
            None => self.0.push(line.trim_end().to_owned()),
        }
    }

    pub fn puzzle(&self) -> &str {
        self.entry(0).unwrap_or_default()
    }

    /// The step with this number, or the end after the last.
    pub fn entry(&self, number: usize) -> Option<&str> {
        self.0.get(number).map(String::as_str)
    }

    /// The number of the first step that differs.
    pub fn parting(&self, other: &Compact) -> usize {
        self.0.iter().zip(&other.0).take_while(|(a, b)| a == b).count()
    }

    /// The rule of each step.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        let steps = self.0.iter().skip(1).filter(|it| !it.starts_with("conflict | "));
        steps.filter(|it| it.contains(" | ")).filter_map(|it| it.split(' ').next())
    }
}

/// The stored traces of one file of puzzles.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Snapshot {
    header: Vec<String>,
    pub traces: Vec<Compact>,
}

/// Where the snapshot of a file of puzzles lies.
pub(super) fn path_of(puzzles: &Path) -> PathBuf {
    let mut name = puzzles.file_name().unwrap_or_default().to_owned();
    name.push(".snap");
    puzzles.with_file_name("snapshots").join(name)
}

/// Whether a line is a kind and a puzzle, which starts a trace.
fn is_puzzle(line: &str) -> bool {
    let json = line.split_once(' ').map_or("", |(_, json)| json);
    json.starts_with(['"', '{', '[']) && serde_json::from_str::<Json>(json).is_ok()
}

impl Snapshot {
    pub fn new(order: &str, traces: Vec<Compact>) -> Snapshot {
        // A JSON string is a YAML string too.
        let description = format!("description: {}", Json::from(format!("order {order}")));
        Snapshot { header: vec![SOURCE.into(), description], traces }
    }

    /// Reads one, if it is there. Lines that belong to no trace are kept, and so match nothing.
    pub fn read(path: &Path) -> Result<Option<Snapshot>, ReadError> {
        let fail = |fault| ReadError::new(&path.to_string_lossy(), fault);
        let mut lines = match File::open(path) {
            Ok(file) => Lines::new(file).verbatim().with_limit(LINE_LIMIT),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(fail(Fault::cannot_open(error))),
        };
        let (mut snapshot, mut in_header) = (Snapshot::default(), false);
        while let Some(line) = lines.take() {
            match line.trim_end() {
                "" => {}
                "---" if snapshot.traces.is_empty() => in_header = !in_header,
                line if in_header => snapshot.header.push(line.to_owned()),
                line => match snapshot.traces.last_mut().filter(|_| !is_puzzle(line)) {
                    Some(trace) => trace.push(line),
                    None => snapshot.traces.push(Compact::new(line)),
                },
            }
        }
        lines.take_fault().map_or(Ok(Some(snapshot)), |fault| Err(fail(fault)))
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let mut text = format!("---\n{}\n---\n", self.header.join("\n"));
        text.extend(self.traces.iter().flat_map(|trace| &trace.0).flat_map(|it| [it, "\n"]));
        // If the folder cannot be made, writing the file says why.
        let _ = path.parent().map(fs::create_dir_all);
        atomic::write(path, &text)
    }

    /// The name of the order that it was written with.
    pub fn order(&self) -> Option<String> {
        let json = self.header.iter().find_map(|line| line.strip_prefix("description: "))?;
        Some(serde_json::from_str::<String>(json).ok()?.strip_prefix("order ")?.to_owned())
    }

    /// Whether this command wrote it.
    pub fn is_ours(&self) -> bool {
        self.header.iter().any(|line| line == SOURCE)
    }

    /// Whether a test in Rust wrote it.
    pub fn is_of_a_test(&self) -> bool {
        self.header.iter().any(|line| line.starts_with("source: ") && line.ends_with(".rs"))
    }
}
