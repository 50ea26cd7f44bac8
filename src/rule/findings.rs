//! The sink that a rule reports to.

use std::any::{Any, TypeId};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Setting;
use super::barren::Barren;
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, UnitId, Value, Values};
use crate::state::{Grid, Links, UnitPairs};
use crate::step::{Candidates, Grade, Limit, Pattern, Reason, RuleName, Step};

/// Whether a scan should go on. Pass it up with `?`, and end a scan with [`CONTINUE`].
pub type Flow = ControlFlow<Stop>;

/// The end of a complete scan.
pub const CONTINUE: Flow = ControlFlow::Continue(());

/// The engine has what it wants. Only [`Findings`] makes one.
#[derive(Debug)]
pub struct Stop(());

/// What the engine wants from a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Mode {
    /// The first step.
    First,
    /// Every step.
    All,
    /// Every conclusion, with no reasons: the search needs none.
    Bulk,
    /// The steps that tie for the lowest difficulty.
    Easiest,
    /// The first steps up to some difficulty, until there are enough.
    Several,
}

/// What scans have found.
#[derive(Debug, Default)]
pub(crate) struct Results {
    pub steps: Vec<Step>,
    pub conflict: Option<Reason>,
    pub clock: Clock,
    /// The rules that gave up on a scan, each once.
    pub cut_short: Vec<&'static str>,
    /// The rules that stood aside, each once, with the limit that was passed.
    pub skipped: Vec<(&'static str, Limit)>,
    /// In `Mode::Easiest`: the lowest difficulty so far, and where its steps start.
    pub easiest: (Option<Grade>, usize),
    /// In `Mode::Easiest`: the keys of the last scan that gave a step, or may have passed over one.
    pub unfinished: u64,
    /// In `Mode::Several`: what is wanted.
    pub quota: Quota,
    /// The order's rules, if its suppositions do without some propagating ones.
    pub order: Vec<Setting>,
    /// What rules have derived from the position, each under its key and its type.
    pub kept: Vec<((usize, TypeId), Box<dyn Any + Send + Sync>)>,
    /// What each unit last gave to the link graph. It outlives a position, but not a puzzle.
    pub unit_pairs: Vec<UnitPairs>,
    /// Where each rule with these parameters has found nothing. That too outlives a position.
    pub barren: Vec<((&'static str, Vec<usize>), Barren)>,
}

/// The steps that a scan for several should report.
#[derive(Debug, Default)]
pub(crate) struct Quota {
    /// How many, with those that were there before it, are enough.
    pub enough: usize,
    /// In hundredths: the highest difficulty, which falls to a margin above the lowest that is found.
    pub ceiling: u16,
    pub margin: u16,
}

impl Results {
    /// Drops what was derived from the position, which may have changed.
    #[inline]
    pub fn forget(&mut self) {
        if !self.kept.is_empty() {
            self.kept.clear();
        }
    }
}

/// Takes a rule's findings, and says whether it should look for more.
///
/// Conclusions that are already known are dropped, and a finding with none left is no finding. So
/// a rule can report every pattern that it sees. The reason is built only if it is needed.
#[derive(Debug)]
pub struct Findings<'a> {
    grid: &'a Grid,
    setting: &'a Setting,
    mode: Mode,
    results: &'a mut Results,
    grade: Option<Grade>,
    /// The keys that are left to scan. The lowest is the one in hand.
    keys: u64,
    stopped: bool,
    /// Whether a finding has been turned down or kept, or one that was not wanted passed over.
    is_fruitful: bool,
}

impl<'a> Findings<'a> {
    #[inline]
    pub(crate) fn new(
        grid: &'a Grid,
        setting: &'a Setting,
        mode: Mode,
        results: &'a mut Results,
    ) -> Self {
        let (stopped, is_fruitful) = (false, false);
        Findings { grid, setting, mode, results, grade: None, keys: 0, stopped, is_fruitful }
    }

    pub(super) fn rule(&self) -> &'static super::Rule {
        self.setting.rule
    }

    /// The propagating rules that the rule's suppositions do without, and the order's own.
    pub(crate) fn left_out(&self) -> (&[&'static str], &[Setting]) {
        (&self.setting.without, &self.results.order)
    }

    /// Reports that `cell` holds `value`.
    #[inline]
    pub fn place(&mut self, cell: CellId, value: Value, why: impl FnOnce() -> Reason) -> Flow {
        if self.grid.is_open(cell) && self.accepts() {
            let placement = || Candidates::from_buf_and_len([Candidate::new(cell, value); 4], 1);
            self.record(|| (placement(), Candidates::new()), why);
        }
        self.flow()
    }

    /// Reports that these candidates are false.
    #[inline]
    pub fn eliminate(
        &mut self,
        candidates: impl IntoIterator<Item = Candidate>,
        why: impl FnOnce() -> Reason,
    ) -> Flow {
        self.conclude([], candidates, why)
    }

    /// Reports that each of these cells keeps to these values. A cell that is left with one takes it.
    #[inline]
    pub fn narrow(
        &mut self,
        cells: impl IntoIterator<Item = (CellId, Values)>,
        why: impl FnOnce() -> Reason,
    ) -> Flow {
        let (mut placements, mut eliminations) = (Candidates::new(), Candidates::new());
        for (cell, values) in cells.into_iter().filter(|&(cell, _)| self.grid.is_open(cell)) {
            let candidates = self.grid.candidates(cell);
            match (candidates & values).single() {
                Some(value) => placements.push(Candidate::new(cell, value)),
                None => eliminations.extend((candidates - values).at(cell)),
            }
        }
        self.report(placements, eliminations, why)
    }

    /// Reports placements and eliminations that share one reason.
    #[inline]
    pub fn conclude(
        &mut self,
        placements: impl IntoIterator<Item = Candidate>,
        eliminations: impl IntoIterator<Item = Candidate>,
        why: impl FnOnce() -> Reason,
    ) -> Flow {
        let (mut placed, mut removed) = (Candidates::new(), Candidates::new());
        let grid = self.grid;
        placements.into_iter().filter(|c| grid.is_open(c.cell())).for_each(|c| placed.push(c));
        eliminations.into_iter().filter(|&c| grid.has(c)).for_each(|c| removed.push(c));
        self.report(placed, removed, why)
    }

    /// The same, with the pattern that the rule saw, from which words and drawings are made.
    #[inline]
    pub fn show(
        &mut self,
        placements: impl IntoIterator<Item = Candidate>,
        eliminations: impl IntoIterator<Item = Candidate>,
        why: impl FnOnce() -> (Reason, Pattern),
    ) -> Flow {
        let mut seen = None;
        let flow = self.conclude(placements, eliminations, || {
            let (reason, pattern) = why();
            seen = Some(Box::new(pattern));
            reason
        });
        if let Some(step) = self.results.steps.last_mut().filter(|_| seen.is_some()) {
            step.pattern = seen;
        }
        flow
    }

    #[inline]
    fn report(
        &mut self,
        placements: Candidates,
        eliminations: Candidates,
        why: impl FnOnce() -> Reason,
    ) -> Flow {
        if placements.len() + eliminations.len() > 0 && self.accepts() {
            let tidied = self.mode != Mode::Bulk;
            self.record(
                || {
                    if tidied {
                        (tidy(placements), tidy(eliminations))
                    } else {
                        (placements, eliminations)
                    }
                },
                why,
            );
        }
        self.flow()
    }

    /// Whether a new finding is wanted.
    #[inline]
    fn accepts(&mut self) -> bool {
        self.is_fruitful = true;
        !self.stopped && (self.mode < Mode::Easiest || self.competes())
    }

    #[inline(always)]
    fn record(
        &mut self,
        conclusions: impl FnOnce() -> (Candidates, Candidates),
        why: impl FnOnce() -> Reason,
    ) {
        // With room proven first, a single's step is built where it stays, and is not copied there.
        let steps = &mut self.results.steps;
        while steps.len() == steps.capacity() {
            steps.reserve(1);
        }
        let reason = if self.mode == Mode::Bulk { Reason::Unstated } else { why() };
        let (rule, (placements, eliminations)) =
            (RuleName::Linked(self.setting.rule.name), conclusions());
        steps.push(Step {
            rule,
            placements,
            eliminations,
            reason,
            grade: self.grade,
            pattern: None,
        });
        self.stopped = self.mode == Mode::First;
    }

    /// Whether there is room for a finding, or it is as easy as any so far. If it is easier, those
    /// are dropped.
    fn competes(&mut self) -> bool {
        let grade = self.grade.unwrap_or_else(|| self.setting.rule.grade());
        if self.mode == Mode::Several {
            let Quota { enough, ceiling, margin } = &mut self.results.quota;
            *ceiling = grade.0.saturating_add(*margin).min(*ceiling);
            self.stopped = self.results.steps.len() >= *enough;
            return !self.stopped && grade.0 <= *ceiling;
        }
        self.leave_unfinished();
        let Results { easiest: (lowest, first), steps, .. } = self.results;
        if lowest.is_none_or(|lowest| grade < lowest) {
            steps.truncate(*first);
            *lowest = Some(grade);
        }
        *lowest == Some(grade)
    }

    /// Keeps the key in hand waiting.
    #[inline]
    fn leave_unfinished(&mut self) {
        self.results.unfinished |= self.keys & self.keys.wrapping_neg();
    }

    /// Sets the difficulty of the findings that follow, for a rule whose steps vary: a longer
    /// chain is harder. It must not be below the rule's own.
    #[inline]
    pub fn graded(&mut self, difficulty: f64) -> &mut Self {
        self.grade = Some(difficulty.into());
        self
    }

    /// Whether a step of this difficulty is of any use. When only the easiest steps are wanted, a
    /// rule can ask this to skip work on harder ones.
    #[inline]
    pub fn wants(&mut self, difficulty: f64) -> bool {
        let ceiling = match self.mode {
            Mode::Easiest => self.results.easiest.0,
            Mode::Several => Some(Grade(self.results.quota.ceiling)),
            _ => None,
        };
        let wanted = ceiling.is_none_or(|ceiling| Grade::from(difficulty) <= ceiling);
        if !wanted {
            self.leave_unfinished();
        }
        self.is_fruitful |= !wanted;
        wanted
    }

    /// Whether only the steps of the lowest difficulty will be taken, as for a rating. A rule must
    /// then find them all, and grade them in a way that no shuffle of the puzzle changes.
    #[inline]
    pub fn wants_easiest(&self) -> bool {
        self.mode == Mode::Easiest
    }

    /// Whether the scan will stop at its first finding. A rule that reports its shortest findings
    /// first can then stop looking as soon as it has the shortest.
    #[inline]
    pub fn wants_only_first(&self) -> bool {
        self.mode == Mode::First
    }

    /// Whether some good steps will do, as for planning a short path. A rule may then pass over
    /// those that are dearest to find.
    #[inline]
    pub fn wants_a_sample(&self) -> bool {
        self.mode == Mode::Several
    }

    /// The loop of a scan, compiled with each rule so that a key costs no call.
    ///
    /// It goes by what was reported and not by what `find` returns, so a forgotten `?` costs time
    /// but changes no trace.
    #[doc(hidden)]
    #[inline]
    pub fn each_key(
        &mut self,
        first: usize,
        mut keys: u64,
        find: impl Fn(usize, &mut Self) -> Flow,
    ) -> u64 {
        let found = self.results.steps.len();
        while keys != 0 {
            (self.grade, self.keys) = (None, keys);
            let _ = find(first + keys.trailing_zeros() as usize, self);
            if self.stopped {
                break;
            }
            keys &= keys - 1;
            // What one key gives is applied before the next, which may then give more.
            if self.mode == Mode::Bulk && self.results.steps.len() > found {
                break;
            }
        }
        keys
    }

    #[inline]
    fn flow(&self) -> Flow {
        if self.stopped { ControlFlow::Break(Stop(())) } else { CONTINUE }
    }

    /// Reports that the position has no solution.
    pub fn conflict(&mut self, why: Reason) -> Flow {
        if !std::mem::replace(&mut self.stopped, true) {
            self.results.conflict = Some(why);
        }
        self.flow()
    }

    /// Lets a long scan be stopped when time is up. Call it in loops that can run for a while.
    #[inline]
    pub fn tick(&mut self) -> Flow {
        self.stopped |= self.results.clock.tick();
        self.flow()
    }

    /// Says that this scan has used up its budget of work, and so may have missed a step.
    pub fn cut_short(&mut self) {
        if !self.results.cut_short.contains(&self.setting.rule.name) {
            self.results.cut_short.push(self.setting.rule.name);
        }
    }

    /// Says that this position is past one of the rule's limits, so that it stands aside.
    pub fn skip(&mut self, limit: Limit) {
        if self.results.skipped.iter().all(|skipped| skipped.0 != self.setting.rule.name) {
            self.results.skipped.push((self.setting.rule.name, limit));
        }
    }

    /// Runs `find` on each unit, but for those where this rule has found nothing before, and nothing
    /// near has changed since. So `find` must read only the cells within `reach` units of its own: 1
    /// is the unit itself, 2 adds the units that meet it, and so on. A connected unit is no way there.
    pub fn near_changes(
        &mut self,
        reach: usize,
        mut find: impl FnMut(UnitId, &mut Self) -> Flow,
    ) -> Flow {
        let (key, known) =
            ((self.setting.rule.name, self.setting.values.clone()), &mut self.results.barren);
        let rank = known.iter().position(|known| known.0 == key);
        let mut barren = rank.map(|rank| known.swap_remove(rank).1).unwrap_or_default();
        barren.renew(self.grid, reach);
        let flow = self.grid.graph().units().try_for_each(|unit| {
            if barren.is_barren[unit.index()] {
                return CONTINUE;
            }
            self.is_fruitful = false;
            self.tick()?;
            find(unit, self)?;
            barren.is_barren[unit.index()] = !self.is_fruitful && !self.stopped;
            self.flow()
        });
        self.results.barren.push((key, barren));
        flow
    }

    /// The link graph of the position. All the rules that scan it share one.
    pub fn links(&mut self) -> Arc<Links> {
        let Shared(links) = self.shared(0, |out| {
            let Results { unit_pairs, clock, .. } = out.results;
            Shared(Arc::new(Links::derive(out.grid, unit_pairs, &mut || !clock.tick())))
        });
        self.stopped |= self.results.clock.expired();
        links
    }

    /// A copy of something that is derived from the position alone, once for all the scans of it by
    /// any rule. Its type and `key` name it.
    #[inline]
    pub fn shared<T: Any + Clone + Send + Sync>(
        &mut self,
        key: usize,
        derive: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut kept = self.results.kept.iter().filter(|kept| kept.0 == (key, TypeId::of::<T>()));
        kept.find_map(|kept| kept.1.downcast_ref().cloned()).unwrap_or_else(|| {
            let derived = derive(self);
            self.keep(key, Box::new(derived.clone()));
            derived
        })
    }

    /// Leaves something that was derived from the position alone, so that a later scan of the same
    /// position, by any rule, need not derive it again. Its type and `key` name it.
    pub fn keep<T: Any + Send + Sync>(&mut self, key: usize, derived: Box<T>) {
        self.results.kept.push(((key, TypeId::of::<T>()), derived));
    }

    /// Takes what a scan of this same position left with [`Findings::keep`], if one did.
    pub fn recall<T: Any>(&mut self, key: usize) -> Option<Box<T>> {
        let kept = &mut self.results.kept;
        let rank = kept.iter().position(|kept| kept.0 == (key, TypeId::of::<T>()))?;
        kept.swap_remove(rank).1.downcast().ok()
    }

    /// The value that the order gave to one of this rule's parameters.
    ///
    /// # Panics
    /// If the rule declares no parameter of that name.
    pub fn parameter(&self, name: &str) -> usize {
        let Setting { rule, values, .. } = self.setting;
        match rule.parameters.iter().position(|parameter| parameter.name == name) {
            Some(index) => values[index],
            None => panic!("the rule `{}` declares no parameter `{name}`", rule.name),
        }
    }
}

/// The link graph among the things kept, under a type that no rule can name.
#[derive(Clone)]
struct Shared(Arc<Links>);

/// Conclusions are kept in reading order, so that a trace does not show how a rule lists them.
fn tidy(mut conclusions: Candidates) -> Candidates {
    conclusions.sort_unstable();
    conclusions.dedup();
    conclusions
}
