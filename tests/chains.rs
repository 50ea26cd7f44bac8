//! What the chain rules promise beyond soundness: their order, their parameters and their notation.

mod support;

use hence::graph::CellId;
use hence::rule::Rule;
use hence::step::{Set, Step};
use hence::{Lang, Narrator, Puzzle};

/// The rules that print a chain in Eureka notation.
const CHAINS: [&str; 12] = [
    "remote-pair",
    "x-chain",
    "xy-chain",
    "aic",
    "continuous-nice-loop",
    "discontinuous-nice-loop",
    "grouped-aic",
    "grouped-continuous-nice-loop",
    "grouped-discontinuous-nice-loop",
    "als-xz",
    "als-xy-wing",
    "als-xy-chain",
];

fn example(rule: &str) -> Puzzle {
    Rule::named(rule).unwrap().example().unwrap().parse().unwrap()
}

/// Each step that an order sees in any of the chain rules' examples.
fn steps(order: &str) -> Vec<(Puzzle, Step)> {
    let mut solver = support::solver(order);
    let mut seen = |puzzle: Puzzle| {
        solver.steps(&puzzle).steps.into_iter().map(move |step| (puzzle.clone(), step))
    };
    CHAINS.into_iter().flat_map(|rule| seen(example(rule))).collect()
}

fn told(puzzle: &Puzzle, step: &Step, lang: Lang) -> String {
    Narrator::new(lang).brief(true).step(1, &puzzle.grid(), step)
}

fn cells(step: &Step) -> Vec<CellId> {
    let cell = |base: &Set| if let Set::Cell(cell) = *base { Some(cell) } else { None };
    step.reason().bases().iter().filter_map(cell).collect()
}

#[test]
fn chains_come_shortest_first() {
    let mut varied = false;
    for puzzle in CHAINS.map(example) {
        let steps = support::solver("aic").steps(&puzzle).steps;
        let lengths: Vec<usize> = steps.iter().map(|step| step.reason().bases().len()).collect();
        assert!(lengths.is_sorted(), "{lengths:?}");
        varied |= lengths.first() != lengths.last();
        assert_eq!(support::solver("aic").explain(&puzzle).steps().first(), steps.first());
    }
    assert!(varied);
}

#[test]
fn length_counts_nodes() {
    let longest = |order| steps(order).iter().map(|(_, step)| step.reason().bases().len()).max();
    assert!(longest("aic") > Some(4));
    assert_eq!(longest("aic:length=8"), Some(4));
    assert_eq!(longest("aic:length=7"), Some(3));
}

#[test]
fn sets_overlap_only_if_they_may() {
    let overlaps = |(_, step): &(Puzzle, Step)| {
        let cells = cells(step);
        (1..cells.len()).any(|rank| cells[..rank].contains(&cells[rank]))
    };
    for rule in ["als-xy-wing", "als-xy-chain", "death-blossom"] {
        assert!(steps(rule).iter().any(overlaps), "{rule}");
    }
    for rule in ["als-xz", "als-xy-wing", "als-xy-chain", "death-blossom"] {
        let apart = steps(&format!("{rule}:overlap=0"));
        assert!(!apart.is_empty() && !apart.iter().any(overlaps), "{rule}");
    }
}

#[test]
fn sets_serve_as_links_only_if_they_may() {
    let has_set = |(puzzle, step): &(Puzzle, Step)| {
        cells(step).iter().any(|&cell| puzzle.grid().candidates(cell).len() > 2)
    };
    for rule in ["grouped-aic", "grouped-continuous-nice-loop", "grouped-discontinuous-nice-loop"] {
        assert!(steps(rule).iter().any(has_set), "{rule}");
        let without = steps(&format!("{rule}:als=0"));
        assert!(!without.is_empty() && !without.iter().any(has_set), "{rule}");
    }
}

#[test]
fn every_chain_is_told_in_eureka_notation() {
    for (puzzle, step) in CHAINS.into_iter().flat_map(steps) {
        let text = told(&puzzle, &step, Lang::En);
        assert!(text.contains(" [("), "{text}");
    }
}

#[test]
fn a_chain_reads_in_words_and_in_notation() {
    let puzzle = example("xy-chain");
    let step = &support::solver("xy-chain").steps(&puzzle).steps[0];
    let (english, french) = (told(&puzzle, step, Lang::En), told(&puzzle, step, Lang::Fr));
    assert!(
        english.contains("if r4c5 is not 2, r4c5 is 9, so r9c5 is 2, so r9c8 is 8"),
        "{english}"
    );
    assert!(english.contains("[(2=9)r4c5 - (9=2)r9c5 - (2=8)r9c8 - (8=2)r8c7]"), "{english}");
    assert!(french.contains("si L4C5 ne vaut pas 2, L4C5 vaut 9, donc L9C5 vaut 2"), "{french}");
}
