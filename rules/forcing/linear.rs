//! Linear chains: each link follows from the one before it alone.

use hence::prelude::*;

use super::super::links::{self, Part};
use super::super::strays;
use super::cycle::Gaps;
use super::implications::Implications;
use super::proof::{ForcingProof, grade};
use super::{Follows, LIMIT, canonical, each_part, wording};

hence::rule! {
    /// A loop of candidates in which strong links (one of the two is true) alternate with weak ones
    /// (at most one is). Every second candidate of the loop is true, whichever way round it goes,
    /// so a value goes from any cell that sees it in both halves of the loop.
    ///
    /// It is graded 6.5 if it stays on one value or has only cells for strong links, and otherwise
    /// 7.0, plus an increment for its length. Like all forcing chains, it waits until no single is
    /// left, and lists only its easiest steps.
    name: "bidirectional-cycle",
    difficulty: 6.5,
    watches: Grid,
    find: |grid, out| each_part(LIMIT, out, |part, out| cycles(grid, part, out)),
    suits: links::suits,
    shape: Shape::count().by(Argument::Cycle).placements(0..=0).width(0..=2),
    french_title: "Cycle bidirectionnel",
    example: "..64179.247926..1821..894761.2.94867.9.82..41..417.2.9...942183328651794941738625",
    wording: wording::cycle,
}

hence::rule! {
    /// Suppose that a candidate is true. It removes one of the two candidates of a cell, or one of
    /// the two places for a value in a unit, so the other is true, and so on. If this comes back to
    /// deny the supposition, the candidate is false.
    ///
    /// It is graded 6.6 if it stays on one value, and otherwise 7.0, plus an increment for its
    /// length. It waits until no single is left, and lists only its easiest steps.
    name: "simple-forcing-chain",
    difficulty: 6.6,
    watches: Grid,
    find: |grid, out| each_part(LIMIT, out, |part, out| chains(grid, part, out)),
    suits: links::suits,
    shape: Shape::suppose().by(Argument::Singles).cases(1..=1).placements(0..=0).splits(0..=0)
        .width(0..=2),
    french_title: "Chaîne forcée simple",
    example: "169247385328591..7745683192.718...5.53291.87.98..752.1897...5..25...97.8.13758.2.",
    wording: wording::chain,
}

/// The proofs of the lowest grade so far, each with the difficulty that its family starts at.
#[derive(Default)]
struct Easiest(Vec<(f64, ForcingProof)>);

impl Easiest {
    /// How a chain of this size compares with them: positive if it is harder.
    fn margin(&self, base: f64, size: usize) -> f64 {
        let margin =
            |(known, proof): &(f64, ForcingProof)| grade(base, size) - grade(*known, proof.size);
        self.0.first().map_or(0.0, |first| (margin(first) * 10.0).round())
    }

    /// Whether it is worth looking for chains of this size.
    fn wants(&self, base: f64, size: usize, out: &mut Findings) -> bool {
        let margin = self.margin(base, size);
        let has_enough = margin == 0.0 && !self.0.is_empty() && out.wants_only_first();
        margin <= 0.0 && !has_enough && out.wants(grade(base, size))
    }

    fn add(&mut self, base: f64, proof: ForcingProof) {
        if proof.conclusions.is_empty() {
            return;
        }
        if self.margin(base, proof.size) < 0.0 {
            self.0.clear();
        }
        let told = |literal| self.0.iter().any(|known| known.1.conclusions.contains(literal));
        if !proof.conclusions.iter().all(told) {
            self.0.push((base, proof));
        }
    }

    /// Takes the chains one round further, if that is worth it and they go on.
    fn advance(&self, implications: &mut Implications, base: f64, out: &mut Findings) -> bool {
        self.wants(base, implications.chain_size() + 2, out) && implications.advance()
    }

    fn add_cycles(&mut self, implications: &mut Implications, base: f64, out: &mut Findings) {
        let mut gaps = Gaps::new(implications);
        while self.advance(implications, base, out) {
            for gap in gaps.closed(implications).iter().filter(|gap| gap.is_forward()) {
                let ring = implications.ring(gap);
                implications.cycle(&ring).into_iter().for_each(|cycle| self.add(base, cycle));
                // A chord of a mixed cycle is a shorter forcing chain of the same family.
                if implications.follows != Follows::All {
                    implications.chords(&ring).into_iter().for_each(|chord| self.add(base, chord));
                }
            }
        }
    }

    fn report(self, links: &Links, out: &mut Findings) -> Flow {
        self.0.iter().try_for_each(|(base, proof)| proof.report(links, *base, out))
    }
}

/// The family of chains on one value, unless no value can have one that removes anything.
fn one_value(grid: &Grid, base: f64, out: &mut Findings) -> Option<(Follows, f64)> {
    let values = strays::values(grid, out);
    (!values.is_empty()).then_some((Follows::OneValue(values), base))
}

fn cycles(grid: &Grid, part: Part, out: &mut Findings) -> Flow {
    let (mut easiest, mut canonical) = (Easiest::default(), None);
    let others = [(Follows::Cells, 6.5), (Follows::All, 7.0)];
    for (follows, base) in one_value(grid, 6.5, out).into_iter().chain(others) {
        if !easiest.wants(base, 0, out) {
            continue;
        }
        let needs_canonical = Implications::with(part, follows, out, |implications, out| {
            if !out.wants_easiest() {
                easiest.add_cycles(implications, base, out);
                return false;
            }
            let mut gaps = Gaps::new(implications);
            while easiest.advance(implications, base, out) {
                if gaps.closed(implications).iter().any(|gap| implications.may_remove(gap)) {
                    return true;
                }
            }
            false
        });
        // Of two equally short cycles only one is followed, and its chords are its own.
        if needs_canonical {
            let links = canonical.insert(canonical::of(part, out));
            easiest.add_cycles(&mut Implications::new(links, follows), base, out);
        }
    }
    easiest.report(canonical.as_deref().unwrap_or(part.links), out)
}

fn chains(grid: &Grid, part: Part, out: &mut Findings) -> Flow {
    let mut easiest = Easiest::default();
    for (follows, base) in one_value(grid, 6.6, out).into_iter().chain([(Follows::All, 7.0)]) {
        if !easiest.wants(base, 0, out) {
            continue;
        }
        Implications::with(part, follows, out, |implications, out| {
            let mut standing = part.links.nodes().to_vec();
            while easiest.advance(implications, base, out) {
                let refuted = standing.extract_if(.., |&mut node| implications.refutes(node));
                refuted.for_each(|node| easiest.add(base, implications.chain(node)));
            }
        });
    }
    easiest.report(part.links, out)
}
