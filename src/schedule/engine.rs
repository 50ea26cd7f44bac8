//! The one loop that explaining and searching share: pick, find, apply, wake.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::policy::Scope;
use super::{Order, Policy, Worklist};
use crate::clock::Clock;
use crate::graph::Graph;
use crate::rule::{CONTINUE, Findings, Flow, Harvest, Mode, Scan, Setting};
use crate::state::{Grid, Start};
use crate::step::Reason;

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Every cell has a value, and every unit accepts them.
    Solved,
    /// No rule finds anything more.
    Stuck,
    Conflict(Reason),
    Timeout,
}

/// Says, the first time that it matters, whether the puzzle has one solution.
pub(crate) type Uniqueness<'a> = &'a mut dyn FnMut(&mut Clock) -> bool;

/// An order bound to a graph. It is reused from puzzle to puzzle.
#[derive(Debug)]
pub(crate) struct Engine {
    pub grid: Grid,
    pub harvest: Harvest,
    slots: Vec<(Setting, Scan)>,
    worklist: Worklist,
    unique: Option<bool>,
}

impl Engine {
    /// Binds the rules of `order` that suit `graph`.
    pub fn new(order: &Order, graph: &Arc<Graph>) -> Engine {
        let mut grid = Grid::over(graph);
        let (mut slots, mut phases) = (Vec::new(), Vec::new());
        for phase in order.phases() {
            let first = slots.len();
            let suited = phase.settings.iter().filter(|setting| setting.rule.suits(graph));
            slots.extend(suited.map(|setting| (setting.clone(), setting.rule.scan(graph))));
            phases.push(first..slots.len());
        }
        let rules = slots.iter().map(|(setting, _)| setting.rule);
        let worklist = Worklist::new(graph, grid.changes(), rules, phases);
        Engine { grid, harvest: Harvest::default(), slots, worklist, unique: None }
    }

    pub fn is_over(&self, graph: &Graph) -> bool {
        std::ptr::eq(self.grid.graph(), graph)
    }

    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.slots.iter().map(|(setting, _)| setting)
    }

    /// Starts on a new position.
    pub fn load(&mut self, start: Start<'_>, clock: Clock) {
        self.grid.load(start);
        self.worklist.clear();
        self.harvest.steps.clear();
        (self.harvest.conflict, self.harvest.clock, self.unique) = (None, clock, None);
    }

    /// Drops pending work, after the grid was taken back to a position where there was none.
    pub fn settle(&mut self) {
        self.worklist.wake(self.grid.changes());
        self.worklist.clear();
    }

    /// Applies steps until none is left. In `Mode::First` they stay in the harvest, as the trace.
    #[inline]
    pub fn run(
        &mut self,
        policy: &mut (impl Policy + ?Sized),
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> Halt {
        loop {
            if let Some(conflict) = self.grid.conflict() {
                return Halt::Conflict(conflict);
            }
            if self.grid.is_full() {
                return self.judge(Halt::Solved);
            }
            self.worklist.wake(self.grid.changes());
            let found = self.harvest.steps.len();
            while self.harvest.steps.len() == found {
                let Some(task) = policy.next(&self.worklist, &self.grid) else {
                    return if mode == Mode::Bulk { Halt::Stuck } else { self.judge(Halt::Stuck) };
                };
                let halt = match task.0 {
                    Scope::First { slot, key } => self.take_first(slot, key, mode, uniqueness),
                    Scope::Easiest { from, to } => self.take_easiest(from..to, uniqueness),
                };
                if let Some(halt) = halt {
                    return halt;
                }
            }
            if mode == Mode::Bulk {
                self.harvest.steps.clear();
            }
            policy.fired();
        }
    }

    /// No order has to hold a rule that would notice a finished unit being wrong.
    fn judge(&self, halt: Halt) -> Halt {
        self.grid.broken_unit().map_or(halt, |unit| Halt::Conflict(Reason::unit(unit, [])))
    }

    /// Scans until something is found. A key is cleared only after a complete scan.
    #[inline]
    fn take_first(
        &mut self,
        slot: usize,
        only: Option<usize>,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> Option<Halt> {
        let found = self.harvest.steps.len();
        while let Some(key) = only.or_else(|| self.worklist.first_key(slot)) {
            if self.scan(slot, key, mode, uniqueness).is_continue() {
                self.worklist.finish(slot, key);
            }
            if let Some(halt) = self.interruption() {
                return Some(halt);
            }
            if self.harvest.steps.len() > found || only.is_some() {
                break;
            }
        }
        self.harvest.steps[found..].iter().for_each(|step| self.grid.apply(step));
        None
    }

    /// Scans every waiting key of some slots, and applies the easiest steps one after another.
    fn take_easiest(&mut self, slots: Range<usize>, uniqueness: Uniqueness<'_>) -> Option<Halt> {
        let found = self.harvest.steps.len();
        self.harvest.easiest = (None, found);
        for slot in slots {
            let rule = self.slots[slot].0.rule;
            if self.harvest.easiest.0.is_some_and(|lowest| lowest < rule.grade()) {
                continue;
            }
            for key in self.worklist.keys(slot).collect::<SmallVec<[usize; 32]>>() {
                self.harvest.unfinished = false;
                let _ = self.scan(slot, key, Mode::Easiest, uniqueness);
                if !self.harvest.unfinished {
                    self.worklist.finish(slot, key);
                }
                if let Some(halt) = self.interruption() {
                    self.harvest.steps.truncate(found);
                    return Some(halt);
                }
            }
        }
        // An earlier tie may have made some of a later one's conclusions, or all of them.
        for mut step in self.harvest.steps.split_off(found) {
            // Stated bounds must be exact, and may have moved. Such a step is found again later.
            if !step.reason.blocks().is_empty() && self.harvest.steps.len() > found {
                continue;
            }
            step.placements.retain(|placed| self.grid.has(*placed));
            step.eliminations.retain(|removed| self.grid.has(*removed));
            if step.placements.len() + step.eliminations.len() > 0 && self.grid.conflict().is_none()
            {
                self.grid.apply(&step);
                self.harvest.steps.push(step);
            }
        }
        None
    }

    #[inline]
    fn interruption(&mut self) -> Option<Halt> {
        if self.harvest.conflict.is_some() {
            return self.harvest.conflict.take().map(Halt::Conflict);
        }
        self.harvest.clock.expired().then_some(Halt::Timeout)
    }

    /// Runs one rule on one key.
    #[inline]
    fn scan(&mut self, slot: usize, key: usize, mode: Mode, uniqueness: Uniqueness<'_>) -> Flow {
        let (setting, scan) = &self.slots[slot];
        if setting.rule.assumes_unique() && self.unique != Some(true) {
            return self.scan_unproven(slot, key, mode, uniqueness);
        }
        let mut out = Findings::new(&self.grid, setting, mode, &mut self.harvest);
        out.tick()?;
        let _ = scan(&self.grid, key, &mut out);
        out.flow()
    }

    /// Tries a rule that assumes one solution on the side, to see whether a proof is worth seeking.
    #[cold]
    fn scan_unproven(
        &mut self,
        slot: usize,
        key: usize,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> Flow {
        let (setting, scan) = &self.slots[slot];
        if self.unique.is_none() {
            let mut aside = Harvest { clock: self.harvest.clock.clone(), ..Harvest::default() };
            let _ = scan(
                &self.grid,
                key,
                &mut Findings::new(&self.grid, setting, Mode::First, &mut aside),
            );
            self.harvest.clock = aside.clock;
            if !aside.steps.is_empty() || aside.conflict.is_some() {
                self.unique = Some(uniqueness(&mut self.harvest.clock));
            }
        }
        if self.unique == Some(true) { self.scan(slot, key, mode, uniqueness) } else { CONTINUE }
    }

    /// Scans every key of every rule in order, without the worklist, and applies nothing. With
    /// `Mode::First` it stops at the first step.
    pub fn survey(&mut self, mode: Mode, uniqueness: Uniqueness<'_>) -> Option<Halt> {
        if let Some(conflict) = self.grid.conflict() {
            return Some(Halt::Conflict(conflict));
        }
        let graph = Arc::clone(self.grid.shared_graph());
        for slot in 0..self.slots.len() {
            for key in self.slots[slot].0.rule.keys(&graph) {
                if self.scan(slot, key, mode, uniqueness).is_break() {
                    return self.interruption();
                }
            }
        }
        self.interruption()
    }

    /// The reference scheduler: after each step it starts again from the first rule and key.
    pub fn rescan(&mut self, uniqueness: Uniqueness<'_>) -> Halt {
        loop {
            if self.grid.is_full() && self.grid.conflict().is_none() {
                return self.judge(Halt::Solved);
            }
            let found = self.harvest.steps.len();
            if let Some(halt) = self.survey(Mode::First, uniqueness) {
                return halt;
            }
            match self.harvest.steps.get(found) {
                Some(step) => self.grid.apply(step),
                None => return self.judge(Halt::Stuck),
            }
        }
    }
}
