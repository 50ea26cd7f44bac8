//! Traces, surveys and verdicts as text for people.

mod hint;
mod refutation;
mod review;
pub(crate) mod shell;
pub(crate) mod sketch;
mod verdict;

use std::borrow::Borrow;
use std::fmt::Write;

use anstyle::Style;

pub use hint::Degree;

use crate::puzzle::{Puzzle, Scene};
use crate::rule::{Rule, Telling};
use crate::state::Grid;
use crate::step::{Reason, Step};
use crate::trace::{Outcome, Phase, Skipped, Trace};
use crate::{Lang, Survey, say};

/// Titles are padded to this many characters, so that the sentences line up.
const TITLE_WIDTH: usize = 18;
const PADDING: &str = "                    ";

/// How many labels are kept while a trace is told.
const LABELS: usize = 16;

/// Writes results out in words and drawings.
///
/// ```
/// use hence::{Lang, Narrator, Order, Solver};
///
/// let trace = Solver::new(Order::all()?).explain(&"1..4.4..2..3..2.".parse()?);
/// assert!(Narrator::new(Lang::Fr).trace(&trace).contains("Résolu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Narrator {
    lang: Lang,
    colour: bool,
    positions: bool,
    brief: bool,
}

/// A step's rule, and what stands between the step's number and its sentence.
struct Label {
    rule: Option<&'static Rule>,
    text: String,
}

impl Narrator {
    /// Plain text in this language.
    pub fn new(lang: Lang) -> Narrator {
        Narrator { lang, ..Narrator::default() }
    }

    /// Whether to use ANSI colours.
    pub fn colour(self, colour: bool) -> Narrator {
        Narrator { colour, ..self }
    }

    pub(crate) fn is_colour(&self) -> bool {
        self.colour
    }

    /// Whether to draw the candidates before and after each step.
    pub fn positions(self, positions: bool) -> Narrator {
        Narrator { positions, ..self }
    }

    /// Whether to leave out the sketch of its line that comes under a step.
    pub fn brief(self, brief: bool) -> Narrator {
        Narrator { brief, ..self }
    }

    /// The puzzle, each step, and how it ends.
    pub fn trace(&self, trace: &Trace) -> String {
        let (puzzle, mut grid) = (trace.puzzle(), trace.puzzle().grid());
        let mut out = self.opening(puzzle, &grid, self.positions);
        out.reserve(2 * out.len() + trace.steps().len() * 100);
        let (mut runs, mut left_in_run) = (trace.runs.iter().filter(|run| run.steps > 0), 0);
        let mut labels = Vec::<(&str, Label)>::with_capacity(LABELS);
        for (number, step) in (1..).zip(trace.steps()) {
            if left_in_run == 0
                && let Some(run) = runs.next()
            {
                let phase = &trace.method.phases[run.phase];
                self.heading(&mut out, format!("Phase {} {}", phase.name, phase.title).trim_end());
                left_in_run = run.steps;
            }
            left_in_run = left_in_run.saturating_sub(1);
            // The steps of a linked rule share its name's address.
            let known = labels.iter().position(|it| std::ptr::eq(it.0, step.rule()));
            let rank = known.unwrap_or_else(|| {
                labels.truncate(LABELS - 1);
                labels.push((step.rule(), self.label(step)));
                labels.len() - 1
            });
            self.push_step(&mut out, number, &labels[rank].1, &grid, step);
            let before = self
                .positions
                .then(|| self.scene(puzzle, &grid).with_candidates().with_step(step).draw());
            grid.apply(step);
            if let Some(before) = before {
                let changed = step.conclusions().map(|c| c.cell());
                let after = self.scene(puzzle, &grid).with_candidates().with_cells(changed).draw();
                let lang = self.lang;
                out += &say!(
                    lang,
                    "Before:\n{before}After:\n{after}\n",
                    "Avant :\n{before}Après :\n{after}\n"
                );
            }
        }
        self.ending(&mut out, trace, &grid);
        out
    }

    /// The position, and every step that was seen in it.
    pub fn survey(&self, puzzle: &Puzzle, survey: &Survey) -> String {
        let (grid, lang) = (puzzle.grid(), self.lang);
        let mut out = self.opening(puzzle, &grid, true);
        for (number, step) in (1..).zip(&survey.steps) {
            self.push_step(&mut out, number, &self.label(step), &grid, step);
            if self.positions {
                out += &self.scene(puzzle, &grid).with_candidates().with_step(step).draw();
            }
        }
        if let Some(conflict) = &survey.conflict {
            self.heading(&mut out, &self.contradiction(&grid, conflict));
        } else if survey.timed_out {
            self.heading(
                &mut out,
                lang.pick(
                    "Time ran out: there may be more.",
                    "Le temps est écoulé : il peut y en avoir d'autres.",
                ),
            );
        } else if survey.steps.is_empty() {
            self.heading(
                &mut out,
                lang.pick(
                    "These rules see no step here.",
                    "Ces règles ne voient ici aucune étape.",
                ),
            );
        }
        out + &self.cut_short(&survey.cut_short) + &self.skipped(&survey.skipped)
    }

    pub(crate) fn cut_short(&self, rules: &[impl Borrow<str>]) -> String {
        match rules.join(", ") {
            none if none.is_empty() => none,
            rules => say!(
                self.lang,
                "Out of budget, so they may have missed a step: {rules}.\n",
                "À court de budget, elles ont pu manquer une étape : {rules}.\n"
            ),
        }
    }

    /// A line for each limit that made rules stand aside.
    pub(crate) fn skipped(&self, skipped: &[Skipped]) -> String {
        let is_first =
            |&(rank, one): &(usize, &Skipped)| skipped[..rank].iter().all(|s| s.limit != one.limit);
        let line = |(_, first): (usize, &Skipped)| {
            let rules = skipped.iter().filter(|s| s.limit == first.limit).map(|s| &*s.rule);
            let (why, rules) = (first.limit.passed(self.lang), Vec::from_iter(rules).join(", "));
            say!(
                self.lang,
                "Skipped, since {why}: {rules}.\n",
                "Règles écartées, car {why} : {rules}.\n"
            )
        };
        skipped.iter().enumerate().filter(is_first).map(line).collect()
    }

    /// One numbered step, taken in the position `grid`.
    pub fn step(&self, number: usize, grid: &Grid, step: &Step) -> String {
        let mut out = String::new();
        self.push_step(&mut out, number, &self.label(step), grid, step);
        out
    }

    fn label(&self, step: &Step) -> Label {
        let rule = Rule::of(step);
        let title = rule.map_or(step.rule().into(), |rule| rule.title(self.lang));
        let width = TITLE_WIDTH + self.lang.pick(0, 2);
        let (padding, bold) =
            (&PADDING[..width.saturating_sub(title.chars().count())], self.bold());
        let text = match self.colour {
            true => format!(". {bold}{title}{padding}{bold:#} "),
            false => [". ", &title, padding, " "].concat(),
        };
        Label { rule, text }
    }

    fn push_step(&self, out: &mut String, number: usize, label: &Label, grid: &Grid, step: &Step) {
        // A batch writes millions of these lines, and `write!` would be most of their cost.
        if number > 999 {
            *out += &(number / 1000).to_string();
        }
        let digit = |power: usize| char::from(b'0' + (number / power % 10) as u8);
        out.push(if number < 100 { ' ' } else { digit(100) });
        out.push(if number < 10 { ' ' } else { digit(10) });
        out.push(digit(1));
        *out += &label.text;
        Telling::new(self.lang, grid, step).push_sentence(out, label.rule);
        out.push('\n');
        if !self.brief {
            sketch::line(out, self.lang, grid, step);
        }
    }

    fn bold(&self) -> Style {
        if self.colour { Style::new().bold() } else { Style::new() }
    }

    fn heading(&self, out: &mut String, text: &str) {
        if !self.colour {
            return out.extend([text, "\n"]);
        }
        let bold = self.bold();
        writeln!(out, "{bold}{text}{bold:#}").expect("a string takes any text");
    }

    fn scene<'a>(&self, puzzle: &'a Puzzle, grid: &'a Grid) -> Scene<'a> {
        Scene::new(puzzle, grid, self.colour)
    }

    /// What the puzzle is, and the puzzle as it was read.
    pub(crate) fn opening(&self, puzzle: &Puzzle, grid: &Grid, candidates: bool) -> String {
        self.opening_with(puzzle, grid, candidates, [])
    }

    fn opening_with(
        &self,
        puzzle: &Puzzle,
        grid: &Grid,
        candidates: bool,
        stressed: impl IntoIterator<Item = crate::graph::CellId>,
    ) -> String {
        let (mut out, mut name) =
            (String::with_capacity(1024), puzzle.layout().describe(self.lang));
        name.extend(puzzle.title().into_iter().flat_map(|title| [" — ", title]));
        self.heading(&mut out, &name);
        let scene = self.scene(puzzle, grid).with_cells(stressed);
        let marked = candidates || !puzzle.start().removed.is_empty();
        out += &if marked { scene.with_candidates() } else { scene }.draw();
        out.extend(puzzle.layout().undrawn(self.lang).iter().flat_map(|line| [line, "\n"]));
        out
    }

    fn contradiction(&self, grid: &Grid, conflict: &Reason) -> String {
        let step = Step::new("", [], [], Reason::Unstated);
        let why = Telling::new(self.lang, grid, &step).conflict(conflict);
        say!(self.lang, "No solution: {why}.", "Aucune solution : {why}.")
    }

    fn ending(&self, out: &mut String, trace: &Trace, grid: &Grid) {
        let (lang, count) = (self.lang, trace.steps().len());
        let plural = if count == 1 || lang == Lang::Fr && count == 0 { "" } else { "s" };
        let steps = say!(lang, "{count} step{plural}", "{count} étape{plural}");
        let ending = match (trace.outcome(), trace.conflict()) {
            (_, Some(conflict)) => self.contradiction(grid, conflict),
            (Outcome::Solved, _) => say!(lang, "Solved in {steps}.", "Résolu en {steps}."),
            (Outcome::Timeout, _) => {
                say!(lang, "Time ran out after {steps}.", "Le temps est écoulé après {steps}.")
            }
            (Outcome::Partial, _) => {
                say!(lang, "That cell needs {steps}.", "Cette case demande {steps}.")
            }
            _ if trace.method.order.is_empty() => say!(
                lang,
                "Stuck: no rule of this order suits this kind of puzzle.",
                "Bloqué : aucune règle de cet ordre ne convient à ce genre de grille."
            ),
            _ => say!(
                lang,
                "Stuck after {steps}: these rules find nothing more. `hence solve` tells whether the solution is unique.",
                "Bloqué après {steps} : ces règles ne trouvent plus rien. `hence solve` dit si la solution est unique."
            ),
        };
        self.heading(out, &ending);
        if trace.outcome() == Outcome::Stuck {
            *out += &self.cut_short(&trace.cut_short);
        }
        *out += &self.skipped(&trace.skipped);
        let scene = self.scene(trace.puzzle(), grid);
        *out += &if trace.outcome() == Outcome::Partial { scene } else { scene.with_candidates() }
            .draw();

        let counters = trace.counters();
        let givens = counters.givens;
        *out += &say!(
            lang,
            "Givens: {givens}. Steps: {count}",
            "Cases données : {givens}. Étapes : {count}"
        );
        for (rank, (rule, count)) in counters.rules.iter().enumerate() {
            out.extend([if rank == 0 { " (" } else { ", " }, rule]);
            write!(out, " {count}").expect("a string takes any text");
        }
        *out += if counters.rules.is_empty() { ".\n" } else { ").\n" };
        if let Some(total) = counters.total_runs.filter(|&total| total > 0) {
            let run = |(phase, runs): (&Phase, usize)| {
                format!("{} {runs}", format!("{} {}", phase.name, phase.title).trim_end())
            };
            let runs = trace.phase_runs().map(run).collect::<Vec<_>>().join(lang.pick("; ", " ; "));
            *out += &say!(lang, "Runs: {total} ({runs}).\n", "Passages : {total} ({runs}).\n");
        }
    }
}
