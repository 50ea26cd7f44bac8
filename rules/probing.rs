//! Probing: suppose a candidate, and see what the cheap rules make of it.

use std::collections::BTreeMap;

use hence::prelude::*;
use hence::schedule::{Probe, Prober};

use super::links::lemmas::{self, Lemmas};

const DEPTH: &[Parameter] =
    &[Parameter::new("depth", 1, 1..=3, "how many suppositions may stand at once")];

hence::rule! {
    /// Suppose that a cell takes a value, and follow the cheap rules: singles, intersections, and
    /// whole lines, sums or tables. If they reach a conflict, the cell does not take it. Short proofs are tried
    /// first, and each keeps only the steps that lead to its conflict.
    ///
    /// With a `depth` above 1, contradictions may be used within a supposition, and each level adds
    /// 1 to the difficulty. The rule gives up on a position after a fixed amount of work. `default`
    /// and `rate` try it again at depth 3, as a last resort.
    name: "contradiction",
    difficulty: CONTRADICTION.difficulty,
    watches: Grid,
    find: contradiction,
    probes: true,
    last_resort: &[("depth", 3)],
    parameters: DEPTH,
    shape: Shape::suppose().cases(1..=1).depth(1..=3).splits(0..=0).conflicts(1..=1),
    example: r#"{"rows": [[2], [2], [1], [1]], "columns": [[1], [1, 1], [1, 1], [1]]}"#,
    wording: wording,
}

hence::rule! {
    /// Try each value of one cell in turn, and follow the cheap rules. Whatever follows every time
    /// is so, whichever value the cell has.
    ///
    /// With a `depth` above 1, contradictions may be used within each case, and each level adds 1 to
    /// the difficulty. The rule gives up on a position after a fixed amount of work.
    name: "two-way-logic",
    difficulty: TWO_WAY.difficulty,
    watches: Grid,
    find: two_way,
    probes: true,
    parameters: DEPTH,
    shape: Shape::suppose().cases(2..=32).places(0..=0).depth(1..=3).splits(1..=1).conflicts(0..=0),
    title: "Two-way logic",
    french_title: "Double hypothèse",
    example: r#"{"rows": [[2], [2], [1], [1]], "columns": [[1], [1, 1], [1, 1], [1]]}"#,
    wording: wording,
}

/// How hard a rule is at depth 1, and how hard it tries.
struct Effort {
    /// Each further level adds 1.
    difficulty: f32,
    /// The work that one pass may take. Each further level has ten times as much.
    budget: usize,
    /// When one finding will do, suppositions are first followed for only so many steps.
    horizons: &'static [usize],
}

const CONTRADICTION: Effort = Effort { difficulty: 12.0, budget: 60_000, horizons: &[4, 20] };
const TWO_WAY: Effort = Effort { difficulty: 12.5, budget: 10_000, horizons: &[6] };

/// One pass over the open cells.
struct Pass<'g> {
    prober: Prober<'g>,
    depth: usize,
    horizon: usize,
    budget: usize,
}

/// Visits each open cell at each depth in turn, so that the shallowest findings come first.
fn passes(
    grid: &Grid,
    out: &mut Findings,
    Effort { difficulty, budget, horizons }: Effort,
    visit: fn(&Grid, CellId, &mut Pass, &mut Findings) -> Flow,
) -> Flow {
    let mut pass = Pass { prober: Prober::within(grid, out), depth: 1, horizon: 0, budget };
    for depth in 1..=out.parameter("depth") {
        let difficulty = f64::from(difficulty) + (depth - 1) as f64;
        if !out.wants(difficulty) {
            break;
        }
        let short = if depth == 1 && out.wants_only_first() { horizons } else { &[] };
        for &horizon in short.iter().chain(&[usize::MAX]) {
            (pass.depth, pass.horizon) = (depth, horizon);
            pass.budget = pass.prober.work() + budget * 10usize.pow(depth as u32 - 1);
            for cell in grid.graph().cells().filter(|&cell| grid.is_open(cell)) {
                out.tick()?;
                if pass.prober.work() >= pass.budget {
                    out.cut_short();
                    break;
                }
                visit(grid, cell, &mut pass, out.graded(difficulty))?;
            }
        }
    }
    CONTINUE
}

impl Pass<'_> {
    /// The probe of a supposition, if it reaches a conflict.
    fn refute(
        &mut self,
        candidate: Candidate,
        holds: bool,
        depth: usize,
        out: &mut Findings,
    ) -> Option<Probe> {
        match depth {
            1 => self.prober.refute(candidate, holds, self.horizon),
            _ => Some(self.follow(candidate, holds, depth, out))
                .filter(|probe| probe.conflict().is_some()),
        }
    }

    /// Supposes a candidate and, at depths above 1, whatever contradictions then show.
    fn follow(
        &mut self,
        candidate: Candidate,
        holds: bool,
        depth: usize,
        out: &mut Findings,
    ) -> Probe {
        let mut probe = self.prober.enter(candidate, holds, self.horizon);
        let mut progress = depth > 1;
        while std::mem::take(&mut progress) {
            for cell in self.prober.grid().graph().cells() {
                for inner in self.prober.grid().candidates(cell).at(cell) {
                    let spent = self.prober.work() >= self.budget || probe.conflict().is_some();
                    if spent || !self.prober.grid().has(inner) || out.tick().is_break() {
                        continue;
                    }
                    if let Some(nested) = self.refute(inner, true, depth - 1, out) {
                        let reason = Reason::suppose(None, [self.prober.prove(&nested, [])]);
                        self.prober
                            .extend(&mut probe, Step::new("contradiction", [], [inner], reason));
                        progress = true;
                    }
                }
            }
        }
        self.prober.leave(&probe);
        probe
    }
}

fn contradiction(grid: &Grid, out: &mut Findings) -> Flow {
    passes(grid, out, CONTRADICTION, |grid, cell, pass, out| {
        // A cell's last candidate is proven by supposing it false.
        let (candidates, holds) = (grid.candidates(cell), grid.candidates(cell).len() > 1);
        for candidate in candidates.at(cell) {
            if let Some(probe) = pass.refute(candidate, holds, pass.depth, out) {
                let left =
                    if holds { candidates - Values::only(candidate.value()) } else { candidates };
                out.narrow([(cell, left)], || {
                    Reason::suppose(None, [pass.prober.prove(&probe, [])])
                })?;
            }
        }
        CONTINUE
    })
}

/// The cells that a probe's steps narrow, with the candidates that they leave.
fn narrowed(grid: &Grid, probe: &Probe) -> BTreeMap<CellId, Values> {
    let mut left = BTreeMap::new();
    for step in probe.steps() {
        for c in step.eliminations() {
            let values = left.entry(c.cell()).or_insert(grid.candidates(c.cell()));
            *values = *values - Values::only(c.value());
        }
        left.extend(step.placements().iter().map(|c| (c.cell(), Values::only(c.value()))));
    }
    left
}

fn two_way(grid: &Grid, out: &mut Findings) -> Flow {
    passes(grid, out, TWO_WAY, |grid, cell, pass, out| {
        let mut probes: Vec<Probe> = Vec::new();
        // The cells that every case so far has narrowed, with the values that some case leaves.
        let mut agreed: BTreeMap<CellId, Values> = BTreeMap::new();
        for candidate in grid.candidates(cell).at(cell) {
            let probe = pass.follow(candidate, true, pass.depth, out);
            // A case that fails is a contradiction, which is the simpler account.
            if probe.conflict().is_some() {
                return CONTINUE;
            }
            let earlier = std::mem::replace(&mut agreed, narrowed(grid, &probe));
            agreed.retain(|other, left| {
                let all = grid.candidates(*other);
                if !probes.is_empty() {
                    *left |= earlier.get(other).copied().unwrap_or(all);
                }
                *left != all
            });
            if agreed.is_empty() {
                return CONTINUE;
            }
            probes.push(probe);
        }
        let Some(goal) = agreed.pop_first().filter(|_| probes.len() > 1) else { return CONTINUE };
        out.narrow([goal], || {
            let cases = probes.iter().map(|probe| pass.prober.prove(probe, [goal]));
            Reason::suppose(Some(Set::Cell(cell)), cases)
        })
    })
}

pub(super) fn wording(t: &Telling) -> String {
    let mut lemmas = Lemmas::default();
    let cases = Vec::from_iter(t.reason().cases().iter().map(|case| told(t, case, &mut lemmas)));
    lemmas.after(t, cases.join(t.lang.pick("; ", " ; ")))
}

/// Names the unit behind a fact in a binary graph, if it has a clue. The others go without saying.
fn by(t: &Telling, unit: UnitId) -> String {
    let own = t.grid.unit(unit);
    let is_plain = own.constraint().accepts(&vec![Value::BACKGROUND; own.cells().len()]);
    if is_plain && own.count().is_none_or(|count| count.most > 0) {
        String::new()
    } else {
        format!(" ({})", t.unit(unit))
    }
}

/// A case, with the line or the unit that gives each of its steps.
fn told(t: &Telling, case: &Case, lemmas: &mut Lemmas) -> String {
    // With two values, a step that takes a cell's last candidate only says again what is known.
    let is_binary = t.grid.graph().is_binary();
    let is_news = |step: &&Step| !is_binary || !matches!(step.reason().bases(), [Set::Cell(_)]);
    let steps = case.steps.iter().filter(is_news).map(|step| {
        let facts = t.list(lemmas::facts(t, step));
        match (step.reason(), step.reason().bases(), step.reason().cases()) {
            (Reason::Cut(cut), ..) => {
                let unit = t.unit(cut.unit);
                (
                    say!(
                        t.lang,
                        "{facts} (to keep {unit} whole)",
                        "{facts} (pour que {unit} reste entière)"
                    ),
                    None,
                )
            }
            (&Reason::Unit { unit, .. }, ..) | (_, &[Set::Places(unit, _)], _) if is_binary => {
                (format!("{facts}{}", by(t, unit)), None)
            }
            (&Reason::Unit { unit, .. }, ..) | (_, &[Set::Places(unit, _)], _) => {
                let unit = t.unit(unit);
                (say!(t.lang, "{unit} gives {facts}", "{unit} donne {facts}"), None)
            }
            (_, _, [inner]) => {
                let argument = told(t, inner, lemmas);
                (facts, Some(lemmas.cite(t, step, argument)))
            }
            _ => (facts, None),
        }
    });
    let steps = lemmas::linked(t, steps.collect()).into_iter();
    let conflict = case.conflict.iter().map(|conflict| match (conflict, conflict.bases()) {
        _ if is_binary => t.conflict(conflict),
        (&Reason::Unit { unit, .. }, _) => {
            let unit = t.unit(unit);
            say!(t.lang, "{unit} cannot meet its clue", "{unit} ne peut respecter son indice")
        }
        (_, &[Set::Places(unit, value)]) => {
            let (unit, value) = (t.unit(unit), t.value(value));
            say!(
                t.lang,
                "{value} has no place in {unit}",
                "le {value} n'a plus de place dans {unit}"
            )
        }
        (_, &[Set::Cell(cell)]) => {
            let cell = t.cell(cell);
            say!(t.lang, "{cell} has no candidate", "{cell} n'a plus de candidat")
        }
        _ => say!(t.lang, "there is a conflict", "il y a une contradiction"),
    });
    let then = steps.chain(conflict).collect::<Vec<_>>().join(t.lang.pick(", then ", ", puis "));
    let supposed = t.literal(case.candidate, case.holds);
    say!(t.lang, "if {supposed}, then {then}", "si {supposed}, alors {then}")
}
