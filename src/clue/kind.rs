//! The `clue!` macro, and the registry of kinds.

use std::sync::LazyLock;

use super::{Compiled, Compiler, Digits, Placed};
use crate::Lang;
use crate::graph::{Graph, Role};
use crate::language::phrase;
use crate::parse::{Fault, fault};
use crate::plugin::{Plugin, nearest, registered};
use crate::puzzle::Decor;

/// Declares a kind of clue and registers it. Its doc comment is its manual.
///
/// The first six keys are required, in this order:
///
/// - `name`: in kebab case. A puzzle file lists a clue as this name, its numbers and its cells.
/// - `usage`: what follows the name. `CELL` is one cell, `CELLS` one or more, and `LINE` two or more.
///   Any other word is a number: `[GAP]` may be left out, and `DIGIT...` is one or more. A kind that
///   needs nothing holds for the whole grid, and `--variant` takes its name.
/// - `role`: what explanations call its units, in both languages.
/// - `examples`: some clues for a 9×9, each without the name. `hence clues check` tries them.
/// - `holds`: its meaning, as a direct test on a full grid that keeps the rules of sudoku.
/// - `compile`: adds the units that say the same.
///
/// The optional keys are [`french`](crate::clue::ClueKind::french) and
/// [`marks`](crate::clue::ClueKind::marks).
///
/// ```
/// use hence::clue::prelude::*;
///
/// hence::clue! {
///     /// Neighbours on the line are never both odd, nor both even.
///     name: "parity-line",
///     usage: "LINE",
///     role: Role::new("parity line", "la ligne de parité", Course::Slant),
///     examples: &["r1c1-r1c3 r2c4"],
///     holds: |clue, grid| grid.of(&clue.cells).windows(2).all(|d| d[0] % 2 != d[1] % 2),
///     compile: |clue, out| out.chain(&clue.cells, &|a, b| (a + b) % 2 == 1),
///     marks: |clue| vec![clue.line(Tint::Red, 16)],
/// }
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// hence::testing::assert_faithful("parity-line");
/// let puzzle: hence::Puzzle = r#"{"size": 4, "clues": ["parity-line r1c1-r1c4"]}"#.parse()?;
/// assert!(puzzle.graph().unit_named("parity line r1c1-r1c4").is_some());
/// # Ok(()) }
/// ```
#[macro_export]
macro_rules! clue {
    (
        $(#[doc = $manual:expr])*
        name: $name:expr, usage: $usage:expr, role: $role:expr, examples: $examples:expr,
        holds: $holds:expr, compile: $compile:expr $(, $key:ident: $value:expr)* $(,)?
    ) => {
        $crate::inventory::submit! {
            $crate::clue::ClueKind::new(
                [$name, $usage, concat!($($manual, "\n"),*), module_path!()],
                $role,
                $examples,
                $holds,
                $compile,
            )
            $(.$key($value))*
        }
    };
}

/// A kind of clue. See [`clue!`](crate::clue!). One from outside takes the place of a built-in kind
/// of its name.
#[derive(Debug)]
pub struct ClueKind {
    name: &'static str,
    french: &'static str,
    usage: &'static str,
    manual: &'static str,
    pub(crate) role: Role,
    examples: &'static [&'static str],
    pub(crate) holds: fn(&Placed<'_>, &Digits) -> bool,
    pub(crate) compile: fn(&Placed<'_>, &mut Compiler<'_>) -> Compiled,
    pub(crate) marks: fn(&Placed<'_>) -> Vec<Decor>,
    built_in: bool,
}

registered!(ClueKind, name);

static LINKED: LazyLock<Vec<&ClueKind>> = LazyLock::new(ClueKind::linked);

impl ClueKind {
    #[doc(hidden)]
    pub const fn new(
        [name, usage, manual, module]: [&'static str; 4],
        role: Role,
        examples: &'static [&'static str],
        holds: fn(&Placed<'_>, &Digits) -> bool,
        compile: fn(&Placed<'_>, &mut Compiler<'_>) -> Compiled,
    ) -> ClueKind {
        let built_in = matches!(module.as_bytes(), [b'h', b'e', b'n', b'c', b'e', b':', ..]);
        let (french, marks) = (name, |_: &Placed<'_>| Vec::new());
        ClueKind { name, french, usage, manual, role, examples, holds, compile, marks, built_in }
    }

    /// What French setters call the kind. Without this, its name stands in.
    pub const fn french(self, french: &'static str) -> ClueKind {
        ClueKind { french, ..self }
    }

    /// What is printed for a clue. Without this, nothing is.
    pub const fn marks(self, marks: fn(&Placed<'_>) -> Vec<Decor>) -> ClueKind {
        ClueKind { marks, ..self }
    }

    /// Every linked kind, by name.
    pub fn all() -> &'static [&'static ClueKind] {
        &LINKED
    }

    /// The kind with this name.
    pub fn named(name: &str) -> Result<&'static ClueKind, Fault> {
        let from = LINKED.partition_point(|kind| kind.name < name);
        let mut found = LINKED[from..].iter().take_while(|kind| kind.name == name);
        match (found.next(), found.next()) {
            (Some(only), None) => Ok(only),
            (Some(_), _) => Err(fault!(
                "two kinds of clue are named `{name}`",
                "deux sortes d'indice s'appellent `{name}`"
            )),
            _ => {
                let advice = match nearest(name, LINKED.iter().map(|kind| kind.name)) {
                    Some(near) => phrase!("did you mean `{near}`?", "vouliez-vous dire `{near}` ?"),
                    None => phrase!(
                        "`hence clues list` has them all",
                        "`hence clues list` les donne toutes"
                    ),
                };
                let name = Fault::quote(name);
                Err(fault!(
                    "{name} is no kind of clue: {advice}",
                    "{name} n'est pas une sorte d'indice : {advice}",
                    advice
                ))
            }
        }
    }

    /// Its name in a puzzle file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What setters call it.
    pub fn title(&self, lang: Lang) -> &'static str {
        lang.pick(self.name, self.french)
    }

    /// How one is written, as in `killer [SUM] CELLS`.
    pub fn usage(&self) -> String {
        [self.name, self.usage].join(" ").trim_end().to_owned()
    }

    /// What it means.
    pub fn manual(&self) -> String {
        self.manual.lines().map(str::trim).collect::<Vec<_>>().join("\n").trim().to_owned()
    }

    /// Some clues for a 9×9, as a puzzle file lists them.
    pub fn examples(&self) -> Vec<String> {
        self.examples.iter().map(|rest| [self.name, rest].join(" ").trim_end().to_owned()).collect()
    }

    /// Whether it holds for a whole grid, and needs no numbers.
    pub fn is_variant(&self) -> bool {
        self.check_arguments(0, 0).is_ok()
    }

    pub(super) fn check_arguments(&self, numbers: usize, cells: usize) -> Result<(), Fault> {
        let (mut allowed, any) = ([(0, 0); 2], Graph::LINE_LIMIT);
        for word in self.usage.split_whitespace() {
            let (is_cell, least, most) = match word {
                "CELL" => (true, 1, 1),
                "CELLS" => (true, 1, any),
                "LINE" => (true, 2, any),
                _ => (
                    false,
                    !word.starts_with('[') as usize,
                    if word.contains("...") { 2 * any } else { 1 },
                ),
            };
            let range = &mut allowed[usize::from(is_cell)];
            *range = (range.0 + least, range.1 + most);
        }
        for ((least, most), (found, what)) in
            allowed.into_iter().zip([(numbers, ["number", "nombre"]), (cells, ["cell", "case"])])
        {
            if !(least..=most).contains(&found) {
                let (usage, plural) = (self.usage(), if found == 1 { "" } else { "s" });
                return Err(fault!(
                    "it has {found} {what}{plural}, and must be `{usage}`",
                    "il y a {found} {what}{plural}, et il faut `{usage}`",
                    what
                ));
            }
        }
        Ok(())
    }
}
