//! Policies: the plugins that choose what to scan next.

use std::ops::Range;

use super::Worklist;
use crate::state::Grid;
use crate::trace::Run;

/// Something to scan, and what to take from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task(pub(super) Scope);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    First { slot: usize, key: Option<usize> },
    Easiest { from: usize, to: usize },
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
}

/// Chooses from the worklist. Each puzzle gets a fresh policy.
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

/// A policy under the name that order files use. Register it with `inventory::submit!`.
#[derive(Debug)]
pub struct PolicyPlugin {
    pub(crate) name: &'static str,
    pub(crate) start: fn() -> Box<dyn Policy>,
}

inventory::collect!(PolicyPlugin);

impl PolicyPlugin {
    /// Names a policy, and says how to make a fresh one.
    pub const fn new(name: &'static str, start: fn() -> Box<dyn Policy>) -> PolicyPlugin {
        PolicyPlugin { name, start }
    }

    pub(super) fn named(name: &str) -> Result<&'static PolicyPlugin, String> {
        let all = || inventory::iter::<PolicyPlugin>.into_iter();
        let mut found = all().filter(|plugin| plugin.name == name);
        match (found.next(), found.next()) {
            (Some(plugin), None) => Ok(plugin),
            (Some(_), Some(_)) => Err(format!("two policies are named `{name}`")),
            (None, _) => {
                let mut names: Vec<&str> = all().map(|plugin| plugin.name).collect();
                names.sort_unstable();
                Err(format!(
                    "unknown policy `{}` (known: {})",
                    name.escape_debug(),
                    names.join(", ")
                ))
            }
        }
    }
}
