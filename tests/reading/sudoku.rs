//! Sudoku's sizes, symbols and positions, and its errors.

use hence::Puzzle;
use hence::puzzle::Scene;
use hence::read::{Options, Reader};
use serde_json::json;

use crate::support::{self, puzzles};
use crate::{LINE, each_row, error, read, rows};

#[test]
fn one_puzzle_in_many_forms() {
    let grid = rows().join("\n");
    let banded =
        |gap: &str| rows().chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(gap);
    let mut forms = vec![
        grid.clone(),
        grid.replace('\n', "\r\n"),
        grid.replace('\n', "\r"),
        grid.replace('\n', "\n\n"),
        grid.replace('.', "-"),
        banded("\n\n"),
        banded("\n---------\n"),
        format!("\u{feff}Puzzle 12, 3 March 2026\n# 26 givens\n\n{grid}\n"),
        format!("SUDOKU\n{grid}"),
        format!("{LINE} ED=4.5/1.2/1.2"),
        format!("id,puzzle\n17,{LINE}"),
        format!("\"{LINE}\""),
        rows().join(" "),
        format!("0123456789abcdef0123456789abcdef,{LINE}"),
        format!("[Puzzle]\n{grid}\n[State]\n86{}", &grid[2..]),
        each_row(|cells| cells.join(" ")),
        each_row(|cells| cells.join(",").replace('.', "")),
        each_row(|cells| cells.join("\t").replace('.', "")),
        each_row(|cells| {
            format!("|{}|", cells.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("|"))
        }),
        json!({"givens": LINE, "unknown": [1]}).to_string(),
        serde_json::to_string_pretty(&json!({"kind": "sudoku", "puzzle": LINE})).unwrap(),
    ];
    forms.extend(["0", "_", "*", "x", "-"].map(|blank| LINE.replace('.', blank)));
    for form in &forms {
        assert_eq!(read(form), [Ok(LINE.to_owned())], "{form}");
    }
}

/// The text in each encoding, with each line end. It has no character beyond Latin-1.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
        all.push(text.chars().map(|c| c as u8).collect());
        for text in [format!("\u{feff}{text}"), text] {
            all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            all.push(text.into_bytes());
        }
    }
    all
}

#[test]
fn puzzles_and_order_files_are_decoded_alike() {
    for bytes in encodings(&format!("Grille d'été\n{}", rows().join("\n"))) {
        let read: Vec<_> = Reader::new("f", &bytes[..], Options::default()).collect();
        let [Ok(puzzle)] = &read[..] else { panic!("{read:?}") };
        assert_eq!(
            (puzzle.title(), puzzle.to_json()["givens"].as_str()),
            (Some("Grille d'été"), Some(LINE))
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("order.toml");
    for bytes in encodings("name = \"été\"\nrules = [\"naked-single\"]\n") {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(path.to_str().unwrap().parse::<hence::Order>().unwrap().name(), "été");
    }
}

#[test]
fn every_size_reads_as_a_line_a_grid_numbers_a_drawing_and_json() {
    for file in ["four", "six", "sunday", "twelve", "sixteen", "twenty-five"] {
        let puzzle = puzzles(format!("puzzles/{file}.sdk")).remove(0);
        let (grid, side, line) =
            (puzzle.grid(), puzzle.graph().width(), puzzle.spell(puzzle.grid().values()));
        let number = |value: &Option<hence::graph::Value>| {
            value.map_or(0, |value| value.index() + 1).to_string()
        };
        let numbers = grid
            .values()
            .chunks(side)
            .map(|row| row.iter().map(number).collect::<Vec<_>>().join(" ") + "\n")
            .collect();
        for form in [
            line.clone(),
            numbers,
            Scene::new(&puzzle, &grid, false).draw(),
            puzzle.to_json().to_string(),
        ] {
            assert_eq!(read(&form), [Ok(line.clone())], "{form}");
        }
    }
}

#[test]
fn sixteen_keeps_its_own_symbols() {
    let usual = read(include_str!("../../puzzles/sixteen.sdk")).remove(0).unwrap();
    for symbols in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        let translate = |c: char| {
            "123456789ABCDEFG".find(c).map_or('.', |index| symbols.as_bytes()[index].into())
        };
        let line: String = usual.chars().map(translate).collect();
        assert_eq!(read(&line), [Ok(line.clone())]);
        assert_eq!(read(line.parse::<Puzzle>().unwrap().to_json().to_string()), [Ok(line)]);
    }
}

#[test]
fn lines_of_sixteen_small_digits_are_small_puzzles() {
    assert_eq!(read("1..4.4..2..3..2.\n".repeat(20)).iter().flatten().count(), 20);
}

#[test]
fn a_small_x_among_capitals_is_an_empty_cell() {
    let full = support::solution(&puzzles("puzzles/twenty-five.sdk")[0]);
    assert_eq!(read(format!("xx{}", &full[2..])), [Ok(format!("..{}", &full[2..]))]);
}

#[test]
fn keys_beside_a_wrapped_puzzle_count() {
    let puzzle: Puzzle =
        json!({"puzzle": LINE, "variants": ["latin"]}).to_string().parse().unwrap();
    assert_eq!(puzzle.graph().units().len(), 18);
    assert!(
        error(json!({"givens": LINE, "kind": "chess"}).to_string())
            .contains("unknown kind `chess`")
    );
}

#[test]
fn pencil_marks_read_back_as_the_same_candidates() {
    let trace = support::solver("basic").explain(&puzzles("puzzles/beyond-basic.sdk")[0]);
    let (puzzle, graph) = (trace.puzzle(), trace.puzzle().graph());
    for grid in [trace.position(0), trace.position(7), trace.position(usize::MAX)] {
        let slot = |cell, value| {
            if grid.candidates(cell).contains(value) { graph.glyph(value) } else { '.' }
        };
        let slots: String = graph
            .cells()
            .flat_map(|cell| graph.values().iter().map(move |v| slot(cell, v)))
            .collect();
        let drawn = Scene::new(puzzle, &grid, false).with_candidates().draw();
        for form in [slots, drawn, puzzle.at(&grid).unwrap().to_json().to_string()] {
            let read: Puzzle = form.parse().unwrap();
            let again: Puzzle = read.to_json().to_string().parse().unwrap();
            assert_eq!(again.to_json(), read.to_json());
            assert!(
                graph.cells().all(|cell| read.grid().candidates(cell) == grid.candidates(cell)),
                "{form}"
            );
        }
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let with_row = |index: usize, row: &str| {
        let mut rows = rows();
        rows[index] = row.to_owned();
        rows.join("\n")
    };
    let cases = [
        (LINE[..80].to_owned(), "f:1: 80 cells found, 81 expected"),
        (format!("{LINE}."), "f:1: 82 cells found, 81 expected"),
        (with_row(3, ".3...274"), "f:4: line 4 has 8 cells, and the other rows have 9"),
        (with_row(0, "8.....1."), "f:1: line 1 has 8 cells, and the other rows have 9"),
        (rows()[..8].join("\n"), "f:1: 8 rows of 9 cells found, 9 expected"),
        (with_row(0, "8.8...1.."), "f:1:3: 8 twice in row 1: r1c1 and r1c3"),
        (with_row(8, "8.9.....4"), "f:9:1: 8 twice in column 1: r1c1 and r9c1"),
        (with_row(3, "B3...274."), "f:4:1: symbol `B` at r4c1 is not 1-9"),
        (LINE.replacen('.', "\u{1b}", 1), "f:1:2: symbol `\\u{1b}` at r1c2 is not 1-9"),
        ("1..4\n.5..\n..2.\n3...".to_owned(), "f:2:2: `5` at r2c2 is outside 1-4"),
        (
            json!({"givens": LINE, "cells": ".".repeat(81)}).to_string(),
            "f:1: `cells` lacks the given 8 at r1c1",
        ),
        (
            json!({"cells": LINE, "candidates": ["1"]}).to_string(),
            "f:1: `candidates` must be a list of 81 strings",
        ),
        ("\n{\"givens\": 3,,}".to_owned(), "f:2:14: bad JSON: `,` is out of place"),
        (" \n".to_owned(), "f: the input is empty"),
        ("\u{1}\0\u{2}".to_owned(), "f:1: this is binary data, such as an image, and not text"),
    ];
    for (text, message) in cases {
        assert_eq!(error(&text), message, "{text}");
    }
    assert!(error("Here is the puzzle.").contains("no puzzle found"));
    assert!(error(".".repeat(20 << 20)).contains("over the limit"));
}

#[test]
fn a_bad_puzzle_in_a_batch_keeps_its_place() {
    let grid = rows().join("\n");
    let json = json!({"givens": LINE}).to_string();
    let batches = [
        format!("{LINE}\n{}\n{LINE}\n", &LINE[2..]),
        format!("{grid}\n\n{}\n\n{grid}\n", rows()[..7].join("\n")),
        format!("{grid}\n\n{}\n\n{grid}\n", rows()[..6].join("\n")),
        format!("{grid}\n\n{}\n\n{grid}\n", rows()[0]),
        format!("{LINE}\n{}\n{LINE}\n", LINE.replacen('.', "o", 30)),
        format!("{LINE}\n{}\n{LINE}\n", &json[..40]),
        format!("{LINE}\n:0000:x:{LINE}:51::\n{LINE}\n"),
        format!("{LINE}\n7..3.\n{LINE}\n"),
        format!("[{json}, 3, {json}]"),
        format!("{json}\n{}\n{json}\n", &json[..20].replace('{', "")),
        "1..4.4..2..3..2.\n1..4.4..2..3..2\nEasy: 1..4.4..2..3..2.\n".to_owned(),
        "1..4.4..2..3..2.\n1..4.4..2..3..2A\n1..4.4..2..3..2.\n".to_owned(),
        format!("{json}\n{}\n{json}\n", &json[..40]),
    ];
    for batch in batches {
        assert_eq!(
            read(&batch).iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true],
            "{batch}"
        );
    }
}
