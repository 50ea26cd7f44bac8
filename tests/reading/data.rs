//! The shared samples of input, good and bad.

use crate::support::{data, hence, table};

fn solve(path: &str) -> Vec<serde_json::Value> {
    hence(&["solve", "--format", "json", data(path).to_str().unwrap()]).json()
}

#[test]
#[ignore = "needs the shared data"]
fn every_form_gives_its_answer() {
    for row in table("input/forms/expected.tsv") {
        let answers = solve(&format!("input/forms/{}", row["file"]));
        assert_eq!(answers.len().to_string(), row["puzzles"], "{}", row["file"]);
        assert!(answers.iter().all(|answer| answer["verdict"] == "unique"), "{answers:?}");
        assert_eq!(answers[0]["solution"], row["solution"], "{}", row["file"]);
    }
}

/// Each cell that the table's cause names must be in ours, and so must each count.
#[test]
#[ignore = "needs the shared data"]
fn bad_input_gets_its_outcome_and_its_cause() {
    for row in table("input/bad/expected.tsv") {
        let answers = solve(&format!("input/bad/{}", row["file"]));
        let answer = answers.iter().find(|answer| answer["verdict"] == row["outcome"]);
        let answer = answer.unwrap_or_else(|| panic!("{}: {answers:?}", row["file"]));
        if row["outcome"] == "none" {
            assert!(!answer["clash"].as_array().unwrap().is_empty(), "{answer}");
            assert!(!answer["contradiction"].as_str().unwrap().contains("search"), "{answer}");
        } else if row["outcome"] == "invalid" {
            let cause = row["cause"].split(['(', ';']).next().unwrap();
            let words = cause.split(|c: char| !c.is_alphanumeric());
            let mut facts = words.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
            let error = answer["error"].as_str().unwrap().split_once(&row["file"]).unwrap().1;
            assert!(facts.all(|fact| error.contains(fact) || fact == "81"), "{cause}: {error}");
        }
    }
}

/// A file that need not be read must be refused in words that name its format.
#[test]
#[ignore = "needs the shared data"]
fn other_programs_files_give_their_puzzles() {
    for row in table("input/other-programs/expected.tsv") {
        let (file, answers) =
            (&row["file"], solve(&format!("input/other-programs/{}", row["file"])));
        assert_eq!(answers.len().to_string(), row["puzzles"], "{file}: {answers:?}");
        if let Some(error) = answers[0]["error"].as_str().filter(|_| row["must"] != "read") {
            let extension = &file[file.rfind('.').unwrap()..];
            assert!(error.split_once(file).unwrap().1.contains(extension), "{error}");
            continue;
        }
        let is_right = |answer: &serde_json::Value| {
            answer["verdict"] == row["verdict"] && answer["kind"] == row["kind"]
        };
        assert!(answers.iter().all(is_right), "{file}: {answers:?}");
        assert_eq!(answers[0]["solution"], row["solution"], "{file}");
    }
}
