//! The one loop that explaining and searching share: pick, find, apply, wake.

mod easiest;
mod last_resort;
mod small;

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::policy::Scope;
use super::worklist::DirtySets;
use super::{Meter, Order, Policy, short};
use crate::clock::Clock;
use crate::graph::{Candidate, Graph, ones};
use crate::rule::{Findings, Mode, Results, Scan, Setting};
use crate::state::{Grid, Mark, Start, Watch};
use crate::step::{Grade, Limit, Reason, Step};

/// The difficulty from which a step counts as hard.
pub(crate) const HARD: Grade = Grade(400);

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
pub(crate) type Uniqueness<'a> = &'a mut dyn FnMut(Basis, &mut Clock) -> bool;

/// What a proof of uniqueness starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// What the setter fixed. A step that assumes one solution needs this.
    Premises,
    /// That, with the pencil marks and entries that the solve starts from.
    Start,
}

/// An order bound to a graph. It is reused from puzzle to puzzle.
#[derive(Debug)]
pub(crate) struct Engine {
    pub grid: Grid,
    pub results: Results,
    /// Counts the scans, if anybody wants them counted.
    pub meter: Option<Box<Meter>>,
    /// For suppositions: the moment before which no unit is taken to be broken.
    pub(super) supposed_at: Option<Mark>,
    slots: Vec<(Setting, Scan)>,
    /// The rules that would have a use on the graph, but for one of their limits.
    skipped: Vec<(&'static str, Limit)>,
    dirty: DirtySets,
    unique: Option<bool>,
    /// The first slot whose step may give way to a smaller one.
    small_from: usize,
    /// The first slot that is a last resort, or assumes one solution.
    guarded_from: usize,
    /// The ticks that the last resorts have left, once one has run.
    last_resort: Option<u64>,
}

impl Engine {
    /// Binds the rules of `order` that suit `graph`.
    pub fn new(order: &Order, graph: &Arc<Graph>) -> Engine {
        let grid = Grid::over(graph);
        let (mut slots, mut phases) = (Vec::new(), Vec::new());
        for phase in order.phases() {
            let first = slots.len();
            let suited = phase.settings.iter().filter(|setting| setting.rule.suits(graph));
            slots.extend(suited.map(|setting| (setting.clone(), setting.rule.scan(graph))));
            phases.push(first..slots.len());
        }
        let rules = slots.iter().map(|(setting, _)| setting.rule);
        let dirty = DirtySets::new(graph, grid.changes(), rules, phases);
        let mut results = Results::default();
        if slots.iter().any(|slot| !slot.0.without.is_empty()) {
            results.order = slots.iter().map(|slot| slot.0.clone()).collect();
        }
        let first = |test: &dyn Fn(&Setting) -> bool| {
            slots.iter().position(|slot| test(&slot.0)).unwrap_or(usize::MAX)
        };
        let small_from =
            first(&|it| order.prefers_small() && small::CONCERNED.contains(&it.rule.grade()));
        let guarded_from = first(&|it| it.is_last_resort || it.rule.assumes_unique());
        let mut skipped = Vec::new();
        for rule in order.settings().map(|setting| setting.rule) {
            let skip = rule.skips(graph).map(|limit| (rule.name(), limit));
            skipped.extend(skip.filter(|skip| !skipped.contains(skip)));
        }
        let (meter, unique, supposed_at) = (None, None, None);
        Engine {
            grid,
            results,
            meter,
            supposed_at,
            slots,
            skipped,
            dirty,
            unique,
            small_from,
            guarded_from,
            last_resort: None,
        }
    }

    pub fn is_over(&self, graph: &Graph) -> bool {
        std::ptr::eq(self.grid.graph(), graph)
    }

    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.slots.iter().map(|(setting, _)| setting)
    }

    /// How hard a step of one of its rules is.
    pub fn grade_of(&self, step: &Step) -> Grade {
        let rule = || self.settings().find(|setting| setting.rule.name() == step.rule());
        step.grade.or_else(|| Some(rule()?.rule.grade())).unwrap_or(Grade(0))
    }

    /// Starts on a new position.
    pub fn load(&mut self, start: Start<'_>, clock: Clock) {
        self.grid.load(start);
        self.dirty.clear();
        self.results.steps.clear();
        self.results.cut_short.clear();
        self.results.unit_pairs.clear();
        self.results.barren.clear();
        self.results.skipped.clone_from(&self.skipped);
        (self.results.conflict, self.unique, self.last_resort) = (None, None, None);
        self.set_clock(clock);
    }

    pub fn set_clock(&mut self, clock: Clock) {
        self.results.clock = clock.for_cells(self.grid.graph().cells().len());
    }

    /// Drops pending work, after the grid was taken back to a position where there was none.
    pub fn settle(&mut self) {
        self.grid.changes_mut().words_mut().fill(0);
        self.dirty.clear();
    }

    /// Goes back to a position where no work was pending, and drops the steps that it holds.
    pub fn undo(&mut self, mark: Mark) {
        self.grid.undo(mark);
        self.settle();
        self.results.steps.clear();
    }

    /// Makes every key wait, after the grid was taken to a position where any might give a step.
    pub fn wake_all(&mut self) {
        self.dirty.fill();
    }

    /// Applies steps until none is left. In `Mode::First` they stay among the results, as the trace.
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
            let found = self.results.steps.len();
            self.results.forget();
            while self.results.steps.len() == found {
                match policy
                    .next(&self.dirty.view(self.grid.changes()), &self.grid)
                    .map(|task| task.0)
                {
                    Some(Scope::Onward { word }) => self.take_onward(word, mode, uniqueness),
                    Some(Scope::First { slot, key }) => {
                        self.take_first(slot, key, mode, uniqueness)
                    }
                    Some(Scope::Easiest { from, to }) => self.take_easiest(from..to, uniqueness),
                    Some(Scope::Best { from, to }) => self.take_best(from..to, uniqueness),
                    Some(Scope::Short(request)) => short::take(self, request, uniqueness),
                    None if mode == Mode::Bulk => return Halt::Stuck,
                    None => return self.judge(Halt::Stuck),
                }
                if let Some(halt) = self.interruption() {
                    return halt;
                }
            }
            if mode == Mode::Bulk {
                self.results.steps.clear();
            } else if self.supposed_at.is_none() {
                crate::gauge::OPEN_CELLS.offer(self.grid.open_count() as u64);
            }
            policy.fired();
        }
    }

    /// No order has to hold a rule that would notice a finished unit being wrong.
    fn judge(&self, halt: Halt) -> Halt {
        let grid = &self.grid;
        let broken =
            self.supposed_at.map_or_else(|| grid.broken_unit(), |it| grid.broken_since(it));
        broken.map_or(halt, |unit| Halt::Conflict(Reason::unit(unit, [])))
    }

    /// Scans the waiting keys of a slot, or one of them, until something is found.
    fn take_first(
        &mut self,
        slot: usize,
        only: Option<usize>,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) {
        for (rank, word) in self.dirty.words_of(slot).enumerate() {
            let chosen = only.map_or(u64::MAX, |key| u64::from(key / 64 == rank) << (key % 64));
            if self.take_word(word, chosen, mode, uniqueness) {
                break;
            }
        }
    }

    /// Scans all that waits, from one word of the worklist on, until something is found.
    #[inline(always)]
    fn take_onward(&mut self, mut word: usize, mode: Mode, uniqueness: Uniqueness<'_>) {
        while !self.take_word(word, u64::MAX, mode, uniqueness) {
            let Some(next) = self.dirty.next_waiting(word + 1, self.grid.changes().words()) else {
                break;
            };
            word = next;
        }
    }

    /// Scans some keys of a word until something is found, applies it, and says whether to stop. A
    /// key is cleared only after a complete scan.
    #[inline(always)]
    fn take_word(
        &mut self,
        word: usize,
        chosen: u64,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> bool {
        let (found, (slot, rank, watch)) = (self.results.steps.len(), self.dirty.owner(word));
        let waiting = self.dirty.wake(word, self.grid.changes_mut());
        let mut left = waiting & chosen & self.grid.live_keys(watch, rank);
        if left == 0 {
            self.dirty.set(word, waiting & !chosen);
            return false;
        }
        left = self.scan(slot, rank * 64, left, mode, uniqueness);
        if slot >= self.small_from && self.results.steps.len() > found {
            self.prefer_smaller(slot, uniqueness);
        }
        for step in &self.results.steps[found..] {
            self.grid.apply(step);
        }
        // Left in, a cell that was just placed would cost a turn of the policy.
        if watch == Watch::LastCandidate {
            left &= self.grid.live_keys(watch, rank);
        }
        self.dirty.set(word, waiting & !chosen | left);
        self.results.steps.len() > found || left != 0 || self.results.conflict.is_some()
    }

    /// Scans every key of a slot, without the worklist, for at most so many ticks. It applies
    /// nothing, and says how many ticks it took.
    pub(super) fn look(
        &mut self,
        slot: usize,
        mode: Mode,
        ticks: u64,
        uniqueness: Uniqueness<'_>,
    ) -> u64 {
        self.results.clock.limit(ticks);
        for (first, word) in (0..).step_by(64).zip(self.dirty.words_of(slot)) {
            if self.scan(slot, first, self.dirty.accepted(word), mode, uniqueness) != 0 {
                break;
            }
        }
        if self.results.clock.expired() {
            // What the scan had derived may be only a part.
            self.results.forget();
        }
        ticks - self.results.clock.lift().min(ticks)
    }

    /// Scans every waiting key of some slots, and applies the step that decides the most. A key that
    /// gave a step keeps waiting.
    fn take_best(&mut self, slots: Range<usize>, uniqueness: Uniqueness<'_>) {
        let (found, mut best) = (self.results.steps.len(), None::<(usize, Step)>);
        for slot in slots {
            let watch = self.slots[slot].0.rule.watch();
            for (first, word) in (0..).step_by(64).zip(self.dirty.words_of(slot)) {
                let mut waiting = self.dirty.wake(word, self.grid.changes_mut());
                waiting &= self.grid.live_keys(watch, first / 64);
                for key in ones(waiting).map(|bit| 1 << bit) {
                    if self.scan(slot, first, key, Mode::All, uniqueness) != 0 {
                        return self.results.steps.truncate(found);
                    }
                    waiting &= if self.results.steps.len() > found { u64::MAX } else { !key };
                    for step in self.results.steps.drain(found..) {
                        let gain = decided(&self.grid, &step);
                        if best.as_ref().is_none_or(|best| gain > best.0) {
                            best = Some((gain, step));
                        }
                    }
                }
                self.dirty.set(word, waiting);
            }
        }
        if let Some((_, step)) = best {
            self.grid.apply(&step);
            self.results.steps.push(step);
        }
    }

    #[inline]
    fn interruption(&mut self) -> Option<Halt> {
        if self.results.conflict.is_some() {
            return self.results.conflict.take().map(Halt::Conflict);
        }
        self.results.clock.expired().then_some(Halt::Timeout)
    }

    /// Runs one rule on a word of keys, and returns those that it did not scan to the end.
    #[inline(always)]
    fn scan(
        &mut self,
        slot: usize,
        first: usize,
        keys: u64,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> u64 {
        if self.results.clock.tick() {
            return keys;
        }
        if self.meter.is_some() {
            return self.scan_metered(slot, first, keys, mode, uniqueness);
        }
        self.scan_unmetered(slot, first, keys, mode, uniqueness)
    }

    /// The proof of uniqueness is no rule's work: it costs the same whichever asks for it.
    #[inline(never)]
    fn scan_metered(
        &mut self,
        slot: usize,
        first: usize,
        keys: u64,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> u64 {
        let found = self.results.steps.len();
        let began = self.meter.as_mut().and_then(|m| m.begin(slot, &mut self.results.clock));
        let mut uniqueness =
            |basis, clock: &mut Clock| clock.uncounted(|clock| uniqueness(basis, clock));
        let left = self.scan_unmetered(slot, first, keys, mode, &mut uniqueness);
        // The key that it stopped on is among those that are left.
        let scans = u64::from((keys & !left).count_ones()) + u64::from(left != 0);
        let finds = self.results.steps.len().saturating_sub(found) as u64;
        if let Some(meter) = &mut self.meter {
            meter.end(slot, began, [scans, finds], &mut self.results.clock);
        }
        left
    }

    #[inline(always)]
    fn scan_unmetered(
        &mut self,
        slot: usize,
        first: usize,
        keys: u64,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> u64 {
        if slot >= self.guarded_from {
            let setting = &self.slots[slot].0;
            if setting.is_last_resort {
                return self.scan_last_resort(slot, first, keys, mode, uniqueness);
            } else if setting.rule.assumes_unique()
                && !self.may_assume_unique(slot, first, keys, uniqueness)
            {
                return if self.results.clock.expired() { keys } else { 0 };
            }
        }
        let (setting, scan) = &self.slots[slot];
        scan(
            &self.grid,
            first,
            keys,
            &mut Findings::new(&self.grid, setting, mode, &mut self.results),
        )
    }

    /// Whether the puzzle is proven to have one solution. The proof is sought only once a rule that
    /// assumes it, tried on the side, has found something.
    #[inline(never)]
    fn may_assume_unique(
        &mut self,
        slot: usize,
        first: usize,
        keys: u64,
        uniqueness: Uniqueness<'_>,
    ) -> bool {
        let (setting, scan) = &self.slots[slot];
        if self.unique.is_none() {
            let (clock, kept) = (self.results.clock.clone(), take(&mut self.results.kept));
            let mut aside = Results { clock, kept, ..Results::default() };
            scan(
                &self.grid,
                first,
                keys,
                &mut Findings::new(&self.grid, setting, Mode::First, &mut aside),
            );
            (self.results.clock, self.results.kept) = (aside.clock, aside.kept);
            if !aside.steps.is_empty() || aside.conflict.is_some() {
                self.unique = Some(uniqueness(Basis::Premises, &mut self.results.clock));
            }
        }
        self.unique == Some(true)
    }

    /// Scans every key of every rule in order, without the worklist, and applies nothing. With
    /// `Mode::First` it stops at the first step.
    pub fn survey(&mut self, mode: Mode, uniqueness: Uniqueness<'_>) -> Option<Halt> {
        if let Some(conflict) = self.grid.conflict() {
            return Some(Halt::Conflict(conflict));
        }
        self.results.forget();
        let found = self.results.steps.len();
        for slot in 0..self.slots.len() {
            for (first, word) in (0..).step_by(64).zip(self.dirty.words_of(slot)) {
                if self.scan(slot, first, self.dirty.accepted(word), mode, uniqueness) != 0 {
                    let has_step = mode == Mode::First && self.results.steps.len() > found;
                    if slot >= self.small_from && has_step {
                        self.prefer_smaller(slot, uniqueness);
                    }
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
            let found = self.results.steps.len();
            if let Some(halt) = self.survey(Mode::First, uniqueness) {
                return halt;
            }
            match self.results.steps.get(found) {
                Some(step) => self.grid.apply(step),
                None => return self.judge(Halt::Stuck),
            }
        }
    }
}

/// How many candidates a step decides, with those that its placements take from their peers.
fn decided(grid: &Grid, step: &Step) -> usize {
    let (graph, mut decided) = (grid.graph(), step.eliminations().to_vec());
    for placed in step.placements() {
        let (cell, value) = (placed.cell(), placed.value());
        decided.extend(grid.candidates(cell).at(cell));
        for unit in graph.all_different_units(cell) {
            let peers = graph.unit(unit).cells_at(grid.spots(unit, value));
            decided.extend(peers.map(|peer| Candidate::new(peer, value)));
        }
    }
    decided.sort_unstable();
    decided.dedup();
    decided.len()
}
