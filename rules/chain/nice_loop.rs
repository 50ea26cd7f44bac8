//! Nice loops: alternating chains that come back to where they began.

use hence::prelude::*;

use super::super::links;
use super::eureka;
use super::search::{ALS, ChainSearch, Ending, LENGTH};
use super::strong_links::Kinds;

const CONTINUOUS: f64 = 6.3;
const DISCONTINUOUS: f64 = 6.4;
const GROUPED_CONTINUOUS: f64 = 7.15;
const GROUPED_DISCONTINUOUS: f64 = 7.25;

hence::rule! {
    /// Strong and weak links take turns all the way round a loop, so every second candidate is true,
    /// one way or the other. Each weak link then has a true end: within a cell it removes the other
    /// candidates, and within a unit the other places for its value.
    name: "continuous-nice-loop",
    difficulty: CONTINUOUS as f32,
    watches: Grid,
    find: continuous,
    suits: links::suits,
    shape: super::proof::PLAIN.surplus(0..=0),
    french_title: "Boucle continue",
    parameters: &[LENGTH],
    example: ".781.4.6....7.814.14..56.87715682934492371658386.4.712.214..8739348175268.7..3491",
    wording: eureka::chain,
}

hence::rule! {
    /// Strong and weak links take turns round a loop, but for one candidate. If two weak links meet
    /// there, it would rule itself out, so it is false. If two strong links do, it is true, and its
    /// cell loses the others.
    name: "discontinuous-nice-loop",
    difficulty: DISCONTINUOUS as f32,
    watches: Grid,
    find: discontinuous,
    suits: links::suits,
    shape: super::proof::PLAIN.surplus(1..=1),
    french_title: "Boucle discontinue",
    parameters: &[LENGTH],
    example: "..3285...958...214726491358.7..5.489..9...563..5...721.97...84.5.47....2.6..4....",
    wording: eureka::discontinuous,
}

hence::rule! {
    /// A continuous nice loop in which some node is a group: the places for a value where two units
    /// cross, taken as one. With `als`, an almost locked set can be a strong link too, and the loop
    /// locks its other values into it.
    name: "grouped-continuous-nice-loop",
    difficulty: GROUPED_CONTINUOUS as f32,
    watches: Grid,
    find: grouped_continuous,
    on: UnitKind::AllDifferent,
    shape: super::proof::GROUPED.surplus(0..=0),
    french_title: "Boucle continue groupée",
    parameters: &[LENGTH, ALS],
    example: "76.2.3.5.38.5.....9258.63..2476..593138925...659734....7246..3..163.2..44931.72..",
    wording: eureka::chain,
}

hence::rule! {
    /// A discontinuous nice loop in which some node is a group: the places for a value where two
    /// units cross, taken as one. With `als`, an almost locked set can be a strong link too.
    name: "grouped-discontinuous-nice-loop",
    difficulty: GROUPED_DISCONTINUOUS as f32,
    watches: Grid,
    find: grouped_discontinuous,
    on: UnitKind::AllDifferent,
    shape: super::proof::GROUPED.surplus(1..=1),
    french_title: "Boucle discontinue groupée",
    parameters: &[LENGTH, ALS],
    example: ".59..8.4..36..98.58.1.....99....3........19...1.49..8.394812576...9..4.11...74.98",
    wording: eureka::discontinuous,
}

fn continuous(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::PLAIN, Ending::Continuous, CONTINUOUS, out).run(grid, out)
}

fn discontinuous(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::PLAIN, Ending::Discontinuous, DISCONTINUOUS, out).run(grid, out)
}

fn grouped_continuous(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::GROUPED, Ending::Continuous, GROUPED_CONTINUOUS, out).run(grid, out)
}

fn grouped_discontinuous(grid: &Grid, out: &mut Findings) -> Flow {
    ChainSearch::new(Kinds::GROUPED, Ending::Discontinuous, GROUPED_DISCONTINUOUS, out)
        .run(grid, out)
}
