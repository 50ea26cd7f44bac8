//! What a user sees of each genre.

use super::support::{hence, pipe, solution};
use super::{GENRES, explained, generated};

const LOOP: &str = "Slitherlink 3x3\n33.\n...\n3.3\n";

#[test]
fn generated_puzzles_are_unique_and_explained_in_the_words_of_their_genre() {
    let words = [
        ["bulb", "ampoule"],
        ["cage", "cage"],
        ["shaded", "noircie"],
        ["pearl", "perle"],
        ["sees", "voit"],
        ["line", "trait"],
        ["star", "étoile"],
        ["is a 1", "vaut 1"],
    ];
    for (genre, words) in GENRES.into_iter().zip(words) {
        let puzzles = generated(genre, 6, 4);
        puzzles.iter().for_each(|puzzle| drop(explained(puzzle, &solution(puzzle))));
        let input = String::from_iter(puzzles.iter().map(|it| format!("{}\n", it.to_json())));
        for (lang, word) in ["en", "fr"].into_iter().zip(words) {
            let told = pipe(&["explain", "--lang", lang, "-"], &input).stdout;
            assert!(told.contains(word), "no {word} in {told}");
            let is_binary = puzzles[0].graph().is_binary();
            for word in ["=", "≠", "value", "valeur", "candida", "{"] {
                assert!(!is_binary || !told.contains(word), "{word} in {told}");
            }
        }
    }
}

#[test]
fn every_command_takes_every_genre() {
    for genre in GENRES {
        let input = generated(genre, 6, 1)[0].to_json().to_string();
        for (args, told) in [
            (&["solve"][..], "One solution"),
            (&["hint", "--level", "3"], "r"),
            (&["rate", "--format", "json"], r#""verdict":"unique""#),
            (&["explain", "--format", "svg", "--step", "1"], r#"class="token "#),
            (&["convert", "--to", "dot"], "graph"),
            (
                &[
                    "lab",
                    "compare",
                    "--order",
                    "default",
                    "--order",
                    "fastest",
                    "--shuffles",
                    "2",
                    "--verify",
                ],
                "fastest",
            ),
        ] {
            let run = pipe(&[args, &["-"]].concat(), &input);
            assert!(run.status == 0 && run.stdout.contains(told), "{args:?} {genre}: {run:?}");
        }
    }
}

#[test]
fn a_loop_is_drawn_and_an_edge_is_named_from_either_side() {
    let drawn = pipe(&["solve", "-"], LOOP).stdout;
    assert!(drawn.contains("┏━━━") && drawn.contains("┃ 3"), "{drawn}");
    let why = |edge| pipe(&["explain", "--why", edge, "-"], LOOP);
    assert_eq!((why("r1c1-right").status, why("r1c1-right").stdout), (0, why("r1c2-left").stdout));
    assert!(why("r9c1-top").stderr.contains("no cell r9c1-top"));
    assert!(why("r1c1").stderr.contains("name an edge, such as r1c1-"));
    assert_eq!(pipe(&["hint", "--cell", "r3c3-bottom", "-"], LOOP).status, 0);
}

#[test]
fn the_list_of_rules_says_which_genres_each_serves() {
    let list = hence(&["rules", "list"]).stdout;
    let row = |name: &str| list.lines().find(|row| row.starts_with(&format!("{name} "))).unwrap();
    assert!(row("small-loop").ends_with("masyu, slitherlink"));
    assert!(row("lone-number").ends_with("hitori (assumes a unique solution)"));
    assert!(GENRES.iter().all(|genre| row("contradiction").contains(genre)));
}

#[test]
fn a_hint_names_the_clue_alone_and_a_chain_says_what_would_split() {
    assert!(hence(&["hint", "@661"]).stdout.starts_with("Look at the 6s of row 1.\n"));
    let told = hence(&["explain", "@667"]).stdout;
    assert!(told.contains("r2c6 is unshaded (or the unshaded area would split)"));
}
