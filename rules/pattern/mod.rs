//! Sudoku patterns beyond the basic ones: larger fish, single-digit patterns, sets and templates.
