//! What one thread keeps from puzzle to puzzle, and the runs that it makes of each.

use std::sync::Arc;

use smallvec::SmallVec;

use super::audit::Audit;
use super::metered::{Job, Metered};
use super::plan::{Kind, Plan};
use super::record::{Ending, Record, RunRecord, is_sampled};
use super::shuffle::Renumbering;
use super::{LabError, ablate, confluence, rng};
use crate::graph::Graph;
use crate::rule::Rule;
use crate::schedule::Usage;
use crate::state::{Grid, Start};
use crate::step::Step;
use crate::testing::catching;
use crate::{Order, Puzzle};

/// How many puzzles have their candidates counted step by step, at most.
pub(super) const CURVES: u64 = 64;
/// One puzzle in this many has even its smallest rules timed.
const FULLY_TIMED: u64 = 32;
/// Engines and copies are kept for the next puzzle until they hold about this many cells.
const CELLS_KEPT: usize = 1 << 15;

/// Where a run that was neither marked nor unsound came to rest.
pub(super) struct Finish {
    pub ending: Ending,
    pub grid: Grid,
}

pub(super) struct Worker<'p> {
    plan: &'p Plan,
    /// Each with the arm that it is for.
    engines: Vec<(usize, Option<Metered>)>,
    copies: Vec<Option<(usize, Renumbering)>>,
    audit: Audit,
    budget: u64,
}

/// The place for an item in a cache that holds fewer of them as the graph grows.
fn place<'c, T: Default>(cache: &'c mut Vec<T>, index: usize, graph: &Graph) -> &'c mut T {
    let room = (CELLS_KEPT / graph.cells().len()).max(1);
    cache.resize_with(cache.len().max(index + 1).min(room), T::default);
    &mut cache[index % room]
}

/// Makes one run, and audits it. A panic costs the run and its engine, and nothing else.
fn run(
    plan: &Plan,
    audit: &mut Audit,
    metered: &mut Option<Metered>,
    order: &Order,
    job: Job<'_>,
) -> RunRecord {
    metered.take_if(|metered| !metered.engine.is_over(job.graph()));
    let outcome = catching(|| {
        let metered = metered.get_or_insert_with(|| Metered::new(plan, order, job.graph()));
        let (ending, nanos) = metered
            .solve(order, job, &mut |basis, clock| audit.is_unique(job.puzzle, basis, clock));
        let mut run = metered.read(ending, nanos);
        if let Some(blame) = audit.examine(metered, job, &mut run, plan) {
            (run.ending, run.blame) = (Ending::Unsound, Some(Box::new(blame)));
        }
        run
    });
    outcome.unwrap_or_else(|message| {
        audit.after_panic();
        let mut broken = metered.take();
        let culprit = broken.as_ref().and_then(Metered::culprit).unwrap_or("a plugin");
        let so_far =
            broken.as_mut().map(|metered| metered.read(Ending::Panic, 0)).unwrap_or_default();
        RunRecord { ending: Ending::Panic, note: Some(format!("{culprit} {message}")), ..so_far }
    })
}

impl<'p> Worker<'p> {
    pub fn new(plan: &'p Plan) -> Worker<'p> {
        let budget = plan.header.provenance.budget;
        Worker { plan, engines: Vec::new(), copies: Vec::new(), audit: Audit::default(), budget }
    }

    pub fn within(self, budget: u64) -> Worker<'p> {
        Worker { budget, ..self }
    }

    fn job<'a>(&self, puzzle: &'a Puzzle, time_all: bool) -> Job<'a> {
        let (start, premises) = (puzzle.start(), puzzle.premises());
        let (budget, timeout) = (self.budget, self.plan.timeout);
        Job { puzzle, copy: None, start, premises, budget, time_all, timeout, shared: false }
    }

    /// Runs every order of the plan on a puzzle and on its copies.
    pub fn record(&mut self, number: u64, puzzle: Puzzle) -> Record {
        let (plan, header) = (self.plan, &self.plan.header);
        let (runs, finishes) = self.runs(&plan.orders, Some(number), &puzzle);
        let title = puzzle.title().map(str::to_owned);
        let mut record = Record { puzzle: number, title, runs, ..Record::default() };
        match header.command {
            Kind::Compare | Kind::Place => {}
            Kind::Ablate => ablate::note_covers(header, &finishes, &mut record),
            Kind::Confluence => {
                record.divergence =
                    confluence::examine(self, plan, &puzzle, &finishes).map(Box::new);
            }
        }
        Record { source: Some(puzzle), ..record }
    }

    /// The runs by order, then by copy, and the finish of each order if the plan compares those.
    /// The orders must be the same at every call. A puzzle with no number is in no sample.
    pub fn runs(
        &mut self,
        orders: &[Order],
        number: Option<u64>,
        puzzle: &Puzzle,
    ) -> (Vec<RunRecord>, Vec<Option<Finish>>) {
        let (plan, header, graph) = (self.plan, &self.plan.header, puzzle.graph());
        let (arms, copies) = (orders.len(), header.copies());
        let (mut runs, mut finishes) = (vec![RunRecord::default(); arms * copies], Vec::new());
        finishes.resize_with(
            if matches!(header.command, Kind::Ablate | Kind::Confluence) { arms } else { 0 },
            || None,
        );
        let sampled = |test: &dyn Fn(u64) -> bool| number.is_some_and(test);
        let original = self.job(puzzle, sampled(&|number| number % FULLY_TIMED == 1));
        let original = Job { shared: runs.len() > 1, ..original };
        self.audit.next_puzzle();
        for copy in 0..copies {
            let lists;
            let mut job = original;
            if copy > 0 {
                let kept = place(&mut self.copies, copy - 1, graph);
                kept.take_if(|(of, kept)| *of != copy || !Arc::ptr_eq(&kept.original, graph));
                let (_, renumbering) = kept.get_or_insert_with(|| {
                    let mut rng = rng(header.provenance.seed, "shuffle", copy as u64);
                    (copy, Renumbering::new(graph, &mut rng))
                });
                let Job { start, premises, .. } = original;
                lists = [start.placed, start.removed, premises.placed, premises.removed]
                    .map(|list| renumbering.candidates(list));
                job.copy = Some(renumbering);
                job.start = Start { placed: &lists[0], removed: &lists[1] };
                job.premises = Start { placed: &lists[2], removed: &lists[3] };
            }
            // A run's time depends on what ran just before it, so the orders go in a new sequence.
            let mut turns: SmallVec<[usize; 8]> = (0..arms).collect();
            let seed = number.unwrap_or(0).wrapping_mul(copies as u64).wrapping_add(copy as u64);
            super::permute(&mut fastrand::Rng::with_seed(seed), &mut turns);
            for arm in turns {
                let (of, metered) = place(&mut self.engines, copy * arms + arm, graph);
                if std::mem::replace(of, arm) != arm {
                    *metered = None;
                }
                let mut run = run(plan, &mut self.audit, metered, &orders[arm], job);
                if let Some(metered) = metered.as_ref().filter(|_| copy == 0) {
                    if let Some(finish) = finishes.get_mut(arm) {
                        *finish = Finish::of(&run, metered);
                    } else if sampled(&|number| is_sampled(number, number, CURVES)) {
                        run.curve = metered.curve(puzzle.grid());
                    }
                }
                runs[arm * copies + copy] = run;
            }
        }
        (runs, finishes)
    }

    /// A run on its own, which is an error if it is unsound.
    fn alone(
        &mut self,
        order: &Order,
        job: Job<'_>,
    ) -> Result<(RunRecord, Option<Metered>), LabError> {
        let mut metered = None;
        let run = run(self.plan, &mut self.audit, &mut metered, order, job);
        match &run.blame {
            Some(blame) => Err(LabError::unsound(blame, order, job.puzzle)),
            None => Ok((run, metered)),
        }
    }

    /// One more run, on a position with the premises of the last puzzle.
    pub fn again(
        &mut self,
        order: &Order,
        position: &Puzzle,
    ) -> Result<Option<(Finish, Vec<Step>)>, LabError> {
        self.audit.next_position();
        let (run, metered) = self.alone(order, self.job(position, false))?;
        Ok(metered.and_then(|it| Some((Finish::of(&run, &it)?, it.engine.results.steps))))
    }

    /// Each rule's usage in one run, with every rule timed.
    pub fn timed(
        &mut self,
        order: &Order,
        puzzle: &Puzzle,
    ) -> Result<Vec<(&'static Rule, Usage)>, LabError> {
        self.audit.next_puzzle();
        Ok(self.alone(order, self.job(puzzle, true))?.1.iter().flat_map(Metered::usages).collect())
    }
}

impl Finish {
    fn of(run: &RunRecord, metered: &Metered) -> Option<Finish> {
        let finish = || Finish { ending: run.ending, grid: metered.engine.grid.clone() };
        (!run.ending.is_marked() && run.blame.is_none()).then(finish)
    }

    /// Whether it has decided all that another has. A contradiction decides everything.
    pub fn covers(&self, other: &Finish) -> bool {
        let (ours, theirs) = (&self.grid, &other.grid);
        let decided = |cell| {
            (ours.candidates(cell) - theirs.candidates(cell)).is_empty()
                && (theirs.is_open(cell) || !ours.is_open(cell))
        };
        self.ending == Ending::Contradiction
            || other.ending != Ending::Contradiction && ours.graph().cells().all(decided)
    }
}
