//! Whips and braids, after Denis Berthier: chains that know only variables and conflicts.

mod walk;

use hence::prelude::*;

use super::links::{self, CaseBuilder};
use super::probing;
use walk::{Chain, Walk};

const WHIP: f64 = 8.3;
const BRAID: f64 = 8.8;

/// The most picks that a scan makes in finding its targets, and again in seeking their whips.
const BUDGET: usize = 200_000;

/// A sample of whips is sought against so many targets, those with the shortest braids.
const SAMPLE: usize = 10;

hence::rule! {
    /// A *variable* is a cell, or a value that a unit must hold. Two candidates *conflict* if they
    /// share a cell, if they see each other, or if no way to fill a sum or a table has both.
    ///
    /// A whip supposes a candidate, then visits some variables in turn. The supposition and the
    /// earlier picks leave each with one candidate, which is picked, and the last with none. Each
    /// variable has a candidate in conflict with the pick just before it. Shorter whips come first,
    /// and each variable after the first adds 0.05 to the difficulty.
    name: "whip",
    difficulty: WHIP as f32,
    watches: Grid,
    find: whip,
    suits: links::has_links,
    parameters: &[Parameter::new("length", 7, 1..=30, "the most variables")],
    shape: Shape::suppose().by(Argument::Continuous).cases(1..=1).placements(0..=0).splits(0..=0)
        .conflicts(1..=1),
    french_title: "Fouet",
    example: r##"{"squares": ["# 10\\ 6\\ 8\\", "\\6 . . .", "\\18 . . ."], "candidates": ["123", "12", "23", "789", "45", "56"]}"##,
    wording: probing::wording,
}

hence::rule! {
    /// A whip whose variables need not touch the pick just before them. Each candidate gets one
    /// braid, found nearest first and cut down to what its end needs. The shortest of those come
    /// first, though a still shorter braid may exist.
    name: "braid",
    difficulty: BRAID as f32,
    watches: Grid,
    find: braid,
    suits: links::has_links,
    parameters: &[Parameter::new("length", 30, 1..=200, "the most variables")],
    shape: Shape::suppose().by(Argument::Singles).cases(1..=1).placements(0..=0).splits(0..=0)
        .conflicts(1..=1),
    french_title: "Tresse",
    example: r##"{"squares": ["# 10\\ 6\\ 8\\", "\\6 . . .", "\\18 . . ."], "candidates": ["123", "12", "23", "789", "45", "56"]}"##,
    wording: probing::wording,
}

fn difficulty(base: f64, length: usize) -> f64 {
    base + 0.05 * (length - 1) as f64
}

/// Each candidate that has a braid, with that braid.
fn braids(links: &Links, walk: &mut Walk, out: &mut Findings) -> Vec<(Node, Chain)> {
    let mut found = Vec::new();
    for &target in links.nodes() {
        if out.tick().is_break() {
            break;
        } else if walk.work >= BUDGET {
            out.cut_short();
            break;
        }
        found.extend(walk.braid(target).map(|chain| (target, chain)));
    }
    found
}

fn report(links: &Links, target: Node, (picks, end): Chain, base: f64, out: &mut Findings) -> Flow {
    out.graded(difficulty(base, picks.len() + 1)).eliminate([links.candidate(target)], || {
        let mut case = CaseBuilder::new(links, target, true);
        picks.into_iter().for_each(|(variable, pick)| case.single_as("link", variable, pick));
        Reason::suppose(None, [case.finish(Some(end))])
    })
}

fn braid(_: &Grid, out: &mut Findings) -> Flow {
    let links = out.links();
    let mut found = braids(&links, &mut Walk::new(&links), out);
    found.retain(|(_, chain)| chain.0.len() < out.parameter("length"));
    found.sort_by_key(|(_, chain)| chain.0.len());
    found.into_iter().try_for_each(|(target, chain)| report(&links, target, chain, BRAID, out))
}

fn whip(_: &Grid, out: &mut Findings) -> Flow {
    let links = out.links();
    let mut walk = Walk::new(&links);
    // A whip is a braid, and braids are quick to rule out.
    let mut braids = braids(&links, &mut walk, out);
    if out.wants_a_sample() {
        braids.sort_by_key(|(_, chain)| chain.0.len());
        braids.truncate(SAMPLE);
    }
    let mut targets: Vec<Node> = braids.into_iter().map(|braid| braid.0).collect();
    let budget = walk.work + BUDGET;
    for length in 1..=out.parameter("length") {
        if !out.wants(difficulty(WHIP, length)) {
            break;
        }
        for target in std::mem::take(&mut targets) {
            out.tick()?;
            match walk.whip(target, length, budget) {
                Some(chain) => report(&links, target, chain, WHIP, out)?,
                None => targets.push(target),
            }
        }
    }
    if walk.work >= budget {
        out.cut_short();
    }
    CONTINUE
}
