//! Chains with one kind of strong link: one value's pairs of places, or cells with two candidates.

use hence::prelude::*;

use super::super::{links, strays};
use super::eureka;
use super::search::{ChainSearch, Ending, LENGTH};
use super::strong_links::Kinds;

const X: f64 = 5.2;
const XY: f64 = 5.3;

hence::rule! {
    /// A chain on one value. Each strong link is a unit with just two places for it, and the end of
    /// each link sees the start of the next. If the first cell does not hold the value, the last
    /// does, so no cell that sees both can.
    name: "x-chain",
    difficulty: X as f32,
    watches: Grid,
    find: x_chain,
    suits: links::suits,
    shape: super::proof::PLAIN.surplus(1..=1).cells(0..=0).values(1..=1),
    title: "X-Chain",
    french_title: "Chaîne X",
    parameters: &[LENGTH],
    example: "5312..4677286543196941378..1.276..434795236813.6.417..9.3..5276867..2..42.5.76..8",
    wording: eureka::chain,
}

hence::rule! {
    /// A chain of cells with two candidates, each of which sees the next and shares a value with it.
    /// If the first cell is not z, each cell forces the next, and the last is z. So no cell that
    /// sees both ends can be z.
    name: "xy-chain",
    difficulty: XY as f32,
    watches: Grid,
    find: xy_chain,
    suits: links::suits,
    shape: super::proof::PLAIN.bases(3..=100).surplus(1..=1).places(0..=0),
    title: "XY-Chain",
    french_title: "Chaîne XY",
    parameters: &[LENGTH],
    example: "784135962163.7.5489524687134.16....52365871945.8.41..6829754631647.1..59315..64.7",
    wording: eureka::chain,
}

fn x_chain(grid: &Grid, out: &mut Findings) -> Flow {
    if strays::values(grid, out).is_empty() {
        return CONTINUE;
    }
    ChainSearch::new(Kinds::X, Ending::Open, X, out).run(grid, out)
}

fn xy_chain(grid: &Grid, out: &mut Findings) -> Flow {
    let search = ChainSearch::new(Kinds::XY, Ending::Open, XY, out);
    // Two such cells are a naked pair.
    ChainSearch { links: 3..=*search.links.end(), ..search }.run(grid, out)
}
