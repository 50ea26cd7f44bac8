//! A line as a player sees it: runs of filled cells, walls, and where each block can lie.
//!
//! A named technique is one function that looks at a [`View`]. The same function finds its steps
//! and, later, their words.

use std::ops::Range;

use hence::prelude::*;

/// A line, from one of its ends.
pub struct View {
    cells: Vec<CellId>,
    /// The value placed in each cell.
    pub placed: Vec<Option<Value>>,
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

impl View {
    fn of(grid: &Grid, unit: UnitId) -> Option<View> {
        let line = grid.line(unit)?;
        let reach = |(block, bounds): (Block, Bounds)| Reach {
            block,
            cells: bounds.earliest()..bounds.latest() + block.len,
            bounds,
        };
        let placed: Vec<_> = line.cells().iter().map(|&cell| grid.value(cell)).collect();
        let (mut runs, mut start) = (Vec::new(), 0);
        for same in placed.chunk_by(|a, b| a == b) {
            let (value, cells) =
                (same[0].filter(|&v| v != Value::BACKGROUND), start..start + same.len());
            start = cells.end;
            runs.extend(value.map(|value| FilledRun { value, cells }));
        }
        let (cells, blocks) = (line.cells().to_vec(), line.blocks().map(reach).collect());
        Some(View { cells, placed, blocks, runs, mirrored: false })
    }

    fn mirror(&mut self) {
        let len = self.len();
        let spans = self.blocks.iter_mut().map(|reach| &mut reach.cells);
        for cells in spans.chain(self.runs.iter_mut().map(|run| &mut run.cells)) {
            *cells = len - cells.end..len - cells.start;
        }
        self.cells.reverse();
        self.placed.reverse();
        self.blocks.reverse();
        self.runs.reverse();
        self.mirrored ^= true;
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether these cells are all undecided.
    pub fn is_open(&self, cells: Range<usize>) -> bool {
        self.placed[cells].iter().all(Option::is_none)
    }

    /// The blocks that a run can be part of.
    pub fn owners<'v>(&'v self, run: &'v FilledRun) -> impl Iterator<Item = &'v Reach> + Clone {
        self.blocks.iter().filter(|Reach { block, cells, .. }| {
            let within = cells.start <= run.cells.start && run.cells.end <= cells.end;
            within && block.value == run.value && block.len >= run.cells.len()
        })
    }

    /// The first cell after the nearest wall before a run: the end of the line, or a cell of
    /// another value.
    pub fn wall_before(&self, run: &FilledRun) -> usize {
        let is_wall = |placed: &Option<Value>| placed.is_some_and(|value| value != run.value);
        self.placed[..run.cells.start].iter().rposition(is_wall).map_or(0, |wall| wall + 1)
    }

    /// A cell's number, as the reader counts.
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
        sighting.cells.clone().filter_map(|i| Some((i, *self.cells.get(i)?)))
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
        let Some(view) = View::of(grid, unit) else { return out.conflict(Reason::unit(unit, [])) };
        self.each(view, |view, sighting| {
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
        let (Some(view), mut words) = (View::of(t.grid, unit), None) else { return t.plain() };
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
