//! Seeded damage to an input of each reader. `HENCE_DAMAGE` sets how many copies of each are tried.

use fastrand::Rng;
use hence::puzzle::Scene;
use hence::read::{Options, Reader};
use hence::{Lang, Puzzle};

use crate::{LINE, each_row, programs, spellings};

const JUNK: [&str; 12] = [
    "\n",
    "\r",
    "é",
    "×",
    "│",
    "pzprv3\n",
    "99999999999999999999",
    "-1",
    "%3A",
    "&#10;",
    "..",
    "00",
];

fn damaged(sample: &str, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4).pow(2) {
        let (at, from) = (rng.usize(..=bytes.len()), rng.usize(..sample.len()));
        let junk = match rng.u8(..8) {
            0 => rng.choice(JUNK).unwrap().as_bytes().to_vec(),
            1 => sample.as_bytes()[from..].iter().copied().take(rng.usize(..90)).collect(),
            2..5 => vec![sample.as_bytes()[from]],
            _ => vec![*rng.choice(b"\n ,;:|-+=/\\.019AJx#*[]\"\t\xc3").unwrap(); rng.usize(..3)],
        };
        let lost = if rng.u8(..16) == 0 { rng.usize(..200) } else { rng.usize(..3) };
        bytes.splice(at..(at + lost).min(bytes.len()), junk);
    }
    bytes
}

/// What the fuzz targets ask: an end, no panic, printable errors in both languages, and puzzles
/// that read back.
#[test]
fn no_damage_to_a_file_makes_a_reader_panic_or_loop() {
    let copies = std::env::var("HENCE_DAMAGE").map_or(100, |count| count.parse().unwrap());
    let (mut rng, puzzle) = (Rng::with_seed(6), LINE.parse::<Puzzle>().unwrap());
    let usual = vec![
        LINE.to_owned(),
        Scene::new(&puzzle, &puzzle.grid(), false).with_candidates().draw(),
        include_str!("../../puzzles/sixteen.sdk").to_owned(),
        include_str!("../../puzzles/key.non").to_owned(),
        each_row(|cells| cells.join(",")),
    ];
    for sample in [usual, programs::samples(), spellings::samples()].concat() {
        for bytes in (0..copies).map(|_| damaged(&sample, &mut rng)) {
            let text = String::from_utf8_lossy(&bytes);
            let all: Vec<_> = Reader::new("f", &bytes[..], Options::default()).take(200).collect();
            assert!((1..200).contains(&all.len()), "{text}");
            for read in all {
                match read.map(|puzzle| puzzle.to_record()) {
                    Ok(json) => {
                        let again = json.to_string().parse().map(|it: Puzzle| it.to_record());
                        assert_eq!(again, Ok(json), "{text}");
                    }
                    Err(error) => {
                        let [en, fr] = [Lang::En, Lang::Fr].map(|lang| error.message(lang));
                        assert!(
                            en != fr && !(en.clone() + &fr).contains(char::is_control),
                            "{en}\n{text}"
                        );
                    }
                }
            }
        }
    }
}
