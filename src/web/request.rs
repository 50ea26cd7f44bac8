//! What the page can ask. `page/types.d.ts` has the shapes of the answers.

use serde::Deserialize;

use super::autosave::Place;
use super::export::Part;
use super::game::Extent;
use super::plan::PageOrder;
use super::source::Source;

#[derive(Debug, Deserialize)]
pub(super) struct Envelope {
    #[serde(default)]
    pub lang: Option<String>,
    #[serde(flatten)]
    pub request: Request,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(super) enum Request {
    /// What the command line chose, and the variants that exist.
    Hello,
    /// The numbered puzzles.
    Library,
    /// The empty grids that a puzzle can be typed into.
    Blanks,
    /// The saved games.
    Saved,
    /// Removes a saved game.
    Forget {
        name: String,
    },
    /// The games in play.
    Playing,
    /// Removes one of those.
    Discard {
        game: i64,
    },
    /// Records where a game stands, for whoever comes back to it.
    Mark {
        game: i64,
        place: Place,
    },
    /// How an input reads, and whether it is unique if that is quick to tell.
    Preview {
        source: Source,
    },
    /// Starts a game.
    Open {
        source: Source,
    },
    /// All of a game again, as after a reload or a change of language.
    View {
        game: i64,
    },
    Verdict {
        game: i64,
    },
    /// Two orders' traces from the start.
    Compare {
        game: i64,
        plans: [PageOrder; 2],
    },
    /// Makes one of the moves that a hint or a survey offered. `game` is the id that came with them.
    Take {
        game: i64,
        rank: usize,
        plan: PageOrder,
    },
    /// Something at the cursor.
    At {
        game: i64,
        at: usize,
        plan: PageOrder,
        action: Action,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Action {
    Run(Extent),
    /// Keeps only the values with these numbers in the cells with these numbers.
    Narrow {
        cells: Vec<usize>,
        keep: Vec<usize>,
    },
    /// Takes back the player's erasure of a value in some cells, or else all that they did there.
    Mend {
        cells: Vec<usize>,
        value: Option<usize>,
    },
    Hint,
    Survey,
    /// Saves under this name, or under a free one if another game has it.
    Save(String),
    /// Saves in place of any game of this name.
    Replace(String),
    Export(Part),
}
