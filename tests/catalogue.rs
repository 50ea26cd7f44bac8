//! The tests that every built-in rule and every puzzle of `puzzles/` gets, with no line to add here.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use hence::read::Reader;
use hence::rule::Rule;
use hence::testing::RuleCheck;
use hence::{Lang, Narrator, Puzzle, Solver};
use libtest_mimic::{Arguments, Trial};

/// Orders that no new rule joins, so that adding one changes no puzzle's snapshot.
const ORDERS: [(&str, &str, &str); 4] = [
    ("sudoku", "basic", "basic"),
    ("sudoku", "sudokurb", "sudokurb"),
    (
        "kakuro",
        "sums",
        "naked-single,last-cell,unique-combination,crossing-runs,fitting-combinations,sum-patterns",
    ),
    ("nonogram", "lines", "overlap,out-of-reach,line-patterns"),
];

/// A quarter of what `hence rules check` tries, since there are over a hundred rules.
static CHECK: LazyLock<RuleCheck> =
    LazyLock::new(|| RuleCheck::new(1, 500).with_patience(Duration::from_secs(2)));

fn is_sound(name: &str) {
    let report = CHECK.run(name).unwrap();
    assert!(report.passed() && report.total().unchecked == 0, "{report}");
}

fn files(folder: &str) -> Vec<std::path::PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn speaks_both_languages(rule: &Rule) {
    assert!(rule.manual().len() > 20, "it needs a manual");
    let puzzle: Puzzle = rule.example().expect("it needs an example").parse().unwrap();
    let steps = Solver::new(rule.name().parse().unwrap()).steps(&puzzle).steps;
    let tell = |lang| Narrator::new(lang).brief(true).step(1, &puzzle.grid(), &steps[0]);
    let (english, french) = (tell(Lang::En), tell(Lang::Fr));
    let words: BTreeSet<&str> = french.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
    for word in ["the", "is", "in", "and", "so", "has", "of"] {
        assert!(!words.contains(word), "English in the French wording: {french}");
    }
    assert_ne!(english, french);
}

/// A file whose `mod` line is missing would be left out in silence.
fn every_file_is_mounted(folder: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let modules = fs::read_to_string(root.join("mod.rs")).unwrap();
    let registered: BTreeSet<_> = Rule::all().unwrap().iter().map(|rule| rule.module()).collect();
    for path in files(folder) {
        let (name, is_module) = (stem(&path), path.join("mod.rs").exists());
        if is_module {
            every_file_is_mounted(&format!("{folder}/{name}"));
        } else if path.is_dir() || name == "mod" {
            continue;
        }
        assert!(modules.contains(&format!("mod {name};")), "{folder}/mod.rs lacks `mod {name};`");
        if fs::read_to_string(&path).is_ok_and(|text| text.contains("rule! {")) {
            let module = format!("hence::{}::{name}", folder.replace('/', "::"));
            assert!(registered.contains(&*module), "{module} registers no rule");
        }
    }
}

fn main() {
    let (mut trials, mut snapshots) = (Vec::new(), BTreeSet::new());
    for rule in Rule::all().unwrap() {
        let name = rule.name();
        snapshots.insert(name.to_owned());
        trials.push(trial(format!("{name}::snapshot"), move || hence::assert_example!(name)));
        trials.push(trial(format!("{name}::check"), move || is_sound(name)));
        trials.push(trial(format!("{name}::wording"), move || speaks_both_languages(rule)));
    }
    for &kind in hence::clue::ClueKind::all() {
        trials.push(trial(format!("clue::{}", kind.name()), move || {
            assert!(kind.manual().len() > 20, "it needs a manual");
            let report = hence::testing::check_clue(kind, 1, 8);
            assert!(report.failure.is_none(), "{report}");
        }));
    }
    trials.push(trial("every_file_of_clues_is_mounted".into(), || every_file_is_mounted("clues")));
    trials
        .push(trial("every_file_of_genres_is_mounted".into(), || every_file_is_mounted("genres")));
    for path in files("puzzles").into_iter().filter(|path| path.is_file()) {
        let reader = Reader::new(&stem(&path), fs::File::open(&path).unwrap(), Default::default());
        let puzzles: Vec<Puzzle> = reader.map(Result::unwrap).collect();
        // A collection stands for its last puzzle, and SudokuRB is snapshotted at its own size.
        let puzzle = puzzles.last().unwrap();
        let suits = |&(kind, label, _): &_| {
            kind == puzzle.kind() && (label != "sudokurb" || puzzle.graph().width() == 9)
        };
        for (_, label, order) in ORDERS.into_iter().filter(suits) {
            let (name, text) =
                (format!("puzzle-{}-{label}", stem(&path)), puzzle.to_json().to_string());
            snapshots.insert(name.clone());
            trials.push(trial(name.clone(), move || hence::assert_trace!(name, &text, order)));
        }
    }
    trials.push(trial("every_file_of_rules_is_mounted".into(), || every_file_is_mounted("rules")));
    trials.push(trial("no_snapshot_is_an_orphan".into(), move || {
        let stored = files("snapshots")
            .into_iter()
            .filter(|path| path.extension().is_some_and(|e| e == "snap"));
        let orphans: Vec<_> =
            stored.map(|path| stem(&path)).filter(|name| !snapshots.contains(name)).collect();
        assert!(orphans.is_empty(), "no test owns these snapshots: {orphans:?}");
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
