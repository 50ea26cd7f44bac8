//! Techniques for what must hang together: a loop, or the unshaded squares of a hitori.

mod areas;
mod bottleneck;
mod inside_outside;
mod no_split;
mod small_loop;

pub use areas::Parities;
use hence::graph::Connected;
use hence::prelude::*;

/// A connected unit in one position.
pub struct Piece<'g> {
    pub unit: UnitId,
    pub shape: &'g Connected,
    pub cells: &'g [CellId],
    /// By rank: whether the cell is chosen, if that is known.
    pub known: Vec<Option<bool>>,
}

/// Whether a graph is binary, and has a loop.
pub fn has_loop(graph: &Graph) -> bool {
    graph.is_binary() && pieces(graph).any(|it| it.1.is_loop())
}

fn pieces(graph: &Graph) -> impl Iterator<Item = (UnitId, &Connected)> {
    let units = graph.units().filter(|_| graph.has(UnitKind::Connected));
    units.filter_map(|unit| Some((unit, graph.unit(unit).connected()?)))
}

impl<'g> Piece<'g> {
    pub fn of(grid: &'g Grid, unit: UnitId) -> Option<Piece<'g>> {
        let (shape, cells) = (grid.unit(unit).connected()?, grid.unit(unit).cells());
        Some(Piece {
            unit,
            shape,
            cells,
            known: cells.iter().map(|&cell| shape.known(grid.candidates(cell))).collect(),
        })
    }

    /// The first loop of a grid.
    pub fn first_loop(grid: &'g Grid) -> Option<Piece<'g>> {
        Piece::of(grid, pieces(grid.graph()).find(|it| it.1.is_loop())?.0)
    }

    /// That the cell of a rank is chosen, or that it is not.
    pub fn literal(&self, rank: usize, is_chosen: bool) -> Candidate {
        let chosen = Candidate::new(self.cells[rank], self.shape.value());
        if is_chosen { chosen } else { !chosen }
    }

    /// The ranks of the cells in some state.
    pub fn those(&self, state: Option<bool>) -> impl Iterator<Item = usize> + Clone {
        (0..self.known.len()).filter(move |&rank| self.known[rank] == state)
    }

    /// The lines at a point of a loop, each with the point that it leads to.
    pub fn lines_at(&self, point: usize) -> impl Iterator<Item = (usize, usize)> {
        self.shape.around(point).filter(|&(_, link)| self.known[link] == Some(true))
    }

    /// The lines that follow each other from one at a point, each with the point that it leads to.
    pub fn path(&self, first: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let next = move |&(point, link): &(usize, usize)| {
            self.lines_at(point).find(|it| it.1 != link).filter(|it| it.1 != first.1)
        };
        std::iter::successors(Some(first), next).take(self.known.len())
    }

    /// If a path ends at a point: its other end, and its length.
    pub fn mate(&self, point: usize) -> Option<(usize, usize)> {
        let mut lines = self.lines_at(point);
        let (len, (end, _)) =
            self.path(lines.next().filter(|_| lines.next().is_none())?).enumerate().last()?;
        Some((end, len + 1))
    }

    /// The edges between some points and the others.
    fn border(&self, inside: &[bool]) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len())
            .filter(|&link| inside[self.shape.ends(link)[0]] != inside[self.shape.ends(link)[1]])
    }

    /// A unit that cannot be met if no cell is chosen but those that `may_be`.
    fn needing(&self, grid: &Grid, may_be: impl Fn(usize) -> bool) -> Option<UnitId> {
        let left = |&cell: &CellId| match grid.graph().rank_in(self.unit, cell) {
            Some(rank) if !may_be(rank) => grid.candidates(cell) - Values::only(self.shape.value()),
            _ => grid.candidates(cell),
        };
        let mut clues =
            grid.graph().units().filter(|&unit| super::ways::is_clue(grid.graph(), unit));
        clues.find(|&unit| {
            grid.fillings_from(unit, &grid.unit(unit).cells().iter().map(left).collect::<ByCell>())
                .is_none()
        })
    }

    fn cut(
        &self,
        by: Parting,
        ranks: impl IntoIterator<Item = usize>,
        chosen: impl IntoIterator<Item = usize>,
        needing: impl IntoIterator<Item = UnitId>,
    ) -> Reason {
        let cell = |rank: usize| self.cells[rank];
        Reason::cut(
            self.unit,
            by,
            ranks.into_iter().map(cell),
            chosen.into_iter().map(cell),
            needing,
        )
    }
}
