//! `pyhence._native`: the Rust half of the Python package. Results cross as the command's JSON, and
//! `pyhence/` makes objects of them.

mod batch;
mod call;
mod generate;
mod input;
mod lab;
mod rule;
mod view;

use pyo3::prelude::*;

#[cfg(feature = "allocator")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Batch, explain, hint, rate, read, solve, verify};
    #[pymodule_export]
    use crate::generate::generate;
    #[pymodule_export]
    use crate::lab::{experiment, merge, report, table};
    #[pymodule_export]
    use crate::rule::{check, register, reserved, rules};
    #[pymodule_export]
    use crate::view::{Puzzle, Trace};
}
