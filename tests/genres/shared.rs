//! Other people's puzzles, with the solutions that other programs gave.

use super::support::{solution, table};
use super::{GENRES, explained, read};

/// How the names of the rules that work by trial start.
const TRIALS: &str = "contradiction two-way-logic nishio template whip braid dynamic nested";

#[test]
#[ignore = "needs the shared data"]
fn every_puzzle_is_read_solved_and_written_back() {
    for genre in GENRES {
        let rows = table(&format!("genres/{genre}.tsv"));
        assert!(rows.len() > 100, "{genre}");
        for row in rows {
            let puzzle = read("", &row["puzzle"]).unwrap();
            assert_eq!((puzzle.kind(), solution(&puzzle)), (genre, row["solution"].clone()));
            let layout = puzzle.layout();
            for text in layout.formats().iter().filter_map(|format| layout.write(&puzzle, format)) {
                assert_eq!(read(genre, &text).unwrap().to_json(), puzzle.to_json());
            }
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_third_is_explained_and_most_need_no_trial() {
    for genre in GENRES {
        let rows = table(&format!("genres/{genre}.tsv"));
        let needs_none = Vec::from_iter(rows.iter().step_by(3).map(|row| {
            let trace = explained(&read("", &row["puzzle"]).unwrap(), &row["solution"]);
            let is_used = |name: &str| trace.steps().iter().any(|it| it.rule().starts_with(name));
            !TRIALS.split(' ').any(is_used)
        }));
        let count = needs_none.iter().filter(|&&it| it).count();
        assert!(10 * count >= 7 * needs_none.len(), "{genre}: {count} of {}", needs_none.len());
    }
}
