//! Rules: the plugins that find deductions.
//!
//! A rule is declared with [`rule!`](crate::rule!), in this crate or in any other. It only reads
//! the grid, and reports what it finds to [`Findings`]. A program that gets its rules as it runs
//! uses [`Declaration::at_run_time`].

mod barren;
mod declare;
mod facts;
mod findings;
mod plain;
mod registry;
mod run_time;
mod setting;
mod telling;

use std::borrow::Cow;

pub use declare::{Declaration, key};
pub use findings::{CONTINUE, Findings, Flow, Stop};
pub(crate) use findings::{Mode, Quota, Results};
pub use registry::RegistryError;
pub use setting::Parameter;
pub(crate) use setting::Setting;
pub use telling::Telling;

use crate::Lang;
pub use crate::cpu::{has_avx2, vectorised};
use crate::graph::{Graph, UnitId, UnitKind, WIDTHS};
use crate::state::{Grid, Watch};
use crate::step::{Grade, Limit, Shape, Step};

/// A rule's `find`, on each key of a word of keys, given with the number of its first. It returns
/// the keys that were not scanned to the end.
pub(crate) type Scan = fn(&Grid, usize, u64, &mut Findings<'_>) -> u64;

/// A registered technique.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    name: &'static str,
    module: &'static str,
    manual: &'static str,
    difficulty: f32,
    watch: Watch,
    /// One for each of the `WIDTHS`.
    scans: [Scan; WIDTHS.len()],
    takes_board: bool,
    title: Option<&'static str>,
    french_title: Option<&'static str>,
    on: Option<UnitKind>,
    suits: Option<fn(&Graph) -> bool>,
    limits: &'static [Limit],
    shape: Shape,
    assumes_unique: bool,
    propagates: bool,
    probes: bool,
    last_resort: &'static [(&'static str, usize)],
    pub(crate) in_default: bool,
    parameters: &'static [Parameter],
    example: Option<&'static str>,
    counter_examples: &'static [&'static str],
    fingerprint: Option<&'static str>,
    /// Its `find`, if it was declared at run time.
    closure: Option<run_time::Closure>,
    pub(crate) wording: Option<fn(&Telling<'_>) -> String>,
}

impl Rule {
    /// Its name, in kebab case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The module that declares it, as in `hence::rules::fish`.
    pub fn module(&self) -> &'static str {
        self.module
    }

    /// What players call it.
    pub fn title(&self, lang: Lang) -> Cow<'static, str> {
        match lang.pick(None, self.french_title).or(self.title) {
            Some(title) => title.into(),
            None => {
                let mut title = self.name.replace('-', " ");
                title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                title.into()
            }
        }
    }

    /// Its manual, in Markdown: the doc comment of its declaration.
    pub fn manual(&self) -> String {
        let lines = self.manual.lines().map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// How hard it is for a person.
    pub fn difficulty(&self) -> f32 {
        self.difficulty
    }

    /// How hard one of its steps is: as the rule graded it, or else the rule's own difficulty.
    #[inline]
    pub fn difficulty_of(&self, step: &Step) -> f64 {
        step.grade.unwrap_or(self.grade()).into()
    }

    #[inline]
    pub(crate) fn grade(&self) -> Grade {
        f64::from(self.difficulty).into()
    }

    /// The changes that wake it.
    pub fn watch(&self) -> Watch {
        self.watch
    }

    /// The kind of unit that it binds to, if any.
    pub fn on(&self) -> Option<UnitKind> {
        self.on
    }

    /// The form and size of its reasons.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it relies on the puzzle having one solution.
    pub fn assumes_unique(&self) -> bool {
        self.assumes_unique
    }

    pub(crate) fn propagates(&self) -> bool {
        self.propagates && !self.assumes_unique
    }

    /// The numbers that an order can set.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }

    /// A position in which it fires at once, as text.
    pub fn example(&self) -> Option<&'static str> {
        self.example
    }

    /// Positions in which it must find nothing, as text.
    pub fn counter_examples(&self) -> &'static [&'static str] {
        self.counter_examples
    }

    /// A text that stands for its code, if that is no part of the program. It changes when the code does.
    pub fn fingerprint(&self) -> Option<&'static str> {
        self.fingerprint
    }

    /// Whether it runs on this graph.
    pub fn suits(&self, graph: &Graph) -> bool {
        self.has_use_on(graph) && self.passed_limit(graph).is_none()
    }

    /// The limit that keeps it from a graph on which it would have a use.
    pub(crate) fn skips(&self, graph: &Graph) -> Option<Limit> {
        self.passed_limit(graph).filter(|_| self.has_use_on(graph))
    }

    pub(crate) fn has_use_on(&self, graph: &Graph) -> bool {
        self.on.is_none_or(|kind| graph.has(kind)) && self.suits.is_none_or(|suits| suits(graph))
    }

    fn passed_limit(&self, graph: &Graph) -> Option<Limit> {
        let board = self.takes_board.then_some(Limit::Cells(64 * WIDTHS[WIDTHS.len() - 1]));
        self.limits.iter().copied().chain(board).find(|limit| match *limit {
            Limit::Cells(most) => graph.cells().len() > most,
            Limit::Values(most) => graph.value_count() > most,
            Limit::OpenCells(_) | Limit::LinkedCandidates(_) => false,
        })
    }

    /// The keys that it is scanned on, in order.
    pub(crate) fn keys(&self, graph: &Graph) -> impl Iterator<Item = usize> {
        let kind = self.on.filter(|_| matches!(self.watch, Watch::Unit | Watch::LastPlace));
        (0..self.watch.keys(graph))
            .filter(move |&key| kind.is_none_or(|kind| graph.unit(UnitId::new(key)).is(kind)))
    }

    /// Its `find`, compiled for this graph's width.
    pub(crate) fn scan(&self, graph: &Graph) -> Scan {
        self.scans[WIDTHS.iter().position(|&words| words == graph.words).unwrap_or(0)]
    }
}
