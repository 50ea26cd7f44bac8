//! The `short` policy: it plans a path with few hard steps, and small ones.
//!
//! The plain path, by priority, shows how hard a rule the puzzle needs, and is the path to beat. A
//! [beam](beam) then tries the hard steps that are no harder, and [trimming](trim) drops those that
//! nothing later needs. Planning only chooses among steps that rules have found.

mod beam;
mod nearest;
mod trim;

use std::rc::Rc;

use super::engine::{HARD, Uniqueness};
use super::policy::Scope;
use super::{Engine, Halt, Policy, PolicyPlugin, Priority, Task, Worklist};
use crate::check::{Replay, Rules};
use crate::clock::Clock;
use crate::graph::CellId;
use crate::rule::{Mode, Parameter, Setting};
use crate::state::Grid;
use crate::step::{Grade, Step};
use crate::trace::Declared;

const PARAMETERS: &[Parameter] = &[
    Parameter::new("width", 128, 0..=4096, "the most positions that are kept after each hard step"),
    Parameter::new("budget", 500, 0..=1_000_000, "the work of planning, in thousands of trials"),
];

pub(super) const SHORT: PolicyPlugin = PolicyPlugin::tuned("short", PARAMETERS, |values| {
    Box::new(Short(Some(Request { width: values[0], budget: values[1], cell: None })))
})
.built_in();

inventory::submit!(SHORT);

/// Steps below this difficulty, such as singles, are taken wherever they come.
const ROUTINE: Grade = Grade(250);

/// What to plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request {
    width: usize,
    budget: usize,
    /// The cell to fill, if not the whole grid.
    cell: Option<CellId>,
}

/// Asks once for the whole path.
pub(crate) struct Short(Option<Request>);

impl Short {
    /// The policy that stops once `cell` is filled.
    pub fn toward(cell: CellId) -> Short {
        let [width, budget] = [0, 1].map(|rank| PARAMETERS[rank].default);
        Short(Some(Request { width, budget, cell: Some(cell) }))
    }
}

impl Policy for Short {
    fn next(&mut self, _: &Worklist, _: &Grid) -> Option<Task> {
        self.0.take().map(|request| Task(Scope::Short(request)))
    }
}

/// A step, and the fingerprint of the position in which its rule found it.
#[derive(Debug)]
struct Found {
    step: Step,
    position: u64,
}

/// The steps of a path that were chosen. Easier rules fill in the rest.
type Path = Vec<Rc<Found>>;

struct Planner<'a> {
    engine: &'a mut Engine,
    uniqueness: Uniqueness<'a>,
    request: Request,
    start: Grid,
    rules: Rules<'static>,
    /// By slot: the difficulty of its rule, unless the plain path does without one so hard.
    grades: Vec<Option<Grade>>,
    /// The difficulty of the plain path's hardest step.
    hardest: Grade,
    /// The work that is left, in trials. One is a step tried on a 9×9, with what follows at once.
    work: i64,
}

/// Takes the steps of a short path.
#[inline(never)]
pub(super) fn take(engine: &mut Engine, request: Request, uniqueness: Uniqueness<'_>) {
    // Counted, the proof would move the ticks at which scans are cut, whenever a meter is off.
    let uniqueness =
        &mut |basis, clock: &mut Clock| clock.uncounted(|clock| uniqueness(basis, clock));
    let start = engine.grid.clone();
    let halt = engine.run(&mut Until(request.cell, Priority), Mode::First, uniqueness);
    if let Halt::Conflict(reason) = halt {
        engine.results.conflict = Some(reason);
        return;
    } else if halt == Halt::Timeout || !is_reached(&engine.grid, request.cell) {
        return;
    }
    let plain = std::mem::take(&mut engine.results.steps);
    let mut planner = Planner::new(engine, uniqueness, request, start, &plain);
    let steps = planner.plan(plain);
    planner.rewind();
    if !engine.results.clock.expired() {
        steps.iter().for_each(|step| engine.grid.apply(step));
        engine.results.steps = steps;
    }
}

fn is_reached(grid: &Grid, cell: Option<CellId>) -> bool {
    cell.map_or_else(|| grid.is_full(), |cell| !grid.is_open(cell))
}

/// Another policy, until a cell is filled.
struct Until<P>(Option<CellId>, P);

impl<P: Policy> Policy for Until<P> {
    fn next(&mut self, worklist: &Worklist, grid: &Grid) -> Option<Task> {
        if is_reached(grid, self.0) { None } else { self.1.next(worklist, grid) }
    }
}

/// The first that waits of the slots whose rules are below some difficulty.
struct Below<'a>(Grade, &'a [Option<Grade>]);

impl Policy for Below<'_> {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let mut slot = worklist.first_awake(0..self.1.len())?;
        while self.1[slot].is_none_or(|grade| grade >= self.0) {
            slot += self.1[slot..].iter().position(|it| it.is_some_and(|grade| grade < self.0))?;
            slot = worklist.first_awake(slot..self.1.len())?;
        }
        Some(Task::slot(slot))
    }
}

fn fingerprint(grid: &Grid) -> u64 {
    grid.graph().cells().fold(0, |hash: u64, cell| {
        let state = u64::from(grid.candidates(cell).0) << 1 | u64::from(grid.is_open(cell));
        (hash.rotate_left(23) ^ state).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

impl<'a> Planner<'a> {
    fn new(
        engine: &'a mut Engine,
        uniqueness: Uniqueness<'a>,
        request: Request,
        start: Grid,
        plain: &[Step],
    ) -> Self {
        let hardest = plain.iter().map(|step| engine.grade_of(step)).max().unwrap_or(Grade(0));
        let rules = || engine.settings().map(|setting| setting.rule);
        let used = rules().filter(|rule| plain.iter().any(|step| step.rule() == rule.name()));
        let ceiling = used.map(|rule| rule.grade()).max();
        // One cell can be a single at once, though the plain path comes to it by easier ones.
        let ceiling = ceiling.max(request.cell.map(|_| Grade(HARD.0 - 1)));
        let grades = engine.settings().map(|setting| {
            Some(setting.rule.grade()).filter(|&it| Some(it) <= ceiling && !setting.is_last_resort)
        });
        let grades = grades.collect();
        let rules = rules().map(|rule| (rule.name(), Declared::of(rule))).collect();
        let work = 1000 * request.budget as i64;
        Planner { engine, uniqueness, request, start, rules, grades, hardest, work }
    }

    fn plan(&mut self, plain: Vec<Step>) -> Vec<Step> {
        let steps = match self.request.cell {
            _ if self.hardest >= HARD => self.shortened(plain),
            Some(cell) => return self.nearest(cell, plain),
            None => plain,
        };
        let path = self.chosen(&steps, ROUTINE);
        let path = self.trimmed(path, ROUTINE);
        let steps = self.in_full(&path, ROUTINE).unwrap_or(steps);
        self.needed(steps)
    }

    fn rewind(&mut self) {
        self.engine.grid.clone_from(&self.start);
        self.engine.wake_all();
        self.engine.results.steps.clear();
        self.engine.results.conflict = None;
    }

    fn is_spent(&self) -> bool {
        self.work <= 0 || self.engine.results.clock.expired()
    }

    /// Counts work that grows with the grid.
    fn spend(&mut self, trials: usize) {
        self.work -= (trials * self.start.graph().cells().len().div_ceil(128)) as i64;
    }

    /// Runs the rules below a difficulty until they run dry, and says whether the goal is reached.
    fn close(&mut self, free: Grade) -> bool {
        let policy = &mut Until(self.request.cell, Below(free, &self.grades));
        let before = self.engine.results.steps.len();
        let halt = self.engine.run(policy, Mode::First, self.uniqueness);
        self.work -= (self.engine.results.steps.len() - before) as i64 / 32;
        self.spend(1);
        matches!(halt, Halt::Solved | Halt::Stuck)
            && is_reached(&self.engine.grid, self.request.cell)
    }

    /// The steps of a whole path that the rules below a difficulty do not make.
    fn chosen(&mut self, steps: &[Step], free: Grade) -> Path {
        self.rewind();
        let mut path = Path::new();
        for step in steps {
            let is_free = |(setting, grade): (&Setting, &Option<Grade>)| {
                grade.is_some_and(|grade| grade < free) && setting.rule.name() == step.rule()
            };
            if !self.engine.settings().zip(&self.grades).any(is_free) {
                let position = fingerprint(&self.engine.grid);
                path.push(Rc::new(Found { step: step.clone(), position }));
            }
            self.engine.grid.apply(step);
        }
        path
    }

    /// The checker's view of the position.
    fn position(grid: &Grid) -> Replay<'_> {
        let (graph, premises) = (grid.graph(), grid.premises());
        let cells = graph.cells().map(|cell| (grid.candidates(cell), !grid.is_open(cell)));
        Replay::resume(graph, [premises.placed, premises.removed], cells)
    }
}
