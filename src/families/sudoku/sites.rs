//! Reads the addresses of solvers on the web, such as SudokuWiki's, whose page says which variant
//! the digits after it are for.

use petgraph::unionfind::UnionFind;

use super::cells::{Asked, Token};
use super::codes::Decoded;
use super::shape::groups;
use super::{regions, text};
use crate::parse::{Fault, address, fault};
use crate::puzzle::Puzzle;

/// What a page's name holds, and the variant that it stands for. Hence does not read those with none.
const PAGES: [(&str, Option<&str>); 17] = [
    ("diagonal", Some("diagonals")),
    ("windoku", Some("windows")),
    ("hypersudoku", Some("windows")),
    ("antiknight", Some("anti-knight")),
    ("antiking", Some("anti-king")),
    ("jigsaw", Some("jigsaw")),
    ("squiggly", Some("jigsaw")),
    ("killer", Some("killer")),
    ("coloursudoku", None),
    ("colorsudoku", None),
    ("disjoint", None),
    ("futoshiki", None),
    ("kakuro", None),
    ("kendoku", None),
    ("kenken", None),
    ("samurai", None),
    ("str8ts", None),
];

/// What the folders and the page of an address are named after.
fn pages(word: &str) -> Vec<Option<&'static str>> {
    let place = word.split(['?', '#']).next().unwrap_or_default();
    let path = place.split_once("://").map_or(place, |(_, place)| place).split('/').skip(1);
    let mut found = Vec::new();
    for part in path.filter(|part| part.len() < 48) {
        let stem = part.split('.').next().unwrap_or_default().to_lowercase();
        let name = stem.replace(['-', '_'], "");
        found.extend(PAGES.iter().filter(|page| name.contains(page.0)).map(|page| page.1));
        // `x` is a word of its own, and not the start of `x-wing`.
        let bare = name.trim_start_matches("daily");
        let bare = bare.trim_end_matches("player").trim_end_matches("solver");
        found.extend(matches!(bare, "sudokux" | "xsudoku").then_some(Some("diagonals")));
    }
    found
}

fn parameter<'w>(word: &'w str, name: &str) -> Option<&'w str> {
    word.split(['?', '#', '&']).find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
}

/// The part of an address that holds its cells, without the full stop of a sentence.
fn cells(word: &str) -> Option<&str> {
    let longest = || word.split(['/', '?', '#', '&', '=']).max_by_key(|part| part.len());
    let cells = parameter(word, "bd").or_else(longest).filter(|cells| cells.len() >= 64)?;
    Some(cells.strip_suffix('.').filter(|_| cells.len() > 81).unwrap_or(cells))
}

/// A killer is a colour for each cell, a comma, and two digits of sum for each cell.
fn killer(cells: &str) -> Option<(&str, &str)> {
    cells.split_once(',').filter(|(colours, sums)| {
        (colours.len(), sums.len()) == (81, 162)
            && colours.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && sums.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// Whether it is one of SudokuWiki's codes that hold candidates too.
fn is_packed(word: &str, cells: &str) -> bool {
    word.contains("sudokuwiki.") && cells.len() > 100 && cells.contains(char::is_alphabetic)
}

fn has_regions(word: &str) -> bool {
    parameter(word, "bd").is_some()
        && parameter(word, "jigmap").or(parameter(word, "shape")).is_some()
}

/// Whether a word says more than the cells of a classic sudoku.
pub(super) fn is_code(word: &str) -> bool {
    word.len() >= 64
        && cells(word).is_some_and(|cells| {
            killer(cells).is_some()
                || is_packed(word, cells)
                || has_regions(word)
                || !pages(word).is_empty()
        })
}

pub(super) fn read(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let unsupported = || address::unsupported(word);
    let named: Vec<&str> =
        pages(word).into_iter().collect::<Option<_>>().ok_or_else(unsupported)?;
    let cells = cells(word).unwrap_or_default();
    if is_packed(word, cells) {
        return Err(fault!(
            "SudokuWiki's packed code is not supported: give the address that has the digits \
             alone",
            "le code compact de SudokuWiki n'est pas pris en charge : donnez l'adresse qui n'a \
             que les chiffres"
        ));
    }
    let others = named.iter().copied().filter(|name| !matches!(*name, "jigsaw" | "killer"));
    let asked = Asked { variants: asked.variants.with(others)?, ..asked };
    let is_jigsaw = named.contains(&"jigsaw") || has_regions(word);
    let grid = match killer(cells) {
        Some((colours, sums)) => {
            let sum = |cell: usize| sums[2 * cell..][..2].parse().ok().filter(|&sum| sum > 0);
            let sums: Vec<Option<usize>> = (0..81).map(sum).collect();
            Decoded::new(9, asked.variants)?.with_cages(&cages(colours.as_bytes()), &sums)?
        }
        None if named.contains(&"killer") => return Err(unsupported()),
        None if is_jigsaw => regions::decoded(cells, asked)?,
        None => return text::whole(&Token::each(cells, 1, 1), asked).map_err(Fault::unplaced),
    };
    match parameter(word, "jigmap") {
        Some(map) => regions::with_map(grid, map.trim_end_matches('.').chars())?.puzzle(),
        None if is_jigsaw => Err(fault!(
            "this address is a jigsaw's, and lacks its regions: give its cells, a space, and the \
             region of each",
            "cette adresse est celle d'un sudoku irrégulier, sans ses régions : donnez ses \
             cases, une espace, et la région de chacune"
        )),
        None => grid.puzzle(),
    }
}

/// Cells of one colour that touch are one cage.
fn cages(colours: &[u8]) -> Vec<Vec<usize>> {
    let mut joined = UnionFind::<usize>::new(81);
    for cell in 0..81 {
        let next = [(cell % 9 < 8).then_some(cell + 1), (cell < 72).then_some(cell + 9)];
        for other in next.into_iter().flatten().filter(|&other| colours[other] == colours[cell]) {
            joined.union(cell, other);
        }
    }
    groups(joined.into_labeling())
}
