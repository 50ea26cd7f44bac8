//! Cages: the killer's, and its kin.

use hence::clue::prelude::*;

use super::once;

hence::clue! {
    /// The digits of the cage differ, and make its sum if it has one.
    name: "killer",
    usage: "[SUM] CELLS",
    role: CAGE,
    examples: &["9 r2c2-r2c3 r3c3", "r2c2-r3c3"],
    holds: |clue, grid| {
        grid.differ(&clue.cells) && clue.numbers.iter().all(|&sum| grid.sum(&clue.cells) == sum)
    },
    compile: |clue, out| match clue.numbers {
        &[sum] => out.cage(&clue.cells, sum),
        _ => out.different(&clue.cells),
    },
    marks: |clue| marks(clue, ""),
}

hence::clue! {
    /// The cells make the sum, and their digits may repeat. A cell that is listed twice counts twice.
    name: "sum",
    usage: "SUM CELLS",
    role: Role::new("sum", "la somme", Course::Area),
    examples: &["10 r2c2-r2c3 r3c3-r3c4", "7 r1c1 r1c1 r2c3"],
    holds: |clue, grid| grid.sum(&clue.cells) == clue.numbers[0],
    compile: |clue, out| {
        out.sum(&Vec::from_iter(clue.cells.iter().map(|&cell| (cell, 1))), clue.numbers[0] as i32)
    },
    french: "somme",
    marks: |clue| marks(clue, "Σ"),
}

hence::clue! {
    /// The digits of the cage differ, and no one or more of them make its number.
    name: "rellik",
    usage: "SUM CELLS",
    role: Role::new("rellik cage", "la cage rellik", Course::Area),
    examples: &["5 r2c2-r2c3 r3c3"],
    holds: |clue, grid| {
        let grow =
            |sums: Vec<u32>, digit: &u32| sums.iter().flat_map(|sum| [*sum, sum + digit]).collect();
        let sums = grid.of(&clue.cells).iter().fold(vec![0], grow);
        grid.differ(&clue.cells) && !sums.contains(&clue.numbers[0])
    },
    compile: |clue, out| {
        let sum = clue.numbers[0];
        clue.require(
            (1..64).contains(&sum),
            "its number must be 1 to 63",
            "son nombre doit aller de 1 à 63",
        )?;
        // The sums so far, as bits, but for that of no digit.
        let step = |_, [low, high, ..]: Memory, digit: u32| {
            let sums = u64::from(high) << 32 | u64::from(low);
            let sums = (sums | (sums | 1) << digit) & u64::MAX >> (63 - sum);
            (sums >> sum == 0).then_some([sums as u32, (sums >> 32) as u32, 0, 0])
        };
        out.automaton(&clue.cells, &step, &|_| true)?;
        out.role(CAGE).different(&clue.cells)
    },
    marks: |clue| marks(clue, "≠"),
}

hence::clue! {
    /// The digits of the cage differ. It has as many odd ones as even, and as many low ones as high, so
    /// it has no middle digit.
    name: "equality-cage",
    usage: "CELLS",
    role: Role::new("equality cage", "la cage d'équilibre", Course::Area),
    examples: &["r2c2-r3c3"],
    holds: |clue, grid| {
        let (digits, middle) = (grid.of(&clue.cells), clue.board.side() + 1);
        let is_half =
            |test: &dyn Fn(&&u32) -> bool| 2 * digits.iter().filter(test).count() == digits.len();
        grid.differ(&clue.cells)
            && is_half(&|&d| d % 2 == 0)
            && is_half(&|&d| 2 * d < middle)
            && is_half(&|&d| 2 * d > middle)
    },
    compile: |clue, out| {
        let (half, middle) = (clue.cells.len() as u32 / 2, clue.board.side() + 1);
        clue.require(
            clue.cells.len().is_multiple_of(2),
            "it needs an even number of cells",
            "il lui faut un nombre pair de cases",
        )?;
        let step = |_, [odd, low, ..]: Memory, digit: u32| {
            (2 * digit != middle).then_some([
                odd + digit % 2,
                low + u32::from(2 * digit < middle),
                0,
                0,
            ])
        };
        out.automaton(&clue.cells, &step, &|counts| counts == [half, half, 0, 0])?;
        out.role(CAGE).different(&clue.cells)
    },
    french: "cage d'équilibre",
    marks: |clue| marks(clue, "="),
}

hence::clue! {
    /// The digits of the line differ. Those that lie between its lowest and its highest make the sum.
    name: "lunchbox",
    usage: "SUM LINE",
    role: Role::new("lunchbox", "la boîte à sandwich", Course::Area),
    examples: &["3 r2c1-r2c3 r3c3"],
    holds: |clue, grid| {
        let ranks = 0..clue.cells.len();
        let ends = ranks
            .clone()
            .min_by_key(|&at| grid[clue.cells[at]])
            .zip(ranks.max_by_key(|&at| grid[clue.cells[at]]));
        let between = |(a, b): (usize, usize)| grid.sum(&clue.cells[a.min(b) + 1..a.max(b)]);
        grid.differ(&clue.cells) && ends.map(between) == Some(clue.numbers[0])
    },
    compile: |clue, out| {
        let (sum, cap) = (clue.numbers[0], |total: u32| total.min(clue.numbers[0] + 1));
        // The earlier and the later of the two extremes so far, the sum between them, and that since.
        let step = |rank, [first, second, between, since]: Memory, digit: u32| match rank {
            0 => Some([digit, digit, 0, 0]),
            _ if digit == first || digit == second => None,
            _ if (digit > first) != (digit > second) => {
                Some([first, second, between, cap(since + digit)])
            }
            _ if rank == 1 || (digit > first) == (first > second) => {
                Some([second, digit, since, 0])
            }
            _ => Some([first, digit, cap(between + second + since), 0]),
        };
        out.automaton(&clue.cells, &step, &|[_, _, between, _]| between == sum)?;
        out.role(CAGE).different(&clue.cells)
    },
    french: "boîte à sandwich",
    marks: |clue| [vec![clue.line(Tint::Yellow, 40)], marks(clue, "")].concat(),
}

const CAGE: Role = Role::new("cage", "la cage", Course::Area);

fn marks(clue: &Placed, sign: &str) -> Vec<Decor> {
    let number: String = clue.numbers.iter().map(u32::to_string).collect();
    vec![Decor::Cage(once(&clue.cells), format!("{sign}{number}"))]
}
