//! Chains of almost locked sets, each joined to the next by a restricted common value.

use std::ops::RangeInclusive;

use hence::prelude::*;

use super::super::links::{self, Matrix};
use super::eureka;
use super::proof::{self, Eliminated, Hop};
use super::search::{ChainSearch, Ending};
use super::strong_links::{Kinds, Neighbours, StrongLinks};

const XZ: f64 = 5.9;
const XY_WING: f64 = 7.1;
const XY_CHAIN: f64 = 7.45;

pub const OVERLAP: Parameter =
    Parameter::new("overlap", 1, 0..=1, "whether two sets may share cells (1) or not (0)");

const LENGTH: Parameter = Parameter::new("length", 8, 4..=20, "the most sets of a chain");

hence::rule! {
    /// An almost locked set is n cells of one unit with n + 1 values, so it can do without only one.
    /// If every x of one such set sees every x of another, one of them does without x and holds all
    /// its other values. For any other value z that they share, no cell that sees every z of both
    /// can be z. If they are linked by two such values, both sets are locked.
    ///
    /// Sets have up to 8 cells; up to 4 in a grid of more than 9 values, and 2 beyond 16.
    name: "als-xz",
    difficulty: XZ as f32,
    watches: Grid,
    find: xz,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(3..=16).sets(1..=2),
    title: "ALS-XZ",
    parameters: &[OVERLAP],
    example: ".7..4...96.97.2..5.249.5.78451627983268394517.9...8...946273851..2..97.....4...92",
    wording: eureka::sets,
}

hence::rule! {
    /// Three almost locked sets, as in `als-xz`. The middle one is linked to the first by x and to
    /// the last by y, and cannot do without both. So one of the outer sets holds any value z that
    /// they share, and no cell that sees every z of both can be z.
    name: "als-xy-wing",
    difficulty: XY_WING as f32,
    watches: Grid,
    find: xy_wing,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(4..=24).surplus(1..=1).sets(1..=3),
    title: "ALS-XY-Wing",
    parameters: &[OVERLAP],
    example: "..43..6....24.83.5.7351.4...1.24.86.4..85.2...281.754.2896317547..92.138..178.926",
    wording: eureka::sets,
}

hence::rule! {
    /// Four or more almost locked sets, each linked to the next as in `als-xz`, and never by the
    /// same value twice running. If the first does without z, each in turn takes a value from the
    /// next, and the last holds z. So no cell that sees every z of both ends can be z.
    name: "als-xy-chain",
    difficulty: XY_CHAIN as f32,
    watches: Grid,
    find: xy_chain,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(5..=160).surplus(1..=1).sets(1..=20),
    title: "ALS-XY-Chain",
    french_title: "Chaîne d'ALS",
    parameters: &[LENGTH, OVERLAP],
    example: ".59..8.4..36..98.58.1.....99....3........19...1.49..8.394812576...9..4.11...74.98",
    wording: eureka::sets,
}

fn search(links: RangeInclusive<usize>, difficulty: f64, out: &Findings) -> ChainSearch {
    let overlap = out.parameter("overlap") == 1;
    ChainSearch { kinds: Kinds::ALS, ending: Ending::Open, links, overlap, difficulty }
}

fn xz(grid: &Grid, out: &mut Findings) -> Flow {
    let search = search(2..=2, XZ, out);
    links::each_part(Matrix::LIMIT, out, |part, out| {
        let (all, mut done) =
            (StrongLinks::of(grid, part, Kinds::ALS, out), Eliminated::new(part.links));
        doubly_linked(&all, search.overlap, &mut done, out)?;
        search.run_on(&all, &mut done, out)
    })
}

fn xy_wing(grid: &Grid, out: &mut Findings) -> Flow {
    search(3..=3, XY_WING, out).run(grid, out)
}

fn xy_chain(grid: &Grid, out: &mut Findings) -> Flow {
    search(4..=out.parameter("length"), XY_CHAIN, out).run(grid, out)
}

/// Two sets that clash on two values make a loop.
fn doubly_linked(
    all: &StrongLinks,
    overlap: bool,
    done: &mut Eliminated,
    out: &mut Findings,
) -> Flow {
    // For each later set: the last set that it clashed with, and by which of their sides.
    let mut met = vec![(u32::MAX, 0, 0); all.strong.len()];
    let neighbours = Neighbours::new(all);
    for (link, set) in (0..).zip(&all.strong) {
        out.tick()?;
        for exit in all.ports(set).iter().map(|port| port.side) {
            for &next in neighbours.of(exit) {
                for other in all.links_of(next).take_while(|&other| other > link) {
                    let (last, entry, back) =
                        std::mem::replace(&mut met[other as usize], (link, exit, next));
                    // Through a sum, one side can clash with two. A loop needs two of each set.
                    if last != link || entry == exit || back == next {
                        continue;
                    }
                    let chain =
                        [Hop { link, entry, exit }, Hop { link: other, entry: next, exit: back }];
                    let sets = [set, all.link(other)];
                    if (overlap || !set.members.meets(&sets[1].members))
                        && done.gains_by_loop(all, &chain)
                        // Two cells alone are a naked pair.
                        && sets.iter().any(|set| all.cells(set).len() > 1)
                        && proof::is_provable(all, &chain, true)
                    {
                        proof::closed(all, &chain, done, out)?;
                    }
                }
            }
        }
    }
    CONTINUE
}
