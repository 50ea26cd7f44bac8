//! The list of commands, with their help.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::args::Common;
use super::output::Status;
use super::{
    Error, convert, diff, explain, generate, hint, lab, library, line, manual, position, rate,
    rules, serve, snapshot, solve, steps, verify,
};

/// Solves logic puzzles by deduction, and shows why.
#[derive(Debug, Parser)]
#[command(name = "hence", version, max_term_width = 100, after_help = CLOSING)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const CLOSING: &str = "Example:\n  hence explain @1\n\nExit status: 0 when all went well; 1 when a puzzle is stuck, timed out or \
    has no single solution, a check failed, or traces differ; 2 for bad input or wrong usage.";

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve by deduction, and show each step
    #[command(after_help = "Example:\n  hence explain --order sudokurb --lang fr @1")]
    Explain(explain::Arguments),
    /// Give the answer, and say whether it is unique (may search)
    #[command(after_help = "Example:\n  hence solve --format line @64-78")]
    Solve(solve::Arguments),
    /// List every step that the rules see in a position
    #[command(after_help = "Example:\n  hence steps --order pointing,claiming @1")]
    Steps(steps::Arguments),
    /// Point out a mistake, or give the next step by degrees
    #[command(after_help = "Example:\n  hence hint --level 2 @1")]
    Hint(hint::Arguments),
    /// Work out one nonogram line
    #[command(after_help = "Example:\n  hence line '2 4 2' '???.???#????'")]
    Line(line::Arguments),
    /// Say how hard puzzles are
    #[command(after_help = "Example:\n  hence rate --format line @64-78")]
    Rate(rate::Arguments),
    /// Re-prove stored traces
    #[command(after_help = "Example:\n  hence explain --format json @1 | hence verify -")]
    Verify(verify::Arguments),
    /// Show where two traces part
    #[command(after_help = "Example:\n  hence explain --format json @1 > default.json\n  \
        hence explain --format json --order hodoku @1 > hodoku.json\n  \
        hence diff default.json hodoku.json")]
    Diff(diff::Arguments),
    /// Hold each puzzle of a folder to its stored trace
    #[command(
        after_help = "Example:\n  mkdir corpus && hence convert @1-5 --to json > corpus/easy.jsonl\n  \
        hence snapshot corpus --order basic --update\n  \
        hence snapshot corpus --order basic"
    )]
    Snapshot(snapshot::Arguments),
    /// Write out a position of a trace, as input for any command
    #[command(
        after_help = "Example:\n  hence explain --format json @1 | hence position - --step 5"
    )]
    Position(position::Arguments),
    /// Write a puzzle in another format, or make one from a picture
    #[command(after_help = "Example:\n  hence convert @491 --to svg")]
    Convert(convert::Arguments),
    /// Make new puzzles, each with one solution
    #[command(
        after_help = "Examples:\n  hence generate sudoku --symmetry rotational --min 3 --max 4.5\n  \
        hence generate nonogram --size 20x15 --colours 3 --seed 7\n  \
        hence generate sudoku --needs x-wing --position | hence hint -"
    )]
    Generate(generate::Arguments),
    /// The numbered collection, your own puzzles and your saved games
    #[command(subcommand, after_help = "Example:\n  hence library list @64-78")]
    Library(library::Command),
    /// Run experiments on orders and policies
    #[command(
        subcommand,
        after_help = "Example:\n  hence lab compare --order default --order hodoku @64-78"
    )]
    Lab(lab::Command),
    /// Open the workbench in a browser
    #[command(after_help = "Example:\n  hence serve --order sudokurb @24")]
    Serve(serve::Arguments),
    /// List, read about, check, question and start rules
    #[command(subcommand, after_help = "Example:\n  hence rules show x-wing")]
    Rules(rules::Command),
    /// Write a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  hence completions bash > hence.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages
    #[command(after_help = "Examples:\n  hence man > hence.1\n  hence man --out man1")]
    Man(manual::Arguments),
}

/// Runs the command that these arguments name.
pub(super) fn run(arguments: impl Iterator<Item = OsString>) -> Result<Status, Error> {
    let matches = Cli::command().get_matches_from(arguments);
    let Cli { command, mut common } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // A clash between plugins is reported whatever the command.
    crate::rule::Rule::all()?;
    common.settle_format(matches.subcommand_name().unwrap_or_default())?;
    let ran = match command {
        Command::Explain(args) => explain::run(&args, &common),
        Command::Solve(args) => solve::run(&args, &common),
        Command::Steps(args) => steps::run(&args, &common),
        Command::Hint(args) => hint::run(&args, &common),
        Command::Line(args) => line::run(&args, &common),
        Command::Rate(args) => rate::run(&args, &common),
        Command::Verify(args) => verify::run(&args, &common),
        Command::Diff(args) => diff::run(&args, &common),
        Command::Snapshot(args) => snapshot::run(&args, &common),
        Command::Position(args) => position::run(&args, &common),
        Command::Convert(args) => convert::run(&args, &common),
        Command::Generate(args) => generate::run(&args, &common),
        Command::Library(command) => library::run(&command, &common),
        Command::Lab(command) => lab::run(&command, &common),
        Command::Serve(args) => serve::run(&args, &common),
        Command::Rules(command) => rules::run(&command, &common),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
        Command::Man(args) => manual::pages(Cli::command(), &args),
    };
    let Err(Error::Read(error)) = ran else { return ran };
    let mut out = super::output::Output::default();
    out.unreadable(&error, common.lang());
    out.finish()
}
