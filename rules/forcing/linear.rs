//! Linear chains: each link follows from the one before it alone.

use hence::prelude::*;

use super::super::links::{self, Part};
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
    find: |_: &Grid, out: &mut Findings| each_part(LIMIT, out, cycles),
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
    find: |_: &Grid, out: &mut Findings| each_part(LIMIT, out, chains),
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

    fn report(self, links: &Links, out: &mut Findings) -> Flow {
        self.0.iter().try_for_each(|(base, proof)| proof.report(links, *base, out))
    }
}

fn cycles(part: Part, out: &mut Findings) -> Flow {
    // Of two equally short cycles only one is followed, and its chords are its own.
    let canonical = out.wants_easiest().then(|| canonical::of(part, out));
    let (links, mut easiest) = (canonical.as_deref().unwrap_or(part.links), Easiest::default());
    for (follows, base) in [(Follows::OneValue, 6.5), (Follows::Cells, 6.5), (Follows::All, 7.0)] {
        if !easiest.wants(base, 0, out) {
            continue;
        }
        let mut implications = Implications::new(links, follows);
        // A chord of a mixed cycle is a shorter forcing chain of the same family.
        let (gaps, has_chords) =
            (implications.gaps(follows == Follows::All), follows != Follows::All);
        while easiest.wants(base, implications.chain_size() + 2, out) && implications.advance() {
            for gap in gaps.iter().filter(|gap| implications.closes(gap)) {
                let ring = implications.ring(gap);
                implications.cycle(&ring).into_iter().for_each(|cycle| easiest.add(base, cycle));
                if has_chords {
                    implications
                        .chords(&ring)
                        .into_iter()
                        .for_each(|chord| easiest.add(base, chord));
                }
            }
        }
    }
    easiest.report(links, out)
}

fn chains(part: Part, out: &mut Findings) -> Flow {
    let (links, mut easiest) = (part.links, Easiest::default());
    for (follows, base) in [(Follows::OneValue, 6.6), (Follows::All, 7.0)] {
        if !easiest.wants(base, 0, out) {
            continue;
        }
        let (mut implications, mut standing) =
            (Implications::new(links, follows), links.nodes().to_vec());
        while easiest.wants(base, implications.chain_size() + 2, out) && implications.advance() {
            let refuted = standing.extract_if(.., |&mut node| implications.refutes(node));
            refuted.for_each(|node| easiest.add(base, implications.chain(node)));
        }
    }
    easiest.report(links, out)
}
