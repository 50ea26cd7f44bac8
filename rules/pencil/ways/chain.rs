//! Chains of units that overlap in two cells or more.

use std::collections::BTreeSet;

use hence::prelude::*;

use super::super::distinct;
use super::{LoopTest, PARTS, SMALL, Ways, is_small};

const BASE: f64 = 4.6;

hence::rule! {
    /// Two units that share two cells pass on what they allow of that pair: at least one, at most one,
    /// exactly one, or both or neither. In slitherlink this runs from corner to corner through the dots
    /// and the numbers, as between two 3s on a diagonal of 2s. A link may also rest on the loop, as in
    /// [clue-and-loop](#clue-and-loop). Shorter chains come first, and each unit past the third adds 0.1
    /// to the difficulty.
    name: "overlap-chain",
    difficulty: BASE as f32,
    watches: Grid,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| graph.is_binary() && graph.units().any(|unit| super::is_clue(graph, unit)),
    parameters: &[Parameter::new("length", 12, 2..=24, "the most units")],
    shape: Shape::filling(),
    french_title: "Chaîne de recouvrements",
    example: r##"{"kind": "akari", "clues": ["#...", "...1", "2...", "...0"]}"##,
    wording: wording,
}

/// Why a way was ruled out.
#[derive(Clone, Copy, PartialEq)]
enum Loss {
    /// No way that is left to the neighbour of this rank agrees with it.
    Neighbour(usize),
    Loop,
}

struct Node {
    own: Ways,
    losses: Vec<Option<Loss>>,
    /// Each neighbour, with the ranks of the shared cells here and there.
    neighbours: Vec<(usize, Vec<(usize, usize)>)>,
}

/// What a way puts in the shared cells, given their ranks in it.
fn shared(way: u8, ranks: impl Iterator<Item = usize>) -> usize {
    ranks.fold(0, |bits, rank| 2 * bits + usize::from(way >> rank & 1))
}

fn nodes(grid: &Grid, test: Option<&LoopTest>) -> Vec<Node> {
    let graph = grid.graph();
    let small = graph.units().filter(|&unit| is_small(grid, unit));
    let ways = Vec::from_iter(
        small
            .filter_map(|unit| Ways::of(grid, unit, &[]))
            .filter(|it| it.ways.len() < 1 << it.cells.len()),
    );
    let node = |own: &Ways| {
        let mut met = Vec::new();
        for (here, &cell) in own.cells.iter().enumerate() {
            let others = graph
                .units_of(cell)
                .filter(|&unit| unit != own.unit)
                .filter_map(|unit| ways.binary_search_by_key(&unit, |it| it.unit).ok());
            met.extend(others.filter_map(|other| {
                Some((other, (here, ways[other].cells.iter().position(|&it| it == cell)?)))
            }));
        }
        met.sort_unstable();
        let neighbours = met
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|it| it.len() > 1)
            .map(|it| (it[0].0, it.iter().map(|it| it.1).collect()));
        let passes = test.and_then(|test| test.on(&own.cells));
        let losses = own.ways.iter().map(|&way| {
            passes.as_ref().is_some_and(|passes| !passes(way.into())).then_some(Loss::Loop)
        });
        Node { own: own.clone(), losses: losses.collect(), neighbours: neighbours.collect() }
    };
    ways.iter().map(node).collect()
}

/// The units and the cells on which it rests that a unit has no way left with this value in a cell, and
/// whether the loop does.
fn support(
    nodes: &[Node],
    first: usize,
    rank: usize,
    value: u8,
) -> (Vec<UnitId>, BTreeSet<CellId>, bool) {
    let (own, mut units, mut needs_loop) = (&nodes[first].own, vec![nodes[first].own.unit], false);
    let mut waiting = Vec::from_iter(
        (0..own.ways.len())
            .filter(|&way| own.ways[way] >> rank & 1 == value)
            .map(|way| (first, way)),
    );
    let (mut cells, mut seen) = (BTreeSet::from([own.cells[rank]]), BTreeSet::new());
    while let Some((at, way)) = waiting.pop() {
        let node = &nodes[at];
        units.extend((!units.contains(&node.own.unit)).then_some(node.own.unit));
        match node.losses[way].filter(|_| seen.insert((at, way))) {
            Some(Loss::Neighbour(link)) => {
                let (next, ranks) = &node.neighbours[link];
                let (other, put) =
                    (&nodes[*next].own, shared(node.own.ways[way], ranks.iter().map(|it| it.0)));
                units.extend((!units.contains(&other.unit)).then_some(other.unit));
                cells.extend(ranks.iter().map(|it| node.own.cells[it.0]));
                let agreeing = (0..other.ways.len())
                    .filter(|&it| shared(other.ways[it], ranks.iter().map(|it| it.1)) == put);
                waiting.extend(agreeing.map(|way| (*next, way)));
            }
            Some(Loss::Loop) => {
                needs_loop = true;
                cells.extend(&node.own.cells);
            }
            None => {}
        }
    }
    (units, cells, needs_loop)
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let test = LoopTest::new(grid, true);
    let (mut nodes, most) = (nodes(grid, test.as_ref()), out.parameter("length"));
    let (mut waiting, mut settled) = (Vec::from_iter(0..nodes.len()), BTreeSet::new());
    for _ in 0..most {
        let mut losses = Vec::new();
        for &at in &waiting {
            out.tick()?;
            for (link, (next, ranks)) in nodes[at].neighbours.iter().enumerate() {
                let mut allowed = [false; 1 << SMALL];
                let left = |node: &'_ Node| {
                    Vec::from_iter((0..node.losses.len()).filter(|&way| node.losses[way].is_none()))
                };
                for way in left(&nodes[*next]) {
                    allowed[shared(nodes[*next].own.ways[way], ranks.iter().map(|it| it.1))] = true;
                }
                let lost = left(&nodes[at]).into_iter().filter(|&way| {
                    !allowed[shared(nodes[at].own.ways[way], ranks.iter().map(|it| it.0))]
                });
                losses.extend(lost.map(|way| (at, way, Loss::Neighbour(link))));
            }
        }
        losses.iter().for_each(|&(at, way, loss)| _ = nodes[at].losses[way].get_or_insert(loss));
        let (changed, mut found) = (distinct(losses.iter().map(|it| it.0)), Vec::new());
        for &at in &changed {
            let Node { own, losses, .. } = &nodes[at];
            let left = own.ways.iter().zip(losses).filter(|it| it.1.is_none());
            let [blank, marked] =
                left.fold([0, 0], |taken, (&way, _)| [taken[0] | !way, taken[1] | way]);
            for (rank, &cell) in
                own.cells.iter().enumerate().filter(|it| (blank ^ marked) >> it.0 & 1 == 1)
            {
                let value = marked >> rank & 1;
                let (units, cells, needs_loop) = support(&nodes, at, rank, 1 - value);
                if units.len() <= most && cells.len() <= PARTS && settled.insert(cell) {
                    found.push((
                        units,
                        cells,
                        needs_loop,
                        Candidate::new(cell, Value::new(value.into())),
                    ));
                }
            }
        }
        found.sort_by_key(|it| it.0.len());
        for (units, cells, needs_loop, placed) in found {
            let (difficulty, piece) = (
                BASE + 0.1 * units.len().saturating_sub(3) as f64,
                test.as_ref().filter(|_| needs_loop),
            );
            out.graded(difficulty).conclude([placed], [], || {
                Reason::filling(cells, units.into_iter().chain(piece.map(LoopTest::unit)))
            })?;
        }
        waiting = distinct(changed.iter().flat_map(|&at| &nodes[at].neighbours).map(|it| it.0));
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (piece, units): (Vec<UnitId>, Vec<UnitId>) =
        t.reason().units().partition(|&it| t.grid.unit(it).connected().is_some());
    let units = Vec::from_iter(units.iter().rev().map(|&unit| t.unit(unit))).join(" → ");
    let rest = if piece.is_empty() {
        ""
    } else {
        t.lang.pick(", given that there is one single loop", ", sachant qu'il n'y a qu'une boucle")
    };
    say!(
        t.lang,
        "Each of these passes on what it allows of the places that it shares with the next{rest}: {units}",
        "Chacun transmet ce qu'il permet aux places qu'il partage avec le suivant{rest} : {units}"
    )
}
