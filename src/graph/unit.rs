//! Units: some cells, the constraint on them, and what people call them.

use std::fmt;
use std::sync::Arc;

use super::{
    Additive, Automaton, CellId, Connected, Count, Course, Linear, Position, Relation, Role, Spots,
    UnitId, Value, Values,
};

/// What a unit demands of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Constraint {
    /// Each value appears exactly once.
    ExactlyOnce,
    /// Each value appears at most once. Reasoning from a value's last place is unsound here.
    AtMostOnce,
    /// Each value appears at most once, and their [numbers](Value::number) add up to this total.
    Sum(u32),
    /// The cells hold, in order, the values of one of these rows.
    Table(Arc<[Vec<Value>]>),
    /// The cells spell these blocks in order, on [`Value::BACKGROUND`]. Two blocks of one value
    /// have a gap between them.
    Blocks(Vec<Block>),
    /// So many of the cells hold certain values.
    Count(Arc<Count>),
    /// A weighted sum of the cells' numbers lies in a range. Values may repeat.
    Linear(Arc<Linear>),
    /// The cells, in order, spell a word that this accepts.
    Automaton(Arc<Automaton>),
    /// The cells with one value form one piece, or one loop.
    Connected(Arc<Connected>),
}

impl Constraint {
    /// Whether rules that bind to this kind of unit run on it. A sum is all-different too.
    #[inline]
    pub fn is(&self, kind: UnitKind) -> bool {
        match self {
            Constraint::ExactlyOnce | Constraint::AtMostOnce => kind == UnitKind::AllDifferent,
            Constraint::Sum(_) => matches!(kind, UnitKind::AllDifferent | UnitKind::Sum),
            Constraint::Table(_) => matches!(kind, UnitKind::Relation | UnitKind::Table),
            Constraint::Count(_) => matches!(kind, UnitKind::Relation | UnitKind::Count),
            Constraint::Linear(_) => matches!(kind, UnitKind::Relation | UnitKind::Linear),
            Constraint::Automaton(_) => matches!(kind, UnitKind::Relation | UnitKind::Automaton),
            Constraint::Blocks(_) => kind == UnitKind::Line,
            Constraint::Connected(_) => kind == UnitKind::Connected,
        }
    }

    /// The narrowest kind that it is of.
    pub fn kind(&self) -> UnitKind {
        match self {
            Constraint::ExactlyOnce | Constraint::AtMostOnce => UnitKind::AllDifferent,
            Constraint::Sum(_) => UnitKind::Sum,
            Constraint::Table(_) => UnitKind::Table,
            Constraint::Blocks(_) => UnitKind::Line,
            Constraint::Count(_) => UnitKind::Count,
            Constraint::Linear(_) => UnitKind::Linear,
            Constraint::Automaton(_) => UnitKind::Automaton,
            Constraint::Connected(_) => UnitKind::Connected,
        }
    }

    /// Whether a unit that holds these values, in order, meets the constraint.
    pub fn accepts(&self, values: &[Value]) -> bool {
        match self {
            Constraint::ExactlyOnce | Constraint::AtMostOnce => {
                values.iter().copied().collect::<Values>().len() == values.len()
            }
            Constraint::Sum(total) => {
                Constraint::AtMostOnce.accepts(values)
                    && values.iter().map(|value| value.number()).sum::<u32>() == *total
            }
            Constraint::Table(rows) => rows.iter().any(|row| row == values),
            Constraint::Blocks(blocks) => Block::runs(values).eq(blocks.iter().copied()),
            Constraint::Count(count) => Additive::Count(count).accepts(values),
            Constraint::Linear(sum) => Additive::Linear(sum).accepts(values),
            Constraint::Automaton(words) => words.accepts(values),
            Constraint::Connected(piece) => piece.accepts(values),
        }
    }
}

/// The kinds of unit that a rule can bind to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnitKind {
    /// No two cells hold the same value.
    AllDifferent,
    /// The cells spell a list of blocks.
    Line,
    /// The cells hold one row of a table.
    Table,
    /// The cells are all different, and add up to a total that the puzzle gives.
    Sum,
    /// So many of the cells hold certain values.
    Count,
    /// A weighted sum of the cells lies in a range.
    Linear,
    /// The cells spell a word that an automaton accepts.
    Automaton,
    /// A table, a count, a linear sum or an automaton. Its values may repeat, except in cells that
    /// see each other through some all-different unit.
    Relation,
    /// The cells with one value form one piece, or one loop.
    Connected,
}

impl UnitKind {
    /// Every kind.
    pub const ALL: &[UnitKind] = &[
        UnitKind::AllDifferent,
        UnitKind::Sum,
        UnitKind::Line,
        UnitKind::Table,
        UnitKind::Count,
        UnitKind::Linear,
        UnitKind::Automaton,
        UnitKind::Relation,
        UnitKind::Connected,
    ];
}

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            UnitKind::AllDifferent => "all-different",
            UnitKind::Line => "line",
            UnitKind::Table => "table",
            UnitKind::Sum => "sum",
            UnitKind::Count => "count",
            UnitKind::Linear => "linear",
            UnitKind::Automaton => "automaton",
            UnitKind::Relation => "relation",
            UnitKind::Connected => "connected",
        })
    }
}

/// A run of neighbouring cells with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// How many cells it covers.
    pub len: usize,
    /// What they hold.
    pub value: Value,
}

impl Block {
    /// The blocks that these values spell.
    pub fn runs(values: &[Value]) -> impl Iterator<Item = Block> {
        let runs = values.chunk_by(|a, b| a == b).filter(|run| run[0] != Value::BACKGROUND);
        runs.map(|run| Block { len: run.len(), value: run[0] })
    }

    /// The fewest cells that hold these blocks and their gaps.
    pub fn span(blocks: &[Block]) -> usize {
        let gaps = blocks.windows(2).filter(|pair| pair[0].value == pair[1].value).count();
        blocks.iter().fold(gaps, |span, block| span.saturating_add(block.len))
    }
}

/// Some cells under one constraint. It prints as `row 3`.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) role: Role,
    /// Its rank among the units of its role, from 1.
    pub(crate) number: usize,
    /// A name of its own, in English and in French, in place of its role and rank.
    pub(super) name: Option<(String, String)>,
    pub(super) cells: Vec<CellId>,
    pub(super) constraint: Constraint,
    pub(super) crossings: Vec<Crossing>,
    pub(crate) combinations: super::Combinations,
    pub(crate) relation: Option<Arc<Relation>>,
    /// The square and the number of its clue.
    pub(crate) printed: Option<(Position, u32)>,
    /// The kind of clue that it comes from.
    pub(crate) clue: Option<&'static str>,
    /// The first of the 64-cell stretches that its bitboards take up in a state.
    pub(crate) stretch: usize,
    /// The values that every solution has in it.
    pub(crate) must_hold: Values,
}

impl Unit {
    /// Its cells, in order.
    #[inline]
    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    /// The cells at these spots.
    #[inline]
    pub fn cells_at(&self, spots: Spots) -> impl Iterator<Item = CellId> + Clone {
        spots.iter().map(|spot| self.cells[spot])
    }

    /// What it demands.
    #[inline]
    pub fn constraint(&self) -> &Constraint {
        &self.constraint
    }

    /// Whether it is of this kind. A sum is all-different too.
    #[inline]
    pub fn is(&self, kind: UnitKind) -> bool {
        self.constraint.is(kind)
    }

    /// Whether it holds each value exactly once.
    #[inline]
    pub fn is_house(&self) -> bool {
        matches!(self.constraint, Constraint::ExactlyOnce)
    }

    /// Whether it asks only that its values differ.
    #[inline]
    pub(crate) fn only_differs(&self) -> bool {
        matches!(self.constraint, Constraint::ExactlyOnce | Constraint::AtMostOnce)
    }

    /// What its values add up to, if that is known: for a sum, and for a unit that holds them all.
    pub fn total(&self) -> Option<u32> {
        match self.constraint {
            Constraint::Sum(total) => Some(total),
            Constraint::ExactlyOnce => Some(self.must_hold.iter().map(Value::number).sum()),
            _ => None,
        }
    }

    /// The weight of each cell and what they then add up to, if the unit fixes that.
    pub fn equation(&self) -> Option<(impl Iterator<Item = (CellId, i32)> + Clone, i32)> {
        let (weights, total) = match &self.constraint {
            Constraint::Linear(sum) if sum.least == sum.most => (&sum.weights[..], sum.least),
            _ => (&[][..], self.total()?.try_into().ok()?),
        };
        let weights = weights.iter().copied().chain(std::iter::repeat(1));
        Some((self.cells.iter().copied().zip(weights), total))
    }

    /// The values that can come next after this one, somewhere along an automaton or in a relation
    /// on two cells. Other units do not say.
    #[inline]
    pub fn followers(&self, value: Value) -> Option<Values> {
        self.relation.as_ref()?.followers.get(value.index()).copied()
    }

    /// The name of the kind of clue that it comes from, such as `thermo`.
    pub fn clue(&self) -> Option<&'static str> {
        self.clue
    }

    /// The sets of values that make a sum's total. Other units have none.
    #[inline]
    pub fn combinations(&self) -> &[Values] {
        &self.combinations
    }

    /// The blocks of a line. Other units have none.
    #[inline]
    pub fn blocks(&self) -> &[Block] {
        match &self.constraint {
            Constraint::Blocks(blocks) => blocks,
            _ => &[],
        }
    }

    /// What it counts, if it is a count.
    #[inline]
    pub fn count(&self) -> Option<&Count> {
        if let Constraint::Count(count) = &self.constraint { Some(count) } else { None }
    }

    /// How its cells must hang together, if it is a connected unit.
    #[inline]
    pub fn connected(&self) -> Option<&Connected> {
        if let Constraint::Connected(piece) = &self.constraint { Some(piece) } else { None }
    }

    /// How it lies in the grid.
    #[inline]
    pub fn course(&self) -> Course {
        self.role.course()
    }

    /// Where this all-different unit shares two or more cells with another.
    #[inline]
    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }
}

/// The cells that one all-different unit shares with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crossing {
    /// The other unit.
    pub other: UnitId,
    /// The shared cells, as spots of this unit.
    pub here: Spots,
    /// The shared cells, as spots of the other unit.
    pub there: Spots,
}
