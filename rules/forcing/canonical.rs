//! Orders the candidates and sets of a position by their structure alone.
//!
//! The length of a dynamic chain depends on which of two equally early causes is found first. If
//! that went by cell or digit order, shuffling a puzzle could change its rating. So each candidate
//! gets a colour, which is refined by the colours around it until all differ.

use std::sync::Arc;

use hence::prelude::*;
use hence::state::SetInfo;

use super::super::links::Part;

fn mix(colour: u64) -> u64 {
    let colour = (colour ^ colour >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    colour ^ colour >> 29
}

/// Rows and columns are alike, since transposing trades them.
fn kind(set: &SetInfo) -> u64 {
    match set.course {
        None => 0,
        Some(Course::Area) => 1,
        Some(Course::Across | Course::Down) => 2,
        Some(_) => 3,
    }
}

/// Mixes into each colour those around it, in a way that does not depend on their order.
#[inline]
fn refine<I: Iterator<Item = u64>>(colours: &mut [u64], around: impl Fn(usize) -> I) {
    for (index, colour) in colours.iter_mut().enumerate() {
        *colour = mix(around(index).fold(colour.rotate_left(17), u64::wrapping_add));
    }
}

/// Each colour with its number in the low bits, sorted.
fn ranked(colours: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut keys: Vec<u64> = (0..).zip(colours).map(|(n, colour)| colour >> 16 << 16 | n).collect();
    keys.sort_unstable();
    keys
}

/// A part, numbered in a way that shuffling the puzzle does not change.
pub(super) fn of(part: Part, out: &mut Findings) -> Arc<Links> {
    part.shared(0, out, |_| renumbered(part.links))
}

fn renumbered(links: &Links) -> Links {
    let kinds = || links.sets().map(|set| kind(links.set(set)));
    let mut sets: Vec<u64> = kinds().map(|kind| mix(kind + 1)).collect();
    let by_units = |&node: &Node| 1 + links.weak_by_units(node).len() as u64;
    let (mut nodes, mut twins_before) =
        (Vec::from_iter(links.nodes().iter().map(by_units)), usize::MAX);
    let refine_sets = |sets: &mut [u64], nodes: &[u64]| {
        refine(sets, |set| links.members(SetId::new(set)).iter().map(|node| nodes[node.index()]));
    };
    loop {
        for _ in 0..3 {
            refine_sets(&mut sets, &nodes);
            refine(&mut nodes, |node| {
                links.sets_of(Node::new(node)).iter().map(|set| sets[set.index()])
            });
        }
        let (keys, number) = (ranked(nodes.iter().copied()), |key: &u64| usize::from(*key as u16));
        let mut twins = keys.windows(2).filter(|pair| pair[0] >> 16 == pair[1] >> 16);
        let Some(first) = twins.next() else {
            refine_sets(&mut sets, &nodes);
            let sets = ranked(kinds().zip(sets).map(|(kind, set)| kind << 62 | set >> 2));
            let sets = Vec::from_iter(sets.iter().map(number).map(SetId::new));
            return links
                .renumbered(&Vec::from_iter(keys.iter().map(number).map(Node::new)), &sets);
        };
        // Twins that refining cannot part are images of each other, so either may go first.
        let twins = twins.count();
        if twins >= twins_before {
            let chosen = &mut nodes[number(&first[0])];
            *chosen = mix(!*chosen);
        }
        twins_before = twins;
    }
}
