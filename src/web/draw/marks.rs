//! The marks on candidates, and the arrows between them.

use super::figure::Pen;
use super::{Point, SIDE, path, rect, text};
use crate::graph::Candidate;

impl Pen<'_> {
    pub fn tokens(&mut self, class: &'static str, candidates: impl IntoIterator<Item = Candidate>) {
        candidates.into_iter().for_each(|candidate| self.token(class, candidate));
    }

    /// Marks a candidate. Each class has a shape of its own, so that none is told by colour alone.
    pub fn token(&mut self, class: &'static str, candidate: Candidate) {
        if self.canvas.is_hidden(candidate.cell()) {
            return;
        } else if self.grid.graph().is_binary() {
            return self.binary_token(class, candidate);
        }
        let (canvas, value, r) = (self.canvas, candidate.value(), self.canvas.radius());
        let (x, y) = canvas.spot(candidate);
        let strike = |(x, y): Point, r: i32| {
            path("strike", &format!("M{} {}l{} -{}", x - r, y + r, 2 * r, 2 * r))
        };
        let square = |r: i32| rect((x - r, y - r), (2 * r, 2 * r), r#"rx="4" class="shape""#);
        let disc =
            |r: i32, class| format!(r#"<circle cx="{x}" cy="{y}" r="{r}" class="{class}"/>"#);
        let marks = match class {
            "removed" | "false" if canvas.pictorial => {
                let (dx, dy) = canvas.slot(value.index());
                let at = (x - SIDE / 2 + dx, y - SIDE / 2 + dy);
                canvas.swatch(value, at, 26) + &strike(at, 18)
            }
            // What was supposed of a cell stays in sight, with the conclusion in a corner of it.
            "placed" | "last" if canvas.pictorial && self.supposed.contains(&candidate.cell()) => {
                let at = (x + 34, y + 34);
                rect((at.0 - 26, at.1 - 26), (52, 52), r#"rx="4" class="shape""#)
                    + &canvas.swatch(value, at, 40)
            }
            _ if canvas.pictorial => square(r + 6) + &canvas.swatch(value, (x, y), 62),
            _ => {
                let shape = match class {
                    "false" | "pair" | "other-colour" | "in-column" => square(r - 1),
                    "fin" => {
                        let r = r * 13 / 10;
                        path("shape", &format!("M{} {y}l{r} -{r}l{r} {r}l-{r} {r}z", x - r))
                    }
                    "placed" | "last" => disc(r + 5, "ring") + &disc(r + 1, "shape"),
                    "removed" => disc(r, "shape") + &strike((x, y), r * 7 / 8),
                    _ => disc(r, "shape"),
                };
                let glyph = self.grid.graph().glyph(value).to_string();
                shape + &text((x, y), canvas.pencil().max(17), "glyph", &glyph)
            }
        };
        let token = format!(r#"<g class="token {class}">{marks}</g>"#);
        // It shows only while the step's conclusion does not lie on it.
        let covered = self.concluded.contains(&candidate);
        self.over(&if covered { format!(r#"<g class="covered">{token}</g>"#) } else { token });
    }

    /// With two values, what is false is drawn as the other value, and a mere place as a tint.
    fn binary_token(&mut self, class: &'static str, candidate: Candidate) {
        let (class, truth) = match class {
            "removed" => ("placed", !candidate),
            "false" => ("true", !candidate),
            "placed" | "last" => ("placed", candidate),
            "true" => (class, candidate),
            _ => return self.tint("cell", [candidate.cell()]),
        };
        let (canvas, cell) = (self.canvas, truth.cell());
        let mut marks = canvas.look(truth.value()).unwrap_or_default();
        if canvas.strip(cell).is_none() {
            marks += &rect((6, 6), (SIDE - 12, SIDE - 12), r#"rx="6" class="shape""#);
        }
        // What was supposed of a cell stays in sight, with the conclusion beside it.
        let aside = match (class == "placed" && self.supposed.contains(&cell), canvas.strip(cell)) {
            (false, _) => "",
            (true, None) => " translate(56 56) scale(.5)",
            (true, Some(_)) => " translate(20 44) scale(.6)",
        };
        let transform = canvas.transform(cell);
        self.over(&format!(
            r#"<g class="token {class}" transform="{transform}{aside}">{marks}</g>"#
        ));
    }

    /// An arrow between two marks. It bows to one side, clear of the candidates in between.
    pub fn arrow(&mut self, class: &'static str, from: Point, to: Point) {
        let [ax, ay, bx, by, r] = [from.0, from.1, to.0, to.1, self.canvas.radius()].map(f64::from);
        let length = (bx - ax).hypot(by - ay);
        if length < 1.0 {
            return;
        }
        // Neighbours leave no room for a head, and a conjugate pair has no direction: a bare arc.
        let near = length < 2.9 * r || class == "conjugate";
        let bow = if length < 4.5 * r { 2.8 * r } else { (length * 0.14).clamp(r * 1.6, 75.0) };
        let bowed = |bow: f64| {
            ((ax + bx) / 2.0 + (by - ay) / length * bow, (ay + by) / 2.0 - (bx - ax) / length * bow)
        };
        let graph = self.grid.graph();
        let [width, height] = [graph.width(), graph.height()].map(|n| f64::from(n as i32 * SIDE));
        let inside = |(x, y): (f64, f64)| (0.0..width).contains(&x) && (0.0..height).contains(&y);
        let (cx, cy) = bowed(if inside(bowed(bow * 0.75)) { bow } else { -bow });
        let towards_bow = |x: f64, y: f64, by: f64| {
            let far = (cx - x).hypot(cy - y);
            (x + (cx - x) / far * by, y + (cy - y) / far * by)
        };
        let head = if near { 0.0 } else { (r * 0.95).min(26.0) };
        let ((sx, sy), (tx, ty)) = (towards_bow(ax, ay, r), towards_bow(bx, by, r + 1.0));
        let (ex, ey) = towards_bow(bx, by, r + 1.0 + head);
        let (wx, wy) = ((ey - ty) * 0.45, (tx - ex) * 0.45);
        let shaft = format!("M{sx:.0} {sy:.0}Q{cx:.0} {cy:.0} {ex:.0} {ey:.0}");
        let tip = format!(
            "M{tx:.0} {ty:.0}L{:.0} {:.0}L{:.0} {:.0}z",
            ex + wx,
            ey + wy,
            ex - wx,
            ey - wy
        );
        let (shaft, tip) = (path("shaft", &shaft), path("tip", &tip));
        self.over(&format!(r#"<g class="arrow {class}">{shaft}{tip}</g>"#));
    }
}
