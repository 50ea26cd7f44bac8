//! Sudoku in one word: SumoCue, Perfect Sudoku, and the addresses of puzz.link and SudokuWiki.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    hence_fuzz::read_between(
        data,
        &[
            ("SumoCueV1", ""),
            ("3x3::k:", ""),
            ("https://puzz.link/p?sudoku/", ""),
            ("https://sudokuwiki.org/killersudoku.htm?bd=", ""),
            ("https://sudokuwiki.org/jigsaw.aspx?bd=", ""),
            ("https://sudokuwiki.org/SudokuX.aspx?bd=", ""),
            ("1..............2 ", ""),
        ],
    );
});
