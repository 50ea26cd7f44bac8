//! The link graph: what it holds, what a plugin can do with it, and that no grid is too large for it.

mod support;

use std::collections::{BTreeSet, VecDeque};

use hence::prelude::*;
use hence::rule::Rule;
use hence::{Lang, Narrator, Outcome, Puzzle};
use serde_json::json;
use support::{puzzles, solver};

hence::rule! {
    /// If one end of a chain of strong and weak links is false, the other is true. So whatever both
    /// ends rule out is false.
    name: "any-chain",
    difficulty: 6.0,
    watches: Grid,
    find: any_chain,
    in_default: false,
    shape: Shape::count(),
    example: "# 4\\ 6\\\n\\3 . .\n\\7 . .",
}

fn any_chain(_: &Grid, out: &mut Findings) -> Flow {
    let links = out.links();
    for &start in links.nodes() {
        out.tick()?;
        let (mut chains, mut seen) = (VecDeque::from([vec![start]]), vec![start]);
        while let Some(chain) = chains.pop_front() {
            let ends = links.strong(chain[chain.len() - 1]).filter(|(end, _)| !chain.contains(end));
            for (end, _) in ends {
                let chain = [&chain[..], &[end]].concat();
                let lost = links.weak(start).iter().filter(|n| links.weak(end).contains(n));
                let lost = lost.filter(|n| !chain.contains(n)).map(|&n| links.candidate(n));
                out.show([], lost, || links.chain(&chain, false))?;
                for &next in links.weak(end).iter().filter(|next| !chain.contains(next)) {
                    if !seen.contains(&next) {
                        seen.push(next);
                        chains.push_back([&chain[..], &[next]].concat());
                    }
                }
            }
        }
    }
    CONTINUE
}

/// A 5×5 Latin square with tables, which give what some pairs of cells add up to, modulo 3.
fn with_tables() -> Puzzle {
    let lines = (1..=5).flat_map(|n| [format!("r{n}c1-r{n}c5"), format!("r1c{n}-r5c{n}")]);
    let mut units =
        Vec::from_iter(lines.map(|cells| json!({"cells": cells, "each": "exactly-once"})));
    let value = |row: i32, column: i32| (2 * row + column) % 5 + 1;
    for (row, column) in (1..5).flat_map(|row| (1..=5).map(move |column| (row, column))) {
        let next = column % 5 + 1;
        let total = value(row, column) + value(row + 1, next);
        let rows =
            (11..=55).filter(|n| (1..=5).contains(&(n % 10)) && (n / 10 + n % 10) % 3 == total % 3);
        let table = Vec::from_iter(rows.map(|n| n.to_string()));
        let cells = format!("r{row}c{column} r{}c{next}", row + 1);
        units.extend(((row + column) % 2 == 0).then(|| json!({"cells": cells, "table": table})));
    }
    json!({"symbols": "12345", "units": units}).to_string().parse().unwrap()
}

/// Positions that keep a solution of the puzzle, and one to three other candidates in each cell.
fn pencil_marks(puzzle: &Puzzle, count: u64) -> Vec<Puzzle> {
    let (graph, verdict) = (puzzle.graph(), solver("basic").solve(puzzle));
    let position = |seed| {
        let (mut random, mut removed) = (fastrand::Rng::with_seed(seed), Vec::new());
        for (cell, &value) in graph.cells().zip(verdict.solution().unwrap()) {
            let mut others = Vec::from_iter((graph.values() - Values::only(value)).at(cell));
            random.shuffle(&mut others);
            removed.extend(&others[random.usize(1..=3)..]);
        }
        Puzzle::new(puzzle.layout().clone(), Vec::new(), removed).unwrap()
    };
    (0..count).map(position).collect()
}

fn first(path: &str) -> Puzzle {
    puzzles(path).remove(0)
}

/// Every way to fill a unit from its candidates, by trying them all.
fn fillings(grid: &Grid, unit: UnitId) -> Vec<Vec<Candidate>> {
    let mut ways = vec![Vec::new()];
    for &cell in grid.unit(unit).cells() {
        let longer = |way: Vec<Candidate>| {
            grid.candidates(cell).at(cell).map(move |c| [&way[..], &[c]].concat())
        };
        ways = ways.into_iter().flat_map(longer).collect();
    }
    let values = |way: &[Candidate]| Vec::from_iter(way.iter().map(|c| c.value()));
    ways.retain(|way| grid.unit(unit).constraint().accepts(&values(way)));
    ways
}

#[test]
fn weak_links_are_the_pairs_that_some_unit_forbids() {
    let nonogram = Rule::named("edge-logic").unwrap().example().unwrap().parse().unwrap();
    let kakuro = Rule::named("area-sum").unwrap().example().unwrap().parse().unwrap();
    for puzzle in [with_tables(), nonogram, kakuro] {
        let (grid, mut by_units) = (puzzle.grid(), 0);
        let (links, graph) = (Links::of(&grid), grid.graph());
        let ways: Vec<_> = graph.units().map(|unit| fillings(&grid, unit)).collect();
        for (&x, &y) in links.nodes().iter().flat_map(|x| links.nodes().iter().map(move |y| (x, y)))
        {
            let (a, b) = (links.candidate(x), links.candidate(y));
            let forbids = |unit: UnitId| {
                // An all-different unit alone gives only the links on one value.
                (a.value() == b.value()
                    || !grid.unit(unit).is(UnitKind::AllDifferent)
                    || grid.unit(unit).is(UnitKind::Sum))
                    && grid.unit(unit).cells().contains(&b.cell())
                    && !ways[unit.index()].iter().any(|way| way.contains(&a) && way.contains(&b))
            };
            let expected =
                a != b && (a.cell() == b.cell() || graph.units_of(a.cell()).any(forbids));
            assert_eq!(links.weak(x).contains(&y), expected, "{a:?} {b:?}");
            assert_eq!(links.cover(x, y).is_some(), expected, "{a:?} {b:?}");
            by_units += usize::from(matches!(links.cover(x, y), Some(Set::Pair(..))));
        }
        assert!(by_units > 0);
        for set in links.sets().map(|set| links.set(set)).filter(|set| set.is_base) {
            if let Set::Places(unit, value) = set.set {
                assert!(
                    ways[unit.index()].iter().all(|way| way.iter().any(|c| c.value() == value))
                );
            }
        }
    }
}

#[test]
fn a_plugin_chain_rule_serves_every_kind_of_unit() {
    let nonogram = Rule::named("edge-logic").unwrap().example().unwrap().parse().unwrap();
    for (puzzle, helpers) in [
        (first("puzzles/beyond-basic.sdk"), "basic"),
        (pencil_marks(&first("puzzles/porch.kakuro"), 1).remove(0), "naked-single"),
        (pencil_marks(&with_tables(), 1).remove(0), "naked-single"),
        (nonogram, "line-patterns"),
    ] {
        let trace = solver(&format!("{helpers},any-chain")).explain(&puzzle);
        assert!(trace.counters().rules.contains_key("any-chain"), "{}", puzzle.to_json());
        assert!(trace.verify().is_complete(), "{:?}", trace.verify());
    }
}

/// Whether a step follows a weak link through a sum or a table.
fn crosses_a_unit(step: &Step) -> bool {
    let inner = step.reason().cases().iter().flat_map(|case| &case.steps);
    step.reason().covers().iter().any(|cover| matches!(cover, Set::Pair(..)))
        || inner.map(Step::reason).any(|reason| matches!(reason, Reason::Unit { .. }))
}

#[test]
fn chains_colouring_and_forcing_work_through_sums_and_tables() {
    let rules = "xy-chain aic continuous-nice-loop discontinuous-nice-loop grouped-aic als-xz als-xy-wing \
        3d-medusa simple-forcing-chain cell-forcing-chain unit-forcing-chain \
        dynamic-forcing-chain whip";
    let kakuro = (460..=463).map(|number| hence::library::entry(number).unwrap().puzzle().unwrap());
    for (easy, positions) in [
        ("naked-single,fitting-combinations", kakuro.collect()),
        ("naked-single,hidden-single", pencil_marks(&with_tables(), 100)),
    ] {
        // Each of these tables links a value to others only, which colours of one value seldom use.
        let colours = (positions[0].kind() == "kakuro").then_some("simple-colors-trap");
        for rule in rules.split_whitespace().chain(colours) {
            let (mut solver, mut crosses) = (solver(&format!("{easy},{rule}")), false);
            for trace in positions.iter().map(|position| solver.explain(position)) {
                assert!(trace.verify().is_complete(), "{rule}: {:?}", trace.verify());
                assert_ne!(trace.outcome(), Outcome::Contradiction, "{rule}");
                crosses |= trace.steps().iter().any(crosses_a_unit);
            }
            assert!(crosses, "{rule} crosses no unit after {easy}");
        }
    }
}

/// Copies of a 9×9 position, side by side.
fn side_by_side(puzzle: &Puzzle, copies: usize) -> Puzzle {
    let grids: Vec<String> = (0..copies).map(|copy| format!("r1c{}", 9 * copy + 1)).collect();
    let empty: Puzzle = json!({"size": 9, "grids": grids.join(" ")}).to_string().parse().unwrap();
    let copied = |candidates: &[Candidate]| -> Vec<Candidate> {
        let copy = |(copy, c): (u16, &Candidate)| {
            let mut position = puzzle.graph().position(c.cell());
            position.column += 9 * copy;
            Candidate::new(empty.graph().cell_at(position).unwrap(), c.value())
        };
        (0..copies as u16).flat_map(|n| candidates.iter().map(move |c| (n, c))).map(copy).collect()
    };
    let (premises, progress) = (puzzle.premises(), puzzle.progress());
    let wide =
        Puzzle::new(empty.layout().clone(), copied(premises.placed), copied(premises.removed));
    wide.unwrap().with_progress(copied(progress.placed), copied(progress.removed)).unwrap()
}

/// Only on a classic 9×9 do these rules pass over the values that have no stray.
#[test]
fn rules_on_one_value_see_the_same_in_a_grid_alone_and_beside_a_copy() {
    let names = "x-wing swordfish skyscraper two-string-kite turbot-fish empty-rectangle \
        simple-colors-trap multi-colors-1 x-chain nishio";
    let examples = names.split(' ').map(|name| Rule::named(name).unwrap().example().unwrap());
    let positions = Vec::from_iter(examples.map(|it| it.parse::<Puzzle>().unwrap()));
    for name in names.split(' ') {
        let removed = |puzzle: &Puzzle| -> BTreeSet<_> {
            let steps = solver(name).steps(puzzle).steps;
            let lost = steps.iter().flat_map(|step| step.eliminations());
            let lost = lost.map(|it| (puzzle.graph().position(it.cell()), it.value()));
            lost.filter(|it| it.0.column < 9).collect()
        };
        assert!(positions.iter().any(|position| !removed(position).is_empty()), "{name}");
        for position in &positions {
            assert_eq!(removed(position), removed(&side_by_side(position, 2)), "{name}");
        }
    }
}

#[test]
fn chains_solve_a_grid_of_any_size() {
    let puzzle = first("puzzles/beyond-basic.sdk");
    for copies in [7, 10, 28] {
        let trace = solver("basic,x-chain,xy-chain,aic,als-xz,grouped-aic")
            .explain(&side_by_side(&puzzle, copies));
        assert_eq!((trace.outcome(), trace.skipped()), (Outcome::Solved, &[][..]), "{copies}");
        assert!(trace.verify().is_complete());
    }
}

#[test]
fn on_a_large_grid_each_rule_fires_or_says_that_it_stands_aside() {
    let mut skipped = Vec::new();
    for rule in Rule::all().unwrap() {
        let Some(example) = rule.example().map(|text| text.parse::<Puzzle>().unwrap()) else {
            continue;
        };
        // A BUG is a pattern of the whole grid, so ten of them are none. Clues are not copied.
        if example.kind() != "sudoku"
            || example.graph().cells().len() != 81
            || !example.layout().clues().is_empty()
            || rule.name().starts_with("bug")
        {
            continue;
        }
        let survey = solver(rule.name()).steps(&side_by_side(&example, 10));
        assert_eq!(survey.steps.is_empty(), !survey.skipped.is_empty(), "{}", rule.name());
        skipped.extend(survey.skipped.iter().map(|skipped| skipped.rule.clone()));
    }
    assert_eq!(
        skipped.join(" "),
        "tridagon aligned-triple-exclusion sk-loop junior-exocet msls template-set template-delete"
    );
}

#[test]
fn skipped_rules_are_named_in_the_sequence_of_their_order() {
    let puzzle: Puzzle = format!("123456789ABCDEFG{}", ".".repeat(240)).parse().unwrap();
    let text = Narrator::new(Lang::En).trace(&solver("explainer").explain(&puzzle));
    let rules =
        "bidirectional-cycle, simple-forcing-chain, nishio, cell-forcing-chain, unit-forcing-chain";
    assert!(text.contains(rules), "{text}");
}

#[test]
fn a_skipped_rule_is_told_and_stored() {
    let wide = side_by_side(&first("puzzles/beyond-basic.sdk"), 10);
    let trace = solver("basic,aligned-triple-exclusion,template-set,overlap").explain(&wide);
    let stored: serde_json::Value = trace.to_json().parse().unwrap();
    let whys = stored["skipped"]
        .as_array()
        .unwrap()
        .iter()
        .map(|s| (s["rule"].as_str(), s["why"].as_str()));
    assert!(
        whys.eq([
            (Some("template-set"), Some("the puzzle has more than 81 cells")),
            (Some("aligned-triple-exclusion"), Some("more than 160 cells were open")),
        ]),
        "{}",
        stored["skipped"]
    );
    let read = hence::Trace::from_json(&trace.to_json()).unwrap();
    let french = Narrator::new(Lang::Fr).brief(true).trace(&read);
    assert!(french.contains("la grille a plus de 81 cases"), "{french}");
}

#[test]
fn a_base_that_a_supposition_meets_asks_nothing_of_its_other_members() {
    let puzzle: Puzzle =
        r#"{"size": 6, "clues": ["at-least 1 3 r1c1 r3c3 r5c5"]}"#.parse().unwrap();
    let links = hence::state::Links::of(&puzzle.grid());
    let base = links.sets().find(|&set| !links.set(set).is_cover).unwrap();
    let &[first, second, third] = links.members(base) else { panic!() };
    assert_eq!(links.without(&[], &[first]).members(base), [second, third]);
    assert_eq!(links.without(&[first], &[]).members(base), []);
}
