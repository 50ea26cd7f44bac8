//! Compiles `rules/` as an outside crate, which proves that it uses only the public API.
//! The rules' own unit tests run here.
//!
//! This target registers every rule a second time, so nothing in it may read the registry.

#[path = "../rules/mod.rs"]
mod rules;
