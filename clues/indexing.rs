//! Cells whose digit says where another digit lies.

use hence::clue::prelude::*;

hence::clue! {
    /// Each of the cells says in which column of its row the number of its own column lies: a 4 in r2c1
    /// puts the 1 in r2c4. On columns 1, 5 and 9 it makes a 159 sudoku.
    name: "column-index",
    usage: "CELLS",
    role: INDEX,
    examples: &["r2c1 r3c3"],
    holds: |clue, grid| holds(clue, grid, row),
    compile: |clue, out| compile(clue, out, row),
    french: "index de colonne",
    marks: |clue| marks(clue, Tint::Red),
}

hence::clue! {
    /// Each of the cells says in which row of its column the number of its own row lies: a 4 in r1c2
    /// puts the 1 in r4c2.
    name: "row-index",
    usage: "CELLS",
    role: INDEX,
    examples: &["r1c2 r3c3"],
    holds: |clue, grid| holds(clue, grid, column),
    compile: |clue, out| compile(clue, out, column),
    french: "index de ligne",
    marks: |clue| marks(clue, Tint::Blue),
}

hence::clue! {
    /// Each of the cells says at which place of its box, in reading order, the number of its own place
    /// lies.
    name: "box-index",
    usage: "CELLS",
    role: INDEX,
    examples: &["r1c2 r4c4"],
    holds: |clue, grid| holds(clue, grid, Board::region),
    compile: |clue, out| compile(clue, out, Board::region),
    french: "index de bloc",
    marks: |clue| marks(clue, Tint::Green),
}

const INDEX: Role = Role::new("index", "l'index", Course::Slant);

/// What the cells of one house have in common.
type House = fn(&Board, CellId) -> Option<usize>;

fn row(board: &Board, cell: CellId) -> Option<usize> {
    Some(board.at(cell).0 as usize)
}

fn column(board: &Board, cell: CellId) -> Option<usize> {
    Some(board.at(cell).1 as usize)
}

/// The house of a cell, and the number of its place there.
fn around(board: &Board, cell: CellId, house: House) -> (Vec<CellId>, u32) {
    let cells: Vec<CellId> =
        board.cells().filter(|&c| house(board, c) == house(board, cell)).collect();
    let place = cells.partition_point(|&other| other <= cell);
    (cells, place as u32)
}

fn holds(clue: &Placed, grid: &Digits, house: House) -> bool {
    clue.cells.iter().all(|&cell| {
        let (cells, place) = around(clue.board, cell, house);
        grid[cells[grid[cell] as usize - 1]] == place
    })
}

/// A house has each digit once, so the cell points at another just if that holds its number.
fn compile(clue: &Placed, out: &mut Compiler, house: House) -> Compiled {
    for &cell in &clue.cells {
        let (cells, place) = around(clue.board, cell, house);
        clue.require(
            cells.len() == clue.board.side() as usize,
            "this grid has no such house to index",
            "cette grille n'a pas de telle unité à indexer",
        )?;
        for (number, &other) in (1..).zip(&cells).filter(|other| *other.1 != cell) {
            out.pairs(&[[cell, other]], &|own, digit| (own == number) == (digit == place))?;
        }
    }
    Ok(())
}

fn marks(clue: &Placed, tint: Tint) -> Vec<Decor> {
    let frame = |at| Mark::Tile { at, radius: 44, turned: false, fill: Tint::Paper, rim: tint };
    clue.cells.iter().map(|&cell| Decor::Mark(frame(clue.centre(cell)))).collect()
}
