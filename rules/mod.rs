//! The built-in rules: one technique, or one family of them, to a file.
//!
//! They use only the public API, as the rules of any other crate would.

mod fish;
mod full_house;
mod fused;
mod hidden_single;
mod hidden_subset;
mod intersection;
mod line_patterns;
mod locked_set;
mod naked_single;
mod naked_subset;
mod out_of_reach;
mod overlap;
mod presets;
mod unique_rectangle;
mod wing;
