//! What is wrong with an input, and where.

use std::fmt;

use crate::graph::GraphError;

/// A cause and its place, as a family reports it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub cause: String,
    /// The line, from 1.
    pub line: Option<usize>,
    /// The column, in characters from 1.
    pub column: Option<usize>,
    /// The family that the input was taken for.
    pub kind: Option<&'static str>,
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
    /// A fault with no place yet.
    pub fn new(cause: impl AsRef<str>) -> Fault {
        Fault { cause: printable(cause.as_ref()), line: None, column: None, kind: None }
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
        Fault::new(format!("`{key}`: {}", self.cause))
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
        Fault::new(error.to_string())
    }
}

/// A [`Fault`] in a named input. It prints as `file:line:column: cause`.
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
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (input, fault) = &*self.0;
        f.write_str(input)?;
        for number in [fault.line, fault.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        write!(f, ": {}", fault.cause)
    }
}
