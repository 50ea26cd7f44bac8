//! Files to keep or to send: a position as SVG, and a run as one page or as text.

use html_escape::encode_text;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::assets;
use super::draw::{Figure, SIDE};
use super::game::OpenGame;
use super::plan::PageOrder;
use super::source::CELL_LIMIT;
use super::view::{Presenter, origins, title};
use crate::rule::Telling;
use crate::step::Step;
use crate::{Lang, Narrator, Puzzle, Trace};

/// An exported page loads nothing: its modules are `data:` addresses.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:";

/// The most lines of a caption. A chain's sentence can run to pages.
const CAPTION_LINES: usize = 12;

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
        Part::Text => ("txt", transcript(game, lang)),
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
    let (title, sentence) = (title(step, lang), Telling::new(lang, &grid, step).sentence());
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
    let mut address = format!("data:{kind};charset=utf-8,");
    for glyph in text.chars() {
        match glyph {
            '%' | '#' | '<' | '"' | '&' | '\n' | '\r' | '\t' => {
                address += &format!("%{:02X}", glyph as u8)
            }
            _ => address.push(glyph),
        }
    }
    address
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
    let data = json!({"sheet": view.sheet(), "reel": view.timeline(game, 0)}).to_string();
    // No other sequence can end a script, or open a comment in it.
    let data = data.replace("</", r"<\/").replace("<!", r"<\u0021");
    let text = transcript(game, lang);
    format!(
        "<script type=\"application/json\">{data}</script>\n<noscript><pre>{}</pre></noscript>\n",
        encode_text(&text)
    )
}

/// The start grid, each move, and the last grid, as text.
fn transcript(game: &OpenGame, lang: Lang) -> String {
    let (narrator, mut grid) = (Narrator::new(lang).brief(true), game.puzzle.grid());
    let mut out = narrator.opening(&game.puzzle, &grid, false);
    for (number, made) in (1..).zip(&game.moves) {
        out += &match made.by_hand {
            true => {
                let (title, said) = super::view::by_hand(&Telling::new(lang, &grid, &made.step));
                format!("{number:>3}. {title:width$} {said}\n", width = lang.pick(16, 20))
            }
            false => narrator.step(number, &grid, &made.step),
        };
        grid.apply(&made.step);
    }
    let ending = game
        .ending
        .as_ref()
        .map(|ending| Presenter::new(&game.puzzle, lang).outcome(&grid, ending));
    out.extend(ending.map(|remark| remark.text + "\n"));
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
    let (puzzle, grid) = (&game.puzzle, game.position(at));
    let (canvas, origins) =
        (Presenter::new(puzzle, lang).canvas, origins(puzzle, &grid, &game.moves[..at]));
    let (_, (width, height)) = canvas.extent();
    let side = if canvas.pictorial { 24 } else { 64 };
    let (width, height) = (width * side / SIDE, height * side / SIDE);
    let cells = canvas.cells(&grid, |cell| origins[cell.index()], pencil);
    let board = canvas.board(
        &format!(r#"x="16" y="44" width="{width}" height="{height}""#),
        &cells,
        grid.is_full(),
        figure,
    );

    let mut name = puzzle.layout().describe(lang);
    name.extend(puzzle.title().into_iter().flat_map(|title| [" — ", title]));
    let width = width.max(420).max(name.chars().count().min(120) as i32 * 9) + 32;
    let (mut below, mut y) = (String::new(), height + 50);
    let credits = puzzle.attribution().join(" · ");
    for line in
        [caption, &credits].iter().flat_map(|text| wrapped(text, (width as usize - 32) * 2 / 15))
    {
        y += 20;
        below += &format!(r#"<text x="20" y="{y}" font-size="14">{}</text>"#, encode_text(&line));
    }
    let (height, name, style) = (y + 14, encode_text(&name), assets::BOARD_STYLE);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" data-theme="light">
<title>{name}</title>
<style><![CDATA[{style}]]></style>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="20" y="30" font-size="16" font-weight="600">{name}</text>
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
