//! Alternating inference chains, which mix both kinds of strong link.

use hence::prelude::*;

use super::super::links;
use super::eureka;
use super::search::{ALS, ChainSearch, Ending, LENGTH};
use super::strong_links::Kinds;

const PLAIN: f64 = 6.35;
const GROUPED: f64 = 7.2;

hence::rule! {
    /// Strong and weak links take turns along a chain. A strong link is a cell with two candidates,
    /// or a value with two places in a unit: one of the two is true. A weak link joins candidates
    /// that cannot both be true. If the first candidate is false, the last is true, so any candidate
    /// that both rule out is false.
    name: "aic",
    difficulty: PLAIN as f32,
    watches: Grid,
    find: plain,
    suits: links::has_links,
    shape: super::proof::PLAIN.surplus(1..=1),
    title: "AIC",
    french_title: "Chaîne alternée",
    parameters: &[LENGTH],
    example: "..3285...958...214726491358.7..5.489..9...563..5...721.97...84.5.47....2.6..4....",
    wording: eureka::chain,
}

hence::rule! {
    /// An alternating inference chain in which some node is a group: the places for a value where
    /// two units cross, taken as one. With `als`, an almost locked set can be a strong link too,
    /// between any two of its values. So can such a set together with a cell outside its unit, which
    /// it leaves with one candidate. Such chains come after those that need none.
    name: "grouped-aic",
    difficulty: GROUPED as f32,
    watches: Grid,
    find: grouped,
    on: UnitKind::AllDifferent,
    shape: super::proof::GROUPED.surplus(1..=1),
    title: "Grouped AIC",
    french_title: "Chaîne alternée groupée",
    parameters: &[LENGTH, ALS],
    example: ".59..8.4..36..98.58.1.....99....3........19...1.49..8.394812576...9..4.11...74.98",
    wording: eureka::chain,
}

fn plain(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::PLAIN, Ending::Open, PLAIN, out).run(grid, out)
}

fn grouped(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::GROUPED, Ending::Open, GROUPED, out).run(grid, out)
}
