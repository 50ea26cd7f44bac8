//! Parses the TOML that users write: puzzle files, order files and experiment files.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Error as _};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error, ValueDeserializer};

use super::key::plain_key;
use super::{Fault, Lines, ReadError};
use crate::plugin::nearest;

/// The largest TOML file.
pub(crate) const SIZE_LIMIT: usize = 1 << 20;

/// The text's table, with its keys as [`key`](super::key) names them.
pub(crate) fn table(text: &str) -> Result<Spanned<DeTable<'_>>, Error> {
    if text.len() > SIZE_LIMIT {
        return Err(Error::custom(format!("it is over the limit of {} MiB", SIZE_LIMIT >> 20)));
    }
    let mut root = DeTable::parse(text)?;
    rename(root.get_mut())?;
    Ok(root)
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    T::deserialize(Deserializer::from(table(text)?))
}

fn rename(table: &mut DeTable<'_>) -> Result<(), Error> {
    for (written, mut value) in std::mem::take(table) {
        let name = plain_key(written.get_ref().to_string());
        rename_within(value.get_mut())?;
        if table.insert(Spanned::new(written.span(), name.clone().into()), value).is_some() {
            return Err(Error::custom(format!("the key {} comes twice", Fault::quote(&name))));
        }
    }
    Ok(())
}

fn rename_within(value: &mut DeValue<'_>) -> Result<(), Error> {
    match value {
        DeValue::Table(table) => rename(table),
        DeValue::Array(list) => list.iter_mut().try_for_each(|item| rename_within(item.get_mut())),
        _ => Ok(()),
    }
}

/// The place and the cause of a fault.
pub(crate) type TomlFault = (Range<usize>, String);

/// The text of a file. `what` it is stands in errors.
pub(crate) fn read(path: &Path, what: &str) -> Result<String, String> {
    let file =
        File::open(path).map_err(|error| Fault::new(format!("cannot read the {what}: {error}")));
    let text = file.and_then(|file| Lines::new(file).verbatim().with_limit(SIZE_LIMIT).rest());
    text.map_err(|fault| ReadError::new(&path.to_string_lossy(), fault).to_string())
}

/// Reads text that states this version, or none.
pub(crate) fn versioned<T: DeserializeOwned>(
    text: &str,
    what: &str,
    ours: u32,
) -> Result<T, TomlFault> {
    let table = table(text).map_err(syntax)?;
    // It is read first and alone, since a later version may have keys that this one refuses.
    if let Some(stated) = table.get_ref().get("version") {
        let version = u32::deserialize(ValueDeserializer::from(stated.clone())).map_err(syntax)?;
        if version != ours {
            let cause =
                format!("this {what} is in format {version}, and this Hence reads format {ours}");
            return Err((stated.span(), cause));
        }
    }
    T::deserialize(Deserializer::from(table)).map_err(syntax)
}

/// Serde quotes an unknown name, and then the known ones.
pub(crate) fn syntax(error: Error) -> TomlFault {
    let mut cause = error.message().to_owned();
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    if cause.starts_with("unknown ")
        && let Some(near) = quoted.next().and_then(|name| nearest(name, quoted))
    {
        cause += &format!(" (did you mean `{near}`?)");
    }
    (error.span().unwrap_or(0..0), cause)
}

/// Gives a fault its line and column in this text.
pub(crate) fn locate(text: &str, (span, cause): TomlFault) -> Fault {
    Fault::new(cause).after(&text[..text.floor_char_boundary(span.start)], 1)
}

/// `source:line:column: cause`
pub(crate) fn report(source: &str, text: &str, fault: TomlFault) -> String {
    ReadError::new(source, locate(text, fault)).to_string()
}
