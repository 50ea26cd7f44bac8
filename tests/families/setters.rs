//! The formats of setters' programs.

use hence::clue::ClueKind;
use hence::{Lang, Puzzle};
use serde_json::{Value as Json, json};

use super::support::pipe;
use super::{assert_refused, one, read};

/// An empty 4×4 in f-puzzles' JSON, with these further keys.
fn fpuzzles(mut keys: Json) -> Json {
    (keys["size"], keys["grid"]) = (json!(4), json!(vec![vec![json!({}); 4]; 4]));
    keys
}

fn maker(constraints: Json) -> String {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes], &constraints.as_array().unwrap()[..]].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"cells": vec![json!({}); 16], "constraints": constraints}}).to_string()
}

fn clues(text: &str) -> Vec<String> {
    one(text, &[]).layout().clues()
}

fn link(puzzle: &Puzzle) -> String {
    puzzle.layout().write(puzzle, "fpuzzles").unwrap().trim().to_owned()
}

#[test]
fn three_programs_spell_the_same_clues() {
    let expected = [
        "rising-diagonal",
        "arrow r1c1 r2c2 r3c2",
        "killer 7 r3c3 r3c4",
        "little-killer 5 r1c2 r2c1",
        "sandwich 0 r2c4-r2c1",
        "thermo r4c1-r4c3",
        "v r1c3 r2c3",
    ];
    let first = fpuzzles(json!({
        "diagonal+": true,
        "antiknight": false,
        "arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2", "R3C2"]]}],
        "killercage": [{"cells": ["R3C4", "R3C3"], "value": "7"}],
        "littlekillersum": [{"cell": "R0C3", "cells": ["R1C2", "R2C1"], "direction": "DL", "value": "5"}],
        "sandwichsum": [{"cell": "R2C5", "value": "0"}],
        "thermometer": [{"lines": [["R4C1", "R4C2", "R4C3"], ["R1C4"]]}],
        "xv": [{"cells": ["R2C3", "R1C3"], "value": "V"}],
    }));
    assert_eq!(clues(&first.to_string()), expected);
    let second = maker(json!([
        {"type": 11},
        {"type": 13, "disabled": true},
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 5, 9]]}]},
        {"type": 301, "cages": [{"cells": [10, 11], "value": 7}]},
        {"type": 500, "clues": [{"value": 5, "outerCell": 3, "diagonal": 1}]},
        {"type": 501, "clues": [{"value": 0, "outerCell": 17}]},
        {"type": 300, "slow": false, "thermometers": [[12, 13, 14]]},
        {"type": 202, "clues": [{"value": 5, "edge": 6}], "negative": []},
    ]));
    assert_eq!(clues(&second), expected);
    let third = ".Arrow~R1C1~R2C2~R3C2.Cage~7~R3C3~r3c4.LittleKiller~5~R1C2.Sandwich~0~R2.Shape~4x4.Thermo~R4C1~R4C2~R4C3.V~R1C3~R2C3~R4C4.Diagonal~1";
    assert_eq!(clues(third), expected.map(|clue| clue.replace("r2c4-r2c1", "r2c1-r2c4")));
    assert_eq!(
        clues(&format!("https://example.org/solver/?q={}", third.replace('~', "%7E"))),
        clues(third)
    );
}

#[test]
fn a_link_is_read_however_it_is_pasted() {
    let puzzle = one(
        r#"{"size": 6, "title": "Été → 🙂", "givens": "1...................................", "clues": ["whisper r1c2-r1c5"]}"#,
        &[],
    );
    let link = link(&puzzle);
    let code = link.split_once('=').unwrap().1;
    for text in [
        link.clone(),
        link.replace('+', " "),
        format!("f-puzzles.com/?load={}&x=1", code.replace('+', "%2B").replace('/', "%2F")),
        format!("\u{feff}Try this one:\r\n\r\n[play]({link})\r\n"),
        format!("https://sudokupad.app/fpuzzles{code}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{code}"),
        json!({"puzzle": link}).to_string(),
    ] {
        assert_eq!(one(&text, &[]).to_record(), puzzle.to_record(), "{text}");
    }
    let batch = format!(
        "1..4.4..2..3..2.\n# a comment\n{link}\n\n.Shape~4x4.AntiKing\n{}\n1..4.4..2..3..2.",
        &link[..80]
    );
    assert_eq!(
        Vec::from_iter(read(&batch, &[]).iter().map(Result::is_ok)),
        [true, true, true, false, true]
    );
}

#[test]
fn what_is_not_known_is_refused_by_name() {
    for (text, error) in [
        (
            fpuzzles(json!({"fogofwar": ["R1C1"]})).to_string(),
            "`fogofwar`: this kind of f-puzzles clue is not supported",
        ),
        (
            fpuzzles(json!({"negative": ["quadruple"]})).to_string(),
            "`negative`: `\"quadruple\"` is not supported",
        ),
        (
            fpuzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "<5"}]})).to_string(),
            "`killercage`: `<5` is no whole number",
        ),
        (
            fpuzzles(json!({"odd": [{"cell": "R5C1"}]})).to_string(),
            "`odd`: r5c1 is not in the grid",
        ),
        (
            maker(json!([{"type": 1000, "definition": {"name": "Mine"}}])),
            "constraint 1000 (`Mine`): it is custom code",
        ),
        (maker(json!([{"type": 405, "lines": [[0, 1]]}])), "constraint 405: it is not supported"),
        (
            maker(json!([{"type": 404, "lines": [[0, 1]], "singleRegionTotals": true}])),
            "`singleregiontotals`",
        ),
        (
            ".Thermo~R1C1~R1C2.Wormhole~R2C2".into(),
            "`Wormhole`: this kind of ISS constraint is not supported",
        ),
        (".Shape~6x6~9.AntiKing".into(), "`Shape`: only square grids"),
        ("https://f-puzzles.com/?id=yabc1234".into(), "short link"),
        ("https://sudokupad.app/abc123xyz".into(), "short link"),
        (format!("https://sudokupad.app/scl{}", "N4Ig".repeat(20)), "holds drawings"),
        ("https://f-puzzles.com/?load=N4Ig".into(), "cut short"),
    ] {
        assert_refused(&text, &[], error);
    }
}

#[test]
fn what_may_hide_a_rule_gives_a_warning_in_every_result() {
    let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let warnings = |keys: Json| one(&fpuzzles(keys).to_string(), &[]).warnings(Lang::En).join("\n");
    let drawn = json!([{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}]);
    assert_eq!(
        warnings(
            json!({"ruleset": "Normal Sudoku rules apply.", "line": drawn, "solution": solution})
        ),
        ""
    );
    assert!(warnings(json!({"circle": [{"cells": ["R1C1"]}]})).contains("drawings (`circle`)"));
    assert!(
        warnings(json!({"even": [{"cell": "R1C1"}], "solution": solution}))
            .contains("breaks even cell r1c1")
    );
    assert!(warnings(json!({"xsum": [{"cell": "R0C1"}]})).contains("no number (`xsum`)"));

    let prose = fpuzzles(json!({"ruleset": "Arrows sum to a prime."})).to_string();
    for command in ["solve", "explain", "steps", "hint", "rate"] {
        let found = pipe(&[command, "--format", "json", "-"], &prose).json();
        assert!(found[0]["warnings"][0].as_str().unwrap().contains("given as text"), "{command}");
        assert!(
            pipe(&[command, "--lang", "fr", "-"], &prose).stderr.starts_with("attention : "),
            "{command}"
        );
    }
    assert!(pipe(&["convert", "--to", "json", "-"], &prose).stderr.starts_with("warning: "));
}

#[test]
fn regions_are_boxes_a_jigsaw_or_none() {
    for (regions, description) in [
        ("0011001122332233", "Sudoku 4×4"),
        ("0000111122223333", "Sudoku 4×4, latin"),
        ("0001201122312333", "Sudoku 4×4, jigsaw"),
        ("0000............", "Sudoku 4×4, latin, jigsaw"),
    ] {
        let cells: Vec<Json> =
            regions.chars().map(|it| json!({"region": it.to_digit(10)})).collect();
        let puzzle =
            one(&json!({"size": 4, "grid": cells.chunks(4).collect::<Vec<_>>()}).to_string(), &[]);
        assert_eq!(puzzle.layout().describe(Lang::En), description);
    }
}

#[test]
fn convert_writes_a_link_that_reads_back_or_says_that_it_cannot() {
    let examples = ClueKind::all().iter().filter(|kind| !kind.name().starts_with("too-"));
    let records =
        examples.map(|kind| json!({"size": 9, "clues": [kind.examples()[0]]}).to_string());
    let (written, refused): (Vec<_>, Vec<_>) = records
        .map(|text| (pipe(&["convert", "--to", "fpuzzles", "-"], &text), text))
        .partition(|it| it.0.status == 0);
    assert!(written.len() >= 40, "{refused:?}");
    written.iter().for_each(|it| {
        assert!(it.0.stdout.starts_with("https://f-puzzles.com/?load=N4"), "{it:?}")
    });
    refused.iter().for_each(|it| assert!(it.0.stderr.contains("cannot hold"), "{it:?}"));
}
