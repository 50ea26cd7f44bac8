//! Input past the limits, output that cannot be written, and text that tries to be more than text.

use std::io::{Read, Write, repeat};
use std::process::{Command, Stdio};

use hence::read::{Options, Reader};
use serde_json::json;

use crate::support::{command, hence, pipe};
use crate::{LINE, error};

/// The same text for ever.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        for byte in buffer.iter_mut() {
            (*byte, self.1) = (self.0[self.1], (self.1 + 1) % self.0.len());
        }
        Ok(buffer.len())
    }
}

#[test]
fn an_input_with_no_end_is_refused() {
    let cases = [
        ("", "1", "over the limit of 16 MiB"),
        ("", "words\n", "no puzzle found"),
        ("", "\n", "no puzzle found"),
        ("", "# comment\n", "over the limit"),
        ("[\n", "0,\n", "over the limit"),
        ("rows\n", "1\n", "over the limit"),
        ("<puzzleset>\n", "<a/>\n", "over the limit"),
        ("", "\\3 . .\n", "the limit"),
    ];
    for (start, more, cause) in cases {
        let input = start.as_bytes().chain(Endless(more.as_bytes(), 0));
        let read: Vec<_> = Reader::new("f", input, Options::default()).take(3).collect();
        assert!(
            matches!(&read[..], [Err(error)] if error.to_string().contains(cause)),
            "{more}: {read:?}"
        );
    }
    assert!(Reader::new("f", repeat(0), Options::default()).next().unwrap().is_err());
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let cases = [
        (
            "width 1000000000\nheight 1\nrows\n1\ncolumns\n1".to_owned(),
            "the width must be 1 to 1000",
        ),
        ("1000000000x1:1/1".into(), "the width must be 1 to 1000"),
        ("p?kakuro/1000000000/2/".into(), "the width is `1000000000`"),
        (json!({"version": 1, "size": 1_000_000_000, "units": []}).to_string(), "side is 4 to 25"),
        (format!("rows\n{}\ncolumns\n1", "1 ".repeat(100_000)), "at most 1000 blocks"),
        ("[".repeat(1_000_000), "nested more than 128 deep"),
        ("{\"a\":".repeat(1_000_000), "nested more than 128 deep"),
        (format!("[{}]", "{\"a\":0},".repeat(1_000_000)), "over the limit of 128 MiB"),
        (format!("version = 1\nunits = {}", "[".repeat(100_000)), "bad TOML"),
        (format!("<puzzleset {}/>", "a='' ".repeat(100)), "more than 64 attributes"),
    ];
    for (text, cause) in cases {
        assert!(error(&text).contains(cause), "{}", error(&text));
    }
}

#[test]
fn a_trace_nested_a_million_deep_is_refused() {
    let trace = hence(&["explain", "--format", "json", LINE]).stdout;
    let step = r#"{"rule":"a","placements":[],"eliminations":[],"reason":{"suppose":{"over":null,"cases":[{"candidate":["r1c1","1"],"holds":true,"steps":["#;
    for deep in [
        trace.replace("\"steps\":[", &format!("\"steps\":[{}", step.repeat(100_000))),
        format!("{{\"puzzle\":{}", "[".repeat(1_000_000)),
    ] {
        let result = pipe(&["verify", "-"], deep);
        assert!(
            result.status == 2 && result.stderr.contains("recursion limit"),
            "{}",
            result.stderr
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let commands: [&[&str]; 5] =
        [&["solve"], &["explain"], &["rate", "--sort"], &["hint"], &["convert", "--to", "sdk"]];
    for args in commands {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command(args).arg(LINE).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{args:?}");
    }
}

#[test]
fn an_output_file_is_whole_or_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.sdm");
    let convert = |text: String| {
        pipe(&["convert", "-", "--to", "line", "-o", path.to_str().unwrap()], text).status
    };
    assert_eq!(convert(format!("{LINE}\n{LINE}")), 0);
    assert_eq!(convert(format!("{LINE}\n{}", &LINE[1..])), 2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), format!("{LINE}\n{LINE}\n"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn text_from_a_file_stays_text() {
    let title = "=cmd|<script>\u{1b}]0;x\u{7}\u{9b}31m\u{202e}\"&";
    let sudoku = json!({"givens": LINE, "title": title}).to_string();
    let colours = json!([{"symbol": "<", "name": title}, {"symbol": "\u{202e}", "name": "b"}]);
    let clues = json!([[[1, "<"]], [[1, "\u{202e}"]]]);
    let nonogram =
        json!({"rows": clues, "columns": clues, "colours": colours, "title": title}).to_string();
    let unit = json!({"version": 1, "size": 4, "units": [{"name": title, "cells": "r1c1 r4c4", "sum": 3}]}).to_string();
    let turned = unit.replace("\\u001b", "").replace("\\u0007", "").replace('\u{9b}', "");
    let symbols = json!({"symbols": "1\u{202e}", "units": [{"cells": "r1c1 r1c2", "sum": 3}]});
    let commands: [&[&str]; 10] = [
        &["convert", "--to", "json"],
        &["explain", "--format", "json"],
        &["lab", "compare", "--order", "default", "--format", "csv"],
        &["explain"],
        &["solve"],
        &["rate", "--format", "csv"],
        &["convert", "--to", "dot"],
        &["convert", "--to", "svg"],
        &["convert", "--to", "xml"],
        &["convert", "--to", "non"],
    ];
    for text in [
        sudoku,
        nonogram,
        unit,
        turned,
        symbols.to_string(),
        format!("{title}\n{}", LINE.replacen('.', "\u{9b}", 1)),
    ] {
        for args in commands {
            let result = pipe(&[args, &["-"]].concat(), &text);
            let all = result.stdout.clone() + &result.stderr;
            assert!(!all.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{args:?}: {all:?}");
            let is_markup = args.contains(&"svg") || args.contains(&"xml");
            assert!(!(is_markup && result.stdout.contains("<script")), "{all}");
            assert!(
                !(args.contains(&"csv") && result.stdout.replace('"', "").contains(",=")),
                "{all}"
            );
        }
    }
}

#[test]
fn no_solution_is_explained_and_is_no_other_outcome() {
    let solve = |args: &[&str]| hence(&[&["solve"], args].concat());
    let text = solve(&["12.....3..4....."]).stdout;
    assert!(text.contains("No solution: ") && text.contains("and no fewer do: r"), "{text}");
    assert!(solve(&["--lang", "fr", "12.....3..4....."]).stdout.contains("incompatibles"));
    let answer =
        solve(&["--format", "json", "rows: 2 / 0 / 0\ncolumns: 2 / 0 / 0"]).json().remove(0);
    assert_eq!(
        json!([answer["verdict"], answer["clash"], answer["smallest"]]),
        json!(["none", ["row 1 (2)", "column 2 (0)"], true])
    );

    let repeated = json!({"givens": LINE, "cells": LINE.replacen('.', "8", 1)}).to_string();
    assert!(solve(&[&repeated]).stdout.contains("the 8 entered in r1c2 repeats the one in r1c1"));
    let trace = hence(&["explain", "--format", "json", &repeated]).stdout;
    assert_eq!(pipe(&["verify", "-"], trace).status, 0);
    assert_eq!(
        solve(&["--format", "line", "--timeout", "0", &".".repeat(256)]).stdout,
        "- unknown\n"
    );
}

#[test]
fn a_trace_of_more_than_128_mib_is_verified() {
    let trace = hence(&["explain", "--format", "json", LINE]).stdout;
    let padded = trace.replacen('{', &format!("{{{}", " ".repeat(130 << 20)), 1);
    let run = pipe(&["verify", "-"], padded);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(run.stdout.contains("Verified"));
}

#[test]
#[ignore = "needs util-linux's `script`, for a terminal"]
fn long_work_shows_its_progress_on_a_terminal() {
    let hence = env!("CARGO_BIN_EXE_hence");
    let call = format!("'{hence}' generate sudoku --size 4 --min 9 --budget 999999999 --timeout 2");
    let mut script = Command::new("script");
    let shown =
        crate::support::run(script.args(["-qc", &call, "/dev/null"]).env("TERM", "xterm"), b"");
    let counts =
        shown.stdout.split(" attempts").filter_map(|it| it.rsplit_once(", ")?.1.parse().ok());
    let counts: Vec<u64> = counts.collect();
    assert!(counts.first() < counts.last(), "{}", shown.stdout);
}

/// Nobody reads the results, which fill their pipe, so the work stays in hand however quick it is.
#[test]
#[ignore = "needs util-linux's `script`, for a terminal"]
fn a_long_explain_shows_how_many_cells_are_open() {
    let (hence, folder) = (env!("CARGO_BIN_EXE_hence"), tempfile::tempdir().unwrap());
    let explain = format!("'{hence}' explain --candidates --jobs 2 - 1<>out");
    let call = format!("mkfifo out && exec timeout --foreground 60 {explain}");
    let mut script = Command::new("script");
    script.args(["-qc", &call, "/dev/null"]).current_dir(&folder).env("TERM", "xterm");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut shown, mut byte) = (Vec::new(), [0]);
    for awaited in ["1 done", " cells open"] {
        writeln!(keys, "{LINE}").unwrap();
        while !shown.ends_with(awaited.as_bytes()) {
            screen.read_exact(&mut byte).expect(awaited);
            shown.extend(byte);
        }
    }
    // Ctrl-C
    keys.write_all(b"\x03").unwrap();
    child.wait().unwrap();
}
