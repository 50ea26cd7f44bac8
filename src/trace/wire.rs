//! Steps as JSON spells them, with names in place of ids, and the way from one to the other.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::pattern::WirePattern;
use crate::Lang;
use crate::graph::{Candidate, CellId, Graph, UnitId, Value, Values};
use crate::step::{Bounds, Case, Count, Grade, Parting, Reason, RuleName, Set, Step, Sum};

/// Text that is borrowed from the graph when writing, and from the input when reading.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Name<'a>(#[serde(borrow)] pub Cow<'a, str>);

type Few<T> = SmallVec<[T; 1]>;

/// Gives the rule of a stored step its name here.
pub(crate) type Naming<'a> = &'a dyn Fn(&str) -> Result<RuleName, String>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireStep<'a> {
    #[serde(borrow)]
    pub rule: Name<'a>,
    placements: Few<(Name<'a>, char)>,
    eliminations: Vec<(Name<'a>, char)>,
    /// It may be null, but not missing: a misspelt key must not pass for a draft's step.
    #[serde(deserialize_with = "Option::deserialize")]
    reason: Option<WireReason<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<Grade>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pattern: Option<Box<WirePattern<'a>>>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum WireReason<'a> {
    Count {
        #[serde(borrow)]
        bases: Few<WireSet<'a>>,
        covers: Vec<WireSet<'a>>,
    },
    Unit {
        unit: Name<'a>,
        blocks: Vec<WireBounds>,
    },
    Suppose {
        over: Option<WireSet<'a>>,
        cases: Vec<WireCase<'a>>,
    },
    Swap {
        pairs: Vec<(Name<'a>, char, char)>,
        bases: Vec<WireSet<'a>>,
        covers: Vec<WireSet<'a>>,
    },
    Sum {
        plus: Vec<Name<'a>>,
        minus: Vec<Name<'a>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<char>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        parts: Vec<Name<'a>>,
    },
    Filling {
        cells: Vec<Name<'a>>,
        units: Vec<Name<'a>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        counts: Vec<WireReason<'a>>,
    },
    Cut(Box<WireCut<'a>>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireCut<'a> {
    #[serde(borrow)]
    unit: Name<'a>,
    by: Parting,
    cells: Vec<Name<'a>>,
    chosen: Vec<Name<'a>>,
    needing: Vec<Name<'a>>,
}

/// `"r4c2"`, `["row 4", "1"]`, `{"unit": "cage 2", "pair": [["r1c1", "3"], ["r1c2", "5"]]}`, or for
/// what a count counts, `{"unit": "row 4"}`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum WireSet<'a> {
    Cell(Name<'a>),
    Places(Name<'a>, char),
    OfUnit(Box<WireUnitSet<'a>>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireUnitSet<'a> {
    #[serde(borrow)]
    unit: Name<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pair: Option<[(Name<'a>, char); 2]>,
}

/// All three count from 1.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireBounds {
    block: u16,
    earliest: u16,
    latest: u16,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireCase<'a> {
    #[serde(borrow)]
    candidate: (Name<'a>, char),
    holds: bool,
    steps: Vec<WireStep<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conflict: Option<Box<WireReason<'a>>>,
}

// A derived untagged enum would buffer each set, and say nothing useful about a bad one.
impl<'de: 'a, 'a> Deserialize<'de> for WireSet<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct SetVisitor<'a>(PhantomData<WireSet<'a>>);
        impl<'de: 'a, 'a> Visitor<'de> for SetVisitor<'a> {
            type Value = WireSet<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a cell, a unit and a value, or a unit and a pair")
            }

            fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
                Ok(WireSet::Cell(Name(name.into())))
            }

            fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
                Ok(WireSet::Cell(Name(name.to_owned().into())))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
                let unit =
                    seq.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
                let value =
                    seq.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
                Ok(WireSet::Places(unit, value))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Deserialize::deserialize(de::value::MapAccessDeserializer::new(map))
                    .map(WireSet::OfUnit)
            }
        }
        deserializer.deserialize_any(SetVisitor(PhantomData))
    }
}

pub(super) fn name_cell(graph: &Graph, cell: CellId) -> Name<'_> {
    Name(graph.cell_name(cell, Lang::En).into())
}

pub(super) fn name_unit(graph: &Graph, unit: UnitId) -> Name<'_> {
    Name(graph.unit_name(unit, Lang::En).into())
}

pub(super) fn name_candidate(graph: &Graph, candidate: Candidate) -> (Name<'_>, char) {
    (name_cell(graph, candidate.cell()), graph.glyph(candidate.value()))
}

fn name_set(graph: &Graph, set: Set) -> WireSet<'_> {
    match set {
        Set::Cell(cell) => WireSet::Cell(name_cell(graph, cell)),
        Set::Places(unit, value) => WireSet::Places(name_unit(graph, unit), graph.glyph(value)),
        Set::Pair(unit, a, b) => {
            let pair = [a, b].map(|candidate| name_candidate(graph, candidate));
            WireSet::OfUnit(Box::new(WireUnitSet {
                unit: name_unit(graph, unit),
                pair: Some(pair),
            }))
        }
        Set::Counted(unit) => {
            WireSet::OfUnit(Box::new(WireUnitSet { unit: name_unit(graph, unit), pair: None }))
        }
    }
}

impl<'a> WireStep<'a> {
    pub fn new(graph: &'a Graph, step: &'a Step) -> Self {
        let name = |list: &'a [Candidate]| list.iter().map(|&c| name_candidate(graph, c));
        WireStep {
            rule: Name(step.rule().into()),
            placements: name(step.placements()).collect(),
            eliminations: name(step.eliminations()).collect(),
            reason: WireReason::new(graph, step.reason()),
            difficulty: step.grade,
            pattern: step.pattern().map(|pattern| Box::new(WirePattern::new(graph, pattern))),
        }
    }

    pub fn resolve(&self, graph: &Graph, name: Naming<'_>) -> Result<Step, String> {
        let find = |named: &(Name<'_>, char)| find_candidate(graph, named);
        Ok(Step {
            rule: name(&self.rule.0)?,
            placements: self.placements.iter().map(find).collect::<Result<_, _>>()?,
            eliminations: self.eliminations.iter().map(find).collect::<Result<_, _>>()?,
            reason: self
                .reason
                .as_ref()
                .map_or(Ok(Reason::Unstated), |r| r.resolve(graph, name))?,
            grade: self.difficulty,
            pattern: self.pattern.as_ref().map(|p| p.resolve(graph).map(Box::new)).transpose()?,
        })
    }
}

impl<'a> WireReason<'a> {
    /// `None` for a reason that is not stated.
    pub fn new(graph: &'a Graph, reason: &'a Reason) -> Option<Self> {
        let name = |sets: &'a [Set]| sets.iter().map(|&set| name_set(graph, set));
        let (bases, covers) = (name(reason.bases()), name(reason.covers()).collect());
        Some(match reason {
            Reason::Unstated => return None,
            Reason::Count(_) => WireReason::Count { bases: bases.collect(), covers },
            Reason::Unit { unit, blocks } => {
                let blocks = blocks.iter().map(|bounds| WireBounds {
                    block: bounds.block + 1,
                    earliest: bounds.earliest + 1,
                    latest: bounds.latest + 1,
                });
                WireReason::Unit { unit: name_unit(graph, *unit), blocks: blocks.collect() }
            }
            Reason::Suppose(suppose) => {
                let cases = suppose.cases.iter().map(|case| WireCase {
                    candidate: name_candidate(graph, case.candidate),
                    holds: case.holds,
                    steps: case.steps.iter().map(|step| WireStep::new(graph, step)).collect(),
                    conflict: case
                        .conflict
                        .as_ref()
                        .and_then(|c| Self::new(graph, c))
                        .map(Box::new),
                });
                let over = suppose.over.map(|set| name_set(graph, set));
                WireReason::Suppose { over, cases: cases.collect() }
            }
            Reason::Sum(sum) => {
                let name = |units: &[UnitId]| units.iter().map(|&u| name_unit(graph, u)).collect();
                let (plus, minus, parts) = (name(&sum.plus), name(&sum.minus), name(&sum.parts));
                WireReason::Sum { plus, minus, value: sum.value.map(|v| graph.glyph(v)), parts }
            }
            Reason::Filling(filling) => WireReason::Filling {
                cells: filling.cells.iter().map(|&cell| name_cell(graph, cell)).collect(),
                units: filling.units.iter().map(|&unit| name_unit(graph, unit)).collect(),
                counts: filling.counts.iter().filter_map(|c| Self::new(graph, c)).collect(),
            },
            Reason::Cut(cut) => {
                let name = |cells: &[CellId]| cells.iter().map(|&c| name_cell(graph, c)).collect();
                WireReason::Cut(Box::new(WireCut {
                    unit: name_unit(graph, cut.unit),
                    by: cut.by,
                    cells: name(&cut.cells),
                    chosen: name(&cut.chosen),
                    needing: cut.needing.iter().map(|&unit| name_unit(graph, unit)).collect(),
                }))
            }
            Reason::Swap(swap) => {
                let pairs = swap.pairs.iter().map(|&(cell, pair)| {
                    let mut glyphs = pair.iter().map(|value| graph.glyph(value));
                    let mut next = || glyphs.next().unwrap_or('?');
                    (name_cell(graph, cell), next(), next())
                });
                WireReason::Swap { pairs: pairs.collect(), bases: bases.collect(), covers }
            }
        })
    }

    pub fn resolve(&self, graph: &Graph, name: Naming<'_>) -> Result<Reason, String> {
        let sets = |sets: &[WireSet<'_>]| find_all(graph, sets, find_set);
        Ok(match self {
            // Most steps are singles.
            WireReason::Count { bases, covers } if bases.len() == 1 && covers.is_empty() => {
                Reason::count([find_set(graph, &bases[0])?], [])
            }
            WireReason::Count { bases, covers } => {
                Reason::Count(Count { bases: sets(bases)?.into(), covers: sets(covers)? })
            }
            WireReason::Unit { unit, blocks } => {
                let blocks = blocks.iter().map(|stated| {
                    let from_one = |number: u16| number.checked_sub(1).ok_or("blocks count from 1");
                    let (earliest, latest) = (from_one(stated.earliest)?, from_one(stated.latest)?);
                    Ok(Bounds { block: from_one(stated.block)?, earliest, latest })
                });
                let blocks = blocks.collect::<Result<_, String>>()?;
                Reason::Unit { unit: find_unit(graph, unit)?, blocks }
            }
            WireReason::Suppose { over, cases } => {
                let cases = cases.iter().map(|case| {
                    let steps = case.steps.iter().map(|step| step.resolve(graph, name));
                    Ok(Case {
                        candidate: find_candidate(graph, &case.candidate)?,
                        holds: case.holds,
                        steps: steps.collect::<Result<_, _>>()?,
                        conflict: case
                            .conflict
                            .as_ref()
                            .map(|c| c.resolve(graph, name))
                            .transpose()?,
                    })
                });
                let over = over.as_ref().map(|set| find_set(graph, set)).transpose()?;
                Reason::suppose(over, cases.collect::<Result<Vec<_>, String>>()?)
            }
            WireReason::Sum { plus, minus, value, parts } => Reason::Sum(Box::new(Sum {
                plus: find_all(graph, plus, find_unit)?,
                minus: find_all(graph, minus, find_unit)?,
                value: value.map(|glyph| find_value(graph, glyph)).transpose()?,
                parts: find_all(graph, parts, find_unit)?,
            })),
            WireReason::Filling { cells, units, counts } => Reason::filling_with_counts(
                find_all(graph, cells, find_cell)?,
                find_all(graph, units, find_unit)?,
                find_all(graph, counts, |graph, count| count.resolve(graph, name))?,
            ),
            WireReason::Cut(cut) => Reason::cut(
                find_unit(graph, &cut.unit)?,
                cut.by,
                find_all(graph, &cut.cells, find_cell)?,
                find_all(graph, &cut.chosen, find_cell)?,
                find_all(graph, &cut.needing, find_unit)?,
            ),
            WireReason::Swap { pairs, bases, covers } => {
                let pairs = pairs.iter().map(|(cell, a, b)| {
                    let pair = Values::from_iter([find_value(graph, *a)?, find_value(graph, *b)?]);
                    Ok((find_cell(graph, cell)?, pair))
                });
                Reason::swap(
                    pairs.collect::<Result<Vec<_>, String>>()?,
                    sets(bases)?,
                    sets(covers)?,
                )
            }
        })
    }
}

pub(super) fn find_all<N, T>(
    graph: &Graph,
    names: &[N],
    find: impl Fn(&Graph, &N) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    names.iter().map(|name| find(graph, name)).collect()
}

pub(super) fn find_cell(graph: &Graph, name: &Name<'_>) -> Result<CellId, String> {
    graph.cell_named(&name.0).ok_or_else(|| format!("the puzzle has no cell {:?}", name.0))
}

pub(super) fn find_unit(graph: &Graph, name: &Name<'_>) -> Result<UnitId, String> {
    graph.unit_named(&name.0).ok_or_else(|| format!("the puzzle has no unit {:?}", name.0))
}

fn find_value(graph: &Graph, glyph: char) -> Result<Value, String> {
    graph.value_of(glyph).ok_or_else(|| format!("the puzzle has no value {glyph:?}"))
}

pub(super) fn find_candidate(
    graph: &Graph,
    (cell, glyph): &(Name<'_>, char),
) -> Result<Candidate, String> {
    Ok(Candidate::new(find_cell(graph, cell)?, find_value(graph, *glyph)?))
}

fn find_set(graph: &Graph, set: &WireSet<'_>) -> Result<Set, String> {
    Ok(match set {
        WireSet::Cell(cell) => Set::Cell(find_cell(graph, cell)?),
        WireSet::Places(unit, glyph) => {
            Set::Places(find_unit(graph, unit)?, find_value(graph, *glyph)?)
        }
        WireSet::OfUnit(named) => {
            let unit = find_unit(graph, &named.unit)?;
            let Some(pair) = &named.pair else { return Ok(Set::Counted(unit)) };
            let [a, b] = pair.each_ref().map(|candidate| find_candidate(graph, candidate));
            Set::Pair(unit, a?, b?)
        }
    })
}
