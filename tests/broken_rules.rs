//! Subtly broken rules, each of which `rules check` must catch for what it is.

mod support;

use std::collections::HashSet;
use std::sync::LazyLock;

use hence::prelude::*;
use hence::testing::{Defect, Failure, RuleCheck};

static CHECK: LazyLock<RuleCheck> =
    LazyLock::new(|| RuleCheck::default().with_patience(std::time::Duration::MAX));

fn caught(rule: &str, defect: Defect) -> Failure {
    let report = CHECK.run(rule).unwrap();
    assert_eq!(report.failure.as_ref().map(|failure| failure.defect), Some(defect), "{report}");
    report.failure.unwrap()
}

/// The position that the report prints must show a wrong step by itself, with few cells left open.
fn assert_loses_the_solution(rule: &str) {
    let failure = caught(rule, Defect::Unsound);
    let pasted: hence::Puzzle = failure.position.unwrap().to_json().to_string().parse().unwrap();
    let (steps, solution) =
        (support::solver(rule).steps(&pasted).steps, support::solution(&pasted));
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| support::assert_keeps(
            &pasted, &steps, &solution
        )))
        .is_err()
    );
    assert!(pasted.grid().values().iter().filter(|value| value.is_none()).count() <= 30);
}

fn open_cells(grid: &Grid, unit: UnitId) -> Vec<CellId> {
    grid.unit(unit).cells_at(grid.open_spots(unit)).collect()
}

/// A naked pair, with its pattern test and its reason left to the caller.
fn pairs(
    grid: &Grid,
    unit: UnitId,
    out: &mut Findings,
    is_pair: impl Fn(Values, Values) -> bool,
    why: impl Fn([Set; 2], Vec<Set>) -> Reason,
) -> Flow {
    let open = open_cells(grid, unit);
    for (&a, &b) in
        open.iter().flat_map(|a| open.iter().map(move |b| (a, b))).filter(|(a, b)| a < b)
    {
        let pair = grid.candidates(a);
        if is_pair(pair, grid.candidates(b)) {
            let others = open.iter().filter(|&&cell| cell != a && cell != b);
            let covers = || pair.iter().map(|value| Set::Places(unit, value)).collect();
            out.eliminate(others.flat_map(|&cell| pair.at(cell)), || {
                why([Set::Cell(a), Set::Cell(b)], covers())
            })?;
        }
    }
    CONTINUE
}

fn twins(a: Values, b: Values) -> bool {
    a.len() == 2 && a == b
}

fn sound_pairs(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    pairs(grid, unit, out, twins, Reason::count)
}

macro_rules! broken {
    ($name:literal, $watch:ident, $find:expr $(, $key:ident: $value:expr)*) => {
        hence::rule! {
            name: $name, difficulty: 20.0, watches: $watch, find: $find, on: UnitKind::AllDifferent $(, $key: $value)*
        }
    };
}

// SudokuRB's manual calls 139 1369 19 a triple: two cells within three values, and a third that
// holds those three and one more.
broken!("four-digit-triple", Unit, four_digit_triple);
fn four_digit_triple(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let open = open_cells(grid, unit);
    for &first in open.iter().filter(|&&cell| grid.candidates(cell).len() == 3) {
        let values = grid.candidates(first);
        let rest = || open.iter().copied().filter(|&cell| cell != first);
        let second = rest()
            .find(|&cell| grid.candidates(cell).within(values) && grid.candidates(cell).len() == 2);
        let third = rest()
            .find(|&cell| values.within(grid.candidates(cell)) && grid.candidates(cell).len() == 4);
        if let (Some(second), Some(third)) = (second, third) {
            let others = rest().filter(|&cell| cell != second && cell != third);
            out.eliminate(others.flat_map(|cell| values.at(cell)), || {
                Reason::count(
                    [first, second, third].map(Set::Cell),
                    values.iter().map(|v| Set::Places(unit, v)),
                )
            })?;
        }
    }
    CONTINUE
}

#[test]
fn a_triple_of_four_digits() {
    assert_loses_the_solution("four-digit-triple");
}

/// A unique rectangle on any four corners that `accept` likes: the elbow, its twins, and the last.
fn corners(
    grid: &Grid,
    out: &mut Findings,
    accept: impl Fn(&[(CellId, Values); 4]) -> bool,
    reasoned: bool,
) -> Flow {
    let graph = grid.graph();
    let bivalue: Vec<CellId> =
        graph.cells().filter(|&c| grid.is_open(c) && grid.candidates(c).len() == 2).collect();
    for &elbow in &bivalue {
        let pair = grid.candidates(elbow);
        let twins =
            || bivalue.iter().copied().filter(move |&c| c != elbow && grid.candidates(c) == pair);
        for (a, b) in twins().flat_map(|a| twins().map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let [e, p, q] = [elbow, a, b].map(|cell| graph.position(cell));
            let column = (p.column + q.column).wrapping_sub(e.column);
            if let Some(last) = graph.cell_at(hence::graph::Position { row: q.row, column })
                && e.row == p.row
                && e.row != q.row
                && pair.within(grid.candidates(last))
                && let corners = [elbow, a, b, last].map(|cell| (cell, pair))
                && accept(&corners)
            {
                out.eliminate(pair.at(last), || {
                    if reasoned { Reason::swap(corners, [], []) } else { Reason::Unstated }
                })?;
            }
        }
    }
    CONTINUE
}

// SudokuRB's manual applies Twins to any parallelogram.
broken!("parallelogram", Grid, |grid, out| corners(grid, out, |_| true, true), assumes_unique: true);

#[test]
fn twins_on_any_parallelogram() {
    assert_loses_the_solution("parallelogram");
}

// Right in a classic grid, wrong where a diagonal or a window holds one corner.
broken!("two-box-rectangle", Grid, two_box_rectangle, assumes_unique: true, suits: has_boxes);
fn has_boxes(graph: &Graph) -> bool {
    !graph.units_on(Course::Area).is_empty()
}
fn two_box_rectangle(grid: &Grid, out: &mut Findings) -> Flow {
    let unit = |(cell, _): (CellId, Values), course| grid.graph().unit_through(cell, course);
    let same = |a, b, course| unit(a, course) == unit(b, course);
    let accept = |&[e, a, b, _]: &[_; 4]| {
        same(e, b, Course::Down) && same(e, a, Course::Area) != same(e, b, Course::Area)
    };
    corners(grid, out, accept, true)
}

#[test]
fn a_rectangle_that_ignores_variants() {
    let report = CHECK.run("two-box-rectangle").unwrap();
    let failure = report.failure.unwrap();
    assert!(matches!(failure.defect, Defect::Unsound | Defect::Unproven));
    assert!(failure.position.unwrap().to_json().get("variants").is_some());
}

broken!("undeclared-rectangle", Grid, undeclared::<true>);
broken!("silent-rectangle", Grid, undeclared::<false>);
fn undeclared<const REASONED: bool>(grid: &Grid, out: &mut Findings) -> Flow {
    corners(grid, out, |corners| grid.permits_swap(corners), REASONED)
}

#[test]
fn an_undeclared_reliance_on_uniqueness() {
    caught("undeclared-rectangle", Defect::AssumesUnique);
    caught("silent-rectangle", Defect::AssumesUnique);
}

// The second cell may hold a third value.
broken!("loose-pair", Unit, loose_pair);
fn loose_pair(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    pairs(
        grid,
        unit,
        out,
        |a, b| a.len() == 2 && a.within(b) && b.len() <= 3,
        |_, _| Reason::Unstated,
    )
}

#[test]
fn an_unsound_draft_with_no_reason() {
    assert_loses_the_solution("loose-pair");
}

// Values past the ninth are taken for the ninth.
broken!("nine-value-pair", Unit, nine_value_pair);
fn nine_value_pair(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let low =
        |values: Values| values.iter().map(|v| Value::new(v.index().min(8))).collect::<Values>();
    pairs(grid, unit, out, |a, b| a.len() == 2 && b.len() == 2 && low(a) == low(b), Reason::count)
}

#[test]
fn a_fault_that_only_large_grids_show() {
    assert!(caught("nine-value-pair", Defect::Unsound).position.unwrap().graph().width() > 9);
}

broken!("half-reasoned-pair", Unit, half_reasoned);
fn half_reasoned(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    pairs(grid, unit, out, twins, |bases, covers| Reason::count([bases[0]], covers))
}

broken!("misnamed-pair", Unit, sound_pairs, shape: Shape::count().bases(3..=3));

#[test]
fn true_steps_with_wrong_reasons() {
    assert!(caught("half-reasoned-pair", Defect::Unproven).detail.contains("does not prove"));
    assert!(caught("misnamed-pair", Defect::Unproven).detail.contains("declares 3"));
}

// A pair can arise from a change to its other cell, which this does not watch.
broken!("sleepy-pair", Cell, sleepy_pair);
fn sleepy_pair(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
    let first_of = |&unit: &UnitId| {
        grid.unit(unit).is(UnitKind::AllDifferent) && open_cells(grid, unit).first() == Some(&cell)
    };
    grid.graph().units_of(cell).filter(first_of).try_for_each(|unit| sound_pairs(grid, unit, out))
}

#[test]
fn a_missed_wake_up() {
    assert!(caught("sleepy-pair", Defect::MissedWakeUp).detail.contains("not woken"));
}

broken!("hashed-pair", Grid, hashed_pair);
fn hashed_pair(grid: &Grid, out: &mut Findings) -> Flow {
    grid.graph()
        .units()
        .collect::<HashSet<_>>()
        .into_iter()
        .try_for_each(|unit| sound_pairs(grid, unit, out))
}

#[test]
fn output_that_varies() {
    caught("hashed-pair", Defect::Varies);
}

broken!("nine-cell-pair", Unit, nine_cell_pair);
fn nine_cell_pair(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if grid.is_open(grid.unit(unit).cells()[8]) { sound_pairs(grid, unit, out) } else { CONTINUE }
}

broken!("tongue-tied-pair", Unit, sound_pairs, wording: |t| t.cell(t.pattern()[2]).to_owned());

#[test]
fn a_panic_in_the_logic_or_the_wording() {
    for rule in ["nine-cell-pair", "tongue-tied-pair"] {
        assert!(caught(rule, Defect::Panic).detail.contains("out of bounds"));
    }
}

// One cell too many at the end of the overlap.
hence::rule! { name: "long-overlap", difficulty: 20.0, watches: Unit, find: long_overlap, on: UnitKind::Line }
fn long_overlap(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(line) = grid.line(unit) else { return CONTINUE };
    line.blocks().try_for_each(|(block, bounds)| {
        let end = (bounds.earliest() + block.len + 1).min(bounds.latest() + block.len);
        let cells = line.cells().get(bounds.latest()..end).into_iter().flatten();
        out.conclude(cells.map(|&cell| Candidate::new(cell, block.value)), [], || {
            Reason::unit(unit, [bounds])
        })
    })
}

#[test]
fn an_overlap_that_is_off_by_one() {
    assert_loses_the_solution("long-overlap");
}

broken!("idle", Grid, |_: &Grid, _| CONTINUE);
broken!("misplaced-example", Unit, sound_pairs, example: "1234341221434...");

#[test]
fn a_rule_that_never_fires_has_not_passed() {
    caught("idle", Defect::NeverFired);
    caught("misplaced-example", Defect::BadExample);
}

broken!("draft-pair", Unit, |grid, unit, out| pairs(grid, unit, out, twins, |_, _| {
    Reason::Unstated
}));
broken!("wordless-pair", Unit, sound_pairs);

#[test]
fn a_sound_draft_passes_with_its_steps_counted_as_unchecked() {
    let report = RuleCheck::new(1, 200).run("draft-pair").unwrap();
    assert!(report.passed() && report.total().unchecked == report.total().steps, "{report}");
}

#[test]
fn a_rule_with_no_wording_gets_a_sentence_from_its_reason() {
    let puzzle: hence::Puzzle =
        hence::rule::Rule::named("naked-pair").unwrap().example().unwrap().parse().unwrap();
    let step = support::solver("wordless-pair").steps(&puzzle).steps.remove(0);
    let text = hence::Narrator::new(hence::Lang::En).step(1, &puzzle.grid(), &step);
    assert!(
        text.contains("Wordless pair")
            && text.contains("r4c3 and r6c2")
            && text.contains("2 in box 4"),
        "{text}"
    );
}

const PAIR: &str =
    "6437258911593..274..8.4.365.1.5.46.8.64..375...5...41.43..5.98..8.4..5..596832147";

/// A pair in box 4, and only under the first row of `PAIR`, so that no seeded position has one.
fn rare(grid: &Grid, out: &mut Findings, is_pair: fn(Values, Values) -> bool) -> Flow {
    let (graph, first) = (grid.graph(), [5, 3, 2, 6, 1, 4, 7, 8, 0].map(|v| Some(Value::new(v))));
    if graph.cells().len() != 81 || grid.values()[..9] != first {
        return CONTINUE;
    }
    let unit = graph.unit_through(CellId::new(27), Course::Area);
    let pair = [29, 46].map(CellId::new);
    let [a, b] = pair.map(|cell| grid.candidates(cell));
    let Some(unit) = unit.filter(|_| a.len() == 2 && b.len() >= 2 && is_pair(a, b)) else {
        return CONTINUE;
    };
    let others = open_cells(grid, unit).into_iter().filter(|cell| !pair.contains(cell));
    out.eliminate(others.flat_map(|cell| a.at(cell)), || Reason::Unstated)
}

/// The second cell may hold any further values. In the example it has none.
fn loose(a: Values, b: Values) -> bool {
    a == [1, 6].map(Value::new).into_iter().collect() && a.within(b)
}

broken!("rare-pair", Grid, |grid, out| rare(grid, out, twins), example: PAIR,
    counter_examples: &["1..4.4..2..3..2."]);
broken!("rare-loose-pair", Grid, |grid, out| rare(grid, out, loose),
    example: PAIR);
broken!("rare-unique-pair", Grid, |grid, out| rare(grid, out, loose),
    example: PAIR, assumes_unique: true);

fn without_seeds() -> RuleCheck {
    RuleCheck::new(1, 0).with_patience(std::time::Duration::MAX)
}

#[test]
fn a_rare_rule_that_is_true_of_its_example_by_luck() {
    for rule in ["rare-loose-pair", "rare-unique-pair"] {
        let report = without_seeds().run(rule).unwrap();
        let failure = report.failure.as_ref().expect("it must fail");
        assert_eq!(failure.defect, Defect::Unsound, "{report}");
        let clean = |(label, tally): &(String, hence::testing::Tally)| {
            label == "Its example" && tally.positions > 100
        };
        assert!(
            report.tallies.iter().any(clean),
            "only a near miss shows it: {:?}",
            report.tallies
        );
    }
}

#[test]
fn a_pass_counts_the_puzzles_that_are_not_its_example_and_warns_of_few() {
    let on = |rule, texts: &[&str]| {
        let puzzles = texts.iter().map(|text| text.parse().unwrap());
        without_seeds().on(puzzles, "basic".parse().unwrap()).run(rule).unwrap()
    };
    let alone = on("rare-pair", &[PAIR]);
    assert!(alone.passed() && alone.total().fired > 0 && alone.independent == 0, "{alone}");
    assert!(alone.to_string().contains("warning: too few independent positions fired (0)"));

    let other = hence::rule::Rule::named("x-wing").unwrap().example().unwrap();
    let given = on("wordless-pair", &[PAIR, PAIR, other, "12.....3..4....."]);
    assert!(given.passed() && given.independent == 2, "{given}");
    assert!(given.warnings[1].contains("passed over 1 of the puzzles"), "{given}");
    assert_eq!(on("loose-pair", &[PAIR, other]).failure.unwrap().defect, Defect::Unsound);
}

broken!("eager-pair", Unit, sound_pairs, example: PAIR, counter_examples: &["1234341221434...", PAIR]);
broken!("garbled-pair", Unit, sound_pairs, example: PAIR, counter_examples: &["12"]);

#[test]
fn a_counter_example_must_be_readable_and_give_no_step() {
    let failure = |rule| without_seeds().run(rule).unwrap().failure.unwrap();
    let eager = failure("eager-pair");
    assert_eq!(eager.defect, Defect::FiresOnCounterExample);
    assert!(eager.detail.starts_with("counter-example 2: eager-pair r4c1≠2"), "{}", eager.detail);
    assert_eq!(failure("garbled-pair").defect, Defect::BadExample);
}
