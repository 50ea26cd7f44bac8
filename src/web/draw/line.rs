//! Draws a step on a line: the extreme placements of its blocks, on the board and in an inset.

use super::figure::Pen;
use super::{SIDE, path, rect, text};
use crate::graph::{Block, Course, UnitId, UnitKind, Value};
use crate::step::{Bounds, Step};

/// The room for the inset's labels, and the distance between its rows.
const LABEL: i32 = 520;
const ROW: i32 = 130;

/// An inset is at least this many cells wide, so that a short line is not drawn huge.
const NARROWEST: i32 = 15;

impl Pen<'_> {
    pub(super) fn extremes(&mut self, unit: UnitId, step: &Step) {
        let (canvas, line) = (self.canvas, self.grid.unit(unit));
        if !line.is(UnitKind::Line) {
            return;
        }
        let Some(solved) = self.grid.line(unit) else { return };
        let spoken_of =
            |bounds: Bounds| step.reason().blocks().iter().any(|b| b.block() == bounds.block());
        let across = line.course() == Course::Across;
        for (block, bounds) in solved.blocks().filter(|&(_, bounds)| spoken_of(bounds)) {
            let (x, y) = canvas.clue_spot(line, bounds.block());
            let wide = if across { canvas.clue_room(line, &[block]).max(80) } else { 90 };
            self.over(&rect((x - wide / 2, y - 45), (wide, 90), r#"rx="16" class="frame unit""#));
            // The two bars run along the line's edges, so that its cells stay in sight.
            for (class, start, offset) in
                [("earliest", bounds.earliest(), -8), ("latest", bounds.latest(), SIDE + 8)]
            {
                let ((x, y), len) =
                    (canvas.origin(line.cells()[start]), block.len as i32 * SIDE - 24);
                self.figure.over += &path(
                    &format!("bar {class}"),
                    &match across {
                        true => format!("M{} {}h{len}", x + 12, y + offset),
                        false => format!("M{} {}v{len}", x + offset, y + 12),
                    },
                );
            }
        }

        let (lang, len) = (self.lang, line.cells().len() as i32);
        let placed = |cell| step.placements().iter().find(|c| c.cell() == cell).map(|c| c.value());
        let cells = |after: bool| {
            let values =
                line.cells().iter().map(|&c| (self.grid.value(c), placed(c).filter(|_| after)));
            self.strip(&values.collect::<Vec<_>>())
        };
        let arrangement = |class: &str, start: fn(Bounds) -> usize| -> String {
            let bar = |(block, bounds): (Block, Bounds)| {
                let (x, len) = (start(bounds) as i32 * SIDE, block.len as i32 * SIDE);
                let class = if spoken_of(bounds) { class } else { "other" };
                let mut number = block.len.to_string();
                number.extend(canvas.is_coloured().then(|| canvas.graph.glyph(block.value)));
                rect(
                    (x + 6, 10),
                    (len - 12, SIDE - 20),
                    &format!(r#"rx="18" class="block {class}""#),
                ) + &text((x + len / 2, SIDE / 2), 54, &format!("length {class}"), &number)
            };
            solved.blocks().map(bar).collect()
        };
        let mut rows = vec![(lang.pick("before", "avant"), cells(false))];
        if !step.reason().blocks().is_empty() {
            rows.push((
                lang.pick("earliest", "au plus tôt"),
                arrangement("earliest", Bounds::earliest),
            ));
            rows.push((lang.pick("latest", "au plus tard"), arrangement("latest", Bounds::latest)));
        }
        rows.extend(
            (!step.placements().is_empty()).then(|| (lang.pick("after", "après"), cells(true))),
        );

        // The labels grow with the line, since a long line is drawn smaller.
        let scale = |size: i32| size * len.clamp(NARROWEST, 30) / NARROWEST;
        let (left, width) = (scale(lang.pick(LABEL * 2 / 3, LABEL)), len.max(NARROWEST) * SIDE);
        let mesh: String = (1..len).map(|x| format!("M{} 0v{SIDE}", x * SIDE)).collect();
        let ground = rect((0, 0), (len * SIDE, SIDE), r#"class="strip""#) + &path("mesh", &mesh);
        let (classes, height) = (canvas.classes(), rows.len() as i32 * ROW);
        let mut inset = format!(
            r#"<svg class="{classes}" viewBox="-{left} -15 {} {height}">"#,
            left + width + 10
        );
        for (y, (label, marks)) in (0..).step_by(ROW as usize).zip(rows) {
            let label = text((-30, SIDE / 2), scale(60), "side", label);
            inset += &format!(r#"<g transform="translate(0 {y})">{label}{ground}{marks}</g>"#);
        }
        self.figure.inset = inset + "</svg>";
    }

    /// The cells of a line in a row, from each one's known value and its new one.
    fn strip(&self, cells: &[(Option<Value>, Option<Value>)]) -> String {
        let (mut out, mut x) = (String::new(), 0);
        for run in cells.chunk_by(|a, b| a == b) {
            let ((known, new), len) = (run[0], run.len() as i32 * SIDE);
            match known.or(new) {
                Some(value) if value != Value::BACKGROUND && !self.canvas.is_coloured() => {
                    out += &rect((x, 0), (len, SIDE), &self.canvas.paint(value));
                }
                Some(value) => {
                    let centres = (x + SIDE / 2..x + len).step_by(SIDE as usize);
                    out.extend(centres.map(|x| self.canvas.swatch(value, (x, SIDE / 2), SIDE)));
                }
                None => {}
            }
            out.extend(new.map(|_| rect((x, 0), (len, SIDE), r#"rx="8" class="frame new""#)));
            x += len;
        }
        out
    }
}
