//! What the fuzz targets ask of any input: an end, no panic, printable errors, and puzzles that read
//! back from their own JSON.

use std::path::PathBuf;
use std::{env, fs, process};

use hence::read::{Options, Reader};
use hence::{Lang, Puzzle};

/// Reads `data` in one of several ways, chosen by its length so that any file can serve as a seed.
pub fn read(data: &[u8], ways: &[(&str, Options)]) {
    let (name, options) = &ways[data.len() % ways.len()];
    for (count, read) in Reader::new(name, data, options.clone()).enumerate() {
        assert!(count <= data.len(), "the reader goes round in circles");
        match read {
            Ok(puzzle) if puzzle.graph().cells().len() <= 1000 => reads_back(&puzzle),
            Ok(_) => return,
            Err(error) => assert_printable(&(error.to_string() + &error.message(Lang::Fr))),
        }
    }
}

/// Reads `data` between the start and the end of some format, which chance would be slow to find.
pub fn read_between(data: &[u8], formats: &[(&str, &str)]) {
    let (start, end) = formats[data.len() % formats.len()];
    read(&[start.as_bytes(), data, end.as_bytes()].concat(), &[("a", Options::default())]);
}

fn reads_back(puzzle: &Puzzle) {
    let json = puzzle.to_record();
    let again: Puzzle = json.to_string().parse().unwrap_or_else(|error| panic!("{error}: {json}"));
    assert_eq!(again.to_record(), json);
}

/// Panics if a message could command a terminal.
pub fn assert_printable(message: &str) {
    assert!(!message.contains(char::is_control), "{message:?}");
}

/// Writes a file in a folder of this process's own, for the readers that take a path.
pub fn saved(name: &str, data: &[u8]) -> PathBuf {
    let folder = env::temp_dir().join(format!("hence-fuzz-{}", process::id()));
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), data)).unwrap();
    folder.join(name)
}
