//! What is printed on the grid of any genre, as plain data.

use crate::graph::{Position, Side};
use crate::language::Term;
use crate::read::Fault;
use crate::{Lang, say};

/// What is printed on one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// Its number.
    pub number: Option<u32>,
    /// One of its genre's [signs](super::About::signs).
    pub sign: Option<char>,
}

impl Square {
    /// Nothing.
    pub const BLANK: Square = Square { number: None, sign: None };

    /// A number.
    pub const fn number(number: u32) -> Square {
        Square { number: Some(number), sign: None }
    }

    /// The same square with a sign.
    pub const fn with(self, sign: char) -> Square {
        Square { sign: Some(sign), ..self }
    }
}

/// The clues of one puzzle. Squares are numbered in reading order, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clues {
    /// How many columns there are.
    pub width: usize,
    /// How many rows there are.
    pub height: usize,
    /// What each square has.
    pub squares: Vec<Square>,
    /// A number for each square, which those of its region share.
    pub regions: Vec<usize>,
    /// The numbers above the columns, below them, left of the rows and right of them.
    pub outside: Vec<Option<u32>>,
    /// One of its genre's [variants](super::About::variants).
    pub variant: Option<&'static str>,
    /// What their reader warns of.
    pub(super) warning: Option<Term>,
}

impl Clues {
    /// A grid with nothing on it, all in one region.
    pub fn blank(width: usize, height: usize) -> Clues {
        let (squares, regions) = (vec![Square::BLANK; width * height], vec![0; width * height]);
        Clues {
            width,
            height,
            squares,
            regions,
            outside: vec![None; 2 * (width + height)],
            variant: None,
            warning: None,
        }
    }

    /// Where a square lies.
    pub fn position(&self, square: usize) -> Position {
        Position::of_square(square, self.width)
    }

    /// The square beyond one side of another.
    pub fn beside(&self, square: usize, side: Side) -> Option<usize> {
        match side {
            Side::Top => square.checked_sub(self.width),
            Side::Left => (!square.is_multiple_of(self.width)).then(|| square - 1),
            Side::Right => Some(square + 1).filter(|next| !next.is_multiple_of(self.width)),
            Side::Bottom => Some(square + self.width).filter(|&next| next < self.squares.len()),
        }
    }

    /// The squares that share a side with one.
    pub fn around(&self, square: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        crate::draft::around(square, self.width, self.height)
    }

    /// The squares of each row, and then those of each column.
    pub fn lines(
        &self,
    ) -> impl Iterator<
        Item = impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone + use<>,
    > + use<> {
        let (width, count) = (self.width, self.squares.len());
        let rows = (0..count).step_by(width).map(move |first| (first..first + width).step_by(1));
        rows.chain((0..width).map(move |first| (first..count).step_by(width)))
    }

    /// Each pair of neighbours: those side by side, and then those one above the other, row by row.
    pub fn borders(&self) -> impl Iterator<Item = [usize; 2]> + Clone + use<> {
        let (width, count) = (self.width, self.squares.len());
        let across = (0..count).step_by(width).flat_map(move |first| first + 1..first + width);
        across
            .map(|right| [right - 1, right])
            .chain((width..count).map(move |low| [low - width, low]))
    }

    /// Makes the regions that are left when these pairs of squares are joined.
    pub fn join(&mut self, pairs: impl IntoIterator<Item = [usize; 2]>) {
        let mut regions = petgraph::unionfind::UnionFind::new(self.squares.len());
        pairs.into_iter().for_each(|[a, b]| _ = regions.union(a, b));
        self.regions = regions.into_labeling();
    }

    /// The squares of each region, in the order of their first squares.
    pub fn areas(&self) -> Vec<Vec<usize>> {
        let mut ranks = vec![usize::MAX; self.regions.iter().max().map_or(0, |most| most + 1)];
        let mut areas: Vec<Vec<usize>> = Vec::new();
        for (square, &region) in self.regions.iter().enumerate() {
            ranks[region] = ranks[region].min(areas.len());
            areas.resize_with(areas.len().max(ranks[region] + 1), Vec::new);
            areas[ranks[region]].push(square);
        }
        areas
    }

    /// Whether the squares that pass a test are all of one piece.
    pub fn is_one_piece(&self, is_inside: impl Fn(usize) -> bool) -> bool {
        crate::draft::is_connected((0..self.squares.len()).map(is_inside).collect(), self.width)
    }

    /// The side and the line, from 0, of the outside number of this rank.
    pub fn outside_place(&self, rank: usize) -> (Side, usize) {
        match rank.checked_sub(2 * self.width) {
            None => ([Side::Top, Side::Bottom][rank / self.width], rank % self.width),
            Some(rank) => ([Side::Left, Side::Right][rank / self.height], rank % self.height),
        }
    }

    /// A fault of one square, with its cause in English and in French.
    pub fn fault(&self, square: usize, cause: impl Fn(Lang) -> String) -> Fault {
        Fault::worded(|lang| {
            let (at, cause) = (self.position(square).name(lang), cause(lang));
            say!(lang, "{at}: {cause}", "{at} : {cause}")
        })
    }
}
