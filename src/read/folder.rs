//! The files that a folder stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The names, in lower case, of files that lie among puzzles and hold none.
const ENDINGS: [&str; 5] = [".snap", ".snap.new", ".pending-snap", ".md", "~"];
const STEMS: [&str; 4] = ["readme", "license", "licence", "copying"];

/// The files of puzzles in a folder and below it, by name.
///
/// It passes over snapshots, hidden files, backups (`~`), Markdown, and a README or a licence.
/// What cannot be looked into is listed, so that opening it gives the cause.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let holds_puzzles = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !ENDINGS.iter().any(|ending| name.ends_with(ending))
            && !STEMS.contains(&name.trim_end_matches(".txt"))
    };
    walk(folder).filter(holds_puzzles).collect()
}

/// Every file in a folder and below it that is not hidden, by name.
pub(crate) fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let is_shown = move |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).filter_map(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        // A link back to a folder above leads to nothing new.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => error.path().filter(|path| !is_hidden(path)).map(Path::to_owned),
    })
}
