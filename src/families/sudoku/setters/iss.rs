//! Reads the text of Interactive Sudoku Solver: a series of `.Name~argument~argument`.

use super::no_cell;
use super::sketch::{Sketch, Square, groups};
use crate::families::file::clues::number;
use crate::parse::fault;
use crate::read::Fault;

/// The items that are one clue, with their numbers before their cells.
const PLAIN: [(&str, &str); 30] = [
    ("AllDifferent", "extra-region"),
    ("AntiConsecutive", "non-consecutive"),
    ("AntiKing", "anti-king"),
    ("AntiKnight", "anti-knight"),
    ("AntiTaxicab", "anti-taxicab"),
    ("Arrow", "arrow"),
    ("Between", "between"),
    ("CountDistinct", "count-distinct"),
    ("DisjointSets", "disjoint"),
    ("DoubleArrow", "double-arrow"),
    ("DutchFlatmates", "dutch-flatmates"),
    ("Entropic", "entropic"),
    ("EqualityCage", "equality-cage"),
    ("GlobalEntropy", "global-entropy"),
    ("GlobalMod", "global-mod"),
    ("Lockout", "lockout"),
    ("Lunchbox", "lunchbox"),
    ("Modular", "modular"),
    ("Palindrome", "palindrome"),
    ("RegionSumLine", "region-sum"),
    ("RellikCage", "rellik"),
    ("Renban", "renban"),
    ("SameValues", "same-digits"),
    ("StrictKropki", "negative-kropki"),
    ("StrictXV", "negative-xv"),
    ("Sum", "sum"),
    ("SumLine", "sum-line"),
    ("Thermo", "thermo"),
    ("Windoku", "windows"),
    ("Zipper", "zipper"),
];

/// Those that hold between every two neighbours of their list.
const EDGES: [(&str, &str); 5] = [
    ("WhiteDot", "white-dot"),
    ("BlackDot", "black-dot"),
    ("X", "x"),
    ("V", "v"),
    ("GreaterThan", "greater-than"),
];

/// Those that name a line, and give a number for each of its ends.
const OUTSIDE: [(&str, &str); 4] = [
    ("XSum", "x-sum"),
    ("Skyscraper", "skyscraper"),
    ("HiddenSkyscraper", "hidden-skyscraper"),
    ("NumberedRoom", "numbered-room"),
];

pub(super) fn recognises(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('.') else { return false };
    let (name, _) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_word = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    let is_lone = PLAIN.iter().any(|known| known.0 == rest);
    let has_cell = ["~R", "~r", "~C"].iter().any(|start| rest.contains(start));
    is_lone || is_word && rest.contains('~') || has_cell && rest[name.len()..].starts_with('~')
}

/// A row or a column, from 0.
fn rank(digit: char) -> Option<i32> {
    Some(digit.to_digit(17)? as i32 - 1)
}

fn square(word: &str) -> Result<Square, Fault> {
    let found = match word.chars().collect::<Vec<_>>()[..] {
        ['R' | 'r', row, 'C' | 'c', column] => rank(row).zip(rank(column)),
        _ => None,
    };
    found.ok_or_else(|| no_cell(word))
}

fn squares(words: &[&str]) -> Result<Vec<Square>, Fault> {
    match words.len() {
        0..=crate::graph::Graph::LINE_LIMIT => words.iter().map(|word| square(word)).collect(),
        _ => Err(fault!("it lists too many cells", "il y a trop de cases")),
    }
}

pub(super) fn read(text: &str) -> Result<Sketch, Fault> {
    let items = text.split('.').skip(1).map(str::trim).filter(|item| !item.is_empty());
    let items: Vec<Vec<&str>> = items.map(|item| item.split('~').collect()).collect();
    let side = match items.iter().find(|item| item[0] == "Shape").map(|item| &item[1..]) {
        None => Some(9),
        Some([size, digits @ ..]) => size.split_once('x').and_then(|(high, wide)| {
            (high == wide && digits.iter().all(|&it| it == high)).then(|| high.parse().ok())?
        }),
        Some([]) => None,
    };
    let unusual = || {
        fault!(
            "`Shape`: only square grids with digits from 1 to their side are supported",
            "`Shape` : seules les grilles carrées, aux chiffres de 1 à leur côté, sont prises en charge"
        )
    };
    let mut sketch =
        Sketch::new(side.ok_or_else(unusual)?).map_err(|fault| fault.under("Shape"))?;
    if items.iter().any(|item| item[0] == "NoBoxes") {
        sketch.regions.fill(None);
    }
    // An item that is not known may be the cause of any other fault, so those are named first.
    let mut first = Ok(());
    for item in &items {
        let name: String =
            if item[0].is_empty() { "givens" } else { item[0] }.chars().take(40).collect();
        match clues(item[0], &item[1..], &mut sketch) {
            Ok(true) => {}
            Ok(false) => {
                return Err(fault!(
                    "this kind of ISS constraint is not supported",
                    "cette contrainte d'ISS n'est pas prise en charge"
                )
                .under(&name));
            }
            Err(fault) => first = first.and(Err(fault.under(&name))),
        }
    }
    first.map(|()| sketch)
}

/// The cells of a line such as `R3` or `C2`, from the left or the top.
fn line(word: &str, sketch: &Sketch) -> Result<Vec<Square>, Fault> {
    let cells = match word.chars().collect::<Vec<_>>()[..] {
        ['R' | 'r', row] => rank(row).map(|row| sketch.ray((row, 0), (0, 1))),
        ['C' | 'c', column] => rank(column).map(|column| sketch.ray((0, column), (1, 0))),
        _ => None,
    };
    let stray = || {
        fault!(
            "{text} is no row or column like R3",
            "{text} n'est ni une ligne ni une colonne comme R3",
            text = Fault::quote(word)
        )
    };
    cells.filter(|cells| !cells.is_empty()).ok_or_else(stray)
}

/// Adds an item's clues, and says whether its name is known.
fn clues(name: &str, words: &[&str], sketch: &mut Sketch) -> Result<bool, Fault> {
    let kind = |table: &[(&str, &'static str)]| table.iter().find(|it| it.0 == name).map(|it| it.1);
    let (numbers, cells) =
        words.split_at(words.iter().take_while(|it| !it.starts_with(['R', 'r'])).count());
    let numbers = || numbers.iter().map(|word| number(word)).collect::<Result<Vec<_>, _>>();
    match (name, words) {
        ("Shape" | "NoBoxes", _) => {}
        ("" | "Given", _) => {
            for word in words {
                let mut parts = word.split('_');
                let at = square(parts.next().unwrap_or(""))?;
                match parts.map(number).collect::<Result<Vec<_>, _>>()?[..] {
                    [digit] => sketch.give(at, digit)?,
                    ref digits => sketch.keep(at, digits)?,
                }
            }
        }
        _ if let Some(kind) = kind(&PLAIN) => sketch.add(kind, &numbers()?, &squares(cells)?)?,
        _ if let Some(kind) = kind(&EDGES) => {
            let cells = squares(words)?;
            let mut edges: Vec<[Square; 2]> = Vec::new();
            for (rank, &a) in cells.iter().enumerate() {
                for &b in
                    cells[rank..].iter().filter(|b| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1)
                {
                    let is_known = edges.contains(&[a, b])
                        || kind != "greater-than" && edges.contains(&[b, a]);
                    edges.extend((!is_known).then_some([a, b]));
                }
            }
            edges.iter().try_for_each(|edge| sketch.add(kind, &[], edge))?;
        }
        (_, [place, ends @ ..]) if let Some(kind) = kind(&OUTSIDE).filter(|_| ends.len() <= 2) => {
            let mut cells = line(place, sketch)?;
            for end in ends {
                if !end.is_empty() {
                    sketch.add(kind, &[number(end)?], &cells)?;
                }
                cells.reverse();
            }
        }
        ("Sandwich", [sum, place]) => {
            sketch.add("sandwich", &[number(sum)?], &line(place, sketch)?)?
        }
        ("Diagonal", ["1"]) => sketch.add("rising-diagonal", &[], &[])?,
        ("Diagonal", ["-1"]) => sketch.add("falling-diagonal", &[], &[])?,
        ("Cage", ["0", ..]) => sketch.add("killer", &[], &squares(cells)?)?,
        ("Cage", _) => sketch.add("killer", &numbers()?, &squares(cells)?)?,
        ("Whisper", _) => {
            let gap = numbers()?.first().copied().unwrap_or(5);
            let unusual = Some(gap).filter(|&gap| gap as usize != sketch.side.div_ceil(2));
            sketch.add("whisper", unusual.as_slice(), &squares(cells)?)?;
        }
        ("PillArrow", [width, ..]) => {
            let cells = squares(cells)?;
            let parts =
                cells.split_at_checked(number(width)? as usize).filter(|it| !it.1.is_empty());
            let (pill, shaft) =
                parts.ok_or_else(|| fault!("it has no shaft", "il n'y a pas de tige"))?;
            sketch.arrow(pill, shaft)?;
        }
        ("LittleKiller", [sum, first]) => {
            let (first, last) = (square(first)?, sketch.side as i32 - 1);
            let step = match first {
                (_, 0) => (1, 1),
                (0, _) => (1, -1),
                (_, column) if column == last => (-1, -1),
                _ => (-1, 1),
            };
            sketch.add("little-killer", &[number(sum)?], &sketch.ray(first, step))?;
        }
        ("Quad", [corner, digits @ ..]) => {
            let ((row, column), digits) = (square(corner)?, digits.iter().map(|word| number(word)));
            let cells =
                [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
            sketch.add("quadruple", &digits.collect::<Result<Vec<_>, _>>()?, &cells)?;
        }
        ("Indexing", ["R", cells @ ..]) => sketch.add("row-index", &[], &squares(cells)?)?,
        ("Indexing", ["C", cells @ ..]) => sketch.add("column-index", &[], &squares(cells)?)?,
        ("Jigsaw", [layout]) => jigsaw(layout, sketch)?,
        ("Pair" | "PairX", [key, lines @ ..]) => pairs(key, lines, name == "PairX", sketch)?,
        ("EqualSum", _) => {
            let pieces =
                words.split(|&word| word == "-").map(squares).collect::<Result<Vec<_>, _>>()?;
            let sizes: Vec<u32> = pieces.iter().map(|piece| piece.len() as u32).collect();
            sketch.add("equal-sums", &sizes, &pieces.concat())?;
        }
        ("LookAndSay", [said, ..]) if said.len().is_multiple_of(2) => {
            let digits =
                said.split_inclusive(|_| true).map(number).collect::<Result<Vec<_>, _>>()?;
            digits.chunks(2).try_for_each(|two| sketch.add("exactly", two, &squares(cells)?))?;
        }
        ("ContainExact" | "ContainAtLeast", [listed, ..]) => {
            let mut digits = listed.split('_').map(number).collect::<Result<Vec<_>, _>>()?;
            digits.sort_unstable();
            let kind = if name == "ContainExact" { "exactly" } else { "at-least" };
            for same in digits.chunk_by(|a, b| a == b) {
                sketch.add(kind, &[same.len() as u32, same[0]], &squares(cells)?)?;
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Its regions come on top of any boxes.
fn jigsaw(layout: &str, sketch: &mut Sketch) -> Result<(), Fault> {
    let regions: Vec<Option<u32>> = layout.chars().map(|label| Some(label.into())).collect();
    if regions.len() != sketch.regions.len() {
        return Err(Fault::cell_count(regions.len(), sketch.regions.len()));
    } else if sketch.regions.iter().all(Option::is_none) {
        sketch.regions = regions;
        return Ok(());
    }
    groups(&regions, sketch.side).iter().try_for_each(|region| {
        sketch.add(
            "jigsaw",
            &[],
            &Vec::from_iter(region.iter().map(|at| (at.row.into(), at.column.into()))),
        )
    })
}

/// A relation of the setter's own, on successive cells or on `all` pairs. Its key has a bit for each
/// two digits, and its lines start at a name or at an empty word.
fn pairs(key: &str, lines: &[&str], all: bool, sketch: &mut Sketch) -> Result<(), Fault> {
    let alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let sixes: Option<Vec<usize>> = key.chars().map(|letter| alphabet.find(letter)).collect();
    let sixes = sixes.ok_or_else(|| {
        fault!("{text} is no key", "{text} n'est pas une clé", text = Fault::quote(key))
    })?;
    let is_set = |&bit: &usize| sixes.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1);
    let (bits, side) = ((0..sketch.side.pow(2)).filter(is_set), sketch.side);
    let allowed: Vec<u32> =
        bits.flat_map(|bit| [bit / side + 1, bit % side + 1]).map(|it| it as u32).collect();
    for line in
        lines.split(|word| word.is_empty() || word.starts_with('_')).filter(|it| !it.is_empty())
    {
        let cells = squares(line)?;
        if !all {
            sketch.add("allowed-pairs", &allowed, &cells)?;
        } else if cells.len() > 2 * side {
            return Err(fault!(
                "a line has more than {limit} cells",
                "une ligne a plus de {limit} cases",
                limit = 2 * side
            ));
        }
        for (rank, &a) in cells.iter().enumerate().filter(|_| all) {
            cells[rank + 1..]
                .iter()
                .try_for_each(|&b| sketch.add("allowed-pairs", &allowed, &[a, b]))?;
        }
    }
    Ok(())
}
