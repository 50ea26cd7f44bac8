//! The built-in policies.

use super::{Policy, PolicyPlugin, Task, Worklist};
use crate::state::Grid;
use crate::trace::Run;

pub(super) const PRIORITY: PolicyPlugin = PolicyPlugin::new("priority", || Box::new(Priority));
pub(super) const PHASES: PolicyPlugin = PolicyPlugin::new("phases", || Box::new(Phases::default()));

inventory::submit!(PRIORITY);
inventory::submit!(PHASES);
inventory::submit!(PolicyPlugin::new("easiest", || Box::new(Easiest)));

/// Always the first rule of the order that has something to look at.
pub(crate) struct Priority;

impl Policy for Priority {
    #[inline]
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        worklist.first_awake(0..worklist.slots()).map(Task::slot)
    }
}

/// In the first phase that finds anything, all the steps that tie for the lowest difficulty.
struct Easiest;

impl Policy for Easiest {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let slot = worklist.first_awake(0..worklist.slots())?;
        worklist.phases().iter().find(|phase| phase.contains(&slot)).cloned().map(Task::easiest)
    }
}

/// Runs a phase until it finds nothing more. After progress it goes back to the first phase, and
/// otherwise on to the next. Every run counts, fruitful or not.
#[derive(Default)]
struct Phases {
    runs: Vec<Run>,
}

impl Policy for Phases {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let phases = worklist.phases();
        loop {
            let next = match self.runs.last() {
                None => 0,
                Some(run) => match worklist.first_awake(phases[run.phase].clone()) {
                    Some(slot) => return Some(Task::slot(slot)),
                    // The first phase has just run dry: going back to it would be an empty run.
                    None if run.steps > 0 && run.phase > 0 => 0,
                    None => run.phase + 1,
                },
            };
            phases.get(next)?;
            self.runs.push(Run { phase: next, steps: 0 });
        }
    }

    fn fired(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.steps += 1;
        }
    }

    fn runs(&self) -> &[Run] {
        &self.runs
    }
}
