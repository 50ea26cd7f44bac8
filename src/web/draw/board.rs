//! What is printed on a board: its squares, its decor and the clues of its lines.

use super::region::Region;
use super::{Canvas, Figure, Point, SIDE, corner, path, rect, text};
use crate::graph::{Course, Unit, UnitKind};
use crate::puzzle::Decor;

/// The room that each number of a clue takes along its line.
pub(super) const CLUE: i32 = 90;

/// Where a black square has its two totals.
const ACROSS: Point = (70, 29);
const DOWN: Point = (30, 72);

/// The blank border of a board.
const MARGIN: i32 = 8;

impl Canvas<'_> {
    /// The first corner and the size of the whole board, with its clues.
    pub fn extent(&self) -> (Point, Point) {
        let squares = self.squares().map(corner);
        let grid = (self.graph.width() as i32 * SIDE, self.graph.height() as i32 * SIDE);
        let (right, bottom) =
            squares.fold(grid, |far, (x, y)| (far.0.max(x + SIDE), far.1.max(y + SIDE)));
        let ((west, north), (right, bottom)) = super::clues::bounds(&self.decor, (right, bottom));
        let ruler = self.ruling() * 3 / 2 + MARGIN;
        let (near, far) = if self.pictorial { (MARGIN, ruler + MARGIN) } else { (ruler, MARGIN) };
        let (left, top) =
            (self.depth(Course::Across) + near - west, self.depth(Course::Down) + near - north);
        ((-left, -top), (left + right + far, top + bottom + far))
    }

    /// The classes of an `svg` element that holds this puzzle's marks.
    pub fn classes(&self) -> &'static str {
        match (self.pictorial, self.is_coloured()) {
            (false, _) => "board",
            (true, false) => "board pictorial",
            (true, true) => "board pictorial coloured",
        }
    }

    /// The board as an `svg` element, with these cells and this figure in their layers.
    pub fn board(&self, attributes: &str, cells: &str, finished: bool, figure: &Figure) -> String {
        let ((x, y), (width, height)) = self.extent();
        let ground: Region = self
            .graph
            .cells()
            .map(|cell| self.graph.position(cell))
            .chain(self.squares())
            .collect();
        let (mut below, mut above) = (path("paper", &ground.area()), path("mesh", &ground.mesh()));
        self.decor.iter().for_each(|mark| self.decorate(mark, &mut below, &mut above));
        if self.graph.has(UnitKind::Line) {
            self.lines().for_each(|(rank, line)| below += &self.clue(rank, line));
            above += &path("fifth", &self.fifths());
        }
        above += &(path("wall", &ground.outline(0)) + &self.ruler());
        super::clues::draw(&self.decor, &mut below, &mut above);
        let Figure { under, over, .. } = figure;
        let states = [(finished, " finished"), (over.contains(r#"class="arrow "#), " linked")];
        let states = states.iter().filter(|state| state.0).map(|state| state.1);
        let classes: String = [self.classes()].into_iter().chain(states).collect();
        format!(
            r#"<svg class="{classes}" viewBox="{x} {y} {width} {height}" {attributes}>{below}<g class="under">{under}</g><g class="cells">{cells}</g>{above}<g class="over">{over}</g></svg>"#
        )
    }

    fn squares(&self) -> impl Iterator<Item = crate::graph::Position> {
        self.decor.iter().filter_map(|mark| match mark {
            Decor::Square { at, .. } => Some(*at),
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
            Decor::Cage(cells, label) => {
                *above += &path("cage", &region(cells).outline(7));
                let first = cells.iter().map(|&cell| self.graph.position(cell)).min();
                if let Some((x, y)) = first.map(corner) {
                    *above += &text((x + 6, y + 15), 22, "label", label);
                }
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
            Decor::Mark(_) => {}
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

    /// The centre of a run's total, if a black square has it.
    pub(super) fn total_spot(&self, run: &Unit) -> Option<Point> {
        let (x, y) = run.total().and(run.cells().first()).map(|&first| self.origin(first))?;
        let (square, (dx, dy)) = match run.course() {
            Course::Across => ((x - SIDE, y), ACROSS),
            Course::Down => ((x, y - SIDE), DOWN),
            _ => return None,
        };
        self.squares().any(|at| corner(at) == square).then_some((square.0 + dx, square.1 + dy))
    }

    /// The size of the numbers of rows and columns. They grow with the grid, which is drawn smaller.
    fn ruling(&self) -> i32 {
        let side = self.graph.width().max(self.graph.height()) as i32;
        if self.pictorial { (side * 2).clamp(26, 90) } else { (side * 7 / 4).clamp(12, 40) }
    }

    /// The numbers that steps call rows and columns by. They stand on the sides that clues leave free.
    fn ruler(&self) -> String {
        let (size, width, height) =
            (self.ruling(), self.graph.width() as i32, self.graph.height() as i32);
        let ((west, north), _) = super::clues::bounds(&self.decor, (width * SIDE, height * SIDE));
        let (x, y) = match self.pictorial {
            true => (width * SIDE + size + 2, height * SIDE + size * 3 / 4 + 4),
            false => (west - size * 3 / 4 - 6, north - size * 3 / 4 - 4),
        };
        let shown = |rank: &i32| size <= 50 || rank % 5 == 0;
        let number = |rank: i32, at: Point| text(at, size, "ruler", &rank.to_string());
        let columns = (1..=width).filter(shown).map(|n| number(n, (n * SIDE - SIDE / 2, y)));
        columns
            .chain((1..=height).filter(shown).map(|n| number(n, (x, n * SIDE - SIDE / 2))))
            .collect()
    }

    /// The lines that have their clue beside the grid, each with its rank on its course.
    fn lines(&self) -> impl Iterator<Item = (usize, &Unit)> {
        [Course::Across, Course::Down].into_iter().flat_map(|course| {
            let units = self.graph.units_on(course).iter().map(|&unit| self.graph.unit(unit));
            units.filter(|unit| unit.is(UnitKind::Line)).enumerate()
        })
    }

    /// How far the clues of a course reach from the grid.
    fn depth(&self, course: Course) -> i32 {
        let lines = self.lines().filter(|(_, line)| line.course() == course);
        lines.map(|(_, line)| line.blocks().len().max(1) as i32 * CLUE + 16).max().unwrap_or(0)
    }

    /// The centre of one number of a line's clue.
    pub(super) fn clue_spot(&self, line: &Unit, block: usize) -> Point {
        let back = (line.blocks().len().max(1) - block) as i32 * CLUE - CLUE / 2 + 8;
        let (x, y) = line.cells().first().map_or((0, 0), |&first| self.centre(first));
        if line.course() == Course::Across { (-back, y) } else { (x, -back) }
    }

    fn clue(&self, rank: usize, line: &Unit) -> String {
        let (mut out, depth) = (String::new(), self.depth(line.course()));
        let (x, y) = self.clue_spot(line, 0);
        if rank.is_multiple_of(2) {
            out += &match line.course() {
                Course::Across => rect((-depth, y - SIDE / 2), (depth, SIDE), r#"class="band""#),
                _ => rect((x - SIDE / 2, -depth), (SIDE, depth), r#"class="band""#),
            };
        }
        if line.blocks().is_empty() {
            out += &text((x, y), 56, "clue none", "0");
        }
        for (index, block) in line.blocks().iter().enumerate() {
            let ((x, y), len) = (self.clue_spot(line, index), block.len.to_string());
            let size = if len.len() > 2 { 42 } else { 56 };
            if !self.is_coloured() {
                out += &text((x, y), size, "clue", &len);
                continue;
            }
            let (paint, ink) = (self.paint(block.value), self.ink_on(block.value));
            out += &rect((x - 42, y - 42), (84, 84), &format!(r#"rx="10" class="tile" {paint}"#));
            out += &text((x - 6, y - 4), size - 8, &format!("clue {ink}"), &len);
            out += &text((x + 28, y + 23), 28, ink, &self.graph.glyph(block.value).to_string());
        }
        out
    }

    /// Every fifth line is heavier, to count by.
    fn fifths(&self) -> String {
        let (width, height) = (self.graph.width() as i32 * SIDE, self.graph.height() as i32 * SIDE);
        let fifths = |end: i32| (5 * SIDE..end).step_by(5 * SIDE as usize);
        let down = fifths(width).map(|x| format!("M{x} 0V{height}"));
        down.chain(fifths(height).map(|y| format!("M0 {y}H{width}"))).collect()
    }
}
