//! `hence rules new` and `hence clues new`: write a working plugin, its tests and, if asked, a crate
//! around them.

use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use crate::rule::Rule;

const RULE: &str = include_str!("templates/rule.rs.in");
const SNAPSHOT: &str = include_str!("templates/rule.snap.in");
const TESTS: &str = include_str!("templates/rule_tests.rs.in");
const CLUE: &str = include_str!("templates/clue.rs.in");
const CLUE_TESTS: &str = include_str!("templates/clue_tests.rs.in");

/// The files of a new crate, before it has a rule.
const CRATE: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("templates/Cargo.toml.in")),
    (".gitignore", "/target\n*.snap.new\n"),
    ("src/lib.rs", "//! Rules for Hence.\n\n#[path = \"../rules/mod.rs\"]\nmod rules;\n"),
    ("src/main.rs", include_str!("templates/main.rs.in")),
    (
        MODULES,
        "//! One technique to a file. A file without its `mod` line is left out in silence.\n\n",
    ),
    (TEST_FILE, "// Without this line, the rules would not be linked in.\nuse {{library}} as _;\n"),
];
const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
const MODULES: &str = "rules/mod.rs";
/// Hence itself has no such file: its own tests go through every rule.
const TEST_FILE: &str = "tests/rules.rs";

/// Names that a module or a crate cannot have.
const RESERVED: &str = "abstract as async await become box break const continue core crate do dyn \
    else enum extern false final fn for gen hence if impl in insta let loop macro match mod move mut \
    override priv pub ref return self static std struct super test trait true try type typeof unsafe \
    unsized use virtual where while yield";

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Its name, in kebab case
    name: String,
    /// Start a crate in this folder, with the whole command line and this in it
    #[arg(long = "crate", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Where that crate finds Hence [default: this checkout, or else the source that this command was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL", requires = "folder")]
    hence: Option<String>,
}

fn failed(path: &Path, error: std::io::Error) -> Error {
    Error::Usage(format!("{}: {error}", path.display()))
}

/// A name as Rust spells it. Rust's names cannot start with a digit.
fn identifier(name: &str) -> String {
    let plain = name.replace('-', "_");
    let usable = !plain.starts_with(|c: char| c.is_ascii_digit())
        && !RESERVED.split(' ').any(|r| r == plain);
    if usable { plain } else { format!("my_{plain}") }
}

/// The crate to add to, which is started if that was asked, and the command that enters it.
fn root(args: &Arguments, is_taken: bool) -> Result<(PathBuf, String), Error> {
    let name = &args.name;
    if !crate::step::is_name(name) {
        return Err(Error::Usage(format!("{name:?} is not in kebab case, as `naked-pair` is")));
    }
    if is_taken {
        return Err(Error::Usage(format!("the name `{name}` is taken")));
    }
    let root = match &args.folder {
        Some(folder) => start_crate(folder, args.hence.as_deref()).map(|()| folder.clone())?,
        None => enclosing(|folder| folder.join(MODULES).is_file()).ok_or_else(|| {
            Error::Usage(format!("no {MODULES} here or above: `--crate DIR` starts a new crate"))
        })?,
    };
    let enter = args
        .folder
        .as_ref()
        .map(|folder| format!("  cd {}\n", folder.display()))
        .unwrap_or_default();
    Ok((root, enter))
}

/// Writes a kind of clue, its `mod` line and its test, and returns what to tell the user.
pub(super) fn clue(args: &Arguments) -> Result<String, Error> {
    let (name, module) = (&args.name, identifier(&args.name));
    let is_taken = crate::clue::ClueKind::all().iter().any(|kind| kind.name() == name);
    let (root, enter) = root(args, is_taken)?;
    let (file, modules) = (root.join(format!("clues/{module}.rs")), root.join("clues/mod.rs"));
    if file.exists() {
        return Err(Error::Usage(format!("{} exists already", file.display())));
    }
    if !modules.exists() {
        let library = root.join("src/lib.rs");
        let text = fs::read_to_string(&library).map_err(|error| failed(&library, error))?;
        write(
            &modules,
            "//! One kind of clue to a file. A file without its `mod` line is left out in silence.\n\n",
        )?;
        write(&library, &(text + "\n#[path = \"../clues/mod.rs\"]\nmod clues;\n"))?;
    }
    mount(&root, &modules, name, [(&file, CLUE)].as_slice(), CLUE_TESTS)?;
    Ok(format!(
        "Wrote {}, a working kind of clue to make your own. Next:\n{enter}  \
         cargo run -- clues show {name}\n  cargo run -- clues check {name}\n  \
         cargo run -- generate sudoku --variant {name}\n",
        file.display()
    ))
}

/// Writes a rule's files, and returns what to tell the user.
pub(super) fn run(args: &Arguments) -> Result<String, Error> {
    let name = &args.name;
    let is_taken =
        Rule::linked(name).is_some() || crate::schedule::Preset::names().contains(&&**name);
    let (root, enter) = root(args, is_taken)?;
    let file = add_rule(&root, name)?;
    Ok(format!(
        "Wrote {}, a working rule to make your own. Next:\n{enter}  \
         cargo run -- rules show {name}\n  cargo run -- rules check {name}\n  cargo test\n",
        file.display()
    ))
}

/// The current folder, or the nearest above it, that passes `test`.
fn enclosing(test: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    std::env::current_dir().ok()?.ancestors().find(|folder| test(folder)).map(Path::to_owned)
}

fn is_hence(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    manifest.lines().any(|line| line.trim() == r#"name = "hence""#)
}

/// The dependency on Hence as Cargo.toml spells it, and the checkout if it is one on this machine.
fn dependency(hence: Option<&str>) -> Result<(String, Option<PathBuf>), Error> {
    // A JSON string is a TOML string too.
    let table =
        |key: &str, value: &str| format!("{{ {key} = {} }}", serde_json::Value::from(value));
    let path = match hence {
        Some(url) if url.contains("://") => return Ok((table("git", url), None)),
        Some(url) if url.starts_with("git@") => {
            return Ok((table("git", &format!("ssh://{}", url.replacen(':', "/", 1))), None));
        }
        Some(path) => Some(fs::canonicalize(path).map_err(|error| failed(Path::new(path), error))?),
        None => {
            enclosing(is_hence).or_else(|| Some(SOURCE.into()).filter(|it: &PathBuf| is_hence(it)))
        }
    };
    match path {
        Some(path) if is_hence(&path) => Ok((table("path", &path.to_string_lossy()), Some(path))),
        Some(path) => Err(Error::Usage(format!("{} is no checkout of Hence", path.display()))),
        None => Err(Error::Usage("say with --hence where the source of Hence is".into())),
    }
}

fn start_crate(folder: &Path, hence: Option<&str>) -> Result<(), Error> {
    let (dependency, checkout) = dependency(hence)?;
    if let Some((taken, _)) = CRATE.iter().find(|(path, _)| folder.join(path).exists()) {
        let taken = folder.join(taken);
        return Err(Error::Usage(format!(
            "{} exists already. To add a rule to a crate, run `hence rules new NAME` inside it",
            taken.display()
        )));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let full = fs::canonicalize(folder).map_err(|error| failed(folder, error))?;
    let base = full.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words: Vec<&str> =
        base.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let library =
        if words.is_empty() { "my_rules".to_owned() } else { identifier(&words.join("-")) };
    // The checkout's lock file names versions that are known to work, and are already downloaded.
    let lock = checkout.and_then(|checkout| fs::read_to_string(checkout.join("Cargo.lock")).ok());
    if let Some(lock) = lock.filter(|_| !folder.join("Cargo.lock").exists()) {
        write(&folder.join("Cargo.lock"), &lock)?;
    }
    CRATE.iter().try_for_each(|(path, text)| {
        let text = text
            .replace("{{package}}", &library.replace('_', "-"))
            .replace("{{library}}", &library);
        write(&folder.join(path), &text.replace("{{hence}}", &dependency))
    })
}

/// Adds a rule's file, its `mod` line, its snapshot and its tests. Returns the file.
fn add_rule(root: &Path, name: &str) -> Result<PathBuf, Error> {
    let module = identifier(name);
    let (file, snapshot) =
        (root.join(format!("rules/{module}.rs")), root.join(format!("snapshots/{name}.snap")));
    if let Some(taken) =
        [&file, &file.with_extension(""), &snapshot].into_iter().find(|path| path.exists())
    {
        return Err(Error::Usage(format!("{} exists already", taken.display())));
    }
    mount(root, &root.join(MODULES), name, &[(&file, RULE), (&snapshot, SNAPSHOT)], TESTS)?;
    Ok(file)
}

/// Writes a plugin's files from their templates, its line among the `modules`, and its tests.
fn mount(
    root: &Path,
    modules: &Path,
    name: &str,
    files: &[(&PathBuf, &str)],
    tests: &str,
) -> Result<(), Error> {
    let module = identifier(name);
    let fill = |template: &str| template.replace("{{name}}", name).replace("{{module}}", &module);
    let listed = fs::read_to_string(modules).map_err(|error| failed(modules, error))?;
    let (line, mut lines) = (format!("mod {module};"), listed.lines().collect::<Vec<_>>());
    let later = lines.iter().position(|other| {
        other.starts_with("mod ") && other.trim_end_matches(';') > line.trim_end_matches(';')
    });
    let last = lines.iter().rposition(|other| other.starts_with("mod ")).map(|last| last + 1);
    lines.insert(later.or(last).unwrap_or(lines.len()), &line);

    files.iter().try_for_each(|(path, template)| write(path, &fill(template)))?;
    write(modules, &(lines.join("\n") + "\n"))?;
    match fs::read_to_string(root.join(TEST_FILE)) {
        Ok(earlier) => write(&root.join(TEST_FILE), &(earlier + &fill(tests))),
        Err(_) => Ok(()),
    }
}

/// Writes a file whole or not at all, since some of these are the user's own.
fn write(path: &Path, text: &str) -> Result<(), Error> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| failed(path, error))?;
    super::atomic::write(path, text)
}
