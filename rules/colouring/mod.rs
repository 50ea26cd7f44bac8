//! Colouring: candidates that are true and false together, in two colours of which one is true.

mod cluster;
mod medusa;
mod one_value;
