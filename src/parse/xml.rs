//! Parses XML from the web. No DTD is read, so no entity is ever loaded or expanded.

use roxmltree::{Document, Node, ParsingOptions};

use super::{Fault, Lines, fault};
use crate::language::phrase;

/// The most elements and texts in one document.
const NODE_LIMIT: u32 = 1_500_000;

const ATTRIBUTE_LIMIT: usize = 64;

/// The parser recurses on each level of elements.
const DEPTH_LIMIT: usize = 64;

/// Where a document's lines lie in its file.
pub(crate) struct LineNumbers {
    first: usize,
    breaks: Vec<usize>,
}

impl LineNumbers {
    pub fn line(&self, node: Node<'_, '_>) -> usize {
        self.first + self.breaks.partition_point(|&at| at < node.range().start)
    }
}

/// Gives `read` the root of the document that starts `skip` lines on.
pub(crate) fn parse<T>(
    lines: &mut Lines<'_>,
    skip: usize,
    read: impl FnOnce(Node<'_, '_>, &LineNumbers) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let (first, text) = (lines.number() + skip, lines.peek_rest(skip));
    let text = defused(text.trim_start(), first)?;
    let options = ParsingOptions { nodes_limit: NODE_LIMIT, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|error| {
        if error == roxmltree::Error::NodesLimitReached {
            return fault!(
                "this XML is over the limit of {NODE_LIMIT} nodes",
                "ce XML dépasse la limite de {NODE_LIMIT} nœuds"
            )
            .on_line(first);
        }
        let (message, place) = (error.to_string(), error.pos());
        let detail = message.replace(&format!(" at {place}"), "");
        let cause = phrase!("bad XML: {detail:.200}", "XML incorrect : {detail:.200}");
        match message.contains(&place.to_string()) {
            true => Fault::from(cause).at(first + place.row as usize - 1, place.col as usize),
            false => Fault::from(cause).on_line(first + text.trim_end().matches('\n').count()),
        }
    })?;
    let breaks = text.match_indices('\n').map(|(at, _)| at).collect();
    read(document.root_element(), &LineNumbers { first, breaks })
}

/// The text with its `DOCTYPE` blanked out and HTML's named entities as numbers. Lines keep their
/// numbers, from `first`.
fn defused(text: &str, first: usize) -> Result<String, Fault> {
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
                // The parser compares each attribute of an element with all the others.
                if rest[..len].matches('=').nth(ATTRIBUTE_LIMIT).is_some() {
                    let cause = phrase!(
                        "an element has more than {ATTRIBUTE_LIMIT} attributes",
                        "un élément a plus de {ATTRIBUTE_LIMIT} attributs"
                    );
                    return Err(Fault::from(cause).on_line(first + out.matches('\n').count()));
                }
                depth += usize::from(!rest[..len].ends_with("/>"));
                len
            }
        };
        if depth > DEPTH_LIMIT {
            let cause = phrase!(
                "elements are nested more than {DEPTH_LIMIT} deep",
                "des éléments sont imbriqués sur plus de {DEPTH_LIMIT} niveaux"
            );
            return Err(Fault::from(cause).on_line(first + out.matches('\n').count()));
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
