//! Chains of strong and weak links, colouring, and almost locked sets.
//!
//! The chain rules share one kernel. Each spins a `web` of the links that it allows; `reach` finds
//! how far every supposition carries in it, `hunt` traces the shortest chains back, `proof` turns
//! them into steps and `eureka` tells them. The colouring rules share `cluster`.

mod aic;
mod almost_locked;
mod als;
mod cluster;
mod colors;
mod death_blossom;
mod eureka;
mod hunt;
mod medusa;
mod nice_loop;
mod proof;
mod reach;
mod reading;
mod remote_pair;
mod web;
mod wxyz_wing;
mod x_chain;
