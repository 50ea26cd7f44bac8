//! Compiles `rules/`, `clues/` and `genres/` as an outside crate, which proves that they use only the
//! public API. The rules' own unit tests run here.
//!
//! This target registers every rule a second time, so nothing in it may read the registry.

#[path = "../clues/mod.rs"]
mod clues;
#[path = "../genres/mod.rs"]
mod genres;
#[path = "../rules/mod.rs"]
mod rules;
