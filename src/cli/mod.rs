//! The command line, as a function, so that a crate of rules has the whole tool with its own in it.
//!
//! ```no_run
//! # mod my_rules {}
//! use my_rules as _;
//!
//! fn main() -> std::process::ExitCode {
//!     hence::cli::main()
//! }
//! ```

mod args;
mod atomic;
mod batch;
mod catalogue;
mod changes;
mod clues;
mod commands;
mod convert;
mod diff;
mod error;
mod explain;
mod generate;
mod hint;
mod input;
mod lab;
mod library;
mod line;
mod manual;
mod output;
mod position;
mod progress;
mod rate;
mod rules;
mod scaffold;
mod serve;
mod snapshot;
mod solve;
mod steps;
mod verify;
mod why;

use std::io::{self, Write};
use std::process::ExitCode;

use error::Error;
use output::Status;

/// Runs the `hence` command on this process's arguments.
pub fn main() -> ExitCode {
    let status = match commands::run(std::env::args_os().map(input::shielded)) {
        Ok(status) => status,
        // Whoever was reading has what they wanted.
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
        Err(error) => {
            // With standard error closed as well, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "error: {error}");
            Status::Invalid
        }
    };
    ExitCode::from(status as u8)
}
