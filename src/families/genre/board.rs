//! One genre's puzzle, compiled: its graph, and how to write it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{Clues, Genre, Square, file, typed};
use crate::graph::{Candidate, Graph};
use crate::puzzle::{Decor, Layout, Puzzle, Spelling};
use crate::read::Fault;
use crate::{Lang, say};

#[derive(Debug)]
pub(super) struct Board {
    pub genre: &'static dyn Genre,
    /// Without any numbers that are givens.
    clues: Clues,
    graph: Arc<Graph>,
}

/// The puzzle of some clues.
pub(super) fn puzzle(genre: &'static dyn Genre, mut clues: Clues) -> Result<Puzzle, Fault> {
    let squares = clues.squares.iter_mut().enumerate().filter(|_| genre.about().has_givens);
    let numbers =
        Vec::from_iter(squares.filter_map(|(at, square)| Some((at, square.number.take()?))));
    let (graph, mut givens) = (Arc::new(genre.compile(&clues)?.build()?), Vec::new());
    for (square, number) in numbers {
        let value = char::from_digit(number, 36)
            .and_then(|digit| graph.value_of(digit.to_ascii_uppercase()));
        match graph.cell_at(clues.position(square)).zip(value) {
            Some((cell, value)) => givens.push(Candidate::new(cell, value)),
            None if number == 0 => {}
            None => {
                return Err(clues.fault(square, |lang| {
                    say!(
                        lang,
                        "{number} is no value of this puzzle",
                        "{number} n'est pas une valeur de cette grille"
                    )
                }));
            }
        }
    }
    let warning = clues.warning.take();
    let puzzle = Puzzle::new(Arc::new(Board { genre, clues, graph }), givens, Vec::new())?;
    Ok(warning.into_iter().fold(puzzle, |puzzle, [en, fr]| puzzle.with_warning(en, fr)))
}

/// The clues that a setter can take away: squares by their numbers, then the outside numbers.
pub(super) fn removable(genre: &dyn Genre, clues: &Clues) -> Vec<usize> {
    let can_go = |&square: &Square| {
        square != Square::BLANK && genre.without_clue(square).is_some_and(|left| left != square)
    };
    let all = clues.squares.iter().map(can_go).chain(clues.outside.iter().map(Option::is_some));
    all.enumerate().filter(|it| it.1).map(|it| it.0).collect()
}

/// Takes away one of those.
pub(super) fn remove(genre: &dyn Genre, clues: &mut Clues, clue: usize) {
    match clue.checked_sub(clues.squares.len()) {
        Some(rank) => clues.outside[rank] = None,
        None => {
            clues.squares[clue] =
                genre.without_clue(clues.squares[clue]).unwrap_or(clues.squares[clue])
        }
    }
}

impl Board {
    /// Its clues, with the puzzle's givens if the genre prints those.
    pub fn printed(&self, puzzle: &Puzzle) -> Clues {
        let mut clues = self.clues.clone();
        for given in puzzle.premises().placed.iter().filter(|_| self.genre.about().has_givens) {
            let at = self.graph.position(given.cell());
            clues.squares[usize::from(at.row) * clues.width + usize::from(at.column)].number =
                self.graph.glyph(given.value()).to_digit(36);
        }
        clues
    }
}

impl Layout for Board {
    fn kind(&self) -> &'static str {
        self.genre.about().name
    }

    fn describe(&self, lang: Lang) -> String {
        let (about, Clues { width, height, variant, .. }) = (self.genre.about(), &self.clues);
        let variant = variant.map(|variant| format!(", {}", about.variant_title(variant, lang)));
        format!(
            "{} {width}×{height}{}",
            lang.pick(about.title[0], about.title[1]),
            variant.unwrap_or_default()
        )
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    fn to_json(&self, puzzle: &Puzzle) -> Json {
        file::write(self, puzzle)
    }

    fn decor(&self) -> Vec<Decor> {
        self.genre.decor(&self.clues, &self.graph)
    }

    fn clues(&self) -> Vec<String> {
        let name = |clue: usize| match clue
            .checked_sub(self.clues.squares.len())
            .map(|it| self.clues.outside_place(it))
        {
            Some((side, line)) => format!("{} {}", side.word(Lang::En), line + 1),
            None => self.clues.position(clue).to_string(),
        };
        removable(self.genre, &self.clues).into_iter().map(name).collect()
    }

    fn without(&self, clue: usize) -> Option<Arc<dyn Layout>> {
        let mut clues = self.clues.clone();
        remove(self.genre, &mut clues, *removable(self.genre, &self.clues).get(clue)?);
        Some(Arc::clone(puzzle(self.genre, clues).ok()?.layout()))
    }

    fn spelling(&self) -> Spelling {
        self.genre.spelling()
    }

    fn formats(&self) -> &'static [&'static str] {
        match (self.genre.about().addresses, self.genre.about().game) {
            ([], None) => &["grid"],
            ([], Some(_)) => &["grid", "id"],
            (_, None) => &["grid", "url"],
            (_, Some(_)) => &["grid", "url", "id"],
        }
    }

    fn write(&self, puzzle: &Puzzle, format: &str) -> Option<String> {
        let (about, clues @ Clues { width, height, .. }) =
            (self.genre.about(), self.printed(puzzle));
        let text = match format {
            "grid" => format!(
                "{}\n{}",
                self.describe(Lang::En).replace('×', "x"),
                typed::write(about, &clues).join("\n")
            ),
            "url" => format!(
                "https://puzz.link/p?{}/{width}/{height}/{}",
                about.addresses.first()?,
                self.genre.write_address(&clues)?
            ),
            "id" if about.is_square => format!("{width}{}", self.genre.write_id(&clues)?),
            "id" => format!("{width}x{height}{}", self.genre.write_id(&clues)?),
            _ => return None,
        };
        Some(text + "\n")
    }
}
