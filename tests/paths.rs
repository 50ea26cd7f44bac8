//! The choice of steps: short paths, small steps, the way to one cell, and last resorts.

mod support;

use hence::graph::CellId;
use hence::rule::Rule;
use hence::step::Step;
use hence::{Hint, Lang, Narrator, Outcome, Puzzle, Trace, Verdict};
use serde_json::json;
use support::{assert_keeps, data, hence, json_lines, puzzles, solution, solver};

/// The usual width takes seconds on these puzzles, in a test's build.
const NARROW: &str = "default@short:width=2";

fn numbered(number: u32) -> Puzzle {
    let trace = &hence(&["explain", "--format=json", "--order=glue", &format!("@{number}")]).stdout;
    Trace::from_json(trace).unwrap().puzzle().clone()
}

fn difficulty(step: &Step) -> f32 {
    Rule::named(step.rule()).unwrap().difficulty()
}

/// The number of hard steps, and their total size.
fn hard(trace: &Trace) -> [usize; 2] {
    let hard = || trace.steps().iter().filter(|step| difficulty(step) >= 4.0);
    [hard().count(), hard().map(|step| step.reason().size()).sum()]
}

fn hardest(trace: &Trace) -> f32 {
    trace.steps().iter().map(difficulty).fold(0.0, f32::max)
}

fn assert_verifies(trace: &Trace) {
    let found = Trace::from_json(&trace.to_json()).unwrap().verify();
    assert!(found.is_complete(), "{found:?} in {}", trace.compact());
}

/// The hard steps of the plain paths and of the short ones, which are held to all that they promise.
fn plain_and_short(order: &str, puzzles: &[Puzzle]) -> [[usize; 2]; 2] {
    let mut solvers = ["default@priority", order].map(solver);
    let mut sums = [[0; 2]; 2];
    for puzzle in puzzles {
        let [plain, short] = solvers.each_mut().map(|solver| solver.explain(puzzle));
        assert_eq!(short.outcome(), Outcome::Solved);
        assert_keeps(puzzle, short.steps(), &solution(puzzle));
        assert_verifies(&short);
        assert!(hardest(&short) <= hardest(&plain), "{}", short.compact());
        for (sum, [steps, size]) in sums.iter_mut().zip([hard(&plain), hard(&short)]) {
            *sum = [sum[0] + steps, sum[1] + size];
        }
    }
    sums
}

#[test]
fn a_short_path_has_fewer_hard_steps_and_smaller_ones() {
    let [plain, short] = plain_and_short(NARROW, &[116, 120].map(numbered));
    assert!(4 * short[0] < 3 * plain[0] && 4 * short[1] < 3 * plain[1], "{plain:?} {short:?}");
}

#[test]
fn every_family_has_short_paths() {
    let [plain, short] = plain_and_short(NARROW, &[numbered(553)]);
    assert!(4 * short[0] < plain[0] && 4 * short[1] < plain[1], "{plain:?} {short:?}");
    // With no hard step to spare, it still drops the eliminations that nothing needs.
    for puzzle in [396, 472].map(numbered) {
        let [plain, short] = ["default", NARROW].map(|order| solver(order).explain(&puzzle));
        assert_verifies(&short);
        assert!(short.outcome() == Outcome::Solved && short.steps().len() < plain.steps().len());
    }
}

#[test]
fn a_short_path_is_the_same_on_any_threads_and_in_the_lab() {
    let run = |jobs| hence(&["explain", "--short", "--format=json", jobs, "@99", "@543", "@99"]);
    let traces = run("--jobs=1").json();
    assert_eq!(traces, run("--jobs=3").json());
    assert_eq!(traces[0], traces[2]);

    let orders = ["--order=default@priority", "--order=default@short"];
    let summary = hence(&["lab", "compare", "--format=json", orders[0], orders[1], "@99"]).json();
    let short = &summary[0]["orders"][1];
    let expected = hard(&Trace::from_json(&traces[0].to_string()).unwrap());
    assert_eq!(json!([short["hard_steps"], short["hard_size"]]), json!(expected));
    assert!(short["comparison"]["differences"]["hard_size"]["mean"].as_f64().unwrap() < 0.0);
}

#[test]
fn the_budget_and_the_width_are_parameters() {
    let puzzle = numbered(120);
    let size = |order: &str| {
        let trace = solver(order).explain(&puzzle);
        assert_verifies(&trace);
        hard(&trace)[1]
    };
    assert!(size(NARROW) < size("default@short:width=0"));
    assert!(size("default@short:width=0") <= size("default@short:budget=0"));
    let error = "basic@short:depth=2".parse::<hence::Order>().unwrap_err().to_string();
    assert_eq!(error, "`short` has no parameter `depth` (it has width, budget)");
}

#[test]
fn a_puzzle_with_no_path_keeps_its_plain_trace() {
    for (text, outcome) in
        [("..343412..434321", Outcome::Stuck), ("12.....3..4.....", Outcome::Contradiction)]
    {
        let puzzle = text.parse().unwrap();
        let short = solver("default@short").explain(&puzzle);
        assert_eq!(short.outcome(), outcome);
        assert_eq!(short.steps(), solver("default").explain(&puzzle).steps());
    }
}

#[test]
fn hints_follow_the_short_path() {
    let (puzzle, mut short) = (numbered(543), solver(NARROW));
    let path = short.explain(&puzzle);
    let first = path.steps().iter().position(|step| difficulty(step) >= 4.0).unwrap();
    let position = puzzle.at(&path.position(first)).unwrap();
    let opening = short.explain(&position).steps()[0].clone();
    assert_eq!(short.hint(&position), Hint::Step(opening.clone()));
    assert_ne!(solver("default@priority").hint(&position), Hint::Step(opening));
}

#[test]
fn default_prefers_a_small_step_and_so_does_its_hint() {
    let puzzle = numbered(120);
    let [first, small] = ["default@priority", "default"].map(|it| solver(it).explain(&puzzle));
    let large = |trace: &Trace| trace.steps().iter().filter(|it| it.reason().size() >= 8).count();
    assert!(large(&small) < large(&first) && hard(&small)[1] < hard(&first)[1]);
    assert_eq!(small.steps(), solver("default").explain_by_rescanning(&puzzle).steps());
    let parting = small.steps().iter().zip(first.steps()).position(|(a, b)| a != b).unwrap();
    let position = puzzle.at(&small.position(parting)).unwrap();
    assert_eq!(solver("default").hint(&position), Hint::Step(small.steps()[parting].clone()));
}

#[test]
fn the_way_to_a_cell_ends_there_and_is_no_longer_than_the_plain_one() {
    for file in ["sunday.sdk", "key.non", "porch.kakuro"] {
        let (puzzle, mut solver) = (&puzzles(format!("puzzles/{file}"))[0], solver("default"));
        let (plain, grid, mut saved) = (solver.explain(puzzle), puzzle.grid(), 0);
        for cell in puzzle.graph().cells().filter(|&cell| grid.is_open(cell)).step_by(7) {
            let fills = |step: &Step| step.placements().iter().any(|it| it.cell() == cell);
            let way = solver.toward(puzzle, cell);
            assert_verifies(&way);
            assert!(fills(way.steps().last().unwrap()));
            let plain = 1 + plain.steps().iter().position(fills).unwrap();
            saved += plain.checked_sub(way.steps().len()).unwrap();
        }
        assert!(saved > 0, "{file}");
    }
}

#[test]
fn a_hint_toward_a_cell_tells_no_more_than_its_level() {
    let hint = |cell, level| {
        hence(&["hint", "1..4.4..2..3..2.", "--format=json", "--cell", cell, "--level", level])
    };
    let full = &hint("r4c4", "3").json()[0];
    let way = full["way"].as_array().unwrap();
    assert_eq!(full["step"], way[0]);
    assert_eq!(way.last().unwrap()["placements"], json!([["r4c4", "1"]]));
    assert_eq!(hint("r4c4", "1").json()[0]["way"], json!(vec![(); way.len()]));
    assert_eq!(hint("r1c1", "3").json()[0]["outcome"], "solved");
    let outside = hint("r5c5", "3");
    assert!(outside.status == 2 && outside.stderr.contains("no cell r5c5"), "{outside:?}");

    let wrong = json!({"givens": "1..4.4..2..3..2.", "cells": "13.4.4..2..3..2."}).to_string();
    let (hint, way) = solver("default").hint_toward(&wrong.parse().unwrap(), CellId::new(15));
    assert!(matches!(hint, Hint::Mistakes { .. }) && way.is_none());
}

#[test]
fn a_last_resort_serves_only_a_puzzle_with_one_solution() {
    let run = |order: &str, puzzle: &Puzzle| solver(order).explain(puzzle);
    let order = "naked-single,contradiction:last-resort";
    let hard = numbered(120);
    assert_eq!(run(order, &hard).outcome(), Outcome::Solved);

    // Pencil marks alone can make it so.
    let (grid, blank) = (hard.grid(), ".".repeat(81).parse::<Puzzle>().unwrap());
    let cells = hard.graph().cells();
    let erased = cells.flat_map(|cell| (hard.graph().values() - grid.candidates(cell)).at(cell));
    assert_eq!(run(order, &blank.with_progress([], erased).unwrap()).outcome(), Outcome::Solved);

    // Without its first given, the puzzle has several solutions.
    let givens = hard.spell_placed(&hard.start().placed[1..]).parse().unwrap();
    let probes = |trace: Trace| trace.steps().iter().any(|step| step.rule() == "contradiction");
    assert!(matches!(solver("basic").solve(&givens), Verdict::Multiple(..)));
    assert!(probes(run("naked-single,contradiction", &givens)) && !probes(run(order, &givens)));

    let default = hence::Order::all().unwrap().spec();
    assert!(default.ends_with(";contradiction:depth=3:last-resort@small"), "{default}");
}

#[test]
fn a_nested_proof_cites_each_lemma_and_states_it_once() {
    let example = Rule::named("nested-forcing-chain").unwrap().example().unwrap();
    let puzzle: Puzzle = example.parse().unwrap();
    let Hint::Step(step) = solver("nested-forcing-chain").hint(&puzzle) else { panic!() };
    let text = Narrator::new(Lang::En).step(1, &puzzle.grid(), &step);
    let lemmas = Vec::from_iter(text.lines().skip(1).map(str::trim_start));
    assert!(!lemmas.is_empty(), "{text}");
    for (number, lemma) in (1..).zip(&lemmas) {
        assert!(lemma.starts_with(&format!("Lemma {number}. ")), "{text}");
        assert!(text.contains(&format!("[lemma {number}]")), "{text}");
    }
}

#[test]
fn a_rule_that_is_left_out_stays_out_of_suppositions() {
    fn uses(step: &Step, rule: &str) -> bool {
        let mut inner = step.reason().cases().iter().flat_map(|case| &case.steps);
        step.rule() == rule || inner.any(|step| uses(step, rule))
    }
    let puzzle = numbered(560);
    let whole = solver("default").explain(&puzzle);
    let probes = |trace: &Trace| {
        Vec::from_iter(trace.steps().iter().filter(|it| !it.reason().cases().is_empty()).cloned())
    };
    assert!(probes(&whole).iter().any(|step| uses(step, "line-patterns")));

    let run = hence(&["explain", "--format=json", "--without=line-patterns", "@560"]);
    let without = Trace::from_json(&run.stdout).unwrap();
    assert_verifies(&without);
    assert!(!probes(&without).is_empty());
    assert!(!without.steps().iter().any(|step| uses(step, "line-patterns")));
}

#[test]
#[ignore = "needs the shared data"]
fn even_a_narrow_beam_shortens_the_paths_of_other_peoples_puzzles() {
    let all = puzzles(data("sudoku/bench/top1465.txt"));
    let [plain, short] = plain_and_short(
        "default@short:width=16",
        &Vec::from_iter(all.into_iter().skip(149).step_by(150)),
    );
    assert!(5 * short[0] < 3 * plain[0] && 2 * short[1] < plain[1], "{plain:?} {short:?}");
}

#[test]
#[ignore = "needs the shared data"]
fn published_nonograms_that_need_depth_are_finished() {
    for line in json_lines("faults/stuck-nonograms.jsonl") {
        let trace = solver("default").explain(&line.to_string().parse().unwrap());
        assert_eq!(trace.outcome(), Outcome::Solved);
        assert_verifies(&trace);
    }
}
