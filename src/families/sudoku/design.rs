//! Everything that decides a sudoku's cells and units, and the graph that follows from it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::placer::Placer;
use super::shape::{Compiled, Geometry, SIDES, Variants};
use crate::families::file::units::{self, FileUnit};
use crate::families::file::{cells, in_entry};
use crate::graph::{Constraint, Course, Graph, Position, Role, Unit};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::{Decor, Layout};
use crate::read::Fault;

const BOX: Role = Role::new("box", "le bloc", Course::Area);
const REGION: Role = Role::new("region", "la région", Course::Area);
const WINDOW: Role = Role::new("window", "la fenêtre", Course::Area);
const DIAGONAL: Role = Role::new("diagonal", "la diagonale", Course::Slant);
const CAGE: Role = Role::new("cage", "la cage", Course::Area);
const KNIGHT: Role = Role::new("knight's move", "le saut de cavalier", Course::Slant);
const KING: Role = Role::new("king's move", "le pas de roi", Course::Slant);

/// The shape of a sudoku: its size, its variants, and any regions, cages and overlapping grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub(super) shape: Geometry,
    /// The rows and columns of a box, unless they are the usual ones.
    pub(super) boxes: Option<(usize, usize)>,
    /// The top left corner of each grid, unless the variants decide.
    pub(super) grids: Vec<Position>,
    pub(super) regions: Vec<Vec<Position>>,
    pub(super) cages: Vec<(Vec<Position>, Option<u32>)>,
    pub(super) units: Vec<FileUnit>,
}

impl From<Geometry> for Design {
    fn from(shape: Geometry) -> Design {
        let (grids, regions, cages, units) = Default::default();
        Design { shape, boxes: None, grids, regions, cages, units }
    }
}

impl Design {
    /// A grid of this side, with variants by the names that `--variant` takes.
    pub fn new(
        side: usize,
        variants: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Design, Fault> {
        if !SIDES.contains(&side) {
            let (least, most) = (SIDES.start(), SIDES.end());
            return Err(fault!(
                "a sudoku's side is {least} to {most}, not {side}",
                "le côté d'un sudoku va de {least} à {most}, et ne peut être {side}"
            ));
        }
        Ok(Geometry::standard(side, Variants::parse(variants)?).into())
    }

    /// Gives boxes this many rows and columns.
    pub fn with_boxes(self, rows: usize, columns: usize) -> Design {
        let usual = super::shape::box_size(self.shape.side);
        Design { boxes: Some((rows, columns)).filter(|&size| Some(size) != usual), ..self }
    }

    /// Lays several grids, each with its top left corner at one of these cells. They may overlap.
    pub fn with_grids(self, corners: impl IntoIterator<Item = Position>) -> Design {
        Design { grids: corners.into_iter().collect(), ..self }
    }

    /// Makes it a jigsaw: these regions take the place of boxes, and must hold every cell once.
    pub fn with_regions(self, mut regions: Vec<Vec<Position>>) -> Design {
        regions.iter_mut().for_each(|region| region.sort_unstable());
        regions.sort_unstable();
        Design { regions, ..self }
    }

    /// Adds a killer's cage, whose values differ and add up to `total` if it has one.
    pub fn with_cage(
        mut self,
        cells: impl IntoIterator<Item = Position>,
        total: Option<u32>,
    ) -> Design {
        let mut cells: Vec<Position> = cells.into_iter().collect();
        cells.sort_unstable();
        self.cages.push((cells, total));
        self
    }

    /// Compiles it. Its cells are in reading order.
    pub fn layout(self) -> Result<Arc<dyn Layout>, Fault> {
        // Only what a size and its variants decide is kept, since a batch has few of those.
        if self.is_bare() { self.shape.layout() } else { Ok(Arc::new(Compiled::new(self)?)) }
    }

    /// Whether its size and its variants say everything.
    pub(super) fn is_bare(&self) -> bool {
        *self == self.shape.into()
    }

    /// The rows and columns of a box, if it has boxes.
    fn box_size(&self) -> Result<Option<(usize, usize)>, Fault> {
        let Geometry { side, variants, .. } = self.shape;
        let (latin, jigsaw) = (variants.has("latin"), !self.regions.is_empty());
        let cause = match self.boxes.or(super::shape::box_size(side)) {
            _ if latin && jigsaw => phrase!(
                "`regions` and the variant `latin` exclude each other",
                "`regions` et la variante `latin` s'excluent"
            ),
            _ if (latin || jigsaw) && self.boxes.is_some() => {
                phrase!(
                    "`boxes` goes with neither regions nor the variant `latin`",
                    "`boxes` ne va ni avec des régions ni avec la variante `latin`"
                )
            }
            _ if latin || jigsaw => return Ok(None),
            Some((rows, columns))
                if rows.min(columns) > 1 && rows.checked_mul(columns) == Some(side) =>
            {
                return Ok(Some((rows, columns)));
            }
            Some((rows, columns)) => {
                phrase!(
                    "`boxes` of {rows} by {columns} do not fit {side} values",
                    "des `boxes` de {rows} sur {columns} ne conviennent pas à {side} valeurs"
                )
            }
            None => {
                phrase!(
                    "a side of {side} has no boxes: it needs regions, or the variant `latin`",
                    "un côté de {side} n'a pas de blocs : il lui faut des régions, ou la \
                     variante `latin`"
                )
            }
        };
        Err(Fault::from(cause))
    }

    /// The top left corner of each grid. Those of a samurai share their corner boxes.
    pub(super) fn corners(&self) -> Result<Vec<Position>, Fault> {
        let Geometry { side, variants, .. } = self.shape;
        let at = |row: usize, column: usize| Position { row: row as u16, column: column as u16 };
        let far =
            |at: &Position| usize::from(at.row.max(at.column)) + side > cells::SIDE_LIMIT.into();
        match (variants.has("samurai"), &self.grids[..]) {
            (false, []) => Ok(vec![at(0, 0)]),
            (false, grids) if grids.len() > 64 || grids.iter().any(far) => Err(fault!(
                "`grids` must be at most 64, within {limit} rows and columns",
                "il faut au plus 64 `grids`, dans la limite de {limit} lignes et colonnes",
                limit = cells::SIDE_LIMIT
            )),
            (false, grids) => Ok(grids.to_vec()),
            (true, []) => {
                let (high, wide) = self.boxes.or(super::shape::box_size(side)).unwrap_or((0, 0));
                if high.min(wide) < 3 || high.max(wide) >= side {
                    return Err(fault!(
                        "a samurai needs boxes of 3 by 3 or more",
                        "un samouraï demande des blocs d'au moins 3 sur 3"
                    ));
                }
                let steps = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)];
                Ok(steps
                    .map(|(down, along)| at(down * (side - high), along * (side - wide)))
                    .into())
            }
            (true, _) => Err(fault!(
                "`grids` and the variant `samurai` exclude each other",
                "`grids` et la variante `samurai` s'excluent"
            )),
        }
    }

    /// Every cell, in reading order.
    pub(super) fn board(&self) -> Result<Vec<Position>, Fault> {
        let side = self.shape.side as u16;
        let cells = self.corners()?.into_iter().flat_map(|at| {
            (0..side * side)
                .map(move |i| Position { row: at.row + i / side, column: at.column + i % side })
        });
        Ok(cells.collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// Boxes come first, since people find a pattern in a box sooner than in a line.
    pub(super) fn graph(&self) -> Result<Graph, Fault> {
        let Geometry { side, variants, symbols } = self.shape;
        let mut placer = Placer::new(self)?;
        if let Some((high, wide)) = self.box_size()? {
            placer
                .houses(BOX, side, |n, i| (n / high * high + i / wide, n % high * wide + i % wide));
        }
        placer.regions(REGION, &self.regions).map_err(|fault| fault.under("regions"))?;
        placer.houses(Role::ROW, side, |row, i| (row, i));
        placer.houses(Role::COLUMN, side, |column, i| (i, column));
        if variants.has("diagonals") {
            placer.houses(DIAGONAL, 2, |n, i| (i, if n == 0 { i } else { side - 1 - i }));
        }
        if variants.has("windows") {
            let size = side.isqrt();
            if size * size != side {
                let cause = phrase!(
                    "windows need square boxes, which {side}×{side} lacks",
                    "les fenêtres demandent des blocs carrés, ce qu'un {side}×{side} n'a pas"
                );
                return Err(Fault::from(cause));
            }
            // Windows lie one cell in from the edge, and one cell apart.
            let corner = |n: usize| 1 + n * (size + 1);
            placer.houses(WINDOW, (size - 1).pow(2), |n, i| {
                (corner(n / (size - 1)) + i / size, corner(n % (size - 1)) + i % size)
            });
        }
        if variants.has("anti-king") {
            placer.moves(KING, &[(1, -1), (1, 1)]);
        }
        if variants.has("anti-knight") {
            placer.moves(KNIGHT, &[(1, -2), (1, 2), (2, -1), (2, 1)]);
        }
        let mut caged = vec![false; placer.board.len()];
        for (index, (cells, total)) in self.cages.iter().enumerate() {
            let constraint = total.map_or(Constraint::AtMostOnce, Constraint::Sum);
            (units::check(&constraint, cells.len(), symbols))
                .and_then(|()| placer.patch(CAGE, cells, constraint, &mut caged))
                .map_err(|fault| {
                    let first = cells
                        .first()
                        .map(|at| phrase!(" at {at}", " en {at}", at))
                        .unwrap_or_default();
                    let cause = phrase!(
                        "the cage{first}: {fault}",
                        "la cage{first} : {fault}",
                        first,
                        fault
                    );
                    in_entry("cages", index, Fault::from(cause))
                })?;
        }
        FileUnit::add_all(&self.units, &mut placer.builder, &placer.board, false)?;
        let graph = placer.builder.build()?;
        FileUnit::check_names(self.units.len(), &graph).map(|()| graph)
    }

    pub(super) fn decor(&self, graph: &Graph) -> Vec<Decor> {
        let mark = |unit: &Unit| match (unit.role, unit.constraint()) {
            (BOX | REGION, _) => Some(Decor::Wall(unit.cells().to_vec())),
            (WINDOW, _) => Some(Decor::Shade(unit.cells().to_vec())),
            (DIAGONAL, _) => Some(Decor::Stroke(unit.cells().to_vec())),
            (CAGE, Constraint::Sum(sum)) => {
                Some(Decor::Cage(unit.cells().to_vec(), sum.to_string()))
            }
            (CAGE, _) => Some(Decor::Cage(unit.cells().to_vec(), String::new())),
            _ => None,
        };
        let marks = graph.units().filter_map(|unit| mark(graph.unit(unit)));
        marks.chain(self.units.iter().filter_map(|unit| unit.decor(graph))).collect()
    }
}
