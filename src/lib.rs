//! Hence solves logic puzzles by deduction, and shows why.
//!
//! ```
//! use hence::{Lang, Narrator, Order, Outcome, Solver};
//!
//! let puzzle = "1..4.4..2..3..2.".parse()?;
//! let trace = Solver::new(Order::all()?).explain(&puzzle);
//! assert_eq!(trace.outcome(), Outcome::Solved);
//! println!("{}", Narrator::new(Lang::En).trace(&trace));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] compiles into a [`graph`] of cells and units. Rules, declared with [`rule!`] in any
//! crate, fire from a worklist in some [`Order`]. Each [`Step`](step::Step) of the [`Trace`] carries
//! a reason that [`Trace::verify`] can re-prove.
//!
//! | To | Start at |
//! |---|---|
//! | solve, explain, hint and rate | [`Solver`], [`Narrator`], [`rating`] |
//! | write a rule | [`rule!`], [`prelude`] |
//! | add a kind of clue | [`clue!`], [`mod@clue`] |
//! | check a rule, and snapshot a trace | [`testing`] |
//! | add a pencil genre | [`genre::Genre`] |
//! | add any other family of puzzles | [`read::Family`], [`puzzle::Layout`], [`graph::GraphBuilder`] |
//! | run an experiment, or write a policy | [`lab`], [`schedule::Policy`] |
//! | get puzzles | [`read::Reader`], [`generate`], [`library`] |
//! | bind another language | [`json`], [`in_parallel`], [`Interrupt`], [`rule::Declaration::at_run_time`] |
//!
//! The default feature `cli` is the command. It enables `web`, the workbench, and `store`, the
//! user's own puzzles. With `default-features = false` the crate is pure Rust.

// A few internals serve only the command. The default build lints them all.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The built-in rules name this crate as any other crate's rules would.
extern crate self as hence;

mod chance;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod clock;
pub mod clue;
#[path = "../clues/mod.rs"]
mod clues;
mod columns;
mod cpu;
mod draft;
mod facade;
mod families;
mod gauge;
pub mod generate;
#[cfg(not(test))]
#[path = "../genres/mod.rs"]
mod genres;
pub mod graph;
mod hint;
mod interrupt;
pub mod json;
pub mod lab;
mod language;
pub mod library;
mod parse;
mod plugin;
mod pool;
pub mod puzzle;
pub mod rating;
pub mod read;
mod refute;
mod review;
pub mod rule;
// The rules' own unit tests run in `tests/public_api.rs`, so the library's need not compile them.
#[cfg(not(test))]
#[path = "../rules/mod.rs"]
mod rules;
pub mod schedule;
pub mod search;
mod solver;
pub mod state;
pub mod step;
pub mod testing;
mod text;
pub mod trace;
mod verdict;
#[cfg(feature = "web")]
pub mod web;

pub use families::genre;
pub use hint::Hint;
pub use interrupt::Interrupt;
pub use language::Lang;
pub use pool::in_parallel;
pub use puzzle::Puzzle;
pub use refute::{Clue, Refutation};
pub use review::Redundant;
pub use schedule::Order;
pub use solver::{Solver, Survey};
pub use text::{Degree, Narrator};
pub use trace::{Outcome, Trace};
pub use verdict::Verdict;
pub use {inventory, serde_json, smallvec};

/// What a rule's file needs: `use hence::prelude::*;`.
pub mod prelude {
    pub use crate::graph::{
        Block, ByCell, Candidate, CellId, Cells, Course, Graph, Spots, UnitId, UnitKind, Value,
        Values,
    };
    pub use crate::rule::{CONTINUE, Findings, Flow, Parameter, Telling};
    pub use crate::say;
    pub use crate::state::{Board, Grid, Links, Node, SetId};
    pub use crate::step::{
        Argument, Bounds, Case, Limit, Link, Parting, Pattern, Reason, Set, Shape, Step,
    };
}
