//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;
use crate::parse::printable;

/// A file that takes its name only when it is finished. Until then, any older one stays as it is.
pub(super) struct AtomicFile {
    file: File,
    target: PathBuf,
    /// Where it is written meanwhile. A device or a pipe is written directly.
    temporary: Option<PathBuf>,
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::Usage(printable(&format!("cannot write {}: {error}", path.display())))
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile, Error> {
        // A link stays a link, and the file behind it is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let older = fs::metadata(&target).ok();
        let temporary = older.as_ref().is_none_or(fs::Metadata::is_file).then(|| {
            let name = target.file_name().unwrap_or_default().to_string_lossy();
            target.with_file_name(format!(".{name}.{}.part", std::process::id()))
        });
        let file =
            File::create(temporary.as_ref().unwrap_or(&target)).map_err(|e| failure(path, &e))?;
        let atomic = AtomicFile { file, target, temporary };
        if let Some(older) = older.filter(fs::Metadata::is_file) {
            atomic.file.set_permissions(older.permissions()).map_err(|e| failure(path, &e))?;
        }
        Ok(atomic)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(|error| failure(&self.target, &error))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let Some(temporary) = &self.temporary else { return Ok(()) };
        let moved = self.file.sync_all().and_then(|()| fs::rename(temporary, &self.target));
        moved.map_err(|error| failure(&self.target, &error))?;
        self.temporary = None;
        Ok(())
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        // What cannot be removed is only a hidden file too many.
        let _ = self.temporary.as_ref().map(fs::remove_file);
    }
}

/// Writes a file in one go.
pub(super) fn write(path: &Path, text: &str) -> Result<(), Error> {
    let mut atomic = AtomicFile::create(path)?;
    atomic.write(text.as_bytes())?;
    atomic.finish()
}
