//! Akari: bulbs light their rows and columns as far as a black square. Every white square is lit, no
//! bulb lights another, and a number counts the bulbs on its four sides.

use hence::generate::Symmetry;
use hence::genre::{About, Clues, Code, Genre, Setter, Square, write_runs, write_small_numbers};
use hence::graph::{GraphBuilder, Look, Meaning, Role, Side, Symbol};
use hence::prelude::*;
use hence::puzzle::{Decor, Spelling};
use hence::read::Fault;

#[derive(Debug)]
struct Akari;

hence::genre!(Akari, built_in);

const ABOUT: About = About::new("akari", ["Akari", "Akari"], [1, 10, 150])
    .addresses(&["akari", "lightup"])
    .game("lightup")
    .signs(&["#xXB█■"])
    .symmetric();

/// A black square with no number. One with a number needs no sign.
const BLACK: Square = Square::BLANK.with('#');

const BULB: Meaning = Meaning::new(
    Look::Bulb,
    ["bulb", "bulbs", "has a bulb", "have bulbs"],
    ["ampoule", "ampoules", "porte une ampoule", "portent des ampoules"],
);
const NO_BULB: Meaning = Meaning::new(
    Look::Cross,
    ["cross", "crosses", "has no bulb", "have no bulb"],
    ["croix", "croix", "reste sans ampoule", "restent sans ampoule"],
);

const NUMBER: Role = Role::new("number", "le nombre", Course::Area)
    .called(&["the {n} at {at}", "le {n} en {at}"])
    .broken(&[
        "the {n} at {at} gets the wrong number of bulbs",
        "le {n} en {at} n'a pas son compte d'ampoules",
    ]);
const RUNS: [Role; 2] = [
    Role::new("run", "le segment", Course::Across)
        .called(&["the run across from {at}", "le segment horizontal depuis {at}"])
        .broken(&[
            "two bulbs light each other in row {row}",
            "deux ampoules s'éclairent dans la ligne {row}",
        ]),
    Role::new("run", "le segment", Course::Down)
        .called(&["the run down from {at}", "le segment vertical depuis {at}"])
        .broken(&[
            "two bulbs light each other in column {column}",
            "deux ampoules s'éclairent dans la colonne {column}",
        ]),
];
const LIGHT: Role = Role::new("light", "l'éclairage", Course::Area)
    .called(&["the light for {at}", "l'éclairage de {at}"])
    .broken(&["nothing can light {at}", "rien ne peut éclairer {at}"]);

/// The white squares that one sees, itself first.
fn in_sight(clues: &Clues, square: usize) -> impl Iterator<Item = usize> {
    let is_white = |&square: &usize| clues.squares[square] == Square::BLANK;
    let ray = move |side| {
        std::iter::successors(clues.beside(square, side), move |&at| clues.beside(at, side))
    };
    [square]
        .into_iter()
        .chain(Side::ALL.into_iter().flat_map(move |side| ray(side).take_while(is_white)))
}

impl Genre for Akari {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let mut builder =
            GraphBuilder::new([Symbol::new('.').means(&NO_BULB), Symbol::new('*').means(&BULB)]);
        builder.size(clues.width, clues.height);
        let cell =
            |(at, &square)| (square == Square::BLANK).then(|| builder.cell(clues.position(at)));
        let cells = Vec::from_iter(clues.squares.iter().enumerate().map(cell));
        for (at, square) in clues.squares.iter().enumerate() {
            let Some(number) = square.number else { continue };
            let sides = clues.around(at).filter_map(|side| cells[side]);
            match sides.clone().count() {
                len if len < number as usize => {
                    return Err(clues.fault(at, |lang| {
                        say!(
                            lang,
                            "the {number} has too few white squares beside it ({len})",
                            "le {number} a trop peu de cases blanches à ses côtés ({len})"
                        )
                    }));
                }
                0 => {}
                len => {
                    let count = builder.count(len, Value::MARK, number as i32..=number as i32);
                    builder.clue(NUMBER, (clues.position(at), number), sides, count);
                }
            }
        }
        // For each square and each way: where its run lies among all the lines.
        let (lines, mut runs) =
            (Vec::from_iter(clues.lines().flatten()), vec![[(0, 0); 2]; cells.len()]);
        let mut start = 0;
        for (rank, len) in clues.lines().map(|line| line.len()).enumerate() {
            let way = usize::from(rank >= clues.height);
            for run in lines[start..start + len].chunk_by(|&a, &b| cells[a].and(cells[b]).is_some())
            {
                run.iter().for_each(|&square| runs[square][way] = (start, start + run.len()));
                start += run.len();
                if run.len() > 1 {
                    let count = builder.count(run.len(), Value::MARK, 0..=1);
                    let own = Vec::from_iter(
                        run.iter().map(|&square| cells[square].unwrap_or(CellId::new(0))),
                    );
                    builder.clue(RUNS[way], (clues.position(run[0]), 0), own, count);
                }
            }
        }
        let lines =
            Vec::from_iter(lines.into_iter().map(|square| cells[square].unwrap_or(CellId::new(0))));
        for (at, (own, runs)) in cells.iter().zip(runs).enumerate() {
            let (Some(own), [across, down]) = (own, runs.map(|(start, end)| &lines[start..end]))
            else {
                continue;
            };
            let (above, below) = down.split_at(down.partition_point(|cell| cell < own));
            let sources = [above, across, &below[1..]].concat();
            let count = builder.count(sources.len(), Value::MARK, 1..=sources.len() as i32);
            builder.clue(LIGHT, (clues.position(at), 0), sources, count);
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, graph: &Graph) -> Vec<Decor> {
        let black = clues.squares.iter().enumerate().filter(|it| *it.1 != Square::BLANK);
        let text =
            |square: &Square| square.number.map(|number| number.to_string()).unwrap_or_default();
        let runs = graph.units().map(|unit| graph.unit(unit)).filter(|unit| unit.role() == "run");
        let beams = runs.map(|run| Decor::Beam(run.cells().to_vec()));
        black
            .map(|(at, square)| Decor::Block(clues.position(at), text(square)))
            .chain(beams)
            .collect()
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('?', Some('/')).with_holes('#')
    }

    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        code.small_numbers(clues.squares.len(), BLACK).map(|squares| clues.squares = squares)
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        write_small_numbers(&clues.squares)
    }

    fn read_id(&self, clues: &mut Clues, _: &str, code: &mut Code) -> Result<(), Fault> {
        let square = |code: &mut Code| {
            Ok(Some(if code.eat('B') { BLACK } else { Square::number(code.digit(5)?) }))
        };
        code.runs(clues.squares.len(), square).map(|squares| clues.squares = squares)
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        let letter = |square: Square| square.number.map_or("B".into(), |number| number.to_string());
        Some(":".to_owned() + &write_runs(&clues.squares, |square, _| Some(letter(square)))?)
    }

    /// Where another solution has a bulb, a square turns black.
    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let orbits = setter
            .symmetry()
            .unwrap_or(Symmetry::Rotational)
            .orbits(clues.width, clues.height)
            .ok()?;
        let (mut order, mut bulbs) =
            (Vec::from_iter(0..clues.squares.len()), vec![false; clues.squares.len()]);
        let mut black = Vec::from_iter(orbits.iter().filter(|_| setter.below(5) == 0));
        setter.shuffle(&mut order);
        while !black.is_empty() {
            black
                .drain(..)
                .flatten()
                .for_each(|&square| (clues.squares[square], bulbs[square]) = (BLACK, false));
            // A bulb on any square that is still dark can do no harm.
            for &square in order.iter().filter(|&&square| clues.squares[square] == Square::BLANK) {
                bulbs[square] =
                    bulbs[square] || !in_sight(&clues, square).any(|other| bulbs[other]);
            }
            let (white, numbered): (Vec<_>, Vec<_>) =
                (0..bulbs.len()).partition(|&at| clues.squares[at] == Square::BLANK);
            for at in numbered {
                clues.squares[at] =
                    Square::number(clues.around(at).filter(|&side| bulbs[side]).count() as u32);
            }
            let own = Vec::from_iter(white.iter().map(|&square| Value::new(bulbs[square].into())));
            let rival = setter.rival(&clues, &own).unwrap_or_default();
            let extra = Vec::from_iter(
                (0..rival.len()).filter(|&cell| rival[cell] > own[cell]).map(|cell| white[cell]),
            );
            let square = setter.pick(&extra);
            black.extend(
                square.and_then(|square| orbits.iter().find(|orbit| orbit.contains(&square))),
            );
        }
        Some(clues)
    }

    fn without_clue(&self, _: Square) -> Option<Square> {
        Some(BLACK)
    }
}
