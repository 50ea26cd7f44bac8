//! The small patterns that a chain may use on its way: locked candidates, pairs and X-Wings.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::proof::{Form, Proof};
use super::web::{Literal, SetId, Web};

/// The order in which the patterns of two sets are tried.
const PAIRS: [&str; 3] = ["hidden-pair", "naked-pair", "x-wing"];

/// Every pattern of the first kind that has any.
pub(super) fn find(web: &Web) -> Vec<Proof> {
    let mut found = locked(web);
    if found.is_empty() {
        found = pairs(web);
        let first = PAIRS.into_iter().find(|&rule| found.iter().any(|proof| proof.rule == rule));
        found.retain(|proof| Some(proof.rule) == first);
    }
    found
}

/// A pattern adds nothing to the size of a chain, beyond the literals that it needs and gives.
fn count(web: &Web, rule: &'static str, bases: &[SetId], covers: &[SetId]) -> Option<Proof> {
    let covered = covers.iter().flat_map(|&cover| web.members(cover));
    let outside = covered.filter(|node| !bases.iter().any(|&b| web.members(b).contains(node)));
    let conclusions: SmallVec<_> = outside.map(|&node| Literal::new(node, false)).collect();
    let form = || Form::Count { bases: bases.into(), covers: covers.into() };
    (!conclusions.is_empty()).then(|| Proof { rule, conclusions, size: 0, form: form() })
}

fn locked(web: &Web) -> Vec<Proof> {
    let mut found = Vec::new();
    for base in web.sets().filter(|&set| web.tie(set).is_base && web.tie(set).course.is_some()) {
        let [first, rest @ ..] = web.members(base) else { continue };
        let rule = if web.tie(base).course == Some(Course::Area) { "pointing" } else { "claiming" };
        for &cover in &web.homes(*first)[1..] {
            if web.members(cover).len() > 1 + rest.len()
                && rest.iter().all(|&node| web.homes(node).contains(&cover))
            {
                found.extend(count(web, rule, &[base], &[cover]));
            }
        }
    }
    found
}

fn pairs(web: &Web) -> Vec<Proof> {
    let mut found = Vec::new();
    let two = |set: SetId| web.tie(set).is_base && web.members(set).len() == 2;
    for first in web.sets().filter(|&set| two(set)) {
        let [a, b] = *web.members(first) else { continue };
        for &left in web.homes(a).iter().filter(|&set| !web.homes(b).contains(set)) {
            for &c in web.members(left).iter().filter(|&&c| c != a) {
                for &second in web.homes(c).iter().filter(|&&set| set > first && two(set)) {
                    let d = web.members(second).iter().fold(c, |other, node| other ^ node);
                    for right in web.shared(b, d).filter(|_| d != a && d != b) {
                        let (bases, covers) = ([first, second], [left, right]);
                        found.extend(
                            name(web, bases, covers)
                                .and_then(|rule| count(web, rule, &bases, &covers)),
                        );
                    }
                }
            }
        }
    }
    found
}

/// The technique that two bases and two covers make, if they make one.
fn name(web: &Web, bases: [SetId; 2], covers: [SetId; 2]) -> Option<&'static str> {
    let courses = |sets: [SetId; 2]| sets.map(|set| web.tie(set).course);
    let one_unit = |sets: [SetId; 2]| match sets.map(|set| web.tie(set).set) {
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
