//! Holds runs to the truth, and names the rule at fault in one that is wrong.
//!
//! The engine vouches for a grid that it solves. Any other must still allow a solution, if the
//! puzzle has one. Where none is quickly found, the checker re-proves the steps instead.
//! That can cost as much as the run, so it is not spent on one that Hence's own rules left stuck.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::metered::{Job, Metered};
use super::plan::{JournalHeader, Plan};
use super::record::{Ending, Record, RuleRun, RunRecord};
use super::words::plural;
use crate::clock::Clock;
use crate::graph::{Candidate, Value};
use crate::parse::printable;
use crate::schedule::Basis;
use crate::search::{Search, Solution};
use crate::{Puzzle, Verdict};

/// About how much work a tick of the search stands for.
const TICK_WORK: u64 = 4000;

/// A rule that made a wrong step, or with [`verify`](super::Experiment::verify) one whose reason
/// does not hold.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnsoundRule {
    /// The rule.
    pub rule: String,
    /// In how many runs it was at fault.
    pub runs: u64,
    /// The number of a puzzle on which it was.
    pub puzzle: u64,
    /// That puzzle, as every command reads it.
    pub input: String,
    /// The rank of the order, from 0.
    pub order: usize,
    /// The shuffled copy, or 0 for the puzzle itself.
    pub copy: usize,
    /// What went wrong there.
    pub cause: String,
}

impl fmt::Display for UnsoundRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let UnsoundRule { rule, runs, puzzle, cause, .. } = self;
        let runs = plural(*runs, "run");
        f.write_str(&printable(&format!(
            "{rule} is unsound in {runs}. On puzzle {puzzle}, {cause}"
        )))
    }
}

/// The first thing that is wrong in a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Blame {
    pub rule: String,
    pub cause: String,
}

/// What is known of the present puzzle's solutions. All its runs share that.
#[derive(Default)]
pub(super) struct Audit {
    search: Option<Search>,
    unique: Option<bool>,
    solution: Option<Solution>,
    /// The most work that a search for a solution has been allowed.
    searched: u64,
}

impl Audit {
    pub fn next_puzzle(&mut self) {
        self.next_position();
        self.unique = None;
    }

    /// Moves on to another position with the same premises.
    pub fn next_position(&mut self) {
        (self.solution, self.searched) = (None, 0);
    }

    pub fn after_panic(&mut self) {
        self.search = None;
    }

    pub fn is_unique(&mut self, puzzle: &Puzzle, basis: Basis, clock: &mut Clock) -> bool {
        let search = Search::reused(&mut self.search, puzzle.graph());
        if basis == Basis::Start {
            return matches!(search.verdict(puzzle.start(), clock), Verdict::Unique(_));
        } else if self.unique.is_none() {
            self.unique = match search.verdict(puzzle.premises(), clock) {
                Verdict::Unknown => None,
                verdict => Some(matches!(verdict, Verdict::Unique(_))),
            };
        }
        self.unique == Some(true)
    }

    /// Whether a solution is known, after a search that may take about so much work.
    fn finds_solution(&mut self, job: Job<'_>, work: u64) -> bool {
        if self.solution.is_none() && work > self.searched.saturating_mul(4) {
            let mut clock = Clock::start(job.timeout);
            clock.allow(TICK_WORK, work);
            let search = Search::reused(&mut self.search, job.puzzle.graph());
            let verdict = search.verdict(job.puzzle.start(), &mut clock);
            self.searched = if verdict == Verdict::None { u64::MAX } else { work };
            self.solution = verdict.solution().map(<[Value]>::to_vec);
        }
        self.solution.is_some()
    }

    /// Finds what is wrong in the run that `metered` has just made. If the plan verifies, it re-proves
    /// every step, and notes how many gave no reason.
    pub fn examine(
        &mut self,
        metered: &Metered,
        job: Job<'_>,
        run: &mut RunRecord,
        plan: &Plan,
    ) -> Option<Blame> {
        let verify = plan.header.provenance.verify;
        let is_new = |rule: &RuleRun| rule.2 > 0 && plan.is_new[usize::from(rule.0)];
        if run.ending == Ending::Stuck && !verify && !run.rules.iter().any(is_new) {
            return self.departure(metered, job, run.ending);
        }
        let is_open = matches!(run.ending, Ending::Stuck | Ending::Contradiction);
        if run.ending == Ending::Solved && job.shared && job.copy.is_none() {
            let solved = || metered.engine.grid.values().into_iter().flatten().collect();
            self.solution.get_or_insert_with(solved);
        }
        if is_open && self.finds_solution(job, run.work.max(1)) {
            let blame = self.departure(metered, job, run.ending);
            if blame.is_some() || !verify {
                return blame;
            }
        } else if !is_open && !verify {
            return None;
        }
        let found = metered.trace(job, run.ending).verify();
        run.unchecked = if verify { found.unchecked as u64 } else { 0 };
        if is_open && !found.is_complete() && self.finds_solution(job, job.budget) {
            let blame = self.departure(metered, job, run.ending);
            if blame.is_some() || !verify {
                return blame;
            }
        }
        found.flaw.map(|flaw| match flaw.step {
            Some((step, rule)) => Blame { rule, cause: format!("step {step}: {}", flaw.cause) },
            None => Blame { rule: metered.last_rule().to_owned(), cause: flaw.cause },
        })
    }

    /// The first step that rules out the known solution, or a contradiction that was only claimed.
    fn departure(&self, metered: &Metered, job: Job<'_>, ending: Ending) -> Option<Blame> {
        let solution = self.solution.as_ref()?;
        let renumbered = job.copy.map(|copy| copy.solution(solution));
        let (solution, graph) = (renumbered.as_ref().unwrap_or(solution), job.graph());
        let holds = |c: &&Candidate| solution[c.cell().index()] == c.value();
        let end = if ending == Ending::Stuck { "" } else { ", and a contradiction follows" };
        let wrong_step = metered.engine.results.steps.iter().zip(1..).find_map(|(step, number)| {
            let placed = step.placements().iter().find(|c| !holds(c)).map(|c| (c, '='));
            let (c, sign) =
                placed.or_else(|| Some((step.eliminations().iter().find(holds)?, '≠')))?;
            let (cell, truth) = (
                graph.cell_name(c.cell(), crate::Lang::En),
                graph.glyph(solution[c.cell().index()]),
            );
            let claim = format!("{cell}{sign}{}", graph.glyph(c.value()));
            let cause = format!("step {number}: {claim}, but a solution has {truth} there{end}");
            Some(Blame { rule: step.rule().to_owned(), cause })
        });
        wrong_step.or_else(|| {
            (ending == Ending::Contradiction).then(|| Blame {
                rule: metered.last_rule().to_owned(),
                cause: "it claims a contradiction, but the puzzle has a solution".to_owned(),
            })
        })
    }
}

/// The rules at fault so far.
#[derive(Default)]
pub(super) struct UnsoundRules(BTreeMap<String, UnsoundRule>);

impl UnsoundRules {
    pub fn add(&mut self, header: &JournalHeader, record: &Record) {
        for (index, run) in record.runs.iter().enumerate() {
            let Some(Blame { rule, cause }) = run.blame.as_deref() else { continue };
            let example = |runs| UnsoundRule {
                rule: rule.clone(),
                runs,
                puzzle: record.puzzle,
                input: record.input(),
                order: index / header.copies(),
                copy: index % header.copies(),
                cause: cause.clone(),
            };
            let known = self.0.entry(rule.clone()).or_insert_with(|| example(0));
            known.runs += 1;
            // `hence explain` cannot be given a copy.
            if known.copy > 0 && index.is_multiple_of(header.copies()) {
                *known = example(known.runs);
            }
        }
    }

    pub fn finish(self) -> Vec<UnsoundRule> {
        self.0.into_values().collect()
    }
}
