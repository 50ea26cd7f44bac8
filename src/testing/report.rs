//! What a check of one rule found.

use std::fmt;

use serde::Serialize;

use crate::Puzzle;

/// What can be wrong with a rule, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Defect {
    /// It, or its wording, panics.
    Panic,
    /// It gives different findings for one position.
    Varies,
    /// It loses the solution of a puzzle that has just one.
    Unsound,
    /// It holds only for puzzles with one solution, and does not say so.
    AssumesUnique,
    /// A reason does not prove its step, or is not of the declared shape.
    Unproven,
    /// A change that it does not watch gives it something to find.
    MissedWakeUp,
    /// Its example cannot be read, has no solution, or does not make it fire.
    BadExample,
    /// It found nothing in any position, so nothing is known of it.
    NeverFired,
    /// It finds something in one of its counter-examples.
    FiresOnCounterExample,
}

impl Defect {
    fn headline(self) -> &'static str {
        match self {
            Defect::Panic => "it panics",
            Defect::Varies => "its output varies (does it go through a HashMap, or keep state?)",
            Defect::Unsound => "it removes a value of the solution",
            Defect::AssumesUnique => {
                "it relies on a unique solution (if it is meant to, declare `assumes_unique: true`)"
            }
            Defect::Unproven => "a reason does not prove its step",
            Defect::MissedWakeUp => "it misses a wake-up (it must watch more)",
            Defect::BadExample => "its example is of no use",
            Defect::NeverFired => "it never fired (give it an `example`)",
            Defect::FiresOnCounterExample => "it fires on a counter-example",
        }
    }
}

/// The worst defect that was found, in the simplest position that shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The kind of defect.
    pub defect: Defect,
    /// The step at fault, and what is wrong with it.
    pub detail: String,
    /// The rule with the parameters that it had, as `--order` takes it.
    pub order: String,
    /// The position, if the defect shows in one.
    pub position: Option<Puzzle>,
}

/// How often a rule fired.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The positions that it was tried on.
    pub positions: usize,
    /// Those in which it found a step.
    pub fired: usize,
    /// The steps that it found.
    pub steps: usize,
    /// Those that gave no reason.
    pub unchecked: usize,
}

/// The result of checking one rule. It prints as `hence rules check` shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The rule's name.
    pub rule: &'static str,
    /// How often it fired, in each size and variant that it accepts, and around its example.
    pub tallies: Vec<(String, Tally)>,
    /// How many of the positions where it fired are independent: one to a puzzle, and none that
    /// comes from its own examples.
    pub independent: usize,
    /// Why a pass says less than it might.
    pub warnings: Vec<String>,
    /// What is wrong, unless it passed.
    pub failure: Option<Failure>,
}

impl Report {
    /// Whether it fired, and showed no defect.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// How often it fired in all.
    pub fn total(&self) -> Tally {
        self.tallies.iter().fold(Tally::default(), |sum, (_, tally)| Tally {
            positions: sum.positions + tally.positions,
            fired: sum.fired + tally.fired,
            steps: sum.steps + tally.steps,
            unchecked: sum.unchecked + tally.unchecked,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, Tally { positions, fired, steps, unchecked }) = (self.rule, self.total());
        let Some(failure) = &self.failure else {
            let independent = self.independent;
            write!(f, "ok    {rule}: fired in {fired} of {positions} positions")?;
            write!(f, " ({independent} independent), {steps} steps")?;
            match unchecked {
                0 => f.write_str(", all proven")?,
                _ => write!(f, ", {unchecked} of them with no reason and so unchecked")?,
            }
            return self.warnings.iter().try_for_each(|it| write!(f, "\n  warning: {it}"));
        };
        write!(f, "FAIL  {rule}: {}", failure.defect.headline())?;
        failure.detail.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        if let Some(puzzle) = &failure.position {
            let grid = puzzle.grid();
            let drawing = crate::puzzle::Scene::new(puzzle, &grid, false).with_candidates().draw();
            drawing.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
            let (json, order) = (puzzle.to_json(), &failure.order);
            let [spec, input] =
                [order, &json.to_string()].map(|word| crate::text::shell::quoted(word));
            write!(f, "\n  To see it:  hence steps --order {spec} {input}")?;
            write!(
                f,
                "\n  To keep it: hence::assert_trace!(\"{rule}-case\", r##\"{json}\"##, \"{order}\");"
            )?;
        }
        Ok(())
    }
}
