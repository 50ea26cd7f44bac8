//! `hence rate`, and the forcing chains that it rests on.

mod support;

use std::collections::BTreeMap;

use hence::rating::Rater;
use hence::rule::Rule;
use hence::{Outcome, Puzzle};
use support::{data, hence, pipe, puzzles, solver, table};

/// Generated puzzles, with what Sudoku Explainer 1.2.1 makes of them.
const RATED: [(&str, f64); 14] = [
    ("...7..14....6...3......35...46.5....8.9.762...5..2....9..4.2..7..7.8..9.6........", 4.5),
    ("6...5..4.73...69...4....6.3.1..85..2..6....7.....3.5.8...3.1..74..........5......", 4.6),
    ("...4.7...4...3....28..9...38.7....9..3....8.2........17.6...1....1...24....6.2.3.", 5.6),
    ("..3...5...9.8......7.64..3.6.83......3....9..95..........2...18.....9..64..7.3...", 5.7),
    ("2.34..7.......258..........651.........34...1...6..89.1...9..57..6..3..9..5...4..", 6.2),
    (".7.1..8....3..6...86..3.9...2...........24.8.1..6.3...79...816.3..4.....2..9...7.", 6.6),
    (".8..53...9432........9....7....1.2..4.2.39.....1...68.258...7.9......53........2.", 6.8),
    ("..9...6........94.3.......1...9..4.8.9.8...2...7.265...31..9.65.56..3.....8.7....", 7.1),
    ("....65..4..5..2.9..2.....16..1......4.....6.28...4....1.8...9...72....8..6..7...1", 7.3),
    ("9.2.8....5..4...6....3...24..7.....1.......3..6.1.84.2.9..6.1....6......2.8..7..3", 7.6),
    ("......2...5..7..4.......7.9..85.......5..9.279..64.....2....6....9..23.1..13.8...", 7.8),
    ("..7.3..9.59.8.......1..67..4...9.5.6.3..6..7.........398.5...3.....29.54.........", 8.3),
    ("..43....73......5......58...7......6.....4..916.28.......8.1.9..37.6.....1.7.....", 8.4),
    ("..64..2..5..6.2.4.4...1.9..9...4...1.15.7....3....5..6..3...6.9.5.7..8....9....7.", 9.0),
];

const SEVERAL: &str = "1..4............";

fn rating(rater: &mut Rater, grid: &str) -> Option<f64> {
    rater.rate(&grid.parse().unwrap()).value()
}

fn rater() -> Rater {
    Rater::new().unwrap().only(&["rating"])
}

/// A copy with its digits, bands, stacks, rows and columns shuffled, and perhaps transposed.
fn shuffled(grid: &str, rng: &mut fastrand::Rng) -> String {
    let mut order = |count: usize| {
        let mut order: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut order);
        order
    };
    let mut lines = || -> Vec<usize> {
        order(3)
            .into_iter()
            .flat_map(|band| order(3).into_iter().map(move |n| 3 * band + n))
            .collect()
    };
    let (rows, columns, digits, transposed) = (lines(), lines(), order(9), rng.bool());
    let cell = |index: usize| {
        let (row, column) = (rows[index / 9], columns[index % 9]);
        match grid.as_bytes()[if transposed { 9 * column + row } else { 9 * row + column }] {
            b'.' => '.',
            digit => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
        }
    };
    (0..81).map(cell).collect()
}

fn collection() -> String {
    RATED.iter().rev().map(|(grid, _)| format!("{grid}\n")).collect()
}

#[test]
fn ratings_are_sudoku_explainers_however_a_puzzle_is_shuffled() {
    let (mut rater, mut rng) = (rater(), fastrand::Rng::with_seed(1));
    for (grid, expected) in RATED {
        assert_eq!(rating(&mut rater, grid), Some(expected), "{grid}");
        for _ in 0..5 {
            let copy = shuffled(grid, &mut rng);
            assert_eq!(rating(&mut rater, &copy), Some(expected), "{copy}, a copy of {grid}");
        }
    }
}

#[test]
fn steps_that_are_applied_together_still_verify() {
    let mut solver = solver("explainer");
    let nested = Rule::named("nested-forcing-chain").unwrap().example().unwrap();
    for grid in RATED.iter().map(|rated| rated.0).chain([nested]) {
        let trace = solver.explain(&grid.parse().unwrap());
        assert_eq!(trace.outcome(), Outcome::Solved, "{grid}");
        assert!(trace.verify().is_complete(), "{grid}: {:?}", trace.verify().flaw);
    }
}

#[test]
fn chains_give_up_on_a_puzzle_with_several_solutions() {
    for grid in [".".repeat(81), format!("{}{}", &RATED[0].0[..45], ".".repeat(36))] {
        assert_eq!(solver("explainer").explain(&grid.parse().unwrap()).outcome(), Outcome::Stuck);
    }
}

#[test]
fn json_has_the_rating_the_first_figures_and_the_counters() {
    let (grid, expected) = RATED[RATED.len() - 1];
    let run = hence(&["rate", "--format", "json", grid]);
    let result = &run.json()[0];
    assert_eq!((run.status, result["rating"].as_f64()), (0, Some(expected)));
    let [placement, step] =
        ["first_placement", "first_step"].map(|key| result[key].as_f64().unwrap());
    assert!(step <= placement && placement <= expected);
    assert_eq!(result["hardest"], "dynamic-forcing-chain");
    assert_eq!(result["counters"]["givens"], grid.replace('.', "").len());
    assert_eq!(result["counters"]["runs"]["M"], 1);
}

#[test]
fn an_order_changes_the_counters_and_not_the_rating() {
    let (grid, expected) = RATED[0];
    let result = &hence(&["rate", "--format", "json", "--order", "hidden-single", grid]).json()[0];
    assert_eq!(result["rating"], expected);
    assert_eq!(result["counters"]["total"], result["counters"]["rules"]["hidden-single"]);
    assert!(result["counters"]["runs"].is_null());
}

#[test]
fn a_puzzle_without_one_solution_or_enough_time_has_no_rating() {
    for (args, cause) in
        [([SEVERAL, "--jobs=1"], "multiple"), ([RATED[0].0, "--timeout=0"], "timeout")]
    {
        let run = hence(&["rate", "--format", "json", args[0], args[1]]);
        let result = &run.json()[0];
        assert_eq!((run.status, result["unrated"].as_str()), (1, Some(cause)));
        assert!(result["rating"].is_null() && result["counters"].is_object());
    }
}

#[test]
fn a_collection_is_sorted_and_filtered() {
    let args = ["rate", "--format", "line", "--sort", "--min", "6.2", "--max", "8.3", "-"];
    let run = pipe(&args, collection());
    let listed: Vec<&str> = run.stdout.lines().map(|line| &line[..81]).collect();
    let kept = RATED.iter().filter(|rated| (6.2..=8.3).contains(&rated.1));
    assert_eq!(listed, kept.map(|rated| rated.0).collect::<Vec<_>>());

    let run = pipe(&["rate", "--format", "json", "--sort", "--by", "runs", "-"], collection());
    let runs: Vec<u64> = run.json().iter().map(|result| result["runs"].as_u64().unwrap()).collect();
    assert!(runs.is_sorted() && runs.len() == RATED.len());
}

#[test]
fn wrong_usage_is_refused() {
    for args in [["--by", "colour"], ["--by", "level"], ["--min", "NaN"], ["--min=5", "--max=4"]] {
        let run = hence(&["rate", args[0], args[1], RATED[0].0]);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{args:?}");
    }
    assert_eq!(hence(&["solve", "--format", "csv", RATED[0].0]).status, 2);
}

#[test]
fn csv_has_a_row_for_each_puzzle_and_no_formula() {
    let puzzle: Puzzle = RATED[0].0.parse().unwrap();
    let titled = puzzle.with_title("=SUM(1,2)").to_json().to_string();
    let run = hence(&["rate", "--format", "csv", &titled, "no/such/file"]);
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let rows: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!((&*rows[0]["title"], rows[0]["rating"].parse()), ("'=SUM(1,2)", Ok(RATED[0].1)));
    assert_eq!((&*rows[1]["verdict"], run.status), ("invalid", 2));
}

#[test]
#[ignore = "needs the shared data"]
fn ratings_agree_with_the_rated_collection() {
    let mut rater = rater();
    let errors: Vec<(f64, f64)> = (table("sudoku/rated.tsv").iter())
        .map(|row| (row["rating"].parse::<f64>().unwrap(), &row["puzzle"]))
        .filter(|&(expected, _)| expected <= 9.2)
        .map(|(expected, grid)| (expected, (rating(&mut rater, grid).unwrap() - expected).abs()))
        .collect();
    let share = |up_to: f64, tolerance: f64| {
        let band = || errors.iter().filter(|error| error.0 <= up_to);
        band().filter(|error| error.1 < tolerance + 0.01).count() as f64 / band().count() as f64
    };
    let shares = [share(6.2, 0.0), share(9.2, 0.0), share(9.2, 0.2)];
    assert!(shares[0] >= 0.995 && shares[1] >= 0.95 && shares[2] >= 0.99, "{shares:?}");
}

#[test]
#[ignore = "needs the shared data"]
fn shuffled_copies_of_the_rated_collection_rate_alike() {
    let (mut rater, mut rng) = (rater(), fastrand::Rng::with_seed(2));
    let rows = table("sudoku/rated.tsv");
    for row in rows.iter().filter(|row| row["rating"].parse::<f64>().unwrap() <= 9.2).step_by(2) {
        let (grid, copy) = (&row["puzzle"], shuffled(&row["puzzle"], &mut rng));
        assert_eq!(rating(&mut rater, grid), rating(&mut rater, &copy), "{grid} and {copy}");
    }
    let ratings = ["original", "relabelled", "transposed"].map(|name| {
        rater.rate(&puzzles(data(&format!("input/traps/same_rating_{name}.txt")))[0]).value()
    });
    assert_eq!(ratings, [Some(ratings[0].unwrap()); 3]);
}

#[test]
#[ignore = "needs the shared data"]
fn the_default_order_explains_the_hardest_puzzles() {
    let mut solver = solver("default");
    let rows = table("sudoku/rated.tsv");
    for row in rows.iter().filter(|row| row["rating"].parse::<f64>().unwrap() > 9.2).step_by(20) {
        let trace = solver.explain(&row["puzzle"].parse().unwrap());
        assert_eq!(trace.grid(), row["solution"]);
        assert!(trace.verify().is_complete(), "{}: {:?}", row["puzzle"], trace.verify().flaw);
    }
}
