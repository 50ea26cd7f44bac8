//! The front door: an order and a time limit, applied to one puzzle after another.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use crate::clock::Clock;
use crate::graph::CellId;
use crate::puzzle::Puzzle;
use crate::rule::Mode;
use crate::schedule::{Basis, Engine, Halt, Order, Priority, Short, Uniqueness};
use crate::search::{Search, Verdict};
use crate::step::{Reason, Step};
use crate::trace::{Method, Outcome, Skipped, Trace};

/// Solves puzzles under one [`Order`]. Keep it for a batch: it reuses its tables and buffers.
///
/// ```
/// use hence::{Order, Outcome, Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "1..4.4..2..3..2.".parse()?;
/// let mut solver = Solver::new(Order::all()?);
/// assert_eq!(solver.explain(&puzzle).outcome(), Outcome::Solved);
/// assert!(matches!(solver.solve(&puzzle), Verdict::Unique(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    order: Order,
    timeout: Option<Duration>,
    engine: Option<(Engine, Arc<Method>)>,
    search: Option<Search>,
}

/// Every step that an order sees in one position. See [`Solver::steps`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The steps, rule by rule.
    pub steps: Vec<Step>,
    /// Why the position is impossible, if a rule saw that. The survey stops there.
    pub conflict: Option<Reason>,
    /// Whether time ran out first.
    pub timed_out: bool,
    /// The rules that used up their budget of work, and so may have missed a step.
    pub cut_short: Vec<&'static str>,
    /// The rules that stood aside for their cost.
    pub skipped: Vec<Skipped>,
}

impl Solver {
    /// A solver with no time limit.
    pub fn new(order: Order) -> Solver {
        Solver { order, timeout: None, engine: None, search: None }
    }

    /// Gives each puzzle at most this long.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Solver {
        Solver { timeout: timeout.into(), ..self }
    }

    pub(crate) fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.timeout = timeout;
    }

    /// A clock that runs out when this solver's time for one puzzle does.
    pub(crate) fn clock(&self) -> Clock {
        Clock::start(self.timeout)
    }

    /// Solves by deduction, but gives up after so many ticks of this clock.
    pub(crate) fn explain_within(&mut self, puzzle: &Puzzle, mut clock: Clock, work: u64) -> Trace {
        clock.allow(1, work);
        let mut policy = self.order.start_policy();
        self.record(puzzle, |engine, unique| {
            engine.set_clock(clock);
            engine.run(&mut *policy, Mode::First, unique)
        })
    }

    /// Solves by deduction as far as the order goes, and records each step. It never guesses.
    pub fn explain(&mut self, puzzle: &Puzzle) -> Trace {
        // The usual policy is called directly, which saves a tenth of an easy solve.
        if self.order.is_by_priority() {
            return self
                .record(puzzle, |engine, unique| engine.run(&mut Priority, Mode::First, unique));
        }
        let mut policy = self.order.start_policy();
        let mut trace =
            self.record(puzzle, |engine, unique| engine.run(&mut *policy, Mode::First, unique));
        if !trace.method.phases.is_empty() {
            trace.runs = policy.runs().to_vec();
        }
        trace
    }

    /// The easiest way to fill one cell: the steps that it needs and no others, with few hard ones,
    /// and none harder than it takes. Its outcome is `Partial` if the rules get there. It does not
    /// use the order's policy.
    ///
    /// ```
    /// let puzzle: hence::Puzzle = "1..4.4..2..3..2.".parse()?;
    /// let cell = hence::graph::CellId::new(15);
    /// let way = hence::Solver::new(hence::Order::all()?).toward(&puzzle, cell);
    /// assert_eq!(way.steps().last().unwrap().placements()[0].cell(), cell);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the puzzle has no such cell.
    pub fn toward(&mut self, puzzle: &Puzzle, cell: CellId) -> Trace {
        let policy = &mut Short::toward(cell);
        let mut trace =
            self.record(puzzle, |engine, unique| engine.run(policy, Mode::First, unique));
        if trace.grid[cell.index()].is_some() && trace.conflict.is_none() {
            trace.outcome = Outcome::Partial;
        }
        trace
    }

    /// The same as [`Solver::explain`] under the reference scheduler, which has no worklist: it
    /// tries every rule on every key after each step. Under the `priority` and `small` policies the
    /// two traces differ only if a rule watches too little.
    pub fn explain_by_rescanning(&mut self, puzzle: &Puzzle) -> Trace {
        self.record(puzzle, Engine::rescan)
    }

    /// Every step that the order's rules see in the puzzle as it stands.
    pub fn steps(&mut self, puzzle: &Puzzle) -> Survey {
        self.survey(puzzle, Mode::All, self.clock())
    }

    /// The same, but it stops at the first step.
    pub(crate) fn first(&mut self, puzzle: &Puzzle, clock: Clock) -> Survey {
        self.survey(puzzle, Mode::First, clock)
    }

    /// Whether its first step can be known only from its whole path.
    pub(crate) fn plans(&self) -> bool {
        self.order.is_short()
    }

    fn survey(&mut self, puzzle: &Puzzle, mode: Mode, clock: Clock) -> Survey {
        let (halt, engine, _) = self.drive(puzzle, |engine, unique| {
            engine.set_clock(clock);
            engine.survey(mode, unique)
        });
        let (steps, timed_out) = (take(&mut engine.results.steps), halt == Some(Halt::Timeout));
        let conflict = if let Some(Halt::Conflict(reason)) = halt { Some(reason) } else { None };
        let cut_short = take(&mut engine.results.cut_short);
        Survey { steps, conflict, timed_out, cut_short, skipped: self.skipped() }
    }

    /// The rules that stood aside when the order was last run.
    pub(crate) fn skipped(&self) -> Vec<Skipped> {
        let skipped = self.engine.iter().flat_map(|(engine, _)| &engine.results.skipped);
        skipped.map(|&(rule, limit)| Skipped { rule: rule.into(), limit }).collect()
    }

    /// The answer, and whether it is unique. It may search, and does not use the order.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve_by(puzzle, &mut self.clock())
    }

    /// The same, for as long as a clock runs.
    #[inline]
    pub(crate) fn solve_by(&mut self, puzzle: &Puzzle, clock: &mut Clock) -> Verdict {
        Search::reused(&mut self.search, puzzle.graph()).verdict(puzzle.start(), clock)
    }

    fn record(
        &mut self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Engine, Uniqueness<'_>) -> Halt,
    ) -> Trace {
        let (halt, engine, method) = self.drive(puzzle, |engine, unique| {
            engine.results.steps.reserve(engine.grid.graph().cells().len().min(1024));
            work(engine, unique)
        });
        let (outcome, conflict) = match halt {
            Halt::Solved => (Outcome::Solved, None),
            Halt::Stuck => (Outcome::Stuck, None),
            Halt::Conflict(reason) => (Outcome::Contradiction, Some(reason)),
            Halt::Timeout => (Outcome::Timeout, None),
        };
        let (steps, grid) = (take(&mut engine.results.steps), engine.grid.values());
        let cut_short = engine.results.cut_short.iter().map(|&rule| rule.to_owned()).collect();
        let (puzzle, method) = (puzzle.clone(), Arc::clone(method));
        Trace {
            puzzle,
            method,
            steps,
            outcome,
            conflict,
            grid,
            runs: Vec::new(),
            cut_short,
            skipped: self.skipped(),
            claimed: None,
        }
    }

    /// Loads a puzzle into the engine, and runs `work` with a way to prove the puzzle unique.
    fn drive<T>(
        &mut self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Engine, Uniqueness<'_>) -> T,
    ) -> (T, &mut Engine, &Arc<Method>) {
        let (graph, clock) = (puzzle.graph(), self.clock());
        self.engine.take_if(|(engine, _)| !engine.is_over(graph));
        let (engine, method) = self.engine.get_or_insert_with(|| {
            let engine = Engine::new(&self.order, graph);
            let phases = self.order.phases().iter().map(|phase| (&*phase.name, &*phase.title));
            let method = Method::new(&self.order.policy_spec(), phases, engine.settings());
            (engine, Arc::new(method))
        });
        engine.load(puzzle.start(), clock);
        engine.grid.set_premises(puzzle.premises());
        let result = work(engine, &mut |basis, clock| {
            let start = if basis == Basis::Start { puzzle.start() } else { puzzle.premises() };
            let verdict = Search::reused(&mut self.search, graph).verdict(start, clock);
            matches!(verdict, Verdict::Unique(_))
        });
        (result, engine, method)
    }
}
