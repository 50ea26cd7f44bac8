//! The command, as a user or a script meets it.

mod support;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;
use support::{command, hence, pipe, run};

const SUNDAY: &str = "puzzles/sunday.sdk";
const SMALL: &str = "1..4.4..2..3..2.";
const TWO_SOLUTIONS: &str = "..343412..434321";

#[test]
fn explain_writes_the_fixed_fields() {
    let result = hence(&["explain", "--format", "json", "--order", "basic", SMALL]);
    let trace = &result.json()[0];
    assert_eq!((result.status, &*result.stderr), (0, ""));
    assert_eq!(
        json!([trace["version"], trace["kind"], trace["puzzle"], trace["order"][0]]),
        json!([2, "sudoku", SMALL, "naked-single"])
    );
    assert_eq!(json!([trace["outcome"], trace["grid"]]), json!(["solved", "1234341221434321"]));
    assert_eq!(trace["counters"], json!({"givens": 6, "rules": {"naked-single": 10}, "total": 10}));
    let reason = json!({"count": {"bases": ["r1c3"], "covers": []}});
    assert_eq!(
        trace["steps"][0],
        json!({"rule": "naked-single", "placements": [["r1c3", "3"]], "eliminations": [], "reason": reason})
    );
}

#[test]
fn the_highest_status_wins_and_each_result_keeps_its_place() {
    let result = hence(&[
        "solve",
        "--format",
        "json",
        SMALL,
        "no-such-file.sdk",
        TWO_SOLUTIONS,
        "12.....3..4.....",
    ]);
    let results = result.json();
    assert_eq!(
        results.iter().map(|r| &r["verdict"]).collect::<Vec<_>>(),
        ["unique", "invalid", "multiple", "none"]
    );
    assert!(
        results[1]["kind"].is_null() && result.stderr.contains("no-such-file.sdk: cannot open")
    );
    assert_eq!(result.status, 2);
    assert_eq!(hence(&["solve", SMALL, TWO_SOLUTIONS]).status, 1);
    assert_eq!(hence(&["steps", "--order", "jellyfish", TWO_SOLUTIONS]).status, 0);
}

#[test]
fn several_solutions_show_where_two_differ() {
    let puzzle = TWO_SOLUTIONS;
    let answer = hence(&["solve", "--format", "json", puzzle]).json().remove(0);
    let (first, second) = (answer["solution"].as_str().unwrap(), answer["other"].as_str().unwrap());
    let differing = (0..16)
        .filter(|&i| first[i..=i] != second[i..=i])
        .map(|i| format!("r{}c{}", i / 4 + 1, i % 4 + 1));
    let differing: Vec<String> = differing.collect();
    assert!(differing.len() >= 4 && answer["differences"] == json!(differing));
    assert!(hence(&["solve", puzzle]).stdout.contains(&differing.join(" ")));
}

#[test]
fn stuck_says_so_and_shows_the_candidates() {
    let result = hence(&["explain", "--order", "basic", "puzzles/beyond-basic.sdk"]);
    let position = result.stdout.split_once("Stuck after").unwrap().1.split_once('\n').unwrap().1;
    let shown: hence::Puzzle = position.split_once("Givens").unwrap().0.parse().unwrap();
    assert!(result.status == 1 && !shown.premises().removed.is_empty());
    assert_eq!(support::solver("basic").steps(&shown).steps, []);
}

#[test]
fn the_language_follows_the_flag_and_then_the_locale() {
    let in_locale = |locale, args| run(command(args).env("LC_ALL", locale), b"").stdout;
    let french = in_locale("fr_CA.UTF-8", &["explain", "--order", "sudokurb", SUNDAY]);
    assert!(
        french.contains("Singleton caché")
            && french.contains("L2C5")
            && french.contains("Phase D Uniques")
    );
    assert!(in_locale("fr_FR", &["explain", "--lang", "en", SUNDAY]).contains("Hidden single"));
    assert!(in_locale("fry_NL", &["explain", SUNDAY]).contains("Hidden single"));
}

#[test]
fn colour_is_for_terminals_and_honours_no_color() {
    let coloured = |args: &[&str], env: &[&str]| {
        run(
            command(&[&["explain", SMALL], args].concat()).envs(env.iter().map(|name| (name, "1"))),
            b"",
        )
        .stdout
        .contains('\u{1b}')
    };
    assert!(
        !coloured(&[], &[])
            && coloured(&["--color", "always"], &[])
            && coloured(&[], &["CLICOLOR_FORCE"])
    );
    assert!(!coloured(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(
        !pipe(&["explain", "-"], format!("Title \u{1b}[31m here\n{SMALL}"))
            .stdout
            .contains('\u{1b}')
    );
}

#[test]
fn candidates_are_drawn_before_and_after_each_step() {
    let text = hence(&["explain", "--candidates", SMALL]).stdout;
    assert_eq!((text.matches("Before:").count(), text.matches("After:").count()), (10, 10));
}

#[test]
fn output_does_not_depend_on_the_number_of_threads() {
    let batch =
        (fs::read_to_string("puzzles/ladder.sdm").unwrap() + &"7".repeat(79) + "\n").repeat(40);
    let with = |jobs| {
        pipe(&["explain", "--order", "sudokurb", "--format", "json", "--jobs", jobs, "-"], &batch)
    };
    let (one, many) = (with("1"), with("5"));
    assert_eq!(one.stdout.lines().count(), batch.lines().count());
    assert!(one.stdout == many.stdout && one.stderr == many.stderr && many.status == 2);
}

#[test]
fn each_answer_comes_before_the_next_puzzle_is_sent_and_a_closed_pipe_is_quiet() {
    let line = fs::read_to_string("puzzles/ladder.sdm").unwrap()[..81].to_owned();
    let mut command = command(&["solve", "--format", "line", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..20 {
        writeln!(stdin, "{line}").unwrap();
        assert!(answers.next().unwrap().unwrap().ends_with(" unique"));
    }
    drop(answers);
    writeln!(stdin, "{line}").unwrap();
    drop(stdin);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn an_order_file_sets_parameters_that_the_trace_records() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("order.toml");
    let with_pair = hence::rule::Rule::named("naked-pair").unwrap().example().unwrap();
    let explain = |toml: &str| {
        fs::write(&path, toml).unwrap();
        hence(&["explain", "--format", "json", "--order", path.to_str().unwrap(), with_pair])
    };
    let trace =
        explain("version = 1\nrules = [\"hidden-single\", { name = \"naked-subset\", size = 2 }]")
            .json()
            .remove(0);
    assert_eq!(
        trace["parameters"],
        json!([{"entry": 2, "rule": "naked-subset", "values": {"size": 2}}])
    );
    let step = trace["steps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|step| step["rule"] == "naked-subset")
        .unwrap();
    assert_eq!(step["reason"]["count"]["bases"].as_array().unwrap().len(), 2);

    let faults = [
        (
            "rules = [\n  \"naked-singel\"]",
            "order.toml:2:3: unknown rule `naked-singel` (did you mean `naked-single`?)",
        ),
        ("rules = [{ name = \"naked-subset\", size = 1 }]", "must be a whole number from 2 to 12"),
        ("rules = [{ name = \"x-wing\", size = 3 }]", "`x-wing` has no parameter `size`"),
        ("version = 2\nnovelty = 1", "order.toml:1:11: this order is in format 2"),
        ("policy = \"lofi\"\nrules = []", "unknown policy `lofi`"),
        ("rule = []", "unknown field `rule`"),
    ];
    for (toml, message) in faults {
        let result = explain(toml);
        assert!(result.status == 2 && result.stderr.contains(message), "{result:?}");
    }
}

#[test]
fn wrong_usage_is_status_two_with_a_cause() {
    let cases = [
        (["--order", "my-rule"], "use my_rules as _;"),
        (["--order", "basci"], "did you mean `basic`?"),
        (["--without", "xwing"], "did you mean `x-wing`?"),
        (["--variant", "spirals"], "unknown variant `spirals`"),
        (["--kind", "chess"], "unknown kind `chess`"),
        (["--timeout", "soon"], "number of seconds"),
        (["--why", "r5c5"], "no cell r5c5"),
    ];
    for (args, message) in cases {
        let result = hence(&[&["explain", SMALL], &args[..]].concat());
        assert!(result.status == 2 && result.stderr.contains(message), "{result:?}");
    }
}

#[test]
fn variants_add_and_remove_units() {
    let verdict = |args: &[&str]| {
        hence(&[&["solve", "--format", "json"], args].concat()).json()[0]["verdict"].clone()
    };
    assert_eq!(
        [verdict(&["1234214334124321"]), verdict(&["1234214334124321", "--variant", "latin"])],
        ["invalid", "unique"]
    );
    assert_eq!(
        [verdict(&[SMALL]), verdict(&[SMALL, "--variant", "diagonals"])],
        ["unique", "none"]
    );
}

#[test]
fn verify_reports_each_trace_and_settles_uniqueness() {
    let stored = hence(&["explain", "--format", "json", "--order", "sudokurb", SUNDAY]).stdout;
    let verify = |args: &[&str], text: &str| {
        pipe(&[&["verify", "--format", "json", "-"], args].concat(), text)
    };
    let found = verify(&["--prove-unique"], &stored).json().remove(0);
    assert_eq!(
        json!([found["valid"], found["unchecked"], found["assumes_unique"], found["unique"]]),
        json!([true, 0, true, true])
    );

    let batch = verify(
        &[],
        &[&stored[..500], "\n", &stored.replace("\"solved\"", "\"stuck\""), &stored].concat(),
    );
    assert_eq!(
        batch.json().iter().map(|found| &found["valid"]).collect::<Vec<_>>(),
        [false, false, true]
    );
    assert!(
        batch.status == 2 && batch.stderr.contains("<stdin>:1:500: the trace is cut short"),
        "{batch:?}"
    );
    assert!(hence(&["verify", SUNDAY]).stderr.contains("this is no trace"));

    let mut renamed: serde_json::Value =
        serde_json::from_str(&stored.replace("hidden-single", "jellyfish")).unwrap();
    renamed["rules"]["jellyfish"]["shape"] = json!({});
    assert!(verify(&[], &renamed.to_string()).stdout.contains("its rule declares 4"));

    // The same steps on the same position, but from givens that have many solutions.
    let mut loose: serde_json::Value = serde_json::from_str(&stored).unwrap();
    loose["puzzle"] = json!({"givens": ".".repeat(81), "cells": loose["puzzle"]["givens"]});
    loose["counters"]["givens"] = json!(0);
    assert_eq!(
        [&[][..], &["--prove-unique"]].map(|args| verify(args, &loose.to_string()).status),
        [0, 1]
    );
}

#[test]
fn diff_shows_what_each_trace_did_where_they_part() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["basic", "hidden-single,basic"].map(|order| {
        let path = folder.path().join(order).to_str().unwrap().to_owned();
        fs::write(&path, hence(&["explain", "--format", "json", "--order", order, SMALL]).stdout)
            .unwrap();
        path
    });
    assert_eq!(hence(&["diff", &a, &a]).status, 0);
    let result = hence(&["diff", &a, &b]);
    for words in
        ["part at step 1", "Naked single", "Hidden single", "different deductions", "end alike"]
    {
        assert!(result.status == 1 && result.stdout.contains(words), "{result:?}");
    }
}

#[test]
fn why_ends_on_the_cell_and_still_verifies() {
    let cut = hence(&["explain", "--format", "json", "--why", "r9c8", SUNDAY]);
    assert_eq!(
        cut.json()[0]["steps"].as_array().unwrap().last().unwrap()["placements"],
        json!([["r9c8", "1"]])
    );
    assert_eq!((cut.status, pipe(&["verify", "-"], &cut.stdout).status), (0, 0));
}

#[test]
fn a_hint_reveals_by_degrees_and_mistakes_come_first() {
    let hint = |level| hence(&["hint", "--level", level, SUNDAY]).stdout;
    assert!(hint("1").contains("box 2") && !hint("1").contains("Hidden single"));
    assert!(hint("2").contains("Hidden single") && !hint("2").contains("r2c5"));
    assert!(hint("3").contains("r2c5=1"));
    let wrong = hence(&[
        "hint",
        "--format",
        "json",
        &json!({"givens": SMALL, "cells": "13.4.4..2..3..2."}).to_string(),
    ]);
    assert_eq!((wrong.status, &wrong.json()[0]["wrong_entries"]), (1, &json!([["r1c2", "3"]])));
}

#[test]
fn a_hint_points_out_an_entry_that_repeats_a_peer_or_breaks_a_line() {
    let wrong = |position: serde_json::Value| {
        hence(&["hint", "--format", "json", &position.to_string()]).json().remove(0)["wrong_entries"].take()
    };
    assert_eq!(
        wrong(json!({"givens": SMALL, "cells": "11.4.4..2..3..2."})),
        json!([["r1c2", "1"]])
    );
    assert_eq!(
        wrong(json!({"rows": [[2], [1]], "columns": [[2], [1]], "cells": "#?/?#"})),
        json!([["r2c2", "#"]])
    );
}

#[test]
fn rate_gives_hodokus_figures_and_what_finishes_a_nonogram() {
    let rate = |input| hence(&["rate", "--format", "json", input]).json().remove(0);
    // Three last cells of a unit, at four points each.
    let easy = rate("1234341221434...");
    assert_eq!(
        json!([easy["score"], easy["level"], easy["score_complete"]]),
        json!([12, "easy", true])
    );
    assert_eq!(rate(SUNDAY)["level"], "hard");
    assert_eq!(rate("puzzles/key.non")["needs"], "bounds");
    assert!(rate("puzzles/lighthouse.non")["rating"].is_null());
}

#[test]
fn every_puzzle_of_ours_converts_to_json_that_reads_back() {
    let entries =
        ["puzzles", "puzzles/variants"].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    for file in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let converted = hence(&["convert", "--to", "json", file.to_str().unwrap()]);
        let read: Vec<_> = converted
            .stdout
            .lines()
            .map(|line| line.parse::<hence::Puzzle>().unwrap().to_json())
            .collect();
        assert_eq!(
            read,
            support::puzzles(&file).iter().map(hence::Puzzle::to_json).collect::<Vec<_>>()
        );
    }
}

#[test]
fn rules_are_listed_and_shown_from_their_own_files() {
    let listed = hence(&["rules", "list", "--format", "json"]).json();
    let names: Vec<_> = hence::rule::Rule::all().unwrap().iter().map(|rule| rule.name()).collect();
    assert_eq!(listed.iter().map(|rule| &rule["name"]).collect::<Vec<_>>(), names);
    let page = hence(&["rules", "show", "pointing"]).stdout;
    assert!(page.contains("If every place for a value in a box") && page.contains("1. Pointing"));
    let checked = hence(&["rules", "check", "--positions", "50", "--format", "json", "pointing"])
        .json()
        .remove(0);
    assert!(checked["passed"] == true && checked["fired"].as_u64().unwrap() > 10);
}

#[test]
fn a_new_rule_gets_its_file_its_mod_line_and_its_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::write(folder.path().join("rules/mod.rs"), "mod a;\nmod z;\n").unwrap();
    let new =
        |name| run(command(&["rules", "new", name]).current_dir(folder.path().join("rules")), b"");
    assert_eq!(
        ["3d-twins", "3d-twins", "x-wing", "Bad_Name", "../up"].map(|name| new(name).status),
        [0, 2, 2, 2, 2]
    );
    let read = |path: &str| fs::read_to_string(folder.path().join(path)).unwrap();
    assert_eq!(read("rules/mod.rs"), "mod a;\nmod my_3d_twins;\nmod z;\n");
    assert!(
        read("rules/my_3d_twins.rs").contains("name: \"3d-twins\"")
            && read("snapshots/3d-twins.snap").contains("\n3d-twins r")
    );
}

#[test]
fn the_portable_code_gives_the_same_bytes() {
    for command in ["explain", "solve", "rate"] {
        let args = [command, "--format", "json", "@90-125", "@560-564"];
        let portable = support::run(support::command(&args).env("HENCE_PORTABLE", "1"), b"");
        assert_eq!((portable.status, portable.stdout), (0, hence(&args).stdout));
    }
}

#[test]
fn a_parameter_that_is_no_whole_number_is_not_taken_for_a_file() {
    let run = hence(&["explain", "--order", "naked-subset:size=1.5", "@1"]);
    assert!(run.status == 2 && run.stderr.contains("must be a whole number"), "{run:?}");
}

/// A folder with these files, and a way to run the command in it.
fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, impl Fn(&str) -> support::Run + use<>) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_owned();
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    let hence = move |words: &str| {
        let mut command = command(&words.split(' ').collect::<Vec<_>>());
        run(command.current_dir(&root).env("HENCE_DATA_DIR", root.join(".data")), b"")
    };
    (folder, hence)
}

#[track_caller]
fn assert_says(run: &support::Run, status: i32, words: &[&str]) {
    let said = |words: &&str| run.stdout.contains(words) || run.stderr.contains(words);
    assert!(run.status == status && words.iter().all(said), "{run:?}");
}

const NEARLY_DONE: &str = "1234341221434...";

#[test]
fn a_folder_is_an_input_everywhere() {
    let (folder, hence) = folder(&[
        ("in/b.txt", SMALL),
        ("in/a/deep.txt", NEARLY_DONE),
        ("in/snapshots/b.txt.snap", "---\n---\n"),
        ("in/README", "words"),
        ("in/.git/config", "words"),
        ("none/notes.md", "words"),
        ("study.toml", "corpus = [\"in\"]\norders = [\"basic\"]"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("in/a/loop")).unwrap();
    assert_eq!(hence("convert in --to line").stdout, format!("{NEARLY_DONE}\n{SMALL}\n"));
    assert_eq!(hence("solve in --format json").json().len(), 2);
    assert_eq!(hence("library add in --format json").json().len(), 2);
    for lab in
        ["lab compare --order basic --format json in", "lab compare --format json study.toml"]
    {
        assert_eq!(hence(lab).json()[0]["orders"][0]["solved"], 2);
    }
    for words in ["solve none", "lab compare none", "snapshot none"] {
        assert_says(&hence(words), 2, &["none: this folder has no file to read"]);
    }
}

#[test]
fn a_snapshot_is_missing_then_held_then_changed_then_orphaned() {
    let both = format!("{SMALL}\n{TWO_SOLUTIONS}\n");
    let (folder, hence) = folder(&[("in/two.txt", &both), ("in/a/one.txt", NEARLY_DONE)]);
    let (path, check) = (|name| folder.path().join(name), "snapshot in --order naked-single");
    let update = format!("{check} --update");
    assert_says(&hence(check), 1, &["two.txt, puzzle 2: it has no snapshot", "3 missing"]);
    assert!(!path("in/snapshots").exists());
    assert_says(&hence(&update), 0, &["3 new"]);
    assert_says(&hence(check), 0, &["3 the same"]);
    let stored = fs::read_to_string(path("in/snapshots/two.txt.snap")).unwrap();
    let compact = hence("explain --format compact --order naked-single in/two.txt").stdout;
    assert_eq!(stored.rsplit_once("---\n").unwrap().1, compact);
    let insta = insta::Snapshot::from_file(&path("in/snapshots/two.txt.snap")).unwrap();
    assert_eq!(insta.as_text().unwrap().to_string(), compact.trim_end());

    let changed = hence("snapshot in --order hidden-single");
    let words =
        ["one.txt, puzzle 1: changed at step 1\n  - naked-single r4c2=3", "  + hidden-single"];
    assert_says(&changed, 1, &words);
    let rows = ["1 the same, 2 changed", "hidden-single       13        0", "order `naked-single`"];
    assert_says(&changed, 1, &rows);
    let first = hence("snapshot in --order hidden-single --format json").json().remove(0);
    assert_eq!(first["rules"], json!({"hidden-single": 3, "naked-single": -3}));

    fs::write(path("in/two.txt"), TWO_SOLUTIONS).unwrap();
    fs::remove_file(path("in/a/one.txt")).unwrap();
    assert_says(&hence(check), 1, &["1 the same, 0 changed, 0 missing, 2 orphaned"]);
    assert_says(&hence(&update), 0, &["2 orphaned"]);
    assert_says(&hence(check), 0, &["1 the same, 0 changed, 0 missing, 0 orphaned"]);
}

#[test]
fn an_update_loses_nothing_that_is_not_an_orphan_of_its_own() {
    let of_a_test = "---\nsource: tests/rules.rs\n---\n";
    let (folder, hence) = folder(&[("in/a.txt", SMALL), ("in/snapshots/test.snap", of_a_test)]);
    let path = |name| folder.path().join(name);
    let read = || fs::read_to_string(path("in/snapshots/a.txt.snap")).unwrap();
    assert_says(&hence("snapshot in --order basic --update"), 0, &["1 new, 0 orphaned"]);
    let stored = read();
    assert_says(&hence("snapshot in/snapshots --update"), 2, &["no file to read"]);
    fs::write(path("in/a.txt"), &SMALL[1..]).unwrap();
    assert_says(&hence("snapshot in --order basic --update"), 2, &["a.txt"]);
    fs::copy(SUNDAY, path("in/a.txt")).unwrap();
    assert_says(&hence("snapshot in --timeout 0 --update"), 1, &["time ran out"]);
    assert_eq!(read(), stored);

    fs::write(path("in/a.txt"), SMALL).unwrap();
    let edits = [
        (stored.replace('\n', "\r\n"), 0),
        (stored.clone() + "=======\n", 1),
        (stored[..150].into(), 1),
    ];
    for (text, status) in edits {
        fs::write(path("in/snapshots/a.txt.snap"), text).unwrap();
        assert_says(&hence("snapshot in --order basic"), status, &[]);
    }
    fs::write(path("in/other.snap"), "someone else's").unwrap();
    assert_says(&hence("snapshot in --order basic --update"), 1, &["other.snap is kept"]);
    assert!(
        read() == stored
            && path("in/other.snap").exists()
            && path("in/snapshots/test.snap").exists()
    );
}

#[test]
fn a_stored_snapshot_still_matches() {
    let run = hence(&["snapshot", "tests/fixtures/snapshot", "--order", "naked-single"]);
    assert_says(&run, 0, &["1 the same"]);
}

#[test]
fn diff_pairs_traces_by_puzzle_and_sums_up() {
    let traces = |order, puzzles: &[&str]| {
        hence(&[&["explain", "--format", "json", "--order", order], puzzles].concat()).stdout
    };
    let (_folder, hence) = folder(&[
        ("a", &traces("naked-single", &[SMALL, NEARLY_DONE])),
        ("b", &traces("naked-single", &[NEARLY_DONE, SMALL])),
        ("c", &traces("hidden-single", &[TWO_SOLUTIONS, NEARLY_DONE])),
        ("d", &traces("naked-single", &[SMALL])),
        ("e", &traces("naked-single", &[NEARLY_DONE])),
    ]);
    assert_says(&hence("diff a b"), 0, &["a:1 and b:2 are the same", "2 the same, 0 changed"]);
    let summary = "0 the same, 1 changed, 1 only in the first, 1 only in the second";
    let words = [summary, "naked-single         0        3", "a:1: c has no trace to pair"];
    assert_says(&hence("diff a c"), 1, &words);
    assert_eq!(hence("diff a c --format json").json().len(), 1);
    assert_says(&hence("diff d e --format line"), 1, &["other-puzzle"]);
    assert_says(&hence("diff a nowhere"), 2, &["nowhere: cannot open"]);
}

#[test]
fn a_position_of_a_trace_leads_to_the_same_step() {
    for (file, order) in [
        (SUNDAY, "basic"),
        ("puzzles/key.non", "overlap,out-of-reach"),
        ("puzzles/porch.kakuro", "default"),
    ] {
        let explain = ["explain", "--format", "json", "--order", order];
        let stored = hence(&[&explain[..], &[file]].concat());
        let steps = stored.json()[0]["steps"].as_array().unwrap().clone();
        let last = steps.iter().rposition(|step| step["placements"] == json!([])).unwrap_or(4);
        let position = pipe(&["position", "-", "--step", &(last + 2).to_string()], &stored.stdout);
        let resumed = pipe(&[&explain[..], &["-"]].concat(), position.stdout);
        assert_eq!(resumed.json()[0]["steps"], json!(steps[last + 1..]), "{file}");
    }
    let stored = hence(&["explain", "--format", "json", "--order", "basic", SMALL]).stdout;
    let position = |args: &[&str]| pipe(&[&["position", "-"], args].concat(), &stored);
    assert_eq!(position(&[]).json()[0]["cells"], "1234341221434321");
    assert_eq!(position(&["--rule", "naked-single"]).json().len(), 10);
    assert_says(&position(&["--step", "11"]), 2, &["past the last step, which is 10"]);
    assert_says(&position(&["--rule", "xwing"]), 2, &["did you mean `x-wing`"]);
}

#[test]
fn why_names_each_cause() {
    let why = |rule, order, input| {
        hence(&["rules", "why", rule, "--order", order, "--format", "json", input]).json().remove(0)
    };
    let cases = [
        ("naked-single", "basic", SMALL, json!(["fired"]), "in all: 10"),
        ("hidden-single", "naked-single", SMALL, json!(["not-in-order", "would-fire"]), "step 1"),
        ("overlap", "default", SMALL, json!(["no-unit"]), "line units"),
        ("sue-de-coq", "sue-de-coq", "puzzles/twenty-five.sdk", json!(["skipped"]), "more than"),
        ("bug-plus-1", "bug-plus-1", TWO_SOLUTIONS, json!(["needs-one-solution"]), "`multiple`"),
        ("hidden-single", "basic", SMALL, json!(["preempted"]), "naked-single, at step 1"),
        ("x-wing", "basic", NEARLY_DONE, json!(["found-nothing"]), "tried: 3"),
    ];
    for (rule, order, input, causes, words) in cases {
        let found = why(rule, order, input);
        assert!(
            found["causes"] == causes && found["why"].as_str().unwrap().contains(words),
            "{found}"
        );
    }
    let missed = why("pointing", "basic", SUNDAY);
    let seen = hence(&[
        "steps",
        "--order",
        "pointing",
        "--format",
        "json",
        &missed["position"].to_string(),
    ]);
    assert_eq!(seen.json()[0]["steps"][0], missed["found"]);
}

#[test]
fn a_check_takes_the_authors_puzzles_and_reports_a_bad_one() {
    let check =
        ["rules", "check", "pointing", "--positions", "0", "--order", "basic", "--format", "json"];
    let run = hence(&[&check[..], &["--on", SUNDAY, "nowhere"]].concat());
    assert_says(&run, 2, &["nowhere: cannot open", "too few independent"]);
    assert_eq!(run.json()[0]["independent"], 1);
}
