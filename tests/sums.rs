//! Sums and tables in the engine: their fillings, their needed values, and the chains across them.

mod support;

use fastrand::Rng;
use hence::graph::Constraint;
use hence::prelude::*;
use hence::read::FamilyPlugin;
use hence::rule::Rule;
use hence::{Outcome, Puzzle, Trace};
use serde_json::json;
use support::solver;

/// Small samples with sums or tables, without their givens.
fn samples(seed: u64) -> Vec<Puzzle> {
    let all = FamilyPlugin::all().into_iter().flat_map(|family| family.samples(seed));
    let wanted = |graph: &Graph| {
        graph.cells().len() <= 50 && (graph.has(UnitKind::Sum) || graph.has(UnitKind::Table))
    };
    let bare = |sample: Puzzle| Puzzle::new(sample.layout().clone(), vec![], vec![]).unwrap();
    all.filter(|sample| wanted(sample.graph())).map(bare).collect()
}

/// Every way to fill a unit from its candidates, by trying them all.
fn every_filling(grid: &Grid, unit: UnitId) -> Vec<Vec<Value>> {
    let mut rows = vec![Vec::new()];
    for &cell in grid.unit(unit).cells() {
        let longer = |row: &Vec<Value>| -> Vec<_> {
            grid.candidates(cell).iter().map(|value| [&row[..], &[value]].concat()).collect()
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    let cells = grid.unit(unit).cells();
    let repeats = |row: &[Value], a: usize| {
        (0..a).any(|b| row[a] == row[b] && grid.graph().sees(cells[a], cells[b]))
    };
    rows.retain(|row| {
        grid.unit(unit).constraint().accepts(row) && !(0..row.len()).any(|a| repeats(row, a))
    });
    rows
}

#[test]
fn fillings_and_needs_agree_with_brute_force_and_survive_an_undo() {
    let (mut rng, mut filled, mut needed) = (Rng::with_seed(3), 0, 0);
    for puzzle in (0..12).flat_map(samples) {
        let (mut grid, graph) = (puzzle.grid(), puzzle.graph());
        let needs = |grid: &Grid| graph.units().map(|u| grid.needs(u)).collect::<Vec<_>>();
        let (mark, before) = (grid.mark(), needs(&grid));
        for candidate in graph.cells().flat_map(|cell| graph.values().at(cell)) {
            match rng.u8(..100) {
                _ if !grid.has(candidate) || grid.candidates(candidate.cell()).len() == 1 => {}
                0 => grid.place(candidate),
                1..45 => grid.eliminate(candidate),
                _ => {}
            }
        }
        for unit in graph.units().filter(|&unit| graph.unit(unit).cells().len() <= 5) {
            if !matches!(graph.unit(unit).constraint(), Constraint::Sum(_) | Constraint::Table(_)) {
                continue;
            }
            let rows = every_filling(&grid, unit);
            let by_cell = rows.first().map(|first| {
                (0..first.len()).map(|i| rows.iter().map(|row| row[i]).collect()).collect()
            });
            assert_eq!(grid.fillings(unit, None).map(|left| left.to_vec()), by_cell);
            for value in grid.needs(unit).iter() {
                assert!(rows.iter().all(|row| row.contains(&value)));
                needed += 1;
            }
            filled += usize::from(!rows.is_empty());
        }
        grid.undo(mark);
        assert_eq!(needs(&grid), before);
    }
    assert!(filled > 200 && needed > 50, "{filled} filled, {needed} needed");
}

#[test]
fn the_worklist_misses_no_change_of_a_sum() {
    let order = "last-cell,crossing-runs,unique-combination,x-wing,needed-digit,hidden-pair,\
                 naked-single,fitting-combinations,sum-patterns,table-patterns,area-sum";
    for puzzle in (0..6).flat_map(samples) {
        let trace = solver(order).explain(&puzzle);
        assert_eq!(trace.compact(), solver(order).explain_by_rescanning(&puzzle).compact());
        assert!(trace.verify().is_complete());
    }
}

#[test]
fn an_area_sum_is_refused_without_one_of_its_runs() {
    let puzzle = Rule::named("area-sum").unwrap().example().unwrap().parse().unwrap();
    let stored = serde_json::to_value(solver("area-sum").explain(&puzzle)).unwrap();
    assert_eq!(stored["steps"][0]["placements"], json!([["r3c4", "3"]]));
    for side in ["plus", "minus"] {
        let mut forged = stored.clone();
        forged["steps"][0]["reason"]["sum"][side].as_array_mut().unwrap().pop();
        let flaw = Trace::from_json(&forged.to_string()).unwrap().verify().flaw.unwrap();
        assert_eq!(flaw.to_string(), "step 1 (area-sum): its reason does not prove r3c4=3");
    }
}

#[test]
fn every_whip_has_a_braid_and_some_braids_have_no_whip() {
    let targets = |order: &str, puzzle: &Puzzle| -> Vec<Candidate> {
        let survey = solver(order).steps(puzzle);
        survey.steps.iter().map(|step| step.eliminations()[0]).collect()
    };
    let (mut whips, mut braids) = (0, 0);
    for puzzle in (0..4).flat_map(samples).chain(support::puzzles("puzzles/beyond-basic.sdk")) {
        let easy = solver("basic,sum-patterns,table-patterns").explain(&puzzle);
        let position = puzzle.at(&easy.position(usize::MAX)).unwrap();
        let (whipped, braided) =
            (targets("whip", &position), targets("braid:length=200", &position));
        assert!(whipped.iter().all(|target| braided.contains(target)));
        (whips, braids) = (whips + whipped.len(), braids + braided.len());
    }
    assert!(0 < whips && whips < braids, "{whips} whips, {braids} braids");
}

#[test]
fn a_large_kakuro_keeps_its_rules() {
    let tile =
        ["# 11\\ 11\\ # # ", "\\12 . . 6\\ # ", "\\13 . . . 4\\ ", "# # \\4 . . ", "# # \\3 . . "];
    let rows = tile.map(|row| row.repeat(12) + "\n").concat().repeat(12);
    let puzzle: Puzzle = rows.parse().unwrap();
    let suits = |name| Rule::named(name).unwrap().suits(puzzle.graph());
    assert!(
        ["x-wing", "hidden-pair", "xy-wing", "aic", "whip", "contradiction"].into_iter().all(suits)
    );
    let trace = solver("default").explain(&puzzle);
    assert!(trace.outcome() != Outcome::Contradiction && trace.verify().is_complete());
    assert!(trace.values().iter().flatten().count() >= 5 * 144);
}

#[test]
fn a_sum_of_thousands_of_combinations_keeps_just_what_some_way_takes() {
    let file = json!({
        "kind": "custom",
        "symbols": "123456789ABCDEFGHIJKLMNOPQRSTUVW",
        "units": [{"cells": "r1c1-r1c5", "sum": 80}],
    });
    let puzzle: Puzzle = file.to_string().parse().unwrap();
    let (grid, mut rng) = (puzzle.grid(), Rng::with_seed(1));
    let unit = grid.graph().units().next().unwrap();
    assert!(grid.combinations(unit).count() > 3000);
    for most in [2, 4, 8, 12].repeat(10) {
        let some = |_| (0..most).map(|_| Value::new(rng.usize(..32))).collect::<Values>();
        let (left, mut taken) = ([0; 5].map(some), [Values::NONE; 5]);
        let mut ways = vec![vec![]];
        for left in left {
            let longer = |way: &Vec<Value>| {
                let unused = left.iter().filter(|value| !way.contains(value));
                Vec::from_iter(unused.map(|value| [&way[..], &[value]].concat()))
            };
            ways = ways.iter().flat_map(longer).collect();
        }
        for way in ways.iter().filter(|way| way.iter().map(|it| it.number()).sum::<u32>() == 80) {
            taken.iter_mut().zip(way).for_each(|(taken, &value)| *taken |= Values::only(value));
        }
        let found = grid.fillings_from(unit, &left);
        assert_eq!(found.as_deref().unwrap_or(&[Values::NONE; 5]), taken);
    }
}
