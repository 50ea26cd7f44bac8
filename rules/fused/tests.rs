//! Holds the kernel to a brute-force count, and its fastest lanes to its portable ones.

use fastrand::Rng;

use super::grid::Grid;
use super::lanes::Portable;
use super::search::{explore, search};

type Candidate = (u8, u8);

/// Whether `value` may go in `cell`, given the values placed so far.
fn fits(placed: &[Option<u8>; 81], cell: usize, value: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    (0..9)
        .flat_map(|i| [9 * row + i, 9 * i + column, corner + i / 3 * 9 + i % 3])
        .all(|peer| placed[peer] != Some(value))
}

/// The values that the puzzle itself allows in each cell.
fn marks(givens: &[Candidate], struck: &[Candidate]) -> [Vec<u8>; 81] {
    let mut marks = std::array::from_fn(|_| Vec::from_iter(0..9));
    for &(cell, value) in givens {
        marks[usize::from(cell)].retain(|&mark| mark == value);
    }
    for &(cell, value) in struck {
        marks[usize::from(cell)].retain(|&mark| mark != value);
    }
    marks
}

/// Collects up to two solutions, trying each value in the cell that has the fewest.
fn brute_force(marks: &[Vec<u8>; 81], placed: &mut [Option<u8>; 81], found: &mut Vec<[u8; 81]>) {
    let options = |cell: usize| {
        let mut values = marks[cell].clone();
        values.retain(|&value| fits(placed, cell, value));
        (cell, values)
    };
    let open = (0..81).filter(|&cell| placed[cell].is_none());
    let Some((cell, values)) = open.map(options).min_by_key(|(_, values)| values.len()) else {
        found.push(placed.map(Option::unwrap));
        return;
    };
    for value in values {
        if found.len() < 2 {
            placed[cell] = Some(value);
            brute_force(marks, placed, found);
        }
    }
    placed[cell] = None;
}

/// Every candidate of a random solved grid, in a random order.
fn random_solution(rng: &mut Rng) -> Vec<Candidate> {
    let mut marks = marks(&[], &[]);
    marks.iter_mut().for_each(|values| rng.shuffle(values));
    let mut found = Vec::new();
    brute_force(&marks, &mut [None; 81], &mut found);
    let mut solution = Vec::from_iter((0..81).zip(found[0]));
    rng.shuffle(&mut solution);
    solution
}

/// Searches with the fastest lanes and with the portable ones, which must agree to the letter.
fn solve(givens: &[Candidate], struck: &[Candidate], guesses: u32) -> Option<Vec<[u8; 81]>> {
    let (givens, struck) = (givens.iter().copied(), struck.iter().copied());
    let (mut fast, mut portable) = ([[0; 81]; 2], [[0; 81]; 2]);
    let count = search(givens.clone(), struck.clone(), guesses, &mut fast);
    let portable_count =
        explore::<Portable>(&mut Grid::new(givens, struck), guesses, &mut portable);
    assert_eq!((count, fast), (portable_count, portable));
    Some(fast[..count?].to_vec())
}

/// Checks the kernel's count and each of its solutions, and returns the count.
fn check(givens: &[Candidate], struck: &[Candidate]) -> usize {
    let marks = marks(givens, struck);
    let mut expected = Vec::new();
    brute_force(&marks, &mut [None; 81], &mut expected);
    let mut solutions = solve(givens, struck, u32::MAX).unwrap();
    solutions.dedup();
    assert_eq!(solutions.len(), expected.len(), "{givens:?} {struck:?}");
    for solution in solutions {
        let mut placed = [None; 81];
        for (cell, value) in solution.into_iter().enumerate() {
            assert!(marks[cell].contains(&value) && fits(&placed, cell, value));
            placed[cell] = Some(value);
        }
    }
    expected.len()
}

#[test]
fn givens_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut counts = [0; 3];
    for _ in 0..150 {
        let mut givens = random_solution(&mut rng);
        givens.truncate(rng.usize(27..50));
        if rng.u8(..3) == 0 {
            givens.push((rng.u8(..81), rng.u8(..9)));
        }
        counts[check(&givens, &[])] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn pencil_marks_agree_with_brute_force() {
    let mut rng = Rng::with_seed(2);
    let mut counts = [0; 3];
    for _ in 0..150 {
        let solution = random_solution(&mut rng);
        let percent = rng.u8(58..78);
        let mut struck: Vec<_> = (0..81)
            .flat_map(|cell| (0..9).map(move |value| (cell, value)))
            .filter(|candidate| !solution.contains(candidate) && rng.u8(..100) < percent)
            .collect();
        if rng.u8(..3) == 0 {
            struck.push(solution[80]);
        }
        counts[check(&solution[..rng.usize(..6)], &struck)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn an_empty_grid_has_several_solutions() {
    assert_eq!(check(&[], &[]), 2);
}

#[test]
fn clashes_are_found_without_a_guess() {
    for cell in 0..81 {
        let mut placed = [None; 81];
        placed[usize::from(cell)] = Some(4);
        for other in (0..81).filter(|&other| other != cell) {
            let clash = !fits(&placed, usize::from(other), 4);
            assert_eq!(solve(&[(cell, 4), (other, 4)], &[], 0), clash.then(Vec::new));
        }
        assert_eq!(solve(&[(cell, 4), (cell, 5)], &[], 0), Some(vec![]));
        assert_eq!(solve(&[(cell, 4)], &[(cell, 4)], 0), Some(vec![]));
    }
}

#[test]
fn the_budget_counts_guesses() {
    let solution = random_solution(&mut Rng::with_seed(3));
    assert_eq!(solve(&solution[1..], &[], 0).unwrap().len(), 1);

    let needed = (0..81).find(|&guesses| solve(&[], &[], guesses).is_some());
    assert!(needed.unwrap() > 0);
    assert_eq!(solve(&[], &[], needed.unwrap()), solve(&[], &[], u32::MAX));
}

/// Three values are shut out of all but two cells of the bottom middle box. Guessing only in cells
/// with few values would fill the rest of the grid in many ways before it noticed.
#[test]
fn a_crowded_box_is_found_early() {
    let in_column = |column: u8, row: u8| (0..3).map(move |i| (9 * (row + i) + column, i));
    let mut givens = Vec::from_iter(in_column(3, 0).chain(in_column(5, 3)));
    givens.push((76, 8));
    assert_eq!(solve(&givens, &[], 100), Some(vec![]));
}
