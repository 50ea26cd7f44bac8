//! Lays the units of a sudoku on its board, and names them so that a player finds them.

use super::Design;
use crate::families::file::cells;
use crate::graph::{CellId, Constraint, GraphBuilder, Position, Role, Symbol};
use crate::parse::fault;
use crate::read::Fault;
use crate::say;

/// A graph under construction.
pub(super) struct Placer {
    pub builder: GraphBuilder,
    /// Every cell, in reading order.
    pub board: Vec<Position>,
    side: usize,
    corners: Vec<Position>,
    /// The cells of each unit so far that holds every value, and those units of each cell.
    houses: Vec<Vec<CellId>>,
    houses_of: Vec<Vec<usize>>,
}

impl Placer {
    pub fn new(design: &Design) -> Result<Placer, Fault> {
        let (board, corners) = (design.board()?, design.corners()?);
        let mut builder = GraphBuilder::new(design.shape.symbols.chars().map(Symbol::new));
        board.iter().for_each(|&at| _ = builder.cell(at));
        let (side, houses_of) = (design.shape.side, vec![Vec::new(); board.len()]);
        Ok(Placer { builder, board, side, corners, houses: Vec::new(), houses_of })
    }

    fn cell(&self, row: usize, column: usize) -> Option<CellId> {
        let at = Position { row: row.try_into().ok()?, column: column.try_into().ok()? };
        self.board.binary_search(&at).ok().map(CellId::new)
    }

    fn note_house(&mut self, cells: Vec<CellId>) {
        cells.iter().for_each(|cell| self.houses_of[cell.index()].push(self.houses.len()));
        self.houses.push(cells);
    }

    /// Adds `count` houses to each grid. `place` gives the row and column of a house's cell, from
    /// their ranks. A house that two grids share is added once.
    pub fn houses(
        &mut self,
        role: Role,
        count: usize,
        place: impl Fn(usize, usize) -> (usize, usize),
    ) {
        for (grid, corner) in (1..).zip(self.corners.clone()) {
            let (top, left) = (usize::from(corner.row), usize::from(corner.column));
            for n in 0..count {
                let places = (0..self.side).map(|i| place(n, i));
                let cells: Vec<CellId> = places
                    .filter_map(|(row, column)| self.cell(top + row, left + column))
                    .collect();
                if grid > 1
                    && self.houses_of[cells[0].index()].iter().any(|&h| self.houses[h] == cells)
                {
                    continue;
                }
                let unit = self.builder.unit(role, cells.clone(), Constraint::ExactlyOnce);
                self.note_house(cells);
                if self.corners.len() > 1 {
                    // Lines keep the numbers that the names of their cells have.
                    let before = [(Role::ROW, top), (Role::COLUMN, left)]
                        .into_iter()
                        .find(|it| it.0 == role);
                    let number = 1 + n + before.map_or(0, |it| it.1);
                    self.builder.name_after(unit, |lang| {
                        say!(lang, "{number} of grid {grid}", "{number} de la grille {grid}")
                    });
                }
            }
        }
    }

    /// Adds a unit that is named after its first cell, and shares no cell with those already `taken`.
    pub fn patch(
        &mut self,
        role: Role,
        places: &[Position],
        constraint: Constraint,
        taken: &mut [bool],
    ) -> Result<(), Fault> {
        let cells = cells::locate(places, &self.board)?;
        let &first =
            places.first().ok_or_else(|| fault!("it has no cell", "il n'y a aucune case"))?;
        if let Some(rank) =
            cells.iter().position(|c| std::mem::replace(&mut taken[c.index()], true))
        {
            let (at, name) = (places[rank], [role.name, role.french.trim_start_matches("la ")]);
            return Err(fault!(
                "{at} lies in another {name} too",
                "{at} est aussi dans une autre {name}",
                at,
                name
            ));
        }
        if constraint == Constraint::ExactlyOnce {
            self.note_house(cells.clone());
        }
        let unit = self.builder.unit(role, cells, constraint);
        self.builder.name_after(unit, |lang| first.name(lang));
        Ok(())
    }

    pub fn regions(&mut self, role: Role, regions: &[Vec<Position>]) -> Result<(), Fault> {
        let mut taken = vec![regions.is_empty(); self.board.len()];
        for region in regions {
            if let Some(first) = region.first().filter(|_| region.len() != self.side) {
                let (len, side) = (region.len(), self.side);
                return Err(fault!(
                    "the region at {first} has {len} cells, not {side}",
                    "la région en {first} a {len} cases au lieu de {side}",
                    first
                ));
            }
            self.patch(role, region, Constraint::ExactlyOnce, &mut taken)?;
        }
        match taken.iter().position(|&taken| !taken) {
            Some(index) => Err(fault!(
                "{at} lies in no region",
                "{at} n'est dans aucune région",
                at = self.board[index]
            )),
            None => Ok(()),
        }
    }

    /// Makes cells that lie one of these steps apart differ, unless a house sees to that already.
    pub fn moves(&mut self, role: Role, steps: &[(usize, isize)]) {
        for (index, &from) in self.board.iter().enumerate() {
            for &(down, along) in steps {
                let column = usize::from(from.column).checked_add_signed(along);
                let Some(other) = column.and_then(|at| self.cell(usize::from(from.row) + down, at))
                else {
                    continue;
                };
                if self.houses_of[index].iter().any(|h| self.houses_of[other.index()].contains(h)) {
                    continue;
                }
                let unit =
                    self.builder.unit(role, [CellId::new(index), other], Constraint::AtMostOnce);
                let to = self.board[other.index()];
                self.builder.name_after(unit, |lang| from.name(lang) + "-" + &to.name(lang));
            }
        }
    }
}
