//! What people call units.

use std::fmt;

use super::{Position, Unit};
use crate::Lang;
use crate::language::Worded;

/// How a unit lies in the grid. Techniques that tell lines from boxes go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Course {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
    /// Along a diagonal.
    Slant,
    /// Over a patch of the grid, such as a box.
    Area,
}

/// Some words in English and in French, in which `{at}`, `{row}`, `{column}` and `{n}` stand for the
/// square and the number of a [clue](super::GraphBuilder::clue).
pub type Template = &'static [&'static str; 2];

/// What people call a sort of unit, and how such units lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub(crate) name: &'static str,
    pub(crate) french: &'static str,
    course: Course,
    called: Option<Template>,
    broken: Option<Template>,
}

impl Role {
    /// A row.
    pub const ROW: Role = Role::new("row", "la ligne", Course::Across);
    /// A column.
    pub const COLUMN: Role = Role::new("column", "la colonne", Course::Down);

    /// A role with an English name, and a French one that includes its article.
    pub const fn new(name: &'static str, french: &'static str, course: Course) -> Role {
        Role { name, french, course, called: None, broken: None }
    }

    /// Names its units after their clues, as in `the {n} at {at}`. No two may come to one name.
    pub const fn called(self, name: Template) -> Role {
        Role { called: Some(name), ..self }
    }

    /// Says what is wrong when one of its units cannot be met, as in `{at} cannot be lit`.
    pub const fn broken(self, clause: Template) -> Role {
        Role { broken: Some(clause), ..self }
    }

    pub(crate) fn course(self) -> Course {
        self.course
    }
}

impl Unit {
    /// The English name of its role, such as `row`.
    #[inline]
    pub fn role(&self) -> &'static str {
        self.role.name
    }

    /// The square and the number of its [clue](super::GraphBuilder::clue), if it has one.
    #[inline]
    pub fn printed(&self) -> Option<(Position, u32)> {
        self.printed
    }

    /// What is wrong when it cannot be met, if its role says.
    pub(crate) fn failure(&self, lang: Lang) -> Option<String> {
        Some(self.filled(self.role.broken?, lang))
    }

    fn filled(&self, template: Template, lang: Lang) -> String {
        let (at, number) = self.printed.unwrap_or((Position { row: 0, column: 0 }, 0));
        let mut parts = lang.pick(template[0], template[1]).split(['{', '}']);
        let mut text = parts.next().unwrap_or("").to_owned();
        while let (Some(key), Some(rest)) = (parts.next(), parts.next()) {
            text += &match key {
                "at" => at.name(lang),
                "row" => (u32::from(at.row) + 1).to_string(),
                "column" => (u32::from(at.column) + 1).to_string(),
                _ => number.to_string(),
            };
            text += rest;
        }
        text
    }
}

impl Worded for Unit {
    fn words(&self, lang: Lang) -> String {
        match (&self.name, self.role.called) {
            (Some((en, fr)), _) => lang.pick(en, fr).clone(),
            (None, Some(template)) => self.filled(template, lang),
            _ => format!("{} {}", lang.pick(self.role.name, self.role.french), self.number),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(Lang::En))
    }
}
