//! Counts, linear sums, automata and tables, against listing every grid.

use fastrand::Rng;
use hence::graph::{Candidate, CellId, UnitId, Value, Values};
use hence::state::Links;
use hence::{Puzzle, Verdict};
use serde_json::{Value as Json, json};

use super::{assert_refused, one, solver};

const CELLS: usize = 6;

/// Six cells of four values under one random relation, of which some see each other.
fn random(rng: &mut Rng) -> Puzzle {
    let len = rng.usize(1..=5);
    let glyphs =
        |rng: &mut Rng, odds| "1234".chars().filter(|_| rng.u8(..4) < odds).collect::<String>();
    let (least, slack) = (rng.i32(0..3), rng.i32(0..2));
    let mut unit = match rng.u8(..4) {
        0 => {
            json!({"count": Vec::from_iter((0..len).map(|_| glyphs(rng, 2))), "total": [least, least + slack]})
        }
        1 => {
            json!({"weights": Vec::from_iter((0..len).map(|_| [-2, -1, -1, 0, 1, 1, 1, 2][rng.usize(..8)])), "total": [2 * least, 2 * least + slack]})
        }
        2 => {
            let moves = (0..12).map(|at| (at, rng.u8(..4))).filter(|it| it.1 < 3 || it.0 == 0);
            let moves = moves.map(|(at, to)| format!("{} {} {}", at / 4, at % 4 + 1, to % 3));
            json!({"automaton": {"start": "0", "moves": moves.collect::<Vec<_>>(), "accept": "0"}})
        }
        _ => {
            json!({"table": Vec::from_iter((0..20).map(|_| String::from_iter((0..len).map(|_| rng.char('1'..='4')))))})
        }
    };
    unit["cells"] = format!("r1c1-r1c{len}").into();
    let mut units = vec![unit];
    for _ in 0..rng.usize(1..4) {
        let mut cells: Vec<String> = (1..=CELLS).map(|column| format!("r1c{column}")).collect();
        rng.shuffle(&mut cells);
        units.push(json!({"cells": cells[..rng.usize(2..4)].join(" "), "each": "at-most-once"}));
    }
    let marks: Vec<String> =
        (0..CELLS).map(|_| glyphs(rng, 3) + ["1", "2", "3", "4"][rng.usize(..4)]).collect();
    one(
        &json!({"symbols": "1234", "board": "r1c1-r1c6", "units": units, "marks": marks})
            .to_string(),
        &[],
    )
}

/// Every way to fill the first cells that their candidates allow, where those that see each other differ.
fn ways(puzzle: &Puzzle, len: usize) -> Vec<Vec<Value>> {
    let (graph, grid) = (puzzle.graph(), puzzle.grid());
    let words = (0..1 << (2 * len))
        .map(|code| Vec::from_iter((0..len).map(|at| Value::new(code >> (2 * at) & 3))));
    let fits = |word: &Vec<Value>| {
        let own = graph.unit(UnitId::new(0));
        let cells = || graph.cells().zip(word);
        cells().all(|(cell, &value)| grid.candidates(cell).contains(value))
            && cells()
                .all(|(a, first)| cells().all(|(b, second)| first != second || !graph.sees(a, b)))
            && own.constraint().accepts(&word[..own.cells().len()])
    };
    words.filter(fits).collect()
}

#[test]
fn a_relation_narrows_links_and_is_searched_exactly() {
    let (mut rng, mut verdicts, mut steps) =
        (Rng::with_seed(1), std::collections::BTreeSet::new(), 0);
    let mut rules =
        solver("clue-limits,partner,arrow-bounds,clue-patterns,table-patterns,xy-chain");
    for _ in 0..600 {
        let puzzle = random(&mut rng);
        let (grid, unit, json) = (puzzle.grid(), UnitId::new(0), puzzle.to_json());
        assert_eq!(
            one(&puzzle.to_input(), &[]).graph().unit(unit).constraint(),
            grid.unit(unit).constraint()
        );

        let (len, links) = (grid.unit(unit).cells().len(), Links::of(&grid));
        let own = ways(&puzzle, len);
        let taken = (0..len).map(|at| own.iter().map(|way| way[at]).collect::<Values>());
        assert_eq!(grid.fillings(unit, None), (!own.is_empty()).then(|| taken.collect()), "{json}");
        let has = |way: &[Value], c: Candidate| way[c.cell().index()] == c.value();
        let nodes = || {
            links
                .nodes()
                .iter()
                .copied()
                .filter(|&node| links.candidate(node).cell() < CellId::new(len))
        };
        for (a, b) in nodes().flat_map(|a| nodes().map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let meet =
                own.iter().any(|way| has(way, links.candidate(a)) && has(way, links.candidate(b)));
            assert_eq!(links.weak(a).contains(&b), !meet, "{json}");
        }

        let (all, verdict) = (ways(&puzzle, CELLS), rules.solve(&puzzle));
        match &verdict {
            Verdict::Unique(only) => assert_eq!(all, std::slice::from_ref(only), "{json}"),
            Verdict::Multiple(first, second) => {
                assert!(all.contains(first) && all.contains(second), "{json}")
            }
            _ => assert!(all.is_empty(), "{json}"),
        }
        let possible = (0..CELLS).map(|at| all.iter().map(|way| way[at]).collect::<Values>());
        assert_eq!(rules.true_candidates(&puzzle), Some(possible.collect()), "{json}");
        let trace = rules.explain(&puzzle);
        assert!(trace.verify().is_complete(), "{:?} in {json}", trace.verify().flaw);
        verdicts.insert(verdict.name());
        steps += trace.steps().len();
    }
    assert!(verdicts.len() == 3 && steps > 300);
}

#[test]
fn the_checker_refuses_what_a_relation_allows() {
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let puzzle = random(&mut rng);
        let trace = solver("clue-patterns,table-patterns").explain(&puzzle);
        let (mut json, own): (Json, _) =
            (serde_json::to_value(&trace).unwrap(), puzzle.graph().unit(UnitId::new(0)));
        let (Some(way), false) = (ways(&puzzle, own.cells().len()).pop(), trace.steps().is_empty())
        else {
            continue;
        };
        let at = rng.usize(..way.len());
        json["steps"][0]["eliminations"] =
            json!([[format!("r1c{}", at + 1), way[at].number().to_string()]]);
        let flaw = hence::Trace::from_json(&json.to_string()).unwrap().verify().flaw.unwrap();
        assert!(flaw.cause.contains("does not prove"), "{flaw} in {json}");
        refused += 1;
    }
    assert!(refused > 50);
}

#[test]
fn a_faulty_relation_is_refused_with_its_cause() {
    for (keys, error) in [
        (r#""weights": [1, 1], "total": 3"#, "`weights` must be 3 whole numbers"),
        (r#""weights": [1, 1, 1]"#, "`total` must be"),
        (r#""weights": [1, 1, 2000000000], "total": 3"#, "weights that are too large"),
        (r#""count": "5", "total": 1"#, "`count`: `5` is not among 123"),
        (r#""count": "1", "total": 1, "sum": 6"#, "it needs just one of"),
        (
            r#""automaton": {"start": "a", "moves": ["a 1 a", "a 12 b"], "accept": "a"}"#,
            "disagrees",
        ),
        (r#""automaton": {"start": "a", "moves": ["a 1 a"], "accept": "z"}"#, "`z` is no state"),
    ] {
        assert_refused(
            &format!(r#"{{"symbols": "123", "units": [{{"cells": "r1c1-r1c3", {keys}}}]}}"#),
            &[],
            error,
        );
    }
}
