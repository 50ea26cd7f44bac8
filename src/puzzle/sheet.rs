//! The text drawing that any family gets from its [`Decor`].
//!
//! A gap between two rows or columns takes room only if something is drawn in it, so a plain sudoku
//! is as compact as people write it. Beside cages, walls are heavy, or dotted where a cage crosses.

use std::sync::OnceLock;

use super::{Decor, Scene};
use crate::graph::{CellId, Graph, Look, Position, Side, Site, Value};

/// The glyph where lines meet. Its rank has a ternary digit for each arm, from the highest: up,
/// right, down, left. A digit is 0 for no line, 1 for a light one and 2 for a heavy one.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

const SHADING: char = '░';

/// What lies between two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Open,
    Dotted,
    Light,
    Heavy,
    Sign(char),
}

impl Edge {
    fn weight(self) -> usize {
        match self {
            Edge::Light => 1,
            Edge::Heavy => 2,
            _ => 0,
        }
    }

    /// Its glyph, from those of a dotted, a light and a heavy line.
    fn glyph(self, [dotted, light, heavy]: [char; 3]) -> char {
        match self {
            Edge::Dotted => dotted,
            Edge::Light => light,
            Edge::Heavy => heavy,
            Edge::Open | Edge::Sign(_) => ' ',
        }
    }
}

/// One square of the sheet.
#[derive(Clone, Debug, Default)]
struct Slot {
    cell: Option<CellId>,
    /// The down and across totals of a black square. Both are empty if it has no clue.
    black: Option<[String; 2]>,
    /// The marks that enclose it, by their ranks.
    walls: Vec<usize>,
    cage: Option<usize>,
    label: String,
    /// What is printed in it, and whether it is a black square of its own.
    text: String,
    is_block: bool,
    tinted: bool,
}

/// All of a drawing that does not depend on the position.
#[derive(Debug)]
pub(crate) struct Sheet {
    /// Row by row, with a spare row and column that hold the last edges.
    slots: Vec<Slot>,
    columns: usize,
    /// The edge to the left of each slot, the edge above it, and the glyph at its top left corner.
    left: Vec<Edge>,
    above: Vec<Edge>,
    corners: Vec<char>,
    /// Whether the gap before each column, and before each row, takes room.
    column_gaps: Vec<bool>,
    row_gaps: Vec<bool>,
    /// Whether they all do. Then values are centred.
    spread: bool,
    least_width: usize,
    /// What stands beyond the grid: on which side, at which row or column, and its text.
    outside: Vec<(Side, usize, String)>,
    /// The frame at the least width, which serves whenever no candidates are shown.
    narrowest: OnceLock<Frame>,
}

/// A drawing at some widths, less its cells.
#[derive(Debug, Default)]
struct Frame {
    text: String,
    /// Where each cell goes in that text, with its slot and its width.
    holes: Vec<(usize, usize, usize)>,
}

impl Sheet {
    pub fn new(graph: &Graph, decor: &[Decor]) -> Sheet {
        let (mut columns, mut rows) = (graph.width() + 1, graph.height() + 1);
        for mark in decor {
            if let Decor::Square { at, .. }
            | Decor::Block(at, _)
            | Decor::Text(at, _)
            | Decor::Disc(at, _) = mark
            {
                columns = columns.max(usize::from(at.column) + 2);
                rows = rows.max(usize::from(at.row) + 2);
            }
        }
        let index = |at: Position| at.row as usize * columns + at.column as usize;
        let of = |cell: &CellId| index(graph.position(*cell));
        let mut slots = vec![Slot::default(); columns * rows];
        let squares = graph.cells().filter(|&cell| graph.site(cell) == Site::Square);
        squares.for_each(|cell| slots[of(&cell)].cell = Some(cell));
        let (mut signs, mut least_width, mut beyond) = (Vec::new(), 1, Vec::new());
        let plain = |text: &str| text.replace(crate::parse::is_unprintable, " ");
        for (rank, mark) in decor.iter().enumerate() {
            match mark {
                Decor::Wall(cells) => cells.iter().for_each(|c| slots[of(c)].walls.push(rank)),
                Decor::Shade(cells) | Decor::Stroke(cells) => {
                    cells.iter().for_each(|cell| slots[of(cell)].tinted = true)
                }
                Decor::Cage(cells, label) | Decor::Room(cells, label) => {
                    cells.iter().for_each(|cell| slots[of(cell)].cage = Some(rank));
                    if let Some(first) = cells.iter().map(of).min() {
                        slots[first].label = plain(label);
                    }
                    least_width = least_width.max(label.chars().count().saturating_sub(2));
                }
                Decor::Square { at, across, down } => {
                    let totals = [down, across].map(|n| n.map_or(String::new(), |n| n.to_string()));
                    let digits = totals[0].len().max(totals[1].len()).max(2);
                    least_width = least_width.max(2 * digits - 1);
                    slots[index(*at)].black = Some(totals);
                }
                Decor::Greater(more, less) => signs.push((of(more), of(less))),
                Decor::Text(at, text) | Decor::Block(at, text) => {
                    let (slot, is_block) =
                        (&mut slots[index(*at)], matches!(mark, Decor::Block(..)));
                    (slot.text, slot.is_block) = (plain(text), is_block);
                    // There must be room for a ring around it.
                    least_width =
                        least_width.max(text.chars().count() + if is_block { 0 } else { 2 });
                }
                Decor::Disc(at, is_filled) => {
                    slots[index(*at)].text = if *is_filled { "●" } else { "○" }.into()
                }
                Decor::Outside(side, line, text) => beyond.push((*side, *line, plain(text))),
                Decor::Mark(_) | Decor::Beam(_) => {}
            }
        }

        let ruled = slots.iter().any(|slot| slot.black.is_some());
        let caged = slots.iter().any(|slot| slot.cage.is_some());
        let outside = Slot::default();
        let edges = |back: usize| -> Vec<Edge> {
            let before = |at: usize| at.checked_sub(back).map_or(&outside, |at| &slots[at]);
            (0..slots.len()).map(|at| edge(before(at), &slots[at], ruled, caged)).collect()
        };
        let (mut left, mut above) = (edges(1), edges(columns));
        for (more, less) in signs {
            let (last, falls) = (more.max(less), more < less);
            match more.abs_diff(less) {
                1 => left[last] = Edge::Sign(if falls { '>' } else { '<' }),
                gap if gap == columns => {
                    above[last] = Edge::Sign(if falls { '∨' } else { '∧' })
                }
                _ => {}
            }
        }

        let junctions: Vec<char> = JUNCTIONS.chars().collect();
        let corners = (0..slots.len()).map(|at| {
            let back =
                |edges: &[Edge], by: usize| at.checked_sub(by).map_or(Edge::Open, |at| edges[at]);
            let arms = [back(&left, columns), above[at], left[at], back(&above, 1)];
            match arms.iter().fold(0, |rank, arm| rank * 3 + arm.weight()) {
                0 if arms.contains(&Edge::Dotted) => '·',
                rank => junctions[rank],
            }
        });
        let (mut column_gaps, mut row_gaps) = (vec![false; columns], vec![false; rows]);
        for at in 0..slots.len() {
            column_gaps[at % columns] |= left[at] != Edge::Open;
            row_gaps[at / columns] |= above[at] != Edge::Open;
        }
        // Where a line covers only part of its gap, uneven spacing would mislead.
        let broken = |(at, slot): (usize, &Slot)| {
            let open = |edge: Edge| edge.weight() == 0 && slot.cell.is_some();
            column_gaps[at % columns] && open(left[at]) || row_gaps[at / columns] && open(above[at])
        };
        let spread = ruled || caged || slots.iter().enumerate().any(broken);
        column_gaps.iter_mut().chain(&mut row_gaps).for_each(|gap| *gap |= spread);
        let corners = corners.collect();
        Sheet {
            slots,
            columns,
            left,
            above,
            corners,
            column_gaps,
            row_gaps,
            spread,
            least_width,
            outside: beyond,
            narrowest: OnceLock::new(),
        }
    }

    pub fn draw(&self, scene: &Scene<'_>) -> String {
        let mut widths = vec![self.least_width; self.columns - 1];
        if scene.shows_candidates() {
            for row in self.slots.chunks(self.columns) {
                for (width, slot) in widths.iter_mut().zip(row) {
                    *width = slot.cell.map_or(0, |cell| scene.shown(cell).len()).max(*width);
                }
            }
        }
        let Frame { text, holes } = match widths.iter().all(|&width| width == self.least_width) {
            true => self.narrowest.get_or_init(|| self.frame(&widths)),
            false => &self.frame(&widths),
        };
        let (mut out, mut done) = (String::with_capacity(text.len() + 2 * holes.len()), 0);
        for &(at, slot, width) in holes {
            match &text.as_bytes()[done..at] {
                b" " => out.push(' '),
                _ => out += &text[done..at],
            }
            self.cell(&mut out, &self.slots[slot], width, scene);
            done = at;
        }
        out += &text[done..];
        if self.outside.is_empty() { out } else { self.with_outside(&out, &widths) }
    }

    fn frame(&self, widths: &[usize]) -> Frame {
        let mut frame = Frame::default();
        for (row, &gap) in self.row_gaps.iter().enumerate() {
            if gap {
                self.rule(&mut frame.text, row * self.columns, widths);
            }
            if row + 1 < self.row_gaps.len() {
                self.row(&mut frame, row * self.columns, widths);
            }
        }
        frame
    }

    /// The drawing, with what stands beyond its four sides.
    fn with_outside(&self, drawing: &str, widths: &[usize]) -> String {
        let text = |side, line| {
            self.outside.iter().find(|it| (it.0, it.1) == (side, line)).map_or("", |it| &it.2)
        };
        let room = self.outside.iter().map(|it| it.2.chars().count()).max().unwrap_or(0);
        let along = |side| {
            let columns = widths.iter().zip(&self.column_gaps).enumerate();
            let texts = columns.map(|(line, (&width, &gap))| {
                format!(
                    "{}{:<wide$}",
                    if gap { "  " } else { "" },
                    text(side, line),
                    wide = width + 1
                )
            });
            format!("{:room$} {}", "", texts.collect::<String>())
        };
        let rows = self
            .row_gaps
            .iter()
            .enumerate()
            .flat_map(|(row, &gap)| gap.then_some(usize::MAX).into_iter().chain([row]));
        let lines = drawing.lines().zip(rows).map(|(line, row)| {
            format!("{:>room$} {line} {}", text(Side::Left, row), text(Side::Right, row))
        });
        let lines = [along(Side::Top)].into_iter().chain(lines).chain([along(Side::Bottom)]);
        lines
            .filter(|line| !line.trim().is_empty())
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }

    /// The line above the row that starts at slot `first`.
    fn rule(&self, out: &mut String, first: usize, widths: &[usize]) {
        for ((at, &width), &gap) in (first..).zip(widths).zip(&self.column_gaps) {
            if gap {
                out.push(self.corners[at]);
            }
            let (room, label) = (width + 1 + usize::from(gap), &self.slots[at].label);
            if let Edge::Sign(sign) = self.above[at] {
                *out += &format!("{sign:^room$}");
            } else {
                let stroke = self.above[at].glyph(['┈', '─', '━']);
                out.push_str(label);
                (label.chars().count()..room).for_each(|_| out.push(stroke));
            }
        }
        end_line(out, self.corners[first + widths.len()]);
    }

    fn row(&self, Frame { text: out, holes }: &mut Frame, first: usize, widths: &[usize]) {
        let side = |at: usize| match self.left[at] {
            Edge::Sign(sign) => sign,
            edge => edge.glyph(['┊', '│', '┃']),
        };
        for ((at, &width), &gap) in (first..).zip(widths).zip(&self.column_gaps) {
            let slot = &self.slots[at];
            if gap {
                out.push(side(at));
            }
            if let Some([down, across]) = &slot.black {
                let stroke = if down.is_empty() && across.is_empty() { SHADING } else { '\\' };
                let (before, after) = (width.div_ceil(2), width / 2 + 1);
                *out += &format!("{down:░>before$}{stroke}{across:░<after$}");
                continue;
            }
            if gap {
                out.push(' ');
            }
            match slot.cell {
                Some(_) => holes.push((out.len(), at, width)),
                None if slot.is_block => *out += &format!("{:█^width$}", slot.text),
                None => *out += &format!("{:^width$}", slot.text),
            }
            out.push(' ');
        }
        end_line(out, side(first + widths.len()));
    }

    #[inline]
    fn cell(&self, out: &mut String, slot: &Slot, width: usize, scene: &Scene<'_>) {
        let Some(cell) = slot.cell else { return };
        let (graph, shown) = (scene.grid().graph(), scene.shown(cell));
        if graph.is_binary() {
            let mark = mark(scene, cell, &slot.text);
            return scene.paint_cell(out, cell, &format!("{mark:^width$}"));
        }
        // A dot would read back as a cell that can take anything.
        let is_dead = scene.grid().candidates(cell).is_empty();
        let blank = if is_dead {
            '!'
        } else if slot.tinted {
            '*'
        } else {
            '.'
        };
        if width == 1 && scene.is_plain() {
            // Whether a cell is blank is too erratic to be worth a branch.
            let glyph = graph.glyph(shown.first().unwrap_or(Value::BACKGROUND));
            return out.push(std::hint::select_unpredictable(shown.is_empty(), blank, glyph));
        }
        let spare = width - shown.len().max(1);
        let before = if self.spread { spare / 2 } else { 0 };
        (0..before).for_each(|_| scene.paint_cell(out, cell, " "));
        for candidate in shown.at(cell) {
            let glyph = graph.glyph(candidate.value());
            scene.paint_candidate(out, candidate, glyph.encode_utf8(&mut [0; 4]));
        }
        if shown.is_empty() {
            scene.paint_cell(out, cell, blank.encode_utf8(&mut [0; 4]));
        }
        (before..spare).for_each(|_| scene.paint_cell(out, cell, " "));
    }
}

/// What a square of a binary graph shows, given the text that is printed on it.
fn mark(scene: &Scene<'_>, cell: CellId, text: &str) -> String {
    let (grid, graph) = (scene.grid(), scene.grid().graph());
    match grid.value(cell).and_then(|value| Some((graph.look(value)?, graph.glyph(value)))) {
        _ if grid.candidates(cell).is_empty() => "!".into(),
        Some((Look::Cross, _)) if !grid.is_full() => "×".into(),
        Some((Look::Ring, _)) if !grid.is_full() => format!("({text})"),
        Some((Look::Star, _)) => "★".into(),
        Some((Look::Bulb, _)) => "☼".into(),
        Some((Look::Shade, _)) => "█".repeat(if text.is_empty() { 1 } else { 3 }),
        Some((Look::Glyph | Look::Line, glyph)) => glyph.into(),
        _ if text.is_empty() => ".".into(),
        _ => text.into(),
    }
}

/// The line between two squares. A sheet with black squares is `ruled` all over.
fn edge(a: &Slot, b: &Slot, ruled: bool, caged: bool) -> Edge {
    let solid = |slot: &Slot| slot.cell.is_some() || slot.black.is_some() || slot.is_block;
    let wall = solid(a) != solid(b) || a.walls != b.walls;
    match wall {
        true if caged && a.cage.is_some() && a.cage == b.cage => Edge::Dotted,
        true if caged => Edge::Heavy,
        _ if wall || a.cage != b.cage || ruled && solid(a) => Edge::Light,
        _ => Edge::Open,
    }
}

fn end_line(out: &mut String, last: char) {
    out.push(last);
    out.truncate(out.trim_end_matches(' ').len());
    out.push('\n');
}
