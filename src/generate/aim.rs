//! Carries an attempt from the family's draft to a puzzle that meets the aims.

use std::ops::RangeInclusive;

use super::dig::Dug;
use super::{Attempt, Draft, Error, Generator};
use crate::graph::UnitKind;
use crate::rating::{Figure, Rater, Scale};
use crate::read::{Family, Options};
use crate::rule::Rule;
use crate::state::Grid;
use crate::{Order, Outcome, Puzzle, Solver, Verdict};

/// What one thread keeps between attempts.
pub(super) struct Aim<'a> {
    generator: &'a Generator,
    family: &'static dyn Family,
    ratings: Option<(&'a RangeInclusive<f64>, Rater)>,
    /// The rule, a solver that stops at it, and the whole order's if that may take other steps.
    needs: Option<(&'static Rule, Vec<Solver>)>,
}

impl<'a> Aim<'a> {
    pub fn new(generator: &'a Generator) -> Result<Aim<'a>, Error> {
        // The family judges the variants, since it may make some that no reader is told of.
        let kind = generator.demands.options.kind.as_deref().unwrap_or_default();
        let family = Options::default().with_kind(kind).families()?[0];
        let ratings = generator.ratings.as_ref().map(|range| {
            if range.is_empty() {
                return Err(Error::Impossible("the least rating is above the greatest".into()));
            }
            Ok((range, Rater::new()?.only(&[Figure::RATING]).with_timeout(generator.timeout)))
        });
        let needs = generator.needs.as_deref().map(|name| {
            let (rule, order) = (Rule::named(name)?, generator.order.clone());
            let whole = order.map_or_else(Order::usual, Ok)?;
            let start = up_to(rule, whole.clone().with_first_steps())?;
            let orders = [start].into_iter().chain(Some(whole).filter(Order::prefers_small));
            let solvers = orders.map(|order| Solver::new(order).with_timeout(generator.timeout));
            Ok::<_, Error>((rule, solvers.collect()))
        });
        Ok(Aim { generator, family, ratings: ratings.transpose()?, needs: needs.transpose()? })
    }

    /// The puzzle of one attempt, unless it misses.
    pub fn take(&mut self, attempt: &mut Attempt<'_>) -> Result<Option<Puzzle>, Error> {
        let draft = self.family.draft(attempt)?;
        match &draft {
            Draft::Open(puzzle) | Draft::Finished(puzzle) => self.check(puzzle)?,
            Draft::Dug(stages) => stages.iter().take(1).try_for_each(|first| self.check(first))?,
            Draft::Failed => {}
        }
        let has_floor = self.ratings.as_ref().is_some_and(|(range, _)| *range.start() > 0.0);
        let wants_hard = has_floor || self.needs.is_some();
        let puzzle = match draft {
            Draft::Open(draft) => match Dug::of(&draft, wants_hard, attempt)? {
                Some(dug) => self.rated(dug.spare(), |count| dug.puzzle(count))?,
                None => None,
            },
            Draft::Finished(puzzle) if matches!(attempt.solve(&puzzle), Verdict::Unique(_)) => {
                self.rated(0, |_| puzzle.clone())?
            }
            Draft::Dug(stages) if !stages.is_empty() => {
                let rated = self.rated(stages.len() - 1, |count| stages[count].clone())?;
                rated.filter(|puzzle| matches!(attempt.solve(puzzle), Verdict::Unique(_)))
            }
            _ => None,
        };
        puzzle.map_or(Ok(None), |puzzle| self.needing(puzzle))
    }

    /// Refuses aims that no puzzle of this shape could meet.
    fn check(&self, draft: &Puzzle) -> Result<(), Error> {
        let (graph, kind) = (draft.graph(), draft.kind());
        let rates = |scale: &&Scale| scale.is_main() && scale.claims(graph);
        Err(Error::Impossible(match &self.needs {
            Some((rule, _)) if !rule.suits(graph) => {
                let shape = draft.layout().describe(crate::Lang::En);
                format!("`{}` does not run on this kind of puzzle: {shape}", rule.name())
            }
            _ if self.generator.demands.colours.is_some() && !graph.has(UnitKind::Line) => {
                format!("{kind} has no colours")
            }
            _ if self.ratings.is_some() && !Scale::all().iter().any(rates) => {
                format!("no scale rates {kind}")
            }
            _ => return Ok(()),
        }))
    }

    /// A puzzle in the range of ratings, from some that are easier as their count rises to `spare`.
    fn rated(
        &mut self,
        spare: usize,
        puzzle: impl Fn(usize) -> Puzzle,
    ) -> Result<Option<Puzzle>, Error> {
        let Some((range, rater)) = &mut self.ratings else { return Ok(Some(puzzle(0))) };
        let (mut least, mut beyond, mut count, mut found) = (0, spare + 1, 0, None);
        while least < beyond {
            let candidate = puzzle(count);
            let rating = rater.rate(&candidate);
            if rating.timed_out {
                return Err(out_of_time(self.generator));
            }
            match rating.value().filter(|value| value <= range.end()) {
                None => least = count + 1,
                Some(value) => {
                    found = Some(candidate).filter(|_| range.contains(&value)).or(found);
                    beyond = count;
                }
            }
            // Each given makes it easier, so few are put back first.
            count = (least + 2 * count).min(least.midpoint(beyond));
        }
        Ok(found)
    }

    fn needing(&mut self, puzzle: Puzzle) -> Result<Option<Puzzle>, Error> {
        let Some((rule, solvers)) = &mut self.needs else { return Ok(Some(puzzle)) };
        let mut found = None;
        for solver in solvers {
            let trace = solver.explain(&puzzle);
            match trace.steps().iter().position(|step| step.rule() == rule.name()) {
                Some(taken) => found = Some(trace.position(taken)),
                None if trace.outcome() == Outcome::Timeout => {
                    return Err(out_of_time(self.generator));
                }
                None => return Ok(None),
            }
        }
        Ok(match found.filter(|_| self.generator.position) {
            Some(position) => pencilled(&puzzle, &position),
            None => Some(puzzle),
        })
    }
}

/// The position with every lost candidate erased, even those that a placed value rules out, so that
/// its JSON lists the pencil marks that the rule sees.
fn pencilled(puzzle: &Puzzle, grid: &Grid) -> Option<Puzzle> {
    let (graph, position) = (puzzle.graph(), puzzle.at(grid).ok()?);
    let open = graph.cells().filter(|&cell| grid.is_open(cell));
    let erased = open.flat_map(|cell| (graph.values() - grid.candidates(cell)).at(cell));
    puzzle.clone().with_progress(position.progress().placed.iter().copied(), erased).ok()
}

/// A miss for lack of time must end the puzzles, or the later ones would depend on the machine.
fn out_of_time(generator: &Generator) -> Error {
    Error::Timeout(generator.timeout.unwrap_or_default())
}

/// The order without what follows `rule`. By priority, its trace is the start of the whole order's.
fn up_to(rule: &Rule, order: Order) -> Result<Order, Error> {
    let names: Vec<&str> = order.rules().map(Rule::name).collect();
    let Some(last) = names.iter().rposition(|&name| name == rule.name()) else {
        let (rule, order) = (rule.name(), order.name().escape_debug());
        return Err(Error::Impossible(format!(
            "the order `{order}` lacks `{rule}`: choose one that has it, such as `basic,{rule}`"
        )));
    };
    if !order.is_by_priority() {
        return Ok(order);
    }
    let (kept, later) = names.split_at(last + 1);
    Ok(order.without(later.iter().filter(|name| !kept.contains(name)))?)
}
