//! The other columns of a table that has a puzzle on each row.

use crate::Puzzle;
use crate::read::Lines;

/// The most further lines that a field in quotes is followed over.
const QUOTED_LINES: usize = 100;

/// Reads a source's lines a second time, in step with the reader of its puzzles.
pub(super) struct Columns<'a> {
    lines: Lines<'a>,
    /// Whether the source's name says that it is a table.
    is_table: bool,
    /// The separator and the names, once the first line has been seen.
    header: Option<(char, Vec<String>)>,
}

impl<'a> Columns<'a> {
    pub fn new(name: &str, lines: Lines<'a>) -> Columns<'a> {
        let is_table = [".csv", ".tsv"].iter().any(|end| name.to_lowercase().ends_with(end));
        Columns { lines: lines.verbatim(), is_table, header: None }
    }

    /// The names and values beside the puzzle that ends on this line.
    pub fn beside(&mut self, puzzle: Option<&Puzzle>, line: usize) -> Vec<(String, String)> {
        while self.header.is_none() && self.lines.number() <= line {
            let is_row = self.lines.number() == line;
            let Some(text) = self.lines.peek(0) else { break };
            if is_row || !text.trim().is_empty() && !text.starts_with('#') {
                let count = |separator: &char| text.matches(*separator).count();
                let separator = ['\t', ';', ','].into_iter().max_by_key(count).unwrap_or(',');
                let names = if is_row { Vec::new() } else { split(text, separator).0 };
                self.header = Some((separator, names));
            }
            self.lines.skip(usize::from(!is_row));
        }
        // A grid that is written row by row has no columns beside it.
        let mut is_table = self.is_table;
        while self.lines.number() < line
            && let Some(text) = self.lines.take()
        {
            is_table &= text.trim().is_empty() || text.starts_with('#');
        }
        let row = if self.lines.number() == line { self.lines.take() } else { None };
        let (Some((separator, names)), Some(puzzle)) = (&self.header, puzzle) else {
            return Vec::new();
        };
        let row = row.filter(|row| row.contains(*separator));
        let Some(mut row) = row.filter(|row| !row.starts_with(['{', '['])) else {
            return Vec::new();
        };
        let (mut values, mut is_open) = split(&row, *separator);
        for ahead in 0..QUOTED_LINES {
            let Some(more) = self.lines.peek(ahead).filter(|_| is_open) else { break };
            row.extend(["\n", more]);
            (values, is_open) = split(&row, *separator);
        }
        let (graph, grid) = (puzzle.graph(), puzzle.spell_placed(puzzle.start().placed));
        let spells = |value: &String| {
            let alike = |(a, b)| graph.value_of(a) == graph.value_of(b);
            value.chars().count() == grid.chars().count()
                && value.chars().zip(grid.chars()).all(alike)
        };
        let cells = graph.cells().len();
        let own = match values.iter().position(spells) {
            Some(column) => column..column + 1,
            None if is_table && values.len() >= cells => values.len() - cells..values.len(),
            // The puzzle is in some other form, such as a link, which its column keeps.
            None if is_table => 0..0,
            None => return Vec::new(),
        };
        let mut columns: Vec<(String, String)> = Vec::new();
        for (column, value) in values.into_iter().enumerate().filter(|it| !own.contains(&it.0)) {
            let name = names.get(column).filter(|name| !name.is_empty());
            let name = name.filter(|name| !names[..column].contains(name)).cloned();
            columns.push((name.unwrap_or_else(|| format!("column_{}", column + 1)), value));
        }
        columns
    }
}

/// The fields of a row, and whether it ends within quotes.
fn split(row: &str, separator: char) -> (Vec<String>, bool) {
    let (mut fields, mut field, mut quoted) = (Vec::new(), String::new(), false);
    let mut chars = row.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' if quoted && chars.next_if_eq(&'"').is_some() => field.push(c),
            '"' if quoted || field.trim().is_empty() => quoted = !quoted,
            _ if c == separator && !quoted => fields.push(std::mem::take(&mut field).trim().into()),
            _ => field.push(c),
        }
    }
    fields.push(field.trim().into());
    (fields, quoted)
}
