//! Skyscrapers: a Latin square of heights. A number outside counts the towers seen from there, where
//! a tower hides all lower ones behind it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use hence::genre::{About, Clues, Code, Genre, Setter, Square, write_hex_numbers, write_runs};
use hence::graph::{Automaton, Constraint, GraphBuilder, Role, Side};
use hence::prelude::*;
use hence::puzzle::{Decor, Spelling};
use hence::read::Fault;

use super::latin;

#[derive(Debug)]
struct Skyscrapers;

hence::genre!(Skyscrapers, built_in);

const ABOUT: About =
    About::new("skyscrapers", ["Skyscrapers", "Gratte-ciel"], [2, 5, latin::SIDE_LIMIT])
        .square()
        .outside()
        .givens()
        .addresses(&["skyscrapers", "building"])
        .game("towers");

/// Up to this side, a line with two clues has a unit for both. Its states are the sets of heights.
const BOTH_LIMIT: usize = 9;

const VIEW: Role = Role::new("view", "la vue", Course::Area);
const VIEWS: [Role; 4] = [
    VIEW.called(&["the {n} above column {column}", "le {n} en haut de la colonne {column}"]),
    VIEW.called(&["the {n} left of row {row}", "le {n} à gauche de la ligne {row}"]),
    VIEW.called(&["the {n} right of row {row}", "le {n} à droite de la ligne {row}"]),
    VIEW.called(&["the {n} below column {column}", "le {n} en bas de la colonne {column}"]),
];
/// Its number is the sum of the two clues.
const BOTH: Role = Role::new("both views", "les deux vues", Course::Area);
const BOTH_VIEWS: [Role; 2] = [
    BOTH.called(&["row {row} with both its clues", "la ligne {row} avec ses deux indices"]),
    BOTH.called(&[
        "column {column} with both its clues",
        "la colonne {column} avec ses deux indices",
    ]),
];

/// That a line shows so many towers from its start and, if that is given, from its end.
fn view(side: usize, near: u32, far: Option<u32>) -> Result<Constraint, Fault> {
    type Known = HashMap<(usize, u32, Option<u32>), Arc<Automaton>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    // It remembers the heights so far as bits, or only the greatest. A tower is seen from the end
    // if no greater height is still to come.
    let step = |_, [heights, from_start, from_end, _]: [u32; 4], height: Value| {
        let (own, all) = (1 << height.index(), (1 << side) - 1);
        let from_start = from_start + u32::from(own > heights);
        let next = match far {
            None => [heights.max(own), from_start, 0, 0],
            Some(_) if heights & own != 0 => return None,
            Some(_) => {
                [heights | own, from_start, from_end + u32::from(all & !heights < 2 * own), 0]
            }
        };
        (from_start <= near).then_some(next)
    };
    let accepts = |[heights, from_start, from_end, _]: [u32; 4]| {
        heights >> (side - 1) == 1 && from_start == near && far.is_none_or(|far| far == from_end)
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let words = match known.get(&(side, near, far)) {
        Some(words) => Arc::clone(words),
        None => Arc::new(Automaton::new(side, side, &step, &accepts)?),
    };
    known.insert((side, near, far), Arc::clone(&words));
    Ok(Constraint::Automaton(words))
}

/// The squares that the outside number of this rank looks along, the nearest first.
fn line(clues: &Clues, rank: usize) -> Vec<usize> {
    let (side, line) = clues.outside_place(rank);
    let is_column = matches!(side, Side::Top | Side::Bottom);
    let squares =
        clues.lines().nth(line + usize::from(is_column) * clues.height).into_iter().flatten();
    if matches!(side, Side::Top | Side::Left) { squares.collect() } else { squares.rev().collect() }
}

fn numbers(numbers: &[Option<u32>]) -> Vec<Square> {
    numbers.iter().map(|number| number.map_or(Square::BLANK, Square::number)).collect()
}

impl Genre for Skyscrapers {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let (mut builder, side) = (latin::lay(clues), clues.width);
        for (rank, number) in
            clues.outside.iter().enumerate().filter_map(|(rank, it)| Some((rank, (*it)?)))
        {
            let (squares, (from, _)) = (line(clues, rank), clues.outside_place(rank));
            if !(1..=side).contains(&(number as usize)) {
                return Err(clues.fault(squares[0], |lang| {
                    say!(
                        lang,
                        "the clue beside it is {number}, and must be 1 to {side}",
                        "l'indice voisin est {number}, et doit aller de 1 à {side}"
                    )
                }));
            }
            let (at, cells) = (clues.position(squares[0]), squares.into_iter().map(CellId::new));
            builder.clue(
                VIEWS[from as usize],
                (at, number),
                cells.clone(),
                view(side, number, None)?,
            );
            if matches!(from, Side::Top | Side::Left)
                && side <= BOTH_LIMIT
                && let Some(far) = clues.outside[rank + side]
            {
                let role = BOTH_VIEWS[usize::from(from == Side::Top)];
                builder.clue(
                    role,
                    (at, number.saturating_add(far)),
                    cells,
                    view(side, number, Some(far.min(side as u32 + 1)))?,
                );
            }
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let numbers = clues
            .outside
            .iter()
            .enumerate()
            .filter_map(|(rank, it)| Some((clues.outside_place(rank), (*it)?)));
        numbers
            .map(|((side, line), number)| Decor::Outside(side, line, number.to_string()))
            .collect()
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('.', Some('/'))
    }

    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        clues.outside =
            code.hex_numbers(clues.outside.len())?.iter().map(|square| square.number).collect();
        code.hex_numbers(clues.squares.len()).map(|squares| clues.squares = squares)
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        let givens = if clues.squares.iter().any(|it| it.number.is_some()) {
            &clues.squares[..]
        } else {
            &[]
        };
        Some(write_hex_numbers(&numbers(&clues.outside))? + &write_hex_numbers(givens)?)
    }

    fn takes_id(&self, _: &str, body: &str) -> bool {
        body.split('/').take(3).filter(|clue| clue.len() < 3).count() == 3
    }

    fn read_id(&self, clues: &mut Clues, _: &str, code: &mut Code) -> Result<(), Fault> {
        for (rank, number) in clues.outside.iter_mut().enumerate() {
            if rank > 0 && code.next() != Some('/') {
                return Err(code.stray());
            }
            *number = code.number()?;
        }
        if code.eat(',') {
            clues.squares = code.runs(clues.squares.len(), |code| match code.number()? {
                None if code.next() != Some('_') => Err(code.stray()),
                number => Ok(number.map(Square::number)),
            })?;
        }
        Ok(())
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        let outside = Vec::from_iter(
            clues.outside.iter().map(|it| it.map(|it| it.to_string()).unwrap_or_default()),
        );
        let givens = write_runs(&clues.squares, |square, next| {
            Some(format!(
                "{}{}",
                square.number?,
                if next.is_some_and(|it| it.number.is_some()) { "_" } else { "" }
            ))
        });
        let givens = givens.filter(|_| clues.squares.iter().any(|it| it.number.is_some()));
        Some(format!(
            ":{}{}",
            outside.join("/"),
            givens.map(|givens| format!(",{givens}")).unwrap_or_default()
        ))
    }

    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let heights = latin::random(clues.width, setter);
        for rank in 0..clues.outside.len() {
            let mut greatest = 0;
            let seen = line(&clues, rank).into_iter().map(|at| heights[at]).filter(|&height| {
                greatest = height.max(greatest);
                greatest == height
            });
            clues.outside[rank] = Some(seen.count() as u32);
        }
        clues.squares = heights.into_iter().map(Square::number).collect();
        Some(clues)
    }
}
