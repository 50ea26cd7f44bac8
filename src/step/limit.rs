//! The sizes past which a rule stands aside, because it would cost too much.

use serde::{Deserialize, Serialize};

use crate::{Lang, say};

/// The most of something that a rule takes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// Cells of the puzzle.
    Cells(usize),
    /// Values of the puzzle.
    Values(usize),
    /// Open cells of a position.
    OpenCells(usize),
    /// Candidates of a position that links join into one piece.
    LinkedCandidates(usize),
}

impl Limit {
    /// That it was passed, in words.
    pub fn passed(self, lang: Lang) -> String {
        match self {
            Limit::Cells(n) => {
                say!(lang, "the puzzle has more than {n} cells", "la grille a plus de {n} cases")
            }
            Limit::Values(n) => {
                say!(lang, "the puzzle has more than {n} values", "la grille a plus de {n} valeurs")
            }
            Limit::OpenCells(n) => {
                say!(lang, "more than {n} cells were open", "plus de {n} cases étaient libres")
            }
            Limit::LinkedCandidates(n) => {
                say!(
                    lang,
                    "more than {n} candidates were linked",
                    "plus de {n} candidats étaient liés"
                )
            }
        }
    }
}
