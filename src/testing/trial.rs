//! Tries one rule on one position, and says what is wrong, if anything.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Duration;

use fastrand::Rng;

use super::Defect;
use super::positions::{KnownPosition, candidate, pick};
use crate::clock::Clock;
use crate::graph::Candidate;
use crate::rule::{Mode, Setting, Telling};
use crate::schedule::{Engine, Halt, Priority};
use crate::search::{Search, Solution};
use crate::state::{Grid, Start, Watch};
use crate::step::Step;
use crate::trace::Declared;
use crate::{Lang, Order, Puzzle, check};

/// How many changes are made to a position, one after another, to see that the rule wakes.
const CHANGES: usize = 8;

/// How long the search may look for a solution that an unproven step loses.
const COUNTER_SEARCH: Duration = Duration::from_millis(50);

/// A candidate that some other rule could place (`true`) or remove.
pub(super) type Change = (Candidate, bool);

/// A defect, and all that it takes to show it again.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub defect: Defect,
    pub detail: String,
    pub position: KnownPosition,
    pub change: Option<Change>,
}

/// What a rule did in a position that showed no defect.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passed {
    pub steps: usize,
    pub unchecked: usize,
}

pub(super) struct Trial {
    order: Order,
    declared: Declared,
    engine: Option<Engine>,
    /// A rule that watches the whole grid wakes at every change, so it cannot miss one.
    always_wakes: bool,
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, and turns a panic into its message. Panics on other threads print as before.
pub(crate) fn catching<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match CATCHING.get() {
            true => MESSAGE.set(info.to_string().replace('\n', " ")),
            false => earlier(info),
        }));
    });
    CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(false);
    // Being stopped is no fault of a rule.
    crate::Interrupt::check();
    result.map_err(|_| MESSAGE.take())
}

fn finding(defect: Defect, detail: String, position: &KnownPosition) -> Box<Finding> {
    Box::new(Finding { defect, detail, position: position.clone(), change: None })
}

impl Trial {
    pub fn new(setting: Setting) -> Trial {
        let declared = Declared::of(setting.rule);
        let always_wakes = setting.rule.watch() == Watch::Grid;
        Trial { order: Order::by_priority("", vec![setting]), declared, engine: None, always_wakes }
    }

    /// Checks every step that the rule sees, then changes the position to see that the rule wakes.
    pub fn run(&mut self, position: &KnownPosition, rng: &mut Rng) -> Result<Passed, Box<Finding>> {
        self.guarded(position, |trial| {
            let passed = trial.inspect(position)?;
            if !trial.always_wakes {
                trial.walk(position, rng)?;
            }
            Ok(passed)
        })
    }

    /// The defect of an earlier finding, if it shows in another position too.
    pub fn repeat(&mut self, earlier: &Finding, position: &KnownPosition) -> Option<Box<Finding>> {
        let again = self.guarded(position, |trial| match earlier.defect {
            Defect::MissedWakeUp => {
                let mut change = earlier.change;
                trial.wake(position, |_| change.take())
            }
            _ => trial.inspect(position).map(drop),
        });
        again.err().filter(|again| again.defect == earlier.defect)
    }

    /// The steps that the rule would see if the puzzle had one solution, or `None` if it panics.
    pub fn sees(&mut self, puzzle: &Puzzle) -> Option<Vec<Step>> {
        catching(|| self.survey(puzzle, true).0).ok()
    }

    /// A solution that one of those steps loses.
    pub fn lost_solution(&mut self, position: &KnownPosition) -> Option<Solution> {
        let steps = self.sees(&position.puzzle)?;
        let proofs = check::alternatives(&position.puzzle, &self.declared, &steps);
        let unproven = steps.iter().zip(proofs).filter(|(_, proof)| *proof != Ok(true));
        unproven.take(4).find_map(|(step, _)| counter_example(position, step))
    }

    fn guarded<T>(
        &mut self,
        position: &KnownPosition,
        work: impl FnOnce(&mut Self) -> Result<T, Box<Finding>>,
    ) -> Result<T, Box<Finding>> {
        catching(|| work(self))
            .unwrap_or_else(|message| Err(finding(Defect::Panic, message, position)))
    }

    fn load(&mut self, puzzle: &Puzzle) -> &mut Engine {
        let graph = puzzle.graph();
        self.engine.take_if(|engine| !engine.is_over(graph));
        let engine = self.engine.get_or_insert_with(|| Engine::new(&self.order, graph));
        engine.load(puzzle.start(), Clock::default());
        engine.grid.set_premises(puzzle.premises());
        engine
    }

    fn survey(&mut self, puzzle: &Puzzle, unique: bool) -> (Vec<Step>, Option<Halt>) {
        let engine = self.load(puzzle);
        let halt = engine.survey(Mode::All, &mut |_, _| unique);
        (take(&mut engine.results.steps), halt)
    }

    fn inspect(&mut self, position: &KnownPosition) -> Result<Passed, Box<Finding>> {
        let (puzzle, seen) = (&position.puzzle, self.survey(&position.puzzle, position.unique));
        if self.survey(puzzle, position.unique) != seen {
            let detail = "two scans of one position gave different findings".to_owned();
            return Err(finding(Defect::Varies, detail, position));
        }
        let (steps, halt) = seen;
        if halt.is_some() {
            let detail = "it reports a conflict in a position that has a solution".to_owned();
            return Err(finding(Defect::Unsound, detail, position));
        }
        if steps.is_empty() {
            return Ok(Passed::default());
        }
        let proofs = check::alternatives(puzzle, &self.declared, &steps);
        // A wrong conclusion is worse than a wrong reason, so all steps are tried for that first.
        for (step, proof) in steps.iter().zip(&proofs) {
            let lost = position.solutions.iter().find(|solution| loses(step, solution)).cloned();
            let unproven = *proof != Ok(true) && !position.unique;
            if let Some(lost) =
                lost.or_else(|| unproven.then(|| counter_example(position, step))?)
            {
                let defect = if position.unique { Defect::Unsound } else { Defect::AssumesUnique };
                let solution = puzzle.spell(lost.iter().copied().map(Some));
                let detail =
                    format!("{}\nloses the solution {solution}", step.compact(puzzle.graph()));
                return Err(finding(
                    defect,
                    detail,
                    &KnownPosition { solutions: vec![lost], ..position.clone() },
                ));
            }
        }
        let grid = puzzle.grid();
        for (step, proof) in steps.iter().zip(&proofs) {
            if let Err(cause) = proof {
                let undeclared = step.reason().assumes_unique() && !self.declared.assumes_unique;
                let defect = if undeclared { Defect::AssumesUnique } else { Defect::Unproven };
                return Err(finding(
                    defect,
                    format!("{}\n{cause}", step.compact(puzzle.graph())),
                    position,
                ));
            }
        }
        // Wording is tried only to see that it does not panic.
        for (step, lang) in
            steps.iter().take(4).flat_map(|step| [(step, Lang::En), (step, Lang::Fr)])
        {
            Telling::new(lang, &grid, step).sentence();
        }
        let unchecked = proofs.iter().filter(|&proof| *proof == Ok(false)).count();
        Ok(Passed { steps: steps.len(), unchecked })
    }

    /// Makes true changes at random, as other rules would.
    fn walk(&mut self, position: &KnownPosition, rng: &mut Rng) -> Result<(), Box<Finding>> {
        let solution = &position.solutions[0];
        let position = &KnownPosition { solutions: vec![solution.clone()], ..position.clone() };
        let mut turns = 0..CHANGES;
        self.wake(position, |grid| {
            let open: Vec<_> = grid.graph().cells().filter(|&cell| grid.is_open(cell)).collect();
            let right = candidate(solution, turns.next().and(pick(&open, rng))?);
            let wrong: Vec<_> =
                grid.candidates(right.cell()).at(right.cell()).filter(|&c| c != right).collect();
            Some(
                pick(&wrong, rng)
                    .filter(|_| rng.u8(..4) > 0)
                    .map_or((right, true), |wrong| (wrong, false)),
            )
        })
    }

    /// Runs the rule dry from the worklist, before the first change and after each. A full scan
    /// must then find nothing.
    fn wake(
        &mut self,
        position: &KnownPosition,
        mut next: impl FnMut(&Grid) -> Option<Change>,
    ) -> Result<(), Box<Finding>> {
        let (engine, mut unique) =
            (self.load(&position.puzzle), |_, _: &mut Clock| position.unique);
        let (mut before, mut change) = (engine.grid.mark(), None);
        while engine.run(&mut Priority, Mode::First, &mut unique) == Halt::Stuck {
            engine.results.steps.clear();
            engine.survey(Mode::First, &mut unique);
            if let Some(step) = engine.results.steps.pop() {
                engine.grid.undo(before);
                // A rule that has lost the solution on the way has a worse defect, found elsewhere.
                let Some(position) = position.at(&engine.grid) else { break };
                let (graph, telling) =
                    (engine.grid.graph(), Telling::new(Lang::En, &engine.grid, &step));
                let cause =
                    change.map_or("the start".to_owned(), |(c, holds)| telling.literal(c, holds));
                let detail =
                    format!("after {cause}, it is not woken to find\n{}", step.compact(graph));
                return Err(Box::new(Finding {
                    defect: Defect::MissedWakeUp,
                    detail,
                    position,
                    change,
                }));
            }
            (before, change) = (engine.grid.mark(), next(&engine.grid));
            match change {
                Some((candidate, true)) => engine.grid.place(candidate),
                Some((candidate, false)) => engine.grid.eliminate(candidate),
                None => break,
            }
        }
        Ok(())
    }
}

pub(super) fn loses(step: &Step, solution: &Solution) -> bool {
    let holds = |c: &Candidate| solution[c.cell().index()] == c.value();
    !step.placements().iter().all(holds) || step.eliminations().iter().any(holds)
}

/// A solution that a step loses, among those that are not known yet.
fn counter_example(position: &KnownPosition, step: &Step) -> Option<Solution> {
    let (start, mut search) = (position.puzzle.start(), Search::new(position.puzzle.graph()));
    let (values, mut clock) =
        (position.puzzle.graph().values(), Clock::start(Some(COUNTER_SEARCH)));
    let denied = step.placements().iter().map(|&placed| vec![placed]);
    let forced = step
        .eliminations()
        .iter()
        .map(|&c| values.at(c.cell()).filter(|&other| other != c).collect());
    denied.chain(forced).find_map(|more| {
        let verdict = search
            .verdict(Start { removed: &[start.removed, &more].concat(), ..start }, &mut clock);
        verdict.solution().map(<[_]>::to_vec)
    })
}
