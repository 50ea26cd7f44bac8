//! `hence snapshot`

mod file;
mod report;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::{self, File};
use std::mem::take;
use std::path::{Path, PathBuf};

use self::file::{Compact, Snapshot};
use self::report::{Comparison, Report};
use super::Error;
use super::args::Common;
use super::output::Status;
use crate::language::{Phrase, phrase};
use crate::parse::printable;
use crate::read::{Fault, Options, ReadError, Reader, folder};
use crate::{Outcome, Puzzle, Solver, pool};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A folder of puzzles. The traces of FILE lie beside it, in snapshots/FILE.snap
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the snapshots that are missing or changed, and remove the orphans
    #[arg(long)]
    update: bool,
}

/// A puzzle's trace, or why it has none that is fit to keep.
type Traced = Result<Compact, (Status, String)>;

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (options, order) = (common.read_options()?, common.order()?);
    let refuse = |cause: Phrase| ReadError::new(&args.folder.to_string_lossy(), cause.into());
    fs::read_dir(&args.folder).map_err(|it| {
        refuse(phrase!(
            "cannot open it as a folder: {it}",
            "ouverture du dossier impossible : {it}",
            it
        ))
    })?;
    let files = folder::files(&args.folder);
    let orphans = orphans(&args.folder, &files);
    if files.is_empty() && orphans.is_empty() {
        return Err(refuse(phrase!(
            "this folder has no file to read",
            "ce dossier n'a aucun fichier à lire"
        ))
        .into());
    }
    let (mut report, mut traces) = (Report::new(common, order.name(), args.update), Vec::new());
    // `None` ends each file's puzzles.
    let items = files.iter().flat_map(|file| {
        puzzles(file, &options).zip(1..).map(Some).chain([None]).map(move |item| (file, item))
    });
    pool::in_sequence(
        items,
        common.jobs(),
        common.solvers()?,
        |solver, (file, item)| {
            (file, item.map(|(read, number)| trace(solver, file, number, read, common.lang())))
        },
        |done| -> Result<(), Error> {
            for (file, traced) in done {
                match traced {
                    Some(traced) => traces.push(traced.clone()),
                    None => hold(file, take(&mut traces), &mut report),
                }
            }
            Ok(report.out.flush()?)
        },
    )?;
    for (path, is_ours) in orphans {
        report.add(&path, None, Comparison::Orphaned(None));
        let removed = match (args.update, is_ours) {
            (false, _) => Ok(()),
            (true, true) => fs::remove_file(&path).map_err(|it| (Status::Invalid, it.to_string())),
            (true, false) => Err((Status::Failure, "this command did not write it".into())),
        };
        if let Err((status, cause)) = removed {
            report.out.error(status, printable(&format!("{} is kept: {cause}", path.display())));
        }
    }
    report.finish()
}

fn puzzles(
    file: &Path,
    options: &Options,
) -> Box<dyn Iterator<Item = Result<Puzzle, ReadError>> + Send> {
    let name = file.to_string_lossy();
    match File::open(file) {
        Ok(bytes) => Box::new(Reader::new(&name, bytes, options.clone())),
        Err(error) => Box::new([Err(ReadError::new(&name, Fault::cannot_open(error)))].into_iter()),
    }
}

fn trace(
    solver: &mut Solver,
    file: &Path,
    number: usize,
    read: Result<Puzzle, ReadError>,
    lang: crate::Lang,
) -> Traced {
    let trace = solver.explain(&read.map_err(|error| (Status::Invalid, error.message(lang)))?);
    let cause = match trace.verify().flaw {
        Some(flaw) => format!("the trace does not verify: {flaw}"),
        None if trace.outcome() == Outcome::Timeout => "time ran out".to_owned(),
        None => return Ok(Compact::new(&trace.compact())),
    };
    Err((Status::Failure, printable(&format!("{}, puzzle {number}: {cause}", file.display()))))
}

/// Holds the traces of one file to its snapshot, pairing them by puzzle.
fn hold(file: &Path, traces: Vec<Traced>, report: &mut Report) {
    let path = file::path_of(file);
    let stored = match Snapshot::read(&path) {
        Ok(stored) => stored.unwrap_or_default(),
        Err(_) if report.update => Snapshot::default(),
        Err(error) => return report.out.error(Status::Invalid, error),
    };
    let mut unpaired: BTreeMap<&str, VecDeque<&Compact>> = BTreeMap::new();
    stored.traces.iter().for_each(|it| unpaired.entry(it.puzzle()).or_default().push_back(it));
    let (is_whole, mut kept) = (traces.iter().all(Result::is_ok), Vec::new());
    for (number, traced) in (1..).zip(traces) {
        let Ok(new) = traced.map_err(|(status, error)| report.out.error(status, error)) else {
            continue;
        };
        let comparison = match unpaired.get_mut(new.puzzle()).and_then(VecDeque::pop_front) {
            Some(old) if *old == new => Comparison::Same,
            Some(old) => Comparison::Changed { old, new: &new, order: stored.order() },
            None => Comparison::Missing,
        };
        report.add(file, Some(number), comparison);
        kept.push(new);
    }
    for old in unpaired.into_values().flatten() {
        // It may be that of a puzzle which gave no trace this time.
        match is_whole {
            true => report.add(&path, None, Comparison::Orphaned(Some(old))),
            false => kept.push(old.clone()),
        }
    }
    if report.update
        && kept != stored.traces
        && let Err(error) = Snapshot::new(report.order, kept).write(&path)
    {
        report.out.error(Status::Invalid, error);
    }
}

/// The snapshots that belong to no file of puzzles and to no test, and whether each is ours.
fn orphans(folder: &Path, files: &[PathBuf]) -> Vec<(PathBuf, bool)> {
    let owned: BTreeSet<PathBuf> = files.iter().map(|file| file::path_of(file)).collect();
    // The folder may be one of snapshots, whose puzzles lie above it.
    let has_puzzles = |path: &Path| {
        path.file_stem().is_some_and(|name| path.with_file_name("..").join(name).is_file())
    };
    let stored =
        folder::walk(folder).filter(|path| path.extension().is_some_and(|it| it == "snap"));
    let unowned = stored.filter(|path| !owned.contains(path) && !has_puzzles(path));
    let orphan = |path: PathBuf| {
        let snapshot = Snapshot::read(&path).ok().flatten().unwrap_or_default();
        (!snapshot.is_of_a_test()).then(|| (path, snapshot.is_ours()))
    };
    unowned.filter_map(orphan).collect()
}
