//! What several test targets share: running the command, and finding the shared data.
#![allow(dead_code, reason = "each target uses its own part")]

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hence::read::{Options, Reader};
use hence::step::Step;
use hence::{Puzzle, Solver, Verdict};
use serde_json::Value as Json;

/// What one run of the command gave.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Each line of standard output, as JSON.
    pub fn json(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The command, in the repository's root and an English locale.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hence"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")).env("LC_ALL", "C");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may refuse its input before it has read it all.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn hence(args: &[&str]) -> Run {
    pipe(args, "")
}

pub fn pipe(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(&mut command(args), input.as_ref())
}

pub fn solver(order: &str) -> Solver {
    Solver::new(order.parse().unwrap())
}

/// Every puzzle of a file. A relative path starts at the repository's root.
pub fn puzzles(path: impl AsRef<Path>) -> Vec<Puzzle> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let file =
        std::fs::File::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Reader::new(&path.to_string_lossy(), file, Options::default()).map(Result::unwrap).collect()
}

/// The one solution of a puzzle, as a grid.
pub fn solution(puzzle: &Puzzle) -> String {
    match solver("default").solve(puzzle) {
        Verdict::Unique(values) => puzzle.spell(values.into_iter().map(Some)),
        other => panic!("{} is {}", puzzle.to_json(), other.name()),
    }
}

/// Panics if a step contradicts a solution, given as a grid.
pub fn assert_keeps(puzzle: &Puzzle, steps: &[Step], solution: &str) {
    let solution = puzzle.unspell(solution).unwrap();
    let holds = |c: &hence::graph::Candidate| solution[c.cell().index()] == Some(c.value());
    for step in steps {
        let sound = step.placements().iter().all(holds) && !step.eliminations().iter().any(holds);
        assert!(sound, "{} in {}", step.compact(puzzle.graph()), puzzle.to_json());
    }
}

/// A path in the shared data: under `HENCE_TEST_DATA`, or else `../shared/data`.
pub fn data(path: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("HENCE_TEST_DATA").map_or_else(beside, PathBuf::from).join(path);
    assert!(path.exists(), "{} is missing: this test needs the shared data", path.display());
    path
}

/// The rows of a shared table, by its column names.
pub fn table(path: &str) -> Vec<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(data(path)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let header = rows.next().unwrap();
    rows.map(|row| header.iter().cloned().zip(row).collect()).collect()
}

/// The objects of a shared JSON Lines file.
pub fn json_lines(path: &str) -> Vec<Json> {
    let text = std::fs::read_to_string(data(path)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
