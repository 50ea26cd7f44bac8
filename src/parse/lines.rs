//! Cuts an input into numbered lines of text, with lookahead.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem::take;

use super::decode::{self, Bytes};
use super::{Fault, fault, paste};

/// The most text that may be looked at before it is consumed, and so the longest line.
const LOOKAHEAD_LIMIT: usize = 16 << 20;

/// The lines of an input, without their endings.
///
/// UTF-8, UTF-16 and Windows' Latin-1 are decoded. LF, CRLF and CR all end a line. The quoting of
/// mail, forums and Markdown gives way to spaces, and full-width forms to their ASCII twins.
/// Binary data, an overlong line or a failed read ends the lines early, and the reader reports it.
pub struct Lines<'a> {
    input: BufReader<Bytes<'a>>,
    ahead: VecDeque<String>,
    ahead_bytes: usize,
    limit: usize,
    /// A consumed line's buffer, kept for the next.
    spare: Vec<u8>,
    consumed: usize,
    bytes: u64,
    after_return: bool,
    ended: bool,
    /// Whether lines are left as they were written, with any quoting.
    verbatim: bool,
    fault: Option<Fault>,
    /// The header of the table that is being read, for a family to keep between puzzles.
    pub(crate) header: String,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        Lines {
            input: BufReader::with_capacity(1 << 16, Box::new(input)),
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            limit: LOOKAHEAD_LIMIT,
            spare: Vec::new(),
            consumed: 0,
            bytes: 0,
            after_return: false,
            ended: false,
            verbatim: false,
            fault: None,
            header: String::new(),
        }
    }

    /// Leaves each line as it was written.
    pub(crate) fn verbatim(self) -> Self {
        Lines { verbatim: true, ..self }
    }

    /// Sets how long a record may be.
    pub(crate) fn with_limit(self, limit: usize) -> Self {
        Lines { limit, ..self }
    }

    /// The line that is `ahead` lines on, without consuming it.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<&str> {
        while self.ahead.len() <= ahead && !self.ended {
            match self.read_line() {
                Ok(Some(line)) => {
                    self.ahead_bytes += line.len() + size_of::<String>();
                    self.ahead.push_back(line);
                }
                Ok(None) => self.ended = true,
                Err(fault) => (self.ended, self.fault) = (true, Some(fault)),
            }
        }
        self.ahead.get(ahead).map(String::as_str)
    }

    /// Consumes the next line.
    #[inline]
    pub fn advance(&mut self) {
        if let Some(line) = self.take() {
            self.spare = line.into_bytes();
        }
    }

    /// Consumes the next line, and returns it.
    #[inline]
    pub fn take(&mut self) -> Option<String> {
        self.peek(0)?;
        let line = self.ahead.pop_front()?;
        self.ahead_bytes -= line.len() + size_of::<String>();
        self.consumed += 1;
        Some(line)
    }

    /// Consumes so many lines.
    pub(crate) fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| self.advance());
    }

    /// All the text from `ahead` lines on, without consuming it.
    pub(crate) fn peek_rest(&mut self, ahead: usize) -> String {
        (ahead..).map_while(|rank| self.peek(rank).map(|line| [line, "\n"].concat())).collect()
    }

    /// For a format with one puzzle to a line: reads the next line that is neither blank nor a `#`
    /// comment, and puts any fault on that line.
    pub fn record<T>(
        &mut self,
        read: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Option<Result<T, Fault>> {
        loop {
            let (number, line) = (self.number(), self.take()?);
            if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
                return Some(read(line.trim()).map_err(|fault| fault.on_line(number)));
            }
        }
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.consumed + 1
    }

    /// How many bytes have been decoded.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Whether more text is at hand, so that asking for it is unlikely to wait.
    pub(crate) fn is_ready(&self) -> bool {
        !self.ahead.is_empty() || self.input.buffer().len() > usize::from(self.after_return)
    }

    /// Whether a record of which `taken` bytes are consumed may go on. If not, the lines end.
    pub(crate) fn has_room(&mut self, taken: usize) -> bool {
        if taken > self.limit {
            self.ahead.clear();
            (self.ahead_bytes, self.ended) = (0, true);
            self.fault = Some(self.too_long().on_line(self.number()));
        }
        taken <= self.limit
    }

    fn too_long(&self) -> Fault {
        fault!(
            "this record is over the limit of {limit} MiB",
            "cet enregistrement dépasse la limite de {limit} Mio",
            limit = self.limit >> 20
        )
    }

    /// All that is left, as one record.
    pub(crate) fn rest(mut self) -> Result<String, Fault> {
        let mut text = String::new();
        while self.has_room(text.len())
            && let Some(line) = self.peek(0)
        {
            text.extend([line, "\n"]);
            self.advance();
        }
        self.fault.map_or(Ok(text), Err)
    }

    /// Why the lines ended early, once a reader has come up against that end.
    pub(crate) fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    fn read_line(&mut self) -> Result<Option<String>, Fault> {
        let number = self.consumed + self.ahead.len() + 1;
        if number == 1 {
            let raw = std::mem::replace(self.input.get_mut(), Box::new(io::empty()));
            *self.input.get_mut() = decode::stream(raw).map_err(Fault::cannot_read)?;
        }
        let mut line = take(&mut self.spare);
        line.clear();
        loop {
            let chunk = match self.input.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(chunk) => chunk,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Fault::cannot_read(error)),
            };
            let skip = usize::from(take(&mut self.after_return) && chunk[0] == b'\n');
            let end = memchr::memchr3(b'\n', b'\r', 0, &chunk[skip..]).map(|end| end + skip);
            line.extend_from_slice(&chunk[skip..end.unwrap_or(chunk.len())]);
            let (ending, used) =
                (end.map(|end| chunk[end]), end.map_or(chunk.len(), |end| end + 1));
            self.input.consume(used);
            self.bytes += used as u64;
            self.after_return = ending == Some(b'\r');
            if ending == Some(0) {
                return Err(decode::binary(&line).on_line(number));
            }
            if self.ahead_bytes + line.len() > self.limit {
                return Err(self.too_long().on_line(number));
            }
            if ending.is_some() {
                break;
            }
        }
        let line = decode::line(line).map_err(|fault| fault.on_line(number))?;
        Ok(Some(if paste::is_plain(&line) { line } else { self.unquoted(line) }))
    }

    fn unquoted(&mut self, line: String) -> String {
        // In XML, `>` and tags mean what they say.
        self.verbatim |= ["<?xml", "<puzzle"].iter().any(|tag| line.trim_start().starts_with(tag));
        match self.verbatim {
            true if paste::is_fence(&line) => String::new(),
            true => line,
            false => paste::restore(line),
        }
    }
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number()).finish_non_exhaustive()
    }
}
