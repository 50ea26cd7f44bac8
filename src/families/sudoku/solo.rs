//! Reads the game IDs of Simon Tatham's Solo: `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`.

use petgraph::unionfind::UnionFind;

use super::Design;
use super::shape::Variants;
use crate::graph::{Candidate, CellId, Position, Value};
use crate::puzzle::Puzzle;
use crate::read::Fault;

/// The ID that a line starts with, alone or at the end of an address.
pub(super) fn id(line: &str) -> Option<&str> {
    let word = line.split_whitespace().next()?;
    let id = word.split_once("solo.html#").map_or(word, |(_, id)| id);
    let (params, rest) = id.split_at(id.find([':', '#', '%'])?);
    // Pattern's IDs look alike, but have slashes. A label such as `9x9:` is followed by no letter.
    let coded =
        rest.contains(|c: char| c.is_ascii_lowercase() || c == '_') && !rest.contains(['/', '.']);
    let seed = rest.starts_with('#') && rest.len() > 1 && Params::parse(params)?.side <= 25;
    (Params::parse(params).is_some() && (coded || seed || id.len() < word.len())).then_some(id)
}

struct Params<'a> {
    side: usize,
    /// The rows of a box, unless it is a jigsaw.
    rows: Option<usize>,
    flags: &'a str,
}

impl Params<'_> {
    fn parse(text: &str) -> Option<Params<'_>> {
        fn number(text: &str) -> Option<(usize, &str)> {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            Some((digits.parse::<u8>().ok()?.into(), rest))
        }
        let (first, rest) = number(text)?;
        let second = rest.strip_prefix('x').and_then(number);
        let (side, flags) = second.map_or((first, rest), |(second, flags)| (first * second, flags));
        let known = flags.chars().all(|flag| "jxkdtbiaeurm248".contains(flag));
        let rows = (!flags.contains('j') && side != first).then_some(first);
        (known && (second.is_some() || flags.contains('j'))).then_some(Params { side, rows, flags })
    }
}

pub(super) fn read(id: &str, variants: Variants) -> Result<Puzzle, Fault> {
    let id = id.replace("%3A", ":").replace("%2C", ",").replace("%3a", ":").replace("%2c", ",");
    let parsed = id.split_once(':').and_then(|(params, rest)| Some((Params::parse(params)?, rest)));
    let Some((Params { side, rows, flags }, rest)) = parsed else {
        return Err(Fault::new(
            "this is a random seed, which only its game can expand: copy the game ID",
        ));
    };
    let names = variants.names(crate::Lang::En).into_iter();
    let mut design = Design::new(side, names.chain(flags.contains('x').then_some("diagonals")))?;
    if variants.has("samurai") {
        return Err(Fault::new("a Solo ID holds one grid, and a samurai has five"));
    }
    let mut parts = rest.split(',');
    let mut part = |name: &str| {
        parts.next().ok_or_else(|| Fault::new(format!("this ID ends before its {name}")))
    };
    let place = |index: usize| Position::of_square(index, side);
    let places = |cells: &[usize]| cells.iter().copied().map(place).collect::<Vec<_>>();

    let mut givens = Vec::new();
    for (index, number) in numbers(part("givens")?, side, "givens")?.into_iter().enumerate() {
        let Some(number) = number.map(|number| number as usize) else { continue };
        if !(1..=side).contains(&number) {
            return Err(Fault::new(format!("{number} at {} is outside 1-{side}", place(index))));
        }
        givens.push(Candidate::new(CellId::new(index), Value::new(number - 1)));
    }
    design = match rows {
        Some(rows) => design.with_boxes(rows, side / rows),
        None => {
            let regions = patches(part("regions")?, side, "regions")?;
            design.with_regions(regions.iter().map(|cells| places(cells)).collect())
        }
    };
    if flags.contains('k') {
        let cages = patches(part("cages")?, side, "cages")?;
        let sums = numbers(part("sums")?, side, "sums")?;
        for cage in cages {
            let totals: Vec<u32> = cage.iter().filter_map(|&index| sums[index]).collect();
            let [total] = totals[..] else {
                let (first, count) = (place(cage[0]), totals.len());
                return Err(Fault::new(format!(
                    "the cage at {first} has {count} sums, and needs one"
                )));
            };
            design = design.with_cage(places(&cage), Some(total));
        }
    }
    if parts.next().is_some() {
        return Err(Fault::new("this ID has more parts than its parameters call for"));
    }
    Puzzle::new(design.layout()?, givens, Vec::new()).map_err(Fault::from)
}

/// A number or none for each cell: a letter skips 1 to 26 cells, and `_` parts two numbers.
fn numbers(code: &str, side: usize, name: &str) -> Result<Vec<Option<u32>>, Fault> {
    let mut cells = Vec::new();
    for run in code.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'_' => {}
            b'0'..=b'9' => {
                cells.push(Some(String::from_utf8_lossy(run).parse().unwrap_or(u32::MAX)))
            }
            letter @ b'a'..=b'z' => cells.extend((b'a'..=letter).map(|_| None)),
            _ => {
                return Err(Fault::new(format!(
                    "the {name} must be small letters, digits and `_`"
                )));
            }
        }
        if cells.len() > side * side {
            return Err(Fault::new(format!("the {name} run past the {} cells", side * side)));
        }
    }
    match (cells.len(), side * side) {
        (found, count) if found < count => {
            Err(Fault::new(format!("the {name} cover {found} cells, {count} expected")))
        }
        _ => Ok(cells),
    }
}

/// The cells that open edges join, in order of their first cells.
///
/// The edges between columns come first, row by row, then those between rows, column by column, then
/// one closing wall. `_` is a wall, and `a` to `y` are 1 to 25 open edges and a wall. Solo writes `z`
/// for 25 open edges but reads it as 26, so whichever gives the right number of edges is taken.
fn patches(code: &str, side: usize, name: &str) -> Result<Vec<Vec<usize>>, Fault> {
    if !code.bytes().all(|byte| byte == b'_' || byte.is_ascii_lowercase()) {
        return Err(Fault::new(format!("the {name} must be small letters and `_`")));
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
        return Err(Fault::new(format!("the {name} list {found} edges, {count} expected")));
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
    let mut patches = vec![Vec::new(); side * side];
    (0..side * side).for_each(|cell| patches[joined.find_mut(cell)].push(cell));
    patches.retain(|cells| !cells.is_empty());
    patches.sort_unstable();
    Ok(patches)
}
