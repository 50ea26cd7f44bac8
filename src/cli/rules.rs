//! `hence rules`

use super::args::{Common, Format};
use super::batch;
use super::output::{Output, Status};
use super::{Error, catalogue, input, scaffold, why};
use crate::Order;
use crate::rule::Rule;
use crate::testing::{Report, RuleCheck};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// List the rules, easiest first, or those of an order
    #[command(after_help = "Example:\n  hence rules list --order basic")]
    List {
        /// Write the whole catalogue, with manuals and examples, in Markdown
        #[arg(long, conflicts_with = "format")]
        markdown: bool,
    },
    /// Show a rule's manual, and the rule at work on its example
    #[command(after_help = "Example:\n  hence rules show x-wing")]
    Show {
        /// The rule's name
        #[arg(required = true, value_name = "RULE")]
        rules: Vec<String>,
    },
    /// Try rules on thousands of seeded positions, and shrink any failure
    #[command(after_help = "Example:\n  hence rules check x-wing naked-subset:size=6")]
    Check(Check),
    /// Say why a rule did not fire in a solve
    #[command(after_help = "Example:\n  hence rules why x-wing --order basic @1")]
    Why(why::Arguments),
    /// Start a working rule, here or in a new crate
    #[command(after_help = "Example:\n  hence rules new my-rule --crate my-rules")]
    New(scaffold::Arguments),
}

#[derive(Debug, clap::Args)]
pub(super) struct Check {
    /// The rules, each with any parameters [default: all those of the order]
    #[arg(value_name = "RULE", value_delimiter = ',')]
    rules: Vec<String>,
    /// Also try these puzzles, at the positions that the order takes them through
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    on: Vec<String>,
    /// Where the positions come from
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many positions each family's usual size gets; other sizes and variants get fewer
    #[arg(long, value_name = "N", default_value_t = RuleCheck::POSITIONS as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    positions: u32,
    /// Say how often each rule fired in each size and variant
    #[arg(long)]
    verbose: bool,
}

pub(super) fn run(command: &Command, common: &Common) -> Result<Status, Error> {
    let (mut out, lang) = (Output::default(), common.lang());
    match command {
        Command::List { markdown: true } => out.text(&catalogue::markdown(&listed(common)?)),
        Command::List { .. } => match common.format {
            Format::Text => out.text(&catalogue::table(&listed(common)?, lang)),
            Format::Line => listed(common)?.iter().for_each(|rule| out.line(&[rule.name()])),
            Format::Json => {
                listed(common)?.iter().for_each(|rule| out.json(&catalogue::json(rule, lang)))
            }
        },
        Command::Show { rules } => {
            for name in rules {
                let rule = Rule::named(name)?;
                match common.format {
                    Format::Json => out.json(&catalogue::json(rule, lang)),
                    _ => out.line(&[&catalogue::page(rule, lang, common.narrator())]),
                }
            }
        }
        Command::Check(args) => return check(args, common),
        Command::Why(args) => return why::run(args, common),
        Command::New(args) => out.text(&scaffold::run(args)?),
    }
    out.finish()
}

/// The rules of the order, each once, that serve the kind of puzzle if one is named.
fn listed(common: &Common) -> Result<Vec<&'static Rule>, Error> {
    let (options, mut rules) = (common.read_options()?, Vec::<&Rule>::new());
    for rule in common.chosen_order()?.map_or(Rule::all()?, |order| order.rules().collect()) {
        let serves =
            options.kind.as_deref().is_none_or(|kind| catalogue::families(rule).contains(&kind));
        if serves && rules.iter().all(|earlier| earlier.name() != rule.name()) {
            rules.push(rule);
        }
    }
    Ok(rules)
}

fn check(args: &Check, common: &Common) -> Result<Status, Error> {
    let mut rules = args.rules.clone();
    rules.iter().try_for_each(|rule| Order::single(rule).map(drop))?;
    if rules.is_empty() {
        rules.extend(listed(common)?.iter().map(|rule| rule.name().to_owned()));
    }
    let check = RuleCheck::new(args.seed, args.positions as usize);
    let check = common.timeout.into_iter().fold(check, RuleCheck::with_patience);
    let check = common.read_options()?.kind.as_deref().into_iter().fold(check, RuleCheck::only);
    let (mut out, given) = (Output::default(), input::puzzles(&args.on, common.read_options()?));
    let given = given.filter_map(|read| read.map_err(|it| out.unreadable(&it, common.lang())).ok());
    let check = check.on(given, common.order()?);
    let reading = out.finish()?;
    let checking = batch::run(
        0..rules.len(),
        common.jobs(),
        || (),
        |(), rank, out| match check.run(&rules[rank]) {
            Ok(report) => write(&report, args.verbose, common.format, out),
            Err(error) => out.error(Status::Invalid, error),
        },
    );
    Ok(checking?.max(reading))
}

fn write(report: &Report, verbose: bool, format: Format, out: &mut Output) {
    out.fail_unless(report.passed());
    match format {
        Format::Line => {
            out.line(&[report.to_string().lines().next().unwrap_or_default()]);
            for warning in report.warnings.iter().filter(|_| report.passed()) {
                out.note(format!("warning: {}: {warning}", report.rule));
            }
        }
        Format::Text => {
            out.line(&[&report.to_string()]);
            for (label, tally) in report.tallies.iter().filter(|_| verbose) {
                out.line(&[&format!(
                    "        {label:28}{:>5} of {}",
                    tally.fired, tally.positions
                )]);
            }
        }
        Format::Json => out.json(&crate::json::report(report)),
    }
}
