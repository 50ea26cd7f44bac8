//! Masyu: one loop through the centres of squares, which visits every pearl. It goes straight through
//! a white pearl and turns next to it. It turns on a black pearl and goes straight on both sides.

use std::sync::OnceLock;

use hence::genre::{About, Clues, Code, Genre, Setter, Square, write_runs};
use hence::graph::{Constraint, GraphBuilder, Role, Side};
use hence::prelude::*;
use hence::puzzle::Decor;
use hence::read::Fault;

use super::loops::{Dot, Lattice, Outline, table};

#[derive(Debug)]
struct Masyu;

hence::genre!(Masyu, built_in);

const ABOUT: About = About::new("masyu", ["Masyu", "Masyu"], [2, 10, 200])
    .addresses(&["mashu", "masyu"])
    .game("pearl")
    .signs(&["WwoO○◯", "Bbx*X@●"]);

const PEARLS: [Square; 3] = [Square::BLANK, Square::BLANK.with('W'), Square::BLANK.with('B')];

const DOT: Role = Role::new("dot", "le point", Course::Area)
    .called(&["{at}", "{at}"])
    .broken(&["the line branches or ends in {at}", "le trait bifurque ou s'arrête en {at}"]);
const WHITE: Role = Role::new("white pearl", "la perle blanche", Course::Area)
    .called(&["the white pearl at {at}", "la perle blanche en {at}"])
    .broken(&[
        "the loop has no way through the white pearl at {at}",
        "la boucle ne peut plus passer par la perle blanche en {at}",
    ]);
const BLACK: Role = Role::new("black pearl", "la perle noire", Course::Area)
    .called(&["the black pearl at {at}", "la perle noire en {at}"])
    .broken(&[
        "the loop has no way through the black pearl at {at}",
        "la boucle ne peut plus passer par la perle noire en {at}",
    ]);

fn lattice(clues: &Clues) -> Lattice {
    Lattice { columns: clues.width, rows: clues.height }
}

/// What `edge` says of the four edges of a dot, and then of the four straight beyond those.
fn arms<T>(lattice: Lattice, dot: Dot, edge: impl Fn(Dot, Side) -> Option<T>) -> [Option<T>; 8] {
    std::array::from_fn(|rank| {
        let side = Side::ALL[rank % 4];
        edge(if rank < 4 { dot } else { lattice.beyond(dot, side)? }, side)
    })
}

/// A bit for each arm that is there.
fn bits<T>(arms: &[Option<T>; 8]) -> usize {
    arms.iter().rev().fold(0, |bits, arm| 2 * bits + usize::from(arm.is_some()))
}

/// The pearl that some lines among those eight allow, by its rank in [`PEARLS`].
fn pearl(lines: usize) -> usize {
    let (near, far) = (lines & 15, lines >> 4);
    match near {
        0b1001 | 0b0110 => usize::from(near & far != near),
        _ if near.count_ones() == 2 && near & far == near => 2,
        _ => 0,
    }
}

/// What a pearl allows of those of its eight edges that lie in the grid.
fn allowed(colour: usize, edges: usize) -> Constraint {
    static TABLES: [OnceLock<Constraint>; 512] = [const { OnceLock::new() }; 512];
    let ranks = || (0..8).filter(|rank| edges >> rank & 1 == 1).enumerate();
    let lines = |row: usize| ranks().map(|(own, rank)| (row >> own & 1) << rank).sum();
    let new = || table(ranks().count(), |row| pearl(lines(row)) == colour);
    TABLES[2 * edges + colour - 1].get_or_init(new).clone()
}

fn pearl_at(outline: &Outline, dot: Dot) -> usize {
    pearl(bits(&arms(outline.lattice, dot, |dot, side| outline.is_line(dot, side).then_some(()))))
}

/// How many pearls the loop allows around an area.
fn pearls_near(outline: &Outline, (x, y): Dot) -> usize {
    let dots = (x.saturating_sub(1)..x + 3)
        .flat_map(|x| (y.saturating_sub(1)..y + 3).map(move |y| (x, y)));
    dots.filter(|&dot| pearl_at(outline, dot) > 0).count()
}

impl Genre for Masyu {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let (lattice, at) = (lattice(clues), |(x, y): Dot| clues.position(y * clues.width + x));
        let mut builder = lattice
            .lay(|builder, dot, side| builder.edge_across(at(dot), side), |dot| (DOT, at(dot)));
        for (rank, (dot, square)) in lattice.dots().zip(&clues.squares).enumerate() {
            let colour = PEARLS.iter().position(|pearl| pearl == square).ok_or_else(|| {
                clues.fault(rank, |lang| {
                    say!(lang, "a square is `W`, `B` or blank", "une case est `W`, `B` ou vide")
                })
            })?;
            if colour > 0 {
                let (edges, role) = (
                    arms(lattice, dot, |dot, side| lattice.edge(dot, side)),
                    [WHITE, BLACK][colour - 1],
                );
                builder.clue(
                    role,
                    (at(dot), 0),
                    edges.into_iter().flatten(),
                    allowed(colour, bits(&edges)),
                );
            }
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let pearls = clues.squares.iter().enumerate().filter_map(|(at, it)| Some((at, it.sign?)));
        pearls.map(|(at, sign)| Decor::Disc(clues.position(at), sign == 'B')).collect()
    }

    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        for squares in clues.squares.chunks_mut(3) {
            let digit = code.digit(27)? as usize;
            squares
                .iter_mut()
                .zip([9, 3, 1])
                .for_each(|(square, worth)| *square = PEARLS[digit / worth % 3]);
        }
        Ok(())
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        let colour =
            |square: &Square| PEARLS.iter().position(|pearl| pearl == square).unwrap_or(0) as u32;
        let digit = |squares: &[Square]| {
            squares.iter().zip([9, 3, 1]).map(|(it, worth)| colour(it) * worth).sum()
        };
        clues.squares.chunks(3).map(|squares| char::from_digit(digit(squares), 27)).collect()
    }

    fn read_id(&self, clues: &mut Clues, _: &str, code: &mut Code) -> Result<(), Fault> {
        let squares = code.runs(clues.squares.len(), |code| match code.next() {
            Some(sign @ ('W' | 'B')) => Ok(Some(Square::BLANK.with(sign))),
            _ => Err(code.stray()),
        });
        squares.map(|squares| clues.squares = squares)
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        Some(":".to_owned() + &write_runs(&clues.squares, |square, _| Some(square.sign?.into()))?)
    }

    fn invent(&self, blank: Clues, setter: &mut Setter) -> Option<Clues> {
        let pearls = |outline: &Outline| {
            let mut clues = blank.clone();
            clues.squares =
                outline.lattice.dots().map(|dot| PEARLS[pearl_at(outline, dot)]).collect();
            clues
        };
        Some(Outline::random(lattice(&blank), setter, &pearls_near).settle(
            setter,
            &pearls_near,
            pearls,
        ))
    }
}
