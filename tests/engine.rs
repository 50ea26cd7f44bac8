//! The scheduler, the search and the line solver, each against a plainer way to the same answer.

mod support;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use hence::graph::{Block, Constraint, GraphBuilder, Position, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::{Layout, Scene};
use hence::{Hint, Lang, Order, Outcome, Puzzle, Verdict};
use serde_json::json;
use support::{puzzles, solver};

const LINES: &str = "overlap,out-of-reach,line-patterns";

fn ours() -> Vec<Puzzle> {
    let files = [
        "ladder.sdm",
        "sunday.sdk",
        "beyond-basic.sdk",
        "four.sdk",
        "six.sdk",
        "twelve.sdk",
        "sixteen.sdk",
    ];
    let files = files.into_iter().chain(["key.non", "teapot.non", "lighthouse.non"]);
    files.flat_map(|file| puzzles(format!("puzzles/{file}"))).collect()
}

#[test]
fn the_worklist_gives_the_trace_of_a_scheduler_that_rescans() {
    let mut rng = Rng::with_seed(1);
    let order: Order = format!("basic,full-house,unique-rectangle-1,{LINES}").parse().unwrap();
    let mut names: Vec<&str> = order.rules().map(|rule| rule.name()).collect();
    for _ in 0..8 {
        let mut solver = solver(&names.join(","));
        for puzzle in ours() {
            let trace = solver.explain(&puzzle);
            assert_eq!(
                trace.to_json(),
                solver.explain_by_rescanning(&puzzle).to_json(),
                "{names:?}"
            );
            assert!(trace.verify().is_complete());
        }
        rng.shuffle(&mut names);
    }
}

#[test]
fn a_solver_carries_nothing_from_one_puzzle_to_the_next() {
    let mut reused = solver("sudokurb");
    for puzzle in ours().iter().chain(ours().iter().rev()) {
        assert_eq!(reused.explain(puzzle).to_json(), solver("sudokurb").explain(puzzle).to_json());
    }
}

/// Every solution, by trying every value in every cell.
fn brute_force(puzzle: &Puzzle, so_far: &mut Vec<Value>, found: &mut Vec<Vec<Value>>) {
    let (graph, start) = (puzzle.graph(), puzzle.start());
    let Some(cell) = graph.cells().nth(so_far.len()) else { return found.push(so_far.clone()) };
    for value in graph.values().iter() {
        let here = Candidate::new(cell, value);
        so_far.push(value);
        let finished =
            graph.units_of(cell).map(|u| graph.unit(u)).filter(|u| u.cells().last() == Some(&cell));
        let held = |unit: &hence::graph::Unit| {
            unit.cells().iter().map(|c| so_far[c.index()]).collect::<Vec<_>>()
        };
        if !start.removed.contains(&here)
            && start.placed.iter().all(|given| given.cell() != cell || *given == here)
            && finished.into_iter().all(|unit| unit.constraint().accepts(&held(unit)))
        {
            brute_force(puzzle, so_far, found);
        }
        so_far.pop();
    }
}

fn small_puzzle(rng: &mut Rng) -> Option<Puzzle> {
    let json = if rng.bool() {
        let givens: String =
            (0..16).map(|_| if rng.u8(..3) == 0 { rng.char('1'..='4') } else { '.' }).collect();
        let variants = [json!([]), json!(["diagonals"]), json!(["latin"])];
        json!({"givens": givens, "variants": variants[rng.usize(..3)]})
    } else {
        let picture: Vec<Vec<bool>> =
            (0..4).map(|_| (0..4).map(|_| rng.bool()).collect()).collect();
        let clue = |cells: Vec<bool>| {
            cells.split(|&filled| !filled).map(<[_]>::len).filter(|&n| n > 0).collect()
        };
        let mut rows: Vec<Vec<usize>> = picture.iter().cloned().map(clue).collect();
        let columns: Vec<Vec<usize>> =
            (0..4).map(|x| clue(picture.iter().map(|row| row[x]).collect())).collect();
        rows.swap(0, rng.usize(..2));
        json!({"rows": rows, "columns": columns})
    };
    json.to_string().parse().ok()
}

#[test]
fn verdicts_and_traces_agree_with_brute_force() {
    let (mut rng, mut solver, mut seen) = (Rng::with_seed(2), solver("default"), [0; 3]);
    for puzzle in (0..600).filter_map(|_| small_puzzle(&mut rng)) {
        let mut all = Vec::new();
        brute_force(&puzzle, &mut Vec::new(), &mut all);
        seen[all.len().min(2)] += 1;
        match solver.solve(&puzzle) {
            Verdict::None => assert!(all.is_empty()),
            Verdict::Unique(solution) => assert_eq!(all, [solution]),
            Verdict::Multiple(a, b) => assert!(a != b && all.contains(&a) && all.contains(&b)),
            Verdict::Unknown => panic!("there was no time limit"),
        }
        let trace = solver.explain(&puzzle);
        assert!(trace.verify().is_complete(), "{}", trace.compact());
        for solution in &all {
            support::assert_keeps(
                &puzzle,
                trace.steps(),
                &puzzle.spell(solution.iter().copied().map(Some)),
            );
        }
        assert!(trace.outcome() != Outcome::Contradiction || all.is_empty());
        assert!(trace.outcome() != Outcome::Solved || all.len() == 1);
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

/// A family from outside, with one unit.
#[derive(Debug)]
struct Strip(Arc<Graph>);

impl Layout for Strip {
    fn kind(&self) -> &'static str {
        "strip"
    }
    fn describe(&self, _: Lang) -> String {
        "Strip".into()
    }
    fn graph(&self) -> &Arc<Graph> {
        &self.0
    }
    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        hence::read::position::write(puzzle).into()
    }
    fn draw(&self, _: &Scene) -> String {
        String::new()
    }
}

fn strip(len: usize, values: usize, constraint: Constraint, excluded: Vec<Candidate>) -> Puzzle {
    let mut builder = GraphBuilder::new(('a'..).take(values).map(Symbol::new));
    let cells: Vec<_> =
        (0..len as u16).map(|column| builder.cell(Position { row: 0, column })).collect();
    builder.unit(Role::ROW, cells, constraint);
    Puzzle::new(Arc::new(Strip(Arc::new(builder.build().unwrap()))), Vec::new(), excluded).unwrap()
}

/// A line that has a pattern, with some wrong values ruled out.
fn random_line(rng: &mut Rng, len: usize, values: usize) -> Puzzle {
    let mut picture = vec![Value::BACKGROUND; len];
    for cell in 1..len {
        picture[cell] =
            if rng.bool() { picture[cell - 1] } else { Value::new(rng.usize(..values)) };
    }
    let all = (0..len).flat_map(|cell| {
        (0..values).map(move |v| Candidate::new(CellId::new(cell), Value::new(v)))
    });
    let excluded =
        all.filter(|c| picture[c.cell().index()] != c.value() && rng.u8(..4) == 0).collect();
    strip(len, values, Constraint::Blocks(Block::runs(&picture).collect()), excluded)
}

#[test]
fn line_patterns_leaves_exactly_what_some_pattern_uses() {
    let mut rng = Rng::with_seed(3);
    for (len, values) in [(1, 2), (9, 2), (7, 3), (5, 4)].repeat(40) {
        let (puzzle, mut all) = (random_line(&mut rng, len, values), Vec::new());
        brute_force(&puzzle, &mut Vec::new(), &mut all);
        let trace = solver("line-patterns").explain(&puzzle);
        let grid = trace.position(trace.steps().len());
        for cell in puzzle.graph().cells() {
            assert_eq!(
                grid.candidates(cell),
                all.iter().map(|pattern| pattern[cell.index()]).collect()
            );
        }
    }
}

#[test]
fn lines_across_word_boundaries_agree_with_the_checker() {
    let (mut rng, mut steps) = (Rng::with_seed(4), 0);
    for len in [62, 63, 64, 65, 127, 128, 129, 255, 256, 257, 1000] {
        for values in [2, 2, 3, 5] {
            let trace = solver(LINES).explain(&random_line(&mut rng, len, values));
            assert!(
                trace.outcome() != Outcome::Contradiction && trace.verify().is_complete(),
                "{len} cells"
            );
            steps += trace.steps().len();
        }
    }
    assert!(steps > 500);
}

#[test]
fn a_unit_that_need_not_hold_a_value_has_no_hidden_single() {
    let lacks_c = |cell| Candidate::new(CellId::new(cell), Value::new(2));
    let steps = |len, constraint| {
        solver("hidden-single")
            .steps(&strip(len, 3, constraint, (1..len).map(lacks_c).collect()))
            .steps
    };
    assert_eq!(steps(3, Constraint::ExactlyOnce).len(), 1);
    assert_eq!(steps(2, Constraint::AtMostOnce), []);
}

#[test]
fn a_uniqueness_rule_fires_only_on_a_proven_puzzle() {
    let unique = hence::rule::Rule::named("unique-rectangle-1").unwrap().example().unwrap();
    let fired = |json: serde_json::Value| {
        !solver("unique-rectangle-1").steps(&json.to_string().parse().unwrap()).steps.is_empty()
    };
    assert!(fired(json!({"givens": unique})));
    // The same position, reached by a player's entries on givens that prove nothing.
    assert!(!fired(json!({"givens": ".".repeat(81), "cells": unique})));
}

#[test]
fn a_finished_line_is_judged_even_if_no_rule_looks_at_it() {
    let wrong: Puzzle = json!({"rows": [[1], [1]], "columns": [[1], [1]], "givens": "##/.."})
        .to_string()
        .parse()
        .unwrap();
    let trace = solver("basic").explain(&wrong);
    assert_eq!(trace.outcome(), Outcome::Contradiction);
    assert!(trace.verify().is_complete());
}

#[test]
fn no_time_is_a_timeout_and_no_other_verdict() {
    let mut hurried = solver("default").with_timeout(Duration::ZERO);
    let puzzle = &puzzles("puzzles/twenty-five.sdk")[0];
    assert_eq!(
        (hurried.explain(puzzle).outcome(), hurried.solve(puzzle)),
        (Outcome::Timeout, Verdict::Unknown)
    );
    assert!(hurried.steps(puzzle).timed_out);
    assert_eq!(hurried.hint(puzzle), Hint::Timeout);
}

#[test]
fn a_hint_names_every_mistake_and_nothing_else() {
    let puzzle = &puzzles("puzzles/sunday.sdk")[0];
    let (grid, solution) = (puzzle.grid(), puzzle.unspell(&support::solution(puzzle)).unwrap());
    let open: Vec<CellId> = puzzle.graph().cells().filter(|&cell| grid.is_open(cell)).collect();
    let right = |n: usize| Candidate::new(open[n], solution[open[n].index()].unwrap());
    let wrong = |n: usize| grid.candidates(open[n]).at(open[n]).find(|&c| c != right(n)).unwrap();
    let hint = |entries: &[Candidate], erased: &[Candidate]| {
        solver("basic")
            .hint(&puzzle.clone().with_progress(entries.to_vec(), erased.to_vec()).unwrap())
    };
    let Hint::Mistakes { entries, erased, .. } =
        hint(&[wrong(0), right(30)], &[wrong(5), right(40)])
    else {
        panic!()
    };
    assert_eq!((entries, erased), (vec![wrong(0)], vec![right(40)]));
    assert!(matches!(hint(&[right(30)], &[wrong(5)]), Hint::Step(_)));
    assert_eq!(hint(&(0..open.len()).map(right).collect::<Vec<_>>(), &[]), Hint::Solved);
}

#[test]
fn with_several_solutions_a_hint_faults_only_what_none_allows() {
    for cells in ["1...............", "2..............."] {
        let position =
            json!({"givens": ".".repeat(16), "cells": cells}).to_string().parse().unwrap();
        assert_eq!(solver("basic").hint(&position), Hint::Stuck);
    }
}
