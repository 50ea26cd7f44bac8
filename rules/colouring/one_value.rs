//! Colouring on one value, with one cluster or with two.

use hence::prelude::*;
use hence::step::Group;

use super::super::links::{self, Matrix, NodeSet};
use super::super::strays;
use super::cluster::{Cluster, Then, clash, clusters};

const SHAPE: Shape = Shape::suppose()
    .by(Argument::Singles)
    .cases(2..=2)
    .splits(0..=0)
    .placements(0..=0)
    .width(0..=2)
    .symbols(1..=1);

hence::rule! {
    /// Where a value has just two places in a unit, give them opposite colours, and go on from unit
    /// to unit. The value is in every cell of one colour or in every cell of the other, so no cell
    /// that sees both colours can hold it.
    name: "simple-colors-trap",
    difficulty: 4.7,
    watches: Grid,
    find: trap,
    suits: links::suits,
    shape: SHAPE.jumps(0..=0),
    title: "Colour trap",
    french_title: "Coloriage (piège)",
    example: "653182974429375186871946..3.867.9431.34618..991.4.386.39.861.4.145237698.6859431.",
    wording: trap_wording,
}

hence::rule! {
    /// Colour a value's places as in `simple-colors-trap`. If two cells of one colour see each
    /// other, that colour is the false one, and all its cells lose the value.
    name: "simple-colors-wrap",
    difficulty: 4.6,
    watches: Grid,
    find: wrap,
    suits: links::suits,
    shape: SHAPE.jumps(0..=0).conflicts(1..=2),
    title: "Colour wrap",
    french_title: "Coloriage (conflit)",
    example: "..9253.67.3.1675.956798431262147895349563217878359162497.815.363567.9..1..83.6795",
    wording: wrap_wording,
}

hence::rule! {
    /// Colour two separate clusters of a value's places. If a colour of one sees a colour of the
    /// other, they are not both true, so one of their opposites is. No cell that sees both of those
    /// can hold the value.
    name: "multi-colors-1",
    difficulty: 5.1,
    watches: Grid,
    find: multi::<false>,
    suits: links::suits,
    shape: SHAPE.jumps(0..=1),
    title: "Multi-colours 1",
    french_title: "Multicoloriage 1",
    example: "784135962163.7.5489524687134.16....52365871945.8.41..6829754631647.1..59315..64.7",
    wording: multi_wording::<false>,
}

hence::rule! {
    /// Colour two separate clusters of a value's places. A colour of one that sees both colours of
    /// the other is false, and all its cells lose the value.
    name: "multi-colors-2",
    difficulty: 5.1,
    watches: Grid,
    find: multi::<true>,
    suits: links::suits,
    shape: SHAPE.jumps(0..=1).conflicts(1..=2),
    title: "Multi-colours 2",
    french_title: "Multicoloriage 2",
    example: "836.749.2.1.9.8.3..9.....8.281.9..7.947.....8653.87..9329845761168739245475..1893",
    wording: multi_wording::<true>,
}

/// A cluster of one value, with what each of its colours rules out.
struct Coloured {
    value: Value,
    cluster: Cluster,
    excludes: [NodeSet; 2],
}

/// Visits the clusters of each value.
fn each_value(
    grid: &Grid,
    out: &mut Findings,
    mut visit: impl FnMut((&Links, &Matrix), &[Coloured], &mut Findings) -> Flow,
) -> Flow {
    let values = strays::values(grid, out);
    if values.is_empty() {
        return CONTINUE;
    }
    links::each_part(Matrix::LIMIT, out, |part, out| {
        let (links, matrix) = (part.links, part.matrix(out));
        let all = part.shared(0, out, |_| {
            let (mut all, mut left) = (Vec::with_capacity(32), NodeSet::over(links));
            for set in links.sets().filter(|&set| links.members(set).len() == 2) {
                if let Set::Places(_, value) = links.set(set).set
                    && links.set(set).is_base
                    && values.contains(value)
                {
                    left |= matrix.members(set);
                }
            }
            while let Some(root) = { left.iter().next() } {
                let cluster = Cluster::grow(links, &matrix, root, false);
                left = left - &cluster.colours[0] - &cluster.colours[1];
                if cluster.len() > 1 {
                    let (value, excludes) =
                        (links.candidate(root).value(), cluster.excludes(links, &matrix));
                    all.push(Coloured { value, cluster, excludes });
                }
            }
            all.sort_by_cached_key(|coloured: &Coloured| coloured.value);
            all
        });
        all.chunk_by(|a, b| a.value == b.value)
            .try_for_each(|some| visit((links, &matrix), some, out))
    })
}

fn report(
    graph: (&Links, &Matrix),
    (one, colour): (&Coloured, usize),
    then: Then,
    lost: &NodeSet,
    out: &mut Findings,
) -> Flow {
    if lost.is_empty() {
        return CONTINUE;
    }
    let candidates = lost.iter().map(|node| graph.0.candidate(node));
    out.show([], candidates, || one.cluster.written(graph, colour, then, lost))
}

fn trap(grid: &Grid, out: &mut Findings) -> Flow {
    each_value(grid, out, |graph, all, out| {
        // A cluster of two cells traps only what locked candidates remove.
        for one in all.iter().filter(|one| one.cluster.len() > 2) {
            let [first, second] = &one.cluster.colours;
            report(
                graph,
                (one, 0),
                Then::Nothing,
                &((&one.excludes[0] & &one.excludes[1]) - first - second),
                out,
            )?;
        }
        CONTINUE
    })
}

fn wrap(grid: &Grid, out: &mut Findings) -> Flow {
    each_value(grid, out, |graph, all, out| {
        for (one, colour) in all.iter().flat_map(|one| [(one, 0), (one, 1)]) {
            if one.cluster.colours[colour].meets(&one.excludes[colour]) {
                report(graph, (one, colour), Then::Nothing, &one.cluster.colours[colour], out)?;
            }
        }
        CONTINUE
    })
}

fn multi<const WRAP: bool>(grid: &Grid, out: &mut Findings) -> Flow {
    each_value(grid, out, |graph, all, out| {
        for (i, one) in all.iter().enumerate() {
            for (_, two) in
                all.iter().enumerate().filter(|&(j, _)| if WRAP { j != i } else { j > i })
            {
                for (a, b) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    let (sees, own, other) =
                        (&one.excludes[a], &one.cluster.colours, &two.cluster.colours);
                    // A colour that sees itself needs no second cluster.
                    if !sees.meets(&other[b]) || sees.meets(&own[a]) {
                        continue;
                    }
                    let lost = match WRAP {
                        true if b == 0 && sees.meets(&other[1]) => own[a].clone(),
                        true => continue,
                        false => &one.excludes[1 - a] & &two.excludes[1 - b],
                    };
                    let seen =
                        (sees & &other[b]).iter().next().map_or(Then::Nothing, Then::RulesOut);
                    report(graph, (one, a), seen, &lost, out)?;
                }
            }
        }
        CONTINUE
    })
}

/// The value of a cluster, and the cells of each colour.
fn told(t: &Telling, colours: &[Group; 2]) -> (String, [String; 2]) {
    let cells = |colour: &Group| {
        let mut cells: Vec<CellId> = colour.iter().map(|candidate| candidate.cell()).collect();
        cells.sort_unstable();
        format!("{{{}}}", cells.iter().map(|&cell| t.cell(cell)).collect::<Vec<_>>().join(", "))
    };
    (
        t.values(colours[0].iter().map(|candidate| candidate.value()).collect()),
        colours.each_ref().map(cells),
    )
}

/// Whether a step removes only the value that it colours. Through a sum, it can remove others.
fn keeps_to_its_value(t: &Telling) -> bool {
    let coloured = clusters(t).iter().flat_map(|cluster| &cluster[0]).chain(t.step.eliminations());
    coloured.map(|candidate| candidate.value()).collect::<Values>().len() == 1
}

fn trap_wording(t: &Telling) -> String {
    let [cluster] = clusters(t) else { return t.plain() };
    let (value, [one, other]) = told(t, cluster);
    if !keeps_to_its_value(t) {
        return say!(
            t.lang,
            "{value} fills either {one} or {other}, so whatever both colours rule out is false",
            "le {value} occupe soit {one}, soit {other}, donc ce que les deux couleurs excluent est faux"
        );
    }
    say!(
        t.lang,
        "{value} fills either {one} or {other}, so no cell that sees both colours can hold it",
        "le {value} occupe soit {one}, soit {other}, ce qui l'exclut de toute case qui voit les deux couleurs"
    )
}

fn wrap_wording(t: &Telling) -> String {
    let [cluster] = clusters(t) else { return t.plain() };
    let Some((a, b)) = clash(t.grid, &cluster[0]) else { return t.plain() };
    let ((value, [one, other]), a, b) = (told(t, cluster), t.cell(a.cell()), t.cell(b.cell()));
    say!(
        t.lang,
        "{value} fills either {one} or {other}, and {a} sees {b}, so the first colour is false",
        "le {value} occupe soit {one}, soit {other} ; or {a} voit {b}, donc la première couleur est fausse"
    )
}

fn multi_wording<const WRAP: bool>(t: &Telling) -> String {
    let [first, second] = clusters(t) else { return t.plain() };
    let ((value, [a, not_a]), (_, [b, not_b])) = (told(t, first), told(t, second));
    if WRAP {
        return say!(
            t.lang,
            "{value} fills either {a} or {not_a}, and either {b} or {not_b}; the first colour sees both of the last two, so it is false",
            "le {value} occupe soit {a}, soit {not_a}, et soit {b}, soit {not_b} ; la première couleur voit les deux dernières, elle est donc fausse"
        );
    }
    let so = match keeps_to_its_value(t) {
        true => say!(
            t.lang,
            "and no cell that sees both can hold {value}",
            "ce qui l'exclut de toute case qui les voit"
        ),
        false => say!(
            t.lang,
            "and whatever both rule out is false",
            "et ce qu'elles excluent toutes deux est faux"
        ),
    };
    say!(
        t.lang,
        "{value} fills either {a} or {not_a}, and either {b} or {not_b}; the first colour sees the third, so the second or the fourth is true, {so}",
        "le {value} occupe soit {a}, soit {not_a}, et soit {b}, soit {not_b} ; la première couleur voit la troisième, donc la deuxième ou la quatrième est vraie, {so}"
    )
}
