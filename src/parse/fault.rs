//! What is wrong with an input, and where.

use std::{fmt, io};

use crate::Lang;
use crate::graph::GraphError;
use crate::language::{Phrase, Term, Worded};

pub(crate) const WIDTH: Term = ["width", "largeur"];
pub(crate) const HEIGHT: Term = ["height", "hauteur"];

/// Makes a [`Fault`] of what `phrase!` takes.
macro_rules! fault {
    ($($phrase:tt)*) => {
        $crate::parse::Fault::from($crate::language::phrase!($($phrase)*))
    };
}

pub(crate) use fault;

/// A cause and its place, as a family reports it.
#[derive(Clone, Debug, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong, in English.
    pub cause: String,
    /// The line, from 1.
    pub line: Option<usize>,
    /// The column, in characters from 1.
    pub column: Option<usize>,
    /// The family that the input was taken for.
    pub kind: Option<&'static str>,
    phrase: Phrase,
}

/// Faults are equal by what is public of them.
impl PartialEq for Fault {
    fn eq(&self, other: &Fault) -> bool {
        (&self.cause, self.line, self.column, self.kind)
            == (&other.cause, other.line, other.column, other.kind)
    }
}

/// Whether a character would command a terminal, or turn the text around it back to front.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text from an input, with escapes for what must not reach a terminal.
pub(crate) fn printable(text: &str) -> String {
    let escape = |c: char| if is_unprintable(c) { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// serde_json's message, without the place that it appends.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Fault::new(cause.chars().take(200).collect::<String>()).cause
}

impl Fault {
    /// A fault with no place yet, in the same words for every language.
    pub fn new(cause: impl AsRef<str>) -> Fault {
        Fault::worded(|_| cause.as_ref().to_owned())
    }

    /// A fault with no place yet, in the words that `cause` gives for each language.
    ///
    /// ```
    /// use hence::{Lang, read::Fault, say};
    ///
    /// let fault = Fault::worded(|lang| say!(lang, "it has no sign", "il n'y a aucun signe"));
    /// assert_eq!(fault.cause, "it has no sign");
    /// assert_eq!(fault.cause_in(Lang::Fr), "il n'y a aucun signe");
    /// ```
    pub fn worded(cause: impl Fn(Lang) -> String) -> Fault {
        let phrase = Phrase::new(|lang| printable(&cause(lang)));
        Fault { cause: phrase.words(Lang::En), line: None, column: None, kind: None, phrase }
    }

    pub(crate) fn cannot_open(error: io::Error) -> Fault {
        fault!("cannot open it: {error}", "ouverture impossible : {error}", error)
    }

    pub(crate) fn cannot_read(error: io::Error) -> Fault {
        fault!("cannot read it: {error}", "lecture impossible : {error}", error)
    }

    /// A grid, or a row, has too few or too many cells.
    pub(crate) fn cell_count(found: usize, expected: usize) -> Fault {
        fault!(
            "{found} cells found, {expected} expected",
            "{found} cases trouvées au lieu de {expected}"
        )
    }

    /// What is wrong, in this language. A `cause` that has been changed since is given as it is.
    pub fn cause_in(&self, lang: Lang) -> &str {
        if self.cause == self.phrase.get(Lang::En) { self.phrase.get(lang) } else { &self.cause }
    }

    /// Gives it another cause, in the same place.
    pub(crate) fn reworded(&self, cause: Phrase) -> Fault {
        Fault { line: self.line, column: self.column, kind: self.kind, ..cause.into() }
    }

    /// Puts it on a line, unless it has one.
    pub fn on_line(self, line: usize) -> Fault {
        Fault { line: self.line.or(Some(line)), ..self }
    }

    /// Puts it at a line and column.
    pub fn at(self, line: usize, column: usize) -> Fault {
        Fault { line: Some(line), column: Some(column), ..self }
    }

    /// Puts it just after the text `before`, whose first line has this number.
    pub(crate) fn after(self, before: &str, line: usize) -> Fault {
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        self.at(line + before.matches('\n').count(), column)
    }

    /// Drops its place, which was in some part of the input and not in the whole.
    pub(crate) fn unplaced(self) -> Fault {
        Fault { line: None, column: None, ..self }
    }

    /// Says which key it lies under.
    pub(crate) fn under(self, key: &str) -> Fault {
        fault!("`{key}`: {fault}", "`{key}` : {fault}", fault = self)
    }

    /// Says which family the input was taken for.
    pub(crate) fn of(self, kind: &'static str) -> Fault {
        Fault { kind: Some(kind), ..self }
    }

    /// The start of some text from the input, short enough to quote in a cause.
    pub fn quote(text: &str) -> String {
        let start: String = text.chars().take(24).collect();
        format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
    }
}

impl From<GraphError> for Fault {
    fn from(error: GraphError) -> Fault {
        error.0.into()
    }
}

impl From<Phrase> for Fault {
    fn from(cause: Phrase) -> Fault {
        Fault::worded(|lang| cause.words(lang))
    }
}

impl Worded for Fault {
    fn words(&self, lang: Lang) -> String {
        self.cause_in(lang).to_owned()
    }
}

/// A [`Fault`] in a named input. It prints as `file:line:column: cause`, in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError(Box<(String, Fault)>);

impl ReadError {
    /// Ties a fault to the name of its input.
    pub fn new(input: &str, fault: Fault) -> ReadError {
        ReadError(Box::new((printable(input), fault)))
    }

    /// What is wrong, and where in the input.
    pub fn fault(&self) -> &Fault {
        &self.0.1
    }

    /// `file:line:column: cause`, in this language.
    pub fn message(&self, lang: Lang) -> String {
        let (input, fault) = &*self.0;
        let numbers = [fault.line, fault.column].into_iter().flatten();
        let place = numbers.fold(input.clone(), |place, number| format!("{place}:{number}"));
        format!("{place}: {}", fault.cause_in(lang))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}
