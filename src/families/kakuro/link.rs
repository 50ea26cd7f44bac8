//! Reads and writes puzz.link addresses, such as `https://puzz.link/p?kakuro/2/2/n4334`.
//!
//! The sizes leave out the top row and the left column. The inner squares come first, in reading
//! order: `k` to `z` is 1 to 16 white ones, `.` a black one, and any other pair a down and an across
//! clue. Then come the clues of the top row and of the left column, wherever a run starts there.

use super::layout::{Kakuro, SIDE_LIMIT, Square};
use crate::graph::Course;
use crate::language::Term;
use crate::parse::pzpr::Address;
use crate::parse::{Fault, HEIGHT, WIDTH, address, fault, link_words};
use crate::puzzle::Puzzle;

/// The letter of each total, from 0.
const TOTALS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The first address of a kakuro on a line, whole and in its parts.
pub(super) fn find(line: &str) -> Option<(&str, Address<'_>)> {
    line.contains('?').then_some(())?;
    link_words(line).find_map(|word| Some((word, Address::of("kakuro", word)?)))
}

/// The border squares at which a run starts, in the order of an address, with the course of each.
fn border(width: usize, squares: &[Square]) -> Vec<(usize, Course)> {
    let top = (1..width).map(|at| (at, at + width, Course::Down));
    let left = (width..squares.len()).step_by(width).map(|at| (at, at + 1, Course::Across));
    let starts = top.chain(left).filter(|&(_, first, _)| squares[first] == Square::White);
    starts.map(|(at, _, course)| (at, course)).collect()
}

/// Reads the address `word`, which must be the only puzzle on its line.
pub(super) fn read(line: &str, (word, parts): (&str, Address<'_>)) -> Result<Puzzle, Fault> {
    address::alone(line, word, |other| Address::of("kakuro", other).is_some())?;
    let side = |name: Term, text: &str| {
        let side = text.parse::<usize>().ok().filter(|side| (1..SIDE_LIMIT).contains(side));
        side.map(|side| side + 1).ok_or_else(|| {
            let text = Fault::quote(text);
            fault!(
                "the {name} is {text}, and must be 1 to {most}",
                "la {name} est {text}, et doit aller de 1 à {most}",
                name,
                most = SIDE_LIMIT - 1
            )
        })
    };
    let (width, height) = (side(WIDTH, parts.width)?, side(HEIGHT, parts.height)?);
    let mut code = parts.code.chars();
    let short = || fault!("this address is cut short", "cette adresse est tronquée");
    let total = |letter: Option<char>| match letter.ok_or_else(short)? {
        '-' | '0' => Ok(None),
        letter => TOTALS.find(letter).map(|total| Some(total as u32)).ok_or_else(|| {
            fault!(
                "`{letter}` is no clue in a puzz.link address",
                "`{letter}` n'est pas un indice dans une adresse puzz.link"
            )
        }),
    };

    let (mut inner, count) = (Vec::new(), (width - 1) * (height - 1));
    while inner.len() < count {
        match code.next() {
            Some(run @ 'k'..='z') => inner.extend(('k'..=run).map(|_| Square::White)),
            Some('.') => inner.push(Square::BLANK),
            first => inner.push(Square::Black { down: total(first)?, across: total(code.next())? }),
        }
    }
    let rows = inner.chunks(width - 1).take(height - 1);
    let mut squares = vec![Square::BLANK; width];
    squares.extend(rows.flat_map(|row| [&Square::BLANK].into_iter().chain(row)));
    for (at, course) in border(width, &squares) {
        squares[at] = match course {
            Course::Down => Square::Black { across: None, down: total(code.next())? },
            _ => Square::Black { across: total(code.next())?, down: None },
        };
    }
    // A full stop after the last clue ends a sentence.
    if inner.len() > count || !matches!(code.as_str(), "" | ".") {
        let (width, height) = (width - 1, height - 1);
        return Err(fault!(
            "this address runs past a grid of {width} by {height}",
            "cette adresse déborde d'une grille de {width} sur {height}"
        ));
    }
    Puzzle::new(Kakuro::new(width, squares)?, Vec::new(), Vec::new()).map_err(Fault::from)
}

/// An address holds clues alone, and has no white square in its top row or its left column.
pub(super) fn write(kakuro: &Kakuro, puzzle: &Puzzle) -> Option<String> {
    let (width, squares, start) = (kakuro.width, &kakuro.squares, puzzle.start());
    let mut edge = squares[..width].iter().chain(squares.iter().step_by(width));
    if edge.any(|&it| it == Square::White) || start.placed.len() + start.removed.len() > 0 {
        return None;
    }
    let letter = |total: Option<u32>| {
        total.and_then(|total| TOTALS.chars().nth(total as usize)).unwrap_or('-')
    };
    let inner: Vec<Square> = squares.chunks(width).skip(1).flat_map(|r| &r[1..]).copied().collect();
    let mut out =
        format!("https://puzz.link/p?kakuro/{}/{}/", width - 1, squares.len() / width - 1);
    for alike in inner.chunk_by(|&a, &b| a == Square::White && a == b) {
        match alike[0] {
            Square::White => {
                out.extend(alike.chunks(16).map(|run| (b'j' + run.len() as u8) as char))
            }
            Square::BLANK => out.push('.'),
            Square::Black { across, down } => out.extend([letter(down), letter(across)]),
        }
    }
    out.extend(border(width, squares).into_iter().map(|(at, way)| letter(squares[at].clue(way))));
    Some(out + "\n")
}
