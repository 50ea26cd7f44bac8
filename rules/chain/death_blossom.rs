//! Death Blossom: a stem cell, and an almost locked set for each of its candidates.

use hence::prelude::*;
use hence::step::Pattern;

use super::super::links::{self, Matrix, NodeSet};
use super::als::OVERLAP;
use super::eureka;
use super::proof::{self, Eliminated, Hop};
use super::strong_links::{Base, Kinds, StrongLinks};

/// The most petals that are tried for one elimination.
const BUDGET: usize = 200;

hence::rule! {
    /// For each of its candidates, a stem cell sees every place for that value in some almost locked
    /// set, its petal. Whatever the stem takes, one petal loses a value and holds all its others.
    /// If the petals share a value z, no cell that sees every z in them can be z.
    name: "death-blossom",
    difficulty: 8.0,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::count().by(Argument::Petals).bases(3..=257),
    title: "Death Blossom",
    parameters: &[OVERLAP],
    example: "1762584394853962..3927148568.164.5..7..58....56..3...8.48.23..5.5347..8..178653..",
    wording: wording,
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    links::each_part(Matrix::LIMIT, out, |part, out| {
        blossoms(&StrongLinks::of(grid, part, Kinds::ALS, out), out)
    })
}

fn blossoms(all: &StrongLinks, out: &mut Findings) -> Flow {
    let (links, mut done) = (all.part.links, Eliminated::new(all.part.links));
    let overlap = out.parameter("overlap") == 1;
    let mut by_value: Vec<Vec<u32>> = vec![Vec::new(); all.grid.graph().values().len()];
    (0..).zip(&all.sides).for_each(|(index, side)| by_value[side.value.index()].push(index));
    let cells = links.sets().take_while(|&set| links.set(set).course.is_none());
    let mut stems: Vec<SetId> = cells.filter(|&cell| links.members(cell).len() > 1).collect();
    stems.sort_by_key(|&stem| links.members(stem).len());
    let value = |node: Node| links.candidate(node).value();
    for stem in stems {
        out.tick()?;
        let (held, petals) =
            (links.members(stem), |node| petals(all, &by_value[value(node).index()], node));
        let mut targets: Option<NodeSet> = None;
        for &node in held {
            let mut reached = NodeSet::over(links);
            petals(node).for_each(|hop| reached |= &all.side(hop.exit).excludes);
            let left = targets.get_or_insert_with(|| {
                held.iter().fold(reached.clone(), |left, &own| left - all.matrix.value(value(own)))
            });
            *left &= &reached;
            if left.is_empty() {
                break;
            }
        }
        let mut targets: Vec<Node> = targets.iter().flat_map(NodeSet::iter).collect();
        targets.sort_by_key(|&target| value(target));
        for target in targets {
            if !done.lacks(target) {
                continue;
            }
            let choices = held.iter().map(|&node| {
                let fits = |&hop: &Hop| {
                    let exit = all.side(hop.exit);
                    exit.value == value(target)
                        && exit.excludes.contains(target)
                        && stalk(all, node, hop).is_some()
                };
                let mut fit: Vec<Hop> = petals(node).filter(fits).collect();
                fit.sort_by_key(|hop| match all.link(hop.link).base {
                    Base::Cells(values) => values.len(),
                    Base::Places(_) => 0,
                });
                fit
            });
            let (choices, mut flower) = (Vec::from_iter(choices), Vec::new());
            if pick(all, &choices, overlap, &mut flower, &mut { BUDGET }) {
                let mut lost = all.matrix.value(value(target)).clone();
                flower.iter().for_each(|hop| lost &= &all.side(hop.exit).excludes);
                done.eliminate(all, &lost, out, || written(all, held, &flower))?;
            }
        }
    }
    CONTINUE
}

/// Each way into a set by one of these sides that `stem` excludes, and out by another value.
fn petals(all: &StrongLinks, sides: &[u32], stem: Node) -> impl Iterator<Item = Hop> {
    sides.iter().filter(move |&&side| all.side(side).excludes.contains(stem)).flat_map(
        move |&entry| {
            all.links_of(entry).flat_map(move |link| {
                let exits = all.ports(all.link(link)).iter().filter(move |port| port.side != entry);
                exits.map(move |port| Hop { link, entry, exit: port.side })
            })
        },
    )
}

/// The cover of the weak link from a candidate of the stem to its petal.
fn stalk(all: &StrongLinks, stem: Node, petal: Hop) -> Option<Set> {
    let mut nodes = all.side(petal.entry).members.clone();
    nodes.insert(stem);
    proof::covers_of(all, &nodes).first().map(|cover| cover.0)
}

/// Adds a petal from each list of choices to the flower, if it can.
fn pick(
    all: &StrongLinks,
    choices: &[Vec<Hop>],
    overlap: bool,
    flower: &mut Vec<Hop>,
    budget: &mut usize,
) -> bool {
    let Some((first, rest)) = choices.split_first() else { return true };
    for &petal in first {
        let Some(left) = budget.checked_sub(1) else { break };
        *budget = left;
        let members = &all.link(petal.link).members;
        if overlap || !flower.iter().any(|old| all.link(old.link).members.meets(members)) {
            flower.push(petal);
            if pick(all, rest, overlap, flower, budget) {
                return true;
            }
            flower.pop();
        }
    }
    false
}

fn written(all: &StrongLinks, stem: &[Node], flower: &[Hop]) -> (Reason, Pattern) {
    let cell = all.part.links.candidate(stem[0]).cell();
    let petals = flower.iter().flat_map(|&hop| proof::bases(all, hop));
    let covers = stem.iter().zip(flower).flat_map(|(&node, &hop)| {
        stalk(all, node, hop).into_iter().chain(proof::within(all, hop).map(|covers| covers[0].0))
    });
    let pattern = Pattern::wing(cell, flower.iter().map(|hop| all.cells(all.link(hop.link))));
    (Reason::count([Set::Cell(cell)].into_iter().chain(petals), covers), pattern)
}

fn wording(t: &Telling) -> String {
    let (Some(Pattern::Wing { pivot: stem, wings, .. }), [lost, ..]) =
        (t.step.pattern(), t.step.eliminations())
    else {
        return t.plain();
    };
    let petals = t.grid.candidates(*stem).iter().zip(wings).map(|(value, petal)| {
        let (value, set) = (t.value(value), eureka::set(t, petal));
        say!(t.lang, "{value} from {set}", "le {value} à {set}")
    });
    let petals = Vec::from_iter(petals).join(t.lang.pick(", or ", ", ou "));
    let (stem, z) = (t.cell(*stem), t.value(lost.value()));
    say!(
        t.lang,
        "{stem} takes {petals}; that set must then hold {z}, so no cell that sees every {z} of these sets can",
        "{stem} prend {petals} ; cet ensemble contient alors le {z}, ce qui l'exclut de toute case qui voit tous leurs {z}"
    )
}
