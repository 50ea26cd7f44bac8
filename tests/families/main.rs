//! Kakuro, the variants of sudoku, and the puzzle file.

mod clues;
mod kakuro;
mod primitives;
mod setters;
mod shared;
#[path = "../support/mod.rs"]
mod support;
mod swaps;
mod variants;

use hence::puzzle::Scene;
use hence::read::{FamilyPlugin, Options, Reader};
use hence::{Outcome, Puzzle, Trace};
use support::{assert_keeps, puzzles, solution, solver};

/// Every puzzle of a text, or the error in its place.
fn read(text: &str, variants: &[&str]) -> Vec<Result<Puzzle, String>> {
    let options =
        variants.iter().fold(Options::default(), |options, name| options.with_variant(name));
    let reader = Reader::new("in", text.as_bytes(), options);
    reader.map(|read| read.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn one(text: &str, variants: &[&str]) -> Puzzle {
    let [read] = &read(text, variants)[..] else { panic!("not one puzzle: {text}") };
    read.clone().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

#[track_caller]
fn assert_refused(text: &str, variants: &[&str], error: &str) {
    let found = read(text, variants).remove(0).map(|puzzle| puzzle.to_json());
    assert!(found.as_ref().is_err_and(|found| found.contains(error)), "{found:?} for\n{text}");
}

fn drawing(puzzle: &Puzzle, candidates: bool) -> String {
    let grid = puzzle.grid();
    let scene = Scene::new(puzzle, &grid, false);
    if candidates { scene.with_candidates() } else { scene }.draw()
}

/// `explain` must reach this solution, and its stored trace must verify in full.
#[track_caller]
fn assert_explained(puzzle: &Puzzle, solution: &str) {
    let trace = solver("default").explain(puzzle);
    assert_keeps(puzzle, trace.steps(), solution);
    assert_eq!(trace.outcome(), Outcome::Solved, "{}", puzzle.to_json());
    let found = Trace::from_json(&trace.to_json()).unwrap().verify();
    assert!(found.is_complete(), "{found:?} in {}", puzzle.to_json());
}

/// The samples of every family that has all-different units.
fn samples(seed: u64) -> Vec<Puzzle> {
    let samples = FamilyPlugin::all().into_iter().flat_map(|family| family.samples(seed));
    samples.filter(|sample| sample.kind() != "nonogram").collect()
}

#[test]
fn every_sample_reads_back_unchanged_from_json_in_mid_solve() {
    let units = |puzzle: &Puzzle| {
        let units = puzzle.graph().units().map(|unit| puzzle.graph().unit(unit));
        units
            .map(|u| (u.to_string(), u.cells().to_vec(), u.constraint().clone()))
            .collect::<Vec<_>>()
    };
    for sample in samples(1) {
        let (bare, last) = (
            Puzzle::new(sample.layout().clone(), vec![], vec![]).unwrap(),
            sample.graph().cells().last(),
        );
        let values = sample.graph().values();
        let entry = values.at(sample.graph().cells().next().unwrap()).take(1);
        let begun = bare.clone().with_progress(entry, values.at(last.unwrap()).skip(2)).unwrap();
        for puzzle in [sample, bare, begun] {
            let back = one(&puzzle.to_record().to_string(), &[]);
            assert_eq!((back.kind(), back.to_json()), (puzzle.kind(), puzzle.to_json()));
            assert_eq!(units(&back), units(&puzzle));
            assert_eq!(drawing(&back, true), drawing(&puzzle, true));
        }
    }
}

#[test]
fn the_samples_cover_every_variant() {
    let labels: Vec<String> =
        samples(2).iter().map(|it| it.layout().describe(hence::Lang::En)).collect();
    let sudoku = FamilyPlugin::all().into_iter().filter(|family| family.name() == "sudoku");
    let variants = sudoku.flat_map(|family| family.variants()).copied();
    // Kinds of clue share a few primitives, so some stand for all.
    let variants = variants.filter(|name| hence::clue::ClueKind::named(name).is_err());
    let kinds = "diagonals windows anti-knight anti-king jigsaw killer thermo arrow white-dot";
    for name in
        variants.chain(kinds.split(' ')).chain(["overlapping grids", "Kakuro", "Custom", "2 stars"])
    {
        assert!(labels.iter().any(|label| label.contains(name)), "{name}");
    }
}

#[test]
fn our_own_puzzles_are_unique_and_explained() {
    let files = ["killer", "jigsaw", "samurai", "anti-knight", "magic-square"];
    let files = files.map(|name| format!("puzzles/variants/{name}.toml"));
    for path in
        files.iter().map(String::as_str).chain(["puzzles/porch.kakuro", "puzzles/courtyard.kakuro"])
    {
        let puzzle = puzzles(path).remove(0);
        assert_explained(&puzzle, &solution(&puzzle));
    }
}

#[test]
fn the_list_of_rules_shows_the_families_that_each_serves() {
    let rules = support::hence(&["rules", "list", "--format", "json"]).json();
    let serves = |name: &str, kind: &str| {
        let rule = rules.iter().find(|rule| rule["name"] == name).expect(name);
        rule["families"].as_array().unwrap().contains(&kind.into())
    };
    for name in ["naked-pair", "x-wing", "aic", "whip", "braid", "unique-combination"] {
        assert!(
            serves(name, "sudoku") && serves(name, "kakuro") && !serves(name, "nonogram"),
            "{name}"
        );
    }
    assert!(serves("overlap", "nonogram") && !serves("overlap", "kakuro"));
    assert!(serves("table-patterns", "custom") && !serves("table-patterns", "kakuro"));
    let table = support::hence(&["rules", "list", "--order", "x-wing"]).stdout;
    assert!(table.contains("kakuro, skyscrapers, sudoku"), "{table}");
}

#[test]
fn the_puzzle_files_in_the_manual_are_read() {
    let manual = include_str!("../../docs/variants.md");
    let files: Vec<&str> =
        manual.split("```toml\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(files.len() >= 3);
    for file in files {
        let puzzle = one(file, &[]);
        assert_explained(&puzzle, &solution(&puzzle));
    }
}
