//! Clues that say which digits some cells hold, or how often.

use hence::clue::prelude::*;

use super::{check_digits, label, third};

hence::clue! {
    /// The four cells around a corner hold each of the digits, as often as it is listed.
    name: "quadruple",
    usage: "DIGIT... CELL CELL CELL CELL",
    role: Role::new("quadruple", "le quadruplet", Course::Area),
    examples: &["1 2 4 r2c2-r3c3", "3 3 r3c2-r4c3"],
    holds: |clue, grid| {
        let listed =
            |digit: u32| clue.numbers.iter().filter(|&&other| other == digit).count() as u32;
        clue.numbers.iter().all(|&digit| often(clue, grid, digit) >= listed(digit))
    },
    compile: quadruple,
    french: "quadruplet",
    marks: |clue| {
        let ((x, y), rows) = (clue.board.middle(&clue.cells), clue.numbers.chunks(2));
        let top = y - 9 * (rows.len() as i32 - 1);
        let rows = rows.map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
        let labels = rows.zip(0..).map(|(text, rank)| label((x, top + 18 * rank), 19, text));
        [super::disc((x, y), 26, Tint::Paper, Tint::Ink)].into_iter().chain(labels).collect()
    },
}

hence::clue! {
    /// The cells hold the digit just so many times, as in a look-and-say cage.
    name: "exactly",
    usage: "COUNT DIGIT CELLS",
    role: COUNT,
    examples: &["2 3 r2c1-r2c3 r3c3-r4c4", "0 1 r1c1-r1c2"],
    holds: |clue, grid| often(clue, grid, clue.numbers[1]) == clue.numbers[0],
    compile: |clue, out| count(clue, out, clue.numbers[0] as i32),
    french: "exactement",
    marks: |clue| marks(clue, ""),
}

hence::clue! {
    /// The cells hold the digit at least so many times.
    name: "at-least",
    usage: "COUNT DIGIT CELLS",
    role: COUNT,
    examples: &["1 3 r2c2 r3c3 r4c4"],
    holds: |clue, grid| often(clue, grid, clue.numbers[1]) >= clue.numbers[0],
    compile: |clue, out| count(clue, out, clue.cells.len().max(clue.numbers[0] as usize) as i32),
    french: "au moins",
    marks: |clue| marks(clue, "≥"),
}

hence::clue! {
    /// The first cell says how many different digits the others hold.
    name: "count-distinct",
    usage: "LINE",
    role: Role::new("count", "le décompte", Course::Slant),
    examples: &["r1c1 r2c2-r2c3 r3c3-r3c4"],
    holds: |clue, grid| {
        let digits = std::collections::BTreeSet::from_iter(grid.of(&clue.cells[1..]));
        digits.len() == grid[clue.cells[0]] as usize
    },
    compile: |clue, out| {
        let step = |rank, [count, seen, ..]: Memory, digit: u32| match rank {
            0 => Some([digit, 0, 0, 0]),
            _ => {
                Some([count, seen | 1 << digit, 0, 0]).filter(|next| next[1].count_ones() <= count)
            }
        };
        out.automaton(&clue.cells, &step, &|[count, seen, ..]| seen.count_ones() == count)
    },
    french: "chiffres distincts",
    marks: |clue| {
        vec![
            clue.line(Tint::Teal, 6),
            super::disc(clue.centre(clue.cells[0]), 40, Tint::Paper, Tint::Teal),
        ]
    },
}

hence::clue! {
    /// Every 2×2 square holds a low, a middle and a high digit. The side must be a multiple of three.
    name: "global-entropy",
    usage: "",
    role: SQUARE,
    examples: &[""],
    holds: |clue, grid| has_all(clue, grid, &|digit| (digit - 1) * 3 / clue.board.side()),
    compile: |clue, out| {
        let third = third(clue)?;
        need_all(clue, out, &|digit| (digit - 1) / third)
    },
    french: "entropie globale",
}

hence::clue! {
    /// Every 2×2 square holds one of 147, one of 258 and one of 369.
    name: "global-mod",
    usage: "",
    role: SQUARE,
    examples: &[""],
    holds: |clue, grid| has_all(clue, grid, &|digit| (digit + 2) % 3),
    compile: |clue, out| need_all(clue, out, &|digit| digit % 3),
    french: "modulo global",
}

const COUNT: Role = Role::new("count", "le décompte", Course::Area);
const SQUARE: Role = Role::new("square", "le carré", Course::Area);

fn often(clue: &Placed, grid: &Digits, digit: u32) -> u32 {
    clue.cells.iter().filter(|&&cell| grid[cell] == digit).count() as u32
}

fn square(board: &Board, corner: CellId) -> Option<Vec<CellId>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| board.beside(corner, step)).collect()
}

fn quadruple(clue: &Placed, out: &mut Compiler) -> Compiled {
    let (mut cells, listed) = (clue.cells.clone(), clue.numbers);
    cells.sort_unstable();
    clue.require(
        square(clue.board, cells[0]).as_ref() == Some(&cells),
        "its cells must be a 2×2 square",
        "ses cases doivent former un carré de 2×2",
    )?;
    clue.require(
        listed.len() <= 4,
        "it lists more than four digits",
        "il y a plus de quatre chiffres",
    )?;
    check_digits(clue, listed)?;
    let step = |_, [found, ..]: Memory, digit: u32| {
        let next = (0..listed.len()).find(|&rank| listed[rank] == digit && found >> rank & 1 == 0);
        Some([found | next.map_or(0, |rank| 1 << rank), 0, 0, 0])
    };
    out.automaton(&cells, &step, &|[found, ..]| found.count_ones() as usize == listed.len())
}

fn count(clue: &Placed, out: &mut Compiler, most: i32) -> Compiled {
    check_digits(clue, &clue.numbers[1..])?;
    out.count(&clue.cells, &|_, digit| digit == clue.numbers[1], clue.numbers[0] as i32..=most)
}

fn marks(clue: &Placed, sign: &str) -> Vec<Decor> {
    vec![Decor::Cage(clue.cells.clone(), format!("{sign}{}×{}", clue.numbers[0], clue.numbers[1]))]
}

fn has_all(clue: &Placed, grid: &Digits, class: &dyn Fn(u32) -> u32) -> bool {
    let mut squares = clue.board.cells().filter_map(|corner| square(clue.board, corner));
    squares.all(|cells| (0..3).all(|wanted| cells.iter().any(|&cell| class(grid[cell]) == wanted)))
}

fn need_all(clue: &Placed, out: &mut Compiler, class: &dyn Fn(u32) -> u32) -> Compiled {
    let step = |_, [seen, ..]: Memory, digit| Some([seen | 1 << class(digit), 0, 0, 0]);
    let mut squares = clue.board.cells().filter_map(|corner| square(clue.board, corner));
    squares.try_for_each(|cells| out.automaton(&cells, &step, &|[seen, ..]| seen == 0b111))
}
