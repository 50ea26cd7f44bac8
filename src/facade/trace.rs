//! The methods of a trace that need the readers, the linked rules or the state.

use serde::{Serialize, Serializer};

use crate::check::{self, Rules, Trust, Verification};
use crate::graph::CellId;
use crate::rule::{Rule, Setting};
use crate::state::Grid;
use crate::step::Origin;
use crate::trace::{Declared, Diff, Method, Outcome, Parameters, Phase, Restated};
use crate::trace::{Trace, TraceError, WireTrace};
use crate::{families, parse, read};

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WireTrace::new(self, restate(self)).serialize(serializer)
    }
}

fn restate(trace: &Trace) -> Option<Restated> {
    let puzzle =
        Some(&trace.puzzle).filter(|puzzle| !read::FamilyPlugin::is_built_in(puzzle.kind()))?;
    let restated = families::restate(puzzle)?;
    let own = |cell| puzzle.graph().cell_at(restated.graph().position(cell));
    let grid = restated.spell(restated.graph().cells().map(|c| trace.grid[own(c)?.index()]));
    Some(Restated { puzzle: restated.to_json(), grid })
}

impl Trace {
    /// The trace as one line of JSON, as `hence explain --format json` writes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a trace holds nothing that JSON cannot")
    }

    /// Reads a stored trace. That checks its form alone; [`Trace::verify`] checks what it claims.
    pub fn from_json(text: &str) -> Result<Trace, TraceError> {
        let wire = WireTrace::parse(text, parse::json_cause)?;
        // A trace that restates its puzzle is an outside family's, whatever its kind is called here.
        let (kind, options) = (&*wire.kind.0, read::Options::default().with_kind(&wire.kind.0));
        let is_linked = options.check().is_ok() && !read::FamilyPlugin::is_built_in(kind);
        let (puzzle, restated) = match &wire.declared {
            Some(_) if is_linked => (read::from_json(&wire.puzzle, &options), false),
            Some(Restated { puzzle, .. }) => {
                let detected = |_| read::from_json(puzzle, &read::Options::default());
                (read::from_trace("custom", puzzle).or_else(detected), true)
            }
            None => (read::from_trace(kind, &wire.puzzle), false),
        };
        let puzzle =
            puzzle.map_err(|fault| format!("its puzzle cannot be read: {}", fault.cause))?;
        wire.resolve(puzzle, restated, Rule::stored_name)
    }

    /// Re-proves every step, and every claim about how the trace ends. A rule that is linked in is
    /// held to its own shape, whatever the trace declares.
    ///
    /// ```
    /// let mut solver = hence::Solver::new("basic".parse()?);
    /// let stored = solver.explain(&"1..4.4..2..3..2.".parse()?).to_json();
    /// assert!(hence::Trace::from_json(&stored)?.verify().is_complete());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self) -> Verification {
        let (rules, mut trusted) = self.rules();
        let mut found = self.check(&rules);
        // Format 1 cut a trace down to what its proofs need, which can be less than its shapes do.
        if !found.is_valid() && self.method.is_format_1 && self.outcome == Outcome::Partial {
            let declared = self.method.declared.iter().map(|(name, declared)| (&**name, *declared));
            (found, trusted) = (self.check(&declared.collect()), true);
        }
        found.trusts.extend(trusted.then_some(Trust::Rules));
        found
    }

    /// What the rules are held to, and whether that is only the trace's word for some of them.
    fn rules(&self) -> (Rules<'_>, bool) {
        let (mut rules, mut trusted) = (Rules::new(), false);
        for name in self.steps.chunk_by(|a, b| a.rule == b.rule).map(|run| run[0].rule()) {
            if !rules.contains_key(name)
                && let Some(&declared) = self.method.declared.get(name)
            {
                let held = Rule::with_origin(name, declared.origin()).map(Declared::of);
                trusted |= held.is_none();
                let held = held.unwrap_or(declared);
                let assumes_unique = held.assumes_unique && declared.assumes_unique;
                rules.insert(name, Declared { assumes_unique, ..held });
            }
        }
        (rules, trusted)
    }

    /// The steps that `cell` needs, ending with the one that places it. None of them can be left
    /// out, and the result verifies.
    ///
    /// It has no steps if the cell was filled from the start, and is `None` if it never is.
    pub fn why(&self, cell: CellId) -> Option<Trace> {
        check::why(self, &self.rules().0, cell)
    }

    /// The position after this many steps.
    pub fn position(&self, steps: usize) -> Grid {
        let mut grid = self.puzzle.grid();
        self.steps.iter().take(steps).for_each(|step| grid.apply(step));
        grid
    }

    /// Compares this trace with another.
    pub fn diff(&self, other: &Trace) -> Diff {
        self.compare(other, |trace| {
            let grid = trace.position(usize::MAX);
            grid.graph().cells().map(|cell| grid.candidates(cell)).collect()
        })
    }
}

impl Method {
    /// `phases` are names and titles. A phase with no name stands for an order without phases.
    pub(crate) fn new<'a>(
        policy: &str,
        phases: impl Iterator<Item = (&'a str, &'a str)>,
        settings: impl Iterator<Item = &'a Setting>,
    ) -> Method {
        let phases = phases.filter(|(name, _)| !name.is_empty());
        let phases = phases.map(|(name, title)| Phase { name: name.into(), title: title.into() });
        let mut method =
            Method { policy: policy.into(), phases: phases.collect(), ..Method::default() };
        for (entry, Setting { rule, values, .. }) in (1..).zip(settings) {
            let name = rule.name().to_owned();
            if !values.is_empty() {
                let names = rule.parameters().iter().map(|parameter| parameter.name.to_owned());
                let values = names.zip(values.iter().copied()).collect();
                method.parameters.push(Parameters { entry, rule: name.clone(), values });
            }
            method.declared.insert(name.clone(), Declared::of(rule));
            method.order.push(name);
        }
        method
    }
}

impl Declared {
    pub(crate) fn of(rule: &Rule) -> Declared {
        let outside = rule.origin() == Origin::Outside;
        Declared {
            shape: rule.shape(),
            assumes_unique: rule.assumes_unique(),
            outside,
            on: rule.on(),
        }
    }
}
