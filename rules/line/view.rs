//! A line as a player sees it: runs of filled cells, walls, and where each block can lie.
//!
//! A named technique is one function that looks at a [`View`]. The same function finds its steps
//! and, later, their words.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hence::prelude::*;

/// A line, from one of its ends.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// These stay in order when the rest is mirrored.
    cells: &'a [CellId],
    grid: &'a Grid,
    pub blocks: &'a [Reach],
    /// The longest stretches of cells that are filled in one colour.
    pub runs: &'a [FilledRun],
    mirrored: bool,
}

/// What a view shows. All the techniques that scan a position share it.
struct Contents {
    blocks: Vec<Reach>,
    runs: Vec<FilledRun>,
    /// The same from the far end.
    mirrored: OnceLock<Box<Contents>>,
}

impl Contents {
    /// None, if no technique could see anything.
    fn of(line: &hence::state::Line) -> Option<Contents> {
        line.narrowed().next()?;
        let reach = |(block, bounds): (Block, Bounds)| Reach {
            block,
            cells: bounds.earliest()..bounds.latest() + block.len,
            bounds,
        };
        let runs = line.runs().into_iter().map(|(cells, value)| FilledRun { value, cells });
        let (runs, blocks) = (runs.collect(), line.blocks().map(reach).collect());
        Some(Contents { blocks, runs, mirrored: OnceLock::new() })
    }

    fn view<'a>(&'a self, grid: &'a Grid, unit: UnitId, mirrored: bool) -> View<'a> {
        let cells = grid.unit(unit).cells();
        let mirror = || {
            let turned = |span: &Range<usize>| cells.len() - span.end..cells.len() - span.start;
            let blocks =
                self.blocks.iter().rev().map(|it| Reach { cells: turned(&it.cells), ..*it });
            let runs =
                self.runs.iter().rev().map(|it| FilledRun { cells: turned(&it.cells), ..*it });
            Box::new(Contents {
                blocks: blocks.collect(),
                runs: runs.collect(),
                mirrored: OnceLock::new(),
            })
        };
        let Contents { blocks, runs, .. } =
            if mirrored { self.mirrored.get_or_init(mirror) } else { self };
        View { cells, grid, blocks, runs, mirrored }
    }
}

/// A block, and the cells from its earliest start to its latest end.
#[derive(Clone)]
pub struct Reach {
    pub block: Block,
    pub cells: Range<usize>,
    pub bounds: Bounds,
}

#[derive(Clone)]
pub struct FilledRun {
    pub value: Value,
    pub cells: Range<usize>,
}

/// What a technique sees: that some cells keep to some values.
pub struct Sighting<'a> {
    /// Open cells among these.
    pub cells: Range<usize>,
    pub keep: Keep,
    /// The block that it speaks of, if that is known.
    pub block: Option<&'a Reach>,
    pub words: &'a dyn Fn(&Telling) -> String,
}

#[derive(Clone, Copy)]
pub enum Keep {
    Only(Value),
    AllBut(Value),
    /// What the line has there when every block lies as early as it can.
    Earliest,
}

impl Keep {
    pub const EMPTY: Keep = Keep::Only(Value::BACKGROUND);
}

pub type Report<'r> = &'r mut dyn FnMut(Sighting) -> Flow;
pub type Look = fn(&View, Report) -> Flow;

/// The one item of a list, if it has just one.
pub fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

impl View<'_> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The value placed in a cell.
    #[inline]
    pub fn placed(&self, cell: usize) -> Option<Value> {
        self.grid.value(self.cells[self.number(cell) - 1])
    }

    /// Whether the line has a cell here, and it is undecided.
    #[inline]
    pub fn has_open(&self, cell: usize) -> bool {
        cell < self.len() && self.grid.is_open(self.cells[self.number(cell) - 1])
    }

    /// Whether these cells are all undecided.
    pub fn is_open(&self, mut cells: Range<usize>) -> bool {
        cells.all(|cell| self.has_open(cell))
    }

    /// The blocks that a run can be part of.
    pub fn owners<'v>(&'v self, run: &'v FilledRun) -> impl Iterator<Item = &'v Reach> + Clone {
        let onward = &self.blocks[self.blocks.partition_point(|it| it.cells.end < run.cells.end)..];
        let around = onward.iter().take_while(|it| it.cells.start <= run.cells.start);
        around.filter(|it| it.block.value == run.value && it.block.len >= run.cells.len())
    }

    /// The first cell after the nearest wall before a run: the end of the line, or a cell of
    /// another value.
    pub fn wall_before(&self, run: &FilledRun) -> usize {
        self.wall_within(run, run.cells.start).unwrap_or(0)
    }

    /// The same, if that is at most so many cells before the run.
    pub fn wall_within(&self, run: &FilledRun, cells: usize) -> Option<usize> {
        let is_wall = |cell: usize| self.placed(cell).is_some_and(|value| value != run.value);
        let starts = run.cells.start.saturating_sub(cells)..run.cells.start + 1;
        starts.rev().find(|&start| start == 0 || is_wall(start - 1))
    }

    /// A cell's number, as the reader counts.
    #[inline]
    pub fn number(&self, cell: usize) -> usize {
        if self.mirrored { self.len() - cell } else { cell + 1 }
    }

    /// `cell 4` or `cells 4–6`. In French, `la case 4` or `les cases 4–6`.
    pub fn name(&self, t: &Telling, cells: &Range<usize>) -> String {
        let (a, b) = (self.number(cells.start), self.number(cells.end - 1));
        match (a.min(b), a.max(b)) {
            (only, last) if only == last => say!(t.lang, "cell {only}", "la case {only}"),
            (first, last) => say!(t.lang, "cells {first}–{last}", "les cases {first}–{last}"),
        }
    }

    /// Whether the line is seen from its far end.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    fn earliest(&self, cell: usize) -> Value {
        let covers = |r: &&Reach| (r.cells.start..r.cells.start + r.block.len).contains(&cell);
        self.blocks.iter().find(covers).map_or(Value::BACKGROUND, |reach| reach.block.value)
    }

    fn cells_of<'v>(&'v self, sighting: &'v Sighting) -> impl Iterator<Item = (usize, CellId)> {
        let seen = sighting.cells.start..sighting.cells.end.min(self.len());
        seen.map(|i| (i, self.cells[self.number(i) - 1])).filter(|it| self.grid.is_open(it.1))
    }
}

/// A technique, and whether it must look from both ends of a line to see everything.
pub struct Technique {
    pub look: Look,
    pub both_ends: bool,
}

impl Technique {
    fn each(
        &self,
        (grid, unit): (&Grid, UnitId),
        contents: &Contents,
        mut visit: impl FnMut(&View, Sighting) -> Flow,
    ) -> Flow {
        for &mirrored in &[false, true][..1 + usize::from(self.both_ends)] {
            let view = contents.view(grid, unit, mirrored);
            (self.look)(&view, &mut |sighting| visit(&view, sighting))?;
        }
        CONTINUE
    }

    pub fn find(&self, grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
        let seen =
            out.shared(unit.index(), |_| Some(Contents::of(&grid.line(unit)?).map(Arc::new)));
        let Some(contents) = seen else { return out.conflict(Reason::unit(unit, [])) };
        let Some(contents) = contents else { return CONTINUE };
        self.each((grid, unit), &contents, |view, sighting| {
            if view.cells_of(&sighting).next().is_none() {
                return CONTINUE;
            }
            let cells = view.cells_of(&sighting).map(|(rank, cell)| match sighting.keep {
                Keep::Only(value) => (cell, Values::only(value)),
                Keep::AllBut(value) => (cell, grid.candidates(cell) - Values::only(value)),
                Keep::Earliest => (cell, Values::only(view.earliest(rank))),
            });
            out.narrow(cells, || Reason::unit(unit, sighting.block.map(|reach| reach.bounds)))
        })
    }

    /// The words of the first sighting that accounts for a step.
    pub fn wording(&self, t: &Telling) -> String {
        let Reason::Unit { unit, .. } = *t.reason() else { return t.plain() };
        let (Some(contents), mut words) =
            (t.grid.line(unit).and_then(|it| Contents::of(&it)), None)
        else {
            return t.plain();
        };
        let _ = self.each((t.grid, unit), &contents, |view, sighting| {
            let mut concluded = t.step.placements().iter().chain(t.step.eliminations());
            if words.is_none()
                && sighting.block.map(|reach| reach.bounds).as_slice() == t.reason().blocks()
                && concluded.all(|c| view.cells_of(&sighting).any(|(_, cell)| cell == c.cell()))
            {
                words = Some((sighting.words)(t));
            }
            CONTINUE
        });
        let (Some(words), line) = (words, t.line()) else { return t.plain() };
        say!(t.lang, "{line}: {words}", "{line} : {words}")
    }
}
