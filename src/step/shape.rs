//! What a rule promises about its steps, so that a name means one technique.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Argument;
use crate::graph::ones;

/// The form, size and argument of a rule's reasons. The checker holds each step to its rule's shape.
///
/// ```
/// // An X-Wing has two bases and two covers, all on one value, and no fins.
/// hence::step::Shape::count().bases(2..=2).covers(2..=2).values(1..=1).fins(0..=0);
/// ```
///
/// A policy may apply several steps that it found together, so a step can stand in a later position
/// than its rule saw. Give no lower limit to what falls as candidates go, such as fins or width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) form: Option<Form>,
    pub(crate) argument: Option<Argument>,
    /// A bit for each quantity that has a limit.
    limited: u64,
    spans: [Span; QUANTITIES.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Count,
    Unit,
    Suppose,
    Swap,
    Sum,
    Filling,
    Cut,
}

/// The least and the most, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span(pub u32, pub u32);

macro_rules! quantities {
    ($($(#[$doc:meta])* $name:ident: $quantity:ident,)*) => {
        /// What a shape can limit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Quantity { $($quantity),* }

        const QUANTITIES: &[(Quantity, &str)] = &[$((Quantity::$quantity, stringify!($name))),*];

        impl Shape {$(
            $(#[$doc])*
            pub const fn $name(self, range: RangeInclusive<u32>) -> Shape {
                self.limit(Quantity::$quantity, Span(*range.start(), *range.end()))
            }
        )*}
    };
}

quantities! {
    /// How many bases a reason has.
    bases: Bases,
    /// How many covers it has.
    covers: Covers,
    /// How many of its bases are cells, together with the cells of its swap or filling.
    cells: Cells,
    /// How many different values its sets of places name.
    values: Values,
    /// How many blocks it speaks of.
    blocks: Blocks,
    /// How many cases it has.
    cases: Cases,
    /// How many candidates the step places.
    placements: Placements,
    /// How many it eliminates.
    eliminations: Eliminations,
    /// How many of its bases, or of the sets that its cases go through, are places in a unit.
    places: Places,
    /// How many of its bases repeat another.
    repeats: Repeats,
    /// How many more bases it has than covers: one for an open chain, and none for a loop.
    surplus: Surplus,
    /// How many different units it names, at any depth.
    units: Units,
    /// How many of those are all-different, and no sums.
    houses: Houses,
    /// How many are sums.
    sums: Sums,
    /// How many are lines of blocks.
    lines: Lines,
    /// How many are areas, such as boxes.
    areas: Areas,
    /// How many of its bases lie in an area.
    base_areas: BaseAreas,
    /// How many of its sets, areas aside, keep it from being rows against columns or the reverse.
    askew: Askew,
    /// How many candidates lie in more of its bases than of its covers.
    fins: Fins,
    /// The most candidates that one of its bases has, at any depth, in the position before the step.
    width: Width,
    /// How many different values its bases hold, its swap pairs, or its cases suppose and place.
    symbols: Symbols,
    /// How many of its base cells the first does not see. In a swap: of the cells that can escape.
    unseen: Unseen,
    /// How many open cells its units have, or its sum leaves, or its swap leaves out of the grid; or
    /// how many cells its cases suppose something of.
    open: Open,
    /// The fewest strong links in which a count reads as a chain. Its bases must be in the chain's
    /// order. A link of `n` cells comes with `n - 1` covers, then the cover of the next weak link.
    links: Links,
    /// The same, where every link is an almost locked set within one unit.
    sets: Sets,
    /// How many cells of a swap have candidates outside their pairs.
    escapes: Escapes,
    /// How many different values those candidates have.
    extras: Extras,
    /// How many cells of a swap are solved.
    solved: Solved,
    /// How many suppositions stand at once.
    depth: Depth,
    /// How many of its suppositions, at any depth, go through the candidates of a set.
    splits: Splits,
    /// How many counts its filling has.
    counts: Counts,
    /// How many steps its cases take, at any depth.
    inferences: Inferences,
    /// The most bases or units that one of those steps or counts, or a conflict, names.
    inner_bases: InnerBases,
    /// How many of its cases end in a conflict.
    conflicts: Conflicts,
    /// How often one case passes from a true candidate to a false one that is not its conjugate.
    jumps: Jumps,
    /// How many of the candidates that it places are the marks of a binary graph.
    marks: Marks,
    /// How many of its units are tables.
    tables: Tables,
    /// How many are counts that need just so many, or tables that need a mark.
    clues: Clues,
    /// How many are connected units.
    connected: Connected,
}

impl Shape {
    /// No promise.
    pub const ANY: Shape =
        Shape { form: None, argument: None, limited: 0, spans: [Span(0, 0); QUANTITIES.len()] };

    /// Reasons are made by [`Reason::count`](super::Reason::count).
    pub const fn count() -> Shape {
        Shape { form: Some(Form::Count), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::unit`](super::Reason::unit).
    pub const fn unit() -> Shape {
        Shape { form: Some(Form::Unit), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::suppose`](super::Reason::suppose).
    pub const fn suppose() -> Shape {
        Shape { form: Some(Form::Suppose), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::swap`](super::Reason::swap).
    pub const fn swap() -> Shape {
        Shape { form: Some(Form::Swap), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::sum`](super::Reason::sum) or [`Reason::band`](super::Reason::band).
    pub const fn sum() -> Shape {
        Shape { form: Some(Form::Sum), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::filling`](super::Reason::filling). They have no counts, unless
    /// [`Shape::counts`] then allows some.
    pub const fn filling() -> Shape {
        Shape { form: Some(Form::Filling), ..Shape::ANY }
    }

    /// Reasons are made by [`Reason::cut`](super::Reason::cut).
    pub const fn cut() -> Shape {
        Shape { form: Some(Form::Cut), ..Shape::ANY }
    }

    /// The conclusions follow by this argument, and need no stronger one.
    pub const fn by(self, argument: Argument) -> Shape {
        Shape { argument: Some(argument), ..self }
    }

    const fn limit(mut self, quantity: Quantity, span: Span) -> Shape {
        self.limited |= 1 << quantity as usize;
        self.spans[quantity as usize] = span;
        self
    }

    /// Each quantity that has a limit, with its name in JSON.
    pub(crate) fn limits(&self) -> impl Iterator<Item = (Quantity, &'static str, Span)> {
        ones(self.limited).map(|rank| (QUANTITIES[rank].0, QUANTITIES[rank].1, self.spans[rank]))
    }
}

impl Default for Shape {
    fn default() -> Shape {
        Shape::ANY
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.form.iter().try_for_each(|form| map.serialize_entry("form", form))?;
        self.argument.iter().try_for_each(|argument| map.serialize_entry("by", argument))?;
        self.limits().try_for_each(|(_, name, span)| map.serialize_entry(name, &span))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);
        struct ShapeVisitor;
        impl<'de> Visitor<'de> for ShapeVisitor {
            type Value = Shape;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a shape")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape, A::Error> {
                let mut shape = Shape::ANY;
                while let Some(Key(key)) = map.next_key()? {
                    match (&*key, QUANTITIES.iter().find(|known| known.1 == key)) {
                        ("form", _) => shape.form = map.next_value()?,
                        ("by", _) => shape.argument = map.next_value()?,
                        (_, Some(known)) => shape = shape.limit(known.0, map.next_value()?),
                        (_, None) => drop(map.next_value::<IgnoredAny>()?),
                    }
                }
                Ok(shape)
            }
        }
        deserializer.deserialize_map(ShapeVisitor)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Span(least, most) if least == most => write!(f, "{least}"),
            Span(least, u32::MAX) => write!(f, "{least} or more"),
            Span(least, most) => write!(f, "{least} to {most}"),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Some(form) => write!(f, "{form}")?,
            None => f.write_str("any")?,
        }
        self.argument.iter().try_for_each(|argument| write!(f, " by {argument}"))?;
        self.limits()
            .try_for_each(|(_, name, span)| write!(f, ", {} {span}", name.replace('_', " ")))
    }
}
