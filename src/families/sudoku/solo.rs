//! Reads Simon Tatham's Solo: its game IDs, `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`, and its saved games.

use petgraph::unionfind::UnionFind;

use super::cells::Asked;
use super::codes::Decoded;
use super::saved;
use super::shape::groups;
use crate::language::Term;
use crate::parse::export::Export;
use crate::parse::tatham::{SavedGame, leading_number};
use crate::parse::{Fault, address, fault};
use crate::puzzle::Puzzle;

const GIVENS: Term = ["givens", "chiffres donnés"];
const REGIONS: Term = ["regions", "régions"];
const CAGES: Term = ["cages", "cages"];
const SUMS: Term = ["sums", "sommes"];

/// The ID in a word, which may be the game's address or end a sentence.
fn id(word: &str) -> &str {
    let id = word.split_once("solo.html#").map_or(word, |(_, id)| id);
    id.strip_suffix('.').unwrap_or(id)
}

/// The parameters of an ID, and all that follows them.
fn split(word: &str) -> Option<(Params<'_>, &str)> {
    let (params, rest) = id(word).split_at(id(word).find([':', '#', '%'])?);
    Some((Params::parse(params)?, rest))
}

/// Whether a word is an ID, wherever it stands. A label or a time of day may start as one does.
pub(super) fn is_id(word: &str) -> bool {
    let Some((params, rest)) = split(word) else { return false };
    let givens = rest.strip_prefix(':').unwrap_or("").split(',').next().unwrap_or("");
    let length = |byte: u8| usize::from(byte.saturating_sub(b'a' - 1));
    let numbers = givens.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let cells = givens.bytes().map(length).sum::<usize>() + numbers.count();
    let is_coded =
        rest.bytes().skip(1).all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b','))
            && rest.contains(|c: char| c.is_ascii_digit())
            && rest.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    let is_whole = rest.len() > 7 && cells.abs_diff(params.side.pow(2)) <= params.side;
    word.contains("solo.html#") || is_coded && (is_whole || !params.is_short && rest.len() > 24)
}

/// Whether the first word of a line is meant as an ID, if only a faulty one or a seed.
pub(super) fn starts_like_id(word: &str) -> bool {
    let Some((params, rest)) = split(word) else { return false };
    // Pattern's IDs look alike, but have slashes. A label such as `9x9:` is followed by no letter.
    let coded =
        rest.contains(|c: char| c.is_ascii_lowercase() || c == '_') && !word.contains(['/', '.']);
    !params.is_short && (coded || rest.starts_with('#') && rest.len() > 1 && params.side <= 25)
}

struct Params<'a> {
    side: usize,
    /// The rows of a box, unless it is a jigsaw.
    rows: Option<usize>,
    flags: &'a str,
    /// Whether one number stands for both sides of a box.
    is_short: bool,
}

impl Params<'_> {
    fn parse(text: &str) -> Option<Params<'_>> {
        let number = |text| leading_number(text).filter(|it| it.0 < 256);
        let (first, rest) = number(text)?;
        let second = rest.strip_prefix('x').and_then(number);
        let is_short = second.is_none() && !rest.contains('j');
        let (columns, flags) = second.unwrap_or((if is_short { first } else { 1 }, rest));
        let known = flags.chars().all(|flag| "jxkdtbiaeurm248".contains(flag));
        let rows = (!flags.contains('j') && columns != 1).then_some(first);
        let params = Params { side: first * columns, rows, flags, is_short };
        (known && (!is_short || (2..=5).contains(&first))).then_some(params)
    }
}

pub(super) fn read(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let id = address::unescaped(id(word));
    let parsed = id.split_once(':').and_then(|(params, rest)| Some((Params::parse(params)?, rest)));
    let Some((Params { side, rows, flags, .. }, rest)) = parsed else {
        return Err(match id.contains(':') {
            true => fault!(
                "this ID does not start with a size, such as `3x3`",
                "cet identifiant ne commence pas par une taille, comme `3x3`"
            ),
            false => fault!(
                "this is a random seed, which only its game can expand: copy the game ID",
                "ceci est une graine aléatoire, que seul son jeu sait développer : copiez \
                 l'identifiant de la partie"
            ),
        });
    };
    let variants = asked.variants.with(flags.contains('x').then_some("diagonals"))?;
    let mut parts = rest.split(',');
    let mut part = |name: Term| {
        parts.next().ok_or_else(|| {
            fault!(
                "this ID ends before its {name}",
                "cet identifiant s'arrête avant ses {name}",
                name
            )
        })
    };
    let mut grid =
        Decoded::new(side, variants)?.with_givens(numbers(part(GIVENS)?, side, GIVENS)?)?;
    match rows {
        Some(rows) => grid.design = grid.design.with_boxes(rows, side / rows),
        None => grid = grid.with_regions(&patches(part(REGIONS)?, side, REGIONS)?),
    }
    if flags.contains('k') {
        let cages = patches(part(CAGES)?, side, CAGES)?;
        grid = grid.with_cages(&cages, &numbers(part(SUMS)?, side, SUMS)?)?;
    }
    if parts.next().is_some() {
        return Err(fault!(
            "this ID has more parts than its parameters call for",
            "cet identifiant a plus de parties que ses paramètres n'en demandent"
        ));
    }
    grid.puzzle()
}

/// A move `R` enters a number at a column and a row, or with 0 takes it out. `P` and `M` are notes.
pub(super) fn read_saved(export: &Export, asked: Asked) -> Result<Puzzle, Fault> {
    let game = SavedGame::read(export)?;
    let puzzle = read(&game.id, asked).map_err(|fault| fault.on_line(game.line))?;
    let side = puzzle.graph().width();
    let mut entries = vec![None; side * side];
    for played in &game.moves {
        match (played.letter, &played.numbers[..]) {
            ('R', &[x, y, number]) if x.max(y) < side && number <= side => {
                entries[y * side + x] = Some(number).filter(|&number| number > 0);
            }
            ('P' | 'M', _) => {}
            _ => return Err(played.fault()),
        }
    }
    saved::with_entries(puzzle, &entries)
}

/// A number or none for each cell: a letter skips 1 to 26 cells, and `_` parts two numbers.
fn numbers(code: &str, side: usize, name: Term) -> Result<Vec<Option<usize>>, Fault> {
    let mut cells = Vec::new();
    for run in code.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'_' => {}
            b'0'..=b'9' => {
                cells.push(Some(String::from_utf8_lossy(run).parse().unwrap_or(usize::MAX)))
            }
            letter @ b'a'..=b'z' => cells.extend((b'a'..=letter).map(|_| None)),
            _ => {
                return Err(fault!(
                    "the {name} must be small letters, digits and `_`",
                    "les {name} s'écrivent en minuscules, en chiffres et avec `_`",
                    name
                ));
            }
        }
        if cells.len() > side * side {
            return Err(fault!(
                "the {name} run past the {count} cells",
                "les {name} dépassent les {count} cases",
                name,
                count = side * side
            ));
        }
    }
    match (cells.len(), side * side) {
        (found, count) if found < count => Err(fault!(
            "the {name} cover {found} cells, {count} expected",
            "les {name} couvrent {found} cases au lieu de {count}",
            name
        )),
        _ => Ok(cells),
    }
}

/// The cells that open edges join, in order of their first cells.
///
/// The edges between columns come first, row by row, then those between rows, column by column, then
/// one closing wall. `_` is a wall, and `a` to `y` are 1 to 25 open edges and a wall. Solo writes `z`
/// for 25 open edges but reads it as 26, so whichever gives the right number of edges is taken.
fn patches(code: &str, side: usize, name: Term) -> Result<Vec<Vec<usize>>, Fault> {
    if !code.bytes().all(|byte| byte == b'_' || byte.is_ascii_lowercase()) {
        return Err(fault!(
            "the {name} must be small letters and `_`",
            "les {name} s'écrivent en minuscules et avec `_`",
            name
        ));
    }
    let inner = side * (side - 1);
    let run = |byte: u8, z: usize| match byte {
        b'_' => (0, 1),
        b'z' => (z, 0),
        _ => (usize::from(byte - b'a') + 1, 1),
    };
    let length = |z: usize| code.bytes().map(|byte| run(byte, z).0 + run(byte, z).1).sum::<usize>();
    let Some(z) = [25, 26].into_iter().find(|&z| length(z) == 2 * inner + 1) else {
        let (found, count) = (length(25), 2 * inner + 1);
        return Err(fault!(
            "the {name} list {found} edges, {count} expected",
            "les {name} comptent {found} arêtes au lieu de {count}",
            name
        ));
    };
    let (mut joined, mut passed) = (UnionFind::<usize>::new(side * side), 0);
    for (open, wall) in code.bytes().map(|byte| run(byte, z)) {
        for edge in passed..(passed + open).min(2 * inner) {
            let (line, rank) = (edge % inner / (side - 1), edge % (side - 1));
            let (cell, step) =
                if edge < inner { (line * side + rank, 1) } else { (rank * side + line, side) };
            joined.union(cell, cell + step);
        }
        passed += open + wall;
    }
    Ok(groups(joined.into_labeling()))
}
