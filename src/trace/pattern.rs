//! Patterns as JSON spells them.

use serde::{Deserialize, Serialize};

use super::wire::{Name, find_all, find_candidate, find_cell, find_unit};
use super::wire::{name_candidate, name_cell, name_unit};
use crate::graph::{CellId, Graph, UnitId};
use crate::step::{Group, Link, Pattern};

type WireGroup<'a> = Vec<(Name<'a>, char)>;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum WirePattern<'a> {
    Chain {
        #[serde(borrow)]
        links: Vec<WireLink<'a>>,
        closed: bool,
    },
    Fish {
        bases: Vec<Name<'a>>,
        covers: Vec<Name<'a>>,
        fins: WireGroup<'a>,
    },
    Wing {
        pivot: Name<'a>,
        wings: Vec<Vec<Name<'a>>>,
    },
    Colouring {
        clusters: Vec<[WireGroup<'a>; 2]>,
    },
    Parts(Vec<WirePart<'a>>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct WireLink<'a> {
    #[serde(borrow)]
    off: WireGroup<'a>,
    on: WireGroup<'a>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Name<'a>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct WirePart<'a> {
    #[serde(borrow)]
    name: Name<'a>,
    cells: Vec<Name<'a>>,
}

impl<'a> WirePattern<'a> {
    pub fn new(graph: &'a Graph, pattern: &'a Pattern) -> Self {
        let group = |group: &Group| group.iter().map(|&c| name_candidate(graph, c)).collect();
        let cells = |cells: &[CellId]| cells.iter().map(|&cell| name_cell(graph, cell)).collect();
        let units = |units: &[UnitId]| units.iter().map(|&unit| name_unit(graph, unit)).collect();
        match pattern {
            Pattern::Chain { links, closed } => {
                let link = |l: &Link| WireLink {
                    off: group(&l.off),
                    on: group(&l.on),
                    cells: cells(&l.cells),
                };
                Self::Chain { links: links.iter().map(link).collect(), closed: *closed }
            }
            Pattern::Fish { bases, covers, fins } => {
                Self::Fish { bases: units(bases), covers: units(covers), fins: group(fins) }
            }
            Pattern::Wing { pivot, wings } => {
                let wings = wings.iter().map(|wing| cells(wing)).collect();
                Self::Wing { pivot: name_cell(graph, *pivot), wings }
            }
            Pattern::Colouring { clusters } => Self::Colouring {
                clusters: clusters.iter().map(|c| c.each_ref().map(group)).collect(),
            },
            Pattern::Parts { parts } => {
                let parts = parts.iter().map(|(name, own)| (Name((&**name).into()), cells(own)));
                Self::Parts(parts.map(|(name, cells)| WirePart { name, cells }).collect())
            }
        }
    }

    pub fn resolve(&self, graph: &Graph) -> Result<Pattern, String> {
        let group = |group: &WireGroup<'_>| find_all(graph, group, find_candidate);
        let cells = |cells: &[Name<'_>]| find_all(graph, cells, find_cell);
        let units = |units: &[Name<'_>]| find_all(graph, units, find_unit);
        Ok(match self {
            Self::Chain { links, closed } => {
                let link = |_: &_, l: &WireLink<'_>| {
                    Ok(Link::new(group(&l.off)?, group(&l.on)?, cells(&l.cells)?))
                };
                Pattern::chain(find_all(graph, links, link)?, *closed)
            }
            Self::Fish { bases, covers, fins } => {
                Pattern::fish(units(bases)?, units(covers)?, group(fins)?)
            }
            Self::Wing { pivot, wings } => Pattern::wing(
                find_cell(graph, pivot)?,
                find_all(graph, wings, |_, wing| cells(wing))?,
            ),
            Self::Colouring { clusters } => {
                Pattern::colouring(find_all(graph, clusters, |_, [a, b]| {
                    Ok([group(a)?.into(), group(b)?.into()])
                })?)
            }
            Self::Parts(parts) => {
                let part =
                    |_: &_, p: &WirePart<'_>| Ok((p.name.0.to_string().into(), cells(&p.cells)?));
                Pattern::Parts { parts: find_all(graph, parts, part)? }
            }
        })
    }
}
