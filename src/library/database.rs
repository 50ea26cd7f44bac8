//! The SQLite file: its schema, the checks before it is touched, and transactions.
//!
//! It has a rollback journal and full syncs, so a killed writer leaves the last committed state, and
//! at rest the library is one file that can be copied.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{Error, FIRST_OWN};

/// `Hnce`, which marks the file as ours.
const APPLICATION: i64 = 0x486e_6365;
const VERSION: i64 = 1;

/// `identity` is a puzzle's JSON without its credits. `AUTOINCREMENT` never gives a number twice.
const SCHEMA: &str = "
    CREATE TABLE puzzles (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        identity TEXT NOT NULL UNIQUE,
        record TEXT NOT NULL,
        rating TEXT NOT NULL
    ) STRICT;
    CREATE TABLE games (
        name TEXT NOT NULL PRIMARY KEY,
        saved INTEGER NOT NULL,
        position TEXT NOT NULL,
        extra TEXT NOT NULL
    ) STRICT;";

/// How long to wait for another process's transaction.
const PATIENCE: Duration = Duration::from_secs(60);

/// SQLite's smallest page. A whole file is some multiple of it.
const PAGE: u64 = 512;

/// Why a transaction was given up.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub(super) enum Abort {
    Sqlite(#[from] rusqlite::Error),
    Damaged(String),
    Newer(i64),
    Refused(#[from] Error),
}

impl From<serde_json::Error> for Abort {
    fn from(error: serde_json::Error) -> Abort {
        Abort::Damaged(format!("it holds bad JSON: {}", crate::parse::json_cause(&error)))
    }
}

impl Abort {
    fn at(self, path: &Path) -> Error {
        let damaged = |cause: String| Error::Damaged { path: path.to_owned(), cause };
        match self {
            Abort::Refused(error) => error,
            Abort::Newer(version) => Error::Newer { path: path.to_owned(), version },
            Abort::Damaged(cause) => damaged(cause),
            Abort::Sqlite(error) => match error.sqlite_error_code() {
                // The last two are a value of the wrong type, and a table or column that is gone.
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
                | None => damaged(error.to_string().replace(crate::parse::is_unprintable, " ")),
                Some(_) => unavailable(path, error),
            },
        }
    }
}

fn unavailable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Unavailable(format!("cannot use {path:?}: {cause}"))
}

/// Runs `work` on one state of the file. If nothing was ever stored, it gives `T`'s default and
/// makes no file.
pub(super) fn read<T: Default>(
    path: &Path,
    work: impl FnOnce(&Connection) -> Result<T, Abort>,
) -> Result<T, Error> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err(unavailable(path, error)),
        Ok(_) => {}
    }
    // Even a reader needs to write, to roll back what a killed process left.
    let attempt = || {
        let mut connection = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let transaction = connection.transaction()?;
        if is_blank(&transaction, path)? { Ok(T::default()) } else { work(&transaction) }
    };
    attempt().map_err(|abort| abort.at(path))
}

/// Runs `work` as the only writer, and keeps all that it does or none of it.
pub(super) fn write<T>(
    path: &Path,
    work: impl FnOnce(&Connection) -> Result<T, Abort>,
) -> Result<T, Error> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| unavailable(path, error))?;
    let attempt = || {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let mut connection = open(path, flags)?;
        connection.pragma_update(None, "synchronous", "EXTRA")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if is_blank(&transaction, path)? {
            transaction.execute_batch(SCHEMA)?;
            transaction
                .execute("INSERT INTO sqlite_sequence VALUES ('puzzles', ?)", [FIRST_OWN - 1])?;
            transaction.pragma_update(None, "application_id", APPLICATION)?;
            transaction.pragma_update(None, "user_version", VERSION)?;
        }
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    };
    attempt().map_err(|abort: Abort| abort.at(path))
}

fn open(path: &Path, flags: OpenFlags) -> Result<Connection, Abort> {
    // An absolute path is never taken for a `file:` address.
    let absolute = std::path::absolute(path).map_err(|error| unavailable(path, error))?;
    let connection = Connection::open_with_flags(absolute, flags)?;
    connection.busy_timeout(PATIENCE)?;
    // Closing a file that has a write-ahead log, and so is not ours, would otherwise rewrite it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

/// Whether the file has yet to get its schema. It fails on any that is neither blank nor sound.
fn is_blank(connection: &Connection, path: &Path) -> Result<bool, Abort> {
    let number = |sql: &str| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    let (application, version) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    // SQLite takes a file of one byte for an empty one, and pads a page that is cut short.
    let length = fs::metadata(path).map_err(|error| unavailable(path, error))?.len();
    match (application, version) {
        _ if !length.is_multiple_of(PAGE) => Err(Abort::Damaged("it is cut short".into())),
        (0, 0) if tables == 0 => Ok(true),
        (APPLICATION, VERSION) => {
            let report: String =
                connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
            let cause = report
                .lines()
                .last()
                .unwrap_or_default()
                .replace(crate::parse::is_unprintable, " ");
            if report == "ok" { Ok(false) } else { Err(Abort::Damaged(cause)) }
        }
        (APPLICATION, _) if version > VERSION => Err(Abort::Newer(version)),
        _ => Err(Abort::Damaged("it is some other database".into())),
    }
}
