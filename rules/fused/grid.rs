//! Where each cell's candidates lie in memory.
//!
//! A cell is a 16-bit set of values. Its *spot* is its place within its box, 0..9 in reading
//! order. Each spot has one vector, and each box has one lane of every vector. So cells of one
//! box meet through plain bitwise operations, and only reasoning between boxes moves lanes.

/// Lanes in a vector, as a 4×4 square: the box in `band` and `stack` has lane `4 * band + stack`.
///
/// The seven spare lanes hold every value in every spot, and never meet a box's lane. Nothing
/// follows from such a lane, so it never changes and never shows a conflict.
pub(super) const LANES: usize = 16;

/// The set of all nine values.
pub(super) const ALL_VALUES: u16 = 0x1ff;

/// Each cell's address, which is `LANES * spot + lane`.
pub(super) const ADDRESSES: [u8; 81] = {
    let mut addresses = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let spot = 3 * (row % 3) + column % 3;
        let lane = 4 * (row / 3) + column / 3;
        addresses[cell] = (LANES * spot + lane) as u8;
        cell += 1;
    }
    addresses
};

/// The candidates of every cell, by spot and then by lane.
#[derive(Clone)]
pub(super) struct Grid(pub(super) [[u16; LANES]; 9]);

impl Grid {
    /// Two different givens in a cell leave it with no candidate, which is a conflict.
    #[inline]
    pub(super) fn new(
        givens: impl Iterator<Item = (u8, u8)>,
        struck: impl Iterator<Item = (u8, u8)>,
    ) -> Self {
        let mut grid = Self([[ALL_VALUES; LANES]; 9]);
        givens.for_each(|(cell, value)| *grid.at(ADDRESSES[usize::from(cell)]) &= 1 << value);
        struck.for_each(|(cell, value)| *grid.at(ADDRESSES[usize::from(cell)]) &= !(1 << value));
        grid
    }

    /// The candidates of the cell at `address`.
    #[inline]
    pub(super) fn at(&mut self, address: u8) -> &mut u16 {
        &mut self.0.as_flattened_mut()[usize::from(address)]
    }

    /// The values of a solved grid, in reading order.
    #[inline]
    pub(super) fn values(&self) -> [u8; 81] {
        let cells = self.0.as_flattened();
        ADDRESSES.map(|address| cells[usize::from(address)].trailing_zeros() as u8)
    }
}
