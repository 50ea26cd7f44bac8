//! Plugins from outside that have the name of a built-in one, as any may once Hence has grown.

use std::sync::Arc;

use hence::graph::{Constraint, Graph, GraphBuilder, Position, Role, Symbol};
use hence::lab::{Corpus, Costs, Experiment, Lab};
use hence::puzzle::Layout;
use hence::rating::{Figure, Measure, Rater, Scale};
use hence::read::{Family, FamilyPlugin, Fault, Lines, Options, position};
use hence::schedule::{Policy, PolicyPlugin, Preset, Task, Worklist};
use hence::search::Kernel;
use hence::state::Grid;
use hence::{Order, Outcome, Puzzle, Solver, Trace, Verdict, inventory};
use serde_json::{Value as Json, json};

const SMALL: &str = "1234341221434...";

/// One row of three letters, which calls itself a kakuro.
#[derive(Debug)]
struct Row(Arc<Graph>);

#[derive(Debug)]
struct Rows;

inventory::submit!(FamilyPlugin::new(&Rows));

impl Layout for Row {
    fn kind(&self) -> &'static str {
        "kakuro"
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.0
    }

    fn to_json(&self, puzzle: &Puzzle) -> Json {
        json!({"letters": puzzle.spell_placed(puzzle.premises().placed)})
    }
}

impl Family for Rows {
    fn name(&self) -> &'static str {
        "kakuro"
    }

    fn formats(&self) -> &'static str {
        "JSON with `letters`"
    }

    fn recognises(&self, _: &str, _: &Options) -> bool {
        false
    }

    fn read(&self, _: &mut Lines<'_>, _: &Options) -> Option<Result<Puzzle, Fault>> {
        None
    }

    fn recognises_json(&self, json: &Json) -> bool {
        json["letters"].is_string()
    }

    fn read_json(&self, json: &Json, _: &Options) -> Result<Puzzle, Fault> {
        let mut builder = GraphBuilder::new("abc".chars().map(Symbol::new));
        let cells = [0, 1, 2].map(|column| builder.cell(Position { row: 0, column }));
        builder.unit(Role::ROW, cells, Constraint::ExactlyOnce);
        let graph = Arc::new(builder.build()?);
        let keys = json!({"givens": json["letters"]});
        position::read(Arc::new(Row(graph.clone())), &keys, |grid| position::grid(&graph, grid))
    }

    fn samples(&self, _: u64) -> Vec<Puzzle> {
        Vec::new()
    }
}

fn explain(order: &str, puzzle: &str) -> Trace {
    Solver::new(order.parse().unwrap()).explain(&puzzle.parse().unwrap())
}

fn stored_by_the_outside_family() -> Json {
    serde_json::from_str(&explain("naked-single", r#"{"letters": "ab."}"#).to_json()).unwrap()
}

#[test]
fn a_family_takes_the_place_of_a_built_in_one() {
    let named = FamilyPlugin::all().into_iter().filter(|family| family.name() == "kakuro");
    assert_eq!(named.map(|family| family.formats()).collect::<Vec<_>>(), [Rows.formats()]);
    assert!("https://puzz.link/p?kakuro/2/2/n4334".parse::<Puzzle>().is_err());

    let stored = stored_by_the_outside_family();
    assert!(stored["kind"] == "kakuro" && stored["declared"].is_object());
    let trace = Trace::from_json(&stored.to_string()).unwrap();
    assert!(trace.puzzle().kind() == "kakuro" && trace.verify().is_valid());
    assert!(!explain("naked-single", SMALL).to_json().contains("declared"));
}

#[test]
fn the_traces_of_two_families_of_one_name_verify_with_either_linked() {
    let hence = |args: &[&str]| {
        let ran = std::process::Command::new(env!("CARGO_BIN_EXE_hence")).args(args).output();
        ran.unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("outside.json");
    std::fs::write(&file, stored_by_the_outside_family().to_string()).unwrap();
    assert!(hence(&["verify", file.to_str().unwrap()]).status.success());

    let built_in = hence(&["explain", "--format", "json", "https://puzz.link/p?kakuro/2/2/n4334"]);
    let trace = Trace::from_json(str::from_utf8(&built_in.stdout).unwrap()).unwrap();
    assert!(trace.puzzle().graph().cells().len() == 4 && trace.verify().is_valid());
}

inventory::submit!(Preset::new("shortest", r#"rules = ["hidden-single"]"#));
inventory::submit!(Preset::new("basic", r#"rules = ["xy-chain", "basic"]"#));
inventory::submit!(Preset::new("twice", r#"rules = ["x-wing"]"#));
inventory::submit!(Preset::new("twice", r#"rules = ["swordfish"]"#));

#[test]
fn a_preset_takes_the_place_of_a_built_in_one_and_may_extend_it() {
    assert_eq!("shortest".parse::<Order>().unwrap().spec(), "hidden-single");
    assert_eq!(Preset::names().iter().filter(|&&name| name == "shortest").count(), 1);
    let extended = "basic".parse::<Order>().unwrap().spec();
    assert!(extended.starts_with("xy-chain,") && extended.contains("naked-pair"), "{extended}");
    assert_eq!("twice".parse::<Order>().unwrap_err().to_string(), "two presets are named `twice`");
}

/// Gives up at once.
struct Idle;

impl Policy for Idle {
    fn next(&mut self, _: &Worklist, _: &Grid) -> Option<Task> {
        None
    }
}

inventory::submit!(PolicyPlugin::new("fifo", || Box::new(Idle)));

#[test]
fn a_policy_takes_the_place_of_a_built_in_one() {
    assert_eq!(explain("naked-single@fifo", SMALL).outcome(), Outcome::Stuck);
    assert_eq!(explain("naked-single@lifo", SMALL).outcome(), Outcome::Solved);
    assert_eq!(PolicyPlugin::names().iter().filter(|&&name| name == "fifo").count(), 1);
}

const SEVEN: Figure = Figure::new("score", "score", "score", |_| Some(Measure::Count(7)));

inventory::submit!(Scale::new("HoDoKu", "naked-single", |_| true, &[SEVEN]));

#[test]
fn a_scale_takes_the_place_of_a_built_in_one() {
    let rating = Rater::new().unwrap().rate(&SMALL.parse().unwrap());
    assert_eq!(rating.figure("score").and_then(Measure::number), Some(7.0));
    assert!(rating.figure("level").is_none() && rating.value().is_some());
}

inventory::submit!(Kernel::new("fused-9x9", |graph| graph.width() == 9, |_| Some(Verdict::None)));

#[test]
fn a_kernel_takes_the_place_of_a_built_in_one() {
    let puzzle = hence::library::entry(1).unwrap().puzzle().unwrap();
    assert_eq!(Solver::new(Order::all().unwrap()).solve(&puzzle), Verdict::None);
}

inventory::submit!(Costs::new("[prices]\nnaked-single = [1, 1, 0]"));

#[test]
fn a_price_takes_the_place_of_a_dearer_built_in_one() {
    let mut experiment = Experiment::new(Corpus::default().text("small", SMALL));
    experiment.orders = vec!["naked-single".parse().unwrap()];
    let totals = &Lab::default().compare(&experiment).unwrap().orders[0].totals;
    assert!((1..=2 * totals.scans).contains(&totals.work), "{totals:?}");
}

hence::rule! {
    /// Finds nothing, and has none of the parameters that the preset `hodoku` sets.
    name: "x-chain",
    difficulty: 6.5,
    watches: Grid,
    find: |_: &Grid, _: &mut hence::rule::Findings| hence::rule::CONTINUE,
}

#[test]
fn built_in_parameters_and_prices_are_not_for_the_rule_that_takes_a_place() {
    assert!("hodoku".parse::<Order>().unwrap().spec().contains(",x-chain,"));
    assert!("x-chain:length=5".parse::<Order>().is_err());
    let mut experiment = Experiment::new(Corpus::default().text("small", SMALL));
    experiment.orders = vec!["x-chain".parse().unwrap()];
    // One scan of the whole grid, at the price of a rule that has none.
    assert_eq!(Lab::default().compare(&experiment).unwrap().orders[0].totals.work, 5000);
}
