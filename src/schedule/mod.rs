//! Scheduling: which rule looks where, and when.
//!
//! An [`Order`] lists the rules. The [`Worklist`] keeps, for each of them, the keys that have
//! changed since it last looked. A [`Policy`] picks among them, and the engine scans, applies what
//! was found and wakes what that touched.

mod binary;
mod engine;
mod lines;
mod meter;
mod order;
mod order_file;
mod order_insertion;
mod policies;
mod policy;
mod prober;
mod pruning;
mod queues;
mod short;
mod worklist;

pub(crate) use engine::{Basis, Engine, HARD, Halt, Uniqueness};
pub(crate) use meter::{Meter, Price, Usage};
pub(crate) use order::Tier;
pub use order::{Order, OrderError, Preset};
pub(crate) use policies::Priority;
pub use policy::{Policy, PolicyPlugin, Task};
pub use prober::{Probe, Prober};
pub(crate) use short::Short;
pub use worklist::Worklist;
