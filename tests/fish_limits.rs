//! What the fish with fins promise beyond their examples: their limits, and their shared memory.

use hence::rule::Rule;
use hence::step::Step;
use hence::{Puzzle, Solver};

fn example(rule: &str) -> &'static str {
    Rule::named(rule).unwrap().example().unwrap()
}

fn steps(order: &str, position: &str) -> Vec<Step> {
    let puzzle: Puzzle = position.parse().unwrap();
    Solver::new(order.parse().unwrap()).steps(&puzzle).steps
}

#[test]
fn the_limit_on_fins_is_inclusive() {
    // The one fish of this example has two fins.
    let position = example("finned-x-wing");
    assert_eq!(steps("finned-x-wing:fins=2", position).len(), 1);
    assert_eq!(steps("finned-x-wing:fins=1", position), []);
}

#[test]
fn a_fish_is_found_whatever_was_scanned_before() {
    let position = example("finned-swordfish");
    let fresh = std::thread::spawn(|| steps("finned-swordfish", position)).join().unwrap();
    let latin = format!(r#"{{"givens": "{position}", "variants": ["latin"]}}"#);
    for earlier in [&latin, example("finned-jellyfish"), include_str!("../puzzles/sixteen.sdk")] {
        steps("finned-swordfish", earlier);
        assert_eq!(steps("finned-swordfish", position), fresh);
    }
    assert!(!fresh.is_empty());
}
