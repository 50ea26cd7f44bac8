//! Reads the Olšáks' `.g` format: an optional palette, then two lists between lines of `:`.

use super::bare::fit;
use super::clues::Clues;
use super::palette::{self, Palette};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::Puzzle;
use crate::read::{Fault, Lines};

pub(super) fn recognises(line: &str) -> bool {
    let comment =
        |rest: &str| rest.is_empty() || rest.trim_start().starts_with(char::is_alphabetic);
    line.trim_end().strip_prefix(':').is_some_and(comment) || line.trim_end() == "#d"
}

/// Reads to the end of the input, since whatever follows the puzzle is free text.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Puzzle, Fault> {
    let (mut palette, mut in_palette) = (Palette::default(), false);
    let (mut lists, mut opened) = (Vec::<Vec<(usize, &str)>>::new(), lines.number());
    let (first, all) = (lines.number(), lines.peek_rest(0));
    lines.skip(all.lines().count());
    for (number, line) in (first..).zip(all.lines().map(str::trim)) {
        match (line.starts_with(':'), lists.last_mut()) {
            (true, last) => {
                opened = if last.is_none() { number } else { opened };
                lists.push(Vec::new());
            }
            (_, Some(list)) => list.push((number, line)),
            _ if line.starts_with("#d") || line.starts_with("#D") => in_palette = true,
            _ if matches!(line, "#t" | "#T") => {
                return Err(fault!(
                    "grids of triangles are not supported",
                    "les grilles de triangles ne sont pas prises en charge"
                )
                .on_line(number));
            }
            _ if in_palette => declare(&mut palette, line).map_err(|f| f.on_line(number))?,
            _ => {}
        }
    }
    let [rows, columns, rest @ ..] = &mut lists[..] else {
        let cause = phrase!(
            "a .g file needs a line of `:` before its rows, and another before its columns",
            "un fichier .g demande une ligne de `:` avant ses lignes, et une autre avant ses \
             colonnes"
        );
        return Err(Fault::from(cause).on_line(opened));
    };
    // Between two lines of `:`, each blank line is a clue with no block.
    let unclosed = rest.is_empty();
    if unclosed {
        fit(columns, None);
    }
    Clues::read(rows, columns, palette).and_then(Clues::puzzle).map_err(|mut fault| {
        if unclosed {
            fault = fault.reworded(phrase!(
                "{fault} (no line of `:` closes the columns)",
                "{fault} (aucune ligne de `:` ne ferme les colonnes)",
                fault
            ));
        }
        fault.on_line(opened)
    })
}

/// Reads an entry such as `r:% #FF0000 red`: its key, its symbol, its colour and a comment.
fn declare(palette: &mut Palette, entry: &str) -> Result<(), Fault> {
    let mut chars = entry.chars();
    let (Some(key), Some(':'), symbol) = (chars.next(), chars.next(), chars.next()) else {
        return Ok(());
    };
    let shade = chars.as_str().split_whitespace().next().unwrap_or("");
    if shade.contains(['/', '\\']) {
        return Err(fault!(
            "cells that are cut into triangles are not supported",
            "les cases coupées en triangles ne sont pas prises en charge"
        ));
    }
    let rgb = shade.starts_with('#').then(|| palette::rgb(shade)).transpose()?;
    let rgb = rgb.or(palette::named_rgb(shade));
    match key {
        '0' => Ok(()),
        // A block with no key takes the colour of this name.
        '1' => palette.add("black", symbol, rgb).map(drop),
        key => palette.add(&key.to_string(), symbol, rgb).map(drop),
    }
}
