//! Makes XML from the web safe to parse. No DTD is read, so no entity is ever loaded or expanded.

use crate::read::Fault;

/// The parser recurses on each level of elements.
const DEPTH_LIMIT: usize = 64;

/// The text with its `DOCTYPE` blanked out and HTML's named entities as numbers. Lines keep their
/// numbers, from `first`.
pub(super) fn defused(text: &str, first: usize) -> Result<String, Fault> {
    let (mut out, mut rest, mut depth) = (String::with_capacity(text.len()), text, 0usize);
    while let Some(start) = rest.find(['<', '&']) {
        out += &rest[..start];
        rest = &rest[start..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let len = match rest.as_bytes() {
            [b'&', ..] => {
                let name = rest[1..].bytes().take(32).take_while(u8::is_ascii_alphanumeric).count();
                let len = 1 + name + usize::from(rest[1 + name..].starts_with(';'));
                let decoded = html_escape::decode_html_entities(&rest[..len]);
                if decoded != rest[..len] {
                    out.extend(decoded.chars().map(|c| format!("&#{};", u32::from(c))));
                    rest = &rest[len..];
                    continue;
                }
                len
            }
            _ if rest.starts_with("<!DOCTYPE") => {
                let (doctype, after) = rest.split_at(tag_len(rest));
                out.extend(doctype.chars().map(|c| if c == '\n' { c } else { ' ' }));
                rest = after;
                continue;
            }
            _ if rest.starts_with("<!--") => {
                4 + rest[4..].find("-->").map_or(rest.len() - 4, |at| at + 3)
            }
            _ if rest.starts_with("<![CDATA[") => through("]]>"),
            [_, b'?', ..] => through("?>"),
            [_, b'/', ..] => {
                depth = depth.saturating_sub(1);
                2
            }
            _ => {
                let len = tag_len(rest);
                depth += usize::from(!rest[..len].ends_with("/>"));
                len
            }
        };
        if depth > DEPTH_LIMIT {
            let cause = format!("elements are nested more than {DEPTH_LIMIT} deep");
            return Err(Fault::new(cause).on_line(first + out.matches('\n').count()));
        }
        out += &rest[..len];
        rest = &rest[len..];
    }
    Ok(out + rest)
}

/// The length of the tag that a text starts with. A `>` in quotes or brackets does not end it.
fn tag_len(text: &str) -> usize {
    let (mut quote, mut bracketed) = (None, false);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'[' | b']') => bracketed = byte == b'[',
            (_, b'>') if !bracketed => return at + 1,
            _ => {}
        }
    }
    text.len()
}
