//! Setters' puzzles: f-puzzles, SudokuMaker and ISS, and clues in our own file.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let row = "[{},{},{},{}]";
    let fpuzzles = format!(r#"{{"size":4,"grid":[{row},{row},{row},{row}],"#);
    let maker = format!(r#"{{"cells":[{}{{}}],"constraints":[{{"type":"#, "{},".repeat(15));
    hence_fuzz::read_between(
        data,
        &[
            ("https://f-puzzles.com/?load=", ""),
            ("https://sudokumaker.app/?puzzle=", ""),
            (&fpuzzles, "}"),
            (&maker, "}]}"),
            (".Shape~4x4.", ""),
            (r#"{"size":6,"clues":[""#, r#""]}"#),
        ],
    );
});
