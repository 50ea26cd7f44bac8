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
fn refine(colours: &mut [u64], around: impl Iterator<Item = (usize, u64)>) {
    colours.iter_mut().for_each(|colour| *colour = colour.rotate_left(17));
    around.for_each(|(index, other)| colours[index] = colours[index].wrapping_add(other));
    colours.iter_mut().for_each(|colour| *colour = mix(*colour));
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
    let memberships =
        links.nodes().iter().flat_map(|&n| links.sets_of(n).iter().map(move |&s| (n, s)));
    let mut pairs = Vec::with_capacity(4 * nodes.len());
    memberships.for_each(|(node, set)| pairs.push((node.index(), set.index())));
    let refine_sets = |sets: &mut [u64], nodes: &[u64]| {
        refine(sets, pairs.iter().map(|&(node, set)| (set, nodes[node])));
    };
    loop {
        for _ in 0..3 {
            refine_sets(&mut sets, &nodes);
            refine(&mut nodes, pairs.iter().map(|&(node, set)| (node, sets[set])));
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
