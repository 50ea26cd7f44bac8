//! Suppositions for rules: take a candidate as true or false, and follow the cheap rules from there.

use super::binary::BinaryRefuter;
use super::lines::{self, LineRefuter};
use super::{Engine, Halt, Order, Policy, Priority, Task, Worklist, pruning};
use crate::graph::{Candidate, CellId, Graph, UnitId, UnitKind, Values};
use crate::rule::{Findings, Mode};
use crate::state::{Grid, Mark, Watch, binary, lattice};
use crate::step::{Case, Reason, Step};

/// How many lines a refuter solves in the time of one step of the engine.
const LINES_PER_STEP: usize = 4;

/// Follows suppositions from one position, with the rules that declare `propagates`.
///
/// ```
/// use hence::prelude::*;
///
/// let puzzle: hence::Puzzle = "1..4.4..2..3..2.".parse()?;
/// let (grid, three) = (puzzle.grid(), Candidate::new(CellId::new(1), Value::new(2)));
/// let mut prober = hence::schedule::Prober::new(&grid);
/// let probe = prober.refute(three, true, usize::MAX).expect("r1c3 needs the 3");
/// assert!(prober.prove(&probe, []).conflict.is_some());
/// # Ok::<(), hence::read::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Prober<'g> {
    engine: Engine,
    /// The graph, if it is of crossing lines, and a refuter for the present position once needed.
    lattice: Option<&'g Graph>,
    refuter: Option<Box<dyn LineRefuter + 'g>>,
    /// The same for a binary graph.
    binary: Option<&'g Graph>,
    binary_refuter: Option<BinaryRefuter<'g>>,
    /// Whether it has every propagating rule, and so may solve whole units by other means.
    is_thorough: bool,
    work: usize,
    /// What a step counts for: long lines take longer.
    weight: usize,
}

/// A supposition and everything that was found to follow, whether it matters or not.
#[derive(Clone, Debug)]
pub struct Probe {
    case: Case,
    /// The moment before it.
    mark: Mark,
}

impl Probe {
    /// Why the supposition is impossible, if it is.
    pub fn conflict(&self) -> Option<&Reason> {
        self.case.conflict.as_ref()
    }

    /// The steps that follow from it.
    pub fn steps(&self) -> &[Step] {
        &self.case.steps
    }
}

/// The `priority` policy, for so many steps.
struct Limited(usize);

impl Policy for Limited {
    fn next(&mut self, worklist: &Worklist, grid: &Grid) -> Option<Task> {
        if self.0 == 0 { None } else { Priority.next(worklist, grid) }
    }

    fn fired(&mut self) {
        self.0 -= 1;
    }
}

/// The `priority` policy, on one unit alone.
struct Along(UnitId);

impl Policy for Along {
    fn next(&mut self, worklist: &Worklist, _: &Grid) -> Option<Task> {
        let key = self.0.index();
        let waits = |&slot: &usize| {
            worklist.watch(slot) == Watch::Unit && worklist.keys(slot).any(|it| it == key)
        };
        (0..worklist.slots()).find(waits).map(|slot| Task::key(slot, key))
    }
}

impl<'g> Prober<'g> {
    /// A prober that starts each supposition from this position.
    pub fn new(grid: &'g Grid) -> Prober<'g> {
        Prober::with(grid, &Order::propagation(), true)
    }

    /// The same for a rule that declares `probes`. If its order does without a propagating rule, so
    /// does the prober, and the order's easier rules stand in.
    pub fn within(grid: &'g Grid, out: &Findings) -> Prober<'g> {
        let (names, order) = out.left_out();
        let suits = |name| crate::rule::Rule::linked(name).is_some_and(|it| it.suits(grid.graph()));
        match Vec::from_iter(names.iter().copied().filter(|name| suits(name))) {
            none if none.is_empty() => Prober::new(grid),
            names => Prober::with(grid, &Order::propagation_without(&names, order), false),
        }
    }

    fn with(grid: &'g Grid, order: &Order, is_thorough: bool) -> Prober<'g> {
        let mut engine = Engine::new(order, grid.shared_graph());
        (engine.grid, engine.supposed_at) = (grid.clone(), Some(grid.mark()));
        engine.settle();
        Prober {
            weight: if grid.graph().is_binary() { 1 } else { lattice::words(grid.graph()).pow(2) },
            engine,
            lattice: Some(grid.graph()).filter(|graph| is_thorough && lattice::suits(graph)),
            refuter: None,
            binary: Some(grid.graph()).filter(|graph| is_thorough && binary::suits(graph)),
            binary_refuter: None,
            is_thorough,
            work: 0,
        }
    }

    /// The position: the one that it started from, or that of a probe which was entered.
    pub fn grid(&self) -> &Grid {
        &self.engine.grid
    }

    /// How much it has done, for a rule to hold against a budget. A supposition counts as one, and so
    /// does a step, or more on lines of over 63 cells.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Takes a candidate as true (`holds`) or false, and gives the probe if that reaches a conflict
    /// within so many steps.
    pub fn refute(&mut self, candidate: Candidate, holds: bool, steps: usize) -> Option<Probe> {
        if let Some(graph) = self.binary
            && let refuter = self.binary_refuter.get_or_insert_with(|| BinaryRefuter::new(graph))
            && refuter.follows(&self.engine.grid, &mut self.work)
        {
            let case = refuter.refute(candidate, holds, steps, &mut self.work)?;
            return Some(Probe { case, mark: self.engine.grid.mark() });
        }
        let Some(graph) = self.lattice else {
            let probe = self.enter(candidate, holds, steps);
            self.leave(&probe);
            return probe.conflict().is_some().then_some(probe);
        };
        let refuter = self.refuter.get_or_insert_with(|| lines::refuter(graph, &self.engine.grid));
        let (refuted, route) = refuter.refutes(candidate, holds, steps);
        self.work += self.weight * (1 + route.len() / LINES_PER_STEP);
        refuted.then(|| self.refute_along(candidate, holds, &route))?
    }

    /// Makes a supposition, and follows it for at most so many steps. The position stays as that
    /// leaves it until [`Prober::leave`], so that further suppositions can be nested in it.
    pub fn enter(&mut self, candidate: Candidate, holds: bool, steps: usize) -> Probe {
        let mut probe = self.suppose(candidate, holds);
        self.run(&mut probe, &mut Limited(steps));
        probe
    }

    /// Adds a step to the probe that was last entered, and follows it up.
    pub fn extend(&mut self, probe: &mut Probe, step: Step) {
        self.engine.grid.apply(&step);
        probe.case.steps.push(step);
        self.run(probe, &mut Limited(usize::MAX));
    }

    /// Goes back to the position before a probe was entered.
    pub fn leave(&mut self, probe: &Probe) {
        self.moved();
        self.undo(probe);
    }

    /// Tells the refuters that the position is another.
    fn moved(&mut self) {
        self.refuter = None;
        self.binary_refuter.iter_mut().for_each(BinaryRefuter::forget);
    }

    fn undo(&mut self, probe: &Probe) {
        self.engine.grid.undo(probe.mark);
        self.engine.settle();
    }

    /// Like [`Prober::refute`], but it solves only these lines, in order, where a change reaches them.
    pub fn refute_along(
        &mut self,
        candidate: Candidate,
        holds: bool,
        lines: &[UnitId],
    ) -> Option<Probe> {
        let mut probe = self.suppose(candidate, holds);
        if !self.is_thorough {
            for &unit in lines {
                if probe.conflict().is_none() {
                    self.run(&mut probe, &mut Along(unit));
                }
            }
            self.undo(&probe);
            return probe.conflict().is_some().then_some(probe);
        }
        // Its steps go by the name of the rule that would have propagated the lines.
        let rule =
            self.engine.settings().map(|it| it.rule).find(|it| it.on() == Some(UnitKind::Line));
        let (rule, grid) = (rule?.name(), &mut self.engine.grid);
        let mut reached = vec![false; grid.graph().units().len()];
        grid.graph().units_of(candidate.cell()).for_each(|unit| reached[unit.index()] = true);
        for &unit in lines {
            if !reached[unit.index()] {
                continue;
            }
            self.work += self.weight;
            let mut step = Step::new(rule, [], [], Reason::unit(unit, []));
            let Some(line) = grid.line(unit) else {
                probe.case.conflict = Some(step.reason);
                break;
            };
            for (cell, values) in line.narrowed() {
                grid.graph().units_of(cell).for_each(|unit| reached[unit.index()] = true);
                match values.single() {
                    Some(value) => step.placements.push(Candidate::new(cell, value)),
                    None => step.eliminations.extend((grid.candidates(cell) - values).at(cell)),
                }
            }
            grid.apply(&step);
            probe.case.steps.push(step);
        }
        self.undo(&probe);
        probe.conflict().is_some().then_some(probe)
    }

    /// A probe that is not entered, as a case with only the steps that lead to its conflict or, if it
    /// has none, to these cells being left with these values.
    pub fn prove(
        &mut self,
        probe: &Probe,
        goals: impl IntoIterator<Item = (CellId, Values)>,
    ) -> Case {
        let grid = &mut self.engine.grid;
        let goals =
            goals.into_iter().flat_map(|(cell, left)| (grid.candidates(cell) - left).at(cell));
        let goals: Vec<Candidate> = goals.collect();
        let case = pruning::pruned(grid, &probe.case, &goals, self.is_thorough);
        self.undo(probe);
        case
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) -> Probe {
        let grid = &mut self.engine.grid;
        let probe = Probe { case: Case::new(candidate, holds, [], None), mark: grid.mark() };
        grid.suppose(candidate, holds);
        self.work += 1;
        probe
    }

    fn run(&mut self, probe: &mut Probe, policy: &mut dyn Policy) {
        self.moved();
        let halt = self.engine.run(policy, Mode::First, &mut |_, _| false);
        self.work += self.weight * self.engine.results.steps.len();
        probe.case.steps.append(&mut self.engine.results.steps);
        if let Halt::Conflict(reason) = halt {
            probe.case.conflict = Some(reason);
        }
    }
}
