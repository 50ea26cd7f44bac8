//! The checker accepts true traces, and no false claim.

mod support;

use std::collections::BTreeSet;

use fastrand::Rng;
use hence::check::Trust;
use hence::graph::{Candidate, CellId, Value};
use hence::step::{Pattern, Step};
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
fn traces_in_every_format_still_verify() {
    let formats =
        [include_str!("fixtures/traces-v1.jsonl"), include_str!("fixtures/traces-v2.jsonl")];
    for line in formats.into_iter().flat_map(str::lines) {
        let found = Trace::from_json(line).unwrap().verify();
        assert!(found.is_complete(), "{found:?} in {line}");
    }
}

/// The first format kept only what the proofs need, and a full house needs its house filled.
#[test]
fn a_cut_trace_in_the_first_format_may_fall_back_on_its_declared_shapes() {
    let mut json = stored(&solver("hidden-single").explain(&puzzles("puzzles/sunday.sdk")[0]));
    json = json.to_string().replace("hidden-single", "full-house").parse().unwrap();
    json["outcome"] = json!("partial");
    assert!(flaw(&json).contains("its measure `open`"));
    json["version"] = json!(1);
    let found = Trace::from_json(&json.to_string()).unwrap().verify();
    assert!(found.is_valid() && found.trusts == [Trust::Rules]);
}

#[test]
fn verify_says_what_it_took_on_trust() {
    let trace = solver("basic").explain(&puzzles("puzzles/four.sdk")[0]);
    let trusts = |json: Json| Trace::from_json(&json.to_string()).unwrap().verify().trusts;
    assert_eq!(trusts(stored(&trace)), []);

    let begun = trace.puzzle().at(&trace.position(1)).unwrap();
    let mut json = stored(&solver("naked-single").explain(&begun));
    assert_eq!(trusts(json.clone()), [Trust::Entries]);

    json["declared"] = json!({"puzzle": json["puzzle"], "grid": json["grid"]});
    json["kind"] = json!("unheard-of");
    let text = json.to_string().replace("naked-single", "theirs");
    let verify = |option, value| support::pipe(&["verify", option, value, "-"], &text);
    assert_eq!(
        verify("--format", "json").json()[0]["trusts"],
        json!(["entries", "declared", "rules"])
    );
    assert!(verify("--lang", "en").stdout.contains("Taken on trust: the player's entries; that"));
    assert!(
        verify("--lang", "fr").stdout.contains("Admis sans preuve : les saisies du joueur ; que")
    );
}

#[test]
fn a_linked_rule_is_held_to_its_own_shape() {
    let trace = solver("naked-single").explain(&puzzles("puzzles/four.sdk")[0]);
    let renamed = trace.to_json().replace("naked-single", "x-wing");
    assert!(flaw(&renamed.parse().unwrap()).contains("its rule declares 2"));
}

/// In the smallest kakuro, some digits have places though no run needs them.
#[test]
fn no_built_in_rule_gives_a_step_with_no_reason() {
    let mut fired = Vec::new();
    for text in ["# # 6\\\n# 4\\1 .\n\\9 . .", "# 4\\ 6\\\n\\3 . .\n\\7 . ."] {
        for rule in hence::rule::Rule::all().unwrap() {
            let trace = solver(rule.name()).explain(&text.parse().unwrap());
            assert!(trace.verify().is_complete(), "{:?} in {}", trace.verify(), trace.compact());
            fired.extend(trace.steps().first().map(|_| rule.name()));
        }
    }
    assert!(fired.contains(&"template-delete"));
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
    let cell = |rng: &mut Rng| {
        graph.cell_name(CellId::new(rng.usize(..graph.cells().len())), hence::Lang::En).to_owned()
    };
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
fn a_pattern_with_any_one_name_changed_is_refused() {
    let (mut kinds, mut rng) = (BTreeSet::new(), Rng::with_seed(7));
    for rule in hence::rule::Rule::all().unwrap() {
        let trace = solver(rule.name()).explain(&rule.example().unwrap().parse().unwrap());
        let (mut json, graph, mut paths) = (stored(&trace), trace.puzzle().graph(), Vec::new());
        json["steps"].as_array_mut().unwrap().truncate(1);
        parts(&json["steps"], "/steps".to_owned(), &mut paths);
        let cells = graph.cells().map(|cell| json!(graph.position(cell).to_string()));
        let values = graph.values().iter().map(|value| json!(graph.glyph(value)));
        let units = graph.units().map(|unit| json!(graph.unit(unit).to_string()));
        let sorts: [Vec<Json>; 4] =
            [cells.collect(), values.collect(), units.collect(), vec![json!(true), json!(false)]];
        for path in paths {
            let Some((_, within)) = path.split_once("/pattern/") else { continue };
            let name = json.pointer(&path).unwrap();
            let Some(sort) = sorts.iter().find(|sort| sort.contains(name)) else { continue };
            kinds.insert(within.split('/').next().unwrap().to_owned());
            let others = sort.iter().filter(|&other| other != name);
            for other in rng.choose_multiple(others, 3) {
                let mut forged = json.clone();
                *forged.pointer_mut(&path).unwrap() = other.clone();
                assert!(flaw(&forged).contains("its pattern"), "{path} as {other} in {json}");
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds), ["chain", "colouring", "fish", "parts", "wing"]);
}

#[test]
fn a_colour_that_lacks_a_candidate_it_loses_is_refused() {
    let mut tried = 0;
    for puzzle in puzzles("puzzles/sunday.sdk") {
        let trace = solver("basic,3d-medusa").explain(&puzzle);
        for (index, step) in trace.steps().iter().enumerate() {
            let Some(Pattern::Colouring { clusters, .. }) = step.pattern() else { continue };
            for (place, member) in clusters[0][0].iter().enumerate() {
                if step.eliminations().contains(member) {
                    let mut json = stored(&trace);
                    let colour =
                        &mut json["steps"][index]["pattern"]["colouring"]["clusters"][0][0];
                    colour.as_array_mut().unwrap().remove(place);
                    assert!(flaw(&json).contains("its pattern"), "{member:?} in {json}");
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 0);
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
fn a_count_crosses_a_table_only_as_the_table_allows() {
    let puzzle = json!({"symbols": "123", "candidates": ["12", "12", "123"], "units": [
        {"name": "row", "cells": "r1c1 r1c3", "each": "at-most-once"},
        {"name": "one", "cells": "r1c1-r1c2", "table": ["11", "12", "21", "33"]},
        {"name": "end", "cells": "r1c2 r1c3", "each": "at-most-once"},
    ]});
    let crossed = |lost: [&str; 2], bases: Json, covers: Json| {
        let reason = json!({"count": {"bases": bases, "covers": covers}});
        foreign(puzzle.clone(), json!({"eliminations": [lost], "reason": reason}), false)
    };
    let pair = |unit, a, b| json!([{"unit": unit, "pair": [["r1c1", a], ["r1c2", b]]}]);
    let (cells, lost) = (json!(["r1c1", "r1c2"]), ["r1c3", "1"]);
    assert!(crossed(lost, cells.clone(), pair("one", "2", "2")).unwrap().is_complete());
    assert!(
        crossed(["r1c3", "2"], cells.clone(), pair("one", "1", "1"))
            .unwrap_err()
            .contains("does not forbid")
    );
    assert!(crossed(lost, cells, pair("row", "2", "2")).unwrap_err().contains("does not forbid"));
    assert!(crossed(lost, pair("one", "2", "2"), json!([])).unwrap_err().contains("no base"));

    assert!(crossed(lost, json!([["one", "1"]]), json!([])).unwrap().is_complete());
    assert!(
        crossed(["r1c3", "2"], json!([["one", "2"]]), json!([]))
            .unwrap_err()
            .contains("need not hold 2")
    );
    assert!(
        crossed(lost, json!([]), json!([["one", "1"]])).unwrap_err().contains("more than once")
    );

    // A fin goes only if the table cannot hold it with the supposed candidate.
    assert!(
        crossed(["r1c2", "2"], json!(["r1c1"]), json!([])).unwrap_err().contains("does not prove")
    );
    let mut tight = puzzle.clone();
    tight["units"][1]["table"] = json!(["11", "21", "33"]);
    let step = json!({"eliminations": [["r1c2", "2"]], "reason": {"count": {"bases": ["r1c1"], "covers": []}}});
    assert!(foreign(tight, step, false).unwrap().is_complete());
}

#[test]
fn a_filling_uses_only_the_units_that_it_names_and_is_bounded() {
    let filling =
        |cells: &[&str], units: &[&str]| json!({"filling": {"cells": cells, "units": units}});
    let check = |cells, units| {
        foreign(
            pair_position(),
            json!({"eliminations": [["r1c3", "1"]], "reason": filling(cells, units)}),
            false,
        )
    };
    assert!(check(&["r1c3"], &["row 1"]).unwrap().is_complete());
    assert!(check(&["r1c1", "r1c2", "r1c3"], &["row 1"]).unwrap().is_complete());
    assert!(check(&["r1c1", "r1c2", "r1c3"], &["box 2"]).unwrap_err().contains("does not prove"));
    assert!(check(&["r1c1"], &["row 1"]).unwrap_err().contains("does not prove"));
    assert!(check(&["r1c3", "r1c3"], &["row 1"]).unwrap_err().contains("repeats"));
    assert!(check(&[], &["row 1"]).unwrap_err().contains("1 to 32 cells"));
    let all: Vec<String> = (0..16).map(|i| format!("r{}c{}", i / 4 + 1, i % 4 + 1)).collect();
    assert!(
        check(&Vec::from_iter(all.iter().map(|cell| &**cell)), &[])
            .unwrap_err()
            .contains("too many ways")
    );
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
    assert!(error(&whole.replacen("\"version\":2", "\"version\":3", 1)).contains("format 3"));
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

/// The first step of a rule's example, and a way to check it as a stranger's once it is changed.
fn example_step(rule: &str) -> (Json, impl Fn(&Json) -> Result<(), String>) {
    let puzzle: Puzzle =
        hence::rule::Rule::named(rule).unwrap().example().unwrap().parse().unwrap();
    let mut step = stored(&solver(rule).explain(&puzzle))["steps"][0].take();
    step.as_object_mut().unwrap().remove("pattern");
    (step, move |step: &Json| foreign(puzzle.to_json(), step.clone(), false).map(drop))
}

#[test]
fn a_filling_needs_each_of_its_counts_and_takes_no_other_reason() {
    let (step, check) = example_step("junior-exocet");
    check(&step).unwrap();
    let counts = step["reason"]["filling"]["counts"].as_array().unwrap();
    for rank in 0..counts.len() {
        let with = |count: Option<Json>| {
            let (mut step, mut counts) = (step.clone(), counts.clone());
            counts.splice(rank..=rank, count);
            step["reason"]["filling"]["counts"] = json!(counts);
            check(&step).unwrap_err()
        };
        let mut loose = counts[rank].clone();
        loose["count"]["bases"].as_array_mut().unwrap().pop();
        assert!(
            with(None).contains("does not prove") && with(Some(loose)).contains("does not prove")
        );
        assert!(with(Some(step["reason"].clone())).contains("no count"));
    }
}

#[test]
fn a_filling_reaches_the_cells_that_its_values_see() {
    let reason = json!({"filling": {"cells": ["r1c1", "r1c2"], "units": ["row 1"]}});
    let check = |cell, value| {
        foreign(pair_position(), json!({"eliminations": [[cell, value]], "reason": reason}), false)
    };
    assert!(check("r1c3", "1").is_ok() && check("r2c2", "2").is_ok());
    assert!(check("r3c1", "1").is_err() && check("r1c3", "3").is_err());
}

#[test]
fn a_band_is_bounded_only_by_the_lines_that_it_names() {
    let (mut step, check) = example_step("band-count");
    step["eliminations"] = json!([["r5c5", "."]]);
    check(&step).unwrap();
    for (key, changed, cause) in [
        ("parts", json!(["column 3", "column 5"]), "does not prove"),
        ("plus", json!(["row 2", "row 3", "row 4"]), "does not prove"),
        ("value", json!("."), "no known total"),
        ("value", Json::Null, "names no value"),
    ] {
        let mut forged = step.clone();
        forged["reason"]["sum"][key] = changed;
        assert!(check(&forged).unwrap_err().contains(cause), "{forged}");
    }
    for lost in [["r5c5", "#"], ["r6c5", "."], ["r3c1", "#"]] {
        step["eliminations"] = json!([lost]);
        assert!(check(&step).unwrap_err().contains("does not prove"), "{lost:?}");
    }
}
