//! Hitori: shade squares so that no unshaded number repeats in a row or a column. Shaded squares share
//! no side, and the unshaded ones form one piece.

use std::sync::Arc;

use hence::genre::{About, Clues, Code, Genre, Setter, Square};
use hence::graph::{Connected, Constraint, GraphBuilder, Look, Meaning, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::Decor;
use hence::read::Fault;

use super::latin;

#[derive(Debug)]
struct Hitori;

hence::genre!(Hitori, built_in);

const ABOUT: About =
    About::new("hitori", ["Hitori", "Hitori"], [2, 8, 150]).addresses(&["hitori"]).game("singles");

/// The characters of an ID, from 1.
const LETTERS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const SHADED: Meaning = Meaning::new(
    Look::Shade,
    ["shaded square", "shaded squares", "is shaded", "are shaded"],
    ["case noircie", "cases noircies", "est noircie", "sont noircies"],
);
const UNSHADED: Meaning = Meaning::new(
    Look::Ring,
    ["unshaded square", "unshaded squares", "is unshaded", "are unshaded"],
    ["case blanche", "cases blanches", "reste blanche", "restent blanches"],
);

const TWINS: [Role; 2] = [
    Role::new("twins", "les doublons", Course::Across)
        .called(&["the {n}s of row {row}", "les {n} de la ligne {row}"])
        .broken(&["row {row} shows its {n} twice", "la ligne {row} montre deux fois le {n}"]),
    Role::new("twins", "les doublons", Course::Down)
        .called(&["the {n}s of column {column}", "les {n} de la colonne {column}"])
        .broken(&[
            "column {column} shows its {n} twice",
            "la colonne {column} montre deux fois le {n}",
        ]),
];
const NEIGHBOURS: [Role; 2] = [
    Role::new("neighbours", "les voisines", Course::Across)
        .called(&["{at} and the square to its right", "{at} et sa voisine de droite"])
        .broken(&[
            "{at} and the square to its right are both shaded",
            "{at} et sa voisine de droite sont toutes deux noircies",
        ]),
    Role::new("neighbours", "les voisines", Course::Down)
        .called(&["{at} and the square below it", "{at} et sa voisine du dessous"])
        .broken(&[
            "{at} and the square below it are both shaded",
            "{at} et sa voisine du dessous sont toutes deux noircies",
        ]),
];
const PIECE: Role = Role::new("piece", "la zone", Course::Area)
    .called(&["the unshaded area", "la zone blanche"])
    .broken(&["the unshaded squares fall apart", "les cases blanches sont séparées"]);

impl Genre for Hitori {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let mut builder =
            GraphBuilder::new([Symbol::new('.').means(&UNSHADED), Symbol::new('#').means(&SHADED)]);
        let cells =
            Vec::from_iter((0..clues.squares.len()).map(|at| builder.cell(clues.position(at))));
        let mut numbers = Vec::new();
        for (rank, line) in clues.lines().enumerate() {
            numbers.splice(.., line.filter_map(|at| Some((clues.squares[at].number?, at))));
            numbers.sort_unstable();
            for twins in numbers.chunk_by(|a, b| a.0 == b.0).filter(|twins| twins.len() > 1) {
                let (count, (number, first)) =
                    (builder.count(twins.len(), Value::BACKGROUND, 0..=1), twins[0]);
                let role = TWINS[usize::from(rank >= clues.height)];
                builder.clue(
                    role,
                    (clues.position(first), number),
                    twins.iter().map(|it| cells[it.1]),
                    count,
                );
            }
        }
        let count = builder.count(2, Value::MARK, 0..=1);
        for [a, b] in clues.borders() {
            let role = NEIGHBOURS[usize::from(b > a + 1)];
            builder.clue(role, (clues.position(a), 0), [cells[a], cells[b]], count.clone());
        }
        let piece = Connected::one_piece(Value::BACKGROUND, cells.len(), clues.borders());
        builder.unit(PIECE, cells, Constraint::Connected(Arc::new(piece)));
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let numbers =
            clues.squares.iter().enumerate().filter_map(|(at, it)| Some((at, it.number?)));
        numbers.map(|(at, number)| Decor::Text(clues.position(at), number.to_string())).collect()
    }

    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        for square in &mut clues.squares {
            if code.eat('-') {
                *square = Square::number(36 * code.digit(36)? + code.digit(36)?);
            } else if !['.', '%', '@'].into_iter().any(|blank| code.eat(blank)) {
                *square = Square::number(code.digit(36)?);
            }
        }
        Ok(())
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        let digit = |number: u32| char::from_digit(number, 36);
        let letters = |square: &Square| match square.number {
            None => Some(".".into()),
            Some(number @ ..36) => digit(number).map(String::from),
            Some(number) => Some(format!("-{}{}", digit(number / 36)?, digit(number % 36)?)),
        };
        clues.squares.iter().map(letters).collect()
    }

    fn read_id(&self, clues: &mut Clues, _: &str, code: &mut Code) -> Result<(), Fault> {
        let (letters, count) =
            (&LETTERS[..LETTERS.len().min(clues.width.max(clues.height))], clues.squares.len());
        for (rank, square) in clues.squares.iter_mut().enumerate() {
            let letter = code.next().ok_or_else(|| Code::miscount(rank, count))?;
            *square = Square::number(letters.find(letter).ok_or_else(|| code.stray())? as u32 + 1);
        }
        Ok(())
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        let mut letters =
            Vec::from_iter(LETTERS.chars().take(clues.width.max(clues.height)).map(Some));
        letters.insert(0, None);
        [Some(':')]
            .into_iter()
            .chain(clues.squares.iter().map(|it| *letters.get(it.number? as usize)?))
            .collect()
    }

    /// It shades as much as it can of a Latin square, and gives each shaded square a twin.
    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let (width, side, count) =
            (clues.width, clues.width.max(clues.height), clues.squares.len());
        let (numbers, mut order, mut shaded) =
            (latin::random(side, setter), Vec::from_iter(0..count), vec![false; count]);
        setter.shuffle(&mut order);
        for at in order {
            clues.squares[at] = Square::number(numbers[at / width * side + at % width]);
            shaded[at] = clues.around(at).all(|next| !shaded[next])
                && clues.is_one_piece(|it| it != at && !shaded[it]);
        }
        let (own, mut doubtful) =
            (Vec::from_iter(shaded.iter().map(|&it| Value::new(it.into()))), shaded.clone());
        for _ in 0..100 {
            for at in (0..count).filter(|&at| doubtful[at]) {
                let lines =
                    (at - at % width..).take(width).chain((at % width..count).step_by(width));
                let twin = setter.pick(&Vec::from_iter(lines.filter(|&other| !shaded[other])))?;
                clues.squares[at] = clues.squares[twin];
            }
            let Some(rival) = setter.rival(&clues, &own) else { break };
            doubtful = (0..count).map(|at| shaded[at] && rival[at] != own[at]).collect();
        }
        Some(clues)
    }

    fn without_clue(&self, _: Square) -> Option<Square> {
        None
    }
}
