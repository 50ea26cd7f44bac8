//! Rules that a program gets as it runs, such as those of a scripting language.

use std::fmt;
use std::panic::AssertUnwindSafe;

use super::{CONTINUE, Declaration, Findings, Flow, RegistryError, Rule, Scan, registry};
use crate::graph::WIDTHS;
use crate::state::{Grid, Watch};

type Find = dyn Fn(&Grid, &mut Findings<'_>) -> Flow + Send + Sync;

/// The assertion keeps a [`Rule`] fit for `catch_unwind`, whatever one closure holds.
#[derive(Clone, Copy)]
pub(super) struct Closure(&'static AssertUnwindSafe<Box<Find>>);

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Closure")
    }
}

impl Rule {
    pub(crate) fn is_from_run_time(&self) -> bool {
        self.closure.is_some()
    }
}

impl Declaration {
    /// Starts a rule whose `find` is a closure. It watches the whole grid. What it holds is never
    /// freed, so declare rules by the hundred and not by the million.
    ///
    /// ```
    /// use hence::prelude::*;
    /// use hence::rule::{Declaration, Rule};
    ///
    /// for (most, fingerprint) in [(0, "first draft"), (1, "second draft")] {
    ///     let find = move |grid: &Grid, out: &mut Findings| {
    ///         for cell in grid.graph().cells().filter(|&c| grid.candidates(c).len() <= most) {
    ///             out.conclude(grid.candidates(cell).at(cell), [], Reason::default)?;
    ///         }
    ///         CONTINUE
    ///     };
    ///     let rule = Declaration::at_run_time("draft", "A lone candidate.", 2.3, find);
    ///     rule.fingerprint(fingerprint).register()?;
    ///
    ///     let trace = hence::Solver::new("draft".parse()?).explain(&"1234341221434...".parse()?);
    ///     assert_eq!(trace.steps().len(), 3 * most);
    ///     assert_eq!(Rule::named("draft")?.fingerprint(), Some(fingerprint));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at_run_time(
        name: &'static str,
        manual: &'static str,
        difficulty: f32,
        find: impl Fn(&Grid, &mut Findings<'_>) -> Flow + Send + Sync + 'static,
    ) -> Self {
        let scan: Scan = |grid, first, keys, out| {
            let closure = out.rule().closure;
            out.each_key(first, keys, |_, out| closure.map_or(CONTINUE, |it| (it.0.0)(grid, out)))
        };
        let scans = [scan; WIDTHS.len()];
        let rule = Self::new(name, "run time", manual, difficulty, Watch::Grid, scans, false);
        let find: Box<Find> = Box::new(find);
        Self(Rule { closure: Some(Closure(Box::leak(Box::new(AssertUnwindSafe(find))))), ..rule.0 })
    }

    /// Registers a rule from [`Declaration::at_run_time`], as an outside one. It replaces an earlier
    /// such rule of its name, but not in the orders that have been made already.
    pub fn register(self) -> Result<&'static Rule, RegistryError> {
        let rule = Box::leak(Box::new(self.0));
        registry::register(rule)?;
        Ok(rule)
    }
}
