//! The worked examples of SudokuRB's manual, and the two lines that define placement bounds.

mod support;

use hence::graph::CellId;
use hence::{Outcome, Puzzle};
use serde_json::json;
use support::{hence, solver};

/// The first row of an otherwise empty grid after one rule has run dry. One digit is a given.
fn after(rule: &str, row: &str) -> String {
    let row: Vec<&str> = row.split(' ').collect();
    let cells: String =
        row.iter().map(|marks| if marks.len() == 1 { marks } else { "." }).collect();
    let candidates = [row, vec!["123456789"; 72]].concat();
    let position = json!({"cells": cells + &".".repeat(72), "candidates": candidates});
    let puzzle: Puzzle = position.to_string().parse().unwrap();
    let trace = solver(rule).explain(&puzzle);
    assert!(trace.verify().is_complete());
    let grid = trace.position(trace.steps().len());
    let marks =
        |cell| grid.candidates(CellId::new(cell)).iter().map(|v| grid.graph().glyph(v)).collect();
    (0..9).map(marks).collect::<Vec<String>>().join(" ")
}

#[test]
fn hidden_single() {
    assert_eq!(after("hidden-single", "1578 158 158 158 2 3 4 6 9"), "7 158 158 158 2 3 4 6 9");
}

#[test]
fn naked_pair() {
    assert_eq!(after("naked-pair", "14 14 1247 2479 279 3 5 6 8"), "14 14 27 279 279 3 5 6 8");
}

#[test]
fn naked_triple_of_pairs() {
    for rule in ["naked-triple", "naked-triple:widest=2"] {
        assert_eq!(after(rule, "13 16 36 1247 2467 2347 5 8 9"), "13 16 36 247 247 247 5 8 9");
    }
}

#[test]
fn naked_triples() {
    for triple in ["139 139 139", "139 139 39", "139 13 39"] {
        let row = format!("{triple} 1246 2346 2469 5 7 8");
        assert_eq!(after("naked-triple", &row), format!("{triple} 246 246 246 5 7 8"));
        assert_eq!(after("naked-triple:widest=2", &row), row);
    }
}

#[test]
fn naked_quads() {
    for quad in ["1369 1369 139 369", "1369 136 169 369", "1369 136 169 36", "1369 169 13 19"] {
        assert_eq!(
            after("naked-quad", &format!("{quad} 1378 2678 278 4 5")),
            format!("{quad} 78 278 278 4 5")
        );
    }
}

#[test]
fn three_cells_with_four_digits_are_no_triple() {
    let row = "139 1369 19 23 26 4 5 7 8";
    assert_eq!(after("naked-pair,naked-triple,naked-quad", row), row);
}

#[test]
fn twins_leave_the_extra_digit() {
    let puzzle: Puzzle =
        hence::rule::Rule::named("unique-rectangle-1").unwrap().example().unwrap().parse().unwrap();
    let (trace, before) = (solver("unique-rectangle-1").explain(&puzzle), puzzle.grid());
    let step = &trace.steps()[0];
    let (corner, pair) = (step.eliminations()[0].cell(), step.reason().pairs()[0].1);
    assert!(pair.within(before.candidates(corner)));
    assert_eq!(trace.position(1).candidates(corner), before.candidates(corner) - pair);
}

#[test]
fn sudokurb_counts_every_run_and_hands_over_when_stuck() {
    let explain = |path| solver("sudokurb").explain(&support::puzzles(path)[0]);
    let (solved, stuck) = (explain("puzzles/sunday.sdk"), explain("puzzles/beyond-basic.sdk"));
    assert_eq!((solved.outcome(), stuck.outcome()), (Outcome::Solved, Outcome::Stuck));
    for (trace, manual) in [(solved, 0), (stuck, 1)] {
        let (counters, json) = (trace.counters(), serde_json::to_value(&trace).unwrap());
        let runs = counters.runs.unwrap();
        assert_eq!((runs["M"], counters.total_runs), (manual, Some(runs.values().sum())));
        assert_eq!(counters.total, counters.rules.values().sum::<usize>());
        for pair in json["runs"].as_array().unwrap().windows(2) {
            let (phase, progress) = (pair[0][0].as_str().unwrap(), pair[0][1] != 0);
            let following = &"CDEFGHM"["CDEFGHM".find(phase).unwrap() + 1..][..1];
            assert_eq!(pair[1][0], if progress && phase != "C" { "C" } else { following });
        }
    }
}

#[test]
fn placement_bounds() {
    let line = |clue, cells| hence(&["line", "--format", "json", clue, cells]).json().remove(0);
    let open = "??????????";
    assert_eq!(
        line("2 3", open),
        json!({"patterns": 15, "earliest": [1, 4], "latest": [5, 8], "overlap": open, "full": open})
    );
    let result = "?#?.?###??#?";
    assert_eq!(
        line("2 4 2", "???.???#????"),
        json!({"patterns": 6, "earliest": [1, 5, 10], "latest": [2, 6, 11], "overlap": result, "full": result})
    );
}
