//! The text that people write, before it means anything: lines, lists in brackets, TOML, XML and
//! pictures, and what is wrong with them. Puzzles, order files and experiments all start here.

pub(crate) mod address;
mod decode;
pub(crate) mod export;
mod fault;
mod key;
mod lines;
pub(crate) mod literal;
mod options;
mod paste;
mod picture;
pub(crate) mod pzpr;
pub(crate) mod tatham;
pub(crate) mod toml_file;
pub(crate) mod xml;

pub use fault::{Fault, ReadError};
pub(crate) use fault::{HEIGHT, WIDTH, fault, is_unprintable, json_cause, printable};
pub(crate) use key::key;
pub use lines::Lines;
pub use options::Options;
pub(crate) use paste::{has_no_field, link_words, narrow};
pub use picture::{Ink, Picture};
