//! `hence library`

mod list;
mod transfer;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value as Json, json};

use super::args::{Common, Format};
use super::output::{Output, Status};
use super::{Error, input, rate};
use crate::library::{Entry, Game, Selection, Store};
use crate::puzzle::Scene;
use crate::rating::Rater;
use crate::{Lang, Puzzle, say};

/// How long a puzzle may take to rate, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// List puzzles with their ratings and counters
    #[command(
        after_help = "Examples:\n  hence library list --kind sudoku --size 9 --sort runs\n  \
        hence library list --min 9 --format json | hence explain -"
    )]
    List(list::Arguments),
    /// Draw puzzles or saved games, and rate them
    #[command(after_help = "Example:\n  hence library show @24")]
    Show {
        /// Numbers, as in @24 or @64-78, or @game:NAME
        #[arg(required = true, value_name = "NUMBERS")]
        selections: Vec<Selection>,
    },
    /// Add puzzles of your own, and give them numbers
    #[command(after_help = "Example:\n  hence library add --title Lunch 1..4.4..2..3..2.")]
    Add {
        /// A file or a folder of puzzles, `-` for standard input, or a puzzle's own text
        #[arg(required = true, value_name = "INPUT")]
        inputs: Vec<String>,
        /// Set their title
        #[arg(long)]
        title: Option<String>,
    },
    /// Add the puzzles and saved games of an export, or any file of puzzles
    #[command(
        after_help = "Example:\n  hence library export | HENCE_DATA_DIR=club hence library import -"
    )]
    Import {
        /// A file, or `-` for standard input
        #[arg(required = true, value_name = "INPUT")]
        inputs: Vec<String>,
    },
    /// Write your own puzzles and saved games as JSON lines
    #[command(after_help = "Example:\n  hence library export > backup.jsonl")]
    Export {
        /// Only these: numbers, or @game:NAME
        #[arg(value_name = "NUMBERS")]
        selections: Vec<Selection>,
    },
    /// Remove puzzles of your own, or saved games
    #[command(
        after_help = "Example:\n  hence library save Sunday @1\n  hence library remove @game:Sunday"
    )]
    Remove {
        /// Numbers, or @game:NAME
        #[arg(required = true, value_name = "NUMBERS")]
        selections: Vec<Selection>,
    },
    /// Save a position as a game, which is then the input @game:NAME
    #[command(after_help = "Example:\n  hence library save Sunday @1")]
    Save {
        /// Its name
        name: String,
        /// A file with one position, `-` for standard input, or a puzzle's own text
        input: String,
        /// Replace the game that has this name
        #[arg(long)]
        replace: bool,
    },
    /// List the saved games, the latest first
    #[command(after_help = "Example:\n  hence library games")]
    Games,
    /// Say which file holds your own puzzles and saved games
    #[command(after_help = "Example:\n  HENCE_DATA_DIR=club hence library path")]
    Path,
}

pub(super) fn run(command: &Command, common: &Common) -> Result<Status, Error> {
    let (store, mut out, lang) = (Store::locate(), Output::default(), common.lang());
    if common.chosen_order()?.is_some() {
        return Err(Error::Usage(
            "the library's figures take no --order or --without: try `hence rate --order SPEC @24`"
                .into(),
        ));
    }
    match command {
        Command::List(args) => list::run(args, &store, common, &mut out)?,
        Command::Show { selections } => show(selections, &store, common, &mut out)?,
        Command::Add { inputs, title } => {
            transfer::add(inputs, title.as_deref(), &store, common, &mut out)?
        }
        Command::Import { inputs } => transfer::import(inputs, &store, common, &mut out)?,
        Command::Export { selections } => transfer::export(selections, &store, &mut out)?,
        Command::Remove { selections } => {
            let count = store.remove(selections)?;
            let text = say!(lang, "Removed: {count}", "Suppressions : {count}");
            tell(&mut out, common, &text, &count.to_string(), &json!({"removed": count}));
        }
        Command::Save { name, input, replace } => {
            let game = Game::new(name, &position(input, common)?, Json::Null);
            let name = match replace {
                true => store.save(&game).map(|()| game.name)?,
                false => store.add(&[], &[game])?.1.concat(),
            };
            tell_saved(&mut out, common, &name);
        }
        Command::Games => {
            let games = store.games()?;
            if games.is_empty() && matches!(common.format, Format::Text) {
                out.line(&[lang.pick("No game is saved.", "Aucune partie n'est enregistrée.")]);
            }
            for game in games {
                let shape = game.puzzle().map(|puzzle| puzzle.layout().describe(lang));
                let (input, shape) = (format!("@game:{}", game.name), shape.unwrap_or_default());
                let text = format!("{input:30} {shape:24} {}", age(game.saved, lang));
                tell(&mut out, common, &text, &input, &game_json(&game));
            }
        }
        Command::Path => {
            let path = store.path()?.to_string_lossy();
            tell(&mut out, common, &path, &path, &json!({"path": path}));
        }
    }
    out.finish()
}

/// Writes one result in the format that was asked for.
fn tell(out: &mut Output, common: &Common, text: &str, line: &str, json: &Json) {
    match common.format {
        Format::Text => out.line(&[text]),
        Format::Line => out.line(&[line]),
        Format::Json => out.json(json),
    }
}

fn tell_saved(out: &mut Output, common: &Common, name: &str) {
    let input = format!("@game:{name}");
    let text = say!(common.lang(), "Saved as {input}", "Partie enregistrée : {input}");
    tell(out, common, &text, &input, &json!({"game": name}));
}

fn rater(common: &Common) -> Result<Rater, Error> {
    Ok(Rater::new()?.with_timeout(common.timeout.unwrap_or(PATIENCE)))
}

/// An entry's summary. With its puzzle in it, every command reads it as input.
fn entry_json(entry: &Entry, lang: Lang) -> Json {
    let mut json = entry.summary(lang);
    let record = entry.record();
    json["puzzle"] =
        record.get("puzzle").filter(|_| record["title"].is_null()).unwrap_or(record).clone();
    json
}

fn game_json(game: &Game) -> Json {
    let Game { name, saved, position, .. } = game;
    json!({"game": name, "saved": saved, "kind": position["kind"], "puzzle": position})
}

fn show(
    selections: &[Selection],
    store: &Store,
    common: &Common,
    out: &mut Output,
) -> Result<(), Error> {
    let (lang, mut rater) = (common.lang(), rater(common)?);
    let mut show = |name: String, puzzle: Puzzle, json: Json| match common.format {
        Format::Json => out.json(&json),
        Format::Line => out.line(&[&puzzle.to_input()]),
        Format::Text => {
            let (grid, rating) = (puzzle.grid(), rater.rate(&puzzle));
            let drawing = Scene::new(&puzzle, &grid, common.narrator().is_colour()).draw();
            let title = json["title"].as_str().map_or(String::new(), |title| format!(" — {title}"));
            let (shape, figures) = (puzzle.layout().describe(lang), rate::figures(&rating, lang));
            out.text(&format!("{name}  {shape}{title}\n{drawing}{figures}\n"));
        }
    };
    for selection in selections {
        match selection {
            Selection::Numbers(numbers) => {
                for entry in store.select(numbers)? {
                    show(format!("@{}", entry.number()), entry.puzzle()?, entry_json(&entry, lang));
                }
            }
            Selection::Game(name) => {
                let game = store.game(name)?;
                show(format!("@game:{name}"), game.puzzle()?, game_json(&game));
            }
        }
    }
    Ok(())
}

fn position(input: &str, common: &Common) -> Result<Puzzle, Error> {
    let mut reader = input::puzzles(&[input.to_owned()], common.read_options()?);
    match (reader.next().transpose()?, reader.next().transpose()?) {
        (Some(puzzle), None) => Ok(puzzle),
        _ => Err(Error::Usage("a game is one position, and the input has more".into())),
    }
}

/// How long ago a time was, which needs no time zone.
fn age(seconds: i64, lang: Lang) -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |now| now.as_secs() as i64);
    let minutes = now.saturating_sub(seconds) / 60;
    let (hours, days) = (minutes / 60, minutes / 60 / 24);
    match (minutes, hours) {
        (..1, _) => say!(lang, "just now", "à l'instant"),
        (_, ..2) => say!(lang, "{minutes} min ago", "il y a {minutes} min"),
        (_, ..48) => say!(lang, "{hours} hours ago", "il y a {hours} heures"),
        _ => say!(lang, "{days} days ago", "il y a {days} jours"),
    }
}
