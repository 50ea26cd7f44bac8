//! Reads and writes the formats that hold nothing but numbers: `.mk`, `.nin`, `.cwd` and tournament batches.

use super::clues::{Clues, side};
use super::layout::Nonogram;
use super::palette::Palette;
use crate::graph::Block;
use crate::parse::{HEIGHT, WIDTH, fault};
use crate::puzzle::Puzzle;
use crate::read::{Fault, Lines};

/// The side of a tournament's grids.
const TOURNAMENT: usize = 25;

/// How many blank lines are looked past when a format is being guessed.
const SLACK: usize = 100;

type Numbered = (usize, String);

/// The next lines, trimmed and numbered, up to `count` of them and as long as `wanted` holds.
fn ahead(
    lines: &mut Lines<'_>,
    count: usize,
    wanted: impl Fn(usize, &str) -> bool,
) -> Vec<Numbered> {
    let first = lines.number();
    let line = |rank| {
        Some((
            first + rank,
            lines.peek(rank).map(str::trim).filter(|line| wanted(rank, line))?.to_owned(),
        ))
    };
    (0..count).map_while(line).collect()
}

/// Fits a list to `count` clues. A blank line is a clue with no block, unless the list is complete
/// without it.
pub(super) fn fit<S: AsRef<str>>(lines: &mut Vec<(usize, S)>, count: Option<usize>) {
    let blank = |line: &(usize, S)| line.1.as_ref().is_empty();
    if count == Some(lines.iter().filter(|line| !blank(line)).count()) {
        lines.retain(|line| !blank(line));
    }
    while lines.len() > count.unwrap_or(0) && lines.pop_if(|line| blank(line)).is_some() {}
}

/// The puzzle of a file with this extension. With no such extension, that of an input which reads
/// without fault as one of the three.
pub(super) fn document(lines: &mut Lines<'_>, extension: &str) -> Option<Result<Puzzle, Fault>> {
    if ["mk", "nin", "cwd"].contains(&extension) {
        let all = ahead(lines, usize::MAX, |_, _| true);
        let first = all.iter().position(|line| line.1.starts_with(|c: char| c.is_ascii_digit()))?;
        return Some(read(&all[first..], extension).map_err(|fault| fault.on_line(all[first].0)));
    }
    let first = (0..SLACK).find(|&rank| lines.peek(rank).is_none_or(|l| !l.trim().is_empty()))?;
    // With more separators than one, it may be a row of a grid that has empty fields.
    let sizes = |line: &str| -> Option<Vec<usize>> {
        line.replacen([',', ';'], " ", 1)
            .split_whitespace()
            .map(|n| side(WIDTH, n).ok().filter(|_| !n.starts_with('0')))
            .collect()
    };
    let (total, split) = match sizes(lines.peek(first)?)?[..] {
        [a, b] => (a + b, false),
        [a] => (a + sizes(lines.peek(first + 1)?)?.first()?, true),
        _ => return None,
    };
    let all = ahead(lines, first + total + SLACK, |_, _| true);
    let marked = all.iter().any(|line| line.1 == "#");
    read(
        &all[first..],
        if split {
            "cwd"
        } else if marked {
            "mk"
        } else {
            "nin"
        },
    )
    .ok()
    .map(Ok)
}

fn read(lines: &[Numbered], format: &str) -> Result<Puzzle, Fault> {
    let (head, body) = lines.split_at(lines.len().min(if format == "cwd" { 2 } else { 1 }));
    let sizes: Vec<&str> = head
        .iter()
        .flat_map(|line| line.1.split([' ', '\t', ',', ';']))
        .filter(|n| !n.is_empty())
        .collect();
    let (height, width) = match (format, &sizes[..]) {
        ("nin", [width, height]) | (_, [height, width]) => {
            (side(HEIGHT, height)?, side(WIDTH, width)?)
        }
        _ => {
            return Err(fault!(
                "a .{format} file starts with the two sizes of its grid",
                "un fichier .{format} commence par les deux dimensions de sa grille"
            ));
        }
    };
    let mut body = body.to_vec();
    let (mut rows, mut columns);
    if format == "mk" {
        let mark = body.iter().position(|line| line.1 == "#");
        let mark = mark.ok_or_else(|| {
            fault!(
                "no `#` parts the rows from the columns",
                "aucun `#` ne sépare les lignes des colonnes"
            )
        })?;
        (rows, columns) = (body[..mark].to_vec(), body[mark + 1..].to_vec());
        fit(&mut rows, Some(height));
        fit(&mut columns, Some(width));
    } else {
        if format == "cwd" && body.get(height).is_some_and(|line| line.1.is_empty()) {
            body.remove(height);
        }
        fit(&mut body, Some(width + height));
        columns = body.split_off(height.min(body.len()));
        rows = body;
    }
    sized(&rows, height, &columns, width)
}

/// The puzzle of these clues, which must be as many as the sizes say.
pub(super) fn sized(
    rows: &[Numbered],
    height: usize,
    columns: &[Numbered],
    width: usize,
) -> Result<Puzzle, Fault> {
    if (rows.len(), columns.len()) != (height, width) {
        let (rows, columns) = (rows.len(), columns.len());
        return Err(fault!(
            "the grid is {width} wide and {height} high, but {rows} row clues and {columns} \
             column clues are given",
            "la grille fait {width} de large et {height} de haut, mais il y a {rows} indices de \
             ligne et {columns} de colonne"
        ));
    }
    Clues::read(rows, columns, Palette::black())?.puzzle()
}

/// Whether a line such as `$12` opens a tournament's puzzle.
pub(super) fn opens_round(line: &str) -> bool {
    line.trim().strip_prefix('$').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Reads the puzzle that the next line opens: its columns, then its rows.
pub(super) fn round(lines: &mut Lines<'_>) -> Result<Puzzle, Fault> {
    let mut columns = ahead(lines, usize::MAX, |rank, line| rank == 0 || !opens_round(line));
    lines.skip(columns.len());
    let (first, title) = columns.remove(0);
    fit(&mut columns, Some(2 * TOURNAMENT));
    let rows = columns.split_off(TOURNAMENT.min(columns.len()));
    let puzzle = sized(&rows, TOURNAMENT, &columns, TOURNAMENT).map_err(|f| f.on_line(first))?;
    Ok(puzzle.with_title(&title))
}

/// The clues as a `.mk`, `.nin`, `.cwd` or `.g` file.
pub(super) fn write(nonogram: &Nonogram, format: &str) -> String {
    let (rows, columns) = nonogram.clues();
    let (width, height) = (columns.len(), rows.len());
    let clue = |clue: &[Block]| match clue {
        [] if format != "g" => "0\n".to_owned(),
        _ => clue.iter().map(|block| block.len.to_string()).collect::<Vec<_>>().join(" ") + "\n",
    };
    let [rows, columns] =
        [rows, columns].map(|list| list.into_iter().map(clue).collect::<String>());
    match format {
        "mk" => format!("{height} {width}\n{rows}#\n{columns}"),
        "nin" => format!("{width} {height}\n{rows}{columns}"),
        "cwd" => format!("{height}\n{width}\n{rows}\n{columns}"),
        _ => format!(": rows\n{rows}: columns\n{columns}: end\n"),
    }
}
