//! The built-in puzzles: their numbers, their range, and what is stored about them.

use std::collections::BTreeSet;

use hence::library::{self, Entry};
use hence::rating::Rater;
use hence::{Lang, Outcome, Verdict};
use serde_json::Value as Json;

use crate::support::solver;

/// A fingerprint of the puzzles up to each number. Puzzles that are appended get a pair of their
/// own. No pair may ever change, since people pass numbers on.
const SEALS: [(u32, u64); 3] =
    [(582, 0x0b76_8a79_5740_3300), (588, 0x0bef_b519_c47c_8943), (668, 0x7305_0442_1b31_6747)];

const REFRESH: &str = "cargo run --release -- rate --format json puzzles/library/puzzles.jsonl \
    > puzzles/library/ratings.jsonl";

#[test]
fn each_has_one_solution_and_keeps_its_number() {
    let (mut solver, mut seen, mut seals) = (solver("basic"), BTreeSet::new(), Vec::new());
    let mut fingerprint = 0xcbf2_9ce4_8422_2325_u64;
    for entry in library::entries() {
        let (number, puzzle) = (entry.number(), entry.puzzle().unwrap());
        let Verdict::Unique(values) = solver.solve(&puzzle) else {
            panic!("@{number} is improper")
        };
        let givens = puzzle.spell_placed(puzzle.start().placed);
        let text =
            format!("{} {givens} {}\n", puzzle.kind(), puzzle.spell(values.into_iter().map(Some)));
        // FNV-1a, which unlike the standard hasher is the same in every release of Rust.
        for byte in text.bytes() {
            fingerprint = (fingerprint ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        assert!(seen.insert(text), "@{number} repeats another");
        if number == library::count() || SEALS.iter().any(|seal| seal.0 == number) {
            seals.push((number, fingerprint));
        }
    }
    assert_eq!(seals, SEALS);
}

#[test]
fn it_covers_every_family_size_and_variant_from_easy_to_extreme() {
    let entries: Vec<Entry> = library::entries().collect();
    assert!(entries.len() >= 500 && entries.iter().all(|entry| entry.rating().is_some()));
    for (kind, extreme) in [("sudoku", 9.0), ("nonogram", 12.0), ("kakuro", 6.0)] {
        let ratings = entries.iter().filter(|entry| entry.kind() == kind).filter_map(Entry::rating);
        assert!(
            ratings.clone().any(|r| r <= 2.5) && ratings.clone().any(|r| r >= extreme),
            "{kind}"
        );
    }
    for kind in "akari calcudoku hitori masyu skyscrapers slitherlink star-battle takuzu".split(' ')
    {
        let ratings = entries.iter().filter(|entry| entry.kind() == kind).filter_map(Entry::rating);
        let ratings = Vec::from_iter(ratings);
        assert!(ratings.len() >= 10 && ratings[0] <= 2.5 && ratings[9] >= 6.0, "{kind}");
    }
    let sudoku = || entries.iter().filter(|entry| entry.kind() == "sudoku");
    let sides: BTreeSet<usize> =
        sudoku().map(|e| e.puzzle().unwrap().graph().values().len()).collect();
    assert!(sides.into_iter().eq(4..=25));
    let variants: BTreeSet<String> = sudoku().flat_map(Entry::variants).collect();
    let families = hence::read::FamilyPlugin::all();
    let all = families.iter().filter(|f| f.name() == "sudoku").flat_map(|f| f.variants()).copied();
    let shapes = all.filter(|name| hence::clue::ClueKind::named(name).is_err());
    for variant in shapes.chain("diagonals windows anti-knight anti-king jigsaw killer".split(' '))
    {
        assert!(variants.contains(variant), "{variant}");
    }
    let is_picture = |e: &&Entry| e.kind() == "nonogram" && e.record()["title_fr"].is_string();
    let pictures = || entries.iter().filter(is_picture);
    assert!(pictures().count() >= 40 && pictures().any(|e| e.record()["colours"].is_array()));
    let cat = entries.iter().find(|entry| entry.record()["title"] == "Cat").unwrap();
    assert_eq!(cat.title(Lang::Fr).unwrap(), "Chat");
}

/// Holds what is stored about every `stride`th puzzle to what the rules say today.
fn check(stride: usize) {
    let stored = include_str!("../../puzzles/library/ratings.jsonl");
    assert_eq!(stored.lines().count(), library::count() as usize, "run: {REFRESH}");
    let (mut rater, mut default) = (Rater::new().unwrap(), solver("default"));
    for (entry, stored) in library::entries().zip(stored.lines()).step_by(stride) {
        let (number, puzzle) = (entry.number(), entry.puzzle().unwrap());
        let (rating, stored) = (rater.rate(&puzzle), serde_json::from_str::<Json>(stored).unwrap());
        assert_eq!(rating.to_json(&puzzle), stored, "@{number} is stale: {REFRESH}");
        assert_eq!(
            (entry.rating(), Some(entry.counters())),
            (rating.value(), rating.counters.as_ref())
        );

        let trace = default.explain(&puzzle);
        assert_eq!(trace.outcome(), Outcome::Solved, "@{number}");
        if let Some(name) = entry.record()["technique"].as_str() {
            assert_eq!(entry.technique().map(|rule| rule.name()), Some(name));
            let trace = solver(entry.technique_order()).explain(&puzzle);
            assert_eq!(trace.outcome(), Outcome::Solved, "@{number}");
            assert!(trace.steps().iter().any(|step| step.rule() == name), "@{number} lost {name}");
        }
    }
}

#[test]
fn a_sample_is_rated_as_stored_and_solved_by_deduction() {
    check(23);
}

#[test]
#[ignore = "needs about a minute"]
fn all_are_rated_as_stored_and_solved_by_deduction() {
    check(1);
}
