//! Grids as people type them: a row to a line, under a heading such as `Star battle 10x10, 2 stars`.
//!
//! A square is `.`, or a number and a sign. Where there are regions, it starts with its region's name,
//! and has a colon before any clue: `a:12+`. Numbers outside the grid are typed where they stand.

use std::collections::HashMap;

use super::{About, Clues, Square};
use crate::Lang;
use crate::graph::Side;
use crate::parse::{Fault, fault};

/// What people type for a square with nothing on it.
const BLANKS: [&str; 7] = [".", "", "-", "_", "?", "·", "□"];

/// What a line above a grid says of it.
pub(super) struct Heading {
    pub size: Option<(usize, usize)>,
    /// What follows the size.
    pub variant: String,
}

/// Some words in small letters, with one space between each two.
pub(super) fn plain(words: &str) -> String {
    let words = words.to_lowercase().replace('’', "'");
    let words = words.split(|c: char| c.is_whitespace() || "-_,:()".contains(c));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

impl Heading {
    /// Reads a line that starts with the name or a title of this genre.
    pub fn of(about: &About, line: &str) -> Option<Heading> {
        let (line, names) = (line.trim(), [about.name, about.title[0], about.title[1]]);
        let starts_alike = |name: &str| {
            line.get(..2).zip(name.get(..2)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let words = names.into_iter().any(starts_alike).then(|| plain(line))?;
        let rest = names.into_iter().find_map(|name| words.strip_prefix(&plain(name)))?.trim();
        let (size, variant) = rest.split_once(' ').unwrap_or((rest, ""));
        let size =
            size.split_once(['x', '×']).and_then(|(w, h)| w.parse().ok().zip(h.parse().ok()));
        let variant = if size.is_some() { variant } else { rest };
        let is_variant = variant.is_empty() || self::variant(about, variant).is_ok();
        // A dash may bring a title, which says nothing of the puzzle.
        let variant = variant.split('—').next().unwrap_or("").trim().to_owned();
        (size.is_some() || is_variant).then_some(Heading { size, variant })
    }
}

/// The variant that some words stand for, in either language.
pub(super) fn variant(about: &About, words: &str) -> Result<&'static str, Fault> {
    let is_it = |known: &&&str| {
        [Lang::En, Lang::Fr]
            .iter()
            .any(|&lang| plain(&about.variant_title(known, lang)) == plain(words))
    };
    about.variants.iter().find(is_it).copied().ok_or_else(|| {
        let (kind, words) = (about.name, Fault::quote(words));
        fault!("{kind} has no variant {words}", "le genre {kind} n'a pas de variante {words}")
    })
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

/// Whether a line is only part of a frame.
pub(super) fn is_frame(line: &str) -> bool {
    let is_drawn =
        line.contains("+-") || line.contains("|--") || line.contains('─') || line.contains('━');
    is_drawn && line.chars().all(|c| is_bar(c) || "+-=: ".contains(c))
}

/// The squares of a row: its fields, its words, or else its characters.
fn words(row: &str) -> Vec<&str> {
    // One tab at the end of a longer row of characters is a stray.
    let is_tabbed = row.contains("\t\t") || row.contains('\t') && row.trim().chars().count() < 2;
    if let Some(comma) = [',', ';', '\t']
        .into_iter()
        .find(|&it| row.trim_end().contains(it) || it == '\t' && is_tabbed)
    {
        return row.split(comma).map(|field| field.trim().trim_matches('"')).collect();
    }
    let words = Vec::from_iter(
        row.split(|c: char| c.is_whitespace() || is_bar(c)).filter(|it| !it.is_empty()),
    );
    match words[..] {
        [only] if !only.contains(':') => only.split_inclusive(|_| true).collect(),
        _ => words,
    }
}

fn square(about: &About, word: &str) -> Option<Square> {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let mut letters = rest.chars();
    let number = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
    let sign = match (letters.next(), letters.next()) {
        _ if BLANKS.contains(&word) => return Some(Square::BLANK),
        (None, _) => None,
        (Some(typed), None) => {
            Some(about.signs.iter().find(|it| it.contains(typed))?.chars().next()?)
        }
        _ => return None,
    };
    Some(Square { number, sign })
}

/// The clues of some rows, each with the number of its line.
pub(super) fn read(about: &About, rows: &[(usize, String)]) -> Result<Clues, Fault> {
    let margin = usize::from(about.has_outside);
    let mut grid = Vec::from_iter(rows.iter().map(|(line, row)| (*line, words(row))));
    let (first, usual) = grid.get(margin).map_or((1, 0), |(line, words)| (*line, words.len()));
    let (width, height) = (usual.saturating_sub(2 * margin), grid.len().saturating_sub(2 * margin));
    for (rank, (line, words)) in grid.iter_mut().enumerate() {
        // The corners of the margin may be left out.
        if margin == 1 && (rank == 0 || rank > height) && words.len() == width {
            *words = [&[""], &words[..], &[""]].concat();
        }
        if let found = words.len()
            && found != usual
        {
            return Err(fault!(
                "{found} squares found, {usual} expected",
                "{found} cases trouvées au lieu de {usual}"
            )
            .on_line(*line));
        }
    }
    about.check(width, height).map_err(|fault| fault.on_line(first))?;
    let (mut clues, mut names) = (Clues::blank(width, height), HashMap::new());
    for (y, (line, words)) in grid.iter().enumerate() {
        for (x, &word) in words.iter().enumerate() {
            let stray = || {
                let (text, rank, kind) = (Fault::quote(word), x + 1, about.name);
                fault!(
                    "{text}, item {rank} of this row, has no meaning there in {kind}",
                    "{text}, élément {rank} de cette ligne, n'y a pas de sens pour {kind}"
                )
                .on_line(*line)
            };
            let (name, clue) = if about.has_regions {
                word.split_once(':').unwrap_or((word, ""))
            } else {
                ("", word)
            };
            let own = square(about, clue)
                .filter(|_| !about.has_regions || !name.is_empty())
                .ok_or_else(stray)?;
            let inside = |at: usize, len: usize| at.checked_sub(margin).filter(|&at| at < len);
            let number = own.number.filter(|&number| number > 0);
            match (inside(x, width), inside(y, height)) {
                (Some(x), Some(y)) => {
                    let next = names.len();
                    clues.regions[y * width + x] = *names.entry(name).or_insert(next);
                    clues.squares[y * width + x] = own;
                }
                (Some(x), None) => clues.outside[x + if y == 0 { 0 } else { width }] = number,
                (None, Some(y)) => {
                    clues.outside[2 * width + y + if x == 0 { 0 } else { height }] = number
                }
                (None, None) if number.is_none() => {}
                (None, None) => return Err(stray()),
            }
        }
    }
    Ok(clues)
}

/// The rows that [`read`] takes back.
pub(super) fn write(about: &About, clues: &Clues) -> Vec<String> {
    let word = |square: Square| {
        let mut word = square.number.map(|number| number.to_string()).unwrap_or_default();
        word.extend(square.sign);
        word
    };
    let mut words = Vec::from_iter(clues.squares.iter().map(|&square| word(square)));
    for (rank, area) in clues.areas().iter().enumerate().filter(|_| about.has_regions) {
        let letter = |rank: usize| char::from(b'a' + (rank % 26) as u8);
        let name = format!(
            "{}{}",
            letter(rank),
            if rank < 26 { String::new() } else { (rank / 26).to_string() }
        );
        for &square in area {
            words[square] = if words[square].is_empty() {
                name.clone()
            } else {
                format!("{name}:{}", words[square])
            };
        }
    }
    let mut rows = Vec::from_iter(words.chunks(clues.width).map(<[_]>::to_vec));
    if about.has_outside {
        rows.iter_mut()
            .for_each(|row| *row = [&[String::new()], &row[..], &[String::new()]].concat());
        rows = [
            &[vec![String::new(); clues.width + 2]],
            &rows[..],
            &[vec![String::new(); clues.width + 2]],
        ]
        .concat();
        for (rank, number) in clues.outside.iter().enumerate() {
            let (y, x) = match clues.outside_place(rank) {
                (Side::Top, line) => (0, line + 1),
                (Side::Bottom, line) => (clues.height + 1, line + 1),
                (Side::Left, line) => (line + 1, 0),
                (Side::Right, line) => (line + 1, clues.width + 1),
            };
            rows[y][x] = word(Square { number: *number, sign: None });
        }
    }
    let room = rows.iter().flatten().map(|word| word.chars().count()).max().unwrap_or(1);
    let gap = if room > 1 || about.has_outside { " " } else { "" };
    let padded = |word: &String| format!("{:room$}", if word.is_empty() { "." } else { word });
    rows.iter()
        .map(|row| Vec::from_iter(row.iter().map(padded)).join(gap).trim_end().to_owned())
        .collect()
}
