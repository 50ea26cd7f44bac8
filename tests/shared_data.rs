//! Other people's puzzles, with answers that other programs gave.

mod support;

use hence::{Outcome, Puzzle, Trace, Verdict};
use support::{assert_keeps, data, hence, puzzles, solution, solver, table};

fn assert_verifies(trace: &Trace) {
    let found = Trace::from_json(&trace.to_json()).unwrap().verify();
    assert!(found.is_complete(), "{found:?} in {}", trace.compact());
}

#[test]
#[ignore = "needs the shared data"]
fn rated_and_sized_sudoku_get_their_solutions_and_sound_traces() {
    let mut explainer = solver("basic,full-house,unique-rectangle-1");
    for file in ["rated", "sizes/6", "sizes/12", "sizes/16", "sizes/25"] {
        for row in table(&format!("sudoku/{file}.tsv")) {
            let puzzle: Puzzle = row["puzzle"].parse().unwrap();
            assert_eq!(solution(&puzzle), row["solution"]);
            let trace = explainer.explain(&puzzle);
            assert_keeps(&puzzle, trace.steps(), &row["solution"]);
            assert_verifies(&trace);
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_speed_sets_are_unique_and_basic_finishes_what_the_sudoku_crate_does() {
    let (mut basic, mut phased) = (solver("basic"), solver("sudokurb"));
    for (file, finished) in
        [("random", 8082), ("17-clue", 42_828), ("top1465", 323), ("hardest", 0)]
    {
        let mut solved = 0;
        for (index, puzzle) in puzzles(data(&format!("sudoku/bench/{file}.txt"))).iter().enumerate()
        {
            let Verdict::Unique(values) = basic.solve(puzzle) else {
                panic!("{}", puzzle.to_json())
            };
            // Read back as givens, a grid that repeats a digit would be refused.
            let grid = puzzle.spell(values.iter().copied().map(Some));
            assert!(grid.parse::<Puzzle>().is_ok());
            assert!(
                puzzle
                    .start()
                    .placed
                    .iter()
                    .all(|given| values[given.cell().index()] == given.value())
            );

            let (trace, other) = (basic.explain(puzzle), phased.explain(puzzle));
            solved += usize::from(trace.outcome() == Outcome::Solved);
            for trace in [&trace, &other] {
                assert_keeps(puzzle, trace.steps(), &grid);
                assert!(trace.verify().is_complete(), "{}", trace.compact());
            }
            if index % 20 == 0 {
                assert_eq!(trace.steps(), basic.explain_by_rescanning(puzzle).steps());
            }
        }
        assert!(solved >= finished, "{file}: {solved}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_line_case() {
    for mut case in support::json_lines("nonogram/line-cases.jsonl") {
        let mut take = |key| case.as_object_mut().unwrap().remove(key).unwrap();
        let (clue, cells) = (take("clues").to_string().replace(['[', ']'], ""), take("line"));
        let result = hence(&["line", "--format", "json", &clue, cells.as_str().unwrap()]);
        assert_eq!((result.status, result.json()), (0, vec![case]), "{clue} {cells}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn bounds_and_line_patterns_finish_exactly_the_nonograms_that_they_should() {
    let rows = table("nonogram/expected.tsv");
    for row in rows
        .iter()
        .filter(|row| row["file"].ends_with(".non") && !row["file"].starts_with("colour"))
    {
        let puzzle = puzzles(data(&format!("nonogram/{}", row["file"]))).remove(0);
        for (order, column) in
            [("overlap,out-of-reach", "overlap_solvable"), ("line-patterns", "line_solvable")]
        {
            let trace = solver(order).explain(&puzzle);
            assert_eq!(
                trace.outcome() == Outcome::Solved,
                row[column] == "yes",
                "{} by {order}",
                row["file"]
            );
            assert_eq!(trace.steps(), solver(order).explain_by_rescanning(&puzzle).steps());
            assert_verifies(&trace);
            if row["verdict"] == "unique" {
                assert_keeps(&puzzle, trace.steps(), &row["solution"]);
            }
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn no_rule_falls_into_a_trap() {
    for row in table("input/traps/expected.tsv") {
        let path = data(&format!("input/traps/{}", row["file"]));
        let run = |args: &[&str]| {
            hence(
                &[
                    args,
                    &["--format", "json", "--variant", &row["variant"], path.to_str().unwrap()],
                ]
                .concat(),
            )
        };
        let answer = run(&["solve"]).json().remove(0);
        assert_eq!(answer["verdict"], row["outcome"], "{}", row["file"]);
        if row["outcome"] == "invalid" {
            continue;
        }
        let uniqueness =
            hence::rule::Rule::all().unwrap().into_iter().filter(|rule| rule.assumes_unique());
        let eager = uniqueness.map(|rule| rule.name()).collect::<Vec<_>>().join(",")
            + ",basic,line-patterns";
        let trace = Trace::from_json(&run(&["explain", "--order", &eager]).stdout).unwrap();
        assert!(
            trace.verify().is_complete()
                && (row["outcome"] == "unique" || !trace.verify().assumes_unique)
        );
        assert_keeps(trace.puzzle(), trace.steps(), answer["solution"].as_str().unwrap());
        assert!(row["outcome"] != "unique" || answer["solution"] == row["answer"]);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_experts_patterns_open_a_third_of_the_hardest_sudoku() {
    const PATTERNS: [&str; 5] = ["fireworks", "tridagon", "junior-exocet", "sk-loop", "msls"];
    let mut experts = solver(&format!("basic,{}", PATTERNS.join(",")));
    let mut fires = |puzzle: &hence::Puzzle, rules: &[&str]| {
        let trace = experts.explain(puzzle);
        assert_verifies(&trace);
        trace.steps().iter().any(|step| rules.contains(&step.rule()))
    };
    let hardest = support::puzzles(support::data("sudoku/bench/hardest.txt"));
    let opened = hardest.iter().step_by(50).filter(|puzzle| fires(puzzle, &PATTERNS)).count();
    assert!(3 * opened >= hardest.len() / 50, "{opened}");
    let odd = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
    assert!(fires(&odd.parse().unwrap(), &["tridagon"]));
    let even = &support::puzzles(support::data("faults/even-tridagon.json"))[0];
    assert!(!fires(even, &["tridagon"]));
}
