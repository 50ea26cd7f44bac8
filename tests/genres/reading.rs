//! Addresses, IDs and typed grids, clean and not.

use fastrand::Rng;

use super::support::solution;
use super::{GENRES, generated, read};

#[test]
fn what_is_written_reads_back_with_or_without_a_kind() {
    for genre in GENRES {
        for puzzle in generated(genre, 6, 3) {
            let layout = puzzle.layout();
            let texts = layout.formats().iter().filter_map(|format| layout.write(&puzzle, format));
            let texts = Vec::from_iter(texts.chain([puzzle.to_json().to_string()]));
            assert!(texts.len() >= 3, "{genre}");
            for (text, kind) in texts.iter().flat_map(|text| [(text, ""), (text, genre)]) {
                assert_eq!(read(kind, text).unwrap().to_json(), puzzle.to_json(), "{text}");
            }
        }
    }
}

#[test]
fn a_typed_grid_may_be_spaced_framed_or_saved_from_a_spreadsheet() {
    let clean = read("slitherlink", "33.\n...\n3.3").unwrap();
    assert_eq!(clean.to_json()["clues"], serde_json::json!(["33.", "...", "3.3"]));
    for text in [
        "3 3 .\r\n. . .\r\n3 . 3\r\n",
        "\u{feff}3,3,\n,,\n3,,3\n",
        "3;3;\n;;\n3;;3",
        "3\t3\t\n\t\t\n3\t\t3\n",
        "\t\n33.\n...\n3.3\n\t\n",
        "+-------+\n| 3 3 _ |\n| _ _ _ |\n| 3 _ 3 |\n+-------+",
        "Slitherlink 3×3\n\n33-\n---\n3-3",
    ] {
        assert_eq!(read("slitherlink", text).unwrap().to_json(), clean.to_json(), "{text}");
    }
    let pearls = ["....W\nB....\n.....", "....o\nx....\n.....", "····○\n●····\n·····"];
    let [first, rest @ ..] = pearls.map(|text| read("masyu", text).unwrap().to_json());
    assert!(rest.iter().all(|it| *it == first));
}

#[test]
fn a_blank_of_a_hitori_before_two_digits_is_no_escape() {
    let puzzle = read("", "https://puzz.link/p?hitori/3/3/%23123213").unwrap();
    assert_eq!(puzzle.to_json(), read("hitori", ". 2 3\n1 2 3\n2 1 3").unwrap().to_json());
}

#[test]
fn a_typed_row_is_not_taken_for_an_id() {
    assert_eq!(read("akari", "1#1\n...").unwrap().to_json()["clues"][0], "1#1");
    let named = |cages| read("calcudoku", cages).unwrap().to_json();
    assert_eq!(named("1:3+ 1\n2:1- 2"), named("a:3+ a\nb:1- b"));
}

#[test]
fn an_id_that_fits_two_genres_asks_for_the_kind() {
    let error = read("", "4x4:BnB").unwrap_err();
    assert!(error.contains("akari and masyu") && error.contains("--kind"), "{error}");
    for kind in ["akari", "masyu"] {
        assert_eq!(read(kind, "4x4:BnB").unwrap().kind(), kind);
    }
}

#[test]
fn a_fault_names_its_place_and_its_cause() {
    for (kind, text, place, cause) in [
        ("slitherlink", "33.\n..\n3.3", "in:2", "2 squares found, 3 expected"),
        ("slitherlink", "33.\n.x.\n3.3", "in:2", "`x`"),
        ("slitherlink", "33.\n.7.\n3.3", "in:", "r2c2"),
        ("masyu", "4x4:BnX", "in:1:7", "`X`"),
        ("masyu", "4x4:BmB", "in:1", "16"),
        ("akari", "4x4#1234", "in:1", "random seed"),
        ("", "https://puzz.link/p?mashu/3/3/0!0", "in:1:32", "`!`"),
        ("", "https://puzz.link/p?mashu/3", "in:1", "lacks its width or its height"),
        ("", "https://puzz.link/p?slither/900/900/", "in:1", "200"),
        ("", "https://puzz.link/p?starbattle/4/4/99/000000", "in:1", "number of stars"),
        ("takuzu", "0.1\n...\n1.0", "in:", "even"),
    ] {
        let error = read(kind, text).unwrap_err();
        assert!(error.starts_with(place) && error.contains(cause), "{error} for {text}");
    }
}

#[test]
fn damage_gives_an_error_or_a_puzzle_that_reads_back() {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    let letters = Vec::from_iter("0123456789abgzBW_.,:/-+#é \n".chars());
    for (genre, puzzle) in GENRES.map(|genre| (genre, generated(genre, 6, 1).remove(0))) {
        let layout = puzzle.layout();
        for clean in layout.formats().iter().filter_map(|format| layout.write(&puzzle, format)) {
            for _ in 0..150 {
                let mut text = Vec::from_iter(clean.chars());
                let at = rng.usize(..text.len());
                let new = Vec::from_iter((0..rng.u8(..3)).filter_map(|_| rng.choice(&letters)));
                text.splice(at..at + rng.usize(..2), new.into_iter().copied());
                let (text, options) = (String::from_iter(text), hence::read::Options::default());
                let reader =
                    hence::read::Reader::new("in", text.as_bytes(), options.with_kind(genre));
                for damaged in reader {
                    refused += usize::from(damaged.is_err());
                    for json in damaged.iter().map(hence::Puzzle::to_json) {
                        assert_eq!(read("", &json.to_string()).unwrap().to_json(), json, "{text}");
                    }
                }
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_position_keeps_its_clues_and_its_solution() {
    for (genre, puzzle) in GENRES.map(|genre| (genre, generated(genre, 6, 1).remove(0))) {
        let trace = super::explained(&puzzle, &solution(&puzzle));
        let begun = puzzle.at(&trace.position(trace.steps().len() / 2)).unwrap();
        let back = read("", &begun.to_json().to_string()).unwrap();
        assert_eq!(back.start().placed, begun.start().placed, "{genre}");
        assert_eq!(back.premises().placed, puzzle.premises().placed, "{genre}");
        assert_eq!(solution(&back), solution(&puzzle));
    }
}

#[test]
fn the_empty_rows_of_a_spreadsheet_count_at_its_top_and_its_bottom() {
    for (typed, clues) in [("\t\t\n\t4\t\n\t\t\n", "...\n.4.\n..."), ("\t\n1\t\n", "..\n1.")] {
        let [typed, clean] = [typed, clues].map(|text| read("akari", text).unwrap().to_json());
        assert_eq!(typed, clean);
    }
}

#[test]
fn an_address_that_ends_early_is_read_with_a_warning() {
    for (code, warnings) in [
        ("slither/4/4/h31bgd31c", 0),
        ("slither/4/4/h31bgd3", 1),
        ("akari/3/3", 1),
        ("skyscrapers/5/5/13223322121332332132", 0),
        ("skyscrapers/5/5/1322332212", 1),
    ] {
        let puzzle = read("", &format!("https://puzz.link/p?{code}")).unwrap();
        assert_eq!(puzzle.warnings(hence::Lang::En).len(), warnings, "{code}");
    }
}
