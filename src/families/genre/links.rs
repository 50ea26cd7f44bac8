//! Finds a genre's addresses and IDs on a line, and settles whose an ID is.

use std::borrow::Cow;

use super::family::Pencil;
use super::{Clues, Code, Genre};
use crate::parse::pzpr::Address;
use crate::parse::tatham::leading_number;
use crate::parse::{Fault, address, fault, link_words};

/// Some clues, or a fault with how many characters of its word lead up to it.
type Decoded = Result<Clues, (usize, Fault)>;

/// A word that holds a puzzle.
pub(super) struct Link<'a> {
    word: &'a str,
    decoded: Decoded,
    /// Whether it says which genre it is for, as an address does.
    pub is_named: bool,
}

/// The parts of an ID such as `7x7t0:3a3`, alone or at the end of the address of its game.
struct Id<'a> {
    game: Option<&'a str>,
    width: usize,
    /// A square grid may give one side.
    height: Option<usize>,
    flags: &'a str,
    /// There is none after the `#` of a seed.
    body: Option<&'a str>,
}

impl<'a> Id<'a> {
    fn of(word: &'a str) -> Option<Id<'a>> {
        let (page, id) = word.split_once(".html#").unwrap_or(("", word));
        let (width, rest) = leading_number(id)?;
        let height = rest.strip_prefix('x').and_then(leading_number);
        let rest = height.map_or(rest, |height| height.1);
        let (flags, rest) = rest.split_at(rest.find([':', '#'])?);
        let game = page.rsplit('/').next().filter(|game| !game.is_empty());
        let (height, body) = (height.map(|height| height.0), rest.strip_prefix(':'));
        flags.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(Id {
            game,
            width,
            height,
            flags,
            body,
        })
    }

    /// Whether it has the look of this genre's.
    fn suits(&self, genre: &dyn Genre) -> bool {
        let (about, body) = (genre.about(), self.body.filter(|body| !body.is_empty()));
        about.game.is_some()
            && about.is_square == self.height.is_none()
            && body.is_some_and(|body| genre.takes_id(self.flags, body))
    }

    /// Whether it is an ID, for one who knows the genre. `2#..2` and `1:6+` start rows of typed grids.
    fn is_no_typed_row(&self, genre: &dyn Genre) -> bool {
        let about = genre.about();
        about.game.is_some()
            && match self.body {
                None => about.is_square == self.height.is_none(),
                Some(body) => body.starts_with(|c: char| !about.has_regions || !c.is_ascii_digit()),
            }
    }

    fn decode(&self, genre: &dyn Genre, word: &str) -> Decoded {
        let seed = || {
            fault!(
                "this is a random seed, which only its own game can expand: copy the game ID",
                "ceci est une graine aléatoire, que seul son jeu sait développer : copiez l'identifiant de la partie"
            )
        };
        let (body, height) =
            (self.body.ok_or_else(|| (1, seed()))?, self.height.unwrap_or(self.width));
        let start = word[..word.len() - body.len()].chars().count();
        decode(genre, (self.width, height), (start, body), |clues, code| {
            genre.read_id(clues, self.flags, code)
        })
    }

    /// Whether a faulty ID is meant as a genre's, and not as a sudoku with its size or a label.
    fn is_surely_meant(&self) -> bool {
        let (body, Some(height)) = (self.body.unwrap_or(""), self.height) else { return true };
        let skipped = |byte: u8| usize::from(byte.saturating_sub(b'a' - 1).max(1));
        let (squares, area) =
            (body.bytes().map(skipped).sum::<usize>(), self.width.saturating_mul(height));
        let has_letters = body.contains(|letter: char| letter.is_ascii_alphabetic());
        let is_solo = area <= 25 && squares > 2 * area && !body.contains(char::is_uppercase);
        !self.flags.is_empty()
            || !is_solo
                && !body.trim_end_matches('.').contains(['.', '/', '_', ','])
                && (has_letters || !body.contains('0'))
    }
}

/// `body` starts after so many characters of its word.
fn decode(
    genre: &dyn Genre,
    (width, height): (usize, usize),
    (start, body): (usize, &str),
    read: impl FnOnce(&mut Clues, &mut Code<'_>) -> Result<(), Fault>,
) -> Decoded {
    genre.about().check(width, height).map_err(|fault| (1, fault))?;
    let (mut clues, mut code) = (Clues::blank(width, height), Code::new(body));
    match read(&mut clues, &mut code).and_then(|()| code.finish()) {
        Ok(()) => Ok(Clues { warning: code.warning, ..clues }),
        Err(fault) => Err((start + code.taken.clamp(1, body.chars().count() + 1), fault)),
    }
}

/// What follows the name in an address of this genre.
fn address_of<'a>(genre: &dyn Genre, word: &'a str) -> Option<&'a str> {
    genre.about().addresses.iter().find_map(|name| Address::after(name, word))
}

fn decode_address(genre: &dyn Genre, word: &str, rest: &str) -> Decoded {
    let start = |rest: &str| word[..word.len() - rest.len()].chars().count();
    if let Some(variant) = rest.split('/').next().filter(|it| it.starts_with(char::is_alphabetic)) {
        let variant = Fault::quote(variant);
        let fault = fault!(
            "this address is for the variant {variant}, which is not supported",
            "cette adresse est celle de la variante {variant}, qui n'est pas prise en charge"
        );
        return Err((start(rest) + 1, fault));
    }
    let sizes = leading_number(rest).and_then(|(width, rest)| {
        let (height, rest) = leading_number(rest.strip_prefix('/')?)?;
        Some(((width, height), rest.strip_prefix('/').or(rest.is_empty().then_some(rest))?))
    });
    let lack = || {
        fault!(
            "this address lacks its width or its height",
            "il manque à cette adresse sa largeur ou sa hauteur"
        )
    };
    let (size, body) = sizes.ok_or_else(|| (start(rest) + 1, lack()))?;
    let code = body.strip_suffix("/.").unwrap_or(body).trim_end_matches('/');
    decode(genre, size, (start(body), code), |clues, code| genre.read_address(clues, code))
}

/// What this genre makes of an ID that names no game, if no other has a better claim. Of those that
/// cannot read it, that is the one which gets furthest.
fn share(genre: &dyn Genre, id: &Id<'_>, word: &str, is_alone: bool) -> Option<Decoded> {
    let suited = Pencil::all().iter().filter(|other| id.suits(**other));
    let mut tries =
        Vec::from_iter(suited.map(|&other| (other.about().name, id.decode(other, word))));
    let fitting = Vec::from_iter(tries.iter().filter(|it| it.1.is_ok()).map(|it| it.0));
    let progress = |it: &(_, Decoded)| it.1.as_ref().map_or_else(|fault| fault.0, |_| usize::MAX);
    let furthest = tries.iter().map(progress).max()?;
    let (name, decoded) = tries.swap_remove(tries.iter().position(|it| progress(it) == furthest)?);
    let decoded = match fitting[..] {
        [] if !is_alone || !id.is_surely_meant() => return None,
        [] | [_] => decoded,
        [first, second, ..] => Err((
            1,
            fault!(
                "this ID fits both {first} and {second}: say which with `--kind`",
                "cet identifiant convient à {first} comme à {second} : précisez le genre avec `--kind`"
            ),
        )),
    };
    (name == genre.about().name).then_some(decoded)
}

impl<'a> Link<'a> {
    /// The first on a line that is this genre's. If the genre `is_asked` for, any ID is.
    pub fn find(genre: &dyn Genre, line: &'a str, is_asked: bool) -> Option<Link<'a>> {
        memchr::memchr3(b'?', b':', b'#', line.as_bytes())
            .filter(|_| !line.trim_start().starts_with('#'))?;
        link_words(line).find_map(|word| {
            // `%` is also a blank in the code of a hitori. So only these are escapes, and the last
            // only in an ID or in an address that is escaped itself.
            let escapes = [("%2F", "/"), ("%3A", ":"), ("%2C", ","), ("%23", "#")];
            let escapes = &escapes[..if address_of(genre, word).is_some() { 3 } else { 4 }];
            let unescaped = |word: Cow<'a, str>, (code, plain)| word.replace(code, plain).into();
            let plain =
                escapes.iter().copied().filter(|_| word.contains('%')).fold(word.into(), unescaped);
            let (decoded, is_named) = match (address_of(genre, &plain), Id::of(&plain)) {
                (Some(rest), _) => (decode_address(genre, &plain, rest), true),
                (_, Some(id)) if id.game.is_some() => {
                    ((id.game == genre.about().game).then(|| id.decode(genre, &plain))?, true)
                }
                (_, Some(id)) if is_asked && id.is_no_typed_row(genre) => {
                    (id.decode(genre, &plain), true)
                }
                (_, Some(id)) if !is_asked && id.suits(genre) => {
                    (share(genre, &id, &plain, word == line.trim())?, false)
                }
                _ => return None,
            };
            Some(Link { word, decoded, is_named })
        })
    }

    /// Its clues, unless its line, which has this number, holds another puzzle too.
    pub fn clues(self, line: &str, number: usize) -> Result<Clues, Fault> {
        if self.word.len() < line.trim().len() {
            let is_id = |word: &str| {
                Id::of(word).is_some_and(|id| {
                    Pencil::all().iter().any(|&it| id.suits(it) && id.decode(it, word).is_ok())
                })
            };
            address::alone(line, self.word, is_id)?;
        }
        let before = line.split(self.word).next().unwrap_or("").chars().count();
        self.decoded.map_err(|(taken, fault)| fault.at(number, before + taken))
    }
}

/// The genre whose address is on a line.
pub(super) fn addressed(line: &str) -> Option<&'static str> {
    let has_address =
        |genre: &&&dyn Genre| link_words(line).any(|word| address_of(**genre, word).is_some());
    Pencil::all().iter().find(has_address).map(|genre| genre.about().name)
}
