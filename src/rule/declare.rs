//! The `rule!` macro, and the optional keys that it accepts.

use super::{Parameter, Rule, Scan, Telling};
use crate::graph::{Graph, UnitKind, WIDTHS};
use crate::state::Watch;
use crate::step::{Limit, Shape};

/// Declares a rule and registers it. Its doc comment is its manual.
///
/// The first four keys are required, in this order:
///
/// - `name`: in kebab case.
/// - `difficulty`: its place in the `default` order. Sudoku rules use Sudoku Explainer's scale.
/// - `watches`: a [`Watch`](crate::state::Watch). The rule runs again on a key only after the key
///   has changed, so whatever can give it a new finding there must count as such a change.
/// - `find`: a function `fn(&Grid, KEY, &mut Findings) -> Flow`, where the watch decides the key.
///   It may take a [`Board`](crate::state::Board) in place of the grid, and then stands aside on
///   graphs too large for one.
///
/// The methods of [`Declaration`](crate::rule::Declaration) are the optional keys, in any order.
///
/// ```
/// use hence::prelude::*;
///
/// hence::rule! {
///     /// A cell with one candidate takes it.
///     name: "last-candidate",
///     difficulty: 2.3,
///     watches: Cell,
///     find: find,
///     on: UnitKind::AllDifferent,
/// }
///
/// fn find(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
///     if let Some(value) = grid.candidates(cell).single() {
///         out.place(cell, value, || Reason::count([Set::Cell(cell)], []))?;
///     }
///     CONTINUE
/// }
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut solver = hence::Solver::new("last-candidate".parse()?);
/// assert_eq!(solver.explain(&"1234341221434...".parse()?).steps().len(), 3);
/// # Ok(()) }
/// ```
#[macro_export]
macro_rules! rule {
    (
        $(#[doc = $manual:expr])*
        name: $name:expr, difficulty: $difficulty:expr, watches: $watch:ident, find: $find:expr
        $(, $key:ident: $value:expr)* $(,)?
    ) => {
        $crate::inventory::submit! {
            $crate::rule::Declaration::new(
                $name,
                module_path!(),
                concat!($($manual, "\n"),*),
                $difficulty,
                $crate::state::Watch::$watch,
                [
                    $crate::rule!(@scan 0 $watch $find),
                    $crate::rule!(@scan 1 $watch $find),
                    $crate::rule!(@scan 2 $watch $find),
                ],
                $crate::rule!(@board $watch $find),
            )
            $(.$key($value))*
            .finish()
        }
    };
    (@scan $width:literal $watch:ident $find:expr) => {
        |grid, first, keys, out| {
            let board = $crate::state::Board::<{ $crate::graph::WIDTHS[$width] }>::new(grid);
            out.each_key(first, keys, $crate::rule!(@find board $watch $find))
        }
    };
    (@board Grid $find:expr) => {
        $crate::rule::key::keyless_takes_board($find)
    };
    (@board $watch:ident $find:expr) => {
        $crate::rule::key::takes_board($find)
    };
    (@find $board:ident Grid $find:expr) => {
        |_, out| $find(&$board, out)
    };
    (@find $board:ident $watch:ident $find:expr) => {
        |key, out| $find(&$board, $crate::rule::key::$watch::new(key), out)
    };
}

/// The type of key that goes with each watch, and what a `find` with such a key takes first.
#[doc(hidden)]
pub mod key {
    use crate::graph::WIDTHS;
    pub use crate::graph::{
        CellId as Cell, CellId as LastCandidate, UnitId as LastPlace, UnitId as Unit, Value,
    };
    use crate::rule::{Findings, Flow};
    use crate::state::View;

    pub const fn takes_board<V: View<{ WIDTHS[0] }>, K>(
        find: impl Fn(&V, K, &mut Findings) -> Flow,
    ) -> bool {
        std::mem::forget(find);
        V::IS_BOARD
    }

    pub const fn keyless_takes_board<V: View<{ WIDTHS[0] }>>(
        find: impl Fn(&V, &mut Findings) -> Flow,
    ) -> bool {
        std::mem::forget(find);
        V::IS_BOARD
    }
}

/// The optional keys of [`rule!`](crate::rule!). Write `title: "X-Wing"` for `.title("X-Wing")`.
#[derive(Debug)]
pub struct Declaration(pub(super) Rule);

impl Declaration {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        module: &'static str,
        manual: &'static str,
        difficulty: f32,
        watch: Watch,
        scans: [Scan; WIDTHS.len()],
        takes_board: bool,
    ) -> Self {
        Self(Rule {
            name,
            module,
            manual,
            difficulty,
            watch,
            // The scans that are left out here are never compiled.
            scans: if takes_board { scans } else { [scans[0]; WIDTHS.len()] },
            takes_board,
            title: None,
            french_title: None,
            on: None,
            suits: None,
            limits: &[],
            shape: Shape::ANY,
            assumes_unique: false,
            propagates: false,
            probes: false,
            last_resort: &[],
            in_default: true,
            parameters: &[],
            example: None,
            counter_examples: &[],
            fingerprint: None,
            closure: None,
            wording: None,
        })
    }

    #[doc(hidden)]
    pub const fn finish(self) -> Rule {
        self.0
    }

    /// What players call it. Without this, the name stands in.
    pub const fn title(self, title: &'static str) -> Self {
        Self(Rule { title: Some(title), ..self.0 })
    }

    /// What French players call it. Without this, the title stands in.
    pub const fn french_title(self, title: &'static str) -> Self {
        Self(Rule { french_title: Some(title), ..self.0 })
    }

    /// The kind of unit that it binds to. It runs only on graphs that have such units and, if it
    /// watches units, only on those. Without this, it runs everywhere.
    pub const fn on(self, kind: UnitKind) -> Self {
        Self(Rule { on: Some(kind), ..self.0 })
    }

    /// A further test of the graphs that it has any use on.
    pub const fn suits(self, test: fn(&Graph) -> bool) -> Self {
        Self(Rule { suits: Some(test), ..self.0 })
    }

    /// The most cells or values of a puzzle that it can afford. Past that it does not run, and the
    /// result says so. For a limit on positions, see [`Findings::skip`](super::Findings::skip).
    pub const fn limits(self, limits: &'static [Limit]) -> Self {
        Self(Rule { limits, ..self.0 })
    }

    /// The form and size of its reasons.
    pub const fn shape(self, shape: Shape) -> Self {
        Self(Rule { shape, ..self.0 })
    }

    /// Whether it relies on the puzzle having one solution. It then fires only once a search has
    /// proven that.
    pub const fn assumes_unique(self, assumes_unique: bool) -> Self {
        Self(Rule { assumes_unique, ..self.0 })
    }

    /// Whether the search runs it at every node. That pays only for cheap and fruitful rules, and
    /// verdicts then depend on the rule being sound.
    pub const fn propagates(self, propagates: bool) -> Self {
        Self(Rule { propagates, ..self.0 })
    }

    /// Whether it follows suppositions with [`Prober::within`](crate::schedule::Prober::within), so
    /// that a rule which an order leaves out is left out there too.
    pub const fn probes(self, probes: bool) -> Self {
        Self(Rule { probes, ..self.0 })
    }

    /// Parameters with which `default` and `rate` run it once more, when nothing else finds a step.
    pub const fn last_resort(self, parameters: &'static [(&'static str, usize)]) -> Self {
        Self(Rule { last_resort: parameters, ..self.0 })
    }

    /// Whether the `default` order has it. A rule that only a scale or a preset needs stays out.
    pub const fn in_default(self, in_default: bool) -> Self {
        Self(Rule { in_default, ..self.0 })
    }

    /// The numbers that an order can set. It reads them with
    /// [`Findings::parameter`](super::Findings::parameter).
    pub const fn parameters(self, parameters: &'static [Parameter]) -> Self {
        Self(Rule { parameters, ..self.0 })
    }

    /// A position in which it fires at once, in any format that Hence reads.
    pub const fn example(self, position: &'static str) -> Self {
        Self(Rule { example: Some(position), ..self.0 })
    }

    /// Positions in which it must find nothing, such as near misses of its pattern.
    pub const fn counter_examples(self, positions: &'static [&'static str]) -> Self {
        Self(Rule { counter_examples: positions, ..self.0 })
    }

    /// A text that stands for code that is no part of the program, such as a hash of a script.
    pub const fn fingerprint(self, text: &'static str) -> Self {
        Self(Rule { fingerprint: Some(text), ..self.0 })
    }

    /// Says why a step holds; its conclusions are added at the end of the first line. Without this,
    /// a plain sentence is made from the reason.
    pub const fn wording(self, wording: fn(&Telling<'_>) -> String) -> Self {
        Self(Rule { wording: Some(wording), ..self.0 })
    }
}
