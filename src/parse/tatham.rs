//! The saved games of Simon Tatham's puzzles: a game ID in two fields, and then the moves.

use super::export::{Export, field};
use super::{Fault, fault};

pub(crate) struct SavedGame {
    /// The game ID.
    pub id: String,
    /// The line that holds most of it.
    pub line: usize,
    /// The moves that lead to the position on screen.
    pub moves: Vec<Move>,
}

/// A letter and some numbers, such as `R3,0,7`.
pub(crate) struct Move {
    pub letter: char,
    pub numbers: Vec<usize>,
    line: usize,
}

impl Move {
    /// What to report if its game has no such move.
    pub fn fault(&self) -> Fault {
        fault!("this is no move in this game", "ceci n'est pas un coup de cette partie")
            .on_line(self.line)
    }
}

impl SavedGame {
    pub fn read(file: &Export) -> Result<SavedGame, Fault> {
        let numbered = (file.line + 1..).zip(&file.body);
        let fields: Vec<_> =
            numbered.filter_map(|(line, text)| Some((line, field(text)?))).collect();
        let value = |key: &str| {
            let found = fields.iter().find(|(_, field)| field.0 == key);
            found.map(|&(line, (_, value))| (line, value)).ok_or_else(|| {
                fault!(
                    "this saved game has no `{key}`",
                    "cette partie enregistrée n'a pas de `{key}`"
                )
                .on_line(file.line)
            })
        };
        // `PARAMS` is for the next new game, which may be of another size.
        let ((_, params), (line, description)) =
            (value("CPARAMS").or(value("PARAMS"))?, value("DESC")?);
        // The moves past this position have been undone.
        let position = value("STATEPOS").ok().and_then(|(_, number)| number.parse().ok());
        let states = fields.iter().filter(|it| matches!(it.1.0, "MOVE" | "SOLVE" | "RESTART"));
        let mut moves = Vec::new();
        for &(line, (key, text)) in states.take(position.unwrap_or(usize::MAX).saturating_sub(1)) {
            let mut chars = text.chars();
            match chars.next().filter(|_| key == "MOVE") {
                Some(letter) => {
                    let numbers = chars.as_str().split(',').map(|number| number.parse().ok());
                    let numbers = numbers.collect::<Option<_>>().unwrap_or_default();
                    moves.push(Move { letter, numbers, line });
                }
                None => moves.clear(),
            }
        }
        Ok(SavedGame { id: format!("{params}:{description}"), line, moves })
    }
}

/// The number that some text starts with, such as a side in an ID, and what follows it.
pub(crate) fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
