//! Files to keep or to send: a position as SVG, and a run as one page or as text.

use html_escape::encode_text;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::assets;
use super::draw::{Figure, SIDE};
use super::game::OpenGame;
use super::plan::PageOrder;
use super::source::CELL_LIMIT;
use super::view::{Presenter, Timeline, origins, title};
use crate::step::Step;
use crate::{Lang, Narrator, Puzzle, Trace};

/// An exported page loads nothing: its modules are `data:` addresses.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";

/// The most lines of a caption. A chain's sentence can run to pages.
const CAPTION_LINES: usize = 12;

/// The most that a picture takes, in pixels of 1/96 inch: it fits within the margins of A4 and Letter.
const PAGE: (i32, i32) = (700, 960);

/// What the page can save.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    Start,
    /// The position at the cursor, with its candidates.
    Candidates,
    Page,
    Text,
    Final,
    Order,
}

#[derive(Debug, Serialize)]
pub(super) struct File {
    extension: &'static str,
    text: String,
}

pub(super) fn part(
    game: &OpenGame,
    at: usize,
    plan: &PageOrder,
    part: Part,
    lang: Lang,
) -> Result<File, String> {
    let grid = |at, pencil| picture(game, at, pencil, &Figure::default(), "", lang);
    let (extension, text) = match part {
        Part::Start => ("svg", grid(0, !game.puzzle.start().removed.is_empty())),
        Part::Candidates => ("svg", grid(at, true)),
        Part::Final => ("svg", grid(game.moves.len(), true)),
        Part::Page => ("html", html_head(lang) + &html_game(game, lang)),
        Part::Text => {
            ("txt", transcript(game, &Presenter::new(&game.puzzle, lang).timeline(game, 0), lang))
        }
        Part::Order => ("toml", plan.order()?.to_toml()),
    };
    Ok(File { extension, text })
}

/// A trace as one page that needs no other file: the workbench's viewer, with the trace in it.
pub fn html(trace: &Trace, lang: Lang) -> String {
    html_head(lang) + &html_trace(trace, lang)
}

/// The position in which a trace ends or, given a step's number from 1, that step on the position
/// before it. It is `None` if the trace has no such step.
pub fn svg(trace: &Trace, step: Option<usize>, lang: Lang) -> Option<String> {
    let (game, view) = (OpenGame::of(trace), Presenter::new(trace.puzzle(), lang));
    let Some(number) = step else {
        let (end, grid) = (game.moves.len(), game.position(game.moves.len()));
        let ending = game.ending.as_ref().filter(|_| !grid.is_full() || trace.conflict().is_some());
        let (figure, caption) = ending
            .map(|ending| view.outcome(&grid, ending))
            .map(|r| (r.figure, r.text))
            .unwrap_or_default();
        return Some(picture(&game, end, true, &figure, &caption, lang));
    };
    let step = trace.steps().get(number.checked_sub(1)?)?;
    Some(step_picture(&game, number - 1, step, &format!("{number}. "), lang))
}

/// A puzzle as it stands, or a step on that position.
pub fn position_svg(puzzle: &Puzzle, step: Option<&Step>, lang: Lang) -> String {
    let game = OpenGame::new(puzzle.clone());
    match step {
        Some(step) => step_picture(&game, 0, step, "", lang),
        None => picture(&game, 0, !puzzle.start().removed.is_empty(), &Figure::default(), "", lang),
    }
}

fn step_picture(game: &OpenGame, at: usize, step: &Step, number: &str, lang: Lang) -> String {
    let (view, grid) = (Presenter::new(&game.puzzle, lang), game.position(at));
    let (title, sentence) = (title(step, lang), view.canvas.telling(lang, &grid, step).sentence());
    let caption = format!("{number}{title} — {sentence}");
    picture(game, at, true, &view.canvas.figure(&grid, step, lang), &caption, lang)
}

/// A page up to its traces, of which any number can follow.
pub(crate) fn html_head(lang: Lang) -> String {
    let (mut styles, mut modules, mut icon) =
        (String::new(), serde_json::Map::new(), String::new());
    for &(name, text) in assets::VIEWER {
        match name.rsplit_once('.') {
            Some((_, "css")) => styles += text,
            Some((_, "svg")) => icon = address("image/svg+xml", text),
            // A module at a `data:` address has no folder to import from, so each goes by a name.
            _ => {
                let text = text.replace(r#" from "./"#, r#" from "hence/"#);
                modules.insert(format!("hence/{name}"), address("text/javascript", &text).into());
            }
        }
    }
    let (code, modules) = (lang.pick("en", "fr"), json!({"imports": modules}));
    format!(
        r#"<!doctype html>
<html lang="{code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Hence</title>
<link rel="icon" href="{icon}">
<style>{styles}</style>
<script type="importmap">{modules}</script>
<script type="module">import "hence/standalone.js";</script>
<body>
"#
    )
}

fn address(kind: &str, text: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<').add(b'"').add(b'&');
    format!("data:{kind};charset=utf-8,{}", utf8_percent_encode(text, ESCAPED))
}

pub(crate) fn html_trace(trace: &Trace, lang: Lang) -> String {
    if trace.puzzle().graph().cells().len() > CELL_LIMIT {
        let text = Narrator::new(lang).brief(true).trace(trace);
        return format!("<pre>{}</pre>\n", encode_text(&text));
    }
    html_game(&OpenGame::of(trace), lang)
}

/// A game as data for the viewer, and as text for a reader that runs no script.
fn html_game(game: &OpenGame, lang: Lang) -> String {
    let view = Presenter::new(&game.puzzle, lang);
    let timeline = view.timeline(game, 0);
    let data = json!({"sheet": view.sheet(), "reel": timeline}).to_string();
    // No other sequence can end a script, or open a comment in it.
    let data = data.replace("</", r"<\/").replace("<!", r"<\u0021");
    let text = transcript(game, &timeline, lang);
    format!(
        "<script type=\"application/json\">{data}</script>\n<noscript><pre>{}</pre></noscript>\n",
        encode_text(&text)
    )
}

/// The start grid, each move, and the last grid, as text.
fn transcript(game: &OpenGame, timeline: &Timeline<'_>, lang: Lang) -> String {
    let (narrator, mut grid) = (Narrator::new(lang).brief(true), game.puzzle.grid());
    let mut out = narrator.opening(&game.puzzle, &grid, false);
    for ((number, made), frame) in (1..).zip(&game.moves).zip(&timeline.frames) {
        let (title, said, width) = (&frame.title, &frame.sentence, lang.pick(16, 20));
        out += &match made.by_hand {
            true => format!("{number:>3}. {title:width$} {said}\n"),
            false => narrator.step(number, &grid, &made.step),
        };
        match made.mends {
            true => grid = game.position(number),
            false => grid.apply(&made.step),
        }
    }
    out.extend(timeline.ending.iter().map(|remark| format!("{}\n", remark.text)));
    out + &crate::puzzle::Scene::new(&game.puzzle, &grid, false).with_candidates().draw()
}

/// The position after some moves as an SVG file, with its name above it and a caption below.
fn picture(
    game: &OpenGame,
    at: usize,
    pencil: bool,
    figure: &Figure,
    caption: &str,
    lang: Lang,
) -> String {
    let (puzzle, standing) = (&game.puzzle, game.standing(at));
    let (canvas, grid) = (Presenter::new(puzzle, lang).canvas, standing.grid());
    let ((_, (across, down)), side) = (canvas.extent(), canvas.side());
    let room = (across * side / SIDE).clamp(420, PAGE.0 - 32);

    let mut name = puzzle.layout().describe(lang);
    name.extend(puzzle.title().into_iter().flat_map(|title| [" — ", title]));
    let lines = |text: &str, size: i32, weight: i32, y: &mut i32| {
        let lines = wrapped(text, (room * 16 / size / (8 + weight / 300)) as usize).into_iter().map(|line| {
            *y += size + 6;
            let line = encode_text(&line);
            format!(r#"<text x="20" y="{y}" font-size="{size}" font-weight="{weight}">{line}</text>"#)
        });
        lines.collect::<String>()
    };
    let (mut top, mut notes) = (8, 0);
    let heading = lines(&name, 16, 600, &mut top);
    let below =
        [caption, &puzzle.attribution().join(" · ")].map(|it| lines(it, 14, 400, &mut notes));

    // The words keep their size, and the board takes what they leave of a page.
    let tall = i64::from(PAGE.1 - top - notes - 34) * i64::from(across) / i64::from(down);
    let wide = (across * side / SIDE).min(room).min(tall.min(room.into()) as i32);
    let (tall, top) = ((i64::from(wide) * i64::from(down) / i64::from(across)) as i32, top + 14);
    let origins = origins(&standing, &grid);
    let board = canvas.board(
        &format!(r#"x="16" y="{top}" width="{wide}" height="{tall}""#),
        &canvas.cells(&grid, |cell| origins[cell.index()], pencil),
        grid.is_full(),
        figure,
    );
    let below = format!(r#"<g transform="translate(0 {})">{}</g>"#, top + tall + 6, below.concat());
    let (width, height) = (room + 32, top + tall + notes + 20);
    let [paper_width, paper_height] = [width, height].map(|px| f64::from(px) * 25.4 / 96.0);
    let (name, style) = (encode_text(&name), assets::BOARD_STYLE);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{paper_width:.1}mm" height="{paper_height:.1}mm" viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" data-theme="light">
<title>{name}</title>
<style><![CDATA[{style}]]></style>
<rect width="{width}" height="{height}" fill="#fff"/>
{heading}
{board}
{below}
</svg>
"##
    )
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    if lines.len() > CAPTION_LINES {
        lines.splice(CAPTION_LINES - 2..lines.len() - 1, ["…".to_owned()]);
    }
    lines
}
