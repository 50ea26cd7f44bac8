//! Steps: what a deduction concludes, and why, as typed data.
//!
//! Sentences and pictures are made from a step later, on demand, and the checker re-proves it
//! from its [`Reason`] alone.

mod argument;
mod limit;
mod pattern;
mod reason;
mod shape;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use argument::Argument;
pub use limit::Limit;
pub use pattern::{Group, Link, Pattern};
pub use reason::{Bounds, Case, Count, Cut, Filling, Parting, Reason, Set, Sum, Suppose, Swap};
pub use shape::Shape;
pub(crate) use shape::{Form, Quantity, Span};

use crate::graph::{Candidate, CellId, Graph};

pub(crate) type Candidates = SmallVec<[Candidate; 4]>;

/// One deduction. Two steps are equal if they differ at most in their patterns.
#[derive(Clone, Debug, Eq)]
pub struct Step {
    pub(crate) rule: RuleName,
    pub(crate) placements: Candidates,
    pub(crate) eliminations: Candidates,
    pub(crate) reason: Reason,
    /// How hard its rule graded it, if the rule's own difficulty does not stand for it.
    pub(crate) grade: Option<Grade>,
    pub(crate) pattern: Option<Box<Pattern>>,
}

// A larger step would be moved by a call, which shows on singles.
const _: () = assert!(size_of::<Step>() <= 128);

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (&self.rule, &self.reason, self.grade) == (&other.rule, &other.reason, other.grade)
            && (&self.placements, &self.eliminations) == (&other.placements, &other.eliminations)
    }
}

/// A rule's name in two words, which keeps a step small enough to be moved without a call.
#[derive(Clone, Debug, Eq)]
pub(crate) enum RuleName {
    Linked(&'static str),
    /// With the rule's origin, if the rule that goes by this name here is another.
    Stored(Box<(Box<str>, Option<Origin>)>),
}

/// Where a rule comes from. A built-in rule and an outside one can share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    Outside,
}

/// Whether `name` is in kebab case.
pub(crate) fn is_name(name: &str) -> bool {
    let word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    name.split('-').all(word)
}

impl RuleName {
    #[inline]
    pub fn origin(&self) -> Option<Origin> {
        if let RuleName::Stored(stored) = self { stored.1 } else { None }
    }

    #[inline]
    fn as_str(&self) -> &str {
        match self {
            RuleName::Linked(name) => name,
            RuleName::Stored(stored) => &stored.0,
        }
    }
}

impl PartialEq for RuleName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // Steps of one linked rule share its name's address.
        std::ptr::eq(self.as_str(), other.as_str()) || self.as_str() == other.as_str()
    }
}

impl From<Cow<'static, str>> for RuleName {
    #[inline]
    fn from(name: Cow<'static, str>) -> Self {
        match name {
            Cow::Borrowed(name) => RuleName::Linked(name),
            Cow::Owned(name) => RuleName::Stored(Box::new((name.into(), None))),
        }
    }
}

/// A difficulty in hundredths, so that steps can be compared exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub(crate) struct Grade(pub u16);

impl From<f64> for Grade {
    #[inline]
    fn from(difficulty: f64) -> Grade {
        // In a portable build `round` is a call.
        Grade((difficulty * 100.0 + 0.5) as u16)
    }
}

impl From<Grade> for f64 {
    fn from(grade: Grade) -> f64 {
        f64::from(grade.0) / 100.0
    }
}

impl Step {
    /// Whether it is sure to have nothing on the heap, as a single has not.
    #[inline(always)]
    pub(crate) fn owns_no_memory(&self) -> bool {
        let Step { rule, placements, eliminations, reason, grade: _, pattern } = self;
        matches!((rule, reason, pattern), (RuleName::Linked(_), Reason::Count(Count { bases, covers }), None)
            if covers.capacity() == 0 && !(bases.spilled() | placements.spilled() | eliminations.spilled()))
    }

    /// A step as the rule of that name would report it. Rules build their own steps only to nest
    /// them in a [`Case`].
    pub fn new(
        rule: impl Into<Cow<'static, str>>,
        placements: impl IntoIterator<Item = Candidate>,
        eliminations: impl IntoIterator<Item = Candidate>,
        reason: Reason,
    ) -> Step {
        Step {
            rule: RuleName::from(rule.into()),
            placements: placements.into_iter().collect(),
            eliminations: eliminations.into_iter().collect(),
            reason,
            grade: None,
            pattern: None,
        }
    }

    /// The same step, with what its rule saw.
    pub fn with_pattern(self, pattern: Pattern) -> Step {
        Step { pattern: Some(Box::new(pattern)), ..self }
    }

    /// The name of the rule that found it.
    pub fn rule(&self) -> &str {
        self.rule.as_str()
    }

    /// The candidates that it proves true.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that it proves false. What a placement removes from its own cell and from
    /// its peers is not listed.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// The candidates that it decides: its placements, then its eliminations.
    pub(crate) fn conclusions(&self) -> impl Iterator<Item = Candidate> {
        self.placements().iter().chain(self.eliminations()).copied()
    }

    /// Whether it fills a cell, as an elimination does in a binary graph.
    pub(crate) fn fills(&self, graph: &Graph, cell: CellId) -> bool {
        let lost = self.eliminations.iter().filter(|_| graph.is_binary());
        self.placements.iter().chain(lost).any(|candidate| candidate.cell() == cell)
    }

    /// Drops its pattern, and those of the steps in its cases.
    pub(crate) fn drop_patterns(&mut self) {
        self.pattern = None;
        if let Reason::Suppose(suppose) = &mut self.reason {
            suppose.cases.iter_mut().flat_map(|case| &mut case.steps).for_each(Step::drop_patterns);
        }
    }

    /// Why it holds.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// What its rule saw, if the rule handed that over.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_deref()
    }
}
