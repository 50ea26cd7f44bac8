//! The generator: every family, its aims and budgets, and plugins from outside the crate.

mod support;

use std::collections::BTreeSet;
use std::sync::Arc;

use hence::generate::{Error, Generator, Symmetry};
use hence::graph::{Constraint, GraphBuilder, Position, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::{Decor, Layout};
use hence::rating::Rater;
use hence::read::{Family, FamilyPlugin, Fault, Lines, Options};
use hence::{Lang, Outcome, Puzzle, Verdict};
use serde_json::Value as Json;
use support::{hence, pipe, solution, solver};

fn some(generator: &Generator, count: usize) -> Vec<Puzzle> {
    generator.puzzles(1).unwrap().take(count).map(Result::unwrap).collect()
}

fn sudoku(side: usize, variants: &str) -> Generator {
    let generator = Generator::new("sudoku").size(side, side);
    variants.split_terminator(',').fold(generator, Generator::variant)
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn givens(puzzle: &Puzzle) -> &[Candidate] {
    puzzle.premises().placed
}

fn is_unique_with(puzzle: &Puzzle, keep: impl Fn(Candidate) -> bool) -> bool {
    let kept = givens(puzzle).iter().copied().filter(|&given| keep(given)).collect();
    let lesser = Puzzle::new(puzzle.layout().clone(), kept, Vec::new()).unwrap();
    matches!(solver("basic").solve(&lesser), Verdict::Unique(_))
}

fn assert_minimal(puzzle: &Puzzle) {
    assert!(is_unique_with(puzzle, |_| true), "{}", puzzle.to_json());
    for &spare in givens(puzzle) {
        assert!(!is_unique_with(puzzle, |given| given != spare), "{}", puzzle.to_json());
    }
}

#[test]
fn small_sudoku_are_unique_and_minimal() {
    for (side, variants, count) in
        [(9, "", 30), (4, "", 10), (6, "diagonals", 5), (5, "latin", 5), (7, "jigsaw", 2)]
    {
        some(&sudoku(side, variants), count).iter().for_each(assert_minimal);
    }
}

#[test]
fn every_size_and_variant_is_unique_and_reads_back() {
    for (side, variants, description) in [
        (8, "", "Sudoku 8×8"),
        (12, "", "Sudoku 12×12"),
        (16, "", "Sudoku 16×16"),
        (25, "", "Sudoku 25×25"),
        (9, "windows", "Sudoku 9×9, windows"),
        (9, "anti-knight", "Sudoku 9×9, anti-knight"),
        (9, "anti-king,diagonals", "Sudoku 9×9, diagonals, anti-king"),
        (9, "samurai", "Sudoku 9×9, samurai"),
        (9, "jigsaw", "Sudoku 9×9, jigsaw"),
        (12, "jigsaw", "Sudoku 12×12, jigsaw"),
        (9, "killer", "Sudoku 9×9, killer"),
        (6, "killer,jigsaw,diagonals", "Sudoku 6×6, diagonals, jigsaw, killer"),
    ] {
        let made = some(&sudoku(side, variants), 1).remove(0);
        let read: Puzzle = made.to_record().to_string().parse().unwrap();
        assert_eq!(read.layout().describe(Lang::En), description);
        assert_eq!(solution(&read), solution(&made));
        assert!(givens(&read).len() * 5 < read.graph().cells().len() * 3, "{description}");
    }
}

#[test]
fn large_grids_stay_within_simple_rules_unless_a_rating_is_asked() {
    let large = some(&sudoku(16, ""), 1).remove(0);
    assert_eq!(solver("basic").explain(&large).outcome(), Outcome::Solved);
    let hard = some(&sudoku(12, "").rated(6.0..=7.5), 1).remove(0);
    assert_eq!(solver("basic").explain(&hard).outcome(), Outcome::Stuck);
}

/// The positions of each region or cage.
fn patches(puzzle: &Puzzle) -> BTreeSet<BTreeSet<(u16, u16)>> {
    let place = |cell| puzzle.graph().position(cell);
    let patch = |mark| match mark {
        Decor::Wall(cells) | Decor::Cage(cells, _) => {
            Some(cells.into_iter().map(place).map(|at| (at.row, at.column)).collect())
        }
        _ => None,
    };
    puzzle.layout().decor().into_iter().filter_map(patch).collect()
}

fn is_one_piece(patch: &BTreeSet<(u16, u16)>) -> bool {
    let mut piece = Vec::from_iter(patch.first());
    while let Some(next) = patch.iter().find(|at| {
        !piece.contains(at) && piece.iter().any(|p| p.0.abs_diff(at.0) + p.1.abs_diff(at.1) == 1)
    }) {
        piece.push(next);
    }
    piece.len() == patch.len()
}

#[test]
fn regions_and_cages_are_in_one_piece() {
    let boxes = patches(&some(&sudoku(9, ""), 1)[0]);
    for puzzle in some(&sudoku(9, "jigsaw"), 3) {
        assert!(patches(&puzzle).iter().all(is_one_piece));
        assert!(patches(&puzzle).intersection(&boxes).count() < 4);
    }
    for puzzle in some(&sudoku(6, "killer").symmetry(Symmetry::Rotational), 5) {
        let turn = |patch: &BTreeSet<_>| patch.iter().map(|&(r, c)| (5 - r, 5 - c)).collect();
        assert!(patches(&puzzle).iter().all(is_one_piece));
        assert_eq!(patches(&puzzle), patches(&puzzle).iter().map(turn).collect());
    }
}

#[test]
fn givens_have_their_symmetry() {
    type Move = fn(usize, usize) -> (usize, usize);
    let (half, quarter): (Move, Move) = (|r, c| (8 - r, 8 - c), |r, c| (c, 8 - r));
    let (mirror, flip, transpose): (Move, Move, Move) =
        (|r, c| (r, 8 - c), |r, c| (8 - r, c), |r, c| (c, r));
    for (name, kept, broken) in [
        ("none", &[][..], Some(half)),
        ("rotational", &[half], Some(quarter)),
        ("quarter", &[quarter], Some(mirror)),
        ("mirror", &[mirror], Some(flip)),
        ("flip", &[flip], Some(mirror)),
        ("diagonal", &[transpose], Some(half)),
        ("full", &[quarter, mirror], None),
    ] {
        let puzzles = some(&sudoku(9, "").symmetry(name.parse().unwrap()), 4);
        let keeps = |image: Move| {
            puzzles.iter().all(|puzzle| {
                let cells = givens(puzzle).iter().map(|given| given.cell().index());
                let cells: BTreeSet<_> = cells.map(|cell| (cell / 9, cell % 9)).collect();
                cells.iter().all(|&(row, column)| cells.contains(&image(row, column)))
            })
        };
        assert!(kept.iter().copied().all(keeps) && !broken.is_some_and(keeps), "{name}");
        assert!(puzzles.iter().all(|p| is_unique_with(p, |_| true) && givens(p).len() < 45));
    }
}

#[test]
fn nonograms_are_unique_with_no_givens() {
    for (width, height, colours) in [(15, 10, 1), (1, 1, 1), (5, 5, 1), (40, 30, 1), (12, 12, 3)] {
        let generator = Generator::new("nonogram").size(width, height).colours(colours);
        let puzzle = some(&generator, 1).remove(0);
        let picture = solution(&puzzle);
        let inks: BTreeSet<char> = picture.chars().filter(|ink| !"./".contains(*ink)).collect();
        let rows: Vec<&str> = picture.split('/').collect();
        assert_eq!((rows[0].len(), rows.len(), inks.len()), (width, height, colours));
        assert!(givens(&puzzle).is_empty());
    }
    let mirrored = some(&Generator::new("nonogram").symmetry(Symmetry::Mirror), 1).remove(0);
    assert!(solution(&mirrored).split('/').all(|row| row.chars().eq(row.chars().rev())));
}

#[test]
fn kakuro_are_unique_symmetric_and_of_one_piece() {
    for (width, height) in [(30, 30), (15, 15), (3, 3), (6, 6), (12, 7), (4, 10), (5, 12)] {
        let puzzle = some(&Generator::new("kakuro").size(width, height), 1).remove(0);
        let graph = puzzle.graph();
        assert_eq!(puzzle.layout().describe(Lang::En), format!("Kakuro {width}×{height}"));
        assert!(givens(&puzzle).is_empty() && is_unique_with(&puzzle, |_| true));
        assert!(graph.units().all(|unit| (2..=9).contains(&graph.unit(unit).cells().len())));
        let white = graph.cells().map(|cell| graph.position(cell)).map(|at| (at.row, at.column));
        let white: BTreeSet<_> = white.collect();
        let turned = white.iter().map(|&(r, c)| (height as u16 - r, width as u16 - c));
        assert_eq!(white, turned.collect());
        assert!(is_one_piece(&white) && white.len() * 2 > (width - 1) * (height - 1));
    }
}

#[test]
fn ratings_are_within_the_range() {
    let mut rater = Rater::new().unwrap();
    for (generator, range) in [
        (sudoku(9, ""), 1.0..=1.2),
        (sudoku(9, ""), 3.0..=4.4),
        (sudoku(9, "").symmetry(Symmetry::Rotational), 7.0..=8.5),
        (Generator::new("nonogram").size(10, 10), 3.0..=12.5),
        (Generator::new("kakuro").size(6, 6), 0.0..=3.0),
        (Generator::new("kakuro").size(12, 12).budget(60), 4.0..=9.0),
    ] {
        for puzzle in some(&generator.rated(range.clone()), 3) {
            let rating = rater.rate(&puzzle).value().unwrap();
            assert!(range.contains(&rating), "{rating} for {}", puzzle.to_json());
        }
    }
}

hence::rule! {
    /// A naked single in the first cell, under a name that the crate does not know.
    name: "first-cell",
    difficulty: 0.5,
    watches: Cell,
    find: first_cell,
    on: UnitKind::AllDifferent,
    suits: |graph| graph.width() == 4,
}

fn first_cell(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
    match grid.candidates(cell).single().filter(|_| cell.index() == 0 && grid.is_open(cell)) {
        Some(value) => out.place(cell, value, || Reason::count([Set::Cell(cell)], [])),
        None => CONTINUE,
    }
}

#[test]
fn a_needed_rule_is_in_the_default_trace() {
    for (generator, rule) in [
        (sudoku(9, ""), "x-wing"),
        (sudoku(9, ""), "unique-loop"),
        (sudoku(4, ""), "first-cell"),
        (Generator::new("nonogram").size(10, 10), "line-patterns"),
    ] {
        let whole = some(&generator.clone().needs(rule), 2);
        for (puzzle, position) in whole.iter().zip(some(&generator.just_before(rule), 2)) {
            let trace = solver("default").explain(puzzle);
            assert!(trace.steps().iter().any(|step| step.rule() == rule), "{rule}");
            assert_eq!(givens(puzzle), givens(&position));
            let position: Puzzle = position.to_record().to_string().parse().unwrap();
            assert_eq!(solver("default").explain(&position).steps()[0].rule(), rule);
        }
    }
}

#[test]
fn a_position_lists_the_candidates_that_its_rule_sees() {
    let position = some(&sudoku(9, "").just_before("pointing"), 1).remove(0);
    let (record, grid) = (position.to_record(), position.grid());
    for (cell, listed) in grid.graph().cells().zip(record["candidates"].as_array().unwrap()) {
        let left = grid.candidates(cell).iter().filter(|_| grid.is_open(cell));
        assert_eq!(*listed, left.map(|value| grid.graph().glyph(value)).collect::<String>());
    }
}

/// A family with no part of its own in the generator: a triangle whose rows and columns have no repeat.
#[derive(Debug)]
struct Stairs;

hence::inventory::submit!(FamilyPlugin::new(&Stairs));

#[derive(Debug)]
struct Steps(Arc<Graph>);

impl Layout for Steps {
    fn kind(&self) -> &'static str {
        "stairs"
    }

    fn describe(&self, _: Lang) -> String {
        "Stairs".into()
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.0
    }

    fn to_json(&self, puzzle: &Puzzle) -> Json {
        hence::read::position::write(puzzle).into()
    }
}

impl Family for Stairs {
    fn name(&self) -> &'static str {
        "stairs"
    }

    fn formats(&self) -> &'static str {
        "nothing"
    }

    fn recognises(&self, _: &str, _: &Options) -> bool {
        false
    }

    fn read(&self, _: &mut Lines<'_>, _: &Options) -> Option<Result<Puzzle, Fault>> {
        None
    }

    fn recognises_json(&self, _: &Json) -> bool {
        false
    }

    fn read_json(&self, _: &Json, _: &Options) -> Result<Puzzle, Fault> {
        Err(Fault::new("it is never read"))
    }

    fn samples(&self, _: u64) -> Vec<Puzzle> {
        let mut builder = GraphBuilder::new("abc".chars().map(Symbol::new));
        let places = (0..3).flat_map(|row| (0..=row).map(move |column| Position { row, column }));
        let cells: Vec<_> = places.map(|at| (at, builder.cell(at))).collect();
        for line in 0..2 {
            let row = cells.iter().filter(|cell| cell.0.row == line + 1).map(|cell| cell.1);
            builder.unit(Role::ROW, row, Constraint::AtMostOnce);
            let column = cells.iter().filter(|cell| cell.0.column == line).map(|cell| cell.1);
            builder.unit(Role::COLUMN, column, Constraint::AtMostOnce);
        }
        let layout = Arc::new(Steps(Arc::new(builder.build().unwrap())));
        vec![Puzzle::new(layout, Vec::new(), Vec::new()).unwrap()]
    }
}

#[test]
fn an_outside_family_is_generated_from_its_samples() {
    some(&Generator::new("stairs"), 8).iter().for_each(assert_minimal);
    let refused = Generator::new("stairs").size(4, 4).puzzles(1).unwrap().next().unwrap();
    assert!(refused.unwrap_err().to_string().ends_with("only in these sizes: 3x3"));
}

#[test]
fn puzzles_never_repeat_and_end_with_one_error() {
    let tiny = Generator::new("nonogram").size(2, 1).budget(200);
    let mut all: Vec<_> = tiny.puzzles(1).unwrap().collect();
    assert_eq!(all.pop().unwrap().unwrap_err(), Error::Budget(200));
    let mut pictures: Vec<_> =
        all.iter().map(|puzzle| solution(puzzle.as_ref().unwrap())).collect();
    pictures.sort();
    assert_eq!(pictures, ["##", "#.", ".#"]);
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    for request in [
        "sudoku --count 40",
        "sudoku --count 3 --needs naked-pair",
        "sudoku --count 4 --size 6 --variant killer,jigsaw",
        "sudoku --count 3 --size 12",
        "nonogram --count 8 --size 12x9",
        "kakuro --count 6 --size 7",
    ] {
        let made = |rest| hence(&words(&format!("generate {request} --format json {rest}"))).json();
        let one = made("--seed 5 --jobs 1");
        assert_eq!(one.len().to_string(), words(request)[2]);
        assert_eq!(one, made("--seed 5 --jobs 3"), "{request}");
        assert_ne!(one, made("--seed 6"), "{request}");
    }
}

#[test]
fn a_new_seed_is_told_and_repeats_the_run() {
    let first = hence(&["generate", "sudoku"]);
    let seed = first.stderr.trim().strip_prefix("seed ").unwrap();
    let again = hence(&["generate", "sudoku", "--seed", seed]);
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn every_format_is_input_for_the_same_puzzles() {
    for request in [
        "sudoku",
        "sudoku --size 4",
        "sudoku --size 16",
        "sudoku --size 6 --variant diagonals",
        "sudoku --size 6 --variant killer",
        "sudoku --needs pointing --position",
        "nonogram --size 9x6",
        "nonogram --size 6 --colours 2",
        "kakuro --size 6",
    ] {
        let solved = ["json", "text", "line"].map(|format| {
            let made =
                hence(&words(&format!("generate {request} --count 3 --seed 2 --format {format}")));
            let run = pipe(&["solve", "--format", "line", "-"], made.stdout);
            assert_eq!(
                (run.status, run.stdout.lines().count()),
                (0, 3),
                "{request} {format}: {run:?}"
            );
            run.stdout
        });
        assert!(solved.iter().all(|answers| *answers == solved[0]), "{request}");
    }
}

#[test]
fn it_says_when_a_budget_runs_out() {
    let run = hence(&words("generate sudoku --size 4 --min 9 --budget 50 --seed 1 --count 2"));
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.contains("budget ran out: 50 attempts") && run.stderr.contains("0 of 2"));
    assert!(run.stderr.contains("raise --budget, or"), "{run:?}");
    let run = hence(&words("generate sudoku --needs skyscraper --budget 1 --seed 1"));
    assert!(run.stderr.contains("1 attempt gave") && run.stderr.contains("--order"), "{run:?}");
    let run = hence(&words("generate sudoku --size 25 --min 11.9 --timeout 0.05"));
    assert!(run.status == 1 && run.stderr.contains("time budget ran out"), "{run:?}");
    assert!(run.stderr.contains("raise --timeout, or"), "{run:?}");
}

#[test]
fn impossible_requests_are_refused_with_their_cause() {
    for (request, cause) in [
        ("crossword", "unknown kind `crossword`"),
        ("sudoku --size 7", "a side of 7 has no boxes: it needs the variant `jigsaw`"),
        ("sudoku --size 4 --variant anti-king", "no grid meets all these constraints"),
        ("sudoku --size 6 --boxes 3x2", "only to read puzzles"),
        ("sudoku --size 4 --symbols ABCD", "only to read puzzles"),
        ("sudoku --size 26", "4 to 25"),
        ("sudoku --size 9x6", "square"),
        ("sudoku --variant thermal", "no variant `thermal`"),
        ("sudoku --variant jigsaw,latin", "exclude each other"),
        ("sudoku --colours 2", "no colours"),
        ("sudoku --symmetry spiral", "one of none, rotational"),
        ("sudoku --min 5 --max 4", "least rating is above"),
        ("sudoku --needs x-wnig", "x-wing"),
        ("sudoku --needs overlap", "does not run on this kind"),
        ("sudoku --needs aic --order basic", "`basic` lacks `aic`"),
        ("sudoku --order basic", "only --needs"),
        ("sudoku --position", "--needs"),
        ("sudoku --kind kakuro", "differ"),
        ("nonogram --size 0", "1 to 200"),
        ("nonogram --size 99999999999x99999999999", "1 to 200"),
        ("nonogram --colours 9", "1 to 8 colours"),
        ("nonogram --size 2x1 --colours 3", "too small"),
        ("nonogram --variant killer", "no variant"),
        ("nonogram --size 6x5 --symmetry quarter", "needs a square grid"),
        ("kakuro --size 2", "3 to 50"),
        ("kakuro --size 3x12", "needs the other to be 5 or more"),
        ("kakuro --size 11x4", "needs the other to be 5 or more"),
    ] {
        let run = hence(&words(&format!("generate {request}")));
        assert!(run.status == 2 && run.stdout.is_empty(), "{request}: {run:?}");
        assert!(run.stderr.contains(cause), "{request}: {}", run.stderr);
    }
}
