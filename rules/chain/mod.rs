//! Chains of strong and weak links, and of almost locked sets.
//!
//! The rules share one kernel. `strong_links` takes from the link graph the links that a technique
//! allows, and adds groups and almost locked sets. `layers` finds how far every supposition carries
//! among them, `search` traces the shortest chains back, `proof` turns those into steps, and
//! `eureka` tells them.

mod aic;
mod almost_locked;
mod als;
mod death_blossom;
mod eureka;
mod layers;
mod nice_loop;
mod proof;
mod remote_pair;
mod search;
mod strong_links;
mod x_chain;
