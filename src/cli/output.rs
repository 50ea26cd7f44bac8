//! What a command has to say: results, errors and its exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use serde::Serialize;
use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use crate::read::ReadError;
use crate::{Lang, say};

/// The exit status. The highest of a batch wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    Failure = 1,
    Invalid = 2,
}

/// The output of some consecutive results, held until its turn comes.
#[derive(Debug, Default)]
pub(super) struct Output {
    results: Vec<u8>,
    /// Each error, with how much of the results comes before it.
    errors: Vec<(usize, String)>,
    pub status: Status,
}

impl Output {
    pub fn text(&mut self, text: &str) {
        self.results.extend_from_slice(text.as_bytes());
    }

    /// One line of words, with spaces between.
    pub fn line(&mut self, words: &[&str]) {
        for (index, word) in words.iter().enumerate() {
            self.text(if index == 0 { "" } else { " " });
            self.text(word);
        }
        self.results.push(b'\n');
    }

    pub fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.results, value)
            .expect("results hold nothing that JSON cannot");
        self.results.push(b'\n');
    }

    pub fn fail_unless(&mut self, success: bool) {
        self.status = self.status.max(if success { Status::Success } else { Status::Failure });
    }

    pub fn error(&mut self, status: Status, error: impl Display) {
        self.errors.push((self.results.len(), format!("error: {error}\n")));
        self.status = self.status.max(status);
    }

    /// A line for standard error that is no error.
    pub fn note(&mut self, note: impl Display) {
        self.errors.push((self.results.len(), format!("{note}\n")));
    }

    /// Some lines that sum up the results. They stay out of what programs read.
    pub fn summary(&mut self, format: Format, text: &str) {
        match format {
            Format::Text => self.text(text),
            Format::Line | Format::Json => self.note(text.trim_end()),
        }
    }

    /// Reports an input that cannot be read.
    pub fn unreadable(&mut self, error: &ReadError, lang: Lang) {
        let message = error.message(lang);
        self.note(say!(lang, "error: {message}", "erreur : {message}"));
        self.status = self.status.max(Status::Invalid);
    }

    /// The same, and in its place among the results. `fields` are the command's own JSON.
    pub fn invalid(&mut self, common: &Common, error: &ReadError, mut fields: serde_json::Value) {
        // What programs read does not follow the locale.
        let (lang, asked) = (common.lang(), common.lang.unwrap_or_default());
        match common.format {
            // On a terminal, the error itself stands in that place.
            Format::Text | Format::Line if io::stdout().is_terminal() => {}
            Format::Text => self.line(&[lang.pick("invalid:", "invalide :"), &error.message(lang)]),
            Format::Line => self.line(&["invalid:", &error.message(asked)]),
            Format::Json => {
                (fields["kind"], fields["error"]) =
                    (json!(error.fault().kind), json!(error.message(asked)));
                self.json(&fields);
            }
        }
        self.unreadable(error, lang);
    }

    pub fn len(&self) -> usize {
        self.results.len()
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Writes it out, and empties it.
    pub fn flush(&mut self) -> io::Result<()> {
        let (mut stdout, mut written) = (io::stdout().lock(), 0);
        for (end, error) in self.errors.drain(..) {
            stdout.write_all(&self.results[written..end])?;
            written = end;
            // Results matter more than errors that nobody is reading.
            let _ = io::stderr().write_all(error.as_bytes());
        }
        stdout.write_all(&self.results[written..])?;
        self.results.clear();
        stdout.flush()
    }

    /// Ends a command that has one result.
    pub fn finish(mut self) -> Result<Status, Error> {
        self.flush()?;
        Ok(self.status)
    }
}
