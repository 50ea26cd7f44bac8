//! `hence man` and `hence completions`, which are made from the commands' own help.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Command;
use clap_complete::Shell;

use super::Error;
use super::output::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Write a page for every command into this folder [default: the main page, on standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn pages(command: Command, args: &Arguments) -> Result<Status, Error> {
    let command = command.disable_help_subcommand(true);
    match &args.out {
        None => clap_mangen::Man::new(command).render(&mut io::stdout().lock())?,
        Some(folder) => fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(command, folder))
            .map_err(|error| Error::Usage(format!("{folder:?}: cannot write there: {error}")))?,
    }
    Ok(Status::Success)
}

pub(super) fn completions(mut command: Command, shell: Shell) -> Result<Status, Error> {
    // The generator panics if it cannot write, so it is given memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "hence", &mut script);
    io::stdout().lock().write_all(&script)?;
    Ok(Status::Success)
}
