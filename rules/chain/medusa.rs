//! 3D Medusa: colouring that passes from value to value through cells with two candidates.

use hence::prelude::*;

use super::cluster::{Cluster, Ties};

hence::rule! {
    /// Give opposite colours to the two places for a value in a unit, and to the two candidates of
    /// a cell, and go on from each. One colour is true throughout. A colour is false if it is twice
    /// in a cell, twice on a value in a unit, or would leave a cell empty. Otherwise, any candidate
    /// that both colours rule out is false.
    name: "3d-medusa",
    difficulty: 5.5,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::suppose().cases(2..=2),
    title: "3D Medusa",
    french_title: "Méduse 3D",
    example: "647135892159782..4382469...864951.2.271843...935627481793216548426578...518394276",
    wording: wording,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let values = grid.graph().values();
    let [mut coloured, mut first, mut second] = [(); 3].map(|()| vec![Cells::NONE; values.len()]);
    // Without a cell of two candidates, a cluster keeps to one value: that is simple colouring.
    for root in grid.bivalue().iter().filter_map(|cell| grid.candidates(cell).at(cell).next()) {
        if coloured[root.value().index()].contains(root.cell()) {
            continue;
        }
        out.tick()?;
        let cluster = Cluster::grow(grid, root, Ties::PlacesAndCells);
        cluster.candidates().for_each(|c| coloured[c.value().index()] |= Cells::only(c.cell()));
        if cluster.candidates().len() == 2 {
            continue;
        }
        let mut refuted = false;
        for (colour, lost) in [&mut first, &mut second].into_iter().enumerate() {
            rule_out(grid, cluster.colour(colour), lost);
            let clashes =
                cluster.colour(colour).any(|c| lost[c.value().index()].contains(c.cell()));
            let kept = values
                .iter()
                .fold(Cells::NONE, |kept, v| kept | (grid.places(v) - lost[v.index()]));
            let emptied = (grid.open() - kept).first();
            if clashes || emptied.is_some() {
                refuted = true;
                out.eliminate(cluster.colour(colour), || {
                    cluster.cases(grid, colour, |case| {
                        emptied.into_iter().for_each(|cell| case.refute(Set::Cell(cell)))
                    })
                })?;
            }
        }
        if !refuted {
            let both = |v: Value| (first[v.index()] & second[v.index()] & grid.places(v)).with(v);
            out.eliminate(values.iter().flat_map(both), || cluster.cases(grid, 0, |_| {}))?;
        }
    }
    CONTINUE
}

/// Sets `lost` to the cells that lose each value if all of `colour` is true.
fn rule_out<const W: usize>(
    grid: &Board<W>,
    colour: impl Iterator<Item = Candidate>,
    lost: &mut [Cells<W>],
) {
    lost.fill(Cells::NONE);
    for (cell, value) in colour.map(|c| (c.cell(), c.value())) {
        lost[value.index()] |= grid.peers(cell);
        for other in (grid.candidates(cell) - Values::only(value)).iter() {
            lost[other.index()] |= Cells::only(cell);
        }
    }
}

fn wording(t: &Telling) -> String {
    let Some(cluster) = Cluster::of_step(t, Ties::PlacesAndCells) else { return t.plain() };
    let [one, other] = [0, 1].map(|colour| {
        let mut members: Vec<Candidate> = cluster.colour(colour).collect();
        members.sort_unstable();
        members.iter().map(|&c| t.literal(c, true)).collect::<Vec<_>>().join(", ")
    });
    let conflict = t.reason().cases()[0].conflict.as_ref().map(Reason::bases);
    let moral = match (cluster.clash(t.grid, 0), conflict) {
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
