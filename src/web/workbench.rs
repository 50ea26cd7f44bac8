//! Answers the page's requests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::advice::Advice;
use super::autosave::{Left, Place};
use super::game::{NewMoves, OpenGame};
use super::manual::Refusal;
use super::plan::PageOrder;
use super::record::Resumed;
use super::request::{Action, Envelope, Request};
use super::source::{self, CELL_LIMIT, Choice, Source};
use super::states::{Offers, States};
use super::view::{Presenter, Remark, Timeline};
use super::{export, record};
use crate::graph::{Candidate, CellId, Value};
use crate::library::{self, Entry, Selection, Store};
use crate::parse::json_cause;
use crate::read::FamilyPlugin;
use crate::rule::Rule;
use crate::{Lang, Order, Puzzle};

/// How long one request may work, unless another limit is set.
const TIME: Duration = Duration::from_secs(10);

/// The same for one that may plan a short path, of which nothing is left if time runs out.
const PLANNING: Duration = Duration::from_secs(60);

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
    planning: Duration,
    states: States,
    /// The collection's rows in English and in French. To describe a puzzle is to read it.
    rows: [OnceLock<Vec<Json>>; 2],
}

/// A game after an action. Its frames can be many, so they are written without a copy.
#[derive(Serialize)]
struct Update<'a> {
    game: i64,
    /// Why it will not outlast the server, if it will not.
    unkept: Option<String>,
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

/// The titles of some rules, by their names.
fn titles(lang: Lang, wanted: impl Fn(&Rule) -> bool) -> Json {
    let rules = Rule::all().unwrap_or_default().into_iter().filter(|rule| wanted(rule));
    json!(BTreeMap::from_iter(rules.map(|rule| (rule.name(), rule.title(lang)))))
}

/// A numbered puzzle, as the picker lists it.
fn row(entry: &Entry, lang: Lang) -> Json {
    let mut row = entry.summary(lang);
    row["hardest"] = json!(entry.hardest().map(|rule| rule.title(lang)));
    row["rules"] = json!(BTreeSet::from_iter(entry.needs()));
    row
}

impl Workbench {
    /// A workbench whose games start under `order`, and are saved in `store`. It keeps the games
    /// in play in a file beside that.
    pub fn new(order: Order, store: Store) -> Workbench {
        let (states, rows) = (States::new(&store), Default::default());
        Workbench {
            order,
            store,
            start: None,
            lang: None,
            time: TIME,
            planning: PLANNING,
            states,
            rows,
        }
    }

    /// Opens this puzzle first.
    pub fn with_puzzle(self, puzzle: impl Into<Option<Puzzle>>) -> Workbench {
        Workbench { start: puzzle.into(), ..self }
    }

    /// Starts in this language, whatever the browser's.
    pub fn with_lang(self, lang: impl Into<Option<Lang>>) -> Workbench {
        Workbench { lang: lang.into(), ..self }
    }

    /// Gives each request at most this long, in place of ten seconds, or a minute for a short path.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Workbench {
        let timeout = timeout.into().map(|timeout| timeout.min(Duration::from_secs(86_400)));
        Workbench { time: timeout.unwrap_or(TIME), planning: timeout.unwrap_or(PLANNING), ..self }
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
                let (entries, titles) = (Vec::from_iter(entries), titles(lang, |_| true));
                json!({"entries": entries, "titles": titles, "fault": fault})
            }
            Request::Blanks => source::blanks().iter().map(|blank| blank.describe(lang)).collect(),
            Request::Saved => self.saved(lang)?,
            Request::Forget { name } => {
                self.store.remove(&[Selection::Game(name)]).map_err(cause)?;
                self.saved(lang)?
            }
            Request::Playing => self.playing(lang)?,
            Request::Discard { game } => {
                self.states.autosave(|autosave| autosave.forget(game))?;
                self.playing(lang)?
            }
            Request::Mark { game, place } => {
                self.states.mark(game, &*self.game(game, lang)?, &place)?;
                json!({})
            }
            Request::Preview { source } => self.preview(&source, lang),
            Request::Open { source } => self.open(source, lang)?,
            Request::View { game: id } => self.whole(
                (id, self.states.unkept()),
                &*self.game(id, lang)?,
                Place::default(),
                lang,
            ),
            Request::Verdict { game } => {
                let game = self.game(game, lang)?;
                json!(Presenter::new(&game.puzzle, lang).verdict(&game, self.time))
            }
            Request::Compare { game, plans } => {
                let game = self.game(game, lang)?;
                let time = self.time_for(&plans[0]).max(self.time_for(&plans[1]));
                Presenter::new(&game.puzzle, lang).compare(&game, &plans, time)?
            }
            Request::Take { game, rank, plan } => {
                let offers = self.states.offers(game).ok_or(lang.pick(
                    "That offer has lapsed: ask for it again.",
                    "Cette proposition n'est plus valable : redemandez-la.",
                ))?;
                let added = offers.choices.get(rank).ok_or("no such step is on offer")?.clone();
                return self.update(offers.game, offers.at, plan, added, lang);
            }
            Request::At { game, at, plan, action } => {
                return self.act(game, at, plan, action, lang);
            }
        };
        Ok(text(&answer))
    }

    fn time_for(&self, plan: &PageOrder) -> Duration {
        if plan.is_short() { self.planning } else { self.time }
    }

    fn game(&self, id: i64, lang: Lang) -> Result<Arc<OpenGame>, String> {
        let gone = lang.pick(
            "The server no longer has this game. Open a puzzle, or resume another game.",
            "Le serveur n'a plus cette partie. Ouvrez une grille, ou reprenez une autre partie.",
        );
        Ok(self.states.get(id)?.ok_or(gone)?)
    }

    fn act(
        &self,
        id: i64,
        at: usize,
        plan: PageOrder,
        action: Action,
        lang: Lang,
    ) -> Result<String, String> {
        let game = &*self.game(id, lang)?;
        let view = Presenter::new(&game.puzzle, lang);
        if at > game.moves.len() {
            return Err(format!("the game has no move {at}"));
        }
        let offer = |(mut advice, choices): Advice| {
            advice["game"] = self.states.offer(Offers { game: id, at, choices }).into();
            text(&advice)
        };
        let replace = matches!(action, Action::Replace(_));
        let added = match action {
            Action::Run(scope) => Ok(game.run(at, &plan, &scope, self.time_for(&plan))?),
            Action::Narrow { cells, keep } => {
                let chosen = BTreeSet::from_iter(cells);
                let cells = game.puzzle.graph().cells().filter(|c| chosen.contains(&c.index()));
                let cells: Vec<CellId> = cells.collect();
                let keep = keep.into_iter().filter(|&value| value < Value::LIMIT).map(Value::new);
                game.play(at, &plan, &cells, keep.collect(), self.time)
            }
            Action::Mend { cells, value } => {
                let chosen = BTreeSet::from_iter(cells);
                let is_meant = |c: Candidate, entered: bool| {
                    chosen.contains(&c.cell().index())
                        && value.is_none_or(|value| !entered && value == c.value().index())
                };
                game.mend(at, &plan, is_meant).ok_or(Refusal::Idle)
            }
            Action::Save(name) | Action::Replace(name) => {
                let saved = record::save(&self.store, &name, replace, (game, at, plan.clone()))?;
                let (name, mut game) = (saved.name.clone(), game.clone());
                game.saved_as = Some(saved);
                let place = Place { at, plan: Some(plan) };
                let (id, _) = self.states.put(Some((id, game.moves.len())), &game, &place);
                return Ok(text(&json!({"game": id, "name": name})));
            }
            Action::Export(part) => return Ok(text(&export::part(game, at, &plan, part, lang)?)),
            Action::Hint => return view.hint(game, at, &plan, self.time_for(&plan)).map(offer),
            Action::Survey => {
                return view.survey(game, at, &plan, self.time.min(SURVEY)).map(offer);
            }
        };
        match added {
            Ok(added) => self.update(id, at, plan, added, lang),
            Err(refusal) => Ok(text(&json!({"remark": view.refusal(game, at, refusal)}))),
        }
    }

    fn update(
        &self,
        id: i64,
        from: usize,
        plan: PageOrder,
        added: NewMoves,
        lang: Lang,
    ) -> Result<String, String> {
        let before = self.game(id, lang)?;
        let (view, at) = (Presenter::new(&before.puzzle, lang), from + added.moves.len());
        // The game keeps its later moves then, so its own ending does not tell of this action.
        let idle = added.moves.is_empty() && from < before.moves.len();
        let remark = added.ending.as_ref().filter(|_| idle);
        let remark = remark.map(|ending| view.outcome(&before.position(from), ending));
        let ((game, keep), place) = (before.with(from, added), Place { at, plan: Some(plan) });
        let (id, unkept) = self.states.put(Some((id, keep)), &game, &place);
        Ok(text(&Update { game: id, unkept, at, timeline: view.timeline(&game, keep), remark }))
    }

    /// The game of a source, and which of the source's puzzles that is.
    fn read(&self, source: &Source, lang: Lang) -> (Result<Resumed, String>, Choice) {
        let (puzzle, choice) = match source {
            Source::Saved(name) => {
                let saved = self.store.game(name).map_err(cause);
                return (saved.and_then(|saved| record::resume(&saved)), Choice::ONLY);
            }
            Source::Playing(id) => return (self.left(*id, lang), Choice::ONLY),
            Source::Start | Source::Latest => {
                let first = || source::numbered(&self.store, 1, lang);
                (self.start.clone().map_or_else(first, Ok), Choice::ONLY)
            }
            Source::Number(number) => (source::numbered(&self.store, *number, lang), Choice::ONLY),
            Source::Text(text) => text.read(lang),
            Source::Typed { blank, givens } => (source::typed(*blank, givens, lang), Choice::ONLY),
        };
        let game = puzzle.and_then(|puzzle| match puzzle.graph().cells().len() {
            ..=CELL_LIMIT => Ok((OpenGame::new(puzzle), 0, None)),
            cells => {
                Err(format!("it has {cells} cells, and the workbench shows at most {CELL_LIMIT}"))
            }
        });
        (game, choice)
    }

    /// A game in play, where it was left.
    fn left(&self, id: i64, lang: Lang) -> Result<Resumed, String> {
        let (game, all) =
            (self.game(id, lang)?, self.states.autosave(|autosave| autosave.games())?);
        let left = all.into_iter().find(|left| left.id == id);
        let Place { at, plan } = left.map_or(Place { at: usize::MAX, plan: None }, |it| it.place);
        Ok((OpenGame::clone(&game), at.min(game.moves.len()), plan))
    }

    /// The game to come back to. A puzzle that the command line named comes before those that an
    /// earlier server left, and goes on from the last unfinished game of it.
    fn latest(&self) -> Option<Left> {
        let suits = |left: &Left| match &self.start {
            Some(start) if left.touched < self.states.began => {
                left.about["kind"][0] == start.layout().describe(Lang::En)
                    && self.states.get(left.id).ok().flatten().is_some_and(|game| {
                        game.puzzle.to_record() == start.to_record()
                            && !game.position(left.place.at).is_full()
                    })
            }
            _ => true,
        };
        self.states.autosave(|autosave| autosave.games()).ok()?.into_iter().find(suits)
    }

    fn open(&self, source: Source, lang: Lang) -> Result<Json, String> {
        let latest = matches!(source, Source::Latest).then(|| self.latest()).flatten();
        let source = latest.as_ref().map_or(source, |left| Source::Playing(left.id));
        let (game, at, mut plan) = self.read(&source, lang).0?;
        // An order that the command line named comes before that of an earlier server's game.
        let is_older = latest.is_some_and(|left| left.touched < self.states.began);
        plan.take_if(|_| is_older && self.order.name() != "default");
        let place = Place { at, plan };
        let kept = match source {
            Source::Playing(id) => {
                (id, self.states.mark(id, &game, &place).err().or_else(|| self.states.unkept()))
            }
            _ => self.states.put(None, &game, &place),
        };
        Ok(self.whole(kept, &game, place, lang))
    }

    fn preview(&self, source: &Source, lang: Lang) -> Json {
        let (read, Choice { rank, count }) = self.read(source, lang);
        let (game, at, _) = match read {
            Ok(resumed) => resumed,
            Err(fault) => return json!({"rank": rank, "count": count, "fault": fault}),
        };
        let puzzle = game.puzzle_at(at).ok().filter(|_| at > 0);
        let view = Presenter::new(puzzle.as_ref().unwrap_or(&game.puzzle), lang);
        let verdict = view.verdict(&game, self.time.min(GLANCE));
        json!({"rank": rank, "count": count, "sheet": view.sheet(), "verdict": verdict})
    }

    /// All that the page needs to show a game.
    fn whole(
        &self,
        (id, unkept): (i64, Option<String>),
        game: &OpenGame,
        place: Place,
        lang: Lang,
    ) -> Json {
        let (view, graph) = (Presenter::new(&game.puzzle, lang), game.puzzle.graph());
        json!({
            "game": id,
            "unkept": unkept,
            "name": game.saved_as.as_ref().map(|saved| &saved.name),
            "sheet": view.sheet(),
            "reel": view.timeline(game, 0),
            "at": place.at,
            "plan": place.plan,
            "plans": PageOrder::choices(&self.order, graph),
            "titles": titles(lang, |rule| rule.suits(graph)),
        })
    }

    fn playing(&self, lang: Lang) -> Result<Json, String> {
        let row = |Left { id, touched, about, .. }: Left| {
            let (kind, left) = (&about["kind"][lang.pick(0, 1)], touched / 1_000_000);
            json!({"game": id, "title": about["title"], "kind": kind, "moves": about["moves"], "left": left})
        };
        Ok(self.states.autosave(|autosave| autosave.games())?.into_iter().map(row).collect())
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
