//! Policies: the plugins that choose what to scan next.

use std::ops::Range;

use super::Worklist;
use super::short::Request;
use crate::plugin::{Plugin, nearest, registered};
use crate::rule::Parameter;
use crate::state::Grid;
use crate::trace::Run;

/// Something to scan, and what to take from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task(pub(super) Scope);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    First {
        slot: usize,
        key: Option<usize>,
    },
    /// The first step on any waiting key, from this word of the worklist on.
    Onward {
        word: usize,
    },
    Easiest {
        from: usize,
        to: usize,
    },
    Best {
        from: usize,
        to: usize,
    },
    /// All the steps of a short path.
    Short(Request),
}

impl Task {
    /// The first step on the waiting keys of one slot, lowest key first.
    #[inline]
    pub fn slot(slot: usize) -> Task {
        Task(Scope::First { slot, key: None })
    }

    /// The first step on one key of one slot.
    pub fn key(slot: usize, key: usize) -> Task {
        Task(Scope::First { slot, key: Some(key) })
    }

    /// All the steps that tie for the lowest difficulty among these slots. Taking them all makes
    /// the next position independent of the order in which cells and units are numbered.
    pub fn easiest(slots: Range<usize>) -> Task {
        Task(Scope::Easiest { from: slots.start, to: slots.end })
    }

    /// The step that decides the most candidates among all that these slots see, or the first of
    /// those that tie.
    pub fn best(slots: Range<usize>) -> Task {
        Task(Scope::Best { from: slots.start, to: slots.end })
    }
}

/// Chooses from the worklist. Each puzzle gets a fresh policy.
///
/// ```
/// use hence::schedule::{Policy, PolicyPlugin, Task, Worklist};
///
/// /// The last rule of the order that has something to look at.
/// struct Backwards;
///
/// impl Policy for Backwards {
///     fn next(&mut self, worklist: &Worklist, _: &hence::state::Grid) -> Option<Task> {
///         worklist.awake(0..worklist.slots()).last().map(Task::slot)
///     }
/// }
///
/// hence::inventory::submit!(PolicyPlugin::new("backwards", || Box::new(Backwards)));
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut solver = hence::Solver::new("naked-single,hidden-single@backwards".parse()?);
/// assert_eq!(solver.explain(&"1234341221434...".parse()?).steps()[0].rule(), "hidden-single");
/// # Ok(()) }
/// ```
pub trait Policy {
    /// The next thing to scan, among those that wait, or `None` to give up.
    fn next(&mut self, worklist: &Worklist, grid: &Grid) -> Option<Task>;

    /// The last task made a step.
    fn fired(&mut self) {}

    /// Each run of a phase so far, for a policy that runs phases.
    fn runs(&self) -> &[Run] {
        &[]
    }
}

/// A policy under the name that order files use. Register it with `inventory::submit!`. It takes
/// the place of a built-in policy of its name.
#[derive(Debug)]
pub struct PolicyPlugin {
    pub(crate) name: &'static str,
    start: Constructor,
    built_in: bool,
}

#[derive(Debug)]
enum Constructor {
    Plain(fn() -> Box<dyn Policy>),
    Seeded(fn(u64) -> Box<dyn Policy>),
    Tuned(&'static [Parameter], fn(&[usize]) -> Box<dyn Policy>),
}

registered!(PolicyPlugin, name);

impl PolicyPlugin {
    /// Names a policy, and says how to make a fresh one.
    pub const fn new(name: &'static str, start: fn() -> Box<dyn Policy>) -> PolicyPlugin {
        PolicyPlugin { name, start: Constructor::Plain(start), built_in: false }
    }

    /// The same for a policy that draws at random. It is given the order's seed, and must draw on
    /// nothing else.
    pub const fn seeded(name: &'static str, start: fn(u64) -> Box<dyn Policy>) -> PolicyPlugin {
        PolicyPlugin { name, start: Constructor::Seeded(start), built_in: false }
    }

    /// The same for a policy with numbers that an order can set, as in `basic@mine:depth=3`. It is
    /// given a value for each.
    pub const fn tuned(
        name: &'static str,
        parameters: &'static [Parameter],
        start: fn(&[usize]) -> Box<dyn Policy>,
    ) -> PolicyPlugin {
        PolicyPlugin { name, start: Constructor::Tuned(parameters, start), built_in: false }
    }

    /// The names of all policies.
    pub fn names() -> Vec<&'static str> {
        PolicyPlugin::linked().iter().map(|plugin| plugin.name).collect()
    }

    pub(crate) fn is_seeded(&self) -> bool {
        matches!(self.start, Constructor::Seeded(_))
    }

    pub(super) fn parameters(&self) -> &'static [Parameter] {
        if let Constructor::Tuned(parameters, _) = self.start { parameters } else { &[] }
    }

    pub(super) fn start(&self, seed: u64, values: &[usize]) -> Box<dyn Policy> {
        match self.start {
            Constructor::Plain(start) => start(),
            Constructor::Seeded(start) => start(seed),
            Constructor::Tuned(_, start) => start(values),
        }
    }

    pub(super) fn named(name: &str) -> Result<&'static PolicyPlugin, String> {
        PolicyPlugin::find(name, "policies")?.ok_or_else(|| {
            let names = PolicyPlugin::names();
            let near = nearest(name, names.iter().copied());
            let near = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
            let (name, names) = (name.escape_debug(), names.join(", "));
            format!("unknown policy `{name}` ({near}known: {names})")
        })
    }
}
