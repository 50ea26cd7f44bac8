//! The codes that several genres share, in puzz.link addresses and in Tatham's IDs.

use std::iter::repeat_n;

use super::Square;
use crate::language::Term;
use crate::parse::{Fault, fault};

const CUT_SHORT: Term = [
    "this address may be cut short: the squares past its end are taken as blank",
    "cette adresse est peut-être tronquée : les cases qui suivent sa fin sont tenues pour vides",
];

/// The body of an address or an ID, read from left to right. A fault is put where reading stopped.
#[derive(Clone, Debug)]
pub struct Code<'a> {
    rest: &'a str,
    /// How many characters have been taken, and the last of them.
    pub(super) taken: usize,
    last: Option<char>,
    /// Why its clues may not be the ones that were meant.
    pub(super) warning: Option<Term>,
}

impl Iterator for Code<'_> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        self.last = letters.next();
        (self.rest, self.taken) = (letters.as_str(), self.taken + 1);
        self.last
    }
}

/// The number of squares that a letter from `first` on skips.
fn skipped(letter: char, first: char) -> usize {
    letter as usize - first as usize + 1
}

impl<'a> Code<'a> {
    pub(super) fn new(text: &'a str) -> Code<'a> {
        Code { rest: text, taken: 0, last: None, warning: None }
    }

    /// Whether nothing is left, but perhaps the full stop of a sentence.
    pub fn is_done(&self) -> bool {
        matches!(self.rest, "" | ".")
    }

    /// Takes the next character if it is this one.
    pub fn eat(&mut self, letter: char) -> bool {
        self.rest.starts_with(letter) && self.next().is_some()
    }

    /// Takes the decimal number that comes next, if one does.
    pub fn number(&mut self) -> Result<Option<u32>, Fault> {
        let digits = &self.rest[..self.rest.bytes().take_while(u8::is_ascii_digit).count()];
        self.take(digits.len()).for_each(drop);
        let large = |_| fault!("this number is too large", "ce nombre est trop grand");
        (!digits.is_empty()).then(|| digits.parse().map_err(large)).transpose()
    }

    /// Takes a digit in some base, of `0` to `9` and then of small letters.
    pub fn digit(&mut self, base: u32) -> Result<u32, Fault> {
        let letter = self.next().filter(|letter| !letter.is_ascii_uppercase());
        letter.and_then(|letter| letter.to_digit(base)).ok_or_else(|| self.stray())
    }

    /// What to report of the character that was last taken, or of there being none.
    pub fn stray(&self) -> Fault {
        match self.last {
            Some(letter) => {
                fault!("`{letter}` has no meaning here", "`{letter}` n'a pas de sens ici")
            }
            None => fault!("the code is cut short", "le code est tronqué"),
        }
    }

    /// What to report if the code has not `needed` squares, but `found`.
    pub fn miscount(found: usize, needed: usize) -> Fault {
        match found < needed {
            true => fault!(
                "the code is cut short: it has {found} squares of {needed}",
                "le code est tronqué : il a {found} cases sur {needed}"
            ),
            false => fault!(
                "the code goes on past the last of its {needed} squares",
                "le code continue après la dernière de ses {needed} cases"
            ),
        }
    }

    /// Refuses anything that is left.
    pub(super) fn finish(&mut self) -> Result<(), Fault> {
        match !self.is_done() && self.next().is_some() {
            true => Err(fault!(
                "the code goes on past its last clue",
                "le code continue après son dernier indice"
            )),
            false => Ok(()),
        }
    }

    /// Tatham's runs: `a` to `z` skip 1 to 26 squares, and `square` reads any other from the code. It
    /// gives `None` for a character that only parts two numbers.
    pub fn runs(
        &mut self,
        count: usize,
        mut square: impl FnMut(&mut Self) -> Result<Option<Square>, Fault>,
    ) -> Result<Vec<Square>, Fault> {
        let mut squares = Vec::with_capacity(count);
        while squares.len() <= count && !self.is_done() {
            match self.rest.chars().next().filter(char::is_ascii_lowercase) {
                Some(letter) if self.eat(letter) => {
                    squares.extend(repeat_n(Square::BLANK, skipped(letter, 'a')))
                }
                _ => squares.extend(square(self)?),
            }
        }
        if squares.len() == count { Ok(squares) } else { Err(Code::miscount(squares.len(), count)) }
    }

    /// puzz.link's numbers up to 4, each with up to two blanks. An unknown one is this square.
    pub fn small_numbers(&mut self, count: usize, unknown: Square) -> Result<Vec<Square>, Fault> {
        self.numbers(count, |code, letter, squares| {
            match letter.to_digit(15).filter(|_| !letter.is_ascii_uppercase()) {
                Some(digit) => {
                    squares.push(Square::number(digit % 5));
                    squares.extend(repeat_n(Square::BLANK, digit as usize / 5));
                }
                None if letter == '.' => squares.push(unknown),
                None => return Err(code.stray()),
            }
            Ok(())
        })
    }

    /// puzz.link's numbers in hex. A question mark says nothing, and so is a blank.
    pub fn hex_numbers(&mut self, count: usize) -> Result<Vec<Square>, Fault> {
        self.numbers(count, |code, letter, squares| {
            squares.push(match letter {
                '.' => Square::BLANK,
                '-' => Square::number(16 * code.digit(16)? + code.digit(16)?),
                _ => Square::number(letter.to_digit(16).ok_or_else(|| code.stray())?),
            });
            Ok(())
        })
    }

    /// `g` to `z` skip 1 to 20 squares, and those past the end of the code are blank.
    fn numbers(
        &mut self,
        count: usize,
        read: impl Fn(&mut Self, char, &mut Vec<Square>) -> Result<(), Fault>,
    ) -> Result<Vec<Square>, Fault> {
        // A later part of a code can be left out whole.
        let (mut squares, is_left_out) =
            (Vec::with_capacity(count + 20), self.taken > 0 && self.is_done());
        while squares.len() < count
            && let Some(letter) = self.next()
        {
            match letter {
                'g'..='z' => squares.extend(repeat_n(Square::BLANK, skipped(letter, 'g'))),
                _ => read(self, letter, &mut squares)?,
            }
        }
        if squares.len() < count && !is_left_out {
            self.warning = Some(CUT_SHORT);
        }
        squares.resize(count, Square::BLANK);
        Ok(squares)
    }
}

/// Letters from `first` to `z` for the runs of blanks. `write` is given the squares from any other
/// on, and gives the code of one or more, with how many.
fn write(
    squares: &[Square],
    first: u8,
    write: impl Fn(&[Square]) -> Option<(String, usize)>,
) -> Option<String> {
    let (mut code, mut rest) = (String::new(), squares);
    while !rest.is_empty() {
        let blanks =
            rest.iter().take((b'z' - first + 1).into()).take_while(|&&it| it == Square::BLANK);
        let (part, len) = match blanks.count() {
            0 => write(rest)?,
            len => (char::from(first + len as u8 - 1).into(), len),
        };
        (code, rest) = (code + &part, &rest[len..]);
    }
    Some(code)
}

/// Writes what [`Code::runs`] reads. `square` is given a square and the next.
pub fn write_runs(
    squares: &[Square],
    square: impl Fn(Square, Option<&Square>) -> Option<String>,
) -> Option<String> {
    write(squares, b'a', |rest| Some((square(rest[0], rest.get(1))?, 1)))
}

/// Writes what [`Code::small_numbers`] reads.
pub fn write_small_numbers(squares: &[Square]) -> Option<String> {
    write(squares, b'g', |rest| {
        let Some(number) = rest[0].number else { return Some((".".into(), 1)) };
        let blanks = rest[1..].iter().take(2).take_while(|&&it| it == Square::BLANK).count();
        (number < 5).then(|| (format!("{:x}", number as usize + 5 * blanks), 1 + blanks))
    })
}

/// Writes what [`Code::hex_numbers`] reads.
pub fn write_hex_numbers(squares: &[Square]) -> Option<String> {
    write(squares, b'g', |rest| match rest[0].number? {
        number @ ..16 => Some((format!("{number:x}"), 1)),
        number => (number < 256).then(|| (format!("-{number:x}"), 1)),
    })
}
