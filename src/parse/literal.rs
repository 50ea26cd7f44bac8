//! Lists and objects in brackets: JSON, and the looser forms that programs hold and print.
//!
//! Beyond JSON it takes comments, trailing commas, single quotes, bare words, `None`, tuples, C's
//! braces, items parted by spaces, and rows parted by semicolons. Keys come out as [`key`](super::key) names them.

use serde_json::{Map, Value as Json};

use super::key::plain_key;
use super::{Fault, Lines, fault, narrow};
use crate::language::{Phrase, phrase};

/// How deeply brackets may nest. serde_json, which reads traces, has the same limit.
const DEPTH_LIMIT: usize = 128;

/// How much memory one record may take once it is parsed.
const WEIGHT_LIMIT: usize = 128 << 20;

const OPENERS: [char; 3] = ['[', '{', '('];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const NOTHING: [&str; 8] = ["null", "none", "nil", "nan", "na", "undefined", "nothing", "missing"];

/// Where a line opens a list or an object, and the name that it gives to it, as in `board = [`.
///
/// One short list that closes on its line is left alone, since it may be a row of a grid.
pub(crate) fn opening(line: &str) -> Option<(usize, &str)> {
    let head = &line[..line.floor_char_boundary(200)];
    let mut openers = head.match_indices(OPENERS);
    let (start, _) = openers.find(|&(start, _)| {
        let (before, rest) = (head[..start].trim(), &line[start..line.floor_char_boundary(4096)]);
        let assigned = before.contains('=') || before.contains("<-") || before.ends_with(':');
        let called = before.ends_with('(') || before == "vec!";
        let is_call = rest.starts_with('(') && head[..start].ends_with(char::is_alphanumeric);
        let is_comment = before.starts_with('#') || before.contains("//");
        let placed = before.is_empty() || (assigned || called) && !is_comment;
        // A link that starts after a quote lies in one of the strings.
        let is_link = head[start..].split_once("](http").is_some_and(|(text, _)| {
            !text[..text.rfind('[').unwrap_or(text.len())].contains(QUOTES)
        });
        placed
            && !is_call
            && !is_link
            && !is_type(rest)
            && !before.contains(QUOTES)
            && holds_data(rest)
    })?;
    let target = head[..start].split(['=', ':', '<']).next().unwrap_or_default();
    let mut words = target.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    Some((start, words.find(|word| word.starts_with(char::is_alphabetic)).unwrap_or_default()))
}

/// Whether these brackets belong to a type, as Go's `[9][9]int{` do.
fn is_type(text: &str) -> bool {
    let name = text.trim_start_matches(|c: char| c.is_ascii_digit() || "[].".contains(c));
    text[..text.len() - name.len()].ends_with(']')
        && name.starts_with(char::is_alphabetic)
        && name.trim_start_matches(char::is_alphanumeric).starts_with('{')
}

fn holds_data(text: &str) -> bool {
    let inside = text[1..].trim_start();
    let item = inside.trim_start_matches("vec!").trim_start_matches(['[', '{', '(', ' ']);
    let word = &item[..item.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(item.len())];
    let after = item.trim_start_matches(QUOTES).trim_start_matches(char::is_alphanumeric);
    let is_key = after.trim_start_matches(QUOTES).trim_start().starts_with(':');
    let is_data = item.is_empty()
        || item.starts_with(QUOTES)
        || item.starts_with(|c: char| c.is_ascii_digit() || ".-]/#".contains(c))
        || NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(word));
    let long_string = item.starts_with(QUOTES) && !item.chars().skip(1).take(4).any(|c| c == ',');
    text.starts_with('{') && (is_key || inside.starts_with('}'))
        || is_data
            && !inside.starts_with(']')
            && (item.len() < inside.len()
                || long_string && item.chars().skip(1).take(4).all(|c| !QUOTES.contains(&c))
                || nesting(text) > 0
                || text.matches(',').nth(30).is_some())
}

/// How many more brackets a line opens than it closes. Strings and comments end with their line.
fn nesting(line: &str) -> isize {
    let (mut depth, mut quote, mut bytes) = (0, None, line.bytes().peekable());
    while let Some(byte) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'#') => break,
            (_, b'/') if bytes.peek() == Some(&b'/') => break,
            (_, b'{' | b'[' | b'(') => depth += 1,
            (_, b'}' | b']' | b')') => depth -= 1,
            _ => {}
        }
    }
    depth
}

/// The text of the next object, and the number of its first line.
pub(crate) fn next_object(lines: &mut Lines<'_>) -> Option<(usize, String)> {
    while lines.peek(0)?.trim().is_empty() {
        lines.advance();
    }
    Some((lines.number(), take_record(lines, 0)?))
}

/// Takes the lines of the record that opens `start` bytes into the next line.
///
/// It runs until its brackets close; past the limit there is none. An object that starts as a line
/// of JSON Lines does also ends before the next, or before a line with no mark of JSON, so one
/// damaged line does not swallow those after it.
pub(crate) fn take_record(lines: &mut Lines<'_>, start: usize) -> Option<String> {
    let mut text = lines.take()?;
    let first = text[start..].trim();
    let compact = first.starts_with("{\"");
    // A line that closes as it opens is taken as whole, which spares a pass over long lines.
    let mut depth = if compact && first.ends_with('}') { 0 } else { nesting(first) };
    let goes_on = |line: &str| {
        let is_bare = !line.contains(['"', '\'', ',', '[', ']', '}']) && line.trim().len() > 3;
        !line.starts_with('{') && (!is_bare || line.starts_with(char::is_whitespace))
    };
    let mut taken = text.len();
    while depth > 0 {
        lines.has_room(taken).then_some(())?;
        let Some(line) = lines.peek(0).filter(|line| !compact || goes_on(line)) else {
            break;
        };
        (depth, taken) = (depth + nesting(line), taken + line.len() + size_of::<String>());
        text.extend(["\n", line]);
        lines.advance();
    }
    Some(text)
}

/// Reads what opens `start` bytes into `text`, whose first line has the number `line`.
pub(crate) fn parse(text: &str, start: usize, line: usize) -> Result<Json, Fault> {
    let mut parser = Parser { rest: &text[start..], weight: 0 };
    let read = parser.value(0).and_then(|json| {
        parser.skip();
        parser.rest = parser.rest.trim_start_matches([',', ';', ' ']);
        let more = parser.rest.starts_with(OPENERS);
        if more {
            Err(phrase!(
                "another record starts on this line",
                "un autre enregistrement commence sur cette ligne"
            ))
        } else {
            Ok(json)
        }
    });
    read.map_err(|cause| {
        let before = text[..text.len() - parser.rest.len()].trim_end_matches('\n');
        fault!("bad JSON: {cause}", "JSON incorrect : {cause}", cause).after(before, line)
    })
}

struct Parser<'t> {
    rest: &'t str,
    /// About how many bytes the values so far take.
    weight: usize,
}

impl<'t> Parser<'t> {
    /// Passes spaces and comments.
    fn skip(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'/', b'/', ..] | [b'#', b' ' | b'\n' | b'a'..=b'z', ..] => "\n",
                _ => return,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.skip();
        self.rest.strip_prefix(mark).inspect(|rest| self.rest = rest).is_some()
    }

    fn weigh(&mut self, bytes: usize) -> Result<(), Phrase> {
        self.weight += bytes;
        if self.weight > WEIGHT_LIMIT {
            return Err(phrase!(
                "once read, it is over the limit of {limit} MiB",
                "une fois lu, il dépasse la limite de {limit} Mio",
                limit = WEIGHT_LIMIT >> 20
            ));
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Json, Phrase> {
        self.skip();
        self.weigh(size_of::<Json>())?;
        if self.rest.starts_with(QUOTES) {
            return self.string().map(Json::String);
        }
        let word = self.word();
        // A word before a bracket is a call, as in `array([`.
        let close = match self.rest.as_bytes().first() {
            Some(b'[') => ']',
            Some(b'(') => ')',
            Some(b'{') => '}',
            _ if word.is_empty() => return Err(self.unexpected()),
            _ => return self.weigh(16).map(|()| scalar(word)),
        };
        if word.starts_with(|c: char| !c.is_alphabetic()) {
            return Err(self.unexpected());
        } else if depth == DEPTH_LIMIT {
            return Err(phrase!(
                "brackets are nested more than {DEPTH_LIMIT} deep",
                "des crochets sont imbriqués sur plus de {DEPTH_LIMIT} niveaux"
            ));
        }
        self.rest = &self.rest[1..];
        if close == '}' && self.key_follows() {
            self.object(depth + 1)
        } else {
            self.list(close, depth + 1)
        }
    }

    fn word(&mut self) -> &'t str {
        let ends = |c: char| c.is_whitespace() || "[]{}(),;:\"'".contains(c);
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn unexpected(&self) -> Phrase {
        match self.rest.chars().next() {
            Some(mark) => phrase!("`{mark}` is out of place", "`{mark}` n'est pas à sa place"),
            None => phrase!("it is cut short", "il est tronqué"),
        }
    }

    fn string(&mut self) -> Result<String, Phrase> {
        let mut chars = self.rest.char_indices();
        let (open, mut escapes) = (chars.next().map_or('"', |first| first.1), false);
        let closes = |c: char| c == open || !open.is_ascii() && QUOTES[2..].contains(&c);
        let (end, close) = loop {
            match chars.next() {
                None | Some((_, '\n')) => {
                    return Err(phrase!("this string is cut short", "cette chaîne est tronquée"));
                }
                Some((_, '\\')) => escapes = chars.next().is_some(),
                Some((end, close)) if closes(close) => break (end, close),
                Some(_) => {}
            }
        };
        let text = &self.rest[open.len_utf8()..end];
        let text = match escapes && open == '"' {
            true => serde_json::from_str(&self.rest[..=end]).map_err(|_| {
                phrase!(
                    "this string has a bad escape: a backslash is written `\\\\`",
                    "cette chaîne a un échappement incorrect : une barre oblique inverse s'écrit \
                     `\\\\`"
                )
            })?,
            false => text.replace("\\n", "\n").replace("\\'", "'").replace("\\\\", "\\"),
        };
        self.rest = &self.rest[end + close.len_utf8()..];
        self.weigh(text.len().max(32)).map(|()| text)
    }

    fn key(&mut self) -> Result<String, Phrase> {
        self.skip();
        if self.rest.starts_with(QUOTES) { self.string() } else { Ok(self.word().to_owned()) }
    }

    fn key_follows(&mut self) -> bool {
        let rest = self.rest;
        let follows = self.eat('}') || self.key().is_ok() && self.eat(':');
        self.rest = rest;
        follows
    }

    fn object(&mut self, depth: usize) -> Result<Json, Phrase> {
        let mut object = Map::new();
        self.weigh(640)?;
        while !self.eat('}') {
            let (place, written) = (self.rest, self.key()?);
            if !self.eat(':') {
                return Err(self.unexpected());
            }
            let name = plain_key(written);
            if object.contains_key(&name) {
                self.rest = place;
                return Err(phrase!(
                    "the key {name} comes twice",
                    "la clé {name} figure deux fois",
                    name = Fault::quote(&name)
                ));
            }
            self.weigh(128)?;
            object.insert(name, self.value(depth)?);
            self.eat(',');
        }
        Ok(object.into())
    }

    fn list(&mut self, close: char, depth: usize) -> Result<Json, Phrase> {
        let (mut rows, mut items) = (Vec::new(), Vec::new());
        // A short list is moved to room of its own size, since shrinking it would leave a hole.
        let done = |items: &mut Vec<Json>| match items.len() {
            len @ ..64 => {
                let mut exact = Vec::with_capacity(len);
                exact.append(items);
                Json::Array(exact)
            }
            _ => Json::Array(std::mem::take(items)),
        };
        self.weigh(16)?;
        while !self.eat(close) {
            items.push(self.value(depth)?);
            if !self.eat(',') && self.eat(';') {
                self.weigh(48)?;
                rows.push(done(&mut items));
            }
        }
        if rows.is_empty() {
            return Ok(done(&mut items));
        }
        rows.extend((!items.is_empty()).then(|| done(&mut items)));
        Ok(rows.into())
    }
}

fn scalar(word: &str) -> Json {
    let word: String = word.chars().map(narrow).collect();
    let is = |name: &&str| name.eq_ignore_ascii_case(&word);
    if let Some(number) = whole_number(&word) {
        number.into()
    } else if NOTHING.iter().any(is) {
        Json::Null
    } else if ["true", "false"].iter().any(is) {
        is(&"true").into()
    } else {
        // A row of digits may start with zeros, and is longer than any number.
        let is_fraction = word.len() < 24 && word.contains(['.', 'e', 'E']);
        word.parse().ok().filter(|_| is_fraction).map_or(Json::String(word), Json::Number)
    }
}

/// The value of `7`, or of `7.0` and `7.00E+00` as spreadsheets and numerical programs write it.
pub(crate) fn whole_number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word).as_bytes();
    match digits {
        [b'0', b'0'..=b'9', ..] | [] | [b'.' | b'+', ..] => None,
        _ if digits.iter().all(u8::is_ascii_digit) => word.parse().ok(),
        _ => {
            word.parse().ok().filter(|n: &f64| n.fract() == 0.0 && n.abs() < 1e9).map(|n| n as i64)
        }
    }
}
