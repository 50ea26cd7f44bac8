//! Turns a sudoku's written cells into a puzzle: which symbols it uses, and what each cell says.

use std::sync::Arc;

use super::shape::{Geometry, Variants, alphabet, alphabets};
use super::{Design, regions};
use crate::families::marks;
use crate::graph::{Candidate, CellId, Position, Value, Values};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::{Clash, Layout, Puzzle};
use crate::read::{Fault, Options};

/// What the user has said about the grids of an input.
#[derive(Clone, Copy, Debug)]
pub(super) struct Asked {
    pub variants: Variants,
    pub symbols: Option<&'static str>,
    /// The rows and columns of a box.
    pub boxes: Option<(usize, usize)>,
}

impl Asked {
    #[inline]
    pub fn of(options: &Options) -> Result<Asked, Fault> {
        let symbols = options.symbols().map(alphabet).transpose()?;
        Ok(Asked {
            variants: Variants::parse(options.variants())?,
            symbols,
            boxes: options.boxes(),
        })
    }

    /// Whether a grid can have this side.
    pub fn allows(self, side: usize) -> bool {
        self.variants.allows(side) && self.symbols.is_none_or(|symbols| symbols.len() == side)
    }

    /// The layout of a grid that is written in these symbols, or else in the usual ones.
    pub fn layout(
        self,
        side: usize,
        written: Option<&'static str>,
    ) -> Result<Arc<dyn Layout>, Fault> {
        let usual = Geometry::standard(side, self.variants);
        let shape =
            Geometry { symbols: self.symbols.or(written).unwrap_or(usual.symbols), ..usual };
        if shape.symbols.len() != side {
            let count = shape.symbols.len();
            return Err(fault!(
                "the grid is {side}×{side}, but there are {count} symbols",
                "la grille fait {side}×{side}, mais il y a {count} symboles"
            ));
        }
        match self.boxes.filter(|&boxes| boxes != self.variants.box_size(side)) {
            Some((rows, columns)) => Design::from(shape).with_boxes(rows, columns).layout(),
            None => shape.layout(),
        }
    }
}

/// One cell as it was written, and where.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub text: smallvec::SmallVec<[char; 4]>,
    pub line: usize,
    pub column: usize,
    /// Whether it is marked as a player's entry.
    pub entered: bool,
}

impl Token {
    pub fn new(text: &[char], line: usize, column: usize) -> Token {
        Token { text: text.into(), line, column, entered: false }
    }

    /// One token for each character of `text`.
    pub fn each(text: &str, line: usize, column: usize) -> Vec<Token> {
        Token::each_of(&text.chars().take(10_000).collect::<Vec<_>>(), line, column)
    }

    pub fn each_of(text: &[char], line: usize, column: usize) -> Vec<Token> {
        (column..).zip(text).map(|(column, &c)| Token::new(&[c], line, column)).collect()
    }

    /// Whether it is an empty cell in a grid whose values start from 1.
    pub fn is_blank(&self) -> bool {
        matches!(self.text[..], [] | ['0' | 'x' | 'X'])
            || matches!(self.text[..], [c] if is_blank_mark(c))
    }

    /// Its number, if it is one.
    pub fn number(&self) -> Option<usize> {
        let digit =
            |number: usize, c: &char| number.checked_mul(10)?.checked_add(c.to_digit(10)? as usize);
        self.text.iter().try_fold(0, digit).filter(|_| !self.text.is_empty())
    }

    /// Puts a fault where it stands.
    pub fn place(&self, fault: impl Into<Fault>) -> Fault {
        fault.into().at(self.line, self.column)
    }
}

/// The cells without the `+` that stands before each placed value, unless it marks empty cells.
pub(super) fn without_pluses(mut cells: Vec<Token>) -> Vec<Token> {
    let is_plus = |cell: &Token| cell.text[..] == ['+'];
    let is_value = |cell: &Token| !cell.is_blank() && !is_plus(cell);
    let pluses = cells.iter().filter(|cell| is_plus(cell)).count();
    if pluses == 0 {
        return cells;
    }
    let (placed, left) =
        (cells.windows(2).filter(|it| is_plus(&it[0]) && is_value(&it[1])), cells.len() - pluses);
    if placed.count() == pluses && (matches!(left, 9 | 81) || cells.iter().any(Token::is_blank)) {
        let mut marked = false;
        cells.retain_mut(|cell| {
            cell.entered = std::mem::replace(&mut marked, is_plus(cell));
            !marked
        });
    }
    cells
}

/// Marks that can only mean an empty cell. `0` and `x` do too, unless they are symbols.
pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '·' | '•' | '∙' | '⋅' | '・' | '□' | '☐' | '○' | '〇')
}

/// All the cells of one grid, in reading order.
pub(super) struct Written<'a> {
    side: usize,
    tokens: &'a [Token],
    /// Whether values are numbers, such as 12, and not symbols.
    numbered: bool,
    /// Whether `x` marks an empty cell among capital letters, where `X` may be a value.
    small_x: bool,
    /// A mark of the writer's own for an empty cell.
    own_blank: Option<char>,
}

impl<'a> Written<'a> {
    pub fn new(side: usize, tokens: &'a [Token]) -> Self {
        let mut long = tokens.iter().filter(|token| token.text.len() > 1).peekable();
        let numbered = side > 9
            && long.peek().is_some()
            && long.all(|token| token.text.len() == 2 && token.number().is_some());
        let glyphs = || tokens.iter().flat_map(|token| &token.text);
        let small_x = glyphs().all(|&c| c == 'x' || !c.is_lowercase());
        // A value is written once a row at most, so a letter that is more common is none.
        let lone = |c: char| tokens.iter().filter(|token| token.text[..] == [c]).count();
        let is_mark = |c: &char| !c.is_ascii_digit() && !is_blank_mark(*c) && *c != '!';
        let own_blank = glyphs()
            .copied()
            .find(is_mark)
            .filter(|&mark| side <= 9 && lone(mark) > side && !tokens.iter().any(Token::is_blank));
        Written { side, tokens, numbered, small_x, own_blank }
    }

    /// Whether `0` looks like a value: it is rare, empty cells have another mark, and the value that
    /// would be the highest is missing.
    fn counts_from_zero(&self) -> bool {
        let count = |number| self.tokens.iter().filter(|t| t.number() == Some(number)).count();
        (1..=self.side).contains(&count(0))
            && count(self.side) == 0
            && self.tokens.iter().any(|token| token.is_blank() && token.number().is_none())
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
        let is_open = |alphabet: &&str| match alphabet.as_bytes()[0] {
            b'0' if self.numbered => self.counts_from_zero(),
            b'0' => self.side > 9,
            b'A' if self.numbered => self.side > 16 && !self.counts_from_zero(),
            b'A' => self.side > 9 || !glyphs().any(|c| matches!(c, '1'..='9')),
            _ => !self.numbered || self.side <= 16 && !self.counts_from_zero(),
        };
        alphabets(self.side).filter(is_open).min_by_key(strays).unwrap_or_default()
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
            (&[c], _) if Some(c) == self.own_blank => return Ok(None),
            (['!'], _) if self.tokens.iter().any(|token| token.text.len() > 1) => {
                Some(Values::NONE)
            }
            (_, Some(n)) if self.numbered && symbols.starts_with('0') => {
                (n < symbols.len()).then(|| Values::only(Value::new(n)))
            }
            (&[c], _) if value(c).is_none() && (is_blank_mark(c) || "0xX".contains(c)) => {
                return Ok(None);
            }
            (_, Some(0)) if self.numbered || token.text.len() == 2 => return Ok(None),
            (_, Some(n)) if self.numbered => {
                (n <= self.side.min(symbols.len())).then(|| Values::only(Value::new(n - 1)))
            }
            (_, None) if self.numbered => None,
            (['0', _], Some(n @ 1..)) if n <= symbols.len() && !symbols.starts_with('0') => {
                Some(Values::only(Value::new(n - 1)))
            }
            (glyphs, _) => (glyphs.iter().map(|&c| value(c)).collect::<Option<Values>>())
                .filter(|values| values.len() == glyphs.len()),
        };
        listed.map(Some).ok_or_else(|| {
            let place = Position::of_square(index, self.side);
            let text = Fault::quote(&token.text.iter().collect::<String>());
            let range = if self.numbered { format!("1-{}", self.side) } else { range(symbols) };
            token.place(match token.number() {
                Some(_) => phrase!(
                    "{text} at {place} is outside {range}",
                    "{text} en {place} est hors de {range}",
                    place
                ),
                None => phrase!(
                    "symbol {text} at {place} is not {range}",
                    "le symbole {text} en {place} n'est pas dans {range}",
                    place
                ),
            })
        })
    }

    /// The grid as one string, if no cell has pencil marks.
    pub fn spell(&self, symbols: &str) -> Result<String, Fault> {
        let glyph = |listed: Option<Values>| match listed.map(Values::single) {
            None => Ok('.'),
            Some(Some(value)) => Ok(char::from(symbols.as_bytes()[value.index()])),
            Some(None) => {
                Err(fault!("a cell has more than one value", "une case a plus d'une valeur"))
            }
        };
        self.values(symbols)?.into_iter().map(glyph).collect()
    }

    pub fn puzzle(&self, asked: Asked) -> Result<Puzzle, Fault> {
        let (side, symbols) = (self.side, asked.symbols.unwrap_or_else(|| self.symbols()));
        let layout = asked.layout(side, Some(symbols))?;
        if side <= 9 && asked.symbols.is_none() && self.counts_from_zero() {
            let zero = self.tokens.iter().find(|token| token.number() == Some(0));
            let shifted = &"012345678"[..side];
            return Err(zero.unwrap_or(&self.tokens[0]).place(fault!(
                "`0` could be a value or an empty cell: `--symbols {shifted}` or `--symbols \
                 {symbols}` settles it",
                "`0` peut être une valeur ou une case vide : `--symbols {shifted}` ou `--symbols \
                 {symbols}` le précise"
            )));
        }
        let listed = self.values(symbols)?;
        let marked = || listed.iter().position(|listed| listed.is_some_and(|it| it.len() > 1));
        let count = |test: fn(&Option<Values>) -> bool| listed.iter().filter(|it| test(it)).count();
        // Among empty cells, a lone `12` is as likely to be two cells that have run together.
        if count(Option::is_none) > side && count(|it| it.is_some_and(|it| it.len() > 1)) == 1 {
            let index = marked().unwrap_or(0);
            let (token, place) = (&self.tokens[index], layout.graph().position(CellId::new(index)));
            let text = Fault::quote(&token.text.iter().collect::<String>());
            return Err(token.place(fault!(
                "{text} at {place} is outside {range}",
                "{text} en {place} est hors de {range}",
                place,
                range = range(symbols)
            )));
        }
        let read = match self.tokens.iter().any(|token| token.entered) {
            true => self.game(layout, &listed),
            false => marks::puzzle(layout, &listed),
        };
        read.map_err(|clash| {
            let (cell, mut fault) = (clash.cell, Fault::from(clash));
            let names: Vec<char> = self.tokens.iter().flat_map(|it| it.text.clone()).collect();
            if regions::is_map(&names) {
                return self.tokens[0].place(fault!(
                    "these are a jigsaw's regions: put them on one line with its givens, after a \
                     space",
                    "ce sont les régions d'un sudoku irrégulier : mettez-les sur la ligne de ses \
                     chiffres donnés, après une espace"
                ));
            }
            let (high, wide) = asked.variants.box_size(side);
            let turned = Asked { boxes: Some((wide, high)), ..asked };
            if asked.boxes.is_none() && high != wide && self.puzzle(turned).is_ok() {
                fault = fault!(
                    "{fault}. If its boxes are {wide} high and {high} wide, `--boxes \
                     {wide}x{high}` says so",
                    "{fault}. Si ses blocs font {wide} de haut et {high} de large, `--boxes \
                     {wide}x{high}` le précise",
                    fault
                );
            }
            self.tokens[cell.index()].place(fault)
        })
    }

    /// A grid that tells entries from givens. Any pencil marks are then the player's too.
    fn game(&self, layout: Arc<dyn Layout>, cells: &[Option<Values>]) -> Result<Puzzle, Clash> {
        let (graph, [mut givens, mut entries, mut erased]) =
            (layout.graph(), <[Vec<_>; 3]>::default());
        for ((cell, listed), token) in graph.cells().zip(cells).zip(self.tokens) {
            match listed.map(|listed| listed.single().ok_or(listed)) {
                Some(Ok(value)) if token.entered => entries.push(Candidate::new(cell, value)),
                Some(Ok(value)) => givens.push(Candidate::new(cell, value)),
                Some(Err(marks)) => erased.extend((graph.values() - marks).at(cell)),
                None => {}
            }
        }
        Puzzle::new(layout, givens, Vec::new())?.with_progress(entries, erased)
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
