//! Kinds of clue: their spelling, their names and marks, the harness, and the tools for setters.

use hence::clue::ClueKind;
use hence::clue::prelude::*;
use hence::testing::check_clue;
use hence::{Lang, Narrator, Outcome};
use serde_json::json;

use super::support::{hence, pipe};
use super::{assert_refused, one, solution, solver};

hence::clue! {
    /// Neighbours on the line make at most 7, but its units let them make 8.
    name: "too-lax",
    usage: "LINE",
    role: Role::new("lax line", "la ligne laxiste", Course::Slant),
    examples: &["r1c1-r1c3"],
    holds: |clue, grid| clue.cells.windows(2).all(|step| grid.sum(step) <= 7),
    compile: |clue, out| out.chain(&clue.cells, &|a, b| a + b <= 8),
}

hence::clue! {
    /// Neighbours in the whole grid never make 3, but its units also keep a 4 from lying before a 1.
    name: "too-strict",
    usage: "UNUSED",
    role: Role::new("strict edge", "le côté strict", Course::Slant),
    examples: &["1"],
    holds: |clue, grid| clue.board.neighbours().iter().all(|edge| grid.sum(edge) != 3),
    compile: |clue, out| out.pairs(&clue.board.neighbours(), &|a, b| a + b != 3 && (a, b) != (4, 1)),
}

fn with_clues(size: usize, clues: &[&str]) -> String {
    json!({"size": size, "clues": clues}).to_string()
}

#[test]
fn the_harness_finds_units_that_allow_too_much_or_too_little() {
    for (kind, words) in
        [("too-lax", "its units accept that grid"), ("too-strict", "rejects that grid")]
    {
        let failure = check_clue(ClueKind::named(kind).unwrap(), 1, 40).failure.unwrap();
        assert!(failure.contains(words), "{failure}");
    }
}

#[test]
fn a_kind_from_outside_is_explained_and_verified_with_no_rule_of_its_own() {
    let text = r#"{"size": 6, "givens": "6...................................", "clues": ["too-lax r1c1 r2c2"]}"#;
    let trace = solver("default").explain(&one(text, &[]));
    assert!(trace.verify().is_complete());
    assert!(Narrator::new(Lang::Fr).trace(&trace).contains("La ligne laxiste L1C1-L2C2"));
}

#[test]
fn every_example_reads_back_has_its_own_names_and_can_be_seen() {
    for kind in ClueKind::all().iter().filter(|kind| !kind.name().starts_with("too-")) {
        for example in kind.examples() {
            let puzzle = one(&with_clues(9, &[&example, &example]), &[]);
            assert_eq!(one(&puzzle.to_input(), &[]).to_json(), puzzle.to_json());
            let graph = puzzle.graph();
            for unit in graph.units() {
                assert_eq!(
                    graph.unit_named(graph.unit_name(unit, Lang::En)),
                    Some(unit),
                    "{example}"
                );
            }
            let is_local = example.contains("c1") || example.contains("c2");
            assert!(puzzle.layout().decor().len() > 9 || !is_local, "{example} has no mark");
            assert!(puzzle.layout().describe(Lang::Fr).contains(kind.title(Lang::Fr)));
        }
    }
}

#[test]
fn clues_are_read_as_people_type_them() {
    let clean = one("size = 6\nclues = [\"killer 9 r1c1-r1c3\", \"white-dot r2c1 r2c2\"]", &[]);
    let typed = one(
        "clues = [\n  \"Killer: 9, R1C1,R1C2, R1C3\",\n  \" white_dot  L2C1 L2C2\",\n]\nsize = 6",
        &[],
    );
    assert_eq!(typed.to_json(), clean.to_json());
    assert_eq!(clean.layout().clues(), ["killer 9 r1c1-r1c3", "white-dot r2c1 r2c2"]);
}

#[test]
fn a_faulty_clue_is_refused_with_its_place_and_cause() {
    for (clue, error) in [
        ("termo r1c1 r1c2", "`termo` is no kind of clue: did you mean `thermo`?"),
        ("thermo r1c1", "it has 1 cell, and must be `thermo LINE`"),
        ("thermo 3 r1c1 r1c2", "it has 1 number, and must be"),
        ("thermo r1c1 r1c12", "r1c12 is not in the grid"),
        ("killer 2 r1c1 r1c2", "its sum is 2, and 2 cells allow 3 to 17"),
        ("killer -4 r1c1", "`-4` is no whole number"),
        ("killer 4000000000 r1c1", "is over 100000"),
        ("killer r1c1 r1c1", "r1c1 is listed twice"),
        ("x r1c1 r2c2", "must share an edge"),
        ("sandwich 5 r2c2 r2c3", "from the edge"),
        ("little-killer 5 r1c1 r1c2", "must follow a diagonal"),
        ("quadruple 1 r1c1-r1c4", "2×2"),
        ("quadruple 10 r1c1-r2c2", "10 is outside 1-9"),
        ("pill-arrow 2 r1c1 r1c2", "no shaft"),
        ("modular 0 r1c1 r1c2", "modulus"),
    ] {
        let text = format!("size = 9\nclues = [\n  \"odd r5c5\",\n  \"{clue}\",\n]");
        assert_refused(&text, &[], "in:4: `clues`, entry 2: ");
        assert_refused(&text, &[], error);
    }
    let from_zero = r#"{"size": 4, "symbols": "0123", "clues": ["thermo r1c1 r1c2"]}"#;
    assert_refused(from_zero, &[], "`0` would be worth 1");
}

#[test]
fn any_numbers_and_cells_give_a_puzzle_or_a_fault() {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
    for kind in ClueKind::all().iter().filter(|kind| !kind.is_variant()) {
        for _ in 0..60 {
            let side = rng.usize(4..=6);
            let numbers = Vec::from_iter(
                (0..rng.usize(..3)).map(|_| [0, 1, 2, 3, 7, 100_000][rng.usize(..6)].to_string()),
            );
            let cells = Vec::from_iter(
                (0..rng.usize(..6)).map(|_| format!("r{}c{}", rng.usize(1..4), rng.usize(1..4))),
            );
            let clue = [kind.name(), &numbers.join(" "), &cells.join(" ")].join(" ");
            let variants: &[&str] = if side == 5 { &["latin"] } else { &[] };
            for puzzle in super::read(&with_clues(side, &[&clue]), variants).into_iter().flatten() {
                read += puzzle.layout().decor().len().min(1);
                assert_ne!(solver("default").solve(&puzzle).name(), "unknown");
            }
        }
    }
    assert!(read > 200);
}

#[test]
fn the_terminal_lists_what_it_cannot_draw_and_a_picture_draws_it() {
    let text = with_clues(
        4,
        &["thermo r1c1-r1c3", "killer 3 r3c1 r3c2", "thermo r2c1 r2c2", "sandwich 0 r4c1 r4c2"],
    );
    let told = pipe(&["solve", "--lang", "fr", "-"], &text).stdout;
    assert!(
        told.contains("\nthermomètre : L1C1-L1C3 ; L2C1 L2C2\nsandwich : 0 L4C1 L4C2\n"),
        "{told}"
    );
    assert!(!told.contains("killer :"), "{told}");
    let picture = pipe(&["explain", "--format", "svg", "-"], &text).stdout;
    assert_eq!(picture.matches("mark trail rim-grey").count(), 2, "{picture}");
    assert!(
        picture.contains(r#"<text x="-50" y="363" font-size="38" class="mark-label">0</text>"#)
    );
}

#[test]
fn a_grid_wide_kind_is_a_variant() {
    let listed = one(&with_clues(6, &["non-consecutive"]), &[]);
    let asked = one(&".".repeat(36), &["non-consecutive"]);
    assert_eq!(asked.graph().units().len(), listed.graph().units().len());
    assert_eq!(asked.to_json()["variants"], json!(["non-consecutive"]));
}

#[test]
fn a_setter_learns_the_true_candidates_and_what_is_redundant() {
    let clues = ["thermo r1c1-r1c4", "odd r1c1", "greater-than r2c2 r2c1"];
    let loose =
        pipe(&["solve", "--candidates", "--format", "json", "-"], with_clues(4, &clues)).json();
    let candidates = loose[0]["true_candidates"].as_array().unwrap();
    assert_eq!(json!(candidates[..9]), json!(["1", "2", "3", "4", "3", "4", "12", "12", "24"]));

    let tight = json!({"size": 4, "givens": "......1.21......", "clues": clues}).to_string();
    let found = pipe(&["solve", "--redundant", "--format", "json", "-"], &tight).json();
    assert_eq!(found[0]["verdict"], "unique");
    assert_eq!(found[0]["redundant"], json!(["odd r1c1"]));
    assert!(pipe(&["solve", "--redundant", "-"], &tight).stdout.contains("can go:\n  odd r1c1\n"));
}

#[test]
fn the_generator_draws_clues_of_the_kinds_asked() {
    for (variant, kinds) in [
        ("thermo", "thermo"),
        ("arrow", "arrow"),
        ("kropki", "white-dot black-dot"),
        ("whisper,diagonals", "whisper diagonals"),
    ] {
        let made =
            hence(&["generate", "sudoku", "--size", "6", "--variant", variant, "--seed", "1"]);
        let puzzle = one(&made.stdout, &[]);
        let clues = puzzle.layout().clues();
        assert!(
            kinds.split(' ').all(|kind| clues.iter().any(|it| it.starts_with(kind))),
            "{clues:?}"
        );
        let trace = solver("default").explain(&puzzle);
        assert_eq!((trace.outcome(), trace.grid()), (Outcome::Solved, solution(&puzzle)));
    }
}
