//! Each built-in sudoku technique against the shared cases of that name.

mod support;

use hence::graph::Candidate;
use hence::rule::Rule;
use hence::step::Step;
use hence::{Lang, Puzzle};

#[test]
#[ignore = "needs the shared data"]
fn every_rule_covers_its_cases() {
    // `TECHNIQUE=x-wing` narrows the run to the names that contain it.
    let wanted = std::env::var("TECHNIQUE").unwrap_or_default();
    let (mut tried, mut missed) = (0, Vec::new());
    for case in support::json_lines("sudoku/technique-cases.jsonl") {
        let technique = case["technique"].as_str().unwrap();
        if Rule::named(technique).is_err() || !technique.contains(&wanted) {
            continue;
        }
        let puzzle: Puzzle = case.to_string().parse().unwrap();
        let steps = support::solver(technique).steps(&puzzle).steps;
        support::assert_keeps(&puzzle, &steps, case["solution"].as_str().unwrap());
        let graph = puzzle.graph();
        for (key, part) in [
            ("placements", Step::placements as fn(&Step) -> &[Candidate]),
            ("eliminations", Step::eliminations),
        ] {
            for listed in case[key].as_array().unwrap() {
                let is_listed = |c: &Candidate| {
                    listed[0] == graph.cell_name(c.cell(), Lang::En)
                        && listed[1] == graph.glyph(c.value()).to_string()
                };
                if !steps.iter().flat_map(part).any(is_listed) {
                    missed.push(format!("{} ({technique}): {listed}", case["id"]));
                }
            }
        }
        tried += 1;
    }
    assert!(
        tried > 0 && missed.is_empty(),
        "of {tried} cases, these conclusions are missed: {missed:#?}"
    );
}
