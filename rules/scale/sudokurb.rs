//! SudokuRB's counters.

use hence::rating::{Figure, Measure, Scale};

hence::inventory::submit!(
    Scale::new("SudokuRB", "sudokurb", super::is_sudoku, SUDOKURB).counting().built_in()
);

const SUDOKURB: &[Figure] =
    &[Figure::new("runs", "runs", "passages", |t| t.counters().total_runs.map(Measure::Count))];
