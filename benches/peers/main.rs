//! Times the `hence` command beside its peers, and prints the ratios: `cargo bench [-- FILTER]`.
//!
//! Whole processes run on one pinned core, turn about, and the best time of each counts. A peer is
//! a command that takes one file: `HENCE_PEER_TDOKU`, say, or else `tdoku` on the PATH. Without the
//! shared data, the project's own puzzles stand in. `docs/performance.md` has the details.

mod alone;
mod chart;
mod process;
mod races;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use process::Bench;
use races::Race;

fn main() {
    let scratch = tempfile::tempdir().expect("a scratch folder can be made");
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let bench = Bench {
        scratch: scratch.path().to_owned(),
        data: env::var_os("HENCE_TEST_DATA").map_or_else(beside, PathBuf::from),
        pinned: Command::new("taskset")
            .args(["-c", "0", "true"])
            .status()
            .is_ok_and(|status| status.success()),
    };
    let filter = env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!("A ratio is how many times faster Hence is. Pinned to one core: {}.", bench.pinned);

    let mut results = races::sudoku(&bench, &filter);
    for (name, race) in [
        ("survey", races::survey as fn(&Bench) -> Vec<Race>),
        ("tournament", races::tournament),
        ("cpsat", races::cp_sat),
        ("variants", races::variants),
        ("genres", races::genres),
    ] {
        if name.contains(&filter) {
            results.extend(race(&bench));
        }
    }
    for (name, measure) in [
        ("start", alone::start as fn(&Bench)),
        ("threads", alone::threads),
        ("verify", alone::verify),
        ("lab", alone::lab),
        ("generate", alone::generate),
        ("growth", alone::growth),
    ] {
        if name.contains(&filter) {
            measure(&bench);
        }
    }
    if let Some(path) = env::var_os("HENCE_CHART") {
        fs::write(path, chart::svg(&results)).expect("the chart can be written");
    }
}
