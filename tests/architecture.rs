//! Holds the folders of `src` to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// For each module, the others that it uses, each with a file that does.
type Uses = BTreeMap<String, BTreeMap<String, String>>;

/// The words and marks of some source, without its comments, its literals and its unit tests.
fn tokens(source: &str) -> Vec<&str> {
    let (mut rest, mut tokens) =
        (source.split("#[cfg(test)]\nmod tests {").next().unwrap(), vec![]);
    while let Some(first) = rest.chars().next() {
        let through = |from: usize, end: &str| from + rest[from..].find(end).unwrap() + end.len();
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (len, kept) = match first {
            '/' if rest.starts_with("//") => (through(0, "\n"), false),
            'r' if rest[1..].trim_start_matches('#').starts_with('"') => {
                let quote = rest.find('"').unwrap();
                (through(quote + 1, &format!("\"{}", &rest[1..quote])), false)
            }
            '"' => {
                let mut end = 1;
                while rest.as_bytes()[end] != b'"' {
                    end += if rest.as_bytes()[end] == b'\\' { 2 } else { 1 };
                }
                (end + 1, false)
            }
            '\'' if rest.starts_with("'\\") => (through(3, "'"), false),
            '\'' if rest.chars().nth(2) == Some('\'') => {
                (rest.char_indices().nth(3).unwrap().0, false)
            }
            ':' if rest.starts_with("::") => (2, true),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        tokens.extend(kept.then_some(&rest[..len]));
        rest = &rest[len..];
    }
    tokens
}

/// The paths that these tokens start with: one, or several in braces. It consumes them.
fn paths<'s>(tokens: &mut &[&'s str], mut path: Vec<&'s str>) -> Vec<Vec<&'s str>> {
    match *tokens.split_off_first().unwrap() {
        "{" => {
            let mut all = Vec::new();
            while tokens[0] != "}" {
                all.extend(paths(tokens, path.clone()));
                *tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
            }
            tokens.split_off_first();
            return all;
        }
        "crate" | "hence" => path.clear(),
        "super" => drop(path.pop()),
        word => path.push(word),
    }
    if matches!(**tokens, ["::", next, ..] if next != "<") {
        *tokens = &tokens[1..];
        return paths(tokens, path);
    } else if tokens.first() == Some(&"as") {
        *tokens = &tokens[2..];
    }
    vec![path]
}

/// The paths, from the crate's root, that a module's source starts at one of these words.
fn named<'s>(source: &'s str, module: &[&'s str], starts: &[&str]) -> Vec<Vec<&'s str>> {
    let (tokens, mut all) = (tokens(source), Vec::new());
    let mut rest = &tokens[..];
    while let [first, second, ..] = *rest {
        match second == "::" && starts.contains(&first) {
            true => all.extend(paths(&mut rest, module.to_vec())),
            false => rest = &rest[1..],
        }
    }
    all
}

/// Each file of Rust under a folder of `src`, by its path from `src`.
fn sources(folder: &str) -> BTreeMap<String, String> {
    let (src, mut found) = (Path::new(ROOT).join("src"), BTreeMap::new());
    for entry in fs::read_dir(src.join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(&src).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            found.extend(sources(&name));
        } else if name.ends_with(".rs") {
            found.insert(name, fs::read_to_string(&path).unwrap());
        }
    }
    found
}

/// What the children of a module use of one another, directly or through that module's own imports.
fn uses(parent: &[&str], sources: &BTreeMap<String, String>) -> Uses {
    fn module(file: &str) -> Vec<&str> {
        let parts = file.trim_end_matches(".rs").split('/');
        parts.filter(|part| !["mod", "lib", "main"].contains(part)).collect()
    }
    let (own, below): (Vec<_>, Vec<_>) = sources.iter().partition(|it| module(it.0) == parent);
    let children: Vec<&str> = below.iter().map(|it| module(it.0)[parent.len()]).collect();
    let mut homes: BTreeMap<&str, &str> = BTreeMap::new();
    for (file, source) in &below {
        let exported = source.split("#[macro_export]\nmacro_rules! ").skip(1);
        let home = module(file)[parent.len()];
        homes.extend(exported.map(|text| (text.split(' ').next().unwrap(), home)));
    }
    for path in own.iter().flat_map(|it| named(it.1, parent, &children)) {
        homes.insert(path[path.len() - 1], path[parent.len()]);
    }
    homes.extend(children.iter().map(|&child| (child, child)));

    let mut uses = Uses::new();
    for (file, source) in below {
        let user = module(file)[parent.len()];
        let used = uses.entry(user.to_owned()).or_default();
        for path in named(source, &module(file), &["crate", "hence", "super"]) {
            match path.strip_prefix(parent).and_then(<[_]>::first) {
                None | Some(&("inventory" | "serde_json" | "smallvec")) => {}
                Some(name) => {
                    let home = homes.get(name).unwrap_or_else(|| panic!("{file} names `{name}`"));
                    used.extend((*home != user).then(|| (home.to_string(), file.clone())));
                }
            }
        }
    }
    uses
}

/// The modules that lie on a cycle, or use one that does.
fn tangled(uses: &Uses) -> Vec<&String> {
    let mut left: Vec<&String> = uses.keys().collect();
    while let Some(free) = left.iter().position(|it| uses[*it].keys().all(|u| !left.contains(&u))) {
        left.remove(free);
    }
    left
}

/// What the table lets each room use. Every room may use those of its first row.
fn table() -> Uses {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.ends_with("| It may use |")).skip(2);
    let names = |cell: &str| -> Vec<String> {
        cell.split('`').skip(1).step_by(2).map(str::to_owned).collect()
    };
    let (mut table, mut basics) = (Uses::new(), None);
    for row in rows.take_while(|line| line.starts_with('|')) {
        let [_, rooms, _, may_use, _] = row.split('|').collect::<Vec<_>>()[..] else {
            panic!("{row} must have three cells")
        };
        let mut allowed = BTreeSet::from_iter(names(may_use));
        allowed.extend(basics.clone().unwrap_or_default());
        allowed.extend(table.keys().filter(|_| may_use.trim() == "all above").cloned());
        basics.get_or_insert(names(rooms));
        let allowed: BTreeMap<_, _> = allowed.into_iter().map(|it| (it, row.to_owned())).collect();
        for room in names(rooms) {
            let others = allowed.clone().into_iter().filter(|it| it.0 != room).collect();
            table.insert(room, others);
        }
    }
    table
}

#[test]
fn each_room_uses_only_what_the_table_allows() {
    let (table, uses) = (table(), uses(&[], &sources("")));
    assert_eq!(Vec::from_iter(uses.keys()), Vec::from_iter(table.keys()));
    let mut breaches = Vec::new();
    for (room, used) in &uses {
        let forbidden = used.iter().filter(|(other, _)| !table[room].contains_key(*other));
        breaches.extend(forbidden.map(|(other, file)| format!("src/{file} uses `{other}`")));
    }
    assert!(breaches.is_empty(), "docs/architecture.md does not allow that {breaches:#?}");
}

#[test]
fn the_table_has_no_cycle_and_keeps_the_checker_apart() {
    let table = table();
    assert_eq!(tangled(&table), [""; 0]);
    assert!(table.values().flat_map(BTreeMap::keys).all(|room| table.contains_key(room)));
    for room in ["rule", "state", "schedule", "search", "solver", "families"] {
        assert!(!table["check"].contains_key(room), "the checker may use `{room}`");
    }
}

#[test]
fn the_modules_of_the_command_have_no_cycle() {
    let uses = uses(&["cli"], &sources("cli"));
    assert!(uses["commands"].contains_key("explain") && uses["args"].contains_key("error"));
    assert_eq!(tangled(&uses), [""; 0]);
}

#[test]
fn a_use_is_seen_however_it_is_written() {
    let sources = [
        ("lib.rs", "mod a; mod b; mod c; mod d; mod e; pub use c::{Solver, Survey};"),
        ("a/deep.rs", "use super::super::b::B; use crate::{Solver as S, d::{self, D}};"),
        ("b.rs", "fn f() { '\"'; $crate::say!(\"\\\" crate::c::C\"); } // crate::d::D\n"),
        ("c.rs", "fn f() -> hence::a::A { r#\"\" crate::e\"#; crate::c::g::<u8>() }"),
        ("d.rs", "#[cfg(test)]\nmod tests { use crate::a::A; }"),
        ("e.rs", "#[macro_export]\nmacro_rules! say {}"),
    ];
    let uses = uses(&[], &sources.map(|(file, text)| (file.into(), text.into())).into());
    let used = |room: &str| uses[room].keys().cloned().collect::<String>();
    assert_eq!(["a", "b", "c", "d", "e"].map(used), ["bcd", "e", "a", "", ""]);
    assert_eq!(tangled(&uses), ["a", "c"]);
}
