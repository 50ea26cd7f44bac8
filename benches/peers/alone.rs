//! The measures that need no peer.

use std::fs;
use std::thread;

use crate::process::{Bench, hence};

/// The same bench, with every core.
fn unpinned(bench: &Bench) -> Bench {
    Bench { pinned: false, ..bench.clone() }
}

/// So many lines of the 17-clue set, over and over.
fn batch(bench: &Bench, count: usize) -> std::path::PathBuf {
    let text = fs::read_to_string(bench.sudoku("17-clue").1).expect("it was just written");
    let lines: String = text.lines().cycle().take(count).flat_map(|line| [line, "\n"]).collect();
    bench.input("batch.txt", &lines)
}

pub fn start(bench: &Bench) {
    let (bench, call) = (unpinned(bench), [hence("explain --jobs 2", "@3")]);
    let mut times: Vec<f64> = (0..21).map(|_| bench.race(&call)[0] * 1e3).collect();
    times.sort_by(f64::total_cmp);
    println!("start to exit, explain @3: {:.2} ms", times[times.len() / 2]);
}

/// Two whole processes at once show what the machine's second core can give at all.
pub fn threads(bench: &Bench) {
    let (bench, (label, input)) = (unpinned(bench), bench.sudoku("random"));
    for args in ["explain --order hodoku", "rate --format line", "lab compare --format json"] {
        let calls = [1, 2].map(|jobs| hence(&format!("{args} --jobs {jobs}"), &input));
        let times = bench.race(&calls);
        let pair = |_| {
            thread::scope(|scope| {
                let other = scope.spawn(|| bench.weigh(&calls[0]).0);
                bench.weigh(&calls[0]).0.max(other.join().expect("it ran"))
            })
        };
        let pair = (0..3).map(pair).fold(f64::MAX, f64::min);
        let (gain, ceiling) = (times[0] / times[1], 2.0 * times[0] / pair);
        println!("two threads, {args}, {label}: {gain:.2}×; two processes gain {ceiling:.2}×");
    }
}

pub fn verify(bench: &Bench) {
    let (label, input) = bench.sudoku("random");
    let write = hence("explain --format json", &input);
    let traces = bench.input("traces.jsonl", &bench.output(&write));
    let times = bench.race(&[hence("verify --format line", traces), write]);
    println!("verify, {label}: {:.3} s, {:.2} of the time to write", times[0], times[0] / times[1]);
}

pub fn lab(bench: &Bench) {
    for (order, set) in [("default", "random"), ("basic", "17-clue")] {
        let (label, input) = bench.sudoku(set);
        let call =
            |command: &str| hence(&format!("{command} --order {order} --format line"), &input);
        let times = bench.race(&[call("lab compare"), call("explain")]);
        println!("lab, {order}, {label}: {:.0}% of explain's speed", 100.0 * times[1] / times[0]);
    }
    let args = "lab compare --order basic --order sudokurb --jobs 2";
    let (time, peak) = bench.weigh(&hence(args, batch(bench, 500_000)));
    println!("lab, a million runs on two threads: {time:.1} s, {peak:.0} MB");
}

pub fn generate(bench: &Bench) {
    let time = bench.race(&[hence("generate --seed 1 --count 10000 --format line", "sudoku")])[0];
    println!("generate, minimal 9×9: {:.0} a second", 10_000.0 / time);
    let kakuro =
        |seed| bench.weigh(&hence(&format!("generate --size 15 --seed {seed}"), "kakuro")).0;
    let mut times: Vec<f64> = (1..=20).map(kakuro).collect();
    times.sort_by(f64::total_cmp);
    println!("generate, 15×15 kakuro: median {:.2} s, slowest {:.2} s", times[10], times[19]);
}

/// Ten times the batch, and grids with ten times the side.
pub fn growth(bench: &Bench) {
    let tell = |job: String, (time, peak): (f64, f64)| println!("{job}: {time:.3} s, {peak:.0} MB");
    for count in [50_000, 500_000] {
        let call = hence("explain --order basic --format json", batch(bench, count));
        tell(format!("explain, {count} sudoku"), bench.weigh(&call));
    }
    let json = |number| -> serde_json::Value {
        bench.output(&hence("convert --to json", number)).parse().expect("it wrote JSON")
    };
    let rows: Vec<String> =
        serde_json::from_value(json("puzzles/courtyard.kakuro")["squares"].take())
            .expect("a kakuro has rows");
    for copies in [3, 30] {
        let band: String = rows.iter().map(|row| format!("{row} ").repeat(copies) + "\n").collect();
        let kakuro = bench.input("large.txt", &band.repeat(copies));
        let side = copies * rows.len();
        // Rings, which lines alone solve at any size.
        let ink = |x: usize, y: usize| (x as f64).hypot(y as f64) * 5.0 / side as f64 % 1.0 < 0.7;
        let row =
            |y| (0..side).map(|x| if ink(x, y) { '#' } else { '.' }).collect::<String>() + "\n";
        let picture = bench.input("picture.txt", &(0..side).map(row).collect::<String>());
        let nonogram = bench.input("large.non", &bench.output(&hence("convert --to non", picture)));
        for (kind, input) in [("kakuro", kakuro), ("nonogram", nonogram)] {
            for command in ["solve", "explain"] {
                let call = hence(&format!("{command} --format json"), &input);
                tell(format!("{command}, {side}×{side} {kind}"), bench.weigh(&call));
            }
        }
    }
    // Ten times the usual squares, or as many as the generator reaches.
    let binary = ["akari", "takuzu", "slitherlink", "masyu", "hitori"].map(|kind| (kind, 32));
    let others = [("star-battle", 17), ("skyscrapers", 10), ("calcudoku", 16)];
    for (kind, side) in binary.into_iter().chain(others) {
        let made = bench.output(&hence(&format!("generate --seed 1 --size {side}"), kind));
        let input = bench.input("large.txt", &made);
        for command in ["solve", "explain"] {
            let call = hence(&format!("{command} --format json --timeout 20"), &input);
            tell(format!("{command}, {side}×{side} {kind}"), bench.weigh(&call));
        }
    }
}
