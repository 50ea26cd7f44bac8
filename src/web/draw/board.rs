//! What is printed on a board: its squares and its decor.

use super::region::Region;
use super::{Canvas, Figure, Point, SIDE, corner, middle, path, rect, text};
use crate::graph::{Course, Position, Unit, UnitKind};
use crate::puzzle::Decor;

/// Where a black square has its two totals.
const ACROSS: Point = (70, 29);
const DOWN: Point = (30, 72);

/// The size in which some text fits a square.
pub(super) fn size_of(words: &str) -> i32 {
    if words.len() > 2 { 40 } else { 54 }
}

impl Canvas<'_> {
    /// The first corner and the size of the whole board, with its clues.
    pub fn extent(&self) -> (Point, Point) {
        let ((width, height), [left, top, right, bottom]) = (self.size(), self.margins());
        ((-left, -top), (left + width + right, top + height + bottom))
    }

    /// The size of the grid, black squares included.
    pub(super) fn size(&self) -> Point {
        let grid = (self.graph.width() as i32 * SIDE, self.graph.height() as i32 * SIDE);
        let squares = self.squares().map(corner);
        squares.fold(grid, |far, (x, y)| (far.0.max(x + SIDE), far.1.max(y + SIDE)))
    }

    /// The classes of an `svg` element that holds this puzzle's marks.
    pub fn classes(&self) -> &'static str {
        match (self.pictorial, self.is_coloured()) {
            _ if self.graph.is_binary() => "board pictorial binary",
            (false, _) => "board",
            (true, false) => "board pictorial",
            (true, true) => "board pictorial coloured",
        }
    }

    /// The board as an `svg` element, with these cells and this figure in their layers.
    pub fn board(&self, attributes: &str, cells: &str, finished: bool, figure: &Figure) -> String {
        let (((x, y), (width, height)), (across, down)) = (self.extent(), self.size());
        let ground = self.ground();
        let (mut below, mut above) = (path("paper", &ground.area()), String::new());
        if !self.is_dotted() {
            below += &path("mesh", &ground.mesh());
        }
        self.decor.iter().for_each(|mark| self.decorate(mark, &mut below, &mut above));
        if self.graph.has(UnitKind::Line) {
            above += &path("fifth", &self.fifths());
        }
        above += &if self.is_dotted() {
            path("dots", &self.dots())
        } else {
            path("wall", &ground.outline(0))
        };
        let outside = super::clues::draw(&self.decor, self.size(), &mut below, &mut above);
        let (Figure { under, over, .. }, margins) = (figure, self.sides(outside));
        let states = [(finished, " finished"), (over.contains(r#"class="arrow "#), " linked")];
        let states = states.iter().filter(|state| state.0).map(|state| state.1);
        let classes: String = [self.classes()].into_iter().chain(states).collect();
        format!(
            r#"<svg class="{classes}" viewBox="{x} {y} {width} {height}" data-size="{across} {down}" {attributes}>{below}<g class="under">{under}</g><g class="cells">{cells}</g>{above}<g class="over">{over}</g>{margins}</svg>"#
        )
    }

    /// The squares that have a cell or are black, or all of them if some cells are edges.
    fn ground(&self) -> Region {
        let (rows, columns) = (self.graph.height() as u16, self.graph.width() as u16);
        if self.graph.has_edges() {
            return (0..rows)
                .flat_map(|row| (0..columns).map(move |column| Position { row, column }))
                .collect();
        }
        let shown = self.graph.cells().filter(|&cell| !self.is_hidden(cell));
        shown.map(|cell| self.graph.position(cell)).chain(self.squares()).collect()
    }

    fn dots(&self) -> String {
        let ((width, height), step) = (self.size(), SIDE as usize);
        let row = |y| (0..=width).step_by(step).map(move |x| format!("M{x} {y}h0"));
        (0..=height).step_by(step).flat_map(row).collect()
    }

    /// The black squares.
    fn squares(&self) -> impl Iterator<Item = Position> {
        self.decor.iter().filter_map(|mark| match mark {
            Decor::Square { at, .. } | Decor::Block(at, _) => Some(*at),
            _ => None,
        })
    }

    fn decorate(&self, mark: &Decor, below: &mut String, above: &mut String) {
        let region = |cells: &[_]| self.region(cells.iter().copied());
        match mark {
            Decor::Wall(cells) => *above += &path("wall", &region(cells).outline(0)),
            Decor::Shade(cells) => *below += &path("shade", &region(cells).area()),
            Decor::Stroke(cells) => {
                let points = cells.iter().map(|&cell| self.centre(cell));
                let points: Vec<String> = points.map(|(x, y)| format!("{x} {y}")).collect();
                *below += &path("stroke", &format!("M{}", points.join("L")));
            }
            Decor::Cage(cells, label) | Decor::Room(cells, label) => {
                let (class, inset) =
                    if matches!(mark, Decor::Cage(..)) { ("cage", 7) } else { ("wall", 0) };
                *above += &path(class, &region(cells).outline(inset));
                let first = cells.iter().map(|&cell| self.graph.position(cell)).min();
                if let Some((x, y)) = first.map(corner) {
                    let size = (22 * 7 / label.chars().count().max(7)) as i32;
                    *above += &text((x + 6, y + 15), size, "label", label);
                }
            }
            Decor::Text(at, words) => *above += &text(middle(*at), size_of(words), "clue", words),
            Decor::Block(at, words) => {
                *below += &rect(corner(*at), (SIDE, SIDE), r#"class="square""#);
                below.extend(
                    (!words.is_empty()).then(|| text(middle(*at), size_of(words), "total", words)),
                );
            }
            Decor::Disc(at, is_filled) => {
                let ((x, y), fill) = (middle(*at), if *is_filled { "black" } else { "white" });
                *above +=
                    &format!(r#"<circle class="pearl fill-{fill}" cx="{x}" cy="{y}" r="28"/>"#);
            }
            Decor::Square { at, across, down } => {
                let (x, y) = corner(*at);
                *below += &rect((x, y), (SIDE, SIDE), r#"class="square""#);
                if across.or(*down).is_some() {
                    *below += &path("slash", &format!("M{x} {y}l{SIDE} {SIDE}"));
                }
                for (total, (dx, dy)) in [(across, ACROSS), (down, DOWN)] {
                    let total = total.map(|total| total.to_string());
                    below.extend(total.map(|total| text((x + dx, y + dy), 33, "total", &total)));
                }
            }
            Decor::Mark(_) | Decor::Outside(..) | Decor::Beam(_) => {}
            Decor::Greater(greater, lesser) => {
                let ((ax, ay), (bx, by)) = (self.centre(*greater), self.centre(*lesser));
                let (x, y) = ((ax + bx) / 2, (ay + by) / 2);
                let (dx, dy) = ((bx - ax).signum(), (by - ay).signum());
                let tail = |side: i32| (x - 7 * dx + side * dy, y - 7 * dy + side * dx);
                let ((x0, y0), (x1, y1)) = (tail(12), tail(-12));
                let sign = format!("M{x0} {y0}L{} {}L{x1} {y1}", x + 7 * dx, y + 7 * dy);
                *above += &(path("halo", &sign) + &path("sign", &sign));
            }
        }
    }

    /// The centre of a unit's number, if a black square has it.
    pub(super) fn total_spot(&self, run: &Unit) -> Option<Point> {
        let is_block =
            |at| self.decor.iter().any(|it| matches!(it, Decor::Block(own, _) if *own == at));
        if let Some((at, _)) = run.printed() {
            return is_block(at).then(|| middle(at));
        }
        let (x, y) = run.total().and(run.cells().first()).map(|&first| self.origin(first))?;
        let (square, (dx, dy)) = match run.course() {
            Course::Across => ((x - SIDE, y), ACROSS),
            Course::Down => ((x, y - SIDE), DOWN),
            _ => return None,
        };
        self.squares().any(|at| corner(at) == square).then_some((square.0 + dx, square.1 + dy))
    }

    /// Every fifth line is heavier, to count by.
    fn fifths(&self) -> String {
        let (width, height) = (self.graph.width() as i32 * SIDE, self.graph.height() as i32 * SIDE);
        let fifths = |end: i32| (5 * SIDE..end).step_by(5 * SIDE as usize);
        let down = fifths(width).map(|x| format!("M{x} 0V{height}"));
        down.chain(fifths(height).map(|y| format!("M0 {y}H{width}"))).collect()
    }
}
