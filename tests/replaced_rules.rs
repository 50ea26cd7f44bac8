//! An outside rule takes the place of a built-in one of its name.

use hence::check::Trust;
use hence::prelude::*;
use hence::rule::Rule;
use hence::{Lang, Narrator, Outcome, Puzzle, Solver, Trace, Verdict};
use serde_json::{Value as Json, json};

mod support;

hence::rule! {
    /// A naked single, under the name of a rule that the search runs.
    name: "hidden-single",
    difficulty: 1.1,
    watches: Cell,
    find: find,
    shape: Shape::count().cells(1..=1),
    wording: |_| "our own words".to_owned(),
}

fn find(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
    let only = grid.candidates(cell).single();
    only.map_or(CONTINUE, |value| out.place(cell, value, || Reason::count([Set::Cell(cell)], [])))
}

const PUZZLE: &str = "1..4.4..2..3..2.";

fn ours() -> Trace {
    support::solver("hidden-single").explain(&PUZZLE.parse().unwrap())
}

fn told(trace: &Trace) -> String {
    Narrator::new(Lang::En).trace(trace)
}

#[test]
fn it_is_the_one_rule_of_that_name() {
    let rules = Rule::all().unwrap();
    let replacing =
        rules.iter().filter(|rule| rule.replaces_built_in() || rule.name() == "hidden-single");
    assert_eq!(replacing.map(|rule| rule.module()).collect::<Vec<_>>(), [module_path!()]);
    assert!(Rule::named("hidden-single").unwrap().replaces_built_in());
}

#[test]
fn its_traces_verify_and_are_told_in_its_words() {
    let read = Trace::from_json(&ours().to_json()).unwrap();
    assert_eq!(read.outcome(), Outcome::Solved);
    assert!(read.verify().is_complete() && read.verify().trusts.is_empty());
    assert!(told(&read).contains("our own words"));
}

/// The command that the tests run has only the built-in rule.
#[test]
fn its_traces_verify_where_it_is_not_linked_in() {
    let verify = |json: &Json| {
        support::pipe(&["verify", "--format", "json", "-"], json.to_string()).json().remove(0)
    };
    let mut stored = json!(ours());
    assert_eq!(
        [&verify(&stored)["valid"], &verify(&stored)["trusts"]],
        [&json!(true), &json!(["rules"])]
    );

    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&a, stored.to_string()).unwrap();
    std::fs::write(&b, json!(support::solver("naked-single").explain(ours().puzzle())).to_string())
        .unwrap();
    let diff = support::hence(&["diff", &a, &b]).stdout;
    assert!(diff.contains("some candidate for") && !diff.contains("one place left"), "{diff}");

    stored["rules"]["hidden-single"]["outside"] = json!(false);
    assert_eq!(verify(&stored)["valid"], false);
}

#[test]
fn traces_of_the_built_in_rule_keep_its_shape_and_words() {
    let run = support::hence(&["explain", "--format", "json", "--order", "hidden-single", PUZZLE]);
    let mut stored = run.json().remove(0);
    for version in [2, 1] {
        stored["version"] = json!(version);
        let read = Trace::from_json(&stored.to_string()).unwrap();
        assert!(read.verify().is_complete() && read.verify().trusts.is_empty());
        assert!(told(&read).contains("one place left") && !told(&read).contains("our own words"));
    }
}

#[test]
fn in_the_first_format_only_the_names_of_that_release_are_built_in() {
    let mut stored = json!(ours());
    stored["version"] = json!(1);
    let verify = |text: String| Trace::from_json(&text).unwrap().verify();
    assert!(!verify(stored.to_string()).is_valid());
    assert_eq!(
        verify(stored.to_string().replace("hidden-single", "later-rule")).trusts,
        [Trust::Rules]
    );
}

#[test]
fn the_search_and_probing_keep_the_built_in_rule() {
    let puzzle: Puzzle = support::puzzles("puzzles/beyond-basic.sdk").remove(0);
    assert!(matches!(Solver::new("basic".parse().unwrap()).solve(&puzzle), Verdict::Unique(_)));
    let steps = support::solver("contradiction").steps(&puzzle).steps;
    let inner = steps.iter().flat_map(|step| step.reason().cases()).flat_map(|case| &case.steps);
    let mut singles = inner.filter(|step| step.rule() == "hidden-single").peekable();
    assert!(singles.peek().is_some());
    assert!(singles.all(|step| matches!(step.reason().bases(), [Set::Places(..)])));
}
