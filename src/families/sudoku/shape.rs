//! The sizes, symbols and variants of sudoku, and the layout that a design compiles to.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Design, keys};
use crate::clue::{Board, ClueKind};
use crate::families::file::clues;
use crate::graph::Graph;
use crate::language::Phrase;
use crate::parse::fault;
use crate::puzzle::{Decor, Layout, Puzzle, Scene, Sheet};
use crate::read::{Fault, position};
use crate::{Lang, say};

pub(super) const SIDES: RangeInclusive<usize> = 4..=25;

const DIGITS: &str = "123456789ABCDEFGHIJKLMNOP";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXY";
const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNO";

/// The ways to write the values of a grid of this side, the usual one first.
pub(super) fn alphabets(side: usize) -> impl Iterator<Item = &'static str> {
    let alphabets: &[&str] = match side {
        ..=16 => &[DIGITS, LETTERS, FROM_ZERO],
        _ => &[LETTERS, DIGITS, FROM_ZERO],
    };
    alphabets.iter().map(move |alphabet| &alphabet[..side])
}

pub(super) fn known_symbols(side: usize, symbols: &str) -> Result<&'static str, Fault> {
    alphabets(side).find(|&known| known == symbols).ok_or_else(|| {
        let known =
            Phrase::new(|lang| alphabets(side).collect::<Vec<_>>().join(lang.pick(" or ", " ou ")));
        fault!("`symbols` must be {known}", "`symbols` doit être {known}", known)
    })
}

/// The known symbols that these are, for a grid of as many values.
pub(super) fn alphabet(symbols: &str) -> Result<&'static str, Fault> {
    known_symbols(symbols.len().clamp(*SIDES.start(), *SIDES.end()), symbols)
}

/// The rows and columns of a box: as near a square as the side allows, and wider than high.
pub(super) fn box_size(side: usize) -> Option<(usize, usize)> {
    (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows)).map(|rows| (rows, side / rows))
}

/// The side of a grid with this many cells.
pub(super) fn side_for(cells: usize, variants: Variants) -> Result<usize, Fault> {
    if variants.allows(cells.isqrt()) && cells.isqrt().pow(2) == cells {
        return Ok(cells.isqrt());
    }
    let usual =
        [81, 16, 36, 144, 256, 625, 729].into_iter().min_by_key(|&usual| cells.abs_diff(usual));
    Err(Fault::cell_count(cells, usual.unwrap_or(81)))
}

/// The cells that share each label, in order of their first cells.
pub(super) fn groups<L: Ord>(labels: impl IntoIterator<Item = L>) -> Vec<Vec<usize>> {
    let mut groups = std::collections::BTreeMap::<L, Vec<usize>>::new();
    for (cell, label) in labels.into_iter().enumerate() {
        groups.entry(label).or_default().push(cell);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}

/// The same, without the cells that have no label.
pub(super) fn labelled_groups<L: Ord>(labels: &[Option<L>]) -> Vec<Vec<usize>> {
    groups(labels).into_iter().filter(|group| labels[group[0]].is_some()).collect()
}

/// A set of variants, with a bit for each of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Variants(u64);

/// The variants that change the board, and those kinds of clue that stored puzzles list in this order.
const FIRST: [&str; 6] = ["diagonals", "latin", "windows", "anti-knight", "anti-king", "samurai"];

/// Those, then every other kind of clue that holds for a whole grid.
static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let kinds = ClueKind::all().iter().filter(|kind| kind.is_variant()).map(|kind| kind.name());
    FIRST.into_iter().chain(kinds.filter(|name| !FIRST.contains(name))).take(64).collect()
});

impl Variants {
    pub fn all() -> &'static [&'static str] {
        &NAMES
    }

    /// The same and one more, if there is a variant of that name.
    pub fn and(self, name: &str) -> Option<Variants> {
        NAMES.iter().position(|&known| known == name).map(|index| Variants(self.0 | 1 << index))
    }

    pub fn without(self, name: &str) -> Variants {
        Variants(self.0 & !Variants(0).and(name).unwrap_or_default().0)
    }

    pub fn parse(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Variants, Fault> {
        names.into_iter().try_fold(Variants(0), |variants, name| {
            variants.and(name.as_ref()).ok_or_else(|| {
                let (name, known) = (Fault::quote(name.as_ref()), NAMES.join(", "));
                fault!(
                    "sudoku has no variant {name} (known: {known})",
                    "le sudoku n'a pas de variante {name} (connues : {known})"
                )
            })
        })
    }

    /// These variants and some more.
    pub fn with(self, names: impl IntoIterator<Item = &'static str>) -> Result<Variants, Fault> {
        Variants::parse(names).map(|more| Variants(self.0 | more.0))
    }

    #[inline]
    pub fn has(self, name: &str) -> bool {
        self.0 != 0 && self.and(name).expect("a known variant") == self
    }

    pub fn names(self, lang: Lang) -> Vec<&'static str> {
        let names = crate::graph::ones(self.0).map(|index| match NAMES[index] {
            name @ "latin" => lang.pick(name, "carré latin"),
            name @ "samurai" => lang.pick(name, "samouraï"),
            name => ClueKind::named(name).map_or(name, |kind| kind.title(lang)),
        });
        names.collect()
    }

    /// Those that are kinds of clue, in the order of their units.
    pub fn clue_kinds(self) -> Vec<&'static str> {
        let mut names = self.names(Lang::En);
        names.retain(|&name| name != "latin" && name != "samurai");
        // A move needs no unit where a house sees to it, so houses come first.
        names.sort_by_key(|&name| ["anti-king", "anti-knight"].iter().position(|&it| it == name));
        names
    }

    /// Whether a grid can have this side. A prime side has no boxes.
    pub fn allows(self, side: usize) -> bool {
        SIDES.contains(&side) && (self.has("latin") || box_size(side).is_some())
    }

    /// The rows and columns of a box. A Latin square is one box as far as drawing goes.
    pub fn box_size(self, side: usize) -> (usize, usize) {
        box_size(side).filter(|_| !self.has("latin")).unwrap_or((side, side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    pub side: usize,
    pub variants: Variants,
    pub symbols: &'static str,
}

thread_local! {
    /// Each thread compiles its own, so that threads never contend for a reference count.
    static COMPILED: RefCell<Vec<Arc<Compiled>>> = const { RefCell::new(Vec::new()) };
}

impl Geometry {
    pub fn standard(side: usize, variants: Variants) -> Geometry {
        Geometry { side, variants, symbols: alphabets(side).next().unwrap_or(DIGITS) }
    }

    /// Its layout, compiled once.
    pub fn layout(self) -> Result<Arc<dyn Layout>, Fault> {
        COMPILED.with_borrow_mut(|compiled| {
            let index = match compiled.iter().position(|layout| layout.design.shape == self) {
                Some(index) => index,
                None => {
                    compiled.push(Arc::new(Compiled::new(self.into())?));
                    compiled.len() - 1
                }
            };
            Ok(Arc::clone(&compiled[index]) as Arc<dyn Layout>)
        })
    }
}

#[derive(Debug)]
pub(super) struct Compiled {
    design: Design,
    board: Board,
    graph: Arc<Graph>,
    /// Kept, since a batch draws one layout many times.
    sheet: OnceLock<Sheet>,
}

impl Compiled {
    pub fn new(design: Design) -> Result<Compiled, Fault> {
        let board = design.lay()?;
        Ok(Compiled {
            graph: Arc::new(design.graph(&board)?),
            design,
            board,
            sheet: OnceLock::new(),
        })
    }
}

impl Layout for Compiled {
    fn kind(&self) -> &'static str {
        "sudoku"
    }

    fn describe(&self, lang: Lang) -> String {
        let Design { shape: Geometry { side, variants, .. }, grids, regions, cages, units, .. } =
            &self.design;
        let extras = [
            (grids.len() > 1, lang.pick("overlapping grids", "grilles imbriquées")),
            (!regions.is_empty(), lang.pick("jigsaw", "irrégulier")),
            (!cages.is_empty(), "killer"),
            (!units.is_empty(), lang.pick("extra units", "unités ajoutées")),
        ];
        let extras = extras.into_iter().filter_map(|(has, name)| has.then_some(name));
        let mut names: Vec<&str> = variants.names(lang).into_iter().chain(extras).collect();
        for title in self.design.clues.iter().map(|clue| clue.kind().title(lang)) {
            names.extend((!names.contains(&title)).then_some(title));
        }
        let variants: String = names.into_iter().flat_map(|name| [", ", name]).collect();
        say!(lang, "Sudoku {side}×{side}{variants}")
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// A plain puzzle is its one line, and any other an object.
    fn to_json(&self, puzzle: &Puzzle) -> serde_json::Value {
        let Geometry { side, variants, symbols } = self.design.shape;
        let mut keys = position::write(puzzle);
        keys.extend(keys::write(&self.design, &self.graph));
        keys.entry("givens").or_insert_with(|| puzzle.spell_placed(&[]).into());
        if variants != Variants::default() {
            keys.insert("variants".into(), variants.names(Lang::En).into());
        }
        if symbols != Geometry::standard(side, variants).symbols {
            keys.insert("symbols".into(), symbols.into());
        }
        if keys.len() == 1 { keys["givens"].take() } else { keys.into() }
    }

    fn formats(&self) -> &'static [&'static str] {
        &super::write::FORMATS
    }

    fn write(&self, puzzle: &Puzzle, format: &str) -> Option<String> {
        if format == "fpuzzles" {
            return super::setters::write(puzzle, &self.board);
        }
        let Geometry { side, variants, .. } = self.design.shape;
        super::write::write(puzzle, format, self.design.boxes.unwrap_or(variants.box_size(side)).1)
    }

    fn decor(&self) -> Vec<Decor> {
        self.design.decor(&self.board, &self.graph)
    }

    fn undrawn(&self, lang: Lang) -> Vec<String> {
        self.design.undrawn(&self.board, lang)
    }

    fn clues(&self) -> Vec<String> {
        self.board.clues[self.design.regions.len()..].iter().map(clues::write).collect()
    }

    fn without(&self, clue: usize) -> Option<Arc<dyn Layout>> {
        let (mut design, variants) = (self.design.clone(), self.design.shape.variants.clue_kinds());
        match clue
            .checked_sub(variants.len())
            .map(|rank| (rank, rank.checked_sub(design.cages.len())))
        {
            None => design.shape.variants = design.shape.variants.without(variants[clue]),
            Some((cage, None)) => drop(design.cages.remove(cage)),
            Some((_, Some(rank))) if rank < design.clues.len() => drop(design.clues.remove(rank)),
            _ => return None,
        }
        design.layout().ok()
    }

    fn draw(&self, scene: &Scene<'_>) -> String {
        self.sheet.get_or_init(|| Sheet::new(&self.graph, &self.decor())).draw(scene)
    }
}
