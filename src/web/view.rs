//! What the viewer shows, as data: a puzzle's sheet, a frame for each move, and an ending.

use std::borrow::Cow;
use std::time::Duration;

use serde::Serialize;

use super::draw::{Canvas, Face, Figure, Origin};
use super::game::{GameEnd, Move, OpenGame};
use super::mend::Standing;
use super::runs::PhaseRun;
use crate::graph::{Candidate, CellId, Site, UnitKind};
use crate::rule::{Rule, Telling};
use crate::state::Grid;
use crate::step::{Reason, Step};
use crate::{Lang, Narrator, Order, Outcome, Puzzle, Solver, Verdict, say};

/// The most conclusions that a frame's one-line summary spells out.
const BRIEF: usize = 4;

/// A cell's number, its candidates as bits, and its [`Origin`].
type CellChange = (usize, u32, u8);

/// A puzzle, drawn.
#[derive(Debug, Serialize)]
pub(super) struct PuzzleSheet {
    title: Option<String>,
    kind: String,
    credits: Vec<String>,
    warnings: Vec<String>,
    givens: usize,
    pictorial: bool,
    /// Whether it starts from pencil marks, which are then part of the puzzle.
    marked: bool,
    /// The board, with nothing in its cells.
    svg: String,
    faces: Vec<Face>,
    /// Each cell's row and column, from 0.
    places: Vec<(u16, u16)>,
    /// Where each cell lies on that square, unless all are squares. A hidden cell lies nowhere.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sites: Vec<Option<CellSite>>,
    /// Some cells, and the light that a mark in one of them gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    beams: Vec<(Vec<usize>, String)>,
    start: Vec<CellChange>,
}

/// A cell's name, its middle in half squares (across, then down), and whether it is an upright edge.
type CellSite = (String, (i32, i32), Option<bool>);

/// One move, told and drawn.
#[derive(Debug, Serialize)]
pub(super) struct Frame<'a> {
    rule: &'a str,
    pub title: Cow<'a, str>,
    pub sentence: String,
    brief: String,
    phase: Option<&'a str>,
    hand: bool,
    first: bool,
    changes: Vec<CellChange>,
    figure: Figure,
}

/// Some words about a position, and the marks that go with them.
#[derive(Debug, Serialize)]
pub(super) struct Remark {
    /// What sort of news it is, in a word.
    pub tone: &'static str,
    pub text: String,
    pub figure: Figure,
}

impl Remark {
    pub fn new(tone: &'static str, text: impl Into<String>) -> Remark {
        Remark { tone, text: text.into(), figure: Figure::default() }
    }
}

/// A game from some move on: the page keeps that many of its frames, and adds these.
#[derive(Debug, Serialize)]
pub(super) struct Timeline<'a> {
    keep: usize,
    pub frames: Vec<Frame<'a>>,
    runs: &'a [PhaseRun],
    pub ending: Option<Remark>,
}

/// Tells and draws one puzzle in one language.
#[derive(Debug)]
pub(super) struct Presenter<'a> {
    puzzle: &'a Puzzle,
    pub canvas: Canvas<'a>,
    pub lang: Lang,
}

impl<'a> Presenter<'a> {
    pub fn new(puzzle: &'a Puzzle, lang: Lang) -> Presenter<'a> {
        Presenter { puzzle, canvas: Canvas::new(puzzle), lang }
    }

    pub fn sheet(&self) -> PuzzleSheet {
        let (puzzle, graph, grid) = (self.puzzle, self.puzzle.graph(), self.puzzle.grid());
        let origins = origins(&Standing { start: puzzle.clone(), moves: Vec::new() }, &grid);
        let numbers = |cells: &[CellId]| Vec::from_iter(cells.iter().map(|cell| cell.index()));
        let site = |cell| {
            let (name, site) = (graph.cell_name(cell, self.lang).to_owned(), graph.site(cell));
            (site != Site::Hidden).then(|| (name, graph.middle(cell), site.is_upright()))
        };
        PuzzleSheet {
            title: puzzle.title().map(str::to_owned),
            kind: puzzle.layout().describe(self.lang),
            credits: puzzle.attribution().into_iter().map(str::to_owned).collect(),
            warnings: puzzle.warnings(self.lang).into_iter().map(str::to_owned).collect(),
            givens: puzzle.premises().placed.len(),
            pictorial: self.canvas.pictorial,
            marked: !puzzle.start().removed.is_empty(),
            svg: self.canvas.board("", "", false, &Figure::default()),
            faces: self.canvas.faces(self.lang),
            places: graph
                .cells()
                .map(|c| graph.position(c))
                .map(|at| (at.row, at.column))
                .collect(),
            sites: graph.cells().filter(|_| !graph.has_only_squares()).map(site).collect(),
            beams: self.canvas.beams().map(|(cells, light)| (numbers(cells), light)).collect(),
            start: graph.cells().map(|cell| change(&grid, cell, origins[cell.index()])).collect(),
        }
    }

    pub fn timeline<'g>(&self, game: &'g OpenGame, keep: usize) -> Timeline<'g> {
        let mut grid = game.position(keep);
        let frames = (keep..game.moves.len()).map(|rank| match &game.moves[rank] {
            next if next.mends => self.mend_frame(&mut grid, game, rank),
            next => self.frame(&mut grid, next),
        });
        let frames = frames.collect();
        let ending = game.ending.as_ref().map(|ending| self.ending(game, &grid, ending));
        Timeline { keep, frames, runs: &game.runs, ending }
    }

    /// The frame of a move, which it then makes on `grid`.
    pub fn frame<'m>(&self, grid: &mut Grid, next: &'m Move) -> Frame<'m> {
        let (step, graph, lang) = (&next.step, self.puzzle.graph(), self.lang);
        let telling = self.canvas.telling(lang, grid, step);
        let (title, sentence) = match next.by_hand {
            true => (lang.pick("By hand", "À la main").into(), conclusions(&telling, usize::MAX)),
            false => (title(step, lang), telling.sentence()),
        };
        let (brief, figure) = (brief(&telling), self.canvas.figure(grid, step, lang));

        let mut touched: Vec<CellId> = step.eliminations().iter().map(|c| c.cell()).collect();
        for cell in step.placements().iter().map(|placed| placed.cell()) {
            touched.push(cell);
            touched.extend(graph.all_different_units(cell).flat_map(|u| graph.unit(u).cells()));
        }
        touched.sort_unstable();
        touched.dedup();
        touched.retain(|&cell| grid.is_open(cell));
        let before: Vec<_> = touched.iter().map(|&cell| grid.candidates(cell)).collect();
        grid.apply(step);
        let origin = if next.by_hand { Origin::Entered } else { Origin::Deduced };
        let changes = touched.into_iter().zip(before);
        let changes =
            changes.filter(|&(cell, was)| was != grid.candidates(cell) || !grid.is_open(cell));
        let changes = changes.map(|(cell, _)| change(grid, cell, origin)).collect();
        let (phase, hand, first) = (next.phase.as_deref(), next.by_hand, next.first);
        Frame { rule: step.rule(), title, sentence, brief, phase, hand, first, changes, figure }
    }

    /// The same for the mend of this rank.
    fn mend_frame<'g>(&self, grid: &mut Grid, game: &'g OpenGame, rank: usize) -> Frame<'g> {
        let (next, lang, standing) = (&game.moves[rank], self.lang, game.standing(rank + 1));
        let (before, (mut entries, mut erased)) =
            (std::mem::replace(grid, standing.grid()), game.standing(rank).own());
        entries.retain(|entry| next.step.placements().contains(entry));
        erased.retain(|lost| next.step.eliminations().contains(lost));
        let cells = Vec::from_iter(entries.iter().chain(&erased).map(|c| c.cell()));
        let more = cells.len() < next.step.placements().len() + next.step.eliminations().len();
        let own = Step::new("", entries, erased, Reason::Unstated);
        let telling = self.canvas.telling(lang, &before, &own);
        let (told, more) = (
            conclusions(&telling, usize::MAX),
            if more {
                lang.pick(", with what rested on it", ", avec ce qui en découlait")
            } else {
                ""
            },
        );
        let origins = origins(&standing, grid);
        let state = |grid: &Grid, cell| (grid.candidates(cell), grid.is_open(cell));
        let changed = self.puzzle.graph().cells().filter(|&c| state(&before, c) != state(grid, c));
        Frame {
            rule: next.step.rule(),
            title: lang.pick("Mended", "Correction").into(),
            sentence: say!(lang, "taken back{more}: {told}", "annulé{more} : {told}"),
            brief: conclusions(&telling, BRIEF),
            phase: next.phase.as_deref(),
            hand: true,
            first: next.first,
            changes: changed.map(|cell| change(grid, cell, origins[cell.index()])).collect(),
            figure: self.canvas.flagged(&before, cells),
        }
    }

    fn ending(&self, game: &OpenGame, grid: &Grid, ending: &GameEnd) -> Remark {
        let mut remark = self.outcome(grid, ending);
        if ending.conflict.is_some() && game.moves.iter().any(|made| made.by_hand) {
            remark.text += self.lang.pick(
                " A move by hand may be at fault: ask for a hint.",
                " Un coup joué à la main est peut-être en cause : demandez un indice.",
            );
        }
        remark
    }

    /// How a run ended in the position `grid`.
    pub fn outcome(&self, grid: &Grid, ending: &GameEnd) -> Remark {
        let (lang, tone) = (self.lang, ending.outcome.name());
        if let Some(conflict) = &ending.conflict {
            let step = Step::new("", [], [], Reason::Unstated);
            let why = self.canvas.telling(lang, grid, &step).conflict(conflict);
            let text = say!(
                lang,
                "No solution from here: {why}.",
                "Aucune solution à partir d'ici : {why}."
            );
            return Remark { tone, text, figure: self.canvas.conflict(grid, conflict) };
        }
        let text = match ending.outcome {
            Outcome::Solved if grid.graph().is_binary() => {
                lang.pick("Every rule is met.", "Toutes les règles sont respectées.")
            }
            Outcome::Solved => lang.pick("Every cell has its value.", "Chaque case a sa valeur."),
            Outcome::Timeout => {
                lang.pick("Time ran out before the rules did.", "Le temps est écoulé avant la fin.")
            }
            Outcome::Partial => {
                lang.pick("That is all that the cell needs.", "C'est tout ce que la case demande.")
            }
            _ => lang.pick("These rules find nothing more.", "Ces règles ne trouvent plus rien."),
        };
        let narrator = Narrator::new(lang);
        let budget = narrator.cut_short(&ending.cut_short) + &narrator.skipped(&ending.skipped);
        Remark::new(tone, format!("{text} {budget}").trim_end())
    }

    /// Whether the puzzle is unique. With several solutions, it shows where two of them differ, and
    /// with none, the clues that clash.
    pub fn verdict(&self, game: &OpenGame, time: Duration) -> Remark {
        let verdict = game.verdict(time);
        if verdict == Verdict::None
            && let Some(clash) = self.clash(time)
        {
            return Remark { tone: verdict.name(), ..clash };
        }
        let (lang, cells) = (self.lang, verdict.differences());
        let count = cells.len();
        let text = match verdict {
            Verdict::Unique(_) => say!(
                lang,
                "A search finds one solution, and no other.",
                "Une recherche trouve une solution, et aucune autre."
            ),
            Verdict::Multiple(..) => say!(
                lang,
                "Two of its solutions differ in these {count} cells.",
                "Deux de ses solutions diffèrent en ces {count} cases."
            ),
            Verdict::None => say!(
                lang,
                "A search finds that nothing fits.",
                "Une recherche montre que rien ne convient."
            ),
            Verdict::Unknown => {
                say!(lang, "The search ran out of time.", "La recherche a manqué de temps.")
            }
        };
        Remark {
            tone: verdict.name(),
            text,
            figure: self.canvas.flagged(&self.puzzle.grid(), cells),
        }
    }

    fn clash(&self, time: Duration) -> Option<Remark> {
        let puzzle = self.puzzle.without_progress();
        let refutation = Solver::new(Order::propagation()).with_timeout(time).refute(&puzzle);
        let text = Narrator::new(self.lang).clash(&puzzle, &refutation).trim_end().to_owned();
        let areas = refutation.clash.iter().map(|clue| clue.cells(puzzle.graph()));
        let figure = self.canvas.flagged_areas(&puzzle.grid(), areas);
        (!text.is_empty()).then_some(Remark { tone: "", text, figure })
    }
}

/// What players call a step's rule.
pub(super) fn title(step: &Step, lang: Lang) -> Cow<'_, str> {
    Rule::of(step).map_or(step.rule().into(), |rule| rule.title(lang))
}

/// Where each cell's content comes from, in the position that some moves lead to.
pub(super) fn origins(standing: &Standing, grid: &Grid) -> Vec<Origin> {
    let origin = |cell| if grid.is_open(cell) { Origin::Open } else { Origin::Deduced };
    let (puzzle, mut origins) = (&standing.start, Vec::from_iter(grid.graph().cells().map(origin)));
    let entries = standing.own().0.into_iter().filter(|entry| !grid.is_open(entry.cell()));
    entries.for_each(|c| origins[c.cell().index()] = Origin::Entered);
    puzzle.premises().placed.iter().for_each(|c| origins[c.cell().index()] = Origin::Given);
    origins
}

fn change(grid: &Grid, cell: CellId, origin: Origin) -> CellChange {
    let origin = if grid.is_open(cell) { Origin::Open } else { origin };
    (cell.index(), grid.candidates(cell).0, origin as u8)
}

/// `r4c5=3, r4c9≠4`, or in a picture `r3c5–r3c8 filled`, up to a limit.
fn conclusions(telling: &Telling<'_>, limit: usize) -> String {
    let graph = telling.grid.graph();
    if graph.is_binary() {
        let lost = telling.step.eliminations().iter().map(|&lost| !lost);
        let truths = Vec::from_iter(telling.step.placements().iter().copied().chain(lost));
        let more = if truths.len() > limit { "…" } else { "" };
        return telling.facts(truths.into_iter().take(limit)) + more;
    }
    let adjoin = |a: &Candidate, b: &Candidate| {
        let [p, q] = [a, b].map(|c| graph.position(c.cell()));
        let (down, across) = (q.row.wrapping_sub(p.row), q.column.wrapping_sub(p.column));
        !telling.names.is_empty()
            && a.value() == b.value()
            && matches!((down, across), (0, 1) | (1, 0))
    };
    let mut named = Vec::new();
    for (list, holds) in [(telling.step.placements(), true), (telling.step.eliminations(), false)] {
        for bend in list.chunk_by(adjoin) {
            let ends = [bend[0], bend[bend.len() - 1]].map(|c| graph.position(c.cell()));
            let is_straight = ends[0].row == ends[1].row || ends[0].column == ends[1].column;
            named.extend(bend.chunks(if is_straight { bend.len() } else { 1 }).map(
                |run| match run {
                    [first, .., last] => {
                        format!("{}–{}", telling.cell(first.cell()), telling.literal(*last, holds))
                    }
                    _ => telling.literal(run[0], holds),
                },
            ));
        }
    }
    named[..limit.min(named.len())].join(", ") + if named.len() > limit { "…" } else { "" }
}

fn brief(telling: &Telling<'_>) -> String {
    match *telling.reason() {
        Reason::Unit { unit, .. } if telling.grid.unit(unit).is(UnitKind::Line) => telling.line(),
        _ => conclusions(telling, BRIEF),
    }
}
