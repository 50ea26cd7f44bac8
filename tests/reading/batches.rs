//! Puzzles among other puzzles and among words: none is dropped, and none is taken for another.

use hence::Puzzle;
use hence::read::{Options, Reader};
use serde_json::json;

use crate::support::solution;
use crate::{LINE, each_row, error, read, rows};

const OTHER: &str =
    ".....831.2..14......45....8.8....2....9.1.....5....6....6..7....4.....35..3.9.4..";
const NON: &str = "width 3\nheight 2\nrows\n2\n1,1\ncolumns\n2\n1\n1\n";
const KAKURO: &str = "# 4\\ 3\\\n\\3 . .\n\\4 . .\n";
const KAKURO_LINK: &str = "https://puzz.link/p?kakuro/2/2/n4334";
const NON_LINK: &str = "https://puzz.link/p?nonogram/3/2/2112g11";

fn solutions(text: &str) -> Vec<Result<String, String>> {
    let reader = Reader::new("f", text.as_bytes(), Options::default());
    reader.map(|read| read.map(|puzzle| solution(&puzzle)).map_err(|e| e.to_string())).collect()
}

fn both() -> [Result<String, String>; 2] {
    [Ok(LINE.to_owned()), Ok(OTHER.to_owned())]
}

fn grid(line: &str) -> String {
    (0..9).map(|row| format!("{}\n", &line[row * 9..][..9])).collect()
}

#[test]
fn any_form_can_follow_any_other() {
    let forms = [
        format!("{LINE}\n"),
        format!("{}\n", OTHER.replace('.', "0")),
        format!("Sunday\n{}", grid(LINE)),
        grid(OTHER),
        each_row(|cells| cells.join(" ").replace('.', "0")),
        format!("+---------+\n{}+---------+\n", each_row(|cells| format!("|{}|", cells.concat()))),
        format!("{}\n", json!({"givens": LINE})),
        NON.to_owned(),
        format!("title \"Hook\"\n{NON}goal \"110101\"\n"),
        "Rows:\n2\n1 1\nColumns:\n2\n1\n1\n".to_owned(),
        format!("{NON_LINK}\n"),
        "3x2:2/1/1/2/1.1\n".to_owned(),
        format!("{}\n", json!({"rows": [[2], [1, 1]], "columns": [[2], [1], [1]]})),
        format!("# Title: Step\n{KAKURO}"),
        format!("{KAKURO_LINK}\n"),
        include_str!("../../puzzles/key.non").to_owned(),
        include_str!("../../puzzles/porch.kakuro").to_owned(),
    ];
    let alone = |form: &String| Ok(solution(&form.parse().unwrap()));
    let mut wrong = String::new();
    for (one, next) in forms.iter().flat_map(|one| forms.iter().map(move |next| (one, next))) {
        for gap in ["\n", ""] {
            let text = format!("{one}{gap}{next}");
            let found = solutions(&text);
            // With no gap, rows may run together. That is reported, and never passed over.
            let runs_on = gap.is_empty() && one.contains('\\') && next.starts_with("8 0");
            // Keys come in any order, so clues with no size take the one that follows them.
            let takes_size = one.starts_with("Rows:") && next.contains("width 10");
            let is_right = match runs_on || takes_size {
                true => found.iter().any(Result::is_err),
                false => found == [alone(one), alone(next)],
            };
            wrong.extend((!is_right).then(|| format!("{text}{found:?}\n\n")));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_nonogram_keeps_its_long_clues_and_leaves_the_next_title() {
    let (rows, clue) = ("1\n0\n".repeat(8) + "1\n", ["1"; 9].join(" "));
    let text =
        format!("rows\n{rows}columns\n{clue}\ngoal\n10101010101010101\n\nSunday\n{}", grid(LINE));
    let puzzles: Vec<Puzzle> =
        Reader::new("f", text.as_bytes(), Options::default()).map(Result::unwrap).collect();
    assert_eq!(solution(&puzzles[0]), "#/./".repeat(8) + "#");
    assert_eq!((puzzles.len(), puzzles[1].title()), (2, Some("Sunday")));
}

#[test]
fn a_hash_can_number_a_puzzle_or_mark_an_empty_cell() {
    let hashed = |text: &str| text.replace('.', "#");
    for text in [
        format!("{LINE}\n#2 {OTHER}"),
        format!("#1 {LINE}\n#2: {OTHER}"),
        format!("{LINE}\n{}", hashed(OTHER)),
        format!("{} 4.5\n{} 2.0", hashed(LINE), hashed(OTHER)),
        hashed(&format!("{}\n{}", grid(LINE), grid(OTHER))),
        format!("{LINE}\n# {LINE}\n#{LINE}\n#3 is lost\n#########\n#### 4 ####\n{OTHER}"),
    ] {
        assert_eq!(read(&text), both(), "{text}");
    }
}

#[test]
fn punctuation_is_no_cell() {
    for line in [LINE, OTHER] {
        for text in
            [format!("I am stuck on {line}."), format!("Can you do {line}?"), format!("**{line}**")]
        {
            assert_eq!(read(&text), [Ok(line.to_owned())], "{text}");
        }
    }
    for text in [format!("{LINE}."), format!("Sunday {LINE}.")] {
        assert!(error(text).contains("82 cells found"));
    }
    for first in [format!("{LINE}."), LINE[1..].to_owned()] {
        let text = format!("I am stuck on {first} Any help? Also {OTHER}, thanks");
        assert!(error(text).contains("a second puzzle starts here"));
    }
}

#[test]
fn an_address_that_cannot_be_decoded_is_reported_in_its_place() {
    let long = format!("https://example.org/?load={}", "N4IgzGLGXgpiBCB0ANCA5".repeat(9));
    for address in
        ["https://puzz.link/p?tentaisho/4/4/1h4g4h2h3h2g", "https://f-puzzles.com/?id=yx3", &long]
    {
        for before in [&format!("{LINE}\n"), NON, KAKURO, ""] {
            let found = read(format!("{before}{address}\n{OTHER}"));
            let [.., Err(cause), last] = &found[..] else { panic!("{before}{found:?}") };
            assert!(
                cause.starts_with(&format!("f:{}: the address", before.lines().count() + 1)),
                "{cause}"
            );
            assert_eq!((found.len(), last), (3 - usize::from(before.is_empty()), &both()[1]));
        }
    }
    let sources = format!("https://example.org/daily?day=3\n{LINE}\n# {long}\n{OTHER}");
    assert_eq!(read(sources), both());
}

#[test]
fn a_line_holds_one_address() {
    for (link, answer) in [(KAKURO_LINK, "1231"), (NON_LINK, "##./#.#")] {
        for text in [format!("Try {link}."), format!("[{link}]({link})")] {
            assert_eq!(solutions(&text), [Ok(answer.to_owned())], "{text}");
        }
        for other in ["kakuro/2/2/n4637", "nonogram/4/1/1g1121", "sudoku/4/4/1h4g4h2h3h2g"] {
            assert!(error(format!("{link} https://puzz.link/p?{other}")).contains("two puzzles"));
        }
    }
}

#[test]
fn a_kakuro_has_one_mark_for_white() {
    for (text, marks) in [
        ("- 4\\ 3\\\n\\3 0 0\n\\4 0 0", "`-` at r1c1 and `0` at r2c2"),
        (". 4\\ 3\\\n\\3 _ _\n\\4 _ _", "`.` at r1c1 and `_` at r2c2"),
        (",4\\,3\\\n\\3,.,.\n\\4,.,.", "an empty field at r1c1 and `.` at r2c2"),
    ] {
        assert!(error(text).contains(marks), "{}", error(text));
    }
}

#[test]
fn a_kakuro_with_margins_a_size_or_in_lists() {
    let lists = json!([["#", "4\\", "3\\"], ["\\3", ".", "."], ["\\4", ".", "."]]);
    for text in [
        KAKURO.replace(' ', ",").replace('\n', ",,\n") + ",,,,",
        format!("3 3\n{KAKURO}"),
        lists.to_string(),
        json!({"squares": lists}).to_string(),
    ] {
        assert_eq!(solutions(&text), [Ok("1231".to_owned())], "{text}");
    }
    assert!(error(format!("3 4\n{KAKURO}")).contains("the size is 3 by 4"));
}

#[test]
fn a_constraint_under_a_singular_key_counts() {
    let written = |text: String| text.parse::<Puzzle>().unwrap().to_json();
    let (givens, cage) = (".".repeat(16), json!({"cells": "r1c1 r1c2", "sum": 3}));
    let with = |key: &str, value| written(json!({"givens": givens, key: value}).to_string());
    for key in ["variant", "variants"] {
        assert_eq!(with(key, json!("diagonals"))["variants"], json!(["diagonals"]));
        let toml = format!("kind = \"Sudoku\"\ngivens = \"{givens}\"\n{key} = \"diagonals\"");
        assert_eq!(written(toml)["variants"], json!(["diagonals"]));
    }
    for value in [json!([cage]), cage] {
        assert_eq!(with("cage", value)["cages"][0]["sum"], 3);
    }
    let regions = json!(["aaab", "cabb", "ccdb", "cddd"]);
    assert_eq!(with("region", regions.clone())["regions"], regions);
    assert_eq!(with("region", json!("EU")), with("variant", json!("Classic")));
    assert!(error(json!({"givens": LINE, "variant": "thermo"}).to_string()).contains("thermo"));
}

#[test]
fn types_dates_and_labels_around_a_grid() {
    let go = each_row(|cells| format!("\t{{{}}},", cells.join(", ").replace('.', "0")));
    let lettered = rows().into_iter().zip('A'..).map(|(row, letter)| format!("{row}  {letter}\n"));
    for text in [format!("board := [9][9]int{{\n{go}}}"), lettered.collect()] {
        assert_eq!(read(&text), [Ok(LINE.to_owned())], "{text}");
    }
    let dated: Puzzle = format!("20240116\n{}", grid(LINE)).parse().unwrap();
    assert_eq!(dated.title(), Some("20240116"));
    assert!(
        error(each_row(|cells| format!("{0}    {0}", cells.concat())))
            .contains("2 grids side by side")
    );
}
