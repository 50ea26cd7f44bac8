//! A line as a player sees it: runs of filled cells, walls, and where each block can lie.
//!
//! A named technique is one function that looks at a [`View`]. The same function finds its steps
//! and, later, their words.

use std::ops::Range;

use hence::prelude::*;

/// A line, from one of its ends.
pub struct View<'a> {
    /// These stay in order when the rest is mirrored.
    cells: &'a [CellId],
    grid: &'a Grid,
    pub blocks: Vec<Reach>,
    /// The longest stretches of cells that are filled in one colour.
    pub runs: Vec<FilledRun>,
    mirrored: bool,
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

impl<'a> View<'a> {
    /// None, if no technique could see anything.
    fn of(grid: &'a Grid, line: &hence::state::Line<'a>) -> Option<View<'a>> {
        line.narrowed().next()?;
        let reach = |(block, bounds): (Block, Bounds)| Reach {
            block,
            cells: bounds.earliest()..bounds.latest() + block.len,
            bounds,
        };
        let runs = line.runs().into_iter().map(|(cells, value)| FilledRun { value, cells });
        let (runs, blocks) = (runs.collect(), line.blocks().map(reach).collect());
        Some(View { cells: line.cells(), grid, blocks, runs, mirrored: false })
    }

    fn mirror(&mut self) {
        let len = self.len();
        let spans = self.blocks.iter_mut().map(|reach| &mut reach.cells);
        for cells in spans.chain(self.runs.iter_mut().map(|run| &mut run.cells)) {
            *cells = len - cells.end..len - cells.start;
        }
        self.blocks.reverse();
        self.runs.reverse();
        self.mirrored ^= true;
    }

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
        let is_wall = |&cell: &usize| self.placed(cell).is_some_and(|value| value != run.value);
        (0..run.cells.start).rfind(is_wall).map_or(0, |wall| wall + 1)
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
    fn each(&self, mut view: View, mut visit: impl FnMut(&View, Sighting) -> Flow) -> Flow {
        (self.look)(&view, &mut |sighting| visit(&view, sighting))?;
        if self.both_ends {
            view.mirror();
            (self.look)(&view, &mut |sighting| visit(&view, sighting))?;
        }
        CONTINUE
    }

    pub fn find(&self, grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
        let Some(line) = grid.line(unit) else { return out.conflict(Reason::unit(unit, [])) };
        let Some(view) = View::of(grid, &line) else { return CONTINUE };
        self.each(view, |view, sighting| {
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
        let (Some(view), mut words) =
            (t.grid.line(unit).and_then(|line| View::of(t.grid, &line)), None)
        else {
            return t.plain();
        };
        let _ = self.each(view, |view, sighting| {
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
