//! A list of clues as people type it: a line each or all on one, with labels, bullets or brackets.

use std::collections::BTreeSet;

use super::bare::fit;
use crate::graph::Graph;
use crate::language::{Term, phrase};
use crate::parse::{fault, has_no_field};
use crate::read::Fault;

/// What a key holds: the rest of its own line, and the lines up to the next key.
#[derive(Debug, Default)]
pub(super) struct Passage {
    pub line: usize,
    pub rest: String,
    pub body: Vec<(usize, String)>,
    /// The lines that are a spreadsheet's empty rows.
    empty_rows: BTreeSet<usize>,
    /// The number in the last label, or the line at which the labels went astray.
    label: Option<Result<usize, usize>>,
}

/// The name, the number and the clue of a line such as `Row 3: 2 1` or `3) 2 1`.
pub(super) fn label(line: &str) -> Option<(&str, usize, &str)> {
    let line = line.trim().trim_start_matches(['-', '*', ' ']);
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let rest = rest.trim_start_matches([' ', '_']);
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start();
    let marks = [":", "=", ". ", ") "].into_iter().chain((name.len() > 2).then_some(","));
    let clue = marks.into_iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((name, number.parse().ok()?, clue.trim()))
}

/// Whether some text is a few lengths, and too few for a row of any sudoku but the smallest.
pub(super) fn is_short_clue(text: &str) -> bool {
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let is_length = |word: &str| word.len() < 3 && word.parse::<u8>().is_ok_and(|len| len > 0);
    text == "0"
        || (1..9).contains(&words.clone().count()) && !text.contains(",,") && words.all(is_length)
}

/// Whether some text is lengths, with nothing among them that could be a grid's empty cells.
pub(super) fn is_like_clue(text: &str) -> bool {
    let text = text.trim_matches([',', ';', ' ', '\t']);
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let is_length = |number: &str| number.len() < 4 && !number.starts_with('0');
    let marks = || text.chars().filter(|&c| c != ' ').map(|c| ".,;_-*?x\t".contains(c));
    !text.starts_with(['#', '/', '.'])
        && !text.contains(['\\', '{', ':'])
        && numbers.next().is_some_and(is_length)
        && numbers.all(is_length)
        && !marks().zip(marks().skip(1)).any(|(one, next)| one && next)
}

/// Whether a line underlines a heading, or parts two lists.
pub(super) fn is_rule(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().chars().all(|c| "-=_".contains(c))
}

impl Passage {
    pub fn new(line: usize, rest: &str) -> Passage {
        Passage { line, rest: rest.to_owned(), ..Passage::default() }
    }

    pub fn has_text(&self) -> bool {
        !self.rest.is_empty() || self.body.iter().any(|line| !line.1.is_empty())
    }

    /// Whether it writes a clue with no block, so that its blank lines are only spacing.
    pub fn has_zero(&self) -> bool {
        self.body.iter().any(|line| matches!(line.1.trim_end_matches([',', ';']), "0" | "-"))
    }

    /// Its one word, without any comment.
    pub fn value(&self) -> &str {
        self.rest.split('#').next().unwrap_or_default().trim_matches([' ', '"'])
    }

    /// Whether it starts or ends with a spreadsheet's empty row, which may be a clue or only spacing.
    pub fn has_empty_end(&self) -> bool {
        let is_empty_row = |line: &(usize, String)| self.empty_rows.contains(&line.0);
        let mut rows = self.body.iter().filter(|line| !line.1.is_empty() || is_empty_row(line));
        self.rest.is_empty()
            && [rows.next(), rows.next_back()].into_iter().flatten().any(is_empty_row)
    }

    pub fn push(&mut self, line: usize, text: &str) {
        if has_no_field(text) && text.contains([',', ';', '\t']) {
            self.empty_rows.insert(line);
        }
        self.body.push((line, text.trim().to_owned()));
    }

    pub fn push_labelled(&mut self, line: usize, number: usize, clue: &str) {
        while self.body.pop_if(|line| line.1.is_empty()).is_some() {}
        self.body.push((line, if clue.is_empty() { "0" } else { clue }.to_owned()));
        self.label = Some(match self.label {
            None if number < 2 => Ok(number),
            Some(Ok(last)) if number == last + 1 => Ok(number),
            Some(Err(line)) => Err(line),
            _ => Err(line),
        });
    }

    /// The clues on the key's own line.
    fn inline(&self) -> Vec<&str> {
        let spaced = |mark: char| self.rest.split(mark).any(|clue| clue.trim().contains(' '));
        let mark = ['/', '|', ';'].into_iter().find(|&mark| self.rest.contains(mark));
        let clues = self.rest.split(mark.or(spaced(',').then_some(',')).unwrap_or('/'));
        clues.map(str::trim).filter(|_| !self.rest.is_empty()).take(Graph::LINE_LIMIT + 1).collect()
    }

    /// The clues of a list of lists, as a program has them.
    fn bracketed(&self) -> Vec<(usize, &str)> {
        let lines =
            [(self.line, &*self.rest)].into_iter().chain(self.body.iter().map(|(n, s)| (*n, &**s)));
        let inner = |(line, text)| {
            let pieces = str::split(text, ['[', '(']).skip(1);
            pieces.filter_map(move |piece| Some((line, piece.split_once([']', ')'])?.0)))
        };
        lines.flat_map(inner).take(Graph::LINE_LIMIT + 1).collect()
    }

    /// Each clue, with the line of the file that holds it. `size` is their number, if that is stated.
    pub fn clues(
        &self,
        name: Term,
        (size_name, mut size): (Term, Option<usize>),
        has_zeros: bool,
    ) -> Result<Vec<(usize, &str)>, Fault> {
        if let Some(Err(line)) = self.label {
            return Err(fault!(
                "this {name}'s number is out of order",
                "le numéro de cette {name} n'est pas dans l'ordre",
                name
            )
            .on_line(line));
        }
        let mut lines: Vec<(usize, &str)> = self.body.iter().map(|(n, s)| (*n, &**s)).collect();
        let written = lines.iter().filter(|line| !line.1.is_empty()).count();
        // A spreadsheet's empty row is a blank line, unless the size counts it among the clues.
        let is_empty_row = |line: &(usize, &str)| self.empty_rows.contains(&line.0);
        if size != Some(written) {
            lines.iter_mut().filter(|line| is_empty_row(line)).for_each(|line| line.1 = "");
        }
        // A lone number after the key can say how many clues follow.
        let count = self.rest.trim_matches(['(', ')']).parse().ok();
        let count = count.filter(|count| written > 0 && (written..=lines.len()).contains(count));
        if count.is_some() && size.is_none_or(|size| Some(size) == count) {
            size = count;
        } else if self.rest.starts_with(['[', '(']) {
            lines = self.bracketed();
        } else {
            lines.splice(..0, self.inline().into_iter().map(|clue| (self.line, clue)));
            if size.is_none() && has_zeros {
                lines.retain(|line| !line.1.is_empty());
            }
            fit(&mut lines, size);
            let blank = |line: &&(usize, &str)| line.1.is_empty() && line.0 != self.line;
            let spaced =
                lines.len() > 4 && lines.iter().skip(1).step_by(2).all(|line| blank(&line));
            let doubtful = lines
                .get(usize::from(spaced))
                .filter(|line| blank(line) && size.is_none() && (spaced || !is_empty_row(line)));
            if let Some(&(line, _)) = doubtful {
                let cause = phrase!(
                    "this blank line could be spacing or an empty {name}: write `0` for an empty \
                     {name}, or state the `{size_name}`",
                    "cette ligne vide peut être un espacement ou une {name} sans bloc : écrivez \
                     `0` pour une {name} sans bloc, ou donnez la `{size_name}`",
                    name,
                    size_name
                );
                return Err(Fault::from(cause).on_line(line));
            }
        }
        if size.is_some() {
            fit(&mut lines, size);
        }
        match size.filter(|&size| size != lines.len()) {
            Some(size) => {
                let cause = phrase!(
                    "the {size_name} is {size}, but {count} {name} clues are given",
                    "la {size_name} est de {size}, mais il y a {count} indices de {name}",
                    size_name,
                    name,
                    count = lines.len()
                );
                Err(Fault::from(cause).on_line(self.line))
            }
            None => Ok(lines),
        }
    }
}
