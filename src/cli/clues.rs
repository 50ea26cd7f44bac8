//! `hence clues`

use serde_json::json;

use super::args::{Common, Format};
use super::output::{Output, Status};
use super::{Error, batch, scaffold};
use crate::Lang;
use crate::clue::ClueKind;
use crate::testing::check_clue;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// List the kinds of clue, and how each is written
    #[command(after_help = "Example:\n  hence clues list")]
    List {
        /// Write the whole catalogue, with manuals and examples, in Markdown
        #[arg(long, conflicts_with = "format")]
        markdown: bool,
    },
    /// Show a kind's manual and its examples
    #[command(after_help = "Example:\n  hence clues show whisper")]
    Show {
        /// The kind's name
        #[arg(required = true, value_name = "KIND")]
        kinds: Vec<String>,
    },
    /// Hold what kinds compile to against their meaning, on seeded grids
    #[command(after_help = "Example:\n  hence clues check thermo arrow")]
    Check {
        /// The kinds [default: all]
        #[arg(value_name = "KIND", value_delimiter = ',')]
        kinds: Vec<String>,
        /// Where the grids come from
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// How many times each example is tried at each size
        #[arg(long, value_name = "N", default_value_t = 40)]
        rounds: u16,
    },
    /// Start a working kind of clue, here or in a new crate
    #[command(after_help = "Example:\n  hence clues new my-line --crate my-clues")]
    New(scaffold::Arguments),
}

fn named(names: &[String]) -> Result<Vec<&'static ClueKind>, Error> {
    names
        .iter()
        .map(|name| ClueKind::named(name).map_err(|fault| Error::Usage(fault.cause)))
        .collect()
}

pub(super) fn run(command: &Command, common: &Common) -> Result<Status, Error> {
    let (mut out, lang) = (Output::default(), common.lang());
    let (kinds, is_full) = match command {
        Command::List { markdown: true } => {
            out.text(&markdown());
            return out.finish();
        }
        Command::New(args) => {
            out.text(&scaffold::clue(args)?);
            return out.finish();
        }
        Command::Check { kinds, seed, rounds } => {
            let kinds = if kinds.is_empty() { ClueKind::all().to_vec() } else { named(kinds)? };
            return batch::run(
                0..kinds.len(),
                common.jobs(),
                || (),
                |(), rank, out| {
                    let report = check_clue(kinds[rank], *seed, usize::from(*rounds));
                    out.fail_unless(report.failure.is_none());
                    match common.format {
                        Format::Text | Format::Line => out.line(&[&report.to_string()]),
                        Format::Json => out.json(&json!({
                            "name": report.kind,
                            "passed": report.failure.is_none(),
                            "kept": report.grids[0],
                            "broken": report.grids[1],
                            "failure": report.failure,
                        })),
                    }
                },
            );
        }
        Command::List { .. } => (ClueKind::all().to_vec(), false),
        Command::Show { kinds } => (named(kinds)?, true),
    };
    let width = kinds.iter().map(|kind| kind.usage().len()).max().unwrap_or(0);
    for kind in kinds {
        let (usage, manual) = (kind.usage(), kind.manual());
        match common.format {
            Format::Json => out.json(&json!({
                "name": kind.name(),
                "french": kind.title(Lang::Fr),
                "usage": usage,
                "variant": kind.is_variant(),
                "manual": manual,
                "examples": kind.examples(),
            })),
            Format::Line => out.line(&[&usage]),
            Format::Text if is_full => {
                let examples: String =
                    kind.examples().iter().map(|it| format!("  \"{it}\",\n")).collect();
                out.line(&[&format!(
                    "{}: {usage}\n\n{manual}\n\nclues = [\n{examples}]\n",
                    kind.title(lang)
                )]);
            }
            Format::Text => {
                let manual = manual.replace('\n', " ");
                let gist = manual.split_inclusive(". ").next().unwrap_or("").trim_end();
                out.line(&[&format!("{usage:width$} "), lang.pick(gist, kind.title(lang))]);
            }
        }
    }
    out.finish()
}

fn markdown() -> String {
    let mut page = "# Kinds of clue\n\n`hence clues list --markdown` writes this page. \
        [Variants](variants.md#clues) says how a puzzle file lists clues.\n\n\
        | Spelling | In French | Meaning | Example |\n|---|---|---|---|\n"
        .to_owned();
    for kind in ClueKind::all() {
        let (usage, manual) = (kind.usage(), kind.manual().replace('\n', " "));
        let example = kind.examples().into_iter().next().unwrap_or_default();
        page += &format!("| `{usage}` | {} | {manual} | `{example}` |\n", kind.title(Lang::Fr));
    }
    page
}
