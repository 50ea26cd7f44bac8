//! Other people's kakuro, variants and large grids, with answers that other programs gave.

use hence::{Puzzle, Verdict};

use super::support::{data, hence, puzzles, solution, solver, table};
use super::{assert_explained, one};

/// The verdict must be `multiple`, with two different grids that both meet every unit.
fn assert_several(puzzle: &Puzzle) {
    let Verdict::Multiple(first, second) = solver("default").solve(puzzle) else {
        panic!("{}", puzzle.to_json())
    };
    assert_ne!(first, second);
    for values in [first, second] {
        assert!(puzzle.start().placed.iter().all(|c| values[c.cell().index()] == c.value()));
        for unit in puzzle.graph().units().map(|unit| puzzle.graph().unit(unit)) {
            let held: Vec<_> = unit.cells().iter().map(|cell| values[cell.index()]).collect();
            assert!(unit.constraint().accepts(&held), "{unit}");
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_kakuro_is_solved_explained_and_written_as_an_address() {
    let rows = table("kakuro/expected.tsv");
    assert_eq!(rows.len(), 186);
    for row in rows {
        let path = data(&format!("kakuro/{}", row["file"]));
        let puzzle = puzzles(&path).remove(0);
        let address = hence(&["convert", path.to_str().unwrap(), "--to", "url"]).stdout;
        assert_eq!(one(&address, &[]).to_json(), puzzle.to_json());
        if row["verdict"] == "multiple" {
            assert_several(&puzzle);
        } else {
            assert_eq!(solution(&puzzle), row["solution"], "{}", row["file"]);
            assert_explained(&puzzle, &row["solution"]);
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_variant_and_size_is_solved_and_explained() {
    for file in [
        "variants/jigsaw",
        "variants/killer",
        "variants/x",
        "sizes/6",
        "sizes/12",
        "sizes/16",
        "sizes/25",
    ] {
        for row in table(&format!("sudoku/{file}.tsv")) {
            let puzzle = one(&row["puzzle"], &[]);
            assert_eq!(solution(&puzzle), row["solution"]);
            assert_explained(&puzzle, &row["solution"]);
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_sparse_grids_have_several_solutions() {
    let sparse = puzzles(data("sudoku/sizes/25-sparse.txt"));
    assert_eq!(sparse.len(), 3);
    sparse.iter().for_each(assert_several);
}

#[test]
#[ignore = "needs the shared data"]
fn the_variant_traps_are_explained() {
    let rows =
        table("input/traps/expected.tsv").into_iter().filter(|row| !row["variant"].is_empty());
    let explained = rows.map(|row| {
        let text = std::fs::read_to_string(data(&format!("input/traps/{}", row["file"]))).unwrap();
        let puzzle = one(&text, &row["variant"].split(',').collect::<Vec<_>>());
        assert_eq!(solution(&puzzle), row["answer"]);
        assert_explained(&puzzle, &row["answer"]);
    });
    assert_eq!(explained.count(), 3);
}

#[test]
#[ignore = "needs the shared data"]
fn setters_puzzles_are_read_rightly_or_refused_by_name() {
    for row in table("variant.tsv") {
        let (id, set) = (&row["id"], &*row["set"]);
        let puzzle = match super::read(&row["puzzle"], &[]).remove(0) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                assert!(set == "beyond" && error.contains('`'), "{id}: {error}");
                continue;
            }
        };
        let warnings = puzzle.warnings(hence::Lang::En);
        assert!(set != "prose" || !warnings.is_empty(), "{id}");
        assert_eq!(warnings.iter().any(|it| it.contains("solution")), id == "f81", "{id}");
        assert_eq!(one(&puzzle.to_input(), &[]).to_json(), puzzle.to_json(), "{id}");
        // The slowest take seconds each, and the benchmark has them.
        if row["iss_ms"].parse::<f64>().unwrap() < 100.0 {
            let verdict = solver("default").solve(&puzzle);
            assert_eq!(verdict.name(), row["verdict"], "{id}");
            if let Verdict::Unique(values) = verdict {
                assert_eq!(puzzle.spell(values.into_iter().map(Some)), row["solution"], "{id}");
            }
        }
        if row["format"] == "fpuzzles" {
            let link = puzzle.layout().write(&puzzle, "fpuzzles").expect(id);
            // The format groups clues by kind, so their order is not kept.
            let gist = |puzzle: &hence::Puzzle| {
                let (mut json, mut clues) = (puzzle.to_json(), puzzle.layout().clues());
                json.as_object_mut().and_then(|keys| keys.remove("clues"));
                clues.sort();
                (json, clues)
            };
            assert_eq!(gist(&one(&link, &[])), gist(&puzzle), "{id}");
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn setters_puzzles_are_explained_without_trials() {
    let trials = "contradiction two-way-logic nishio whip braid dynamic nested template";
    let mut easy = hence::rule::Rule::all().unwrap();
    easy.retain(|rule| !trials.split(' ').any(|trial| rule.name().starts_with(trial)));
    easy.retain(|rule| rule.difficulty() <= 5.0);
    easy.sort_by(|a, b| a.difficulty().total_cmp(&b.difficulty()));
    let order = easy.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(",");
    let (rows, mut solver) = (table("variant.tsv"), solver(&order));
    let rows: Vec<_> = rows.iter().filter(|row| row["set"] == "human").step_by(2).collect();
    let finished = rows.iter().filter(|row| {
        let puzzle = one(&row["puzzle"], &[]);
        let trace = solver.explain(&puzzle);
        super::assert_keeps(&puzzle, trace.steps(), &row["solution"]);
        assert!(trace.verify().is_complete(), "{}: {:?}", row["id"], trace.verify().flaw);
        trace.outcome() == hence::Outcome::Solved
    });
    assert!(2 * finished.count() > rows.len());
}

#[test]
#[ignore = "needs the shared data"]
fn pointing_by_knights_and_arrows_that_see_themselves_are_easy() {
    for (file, most) in [("anti-knight.txt", 3.0), ("arrows-plain.toml", 4.5)] {
        let path = data(&format!("faults/{file}"));
        let variant = if most == 3.0 { "anti-knight" } else { "" };
        let rated =
            hence(&["rate", "--format", "json", "--variant", variant, path.to_str().unwrap()])
                .json();
        assert!(!rated.is_empty());
        rated.iter().for_each(|it| assert!(it["rating"].as_f64().unwrap() <= most, "{it}"));
    }
}
