//! The arguments that a shape can hold a reason to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::graph::{Value, Values};

/// How a reason must reach its conclusions. See [`Shape::by`](super::Shape::by).
///
/// An argument on a line or a sum leaves some values to each cell. The conclusions must follow from
/// those alone, for each unit that the reason names. A *run* is a stretch of cells that are filled
/// in one colour, and a *wall* is the end of a line or a cell of another value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Argument {
    /// A line's blocks take all the room between its empty ends.
    NoSlack,
    /// A line's runs are its blocks.
    AllBlocks,
    /// A run is as long as any block that can cover it, so it ends there.
    CompleteRun,
    /// The block through a run cannot pass a wall, so it extends the other way.
    NearWall,
    /// A gap is too short for the blocks that reach it.
    ShortGap,
    /// A block that lay against a wall would touch a run.
    TouchingRun,
    /// Only one block can cover either of two runs.
    SameBlock,
    /// Two runs, if joined, would be longer than any block that can cover them.
    LongRun,
    /// A block covers some cells at its earliest and at its latest.
    Overlap,
    /// A cell that no block reaches is empty.
    Reach,
    /// A cell is empty, or has the colour of a block that reaches it.
    Colours,
    /// Only one combination of a sum has its placed values.
    OnlyCombination,
    /// A sum keeps to the combinations that have its placed values.
    Combinations,
    /// A sum keeps to the combinations that meet each cell's candidates, and lie within them all.
    HeldCombinations,
    /// A sum or a relation cannot be filled beside a candidate outside it, which some of its cells see.
    Seen,
    /// A relation allows no more, whatever its other open cells hold.
    Placed,
    /// The same, but for the candidates of one cell next to it.
    Neighbour,
    /// A linear sum would be too light or too heavy. Any other relation allows no more, whatever its
    /// other cells hold from their lowest candidates to their highest.
    Bounds,
    /// A relation allows no more, for all that is known of which cells are odd and which even. A cut
    /// goes by the parity of its crossings.
    Parity,
    /// The same, for low and high values.
    Polarity,
    /// The same, for low, middle and high ones.
    Thirds,
    /// The same, for their remainders by three.
    Remainders,
    /// A count's first base is a stem, and the rest are almost locked sets. Each set comes with the
    /// cover that joins it to the stem, then with those of its own values.
    Petals,
    /// A count is a loop, in the order that [`Shape::links`](super::Shape::links) asks, and may then
    /// repeat a stretch of it.
    Cycle,
    /// A count's bases come in twos: a value in a row and in a column, under a cover of that value
    /// in an area. Its other covers are cells, and it names each crossing.
    Crossings,
    /// Cases take only singles, and remove only what a unit forbids beside one true candidate.
    Singles,
    /// The same, and each set has a candidate in conflict with the last one to be made true.
    Continuous,
    /// One case goes from the outermost open line, through those that cross it, to the next line in.
    Border,
    /// Two cases join two reasons into one step. The shape's form and limits are those of each half.
    Halves,
    /// A cut is a wall.
    Wall,
    /// A cut closes a loop.
    Ring,
}

impl Argument {
    /// The values, among `all`, that it cannot tell from this one. Unless it goes by classes such as
    /// odd and even, that is the value alone.
    pub fn class_of(self, value: Value, all: Values) -> Values {
        let class = |value: Value| match self {
            Argument::Parity => value.index() % 2,
            Argument::Polarity => (2 * value.index() + 1).cmp(&all.len()) as usize,
            Argument::Thirds => 3 * value.index() / all.len(),
            Argument::Remainders => value.index() % 3,
            _ => value.index(),
        };
        all.iter().filter(|&other| class(other) == class(value)).collect()
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
