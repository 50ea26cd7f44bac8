//! The jobs that a peer does too.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{Bench, Call, hence, peer};

/// One job against its fastest peer.
pub struct Race {
    pub job: String,
    pub peer: &'static str,
    /// How many times faster Hence is.
    pub ratio: f64,
}

/// What Hence is asked, the sets of puzzles, and the peers that do the same job.
const JOBS: [(&str, &[&str], &[&str]); 4] = [
    ("explain --order hodoku", &["random", "top1465/10"], &["hodoku"]),
    ("rate --format line", &["random", "top1465/10"], &["skfr"]),
    ("explain --order basic --format line", &["17-clue"], &["sudoku-strategies"]),
    (
        "solve --format line",
        &["random", "17-clue", "top1465", "hardest"],
        &["tdoku", "sudoku-answers"],
    ),
];

/// Prints the times, and gives the race against the fastest peer, if any ran.
fn report(job: &str, ours: f64, theirs: &[(&'static str, f64)], wanted: &[&str]) -> Option<Race> {
    print!("{job}: {ours:.3} s");
    theirs.iter().for_each(|(name, time)| print!("; {name} {time:.3} s, {:.2}×", time / ours));
    let absent = wanted.iter().filter(|&&name| theirs.iter().all(|peer| peer.0 != name));
    absent.for_each(|name| print!("; {name} absent"));
    println!();
    let &(peer, time) = theirs.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Race { job: job.replace(" --format line", ""), peer, ratio: time / ours })
}

/// The files of a folder that have this extension, by name.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == extension)).collect();
    files.sort();
    files
}

/// The jobs on classic sudoku whose arguments contain `filter`.
pub fn sudoku(bench: &Bench, filter: &str) -> Vec<Race> {
    let jobs = JOBS.iter().filter(|job| job.0.contains(filter));
    let race = |(args, set, peers): (&str, &&str, &[&'static str])| {
        let (label, input) = bench.sudoku(set);
        let present = peers.iter().filter_map(|&name| Some((name, peer(name, &input)?)));
        let (names, calls): (Vec<_>, Vec<_>) = present.unzip();
        let times = bench.race(&[vec![hence(args, &input)], calls].concat());
        let theirs: Vec<_> = names.into_iter().zip(times[1..].iter().copied()).collect();
        report(&format!("{args}, {label}"), times[0], &theirs, peers)
    };
    jobs.flat_map(|job| job.1.iter().map(|set| (job.0, set, job.2))).filter_map(race).collect()
}

/// One process for each file of a folder, as the peers need. A file that either side leaves
/// undecided within the limit is left out of both totals.
fn nonograms(
    bench: &Bench,
    label: &str,
    folder: &Path,
    name: &'static str,
    limit: u32,
) -> Vec<Race> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles");
    let (label, files) = match folder.exists() {
        true => (label.to_owned(), files(folder, "non")),
        false => (format!("our own for {label}"), files(&own, "non")),
    };
    let (mut decided, mut totals) = ([0, 0], [0.0, 0.0]);
    for file in &files {
        let calls = [Some(hence("solve --format line", file)), peer(name, file)];
        let times = calls.map(|call| bench.within(&call?, limit));
        (0..2).for_each(|side| decided[side] += usize::from(times[side].is_some()));
        if let [Some(ours), theirs] = times
            && (theirs.is_some() || peer(name, file).is_none())
        {
            totals = [totals[0] + ours, totals[1] + theirs.unwrap_or(0.0)];
        }
    }
    let (count, [ours, theirs]) = (files.len(), decided);
    println!("{label}: of {count}, Hence decides {ours} in {limit} s each, and {name} {theirs}");
    let theirs = (theirs > 0).then_some((name, totals[1]));
    Vec::from_iter(report(&format!("solve, {label}"), totals[0], theirs.as_slice(), &[name]))
}

pub fn tournament(bench: &Bench) -> Vec<Race> {
    nonograms(bench, "tournament", &bench.data.join("nonogram/tournament"), "nonogrid", 60)
}

pub fn survey(bench: &Bench) -> Vec<Race> {
    let folder = std::env::var_os("HENCE_SURVEY");
    let folder = folder.map_or_else(|| bench.data.join("nonogram/survey"), PathBuf::from);
    nonograms(bench, "survey", &folder, "pbnsolve", 20)
}

/// Our whole process against the solver's own time, which CP-SAT's command prints last.
pub fn cp_sat(bench: &Bench) -> Vec<Race> {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
    let kakuro = files(&bench.data.join("kakuro"), "txt").into_iter().map(|file| read(file) + "\n");
    let mut sets = vec![("kakuro", kakuro.collect::<String>())];
    for name in ["16.tsv", "25.tsv", "25-sparse.txt"] {
        let text = read(bench.data.join("sudoku/sizes").join(name));
        let grids = text.lines().filter_map(|line| line.split('\t').next());
        sets.push((name, grids.filter(|&it| it != "puzzle").flat_map(|it| [it, "\n"]).collect()));
    }
    if sets.iter().all(|set| set.1.is_empty()) {
        let own = |to: &str, numbers| bench.output(&hence(&format!("convert --to {to}"), numbers));
        sets = vec![("our own kakuro", own("grid", "@416-472"))];
    }
    let solver_time = |call: &Call| solver_time(bench, call);
    let race = |(name, text): (&str, String)| {
        let input = bench.input("puzzles.txt", &text);
        let ours = bench.race(&[hence("solve --format line", &input)])[0];
        let best = |call: Call| ("cpsat", solver_time(&call).min(solver_time(&call)));
        report(
            &format!("solve, {name}"),
            ours,
            peer("cpsat", &input).map(best).as_slice(),
            &["cpsat"],
        )
    };
    sets.into_iter().filter_map(race).collect()
}

fn solver_time(bench: &Bench, call: &Call) -> f64 {
    let last = bench.output(call).lines().last().and_then(|line| line.parse().ok());
    last.expect("the peer ends with its time in seconds")
}

/// Our whole process on setters' own links, against the set-up and search of the same puzzles in ISS.
pub fn variants(bench: &Bench) -> Vec<Race> {
    let table = fs::read_to_string(bench.data.join("variant.tsv")).unwrap_or_default();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let race = |set: &str| {
        let column = |name| rows.first()?.iter().position(|&it| it == name);
        let (of, puzzle, iss) = (column("set")?, column("puzzle")?, column("iss")?);
        let listed = |name, text: &dyn Fn(&[&str]) -> String| {
            bench.input(
                name,
                &String::from_iter(
                    rows.iter().filter(|row| row[of] == set).map(|row| text(row) + "\n"),
                ),
            )
        };
        let ours = listed("puzzles.txt", &|row| row[puzzle].into());
        let theirs =
            listed("iss.txt", &|row| row[if row[iss].is_empty() { puzzle } else { iss }].into());
        let theirs = peer("iss", &theirs).map(|call| ("iss", solver_time(bench, &call)));
        let ours = bench.race(&[hence("solve --format line", &ours)])[0];
        report(&format!("solve, {set} variants"), ours, theirs.as_slice(), &["iss"])
    };
    ["human", "extreme"].into_iter().filter_map(race).collect()
}

/// Our whole process on each genre, against the peer's own time. cspuz takes only addresses.
pub fn genres(bench: &Bench) -> Vec<Race> {
    let (mut races, mut totals) = (Vec::new(), [0.0; 2]);
    let genres = "star-battle akari takuzu skyscrapers calcudoku slitherlink masyu hitori";
    for (genre, first) in genres.split(' ').zip((589..).step_by(10)) {
        let name = if matches!(genre, "takuzu" | "calcudoku") { "cpsat" } else { "cspuz" };
        let table = fs::read_to_string(bench.data.join(format!("genres/{genre}.tsv")));
        let text = match &table {
            Ok(table) => {
                let puzzles = table.lines().skip(1).filter_map(|row| row.split('\t').nth(3));
                let puzzles = puzzles.filter(|it| name == "cpsat" || it.starts_with("http"));
                puzzles.flat_map(|puzzle| [puzzle, "\n"]).collect()
            }
            Err(_) => {
                let to = if name == "cpsat" { "convert --to id" } else { "convert --to url" };
                bench.output(&hence(to, format!("@{first}-{}", first + 9)))
            }
        };
        let input = bench.input("puzzles.txt", &text);
        let ours = bench.race(&[hence("solve --format line", &input)])[0];
        let input = match name {
            "cpsat" => {
                bench.input("puzzles.json", &bench.output(&hence("convert --to json", input)))
            }
            _ => input,
        };
        let theirs = peer(name, &input).map(|call| (name, solver_time(bench, &call)));
        if let Some(("cspuz", time)) = theirs {
            totals = [totals[0] + ours, totals[1] + time];
        }
        let job = format!("solve, {}{genre}", if table.is_ok() { "" } else { "our own " });
        races.extend(report(&job, ours, theirs.as_slice(), &[name]));
    }
    if totals[1] > 0.0 {
        report("solve, all that cspuz takes", totals[0], &[("cspuz", totals[1])], &[]);
    }
    races
}
