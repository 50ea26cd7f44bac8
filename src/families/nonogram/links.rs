//! Reads and writes the puzzles that take one line: Simon Tatham's Pattern IDs, and puzz.link addresses.
//! Pattern's saved games hold such an ID.

use super::clues::{Clues, blocks, decided, side};
use super::layout::Nonogram;
use super::palette::{FILLED, Palette};
use crate::graph::{Block, Value};
use crate::parse::export::Export;
use crate::parse::pzpr::Address;
use crate::parse::tatham::SavedGame;
use crate::parse::{Fault, HEIGHT, WIDTH, address as addresses, fault, link_words};
use crate::puzzle::Puzzle;

/// The sizes and the rest of an ID such as `3x2:2/1/1/2/1.1`, alone or at the end of an address.
fn pattern_id(word: &str) -> Option<(&str, &str, &str)> {
    let id = word.split_once("pattern.html#").map_or(word, |(_, id)| id);
    let (sizes, rest) = id.split_at(id.find([':', '#', '%'])?);
    let (width, height) = sizes.split_once('x')?;
    let number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // Tatham's other games have IDs too, but no slashes in them.
    let is_pattern = rest.contains('/') || rest.contains("%2F") || id.len() < word.len();
    let is_seed = rest.starts_with('#') && width.len() + height.len() > 2;
    (number(width) && number(height) && (is_pattern || is_seed)).then_some((width, height, rest))
}

fn address(word: &str) -> Option<Address<'_>> {
    Address::of("nonogram", word)
}

/// The words of a line that are such puzzles.
fn links(line: &str) -> impl Iterator<Item = &str> {
    link_words(line).filter(|word| address(word).is_some() || pattern_id(word).is_some())
}

pub(super) fn recognises(line: &str) -> bool {
    links(line).next().is_some()
}

/// The puzzle on a line, if it has the look of one.
pub(super) fn read(line: &str) -> Option<Result<Puzzle, Fault>> {
    let word = links(line).next()?;
    if let Err(fault) = addresses::alone(line, word, |other| pattern_id(other).is_some()) {
        return Some(Err(fault));
    }
    let id = || {
        pattern_id(word)
            .map(|(width, height, rest)| pattern(width, height, &addresses::unescaped(rest)))
    };
    address(word).map(puzz_link).or_else(id)
}

fn pattern(width: &str, height: &str, rest: &str) -> Result<Puzzle, Fault> {
    let (width, height) = (side(WIDTH, width)?, side(HEIGHT, height)?);
    let Some(rest) = rest.trim_end_matches('.').strip_prefix(':') else {
        return Err(fault!(
            "this is a random seed, which only Pattern can expand: copy the game ID",
            "ceci est une graine aléatoire, que seul Pattern sait développer : copiez \
             l'identifiant de la partie"
        ));
    };
    let ((clues, tail), mut palette) =
        (rest.split_once(',').unwrap_or((rest, "")), Palette::black());
    let (count, needed) = (clues.split('/').count(), width + height);
    if count != needed {
        return Err(fault!(
            "{count} clues are given, and a grid of {width} by {height} has {needed}",
            "il y a {count} indices, et une grille de {width} sur {height} en a {needed}"
        ));
    }
    let clues = clues.split('/').map(|clue| palette.clue(clue));
    let mut columns: Vec<Vec<Block>> = clues.collect::<Result<_, _>>()?;
    let mut known = Vec::new();
    for letter in tail.chars() {
        if !letter.is_ascii_alphabetic() {
            return Err(fault!(
                "the known cells are written in letters, not `{letter}`",
                "les cases connues s'écrivent en lettres, et non avec `{letter}`"
            ));
        }
        let skipped = usize::from(letter.to_ascii_lowercase() as u8 - b'a');
        known.resize(known.len() + skipped, None);
        // The last letter may only skip to the end.
        if skipped < 25 && known.len() != width * height {
            known.push(Some(if letter.is_ascii_uppercase() { FILLED } else { Value::BACKGROUND }));
        }
        if known.len() > width * height {
            return Err(fault!(
                "the known cells run past the end of the grid",
                "les cases connues dépassent la fin de la grille"
            ));
        }
    }
    if !tail.is_empty() && known.len() < width * height {
        return Err(fault!(
            "the known cells stop short of the end of the grid",
            "les cases connues s'arrêtent avant la fin de la grille"
        ));
    }
    let rows = columns.split_off(width);
    Clues::new(rows, columns, palette).layout()?.puzzle(decided(known), Vec::new())
}

/// A move fills (`F`), empties (`E`) or clears (`U`) a rectangle: its corner, then its size.
pub(super) fn read_saved(export: &Export) -> Result<Puzzle, Fault> {
    let game = SavedGame::read(export)?;
    let (sizes, rest) = game.id.split_at(game.id.find(':').unwrap_or(0));
    let (width, height) = sizes.split_once('x').unwrap_or((sizes, sizes));
    let puzzle = pattern(width, height, rest).map_err(|fault| fault.on_line(game.line))?;
    let (width, height) = (puzzle.graph().width(), puzzle.graph().height());
    let mut cells = vec![None; width * height];
    for played in &game.moves {
        let value = match played.letter {
            'F' => Some(FILLED),
            'E' => Some(Value::BACKGROUND),
            'U' => None,
            _ => return Err(played.fault()),
        };
        let &[x, y, wide, high] = &played.numbers[..] else { return Err(played.fault()) };
        if x.saturating_add(wide) > width || y.saturating_add(high) > height {
            return Err(played.fault());
        }
        cells.chunks_mut(width).skip(y).take(high).for_each(|row| row[x..x + wide].fill(value));
    }
    puzzle.premises().placed.iter().for_each(|given| cells[given.cell().index()] = None);
    Ok(puzzle.with_progress(decided(cells), [])?)
}

fn puzz_link(address: Address<'_>) -> Result<Puzzle, Fault> {
    let (width, height) = (side(WIDTH, address.width)?, side(HEIGHT, address.height)?);
    let (per_column, per_row) = (height.div_ceil(2), width.div_ceil(2));
    let slots = address.numbers(width * per_column + height * per_row)?;
    let (columns, rows) = slots.split_at(width * per_column);
    let list = |slots: &[usize], each| {
        slots.chunks(each).map(|clue| blocks(clue.iter().rev().copied())).collect()
    };
    Clues::new(list(rows, per_row), list(columns, per_column), Palette::black()).puzzle()
}

/// The puzzle as a Pattern ID, with its givens as known cells.
pub(super) fn write_pattern(nonogram: &Nonogram, puzzle: &Puzzle) -> String {
    let (rows, columns) = nonogram.clues();
    let lengths =
        |clue: &&[Block]| clue.iter().map(|b| b.len.to_string()).collect::<Vec<_>>().join(".");
    let clues: Vec<String> = columns.iter().chain(&rows).map(lengths).collect();
    let mut out = format!("{}x{}:{}", columns.len(), rows.len(), clues.join("/"));
    let givens = puzzle.premises().placed.iter().map(|given| (given.cell().index(), given.value()));
    let (mut next, end) = (0, rows.len() * columns.len());
    for (cell, value) in givens.chain([(end, Value::BACKGROUND)]) {
        if cell == end && (next == 0 || next == end) {
            break;
        }
        out.extend((next == 0).then_some(','));
        out += &"z".repeat((cell - next) / 25);
        let letter = char::from(b'a' + ((cell - next) % 25) as u8);
        out.extend(
            (cell < end || letter != 'a')
                .then(|| if value == FILLED { letter.to_ascii_uppercase() } else { letter }),
        );
        next = cell + 1;
    }
    out + "\n"
}

pub(super) fn write_address(nonogram: &Nonogram) -> String {
    let (rows, columns) = nonogram.clues();
    let (width, height) = (columns.len(), rows.len());
    let slots = |clue: &[Block], count: usize| {
        let lengths = clue.iter().rev().map(|block| block.len).chain(std::iter::repeat(0));
        lengths.take(count.div_ceil(2)).collect::<Vec<_>>()
    };
    let across = rows.iter().flat_map(|clue| slots(clue, width));
    let slots: Vec<usize> =
        columns.iter().flat_map(|clue| slots(clue, height)).chain(across).collect();
    let runs = slots.chunk_by(|a, b| a + b == 0).flat_map(|run| run.chunks(20));
    let code = runs.map(|run| match run[0] {
        0 => char::from(b'f' + run.len() as u8).into(),
        len @ ..16 => format!("{len:x}"),
        len @ ..256 => format!("-{len:x}"),
        len => format!("+{len:x}"),
    });
    format!("https://puzz.link/p?nonogram/{width}/{height}/{}\n", code.collect::<String>())
}
