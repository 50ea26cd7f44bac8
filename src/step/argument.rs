//! The arguments that a shape can hold a reason to.

use std::fmt;

use serde::{Deserialize, Serialize};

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
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
