//! What the genres with one loop share: a lattice of dots, the edges between them, and random loops.

use std::sync::{Arc, LazyLock};

use hence::genre::Setter;
use hence::graph::{
    Connected, Constraint, GraphBuilder, Look, Meaning, Position, Role, Side, Symbol,
};
use hence::prelude::*;

const LINE: Meaning = Meaning::new(
    Look::Line,
    ["line", "lines", "is a line", "are lines"],
    ["trait", "traits", "est un trait", "sont des traits"],
);
const CROSS: Meaning = Meaning::new(
    Look::Cross,
    ["cross", "crosses", "is crossed out", "are crossed out"],
    ["croix", "croix", "est barré", "sont barrés"],
);
const LOOP: Role = Role::new("loop", "la boucle", Course::Area)
    .called(&["the loop", "la boucle"])
    .broken(&["the lines make no single loop", "les traits ne forment pas une seule boucle"]);

/// By its number of edges, what a dot allows: two lines, or none.
static DOTS: LazyLock<[Constraint; 5]> = LazyLock::new(|| {
    std::array::from_fn(|len| table(len, |bits| matches!(bits.count_ones(), 0 | 2)))
});

/// The table of the rows that pass a test. Each is given as a bit for each cell.
pub fn table(len: usize, test: impl Fn(usize) -> bool) -> Constraint {
    let row = |bits: usize| (0..len).map(|rank| Value::new(bits >> rank & 1)).collect();
    Constraint::Table((0..1 << len).filter(|&bits| test(bits)).map(row).collect())
}

/// Some columns and rows of dots. A dot is named by its column and its row.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub columns: usize,
    pub rows: usize,
}

pub type Dot = (usize, usize);

impl Lattice {
    pub fn dots(self) -> impl Iterator<Item = Dot> {
        (0..self.rows).flat_map(move |y| (0..self.columns).map(move |x| (x, y)))
    }

    /// The next dot on one side.
    pub fn beyond(self, (x, y): Dot, side: Side) -> Option<Dot> {
        let moved =
            |from: usize, by: i32, len| from.checked_add_signed(by as isize).filter(|&to| to < len);
        moved(x, side.step().0, self.columns).zip(moved(y, side.step().1, self.rows))
    }

    /// Each edge in the order of its cell, as its first dot and the way from there.
    pub fn edges(self) -> impl Iterator<Item = (Dot, Side)> {
        let ways = self.dots().flat_map(|dot| [(dot, Side::Right), (dot, Side::Bottom)]);
        ways.filter(move |&(dot, side)| self.beyond(dot, side).is_some())
    }

    /// The edge that leaves a dot on one side.
    pub fn edge(self, dot: Dot, side: Side) -> Option<CellId> {
        let (x, y) = dot.min(self.beyond(dot, side)?);
        let in_row = if y + 1 < self.rows { 2 * x } else { x };
        let is_second = side.step().0 == 0 && x + 1 < self.columns;
        Some(CellId::new(y * (2 * self.columns - 1) + in_row + usize::from(is_second)))
    }

    /// The edges, each added by `cell`, their dots with the role and square that `name` gives, and the loop.
    pub fn lay(
        self,
        cell: impl Fn(&mut GraphBuilder, Dot, Side) -> CellId,
        name: impl Fn(Dot) -> (Role, Position),
    ) -> GraphBuilder {
        let mut builder =
            GraphBuilder::new([Symbol::new('.').means(&CROSS), Symbol::new('-').means(&LINE)]);
        let cells = Vec::from_iter(self.edges().map(|(dot, side)| cell(&mut builder, dot, side)));
        for dot in self.dots() {
            let (edges, (role, at)) = (Side::ALL.map(|side| self.edge(dot, side)), name(dot));
            let allowed = DOTS[edges.iter().flatten().count()].clone();
            builder.clue(role, (at, 0), edges.into_iter().flatten(), allowed);
        }
        let ends = self.edges().map(|((x, y), side)| {
            let first = y * self.columns + x;
            [first, first + if side == Side::Right { 1 } else { self.columns }]
        });
        builder.unit(
            LOOP,
            cells,
            Constraint::Connected(Arc::new(Connected::one_loop(Value::MARK, ends))),
        );
        builder
    }
}

/// A loop, as the areas between the dots that lie inside it. An area is named by its top left dot.
#[derive(Debug)]
pub struct Outline {
    pub lattice: Lattice,
    inside: Vec<bool>,
}

impl Outline {
    /// A random loop that does well by `score`, which is asked about the surroundings of an area.
    pub fn random(
        lattice: Lattice,
        setter: &mut Setter,
        score: &dyn Fn(&Outline, Dot) -> usize,
    ) -> Outline {
        let mut outline = Outline { lattice, inside: vec![false; lattice.columns * lattice.rows] };
        outline.turn(((lattice.columns - 1) / 2, (lattice.rows - 1) / 2));
        for _ in 0..(40 + lattice.columns + lattice.rows) * outline.inside.len() {
            let area = (setter.below(lattice.columns - 1), setter.below(lattice.rows - 1));
            outline.shake(area, setter, score);
        }
        outline
    }

    /// Perhaps takes an area in or leaves it out, if that leaves one loop. A loss of score makes that
    /// less likely.
    pub fn shake(
        &mut self,
        area: Dot,
        setter: &mut Setter,
        score: &dyn Fn(&Outline, Dot) -> usize,
    ) {
        let ring = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let ring = ring.map(|(across, down)| self.has(area, across, down));
        let changes = (0..8).filter(|&at| ring[at] != ring[(at + 1) % 8]).count();
        let sides = ring.iter().step_by(2).filter(|&&is_inside| is_inside).count();
        let is_area = area.0 + 1 < self.lattice.columns && area.1 + 1 < self.lattice.rows;
        if is_area && changes == 2 && (1..4).contains(&sides) {
            let before = score(self, area);
            self.turn(area);
            let loss = before.saturating_sub(score(self, area));
            if setter.below(1 << (2 * loss.min(8))) > 0 {
                self.turn(area);
            }
        }
    }

    fn turn(&mut self, (x, y): Dot) {
        self.inside[y * self.lattice.columns + x] ^= true;
    }

    /// Whether the area that lies so far from another is inside.
    fn has(&self, (x, y): Dot, across: isize, down: isize) -> bool {
        let x = x.checked_add_signed(across).filter(|&x| x < self.lattice.columns);
        let area = x.zip(y.checked_add_signed(down)).map(|(x, y)| y * self.lattice.columns + x);
        area.and_then(|area| self.inside.get(area)) == Some(&true)
    }

    /// Whether a line leaves a dot on one side.
    pub fn is_line(&self, dot: Dot, side: Side) -> bool {
        let [a, b] = match side {
            Side::Top => [(-1, -1), (0, -1)],
            Side::Left => [(-1, -1), (-1, 0)],
            Side::Right => [(0, -1), (0, 0)],
            Side::Bottom => [(-1, 0), (0, 0)],
        };
        self.has(dot, a.0, a.1) != self.has(dot, b.0, b.1)
    }

    /// Gives `clues` of the loop. For as long as those have another solution, the loop is changed
    /// where that one differs.
    pub fn settle(
        mut self,
        setter: &mut Setter,
        score: &dyn Fn(&Outline, Dot) -> usize,
        clues: impl Fn(&Outline) -> hence::genre::Clues,
    ) -> hence::genre::Clues {
        for _ in 0..100 {
            let edges = Vec::from_iter(self.lattice.edges());
            let own = Vec::from_iter(
                edges.iter().map(|&(dot, side)| Value::new(self.is_line(dot, side).into())),
            );
            let Some(rival) = setter.rival(&clues(&self), &own) else { break };
            for (rank, &((x, y), _)) in edges.iter().enumerate() {
                for _ in 0..if rival[rank] == own[rank] { 0 } else { 12 } {
                    let area = (
                        (x + setter.below(4)).saturating_sub(2),
                        (y + setter.below(4)).saturating_sub(2),
                    );
                    self.shake(area, setter, score);
                }
            }
        }
        clues(&self)
    }
}
