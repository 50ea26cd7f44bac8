//! What the user says about an input.

use super::{Fault, fault};

/// What the user says about an input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) kind: Option<String>,
    variants: Vec<String>,
    symbols: Option<String>,
    boxes: Option<(usize, usize)>,
    pub(crate) extension: String,
}

impl Options {
    /// Reads the input as this kind of puzzle, whatever it looks like.
    pub fn with_kind(self, kind: &str) -> Options {
        Options { kind: Some(kind.to_lowercase()), ..self }
    }

    /// Adds a variant, such as `diagonals`.
    pub fn with_variant(mut self, variant: &str) -> Options {
        self.variants.push(variant.trim().to_lowercase());
        self
    }

    /// Says which symbols a grid's values are written in, such as `0123456789ABCDEF`. Their number
    /// settles its size.
    pub fn with_symbols(self, symbols: &str) -> Options {
        Options { symbols: Some(symbols.trim().to_uppercase()), ..self }
    }

    /// Says how many rows and columns a box has, where a grid does not draw its boxes.
    pub fn with_boxes(self, rows: usize, columns: usize) -> Options {
        Options { boxes: Some((rows, columns)), ..self }
    }

    /// The rows and columns of a box, if they were stated.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// The symbols, if they were stated.
    pub fn symbols(&self) -> Option<&str> {
        self.symbols.as_deref()
    }

    /// The variants that were asked for.
    pub fn variants(&self) -> &[String] {
        &self.variants
    }

    /// Refuses any variant, for a kind of puzzle that has none.
    pub fn refuse_variants(&self, kind: &str) -> Result<(), Fault> {
        match self.variants.first() {
            Some(variant) => Err(fault!(
                "{kind} has no variant `{variant}`",
                "ce genre de grille n'a pas de variante `{variant}`"
            )),
            None => Ok(()),
        }
    }

    /// The extension of the input's file, in lower case. It is empty if there is none.
    pub fn extension(&self) -> &str {
        &self.extension
    }
}
