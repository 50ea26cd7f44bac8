//! Sums over an area: across totals less down totals, or houses less cages.
//!
//! Take two layers of units with known totals, such as the rows and the cages. Each open cell joins
//! a unit of one layer to a unit of the other, and a useful area is a set of units that few cells
//! lead out of: a small cut of that graph. To find the cuts, each cycle gets a scrambled word and
//! each cell the exclusive or of its cycles' words. A cycle crosses a cut an even number of times,
//! so the words of a cut's cells cancel.

use hence::prelude::*;

use super::balance::Balance;

const CELLS: &[Parameter] =
    &[Parameter::new("cells", 4, 1..=Balance::WIDEST, "the most open cells that may be left over")];

/// How hard it is with one cell left over, and what each further cell adds.
const ONE_CELL: f64 = 3.1;
const FURTHER_CELL: f64 = 0.6;

/// The most units in an area.
const AREA_LIMIT: usize = 48;

/// The most sets of cells that one scan tries as cuts of one size.
const BUDGET: usize = 400_000;

const SHAPE: Shape = Shape::sum().units(2..=AREA_LIMIT as u32).open(0..=Balance::WIDEST as u32);

hence::rule! {
    /// Over an area, the across totals and the down totals count the same cells, but for a few that
    /// stick out. Those make the difference between the two.
    name: "area-sum",
    difficulty: ONE_CELL as f32,
    watches: Grid,
    find: find::<false>,
    on: UnitKind::Sum,
    suits: |graph| !pairs(&layers(graph), false).is_empty(),
    parameters: CELLS,
    shape: SHAPE.houses(0..=0),
    french_title: "Somme de zone",
    example: "# 11\\ 11\\ # #\n\\12 . . 6\\ #\n\\13 . . . 4\\\n# # \\4 . .\n# # \\3 . .",
    wording: wording,
}

hence::rule! {
    /// Each row, column or box has a known total: 45 in a 9×9. Subtract from some of them the cages
    /// that nearly cover them. The cells left uncovered (innies), less those by which the cages
    /// stick out (outies), make the difference.
    name: "innies-and-outies",
    difficulty: ONE_CELL as f32,
    watches: Grid,
    find: find::<true>,
    on: UnitKind::Sum,
    suits: |graph| !pairs(&layers(graph), true).is_empty(),
    parameters: CELLS,
    shape: SHAPE.houses(1..=AREA_LIMIT as u32),
    french_title: "Règle du 45",
    example: r#"{"size": 4, "cages": [{"cells": "r1c1-r1c2", "sum": 3}, {"cells": "r1c3-r1c4 r2c4", "sum": 9}]}"#,
    wording: wording,
}

/// Units with known totals that lie alike, and share no cell.
struct Layer {
    houses: bool,
    unit_of: Vec<Option<UnitId>>,
}

fn layers(graph: &Graph) -> Vec<Layer> {
    let layer = |(houses, course): (bool, Course)| {
        let mut unit_of = Vec::new();
        for &id in graph.units_on(course) {
            let unit = graph.unit(id);
            if unit.total().is_some() && unit.is(UnitKind::Sum) != houses {
                unit_of.resize(graph.cells().len(), None);
                if unit.cells().iter().all(|cell| unit_of[cell.index()].is_none()) {
                    unit.cells().iter().for_each(|cell| unit_of[cell.index()] = Some(id));
                }
            }
        }
        (!unit_of.is_empty()).then_some(Layer { houses, unit_of })
    };
    let courses = |houses| [Course::Area, Course::Across, Course::Down].map(|c| (houses, c));
    [true, false].into_iter().flat_map(courses).filter_map(layer).collect()
}

/// The layers to set against each other: houses or sums, then sums.
fn pairs(layers: &[Layer], houses: bool) -> Vec<[&Layer; 2]> {
    let all =
        layers.iter().enumerate().flat_map(|(i, a)| layers[i + 1..].iter().map(move |b| [a, b]));
    all.filter(|[a, b]| a.houses == houses && !b.houses).collect()
}

/// The graph of two layers. Its nodes are the units, and one more for cells that a layer lacks.
struct Network {
    /// The two ends of each open cell.
    ends: Vec<[usize; 2]>,
    edges_of: Vec<Vec<usize>>,
    /// For each connected part: its edges, by their words.
    parts: Vec<Vec<(u64, usize)>>,
}

impl Network {
    fn new(grid: &Grid, layers: [&Layer; 2]) -> Network {
        let outside = grid.graph().units().len();
        let open = grid.graph().cells().filter(|&cell| grid.is_open(cell));
        let ends =
            open.map(|c| layers.map(|l| l.unit_of[c.index()].map_or(outside, UnitId::index)));
        let ends: Vec<[usize; 2]> = ends.filter(|ends| ends[0] != ends[1]).collect();
        let mut edges_of = vec![Vec::new(); outside + 1];
        (0..ends.len()).for_each(|e| ends[e].iter().for_each(|&node| edges_of[node].push(e)));
        let mut network = Network { ends, edges_of, parts: Vec::new() };
        network.label();
        network
    }

    fn across(&self, edge: usize, node: usize) -> usize {
        self.ends[edge][0] + self.ends[edge][1] - node
    }

    /// Each edge outside a spanning tree closes one cycle, which runs back up the tree.
    fn label(&mut self) {
        let (mut seen, mut below) =
            (vec![false; self.edges_of.len()], vec![0; self.edges_of.len()]);
        let mut met = vec![false; self.ends.len()];
        for root in 0..self.edges_of.len() {
            if self.edges_of[root].is_empty() || std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let (mut tree, mut part, mut next) = (vec![(root, usize::MAX)], Vec::new(), 0);
            while let Some(&(node, _)) = tree.get(next) {
                next += 1;
                for &edge in &self.edges_of[node] {
                    let other = self.across(edge, node);
                    if std::mem::replace(&mut met[edge], true) {
                        continue;
                    } else if std::mem::replace(&mut seen[other], true) {
                        let word = scrambled(edge);
                        (below[node], below[other]) = (below[node] ^ word, below[other] ^ word);
                        part.push((word, edge));
                    } else {
                        tree.push((other, edge));
                    }
                }
            }
            for &(node, edge) in tree[1..].iter().rev() {
                below[self.across(edge, node)] ^= below[node];
                part.push((below[node], edge));
            }
            part.sort_unstable();
            self.parts.push(part);
        }
    }

    /// The smaller side of a cut, unless it is too large or lacks a unit.
    fn area(&self, cut: &[usize]) -> Option<Vec<usize>> {
        let side = |start: usize| {
            let (mut nodes, mut next) = (vec![start], 0);
            while let Some(&node) = nodes.get(next) {
                if node + 1 == self.edges_of.len() || nodes.len() > AREA_LIMIT {
                    return None;
                }
                next += 1;
                for &edge in self.edges_of[node].iter().filter(|edge| !cut.contains(edge)) {
                    let other = self.across(edge, node);
                    nodes.extend((!nodes.contains(&other)).then_some(other));
                }
            }
            Some(nodes)
        };
        // One unit alone is the business of the easier rules.
        let alone = |&node: &usize| self.edges_of[node].iter().all(|edge| cut.contains(edge));
        let ends = self.ends[cut[0]];
        (!ends.iter().any(alone)).then(|| ends.into_iter().filter_map(side).min_by_key(Vec::len))?
    }
}

fn scrambled(number: usize) -> u64 {
    let stir = |word: u64, _| (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (0..3).fold(number as u64 + 1, stir)
}

/// Adds to `cut` each choice of `more` edges of `part` that cancels `word`. A cut with a smaller one
/// inside it is left out, as far as that is cheap to see.
fn cuts(
    part: &[(u64, usize)],
    (word, more): (u64, usize),
    cut: &mut Vec<usize>,
    budget: &mut usize,
    found: &mut dyn FnMut(&[usize]) -> Flow,
) -> Flow {
    let from = if more == 1 { part.partition_point(|edge| edge.0 < word) } else { 0 };
    for (rank, &(next, edge)) in part.iter().enumerate().skip(from) {
        if *budget == 0 || more == 1 && next != word {
            break;
        } else if more > 1 && (next == 0 || next == word) {
            continue;
        }
        *budget -= 1;
        cut.push(edge);
        match more {
            1 => found(cut)?,
            _ => cuts(&part[rank + 1..], (word ^ next, more - 1), cut, budget, found)?,
        }
        cut.pop();
    }
    CONTINUE
}

fn find<const HOUSES: bool>(grid: &Grid, out: &mut Findings) -> Flow {
    let layers = layers(grid.graph());
    let networks: Vec<_> =
        pairs(&layers, HOUSES).into_iter().map(|p| (p[0], Network::new(grid, p))).collect();
    for size in 1..=out.parameter("cells") {
        let (difficulty, mut budget) = (ONE_CELL + FURTHER_CELL * (size - 1) as f64, BUDGET);
        if !out.wants(difficulty) {
            break;
        }
        for (first, network) in &networks {
            for part in &network.parts {
                cuts(part, (0, size), &mut Vec::new(), &mut budget, &mut |cut| {
                    out.tick()?;
                    let area = network.area(cut).unwrap_or_default();
                    report(grid, first, area, size, out.graded(difficulty))
                })?;
            }
        }
        if budget == 0 {
            out.cut_short();
        }
    }
    CONTINUE
}

fn report(
    grid: &Grid,
    first: &Layer,
    mut area: Vec<usize>,
    size: usize,
    out: &mut Findings,
) -> Flow {
    area.sort_unstable();
    let in_first = |&unit: &UnitId| first.unit_of[grid.unit(unit).cells()[0].index()] == Some(unit);
    let (mut plus, mut minus): (Vec<_>, Vec<_>) =
        area.into_iter().map(UnitId::new).partition(in_first);
    let mut balance = Balance::of(grid, &plus, &minus);
    if balance.terms.len() != size || plus.is_empty() || minus.is_empty() {
        return CONTINUE;
    }
    if balance.terms.iter().all(|term| !term.1) {
        std::mem::swap(&mut plus, &mut minus);
        balance = Balance::of(grid, &plus, &minus);
    }
    let kept = balance.terms.iter().map(|&term| (term.0, balance.kept(grid, term)));
    let narrowed = kept.filter(|&(cell, kept)| kept != grid.candidates(cell));
    out.narrow(narrowed, || Reason::sum(plus, minus))
}

fn wording(t: &Telling) -> String {
    let Reason::Sum(sum) = t.reason() else { return t.plain() };
    let balance = Balance::of(t.grid, &sum.plus, &sum.minus);
    let [plus, minus] =
        [&sum.plus, &sum.minus].map(|units| t.list(units.iter().map(|&u| t.unit(u))));
    let cells =
        |added| balance.terms.iter().filter(move |term| term.1 == added).map(|term| t.cell(term.0));
    let mut terms = cells(true).collect::<Vec<_>>().join(" + ");
    terms.extend(cells(false).flat_map(|cell| [" − ", cell]));
    let ([more, less], rest) = (balance.totals, balance.rest().to_string().replace('-', "−"));
    let placed = match balance.placed {
        0 => ",",
        _ => t.lang.pick(", with the digits that are placed,", ", avec les chiffres déjà placés,"),
    };
    say!(
        t.lang,
        "{more} for {plus}, less {less} for {minus}{placed} leaves {terms} = {rest}",
        "{more} pour {plus}, moins {less} pour {minus}{placed} laisse {terms} = {rest}"
    )
}
