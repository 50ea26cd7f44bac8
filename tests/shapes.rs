//! A name means a technique: the checker refuses a step under the name of an easier rule.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use hence::check::Trust;
use hence::graph::Candidate;
use hence::rule::Rule;
use hence::step::Step;
use hence::{Puzzle, Trace};
use serde_json::{Value as Json, json};
use support::{puzzles, solver};

/// Where the checker accepts a step under a name whose rule does not make it: the start of the true
/// name, the start of the easier one, and why.
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    ("sashimi-", "finned-", "its Siamese twins can be sashimi, so one shape serves both"),
    ("unique-rectangle-", "unique-loop", "it wants both values in each cell, and small subsets"),
    ("grouped-", "franken-", "it leaves alone what an intersection removes"),
    ("grouped-", "finned-franken-", "it leaves alone what an intersection removes"),
    ("grouped-", "sue-de-coq", "it wants two more values than cells where the units cross"),
    ("death-blossom", "grouped-", "it wants a group or a set, and takes no node twice"),
    ("partner", "arrow-bounds", "it leaves the equations of two cells alone"),
    ("combined-sums", "innies-and-outies", "it adds up houses and cages, and no other equation"),
    ("common-conflict", "generalised-pointing", "it follows what cells see, and no other link"),
    ("", "simple-forcing-chain", "it waits for singles, and lists only its easiest steps"),
    ("", "dynamic-forcing-chain", "it waits for singles, and lists only its easiest steps"),
    ("", "nested-forcing-chain", "it waits until singles refute nothing, and gives one step"),
];

/// Rules of the pencil genres that make one kind of proof. Which name a step gets depends on where its
/// clues lie or on what they say, and no shape measures that.
const NAMESAKES: &[&str] = &[
    "full-count last-places only-source",
    "no-branch dead-end",
    "takuzu-pair takuzu-sandwich",
    "crowding blocked-light",
    "packing tiling crowded-tiling undercounting overcounting squeeze",
    "adjacent-threes diagonal-threes clue-surroundings neighbouring-clues clue-and-loop surroundings-and-loop",
];

/// Every candidate that these steps remove.
fn removed(position: &Puzzle, steps: &[Step]) -> BTreeSet<Candidate> {
    let grid = position.grid();
    let placed = steps.iter().flat_map(Step::placements);
    let displaced = placed
        .flat_map(|&c| grid.candidates(c.cell()).at(c.cell()).filter(move |&other| other != c));
    displaced.chain(steps.iter().flat_map(Step::eliminations).copied()).collect()
}

#[derive(Default)]
struct Renaming {
    steps: BTreeMap<String, usize>,
    tried: usize,
    accepted: usize,
    /// Those that the rule leaves to a still easier one, whose name the step can bear too.
    degenerate: usize,
    /// For each pair of names: a step that was accepted, and that the easier rule does not make.
    loose: BTreeMap<(String, &'static str), (usize, String)>,
}

impl Renaming {
    /// Renames the steps of a trace, up to so many of each rule in all.
    fn add(&mut self, trace: &Trace, most: usize) {
        let stored = json!(trace);
        for (rank, step) in trace.steps().iter().enumerate() {
            let seen = self.steps.entry(step.rule().to_owned()).or_default();
            if *seen < most {
                *seen += 1;
                let position = trace.puzzle().clone().at(&trace.position(rank)).unwrap();
                self.rename(&position, step, stored["steps"][rank].clone());
            }
        }
    }

    fn rename(&mut self, position: &Puzzle, step: &Step, mut stored: Json) {
        // A forger would leave out the pattern.
        stored.as_object_mut().unwrap().remove("pattern");
        let mut trace = json!({
            "version": Trace::FORMAT, "kind": position.kind(), "puzzle": position.to_json(), "order": [],
            "policy": "", "parameters": [], "outcome": "stuck", "grid": position.spell(position.grid().values()),
            "steps": [stored], "counters": {"givens": 0, "rules": {}, "total": 0},
        });
        let mut accepts = |name: &str| {
            trace["steps"][0]["rule"] = json!(name);
            trace["rules"] = json!({name: {"shape": {}, "assumes_unique": true}});
            Trace::from_json(&trace.to_string()).unwrap().verify().checked == 1
        };
        let shown = format!("{} in {}", step.compact(position.graph()), position.to_json());
        assert!(accepts(step.rule()), "{shown}");
        let difficulty = Rule::named(step.rule()).unwrap().difficulty();
        let mut is_made = false;
        for easier in Rule::all().unwrap().into_iter().filter(|r| r.difficulty() < difficulty) {
            self.tried += 1;
            if accepts(easier.name()) {
                self.accepted += 1;
                let made = solver(easier.name()).steps(position).steps;
                if removed(position, std::slice::from_ref(step))
                    .is_subset(&removed(position, &made))
                {
                    is_made = true;
                } else if is_made {
                    self.degenerate += 1;
                } else {
                    let names = (step.rule().to_owned(), easier.name());
                    self.loose.entry(names).or_insert((0, shown.clone())).0 += 1;
                }
            }
        }
    }

    fn assert_tight(mut self) {
        let Renaming { tried, accepted, degenerate, .. } = self;
        let steps: usize = self.steps.values().sum();
        let loose: usize = self.loose.values().map(|loose| loose.0).sum();
        println!("{steps} steps, {tried} renamings, {accepted} accepted");
        println!("of those: {degenerate} made only by a still easier rule, {loose} exceptions");
        assert_eq!(self.steps.len(), Rule::all().unwrap().len(), "some rule made no step");
        self.loose.retain(|(own, easier), _| {
            let has = |names: &str, name: &str| names.split(' ').any(|it| it == name);
            !EXCEPTIONS.iter().any(|(from, to, _)| own.starts_with(from) && easier.starts_with(to))
                && !NAMESAKES.iter().any(|names| has(names, own) && has(names, easier))
        });
        assert!(self.loose.is_empty(), "{:#?}", self.loose);
    }
}

fn examples() -> Renaming {
    let mut renaming = Renaming::default();
    for rule in Rule::all().unwrap() {
        let trace = solver(rule.name()).explain(&rule.example().unwrap().parse().unwrap());
        renaming.add(&trace, 1);
    }
    renaming
}

#[test]
fn a_step_passes_for_an_easier_rule_only_if_that_rule_makes_it() {
    examples().assert_tight();
}

#[test]
#[ignore = "needs the shared data"]
fn so_it_is_with_the_steps_of_other_people_s_puzzles() {
    let mut renaming = examples();
    let rated = support::table("sudoku/rated.tsv");
    let rated = rated.iter().filter(|row| row["rating"].parse::<f64>().unwrap() < 8.6).step_by(40);
    let killers = support::table("sudoku/variants/killer.tsv");
    let mut all: Vec<Puzzle> =
        rated.chain(&killers[..3]).map(|row| row["puzzle"].parse().unwrap()).collect();
    for file in ["kakuro/atk-H3401-10x10.txt", "nonogram/colour/webpbn-color-00047.xml"] {
        all.extend(puzzles(support::data(file)));
    }
    all.extend(puzzles("puzzles/lighthouse.non"));
    all.iter().for_each(|puzzle| renaming.add(&solver("default").explain(puzzle), 6));
    for case in support::json_lines("sudoku/technique-cases.jsonl").iter().step_by(3) {
        if let Ok(rule) = Rule::named(case["technique"].as_str().unwrap())
            && renaming.steps[rule.name()] < 6
        {
            renaming.add(&solver(rule.name()).explain(&case.to_string().parse().unwrap()), 6);
        }
    }
    renaming.assert_tight();
}

#[test]
#[ignore = "needs the shared data"]
fn the_shared_forgeries_are_refused_or_said_to_be_trusted() {
    let file = support::data("faults/forged.jsonl.gz");
    let text = Command::new("gzip").arg("-dc").arg(file).output().unwrap().stdout;
    let mut refused = 0;
    for line in String::from_utf8(text).unwrap().lines() {
        let found = Trace::from_json(line).unwrap().verify();
        match found.flaw {
            Some(flaw) => {
                assert!(flaw.cause.contains("its rule declares"), "{flaw}");
                refused += 1;
            }
            None => assert_eq!(found.trusts, [Trust::Declared]),
        }
    }
    assert_eq!(refused, 7);
}

/// These policies apply steps in a later position than the one where they were found.
#[test]
fn steps_that_are_applied_together_keep_their_shapes() {
    let names: Vec<_> = Rule::all().unwrap().iter().map(|rule| rule.name()).collect();
    let whips = ["naked-single", "hidden-single", "whip"];
    for (rules, file) in
        [(&names[..], "lighthouse.non"), (&names, "beyond-basic.sdk"), (&whips, "beyond-basic.sdk")]
    {
        let order = format!("version = 1\npolicy = \"easiest\"\nrules = {rules:?}");
        let mut solver = hence::Solver::new(hence::Order::from_toml("together", &order).unwrap());
        let found = solver.explain(&puzzles(format!("puzzles/{file}"))[0]).verify();
        assert!(found.is_complete() && found.checked > 0, "{found:?}");
    }
}
