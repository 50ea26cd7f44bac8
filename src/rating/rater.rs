//! Runs the scales on one puzzle after another.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{Figure, Measure, Scale};
use crate::schedule::OrderError;
use crate::trace::Counters;
use crate::{Order, Outcome, Puzzle, Solver, Verdict};

/// Rates puzzles. Keep it for a batch: it reuses a solver for each scale.
#[derive(Debug)]
pub struct Rater {
    scales: Vec<(&'static Scale, Solver)>,
    /// Gives the verdict, and the counters when no scale does.
    own: Solver,
    counting: Counting,
    timeout: Option<Duration>,
}

/// Whose trace gives the counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Counting {
    Scales,
    Own,
    Nobody,
}

/// How hard a puzzle is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rating {
    /// Whether it has one solution. If not, no scale measures it.
    pub verdict: Verdict,
    /// One for each scale that claims it, the main scale first.
    pub readings: Vec<Reading>,
    /// Its counters, unless the rater was told to leave them out.
    pub counters: Option<Counters>,
    /// Whether time ran out.
    pub timed_out: bool,
}

/// What one scale makes of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The scale.
    pub scale: &'static Scale,
    /// A value, or none, for each of its figures.
    pub values: Vec<Option<Measure>>,
}

impl Reading {
    /// Each figure with its value.
    pub fn figures(&self) -> impl Iterator<Item = (&'static Figure, Option<Measure>)> {
        self.scale.figures().iter().zip(self.values.iter().copied())
    }
}

impl Rating {
    /// The main figure. There is none unless the puzzle has one solution and the rules finish it.
    pub fn value(&self) -> Option<f64> {
        self.figure(Figure::RATING)?.number()
    }

    /// The figure with this key.
    pub fn figure(&self, key: &str) -> Option<Measure> {
        self.readings.iter().flat_map(Reading::figures).find(|(figure, _)| figure.key() == key)?.1
    }

    /// Why the puzzle is not fully rated, in a word. One that no scale claims lacks nothing.
    pub(crate) fn shortfall(&self) -> Option<&'static str> {
        let claimed = self.readings.iter().any(|reading| reading.scale.is_main());
        match self.verdict {
            _ if self.timed_out => Some("timeout"),
            Verdict::Unique(_) => (claimed && self.value().is_none()).then_some("stuck"),
            _ => Some(self.verdict.name()),
        }
    }

    /// What `hence rate --format json` writes for the puzzle that it rates.
    pub fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        let mut object = json!({
            "kind": puzzle.kind(),
            "grid": puzzle.spell_placed(puzzle.start().placed),
            "verdict": self.verdict.name(),
            "rating": null,
            "counters": self.counters,
        });
        for (figure, _) in self.readings.iter().flat_map(Reading::figures) {
            object[figure.key()] = json!(self.figure(figure.key()));
        }
        if let Some(title) = puzzle.title() {
            object["title"] = json!(title);
        }
        let warnings = puzzle.warnings(crate::Lang::En);
        if !warnings.is_empty() {
            object["warnings"] = json!(warnings);
        }
        if let Some(word) = self.shortfall() {
            object["unrated"] = json!(word);
        }
        object
    }
}

impl Rater {
    /// A rater with every linked scale and no time limit.
    pub fn new() -> Result<Rater, OrderError> {
        let solver = |scale: &'static Scale| {
            let order: Order = scale.preset.parse()?;
            Ok((scale, Solver::new(if scale.is_main() { order.with_last_resort() } else { order })))
        };
        let scales = Scale::all().into_iter().map(solver).collect::<Result<_, OrderError>>()?;
        let own = Solver::new(Order::usual()?.with_first_steps());
        Ok(Rater { scales, own, counting: Counting::Scales, timeout: None })
    }

    /// Gives each puzzle at most this long, for all the scales together.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Rater {
        Rater { timeout: timeout.into(), ..self }
    }

    /// Takes the counters from a trace under this order. The scales keep their own.
    pub fn counting(self, order: Order) -> Rater {
        Rater { own: Solver::new(order), counting: Counting::Own, ..self }
    }

    /// Runs only the scales that measure one of these figures, and leaves out the counters.
    pub fn only(mut self, keys: &[&str]) -> Rater {
        self.scales.retain(|(scale, _)| keys.iter().any(|key| scale.measures(key)));
        Rater { counting: Counting::Nobody, ..self }
    }

    /// Measures a puzzle on each scale that claims it.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Rating {
        let started = self.timeout.map(|timeout| (Instant::now(), timeout));
        let left = || started.map(|(start, timeout)| timeout.saturating_sub(start.elapsed()));
        self.own.set_timeout(left());
        let verdict = self.own.solve(puzzle);
        let (unique, timed_out) =
            (matches!(verdict, Verdict::Unique(_)), verdict == Verdict::Unknown);
        let mut rating = Rating { verdict, readings: Vec::new(), counters: None, timed_out };
        for (scale, solver) in self.scales.iter_mut().filter(|s| s.0.claims(puzzle.graph())) {
            let counts = self.counting == Counting::Scales
                && (scale.counts || unique && rating.counters.is_none());
            solver.set_timeout(left());
            let trace = (unique || counts).then(|| solver.explain(puzzle));
            let cut_short = trace.as_ref().is_some_and(|trace| trace.outcome() == Outcome::Timeout);
            let measured = trace.as_ref().filter(|_| unique && !cut_short);
            let values = scale.figures().iter().map(|figure| (figure.measure)(measured?)).collect();
            rating.readings.push(Reading { scale, values });
            rating.timed_out |= cut_short;
            if counts {
                rating.counters = trace.map(|trace| trace.counters());
            }
        }
        if self.counting != Counting::Nobody && rating.counters.is_none() {
            self.own.set_timeout(left());
            let trace = self.own.explain(puzzle);
            rating.timed_out |= trace.outcome() == Outcome::Timeout;
            rating.counters = Some(trace.counters());
        }
        rating
    }
}
