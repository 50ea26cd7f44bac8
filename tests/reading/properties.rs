//! Seeded random puzzles of each family: against brute force, shuffled, and through every format.
//!
//! The models here work on plain numbers, and share nothing with the graph that Hence compiles.

use fastrand::Rng;
use hence::graph::{Candidate, Value};
use hence::puzzle::Credit;
use hence::read::{FamilyPlugin, Options, Reader};
use hence::{Clue, Outcome, Puzzle, Solver, Verdict};
use serde_json::json;

use crate::support::{self, pipe, solver};

/// Some cells, and what their values must satisfy. Values count from 0.
type Demand = (Vec<usize>, Box<dyn Fn(&[usize]) -> bool>);

struct Model {
    text: String,
    cells: usize,
    values: usize,
    demands: Vec<Demand>,
}

impl Model {
    fn new(cells: usize, values: usize) -> Model {
        Model { text: String::new(), cells, values, demands: Vec::new() }
    }

    fn demand(&mut self, cells: Vec<usize>, test: impl Fn(&[usize]) -> bool + 'static) {
        self.demands.push((cells, Box::new(test)));
    }

    fn differ(&mut self, cells: &[usize]) {
        for (rank, &a) in cells.iter().enumerate() {
            cells[..rank].iter().for_each(|&b| self.demand(vec![a, b], |v| v[0] != v[1]));
        }
    }

    fn add_up(&mut self, cells: Vec<usize>, total: usize) {
        self.differ(&cells);
        self.demand(cells, move |values| values.iter().sum::<usize>() + values.len() == total);
    }

    fn give(&mut self, cell: usize, value: usize) {
        self.demand(vec![cell], move |values| values[0] == value);
    }

    /// Every solution, by trying every value in every cell.
    fn solutions(&self) -> Vec<Vec<usize>> {
        (0..self.cells).fold(vec![Vec::new()], |starts, cell| {
            let due: Vec<_> =
                self.demands.iter().filter(|it| it.0.iter().max() == Some(&cell)).collect();
            let longer = starts
                .iter()
                .flat_map(|start| (0..self.values).map(move |v| [&start[..], &[v]].concat()));
            let holds = |grid: &Vec<usize>| {
                due.iter()
                    .all(|(cells, test)| test(&cells.iter().map(|&c| grid[c]).collect::<Vec<_>>()))
            };
            longer.filter(holds).collect()
        })
    }
}

fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32(..limit as u32) as usize
}

/// A 4×4 with no givens: its rows, its columns, and the units of one variant.
fn square(variant: &str) -> Model {
    let mut model = Model::new(16, 4);
    let mut group = |test: &dyn Fn(usize, usize) -> bool| {
        model.differ(&(0..16_usize).filter(|cell| test(cell / 4, cell % 4)).collect::<Vec<_>>());
    };
    for n in 0..4_usize {
        group(&|row, _| row == n);
        group(&|_, column| column == n);
        match variant {
            "latin" => {}
            "jigsaw" => {
                group(&|row, column| usize::from(b"0001201122312333"[row * 4 + column] - b'0') == n)
            }
            _ => group(&|row, column| row / 2 * 2 + column / 2 == n),
        }
    }
    match variant {
        "diagonals" => [0_usize, 3]
            .into_iter()
            .for_each(|corner| group(&|row, column| row.abs_diff(corner) == column)),
        "windows" => group(&|row, column| (1..3).contains(&row) && (1..3).contains(&column)),
        "anti-knight" => {
            for (a, b) in (0..16_usize).flat_map(|a| (0..a).map(move |b| (a, b))) {
                if (a / 4).abs_diff(b / 4) * (a % 4).abs_diff(b % 4) == 2 {
                    model.differ(&[a, b]);
                }
            }
        }
        _ => {}
    }
    model
}

fn sudoku(rng: &mut Rng) -> Model {
    let variants =
        ["", "latin", "diagonals", "windows", "anti-knight", "jigsaw", "killer", "custom"];
    let variant = variants[below(rng, variants.len())];
    let mut model = square(variant);
    let grids = model.solutions();
    let (grid, mut givens) = (&grids[below(rng, grids.len())], ['.'; 16]);
    for _ in 0..below(rng, 7) {
        let cell = below(rng, 16);
        if givens[cell] == '.' {
            let value = if below(rng, 6) == 0 { below(rng, 4) } else { grid[cell] };
            givens[cell] = char::from(b'1' + value as u8);
            model.give(cell, value);
        }
    }
    let mut json = json!({"givens": String::from_iter(givens)});
    let name = |cell: usize| format!("r{}c{}", cell / 4 + 1, cell % 4 + 1);
    match variant {
        "" => {}
        "jigsaw" => json["regions"] = json!(["aaab", "cabb", "ccdb", "cddd"]),
        "killer" | "custom" => {
            let cages = [0, 2, 5, 8, 14].map(|cell: usize| {
                let total =
                    (grid[cell] + grid[cell + 1] + 2 + usize::from(below(rng, 12) == 0)).min(7);
                model.add_up(vec![cell, cell + 1], total);
                json!({"cells": format!("{} {}", name(cell), name(cell + 1)), "sum": total})
            });
            json[if variant == "killer" { "cages" } else { "units" }] = json!(cages);
            json["kind"] = json!("sudoku");
        }
        _ => json["variants"] = json!([variant]),
    }
    Model { text: json.to_string(), ..model }
}

fn runs(line: &[usize]) -> Vec<(usize, usize)> {
    line.chunk_by(|a, b| a == b).filter(|run| run[0] > 0).map(|run| (run.len(), run[0])).collect()
}

/// The rows of one picture and, now and then, the columns of another with as much of each colour.
fn nonogram(rng: &mut Rng) -> Model {
    let (width, height, values) = (2 + below(rng, 3), 2 + below(rng, 3), 2 + below(rng, 4) / 3);
    let mut picture: Vec<usize> = (0..width * height).map(|_| below(rng, values)).collect();
    picture[..2].copy_from_slice(&[1, values - 1]);
    let mut model = Model::new(width * height, values);
    let mut list = |picture: &[usize], lines: Vec<Vec<usize>>| -> serde_json::Value {
        let clue = |cells: Vec<usize>| -> serde_json::Value {
            let clue = runs(&cells.iter().map(|&cell| picture[cell]).collect::<Vec<_>>());
            let written =
                clue.iter().map(|&(len, colour)| json!([len, &"ab"[colour - 1..colour]])).collect();
            model.demand(cells, move |line| runs(line) == clue);
            written
        };
        lines.into_iter().map(clue).collect()
    };
    let rows =
        list(&picture, (0..height).map(|y| (y * width..(y + 1) * width).collect()).collect());
    if below(rng, 3) == 0 {
        picture.swap(below(rng, width * height), below(rng, width * height));
    }
    let columns =
        list(&picture, (0..width).map(|x| (x..width * height).step_by(width).collect()).collect());
    let text =
        json!({"rows": rows, "columns": columns, "colours": [{"symbol": "a"}, {"symbol": "b"}]});
    Model { text: text.to_string(), ..model }
}

/// A block of white cells under a row of clues, two or three wide and two high.
fn kakuro(rng: &mut Rng) -> Model {
    let (width, mut digits) = (2 + below(rng, 2), vec![1, 2, 3, 4, 9, 8, 7]);
    let mut draw = |_| digits.remove(below(rng, digits.len()));
    let grid: Vec<usize> = (0..2 * width).map(&mut draw).collect();
    let (mut model, shift) = (Model::new(2 * width, 9), usize::from(below(rng, 3) == 0));
    let mut total = |cells: Vec<usize>, more: usize| {
        let total =
            (cells.iter().map(|&cell| grid[cell]).sum::<usize>() + more).min(3 + 7 * cells.len());
        model.add_up(cells, total);
        total
    };
    let top: String = (0..width)
        .map(|x| format!(" {}\\", total(vec![x, x + width], shift * usize::from(x == 0))))
        .collect();
    let mut row = |y: usize| {
        format!(
            "\\{}{}\n",
            total((y * width..(y + 1) * width).collect(), shift * y),
            " .".repeat(width)
        )
    };
    let text = format!("#{top}\n{}{}", row(0), row(1));
    Model { text, ..model }
}

fn numbers(solution: &[Value]) -> Vec<usize> {
    solution.iter().map(|value| value.index()).collect()
}

#[test]
fn verdicts_and_steps_agree_with_brute_force() {
    let (mut rng, mut solver) = (Rng::with_seed(9), solver("default"));
    let makers: [fn(&mut Rng) -> Model; 3] = [sudoku, nonogram, kakuro];
    for (family, make) in ["sudoku", "nonogram", "kakuro"].into_iter().zip(makers) {
        let mut seen = std::collections::BTreeSet::new();
        for model in (0..200).map(|_| make(&mut rng)) {
            let (all, text) = (model.solutions(), &model.text);
            let Ok(puzzle) = text.parse::<Puzzle>() else {
                assert!(all.is_empty(), "a puzzle with a solution is refused: {text}");
                continue;
            };
            let verdict = solver.solve(&puzzle);
            assert_eq!(verdict.name(), ["none", "unique", "multiple"][all.len().min(2)], "{text}");
            assert!(verdict.solution().is_none_or(|found| all.contains(&numbers(found))), "{text}");
            seen.insert(verdict.name());

            let trace = solver.explain(&puzzle);
            assert!(trace.verify().is_complete(), "{text}");
            assert_eq!(trace.outcome() == Outcome::Solved, all.len() == 1, "{text}");
            assert!(trace.outcome() != Outcome::Contradiction || all.is_empty(), "{text}");
            for (step, solution) in
                trace.steps().iter().flat_map(|step| all.iter().map(move |it| (step, it)))
            {
                let holds = |c: &Candidate| solution[c.cell().index()] == c.value().index();
                assert!(
                    step.placements().iter().all(holds) && !step.eliminations().iter().any(holds),
                    "{text}"
                );
            }
        }
        assert_eq!(seen.len(), 3, "{family} has only had {seen:?}");
    }
}

#[test]
fn the_givens_that_clash_are_the_fewest_that_do() {
    let (mut rng, mut solver, grids, mut count) =
        (Rng::with_seed(3), solver("default"), square("").solutions(), 0);
    let clashes = |givens: &[Candidate]| {
        !grids.iter().any(|grid| givens.iter().all(|c| grid[c.cell().index()] == c.value().index()))
    };
    while count < 60 {
        let line: String = (0..16).map(|_| char::from(b"1234...."[below(&mut rng, 8)])).collect();
        let Some(puzzle) = line.parse::<Puzzle>().ok().filter(|it| clashes(it.start().placed))
        else {
            continue;
        };
        let (refutation, givens) = (solver.refute(&puzzle), puzzle.start().placed);
        let subset = |bits: usize| {
            (0..givens.len()).filter(|n| bits >> n & 1 == 1).map(|n| givens[n]).collect::<Vec<_>>()
        };
        let fewest =
            (0..1 << givens.len()).map(subset).filter(|it| clashes(it)).map(|it| it.len()).min();
        let named: Vec<Candidate> = givens
            .iter()
            .copied()
            .filter(|&c| refutation.clash.contains(&Clue::Value(c)))
            .collect();
        assert!(clashes(&named) && refutation.is_smallest && refutation.trace.is_some(), "{line}");
        assert_eq!(Some(refutation.clash.len()), fewest, "{line}");
        count += 1;
    }
}

#[test]
fn the_lines_that_clash_do_and_each_is_needed() {
    let (mut rng, mut solver, mut count) = (Rng::with_seed(4), solver("default"), 0);
    while count < 25 {
        let mut model = nonogram(&mut rng);
        let puzzle: Puzzle = model.text.parse().unwrap();
        if model.cells > 9 || solver.solve(&puzzle) != Verdict::None {
            continue;
        }
        // The model's demands are the rows and then the columns, as the graph's units are.
        let (clash, mut units) = (solver.refute(&puzzle).clash, puzzle.graph().units());
        model.demands.retain(|_| clash.contains(&Clue::Unit(units.next().unwrap())));
        assert!(model.solutions().is_empty(), "{}", model.text);
        for rank in 0..model.demands.len() {
            let demand = model.demands.remove(rank);
            assert!(!model.solutions().is_empty(), "{}", model.text);
            model.demands.insert(rank, demand);
        }
        count += 1;
    }
}

/// Turns a 9×9 or not, and puts its bands, its lines and its digits in another order.
fn shuffle(rng: &mut Rng) -> impl Fn(&str) -> String + use<> {
    let mut order = || {
        let mut bands: [[usize; 3]; 3] = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        rng.shuffle(&mut bands);
        bands.concat()
    };
    let (rows, columns, digits, turned) = (order(), order(), order(), rng.bool());
    move |line: &str| {
        let cell = |n: usize| {
            let (row, column) = if turned { (n % 9, n / 9) } else { (n / 9, n % 9) };
            match line.as_bytes()[rows[row] * 9 + columns[column]] {
                b'.' => '.',
                digit => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
            }
        };
        (0..81).map(cell).collect()
    }
}

#[test]
fn a_shuffled_sudoku_has_the_shuffled_answer_and_the_same_rating() {
    let (mut rng, mut basic, mut rater) =
        (Rng::with_seed(5), solver("basic"), hence::rating::Rater::new().unwrap());
    for puzzle in support::puzzles("puzzles/ladder.sdm") {
        let line = puzzle.spell_placed(puzzle.start().placed);
        let rating = rater.rate(&puzzle).value();
        for _ in 0..3 {
            let shuffled = shuffle(&mut rng);
            let copy: Puzzle = shuffled(&line).parse().unwrap();
            assert_eq!(support::solution(&copy), shuffled(&support::solution(&puzzle)));
            assert_eq!(
                basic.explain(&copy).grid(),
                shuffled(&basic.explain(&puzzle).grid()),
                "{line}"
            );
            assert_eq!(rater.rate(&copy).value(), rating, "{line}");
        }
    }
}

#[test]
fn sparse_and_impossible_grids_are_decided_in_every_orientation() {
    // Three digits have two cells left in box 1, which no single shows.
    let impossible = format!("{:.<81}", "...123.........3214");
    let sparse = format!("{:.<81}", "...1...........2...3..........4.....5.........6.");
    // Time is the only way to catch a hang. Each takes milliseconds.
    let mut solver = solver("default").with_timeout(std::time::Duration::from_secs(60));
    let mut rng = Rng::with_seed(6);
    for _ in 0..100 {
        let shuffled = shuffle(&mut rng);
        assert_eq!(solver.solve(&shuffled(&sparse).parse().unwrap()).name(), "multiple");
        assert_eq!(solver.solve(&shuffled(&impossible).parse().unwrap()).name(), "none");
    }
}

fn decided(solver: &mut Solver, text: &str) -> Option<(&'static str, usize)> {
    let puzzle: Puzzle = text.parse().ok()?;
    let trace = solver.explain(&puzzle);
    let open = trace.grid().matches(if puzzle.kind() == "nonogram" { '?' } else { '.' }).count();
    let verdict = solver.solve(&puzzle);
    Some((verdict.name(), if verdict == Verdict::None { 0 } else { open }))
}

#[test]
fn a_turned_nonogram_or_kakuro_is_decided_as_far() {
    let (mut rng, mut lines, mut all) =
        (Rng::with_seed(7), solver("line-patterns"), solver("default"));
    for _ in 0..100 {
        let text = nonogram(&mut rng).text;
        let mut json: serde_json::Value = text.parse().unwrap();
        (json["rows"], json["columns"]) = (json["columns"].take(), json["rows"].take());
        json["rows"].as_array_mut().unwrap().reverse();
        json["columns"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|it| it.as_array_mut().unwrap().reverse());
        assert_eq!(decided(&mut lines, &json.to_string()), decided(&mut lines, &text), "{text}");

        let text = kakuro(&mut rng).text;
        let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split(' ').collect()).collect();
        let swap = |token: &str| {
            token.split_once('\\').map_or(token.to_owned(), |(d, a)| format!("{a}\\{d}"))
        };
        let column =
            |x: usize| rows.iter().map(|row| swap(row[x]) + " ").collect::<String>() + "\n";
        let turned: String = (0..rows[0].len()).map(column).collect();
        assert_eq!(decided(&mut all, &turned), decided(&mut all, &text), "{text}");
    }
}

/// A random position of a sample: some givens and, by `stage`, entries and then erasures too.
fn position(sample: &Puzzle, stage: usize, rng: &mut Rng) -> Puzzle {
    let verdict = solver("default").solve(sample);
    let (graph, solution) = (sample.graph(), verdict.solution().unwrap());
    let (mut givens, mut entries, mut erased) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, &value) in graph.cells().zip(solution) {
        let wrong = graph.values().iter().filter(|&other| other != value);
        match below(rng, 8) {
            0..3 if stage > 0 || sample.kind() == "sudoku" => {
                givens.push(Candidate::new(cell, value))
            }
            3 if stage > 1 => entries.push(Candidate::new(cell, value)),
            4 if stage > 2 && graph.values().len() > 2 => {
                erased.extend(wrong.take(1).map(|v| Candidate::new(cell, v)))
            }
            _ => {}
        }
    }
    let puzzle = Puzzle::new(sample.layout().clone(), givens, Vec::new()).unwrap();
    let titled = puzzle.with_title("=\"A\" <b> & c, d…").with_credit(Credit::Author, "Zoë");
    titled.with_progress(entries, erased).unwrap()
}

/// Whether a format has a place for all that a position of this stage holds.
fn holds(format: &str, puzzle: &Puzzle, stage: usize) -> bool {
    let (graph, json) = (puzzle.graph(), puzzle.to_json());
    let is_plain = ["variants", "version", "colours"].iter().all(|key| json.get(key).is_none());
    match (puzzle.kind(), format) {
        (_, "json") | (_, "xml") | ("kakuro", "grid") => true,
        (_, "non") => stage < 3 || is_plain,
        ("sudoku", "ss" | "hodoku" | "sukaku") => is_plain && graph.width() == 9,
        ("sudoku", "sdk" | "grid") => is_plain,
        ("sudoku", "fpuzzles") => is_plain && stage == 0,
        ("sudoku", _) => is_plain && stage < 3,
        (_, "pattern") => is_plain && stage < 2,
        _ => is_plain && stage == 0,
    }
}

#[test]
fn what_convert_writes_reads_back_the_same() {
    let mut rng = Rng::with_seed(8);
    let samples = FamilyPlugin::all().into_iter().flat_map(|family| family.samples(1));
    for sample in samples.filter(|sample| sample.graph().cells().len() <= 400) {
        for stage in 0..4 {
            let puzzle = position(&sample, stage, &mut rng);
            let formats =
                sample.layout().formats().iter().chain(&["json"]).filter(|&&it| it != "svg");
            for &format in formats.filter(|format| stage == 3 || holds(format, &puzzle, stage)) {
                let written =
                    pipe(&["convert", "-", "--to", format], puzzle.to_record().to_string());
                if written.status != 0 {
                    assert!(
                        !holds(format, &puzzle, stage),
                        "{format}: {written:?} {}",
                        puzzle.to_record()
                    );
                    assert!(
                        written.stdout.is_empty() && written.stderr.contains("cannot hold"),
                        "{written:?}"
                    );
                    continue;
                }
                // It reads back with no file name to go by, too.
                let mut read = Reader::new("-", written.stdout.as_bytes(), Options::default());
                let (copy, grid) = (read.next().unwrap().expect(&written.stdout), puzzle.grid());
                let (cells, other) = (puzzle.graph().cells(), copy.grid());
                assert!(
                    cells.clone().all(|c| grid.candidates(c) == other.candidates(c)),
                    "{}",
                    written.stdout
                );
                if ["json", "sdk", "non", "xml"].contains(&format) {
                    assert_eq!(
                        copy.premises().placed,
                        puzzle.premises().placed,
                        "{}",
                        written.stdout
                    );
                    assert_eq!(
                        (copy.title(), copy.credit(Credit::Author)),
                        (puzzle.title(), Some("Zoë"))
                    );
                }
            }
        }
    }
}
