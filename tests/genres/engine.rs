//! Binary graphs against brute force: the search, every rule, and the checker. A genre from outside.

use std::sync::Arc;

use fastrand::Rng;
use hence::genre::{About, Clues, Genre, Setter, Square};
use hence::graph::{Connected, Constraint, GraphBuilder, Look, Meaning, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::Decor;
use hence::read::Fault;
use hence::{Lang, Narrator, Puzzle, Trace, Verdict};
use serde_json::{Value as Json, json};

use super::support::{solution, solver};
use super::{generated, read};

/// Every way to fill a binary graph that all its units accept.
fn all_solutions(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    let (graph, mut ways) = (puzzle.graph(), vec![Vec::new()]);
    for cell in graph.cells() {
        let ending = graph.units_of(cell).map(|unit| graph.unit(unit));
        let ending = Vec::from_iter(ending.filter(|unit| unit.cells().iter().max() == Some(&cell)));
        let values = puzzle.grid().candidates(cell);
        let longer =
            |way: &Vec<Value>| Vec::from_iter(values.iter().map(|it| [way, &[it][..]].concat()));
        ways = ways.iter().flat_map(longer).collect();
        ways.retain(|way| {
            let held = |cells: &[CellId]| Vec::from_iter(cells.iter().map(|it| way[it.index()]));
            ending.iter().all(|unit| unit.constraint().accepts(&held(unit.cells())))
        });
    }
    ways
}

/// Small grids of random clues, with no solution, one or many.
fn random_puzzles(count: usize) -> Vec<Puzzle> {
    let mut rng = Rng::with_seed(3);
    let genres = [
        ("slitherlink", 3, "........0122233"),
        ("masyu", 4, "..............WWB"),
        ("hitori", 4, "1234"),
        ("akari", 5, "..................##012"),
        ("takuzu", 4, "......01"),
        ("star-battle", 4, "abcd"),
        ("island", 3, "......123"),
    ];
    let puzzles = genres.iter().cycle().take(count).filter_map(|&(kind, side, squares)| {
        let mut row = || {
            String::from_iter(
                (0..side).filter_map(|_| rng.choice(squares.as_bytes())).map(|&it| char::from(it)),
            )
        };
        read(kind, &Vec::from_iter((0..side).map(|_| row())).join("\n")).ok()
    });
    puzzles.collect()
}

#[test]
fn the_search_and_the_rules_agree_with_brute_force() {
    let (mut solver, mut verdicts) = (solver("default"), [0; 3]);
    for puzzle in random_puzzles(1400) {
        let (all, json) = (all_solutions(&puzzle), puzzle.to_json());
        verdicts[all.len().min(2)] += 1;
        match (solver.solve(&puzzle), &all[..]) {
            (Verdict::None, []) => {}
            (Verdict::Unique(found), [only]) => assert_eq!(found, *only, "{json}"),
            (Verdict::Multiple(a, b), [_, _, ..]) => {
                assert!(a != b && all.contains(&a) && all.contains(&b), "{json}")
            }
            (verdict, _) => panic!("{} for {} solutions of {json}", verdict.name(), all.len()),
        }
        let trace = solver.explain(&puzzle);
        for way in &all {
            let holds = |c: &Candidate| way[c.cell().index()] == c.value();
            let keeps = |it: &Step| {
                it.placements().iter().all(holds) && !it.eliminations().iter().any(holds)
            };
            assert!(trace.steps().iter().all(keeps), "{}", trace.compact());
        }
        assert!(trace.verify().is_complete(), "{:?} in {}", trace.verify(), trace.compact());
    }
    assert!(verdicts.iter().all(|&count| count > 40), "{verdicts:?}");
}

#[test]
fn no_reason_proves_what_some_solution_denies() {
    let (mut rng, mut forms) = (Rng::with_seed(5), std::collections::BTreeSet::new());
    let puzzles = ["slitherlink", "masyu", "hitori", "akari", "star-battle"];
    for puzzle in puzzles.into_iter().flat_map(|kind| generated(kind, 6, 6)) {
        let (graph, trace) = (puzzle.graph(), solver("default").explain(&puzzle));
        let stored: Json = serde_json::to_value(&trace).unwrap();
        for (rank, step) in
            trace.steps().iter().enumerate().filter(|it| !it.1.placements().is_empty())
        {
            let mut forged = stored.clone();
            forged["outcome"] = json!("stuck");
            forged["steps"].as_array_mut().unwrap().truncate(rank + 1);
            // The opposite of its own conclusion, from its reason with one part dropped, or none.
            let (wrong, own) = (!step.placements()[0], &mut forged["steps"][rank]);
            let name = graph.cell_name(wrong.cell(), Lang::En);
            (own["placements"], own["eliminations"]) =
                (json!([[name, graph.glyph(wrong.value())]]), json!([]));
            let (form, parts) = own["reason"].as_object_mut().unwrap().iter_mut().next().unwrap();
            forms.insert(format!("{form} {}", parts["by"]));
            let lists = parts.as_object_mut().unwrap().values_mut().filter_map(Json::as_array_mut);
            lists.filter(|_| rng.u8(..3) == 0).for_each(|list| drop(list.pop()));
            let flaw = Trace::from_json(&forged.to_string()).map(|it| it.verify().flaw);
            assert!(
                flaw.ok().is_none_or(|flaw| flaw.unwrap().step.is_some()),
                "{}",
                forged["steps"][rank]
            );
        }
    }
    for form in [
        r#"cut "wall""#,
        r#"cut "ring""#,
        r#"cut "parity""#,
        "count null",
        "swap null",
        "filling null",
    ] {
        assert!(forms.contains(form), "{form} is not among {forms:?}");
    }
}

/// Shade one piece of squares, so that each number counts those beside it. Some corner is shaded, and
/// a hidden cell says whether the first one is.
#[derive(Debug)]
struct Island;

hence::genre!(Island);

const ABOUT: About = About::new("island", ["Island", "Île"], [2, 4, 20]);
const LAND: Meaning = Meaning::new(
    Look::Shade,
    ["land", "land", "is land", "are land"],
    ["terre", "terres", "est à terre", "sont à terre"],
);
const SEA: Meaning = Meaning::new(
    Look::Cross,
    ["sea", "sea", "is sea", "are sea"],
    ["mer", "mers", "est en mer", "sont en mer"],
);
const NUMBER: Role =
    Role::new("number", "le nombre", Course::Area).called(&["the {n} at {at}", "le {n} en {at}"]);

impl Genre for Island {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let mut builder =
            GraphBuilder::new([Symbol::new('.').means(&SEA), Symbol::new('#').means(&LAND)]);
        let cells =
            Vec::from_iter((0..clues.squares.len()).map(|at| builder.cell(clues.position(at))));
        for (at, number) in
            clues.squares.iter().enumerate().filter_map(|(at, it)| Some((at, it.number?)))
        {
            let count =
                builder.count(clues.around(at).count(), Value::MARK, number as i32..=number as i32);
            builder.clue(
                NUMBER,
                (clues.position(at), number),
                clues.around(at).map(|it| cells[it]),
                count,
            );
        }
        let hidden = builder.hidden_cell(clues.position(0), "the first corner", "le premier coin");
        let same = Constraint::Table([Value::BACKGROUND, Value::MARK].map(|it| vec![it; 2]).into());
        builder.unit(Role::new("copy", "la copie", Course::Area), [cells[0], hidden], same);
        let corners =
            [clues.width - 1, cells.len() - clues.width, cells.len() - 1].map(|at| cells[at]);
        let some = builder.count(4, Value::MARK, 1..=4);
        builder.unit(
            Role::new("corners", "les coins", Course::Area),
            corners.into_iter().chain([hidden]),
            some,
        );
        let piece = Connected::one_piece(Value::MARK, cells.len(), clues.borders());
        builder.unit(
            Role::new("island", "l'île", Course::Area),
            cells,
            Constraint::Connected(Arc::new(piece)),
        );
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let numbers =
            clues.squares.iter().enumerate().filter_map(|(at, it)| Some((at, it.number?)));
        numbers.map(|(at, number)| Decor::Text(clues.position(at), number.to_string())).collect()
    }

    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let land = setter.solution(&clues)?;
        for at in 0..clues.squares.len() {
            let count = clues.around(at).filter(|&it| land[it] == Value::MARK).count();
            clues.squares[at] = Square::number(count as u32);
        }
        Some(clues)
    }
}

#[test]
fn a_genre_from_outside_gets_the_rules_the_search_and_the_words() {
    let mut told = String::new();
    for puzzle in generated("island", 4, 6) {
        let grid = solution(&puzzle);
        assert_eq!(grid.matches(['.', '#']).count(), 16, "the hidden cell is written in {grid}");
        let Verdict::Unique(values) = solver("default").solve(&puzzle) else { panic!() };
        assert_eq!(all_solutions(&puzzle), [values]);
        told += &Narrator::new(Lang::En).trace(&solver("default").explain(&puzzle));
    }
    assert!(
        ["No split", "is land", "the 2 at r"].iter().all(|words| told.contains(words)),
        "{told}"
    );
}
