//! Turns bytes into text, for every file that users write.
//!
//! `encoding_rs_io` follows byte order marks. No library tells two of the encodings that Hence promises
//! from a stream, and so those are told here: UTF-16 with no mark, and Latin-1.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Fault, fault};

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// The input without its byte order mark, and as UTF-8 if it was UTF-16.
pub(super) fn stream(mut input: Bytes<'_>) -> io::Result<Bytes<'_>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let unmarked = match head[..] {
        [9..127, 0, 9..127, 0] => Some(UTF_16LE),
        [0, 9..127, 0, 9..127] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(Cursor::new(head).chain(input))))
}

/// One line of a [`stream`]. What is not UTF-8 is Windows' Latin-1.
#[inline]
pub(super) fn line(bytes: Vec<u8>) -> Result<String, Fault> {
    String::from_utf8(bytes).or_else(|error| {
        // Text in an old encoding has no control characters, where binary data soon has one.
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        match error.as_bytes() {
            bytes if bytes.iter().any(is_control) => Err(binary(bytes)),
            bytes => Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()),
        }
    })
}

/// What to report of data that starts thus, and is no text.
pub(super) fn binary(start: &[u8]) -> Fault {
    match start {
        [b'P', b'K', 3, 4, ..] => fault!(
            "this is a zip archive, such as HoDoKu's .hsol or a spreadsheet: save the puzzle as \
             text",
            "ceci est une archive zip, comme un .hsol de HoDoKu ou un classeur : enregistrez la \
             grille en texte"
        ),
        _ => fault!(
            "this is binary data, such as an image, and not text",
            "ce sont des données binaires, comme une image, et non du texte"
        ),
    }
}
