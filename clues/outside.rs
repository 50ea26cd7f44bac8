//! Clues that stand outside the grid, and look along a row or a column.

use hence::clue::prelude::*;

hence::clue! {
    /// The digits between the 1 and the highest digit of a row or a column make the sum, which may be 0.
    name: "sandwich",
    usage: "SUM LINE",
    role: Role::new("sandwich", "le sandwich", Course::Slant),
    examples: &["5 r2c1 r2c2", "0 r1c3 r2c3"],
    holds: |clue, grid| {
        let digits = seen(clue, grid);
        let mut parts = digits.split(|&digit| digit == 1 || digit == clue.board.side());
        parts.nth(1).map(|filling| filling.iter().sum()) == Some(clue.numbers[0])
    },
    compile: |clue, out| {
        let (sum, top) = (clue.numbers[0], clue.board.side());
        let step = |_, [crusts, so_far, ..]: Memory, digit: u32| match (
            crusts,
            digit == 1 || digit == top,
        ) {
            (0, true) => Some([1, 0, 0, 0]),
            (1, true) => (so_far == sum).then_some([2, 0, 0, 0]),
            (1, false) => (so_far + digit <= sum).then_some([1, so_far + digit, 0, 0]),
            (_, is_crust) => (!is_crust).then_some([crusts, 0, 0, 0]),
        };
        out.automaton(&line(clue)?, &step, &|[crusts, ..]| crusts == 2)
    },
    marks: |clue| marks(clue, None),
}

hence::clue! {
    /// The first digit of a row or a column says how many cells, itself included, make the sum.
    name: "x-sum",
    usage: "SUM LINE",
    role: Role::new("X-sum", "la somme X", Course::Slant),
    examples: &["6 r2c1 r2c2", "21 r9c3 r8c3"],
    holds: |clue, grid| {
        let digits = seen(clue, grid);
        digits[..digits[0] as usize].iter().sum::<u32>() == clue.numbers[0]
    },
    compile: |clue, out| {
        let step = |rank, [more, so_far, ..]: Memory, digit: u32| match if rank == 0 {
            digit
        } else {
            more
        } {
            0 => Some([0, so_far, 0, 0]),
            more => (so_far + digit <= clue.numbers[0]).then_some([more - 1, so_far + digit, 0, 0]),
        };
        out.automaton(&line(clue)?, &step, &|[_, total, ..]| total == clue.numbers[0])
    },
    french: "somme X",
    marks: |clue| marks(clue, Some(disc)),
}

hence::clue! {
    /// So many digits of a row or a column are higher than all those before them.
    name: "skyscraper",
    usage: "COUNT LINE",
    role: Role::new("skyline", "la rangée de gratte-ciel", Course::Slant),
    examples: &["3 r2c1 r2c2", "2 r9c3 r8c3"],
    holds: |clue, grid| {
        let digits = seen(clue, grid);
        (0..digits.len()).filter(|&at| !is_hidden(&digits, at)).count() == clue.numbers[0] as usize
    },
    compile: |clue, out| {
        let step = |_, [highest, count, ..]: Memory, digit: u32| {
            (digit != highest).then_some([
                highest.max(digit),
                count + u32::from(digit > highest),
                0,
                0,
            ])
        };
        out.automaton(&line(clue)?, &step, &|end| end == [clue.board.side(), clue.numbers[0], 0, 0])
    },
    french: "gratte-ciel",
    marks: |clue| marks(clue, Some(square)),
}

hence::clue! {
    /// This is the first digit of a row or a column that has a higher one before it.
    name: "hidden-skyscraper",
    usage: "DIGIT LINE",
    role: Role::new("hidden skyscraper", "le gratte-ciel caché", Course::Slant),
    examples: &["2 r2c1 r2c2"],
    holds: |clue, grid| {
        let digits = seen(clue, grid);
        (0..digits.len())
            .find(|&at| is_hidden(&digits, at))
            .is_some_and(|at| digits[at] == clue.numbers[0])
    },
    compile: |clue, out| {
        let step = |_, [highest, found, ..]: Memory, digit: u32| match found {
            0 if digit > highest => Some([digit, 0, 0, 0]),
            _ => {
                (found == 1 || digit == clue.numbers[0] && digit < highest).then_some([0, 1, 0, 0])
            }
        };
        out.automaton(&line(clue)?, &step, &|[_, found, ..]| found == 1)
    },
    french: "gratte-ciel caché",
    marks: |clue| marks(clue, Some(|at| tile(at, false, Tint::Grey))),
}

hence::clue! {
    /// The first digit of a row or a column says which of its cells holds this digit.
    name: "numbered-room",
    usage: "DIGIT LINE",
    role: Role::new("numbered room", "la chambre numérotée", Course::Slant),
    examples: &["3 r2c1 r2c2"],
    holds: |clue, grid| {
        let digits = seen(clue, grid);
        digits[digits[0] as usize - 1] == clue.numbers[0]
    },
    compile: |clue, out| {
        let step = |rank: usize, [room, ..]: Memory, digit: u32| {
            let room = if rank == 0 { digit } else { room };
            ((room == rank as u32 + 1) == (digit == clue.numbers[0])).then_some([room, 0, 0, 0])
        };
        out.automaton(&line(clue)?, &step, &|_| true)
    },
    french: "chambre numérotée",
    marks: |clue| marks(clue, Some(|at| tile(at, true, Tint::Paper))),
}

fn direction(clue: &Placed) -> (i32, i32) {
    let (from, to) = (clue.board.at(clue.cells[0]), clue.board.at(clue.cells[1]));
    (to.0 - from.0, to.1 - from.1)
}

/// The whole line, of which the clue lists at least the first two cells.
fn line(clue: &Placed) -> Result<Vec<CellId>, Fault> {
    let ((down, along), side) = (direction(clue), clue.board.side() as usize);
    let next = |&cell: &CellId| clue.board.beside(cell, (down, along));
    let cells: Vec<CellId> = std::iter::successors(Some(clue.cells[0]), next).take(side).collect();
    let is_first = clue.board.beside(cells[0], (-down, -along)).is_none();
    let is_line =
        down.abs() + along.abs() == 1 && cells.len() == side && cells.starts_with(&clue.cells);
    clue.require(
        is_first && is_line,
        "its cells must follow a row or a column from the edge",
        "ses cases doivent suivre une ligne ou une colonne depuis le bord",
    )?;
    Ok(cells)
}

fn seen(clue: &Placed, grid: &Digits) -> Vec<u32> {
    grid.of(&line(clue).unwrap_or_default())
}

fn is_hidden(digits: &[u32], at: usize) -> bool {
    digits[..at].iter().any(|&before| before > digits[at])
}

fn disc(at: Point) -> Decor {
    super::disc(at, 32, Tint::Paper, Tint::Dark)
}

fn square(at: Point) -> Decor {
    tile(at, false, Tint::Paper)
}

fn tile(at: Point, turned: bool, fill: Tint) -> Decor {
    Decor::Mark(Mark::Tile { at, radius: 27, turned, fill, rim: Tint::Dark })
}

fn marks(clue: &Placed, frame: Option<fn(Point) -> Decor>) -> Vec<Decor> {
    let ((x, y), (down, along)) = (clue.centre(clue.cells[0]), direction(clue));
    let at = (x - 100 * along, y - 100 * down);
    frame
        .map(|frame| frame(at))
        .into_iter()
        .chain([super::label(at, 38, clue.numbers[0])])
        .collect()
}
