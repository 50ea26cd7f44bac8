//! Sudoku patterns beyond the basic ones: larger fish, single-digit patterns, sets and templates.

mod dual;
mod empty_rectangle;
mod fish;
mod layouts;
mod locked_subset;
mod sue_de_coq;
mod template;
mod turbot;
mod w_wing;
