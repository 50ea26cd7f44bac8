//! Answers the page's requests.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::game::{NewMoves, OpenGame};
use super::plan::PageOrder;
use super::request::{Action, Envelope, Request};
use super::source::{self, CELL_LIMIT, Source};
use super::states::{State, States};
use super::view::{Presenter, Remark, Timeline};
use super::{export, record};
use crate::graph::{CellId, Value};
use crate::library::{self, Entry, Selection, Store};
use crate::parse::json_cause;
use crate::read::FamilyPlugin;
use crate::rule::Rule;
use crate::{Lang, Order, Puzzle};

/// How long one request may work, unless another limit is set.
const TIME: Duration = Duration::from_secs(10);

/// How long a preview waits for its verdict, and a survey for its hardest rules.
const GLANCE: Duration = Duration::from_millis(400);
const SURVEY: Duration = Duration::from_secs(3);

/// What a [`Server`](super::Server) serves: the games that are open, and how new ones start.
///
/// ```
/// use hence::web::{Server, Workbench};
/// use hence::{Lang, Order, library::Store};
///
/// let workbench = Workbench::new(Order::all()?, Store::locate()).with_lang(Lang::Fr);
/// assert!(Server::start(workbench, 0)?.url().starts_with("http://127.0.0.1:"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Workbench {
    order: Order,
    store: Store,
    start: Option<Puzzle>,
    lang: Option<Lang>,
    time: Duration,
    states: States,
    /// The collection's rows in English and in French. To describe a puzzle is to read it.
    rows: [OnceLock<Vec<Json>>; 2],
}

/// A game after an action. Its frames can be many, so they are written without a copy.
#[derive(Serialize)]
struct Update<'a> {
    game: u64,
    at: usize,
    #[serde(rename = "reel")]
    timeline: Timeline<'a>,
    remark: Option<Remark>,
}

fn text(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer holds nothing that JSON cannot")
}

fn cause(error: library::Error) -> String {
    error.to_string()
}

/// A numbered puzzle, as the picker lists it.
fn row(entry: &Entry, lang: Lang) -> Json {
    let mut row = entry.summary(lang);
    row["hardest"] = json!(entry.hardest().map(|rule| rule.title(lang)));
    row
}

impl Workbench {
    /// A workbench whose games start under `order`, and are saved in `store`.
    pub fn new(order: Order, store: Store) -> Workbench {
        let (states, rows) = (States::new(), Default::default());
        Workbench { order, store, start: None, lang: None, time: TIME, states, rows }
    }

    /// Opens this puzzle first.
    pub fn with_puzzle(self, puzzle: impl Into<Option<Puzzle>>) -> Workbench {
        Workbench { start: puzzle.into(), ..self }
    }

    /// Starts in this language, whatever the browser's.
    pub fn with_lang(self, lang: impl Into<Option<Lang>>) -> Workbench {
        Workbench { lang: lang.into(), ..self }
    }

    /// Gives each request at most this long, in place of ten seconds.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Workbench {
        Workbench { time: timeout.into().unwrap_or(TIME).min(Duration::from_secs(86_400)), ..self }
    }

    /// Answers one request, or says why not. Both are JSON. No request waits for another's rules.
    pub(super) fn answer(&self, request: &str) -> String {
        let answer = match serde_json::from_str(request) {
            Ok(Envelope { lang, request }) => {
                let lang = if lang.as_deref() == Some("fr") { Lang::Fr } else { Lang::En };
                self.dispatch(request, lang)
            }
            Err(error) => Err(format!("bad request: {}", json_cause(&error))),
        };
        answer.unwrap_or_else(|why| text(&json!({"error": why})))
    }

    fn dispatch(&self, request: Request, lang: Lang) -> Result<String, String> {
        let answer = match request {
            Request::Hello => {
                let variants = FamilyPlugin::all().into_iter().flat_map(|family| family.variants());
                let lang = self.lang.map(|lang| lang.pick("en", "fr"));
                json!({"lang": lang, "variants": variants.collect::<Vec<_>>()})
            }
            Request::Library => {
                // A store that cannot be read must not hide the collection.
                let (own, fault) = match self.store.entries() {
                    Ok(own) => (own, None),
                    Err(error) => (Vec::new(), Some(cause(error))),
                };
                let rows = self.rows[lang.pick(0, 1)]
                    .get_or_init(|| library::entries().map(|entry| row(&entry, lang)).collect());
                let entries = rows.iter().cloned().chain(own.iter().map(|entry| row(entry, lang)));
                json!({"entries": entries.collect::<Vec<_>>(), "fault": fault})
            }
            Request::Blanks => source::blanks().iter().map(|blank| blank.describe(lang)).collect(),
            Request::Saved => self.saved(lang)?,
            Request::Forget { name } => {
                self.store.remove(&[Selection::Game(name)]).map_err(cause)?;
                self.saved(lang)?
            }
            Request::Preview { source } => self.preview(&source, lang),
            Request::Open { source } => {
                let (game, at, plan) = self.read(&source, lang).0?;
                self.whole(game, at, plan, lang)
            }
            Request::View { game } => {
                self.whole(self.state(game, lang)?.game.clone(), 0, None, lang)
            }
            Request::Verdict { game } => {
                let game = &self.state(game, lang)?.game;
                json!(Presenter::new(&game.puzzle, lang).verdict(&game.verdict(self.time)))
            }
            Request::Compare { game, plans } => {
                let game = &self.state(game, lang)?.game;
                Presenter::new(&game.puzzle, lang).compare(game, &plans, self.time)?
            }
            Request::Take { game, rank, plan } => {
                let state = self.state(game, lang)?;
                let step = state.offer.1.get(rank).ok_or("no such step is on offer")?.clone();
                return Ok(self.update(&state, state.offer.0, NewMoves::step(step, &plan), lang));
            }
            Request::At { game, at, plan, action } => {
                return self.act(&*self.state(game, lang)?, at, plan, action, lang);
            }
        };
        Ok(text(&answer))
    }

    fn state(&self, id: u64, lang: Lang) -> Result<Arc<State>, String> {
        let gone = lang.pick(
            "The server no longer has this game. Open a puzzle, or resume a saved game.",
            "Le serveur n'a plus cette partie. Ouvrez une grille, ou reprenez une partie enregistrée.",
        );
        Ok(self.states.get(id).ok_or(gone)?)
    }

    fn act(
        &self,
        state: &State,
        at: usize,
        plan: PageOrder,
        action: Action,
        lang: Lang,
    ) -> Result<String, String> {
        let (game, view) = (&state.game, Presenter::new(&state.game.puzzle, lang));
        if at > game.moves.len() {
            return Err(format!("the game has no move {at}"));
        }
        let (mut advice, steps) = match action {
            Action::Run(scope) => {
                return Ok(self.update(state, at, game.run(at, &plan, &scope, self.time)?, lang));
            }
            Action::Narrow { cells, keep } => {
                let graph = game.puzzle.graph();
                let cells = graph.cells().filter({
                    let chosen: std::collections::HashSet<usize> = cells.into_iter().collect();
                    move |cell| chosen.contains(&cell.index())
                });
                let cells: Vec<CellId> = cells.collect();
                let keep = keep.into_iter().filter(|&value| value < Value::LIMIT).map(Value::new);
                return Ok(match game.narrow(at, &plan, &cells, keep.collect(), self.time) {
                    Ok(added) => self.update(state, at, added, lang),
                    Err(refusal) => text(&json!({"remark": view.refusal(game, at, refusal)})),
                });
            }
            Action::Save(name) => {
                self.store.save(&record::store(&name, game, at, plan)?).map_err(cause)?;
                return Ok("{}".to_owned());
            }
            Action::Export(part) => return Ok(text(&export::part(game, at, &plan, part, lang)?)),
            Action::Hint => view.hint(game, at, &plan, self.time)?,
            Action::Survey => view.survey(game, at, &plan, self.time.min(SURVEY))?,
        };
        advice["game"] = self.states.put(None, game.clone(), (at, steps)).into();
        Ok(text(&advice))
    }

    fn update(&self, state: &State, from: usize, added: NewMoves, lang: Lang) -> String {
        let (view, at) = (Presenter::new(&state.game.puzzle, lang), from + added.moves.len());
        // The game keeps its later moves then, so its own ending does not tell of this action.
        let idle = added.moves.is_empty() && from < state.game.moves.len();
        let remark = added.ending.as_ref().filter(|_| idle);
        let remark = remark.map(|ending| view.outcome(&state.game.position(from), ending));
        let (game, keep) = state.game.with(from, added);
        let id = self.states.put(Some(state), game.clone(), Default::default());
        text(&Update { game: id, at, timeline: view.timeline(&game, keep), remark })
    }

    /// The game of a source with its cursor and its plan, and how many puzzles the source holds.
    #[expect(clippy::type_complexity, reason = "two callers take it apart at once")]
    fn read(
        &self,
        source: &Source,
        lang: Lang,
    ) -> (Result<(OpenGame, usize, Option<PageOrder>), String>, usize) {
        let (puzzle, count) = match source {
            Source::Saved(name) => {
                return (
                    self.store.game(name).map_err(cause).and_then(|saved| record::resume(&saved)),
                    1,
                );
            }
            Source::Start if let Some(puzzle) = &self.start => (Ok(puzzle.clone()), 1),
            Source::Start => (source::numbered(&self.store, 1, lang), 1),
            Source::Number(number) => (source::numbered(&self.store, *number, lang), 1),
            Source::Text(text) => text.read(lang),
            Source::Typed { blank, givens } => (source::typed(*blank, givens), 1),
        };
        let game = puzzle.and_then(|puzzle| match puzzle.graph().cells().len() {
            ..=CELL_LIMIT => Ok((OpenGame::new(puzzle), 0, None)),
            cells => {
                Err(format!("it has {cells} cells, and the workbench shows at most {CELL_LIMIT}"))
            }
        });
        (game, count)
    }

    fn preview(&self, source: &Source, lang: Lang) -> Json {
        match self.read(source, lang) {
            (Err(fault), count) => json!({"count": count, "fault": fault}),
            (Ok((game, at, _)), count) => {
                let puzzle = game
                    .puzzle_at(at)
                    .ok()
                    .filter(|_| at > 0)
                    .unwrap_or_else(|| game.puzzle.clone());
                let view = Presenter::new(&puzzle, lang);
                let verdict = view.verdict(&game.verdict(self.time.min(GLANCE)));
                json!({"count": count, "sheet": view.sheet(), "verdict": verdict})
            }
        }
    }

    /// All that the page needs to show a game, under a new id.
    fn whole(&self, game: OpenGame, at: usize, plan: Option<PageOrder>, lang: Lang) -> Json {
        let (view, graph) = (Presenter::new(&game.puzzle, lang), game.puzzle.graph());
        let suited = Rule::all().unwrap_or_default().into_iter().filter(|rule| rule.suits(graph));
        let titles: BTreeMap<_, _> = suited.map(|rule| (rule.name(), rule.title(lang))).collect();
        json!({
            "game": self.states.put(None, game.clone(), Default::default()),
            "sheet": view.sheet(),
            "reel": view.timeline(&game, 0),
            "at": at,
            "plan": plan,
            "plans": PageOrder::choices(&self.order, graph),
            "titles": titles,
        })
    }

    fn saved(&self, lang: Lang) -> Result<Json, String> {
        let row = |saved: &library::Game| {
            let puzzle = saved.puzzle().ok();
            let kind = puzzle.as_ref().map(|puzzle| puzzle.layout().describe(lang));
            let done = puzzle.map(|p| [p.start().placed.len(), p.graph().cells().len()]);
            json!({"name": saved.name, "saved": saved.saved, "kind": kind, "done": done})
        };
        Ok(self.store.games().map_err(cause)?.iter().map(row).collect())
    }
}
