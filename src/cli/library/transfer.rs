//! `hence library add`, `import` and `export`

use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{rater, tell, tell_saved};
use crate::cli::args::Common;
use crate::cli::batch;
use crate::cli::output::{Output, Status};
use crate::cli::{Error, input};
use crate::library::{Game, Selection, Store};
use crate::parse::fault;
use crate::pool::lock;
use crate::read::{self, Fault, Lines, Options, ReadError, Reader};
use crate::{Puzzle, say};

/// The key that marks a line of an export, and holds the version of its format.
const MARK: &str = "library";
const VERSION: u64 = 1;

/// The longest line of an export. A game's history can be longer than any puzzle.
const LINE_LIMIT: usize = 128 << 20;

/// What a line of an export has under `game`, beside the position.
#[derive(Deserialize)]
struct Saved {
    name: String,
    saved: i64,
    #[serde(default)]
    extra: Json,
}

/// What is to be added.
#[derive(Default)]
struct Additions {
    puzzles: Vec<Result<Puzzle, ReadError>>,
    games: Vec<Game>,
}

pub(super) fn export(
    selections: &[Selection],
    store: &Store,
    out: &mut Output,
) -> Result<(), Error> {
    let (mut entries, mut games) = Default::default();
    if selections.is_empty() {
        (entries, games) = (store.entries()?, store.games()?);
    }
    for selection in selections {
        match selection {
            Selection::Numbers(numbers) => entries.extend(store.select(numbers)?),
            Selection::Game(name) => games.push(store.game(name)?),
        }
    }
    let puzzles = entries.iter().map(|e| (e.record().clone(), "number", json!(e.number())));
    let games = games.into_iter().map(|Game { name, saved, position, extra }| {
        (position, "game", json!({"name": name, "saved": saved, "extra": extra}))
    });
    for (mut line, key, value) in puzzles.chain(games) {
        (line[MARK], line[key]) = (VERSION.into(), value);
        out.json(&line);
    }
    Ok(())
}

pub(super) fn add(
    inputs: &[String],
    title: Option<&str>,
    store: &Store,
    common: &Common,
    out: &mut Output,
) -> Result<(), Error> {
    let (options, mut additions) = (common.read_options()?, Additions::default());
    let titled = |puzzle: Puzzle| title.into_iter().fold(puzzle, Puzzle::with_title);
    additions.puzzles.extend(input::puzzles(inputs, options).map(|read| read.map(titled)));
    additions.keep(store, common, out)
}

pub(super) fn import(
    inputs: &[String],
    store: &Store,
    common: &Common,
    out: &mut Output,
) -> Result<(), Error> {
    let (options, mut additions) = (common.read_options()?, Additions::default());
    for input in &input::expand(inputs) {
        match input::load(input) {
            Ok((name, bytes)) => additions.read(name, &bytes, &options),
            Err(error) => additions.puzzles.push(Err(error)),
        }
    }
    additions.keep(store, common, out)
}

impl Additions {
    /// Reads an export, or else a file of puzzles. An empty library's export is empty.
    fn read(&mut self, name: &str, bytes: &[u8], options: &Options) {
        let is_marked = |line: &[u8]| {
            line.starts_with(b"{")
                && serde_json::from_slice::<Json>(line).is_ok_and(|j| j[MARK].is_number())
        };
        if !bytes.is_empty() && !bytes.split(|&byte| byte == b'\n').any(is_marked) {
            return self.puzzles.extend(Reader::new(name, bytes, options.clone()));
        }
        let mut lines = Lines::new(bytes).with_limit(LINE_LIMIT);
        while let Some((number, text)) = crate::parse::literal::next_object(&mut lines) {
            if let Err(fault) = self.read_line(&text, options) {
                self.puzzles.push(Err(ReadError::new(name, fault.on_line(number))));
            }
        }
        self.puzzles.extend(lines.take_fault().map(|fault| Err(ReadError::new(name, fault))));
    }

    fn read_line(&mut self, text: &str, options: &Options) -> Result<(), Fault> {
        let bad = |error| {
            fault!(
                "bad JSON: {cause}",
                "JSON incorrect : {cause}",
                cause = crate::parse::json_cause(&error)
            )
        };
        let json: Json = serde_json::from_str(text).map_err(bad)?;
        if let Some(version) = json[MARK].as_u64().filter(|&version| version > VERSION) {
            return Err(fault!(
                "this export is version {version}, and needs a newer Hence",
                "cet export est en version {version}, et demande un Hence plus récent"
            ));
        }
        let puzzle = read::from_json(&json, options)?;
        match Option::<Saved>::deserialize(&json["game"]).map_err(bad)? {
            None => self.puzzles.push(Ok(puzzle)),
            Some(Saved { name, saved, extra }) => {
                let game = Game { saved, ..Game::new(&name, &puzzle, extra) };
                game.check().map_err(|error| Fault::new(error.to_string()))?;
                self.games.push(game);
            }
        }
        Ok(())
    }

    /// Rates the puzzles, and adds all that could be read in one transaction.
    fn keep(self, store: &Store, common: &Common, out: &mut Output) -> Result<(), Error> {
        // A store that is refused, or a faulty scale, shows before the long part.
        store.games()?;
        rater(common)?;
        let puzzles: Vec<&Puzzle> = self.puzzles.iter().flatten().collect();
        let rated = Mutex::new(vec![(Json::Null, Json::Null); puzzles.len()]);
        let start = || rater(common).expect("the presets have been read once");
        batch::run(0..puzzles.len(), common.jobs(), start, |rater, rank, _| {
            let puzzle = puzzles[rank];
            let pair = (puzzle.to_record(), rater.rate(puzzle).to_json(puzzle));
            lock(&rated)[rank] = pair;
        })?;
        let rated = rated.into_inner().unwrap_or_else(PoisonError::into_inner);
        let nothing = rated.is_empty() && self.games.is_empty();
        let (added, names) =
            if nothing { Default::default() } else { store.add(&rated, &self.games)? };

        let (lang, mut added) = (common.lang(), added.iter().zip(&rated));
        for puzzle in &self.puzzles {
            let (puzzle, (added, (_, rating))) = match puzzle {
                Ok(puzzle) => (puzzle, added.next().expect("each puzzle gets a number")),
                Err(error) => {
                    out.invalid(common, error, json!({"number": null}));
                    continue;
                }
            };
            let (input, shape) = (format!("@{}", added.number), puzzle.layout().describe(lang));
            let text = match added.is_new {
                true => {
                    say!(lang, "Added as {input}: {shape}", "Grille ajoutée : {input}, {shape}")
                }
                false => say!(lang, "Already there as {input}", "Grille déjà présente : {input}"),
            };
            let (kind, verdict) = (puzzle.kind(), &rating["verdict"]);
            let json = json!({
                "number": added.number, "new": added.is_new, "kind": kind, "verdict": verdict,
            });
            tell(out, common, &text, &input, &json);
            if let Some(verdict) = verdict.as_str().filter(|&verdict| verdict != "unique") {
                let cause =
                    format!("{input} is kept, but its verdict is `{verdict}`, not `unique`");
                out.error(Status::Failure, cause);
            }
        }
        names.iter().for_each(|name| tell_saved(out, common, name));
        Ok(())
    }
}
