//! Runs the commands of the docs and of the help, so that they cannot drift from the product.
#![cfg(unix)]

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Only a `diff`, or a line marked `# fails`, may have status 1. A server is stopped. What would build the project or needs a cluster
/// is left out, and so is a block marked `sh checkout`, which works on the source.
const STAND_INS: &str = r#"
hence() {
    if [ "$1" = serve ]; then timeout 1 hence "$@" || [ $? = 124 ]
    else command hence "$@" || { [ $? = 1 ] && [[ $1 = diff || ${FAILS:-} ]]; }; fi
}
cargo() { if [ "$1 $2 $3" = "run --release --" ]; then shift 3; hence "$@"; fi; }
sbatch() { :; }
"#;

/// A shell in this folder, which finds the command under test and opens no browser.
fn shell(folder: &Path, script: &str) -> Command {
    let bin = Path::new(env!("CARGO_BIN_EXE_hence")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([bin].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-eo", "pipefail", "-c", script]).current_dir(folder).env("PATH", path);
    shell.env("LC_ALL", "C").env("BROWSER", "true").env("HENCE_DATA_DIR", folder.join("data"));
    shell
}

/// The info and the body of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Runs a script in a folder that has a copy of our puzzles and docs.
fn assert_runs(what: &str, script: &str) {
    let folder = tempfile::tempdir().unwrap();
    let start = format!("mkdir here; cd here; cp -r '{ROOT}/puzzles' '{ROOT}/docs' .");
    let ran = shell(folder.path(), &format!("{STAND_INS}{start}\n{script}")).output().unwrap();
    assert!(ran.status.success(), "{what}\n{script}\n{}", String::from_utf8_lossy(&ran.stderr));
}

#[test]
#[ignore = "needs GNU parallel, and about a minute"]
fn the_commands_of_each_page_run_as_written() {
    let pages = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|it| it.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([Path::new(ROOT).join("README.md")]) {
        if page.extension().is_some_and(|it| it == "md") && !page.ends_with("tutorial.md") {
            let mut script = String::new();
            for (info, body) in blocks(&fs::read_to_string(&page).unwrap()) {
                match info.split_once(" file=") {
                    Some((_, file)) => script += &format!("cat > {file} <<'END'\n{body}END\n"),
                    None if info == "sh" => script.extend(body.lines().flat_map(|line| {
                        [if line.ends_with("# fails") { "FAILS=1 " } else { "" }, line, "\n"]
                    })),
                    None => {}
                }
            }
            commands += script.matches("hence ").count();
            assert_runs(&page.to_string_lossy(), &script);
        }
    }
    assert!(commands > 50);
}

#[test]
fn the_help_of_each_command_has_an_example_that_runs() {
    let (mut waiting, mut count) = (vec![Vec::<String>::new()], 0);
    while let Some(words) = waiting.pop() {
        let args: Vec<&str> = words.iter().map(String::as_str).chain(["-h"]).collect();
        let help = support::hence(&args).stdout;
        let section = |title: &str| {
            let lines = help.lines().skip_while(|line| !line.starts_with(title)).skip(1);
            lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>()
        };
        let named = section("Commands:").into_iter().filter(|line| !line.starts_with("   "));
        let names = named.filter_map(|line| line.split_whitespace().next());
        waiting
            .extend(names.filter(|&it| it != "help").map(|it| [&words[..], &[it.into()]].concat()));
        let example = section("Example").join("\n");
        assert!(example.contains(&format!("hence {}", words.join(" "))), "{help}");
        assert_runs(&words.join(" "), &example);
        count += 1;
    }
    assert!(count > 30);
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    assert_runs(
        "completions",
        r#"source <(hence completions bash)
        COMP_WORDS=(hence lab conf) COMP_CWORD=2; _hence hence conf lab
        [ "${COMPREPLY[*]}" = confluence ]
        hence man --out man1
        grep -q shuffles man1/hence-lab-compare.1 && hence man | cmp - man1/hence.1"#,
    );
}

/// In an empty folder, a block marked `sh` must succeed, and one marked `sh fails` must not. One
/// marked `rust file=PATH` is written there. One marked `text` must stand in the output before it.
#[test]
#[ignore = "builds a crate, which takes a minute or two"]
fn the_tutorial_runs_as_written() {
    let (folder, binary) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_hence")));
    // Optimising Hence once more would take minutes. The rest is built as it is here.
    fs::create_dir(folder.path().join(".cargo")).unwrap();
    let config = "[profile.dev]\nopt-level = 1\n[profile.dev.package]\n\
        hence.opt-level = 0\nlibsqlite3-sys.opt-level = 0\n";
    fs::write(folder.path().join(".cargo/config.toml"), config).unwrap();
    let (mut here, mut output, mut commands) = (PathBuf::from(folder.path()), String::new(), 0);
    for (info, body) in blocks(include_str!("../docs/tutorial.md")) {
        if let Some(file) = info.strip_prefix("rust file=") {
            fs::write(here.join(file), body).unwrap();
        } else if info == "text" {
            body.lines().for_each(|line| {
                assert!(output.contains(line.trim_end_matches('…')), "no `{line}` in:\n{output}")
            });
        } else if info.starts_with("sh") {
            let mut shell = shell(&here, body);
            // The dependencies are the same as here, so they need not be built again.
            shell.env("HENCE", ROOT).env("CARGO_TARGET_DIR", binary.ancestors().nth(2).unwrap());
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
