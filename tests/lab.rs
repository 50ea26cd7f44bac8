//! The lab, as a library and as a command, with some plugins planted for it to find.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use hence::lab::{
    Corpus, Ending, Experiment, Journal, Lab, LabError, Objective, Summary, Tidy, minimal_rules,
};
use hence::prelude::*;
use hence::rule::Declaration;
use hence::schedule::{Policy, PolicyPlugin, Task, Worklist};
use hence::{Order, Outcome, Puzzle, Solver};
use serde_json::{Value as Json, json};
use support::{hence, puzzles, solver};

const LADDER: &str = "puzzles/ladder.sdm";
const SINGLES: &str = "naked-single,hidden-single";

macro_rules! planted {
    ($name:literal, $find:expr) => {
        hence::rule! { name: $name, difficulty: 9.0, watches: Grid, find: $find, in_default: false }
    };
}

planted!("planted-useless", |_: &Grid, _: &mut Findings| CONTINUE);
planted!("planted-slow", |_: &Grid, out: &mut Findings| (0..3000).try_for_each(|_| out.tick()));
planted!("planted-endless", |_: &Grid, out: &mut Findings| (0u64..).try_for_each(|_| out.tick()));
planted!("planted-sleeper", |_: &Grid, _: &mut Findings| {
    std::thread::sleep(Duration::from_millis(1));
    CONTINUE
});
planted!("planted-panic", |grid: &Grid, _: &mut Findings| {
    assert!(grid.graph().cells().len() != 36, "no sixes");
    CONTINUE
});
// A last candidate, but only while the first cell is open: a step that progress can lose.
planted!("planted-fickle", |grid: &Grid, out: &mut Findings| {
    let first = CellId::new(0);
    for cell in grid.graph().cells().skip(1).filter(|_| grid.is_open(first)) {
        if let Some(value) = grid.candidates(cell).single() {
            out.place(cell, value, || Reason::count([Set::Cell(cell)], []))?;
        }
    }
    CONTINUE
});
planted!("planted-first", |grid: &Grid, out: &mut Findings| {
    let first = CellId::new(0);
    let value = grid.candidates(first).single();
    value
        .map_or(CONTINUE, |value| out.place(first, value, || Reason::count([Set::Cell(first)], [])))
});

// Guesses that are sometimes right, under a reason that never is.
planted!("planted-guess", |grid: &Grid, out: &mut Findings| {
    let cell = grid.graph().cells().find(|&cell| grid.is_open(cell)).unwrap();
    let value = grid.candidates(cell).iter().next().unwrap();
    out.place(cell, value, || Reason::count([Set::Cell(cell)], []))
});
planted!("planted-denial", |grid: &Grid, out: &mut Findings| {
    out.conflict(Reason::count([Set::Cell(grid.graph().cells().next().unwrap())], []))
});
// Takes a 2 from the second cell and does no more, so that the run is merely stuck.
planted!("planted-eraser", |grid: &Grid, out: &mut Findings| {
    let (cell, two) = (CellId::new(1), grid.graph().value_of('2').unwrap());
    out.eliminate([Candidate::new(cell, two)], || Reason::count([Set::Cell(cell)], []))
});

struct Backwards;

impl Policy for Backwards {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        worklist.awake(worklist.tier()?).last().map(Task::slot)
    }
}

hence::inventory::submit!(PolicyPlugin::new("backwards", || Box::new(Backwards)));

fn experiment(corpus: Corpus, orders: &[&str]) -> Experiment {
    let mut experiment = Experiment::new(corpus);
    experiment.orders = orders.iter().map(|order| order.parse().unwrap()).collect();
    experiment
}

fn ladder(orders: &[&str]) -> Experiment {
    experiment(Corpus::default().file(Path::new(env!("CARGO_MANIFEST_DIR")).join(LADDER)), orders)
}

fn made(what: &str) -> String {
    let args = ["generate", "--format", "json", "--size", "6", "--seed", "1"].into_iter();
    hence(&args.chain(what.split(' ')).collect::<Vec<_>>()).stdout
}

/// Puzzles with each kind of unit: all-different, lines, sums and tables.
fn families() -> Vec<Puzzle> {
    let files = ["sunday.sdk", "six.sdk", "teapot.non", "key.non"].into_iter();
    let sums = ["kakuro", "sudoku --variant killer"].map(|what| made(what).parse().unwrap());
    let table = r#"{"symbols": "123", "units": [{"cells": "r1c1-r1c3", "each": "exactly-once"},
        {"cells": "r1c1-r1c2", "table": ["21", "31", "32"]},
        {"cells": "r1c2-r1c3", "table": ["21", "32", "23"]}]}"#;
    let read = files.flat_map(|file| puzzles(Path::new("puzzles").join(file)));
    read.chain(sums).chain([table.parse().unwrap()]).collect()
}

/// Seeded 9×9 puzzles of all difficulties, as lines.
fn generated(count: usize) -> String {
    let made = hence(&[
        "generate",
        "sudoku",
        "--format",
        "line",
        "--count",
        &count.to_string(),
        "--seed",
        "5",
    ]);
    assert_eq!(made.stdout.lines().count(), count, "{made:?}");
    made.stdout
}

fn timeless(json: Json) -> Json {
    match json {
        Json::Object(map) => {
            let kept = map.into_iter().filter(|(key, _)| !key.starts_with("time_"));
            kept.map(|(key, value)| (key, timeless(value))).collect()
        }
        Json::Array(list) => list.into_iter().map(timeless).collect(),
        other => other,
    }
}

fn figures(summary: &Summary) -> Json {
    timeless(json!(summary))
}

fn journal(folder: &Path) -> Vec<Json> {
    let text = fs::read_to_string(folder.join("journal.jsonl")).unwrap();
    text.lines().map(|line| timeless(serde_json::from_str(line).unwrap())).collect()
}

fn compare(experiment: &Experiment) -> Summary {
    Lab::default().compare(experiment).unwrap()
}

fn rows(folder: &Path, table: Tidy) -> Vec<Json> {
    let journal = Journal::open(folder).unwrap();
    let (mut rows, columns) = (Vec::new(), journal.columns(table).unwrap());
    let each = |row: &[Json]| {
        rows.push(columns.iter().cloned().zip(row.iter().cloned()).collect());
        Ok::<(), LabError>(())
    };
    journal.rows(table, each).unwrap();
    rows
}

#[test]
fn every_policy_reaches_the_same_end_by_steps_that_verify() {
    let rules = "basic;overlap,out-of-reach;line-patterns";
    let mut traces = BTreeSet::new();
    for policy in PolicyPlugin::names() {
        let mut under = solver(&format!("{rules}@{policy}"));
        let mut all = Vec::new();
        for puzzle in puzzles(LADDER).into_iter().chain(families()) {
            let (trace, usual) = (under.explain(&puzzle), solver(rules).explain(&puzzle));
            let (end, usual) = (trace.position(usize::MAX), usual.position(usize::MAX));
            assert!(
                puzzle.graph().cells().all(|c| end.candidates(c) == usual.candidates(c)),
                "{policy}"
            );
            assert!(trace.verify().is_valid(), "{policy}");
            all.push(trace.compact());
        }
        // These rules have no large step for `small` to replace.
        let is_plain = matches!(policy, "priority" | "small");
        assert!(traces.insert(all) || is_plain, "{policy} is another policy's twin");
    }
}

#[test]
fn policies_choose_as_they_say() {
    let puzzle = &puzzles(LADDER)[0];
    let steps = |order: &str| solver(order).explain(puzzle).steps().to_vec();
    let left = |grid: &Grid| -> usize {
        let open = grid.graph().cells().filter(|&cell| grid.is_open(cell));
        open.map(|cell| grid.candidates(cell).len()).sum()
    };
    let after = |step: &Step| {
        let mut grid = puzzle.grid();
        grid.apply(step);
        left(&grid)
    };
    let least = solver("basic").steps(puzzle).steps.iter().map(after).min();
    assert_eq!(Some(after(&steps("basic@best")[0])), least);

    let turns = steps(&format!("{SINGLES}@round-robin"));
    let last: Vec<&str> = turns.iter().rev().take(6).map(Step::rule).collect();
    assert!(last.windows(2).all(|pair| pair[0] != pair[1]), "{last:?}");

    assert_eq!(steps("basic@random:seed=7"), steps("basic@random:seed=7"));
    assert_ne!(steps("basic@random:seed=7"), steps("basic@random:seed=8"));

    // Each step takes the single that has waited longest, or one of those that have waited least.
    for (policy, newest) in [("fifo", false), ("lifo", true)] {
        let mut choices = 0;
        for puzzle in puzzles(LADDER) {
            let (mut grid, mut woke) = (puzzle.grid(), BTreeMap::new());
            let trace = solver(&format!("naked-single@{policy}")).explain(&puzzle);
            for (now, step) in trace.steps().iter().enumerate() {
                for cell in grid.graph().cells().filter(|&cell| grid.is_open(cell)) {
                    grid.candidates(cell).single().map(|_| woke.entry(cell).or_insert(now));
                }
                let times: BTreeSet<usize> = woke.values().copied().collect();
                let due = if newest { times.last() } else { times.first() };
                assert_eq!(woke.remove(&step.placements()[0].cell()).as_ref(), due, "{policy}");
                choices += usize::from(times.len() > 1);
                grid.apply(step);
            }
        }
        assert!(choices > 5);
    }

    // A later tier waits until the earlier has run dry, whatever the policy.
    for policy in ["fifo", "lifo", "round-robin", "best", "random", "adaptive", "backwards"] {
        let tiered = steps(&format!("{SINGLES};pointing,naked-pair@{policy}"));
        assert!(tiered.iter().all(|step| step.rule().ends_with("single")), "{policy}");
    }
    let flat = steps(&format!("{SINGLES},pointing,naked-pair@backwards"));
    assert!(flat.iter().any(|step| !step.rule().ends_with("single")));
}

#[test]
fn an_order_survives_being_written_out() {
    for spec in ["default", "sudokurb", "explainer", "basic;aic:length=6@random:seed=3"] {
        let order: Order = spec.parse().unwrap();
        assert_eq!(Order::from_toml("copy", &order.to_toml()).unwrap().spec(), order.spec());
        assert_eq!(order.spec().parse::<Order>().unwrap().spec(), order.spec());
    }
    let count = |spec: &str| spec.parse::<Order>().unwrap().rules().count();
    assert_eq!(count("x-wing,basic"), count("basic"));
    for (spec, cause) in [
        ("basic@fifi", "did you mean `fifo`"),
        ("basic@fifo:seed=2", "takes no parameter"),
        ("basic@random:seed=x", "random:seed=7"),
        ("basic;", "names no rule"),
    ] {
        assert!(spec.parse::<Order>().unwrap_err().to_string().contains(cause), "{spec}");
    }
}

#[test]
fn compare_agrees_with_separate_explain_runs() {
    let kakuro = made("kakuro");
    let inputs = [LADDER, "puzzles/teapot.non", kakuro.trim()];
    let orders = ["default", "sudokurb", "basic@random:seed=4", "hodoku", "explainer"];
    let options = orders.iter().flat_map(|order| ["--order", order]);
    let args: Vec<&str> =
        ["lab", "compare", "--format", "json"].into_iter().chain(options).chain(inputs).collect();
    let compared = hence(&args);
    assert_eq!(compared.status, 0, "{compared:?}");
    for (order, summary) in orders.iter().zip(compared.json()[0]["orders"].as_array().unwrap()) {
        let traces =
            hence(&[&["explain", "--format", "json", "--order", order], &inputs[..]].concat())
                .json();
        let steps = || traces.iter().flat_map(|trace| trace["steps"].as_array().unwrap());
        assert_eq!(summary["name"], *order);
        assert_eq!(summary["solved"], traces.iter().filter(|t| t["outcome"] == "solved").count());
        assert_eq!(summary["steps"], steps().count());
        for rule in summary["rules"].as_array().unwrap() {
            assert_eq!(rule["steps"], steps().filter(|step| step["rule"] == rule["name"]).count());
        }
        let own = |step: &Json| {
            hence::rule::Rule::named(step["rule"].as_str().unwrap()).unwrap().difficulty()
        };
        let grades = || steps().map(|step| step["difficulty"].as_f64().unwrap_or(own(step).into()));
        let near =
            |key: &str, value: f64| (summary[key].as_f64().unwrap() / value - 1.0).abs() < 1e-4;
        assert!(near("hardest", grades().fold(0.0, f64::max)), "{order}");
        assert!(near("effort", grades().map(|grade| grade * grade).sum()), "{order}");
    }
}

#[test]
fn scans_are_counted_key_by_key() {
    // Three open cells: the rule looks once before each of their steps.
    let corpus = Corpus::default().text("three", "1234341221434...");
    let summary = compare(&experiment(corpus, &["planted-useless,naked-single"]));
    let (order, totals) = (&summary.orders[0], &summary.orders[0].totals);
    let rules: Vec<_> = order.rules.iter().map(|it| (&*it.name, it.scans, it.wasted)).collect();
    assert_eq!(rules, [("planted-useless", 3, 3), ("naked-single", 3, 0)]);
    assert_eq!((totals.scans, totals.wasted, totals.steps), (6, 3, 3));
}

#[test]
fn an_order_does_not_differ_from_itself() {
    let mut twice = ladder(&["basic@random", "basic@random"]);
    twice.shuffles = 2;
    let summary = compare(&twice);
    let comparison = summary.orders[1].comparison.as_ref().unwrap();
    for (measure, it) in comparison.differences.iter().filter(|it| *it.0 != "time_ns") {
        assert_eq!(
            (it.mean, it.interval, it.lower, it.higher),
            (0.0, Some([0.0; 2]), 0, 0),
            "{measure}"
        );
    }
    assert_eq!(comparison.differences["work"].puzzles, 15, "copies are not observations");
    assert!(comparison.differ_most.is_empty());
}

#[test]
fn planted_slow_and_useless_rules_are_found() {
    let orders = ["basic", "planted-slow,basic", "basic,planted-sleeper", "planted-useless,basic"];
    let summary = compare(&ladder(&orders));
    let [_, slow, sleeper, useless] = &summary.orders[..] else { panic!() };
    let differences = &slow.comparison.as_ref().unwrap().differences;
    assert!(differences["work"].is_significant() && differences["work"].mean > 0.0);
    assert_eq!(differences["steps"].mean, 0.0);
    assert_eq!(slow.rules[0].name, "planted-slow");
    // A rule that never ticks shows on the clock, which sleep can only lengthen.
    let sleeper = sleeper.rules.iter().find(|rule| rule.name == "planted-sleeper").unwrap();
    assert!(sleeper.scans > 0 && sleeper.time_ns >= Some(sleeper.scans * 1_000_000));
    assert!(useless.comparison.as_ref().unwrap().differences["wasted"].is_significant());
    assert!(summary.to_string().contains("No step under planted-useless,basic: planted-useless"));

    let ablation = Lab::default().ablate(&ladder(&["planted-useless,basic"])).unwrap();
    let without = ablation.orders.iter().find(|o| o.name == "without planted-useless").unwrap();
    let differences = &without.comparison.as_ref().unwrap().differences;
    assert_eq!((differences["solved"].mean, differences["work"].lower), (0.0, 15));
}

#[test]
fn the_puzzles_that_differ_most_are_ready_for_diff() {
    let summary = compare(&ladder(&["basic", "basic@lifo"]));
    let outliers = &summary.orders[1].comparison.as_ref().unwrap().differ_most;
    let steps = |order: &str, puzzle: &Puzzle| solver(order).explain(puzzle).steps().len() as u64;
    let gap = |puzzle: &Puzzle| steps("basic", puzzle).abs_diff(steps("basic@lifo", puzzle));
    assert_eq!(
        Some(gap(&outliers[0].input.parse().unwrap())),
        puzzles(LADDER).iter().map(gap).max()
    );
    #[cfg(unix)]
    assert!(shell(summary.to_string().lines().last().unwrap()).contains("The traces part at step"));
}

/// What a line of bash writes, with the command on its PATH.
#[cfg(unix)]
fn shell(line: &str) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_hence")).parent().unwrap().display();
    let mut bash = Command::new("bash");
    bash.args(["-c", line]).env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    let run = support::run(bash.env("LC_ALL", "C").current_dir(env!("CARGO_MANIFEST_DIR")), b"");
    run.stdout + &run.stderr
}

#[test]
fn shuffled_copies_are_the_same_puzzle_scanned_otherwise() {
    let (folder, all) = (tempfile::tempdir().unwrap(), [families(), puzzles(LADDER)].concat());
    let monotone = "basic,overlap,out-of-reach,line-patterns";
    let mut shuffled = experiment(Corpus::default().puzzles(all.clone()), &[monotone, "default"]);
    shuffled.shuffles = 4;
    Lab::default().out(folder.path()).compare(&shuffled).unwrap();
    for (number, runs) in rows(folder.path(), Tidy::Runs).chunks(10).enumerate() {
        let distinct = |runs: &[Json], key: &str| {
            runs.iter().map(|r| r[key].to_string()).collect::<BTreeSet<_>>().len()
        };
        assert_eq!(distinct(&runs[..5], "left"), 1, "puzzle {number}");
        assert!(runs[5..].iter().all(|run| run["ending"] == "solved"), "puzzle {number}");
        assert!(distinct(&runs[5..], "work") > 1, "puzzle {number}");
    }
    let first = figures(&compare(&shuffled))["orders"].clone();
    shuffled.seed = 2;
    assert_ne!(first, figures(&compare(&shuffled))["orders"]);
}

#[test]
fn a_panic_or_a_spent_budget_costs_one_marked_result() {
    let corpus = Corpus::default().puzzles(
        ["four", "six", "four"].iter().flat_map(|name| puzzles(format!("puzzles/{name}.sdk"))),
    );
    let mut faulty = experiment(corpus, &["basic", "planted-panic,basic", "planted-endless,basic"]);
    faulty.budget = 50_000_000;
    let summary = Lab::default().jobs(1).compare(&faulty).unwrap();
    let solved: Vec<u64> = summary.orders.iter().map(|order| order.solved).collect();
    assert_eq!((solved, summary.marked), (vec![3, 2, 0], 4));
    let panic = summary.marks.iter().find(|mark| mark.ending == Ending::Panic).unwrap();
    assert_eq!((panic.puzzle, panic.order), (2, 1));
    assert!(panic.note.starts_with("planted-panic") && panic.note.contains("no sixes"));
    let endless = &summary.orders[2];
    assert_eq!(endless.endings[&Ending::Budget], 3);
    assert!(
        (150_000_000..151_000_000).contains(&endless.totals.work),
        "giving up must not look fast"
    );
    assert_eq!(figures(&summary), figures(&Lab::default().jobs(3).compare(&faulty).unwrap()));

    (faulty.budget, faulty.timeout) = (u64::MAX, Some(Duration::from_millis(20)));
    assert_eq!(compare(&faulty).orders[2].endings[&Ending::Timeout], 3);
}

#[test]
fn ablation_shows_what_rules_are_worth_and_which_subsume_which() {
    let order = format!("{SINGLES},pointing,claiming,locked-pair,naked-pair,aic");
    let corpus = Corpus::default().text("generated", generated(150));
    let summary = Lab::default().ablate(&experiment(corpus.clone(), &[&order])).unwrap();
    let solved =
        |name: &str| summary.orders.iter().find(|order| order.name == name).unwrap().solved;
    let alone = |order: &str| compare(&experiment(corpus.clone(), &[order])).orders[0].solved;
    assert_eq!(solved("without aic"), alone(order.trim_end_matches(",aic")));
    assert_eq!(solved("base with pointing"), alone(&format!("{SINGLES},pointing")));
    assert!(
        solved("base") < solved("base with naked-pair") && solved("without aic") < solved(&order)
    );
    let subsumptions = summary.subsumptions.unwrap();
    let by = |rule: &str| &subsumptions.iter().find(|it| it.rule == rule).unwrap().subsumed_by;
    assert!(by("locked-pair").contains(&"naked-pair".to_owned()));
    assert!(!by("naked-pair").contains(&"locked-pair".to_owned()) && by("aic").is_empty());
}

#[test]
fn a_minimal_set_solves_its_puzzle_and_has_no_rule_to_spare() {
    for puzzle in families() {
        let minimal = minimal_rules(&ladder(&["default"]), &puzzle).unwrap().unwrap();
        let solves =
            |order: Order| Solver::new(order).explain(&puzzle).outcome() == Outcome::Solved;
        assert!(solves(minimal.spec().parse().unwrap()));
        assert!(
            minimal.rules().all(|rule| !solves(minimal.clone().without([rule.name()]).unwrap()))
        );
    }
    let hard = &puzzles("puzzles/beyond-basic.sdk")[0];
    assert!(minimal_rules(&ladder(&["basic"]), hard).unwrap().is_none());
}

#[test]
fn basic_is_confluent_and_a_rule_that_loses_steps_is_named() {
    let corpus = Corpus::default().text("generated", generated(300));
    let test =
        |order: &str| Lab::default().confluence(&experiment(corpus.clone(), &[order])).unwrap();
    let basic = test("basic");
    assert_eq!((basic.divergent, basic.marked, basic.orders.len()), (Some(0), 0, 9));
    assert!(basic.orders[0].solved < 300, "stuck positions are the ones that can differ");

    let real = format!("{SINGLES},xy-wing,hidden-rectangle");
    let planted = "planted-first,planted-useless,planted-fickle";
    for (order, culprit) in [(&*real, "hidden-rectangle"), (planted, "planted-fickle")] {
        let faults = test(order).faults.unwrap();
        assert!(
            !faults.is_empty() && faults.iter().all(|it| it.rule.starts_with(culprit)),
            "{faults:?}"
        );
        let example = &faults[0].example;
        let position: Puzzle = example.position.parse().unwrap();
        let [a, b] = example.orders.each_ref().map(|order| solver(order).explain(&position));
        assert!(!a.diff(&b).same_end, "{example:?}");
        assert!(a.steps().len().min(b.steps().len()) <= 5, "{example:?}");
        assert!(example.orders[0].split(',').count() <= 3, "{example:?}");
    }
}

#[test]
fn the_search_moves_a_slow_rule_back_and_reports_on_other_puzzles() {
    let (folder, lines) = (tempfile::tempdir().unwrap(), generated(60));
    // Each puzzle stands twice, and must not fall on both sides.
    let corpus = Corpus::default().text("twice", lines.repeat(2));
    let mut wanted = experiment(corpus, &["planted-slow,jellyfish,basic,overlap"]);
    wanted.search.trials = 30;
    let found = Lab::default().jobs(1).out(folder.path()).search(&wanted).unwrap();
    assert_eq!((found.trained_on, found.held_out.puzzles), (30, 60));
    let [given, best, default] = &found.held_out.orders[..] else { panic!() };
    assert_eq!((best.solved, &*default.name), (given.solved, "default"));
    assert!(best.totals.work * 10 < given.totals.work);
    assert!(found.random.orders.iter().skip(1).all(|random| random.name.starts_with("random")));
    let rules = |order: &Order| order.rules().map(|rule| rule.name()).collect::<BTreeSet<_>>();
    assert_eq!(
        rules(&Order::from_toml("file", &found.order_file).unwrap()),
        rules(&wanted.orders[0])
    );

    let log = folder.path().join("search.jsonl");
    let whole = fs::read(&log).unwrap();
    fs::write(&log, &whole[..whole.len() * 2 / 3]).unwrap();
    let resumed = Lab::default().jobs(3).out(folder.path()).search(&wanted).unwrap();
    assert_eq!(timeless(json!(resumed)), timeless(json!(found)));
    assert_eq!(fs::read(&log).unwrap(), whole);

    for (objective, measure) in [(Objective::Steps, "steps"), (Objective::Effort, "effort")] {
        wanted.orders = vec!["pointing,claiming,naked-pair,basic".parse().unwrap()];
        wanted.search.objective = objective;
        let found = Lab::default().search(&wanted).unwrap();
        let gain = &found.held_out.orders[1].comparison.as_ref().unwrap().differences[measure];
        assert!(gain.mean < 0.0 && gain.is_significant(), "{gain:?}");
    }
}

#[test]
fn merged_shards_and_any_number_of_threads_equal_the_single_run() {
    type Method = fn(&Lab, &Experiment) -> Result<Summary, LabError>;
    let corpus = Corpus::default().text("some", generated(80) + "7..3.\n").puzzles(families());
    let methods: [(Method, &[&str]); 3] = [
        (Lab::compare, &["basic", "sudokurb", "default@adaptive"]),
        (Lab::ablate, &["sudokurb"]),
        (Lab::confluence, &["planted-first,planted-fickle"]),
    ];
    for (method, orders) in methods {
        let (folder, mut it) = (tempfile::tempdir().unwrap(), experiment(corpus.clone(), orders));
        it.shuffles = 1;
        let at = |name: &str| folder.path().join(name);
        let single = method(&Lab::default().jobs(1).out(at("single")), &it).unwrap();
        assert_eq!((single.invalid, single.errors.len()), (1, 1));
        assert_ne!(single.divergent, Some(0));
        assert_eq!(figures(&method(&Lab::default().jobs(4), &it).unwrap()), figures(&single));
        let shards = ["3/3", "1/3", "2/3"].map(|shard| {
            method(&Lab::default().shard(shard.parse().unwrap()).out(at(&shard[..1])), &it)
                .unwrap();
            Journal::open(at(&shard[..1])).unwrap()
        });
        assert_eq!(
            figures(&Journal::merge(&shards, Some(&at("merged"))).unwrap()),
            figures(&single)
        );
        assert_eq!(journal(&at("merged")), journal(&at("single")));
    }
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_unfinished_shards() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    for (name, options) in [
        ("1", "--shard 1/2"),
        ("2", "--shard 2/2"),
        ("cut", "--shard 2/2"),
        ("seed", "--shard 2/2 --seed 2"),
        ("corpus", "--shard 2/2 puzzles/six.sdk"),
        ("orders", "--shard 2/2 --without x-wing"),
        ("thirds", "--shard 2/3"),
    ] {
        let args = ["lab", "compare", "--order", "basic", LADDER, "--out", &at(name)];
        assert_eq!(hence(&[&args[..], &options.split(' ').collect::<Vec<_>>()].concat()).status, 0);
    }
    let cut = Path::new(&at("cut")).join("journal.jsonl");
    fs::write(&cut, fs::read_to_string(&cut).unwrap().trim_end()).unwrap();
    for (others, cause) in [
        (&[][..], "missing 1 of 2 shards: 2/2"),
        (&["2", "2"], "shard 2/2 is repeated"),
        (&["cut"], "unfinished"),
        (&["seed"], "its seed is not"),
        (&["corpus"], "its corpus is not"),
        (&["orders"], "its list of orders is not"),
        (&["thirds"], "its number of shards is not"),
        (&["nowhere"], "no results here"),
    ] {
        let folders: Vec<String> = ["1"].iter().chain(others).map(|name| at(name)).collect();
        let run = hence(
            &["lab", "merge"].into_iter().chain(folders.iter().map(|it| &**it)).collect::<Vec<_>>(),
        );
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
    let other = hence(&["lab", "compare", "--order", "basic", LADDER, "--out", &at("1")]);
    assert!(other.status == 2 && other.stderr.contains("another shard"), "{other:?}");
}

#[test]
fn a_journal_cut_anywhere_resumes_and_a_damaged_one_is_refused() {
    let (folder, it) = (tempfile::tempdir().unwrap(), ladder(&["basic", SINGLES]));
    let (lab, path) = (Lab::default().out(folder.path()), folder.path().join("journal.jsonl"));
    let whole = figures(&lab.compare(&it).unwrap());
    let (bytes, lines) = (fs::read(&path).unwrap(), journal(folder.path()));
    let ends = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').flat_map(|at| [at, at + 1]);
    for length in ends.chain((0..bytes.len()).step_by(997)) {
        fs::write(&path, &bytes[..length]).unwrap();
        assert_eq!(figures(&lab.compare(&it).unwrap()), whole, "cut at {length}");
        assert_eq!(journal(folder.path()), lines);
        // What was there is kept with its times, and so was not run again.
        let kept = bytes[..length].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert_eq!(fs::read(&path).unwrap()[..kept], bytes[..kept]);
    }
    let text = String::from_utf8(bytes).unwrap();
    let third = format!("{}\n", text.lines().nth(2).unwrap());
    for damaged in [
        text.replace(&third, ""),
        text.replace(&third, &third.repeat(2)),
        text.replace(&third, "{\n"),
    ] {
        fs::write(&path, &damaged).unwrap();
        assert!(lab.compare(&it).unwrap_err().to_string().contains("this line is damaged"));
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn a_run_that_is_killed_or_fills_the_disk_resumes_to_the_single_run() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let (corpus, out) = (at("corpus.txt"), at("killed"));
    fs::write(&corpus, generated(100).repeat(30)).unwrap();
    let args = [
        "lab",
        "compare",
        "--order",
        "basic",
        "--policy",
        "priority,fifo",
        "--format",
        "json",
        &corpus,
    ];
    let single = hence(&[&args[..], &["--out", &at("single")]].concat());
    let size =
        |name: &str| fs::metadata(Path::new(name).join("journal.jsonl")).map_or(0, |it| it.len());

    let args = [&args[..], &["--out", &out]].concat();
    #[cfg(unix)]
    {
        let refused = shell(&format!("trap '' XFSZ; ulimit -f 100; hence {}", args.join(" ")));
        assert!(refused.contains("journal.jsonl: cannot write it"), "{refused}");
    }
    let mut child = support::command(&args).stdout(Stdio::null()).spawn().unwrap();
    while size(&out) < size(&at("single")) / 4 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = hence(&args);
    assert_eq!(timeless(resumed.json().remove(0)), timeless(single.json().remove(0)));
    assert_eq!(journal(out.as_ref()), journal(at("single").as_ref()));

    let lock = fs::File::open(Path::new(&out).join("journal.lock")).unwrap();
    lock.lock().unwrap();
    assert!(hence(&args).stderr.contains("another process is writing it"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel_and_under_the_job_array_script() {
    let folder = tempfile::tempdir().unwrap();
    let (out, run) = (
        folder.path().display(),
        "compare --order basic --order hodoku --shuffles 2 puzzles/ladder.sdm",
    );
    let figures = |line: String| {
        let written = shell(&line);
        timeless(serde_json::from_str(&written).expect(&written))
    };
    let single = figures(format!("hence lab {run} --format json"));
    let array = "SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=4 SLURM_ARRAY_TASK_COUNT=4";
    for (name, job) in [
        ("parallel", format!("hence lab {run} --jobs 1 --shard {{}}/4 --out {out}/parallel/{{}}")),
        (
            "array",
            format!("env {array} SLURM_ARRAY_TASK_ID={{}} docs/lab.sbatch {out}/array {run}"),
        ),
    ] {
        let merge = format!("hence lab merge --format json {out}/{name}/*");
        assert_eq!(figures(format!("parallel {job} ::: 1 2 3 4 >/dev/null && {merge}")), single);
    }
}

#[test]
fn an_experiment_file_says_what_the_options_do_and_its_slips_are_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(LADDER, folder.path().join("ladder.sdm")).unwrap();
    fs::write(
        folder.path().join("mine.toml"),
        "name = 'mine'\ntiers = [['naked-single'], ['basic']]",
    )
    .unwrap();
    let file = folder.path().join("experiment.toml").to_string_lossy().into_owned();
    let run = |text: &str, options: &[&str]| {
        fs::write(&file, text).unwrap();
        hence(&[&["lab", "compare", "--format", "json", &file], options].concat())
    };
    let text = "corpus = ['ladder.sdm']\norders = ['basic', 'mine.toml']\n\
        policies = ['fifo', 'random']\nshuffles = 1\nseed = 9\nbudget = '2G'\n";
    let mine = folder.path().join("mine.toml").to_string_lossy().into_owned();
    let flags = "lab compare --format json --policy fifo,random --shuffles 1 --seed 9 --budget 2e9 --order basic --order";
    let flags = hence(&flags.split(' ').chain([&*mine, LADDER]).collect::<Vec<_>>());
    let [mut by_file, mut by_flags] =
        [run(text, &[]), flags].map(|run| timeless(run.json().remove(0)));
    assert_ne!(by_file["corpus"].take(), by_flags["corpus"].take());
    assert_eq!(by_file, by_flags);
    assert_eq!(by_file["orders"][3]["name"], "mine@random:seed=9");
    let overridden = run(text, &["--seed", "3", "puzzles/six.sdk"]).json().remove(0);
    assert_eq!((&overridden["seed"], &overridden["puzzles"]), (&json!(3), &json!(1)));

    for (line, place, cause) in [
        ("shufles = 2", "2:1", "did you mean `shuffles`?"),
        ("orders = ['basic', 'naked-singel']", "2:20", "did you mean `naked-single`?"),
        ("orders = ['hodoko']", "2:11", "did you mean `hodoku`?"),
        ("orders = [{ order = 'basic', withot = [] }]", "2:11", "did you mean `without`?"),
        ("policies = ['round-robbin']", "2:13", "did you mean `round-robin`?"),
        ("[search]\nobjective = 'step'", "3:13", "did you mean `steps`?"),
        ("budget = -1", "2:10", "work is a number"),
        ("kind = 'sudoko'", "2:8", "unknown kind"),
        ("version = 2", "2:11", "format 2"),
    ] {
        let run = run(&format!("corpus = ['ladder.sdm']\n{line}"), &[]);
        let located = run.stderr.contains(&format!("experiment.toml:{place}: "));
        assert!(run.status == 2 && located && run.stderr.contains(cause), "{run:?}");
    }
    assert!(run("corpus = ['gone.sdm']", &[]).stderr.contains("gone.sdm: cannot read it"));
    assert!(run("corpas = ['ladder.sdm']", &[]).stderr.contains("did you mean `corpus`?"));
}

#[test]
fn reports_are_self_contained_and_tidy_and_keep_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_string_lossy();
    let titled = puzzles(LADDER).into_iter().map(|it| it.with_title("=<script>,\"x\""));
    let mut it = experiment(Corpus::default().puzzles(titled), &["basic", "basic@lifo"]);
    it.orders[1] = it.orders[1].clone().named("<img src=x>");
    let summary = Lab::default().out(folder.path()).compare(&it).unwrap();

    let page = hence(&["lab", "report", &out]).stdout;
    assert_eq!(page, summary.to_html());
    let direct = hence(&["lab", "compare", "--order", "basic", "--format", "html", LADDER]);
    assert!(direct.status == 0 && direct.stdout.contains("Cactus plot"), "{}", direct.stderr);
    assert!(
        ["<script", "<img", "<link", "url(", "http", "NaN"].iter().all(|it| !page.contains(it))
    );
    for title in [
        "Cactus plot",
        "Candidates left",
        "Paired difference in steps",
        "Cost by rule",
        "Yield by rule",
    ] {
        let figure = &page[page.find(&format!("<h3>{title}")).expect(title)..];
        let svg = &figure[figure.find("<svg").unwrap()..figure.find("<figcaption").unwrap()];
        let svg = roxmltree::Document::parse(svg).unwrap();
        assert!(svg.descendants().any(|mark| mark.attribute("class") == Some("s1")), "{title}");
    }
    for table in ["runs", "rules"] {
        let tidy =
            |format: &str| hence(&["lab", "report", &out, "--format", format, "--table", table]);
        let (lines, text) = (tidy("json").json(), tidy("csv").stdout);
        let steps: u64 = summary.orders.iter().map(|order| order.totals.steps).sum();
        assert_eq!(lines.iter().map(|row| row["steps"].as_u64().unwrap()).sum::<u64>(), steps);
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let column = reader.headers().unwrap().iter().position(|name| name == "steps").unwrap();
        assert_eq!(
            reader.records().map(|row| row.unwrap()[column].parse::<u64>().unwrap()).sum::<u64>(),
            steps
        );
    }
    let titles = hence(&["lab", "report", &out, "--format", "csv", "--table", "puzzles"]).stdout;
    assert!(titles.contains("\n1,\"'=<script>,\"\"x\"\"\","), "{titles}");
}

#[test]
fn stored_results_and_experiments_of_format_1_still_open() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lab-v1");
    let stored = Journal::open(&fixtures).unwrap().summary().unwrap();
    let again = compare(&Experiment::read(fixtures.join("experiment.toml")).unwrap());
    let outline = |it: &Summary| {
        it.orders.iter().map(|o| (o.name.clone(), o.solved, o.totals.runs)).collect::<Vec<_>>()
    };
    assert!(stored.complete && stored.orders[0].totals.steps > 0);
    assert_eq!(outline(&stored), outline(&again));
    assert_eq!(rows(&fixtures, Tidy::Rules)[0]["guessed"], Json::Null);
    let steps = hence(&["lab", "report", "tests/fixtures/lab-v1", "--table", "steps"]);
    assert!(steps.status == 2 && steps.stderr.contains("kept no steps"), "{steps:?}");
}

#[test]
fn an_order_of_format_1_still_opens() {
    let order = Order::from_toml("file", include_str!("fixtures/order-v1.toml")).unwrap();
    let spec = "naked-single,hidden-single;naked-subset:size=6,aic:length=6@random:seed=7";
    assert_eq!((order.name(), &*order.spec()), ("mine", spec));
}

planted!("planted-priced", |_: &Grid, _: &mut Findings| CONTINUE);
hence::inventory::submit!(hence::lab::Costs::new(include_str!("fixtures/costs-v1.toml")));

#[test]
fn a_table_of_costs_of_format_1_prices_its_rules() {
    let summary = compare(&ladder(&["planted-priced,basic"]));
    let priced = summary.orders[0].rules.iter().find(|it| it.name == "planted-priced").unwrap();
    assert!(priced.scans > 0 && priced.work >= priced.scans * 1_000_000, "{priced:?}");
}

#[test]
fn orders_and_experiments_take_keys_in_any_case_and_in_french() {
    let text = "Politique = 'fifo'\n'Règles' = [{ Nom = 'naked-subset', TAILLE = 6 }]";
    assert_eq!(Order::from_toml("file", text).unwrap().spec(), "naked-subset:size=6@fifo");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("essai.toml");
    fs::write(&file, "\u{feff}Corpus = ['@1-3']\r\nOrdres = ['basic']\r\nGraine = 9\r\n").unwrap();
    let read = hence(&["lab", "compare", "--format", "json", file.to_str().unwrap()]).json();
    assert_eq!((&read[0]["orders"][0]["name"], &read[0]["puzzles"]), (&json!("basic"), &json!(3)));
    assert_eq!(Experiment::read(&file).unwrap().seed, 9);
}

#[test]
fn the_presets_that_the_search_found_keep_their_gains() {
    let corpus = Corpus::default().text("unseen", generated(200));
    let summary = compare(&experiment(corpus, &["default", "fastest", "shortest"]));
    let [default, fastest, shortest] = &summary.orders[..] else { panic!() };
    assert_eq!((fastest.solved, shortest.solved), (default.solved, default.solved));
    assert!(fastest.totals.work * 2 < default.totals.work);
    assert!(shortest.totals.steps < default.totals.steps);
}

#[test]
fn calibration_prices_every_rule_that_runs() {
    let table = hence::lab::calibrate(&ladder(&["basic,planted-sleeper"])).unwrap();
    let table: toml::Table = toml::from_str(&table).unwrap();
    let rules = "basic".parse::<Order>().unwrap().rules().count();
    assert_eq!(table["prices"].as_table().unwrap().len(), rules + 1);
    assert!(table["prices"]["planted-sleeper"][0].as_integer() >= Some(1_000_000));
}

hence::inventory::submit!(hence::schedule::Preset::new("ouroboros", "rules = ['ouroboros']"));

#[test]
fn a_preset_that_lists_itself_is_refused() {
    assert!("ouroboros".parse::<Order>().unwrap_err().to_string().contains("lists itself"));
}

#[test]
fn a_journal_of_format_2_still_opens() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lab-v2");
    let stored = Journal::open(&fixture).unwrap().summary().unwrap();
    assert!(stored.complete && stored.provenance.verify);
    let steps: u64 = stored.orders.iter().map(|order| order.totals.steps).sum();
    assert_eq!(rows(&fixture, Tidy::Steps).len() as u64, steps);
    assert_eq!(rows(&fixture, Tidy::Puzzles)[0]["level"], "easy");
}

#[test]
#[cfg(target_os = "linux")]
fn results_of_another_build_are_reported_on_and_never_resumed_or_merged() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    shell(&format!("cp $(which hence) {at}/other && echo edited >>{at}/other"));
    let run = "lab compare --order basic puzzles/four.sdk puzzles/six.sdk";
    for _ in 0..2 {
        assert!(shell(&format!("hence {run} --shard 1/2 --out {at}/1")).starts_with("1 puzzle"));
    }
    let refused = shell(&format!("{at}/other {run} --shard 1/2 --out {at}/1; echo $?"));
    assert!(refused.starts_with("2\n") && refused.contains("another build"), "{refused}");
    assert!(shell(&format!("{at}/other lab report {at}/1")).contains("Cactus plot"));
    let merged = format!("{at}/other {run} --shard 2/2 --out {at}/2; hence lab merge {at}/[12]");
    assert!(shell(&merged).contains("its build of the code is not that of"));
}

#[test]
fn a_wrong_step_is_traced_to_its_rule_on_every_copy() {
    let corpus = Corpus::default().text("four", "1..4.4..2..3..2.");
    let solution = solver("basic").explain(&"1..4.4..2..3..2.".parse().unwrap()).grid();
    assert!(solution.starts_with("12"), "{solution}");
    for (order, rule, cause) in [
        ("planted-eraser", "planted-eraser", "step 1: r1c2≠2, but a solution has 2 there"),
        ("planted-eraser,basic", "planted-eraser", "and a contradiction follows"),
        ("planted-useless,planted-denial,basic", "planted-denial", "claims a contradiction"),
    ] {
        let summary = compare(&experiment(corpus.clone(), &[order]));
        let [found] = &summary.unsound[..] else { panic!("{summary}") };
        assert!(found.rule == rule && found.cause.contains(cause), "{found:?}");
        assert!(!summary.passed() && summary.to_string().contains("Unsound rules"));
    }

    let mut guessing = ladder(&[SINGLES, &format!("{SINGLES},planted-guess")]);
    guessing.shuffles = 2;
    let folder = tempfile::tempdir().unwrap();
    let summary = Lab::default().out(folder.path()).compare(&guessing).unwrap();
    let endings = |rank: usize| Vec::from_iter(summary.orders[rank].endings.keys().copied());
    assert_eq!(endings(0), [Ending::Solved, Ending::Stuck]);
    assert_eq!(endings(1), [Ending::Solved, Ending::Unsound]);
    let [found] = &summary.unsound[..] else { panic!("{summary}") };
    let blamed = rows(folder.path(), Tidy::Runs).into_iter();
    assert_eq!(blamed.filter(|run| run["culprit"] == "planted-guess").count() as u64, found.runs);
    let merged = hence(&["lab", "merge", "--format", "line", folder.path().to_str().unwrap()]);
    assert!(merged.status == 1 && merged.stderr.contains("planted-guess is unsound"), "{merged:?}");

    let guessing = ladder(&[&format!("{SINGLES},planted-guess")]);
    assert!(Lab::default().search(&guessing).unwrap_err().is_unsound());
    assert!(!Lab::default().ablate(&guessing).unwrap().passed());
    let placed = Lab::default().place(&ladder(&[SINGLES]), "planted-guess").unwrap();
    assert!(!placed.passed() && placed.places.unwrap().is_empty());
}

#[test]
fn a_puzzle_with_no_solution_is_no_rules_fault() {
    let summary =
        compare(&experiment(Corpus::default().text("none", "12....3....4...."), &["basic"]));
    assert!(
        summary.passed() && summary.orders[0].endings[&Ending::Contradiction] == 1,
        "{summary}"
    );
}

#[test]
fn verifying_catches_a_lucky_guess_and_passes_sound_rules_on_every_family() {
    // It has two solutions, so no guess is wrong.
    let corpus = Corpus::default().text("open", ".2.4.4.221434321");
    let mut lucky = experiment(corpus, &["basic,planted-guess"]);
    assert!(compare(&lucky).passed());
    lucky.verify = true;
    assert_eq!(compare(&lucky).unsound[0].rule, "planted-guess");

    let mut sound = experiment(Corpus::default().puzzles(families()), &["default", "overlap"]);
    (sound.verify, sound.shuffles) = (true, 1);
    let summary = compare(&sound);
    assert!(summary.passed() && summary.unchecked == Some(0), "{summary}");
}

#[test]
fn an_order_can_say_where_one_rule_goes() {
    let spec = |spec: &str| spec.parse::<Order>().unwrap().spec();
    assert_eq!(spec("pointing,claiming;x-wing,aic:after=claiming"), "pointing,claiming,aic;x-wing");
    assert_eq!(spec("pointing,aic:length=6,aic:before=pointing"), "aic:length=6,pointing");
    assert_eq!(spec("pointing,aic,aic:before=pointing:length=6"), "aic:length=6,pointing,aic");
    assert_eq!(spec("pointing@fifo,aic:after=pointing"), spec("pointing,aic:after=pointing@fifo"));
    let phased = spec("sudokurb").replace("pointing", "pointing,aic:length=6");
    assert_eq!(spec("sudokurb,aic:length=6:after=pointing"), phased);
    for entry in
        ["'aic:length=6:after=pointing'", "{ name = 'aic', length = 6, after = 'pointing' }"]
    {
        let file = Order::from_toml("file", &format!("rules = ['sudokurb', {entry}]"));
        assert_eq!(file.unwrap().spec(), phased);
    }
    for (entry, cause) in [
        ("aic:after=skyscraper", "`skyscraper`, which is not in the order"),
        ("aic:after=x-wang", "did you mean `x-wing`"),
        ("x-wing:before=x-wing", "before itself"),
        ("aic:after=x-wing:before=pointing", "only one"),
    ] {
        assert!(format!("basic,{entry}").parse::<Order>().unwrap_err().to_string().contains(cause));
        let error = Order::from_toml("file", &format!("rules = ['basic', '{entry}']")).unwrap_err();
        assert!(error.to_string().starts_with("file:1:19: ") && error.to_string().contains(cause));
    }
}

#[test]
fn placing_finds_the_best_place_and_gives_an_order_that_does_as_well() {
    let slow = Lab::default().place(&ladder(&["basic"]), "planted-slow").unwrap();
    assert_eq!(slow.orders.len(), 2 + "basic".parse::<Order>().unwrap().rules().count());
    assert_eq!(slow.places.as_ref().unwrap()[0].place, "after hidden-quad");
    assert!(slow.to_string().contains("It made no step in any place"));

    let order = format!("{SINGLES},pointing,naked-pair");
    let run = hence(&["lab", "place", "pointing", "--order", &order, "--format", "json", LADDER]);
    let placed = run.json().remove(0);
    let (orders, best) = (placed["orders"].as_array().unwrap(), &placed["places"][0]);
    let (found, options) = (&orders[best["order"].as_u64().unwrap() as usize], &best["options"]);
    assert_eq!(orders[0]["spec"], format!("{SINGLES},naked-pair"));
    assert!(orders[1..].iter().all(|it| it["work"].as_u64() >= found["work"].as_u64()));
    let again = compare(&ladder(&[options[1].as_str().unwrap()]));
    assert_eq!(found["work"], again.orders[0].totals.work);
    let unsuited = hence(&["lab", "place", "overlap", LADDER]);
    assert!(unsuited.status == 2 && unsuited.stderr.contains("suits none"), "{unsuited:?}");
}

#[test]
fn the_tables_keep_steps_sources_and_the_columns_of_a_csv() {
    let (folder, [one, two]) =
        (tempfile::tempdir().unwrap(), [0, 9].map(|n| puzzles(LADDER).remove(n)));
    let [a, b] = [&one, &two].map(|it| it.spell_placed(it.start().placed));
    let csv = format!("id,quiz,source,\"=a \"\"b\"\"\"\r007,{a},\"x, y\",-1.5\r8,{b},,2\r");
    let corpus = Corpus::default().text("a.csv", csv).text("b.txt", format!("{a}\n{b};9.1\n"));
    Lab::default().out(folder.path()).compare(&experiment(corpus, &["basic"])).unwrap();
    let kept = ["source", "id", "csv_source", "=a \"b\"", "quiz"];
    let table = rows(folder.path(), Tidy::Puzzles);
    assert_eq!(
        json!(Vec::from_iter(table[..3].iter().map(|row| kept.map(|column| &row[column])))),
        json!([
            ["a.csv", "007", "x, y", -1.5, null],
            ["a.csv", "8", null, 2, null],
            ["b.txt", null, null, null, null]
        ])
    );
    let report = ["lab", "report", folder.path().to_str().unwrap(), "--table", "puzzles"];
    assert!(hence(&report).stdout.contains(",csv_source,\"'=a \"\"b\"\"\""));
    assert_eq!(hence(&[&report[..], &["--format", "json"]].concat()).json(), table);

    let trace = solver("basic").explain(&two);
    let steps = trace.steps().iter().zip(1..);
    let steps =
        steps.map(|(it, n)| json!([n, it.rule(), it.placements().len(), it.eliminations().len()]));
    let stored = rows(folder.path(), Tidy::Steps).into_iter().filter(|row| row["puzzle"] == 2);
    let stored =
        stored.map(|row| json!(["step", "rule", "placements", "eliminations"].map(|it| &row[it])));
    assert_eq!(Vec::from_iter(stored), Vec::from_iter(steps));
}

#[test]
fn work_at_a_guessed_price_is_marked() {
    let summary = compare(&ladder(&["planted-priced,basic", "planted-useless,basic"]));
    let guessed = Vec::from_iter(summary.orders[1].rules.iter().filter(|rule| rule.guessed));
    assert_eq!((guessed.len(), &*guessed[0].name), (1, "planted-useless"));
    assert_eq!([0, 1].map(|rank| summary.orders[rank].guessed_work), [0, guessed[0].work]);
    let text = summary.to_string();
    let row = |name: &str| text.lines().find(|line| line.trim().starts_with(name)).unwrap();
    assert!(row("planted-useless").contains('~') && !row("planted-priced").contains('~'), "{text}");
}

#[test]
fn an_experiment_file_may_end_its_lines_in_a_bare_return() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.toml");
    fs::write(&file, "version = 1\rcorpus = ['@3-5']\rorders = ['basic']\rverify = true\r")
        .unwrap();
    let read = hence(&["lab", "compare", "--format", "json", file.to_str().unwrap()]).json();
    assert_eq!((&read[0]["puzzles"], &read[0]["unchecked"]), (&json!(3), &json!(0)));
}

#[test]
fn a_journal_knows_a_rule_of_run_time_by_its_fingerprint() {
    let run = |fingerprint: Option<&'static str>, folder: &Path| {
        let rule = Declaration::at_run_time("planted-draft", "", 9.0, |_, _| CONTINUE);
        fingerprint
            .into_iter()
            .fold(rule.in_default(false), Declaration::fingerprint)
            .register()
            .unwrap();
        let corpus = Corpus::default().text("three", "1234341221434...");
        Lab::default().out(folder).compare(&experiment(corpus, &["planted-draft"])).is_ok()
    };
    let [known, unknown] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert_eq!(["a", "a", "b"].map(|print| run(Some(print), known.path())), [true, true, false]);
    assert_eq!([None; 2].map(|print| run(print, unknown.path())), [true, false]);
}

#[test]
fn the_labels_of_an_axis_keep_apart_beside_long_names() {
    let mut it = ladder(&["basic", "planted-useless,basic", "basic@lifo"]);
    it.orders[1] = it.orders[1].clone().named("an order with quite a long name");
    let page = compare(&it).to_html();
    for figure in page.split("<svg").skip(1) {
        let svg = format!("<svg{}", &figure[..figure.find("<figcaption").unwrap()]);
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let labels = svg.descendants().filter(|it| it.attribute("class") == Some("middle"));
        let spans = Vec::from_iter(labels.map(|label| {
            let middle: f64 = label.attribute("x").unwrap().parse().unwrap();
            let half = 4.5 * label.text().unwrap().chars().count() as f64;
            [middle - half, middle + half]
        }));
        assert!(spans.len() > 1 && spans.windows(2).all(|it| it[0][1] < it[1][0]), "{spans:?}");
    }
}
