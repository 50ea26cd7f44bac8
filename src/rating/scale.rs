//! Scales: the plugins that turn a trace into figures.

use serde::{Serialize, Serializer};

use crate::graph::Graph;
use crate::plugin::{Plugin, registered};
use crate::rule::Rule;
use crate::{Lang, Trace};

/// A way to measure difficulty. Register it with `inventory::submit!`. It takes the place of the
/// built-in scales of its name.
///
/// ```
/// use hence::rating::{Figure, Measure, Rater, Scale};
///
/// const STEPS: Figure =
///     Figure::new("length", "steps", "étapes", |trace| Some(Measure::Count(trace.steps().len())));
/// hence::inventory::submit!(Scale::new("Length", "basic", |_| true, &[STEPS]));
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let rating = Rater::new()?.rate(&"1234341221434...".parse()?);
/// assert_eq!(rating.figure("length").and_then(Measure::number), Some(3.0));
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Scale {
    name: &'static str,
    pub(super) preset: &'static str,
    claims: fn(&Graph) -> bool,
    figures: &'static [Figure],
    pub(super) counts: bool,
    built_in: bool,
}

registered!(Scale, name);

impl Scale {
    /// A scale that runs `preset` on the graphs that it `claims`. If one of its figures has the key
    /// [`Figure::RATING`], it is their main scale.
    pub const fn new(
        name: &'static str,
        preset: &'static str,
        claims: fn(&Graph) -> bool,
        figures: &'static [Figure],
    ) -> Scale {
        Scale { name, preset, claims, figures, counts: false, built_in: false }
    }

    /// Makes its trace the one that a rating's counters come from, and not the main scale's.
    pub const fn counting(self) -> Scale {
        Scale { counts: true, ..self }
    }

    /// Every linked scale: the main ones first, then by name.
    pub fn all() -> Vec<&'static Scale> {
        let mut scales = Scale::linked();
        scales.sort_by_key(|scale| !scale.is_main());
        scales
    }

    /// What people call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it measures.
    pub fn figures(&self) -> &'static [Figure] {
        self.figures
    }

    /// Whether it has a figure with this key.
    pub(crate) fn measures(&self, key: &str) -> bool {
        self.figures.iter().any(|figure| figure.key == key)
    }

    pub(crate) fn claims(&self, graph: &Graph) -> bool {
        (self.claims)(graph)
    }

    pub(crate) fn is_main(&self) -> bool {
        self.measures(Figure::RATING)
    }
}

/// One thing that a scale measures.
#[derive(Debug)]
pub struct Figure {
    key: &'static str,
    labels: (&'static str, &'static str),
    pub(super) measure: fn(&Trace) -> Option<Measure>,
    numeric: bool,
}

impl Figure {
    /// The key of a puzzle's main figure.
    pub const RATING: &'static str = "rating";

    /// A figure with its key in JSON and CSV, its English and French labels, and the way to draw it
    /// from a trace, which may be unfinished.
    pub const fn new(
        key: &'static str,
        en: &'static str,
        fr: &'static str,
        measure: fn(&Trace) -> Option<Measure>,
    ) -> Figure {
        Figure { key, labels: (en, fr), measure, numeric: true }
    }

    /// Marks it as a word or a flag, by which puzzles cannot be sorted or filtered.
    pub const fn descriptive(self) -> Figure {
        Figure { numeric: false, ..self }
    }

    /// Whether puzzles can be sorted and filtered by it.
    pub fn is_numeric(&self) -> bool {
        self.numeric
    }

    /// Its key in JSON and CSV.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// What people call it.
    pub fn label(&self, lang: Lang) -> &'static str {
        lang.pick(self.labels.0, self.labels.1)
    }
}

/// The value of a figure.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Measure {
    /// A difficulty, written to one decimal.
    Grade(f64),
    /// A whole number.
    Count(usize),
    /// Yes or no.
    Flag(bool),
    /// A word such as a level, in English and in French. JSON and CSV have the English.
    Word(&'static str, &'static str),
    /// A rule.
    Technique(&'static Rule),
}

impl Measure {
    /// Its value, if it is a number.
    pub fn number(self) -> Option<f64> {
        match self {
            Measure::Grade(grade) => Some(grade),
            Measure::Count(count) => Some(count as f64),
            _ => None,
        }
    }

    /// As a reader of this language would write it. `to_string` is for programs.
    pub fn tell(self, lang: Lang) -> String {
        match self {
            Measure::Flag(true) => lang.pick("yes", "oui").to_owned(),
            Measure::Flag(false) => lang.pick("no", "non").to_owned(),
            Measure::Word(en, fr) => lang.pick(en, fr).to_owned(),
            Measure::Technique(rule) => rule.title(lang).into_owned(),
            Measure::Grade(_) | Measure::Count(_) => self.to_string(),
        }
    }
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Measure::Grade(grade) => write!(f, "{grade:.1}"),
            Measure::Count(count) => write!(f, "{count}"),
            Measure::Flag(flag) => write!(f, "{flag}"),
            Measure::Word(word, _) => f.write_str(word),
            Measure::Technique(rule) => f.write_str(rule.name()),
        }
    }
}

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Measure::Grade(grade) => grade.serialize(serializer),
            Measure::Count(count) => count.serialize(serializer),
            Measure::Flag(flag) => flag.serialize(serializer),
            Measure::Word(..) | Measure::Technique(_) => serializer.collect_str(self),
        }
    }
}
