//! The built-in rules: one technique, or one family of them, to a file.
//!
//! They use only the public API, as the rules of any other crate would.

mod aligned_exclusion;
mod chain;
mod clue;
mod colouring;
mod costs;
mod direct;
mod exotic;
mod fillings;
mod fish;
mod forcing;
mod full_house;
mod fused;
mod hidden_single;
mod hidden_subset;
mod intersection;
mod line;
mod links;
mod locked_set;
mod naked_single;
mod naked_subset;
mod pattern;
mod pencil;
mod presets;
mod probing;
mod scale;
mod strays;
mod sum;
mod uniqueness;
mod whip;
mod wing;
mod wxyz_wing;
