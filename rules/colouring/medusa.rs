//! 3D Medusa: colouring that passes from value to value through cells with two candidates.

use hence::prelude::*;

use super::super::links::{self, Matrix, NodeSet, Part};
use super::cluster::{Cluster, Then, clash, clusters};

hence::rule! {
    /// Give opposite colours to the two places for a value in a unit, and to the two candidates of
    /// a cell, and go on from each. One colour is true throughout. A colour is false if it is twice
    /// in a cell, twice on a value in a unit, or would leave a cell empty. Otherwise, any candidate
    /// that both colours rule out is false.
    ///
    /// Colours also pass between two cells of two candidates each, if a sum or a table lets each
    /// candidate of one go with only one of the other.
    name: "3d-medusa",
    difficulty: 5.5,
    watches: Grid,
    find: |_: &Grid, out: &mut Findings| links::each_part(Matrix::LIMIT, out, find),
    suits: links::suits,
    shape: Shape::suppose().by(Argument::Singles).cases(2..=2).splits(0..=0).placements(0..=0)
        .jumps(0..=0),
    title: "3D Medusa",
    french_title: "Méduse 3D",
    example: "647135892159782..4382469...864951.2.271843...935627481793216548426578...518394276",
    wording: wording,
}

fn find(part: Part, out: &mut Findings) -> Flow {
    let (links, matrix, mut coloured) = (part.links, part.matrix(out), NodeSet::over(part.links));
    let cells = || links.sets().take_while(|&set| links.set(set).course.is_none());
    // Without a cell of two candidates, a cluster keeps to one value: that is simple colouring.
    for cell in cells().filter(|&cell| links.members(cell).len() == 2) {
        if coloured.contains(links.members(cell)[0]) {
            continue;
        }
        out.tick()?;
        let cluster = Cluster::grow(links, &matrix, links.members(cell)[0], true);
        cluster.colours.iter().for_each(|colour| coloured |= colour);
        if cluster.len() == 2 {
            continue;
        }
        let mut report = |colour: usize, then: Then, lost: &NodeSet| {
            let candidates = lost.iter().map(|node| links.candidate(node));
            out.show([], candidates, || cluster.written((links, &matrix), colour, then, lost))
        };
        let (excludes, mut refuted) = (cluster.excludes(links, &matrix), false);
        for (colour, (own, lost)) in cluster.colours.iter().zip(&excludes).enumerate() {
            let emptied = cells().find(|&cell| matrix.members(cell).within(lost));
            if own.meets(lost) || emptied.is_some() {
                refuted = true;
                report(colour, emptied.map_or(Then::Nothing, Then::Empties), own)?;
            }
        }
        if !refuted {
            report(0, Then::Nothing, &(&excludes[0] & &excludes[1]))?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let ([cluster], [case, _]) = (clusters(t), t.reason().cases()) else { return t.plain() };
    let [one, other] = cluster.clone().map(|mut members| {
        members.sort_unstable();
        members.iter().map(|&c| t.literal(c, true)).collect::<Vec<_>>().join(", ")
    });
    let conflict = case.conflict.as_ref().map(Reason::bases);
    let moral = match (clash(t.grid, &cluster[0]), conflict) {
        (Some((a, b)), _) => {
            let (a, b) = (t.literal(a, true), t.literal(b, true));
            say!(
                t.lang,
                "{a} and {b} cannot both hold, so the first colour is false",
                "{a} et {b} s'excluent, donc la première couleur est fausse"
            )
        }
        (None, Some(&[Set::Cell(cell)])) => {
            let cell = t.cell(cell);
            say!(
                t.lang,
                "the first colour would leave {cell} empty, so it is false",
                "la première couleur viderait {cell}, elle est donc fausse"
            )
        }
        _ => say!(
            t.lang,
            "whatever both colours rule out is false",
            "ce que les deux couleurs excluent est faux"
        ),
    };
    say!(
        t.lang,
        "either all of {{{one}}} or all of {{{other}}} is true; {moral}",
        "l'une des couleurs {{{one}}} et {{{other}}} est vraie tout entière ; {moral}"
    )
}
