//! Turns a sudoku's written cells into a puzzle: which symbols it uses, and what each cell says.

use super::shape::{Shape, Variants, alphabets};
use crate::graph::{Candidate, CellId, Position, Value, Values};
use crate::puzzle::Puzzle;
use crate::read::Fault;

/// One cell as it was written, and where.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub text: smallvec::SmallVec<[char; 4]>,
    pub line: usize,
    pub column: usize,
}

impl Token {
    /// One token for each character of `text`.
    pub fn each(text: &str, line: usize, column: usize) -> Vec<Token> {
        let token = |(column, c)| Token { text: smallvec::smallvec![c], line, column };
        (column..).zip(text.chars()).map(token).collect()
    }

    /// Its number, if it is one.
    pub fn number(&self) -> Option<usize> {
        let digit =
            |number: usize, c: &char| number.checked_mul(10)?.checked_add(c.to_digit(10)? as usize);
        self.text.iter().try_fold(0, digit)
    }

    fn fault(&self, cause: String) -> Fault {
        Fault::new(cause).at(self.line, self.column)
    }
}

/// Marks that can only mean an empty cell. `0` and `x` do too, unless they are symbols.
pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '·' | '•')
}

/// All the cells of one grid, in reading order.
pub(super) struct Written<'a> {
    side: usize,
    tokens: &'a [Token],
    /// Whether values are numbers, such as 12, and not symbols.
    numbered: bool,
    /// Whether `x` marks an empty cell among capital letters, where `X` may be a value.
    small_x: bool,
}

impl<'a> Written<'a> {
    pub fn new(side: usize, tokens: &'a [Token]) -> Self {
        let mut long = tokens.iter().filter(|token| token.text.len() > 1).peekable();
        let numbered = side > 9
            && long.peek().is_some()
            && long.all(|token| token.text.len() == 2 && token.number().is_some());
        let glyphs = || tokens.iter().flat_map(|token| &token.text);
        let small_x = glyphs().all(|&c| c == 'x' || !c.is_lowercase());
        Written { side, tokens, numbered, small_x }
    }

    /// The alphabet that leaves the fewest symbols unexplained; of equals, the most usual.
    pub fn symbols(&self) -> &'static str {
        let glyphs = || {
            self.tokens
                .iter()
                .flat_map(|token| &token.text)
                .filter(|&&c| c != 'x' || !self.small_x)
                .map(char::to_ascii_uppercase)
        };
        // A value is written once a row at most, so a mark that is more common means an empty cell.
        let lone = |mark: char| {
            self.tokens.iter().filter(|t| t.text.len() == 1 && t.text[0] == mark).count()
        };
        let blank = ['0', 'x', 'X']
            .into_iter()
            .find(|&mark| lone(mark) > self.side && (mark != 'x' || !self.small_x));
        let blank = blank.map(|mark| mark.to_ascii_uppercase());
        let strays = |alphabet: &&str| {
            let glyphs = glyphs().filter(|&c| !is_blank_mark(c));
            glyphs.filter(|&c| alphabet.contains(c) == (Some(c) == blank)).count()
        };
        let choices = if self.numbered || self.side <= 9 { 1 } else { usize::MAX };
        alphabets(self.side).take(choices).min_by_key(strays).unwrap_or_default()
    }

    /// What each cell lists, or `None` for an empty cell.
    pub fn values(&self, symbols: &str) -> Result<Vec<Option<Values>>, Fault> {
        (self.tokens.iter().enumerate())
            .map(|(index, token)| self.cell(index, token, symbols))
            .collect()
    }

    fn cell(&self, index: usize, token: &Token, symbols: &str) -> Result<Option<Values>, Fault> {
        let value = |c: char| symbols.find(c.to_ascii_uppercase()).map(Value::new);
        let listed = match (&token.text[..], token.number()) {
            ([], _) => return Ok(None),
            (['x'], _) if self.small_x => return Ok(None),
            (&[c], _) if value(c).is_none() && (is_blank_mark(c) || "0xX".contains(c)) => {
                return Ok(None);
            }
            (_, Some(0)) if self.numbered => return Ok(None),
            (_, Some(n)) if self.numbered => {
                (n <= self.side).then(|| Values::only(Value::new(n - 1)))
            }
            (_, None) if self.numbered => None,
            (glyphs, _) => (glyphs.iter().map(|&c| value(c)).collect::<Option<Values>>())
                .filter(|values| values.len() == glyphs.len()),
        };
        listed.map(Some).ok_or_else(|| {
            let place =
                Position { row: (index / self.side) as u16, column: (index % self.side) as u16 };
            let text = Fault::quote(&token.text.iter().collect::<String>());
            let range = if self.numbered { format!("1-{}", self.side) } else { range(symbols) };
            token.fault(match token.number() {
                Some(_) => format!("{text} at {place} is outside {range}"),
                None => format!("symbol {text} at {place} is not {range}"),
            })
        })
    }

    pub fn puzzle(&self, variants: Variants) -> Result<Puzzle, Fault> {
        let symbols = self.symbols();
        let shape = Shape { side: self.side, variants, symbols };
        puzzle(shape, &self.values(symbols)?, |cell, cause| self.tokens[cell.index()].fault(cause))
    }
}

/// `1-9` or `1-9A-G`.
fn range(symbols: &str) -> String {
    let (digits, letters) = symbols.split_at(symbols.find('A').unwrap_or(symbols.len()));
    let span = |run: &str| match run.len() {
        0 | 1 => run.to_owned(),
        len => format!("{}-{}", &run[..1], &run[len - 1..]),
    };
    span(digits) + &span(letters)
}

/// A puzzle from what each cell lists.
///
/// Pencil marks cannot tell a given from a last candidate. A lone value is taken as given unless a
/// peer still lists it, since placing it would then be a deduction that nobody was shown.
pub(super) fn puzzle(
    shape: Shape,
    cells: &[Option<Values>],
    fault: impl Fn(CellId, String) -> Fault,
) -> Result<Puzzle, Fault> {
    let layout = shape.layout()?;
    let graph = layout.graph();
    let marks = |cell: &CellId| cells[cell.index()].filter(|listed| listed.len() > 1);
    let mut marked = vec![Values::NONE; graph.units().len()];
    // Marks in a grid that also has empty cells are partial, and say nothing about lone values.
    if cells.iter().all(Option::is_some) {
        for (unit, marked) in graph.units().zip(&mut marked) {
            graph.unit(unit).cells().iter().filter_map(marks).for_each(|listed| *marked |= listed);
        }
    }
    let (mut givens, mut excluded) = (Vec::new(), Vec::new());
    for (cell, listed) in graph.cells().zip(cells) {
        let Some(listed) = *listed else { continue };
        let unseen =
            |&value: &Value| graph.units_of(cell).all(|u| !marked[u.index()].contains(value));
        match listed.single().filter(unseen) {
            Some(value) => givens.push(Candidate::new(cell, value)),
            None => excluded.extend((graph.values() - listed).at(cell)),
        }
    }
    Puzzle::new(layout, givens, excluded).map_err(|clash| fault(clash.cell, clash.cause))
}
