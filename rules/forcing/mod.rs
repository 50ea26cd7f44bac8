//! Forcing chains, and the other techniques of Sudoku Explainer's scale.
//!
//! The chains share one kernel. A position becomes a `web`; a `flood` finds linear chains on it, a
//! `branch` follows one supposition, and a `search` compares branches. Each yields a `proof`.

mod aligned;
mod branch;
mod branching;
mod bug;
mod canonical;
mod deadly;
mod direct;
mod flood;
mod linear;
mod nested;
mod patterns;
mod proof;
mod search;
mod unique_loop;
mod web;
mod witness;
mod wording;
