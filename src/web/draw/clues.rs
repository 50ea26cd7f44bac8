//! The marks of clues: lines, discs, tiles and labels.

use super::{Point, SIDE, text};
use crate::graph::Side;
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

fn marks(decor: &[Decor]) -> impl Iterator<Item = &Mark> {
    decor.iter().filter_map(|it| if let Decor::Mark(mark) = it { Some(mark) } else { None })
}

/// The texts outside a grid of this size, as marks.
fn outside(decor: &[Decor], (width, height): Point) -> Vec<Mark> {
    let label = |it: &Decor| {
        let Decor::Outside(side, line, words) = it else { return None };
        let (along, out) = (*line as i32 * SIDE + SIDE / 2, 40);
        let at = match side {
            Side::Top => (along, -out),
            Side::Left => (-out, along),
            Side::Right => (width + out, along),
            Side::Bottom => (along, height + out),
        };
        Some(Mark::Label { at, size: 48, text: words.clone() })
    };
    decor.iter().filter_map(label).collect()
}

/// How far a point lies beyond a grid of this size: to the left, up, to the right and down.
fn beyond((x, y): Point, (width, height): Point) -> [i32; 4] {
    [-x, -y, x - width, y - height]
}

/// How far the marks reach beyond each side of a grid.
pub(super) fn overhang(decor: &[Decor], size: Point) -> [i32; 4] {
    marks(decor).chain(&outside(decor, size)).filter_map(reach).fold([0; 4], |most, (at, by)| {
        let out = beyond(at, size);
        std::array::from_fn(|side| most[side].max(if out[side] >= 0 { out[side] + by } else { 0 }))
    })
}

/// Adds the marks: those on an edge or a corner over the walls, and the rest under the digits. Wide
/// ones go first, so that none hides another. Returns those that stand beyond each side.
pub(super) fn draw(
    decor: &[Decor],
    size: Point,
    below: &mut String,
    above: &mut String,
) -> [String; 4] {
    let labels = outside(decor, size);
    let (mut marks, mut outside) =
        (Vec::from_iter(marks(decor).chain(&labels)), <[String; 4]>::default());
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
        let start = match mark {
            Mark::Line { points, .. } => points.first().copied(),
            _ => reach(mark).map(|(at, _)| at),
        };
        let layer = match start.and_then(|at| beyond(at, size).iter().position(|&out| out > 0)) {
            Some(side) => &mut outside[side],
            None if on_edge || is_label => &mut *above,
            None => &mut *below,
        };
        *layer += &element(mark);
    }
    outside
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
