//! The marks of clues: lines, discs, tiles and labels.

use super::{Point, SIDE, text};
use crate::puzzle::{Decor, Mark, Tint};

/// How far a head reaches back along its line.
const HEAD: f64 = 20.0;

fn class(tint: Tint) -> String {
    format!("{tint:?}").to_lowercase()
}

/// A point that a mark lies around, and how far it reaches from there.
fn reach(mark: &Mark) -> Option<(Point, i32)> {
    match *mark {
        Mark::Line { .. } => None,
        Mark::Disc { from, radius, .. } => Some((from, radius)),
        Mark::Tile { at, radius, .. } => Some((at, radius * 3 / 2)),
        Mark::Label { at, size, .. } => Some((at, size * 4 / 5)),
    }
}

/// The corners of a box that holds this one and all the marks.
pub(super) fn bounds(decor: &[Decor], far: Point) -> (Point, Point) {
    let reaches =
        decor.iter().filter_map(|it| if let Decor::Mark(mark) = it { reach(mark) } else { None });
    let outside = reaches.filter(|((x, y), _)| !(0..far.0).contains(x) || !(0..far.1).contains(y));
    outside.fold(((0, 0), far), |(near, far), ((x, y), by)| {
        ((near.0.min(x - by), near.1.min(y - by)), (far.0.max(x + by), far.1.max(y + by)))
    })
}

/// Adds the marks: those on an edge or a corner over the walls, and the rest under the digits. Wide
/// ones go first, so that none hides another.
pub(super) fn draw(decor: &[Decor], below: &mut String, above: &mut String) {
    let marks =
        decor.iter().filter_map(|it| if let Decor::Mark(mark) = it { Some(mark) } else { None });
    let mut marks: Vec<&Mark> = marks.collect();
    marks.sort_by_key(|mark| match **mark {
        Mark::Disc { radius, fill, .. } | Mark::Tile { radius, fill, .. }
            if radius > 41 || fill == Tint::Grey =>
        {
            (0, -radius)
        }
        Mark::Line { width, .. } => (1, -width),
        Mark::Disc { radius, .. } | Mark::Tile { radius, .. } => (2, -radius),
        Mark::Label { .. } => (3, 0),
    });
    for mark in marks {
        let on_edge = reach(mark).is_some_and(|((x, y), _)| x % SIDE == 0 || y % SIDE == 0);
        let is_label = matches!(mark, Mark::Label { .. });
        *(if on_edge || is_label { &mut *above } else { &mut *below }) += &element(mark);
    }
}

fn element(mark: &Mark) -> String {
    let paint =
        |fill: Tint, rim: Tint| format!(r#"class="mark fill-{} rim-{}""#, class(fill), class(rim));
    match *mark {
        Mark::Line { ref points, tint, width, head } => {
            let steps: Vec<String> = points.iter().map(|(x, y)| format!("{x} {y}")).collect();
            let tip = match points[..] {
                [.., from, to] if head && from != to => arrowhead(from, to),
                _ => String::new(),
            };
            let (tint, steps) = (class(tint), steps.join("L"));
            format!(
                r#"<path class="mark trail rim-{tint}" stroke-width="{width}" d="M{steps}{tip}"/>"#
            )
        }
        Mark::Disc { from: (x, y), to, radius: r, fill, rim } => {
            let (dx, dy) = (f64::from(to.0 - x), f64::from(to.1 - y));
            let (long, turn) = (dx.hypot(dy) as i32 + 2 * r, dy.atan2(dx).to_degrees());
            format!(
                r#"<rect {} x="-{r}" y="-{r}" width="{long}" height="{}" rx="{r}" transform="translate({x} {y}) rotate({turn:.0})"/>"#,
                paint(fill, rim),
                2 * r
            )
        }
        Mark::Tile { at: (x, y), radius: r, turned, fill, rim } => format!(
            r#"<rect {} x="-{r}" y="-{r}" width="{side}" height="{side}" transform="translate({x} {y}) rotate({})"/>"#,
            paint(fill, rim),
            if turned { 45 } else { 0 },
            side = 2 * r
        ),
        Mark::Label { at, size, text: ref words } => text(at, size, "mark-label", words),
    }
}

fn arrowhead(from: Point, (x, y): Point) -> String {
    let (dx, dy) = (f64::from(from.0 - x), f64::from(from.1 - y));
    let scale = (HEAD / dx.hypot(dy)).min(0.5);
    let barb = |side: f64| {
        let (across, down) = ((dx + side * dy) * scale, (dy - side * dx) * scale);
        format!("{:.0} {:.0}", f64::from(x) + across, f64::from(y) + down)
    };
    format!("M{}L{x} {y}L{}", barb(0.7), barb(-0.7))
}

/// Whether a mark lies on the border between cells, where candidates must leave it room.
pub(super) fn straddles(decor: &Decor) -> bool {
    matches!(decor, Decor::Mark(Mark::Disc { from: (x, y), .. }) if x % 100 == 0 || y % 100 == 0)
}
