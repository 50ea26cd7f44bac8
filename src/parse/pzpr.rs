//! What the genres of puzz.link share: the parts of an address, and the grids of a `pzprv3` file.

use super::export::Export;
use super::{Fault, fault};

/// An address such as `https://puzz.link/p?kakuro/2/2/n4334`, on any host.
pub(crate) struct Address<'a> {
    pub width: &'a str,
    pub height: &'a str,
    pub code: &'a str,
}

impl<'a> Address<'a> {
    /// Splits a word that is an address of this genre, for its player or for its editor.
    pub fn of(genre: &str, word: &'a str) -> Option<Address<'a>> {
        let mut parts =
            Address::after(genre, word)?.split('/').skip_while(|it| it.starts_with("v:"));
        let mut part = || parts.next().unwrap_or("");
        Some(Address { width: part(), height: part(), code: part() })
    }

    /// All that follows the name of the genre in such a word.
    pub fn after(genre: &str, word: &'a str) -> Option<&'a str> {
        let (first, rest) = word.rsplit_once('?')?.1.split_once('/')?;
        // Settings such as `type=player&` come before the genre.
        let mode = first.rsplit('&').next()?.strip_prefix(genre)?;
        matches!(mode, "" | "_edit" | "_play").then_some(rest)
    }

    /// Its code as `count` numbers, with 0 for none. A hex digit is one, `-` starts one of two digits
    /// and `+` one of three, and `g` to `z` skip 1 to 20.
    pub fn numbers(&self, count: usize) -> Result<Vec<usize>, Fault> {
        let (mut code, mut numbers) = (self.code.chars(), Vec::new());
        while let Some(letter) = code.next() {
            // A full stop after the last one ends a sentence.
            if numbers.len() >= count && letter == '.' {
                break;
            } else if numbers.len() >= count {
                return Err(fault!(
                    "this address goes on past its last clue",
                    "cette adresse continue après son dernier indice"
                ));
            }
            let mut hex = |digits: usize| {
                let number: String = code.by_ref().take(digits).collect();
                let read = usize::from_str_radix(&number, 16).ok();
                read.filter(|_| number.len() == digits).ok_or_else(|| {
                    fault!(
                        "`{letter}` must be followed by {digits} hex digits",
                        "`{letter}` doit être suivi de {digits} chiffres hexadécimaux"
                    )
                })
            };
            match (letter, letter.to_digit(36)) {
                ('-', _) => numbers.push(hex(2)?),
                ('+', _) => numbers.push(hex(3)?),
                ('.', _) => return Err(hidden()),
                (_, Some(number @ ..16)) => numbers.push(number as usize),
                (_, Some(skip)) => numbers.resize(numbers.len() + skip as usize - 15, 0),
                _ => {
                    return Err(fault!(
                        "`{letter}` has no meaning in a puzz.link address",
                        "`{letter}` n'a pas de sens dans une adresse puzz.link"
                    ));
                }
            }
        }
        numbers.resize(count, 0);
        Ok(numbers)
    }
}

/// What to report of a clue that is shown as `?`.
pub(crate) fn hidden() -> Fault {
    fault!(
        "clues with hidden numbers are not supported",
        "les indices dont le nombre est caché ne sont pas pris en charge"
    )
}

/// What is left to read of a `pzprv3` file.
pub(crate) struct File<'e> {
    /// The number of the next line.
    line: usize,
    rest: &'e [String],
}

/// One square of a grid in a file.
#[derive(Clone, Copy)]
pub(crate) struct Item<'e> {
    pub text: &'e str,
    pub line: usize,
}

impl Item<'_> {
    /// What to report if it has no meaning in its place.
    pub fn fault(self) -> Fault {
        let text = Fault::quote(self.text);
        fault!(
            "{text} is out of place in this pzprv3 file",
            "{text} n'est pas à sa place dans ce fichier pzprv3"
        )
        .on_line(self.line)
    }

    /// The digit that a player has entered, from 1 to `most`. The notes in its corners are left out.
    pub fn entry(self, most: usize) -> Result<Option<usize>, Fault> {
        match self.text.split('[').next() {
            None | Some("" | ".") => Ok(None),
            Some(text) => (text.parse().ok().filter(|number| (1..=most).contains(number)))
                .map(Some)
                .ok_or_else(|| self.fault()),
        }
    }
}

impl<'e> File<'e> {
    /// Starts after the name of the genre.
    pub fn new(export: &'e Export) -> File<'e> {
        File { line: export.line + 2, rest: export.body.get(1..).unwrap_or_default() }
    }

    /// The next line, as a size from 1 to `most`.
    pub fn size(&mut self, most: usize) -> Result<usize, Fault> {
        let item = self.grid(1, 1)?[0];
        item.text.parse().ok().filter(|size| (1..=most).contains(size)).ok_or_else(|| {
            let text = Fault::quote(item.text);
            fault!(
                "the size must be 1 to {most}, not {text}",
                "la taille doit aller de 1 à {most}, et ne peut être {text}"
            )
            .on_line(item.line)
        })
    }

    /// The next grid, row by row.
    pub fn grid(&mut self, width: usize, height: usize) -> Result<Vec<Item<'e>>, Fault> {
        let mut items = Vec::new();
        for _ in 0..height {
            let (line, before) = (self.line, items.len());
            let Some((row, rest)) = self.rest.split_first() else {
                return Err(fault!(
                    "this pzprv3 file is cut short",
                    "ce fichier pzprv3 est tronqué"
                )
                .on_line(line - 1));
            };
            items.extend(row.split_whitespace().map(|text| Item { text, line }));
            let count = items.len() - before;
            if count != width {
                return Err(Fault::cell_count(count, width).on_line(line));
            }
            (self.line, self.rest) = (line + 1, rest);
        }
        Ok(items)
    }

    /// Whether nothing is left but the editor's own records.
    pub fn is_done(&self) -> bool {
        self.rest
            .first()
            .is_none_or(|line| line.starts_with("info:") || line.starts_with("history:"))
    }

    pub fn finish(self) -> Result<(), Fault> {
        match self.is_done() {
            true => Ok(()),
            false => Err(fault!(
                "this line lies past the end of a pzprv3 file: put a blank line before it",
                "cette ligne suit la fin d'un fichier pzprv3 : mettez une ligne vide avant elle"
            )
            .on_line(self.line)),
        }
    }
}
