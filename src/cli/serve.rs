//! `hence serve`

use std::io::{self, Write};

use super::args::Common;
use super::output::Status;
use super::{Error, input};
use crate::library::Store;
use crate::web::{Server, Workbench};

/// The port that is tried first. A browser keeps its settings for each port, so it pays to have one.
const PORT: u16 = 7437;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The puzzle to open first: a file, its own text, or a library number [default: the last game, or @1]
    input: Option<String>,
    /// The port on 127.0.0.1; 0 takes any free one [default: 7437, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let puzzle =
        input::puzzles(args.input.as_slice(), common.read_options()?).next().transpose()?;
    let order = common.order()?;
    let start = |port| {
        let workbench = Workbench::new(order.clone(), Store::locate()).with_puzzle(puzzle.clone());
        Server::start(workbench.with_lang(common.lang).with_timeout(common.timeout), port)
    };
    let server = args.port.map_or_else(|| start(PORT).or_else(|_| start(0)), start);
    let server = server.map_err(|error| {
        Error::Usage(format!("cannot listen on port {}: {error}", args.port.unwrap_or(PORT)))
    })?;
    writeln!(io::stdout(), "{}", server.url())?;
    let opened = args.no_open || open::that_detached(server.url()).is_ok();
    let advice = if opened { "" } else { "No browser could be opened: go to that address. " };
    // The server is of use even if nobody reads this.
    let _ = writeln!(io::stderr(), "{advice}Press Ctrl+C to stop.");
    server.wait()?;
    Ok(Status::Success)
}
