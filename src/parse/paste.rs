//! Undoes what mail, forums, Markdown and word processors do to a line.
//!
//! Quoting gives way to spaces, so that what is left keeps its columns.

/// The tags that forums and web pages put around a grid.
const TAGS: [&str; 10] =
    ["code", "quote", "pre", "tt", "b", "font", "spoiler", "br", "p", "blockquote"];

/// Whether a line plainly needs none of this, as the lines of a batch do not.
#[inline]
pub(super) fn is_plain(line: &str) -> bool {
    let (first, last) = (line.bytes().next(), line.bytes().next_back());
    matches!(first, None | Some(b'0'..=b'9' | b'.' | b'{'))
        && matches!(last, None | Some(b'0'..=b'9' | b'.' | b'}'))
        && line.is_ascii()
}

/// Whether a line is the fence of a block of code.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let tilde = line.strip_prefix("~~~").filter(|rest| !rest.starts_with('~'));
    let name = line.strip_prefix("```").map(|rest| rest.trim_start_matches('`')).or(tilde);
    name.is_some_and(|name| name.trim().chars().all(|c| c.is_ascii_alphabetic() || c == '+'))
}

pub(super) fn restore(line: String) -> String {
    let mut line = if line.is_ascii() { line } else { plain_characters(&line) };
    let mut start = 0;
    loop {
        let rest = line[start..].trim_start_matches(' ');
        // `>:` declares a colour in a nonogram's palette.
        let quote = (rest.starts_with('>') && !rest.starts_with(">:")).then_some(1);
        let tag = || rest.bytes().take(200).position(|c| b"]>".contains(&c)).map(|end| end + 1);
        match quote.or_else(|| tag().filter(|&len| is_tag(&rest[..len]))) {
            Some(len) => start = line.len() - rest.len() + len,
            None => break,
        }
    }
    let mut end = line.len();
    loop {
        let rest = line[start..end].trim_end_matches([' ', '\u{1a}']);
        let open = rest.bytes().rev().take(16).position(|c| b"[<".contains(&c));
        match open.map(|back| rest.len() - back - 1).filter(|&open| is_tag(&rest[open..])) {
            Some(open) => end = start + open,
            // DOS ends a file with Ctrl-Z.
            None if line[start..end].ends_with('\u{1a}') => end = start + rest.len(),
            None => break,
        }
    }
    line.truncate(if is_fence(&line[start..end]) { start } else { end });
    if start > 0 {
        line.replace_range(..start, &" ".repeat(line[..start].chars().count()));
    }
    // A lone backquote, or one in a string, can be a symbol.
    if line.matches('`').count() > 1 && !line.contains('"') {
        line = line.replace('`', " ");
    }
    line
}

fn is_tag(text: &str) -> bool {
    let inside = (text.strip_prefix('[').and_then(|text| text.strip_suffix(']')))
        .or_else(|| text.strip_prefix('<')?.strip_suffix('>'));
    let name = inside.and_then(|inside| inside.trim_matches('/').split([' ', '=', ':']).next());
    name.is_some_and(|name| TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)))
}

/// The ASCII twin of a full-width form or of an unusual space.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '。' => '.',
        '、' => ',',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

fn plain_characters(line: &str) -> String {
    let count = |test: fn(char) -> bool| line.chars().filter(|&c| test(c)).count();
    let (letters, digits) = (count(char::is_lowercase), count(char::is_numeric));
    let (mut out, mut quoted, mut escaped) = (String::with_capacity(line.len()), false, false);
    for c in line.chars() {
        // A title keeps its typography: in quotes after a key, or in a line of words.
        quoted ^= c == '"' && !escaped && letters > 0;
        escaped = c == '\\' && !escaped;
        match c {
            _ if quoted => out.push(c),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '…' if digits >= letters => out += "...",
            '\u{2010}'..='\u{2015}' | '−' if digits >= letters => out.push('-'),
            '“' | '”' | '„' if digits >= letters => out.push('"'),
            '‘' | '’' if digits >= letters => out.push('\''),
            _ => out.push(narrow(c)),
        }
    }
    out
}

/// The words of a line, as an address or a game ID stands among them: in a sentence, in brackets or
/// in a Markdown link.
pub(crate) fn link_words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| {
        c.is_whitespace() || matches!(c, '<' | '>' | '(' | ')' | '[' | ']' | '"' | '\'')
    });
    words.map(|word| word.trim_end_matches([',', ';', '!']))
}

/// Whether a line has nothing but spaces and separators, as a spreadsheet's empty row has.
pub(crate) fn has_no_field(line: &str) -> bool {
    line.chars().all(|c| matches!(c, ',' | ';' | '"') || c.is_whitespace())
}
