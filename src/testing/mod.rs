//! Tools for testing rules and kinds of clue, here or in any crate that has some.
//!
//! ```no_run
//! # macro_rules! tests { ($($t:tt)*) => {} } tests! {
//! #[test]
//! fn my_rule() {
//!     hence::testing::assert_sound("my-rule");
//!     hence::assert_example!("my-rule");
//!     hence::assert_trace!("sunday", include_str!("sunday.txt"), "basic,my-rule");
//! }
//! # }
//! ```
//!
//! A snapshot is a trace's compact text, one step to a line:
//!
//! ```
//! let text = hence::testing::trace("1234341221434...", "naked-single");
//! assert!(text.contains("naked-single r4c2=3 | count r4c2"));
//! ```
//!
//! The two macros need `insta` among the crate's dependencies, and keep their snapshots in its
//! top-level `snapshots/`.

mod clue_check;
mod near_miss;
mod positions;
mod report;
mod rule_check;
mod shrink;
mod trial;

use std::sync::LazyLock;

pub use clue_check::{ClueReport, check_clue};
pub use report::{Defect, Failure, Report, Tally};
pub use rule_check::RuleCheck;
pub(crate) use shrink::halving;
pub(crate) use trial::catching;

use crate::rule::Rule;
use crate::{Order, Puzzle, Solver};

/// Runs `hence rules check` on one rule, and panics with its report unless it passes.
///
/// ```
/// hence::testing::assert_sound("overlap");
/// ```
#[track_caller]
pub fn assert_sound(rule: &str) {
    static CHECK: LazyLock<RuleCheck> = LazyLock::new(RuleCheck::default);
    match CHECK.run(rule) {
        Ok(report) => {
            assert!(report.passed(), "{report}");
            report.warnings.iter().for_each(|warning| eprintln!("warning: {rule}: {warning}"));
        }
        Err(error) => panic!("{error}"),
    }
}

/// Runs `hence clues check` on one kind of clue, and panics with its report unless it passes.
#[track_caller]
pub fn assert_faithful(kind: &str) {
    let kind = crate::clue::ClueKind::named(kind).unwrap_or_else(|fault| panic!("{fault}"));
    let report = check_clue(kind, 1, 40);
    assert!(report.failure.is_none(), "{report}");
}

/// The compact trace of a puzzle under an order, both given as text. Panics if either is bad, or if
/// the trace does not verify.
#[track_caller]
pub fn trace(puzzle: &str, order: &str) -> String {
    let puzzle: Puzzle = puzzle.parse().unwrap_or_else(|error| panic!("{error}"));
    let order: Order = order.parse().unwrap_or_else(|error| panic!("{error}"));
    let trace = Solver::new(order).explain(&puzzle);
    if let Some(flaw) = trace.verify().flaw {
        panic!("the trace does not verify: {flaw}\n{}", trace.compact());
    }
    trace.compact()
}

/// The compact trace of one rule alone on its own example. Panics if it has none.
#[track_caller]
pub fn example(rule: &str) -> String {
    let example = Rule::named(rule).unwrap_or_else(|error| panic!("{error}")).example();
    trace(example.unwrap_or_else(|| panic!("the rule `{rule}` has no example")), rule)
}

/// Snapshots the trace of a puzzle under an order, as `snapshots/NAME.snap`.
///
/// The arguments are the name, the puzzle's text and what `--order` takes. The snapshot holds the
/// deductions alone, so rewording a rule, or adding one that the order lacks, leaves it unchanged.
#[macro_export]
macro_rules! assert_trace {
    ($name:expr, $puzzle:expr, $order:expr $(,)?) => {
        $crate::assert_trace!(@compact $name, $crate::testing::trace($puzzle, $order))
    };
    (@compact $name:expr, $compact:expr) => {
        ::insta::with_settings!({
            snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            ::insta::assert_snapshot!(::std::string::ToString::to_string(&$name), $compact)
        })
    };
}

/// Snapshots the trace of a rule alone on its own example, as `snapshots/RULE.snap`.
#[macro_export]
macro_rules! assert_example {
    ($rule:expr $(,)?) => {
        $crate::assert_trace!(@compact $rule, $crate::testing::example($rule))
    };
}
