//! Calcudoku: a Latin square in which the digits of each cage make its target by its operator. A digit
//! may repeat in a cage, but not in a row or a column.

use std::sync::Arc;

use hence::genre::{About, Clues, Code, Genre, Setter, Square};
use hence::graph::{Automaton, Constraint, GraphBuilder, Linear, Role};
use hence::prelude::*;
use hence::puzzle::{Decor, Spelling};
use hence::read::Fault;

use super::latin;

#[derive(Debug)]
struct Calcudoku;

hence::genre!(Calcudoku, built_in);

const ABOUT: About = About::new("calcudoku", ["Calcudoku", "Calcudoku"], [2, 6, latin::SIDE_LIMIT])
    .square()
    .regions()
    .game("keen")
    .signs(&["+", "-−–", "*xX×", "/÷"]);

const CAGE: Role = Role::new("cage", "la cage", Course::Area);

/// Each operator: its sign, its letter in an ID, how it is printed, and its role.
const OPERATORS: [(char, char, char, Role); 4] = [
    ('+', 'a', '+', CAGE.called(&["the {n}+ cage at {at}", "la cage {n}+ en {at}"])),
    ('-', 's', '−', CAGE.called(&["the {n}− cage at {at}", "la cage {n}− en {at}"])),
    ('*', 'm', '×', CAGE.called(&["the {n}× cage at {at}", "la cage {n}× en {at}"])),
    ('/', 'd', '÷', CAGE.called(&["the {n}÷ cage at {at}", "la cage {n}÷ en {at}"])),
];
const SINGLE: Role = CAGE.called(&["the lone square {at}", "la case isolée {at}"]);

/// The target of a cage, and the rank of its operator. They may stand on any one of its squares.
fn clue(clues: &Clues, cage: &[usize]) -> Result<(u32, usize), Fault> {
    let mut printed = cage.iter().map(|&at| clues.squares[at]).filter(|&it| it != Square::BLANK);
    let (own, len) =
        (printed.next().filter(|_| printed.next().is_none()).unwrap_or_default(), cage.len());
    let operator =
        OPERATORS.iter().position(|it| Some(it.0) == own.sign).or((len == 1).then_some(0));
    match own.number.filter(|&target| target > 0).zip(operator) {
        Some((_, 1 | 3)) if len != 2 => Err(clues.fault(cage[0], |lang| {
            say!(
                lang,
                "a difference or a quotient takes 2 squares, and this cage has {len}",
                "une différence ou un quotient prend 2 cases, et cette cage en a {len}"
            )
        })),
        Some(clue) => Ok(clue),
        None => Err(clues.fault(cage[0], |lang| {
            say!(
                lang,
                "its cage needs one clue, such as `12+`",
                "il faut à sa cage un seul indice, tel que `12+`"
            )
        })),
    }
}

fn constraint(
    side: usize,
    len: usize,
    (target, operator): (u32, usize),
) -> Result<Constraint, Fault> {
    let pairs = (0..side * side).map(|pair| vec![Value::new(pair / side), Value::new(pair % side)]);
    let table = |fits: fn(u64, u64, u64) -> bool| {
        let fits = |row: &Vec<Value>| {
            fits(
                row[0].max(row[1]).number().into(),
                row[0].min(row[1]).number().into(),
                target.into(),
            )
        };
        Constraint::Table(pairs.clone().filter(fits).collect())
    };
    let total = target.try_into().unwrap_or(i32::MAX);
    Ok(match OPERATORS[operator].0 {
        '+' => Constraint::Linear(Arc::new(Linear::new(vec![1; len], total..=total))),
        '-' => table(|high, low, target| high - low == target),
        '/' => table(|high, low, target| high == low * target),
        _ => {
            let step = |_, [product, ..]: [u32; 4], digit: Value| {
                let product = product.max(1).checked_mul(digit.number())?;
                target.is_multiple_of(product).then_some([product, 0, 0, 0])
            };
            Constraint::Automaton(Arc::new(Automaton::new(side, len, &step, &|[product, ..]| {
                product == target
            })?))
        }
    })
}

/// The inner edges as an ID lists them: side by side row by row, then the others column by column.
fn borders(clues: &Clues) -> Vec<[usize; 2]> {
    clues.lines().flat_map(|line| line.clone().zip(line.skip(1)).map(<[_; 2]>::from)).collect()
}

/// Gives a cage a clue that its digits meet.
fn set_clue(clues: &mut Clues, cage: &[usize], digits: &[u32], setter: &mut Setter) {
    let own = cage.iter().map(|&at| digits[at]);
    let (high, low) = (own.clone().max().unwrap_or(1), own.clone().min().unwrap_or(1));
    let (target, sign) = match (cage.len(), setter.below(6)) {
        (2, 0..=2) if high % low == 0 => (high / low, '/'),
        (2, 0..=3) => (high - low, '-'),
        (2.., 1 | 3 | 5) => (own.product(), '*'),
        _ => (own.sum(), '+'),
    };
    cage.iter().for_each(|&at| clues.squares[at] = Square::BLANK);
    clues.squares[cage[0]] = Square::number(target).with(sign);
}

impl Genre for Calcudoku {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let mut builder = latin::lay(clues);
        for cage in clues.areas() {
            let (clue, at) = (clue(clues, &cage)?, clues.position(cage[0]));
            let role = if cage.len() == 1 { SINGLE } else { OPERATORS[clue.1].3 };
            let constraint = constraint(clues.width, cage.len(), clue)
                .map_err(|it| clues.fault(cage[0], |lang| it.cause_in(lang).into()))?;
            builder.clue(role, (at, clue.0), cage.into_iter().map(CellId::new), constraint);
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        let rooms = clues.areas().into_iter().filter_map(|cage| {
            let (target, operator) = clue(clues, &cage).ok()?;
            let label = target
                .to_string()
                .chars()
                .chain((cage.len() > 1).then_some(OPERATORS[operator].2))
                .collect();
            Some(Decor::Room(cage.into_iter().map(CellId::new).collect(), label))
        });
        rooms.collect()
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('.', Some('/'))
    }

    fn takes_id(&self, flags: &str, body: &str) -> bool {
        let has_clues =
            body.split_once(',').is_some_and(|(_, clues)| clues.starts_with(['a', 's', 'm', 'd']));
        flags.is_empty()
            && (body.starts_with('_') || body.starts_with(char::is_lowercase) && has_clues)
    }

    /// Each letter is some open edges and then a wall, and a number repeats it. One more wall ends them.
    fn read_id(&self, clues: &mut Clues, _: &str, code: &mut Code) -> Result<(), Fault> {
        let (borders, mut open, mut at) = (borders(clues), Vec::new(), 0);
        while at <= borders.len() {
            let run = "_abcdefghijklmnopqrstuvwx"
                .find(code.next().unwrap_or(' '))
                .ok_or_else(|| code.stray())?;
            for _ in 0..code.number()?.unwrap_or(1) {
                let overrun = |lang| {
                    say!(
                        lang,
                        "the walls go on past the last square",
                        "les murs continuent après la dernière case"
                    )
                };
                open.extend(borders.get(at..at + run).ok_or_else(|| Fault::worded(overrun))?);
                at += run + 1;
            }
        }
        clues.join(open);
        if code.next() != Some(',') {
            return Err(code.stray());
        }
        for cage in clues.areas() {
            let letter = code.next();
            let operator =
                OPERATORS.iter().find(|it| Some(it.1) == letter).ok_or_else(|| code.stray())?;
            clues.squares[cage[0]] = Square::number(code.number()?.unwrap_or(0)).with(operator.0);
        }
        Ok(())
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        let walls = Vec::from_iter(
            borders(clues).into_iter().map(|[a, b]| clues.regions[a] != clues.regions[b]),
        );
        let letters = walls
            .split(|&is_wall| is_wall)
            .map(|run| "_abcdefghijklmnopqrstuvwx".chars().nth(run.len()));
        let letters: Vec<char> = letters.collect::<Option<_>>()?;
        let runs = letters.chunk_by(|a, b| a == b).map(|run| match run.len() {
            ..3 => run.iter().collect(),
            len => format!("{}{len}", run[0]),
        });
        let cages = clues
            .areas()
            .into_iter()
            .map(|cage| clue(clues, &cage).ok().map(|it| format!("{}{}", OPERATORS[it.1].1, it.0)));
        Some(format!(":{},{}", runs.collect::<String>(), cages.collect::<Option<String>>()?))
    }

    /// Where another solution differs, a cage gets another clue or loses a square.
    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let (digits, mut borders) = (latin::random(clues.width, setter), borders(&clues));
        let mut sizes = vec![1; digits.len()];
        clues.regions = (0..digits.len()).collect();
        setter.shuffle(&mut borders);
        for pair in borders {
            let ([a, b], most) = (pair.map(|at| clues.regions[at]), 2 + setter.below(7) / 3);
            if a != b && sizes[a] + sizes[b] <= most {
                sizes[a] += sizes[b];
                clues.regions.iter_mut().filter(|it| **it == b).for_each(|it| *it = a);
            }
        }
        clues.areas().iter().for_each(|cage| set_clue(&mut clues, cage, &digits, setter));
        let own = Vec::from_iter(digits.iter().map(|&digit| Value::new(digit as usize - 1)));
        for round in 0..4 * digits.len() {
            let Some(rival) = setter.rival(&clues, &own) else { break };
            let at =
                setter.pick(&Vec::from_iter((0..own.len()).filter(|&at| rival[at] != own[at])))?;
            let region = clues.regions[at];
            let rest = Vec::from_iter(
                (0..own.len()).filter(|&it| it != at && clues.regions[it] == region),
            );
            if round % 4 == 3 && !rest.is_empty() && clues.is_one_piece(|it| rest.contains(&it)) {
                clues.regions[at] = digits.len() + round;
            }
            let changed = clues
                .areas()
                .into_iter()
                .filter(|cage| cage.iter().any(|it| *it == at || rest.contains(it)));
            Vec::from_iter(changed)
                .iter()
                .for_each(|cage| set_clue(&mut clues, cage, &digits, setter));
        }
        Some(clues)
    }

    fn without_clue(&self, _: Square) -> Option<Square> {
        None
    }
}
