//! Everything that decides a sudoku's cells and units, and the graph that follows from it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::shape::{Compiled, Geometry, SIDES, Variants};
use crate::Lang;
use crate::clue::{Board, Clue, Compiler};
use crate::families::file::units::{self, FileUnit};
use crate::families::file::{cells, clues, in_entry};
use crate::graph::{CellId, Constraint, Course, Graph, Position, Role, Unit, UnitKind};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::{Decor, Layout};
use crate::read::Fault;

const BOX: Role = Role::new("box", "le bloc", Course::Area);

/// The shape of a sudoku: its size, its variants, and any regions, cages, clues and overlapping grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub(super) shape: Geometry,
    /// The rows and columns of a box, unless they are the usual ones.
    pub(super) boxes: Option<(usize, usize)>,
    /// The top left corner of each grid, unless the variants decide.
    pub(super) grids: Vec<Position>,
    pub(super) regions: Vec<Vec<Position>>,
    pub(super) cages: Vec<(Vec<Position>, Option<u32>)>,
    pub(super) clues: Vec<Clue>,
    pub(super) units: Vec<FileUnit>,
}

impl From<Geometry> for Design {
    fn from(shape: Geometry) -> Design {
        let (grids, regions, cages, clues, units) = Default::default();
        Design { shape, boxes: None, grids, regions, cages, clues, units }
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

    /// Adds a clue of any kind. One that says no more than a variant's name becomes that variant.
    pub fn with_clue(mut self, clue: Clue) -> Design {
        let is_bare = clue.numbers().is_empty() && clue.cells().is_empty();
        match self.shape.variants.and(clue.kind().name()).filter(|_| is_bare) {
            Some(variants) => self.shape.variants = variants,
            None => self.clues.push(clue),
        }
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

    /// Its board. The clues come in the order of their units: regions, variants, cages, then the rest.
    pub(super) fn lay(&self) -> Result<Board, Fault> {
        let (side, boxes) = (self.shape.side, self.box_size()?);
        let (cells, corners, regions, clues) = (self.board()?, self.corners()?, vec![], vec![]);
        let mut board = Board { side, cells, corners, boxes, regions, clues };
        let mut regions = Vec::new();
        for region in &self.regions {
            if let Some(first) = region.first().filter(|_| region.len() != side) {
                let len = region.len();
                return Err(fault!(
                    "the region at {first} has {len} cells, not {side}",
                    "la région en {first} a {len} cases au lieu de {side}",
                    first
                )
                .under("regions"));
            }
            regions.push(cells::locate(region, &board.cells).map_err(|it| it.under("regions"))?);
            board.clues.push(Clue::new("jigsaw", &[], region)?);
        }
        if !regions.is_empty() {
            let mut owners = vec![None; board.cells.len()];
            for (rank, cell) in
                (0..).zip(&regions).flat_map(|(n, all)| all.iter().map(move |c| (n, c)))
            {
                if owners[cell.index()].replace(rank).is_some() {
                    let at = board.cells[cell.index()];
                    return Err(fault!(
                        "{at} lies in another region too",
                        "{at} est aussi dans une autre région",
                        at
                    )
                    .under("regions"));
                }
            }
            let owners = owners.into_iter().zip(&board.cells).map(|(owner, at)| {
                owner.ok_or_else(|| {
                    fault!("{at} lies in no region", "{at} n'est dans aucune région", at)
                        .under("regions")
                })
            });
            board.regions = owners.collect::<Result<_, _>>()?;
        } else if boxes.is_some() {
            let (boxes, mut owners) = (boxes_of(&board), vec![0; board.cells.len()]);
            (0..)
                .zip(&boxes)
                .for_each(|(n, cells)| cells.iter().for_each(|c| owners[c.index()] = n));
            board.regions = owners;
        }
        for name in self.shape.variants.clue_kinds() {
            board.clues.push(Clue::new(name, &[], &[])?);
        }
        let mut caged = BTreeSet::new();
        for (index, (cells, total)) in self.cages.iter().enumerate() {
            let constraint = total.map_or(Constraint::AtMostOnce, Constraint::Sum);
            let clue = units::check(&constraint, cells.len(), self.shape.symbols)
                .and_then(|()| cells::locate(cells, &board.cells))
                .and_then(|_| match cells.iter().find(|&at| !caged.insert(at)) {
                    Some(at) => Err(fault!(
                        "{at} lies in another cage too",
                        "{at} est aussi dans une autre cage",
                        at
                    )),
                    None => Clue::new("killer", total.as_slice(), cells),
                });
            board.clues.push(clue.map_err(|fault| {
                let first =
                    cells.first().map(|at| phrase!(" at {at}", " en {at}", at)).unwrap_or_default();
                in_entry(
                    "cages",
                    index,
                    fault!("the cage{first}: {fault}", "la cage{first} : {fault}", first, fault),
                )
            })?);
        }
        board.clues.extend(self.clues.iter().cloned());
        Ok(board)
    }

    /// Boxes come first, since people find a pattern in a box sooner than in a line.
    pub(super) fn graph(&self, board: &Board) -> Result<Graph, Fault> {
        let Geometry { side, symbols, .. } = self.shape;
        let (regions, rest) = board.clues.split_at(self.regions.len());
        let mut out = Compiler::new(board, symbols);
        out.role(BOX).houses(&boxes_of(board))?;
        regions.iter().try_for_each(|region| out.clue(region))?;
        out.role(Role::ROW).houses(&board.houses(side, &|row, i| (row, i)))?;
        out.role(Role::COLUMN).houses(&board.houses(side, &|column, i| (i, column)))?;
        for (rank, clue) in rest.iter().enumerate() {
            out.clue(clue).map_err(|fault| {
                match (rank + self.clues.len()).checked_sub(rest.len()) {
                    Some(index) => {
                        let clue = Fault::quote(&clues::write(clue));
                        in_entry(
                            "clues",
                            index,
                            fault!("{clue}: {fault}", "{clue} : {fault}", fault),
                        )
                    }
                    None => fault,
                }
            })?;
        }
        let mut builder = out.finish();
        FileUnit::add_all(&self.units, &mut builder, &board.cells, false)?;
        let graph = builder.build()?;
        let counts = |unit: &Unit| {
            unit.clue().is_some() && (unit.is(UnitKind::Relation) || unit.is(UnitKind::Sum))
        };
        if symbols.starts_with('0') && graph.units().any(|unit| counts(graph.unit(unit))) {
            return Err(fault!(
                "clues count the symbols from 1, so `0` would be worth 1",
                "les indices comptent les symboles à partir de 1 : `0` vaudrait donc 1"
            ));
        }
        FileUnit::check_names(self.units.len(), &graph).map(|()| graph)
    }

    pub(super) fn decor(&self, board: &Board, graph: &Graph) -> Vec<Decor> {
        let boxes = graph.units().map(|unit| graph.unit(unit)).filter(|unit| unit.role == BOX);
        let walls = boxes.map(|unit| Decor::Wall(unit.cells().to_vec()));
        let marks = board.clues.iter().flat_map(|clue| marks(board, clue));
        walls.chain(marks).chain(self.units.iter().filter_map(|unit| unit.decor(graph))).collect()
    }

    /// The listed clues that a drawing in text does not show, or shows as it would some other clue.
    pub(super) fn undrawn(&self, board: &Board, lang: Lang) -> Vec<String> {
        let mut caged = vec![0; board.cells.len()];
        for mark in board.clues.iter().flat_map(|clue| marks(board, clue)) {
            if let Decor::Cage(cells, _) = mark {
                cells.iter().for_each(|cell| caged[cell.index()] += 1);
            }
        }
        let is_shown = |clue: &&Clue| match &marks(board, clue)[..] {
            [Decor::Cage(cells, _)] => cells.iter().all(|cell| caged[cell.index()] == 1),
            [Decor::Greater(..)] => true,
            _ => clue.cells().is_empty() && clue.numbers().is_empty(),
        };
        let mut lines: Vec<(&str, Vec<String>)> = Vec::new();
        for clue in self.clues.iter().filter(|clue| !is_shown(clue)) {
            let (title, listed) = (clue.kind().title(lang), clues::arguments(clue, lang));
            match lines.iter_mut().find(|line| line.0 == title) {
                Some(line) => line.1.push(listed),
                None => lines.push((title, vec![listed])),
            }
        }
        let [colon, gap] = lang.pick([": ", "; "], [" : ", " ; "]);
        lines.into_iter().map(|(title, all)| [title, colon, &all.join(gap)].concat()).collect()
    }
}

fn boxes_of(board: &Board) -> Vec<Vec<CellId>> {
    let (high, wide) = board.boxes.unwrap_or_default();
    board.houses(high * wide, &|n, i| (n / high * high + i / wide, n % high * wide + i % wide))
}

fn marks(board: &Board, clue: &Clue) -> Vec<Decor> {
    board.place(clue).map(|placed| (clue.kind().marks)(&placed)).unwrap_or_default()
}
