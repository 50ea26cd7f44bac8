//! How a value is written, drawn and spoken of.

use crate::Lang;

/// How a value is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub(super) glyph: char,
    pub(crate) adjective: Option<(String, String)>,
    pub(crate) colour: Option<u32>,
    pub(crate) meaning: Option<&'static Meaning>,
}

impl Symbol {
    /// A value that is written as this character.
    pub fn new(glyph: char) -> Self {
        Self { glyph, adjective: None, colour: None, meaning: None }
    }

    /// Makes pictures paint a cell with this value in a colour, given as `0xRRGGBB`.
    pub fn colour(self, rgb: u32) -> Self {
        Self { colour: Some(rgb), ..self }
    }

    /// Adds what a cell with this value is said to be, in English and in French: "filled", "remplie".
    pub fn adjective(self, en: &str, fr: &str) -> Self {
        Self { adjective: Some((en.to_owned(), fr.to_owned())), ..self }
    }

    /// Says what it stands for. Two values that do make a [binary](super::Graph::is_binary) graph.
    pub fn means(self, meaning: &'static Meaning) -> Self {
        Self { meaning: Some(meaning), ..self }
    }
}

/// What one of the two values of a binary graph stands for, such as a star or the lack of one.
#[derive(Debug, PartialEq, Eq)]
pub struct Meaning {
    pub(crate) look: Look,
    words: [[&'static str; 4]; 2],
}

impl Meaning {
    /// Each language gives a noun and its plural, then what is said of one cell and of several:
    /// `["star", "stars", "is a star", "are stars"]`.
    pub const fn new(look: Look, en: [&'static str; 4], fr: [&'static str; 4]) -> Meaning {
        Meaning { look, words: [en, fr] }
    }

    pub(crate) fn noun(&self, lang: Lang, plural: bool) -> &'static str {
        self.words[lang.pick(0, 1)][usize::from(plural)]
    }

    pub(crate) fn predicate(&self, lang: Lang, plural: bool) -> &'static str {
        self.words[lang.pick(0, 1)][2 + usize::from(plural)]
    }
}

/// How a value with a [`Meaning`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// A small cross, which a finished grid leaves out.
    Cross,
    /// A ring around what is printed in the square, which a finished grid leaves out.
    Ring,
    /// A star.
    Star,
    /// A bulb.
    Bulb,
    /// A dark square.
    Shade,
    /// A line along an edge.
    Line,
    /// Its own character.
    Glyph,
}

impl Look {
    /// Whether it only notes that nothing is there.
    pub(crate) fn is_note(self) -> bool {
        matches!(self, Look::Cross | Look::Ring)
    }
}
