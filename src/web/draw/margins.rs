//! What stands around a grid: the clues of its lines, and the numbers of its rows and columns.
//!
//! Each side is a group of its own, which the page slides along to keep it in sight.

use super::clues::overhang;
use super::{Canvas, Point, SIDE, rect, text};
use crate::graph::{Block, Course, Unit, UnitKind};

/// The room that a number of a clue takes down a column, or on a tile.
const CLUE: i32 = 90;

/// The blank border of a board.
const BORDER: i32 = 8;

/// In a larger size the numbers of columns would touch, so only every fifth is shown.
const CROWDED: i32 = 56;

const SIDES: [&str; 4] = ["west", "north", "east", "south"];

impl Canvas<'_> {
    /// How far the board reaches from its grid: to the left, up, to the right and down.
    pub(super) fn margins(&self) -> [i32; 4] {
        let size = self.ruling();
        let digits = self.graph.height().to_string().len() as i32;
        let (beside, beyond) = (size * digits * 2 / 3 + 2 * BORDER, size + 2 * BORDER);
        let own = match self.graph.has(UnitKind::Line) {
            true => [self.depth(Course::Across), self.depth(Course::Down), beside, beyond],
            false => [beside, beyond, BORDER, BORDER],
        };
        let marks = self.overhang();
        std::array::from_fn(|side| own[side] + marks[side])
    }

    /// How far what is drawn on the grid reaches beyond each side.
    fn overhang(&self) -> [i32; 4] {
        overhang(&self.decor, self.size()).map(|by| by.max(if self.is_dotted() { 16 } else { 0 }))
    }

    /// The four sides, each with its clues or its numbers, and with these marks.
    pub(super) fn sides(&self, marks: [String; 4]) -> String {
        let ([rows, columns], most) = (self.rulers(), self.ruling());
        // This size is for a file, which has the width of a page.
        let size = (most / 2).max(18);
        let sparse = if size > CROWDED { " sparse" } else { "" };
        let ruler =
            |numbers| (format!(r#"rulers{sparse}" font-size="{size}" data-most="{most}"#), numbers);
        let clues = |course| ("clues".to_owned(), self.clues(course));
        let (west, north) = (clues(Course::Across), clues(Course::Down));
        let sides = match self.graph.has(UnitKind::Line) {
            true => [west, north, ruler(rows), ruler(columns)],
            false => [ruler(rows), ruler(columns), west, north],
        };
        let group = |((side, (kind, own)), marks): ((&str, (String, String)), String)| {
            let all = own + &marks;
            (!all.is_empty()).then(|| format!(r#"<g class="margin {side} {kind}">{all}</g>"#))
        };
        SIDES.into_iter().zip(sides).zip(marks).filter_map(group).collect()
    }

    /// The largest size of the numbers of rows and columns: a phone shows them in ten pixels then.
    fn ruling(&self) -> i32 {
        ((self.size().0 + self.depth(Course::Across)) / 30).clamp(20, 220)
    }

    /// The numbers that steps call rows and columns by. They stand on the sides that clues leave free.
    fn rulers(&self) -> [String; 2] {
        let (width, height) = self.size();
        let [left, top, right, bottom] = self.overhang();
        let (x, y, dy) = match self.graph.has(UnitKind::Line) {
            true => (width + right + 12, height + bottom + 12, "0.76em"),
            false => (-left - 10, -top - 12, "0"),
        };
        let number = |n: i32, (x, y): Point, dy: &str| {
            let class = if n % 5 == 0 { "ruler" } else { "ruler minor" };
            format!(r#"<text x="{x}" y="{y}" dy="{dy}" class="{class}">{n}</text>"#)
        };
        let rows = (1..=height / SIDE).map(|n| number(n, (x, n * SIDE - SIDE / 2), "0.36em"));
        let columns = (1..=width / SIDE).map(|n| number(n, (n * SIDE - SIDE / 2, y), dy));
        [rows.collect(), columns.collect()]
    }

    /// The lines of a course, which have their clues beside the grid.
    fn lines(&self, course: Course) -> impl Iterator<Item = &Unit> {
        let units = self.graph.units_on(course).iter().map(|&unit| self.graph.unit(unit));
        units.filter(|unit| unit.is(UnitKind::Line))
    }

    /// The room that some numbers of a line's clue take. Along a row, that grows with their digits.
    pub(super) fn clue_room(&self, line: &Unit, blocks: &[Block]) -> i32 {
        let room = |block: &Block| match block.len {
            _ if self.is_coloured() || line.course() != Course::Across => CLUE,
            ..10 => 76,
            _ => 120,
        };
        blocks.iter().map(room).sum()
    }

    /// How far the clues of a course reach from the grid.
    fn depth(&self, course: Course) -> i32 {
        let depths = self.lines(course).map(|line| self.clue_room(line, line.blocks()).max(CLUE));
        depths.max().map_or(0, |depth| depth + 2 * BORDER)
    }

    /// The centre of one number of a line's clue.
    pub(super) fn clue_spot(&self, line: &Unit, block: usize) -> Point {
        let back = match &line.blocks()[block..] {
            [] => 38,
            rest => self.clue_room(line, rest) - self.clue_room(line, &rest[..1]) / 2,
        };
        let (x, y) = line.cells().first().map_or((0, 0), |&first| self.centre(first));
        if line.course() == Course::Across { (-back - BORDER, y) } else { (x, -back - BORDER) }
    }

    fn clues(&self, course: Course) -> String {
        let (depth, lines) = (self.depth(course), self.lines(course).enumerate());
        lines.map(|(rank, line)| self.clue(rank, line, depth)).collect()
    }

    fn clue(&self, rank: usize, line: &Unit, depth: i32) -> String {
        let (mut out, (x, y)) = (String::new(), self.clue_spot(line, 0));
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
            out += &text((x - 7, y - 13), size - 8, &format!("clue {ink}"), &len);
            out += &text((x + 24, y + 19), 40, ink, &self.graph.glyph(block.value).to_string());
        }
        out
    }
}
