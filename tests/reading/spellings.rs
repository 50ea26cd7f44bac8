//! People's own ways to write a puzzle.

use hence::Puzzle;
use serde_json::{Value as Json, json};

use crate::support::{hence, solution};
use crate::{LINE, each_row, error, read, rows};

fn written(text: &str) -> Json {
    text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{error}\n{text}")).to_json()
}

fn cut(text: &str, width: usize, gap: &str) -> String {
    let pieces = text.as_bytes().chunks(width).map(|piece| str::from_utf8(piece).unwrap());
    pieces.collect::<Vec<_>>().join(gap)
}

fn slots(puzzle: &Puzzle) -> String {
    puzzle.layout().write(puzzle, "sukaku").unwrap().trim_end().to_owned()
}

/// One input for each spelling here.
pub fn samples() -> Vec<String> {
    vec![
        format!("8+6{}:213 913", &LINE[2..]),
        cut(LINE, 27, "\n"),
        cut(&cut(&slots(&LINE.parse().unwrap()), 9, " "), 90, "\n"),
        slots(&LINE.parse().unwrap()).replace('.', " "),
        "##### 4/X 6/X\nX/3 . .\nX/7 . .".to_owned(),
    ]
}

#[test]
fn a_plus_marks_a_placed_digit() {
    let full = solution(&LINE.parse().unwrap());
    // So many that the line is far longer than the solution beside it.
    let cell = |(rank, (given, digit)): (usize, (char, char))| match given {
        '.' if rank % 2 == 1 => format!("+{digit}"),
        _ => given.to_string(),
    };
    let cells: Vec<String> = LINE.chars().zip(full.chars()).enumerate().map(cell).collect();
    let grid = |gap: &str, end: &str| cells.chunks(9).map(|row| row.join(gap) + end).collect();
    let (line, expected) =
        (cells.concat(), json!({"givens": LINE, "cells": cells.concat().replace('+', "")}));
    for text in [
        line.clone(),
        line.replace('.', "0"),
        format!("{full} {line}"),
        format!("I am stuck on {line}."),
        json!({"puzzle": line}).to_string(),
        cut(&line, 72, "\n"),
        grid("", "\n"),
        grid(" ", "\n"),
        grid(",", "\n"),
        grid("", " "),
    ] {
        assert_eq!(written(&text), expected, "{text}");
    }
    assert_eq!(written(&format!("8+6{}:213 913", &LINE[2..]))["candidates"][2], "1345678");
    for text in [LINE.replace('.', "+"), format!("{LINE}:213")] {
        assert_eq!(written(&text), LINE, "{text}");
    }
}

#[test]
fn a_line_that_runs_on_is_joined() {
    let spaced = cut(LINE, 1, " ");
    for text in [
        cut(LINE, 72, "\n"),
        cut(LINE, 78, "\n"),
        cut(LINE, 64, "\n"),
        cut(LINE, 75, "=\n"),
        cut(LINE, 27, "\n"),
        cut(&LINE.replace('.', "0"), 40, "\n"),
        cut(&rows().join(" "), 30, "\n"),
        cut(&spaced, 54, "\n"),
        cut(&spaced, 72, "\n"),
        format!(
            "Hello, here is my puzzle from the Sunday paper today: {}\n{}",
            &LINE[..18],
            &LINE[18..]
        ),
        format!("> Here it is: {} and thanks", cut(LINE, 58, "\n> ")),
    ] {
        assert_eq!(read(&text), [Ok(LINE.to_owned())], "{text}");
        assert_eq!(read(format!("{text}\n\n{text}\n{LINE}")).iter().flatten().count(), 3, "{text}");
    }
    assert_eq!(read(cut(&LINE.repeat(3), 27, "\n")).iter().flatten().count(), 3);
    let sixteen = read(include_str!("../../puzzles/sixteen.sdk")).remove(0);
    assert_eq!(read(cut(sixteen.as_ref().unwrap(), 72, "\n")), [sixteen]);

    // What does not come out even is left as it is.
    assert!(error(cut(&LINE[1..], 72, "\n")).contains("72 cells found"));
    let found = read(format!("{}\n{}", &LINE[..72], rows().join("\n")));
    assert!(matches!(&found[..], [Err(_), Ok(grid)] if grid == LINE), "{found:?}");
    assert!(error(cut(&format!("{LINE} {LINE}"), 72, "\n")).contains("72 cells found"));
    let side_by_side = each_row(|cells| vec![cells.concat(); 3].join(" "));
    assert!(error(side_by_side).contains("3 grids side by side"));
}

#[test]
fn slots_with_spaces_and_in_rows() {
    let full = solution(&LINE.parse().unwrap());
    for cells in [LINE.to_owned(), format!("{}{}", &full[..9], &LINE[9..])] {
        let slots = slots(&cells.parse().unwrap());
        let (grouped, rule) = (cut(&slots, 9, " "), "\n------+------+------\n");
        let walled =
            cut(&slots, 243, "\n").lines().map(|band| cut(band, 81, "\n")).collect::<Vec<_>>();
        for text in [
            grouped.clone(),
            grouped.replace('.', "0"),
            cut(&slots, 1, " "),
            cut(&slots, 81, "\n"),
            cut(&slots, 76, "\n"),
            cut(&grouped, 90, "\n"),
            walled.join(rule),
            slots.replace('.', " ").trim_end().to_owned(),
        ] {
            assert_eq!(written(&text), written(&slots), "{text}");
        }
    }
}

#[test]
fn words_beside_a_frame_are_no_cells() {
    let rows =
        each_row(|cells| format!("  │ {} │    q - Quit", cells.join(" │ ").replace('.', " ")));
    let rule = "───┼".repeat(8);
    let text = format!(
        "  ┌{rule}───┐   game 1.0\n{}",
        rows.replace('\n', &format!("\n  ├{rule}───┤   Keys\n"))
    );
    assert_eq!(read(&text), [Ok(LINE.to_owned())], "{text}");
}

#[test]
fn kakuro_s_marks_for_black_and_for_no_clue() {
    let plain = "# 4\\ 6\\ #\n\\3 . . #\n\\7 . . #\n# # # #";
    let forms = ["*", "x", "#####", "XXX", "***"].map(|black| plain.replace('#', black));
    for text in forms.into_iter().chain([
        "X 4\\X 6\\X X\nX\\3 . . X\nx\\7 . . X\nX\\X X X X".to_owned(),
        "##### 04\\## 06\\## #####\n##\\03 _____ _____ #####\n##\\07 _____ _____ #####\n# # # #"
            .to_owned(),
        format!("##########\n### 12 ###\n3/5\n# 3/5\n{plain}"),
    ]) {
        assert_eq!(written(&text)["squares"], written(plain)["squares"], "{text}");
    }
}

#[test]
fn a_slash_is_read_the_way_that_the_runs_allow() {
    let plain = "# 4\\ 11\\ #\n\\3 . . 9\\\n\\16 . . .\n# \\5 . #";
    let inner = "# # 3\\ 4\\\n# 3\\4 . .\n\\6 . . .\n\\2 . # #";
    for plain in [plain, inner] {
        let swap = |token: &str| {
            token.split_once('\\').map_or(token.to_owned(), |(d, a)| format!("{a}/{d}"))
        };
        let swapped =
            plain.lines().map(|row| row.split(' ').map(swap).collect::<Vec<_>>().join(" ") + "\n");
        for text in [plain.replace('\\', "/"), swapped.collect()] {
            assert_eq!(written(&text), written(plain), "{text}");
        }
    }
    let open = error("4/3 . .\n. . .\n. . .");
    assert!(open.starts_with("f:1:1: the runs do not settle which total is down"), "{open}");
    for text in ["# 4/ 60/\n/3 . .\n/7 . .", "# /4 /60\n3/ . .\n7/ . ."] {
        assert!(error(text).contains("down 60 at r1c3"), "{}", error(text));
    }
    assert_eq!(read(format!("# 3/5\n3/5\n{LINE}")), [Ok(LINE.to_owned())]);
}

#[test]
fn a_line_in_crosses_and_squares() {
    let line = |cells: &str| hence(&["line", "--format", "json", "2 4 2", cells]).json();
    assert_eq!(line("???×???■????"), line("???.???#????"));
    assert_eq!(line("???×???■????")[0]["full"], "?#?.?###??#?");
}
