//! What a rule promises about its reasons, so that a name means one technique.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The form and size of a rule's reasons. The checker holds each step to its rule's shape.
///
/// ```
/// // An X-Wing has two bases and two covers, all on one value.
/// hence::step::Shape::count().bases(2..=2).covers(2..=2).values(1..=1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shape {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) form: Option<Form>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bases: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) covers: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cells: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) values: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) blocks: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cases: Option<Span>,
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
}

/// The least and the most, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span(pub u32, pub u32);

macro_rules! limits {
    ($($(#[$doc:meta])* $part:ident),*) => {$(
        $(#[$doc])*
        pub const fn $part(self, range: RangeInclusive<u32>) -> Shape {
            Shape { $part: Some(Span(*range.start(), *range.end())), ..self }
        }
    )*};
}

impl Shape {
    /// No promise.
    pub const ANY: Shape = Shape {
        form: None,
        bases: None,
        covers: None,
        cells: None,
        values: None,
        blocks: None,
        cases: None,
    };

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

    /// Reasons are made by [`Reason::sum`](super::Reason::sum).
    pub const fn sum() -> Shape {
        Shape { form: Some(Form::Sum), ..Shape::ANY }
    }

    limits! {
        /// How many bases a reason has.
        bases,
        /// How many covers it has.
        covers,
        /// How many of its bases are cells, together with the cells of its swap.
        cells,
        /// How many different values its sets of places name.
        values,
        /// How many blocks it speaks of.
        blocks,
        /// How many cases it has.
        cases
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Form::Count => "count",
            Form::Unit => "unit",
            Form::Suppose => "suppose",
            Form::Swap => "swap",
            Form::Sum => "sum",
            Form::Filling => "filling",
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Span(least, most) if least == most => write!(f, "{least}"),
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
        let Shape { bases, covers, cells, values, blocks, cases, .. } = *self;
        let names = ["bases", "covers", "cells", "values", "blocks", "cases"];
        for (name, span) in names.into_iter().zip([bases, covers, cells, values, blocks, cases]) {
            if let Some(span) = span {
                write!(f, ", {name} {span}")?;
            }
        }
        Ok(())
    }
}
