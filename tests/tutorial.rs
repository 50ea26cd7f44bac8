//! Follows `docs/tutorial.md` in an empty folder, so that the page cannot drift from the product.
//!
//! A block marked `sh` must succeed, and one marked `sh fails` must not. A block marked
//! `rust file=PATH` is written there. A block marked `text` must stand in the output before it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[test]
#[ignore = "builds a crate, which takes a minute or two"]
fn the_tutorial_runs_as_written() {
    let (folder, binary) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_hence")));
    let bin = binary.parent().unwrap();
    let path = env::join_paths(
        [bin.to_owned()].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap();
    let (mut here, mut output, mut commands) = (PathBuf::from(folder.path()), String::new(), 0);
    for block in include_str!("../docs/tutorial.md").split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some(file) = info.strip_prefix("rust file=") {
            fs::write(here.join(file), body).unwrap();
        } else if info == "text" {
            body.lines().for_each(|line| {
                assert!(output.contains(line.trim_end_matches('…')), "no `{line}` in:\n{output}")
            });
        } else if info.starts_with("sh") {
            let mut shell = Command::new("sh");
            shell.args(["-ec", body]).current_dir(&here).env("PATH", &path).env("LC_ALL", "C");
            // The dependencies are the same as here, so they need not be built again.
            shell
                .env("HENCE", env!("CARGO_MANIFEST_DIR"))
                .env("CARGO_TARGET_DIR", bin.parent().unwrap());
            let ran = shell.env_remove("CI").env_remove("INSTA_UPDATE").output().unwrap();
            output = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
            assert_eq!(ran.status.success(), info == "sh", "{body}\n{output}");
            assert!(!output.contains("warning"), "{body}\n{output}");
            here.extend(body.lines().filter_map(|line| line.strip_prefix("cd ")));
            commands += 1;
        }
    }
    assert!(commands >= 5 && here.join("snapshots/linked-ends.snap").exists());
}
