//! The checker accepts true traces, and no false claim.

mod support;

use fastrand::Rng;
use hence::graph::{Candidate, CellId, Value};
use hence::step::Step;
use hence::trace::Likeness;
use hence::{Outcome, Puzzle, Trace, Verdict};
use serde_json::{Value as Json, json};
use support::{puzzles, solver};

/// Traces with every outcome and, through `default`, every form of reason.
fn traces() -> Vec<Trace> {
    let files =
        ["ladder.sdm", "sunday.sdk", "beyond-basic.sdk", "six.sdk", "key.non", "lighthouse.non"];
    let mut all: Vec<Puzzle> =
        files.iter().flat_map(|file| puzzles(format!("puzzles/{file}"))).collect();
    all.push("12.....3..4.....".parse().unwrap());
    all.push(r#"{"rows": [[2], [], [2]], "columns": [[2], [1], [], [1]]}"#.parse().unwrap());
    let examples = hence::rule::Rule::all()
        .unwrap()
        .into_iter()
        .map(|rule| solver(rule.name()).explain(&rule.example().unwrap().parse().unwrap()));
    let solved = ["default", "sudokurb"]
        .map(|order| all.iter().map(|p| solver(order).explain(p)).collect::<Vec<_>>());
    solved.into_iter().flatten().chain(examples).collect()
}

fn stored(trace: &Trace) -> Json {
    serde_json::to_value(trace).unwrap()
}

fn flaw(json: &Json) -> String {
    Trace::from_json(&json.to_string()).unwrap().verify().flaw.expect("it was accepted").to_string()
}

#[test]
fn stored_traces_read_back_the_same_verify_and_match_the_schema() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = serde_json::from_str(include_str!("../docs/trace.schema.json")).unwrap();
    compiler.add_resource("urn:hence:trace", schema).unwrap();
    let schema = compiler.compile("urn:hence:trace", &mut schemas).unwrap();
    for trace in traces() {
        let read = Trace::from_json(&trace.to_json()).unwrap();
        assert_eq!(read.to_json(), trace.to_json());
        assert!(read.verify().is_complete(), "{:?} in {}", read.verify(), read.compact());
        schemas.validate(&stored(&trace), schema).unwrap_or_else(|error| panic!("{error:#}"));
    }
    let invalid = support::hence(&[
        "explain",
        "--format",
        "json",
        "--verify",
        "no-such-file",
        "puzzles/four.sdk",
    ]);
    invalid.json().iter().for_each(|result| schemas.validate(result, schema).unwrap());
    assert!(schemas.validate(&json!({"version": 1, "outcome": "solved"}), schema).is_err());
}

#[test]
fn traces_in_the_first_format_still_verify() {
    for line in include_str!("fixtures/traces-v1.jsonl").lines() {
        assert!(Trace::from_json(line).unwrap().verify().is_complete());
    }
}

/// Every list and every string inside a value, as JSON pointers.
fn parts(json: &Json, path: String, found: &mut Vec<String>) {
    match json {
        Json::Array(items) => {
            items.iter().enumerate().for_each(|(i, item)| parts(item, format!("{path}/{i}"), found))
        }
        Json::Object(keys) => {
            return keys.iter().for_each(|(key, item)| parts(item, format!("{path}/{key}"), found));
        }
        _ => {}
    }
    found.push(path);
}

fn mutate(json: &mut Json, trace: &Trace, rng: &mut Rng) {
    let graph = trace.puzzle().graph();
    let cell =
        |rng: &mut Rng| graph.position(CellId::new(rng.usize(..graph.cells().len()))).to_string();
    let glyph =
        |rng: &mut Rng| graph.glyph(Value::new(rng.usize(..graph.values().len()))).to_string();
    let step = rng.usize(..trace.steps().len().max(1));
    let root = match rng.u8(..10) {
        0 => {
            return json["outcome"] =
                json!(["solved", "stuck", "contradiction", "timeout"][rng.usize(..4)]);
        }
        1 => "/grid".to_owned(),
        2 => "/puzzle".to_owned(),
        3 => {
            return drop(
                json["steps"]
                    .as_array_mut()
                    .filter(|steps| !steps.is_empty())
                    .map(|steps| steps.remove(step)),
            );
        }
        4 => {
            let list = json.pointer_mut(&format!(
                "/steps/{step}/{}",
                ["placements", "eliminations"][rng.usize(..2)]
            ));
            return list.into_iter().for_each(|list| {
                list.as_array_mut().unwrap().push(json!([cell(rng), glyph(rng)]))
            });
        }
        _ => format!("/steps/{step}"),
    };
    let mut paths = Vec::new();
    json.pointer(&root).into_iter().for_each(|part| parts(part, root.clone(), &mut paths));
    match rng.choice(paths).and_then(|path| json.pointer_mut(&path)) {
        Some(Json::Array(items)) if !items.is_empty() => {
            drop(items.remove(rng.usize(..items.len())))
        }
        Some(Json::String(text)) if text.starts_with('r') && !text.contains(' ') => {
            *text = cell(rng)
        }
        Some(Json::String(text)) if !text.is_empty() => {
            let at = rng.usize(..text.len());
            text.replace_range(at..=at, &glyph(rng));
        }
        Some(number @ Json::Number(_)) => *number = json!(rng.u8(..6)),
        Some(Json::Bool(holds)) => *holds = !*holds,
        _ => {}
    }
}

/// Whether all that a trace claims is so, by search.
fn is_true(trace: &Trace, assumes_unique: bool) -> bool {
    let (puzzle, mut solver) = (trace.puzzle(), solver("basic"));
    let verdict = solver.solve(puzzle);
    if assumes_unique && !matches!(verdict, Verdict::Unique(_)) {
        return true;
    }
    let mut impossible = |erased: Vec<Candidate>| {
        let (placed, removed) =
            (puzzle.progress().placed.to_vec(), puzzle.progress().removed.to_vec());
        solver.solve(&puzzle.clone().with_progress(placed, [removed, erased].concat()).unwrap())
            == Verdict::None
    };
    let mut holds = |c: Candidate, truth: bool| match &verdict {
        Verdict::Unique(solution) => (solution[c.cell().index()] == c.value()) == truth,
        _ => impossible(
            puzzle.graph().values().at(c.cell()).filter(|&other| (other == c) == truth).collect(),
        ),
    };
    let grid = puzzle
        .graph()
        .cells()
        .zip(trace.values())
        .filter_map(|(cell, value)| Some(Candidate::new(cell, (*value)?)));
    let full = trace.values().iter().all(Option::is_some);
    trace.steps().iter().flat_map(Step::placements).copied().chain(grid).all(|c| holds(c, true))
        && trace.steps().iter().flat_map(Step::eliminations).all(|&c| holds(c, false))
        && match trace.outcome() {
            Outcome::Solved => full && matches!(verdict, Verdict::Unique(_)),
            Outcome::Contradiction => verdict == Verdict::None,
            _ => !full,
        }
}

#[test]
fn no_mutation_gets_a_false_claim_accepted() {
    let (mut rng, mut rejected, mut accepted) = (Rng::with_seed(5), 0, 0);
    for trace in traces() {
        let original = stored(&trace);
        for _ in 0..60 {
            let mut json = original.clone();
            mutate(&mut json, &trace, &mut rng);
            // A forger would mend the grid and the counters, so that only the proof stands in the way.
            if let Ok(forged) = Trace::from_json(&json.to_string()) {
                json["counters"] = json!(forged.counters());
                if json["grid"] == original["grid"] && rng.bool() {
                    json["grid"] =
                        json!(forged.puzzle().spell(forged.position(usize::MAX).values()));
                }
            }
            let Ok(forged) = Trace::from_json(&json.to_string()) else { continue };
            let found = forged.verify();
            if found.is_complete() {
                assert!(is_true(&forged, found.assumes_unique), "accepted: {json}");
            }
            *if found.is_complete() { &mut accepted } else { &mut rejected } += 1;
        }
    }
    assert!(rejected > 1000 && accepted > 100, "{rejected} rejected, {accepted} accepted");
}

#[test]
fn the_first_bad_step_is_named_with_its_cause() {
    let trace = solver("sudokurb").explain(&puzzles("puzzles/sunday.sdk")[0]);
    let pair = trace.steps().iter().position(|step| step.rule() == "naked-pair").unwrap();
    let changed = |pointer: &str, value: Json| {
        let mut json = stored(&trace);
        *json.pointer_mut(pointer).unwrap() = value;
        flaw(&json)
    };
    let (step, number) = (format!("/steps/{pair}"), pair + 1);
    let one_base = json!([stored(&trace)["steps"][pair]["reason"]["count"]["bases"][0]]);
    assert!(
        changed(&format!("{step}/reason/count/bases"), one_base)
            .starts_with(&format!("step {number} (naked-pair): its reason does not prove"))
    );
    assert!(changed(&format!("{step}/rule"), json!("pointing")).contains("its rule declares 1"));
    assert!(changed(&format!("{step}/rule"), json!("no-such-rule")).contains("does not declare"));
    assert!(changed(&format!("{step}/eliminations"), json!([])).contains("concludes nothing"));
    assert!(changed("/steps/1", stored(&trace)["steps"][0].clone()).contains("already settled"));
    assert!(changed("/outcome", json!("stuck")).contains("the grid is full"));
    assert!(changed("/counters/total", json!(1)).contains("counters"));
}

/// A stranger's trace: one step, by a rule that is not linked in.
fn foreign(
    puzzle: Json,
    step: Json,
    assumes_unique: bool,
) -> Result<hence::check::Verification, String> {
    let read: Puzzle = puzzle.to_string().parse().unwrap();
    let mut json = json!({
        "version": 1, "kind": read.kind(), "puzzle": puzzle, "order": ["theirs"], "policy": "priority",
        "parameters": [], "rules": {"theirs": {"shape": {}, "assumes_unique": assumes_unique}},
        "outcome": "stuck", "grid": read.spell(read.grid().values()), "steps": [step],
        "counters": {"givens": read.premises().placed.len(), "rules": {"theirs": 1}, "total": 1},
    });
    json["steps"][0]["rule"] = json!("theirs");
    json["steps"][0]["placements"] = json!([]);
    let found = Trace::from_json(&json.to_string()).unwrap().verify();
    found.flaw.as_ref().map(ToString::to_string).map_or(Ok(found.clone()), Err)
}

/// r1c1 and r1c2 of a 4×4 hold only 1 and 2.
fn pair_position() -> Json {
    json!({"candidates": ([vec!["12"; 2], vec!["1234"; 14]].concat())})
}

#[test]
fn a_supposition_must_cover_every_case() {
    let single = |cell, value| json!({"rule": "single", "placements": [[cell, value]], "eliminations": [], "reason": {"count": {"bases": [cell], "covers": []}}});
    let case = |cell, value, steps: Json| json!({"candidate": [cell, value], "holds": true, "steps": steps});
    let step = |over: Json, cases: Json| json!({"eliminations": [["r1c3", "1"]], "reason": {"suppose": {"over": over, "cases": cases}}});
    let check = |step| foreign(pair_position(), step, false);

    let by_cases = |steps| step(json!("r1c1"), json!([case("r1c1", "2", steps)]));
    assert!(check(by_cases(json!([single("r1c2", "1")]))).unwrap().is_complete());
    assert!(check(by_cases(json!([]))).unwrap_err().contains("does not prove r1c3≠1"));
    assert!(
        check(by_cases(json!([single("r1c4", "1")]))).unwrap_err().contains("supposing r1c1=2")
    );

    let surplus =
        json!([case("r1c1", "2", json!([single("r1c2", "1")])), case("r4c4", "4", json!([]))]);
    assert!(check(step(json!("r1c1"), surplus)).unwrap_err().contains("case 2 is none"));

    let refuted = |steps| {
        let mut case = case("r1c3", "1", steps);
        case["conflict"] = json!({"count": {"bases": ["r1c2"], "covers": []}});
        step(Json::Null, json!([case]))
    };
    assert!(check(refuted(json!([single("r1c1", "2")]))).unwrap().is_complete());
    assert!(check(refuted(json!([]))).unwrap_err().contains("a contradiction"));
    let mut trusted = single("r1c1", "2");
    trusted["reason"] = Json::Null;
    assert_eq!(check(refuted(json!([trusted]))).unwrap().unchecked, 1);
}

#[test]
fn a_step_with_no_reason_is_unchecked_and_never_verified() {
    let found =
        foreign(pair_position(), json!({"eliminations": [["r4c4", "1"]], "reason": null}), false)
            .unwrap();
    assert_eq!((found.checked, found.unchecked, found.is_complete()), (0, 1, false));
}

#[test]
fn a_swap_needs_two_boxes_no_given_no_other_constraint_and_a_declaration() {
    let check = |cells: [&str; 4], mut puzzle: Json, declared| {
        let mut candidates = vec!["1234"; 16];
        let graph = puzzles("puzzles/four.sdk").remove(0).graph().clone();
        cells[..3]
            .iter()
            .for_each(|cell| candidates[graph.cell_named(cell).unwrap().index()] = "12");
        puzzle["candidates"] = json!(candidates);
        let reason = json!({"swap": {"pairs": cells.map(|cell| json!([cell, "1", "2"])), "bases": [], "covers": []}});
        foreign(puzzle, json!({"eliminations": [[cells[3], "1"]], "reason": reason}), declared)
    };
    let (two_boxes, blank) = (["r1c1", "r1c2", "r3c1", "r3c2"], ".".repeat(16));
    assert!(check(two_boxes, json!({"givens": blank}), true).unwrap().assumes_unique);
    assert!(
        check(two_boxes, json!({"givens": blank}), false).unwrap_err().contains("does not declare")
    );
    assert!(
        check(["r1c1", "r1c3", "r3c1", "r3c3"], json!({"givens": blank}), true)
            .unwrap_err()
            .contains("box 1")
    );
    assert!(
        check(two_boxes, json!({"givens": blank, "variants": ["diagonals"]}), true)
            .unwrap_err()
            .contains("diagonal 1")
    );
    assert!(
        check(two_boxes, json!({"givens": "1..............."}), true)
            .unwrap_err()
            .contains("the given at r1c1")
    );
    let marks = [vec!["134"], vec!["1234"; 15]].concat();
    assert!(
        check(two_boxes, json!({"givens": blank, "marks": marks}), true)
            .unwrap_err()
            .contains("rules out at r1c1")
    );
}

#[test]
fn a_damaged_trace_is_an_error_that_says_so() {
    let whole = solver("basic").explain(&puzzles("puzzles/four.sdk")[0]).to_json();
    let error = |text: &str| Trace::from_json(text).unwrap_err().to_string();
    for cut in (1..whole.len()).step_by(7) {
        assert!(error(&whole[..cut]).contains("cut short"), "{}", error(&whole[..cut]));
    }
    assert!(error(&whole.replacen("\"version\":1", "\"version\":2", 1)).contains("format 2"));
    assert!(error(r#"{"version": 9, "steps": 3}"#).contains("format 9"));
    assert!(error(&whole.replacen("r1c", "r5c", 1)).contains("no cell \"r5c"));
    assert!(
        error(&whole.replacen("\"reason\"", "\"reasn\"", 1)).contains("missing field `reason`")
    );
    let deep = r#"{"steps":[{"reason":{"suppose":{"cases":["#.repeat(100_000);
    assert!(error(&deep).contains("recursion limit"));
}

#[test]
fn why_keeps_the_steps_that_a_cell_needs_and_no_other() {
    for (file, order) in
        [("sunday.sdk", "default"), ("key.non", "default"), ("six.sdk", "sudokurb")]
    {
        let (trace, mut saved) = (solver(order).explain(&puzzles(format!("puzzles/{file}"))[0]), 0);
        for cell in trace.puzzle().graph().cells().step_by(5) {
            let cut = trace.why(cell).unwrap();
            assert!(
                cut.verify().is_complete()
                    && cut.values()[cell.index()] == trace.values()[cell.index()]
            );
            saved += trace
                .steps()
                .iter()
                .position(|step| Some(step) == cut.steps().last())
                .map_or(0, |n| n + 1 - cut.steps().len());
            for dropped in 0..cut.steps().len().saturating_sub(1) {
                let mut json = stored(&cut);
                json["steps"].as_array_mut().unwrap().remove(dropped);
                assert!(
                    flaw(&json).starts_with("step "),
                    "step {dropped} is not needed for {cell:?}"
                );
            }
        }
        assert!(saved > 0);
    }
}

#[test]
fn diff_tells_a_reordering_from_other_deductions() {
    let (sunday, six) =
        (puzzles("puzzles/sunday.sdk").remove(0), puzzles("puzzles/six.sdk").remove(0));
    let basic = solver("basic").explain(&sunday);
    assert_eq!(basic.diff(&basic).likeness, Likeness::Identical);
    assert_eq!(basic.diff(&solver("basic").explain(&six)).likeness, Likeness::Unrelated);

    let mut json = stored(&basic);
    json["steps"].as_array_mut().unwrap().swap(3, 4);
    let reordered = basic.diff(&Trace::from_json(&json.to_string()).unwrap());
    assert_eq!(
        (reordered.likeness, reordered.common, reordered.same_end),
        (Likeness::Reordered, 3, true)
    );

    let other = solver("basic").explain(&six).diff(&solver("full-house,basic").explain(&six));
    assert_eq!((other.likeness, other.same_end), (Likeness::Different, true));
    assert!(!basic.diff(&solver("naked-single,hidden-single").explain(&sunday)).same_end);
}

#[test]
fn a_snapshot_ignores_rules_that_never_fire() {
    let sunday = include_str!("../puzzles/sunday.sdk");
    assert_eq!(
        hence::testing::trace(sunday, "basic"),
        hence::testing::trace(sunday, "basic,naked-subset,overlap")
    );
}
