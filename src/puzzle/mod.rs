//! A puzzle: a shape, its givens, and what a player has done to it so far.

mod credit;
mod decor;
mod edges;
mod scene;
mod sheet;
mod spelling;

use std::fmt::Debug;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub use credit::Credit;
pub use decor::{Decor, Mark, Point, Tint};
pub use scene::Scene;
pub(crate) use sheet::Sheet;
pub use spelling::Spelling;

use crate::Lang;
use crate::graph::{Candidate, CellId, Graph, Values};
use crate::language::{Phrase, capitalised, phrase};
use crate::parse::Fault;
use crate::state::{Grid, Start};

/// One shape of puzzle, as its family compiled it: the graph, and how to write and draw it.
pub trait Layout: Debug + Send + Sync {
    /// The family's name, such as `sudoku`.
    fn kind(&self) -> &'static str;

    /// What it is, in a few words: `Sudoku 9×9, diagonals`. By default, its kind and its size.
    fn describe(&self, _lang: Lang) -> String {
        let graph = self.graph();
        format!("{} {}×{}", capitalised(self.kind()), graph.width(), graph.height())
    }

    /// The cells and units.
    fn graph(&self) -> &Arc<Graph>;

    /// The puzzle as JSON that its family reads back unchanged.
    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value;

    /// What is printed on the grid besides its values and the blocks of its lines.
    fn decor(&self) -> Vec<Decor> {
        Vec::new()
    }

    /// A position, drawn as lines of text. By default, the drawing is made from [`Layout::decor`].
    fn draw(&self, scene: &Scene<'_>) -> String {
        match self.graph().has_edges() {
            true => edges::draw(scene, &self.decor()),
            false => Sheet::new(self.graph(), &self.decor()).draw(scene),
        }
    }

    /// A line for each kind of clue that [`Layout::draw`] cannot show, which lists those clues.
    fn undrawn(&self, _lang: Lang) -> Vec<String> {
        Vec::new()
    }

    /// The clues that a setter could leave out, as a puzzle file spells them.
    fn clues(&self) -> Vec<String> {
        Vec::new()
    }

    /// The same cells, without the clue of this rank.
    fn without(&self, _clue: usize) -> Option<Arc<dyn Layout>> {
        None
    }

    /// How a grid is written as one string.
    fn spelling(&self) -> Spelling {
        Spelling::new('.', None)
    }

    /// The formats that [`Layout::write`] knows, by the names that `hence convert --to` takes.
    fn formats(&self) -> &'static [&'static str] {
        &[]
    }

    /// The puzzle in one of those formats, or `None` for any other.
    fn write(&self, _puzzle: &Puzzle, _format: &str) -> Option<String> {
        None
    }
}

/// Why some givens or entries make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Clash {
    /// The cell at which it shows.
    pub cell: CellId,
    /// What is wrong, in English.
    pub cause: String,
    phrase: Phrase,
}

impl Clash {
    fn new(cell: CellId, phrase: Phrase) -> Clash {
        Clash { cell, cause: phrase.get(Lang::En).to_owned(), phrase }
    }
}

impl From<Clash> for Fault {
    fn from(clash: Clash) -> Fault {
        let mut fault = Fault::from(clash.phrase);
        fault.cause = crate::parse::printable(&clash.cause);
        fault
    }
}

/// A puzzle of any family. `"…".parse()` reads one from text in any known format.
///
/// Its *premises* are its givens and, for bare pencil marks, the candidates that they leave out.
/// A player's entries and erasures come on top, and play no part in whether it is unique.
#[derive(Clone, Debug)]
pub struct Puzzle {
    layout: Arc<dyn Layout>,
    /// The givens, then the entries, and last the entries that repeat a peer.
    placed: Vec<Candidate>,
    givens: usize,
    repeats: u32,
    /// The candidates that the premises exclude, then those that were erased, and last the other
    /// values of each cell that repeats a peer.
    removed: Vec<Candidate>,
    excluded: usize,
    credits: Vec<(Credit, Box<str>)>,
    /// What its reader has warned of, in English and in French.
    warnings: Option<Arc<[[String; 2]]>>,
}

impl Puzzle {
    /// A puzzle with these givens, in which the `excluded` candidates are ruled out as well.
    pub fn new(
        layout: Arc<dyn Layout>,
        givens: Vec<Candidate>,
        excluded: Vec<Candidate>,
    ) -> Result<Puzzle, Clash> {
        let (placed, removed, credits) = (givens, excluded, Vec::new());
        let (givens, excluded) = (placed.len(), removed.len());
        let puzzle = Puzzle {
            layout,
            placed,
            givens,
            repeats: 0,
            removed,
            excluded,
            credits,
            warnings: None,
        };
        puzzle.check(|rank| Err(puzzle.clash(rank)))?;
        Ok(puzzle)
    }

    /// The same premises, with these entries and erasures in place of any earlier ones.
    ///
    /// Players make mistakes, so an entry may repeat a peer. See [`Puzzle::repeats`].
    pub fn with_progress(
        mut self,
        entries: impl IntoIterator<Item = Candidate>,
        erased: impl IntoIterator<Item = Candidate>,
    ) -> Result<Puzzle, Clash> {
        self.placed.splice(self.givens.., entries);
        self.removed.splice(self.excluded.., erased);
        let mut ranks = Vec::new();
        self.check(|rank| {
            ranks.push(rank);
            Ok(())
        })?;
        let values = self.graph().values();
        for &rank in ranks.iter().rev() {
            let repeat = self.placed.remove(rank);
            self.placed.push(repeat);
            self.removed.extend((values - Values::only(repeat.value())).at(repeat.cell()));
        }
        let sound = self.placed.len() - ranks.len();
        self.placed[sound..].reverse();
        Ok(Puzzle { repeats: ranks.len() as u32, ..self })
    }

    /// The same premises, with no entries or erasures.
    pub(crate) fn without_progress(&self) -> Puzzle {
        self.clone().with_progress([], []).expect("the premises were checked")
    }

    /// The same premises, with the progress that leads to `grid`: a position on the same graph that
    /// keeps the givens.
    pub fn at(&self, grid: &Grid) -> Result<Puzzle, Clash> {
        let (graph, mut bare) = (self.graph(), Grid::over(self.graph()));
        bare.load(self.premises());
        let open = graph.cells().filter(|&cell| bare.is_open(cell));
        let entries: Vec<_> =
            open.filter_map(|c| Some(Candidate::new(c, grid.value(c)?))).collect();
        entries.iter().for_each(|&entry| bare.place(entry));
        let erased = graph.cells().flat_map(|c| (bare.candidates(c) - grid.candidates(c)).at(c));
        self.clone().with_progress(entries, erased)
    }

    /// The same puzzle under a title.
    pub fn with_title(self, title: &str) -> Puzzle {
        self.with_credit(Credit::Title, title)
    }

    /// The same puzzle, with a warning that it may not be the one that its file means.
    pub fn with_warning(self, english: &str, french: &str) -> Puzzle {
        let new = [english, french].map(crate::parse::printable);
        let warnings =
            self.warnings.iter().flat_map(|all| all.iter().cloned()).chain([new]).collect();
        Puzzle { warnings: Some(warnings), ..self }
    }

    /// What its reader has warned of.
    pub fn warnings(&self, lang: Lang) -> Vec<&str> {
        self.warnings
            .iter()
            .flat_map(|all| all.iter())
            .map(|[en, fr]| &**lang.pick(en, fr))
            .collect()
    }

    /// Checks that all lies in the grid, with one value to a cell. It tells `repeat` the rank of each
    /// placed value that a peer holds already.
    #[inline]
    fn check(&self, mut repeat: impl FnMut(usize) -> Result<(), Clash>) -> Result<(), Clash> {
        let graph = self.graph();
        let (cells, values) = (graph.cells().len(), graph.values());
        let outside = |c: &&Candidate| c.cell().index() >= cells || !values.contains(c.value());
        if let Some(stray) =
            [&self.placed, &self.removed].iter().find_map(|it| it.iter().find(outside))
        {
            let cause =
                phrase!("{stray:?} is not in the grid", "{stray:?} n'est pas dans la grille");
            return Err(Clash::new(stray.cell(), cause));
        }
        let mut held: SmallVec<[Values; 32]> = smallvec![Values::NONE; graph.units().len()];
        let mut filled: SmallVec<[u64; 2]> = smallvec![0; cells.div_ceil(64)];
        let (held, filled) = (&mut held[..], &mut filled[..]);
        // By value: the units of a compact graph that hold it.
        let mut holders = [0; 16];
        for (rank, &placed) in self.placed.iter().enumerate() {
            let (word, bit) = (placed.cell().index() / 64, 1 << (placed.cell().index() % 64));
            if filled[word] & bit != 0 {
                let cause = phrase!(
                    "{at} has two values",
                    "{at} a deux valeurs",
                    at = graph.position(placed.cell())
                );
                return Err(Clash::new(placed.cell(), cause));
            }
            let mut repeats = false;
            filled[word] |= bit;
            if let Some(tables) = &graph.compact {
                let units = tables.units[placed.cell().index() % 128];
                let holders = &mut holders[placed.value().index() % 16];
                (repeats, *holders) = (*holders & units != 0, *holders | units);
            } else {
                for m in graph.memberships(placed.cell()) {
                    repeats |= m.all_different & held[m.unit.index()].contains(placed.value());
                    held[m.unit.index()] |= Values::only(placed.value());
                }
            }
            if repeats {
                repeat(rank)?;
            }
        }
        Ok(())
    }

    /// Names what the placed value of this rank repeats among those before it.
    #[cold]
    fn clash(&self, rank: usize) -> Clash {
        let (graph, placed) = (self.graph(), self.placed[rank]);
        let (cell, glyph) = (placed.cell(), graph.glyph(placed.value()));
        let here = graph.position(cell);
        let twins = self.placed[..rank].iter().filter(|e| e.value() == placed.value());
        let repeat = twins.map(|twin| twin.cell()).find_map(|twin| {
            // A row or column is easier to check by eye than the box that comes before it.
            let shared =
                graph.all_different_units(cell).filter(|&u| graph.unit(u).cells().contains(&twin));
            let (unit, there) = (graph.unit(shared.last()?), graph.position(twin));
            Some(phrase!(
                "{glyph} twice in {unit}: {there} and {here}",
                "{glyph} deux fois dans {unit} : {there} et {here}",
                unit,
                there,
                here
            ))
        });
        let peer = || phrase!("{here} repeats a peer", "{here} répète une case qu'elle voit", here);
        Clash::new(cell, repeat.unwrap_or_else(peer))
    }

    /// Its family's name, such as `sudoku`.
    pub fn kind(&self) -> &'static str {
        self.layout.kind()
    }

    /// Its title, if its file gave one.
    pub fn title(&self) -> Option<&str> {
        self.credit(Credit::Title)
    }

    /// Its shape.
    pub fn layout(&self) -> &Arc<dyn Layout> {
        &self.layout
    }

    /// Its cells and units.
    pub fn graph(&self) -> &Arc<Graph> {
        self.layout.graph()
    }

    /// What the setter gave.
    pub fn premises(&self) -> Start<'_> {
        Start { placed: &self.placed[..self.givens], removed: &self.removed[..self.excluded] }
    }

    /// What the player added, but for the [repeats](Puzzle::repeats).
    pub fn progress(&self) -> Start<'_> {
        let implied = self.repeats().len() * (self.graph().values().len() - 1);
        let removed = &self.removed[self.excluded..self.removed.len() - implied];
        Start { placed: &self.start().placed[self.givens..], removed }
    }

    /// The player's entries that repeat a peer. They cannot be placed, so in the position to solve
    /// from their cells have no candidate.
    pub fn repeats(&self) -> &[Candidate] {
        &self.placed[self.start().placed.len()..]
    }

    /// The position to solve from: the premises and the player's progress.
    pub fn start(&self) -> Start<'_> {
        let placed = &self.placed[..self.placed.len() - self.repeats as usize];
        Start { placed, removed: &self.removed }
    }

    /// The position that it starts from, with every candidate that is left.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::over(self.graph());
        grid.load(self.start());
        grid.set_premises(self.premises());
        grid
    }

    /// The puzzle as JSON, which every command reads as input.
    pub fn to_json(&self) -> serde_json::Value {
        self.layout.to_json(self)
    }
}
