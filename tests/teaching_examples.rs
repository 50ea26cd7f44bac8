//! The worked examples of SudokuRB's manual, the two lines that define placement bounds, and the
//! experts' patterns in bare pencil marks.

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

/// What a rule removes at once from pencil marks, which are given by row and column from 0.
fn removed_by(rule: &str, marks: impl Fn(usize, usize) -> String) -> String {
    let candidates = Vec::from_iter((0..81).map(|rank| marks(rank / 9, rank % 9)));
    let puzzle: Puzzle = json!({"candidates": candidates}).to_string().parse().unwrap();
    let trace = solver(rule).explain(&puzzle);
    assert!(trace.verify().is_complete() && trace.outcome() == Outcome::Stuck);
    let graph = puzzle.graph();
    let lost = trace.steps().iter().flat_map(|step| step.eliminations());
    lost.map(|c| format!("{}≠{} ", graph.position(c.cell()), graph.glyph(c.value()))).collect()
}

#[test]
fn a_tridagon_needs_one_diagonal_against_three_and_guardians_that_agree() {
    // One bit for each of the four boxes at the top left says whether its diagonal rises.
    let removed = |rising: u32, guardians: &[(usize, usize, &str)]| {
        removed_by("tridagon", |row, column| {
            let rises = rising >> (row / 3 * 2 + column / 3) & 1 == 1;
            let along = if rises { 3 - row % 3 } else { row };
            let guardian = guardians.iter().find(|it| (it.0, it.1) == (row, column));
            match row < 6 && column < 6 && along % 3 == column % 3 {
                true => format!("123{}", guardian.map_or("", |it| it.2)),
                false => "123456789".to_owned(),
            }
        })
    };
    for rising in 0..16_u32 {
        let lost = if rising.count_ones() % 2 == 1 { "r1c1≠1 r1c1≠2 r1c1≠3 " } else { "" };
        assert_eq!(removed(rising, &[(0, 0, "45")]), lost, "{rising}");
    }
    assert_eq!(removed(8, &[(0, 0, "4"), (3, 3, "4"), (1, 1, "4")]), "");
    assert_eq!(removed(8, &[(0, 0, "4"), (0, 3, "5")]), "");
    assert_eq!(removed(8, &[(0, 0, "4"), (4, 1, "4")]), "r1c2≠4 r3c2≠4 r5c1≠4 r6c1≠4 ");
}

#[test]
fn a_lone_guardian_is_placed() {
    let puzzle = hence::rule::Rule::named("tridagon").unwrap().example().unwrap().parse().unwrap();
    let trace = solver("tridagon").explain(&puzzle);
    assert!(trace.steps()[0].compact(puzzle.graph()).starts_with("tridagon r2c3=9 |"));
}

#[test]
fn two_double_fireworks_fill_a_rectangle() {
    let removed = |stray: (usize, usize)| {
        removed_by("fireworks", |row, column| {
            // Whether the cell is on a line through a corner, and neither in its box nor a wing.
            let is_far = |corner: usize| {
                let off = |other: usize| other / 3 != corner / 3 && other != 4 - corner;
                (row == corner && off(column) || column == corner && off(row))
                    && (row, column) != stray
            };
            let kept = [("12", !is_far(0)), ("34", !is_far(4)), ("56789", true)];
            kept.into_iter().filter(|it| it.1).map(|it| it.0).collect()
        })
    };
    let lost = removed((8, 8));
    for literal in ["r1c1≠3", "r1c1≠9", "r5c5≠1", "r1c5≠5", "r5c1≠5", "r2c2≠1", "r6c4≠4"]
    {
        assert!(lost.contains(literal), "{literal} in {lost}");
    }
    assert_eq!(lost.matches('≠').count(), 2 * 7 + 2 * 5 + 2 * 8);
    assert_eq!(removed((0, 8)), "");
}

#[test]
fn a_band_count_finishes_what_no_line_can_start() {
    let puzzle =
        hence::rule::Rule::named("band-count").unwrap().example().unwrap().parse().unwrap();
    assert!(solver("line-patterns,edge-logic").explain(&puzzle).steps().is_empty());
    let trace = solver("line-patterns,band-count").explain(&puzzle);
    assert!(trace.outcome() == Outcome::Solved && trace.verify().is_complete());
}
