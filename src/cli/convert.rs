//! `hence convert`

mod dot;
mod raster;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use super::Error;
use super::args::{Common, size};
use super::atomic::AtomicFile;
use super::input::{self, Bytes};
use super::output::{Output, Status};
use crate::graph::{Candidate, Graph, Unit, UnitKind};
use crate::parse::fault;
use crate::puzzle::Credit;
use crate::read::{Fault, Lines, Options, Picture, ReadError, Reader};
use crate::{Puzzle, Solver};

/// The largest PNG file that is read.
const PNG_LIMIT: u64 = 64 << 20;

/// How much of an input is looked at to see whether it is a picture.
const HEAD: u64 = 64 << 10;

/// The formats that are for looking at, and do not read back.
const PICTURES: [&str; 2] = ["svg", "dot"];

/// The formats that hold one puzzle.
const SINGLE: [&str; 6] = ["svg", "xml", "g", "mk", "nin", "cwd"];

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file or a folder of puzzles, a picture as text or PNG, `-` for standard input, or a puzzle's own text
    input: String,
    /// json or dot for any puzzle; line, sdk, ss, csv, grid, sukaku, hodoku or fpuzzles for a sudoku; non, xml, g, mk, nin, cwd, pattern, url or svg for a nonogram; grid or url for a kakuro; grid, url or id for the other genres
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// Write this file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take the text for a picture: a character for each cell, `.` for the background
    #[arg(long)]
    picture: bool,
    /// Scale a PNG to this grid, such as 20x15 [default: a cell for each pixel]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Write the solution too
    #[arg(long)]
    solved: bool,
    /// Set the title
    #[arg(long)]
    title: Option<String>,
    /// Set the author
    #[arg(long)]
    author: Option<String>,
    /// Set the licence
    #[arg(long, alias = "license")]
    licence: Option<String>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (options, format) = (common.read_options()?, args.to.to_lowercase());
    let (mut out, mut solver) = (Output::default(), common.solvers()?());
    let mut puzzles = puzzles(args, &options)?.peekable();
    // It starts with the first puzzle, so that Ctrl-C during a long solve leaves nothing behind.
    let mut file: Option<AtomicFile> = None;
    let (mut gap, mut incomplete) = ("", false);
    while let Some(puzzle) = puzzles.next() {
        if SINGLE.contains(&&*format) && puzzles.peek().is_some() {
            let cause = format!("the input has several puzzles, and `--to {format}` writes one");
            return Err(puzzle.err().map_or(Error::Usage(cause), Error::Read));
        }
        let puzzle = puzzle.map_err(|error| out.unreadable(&error, common.lang()));
        let puzzle = puzzle.ok().and_then(|puzzle| dressed(puzzle, args, &mut solver, &mut out));
        incomplete |= puzzle.is_none();
        if let Some(puzzle) = puzzle {
            out.warn_of(&puzzle, common.lang());
            let written = write(&puzzle, &format, &options)?;
            let text = format!("{gap}{written}");
            gap = match &*format {
                "non" => "====\n",
                _ if written.trim_end().contains('\n') => "\n",
                _ => "",
            };
            match (&mut file, &args.output) {
                (Some(file), _) => file.write(text.as_bytes())?,
                (None, Some(path)) => {
                    file.insert(AtomicFile::create(path)?).write(text.as_bytes())?
                }
                (None, None) => out.text(&text),
            }
        }
        out.flush()?;
    }
    // A file with a puzzle missing must not take the place of a whole one.
    match file {
        Some(file) if !incomplete => file.finish()?,
        _ if args.output.is_some() => out.error(out.status, "the output file is not written"),
        _ => {}
    }
    out.finish()
}

type Converted = Box<dyn Iterator<Item = Result<Puzzle, ReadError>>>;

/// The puzzles of the input, or the one that is made of its picture.
fn puzzles(args: &Arguments, options: &Options) -> Result<Converted, ReadError> {
    if Path::new(&args.input).is_dir() {
        return Ok(Box::new(input::puzzles(std::slice::from_ref(&args.input), options.clone())));
    }
    let (name, mut bytes) = match input::open(&args.input) {
        Err(_) if Picture::looks_drawn(&args.input) => {
            ("<argument>", Box::new(Cursor::new(args.input.clone())) as Bytes)
        }
        opened => opened?,
    };
    let mut head = Vec::new();
    let read = bytes.by_ref().take(HEAD).read_to_end(&mut head);
    read.map_err(|error| ReadError::new(name, Fault::cannot_read(error)))?;
    let is_png = head.starts_with(b"\x89PNG");
    let is_drawn = Picture::drawing(&head).is_some();
    let bytes = Cursor::new(head).chain(bytes);
    let picture = if is_png {
        let mut file = Vec::new();
        match bytes.take(PNG_LIMIT + 1).read_to_end(&mut file) {
            Ok(len) if len as u64 <= PNG_LIMIT => raster::read(&file, args.size),
            Ok(_) => Err(fault!(
                "a PNG can be at most {limit} MiB",
                "un PNG fait au plus {limit} Mio",
                limit = PNG_LIMIT >> 20
            )),
            Err(error) => Err(Fault::cannot_read(error)),
        }
    } else if args.size.is_some() {
        Err(fault!(
            "`--size` scales a PNG, and this is none",
            "`--size` met un PNG à l'échelle, et ceci n'en est pas un"
        ))
    } else if args.picture || is_drawn {
        Lines::new(bytes).verbatim().rest().and_then(|text| Picture::from_text(&text))
    } else {
        return Ok(Box::new(Reader::new(name, bytes, options.clone())));
    };
    let puzzle = picture.and_then(|picture| options.depict(&picture));
    Ok(Box::new([puzzle.map_err(|fault| ReadError::new(name, fault))].into_iter()))
}

/// The puzzle with the credits and the solution that were asked for.
fn dressed(
    puzzle: Puzzle,
    args: &Arguments,
    solver: &mut Solver,
    out: &mut Output,
) -> Option<Puzzle> {
    let credits = [
        (Credit::Title, &args.title),
        (Credit::Author, &args.author),
        (Credit::Licence, &args.licence),
    ];
    let asked = credits.into_iter().filter_map(|(credit, text)| Some((credit, text.as_ref()?)));
    let puzzle = puzzle.with_credits(asked);
    if !args.solved {
        return Some(puzzle);
    }
    let (verdict, mut grid) = (solver.solve(&puzzle), puzzle.grid());
    if !matches!(verdict, crate::Verdict::Unique(_)) {
        out.error(
            Status::Failure,
            format!("no single solution was found: the verdict is `{}`", verdict.name()),
        );
    }
    puzzle
        .graph()
        .cells()
        .zip(verdict.solution()?)
        .for_each(|(cell, &value)| grid.place(Candidate::new(cell, value)));
    puzzle.at(&grid).ok()
}

fn write(puzzle: &Puzzle, format: &str, options: &Options) -> Result<String, Error> {
    let (kind, name) = (puzzle.kind(), format.escape_debug());
    let text = match format {
        "dot" => dot::write(puzzle.graph()),
        "json" => return Ok(format!("{}\n", puzzle.to_record())),
        _ => puzzle.layout().write(puzzle, format).ok_or_else(|| {
            let known = [puzzle.layout().formats(), &["json", "dot"]].concat();
            Error::Usage(match known.contains(&format) {
                true => format!("`--to {name}` cannot hold this {kind}: `--to json` can"),
                false => {
                    let a = if kind.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
                    format!(
                        "{a} {kind} cannot be written as `{name}` (known: {})",
                        known.join(", ")
                    )
                }
            })
        })?,
    };
    if PICTURES.contains(&format) {
        return Ok(text);
    }
    // Nothing is written that would read back as another puzzle.
    let mut read = Reader::new(&format!("_.{format}"), text.as_bytes(), options.clone());
    let lost = match (read.next(), read.next()) {
        (Some(Ok(read)), None) => loss(puzzle, &read),
        _ => Some("shape"),
    };
    drop(read);
    match lost {
        Some(lost) => Err(Error::Usage(format!(
            "`--to {name}` cannot hold this {kind}'s {lost}: `--to json` can"
        ))),
        None => Ok(text),
    }
}

/// What a copy lacks of a puzzle. Not every format can tell the setter's values from a player's.
fn loss(puzzle: &Puzzle, copy: &Puzzle) -> Option<&'static str> {
    let (graph, other) = (puzzle.graph(), copy.graph());
    // A format may list the units in another order, and the cells of a set too.
    let alike = |ours: &Unit, theirs: &Unit| {
        let is_set = ours.is(UnitKind::AllDifferent) && ours.cells().len() == theirs.cells().len();
        ours.constraint() == theirs.constraint()
            && (ours.cells() == theirs.cells()
                || is_set && ours.cells().iter().all(|it| theirs.cells().contains(it)))
    };
    let within = |graph: &Graph, other: &Graph| {
        let mut units = graph.units().map(|unit| graph.unit(unit));
        units.all(|unit| {
            other.units_of(unit.cells()[0]).any(|theirs| alike(unit, other.unit(theirs)))
        })
    };
    if graph.values() != other.values() {
        return Some("colours");
    } else if graph.cells().len() != other.cells().len()
        || !within(graph, other)
        || !within(other, graph)
    {
        return Some("variants or regions");
    }
    let (grid, read) = (puzzle.grid(), copy.grid());
    // A full grid is written as the goal, which is no part of the puzzle.
    let is_goal = grid.is_full() && copy.start().placed == puzzle.premises().placed;
    let differs = graph.cells().any(|cell| grid.candidates(cell) != read.candidates(cell));
    let what = if puzzle.start().removed.is_empty() { "filled cells" } else { "pencil marks" };
    (differs && !is_goal).then_some(what)
}
