//! Forcing chains, and the other techniques of Sudoku Explainer's scale.
