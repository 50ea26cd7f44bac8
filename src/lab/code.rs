//! Tells one build of the running code from another, so that stored results are never taken for
//! those of a rule that has been edited since.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};
use std::time::SystemTime;

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::LabError;
use crate::rule::Rule;

/// A hash of the linked code, and of that of any of these rules that was registered at run time.
pub(super) fn hash<'r>(rules: impl Iterator<Item = &'r Rule>) -> Result<String, LabError> {
    static PROCESS: LazyLock<SystemTime> = LazyLock::new(SystemTime::now);
    let prints = rules.filter_map(|rule| match rule.fingerprint() {
        Some(print) => Some(format!("{} {print:?}\n", rule.name())),
        // Nothing says what its code is, so it is like no rule but itself, in this process.
        None => rule.is_from_run_time().then(|| format!("{rule:p} {:?}\n", *PROCESS)),
    });
    Ok(format!("{:016x}", xxh3_64_with_seed(prints.collect::<String>().as_bytes(), linked()?)))
}

/// A hash of the program, or of the shared library, that Hence and its rules are linked into.
fn linked() -> Result<u64, LabError> {
    static HASH: OnceLock<Result<u64, LabError>> = OnceLock::new();
    let read = || {
        let (path, mut hasher) = (file()?, Xxh3::new());
        File::open(&path)
            .and_then(|file| io::copy(&mut BufReader::with_capacity(1 << 17, file), &mut hasher))
            .map_err(|error| {
                let cause = "results are stored with a hash of this code, which cannot be read";
                LabError::at(&path, format!("{cause}: {error}. If it was rebuilt, start again"))
            })?;
        Ok(hasher.digest())
    };
    HASH.get_or_init(read).clone()
}

/// Under an interpreter, the program is the interpreter, and this code lies in a library.
fn file() -> Result<PathBuf, LabError> {
    let program = std::env::current_exe();
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    match mapped_at(&String::from_utf8_lossy(&maps), (file as fn() -> _) as usize) {
        // This name leads to the running program even after a new build has replaced its file.
        Some(path) if program.as_ref().is_ok_and(|program| program.to_string_lossy() == path) => {
            Ok("/proc/self/exe".into())
        }
        Some(path) => Ok(path.into()),
        None => program.map_err(|error| LabError::new(format!("cannot find the program: {error}"))),
    }
}

/// The file that holds an address, by Linux's list of a process's memory.
fn mapped_at(maps: &str, address: usize) -> Option<&str> {
    maps.lines().find_map(|line| {
        let (start, end) = line.split_once(' ')?.0.split_once('-')?;
        let [start, end] = [start, end].map(|bound| usize::from_str_radix(bound, 16).ok());
        (start?..end?).contains(&address).then_some(&line[line.find('/')?..])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_in_a_shared_library_is_found_there() {
        let maps = "1000-2000 r-xp 00000000 08:01 11    /usr/bin/python3\n\
            2000-3000 rw-p 00000000 00:00 0     [heap]\n\
            3000-4000 r-xp 00001000 08:01 12    /my env/rules.so\n";
        assert_eq!(super::mapped_at(maps, 0x3000), Some("/my env/rules.so"));
        assert_eq!(super::mapped_at(maps, 0x2fff), None);
    }
}
