//! Orders the candidates and sets of a position by their structure alone.
//!
//! The length of a dynamic chain depends on which of two equally early causes is found first. If
//! that went by cell or digit order, shuffling a puzzle could change its rating. So each candidate
//! gets a colour, which is refined by the colours around it until all differ.

use hence::prelude::*;

use super::web::{Lists, Node, SetId, Tie};

fn mix(colour: u64) -> u64 {
    let colour = (colour ^ colour >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    colour ^ colour >> 29
}

/// Rows and columns are alike, since transposing trades them.
fn kind(tie: &Tie) -> u64 {
    match tie.course {
        None => 0,
        Some(Course::Area) => 1,
        Some(Course::Across | Course::Down) => 2,
        Some(_) => 3,
    }
}

/// Mixes into each colour those of its list, in a way that does not depend on their order.
fn refine(colours: &mut [u64], lists: &Lists, others: &[u64]) {
    for (list, colour) in (0..).zip(colours) {
        let around = lists.of(list).iter().map(|&item| others[usize::from(item)]);
        *colour = mix(around.fold(colour.rotate_left(17), u64::wrapping_add));
    }
}

/// Each colour with its number in the low bits, sorted.
fn ranked(colours: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut keys: Vec<u64> = (0..).zip(colours).map(|(n, colour)| colour >> 16 << 16 | n).collect();
    keys.sort_unstable();
    keys
}

/// The candidates in their order, and the sets in theirs, with cells first.
pub(super) fn orders(ties: &[Tie], members: &Lists, homes: &Lists) -> (Vec<Node>, Vec<SetId>) {
    let mut sets: Vec<u64> = ties.iter().map(|tie| mix(kind(tie) + 1)).collect();
    let (mut nodes, mut twins_before) = (vec![1; homes.len()], usize::MAX);
    loop {
        for _ in 0..3 {
            refine(&mut sets, members, &nodes);
            refine(&mut nodes, homes, &sets);
        }
        let keys = ranked(nodes.iter().copied());
        let mut twins = keys.windows(2).filter(|pair| pair[0] >> 16 == pair[1] >> 16);
        let Some(first) = twins.next() else {
            refine(&mut sets, members, &nodes);
            let sets = ranked(ties.iter().zip(sets).map(|(tie, set)| kind(tie) << 62 | set >> 2));
            let numbers = |keys: &[u64]| keys.iter().map(|&key| key as u16).collect();
            return (numbers(&keys), numbers(&sets));
        };
        // Twins that refining cannot part are images of each other, so either may go first.
        let twins = twins.count();
        if twins >= twins_before {
            let chosen = &mut nodes[usize::from(first[0] as u16)];
            *chosen = mix(!*chosen);
        }
        twins_before = twins;
    }
}
