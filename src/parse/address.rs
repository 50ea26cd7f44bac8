//! Addresses that hold a puzzle, whether or not a family can decode them.

use percent_encoding::percent_decode_str;

use super::{Fault, fault, link_words};

/// The players whose addresses stand for a puzzle, however short they are.
const PLAYERS: [&str; 4] =
    ["f-puzzles.com/", "sudokupad.app/", "app.crackingthecryptic.com/", "/penpa-edit/"];

/// No parameter of an ordinary page is as long as this, without a break and in both cases.
const CODE: usize = 48;

/// Whether a word is the address of a puzzle, and not only of the page that one came from.
fn holds_puzzle(word: &str) -> bool {
    let Some((_, place)) = word.split_once("://") else { return false };
    let query = place.split_once(['?', '#']).map_or("", |(_, query)| query);
    // puzz.link and its mirrors write a genre, a width and a height.
    let sizes = query.split('/').skip(1).filter(|part| !part.starts_with("v:")).take(2);
    let is_sized = sizes.filter(|size| size.len() < 4 && size.parse::<u16>().is_ok()).count() == 2;
    let is_code = |run: &str| {
        run.len() >= CODE && run.contains(char::is_lowercase) && run.contains(char::is_uppercase)
    };
    let is_played = |player: &&str| place.split_once(player).is_some_and(|it| it.1.len() > 1);
    is_sized
        || query.starts_with("pzprv3")
        || PLAYERS.iter().any(is_played)
        || query.split(|c: char| !c.is_ascii_alphanumeric() && c != '+').any(is_code)
}

/// The address of a puzzle on a line, unless the line is a comment or the value of a key.
pub(crate) fn find(line: &str) -> Option<&str> {
    let (before, _) = line.split_once("://")?;
    let is_aside = before.trim_start().starts_with(['#', '/']) || before.contains(" \"");
    link_words(line).find(|word| !is_aside && holds_puzzle(word))
}

/// Some part of an address, with `%3A` and the like as the characters that they stand for.
pub(crate) fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// What to report of an address that no family reads.
pub(crate) fn unsupported(address: &str) -> Fault {
    let place = Fault::quote(address.split_once("://").map_or(address, |(_, place)| place));
    fault!(
        "the address {place} is not supported: give the puzzle's cells or clues",
        "l'adresse {place} n'est pas prise en charge : donnez les cases ou les indices de la \
         grille"
    )
}

/// Refuses a line that has a second puzzle beside `word`, as an address or as what `is_id`. The same
/// one may come twice, as it does in a Markdown link.
pub(crate) fn alone(line: &str, word: &str, is_id: impl Fn(&str) -> bool) -> Result<(), Fault> {
    fn code(word: &str) -> &str {
        let query = word.split_once('?').or(word.split_once(".html#"));
        query.map_or(word, |(_, query)| query).trim_end_matches('.')
    }
    let is_another =
        |other: &str| (holds_puzzle(other) || is_id(other)) && code(other) != code(word);
    match link_words(line).any(is_another) {
        true => Err(fault!(
            "this line has two puzzles: give each a line of its own",
            "cette ligne contient deux grilles : donnez à chacune sa ligne"
        )),
        false => Ok(()),
    }
}
