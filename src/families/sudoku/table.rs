//! Finds the grid among some rows: without its labels and margins, and as high as it is wide.

use super::Sudoku;
use super::cells::{Asked, Token};
use super::labels;
use super::line::{Content, Row, Weight, classify};
use super::shape::SIDES;
use super::split::is_wall;
use crate::language::phrase;
use crate::parse::fault;
use crate::read::{Fault, Lines, Options};

/// The sides that a table with margins is tried as, the commonest first.
const USUAL: [usize; 6] = [9, 16, 12, 25, 6, 4];

/// The most lines that one grid is looked for in.
const REACH: usize = 200;

/// The rows of a grid, as many as each has cells.
pub(super) struct Table(pub Vec<Row>);

/// What some lines hold.
pub(super) struct Located {
    /// How far ahead the next line lies.
    pub end: usize,
    /// The grid, unless the lines were only rules and captions.
    pub table: Option<Result<Table, Fault>>,
    /// The last line before the grid that could be its title.
    pub caption: Option<String>,
}

/// The commonest length of these rows. The first row may be the faulty one, so the first few vote.
pub(super) fn usual_length<'r>(rows: impl Iterator<Item = &'r Row>) -> usize {
    let lengths: Vec<usize> = rows.take(9).map(|row| row.cells.len()).collect();
    let votes = |&length: &usize| lengths.iter().filter(|&&other| other == length).count();
    lengths.iter().copied().rev().max_by_key(votes).unwrap_or(0)
}

fn solid(rows: &[Row]) -> impl Iterator<Item = &Row> + Clone {
    rows.iter().filter(|row| row.weight == Weight::Solid)
}

/// Adds the rows from `ahead` lines on, up to a gap or to what is no row. Says where it stopped,
/// and whether that was at a gap.
fn paragraph(
    lines: &mut Lines<'_>,
    from: usize,
    rows: &mut Vec<Row>,
    asked: Asked,
) -> (usize, bool) {
    let (first, before) = (lines.number(), rows.len());
    // A stroke is padding in a row, so another family's clues could pass for cells.
    let is_foreign =
        |line: &str| line.contains(['\\', '/']) && Options::default().is_foreign(&Sudoku, line);
    for ahead in from..from + REACH {
        if !rows.is_empty() && lines.peek(ahead).is_some_and(is_foreign) {
            return (ahead, false);
        }
        match lines.peek(ahead).map(|line| classify(line, first + ahead, asked.variants)) {
            Some(Content::Row(row)) => rows.push(row),
            Some(Content::Blank) if rows.len() > before => return (ahead, true),
            Some(Content::Blank | Content::Frame | Content::Comment) => continue,
            _ => return (ahead, false),
        }
        // Grids may follow one another with nothing between, and two show that they do.
        if solid(rows).count() > (2 * usual_length(solid(rows)) + 3).max(SIDES.end() + 2) {
            return (ahead + 1, false);
        }
    }
    (from + REACH, false)
}

/// Looks for the grid whose first row lies `from` lines on. It consumes nothing.
pub(super) fn find(lines: &mut Lines<'_>, from: usize, asked: Asked) -> Located {
    let (mut rows, first) = (Vec::new(), lines.number());
    let (_, mut gap) = paragraph(lines, from, &mut rows, asked);
    let after = |rows: &[Row]| rows.last().map_or(from + 1, |row| row.line + 1 - first);
    let (mut fitted, mut blamed) = (fit(&rows, asked), rows.len());
    // Gaps may part the bands or the rows of a grid, but one that is short takes none of the next.
    while gap && rows.len() < REACH && !matches!(fitted, Some(Ok(_))) {
        let (before, width) = (rows.len(), usual_length(solid(&rows)));
        if width == 0 && fitted.is_none() && rows.iter().all(|row| row.weight == Weight::Doubtful) {
            break;
        }
        gap = paragraph(lines, after(&rows), &mut rows, asked).1;
        let (count, width) = (solid(&rows).count(), usual_length(solid(&rows)));
        let alone = solid(&rows[before..]).count() >= width && width > 0;
        let headed = solid(&rows[..before]).all(|row| labels::heading(&row.text).is_some());
        if rows.len() == before || count > width + 2 || alone && !headed {
            rows.truncate(before);
            break;
        }
        match fit(&rows, asked) {
            Some(Err(_)) if count > width => {}
            joined => (fitted, blamed) = (joined, rows.len()),
        }
    }
    rows.truncate(blamed);
    let (start, mut end) = match &fitted {
        Some(Ok(Table(grid))) => (grid[0].line, after(grid)),
        // In a long run of rows, the fault takes one grid's worth.
        Some(Err(_)) => {
            let (width, count) = (usual_length(solid(&rows)), solid(&rows).count());
            let last = solid(&rows).nth(width.max(1) - 1).filter(|_| count >= 2 * width);
            (0, last.map_or(after(&rows), |row| row.line + 1 - first))
        }
        None => (usize::MAX, after(&rows)),
    };
    // A footer and the margin below belong to this grid, unless another follows on.
    let rest: Vec<&Row> = rows.iter().filter(|row| row.line >= first + end).collect();
    let is_margin = |row: &&&Row| match row.weight {
        Weight::Solid => labels::heading(&row.text).is_some(),
        weight => weight != Weight::Doubtful,
    };
    if rest.iter().filter(|row| row.weight == Weight::Solid).count() < 2 {
        end = rest.iter().take_while(is_margin).last().map_or(end, |row| row.line + 1 - first);
    }
    let captions = rows.iter().filter(|row| row.line < start && row.weight == Weight::Doubtful);
    let caption = captions.rev().find(|row| labels::heading(&row.text).is_none());
    Located { end, table: fitted, caption: caption.map(|row| row.text.iter().collect()) }
}

/// The first grid of these rows, or `None` if they are not meant as one.
fn fit(rows: &[Row], asked: Asked) -> Option<Result<Table, Fault>> {
    let top = rows.iter().position(|row| !matches!(row.weight, Weight::Void(_)));
    let header = top.filter(|&top| labels::heading(&rows[top].text).is_some());
    let attempt = |rows: &[Row], headed: bool| {
        let stripped = labels::strip_bare(rows, headed, asked.variants)
            .or_else(|| labels::strip_right(rows, asked.variants));
        let rows = stripped.as_deref().unwrap_or(rows);
        let squared = square(rows, asked);
        match squared {
            Some(Ok(_)) => squared,
            _ => super::spaced::read(rows, asked).map(|rows| Ok(Table(rows))).or(squared),
        }
    };
    let Some(header) = header else { return attempt(rows, false) };
    // A first row can run from 1 to 9 as well. It is a header if the rest is a grid without it.
    let (same, body) = (
        |row: &Row| {
            row.cells.iter().map(|c| &c.text).eq(rows[header].cells.iter().map(|c| &c.text))
        },
        &rows[header + 1..],
    );
    let body = &body[..body.iter().position(same).unwrap_or(body.len())];
    let is_lettered = rows[header].text.iter().any(|c| c.is_alphabetic());
    match attempt(body, true) {
        Some(Ok(grid)) if solid(body).count() <= grid.0.len() + 1 => Some(Ok(grid)),
        headed if rows[header].cells.len() != usual_length(solid(body)) => headed,
        headed if is_lettered && rows[header].cells.len() <= 10 => headed,
        _ => attempt(rows, false),
    }
}

/// Which `side` of some rows or columns make the grid, given which of them hold something. The
/// others are its empty ones, its margins, or gaps between its boxes.
fn choose(filled: &[bool], side: usize) -> Option<Vec<usize>> {
    let held: Vec<usize> = (0..filled.len()).filter(|&index| filled[index]).collect();
    match (held.first(), held.last()) {
        _ if held.len() == side => Some(held),
        _ if filled.len() == side => Some((0..side).collect()),
        (Some(&first), Some(&last)) if last + 1 - first == side => Some((first..=last).collect()),
        _ => None,
    }
}

/// The rows of the first of several grids that follow one another, with or without empty rows between.
fn first_of_several(filled: &[bool], side: usize) -> Option<Vec<usize>> {
    let first = filled.iter().position(|&filled| filled)?;
    let (grid, rest) = filled[first..].split_at_checked(side)?;
    let parted = rest.first() == Some(&false) && grid[side - 1];
    let packed = grid.iter().chain(rest.get(..side / 2)?).all(|&filled| filled);
    let others = rest.iter().filter(|&&filled| filled).count();
    (parted && others * 2 >= side || packed && rest.len() >= side - 1)
        .then(|| (first..first + side).collect())
}

fn square(rows: &[Row], asked: Asked) -> Option<Result<Table, Fault>> {
    // Of rows with no value at all, only a full square of them is a grid.
    let width = usual_length(solid(rows));
    if width == 0 {
        let side = rows.len();
        let full = side >= 4 && rows.iter().all(|row| row.cells.len() == side);
        return (full && asked.allows(side)).then(|| Ok(Table(rows.to_vec())));
    }
    // A line of dashes is a row only if the grid marks its empty cells that way.
    let marks = |mark: char| {
        let is_mark = |cell: &Token| cell.text.first().map_or(' ', |&c| c) == mark;
        solid(rows).any(|row| row.cells.iter().any(is_mark))
    };
    let mut rows: Vec<Row> = (rows.iter())
        .filter(|row| match row.weight {
            Weight::Solid => true,
            Weight::Void(mark) => {
                row.cells.len().abs_diff(width) <= usize::from(mark == ' ') && marks(mark)
            }
            Weight::Doubtful => row.cells.len().abs_diff(width) <= 1,
        })
        .cloned()
        .collect();
    // Where empty cells have a mark, a separator may end some rows and not others.
    let mut width = width;
    if solid(&rows)
        .filter(|row| row.cells.iter().any(|c| c.is_blank() && !c.text.is_empty()))
        .count()
        > 2
    {
        let ends: Vec<usize> = rows
            .iter()
            .map(|row| row.cells.iter().rposition(|c| !c.text.is_empty()).map_or(0, |at| at + 1))
            .collect();
        let shortest = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
        let widest = ends.iter().copied().fold(shortest, usize::max);
        rows.iter_mut().zip(ends).for_each(|(row, end)| row.cells.truncate(end.max(widest)));
        width = usual_length(solid(&rows));
    }
    Some(squared(rows, width, asked))
}

fn squared(rows: Vec<Row>, width: usize, asked: Asked) -> Result<Table, Fault> {
    let filled: Vec<bool> = rows.iter().map(|row| row.weight == Weight::Solid).collect();
    let used = |column: usize| {
        rows.iter().any(|row| row.cells.get(column).is_some_and(|cell| !cell.text.is_empty()))
    };
    let columns: Vec<bool> = (0..width).map(used).collect();
    // A table that is as high as it is wide has no margins, unless its values are too few for it.
    let tops = |cell: &Token| {
        cell.number() == Some(width) || cell.text.iter().any(|c| matches!(c, 'A'..='W'))
    };
    let as_it_is = USUAL.contains(&width) || rows.iter().any(|row| row.cells.iter().any(tops));
    let margins = USUAL.into_iter().filter(|&side| side < width && (width != 9 || rows.len() > 9));
    let sides = as_it_is.then_some(width).into_iter().chain(margins).chain([width]);
    let chosen = sides.filter(|&side| asked.allows(side)).find_map(|side| {
        let rows = choose(&filled, side).or_else(|| first_of_several(&filled, side))?;
        Some((rows, choose(&columns, side)?))
    });
    let ragged = |row: &Row| {
        let (line, count) = (row.line, row.cells.len());
        (count != width).then(|| {
            fault!(
                "line {line} has {count} cells, and the other rows have {width}",
                "la ligne {line} a {count} cases, et les autres en ont {width}"
            )
            .on_line(line)
        })
    };
    let Some((chosen, columns)) = chosen else {
        let fault = solid(&rows).take(width).find_map(ragged);
        return Err(fault.unwrap_or_else(|| misfit(&rows, width, asked)));
    };
    let mut grid: Vec<Row> = Vec::new();
    for mut row in chosen.into_iter().map(|index| rows[index].clone()) {
        ragged(&row).map_or(Ok(()), Err)?;
        let before = grid.last().and_then(|row| row.label);
        if let Some((before, label)) = before.zip(row.label).filter(|it| it.1 != it.0 + 1) {
            return Err(fault!(
                "row {label} comes after row {before}",
                "la ligne {label} vient après la ligne {before}"
            )
            .on_line(row.line));
        }
        row.cells = columns.iter().map(|&column| row.cells[column].clone()).collect();
        grid.push(row);
    }
    Ok(Table(grid))
}

/// Why rows of one length make no grid.
fn misfit(rows: &[Row], width: usize, asked: Asked) -> Fault {
    let count = solid(rows).count();
    let empty = |column: &usize| {
        solid(rows).all(|row| row.cells.get(*column).is_none_or(|c| c.text.is_empty()))
    };
    let narrowest = width - (0..width).filter(empty).count();
    let fits =
        |&side: &usize| (narrowest..=width).contains(&side) && (count..=rows.len()).contains(&side);
    let cause = if USUAL.iter().any(|side| fits(side) && asked.allows(*side)) {
        phrase!(
            "there is no telling which empty rows and columns belong to the grid: mark its empty \
             cells with `.` or `0`",
            "impossible de dire quelles lignes et colonnes vides sont dans la grille : marquez \
             ses cases vides d'un `.` ou d'un `0`"
        )
    } else if let Some(symbols) = asked.symbols.filter(|symbols| symbols.len() != width) {
        phrase!(
            "the rows have {width} cells, and `--symbols` names {values} values",
            "les lignes ont {width} cases, et `--symbols` nomme {values} valeurs",
            values = symbols.len()
        )
    } else if USUAL.contains(&count)
        && !USUAL.contains(&width)
        && width > count
        && width.is_multiple_of(count)
    {
        phrase!(
            "{count} rows of {width} cells found: if these are {grids} grids side by side, put \
             one below the other",
            "{count} lignes de {width} cases trouvées : si ce sont {grids} grilles côte à côte, \
             mettez-les l'une sous l'autre",
            grids = width / count
        )
    } else if asked.allows(width) {
        let plural = if count == 1 { "" } else { "s" };
        phrase!(
            "{count} row{plural} of {width} cells found, {width} expected",
            "{count} ligne{plural} de {width} cases au lieu de {width} lignes"
        )
    } else if SIDES.contains(&width) && count == width {
        phrase!(
            "no sudoku has rows of {width} cells; `--variant latin` reads a grid with no boxes",
            "aucun sudoku n'a de lignes de {width} cases ; `--variant latin` lit une grille sans \
             blocs"
        )
    } else {
        phrase!(
            "no sudoku has rows of {width} cells",
            "aucun sudoku n'a de lignes de {width} cases"
        )
    };
    Fault::from(cause).on_line(solid(rows).next().map_or(1, |row| row.line))
}

impl Table {
    pub fn cells(&self) -> Vec<Token> {
        self.0.iter().flat_map(|row| row.cells.iter().cloned()).collect()
    }

    /// How many columns wide its walls draw a box, if they draw any.
    pub fn box_width(&self) -> Result<Option<usize>, Fault> {
        let (side, mut found) = (self.0.len(), None);
        for row in &self.0 {
            let walled = |&at: &usize| {
                let (from, to) = (row.cells[at - 1].column - 1, row.cells[at].column - 1);
                row.text.iter().take(to).skip(from).copied().any(is_wall)
            };
            let walls: Vec<usize> = (1..side).filter(walled).collect();
            let Some(&wide) = walls.first().filter(|_| walls.len() < side - 1) else { continue };
            if !walls.iter().copied().eq((wide..side).step_by(wide))
                || side % wide != 0
                || found.replace(wide).is_some_and(|other| other != wide)
            {
                let cause = phrase!(
                    "the walls in this row do not mark out equal boxes",
                    "les traits de cette ligne ne délimitent pas des blocs égaux"
                );
                return Err(Fault::from(cause).on_line(row.line));
            }
        }
        Ok(found)
    }
}
