//! Slitherlink: one loop along the sides of the squares. A number counts the sides of its square
//! that are on the loop.

use hence::genre::{About, Clues, Code, Genre, Setter, Square, write_runs, write_small_numbers};
use hence::graph::{GraphBuilder, Position, Role, Side};
use hence::prelude::*;
use hence::puzzle::Decor;
use hence::read::Fault;

use super::loops::{Dot, Lattice, Outline};

#[derive(Debug)]
struct Slitherlink;

hence::genre!(Slitherlink, built_in);

const ABOUT: About = About::new("slitherlink", ["Slitherlink", "Slitherlink"], [1, 10, 200])
    .addresses(&["slither", "slitherlink"])
    .game("loopy")
    .symmetric();

const NUMBER: Role = Role::new("number", "le nombre", Course::Area)
    .called(&["the {n} at {at}", "le {n} en {at}"])
    .broken(&[
        "the {n} at {at} gets the wrong number of lines",
        "le {n} en {at} n'a pas son compte de traits",
    ]);

/// A dot goes by a square that has it for a corner: the top left one, but on the last row and column.
macro_rules! corner {
    ($en:literal, $fr:literal) => {
        Role::new("dot", "le point", Course::Area)
            .called(&[
                concat!("the ", $en, " corner of {at}"),
                concat!("le coin ", $fr, " de {at}"),
            ])
            .broken(&[
                concat!("the line branches or ends at the ", $en, " corner of {at}"),
                concat!("le trait bifurque ou s'arrête au coin ", $fr, " de {at}"),
            ])
    };
}
const DOTS: [[Role; 2]; 2] = [
    [corner!("top left", "supérieur gauche"), corner!("top right", "supérieur droit")],
    [corner!("bottom left", "inférieur gauche"), corner!("bottom right", "inférieur droit")],
];

fn lattice(clues: &Clues) -> Lattice {
    Lattice { columns: clues.width + 1, rows: clues.height + 1 }
}

/// The sides of the square that has this top left corner.
fn sides((x, y): Dot) -> [(Dot, Side); 4] {
    [
        ((x, y), Side::Right),
        ((x, y), Side::Bottom),
        ((x + 1, y), Side::Bottom),
        ((x, y + 1), Side::Right),
    ]
}

fn number(outline: &Outline, square: Dot) -> usize {
    sides(square).into_iter().filter(|&(dot, side)| outline.is_line(dot, side)).count()
}

impl Genre for Slitherlink {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let (lattice, width, height) = (lattice(clues), clues.width, clues.height);
        let square = |(x, y): Dot| Position {
            row: y.min(height - 1) as u16,
            column: x.min(width - 1) as u16,
        };
        let edge = |builder: &mut GraphBuilder, (x, y): Dot, way| {
            let side = match way {
                Side::Right if y == height => Side::Bottom,
                Side::Right => Side::Top,
                _ if x == width => Side::Right,
                _ => Side::Left,
            };
            builder.edge_along(square((x, y)), side)
        };
        let mut builder = lattice.lay(edge, |(x, y)| (DOTS[y / height][x / width], square((x, y))));
        for (at, printed) in clues.squares.iter().enumerate() {
            let Some(number) = printed.number else { continue };
            if number > 4 {
                return Err(clues.fault(at, |lang| {
                    say!(
                        lang,
                        "{number} is more than a square has sides",
                        "{number} dépasse le nombre des côtés d'une case"
                    )
                }));
            }
            let edges = sides((at % width, at / width)).map(|(dot, side)| lattice.edge(dot, side));
            let count = builder.count(4, Value::MARK, number as i32..=number as i32);
            builder.clue(NUMBER, (clues.position(at), number), edges.into_iter().flatten(), count);
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let numbers =
            clues.squares.iter().enumerate().filter_map(|(at, it)| Some((at, it.number?)));
        numbers.map(|(at, number)| Decor::Text(clues.position(at), number.to_string())).collect()
    }

    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        code.small_numbers(clues.squares.len(), Square::BLANK)
            .map(|squares| clues.squares = squares)
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        write_small_numbers(&clues.squares)
    }

    fn takes_id(&self, flags: &str, _: &str) -> bool {
        flags.strip_prefix('t').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn read_id(&self, clues: &mut Clues, flags: &str, code: &mut Code) -> Result<(), Fault> {
        let tiling = flags.strip_prefix('t').unwrap_or("0").trim_end_matches(char::is_alphabetic);
        if tiling != "0" {
            return Err(Fault::worded(|lang| {
                say!(
                    lang,
                    "only the square tiling `t0` is supported, and this is `t{tiling}`",
                    "seul le pavage carré `t0` est pris en charge, et ceci est `t{tiling}`"
                )
            }));
        }
        let squares =
            code.runs(clues.squares.len(), |code| Ok(Some(Square::number(code.digit(5)?))));
        squares.map(|squares| clues.squares = squares)
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        Some(
            "t0:".to_owned()
                + &write_runs(&clues.squares, |square, _| Some(square.number?.to_string()))?,
        )
    }

    fn invent(&self, blank: Clues, setter: &mut Setter) -> Option<Clues> {
        let numbers = |outline: &Outline| {
            let mut clues = blank.clone();
            for (at, square) in clues.squares.iter_mut().enumerate() {
                *square =
                    Square::number(number(outline, (at % blank.width, at / blank.width)) as u32);
            }
            clues
        };
        let length = |outline: &Outline, square| number(outline, square) / 2;
        Some(Outline::random(lattice(&blank), setter, &length).settle(setter, &length, numbers))
    }
}
