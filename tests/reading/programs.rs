//! What other programs write: codes, addresses, exports and saved games. The inputs are made here,
//! from puzzles of our own.

use hence::Puzzle;
use hence::puzzle::Credit;
use hence::read::{Options, Reader};
use serde_json::{Value as Json, json};

use crate::support::solution;
use crate::{LINE, error, read, rows};

const REGIONS: &str =
    "111122333111222333112222333444455666444555666445555666777788999777888999778888999";
const HOOK: &str = "##./#.#";
const KAKURO: &str = "pzprv3\nkakuro\n2\n3\n0 4 6 -1 \n3 . . -1,9 \n16 . . . \n. . . \n3 . . \n";
const NONOGRAM: &str = "pzprv3\nnonogram\n2\n3\n. . 2 c1 1 \n. 2 # . + \n1 1 . . . \n";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn written(text: &str) -> Json {
    puzzle(text).to_json()
}

fn assert_refused(cases: &[(String, &str)]) {
    for (text, cause) in cases {
        let found = read(text);
        assert!(matches!(&found[..], [Err(error)] if error.contains(cause)), "{text}\n{found:?}");
    }
}

fn sparse() -> String {
    format!("{:.<81}", "1...2...3..4")
}

fn zeros(cells: &str) -> String {
    cells.replace('.', "0")
}

/// `LINE` with a 6 entered in r1c2.
fn game() -> Json {
    json!({"givens": LINE, "cells": LINE.replacen('.', "6", 1)})
}

fn sumocue_jigsaw() -> String {
    let cells = zeros(&sparse())
        .chars()
        .zip(REGIONS.bytes())
        .map(|(given, region)| format!("={given}J{}", region - b'1'))
        .collect::<String>();
    format!("SumoCueV1{cells}")
}

/// The sum of each cage of a killer whose cages are the thirds of its rows.
fn sums() -> Vec<usize> {
    let full = solution(&puzzle(LINE));
    full.as_bytes().chunks(3).map(|cage| cage.iter().map(|c| usize::from(c - b'0')).sum()).collect()
}

/// That killer in SumoCue's code, in Perfect Sudoku's and in SudokuWiki's.
fn killers() -> [String; 3] {
    let sums = sums();
    let each = |cage: fn(usize, usize) -> String| -> String {
        sums.iter().enumerate().map(|(rank, &sum)| cage(rank, sum)).collect()
    };
    [
        format!("SumoCueV1{}", each(|rank, sum| format!("={sum}+{0}+{0}", 3 * rank))),
        format!("3x3::k:{}", each(|rank, sum| format!("{}:", 256 * sum + 3 * rank).repeat(3))),
        format!(
            "https://example.org/killersudoku.htm?bd={},{}",
            each(|rank, _| (rank % 2 + 1).to_string().repeat(3)),
            each(|_, sum| format!("{sum:02}0000"))
        ),
    ]
}

/// The cells as Solo writes them, or with `skip` at `f` as puzz.link does.
fn coded(cells: &str, skip: u8, gap: &str) -> String {
    let runs = cells.as_bytes().chunk_by(|a, b| (*a == b'.') == (*b == b'.'));
    let code = |run: &[u8]| match run[0] {
        b'.' => char::from(skip + run.len() as u8).to_string(),
        _ => run.iter().map(|&c| char::from(c).to_string()).collect::<Vec<_>>().join(gap),
    };
    runs.map(code).collect()
}

fn solo() -> String {
    coded(LINE, b'a' - 1, "_")
}

fn saved(fields: &[(&str, &str)]) -> String {
    let start = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")];
    let line = |(key, value): &(&str, &str)| format!("{key:8}:{}:{value}\n", value.len());
    start.iter().chain(fields).map(line).collect()
}

fn saved_solo() -> String {
    saved(&[
        ("GAME", "Solo"),
        ("PARAMS", "2x2"),
        ("CPARAMS", "3x3db"),
        ("DESC", &solo()),
        ("STATEPOS", "7"),
        ("MOVE", "R3,0,9"),
        ("RESTART", &solo()),
        ("MOVE", "R1,0,6"),
        ("MOVE", "R2,0,3"),
        ("MOVE", "P3,0,5"),
        ("MOVE", "R2,0,0"),
        ("MOVE", "R4,0,5"),
    ])
}

fn saved_pattern() -> String {
    let moves = [("MOVE", "F0,0,3,1"), ("MOVE", "E2,0,1,2"), ("MOVE", "U1,1,2,1")];
    saved(
        &[&[("GAME", "Pattern"), ("CPARAMS", "3x2"), ("DESC", "2/1/1/2/1.1")], &moves[..]].concat(),
    )
}

fn pzpr_sudoku() -> String {
    let spaced = |row: &String| row.chars().flat_map(|c| [c, ' ']).collect::<String>() + "\n";
    let givens: String = rows().iter().map(spaced).collect();
    format!(
        "pzprv3\nsudoku\n9\n{givens}. 6 [3,4,,] . . . . . . \n{}",
        ". . . . . . . . . \n".repeat(8)
    )
}

/// An export in which each open cell has the notes that `notes` gives it.
fn opensudoku(version: usize, notes: impl Fn(usize) -> &'static str) -> String {
    let cell = |(rank, c): (usize, char)| match (rank, c) {
        (1, _) => format!("6|{}|1|", notes(rank)),
        (_, '.') => format!("0|{}|1|", notes(rank)),
        _ => format!("{c}|{}|0|", notes(rank)),
    };
    let data: String = LINE.chars().enumerate().map(cell).collect();
    format!(
        "<?xml version='1.0'?><opensudoku version=\"2\"><folder name=\"A\"><game state=\"0\" \
         data=\"version: {version}&#10;{data}\"/></folder></opensudoku>"
    )
}

/// A grid in HoDoKu's frame.
fn framed(cells: &[String]) -> String {
    let row = |row: &[String]| {
        format!("| {} |\n", row.chunks(3).map(|it| it.join("  ")).collect::<Vec<_>>().join(" | "))
    };
    let bands: Vec<String> =
        cells.chunks(27).map(|band| band.chunks(9).map(row).collect()).collect();
    format!(".---.---.---.\n{}'---'---'---'\n", bands.join(":---+---+---:\n"))
}

fn singly(cells: &str) -> Vec<String> {
    cells.chars().map(String::from).collect()
}

fn marks(puzzle: &Puzzle) -> Vec<String> {
    let (graph, grid) = (puzzle.graph(), puzzle.grid());
    graph
        .cells()
        .map(|cell| grid.candidates(cell).iter().map(|it| graph.glyph(it)).collect())
        .collect()
}

fn gnonogram() -> String {
    "[Description]\nHook\nAnn\n[License]\nCC0\n[Dimensions] // rows first\n2\n3\n\
     [Row clues]\n2\n1,1\n[Column clues]\n2\n1\n1\n[Solution]\n2 2 1\n2 1 2\n"
        .to_owned()
}

/// One input for each reader here.
pub fn samples() -> Vec<String> {
    let mut samples = vec![
        format!("{} {REGIONS}", sparse()),
        format!(
            "https://example.org/jigsaw.aspx?shape=33&bd={}&jigmap={REGIONS}",
            zeros(&sparse())
        ),
        format!("https://puzz.link/p?sudoku/9/9/{}", coded(LINE, b'f', "")),
        format!("Game ID: 3:{}", solo()),
        sumocue_jigsaw(),
        saved_solo(),
        saved_pattern(),
        pzpr_sudoku(),
        KAKURO.to_owned(),
        NONOGRAM.to_owned(),
        opensudoku(1, |_| "1,2,"),
        opensudoku(3, |_| "511"),
        framed(&singly(LINE)).repeat(2) + &framed(&marks(&puzzle(LINE))),
        gnonogram(),
    ];
    samples.extend(killers());
    samples
}

#[test]
fn a_jigsaw_keeps_its_regions() {
    let (givens, expected) =
        (sparse(), written(&json!({"givens": sparse(), "regions": REGIONS}).to_string()));
    let shifted =
        |from: u8| REGIONS.bytes().map(|c| char::from(c - b'1' + from)).collect::<String>();
    for text in [
        format!("{givens} {REGIONS}"),
        format!("{givens}{REGIONS}"),
        format!("#7,{},{REGIONS},hard", zeros(&givens)),
        format!("{} {givens}", shifted(b'0')),
        format!("Sunday: {givens}\t{}", shifted(b'a')),
        format!("https://example.org/jigsaw.aspx?shape=33&bd={}&jigmap={REGIONS}", zeros(&givens)),
        sumocue_jigsaw(),
    ] {
        assert_eq!(written(&text), expected, "{text}");
    }
    assert_eq!(written("1..............2 aaabcabbccdbcddd")["regions"][1], "cabb");
    assert_refused(&[
        (format!("{givens} 2{}", &REGIONS[1..]), "the region at r1c1 has 10 cells"),
        (
            format!("https://example.org/Jigsaw.aspx?shape=2&bd={}", zeros(&givens)),
            "lacks its regions",
        ),
        (format!("shape=2&bd={}", zeros(&givens)), "lacks its regions"),
        (REGIONS.to_owned(), "these are a jigsaw's regions"),
        (sumocue_jigsaw().replacen("J0", "", 1), "the regions cover 80 cells"),
    ]);
}

#[test]
fn the_page_of_an_address_names_its_variant() {
    let at = |page: &str| format!("Do see https://example.org/{page}?bd={}.", zeros(&sparse()));
    for (page, variants) in [
        ("SudokuX.aspx", json!(["diagonals"])),
        ("play/x-sudoku", json!(["diagonals"])),
        ("Windoku.aspx", json!(["windows"])),
        ("sudoku.htm", Json::Null),
        ("Sudoku_X_Wing", Json::Null),
    ] {
        let read = written(&at(page));
        assert_eq!(
            (&read["variants"], read.get("givens").unwrap_or(&read)),
            (&variants, &json!(sparse()))
        );
    }
    assert_refused(&[
        (at("ColourSudoku.aspx"), "is not supported"),
        (at("killersudoku.htm"), "is not supported"),
        (
            format!("https://sudokuwiki.org/sudoku.htm?bd={}", "0h".repeat(81)),
            "SudokuWiki's packed",
        ),
    ]);
}

#[test]
fn a_killer_in_each_code() {
    let cage = |(rank, sum): (usize, &usize)| {
        let (row, column) = (rank / 3 + 1, rank % 3 * 3 + 1);
        json!({"cells": format!("r{row}c{column}-r{row}c{}", column + 2), "sum": sum})
    };
    let cages: Json = sums().iter().enumerate().map(cage).collect();
    for code in killers() {
        for text in [format!("Try {code} today"), json!({"puzzle": code}).to_string(), code] {
            assert_eq!(written(&text), written(&json!({"cages": cages}).to_string()), "{text}");
        }
    }
    let [sumocue, perfect, wiki] = killers();
    assert_eq!(written(&perfect.replace("::", ":d:"))["variants"], json!(["diagonals"]));
    assert_refused(&[
        (format!("{sumocue}=1"), "this SumoCue code has 82 cells"),
        (sumocue.replacen("+0", "+80", 1), "`+80` is no cell in a SumoCue code"),
        (format!("{perfect}x"), "`x` is no cell in a Perfect Sudoku code"),
        (wiki.replacen("222", "111", 1), "the cage at r1c1 has 4 sums"),
        (format!("{sumocue} {perfect}"), "two puzzles"),
    ]);
}

#[test]
fn a_solution_after_its_puzzle_is_no_puzzle() {
    let full = solution(&puzzle(LINE));
    let other: String = full.chars().rev().collect();
    let report = "The solution to the puzzle is unique.\nNumber of Givens: 26\nDifficulty: Easy\n";
    let compact = |cells: &str| (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect();
    let styles: [&dyn Fn(&str) -> String; 3] =
        [&|cells| cells.to_owned(), &compact, &|cells| framed(&singly(cells))];
    for style in styles {
        let pair = format!("{}\n{}\n{report}", style(LINE), style(&full));
        assert_eq!(read(pair.repeat(2)), [Ok(LINE.to_owned()), Ok(LINE.to_owned())], "{pair}");
    }
    // Any other full grid is a puzzle to check.
    let all = [&full, LINE, &other, LINE, &full, &full].join("\n");
    assert_eq!(read(all), [&full, LINE, &other, LINE, &full].map(|it| Ok(it.to_owned())));
    assert_eq!(read("# 4\\ 6\\\n\\3 . .\n\\7 . .\n\n# 4\\ 6\\\n\\3 1 2\n\\7 3 4").len(), 1);
    assert_eq!(read("# 4\\ 6\\\n\\3 . .\n\\7 . .\n\n# 4\\ 3\\\n\\3 1 2\n\\4 3 1").len(), 2);
}

#[test]
fn hodoku_s_three_grids_are_one_game() {
    let (now, full) = (puzzle(&game().to_string()), solution(&puzzle(LINE)));
    let (givens, values) = (framed(&singly(LINE)), framed(&singly(&LINE.replacen('.', "6", 1))));
    let text = [&*givens, &values, &framed(&marks(&now))].join("\n\n");
    assert_eq!(written(&text), game());
    assert_eq!(read(format!("{text}\n\n{text}")).len(), 2);
    let over = [givens, framed(&singly(&full)), framed(&singly(&full))].join("\n\n");
    assert_eq!(written(&over), json!({"givens": LINE, "cells": full}));
}

#[test]
fn the_marks_of_a_step_are_no_candidates() {
    let plain = marks(&puzzle(LINE));
    let flags: [fn(&str) -> String; 6] = [
        |cell| format!("*{cell}"),
        |cell| format!("-{cell}"),
        |cell| format!("{}-{}", &cell[..1], &cell[1..]),
        |cell| format!("#-{}-{}", &cell[..1], &cell[1..]),
        |cell| format!("A{cell}"),
        |cell| cell.to_owned(),
    ];
    let flagged = plain.iter().zip(flags.iter().cycle());
    let cells: Vec<String> = flagged
        .map(|(cell, flag)| if cell.len() > 1 { flag(cell) } else { cell.clone() })
        .collect();
    let text = framed(&cells) + "Skyscraper: 4 in r4c7,r7c8 (connected by r47c1) => r8c7<>4\n";
    assert_eq!(marks(&puzzle(&text)), plain);
}

#[test]
fn opensudoku_s_exports_keep_entries_and_whole_notes() {
    for text in [
        opensudoku(1, |_| "-"),
        opensudoku(2, |_| "0|"),
        opensudoku(3, |_| "0"),
        opensudoku(4, |_| "0|0"),
        opensudoku(5, |_| "0|0|2"),
        opensudoku(3, |cell| if cell == 2 { "12" } else { "0" }),
    ] {
        assert_eq!(written(&text), game(), "{text}");
    }
    for text in [
        opensudoku(1, |cell| if cell == 2 { "3,4," } else { "1,2,3,4,5,6,7,8,9," }),
        opensudoku(3, |cell| if cell == 2 { "12" } else { "511" }),
    ] {
        let read = puzzle(&text);
        assert_eq!((&*marks(&read)[2], read.progress().removed.len()), ("34", 1));
    }
    assert_refused(&[
        (opensudoku(9, |_| "0"), "version `9` of OpenSudoku's games"),
        (opensudoku(4, |_| "0"), "243 fields, 324 expected"),
        (opensudoku(3, |_| "512"), "`8|512|0` is no cell"),
    ]);
}

#[test]
fn solo_s_ids_among_words_and_its_saved_games() {
    let id = solo();
    for text in [
        format!("Game ID: 3x3:{id}"),
        format!("I am stuck on 3x3:{id}."),
        format!("3:{id}"),
        format!("[3x3:{id}](https://example.org/solo.html#3x3:{id})"),
        format!("Sent at 3:30pm, 2:10am or so (3x3:easy)\n# 3x3:{id}\n{LINE}"),
        format!("3:{}", LINE.replace('.', "x")),
    ] {
        assert_eq!(read(&text), [Ok(LINE.to_owned())], "{text}");
    }
    assert_eq!(written(&saved_solo()), game());
    assert_eq!(written(&saved_pattern())["cells"], "##./???");
    assert_refused(&[
        (format!("Game ID: 3x3:{}", &id[..40]), "the givens cover"),
        (saved_solo().replace("R1,0,6", "R9,0,6"), "f:10: this is no move"),
        (saved_pattern().replace("F0,0,3", "F1,0,3"), "f:6: this is no move"),
        (saved_solo().replace("DESC", "SEED"), "has no `DESC`"),
        (saved_solo().replace("Solo", "Mine"), "this Simon Tatham file is for `mine`"),
    ]);
}

#[test]
fn puzz_link_s_addresses_in_every_mode() {
    let sudoku = format!("9/9/{}", coded(LINE, b'f', ""));
    let genres = [
        ("sudoku", &*sudoku, &*solution(&puzzle(LINE))),
        ("kakuro", "2/2/n4334", "1231"),
        ("nonogram", "3/2/2112g11", HOOK),
    ];
    for (genre, code, answer) in genres {
        for mode in ["#", "#_play", "#_edit", "type=player&#"] {
            let text = format!("https://puzz.link/p?{}/{code}", mode.replace('#', genre));
            assert_eq!(solution(&puzzle(&text)), answer, "{text}");
        }
    }
    assert_refused(&[
        ("https://puzz.link/p?sudoku/4/4/1.t".to_owned(), "hidden numbers"),
        ("https://puzz.link/p?sudoku/4/4/5u".to_owned(), "5 at r1c1 is outside 1-4"),
        ("https://puzz.link/p?sudoku/4/6/1".to_owned(), "as high as it is wide"),
    ]);
}

#[test]
fn a_pzprv3_file_is_one_game_wherever_it_stands() {
    assert_eq!(written(&pzpr_sudoku()), game());
    assert_eq!(written(&format!("{}info:{{\n \"a\": 1\n}}\n", pzpr_sudoku())), game());
    assert_eq!(
        (solution(&puzzle(KAKURO)), &written(KAKURO)["cells"]),
        ("12349".into(), &json!("..3.."))
    );
    assert_eq!(
        (solution(&puzzle(NONOGRAM)), &written(NONOGRAM)["cells"]),
        (HOOK.into(), &json!("#?./???"))
    );

    let other = pzpr_sudoku().replace("sudoku", "hitori");
    let all = format!(
        "{LINE}\nMine:\n{}{KAKURO}{other}{NONOGRAM}\n{}{LINE}",
        pzpr_sudoku(),
        saved_solo()
    );
    let kinds = Reader::new("f", all.as_bytes(), Options::default())
        .map(|it| it.map_or("-", |it| it.kind()));
    assert!(kinds.eq(["sudoku", "sudoku", "kakuro", "-", "nonogram", "sudoku", "sudoku"]));
    assert_refused(&[
        (other.replace("hitori", "tentaisho"), "f:1: this pzprv3 file is for `tentaisho`"),
        (format!("{KAKURO}{LINE}"), "f:10: this line lies past the end"),
        (KAKURO.replace("3 . . -1", "3 . -1"), "f:6: 3 cells found, 4 expected"),
        (NONOGRAM.replace('#', "o"), "f:6: `o` is out of place"),
        (NONOGRAM.replace("1 1 . . . \n", ""), "cut short"),
    ]);
}

#[test]
fn what_the_non_format_allows() {
    let (rows, columns) = ("rows\n2\n1,1\n", "columns\n2\n1\n1\n");
    for text in [
        format!("rows 2\ncolumns 3\n\n{rows}\n{columns}"),
        format!("maxrule 2\ncolumns 3\nheight 2\n{columns}{rows}"),
        format!("rows 2\n{rows}columns 3\n{columns}"),
        format!("width 3\nheight 2\nrows\n2\nnote \"half\"\n\ntitle \"Hook\"\n1,1\n{columns}"),
        format!("{rows}{columns}goal \"110101\"\nsolution \"110101\"\n"),
        json!({"ver": [[2], [1, 1]], "hor": [[2], [1], [1]]}).to_string(),
        gnonogram(),
    ] {
        assert_eq!(solution(&puzzle(&text)), HOOK, "{text}");
    }
    let saved = format!("{rows}{columns}saved \"1?????\"\nsaved \"110???\"\n");
    assert_eq!(written(&saved)["cells"], "##./???");
    assert_eq!(solution(&puzzle("rows\n1a,1b\n1b\ncolumns\n1a,1b\n1b\n")), "ab/b.");
    assert!(error("rows\n2\n1,1o\ncolumns\n2\n1\n1").contains("`1o` is no length"));
    let credits = [Credit::Title, Credit::Author, Credit::Licence];
    assert_eq!(
        credits.map(|it| puzzle(&gnonogram()).credit(it).unwrap().to_owned()),
        ["Hook", "Ann", "CC0"]
    );
}

#[test]
fn white_on_black_needs_no_declared_colours() {
    let xml = |inside: &str| {
        format!(
            "<puzzleset><puzzle defaultcolor='white' backgroundcolor='black'>{inside}</puzzle></puzzleset>"
        )
    };
    let line = |counts: &[u8]| {
        format!(
            "<line>{}</line>",
            counts.iter().map(|n| format!("<count>{n}</count>")).collect::<String>()
        )
    };
    let (rows, columns) = (line(&[2]) + &line(&[1, 1]), line(&[2]) + &line(&[1]).repeat(2));
    for text in [
        xml(&format!("<clues type='rows'>{rows}</clues><clues type='columns'>{columns}</clues>")),
        xml("<solution><image>|..X| |.X.|</image></solution>"),
    ] {
        let read = puzzle(&text);
        assert_eq!(solution(&read), HOOK, "{text}");
        let filled = puzzle(&text.replace(
            "</puzzle>",
            "<solution type='saved'><image>|.??||???|</image></solution></puzzle>",
        ));
        assert!(filled.layout().write(&filled, "svg").unwrap().contains("fill=\"#000000\""));
    }
}

#[test]
fn an_archive_is_refused_by_name() {
    assert!(error(b"PK\x03\x04\x14\0\x08\x08").contains("zip archive, such as HoDoKu's .hsol"));
}
