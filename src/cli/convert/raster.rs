//! Reads a PNG as a picture.

use std::collections::BTreeSet;
use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::graph::Value;
use crate::parse::fault;
use crate::read::{Fault, Ink, Picture};

/// The most bytes that the decoded pixels may take.
const PIXEL_LIMIT: usize = 128 << 20;

/// A pixel at least this light is paper.
const PAPER: u32 = 248;

/// The picture, with each cell taken from the pixel at its middle. What is white or transparent is
/// background. With more colours than a puzzle can have, the darker half becomes black.
pub(super) fn read(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Picture, Fault> {
    let bad = |error: png::DecodingError| fault!("bad PNG: {error}", "PNG incorrect : {error}");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(bad)?;
    let len = reader.output_buffer_size().filter(|&len| len <= PIXEL_LIMIT);
    let mut pixels = vec![
        0;
        len.ok_or_else(|| fault!(
            "this PNG is too large to decode",
            "ce PNG est trop grand pour être décodé"
        ))?
    ];
    let frame = reader.next_frame(&mut pixels).map_err(bad)?;
    let (across, down, depth) =
        (frame.width as usize, frame.height as usize, frame.color_type.samples());
    let (width, height) = size.unwrap_or((across, down));
    let ink = |x: usize, y: usize| {
        let (x, y) = ((2 * x + 1) * across / (2 * width), (2 * y + 1) * down / (2 * height));
        let rgb = match pixels[y * frame.line_size + x * depth..][..depth] {
            [_, ..128] | [_, _, _, ..128] | [] => return Ink::None,
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            [grey, ..] => u32::from_be_bytes([0, grey, grey, grey]),
        };
        if Picture::lightness(rgb) < PAPER { Ink::Rgb(rgb) } else { Ink::None }
    };
    let picture = Picture::new(width, height, ink).map_err(|fault| {
        fault!(
            "{fault}: choose its size with `--size`",
            "{fault} : choisissez sa taille avec `--size`",
            fault
        )
    })?;
    let colour = |&ink: &Ink| if let Ink::Rgb(rgb) = ink { Some(rgb) } else { None };
    if picture.cells().iter().filter_map(colour).collect::<BTreeSet<_>>().len() < Value::LIMIT {
        return Ok(picture);
    }
    Picture::new(width, height, |x, y| match ink(x, y) {
        Ink::Rgb(rgb) if Picture::lightness(rgb) < 128 => Ink::Rgb(0),
        _ => Ink::None,
    })
}
