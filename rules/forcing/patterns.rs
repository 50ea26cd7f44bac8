//! The small patterns that a chain may use on its way: locked candidates, pairs and X-Wings.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::proof::{ForcingProof, Literal, ProofForm};
use super::{covers_of, lies_in};

/// The order in which the patterns of two sets are tried.
const PAIRS: [&str; 3] = ["hidden-pair", "naked-pair", "x-wing"];

/// Every pattern of the first kind that has any.
pub(super) fn find(links: &Links) -> Vec<ForcingProof> {
    let mut found = locked(links);
    if found.is_empty() {
        found = pairs(links);
        let first = PAIRS.into_iter().find(|&rule| found.iter().any(|proof| proof.rule == rule));
        found.retain(|proof| Some(proof.rule) == first);
    }
    found
}

/// A pattern adds nothing to the size of a chain, beyond the literals that it needs and gives.
fn count(
    links: &Links,
    rule: &'static str,
    bases: &[SetId],
    covers: &[SetId],
) -> Option<ForcingProof> {
    let covered = covers.iter().flat_map(|&cover| links.members(cover));
    let outside = covered.filter(|node| !bases.iter().any(|&b| links.members(b).contains(node)));
    let conclusions: SmallVec<_> = outside.map(|&node| Literal::new(node, false)).collect();
    let form = || ProofForm::Count { bases: bases.into(), covers: covers.into() };
    (!conclusions.is_empty()).then(|| ForcingProof { rule, conclusions, size: 0, form: form() })
}

fn locked(links: &Links) -> Vec<ForcingProof> {
    let mut found = Vec::new();
    for base in
        links.sets().filter(|&set| links.set(set).is_base && links.set(set).course.is_some())
    {
        let [first, rest @ ..] = links.members(base) else { continue };
        let rule =
            if links.set(base).course == Some(Course::Area) { "pointing" } else { "claiming" };
        for cover in covers_of(links, *first).skip(1) {
            if links.members(cover).len() > 1 + rest.len()
                && rest.iter().all(|&node| links.sets_of(node).contains(&cover))
            {
                found.extend(count(links, rule, &[base], &[cover]));
            }
        }
    }
    found
}

fn pairs(links: &Links) -> Vec<ForcingProof> {
    let mut found = Vec::new();
    let two = |set: SetId| links.members(set).len() == 2 && links.set(set).is_base;
    for first in links.sets().filter(|&set| two(set)) {
        let [a, b] = *links.members(first) else { continue };
        for left in covers_of(links, a).filter(|set| !links.sets_of(b).contains(set)) {
            for &c in links.members(left).iter().filter(|&&c| c != a) {
                for &second in links.sets_of(c).iter().filter(|&&set| set > first && two(set)) {
                    let d = links.members(second)[usize::from(links.members(second)[0] == c)];
                    for right in covers_of(links, b)
                        .filter(|&set| lies_in(links, d, set) && d != a && d != b)
                    {
                        let (bases, covers) = ([first, second], [left, right]);
                        found.extend(
                            name(links, bases, covers)
                                .and_then(|rule| count(links, rule, &bases, &covers)),
                        );
                    }
                }
            }
        }
    }
    found
}

/// The technique that two bases and two covers make, if they make one.
fn name(links: &Links, bases: [SetId; 2], covers: [SetId; 2]) -> Option<&'static str> {
    let courses = |sets: [SetId; 2]| sets.map(|set| links.set(set).course);
    let one_unit = |sets: [SetId; 2]| match sets.map(|set| links.set(set).set) {
        [Set::Places(a, _), Set::Places(b, _)] => a == b,
        _ => false,
    };
    const ROWS: [Option<Course>; 2] = [Some(Course::Across); 2];
    const COLUMNS: [Option<Course>; 2] = [Some(Course::Down); 2];
    match (courses(bases), courses(covers)) {
        (_, [None, None]) if one_unit(bases) => Some(PAIRS[0]),
        ([None, None], _) if one_unit(covers) => Some(PAIRS[1]),
        (ROWS, COLUMNS) | (COLUMNS, ROWS) => Some(PAIRS[2]),
        _ => None,
    }
}
